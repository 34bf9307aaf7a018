"""What a trace read of a state, so that after a change only the traces that read a difference are redone."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

from nocbench.network.forwarding.filters import check_acl, check_policy
from nocbench.network.forwarding.outcomes import Packet, Trace
from nocbench.network.forwarding.trace import trace
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import Interface
from nocbench.network.model.network import Flow
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.reach import exit_vrf
from nocbench.network.protocols.records import End
from nocbench.network.protocols.routes import Route, Tunnel, TunnelKind
from nocbench.network.protocols.state import State

Question = tuple[Any, ...]
"""A function of a state, a device, and its further arguments."""

# These reach forwarding through routes and bridging, which have questions of their own, or not at all.
_ROUTING = "static_routes ospf isis eigrp bgp bfd tracks probes key_chains prefix_lists vlans"
_UNREAD = "interfaces management history uptime_s lldp cdp"
_FILTERS = "acls", "address_groups", "service_groups", "firewall"
_DEVICE = attrgetter(
    *{each.name for each in fields(Device)} - {*_ROUTING.split(), *_UNREAD.split(), *_FILTERS}
)
_INTERFACE = attrgetter(
    *{each.name for each in fields(Interface)} - {"description", "shutdown", "ospf", "isis", "eigrp", "bfd"}
)
_NODE = attrgetter(*(each.name for each in fields(Node)))


class _WatchedNode(Node):
    __slots__ = ("asked",)
    asked: set[Question]

    def lookup(self, address: int, vrf: str = "") -> Route | None:
        self.asked.add((_next_hops, self.device.name, address, vrf))
        return Node.lookup(self, address, vrf)


class Watched:
    """A state on which each trace comes with the questions whose answers decided it."""

    def __init__(self, state: State) -> None:
        self._asked: set[Question] = set()
        nodes: dict[str, Node] = {}
        for name, node in state.nodes.items():
            nodes[name] = watched = _WatchedNode(*_NODE(node))
            watched.asked = self._asked
        self._state = replace(state, nodes=nodes)

    def trace(self, flow: Flow) -> tuple[Trace, frozenset[Question]]:
        asked = self._asked
        asked.clear()
        found = trace(self._state, flow)
        for branch in found.all_branches:
            came = None
            for hop in branch.hops:
                device, tunnel = hop.device, hop.tunnel
                asked.add((_settings, device))
                if hop.next_hop is not None:
                    asked.add((_frames, device, hop.out_interface, hop.next_hop))
                if tunnel and tunnel.kind is TunnelKind.LSP:
                    asked.add((_labels, device, tunnel.endpoint))
                if came and tunnel != came:
                    asked.add((_exit, device, came))
                came = tunnel
                for check in hop.checks:
                    if check.kind == "acl":
                        asked.add((_acl_permits, device, check.name, hop.packet))
                    elif check.kind == "policy":
                        asked.add((_policy_permits, device, hop.packet, check.interface, hop.out_interface))
        return found, frozenset(asked)


def answer(state: State, question: Question) -> object:
    ask: Callable[..., object] = question[0]
    return ask(state, *question[1:])


def new_answers(old: State, new: State, answers: Mapping[Question, object]) -> dict[Question, object]:
    """Those that differ. States share a device's node only where nothing was switched or routed again."""
    redone = {name for name, node in new.nodes.items() if node is not old.nodes.get(name)}
    near = {name for name in redone if len(redone) < len(new.nodes) for name in _hearing(new, name)} | redone
    asked = (each for each in answers if each[1] in (near if each[0] is _frames else redone))
    return {each: found for each in asked if (found := answer(new, each)) != answers[each]}


def _hearing(state: State, device: str) -> set[str]:
    """The devices that share a link or a VLAN with one."""
    ends = (End(device, name) for name in state.nodes[device].ports)
    return {point.device for end in ends for point in state.bridging.reach(end)}


def _next_hops(state: State, device: str, address: int, vrf: str) -> object:
    route = state.nodes[device].lookup(address, vrf)
    return route and route.next_hops


def _labels(state: State, device: str, endpoint: int) -> object:
    lsp = state.nodes[device].lsps.get(Prefix.host(endpoint))
    return lsp and [hop.next_hop for hop in lsp.hops]


def _exit(state: State, device: str, tunnel: Tunnel) -> object:
    return exit_vrf(state.nodes[device], tunnel)


def _frames(state: State, device: str, interface: str, address: int) -> object:
    """Who answers for an address, and the way there. Which members a bundle has is no part of it."""
    bridging, origin = state.bridging, End(device, interface)
    if interface not in state.nodes[device].ports or (owner := bridging.resolve(origin, address)) is None:
        return None
    way = [(e.to, e.out_interface, e.tagged, e.tunnel) for e in bridging.path(origin, owner)]
    macs = [state.nodes[end.device].ports[end.interface].mac for end in bridging.neighbors(origin)]
    return way, macs, bridging.segment(origin).storm, bridging.segment(owner).storm


def _acl_permits(state: State, device: str, name: str, packet: Packet) -> object:
    return check_acl(state.rules(state.nodes[device].device), name, packet, "").permitted


def _policy_permits(state: State, device: str, packet: Packet, came: str, goes: str) -> object:
    own = state.nodes[device].device
    known = own.firewall and {came, goes} <= {"", *own.interfaces}
    return known and check_policy(state.rules(own), packet, came, goes).permitted


def _only_filters(device: Device) -> bool:
    """Whether its rules see each packet as it arrived, and decide nothing but whether it passes."""
    return not (
        device.source_nats
        or device.static_nats
        or device.policy_routing
        or device.tunnels
        or device.ipsec
        or (device.firewall and (device.vtep or device.mpls))
        or any(each.policies for each in device.interfaces.values())
    )


class _Forwarding:
    """A device's configuration, equal to another that forwards alike."""

    __slots__ = ("device",)

    def __init__(self, device: Device) -> None:
        self.device = device

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Forwarding) and (
            self.device is other.device or self._read() == other._read()
        )

    def _read(self) -> object:
        device = self.device
        filters: object = attrgetter(*_FILTERS)(device)
        if _only_filters(device):  # Their decisions are questions of their own.
            filters = bool(device.acls), bool(device.firewall)
        return _DEVICE(device), filters, [*map(_INTERFACE, device.interfaces.values())]


def _settings(state: State, device: str) -> object:
    node = state.nodes[device]
    return _Forwarding(node.device), node.addresses, node.standby, node.srv6_policies
