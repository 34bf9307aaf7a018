"""Fits the rates and the committed rates of circuits to the oracle's way through a window."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from nocbench.network.traffic.impairments import SLOT_S, Impairment
from nocbench.network.traffic.noise import Floats
from nocbench.network.traffic.routing import Routing
from nocbench.network.traffic.services import DAY_S, FLOWS, ServiceClass
from nocbench.tasks.change.live import WatchedNetwork
from nocbench.tasks.change.planning.order import Planned
from nocbench.tasks.change.planning.scene import Trap
from nocbench.tasks.change.planning.site import Site, Span
from nocbench.tasks.change.planning.steps import alter
from nocbench.tasks.change.rates import with_rates
from nocbench.tasks.change.schema import Batch

_USUALLY_FULL = 0.93
_OVERLOAD = 1.08
_JOB_FILLS, _MOST_FACTOR, _SERVICES_TRIED = 0.86, 8.0, 8


class Loads:
    def __init__(self, at: Site, live: WatchedNetwork, fullest: float) -> None:
        """`live` has been through the whole window."""
        self._at, self._live, self._fullest, self._mbps = at, live, fullest, live.wires.mbps
        self._ends = live.history.start.routing, live.steady.routing
        self.scale, self.batches = 1.0, list[Batch]()
        self._fit()
        self.scale = math.floor(1000 * min(1 / (self._needed / self._mbps).max(), 1)) / 1000
        self._fit()

    def _fit(self) -> None:
        self._rated: dict[Routing, Routing] = {}
        live = self._live
        hours = [*range(0, DAY_S, 3600), *range(0, live.now, 900)]
        usual = np.max([self.offered(each, at) for each in self._ends for at in hours], axis=0)
        moved = np.max([self.offered(live.routing(a), a) for a, _ in live.periods(0, live.now)], axis=0)
        self._needed: Floats = np.maximum(usual / _USUALLY_FULL, moved / self._fullest)
        """The capacity that each wire must have."""

    def offered(self, routing: Routing, at: int) -> Floats:
        if routing not in self._rated:
            self._rated[routing] = with_rates(routing, self.scale, self.batches)
        return self._rated[routing].offered(self._live.history.clock + at // SLOT_S * SLOT_S)[0]

    def safe_states(self, times: range) -> list[tuple[Routing, int]]:
        """What must fit then: the oracle's way, and the network as it is found and as it is left."""
        spans = self._live.periods(times.start, times.stop)
        return [(each, a) for a, _ in spans for each in (self._live.routing(a), *self._ends)]

    def schedule_a_job(self, planned: Planned, times: range, opens_s: int) -> None:
        """Of the services that the request moves, the one that has room to send most then."""
        start, states = self._ends[0], self.safe_states(times)
        rooms: dict[Routing, Floats] = {}
        for routing, at in states:
            room = _JOB_FILLS * self._mbps - self.offered(routing, at)
            rooms[routing] = np.minimum(room, rooms.get(routing, room))
        free = (
            number
            for number, each in enumerate(start.demand.services)
            if each.application.service_class is not ServiceClass.REAL_TIME
            and all(batch.service != number for batch in self.batches)
            and start.wires_of(number) != planned.during.wires_of(number)
        )
        best = 0.0, 0, 0.0
        for number in self._at.shuffled(free)[:_SERVICES_TRIED]:
            loads = ((self._alone(routing, number), room) for routing, room in rooms.items())
            factor = min(_MOST_FACTOR, *((room[own > 0] / own[own > 0]).min() for own, room in loads))
            moved = np.maximum(self._alone(planned.during, number) - self._alone(start, number), 0)
            best = max(best, (float(factor * (moved / self._mbps).max()), number, float(factor)))
        if best[2] > 0.5:
            self.batches.append(
                Batch(
                    service=best[1],
                    start_s=(opens_s + times.start) % DAY_S,
                    minutes=len(times) // 60,
                    factor=math.floor(100 * best[2]) / 100,
                )
            )
            self._fit()

    def _alone(self, routing: Routing, service: int) -> Floats:
        """A service's busiest rate on each wire."""
        streams = slice(2 * FLOWS * service, 2 * FLOWS * (service + 1))
        rows = routing.rows[streams]
        rates = np.broadcast_to(routing.demand.peak_mbps[streams, None] * self.scale, rows.shape)
        return np.bincount(rows[rows >= 0], rates[rows >= 0], len(self._mbps)).astype(float)

    def too_small(self, planned: Planned, times: range | None = None) -> Trap | None:
        """A committed rate that the plain way exceeds: at these times, or always if there is a detour, or
        else at the window's busy end."""
        detour = planned.avoided if not (times or planned.faulty) else None
        spans = [detour] if detour else [e for e in self._at.spans if self._at.taken.isdisjoint(e.links)]
        end = self._live.now
        samples = (times.start, times.stop - 1) if times else (end // 6, 5 * end // 6)
        offered = [self.offered(planned.during, at) for at in samples]
        plain = np.min(offered, axis=0) if detour or times else np.max(offered, axis=0)
        shares = {span: plain[[*span.wires]].max() / self._rate(span) for span in spans}
        fitting = (each for each in spans if self._is_below_speed(each) and shares[each] > _OVERLOAD)
        span = max(fitting, key=lambda each: shares[each], default=None)
        return span and self._limited(span, self._rate(span))

    def halve(self, span: Span, times: range) -> bool:
        """Lets a bundle of two do without one member for a time, if the other has room for all that must
        fit."""
        needed = max(self._whole(span, *each) for each in self.safe_states(times)) / self._fullest
        if len(span.wires) != 2 or needed > self._mbps[span.wires[0]]:
            return False
        wires = [wire ^ side for wire in span.wires for side in (0, 1)]
        self._needed[wires] = np.maximum(self._needed[wires], needed)
        return True

    def halved_too_small(self, planned: Planned, span: Span, times: range) -> Trap | None:
        """The committed rate of a halved bundle, if the plain way exceeds it."""
        plain = min(self._whole(span, planned.during, at) for at in (times.start, times.stop - 1))
        if self._is_below_speed(span):
            return self._limited(span, self._rate(span)) if plain > _OVERLOAD * self._rate(span) else None
        return Trap("", "") if plain > _OVERLOAD * self._mbps[span.wires[0]] else None

    def is_idle(self, span: Span, times: range) -> bool:
        return not any(self._whole(span, *each) for each in self.safe_states(times))

    def _whole(self, span: Span, routing: Routing, at: int) -> float:
        """In the fuller direction."""
        offered = self.offered(routing, at)
        return max(float(offered[[wire ^ side for wire in span.wires]].sum()) for side in (0, 1))

    def roomy(self, spans: Iterable[Span]) -> Iterator[Trap]:
        """Committed rates that the oracle's way stays within."""
        for span in spans:
            if self._at.taken.isdisjoint(span.links) and self._is_below_speed(span):
                speed = int(self._mbps[span.wires[0]])
                yield self._limited(span, self._at.rng.randrange(self._rate(span), speed, speed // 100))

    def _rate(self, span: Span) -> int:
        """Of each member, in Mbit/s."""
        step = max(int(self._mbps[span.wires[0]]) // 100, 1)
        needed = self._needed[[wire ^ side for wire in span.wires for side in (0, 1)]].max()
        return step * max(math.ceil(needed / step), 10)

    def _is_below_speed(self, span: Span) -> bool:
        return bool(100 <= self._rate(span) < 0.95 * self._mbps[span.wires[0]])

    def _limited(self, span: Span, mbps: int) -> Trap:
        wires = self._at.steady.routing.wires
        self._at.taken |= span.links
        notes = [
            alter(device, "", ("interfaces", port, "description"), lambda old: f"{old} CIR {mbps}M".strip())
            for device, port in (wires.senders[wire ^ side] for wire in span.wires for side in (0, 1))
        ]
        ports = tuple(wires.senders[wire].interface for wire in span.wires)
        limit = Impairment(span.near.device, ports, "both", capacity=float(mbps / self._mbps[span.wires[0]]))
        return Trap("small circuit", f"{span}, at {mbps} Mbit/s", notes, impairments=[limit])
