"""One task's shift: its world, and what is measured at its end."""

from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np

from nocbench.core.task import Json
from nocbench.network.live.history import History
from nocbench.network.live.network import LiveNetwork
from nocbench.network.live.steady import Steady
from nocbench.network.model.memory import collector_paused
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.network.traffic.load import Load
from nocbench.network.vendors.configurable import Change
from nocbench.tasks.incident.harm import lasting_harm
from nocbench.tasks.incident.isolation import follow_hosts
from nocbench.tasks.incident.noc.base import Noc
from nocbench.tasks.incident.noc.field import follow_configuration
from nocbench.tasks.incident.schema import Case
from nocbench.tasks.incident.world import LiveWorld
from nocbench.tasks.repair.world import configuration_diff

CONTAINED_SHARE = 0.1
"""A cause is mended or contained when no more than this share of its loss is left."""


def impact_by_minute(live: LiveNetwork, end: int) -> list[float]:
    """Weighted Gbit lost, up to a time that has come."""
    spans = list(live.periods(0, end))
    total = np.cumsum([0, *(live.load(a).impact * (b - a) / 1000 for a, b in spans)])
    by_minute = np.diff(np.interp(np.arange(0, end + 1, 60), [0, *(b for _, b in spans)], total))
    return [float(f"{each:.5g}") for each in by_minute]


def impact_caused(
    live: LiveNetwork, idle: LiveNetwork, end: int, excused: Collection[Impairment] = ()
) -> float:
    """Weighted Gbit lost beyond what doing nothing loses, the `excused` impairments left out of both.

    Services that lose traffic anyway count together, since a change may move the loss among them.
    """
    caused = 0.0
    for a, b in live.periods(0, end, idle):
        ours, anyway = (each.load(a, excused).impact_by_service for each in (live, idle))
        hurt = anyway > 0.001 * live.load(a, excused).offered_by_service
        more = ours - anyway
        caused += (more[~hurt].clip(0).sum() + max(more[hurt].sum(), 0)) * (b - a) / 1000
    return float(caused)


class Shift:
    """Episodes may share one."""

    def __init__(self, case: Case, designed: Steady, history: History | None = None) -> None:
        self.case, self.history = case, history or History(designed, case.timeline)
        self.end = 60 * case.rules.minutes

    def open(self) -> "IncidentWorld":
        return IncidentWorld(self)

    @cached_property
    def idle(self) -> LiveNetwork:
        """The whole shift, with nothing done."""
        live = LiveNetwork(self.history)
        live.advance(self.end)
        return live

    @cached_property
    def idle_impact(self) -> list[float]:
        return impact_by_minute(self.idle, self.end)


class IncidentWorld(LiveWorld):
    def __init__(self, shift: Shift) -> None:
        self.shift, case = shift, shift.case
        super().__init__(Noc(LiveNetwork(shift.history), case.rules, case.tickets, case.causes))

    def changed(self, change: Change) -> None:
        before = self.noc.live.steady
        super().changed(change)
        follow_hosts(self.noc, before)
        follow_configuration(self.noc)
        self._lose_packets_under_way(change)

    def _lose_packets_under_way(self, change: Change) -> None:
        """The loss is put just before the change, while the flows are still on the link."""
        noc, wires, now = self.noc, self.noc.live.wires, self.noc.live.now
        old, new = (each.state.nodes[change.device].ports for each in (change.before, change.after))
        start, devices = max(now - noc.rules.shutdown_loss_s, 0), self.shift.history.designed.network.devices
        faulty = {
            wire // 2
            for device, name in (end for cause in noc.causes for end in cause.drains)
            for wire in wires.sent_by(device, [each.name for each in devices[device].members(name)] or [name])
        }
        for port in wires.ports[change.device]:
            if start < now and old[port].up and not new[port].up:
                lost = Impairment(change.device, (port,), "both", start, now, loss=1, drop=Drop.LINE)
                noc.live.impair(lost)
                if wires.sent_by(change.device, [port])[0] // 2 in faulty:
                    noc.needed_work.append(lost)

    @collector_paused()
    def measure(self) -> Json:
        """Impact runs to the shift's end, whenever the agent stops."""
        noc, shift, stopped = self.noc, self.shift, self.noc.live.now
        noc.spend(shift.end)
        before, after = shift.idle.steady.network.devices, noc.network.devices
        touched = dict.fromkeys(action.text.partition(": ")[0] for action in noc.actions)
        diffs = (configuration_diff(before[name], after[name]) for name in touched if name in after)
        return {
            "began": noc.live.time(0).strftime("%H:%M"),
            "stopped_s": stopped,
            "impact": {
                "agent": impact_by_minute(noc.live, shift.end),
                "nothing": shift.idle_impact,
                "oracle": list(shift.case.oracle_impact),
            },
            "impact_caused": round(self.impact_caused(), 4),
            "lost": list(
                lasting_harm(shift.history.designed, shift.idle.steady, noc.live.steady, noc.causes)
            ),
            "handled": list(self.handled()),
            "actions": [list(action) for action in noc.actions],
            "diff": "\n".join(line for diff in diffs for line in diff),
        }

    def impact_caused(self) -> float:
        """Up to now."""
        noc = self.noc
        excused = {*noc.needed_work, *(each for cause in noc.causes for each in cause.timeline.impairments)}
        return impact_caused(noc.live, self.shift.idle, noc.live.now, excused)

    def handled(self) -> Iterator[bool]:
        """Each cause is tried at its worst on the network as it is now, so a quiet hour hides none."""
        case, routing, clock = self.shift.case, self.noc.live.steady.routing, self.shift.history.clock
        for place, (cause, effect) in enumerate(zip(case.causes, case.effects, strict=True)):
            left, without = (
                Load(routing, clock, effect.worst, each).impact_by_service
                for each in (cause.timeline.impairments, ())
            )
            still = left[list(effect.services)].sum() if cause.timeline.reroutes else (left - without).sum()
            stopped = place in self.noc.cured or self.noc.live.is_paused(cause.timeline)
            yield stopped or bool(still <= CONTAINED_SHARE * effect.impact)
