"""A live network behind the command lines and the NOC's tools. Every call moves the clock."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from nocbench.core.tools import CallOutcome, Reply
from nocbench.network.commands.syntax import Command
from nocbench.network.commands.topics import SENDING, Topic
from nocbench.network.commands.world import TOOLS, DeviceWorld
from nocbench.network.converged import OPERATOR
from nocbench.network.live.moment import Moment
from nocbench.network.model.memory import collector_paused
from nocbench.network.model.services import EventKind
from nocbench.network.protocols.records import End
from nocbench.network.telemetry.timeline import Logged
from nocbench.network.vendors.configurable import Change, ConfigurableBackend
from nocbench.network.vendors.engine.versions import Deadline
from nocbench.tasks.faults.live.base import Remedy
from nocbench.tasks.incident.noc import field, monitoring, probes, records
from nocbench.tasks.incident.noc.base import Action, CallError, Noc, NocTool
from nocbench.tasks.incident.shift_clock import ShiftClock

LINE_S, SHOW_S, PING_S = 10, 30, 60
"""A line in configuration mode or one that is refused; a command that reads; one that sends packets."""
WATCHING = (
    records.services,
    records.inventory,
    records.changes,
    monitoring.alarms,
    monitoring.metrics,
    monitoring.search_logs,
    probes.probe,
    probes.hash_lookup,
    field.wait,
)
NOC_TOOLS = records.tickets, *WATCHING, field.dispatch, field.escalate
_LOOKUPS = frozenset((Topic.HASH_ROUTE, Topic.HASH_MEMBER))


class _LiveBackend(ConfigurableBackend):
    def __init__(self, noc: Noc, world: "LiveWorld") -> None:
        super().__init__(noc.live.steady.converged, world.changed, clock=ShiftClock(noc))
        self._noc = noc

    def topics(self, device: str) -> frozenset[Topic]:
        every = super().topics(device)
        return every if self._noc.has_lookup(self.network.devices[device]) else every - _LOOKUPS

    def expire(self, device: str) -> None:
        self.converged = self._noc.live.steady.converged
        super().expire(device)

    def run(self, device: str, command: Command) -> str:
        steady, self.converged = self.converged, Moment(self._noc.live)
        try:
            return super().run(device, command)
        finally:
            self.converged = steady


class LiveWorld(DeviceWorld):
    """A subclass adds `measure`, and may extend `changed` and `login_problem`."""

    def __init__(self, noc: Noc, tools: Sequence[NocTool] = NOC_TOOLS) -> None:
        self.noc, self._noc_tools = noc, {each.tool.name: each for each in tools}
        self.tools = (*TOOLS, *(each.tool for each in tools))
        self._devices = _LiveBackend(noc, self)
        self._tickets_seen = len(records.ticket_lines(noc))
        super().__init__(self._devices)

    @collector_paused()
    def call(self, tool: str, arguments: Mapping[str, Any]) -> Reply:
        noc, at = self.noc, self.noc.live.now
        if at >= noc.end:
            return Reply("The shift has ended. Give your answer.", CallOutcome.DENIED, facts={"at": at})
        reply = (
            self._ask_noc(tool, arguments) if tool in self._noc_tools else self._ask_device(tool, arguments)
        )
        self._devices.converged = noc.live.steady.converged  # colleagues may have changed it meanwhile
        return replace(reply, facts={**reply.facts, "at": at})

    def changed(self, change: Change) -> None:
        """A line took effect."""
        noc = self.noc
        noc.live.log(Logged(noc.live.now, change.device, EventKind.CONFIG_CHANGED, OPERATOR))
        noc.live.adopt(change.after)
        if change.line == f"({Deadline.BOOT})":
            noc.live.restart(change.device, noc.live.now)
        noc.actions.append(Action(noc.live.now, f"{change.device}: {change.line}"))
        old, new = (each.state.nodes[change.device].ports for each in (change.before, change.after))
        for name in (name for name, port in old.items() if port.up and not (name in new and new[name].up)):
            field.cure(noc, Remedy.BOUNCE, End(change.device, name), noc.live.now)

    def login_problem(self, device: str) -> str:
        """Why there is no command line, if there is none."""
        if self.noc.live.is_off(device, self.noc.live.now):
            return f"{device} is powered off"
        owner = self.noc.network.devices[device].owner
        return owner and f"{device} belongs to {owner}, and gives no login"

    def _ask_device(self, tool: str, arguments: Mapping[str, Any]) -> Reply:
        typed = arguments.get("device")
        name = self._find(typed) if isinstance(typed, str) else None
        problem = name and self.login_problem(name)
        reply = Reply(f"Error: {problem}.", CallOutcome.DENIED) if problem else super().call(tool, arguments)
        reads = "command" in reply.facts and reply.outcome is CallOutcome.OK
        self.noc.spend(LINE_S if not reads else PING_S if reply.facts["topic"] in SENDING else SHOW_S)
        return reply

    def _ask_noc(self, name: str, arguments: Mapping[str, Any]) -> Reply:
        noc, tool = self.noc, self._noc_tools[name]
        try:
            reply, seconds = Reply(tool.call(noc, arguments)), tool.seconds
        except CallError as error:
            reply, seconds = Reply(str(error), error.outcome), LINE_S
        if tool is records.tickets:
            self._tickets_seen = len(records.ticket_lines(noc))
        noc.spend(seconds)
        left, unread = (noc.end - noc.live.now) // 60, len(records.ticket_lines(noc)) - self._tickets_seen
        state = f"{left} min left" if noc.live.now < noc.end else "the shift has ended"
        state += f", new tickets: {unread}" * bool(unread)
        return replace(reply, text=f"{reply.text}\n[{noc.live.time():%H:%M:%S}, {state}]")
