"""A misbehaving host that is cut off harms nobody else."""

import pytest

from nocbench.network.model.acls import Acl, AclRule
from nocbench.network.model.addresses import Prefix
from nocbench.tasks.change.planning.steps import lines_between
from tests.tasks.incident.test_exhaustion_shows import opened

SCAN = "a firewall's sessions are used up"


def configure(world, name, change):
    before = world.noc.network.devices[name]
    change(after := before.copy())
    for line in lines_between(before, after):
        assert world.call("run_command", {"device": name, "command": line}).outcome == "ok"


def shut(world, cause, down):
    name, port = cause.places[0]
    configure(world, name, lambda device: setattr(device.interfaces[port], "shutdown", down))


def acts(world, cause, alarm):
    """Whether it loses packets in the next half hour, and whether its alarm stands."""
    live, start = world.noc.live, world.noc.live.now
    world.noc.spend(1800)
    losses = (loss for at, _ in live.periods(start, live.now) for loss in live.load(at).losses)
    lossy = any(loss.impairment in cause.timeline.impairments for loss in losses)
    return lossy, alarm.text in world.call("alarms", {}).text


@pytest.mark.parametrize("variant", [SCAN, "control-plane policing drops ARP"])
def test_the_harm_stops_while_the_hosts_port_is_shut_and_ends_with_the_crew(variant):
    world, cause, alarm = opened(variant)
    shut(world, cause, True)
    assert acts(world, cause, alarm) == (False, False)
    assert list(world.handled()) == [True]
    shut(world, cause, False)
    assert acts(world, cause, alarm) == (True, True)
    assert list(world.handled()) == [False]

    device, port = cause.places[0]
    shut(world, cause, True)
    world.call("dispatch", {"device": device, "port": port, "part": "host", "action": "clean"})
    shut(world, cause, False)
    assert acts(world, cause, alarm) == (True, True)
    world.noc.spend(1800)
    assert acts(world, cause, alarm) == (False, False)


def test_its_port_may_stay_shut_and_its_own_services_then_count_as_lost():
    world, cause, _ = opened(SCAN)
    shut(world, cause, True)
    measured = world.measure()
    assert measured["lost"] == [] and measured["impact_caused"] > 0


def test_a_filter_on_its_address_stops_a_scan():
    world, cause, alarm = opened(SCAN)
    (name, port), host = cause.places[0], Prefix.parse(alarm.text.split()[-1] + "/32")

    def deny(device):
        acl = "BLOCK" if device.vendor == "cisco" else "3999"
        device.acls[acl] = Acl([AclRule(10, False, source=host), AclRule(20)])
        device.interfaces[port].acl_in = acl

    configure(world, name, deny)
    assert acts(world, cause, alarm) == (False, False)
