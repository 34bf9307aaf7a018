"""A timeline played up to the network's clock."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from nocbench.network.live.steady import Steady, with_cuts
from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.model.patches import Patch, patched
from nocbench.network.telemetry.timeline import Timeline
from nocbench.network.traffic.impairments import ALWAYS, SLOT_S, Impairment
from nocbench.network.traffic.load import Load
from nocbench.network.traffic.noise import Floats
from nocbench.network.traffic.routing import Routing
from nocbench.network.traffic.services import DAY_S
from nocbench.network.traffic.wires import Wires

METERED_S = DAY_S
"""How far back rates are kept. Counters begin there with what a usual day would have left."""
_RECENT_S = 3 * 3600  # before this, counters are summed hour by hour


class History:
    """Never changes, so episodes may share one. The past is routed only when it is asked for."""

    def __init__(self, designed: Steady, timeline: Timeline, start: Steady | None = None) -> None:
        """`start` saves converging again, where the caller has the state at the clock."""
        self.designed, self.timeline = designed, timeline
        self.clock, self.wires = designed.network.clock, designed.routing.wires
        self.start = start or designed.after(self.network_at(0))
        moves = {each.at for each in timeline.commits if not each.quiet} | cut_times(timeline.impairments)
        self.moves = [ALWAYS, *sorted(at for at in moves if ALWAYS < at <= 0)]
        """The times from which the routing may differ."""
        self._routings = {ALWAYS: designed.routing} if ALWAYS not in moves else {}
        self._routings[self.moves[-1]] = self.start.routing
        self._loads: dict[float, Load] = {}
        self._devices: dict[tuple[str, int], Device] = {}

    def network_at(self, at: float) -> Network:
        patches = [each.patch for each in self.timeline.commits if each.at <= at]
        network = patched(self.designed.network, patches) if patches else self.designed.network
        return with_cuts(network, cut_links(self.wires, self.timeline.impairments, at))

    def device_at(self, name: str, at: float) -> Device:
        done = (each.patch for each in self.timeline.commits if each.at <= at)
        own: Patch = tuple(edit for patch in done for edit in patch if edit[0][0] == name)
        if (name, len(own)) not in self._devices:
            alone = Network(devices={name: self.designed.network.devices[name]})
            self._devices[name, len(own)] = patched(alone, [own]).devices[name]
        return self._devices[name, len(own)]

    def routing(self, at: float) -> Routing:
        since = self.moves[bisect_right(self.moves, at) - 1]
        if since not in self._routings:
            self._routings[since] = self.designed.after(self.network_at(since)).routing
        return self._routings[since]

    def load(self, at: float) -> Load:
        if at not in self._loads:
            self._loads[at] = Load(self.routing(at), self.clock, at, self.timeline.impairments)
        return self._loads[at]

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Of the metered past."""
        events = self.moves, self.timeline.impairments
        return [*periods(-METERED_S, -_RECENT_S, *events, 3600), *periods(-_RECENT_S, 0, *events)]

    @cached_property
    def totals(self) -> Floats:
        """Each rate of `Carried`, summed over the metered past."""
        summed: Floats = sum(np.array(self.load(a).carried) * (b - a) for a, b in self.spans) + np.zeros(1)
        return summed


def cut_times(impairments: Iterable[Impairment]) -> set[int]:
    return {at for each in impairments if each.down for at in (each.start, each.end)}


def cut_links(wires: Wires, impairments: Iterable[Impairment], at: float) -> set[int]:
    return {wire // 2 for each in impairments if each.down and each.stands(at) for wire in each.wires(wires)}


def periods(
    start: int, end: int, moves: Iterable[int], impairments: Iterable[Impairment], step: int = SLOT_S
) -> Iterator[tuple[int, int]]:
    """Spans within which nothing changes."""
    edges = {*moves, *range(start // step * step, end, step)}
    edges |= {at for each in impairments for at in (each.start, each.end)}
    return pairwise(sorted({start, end, *(at for at in edges if start < at < end)}))
