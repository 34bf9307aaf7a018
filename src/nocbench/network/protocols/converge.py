"""Runs the protocols, from the cables upward, to the network's steady state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

from nocbench.network.model.memory import collector_paused
from nocbench.network.model.network import Network
from nocbench.network.protocols import (
    bgp,
    dhcp,
    l2vpn,
    ldp,
    replication,
    srv6,
    stages,
    static,
    unsettled,
    vxlan,
    watching,
)
from nocbench.network.protocols.bgp_exchange import OscillationError
from nocbench.network.protocols.bgp_sessions import Sessions, negotiate
from nocbench.network.protocols.eigrp import EigrpDomain
from nocbench.network.protocols.isis import IsisDomain
from nocbench.network.protocols.members import member_change
from nocbench.network.protocols.ospf import OspfDomain
from nocbench.network.protocols.reach import Reach
from nocbench.network.protocols.route_table import RouteTable
from nocbench.network.protocols.stages import Stage
from nocbench.network.protocols.state import State
from nocbench.network.protocols.switching import switch

_ROUNDS_WATCHED = 6
_MAX_ROUNDS = 60

Externals = Any
"""What one router brings into an IGP, in that IGP's own form. It is only compared here."""


class Igp(Protocol):
    """An interior protocol on all devices. Making one forms its adjacencies; it numbers its own routers."""

    def wanted_externals(self) -> dict[int, Externals]:
        """What each router would redistribute from its table as it is."""

    def install(self, externals: dict[int, Externals]) -> None:
        """Offer every router's routes to its table, which has been started afresh."""


_IGPS: tuple[Callable[[State], Igp], ...] = OspfDomain, IsisDomain, EigrpDomain

_Igps = list[Igp]
_Redistributed = dict[tuple[int, int], Externals]
"""By IGP and router."""


def converge(network: Network) -> State:
    """Raises OscillationError if routing never settles."""
    return Convergence.of(network).state


@dataclass
class Convergence:
    """A steady state, with what it takes to go on from it. It never changes."""

    state: State
    _switched: State
    """The state before routing."""
    _bgp: bgp.SteadyBgp
    _watchers: Sequence[str] = ()

    @classmethod
    @collector_paused()
    def of(cls, network: Network) -> "Convergence":
        """All that devices watch starts as up. What then keeps going down and up again is left down."""
        watchers, tried = watching.watchers(network), list[watching.Failures]()
        failed: watching.Failures = {}
        while True:
            result = cls._routed(switch(network, failed), network, None)
            result._watchers = watchers
            tried.append(failed)
            if (found := watching.failures(result.state, watchers)) == failed:
                return result
            if found in tried or len(tried) > _MAX_ROUNDS:
                found = failed | {name: own | failed.get(name, own) for name, own in found.items()}
                if found == failed:
                    return result
            failed = found

    @collector_paused()
    def after(self, network: Network) -> "Convergence":
        """Equal to `Convergence.of(network)`, and redoes only the stages that read what differs."""
        old = self.state.network
        changed = {name: new for name, new in network.devices.items() if new is not old.devices.get(name)}
        comparable = list(network.devices) == list(old.devices) and self._classified
        if not comparable or any(map(stages.uses_unclassified, changed.values())):
            return self.of(network)
        if self._watchers or any(map(watching.watches, changed.values())):
            return self.of(network)
        if change := member_change(self.state, network, changed):
            return replace(self, state=change.applied(self.state), _switched=change.applied(self._switched))
        redo = stages.NONE if network.links == old.links else stages.SWITCHING
        restarted = set()
        for name, device in changed.items():
            found = stages.stages_between(old.devices[name], device)
            redo |= found
            if Stage.BGP_POLICY in found:
                restarted.add(name)
        if not redo:
            nodes = self.state.nodes | {n: replace(self.state.nodes[n], device=d) for n, d in changed.items()}
            state = replace(
                self.state, network=network, nodes=nodes, bridging=self.state.bridging.over(nodes)
            )
            state.indexed = state.indexed.copy()
            result = replace(self, state=state)
        else:
            switched = switch(network, {}) if Stage.SWITCHING in redo else self._switched
            try:
                result = self._routed(switched, network, replace(self, _bgp=self._bgp.restarting(restarted)))
            except OscillationError:  # Only a start from nothing shows that there is no steady state.
                result = self.of(network)
        result._classified = True
        return result

    @cached_property
    def _classified(self) -> bool:
        return not stages.uses_unclassified(self.state.network.devices)

    @classmethod
    def _routed(cls, switched: State, network: Network, earlier: "Convergence | None") -> "Convergence":
        nodes = {name: node.unrouted(network.devices[name]) for name, node in switched.nodes.items()}
        state = State(network, nodes, switched.bridging.over(nodes))
        state.bridging.set_tunnels([])
        if earlier:
            state.topologies, state.indexed = earlier.state.topologies.copy(), earlier.state.indexed.copy()
            state.databases = earlier.state.databases.copy()
        igps = [start(state) for start in _IGPS]
        steady = _route(state, igps, earlier._bgp if earlier else None)
        dhcp.grant_leases(state)
        clients = [client.device for client in state.leases]
        more_for_evpn = clients and any(node.device.vtep for node in nodes.values())
        if more_for_evpn or not all(nodes[name].device.is_host for name in clients):
            steady = _route(state, igps, steady if earlier else None)
        else:
            _own_routes(state, clients)
        return cls(state, switched, steady)


def _own_routes(state: State, devices: list[str]) -> None:
    """The tables as they are before any routing protocol speaks."""
    for name in devices:
        node = state.nodes[name]
        static.reset_tables(node)
        dhcp.install_default(state, node)
        static.install(node)


def _route(state: State, igps: _Igps, earlier: bgp.SteadyBgp | None) -> bgp.SteadyBgp:
    """Each round builds on what the last one redistributed and on the sessions that it made possible."""
    routers = [name for name, node in state.nodes.items() if not node.device.is_host]
    _own_routes(state, list(state.nodes))
    redistributed = _wanted(igps)
    sessions: Sessions | None = None
    last_round: dict[str, dict[str, RouteTable]] = {}
    tried: list[_Redistributed] = []
    watched: list[unsettled.Snapshot] = []
    for number in range(_MAX_ROUNDS):
        _interior_routes(state, routers, igps, redistributed)
        reach = Reach(state)
        sessions = sessions or negotiate(state, reach)
        steady = bgp.run(state, sessions, last_round, earlier)
        for name in sessions:
            if state.nodes[name].device.replications:
                replication.install(state.nodes[name], replication.BGP)
        moved = [name for name in sessions if static.install(state.nodes[name])]
        unchanged = not (tried or moved or _bgp_carries_sessions(state, sessions, reach, steady))
        wanted, possible = _wanted(igps), sessions if unchanged else negotiate(state, Reach(state))
        alike = unchanged or _summary(possible) == _summary(sessions)
        if wanted == redistributed and alike and steady.next_hops_hold(state):
            state.bridging.set_tunnels(l2vpn.signal(state) + vxlan.build_tunnels(state))
            return steady
        if number >= _MAX_ROUNDS - _ROUNDS_WATCHED:
            watched.append(unsettled.snapshot(state))
        earlier = earlier and steady
        tried.append(redistributed)
        if wanted != redistributed and wanted in tried:
            # Two routers that yield to each other flap only in lockstep, which real ones never keep.
            first = next(key for key in wanted if wanted[key] != redistributed[key])
            wanted = redistributed | {first: wanted[first]}
        redistributed, sessions = wanted, possible
        last_round = {name: state.nodes[name].tables for name in sessions}
        _own_routes(state, routers)
    routes = unsettled.changing(watched)
    which = f": the routes to {unsettled.in_words(routes)} keep changing" if routes else ""
    raise OscillationError(
        f"Routing does not settle{which}. Look for routes that are redistributed in a circle, "
        "or a BGP session that depends on a route learnt over it."
    )


def _bgp_carries_sessions(state: State, sessions: Sessions, reach: Reach, steady: bgp.SteadyBgp) -> bool:
    """Whether a BGP route now decides the way between peers, so that sessions may come or go."""
    asked = reach.consulted()
    asked += [(name, s.config.vrf, s.config.address) for name, own in sessions.items() for s in own]
    covered = steady.covered({address for _, _, address in asked})
    routes = (state.nodes[name].lookup(address, vrf) for name, vrf, address in asked if address in covered)
    return any(route and route.source in replication.BGP for route in routes)


def _interior_routes(state: State, routers: list[str], igps: _Igps, redistributed: _Redistributed) -> None:
    for number, igp in enumerate(igps):
        igp.install(
            {router: externals for (which, router), externals in redistributed.items() if which == number}
        )
    for name in routers:
        node = state.nodes[name]
        if node.ospf or node.isis or node.eigrp:  # Else its table is as it was when it started.
            static.install(node)
        if node.device.replications:
            replication.install(node, replication.INTERIOR)
            static.install(node)
        srv6.activate_policies(node)
    ldp.distribute_labels(state)


def _wanted(igps: _Igps) -> _Redistributed:
    return {
        (number, router): externals
        for number, igp in enumerate(igps)
        for router, externals in igp.wanted_externals().items()
    }


def _summary(sessions: Sessions) -> list[tuple[str, str, int | None]]:
    return [(s.state, s.device, s.local_address) for own in sessions.values() for s in own]
