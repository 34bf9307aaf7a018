"""Plans the oracle's calls. It knows the causes, acts when each begins, and pays only for its actions."""

from collections.abc import Collection, Iterable
from typing import Any

from nocbench.network.model.device import Device
from nocbench.network.model.patches import devices_of, patched
from nocbench.network.protocols.records import End
from nocbench.network.traffic.impairments import SLOT_S
from nocbench.network.traffic.load import Load
from nocbench.network.vendors.difference import commands_between
from nocbench.tasks.faults.live.base import Cause, Cure, Remedy
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.incident.shift import IncidentWorld, Shift

Calls = list[tuple[str, dict[str, Any]]]
_AVOIDED_COST = 60_000


class _CongestedError(Exception):
    """The drain of the cause at this place fills another link."""


def plan(shift: Shift) -> tuple[Calls, IncidentWorld]:
    """The calls and their world. Raises NoCommandsError where no lines mend a cause."""
    undrained: set[int] = set()
    while True:
        oracle = _Oracle(shift)
        try:
            oracle.work(undrained)
        except _CongestedError as error:
            undrained.add(error.args[0])
        else:
            return oracle.calls, oracle.world


class _Oracle:
    def __init__(self, shift: Shift) -> None:
        self.shift, self.world, self.calls = shift, shift.open(), Calls()
        self.noc = self.world.noc

    def work(self, undrained: Collection[int]) -> None:
        case = self.shift.case
        # Steering round a whole device comes last, since it takes the room that several drains would need.
        urgency = [
            (max(effect.start, 0), cause.label == IncidentLabel.FABRIC, -effect.impact)
            for cause, effect in zip(case.causes, case.effects, strict=True)
        ]
        for place in sorted(range(len(urgency)), key=urgency.__getitem__):
            cause = case.causes[place]
            self._wait_until(case.effects[place].start)
            if cause.mend:
                mended = patched(self.noc.network, [cause.mend])
                for name in devices_of(cause.mend):
                    self._type(mended.devices[name])
            elif cause.in_configuration:
                self._undo(cause)
            elif cause.label == IncidentLabel.FABRIC:
                self._avoid(place, steer=place not in undrained)
            elif place not in undrained and self._can_drain(cause):
                full = self._overload()
                self._set(cause.drains, shutdown=True)
                if self._overload() > full:
                    raise _CongestedError(place)
            elif cause.cures:
                self._cure(cause.cures[0])

    def _call(self, tool: str, **arguments: Any) -> str:
        self.calls.append((tool, arguments))
        return self.world.call(tool, arguments).text

    def _wait_until(self, at: int) -> None:
        if at > self.noc.live.now:
            self._call("wait", minutes=-((self.noc.live.now - at) // 60))

    def _type(self, wanted: Device) -> None:
        for line in commands_between(self.noc.network.devices[wanted.name], wanted):
            self._call("run_command", device=wanted.name, command=line)

    def _undo(self, cause: Cause) -> None:
        """No other commit touches a cause's devices, so they go back to the design, but for any drains."""
        for name in dict.fromkeys(
            name for commit in cause.timeline.commits for name in devices_of(commit.patch)
        ):
            wanted = self.shift.history.designed.network.devices[name].copy()
            for device, port in (end for other in self.noc.causes for end in other.drains):
                if device == name:
                    wanted.interfaces[port].shutdown = (
                        self.noc.network.devices[name].interfaces[port].shutdown
                    )
            self._type(wanted)

    def _set(self, ends: Iterable[tuple[str, str]], *, shutdown: bool) -> None:
        for device, name in ends:
            wanted = self.noc.network.devices[device].copy()
            wanted.interfaces[name].shutdown = shutdown
            self._type(wanted)

    def _loads(self) -> list[Load]:
        live = self.noc.live
        return [
            Load(live.steady.routing, live.history.clock, at)
            for at in range(live.now, self.noc.end, 3 * SLOT_S)
        ]

    def _overload(self) -> float:
        return sum(load.impact for load in self._loads())

    def _can_drain(self, cause: Cause) -> bool:
        """Not where the cure is as quick, nor where the rest of a bundle plainly lacks the room."""
        if not cause.drains or any(each.remedy is Remedy.BOUNCE for each in cause.cures):
            return False
        wires, nodes = self.noc.live.wires, self.noc.live.steady.converged.state.nodes
        for device, port in cause.drains:
            bundle = nodes[device].device.interfaces[port].bundle
            if len(members := (bundle and nodes[device].ports[bundle].selected) or ()) > 1:
                sent = wires.sent_by(device, members)
                sides = sent, [wire ^ 1 for wire in sent]
                if (
                    max(load.offered_mbps[side].sum() for load in self._loads() for side in sides)
                    > wires.mbps[sent[1:]].sum()
                ):
                    return False
        return True

    def _avoid(self, place: int, *, steer: bool) -> None:
        """Raise the IGP's costs on the ways out of a faulty device. What still crosses it needs the cure."""
        cause, live = self.shift.case.causes[place], self.noc.live
        if steer:
            [lost], full = cause.timeline.impairments, self._overload()
            wanted, routing = self.noc.network.devices[lost.device].copy(), live.steady.routing
            ways = set(routing.rows[routing.hit_by(lost, lost.wires(live.wires))].flat)
            for wire in ways.intersection(live.wires.sent_by(lost.device)):
                port = wanted.interfaces[live.wires.senders[wire].interface]
                routed = wanted.interfaces[port.bundle or port.name]
                if igp := routed.ospf or routed.isis:
                    igp.cost = _AVOIDED_COST
            self._type(wanted)
            if self._overload() > full:
                raise _CongestedError(place)
        if not list(self.world.handled())[place]:
            self._cure(cause.cures[0])

    def _cure(self, cure: Cure) -> None:
        if cure.remedy is Remedy.BOUNCE:
            self._set([cure[1:]], shutdown=True)
            self._set([cure[1:]], shutdown=False)
            return
        tool = "escalate" if cure.remedy is Remedy.ESCALATE else "dispatch"
        if tool == "escalate":
            arguments = {"circuit": self.noc.circuits[self.noc.live.wires.leaving[End(*cure[1:])] // 2].id}
        else:
            action, part = cure.remedy.split()
            arguments = {"device": cure.device, "port": cure.port, "part": part, "action": action}
        if self._call(tool, **arguments).startswith("Error"):  # all are busy
            kind, now = "dispatch" if tool == "dispatch" else "escalation", self.noc.live.now
            self._wait_until(min(job.done for job in self.noc.jobs if job.kind == kind and job.done > now))
            self._call(tool, **arguments)
