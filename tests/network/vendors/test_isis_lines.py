"""IS-IS's cost for IPv6 (RFC 5120), and the two kinds of key (RFC 5304)."""

import pytest

from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.interfaces import IsisPort
from nocbench.network.model.routing import Isis
from tests.support.configuration import ENTER, replayed
from tests.support.console import Console, pair

FAR4, FAR6 = Prefix.parse("10.0.2.0/24"), Prefix.parse("2001:db8:2::/64")


def neighbours(platform, multi_topology=True):
    """Each has a second network, on its second port. The console is at A's end of their link."""
    network = pair(platform).network
    first, second = list(network.devices["A"].interfaces)[:2]
    network.links.append(type(network.links[0])("A", second, "B", second))
    for number, device in enumerate(network.devices.values(), 1):
        net = f"49.0001.0000.0000.000{number}.00"
        device.isis = Isis(1, net, wide_metrics=True, ipv6=True, multi_topology=multi_topology)
        for name, subnet in (first, 0), (second, number):
            port = device.interfaces[name]
            port.address = Prefix.parse(f"10.0.{subnet}.{number}/24")
            port.address6 = Prefix.parse(f"2001:db8:{subnet}::{number}/64")
            port.shutdown, port.isis = False, IsisPort(1, ipv6=True, passive=bool(subnet))
    console = Console(ConvergedNetwork(network))
    for name in "BA":
        console.type(f"{ENTER[device.vendor]}; interface {first}", name)
    return console


def learnt(console):
    levels = console.backend.converged.state.nodes["A"].isis.routes.values()
    routes = {prefix: route.metric for table in levels for prefix, route in table.items()}
    return routes.get(FAR4), routes.get(FAR6)


@pytest.mark.parametrize(
    ("platform", "line"),
    [
        ("huawei-ar", "isis ipv6 cost 70"),
        ("h3c-cr", "isis ipv6 cost 70"),
        ("cisco-asr", "isis ipv6 metric 70"),
    ],
)
def test_ipv6_has_its_own_cost_in_its_own_topology(platform, line):
    console, shared = neighbours(platform), neighbours(platform, multi_topology=False)
    console.type(line)
    shared.type(line)
    assert (learnt(console), learnt(shared)) == ((10 + 10, 70 + 10), (20, 20))
    assert f" {line}\n" in console.configuration
    console.type(f"{'no' if platform == 'cisco-asr' else 'undo'} {line.removesuffix(' 70')}")
    assert learnt(console) == (20, 20)


@pytest.mark.parametrize("platform", ["huawei-ar", "h3c-cr"])
def test_both_ends_need_the_same_kind_of_key(platform):
    console = neighbours(platform)
    console.type("isis authentication-mode md5 plain secret")
    console.type("isis authentication-mode simple plain secret", "B")
    assert learnt(console) == (None, None)
    console.type("isis authentication-mode md5 plain secret", "B")
    assert learnt(console) == (20, 20)
    assert "isis authentication-mode md5 plain secret" in console.configuration
    device = console.backend.network.devices["A"]
    assert replayed(device).interfaces == device.interfaces
