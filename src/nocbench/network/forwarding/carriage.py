"""Carrying a packet to the next router: over a link, through switches, or inside a tunnel."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

from nocbench.network.forwarding.filters import check_acl
from nocbench.network.forwarding.outcomes import Action, Check, Hop, Outcome, Packet
from nocbench.network.forwarding.passages import Passage, passage
from nocbench.network.forwarding.steering import check_traffic_policy
from nocbench.network.model.addresses import Prefix, is_ipv6
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import End
from nocbench.network.protocols.routes import NextHop, Route, Tunnel, TunnelKind, build
from nocbench.network.protocols.srv6 import owns_sid
from nocbench.network.protocols.state import State

_INNER_HEADER_BYTES = 14
_OVERHEAD_BYTES = {TunnelKind.LSP: 8, TunnelKind.VXLAN: 50, TunnelKind.SRV6: 40, TunnelKind.SRV6_POLICY: 48}
_SID_BYTES = 16
_MAX_TUNNEL_DEPTH = 3
_HOP_PLACES = {name: place for place, name in enumerate(Hop._fields)}
_BRIDGE, _ROUTE, _TRANSIT = Action.BRIDGE, Action.ROUTE, Action.TRANSIT
_LSP, _SEGMENT_ROUTED = TunnelKind.LSP, (TunnelKind.SRV6, TunnelKind.SRV6_POLICY)

_Visit = list[Any]
"""The fields of the `Hop` that is under way. One function fills it in, since a `Hop` takes long to copy."""
_DEVICE, _ACTION, _VRF, _VLAN, _CHECKS = itemgetter("device", "action", "vrf", "vlan", "checks")(_HOP_PLACES)
_IN_INTERFACE, _OUT_INTERFACE = itemgetter("in_interface", "out_interface")(_HOP_PLACES)
_OUT_PORT, _NEXT_HOP = itemgetter("out_port", "next_hop")(_HOP_PLACES)
_UNNOTED = Hop("", _BRIDGE, Packet(0, 0))[_OUT_INTERFACE:]


class Walk(NamedTuple):
    """A branch so far, and the visit that is under way."""

    hops: tuple[Hop, ...]
    here: Hop
    congested: bool = False
    depth: int = 0
    """How many tunnels the packet is in."""

    def noting(self, **found: object) -> "Walk":
        here: list[object] = list(self.here[:])  # a slice is copied at once; `_replace` goes field by field
        for name, value in found.items():
            here[_HOP_PLACES[name]] = value
        return build(Walk, (self.hops, build(Hop, here), self.congested, self.depth))

    def checked(self, *checks: Check) -> "Walk":
        return self.noting(checks=self.here.checks + checks)

    def ending(self, outcome: Outcome) -> "Ending":
        if self.congested and outcome is Outcome.DELIVERED:
            outcome = Outcome.CONGESTED
        return (*self.hops, self.here), outcome


Ending = tuple[tuple[Hop, ...], Outcome]
Onward = Callable[[Walk], Iterator[Ending]]
"""What happens once the packet has arrived."""


class Carrier:
    def __init__(self, state: State, *, filtered: bool = False) -> None:
        """With `filtered`, switch ports apply their ACLs and traffic policies."""
        self._filtered = filtered
        self._state, self._nodes = state, state.nodes

    def send(
        self, walk: Walk, interface: str, target: int, size: int, onward: Onward, action: Action = _BRIDGE
    ) -> Iterator[Ending]:
        """Resolve an address on a link, and bridge a packet of `size` bytes to it.

        `action` is what the device at the far end then does with it.
        """
        visit: _Visit = list(walk.here[:])
        visit[_OUT_INTERFACE], visit[_NEXT_HOP] = interface, target
        name = walk.here.device
        if interface in self._nodes[name].device.tunnels:
            return self._across(walk, visit, End(name, interface), onward, action)
        return self._bridge(walk, visit, passage(self._state, name, interface, target), size, onward, action)

    def tunnel(self, walk: Walk, tunnel: Tunnel, size: int, splits: bool, onward: Onward) -> Iterator[Ending]:
        """Carry `size` bytes to a tunnel's far end. With `splits`, what is too big is fragmented."""
        hops, here, congested, depth = walk
        if depth >= _MAX_TUNNEL_DEPTH:
            return iter([walk.ending(Outcome.TUNNEL_BROKEN)])
        size += _OVERHEAD_BYTES[tunnel.kind]
        targets: tuple[int, ...] = (tunnel.endpoint,)
        if tunnel.kind in _SEGMENT_ROUTED:
            sids = self._nodes[here.device].srv6_policies[tunnel.policy].sids if tunnel.policy else ()
            targets = (*sids, tunnel.service)
            size += _SID_BYTES * len(targets) if sids else 0

        def leave(arrived: Walk) -> Iterator[Ending]:
            return onward(build(Walk, (*arrived[:3], depth)))

        inside = build(Walk, (hops, here, congested, depth + 1))
        return self._transit(tunnel, targets, size, splits, (), leave, inside)

    def _transit(
        self,
        tunnel: Tunnel,
        targets: tuple[int, ...],
        size: int,
        splits: bool,
        seen: tuple[tuple[str, int], ...],
        onward: Onward,
        walk: Walk,
    ) -> Iterator[Ending]:
        node = self._nodes[walk.here.device]
        while targets and (
            ("", targets[0]) in node.addresses or (is_ipv6(targets[0]) and owns_sid(node, targets[0]))
        ):
            targets = targets[1:]
        if not targets:
            return onward(walk)
        visit, target = (node.device.name, len(targets)), targets[0]
        route, ways = _underlay(node, tunnel, target)
        walk = walk.noting(tunnel=tunnel, underlay_route=route)
        if not ways or visit in seen:
            return iter([walk.ending(Outcome.ROUTING_LOOP if ways else Outcome.TUNNEL_BROKEN)])
        arrive = partial(self._transit, tunnel, targets, size, splits, (*seen, visit), onward)

        def take(way: NextHop) -> Iterator[Ending]:
            mtu = node.device.interfaces[way.interface].mtu
            if size > mtu and not splits:
                return iter([walk.noting(out_interface=way.interface).ending(Outcome.TOO_BIG)])
            return self.send(walk, way.interface, way.address or target, min(size, mtu), arrive, _TRANSIT)

        return take(ways[0]) if len(ways) == 1 else chain.from_iterable(map(take, ways))

    def _across(
        self, walk: Walk, visit: _Visit, origin: End, onward: Onward, action: Action
    ) -> Iterator[Ending]:
        """Labelled or VXLAN traffic over a tunnel interface gets where routing protocols do, in one step."""
        left = build(Hop, visit)
        for far in self._state.bridging.neighbors(origin):
            visit = list(Hop(far.device, _BRIDGE, left.translated or left.packet))
            arrived = self._arrived(visit, far.interface, action)
            return onward(walk._replace(hops=(*walk.hops, left), here=arrived))
        return _ended(walk.hops, visit, Outcome.TUNNEL_BROKEN)

    def _bridge(
        self, walk: Walk, visit: _Visit, way: Passage, size: int, onward: Onward, action: Action
    ) -> Iterator[Ending]:
        hops, here, congested, depth = walk
        packet = here.translated or here.packet
        filtered = self._filtered and not here.tunnel  # Ports do not look inside a tunnel.
        for vlan, out_interface, wire, near_filters, far_filters, busy, largest in way.crossings:
            if vlan is not None:
                visit[_VLAN] = vlan
            if filtered and near_filters and not self._passes(visit, packet, out_interface, "out"):
                visit[_OUT_INTERFACE] = out_interface
                return _ended(hops, visit, Outcome.DENIED_BY_ACL)
            visit[_OUT_PORT], visit[_OUT_INTERFACE] = wire.out_port, visit[_OUT_INTERFACE] or out_interface
            hops += (build(Hop, visit),)
            device, port = wire.peer
            visit = [device, _BRIDGE, packet, wire.in_port, "", port, *_UNNOTED]
            congested = congested or busy
            if filtered and far_filters and not self._passes(visit, packet, port, "in"):
                return _ended(hops, visit, Outcome.DENIED_BY_ACL)
            if size > largest:
                return _ended(hops, visit, Outcome.TOO_BIG)
        _, vlan, loss, edge, beyond, arrival = way
        if vlan is not None:
            visit[_VLAN] = vlan
        if loss:
            return _ended(hops, visit, loss)
        if edge is None:
            return onward(build(Walk, (hops, self._arrived(visit, arrival, action), congested, depth)))
        assert edge.tunnel
        inner = size + (_INNER_HEADER_BYTES if edge.tunnel.kind is _LSP else 0)
        rest = partial(self._after_tunnel, edge.to.device, beyond, size, onward, action)
        return self.tunnel(
            build(Walk, (hops, build(Hop, visit), congested, depth)), edge.tunnel, inner, False, rest
        )

    def _after_tunnel(
        self, device: str, rest: Passage | None, size: int, onward: Onward, action: Action, walk: Walk
    ) -> Iterator[Ending]:
        if rest is None or walk.here.device != device:
            return iter([walk.ending(Outcome.TUNNEL_BROKEN)])
        visit: _Visit = list(walk.here[:])
        visit[_ACTION] = _BRIDGE
        return self._bridge(walk, visit, rest, size, onward, action)

    def _arrived(self, visit: _Visit, interface: str, action: Action) -> Hop:
        visit[_IN_INTERFACE], visit[_ACTION] = interface, action
        if action is _ROUTE:
            visit[_VRF] = self._nodes[visit[_DEVICE]].device.interfaces[interface].vrf
        return build(Hop, visit)

    def _passes(self, visit: _Visit, packet: Packet, name: str, way: str) -> bool:
        """Notes the decisions of a switch port, `in` or `out`."""
        device = self._nodes[visit[_DEVICE]].device
        port = device.interfaces[name]
        if device.filters_switch_ports:
            if acl := port.acl_in if way == "in" else port.acl_out:
                visit[_CHECKS] += (check_acl(self._state.rules(device), acl, packet, name),)
            if port.policies and (
                policy := port.policies.traffic_in if way == "in" else port.policies.traffic_out
            ):
                visit[_CHECKS] += (check_traffic_policy(self._state.rules(device), policy, packet, name),)
        return not visit[_CHECKS] or all(check.permitted for check in visit[_CHECKS])


def _ended(hops: tuple[Hop, ...], visit: _Visit, loss: Outcome) -> Iterator[Ending]:
    return iter([((*hops, build(Hop, visit)), loss)])


def _underlay(node: Node, tunnel: Tunnel, target: int) -> tuple[Route | None, list[NextHop]]:
    route = node.lookup(target)
    if tunnel.kind is _LSP:
        lsp = node.lsps.get(Prefix.host(target))
        return route, [hop.next_hop for hop in lsp.hops] if lsp else []
    return route, [hop for hop in route.next_hops if hop.interface] if route else []
