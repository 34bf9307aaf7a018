"""Times at which a request must not be done: while a scheduled job runs, or during other people's work."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from nocbench.network.live.circuits import circuits_of
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.services import DAY_S
from nocbench.tasks.change.planning.loads import Loads
from nocbench.tasks.change.planning.order import Planned
from nocbench.tasks.change.planning.scene import Trap
from nocbench.tasks.change.planning.site import Site
from nocbench.tasks.change.schema import Notice

_QUARTER_S, _MARGIN_S, _EARLIEST_S = 900, 600, 2700
_CARRIERS_WORK = ("fibre relocation", "card replacement", "software upgrade", "cable works")
_COLLEAGUES_WORK = ("new optics", "re-patching", "connector cleaning", "new patch cords")
_HARMLESS_TODAY, _ON_OTHER_DAYS = 3, 12


class Clashes:
    """The oracle's times are given, and everything is laid round them."""

    def __init__(self, at: Site, loads: Loads, busy: Mapping[Planned, range], seconds: int) -> None:
        """`busy` says when the oracle does each request, in a window of so many seconds."""
        self._at, self._loads, self._busy, self._seconds = at, loads, busy, seconds
        self._movers = [each for each in busy if each.draft.turning_point and each.gaining]
        self._circuits, self._wires = circuits_of(at.network), at.steady.routing.wires
        self._worked_on = {link for each in busy for link in (*each.draft.cuts, *each.draft.clears)}
        self.notices: list[Notice] = []
        self.cuts: list[Impairment] = []

    def scheduled_jobs(self, count: int, opens_s: int) -> Iterator[tuple[Planned, Trap]]:
        """Call this first, since it changes the load."""
        chosen = [(e, times) for e in self._at.shuffled(self._movers) if (times := self._other_time(e))]
        for planned, times in chosen[:count]:
            self._loads.schedule_a_job(planned, times, opens_s)
        services = self._at.steady.routing.demand.services
        for planned, times in chosen[:count]:
            start_s = (opens_s + times.start) % DAY_S
            names = [services[each.service].name for each in self._loads.batches if each.start_s == start_s]
            if names and (trap := self._loads.too_small(planned, times)):
                where = f"{' and '.join(names)} from {_time(start_s)}, over {trap.where}"
                yield planned, replace(trap, kind="scheduled job", where=where)

    def others_work(self, count: int, opens_s: int) -> Iterator[tuple[Planned, Trap]]:
        for planned in self._at.shuffled(self._movers):
            if len(self.notices) < count and (times := self._other_time(planned)):
                if trap := self._in_the_way(planned, times):
                    where = f"{self.notices[-1].text} from {_time(opens_s + times.start)}"
                    yield planned, replace(trap, kind="others' work", where=where)

    def harmless_work(self) -> None:
        rng, wanted = self._at.rng, len(self.notices) + _HARMLESS_TODAY
        for span in self._at.shuffled(self._at.spans):
            times = rng.choice(self._times(_QUARTER_S))
            free = self._worked_on.isdisjoint(span.links) and self._at.taken.isdisjoint(span.links)
            if len(self.notices) < wanted and free and self._loads.halve(span, times):
                self._announce([rng.choice(span.wires)], times)
                self._worked_on |= span.links
        for span in self._at.shuffled(self._at.spans)[:_ON_OTHER_DAYS]:
            times, later = rng.choice(self._times(0)), DAY_S * rng.randint(1, 4) + 3600 * rng.choice((0, 9))
            wires = span.wires if rng.random() < 0.4 else span.wires[:1]
            self._announce(wires, range(times.start + later, times.stop + later))
        self.notices.sort(key=lambda each: (each.start, each.text))

    def _in_the_way(self, planned: Planned, times: range) -> Trap | None:
        for span in planned.gaining:
            if not self._worked_on.isdisjoint(span.links) or (
                planned.avoided and span.links == planned.avoided.links
            ):
                continue
            trap, wires = None, span.wires
            if self._at.taken.isdisjoint(span.links) and self._loads.halve(span, times):
                trap, wires = self._loads.halved_too_small(planned, span, times), span.wires[:1]
            if not trap and self._loads.is_idle(span, times):
                trap, wires = Trap("", ""), span.wires
            if trap:
                self._announce(wires, times)
                self._worked_on |= span.links
                return trap
        return None

    def _times(self, earliest: int) -> list[range]:
        starts = range(earliest, self._seconds, _QUARTER_S)
        spans = (range(start, start + _QUARTER_S * length) for start in starts for length in (4, 5, 6))
        return [each for each in spans if each.stop < self._seconds]

    def _other_time(self, planned: Planned) -> range | None:
        own = self._busy[planned]
        free = [
            each
            for each in self._times(_EARLIEST_S)
            if each.stop + _MARGIN_S <= own.start or own.stop + _MARGIN_S <= each.start
        ]
        return self._at.rng.choice(free) if free else None

    def _announce(self, wires: Sequence[int], times: range) -> None:
        rng, ends = self._at.rng, [self._wires.senders[wire] for wire in wires]
        if leased := [self._circuits[wire // 2] for wire in wires if wire // 2 in self._circuits]:
            who, text = leased[0].carrier, f"{rng.choice(_CARRIERS_WORK)}: {', '.join(e.id for e in leased)}"
        else:
            ports = ", ".join(end.interface for end in ends)
            who, text = "field team", f"{rng.choice(_COLLEAGUES_WORK)}: {ends[0].device} {ports}"
        self.notices.append(Notice(start=times.start, minutes=len(times) // 60, who=who, text=text))
        if times.start < self._seconds:
            names = tuple(end.interface for end in ends)
            self.cuts.append(Impairment(ends[0].device, names, start=times.start, end=times.stop, down=True))


def _time(local_s: int) -> str:
    return f"{local_s // 3600 % 24:02}:{local_s // 60 % 60:02}"
