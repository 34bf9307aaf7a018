"""Alarms, logs and CPU load. They tell what a device notices, never what was changed."""

from collections.abc import Iterator
from dataclasses import replace

from nocbench.network.forwarding.observations import MacEntry
from nocbench.network.forwarding.passages import CONGESTED_PERCENT
from nocbench.network.model.services import Event, EventKind
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import End
from nocbench.network.protocols.state import State
from nocbench.network.protocols.vlans import Edge, Vlan

_BOOT_S = 90
_TAKEOVERS = 4
_LINK_EVENTS = EventKind.LINK_DOWN, EventKind.LINK_UP
_NOTICED_AFTER_S = {  # the protocols' default hold times, and the period over which load is averaged
    EventKind.MAC_FLAPPING: 2,
    EventKind.STANDBY_PEER_LOST: 3,
    EventKind.ISIS_DOWN: 30,
    EventKind.OSPF_DOWN: 40,
    EventKind.PSEUDOWIRE_DOWN: 45,
    EventKind.HIGH_CPU: 60,
    EventKind.BGP_DOWN: 180,
    EventKind.HIGH_UTILISATION: 300,
}


def storm_ports(state: State, device: str) -> set[str]:
    """The ports and bundles of a device that a broadcast storm fills."""
    node, bridging = state.nodes[device], state.bridging
    names: set[str] = set()
    for vlan in (1, *node.device.vlans):
        point = Vlan(device, vlan)
        if bridging.segment(point).storm:
            for edge in bridging.edges[point]:
                if edge.wire:
                    names |= {edge.out_interface, *(node.ports[edge.out_interface].selected or ())}
    return names


def cpu_percent(state: State, device: str, elapsed_s: int = 0) -> int:
    config = state.nodes[device].device
    if storm_ports(state, device):
        return 88 + config.noise("cpu") % 11
    return 4 + config.noise("cpu") % 17 + (config.noise("cpu", elapsed_s // 60) % 4 if elapsed_s else 0)


def troubles(state: State, device: str) -> list[Event]:
    """What is wrong now, without ages."""
    node = state.nodes[device]
    return [*_failures(node), *_bridging_trouble(state, node)]


def since_started(state: State, device: str) -> int:
    """The age of what has been wrong since the device started."""
    return max(state.nodes[device].device.uptime_s - _BOOT_S, 1)


def since_noticed(state: State, device: str, kind: EventKind) -> int:
    """All that is wrong began together, so that causes come before effects and a time is no clue."""
    onset = min(onset_s(state), state.nodes[device].device.uptime_s - _BOOT_S)
    return max(onset - _NOTICED_AFTER_S.get(kind, 0), 1)


def onset_s(state: State) -> int:
    return 3600 + state.network.clock % 19997


def history(state: State, device: str) -> list[Event]:
    """The device's own old lines, and the flaps that the far ends of its cables logged."""
    node = state.nodes[device]
    found = list(node.device.history)
    for name, port in () if state.network.even_figures else node.ports.items():
        if port.peer:
            for each in state.nodes[port.peer.device].device.history:
                if each.subject == port.peer.interface and each.kind in _LINK_EVENTS:
                    found.append(Event(each.kind, each.age_s, name))
    return found


def past(state: State, device: str) -> list[Event]:
    """The history lies before the onset: it cannot say that something now down has come up.

    People go on logging in after it, so that the trouble is not the log's last lines.
    """
    onset, config = onset_s(state), state.nodes[device].device
    found = [replace(each, age_s=each.age_s + onset) for each in history(state, device)]
    logins = [each for each in config.history if each.kind is EventKind.LOGIN]
    for number, login in enumerate(() if state.network.even_figures else logins[:3]):
        age_s = 900 + config.noise("login", number) % onset
        left = replace(login, kind=EventKind.LOGOUT, age_s=age_s - 20 - config.noise("logout", number) % 800)
        found += replace(login, age_s=age_s), left
    return found


def takeovers(state: State, device: str) -> list[Event]:
    """A storm drowns VRRP's advertisements, so a backup keeps taking over and giving way."""
    node, found = state.nodes[device], []
    for group in () if state.network.even_figures else node.vrrp:
        end = End(device, group.interface)
        if group.state == "backup" and not group.hsrp_version and state.bridging.segment(end).storm:
            for number in range(_TAKEOVERS):
                age_s = 5 + 40 * number + node.device.noise("takeover", group.id, number) % 35
                found.append(Event(EventKind.VRRP_MASTER, age_s, group.interface, number=group.id))
    return found


def unsettled(state: State, device: str, entries: list[MacEntry]) -> list[MacEntry]:
    """In a storm, an address is learnt on whichever looped port last brought a copy of its frames."""
    stormy = {each.vlan for each in entries if state.bridging.segment(Vlan(device, each.vlan)).storm}
    if not stormy or state.network.even_figures:
        return entries
    looped, noise = (
        {vlan: _looped(state, Vlan(device, vlan)) for vlan in stormy},
        state.nodes[device].device.noise,
    )
    return [
        each._replace(port=ports[noise("learnt", each.mac) // 7 % len(ports)])
        if each.kind == "dynamic" and (ports := looped.get(each.vlan))
        else each
        for each in entries
    ]


def _failures(node: Node) -> Iterator[Event]:
    for name, port in node.ports.items():
        load = node.device.interfaces[name].load_percent
        if port.peer and not port.up:
            yield Event(EventKind.LINK_DOWN, 0, name)
        elif port.up and load >= CONGESTED_PERCENT:
            yield Event(EventKind.HIGH_UTILISATION, 0, name, number=load)
    for process in node.ospf:
        for interface in process.interfaces:
            if interface.errors and interface.address.length >= 30:
                far = interface.address.address ^ (1 if interface.address.length == 31 else 3)
                yield Event(EventKind.OSPF_DOWN, 0, interface.name, peer=far)
    for name in node.isis.errors if node.isis else ():
        yield Event(EventKind.ISIS_DOWN, 0, name)
    for session in node.bgp.sessions if node.bgp else ():
        if session.state != "established":
            yield Event(EventKind.BGP_DOWN, 0, peer=session.config.address)
    for name, wire in node.pseudowires.items():
        if not wire.up and (wanted := node.device.interfaces[name].pseudowire):
            yield Event(EventKind.PSEUDOWIRE_DOWN, 0, name, peer=wanted.peer, number=wanted.vc_id)
    if node.standby and node.standby.peer is None:
        yield Event(EventKind.STANDBY_PEER_LOST, 0)


def _bridging_trouble(state: State, node: Node) -> Iterator[Event]:
    name, bridging = node.device.name, state.bridging
    storm = False
    for vlan in dict.fromkeys((1, *node.device.vlans)):
        point = Vlan(name, vlan)
        segment = bridging.segment(point)
        storm |= segment.storm
        owners: dict[int, list[End]] = {}
        for end in segment.ends:
            far = state.nodes[end.device]
            if end.device != name and not far.device.interfaces[end.interface].anycast:
                owners.setdefault(far.ports[end.interface].mac, []).append(end)
        looped = _looped(state, point) if segment.storm else []
        for mac, ends in owners.items():
            ports = (bridging.path(point, end)[0].out_interface for end in ends)
            flapping = looped or (list(dict.fromkeys(ports)) if len(ends) > 1 else [])
            if len(flapping) > 1:
                yield Event(EventKind.MAC_FLAPPING, 0, flapping[0], flapping[1], number=vlan, mac=mac)
                break
    if storm:
        yield Event(EventKind.HIGH_CPU, 0, number=cpu_percent(state, name))


def _looped(state: State, point: Vlan) -> list[str]:
    return [edge.out_interface for edge in state.bridging.edges[point] if _in_loop(state, edge)]


def _in_loop(state: State, first: Edge) -> bool:
    """Whether a frame sent over this edge can come back another way."""
    if first.wire is None:
        return False
    points, seen = [first.to], {first.to}
    for point in points:
        for edge in state.bridging.edges.get(point, ()):
            if edge.to == first.start:
                if edge.wire and edge.wire.peer.interface != first.out_interface:
                    return True
            elif edge.to not in seen:
                seen.add(edge.to)
                points.append(edge.to)
    return False
