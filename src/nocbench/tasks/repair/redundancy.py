"""What joins devices to each other. Losing any of it leaves less to fall back on."""

from collections.abc import Iterator
from typing import NamedTuple

from nocbench.network.converged import ConvergedNetwork
from nocbench.network.failures.single import Failure, is_up, link_name, worth_trying
from nocbench.network.failures.sweep import Sweep, lost_redundancy
from nocbench.network.model.device import Device
from nocbench.network.model.network import Flow, Link
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import End
from nocbench.network.protocols.state import State
from nocbench.network.vendors.base import dialect_of
from nocbench.tasks.repair.undoing import only_mends_decoys


class Tie(NamedTuple):
    devices: tuple[str, ...]
    what: str


def ties(state: State) -> dict[Tie, None]:
    """A set that keeps its order: links come before what runs over them."""
    found = [tie for link in state.network.links for tie in _over_link(state, link)]
    found += [tie for node in state.nodes.values() for tie in _by_protocol(node)]
    return dict.fromkeys(found)


def lost_backups(
    designed: ConvergedNetwork, mended: ConvergedNetwork, now: ConvergedNetwork
) -> Iterator[tuple[Failure, Flow]]:
    """Failures, each with a flow that survives it in the mended network and no longer does.

    A link or session may stay up and still be of no use, as behind a filter or without its routes.
    A setting that is back at its design has given nothing up.
    """
    old, design = mended.network.devices, designed.network.devices
    if changed := [
        name
        for name, device in now.network.devices.items()
        if device is not old[name]
        and not only_mends_decoys(device, old[name], design[name])
        and not _print_alike(device, old[name])
    ]:
        meant = Sweep(designed)
        for failure, flows in lost_redundancy(Sweep(mended), Sweep(now), worth_trying(now.state, changed)):
            if lost := [
                flow for flow in flows if flow in meant.working and flow not in meant.broken(failure)
            ]:
                yield failure, lost[0]


def _print_alike(one: Device, other: Device) -> bool:
    """A rule that was typed again may have another id, and a peer another place in its list."""
    printed = dialect_of(one.vendor).configuration
    return printed(one) == printed(other)


def _ends(link: Link) -> tuple[End, End]:
    return End(link.a, link.a_port), End(link.b, link.b_port)


def _over_link(state: State, link: Link) -> Iterator[Tie]:
    if not is_up(state, link):
        return
    pair, name = tuple(sorted((link.a, link.b))), link_name(link)
    yield Tie(pair, f"the link {name}")
    vlans = []
    for end in _ends(link):
        node = state.nodes[end.device]
        port = node.device.interfaces[end.interface]
        if port.bundle:
            if end.interface in (node.ports[port.bundle].selected or ()):
                yield Tie(pair, f"the link {name} as a member of its bundle")
            port = node.device.interfaces[port.bundle]
        vlans.append(
            {vlan for vlan in node.device.vlans if port.switchport and port.switchport.carries(vlan)}
        )
    yield from (Tie(pair, f"VLAN {vlan} on the link {name}") for vlan in sorted(vlans[0] & vlans[1]))


def _by_protocol(node: Node) -> Iterator[Tie]:
    name = node.device.name

    def tie(other: str, what: str) -> Tie:
        return Tie(tuple(sorted((name, other))), f"{what} between {name} and {other}")

    for interface in (each for process in node.ospf for each in process.interfaces):
        adjacent = (neighbor for neighbor in interface.neighbors if neighbor.state in ("full", "2-way"))
        yield from (tie(each.device, f"OSPF on {interface.name}") for each in adjacent)
    for port in (each for process in node.eigrp for each in process.interfaces):
        yield from (tie(each.device, f"EIGRP on {port.name}") for each in port.neighbors)
    for neighbor in node.isis.neighbors if node.isis else ():
        yield tie(neighbor.device, f"IS-IS on {neighbor.interface}")
    for ldp in (each for each in node.ldp if each.operational):
        yield from (tie(ldp.device, f"LDP on {interface}") for interface in ldp.interfaces)
    for session in node.bgp.sessions if node.bgp else ():
        if session.state == "established":
            yield from (tie(session.device, f"the BGP session for {family}") for family in session.families)
    if node.standby and node.standby.peer:
        yield tie(node.standby.peer, "hot standby")
    for group in (each for each in node.vrrp if each.state != "initialize"):
        yield Tie((name,), f"{name} as a member of VRRP group {group.id} on {group.interface}")
