"""More intended denials for a built-in design: flows that a fix which is too wide would open."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from nocbench.ip.forwarding.live import Live
from nocbench.ip.forwarding.outcomes import Outcome
from nocbench.ip.model.network import Flow
from nocbench.ip.tasks.sites import Site

_REMOTE_DESKTOP = 3389


@lru_cache(maxsize=32)
def with_more_denials(site: Site) -> Site:
    network = site.network.fork()
    network.flows += dict.fromkeys((*_other_services(site), *_behind_prefix_lists(site)))
    return Site(network)


def _other_services(site: Site) -> Iterator[Flow]:
    """For each rule that permits only some services, the same users on another port."""
    guarded: set[str] = set()
    for scene in site.scenes:
        rules = {check.name for hop in scene.hops for check in hop.checks if check.kind == "policy"}
        flow = Flow(scene.flow.source, scene.flow.destination, "tcp", _REMOTE_DESKTOP, denied=True)
        if rules - guarded and site.live.trace(flow).outcome is Outcome.DENIED_BY_POLICY:
            guarded |= rules
            yield replace(flow, description="The firewall permits only the services that it names")


def _behind_prefix_lists(site: Site) -> Iterator[Flow]:
    """For each prefix list, a flow that it alone keeps out, if there is one."""
    hosts = [name for name, device in site.network.devices.items() if device.is_host]
    for name, device in site.network.devices.items():
        for prefix_list in device.prefix_lists:
            opened = site.network.fork(name)
            del opened.devices[name].prefix_lists[prefix_list]
            live = Live(opened)
            flows = (
                Flow(host, address, denied=True) for address in _leaked(site.live, live) for host in hosts
            )
            flow = next(
                (each for each in flows if site.live.trace(each).blocked and live.trace(each).ok), None
            )
            if flow and not any(_same_ends(flow, other) for other in site.network.flows):
                yield replace(flow, description="A prefix list keeps this subnet in")


def _same_ends(one: Flow, other: Flow) -> bool:
    return (one.source, one.destination) == (other.source, other.destination)


def _leaked(closed: Live, opened: Live) -> list[int]:
    """An address in each subnet that some table gains. Hosts' addresses come first."""
    gained = {
        prefix
        for name, node in opened.state.nodes.items()
        for vrf, table in node.tables.items()
        for prefix in table.best
        if prefix not in closed.state.nodes[name].tables[vrf].best
    }
    nodes = sorted(closed.state.nodes.values(), key=lambda node: not node.device.is_host)
    owned = [port.address.address for node in nodes for port in node.ports.values() if port.address]
    firsts = {next((address for address in owned if prefix.holds(address)), None) for prefix in gained}
    return [address for address in owned if address in firsts]
