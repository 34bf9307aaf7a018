"""Follows a flow through the network on every branch, there and back."""

import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from operator import itemgetter

from nocbench.network.forwarding import filters, steering, translation
from nocbench.network.forwarding.carriage import Carrier, Ending, Walk
from nocbench.network.forwarding.encapsulation import Encapsulation
from nocbench.network.forwarding.outcomes import Action, Branch, Check, Hop, Outcome, Packet, Trace
from nocbench.network.model.addresses import is_ipv6
from nocbench.network.model.device import Device
from nocbench.network.model.network import Flow
from nocbench.network.model.steering import PortPolicies
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.reach import exit_vrf
from nocbench.network.protocols.routes import NextHop, Tunnel, TunnelKind
from nocbench.network.protocols.state import State

MAX_BRANCHES = 1024
"""In each direction. Equal-cost choices multiply, and a trace must end."""

_MAX_ROUTERS = 64  # the time to live that hosts start with
_ROUTE, _RECEIVE, _DELIVERED = Action.ROUTE, Action.RECEIVE, Outcome.DELIVERED
_DEVICE = itemgetter(Hop._fields.index("device"))
_REFUSALS = {
    "acl": Outcome.DENIED_BY_ACL,
    "traffic": Outcome.DENIED_BY_ACL,
    "policy": Outcome.DENIED_BY_POLICY,
    "session": Outcome.NO_SESSION,
    "urpf": Outcome.NO_REVERSE_PATH,
    "ipsec": Outcome.TUNNEL_BROKEN,
}
_TIME_EXCEEDED, _UNREACHABLE = 11 << 8, 3 << 8


def trace(state: State, flow: Flow) -> Trace:
    node = state.nodes[flow.source]
    source = flow.source_address or _source_address(node, flow)
    port = 32768 + zlib.crc32(f"{flow.source} {flow.destination} {flow.port}".encode()) % 28000
    packet = Packet(
        source or 0,
        flow.destination,
        flow.protocol,
        port,
        flow.port or 0,
        flow.size,
        flow.dont_fragment,
        False,
        flow.dscp,
    )
    start = Hop(flow.source, Action.ROUTE, packet, vrf=flow.vrf)
    if source is None:
        addressed = any(port.address for port in node.ports.values())
        return Trace(flow, (Branch((start,), Outcome.NO_ROUTE if addressed else Outcome.NO_SOURCE_ADDRESS),))

    ways_back: dict[object, tuple[Branch, ...]] = {}
    branches = []
    for hops, outcome in _Router(state).launch(start):
        if not outcome.arrives:
            branches.append(Branch(hops, outcome))
            continue
        # Branches that met the same firewalls and translators come back alike.
        key = (
            hops[-1].device,
            hops[-1].vrf,
            tuple((h.device, h.packet, h.translated) for h in hops if h.checks),
        )
        if key not in ways_back:
            ways_back[key] = tuple(answers(state, hops, flow.size))
        branches.append(Branch(hops, outcome, ways_back[key]))
    return Trace(flow, tuple(branches))


def answers(state: State, request: Sequence[Hop], size: int) -> Iterator[Branch]:
    """The ways back from the last hop of a request, for a reply or an ICMP error about it."""
    last = request[-1]
    got = last.translated if last.action is Action.RECEIVE and last.translated else last.packet
    reply = Packet(
        got.destination,
        got.source,
        got.protocol,
        got.destination_port,
        got.source_port,
        size,
        got.dont_fragment,
        True,
        got.dscp,
        0 if last.action is Action.RECEIVE else _TIME_EXCEEDED if last.out_port else _UNREACHABLE,
    )
    return (
        Branch(
            hops,
            Outcome.MISDELIVERED if outcome.arrives and hops[-1].device != request[0].device else outcome,
        )
        for hops, outcome in _Router(state, request).launch(
            Hop(last.device, Action.ROUTE, reply, vrf=last.vrf)
        )
    )


def encapsulation(state: State, request: Sequence[Hop] = ()) -> Encapsulation:
    return Encapsulation(
        state, request, lambda start, asked, depth: _Router(state, asked).launch(start, depth)
    )


def _source_address(node: Node, flow: Flow) -> int | None:
    if (flow.vrf, flow.destination) in node.addresses:
        return flow.destination
    route = node.lookup(flow.destination, flow.vrf)
    if route is None:
        return None
    owned = [
        (address, name)
        for (vrf, address), name in node.addresses.items()
        if vrf == flow.vrf and is_ipv6(address) == is_ipv6(flow.destination)
    ]
    outgoing = route.next_hops[0].interface if route.next_hops else ""
    interface = node.device.interfaces.get(outgoing)
    if interface and (
        secondary := interface.secondary_towards(route.next_hops[0].address or flow.destination)
    ):
        return secondary.address
    return min(owned, key=lambda own: own[1] != outgoing)[0] if owned else None


class _Router:
    """What devices do at layer 3. For a reply, `request` holds the sessions that it may use."""

    def __init__(self, state: State, request: Sequence[Hop] = ()) -> None:
        self._state, self._request = state, request
        self._carrier = Carrier(state, filtered=True)

    def launch(self, start: Hop, depth: int = 0) -> Iterator[Ending]:
        return islice(self._route(Walk((), start, False, depth), ""), MAX_BRANCHES)

    def _emerge(self, walk: Walk) -> Iterator[Ending]:
        """Out of a tunnel interface."""
        interface = self._state.nodes[walk.here.device].device.interfaces[walk.here.in_interface]
        return self._arrive(walk.noting(action=_ROUTE, vrf=interface.vrf))

    def _arrive(self, walk: Walk) -> Iterator[Ending]:
        came = walk.here.in_interface
        node = self._state.nodes[walk.here.device]
        interface = node.device.interfaces[came]
        if interface.acl_in:
            rules = self._state.rules(node.device)
            walk = walk.checked(filters.check_acl(rules, interface.acl_in, walk.here.packet, came))
            if refusal := _refusal(walk):
                return iter([refusal])
        if interface.policies:
            walk = walk.checked(*self._screened(node, interface.policies, walk.here.packet, came))
            if refusal := _refusal(walk):
                return iter([refusal])
        if node.device.source_nats or node.device.static_nats:
            return self._admit(walk)
        return self._route(walk, came)

    def _screened(self, node: Node, policies: PortPolicies, packet: Packet, came: str) -> Iterator[Check]:
        """The decisions of what is applied on the way in, besides an ACL."""
        rules = self._state.rules(node.device)
        if policies.traffic_in:
            yield steering.check_traffic_policy(rules, policies.traffic_in, packet, came)
        if policies.urpf:
            yield steering.check_reverse_path(node, rules, policies.urpf, packet, came)
        if policies.ipsec and encapsulation(self._state).expects_protection(node, policies.ipsec, packet):
            yield Check("ipsec", policies.ipsec, False, interface=came)

    def _admit(self, walk: Walk) -> Iterator[Ending]:
        """Once past the filters of the way in, which do not see what IPsec has decrypted."""
        node, came = self._state.nodes[walk.here.device], walk.here.in_interface
        if private := translation.translate_inbound(node, walk.here.packet, came, self._request):
            walk = walk.checked(Check("nat", "", interface=came)).noting(translated=private)
        return self._route(walk, came)

    def _route(self, walk: Walk, came: str) -> Iterator[Ending]:
        hops, here, _, _ = walk
        node, packet = self._state.nodes[here.device], here.translated or here.packet
        device = node.device
        if (here.vrf, packet.destination) in node.addresses:
            walk = self._inspected(walk.noting(action=_RECEIVE), node, came, "")
            return iter([_refusal(walk) or walk.ending(_DELIVERED)])
        if hops and device.is_host:
            return iter([walk.ending(Outcome.MISDELIVERED)])
        if hops and device.ip_routing is not True and not device.routes:
            return iter([walk.ending(Outcome.BLACKHOLED)])
        route = node.lookup(packet.destination, here.vrf)
        if device.vrfs and route and route.next_hops and route.next_hops[0].address is None:
            home = link.vrf if (link := device.interfaces.get(route.next_hops[0].interface)) else here.vrf
            if (home, packet.destination) in node.addresses:  # A leaked subnet brings its own address.
                return self._route(walk.noting(vrf=home), came)
        walk, ways = walk.noting(route=route), route.next_hops if route else None
        if device.policy_routing or (came and device.interfaces[came].policies):
            entered = _entered(device, here) if came else ()
            if steered := steering.redirect(
                node, self._state.rules(device), packet, entered, here.vrf, route
            ):
                walk, ways = walk.checked(steered[1]), steered[0]
        if (len(hops) > _MAX_ROUTERS or here.device in map(_DEVICE, hops)) and _loops(walk):
            return iter([walk.ending(Outcome.ROUTING_LOOP)])
        if not ways:
            return iter([walk.ending(Outcome.NO_ROUTE if ways is None else Outcome.BLACKHOLED)])
        if len(ways) == 1:
            return self._forward(walk, node, came, ways[0])
        return chain.from_iterable(map(partial(self._forward, walk, node, came), ways))

    def _forward(self, walk: Walk, node: Node, came: str, way: NextHop) -> Iterator[Ending]:
        if way.tunnel:
            return self._tunnel(walk, way.tunnel)
        device, goes = node.device, way.interface
        interface, packet = device.interfaces[goes], walk.here.translated or walk.here.packet
        special = device.firewall or device.source_nats or device.static_nats or device.tunnels
        if not (special or interface.acl_out or interface.policies or packet.size > interface.mtu):
            return self._carrier.send(
                walk, goes, way.address or packet.destination, packet.size, self._arrive, _ROUTE
            )
        walk = walk.noting(out_interface=goes)
        if device.firewall:
            walk = self._inspected(walk, node, came, goes)
        public, policies = packet, interface.policies
        # A device does not translate the outer packets of its own tunnels.
        if (device.source_nats or device.static_nats) and (walk.hops or not walk.depth):
            if nat := translation.translate_outbound(node, self._state.rules(device), packet, came, goes):
                public = nat[0]
                walk = walk.checked(nat[1]).noting(translated=public)
        if policies and policies.traffic_out and walk.hops:
            rules = self._state.rules(device)
            walk = walk.checked(steering.check_traffic_policy(rules, policies.traffic_out, packet, goes))
        if policies and policies.ipsec:
            if refusal := _refusal(walk):
                return iter([refusal])
            tunnels = encapsulation(self._state, self._request)
            if protected := tunnels.protect(walk, node, goes, policies.ipsec, self._decrypted):
                return protected
        if interface.acl_out and walk.hops:  # A device does not filter what it sends itself.
            seen = public if device.spec.nat_needs_roles else packet  # IOS translates first
            walk = walk.checked(filters.check_acl(self._state.rules(device), interface.acl_out, seen, goes))
        if walk.here.checks and (refusal := _refusal(walk)):
            return iter([refusal])
        if device.tunnels and goes in device.tunnels:
            return encapsulation(self._state, self._request).through_interface(walk, node, goes, self._emerge)
        if packet.size > interface.mtu and packet.dont_fragment:
            return iter([walk.ending(Outcome.TOO_BIG)])
        size = min(packet.size, interface.mtu)
        return self._carrier.send(walk, goes, way.address or packet.destination, size, self._arrive, _ROUTE)

    def _decrypted(self, walk: Walk) -> Iterator[Ending]:
        return self._admit(walk.noting(action=_ROUTE))

    def _tunnel(self, walk: Walk, tunnel: Tunnel) -> Iterator[Ending]:
        packet = walk.here.packet

        def decapsulate(arrived: Walk) -> Iterator[Ending]:
            vrf = exit_vrf(self._state.nodes[arrived.here.device], tunnel)
            if vrf is None:
                return iter([arrived.ending(Outcome.TUNNEL_BROKEN)])
            return self._route(arrived.noting(action=_ROUTE, vrf=vrf), arrived.here.in_interface)

        splits = tunnel.kind is TunnelKind.LSP and not packet.dont_fragment
        return self._carrier.tunnel(walk, tunnel, packet.size, splits, decapsulate)

    def _inspected(self, walk: Walk, node: Node, came: str, goes: str) -> Walk:
        if node.device.firewall is None:
            return walk
        packet = walk.here.translated or walk.here.packet
        if packet.reply and not came:
            return walk
        if packet.reply:
            session = filters.check_session(self._state, node, packet, self._request, came)
            if session.permitted or packet.protocol != "udp":
                return walk.checked(session)
            # Nothing marks a UDP datagram as a reply, so without a session the policy decides.
            first = filters.check_policy(self._state.rules(node.device), packet, came, goes)
            return walk.checked(first if first.permitted else session)
        return walk.checked(filters.check_policy(self._state.rules(node.device), packet, came, goes))


def _entered(device: Device, hop: Hop) -> tuple[str, ...]:
    """A switch that routes a frame redirects it by the policy on its port too."""
    if not (hop.vlan and hop.in_port):
        return (hop.in_interface,)
    return device.interfaces[hop.in_port].bundle or hop.in_port, hop.in_interface


def _loops(walk: Walk) -> bool:
    here = walk.here
    routed = [(h.device, h.vrf, h.packet.destination) for h in walk.hops if h.action is _ROUTE]
    again = (here.device, here.vrf, here.packet.destination) in routed
    return (again and not _is_detour(walk)) or len(routed) > _MAX_ROUTERS


def _is_detour(walk: Walk) -> bool:
    """A policy route may send a packet to a device that hands it back on another interface."""
    here = walk.here
    visits = [h for h in walk.hops if h.action is _ROUTE and (h.device, h.vrf) == (here.device, here.vrf)]
    steered = any(check.kind == "pbr" for hop in (*walk.hops, here) for check in hop.checks)
    return steered and all(hop.in_interface != here.in_interface for hop in visits)


def _refusal(walk: Walk) -> Ending | None:
    for check in walk.here.checks:
        if not check.permitted:
            return walk.ending(_REFUSALS[check.kind])
    return None
