"""A frame's way from one router to the next, as far as it is the same for every packet."""

from typing import NamedTuple

from nocbench.network.forwarding.outcomes import Outcome
from nocbench.network.model.device import Device
from nocbench.network.protocols.lacp import Wire
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import End
from nocbench.network.protocols.routes import build
from nocbench.network.protocols.state import State
from nocbench.network.protocols.vlans import Edge, Vlan

CONGESTED_PERCENT = 95
_ETHERNET_BYTES, _TAG_BYTES = 18, 4
_ANY_SIZE = float("inf")


class Crossing(NamedTuple):
    """Of one wire."""

    vlan: int | None
    """In which the near device bridged the frame."""
    out_interface: str
    wire: Wire
    near_filters: bool
    far_filters: bool
    """Whether that end is a switch port which may have a filter."""
    congested: bool
    largest: float
    """The size of the largest packet that the far port takes."""


class Passage(NamedTuple):
    """Some wires, and then one of three: the frame is lost, enters a tunnel, or arrives."""

    crossings: list[Crossing]
    vlan: int | None = None
    """In which the last device bridged it."""
    loss: Outcome | None = None
    tunnel: Edge | None = None
    beyond: "Passage | None" = None
    """From the tunnel's far end."""
    arrival: str = ""
    """The interface."""


def passage(state: State, device: str, interface: str, target: int) -> Passage:
    """To whoever answers ARP for the target."""
    key = device, interface, target
    found: Passage | None = state.passages.get(key)
    if found is None:
        found = state.passages[key] = _resolve(state, build(End, (device, interface)), target)
    return found


def is_congested(node: Node, name: str) -> bool:
    interfaces, members = node.device.interfaces, node.ports[name].selected
    if members and any(interfaces[member].load_percent >= CONGESTED_PERCENT for member in members):
        return True
    return interfaces[name].load_percent >= CONGESTED_PERCENT


def _resolve(state: State, origin: End, target: int) -> Passage:
    bridging, device = state.bridging, state.nodes[origin.device].device
    owner, arps, vrf = (
        bridging.resolve(origin, target),
        device.static_arps,
        device.interfaces[origin.interface].vrf,
    )
    pinned = next((a.mac for a in arps if (a.address, a.vrf) == (target, vrf)), None) if arps else None
    mac = bridging.mac_for(owner, target) if owner else None
    if pinned is not None and pinned != mac:
        return Passage([], loss=Outcome.WRONG_MAC)
    if owner is None or mac is None:
        return Passage([], loss=Outcome.NO_NEIGHBOR)
    edges = bridging.path(origin, owner)
    return _follow(state, edges, mac, _trouble(state, origin, owner, mac) if len(edges) > 1 else None)


def _trouble(state: State, origin: End, owner: End, mac: int) -> Outcome | None:
    """What spoils frames at the first switch, although a way exists."""
    if state.bridging.segment(origin).storm or state.bridging.segment(owner).storm:
        return Outcome.STORM
    for device, interface in (origin, *state.bridging.neighbors(origin)):
        node = state.nodes[device]
        if node.ports[interface].mac == mac and device != owner.device:
            if not node.device.interfaces[interface].anycast:
                return Outcome.DUPLICATE_MAC
    return None


def _follow(state: State, edges: list[Edge], mac: int, trouble: Outcome | None) -> Passage:
    crossings: list[Crossing] = []
    vlan = None
    for position, edge in enumerate(edges):
        start, to, out_interface, wire, tagged, tunnel = edge
        node = state.nodes[start.device]
        if type(start) is Vlan:
            vlan = start.vlan
            if trouble and (trouble is not Outcome.STORM or state.bridging.segment(start).storm):
                return Passage(crossings, vlan, trouble)
            if entries := node.device.static_macs:
                pinned = [each.interface for each in entries if (each.mac, each.vlan) == (mac, vlan)]
                if pinned and out_interface not in pinned:
                    return Passage(crossings, vlan, Outcome.WRONG_MAC)
        if tunnel:
            return Passage(crossings, vlan, None, edge, _follow(state, edges[position + 1 :], mac, trouble))
        if wire:
            far = state.nodes[to.device].device
            filters = type(start) is Vlan and _may_filter(node.device), type(to) is Vlan and _may_filter(far)
            port = far.interfaces[wire.peer.interface].switchport
            largest = (port.max_frame or far.spec.max_frame) if port else _ANY_SIZE
            limits = is_congested(node, out_interface), largest - _ETHERNET_BYTES - _TAG_BYTES * tagged
            crossings.append(build(Crossing, (vlan, out_interface, wire, *filters, *limits)))
            vlan = None
    arrival = edges[-1].to
    assert isinstance(arrival, End)
    return build(Passage, (crossings, vlan, None, None, None, arrival.interface))


def _may_filter(device: Device) -> bool:
    return bool(device.acls or device.policy_routing)
