"""One episode's network, with its clock."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

import numpy as np

from nocbench.core.errors import NocbenchError
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.live.history import History, cut_links, cut_times, periods
from nocbench.network.live.steady import Steady, with_cuts
from nocbench.network.model.device import Device
from nocbench.network.model.patches import devices_of, patched
from nocbench.network.model.services import EventKind
from nocbench.network.telemetry.optics import light
from nocbench.network.telemetry.timeline import Alarm, Logged, Timeline
from nocbench.network.telemetry.transceivers import DARK_DBM, Light
from nocbench.network.telemetry.transitions import transitions
from nocbench.network.traffic.impairments import ALWAYS, NEVER, SLOT_S, Impairment
from nocbench.network.traffic.load import ByInterface, Carried, Load
from nocbench.network.traffic.noise import Floats
from nocbench.network.traffic.routing import Routing

_LOADS_KEPT = 512


class LiveNetwork:
    """The clock moves only in `advance`, so the same calls give the same episode."""

    def __init__(self, history: History) -> None:
        self.history, self.timeline, self.wires = history, history.timeline, history.wires
        self.now = 0
        """Seconds from the network's clock."""
        self.steady: Steady = history.start
        self._impairments = {each: each for each in self.timeline.impairments}
        """As planned, and as they turn out."""
        self._pauses: dict[Impairment, list[int]] = {}
        """By the planned one: when it was paused, and resumed, in turn."""
        self._moves, self._routings = [0], [history.start.routing]
        self._versions: dict[str, list[tuple[int, Device]]] = {}
        """Of each device that changed in this episode, with their times."""
        self._logs: dict[str, list[Logged]] = {}
        for line in (*self.timeline.logs, *self._planned_logs()):
            self.log(line)
        self._changed = {"": history.moves[-1]}
        """When each device's configuration last changed; under no name, when any routing may have."""
        self._loads: dict[tuple[object, ...], Load] = {}
        self._totals: dict[int | None, tuple[int, Floats]] = {}
        self._interface_totals: dict[tuple[str, int | None], tuple[int, ByInterface]] = {}
        """The last readings, with their times, by the restart from which they count."""
        self._restarts: dict[str, list[int]] = {}
        self._power_cuts: dict[str, list[tuple[int, int]]] = {}
        self.ldp_up: dict[tuple[str, str], int] = {}
        """When each session that came up in this episode last did, by its two devices. No log has them."""

    @property
    def impairments(self) -> list[Impairment]:
        return list(self._impairments.values())

    def advance(self, seconds: int) -> None:
        """Colleagues' changes and cuts take effect as their times come."""
        end = self.now + seconds
        due = {each.at for each in self.timeline.commits} | cut_times(self.impairments)
        for at in sorted(each for each in due if self.now < each <= end):
            self._reach(at)
        self.now = end

    def adopt(self, converged: ConvergedNetwork) -> None:
        """A change of configuration, from now on."""
        before, self.steady = self.steady.converged, self.steady.after(converged)
        if self.steady.routing is not self._routings[-1]:
            self._moves.append(self.now)
            self._routings.append(self.steady.routing)
        old, new = before.state.nodes, converged.state.nodes
        for device, node in new.items():
            if node.device is not old[device].device:
                self._changed[device] = self.now
                self._versions.setdefault(device, []).append((self.now, node.device))
            if node.tables is not old[device].tables:
                self._changed[""] = self.now
            if node.ldp != old[device].ldp:
                had, has = ({each.device for each in n.ldp if each.operational} for n in (old[device], node))
                self.ldp_up |= {(device, far): self.now for far in has - had}
            for each in transitions(old[device], node):
                self.log(Logged(self.now, device, each.kind, each.subject, "", each.peer, each.number))

    def last_change(self, device: str = "") -> int:
        """The time of the last change to the network's routing, or to this device."""
        return max(self._changed[""], self._changed.get(device, ALWAYS))

    def log(self, line: Logged) -> None:
        self._logs.setdefault(line.device, []).append(line)

    def impair(self, impairment: Impairment) -> None:
        """Counters that were read miss what it did before now. A cut must begin after now."""
        self._impairments[impairment] = impairment

    def mend(self, impairment: Impairment, at: int) -> None:
        """End one of the timeline's, now or later."""
        actual = self._impairments[impairment]
        self._impairments[impairment] = replace(actual, end=min(actual.end, max(at, self.now + actual.down)))

    def end(self, events: Timeline, at: int) -> None:
        """End a part of the timeline, now or later: its impairments, alarms and further log lines."""
        for impairment in events.impairments:
            self.mend(impairment, at)
        self.silence([each for each in events.logs if each.at > at])
        self._clear(events.alarms, at)

    def pause(self, events: Timeline, paused: bool) -> None:
        """Stop a part of the timeline's impairments and alarms from now on, or let them go on."""
        if paused == self.is_paused(events):
            return
        for impairment in events.impairments:
            self._pauses.setdefault(impairment, []).append(self.now)
        if paused:
            self._clear(events.alarms, self.now)
            return
        until = max((self._impairments[each].end for each in events.impairments), default=NEVER)
        again = (replace(e, at=max(e.at, self.now), until=min(e.until, until)) for e in events.alarms)
        self.timeline += Timeline(alarms=tuple(each for each in again if each.at < each.until))

    def is_paused(self, events: Timeline) -> bool:
        return any(self._is_paused(each, self.now) for each in events.impairments)

    def _is_paused(self, impairment: Impairment, at: float) -> bool:
        return bool(self._pauses) and bisect_right(self._pauses.get(impairment, ()), at) % 2 == 1

    def _clear(self, alarms: Iterable[Alarm], at: int) -> None:
        """With the times that they were raised again."""
        own = {(each.device, each.text) for each in alarms}
        cleared = (
            replace(e, until=min(e.until, at)) if (e.device, e.text) in own else e
            for e in self.timeline.alarms
        )
        self.timeline = replace(self.timeline, alarms=tuple(cleared))

    def silence(self, lines: Iterable[Logged]) -> None:
        """Planned lines that will not be written after all."""
        unwritten = set(lines)
        for device in {each.device for each in unwritten}:
            self._logs[device] = [each for each in self._logs[device] if each not in unwritten]

    def as_it_stands(self, impairment: Impairment) -> Impairment:
        return self._impairments[impairment]

    def routing(self, at: float) -> Routing:
        return self.history.routing(at) if at < 0 else self._routings[bisect_right(self._moves, at) - 1]

    def load(self, at: float | None = None, without: Collection[Impairment] = ()) -> Load:
        """Now or earlier. `without` leaves impairments out, to show what is not their doing."""
        at = self.now if at is None else at
        if at < 0 and not without:
            return self.history.load(at)
        acting = [
            old
            for old, new in self._impairments.items()
            if new.stands(at) and old not in without and not self._is_paused(old, at)
        ]
        key = self.routing(at), at // SLOT_S, *map(id, acting)
        if key not in self._loads:
            if len(self._loads) >= _LOADS_KEPT:
                self._loads.clear()
            self._loads[key] = Load(self.routing(at), self.history.clock, at, acting)
        return self._loads[key]

    def periods(self, start: int, end: int, *others: "LiveNetwork") -> Iterator[tuple[int, int]]:
        """Spans within which nothing changes, here or in the others."""
        every = self, *others
        moves = [at for e in every for at in chain(e.history.moves, e._moves, *e._pauses.values())]
        return periods(start, end, moves, [one for each in every for one in each.impairments])

    def mean(self, start: int, end: int) -> Carried:
        """The rates on each wire over a span that has passed."""
        summed = sum(np.array(self.load(a).carried) * (b - a) for a, b in self.periods(start, end))
        return Carried(*np.divide(summed, end - start))

    def totals(self, since: int | None = None) -> Carried:
        """Each rate times the seconds for which it held: since a restart, or over all the metered past."""
        first = self.history.totals if since is None else np.zeros((len(Carried._fields), len(self.wires)))
        at, totals = self._totals.get(since, (since or 0, first))
        if at < self.now:
            totals = totals + np.array(self.mean(at, self.now)) * (self.now - at)
            self._totals[since] = self.now, totals
        return Carried(*totals)

    def by_interface(self, device: str, spans: Iterable[tuple[int, int]]) -> ByInterface:
        """Summed over spans that have passed."""
        summed = ByInterface()
        for start, end in spans:
            for name, rates in self.load(start).by_interface(device).items():
                summed[name] = summed.get(name, 0) + rates * (end - start)
        return summed

    def interface_totals(self, device: str) -> ByInterface:
        since = self.restarted(device)
        at, totals = self._interface_totals.get((device, since)) or (
            since or 0,
            self.by_interface(device, self.history.spans if since is None else ()),
        )
        for name, more in self.by_interface(device, self.periods(at, self.now)).items():
            totals[name] = totals.get(name, 0) + more
        self._interface_totals[device, since] = self.now, totals
        return totals

    def restart(self, device: str, at: int) -> None:
        """Its ports come up after a reload, now or later. Its uptime and its counters begin again."""
        self._restarts.setdefault(device, []).append(at)

    def restarted(self, device: str) -> int | None:
        return max((at for at in self._restarts.get(device, ()) if at <= self.now), default=None)

    def power_off(self, device: str, start: int, end: int) -> None:
        """It restarts at the end. Its links are the caller's to cut."""
        self._power_cuts.setdefault(device, []).append((start, end))
        self.restart(device, end)

    def is_off(self, device: str, at: float) -> bool:
        return any(start <= at < end for start, end in self._power_cuts.get(device, ()))

    def light(self, wire: int, at: float | None = None) -> Light:
        """Now or earlier. A laser is off while its port is shut down or its device has no power."""
        at, (device, port) = self.now if at is None else at, self.wires.senders[wire]
        if self.is_off(device, at) or self._device_at(device, at).interfaces[port].shutdown:
            return Light(DARK_DBM, DARK_DBM)
        return light(self.wires, wire, at, self.impairments)

    def _device_at(self, name: str, at: float) -> Device:
        if at < 0:
            return self.history.device_at(name, at)
        versions = (device for since, device in reversed(self._versions.get(name, ())) if since <= at)
        return next(versions, self.history.start.network.devices[name])

    def logs(self, device: str = "") -> list[Logged]:
        """What the timeline and this episode have added to the devices' logs, oldest first."""
        lines = self._logs.get(device, []) if device else chain(*self._logs.values())
        return sorted((each for each in lines if each.at <= self.now), key=lambda each: each.at)

    def time(self, at: float | None = None) -> datetime:
        """As the devices' clocks show it."""
        local = self.history.clock + self.steady.routing.demand.utc_offset_s
        return datetime.fromtimestamp(local + (self.now if at is None else at), UTC)

    def _reach(self, at: int) -> None:
        was, now = (cut_links(self.wires, self.impairments, each) for each in (self.now, at))
        self.now, network = at, with_cuts(self.steady.network, now - was, was - now)
        # A colleague's change fails, as a real one would, where the network has since changed under it.
        with suppress(NocbenchError):
            planned = patched(network, [each.patch for each in self.timeline.commits if each.at == at])
            return self.adopt(self.steady.converged.after(planned))
        return self.adopt(self.steady.converged.after(network))

    def _planned_logs(self) -> Iterator[Logged]:
        for commit in self.timeline.commits:
            for device in devices_of(commit.patch):
                yield Logged(commit.at, device, EventKind.CONFIG_CHANGED, commit.user)
        for each in (each for each in self.timeline.impairments if each.down):
            ends = {self.wires.senders[wire ^ side] for wire in each.wires(self.wires) for side in (0, 1)}
            for at, kind in ((each.start, EventKind.LINK_DOWN), (each.end, EventKind.LINK_UP)):
                yield from (Logged(at, device, kind, port) for device, port in sorted(ends) if at <= 0)
