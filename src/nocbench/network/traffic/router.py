"""Routes every service, and after a change only those that it can have moved."""

from dataclasses import dataclass, replace

import numpy as np

from nocbench.core.errors import InputError
from nocbench.network.forwarding.outcomes import Trace
from nocbench.network.model.memory import collector_paused
from nocbench.network.protocols.state import State
from nocbench.network.traffic import services as catalogue
from nocbench.network.traffic.dependencies import Question, Watched, answer, new_answers
from nocbench.network.traffic.noise import Floats, Mask, chance, chances
from nocbench.network.traffic.paths import Exits, Paths, Rows, hashed, wires_at
from nocbench.network.traffic.routing import Routing
from nocbench.network.traffic.services import FLOWS, Demand, Service, Streams
from nocbench.network.traffic.wires import Wires

_PEAK_SHARES = 0.62, 0.88  # of a link's capacity that the busiest hour may fill
_FITTING_ROUNDS = 12
_STREAMS = 2 * FLOWS


@dataclass(frozen=True)
class Router:
    """Never changes, so episodes may share one."""

    routing: Routing
    _members: list[object]
    """Of each exit."""
    _questions: list[frozenset[Question]]
    """Of each service."""
    _answers: dict[Question, object]
    _state: State

    @classmethod
    @collector_paused()
    def of(cls, state: State, seed: int) -> "Router":
        """Draws services from the flows that work, with rates that fill no link."""
        watched, exits, wires = Watched(state), Exits(), Wires(state)
        services, streams, paths, questions = list[Service](), list[Streams](), list[Paths](), []
        for flow in catalogue.wanted_flows(state, seed):
            trace, asked = watched.trace(flow)
            if trace.ok and len(trace.branches[0].hops) > 1:
                services.append(_service(state, trace, len(services)))
                ports = catalogue.source_ports(flow, seed)
                streams.append(Streams.of(flow, services[-1].source_address, ports))
                paths.append(hashed(state, trace, streams[-1].key, exits))
                questions.append(asked)
        if not services:
            raise InputError(
                f"no TCP or UDP traffic passes in the network {state.network.name}",
                cure="Add hosts that reach each other, or list flows that work.",
            )
        count, first = _STREAMS * len(services), next(iter(state.network.devices.values()))
        demand = Demand(
            tuple(services),
            Streams.joined(streams),
            np.zeros(count),
            3600 * first.management.utc_offset_hours,
        )
        nowhere = np.full((count, 1), -1, np.int32)
        unrouted = Routing(demand, wires, nowhere, np.ones(count, bool), exits, nowhere)
        empty = cls(unrouted, [], questions, {}, state)
        router = empty._with(state, exits, dict(enumerate(paths)), questions, {})
        demand = replace(demand, peak_mbps=_fitted_rates(router.routing, seed))
        return replace(router, routing=replace(router.routing, demand=demand))

    @collector_paused()
    def after(self, state: State, *, anew: bool = False) -> "Router":
        """The same services on a changed network. `anew` traces them all, to the same result."""
        different = new_answers(self._state, state, self._answers)
        changed, answers = set(different), self._answers | different
        demand, questions = self.routing.demand, self._questions.copy()
        # What stops a flow may lie off its path, so one that fails is always traced again.
        failing = demand.by_service(1.0 - self.routing.arrives.astype(float)) > 0
        stale = [
            n for n, asked in enumerate(questions) if anew or failing[n] or not changed.isdisjoint(asked)
        ]
        exits, paths = self.routing.exits.copy(), {}
        if stale:
            watched = Watched(state)
            for number in stale:
                trace, questions[number] = watched.trace(demand.services[number].flow)
                keys = demand.streams.key[number * _STREAMS : (number + 1) * _STREAMS]
                paths[number] = _to_its_server(
                    hashed(state, trace, keys, exits), trace, demand.services[number]
                )
        return self._with(state, exits, paths, questions, answers)

    def _with(
        self,
        state: State,
        exits: Exits,
        paths: dict[int, Paths],
        questions: list[frozenset[Question]],
        answers: dict[Question, object],
    ) -> "Router":
        old, members = self.routing, [_members(state, end.device, end.interface) for end in exits.ends]
        if not paths and members == self._members:
            return replace(self, _answers=answers, _state=state)
        width = max([old.rows.shape[1], *(each.exits.shape[1] for each in paths.values())])
        rows, wired = (_widened(each, width) for each in (old.exit_rows, old.rows))
        arrives, redo = old.arrives.copy(), np.zeros(rows.shape, bool)
        for number, each in paths.items():
            streams = slice(number * _STREAMS, (number + 1) * _STREAMS)
            rows[streams], arrives[streams] = _widened(each.exits, width), each.arrives
            wired[streams], redo[streams] = -1, True
            answers |= {asked: answer(state, asked) for asked in questions[number].difference(answers)}
        if moved := [n for n, before in enumerate(self._members) if before != members[n]]:
            redo |= np.isin(rows, moved)
        _choose_wires(state, old, exits, rows, redo & (rows >= 0), wired)
        rows = old.exit_rows if np.array_equal(rows, old.exit_rows) else rows  # A shift keeps every routing.
        if rows is old.exit_rows and np.array_equal(wired, old.rows) and np.array_equal(arrives, old.arrives):
            return Router(old, members[: len(old.exits.ends)], questions, answers, state)
        return Router(
            Routing(old.demand, old.wires, wired, arrives, exits, rows), members, questions, answers, state
        )


def _members(state: State, device: str, name: str) -> object:
    port = state.nodes[device].ports.get(name)
    return port and port.selected


def _widened(rows: Rows, width: int) -> Rows:
    wide = np.full((len(rows), width), -1, np.int32)
    wide[:, : rows.shape[1]] = rows
    return wide


def _choose_wires(state: State, routing: Routing, exits: Exits, rows: Rows, redo: Mask, wired: Rows) -> None:
    streams, hops = np.nonzero(redo)
    order = np.argsort(rows[streams, hops], kind="stable")
    streams, hops = streams[order], hops[order]
    numbers, starts = np.unique(rows[streams, hops], return_index=True)
    keys = routing.demand.streams.key[streams]
    for number, start, stop in zip(numbers, starts, [*starts[1:], len(streams)], strict=False):
        chosen = wires_at(state, routing.wires, exits.ends[number], keys[start:stop])
        wired[streams[start:stop], hops[start:stop]] = chosen


def _service(state: State, trace: Trace, number: int) -> Service:
    flow, hops = trace.flow, trace.branches[0].hops
    customer, application = catalogue.customer_of(state, flow), catalogue.application_of(flow)
    return Service(f"S{number + 101}", flow, customer, application, hops[0].packet.source, hops[-1].device)


def _to_its_server(paths: Paths, trace: Trace, service: Service) -> Paths:
    """Another device that takes the server's address serves nobody."""
    if any(each.outcome.arrives and each.hops[-1].device != service.server for each in trace.branches):
        return Paths(np.full_like(paths.exits, -1), np.zeros_like(paths.arrives))
    return paths


def _fitted_rates(routing: Routing, seed: int) -> Floats:
    """Each service grows or shrinks until some link on its way is as full as that link may be."""
    demand, wires = routing.demand, routing.wires
    count = len(demand.services)
    back = np.array([[1.0, each.application.back] for each in demand.services])
    shape = np.repeat(back.ravel(), FLOWS) * (0.4 + 1.2 * chances(demand.streams.key, "rate", seed))
    low, high = _PEAK_SHARES
    room = wires.mbps * [low + (high - low) * chance("room", seed, wire // 2) for wire in range(len(wires))]
    streams, hops = np.nonzero(routing.rows >= 0)
    pairs, places = np.unique(
        streams // _STREAMS * len(wires) + routing.rows[streams, hops], return_inverse=True
    )
    service, wire = np.divmod(pairs, len(wires))
    shares, starts = (
        np.bincount(places, shape[streams]) / room[wire],
        np.searchsorted(service, np.arange(count)),
    )
    # A real-time service is small beside a backup.
    scale = np.array(
        [(0.3 + chance("size", seed, n)) / each.weight**2 for n, each in enumerate(demand.services)]
    )
    for _ in range(_FITTING_ROUNDS):
        full = np.bincount(wire, shares * scale[service], len(wires))
        scale /= np.maximum.reduceat(full[wire], starts)
    rates: Floats = np.round(shape * np.repeat(scale, _STREAMS), 6)
    return rates
