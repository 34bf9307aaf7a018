"""One task's window: its network as it is found, its world, and what is measured at its end."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from nocbench.core.errors import NocbenchError
from nocbench.core.task import Json
from nocbench.core.tools import CallOutcome, Reply
from nocbench.network.live.history import History
from nocbench.network.live.steady import Steady
from nocbench.network.model.memory import collector_paused
from nocbench.network.model.network import Network
from nocbench.network.model.patches import devices_of, patched
from nocbench.network.vendors.configurable import Change
from nocbench.tasks.change.crew import WindowNoc, calendar, start_work
from nocbench.tasks.change.goals import Outcome
from nocbench.tasks.change.judge import left_behind, lifted_filters, overload
from nocbench.tasks.change.ledger import ledger
from nocbench.tasks.change.live import WatchedNetwork
from nocbench.tasks.change.rates import with_rates
from nocbench.tasks.change.redundancy import Redundancy
from nocbench.tasks.change.schema import Case, Job
from nocbench.tasks.incident.world import WATCHING, LiveWorld
from nocbench.tasks.repair.world import configuration_diff

_MOST_FINDINGS, _MOST_FAILURES, _LINES_NAMED = 20, 3, 6
_VIEW_WORDS = {"system-view", "configure terminal", "return", "end", "quit", "exit"}


class Window:
    """Episodes may share one."""

    def __init__(self, case: Case, found: Steady) -> None:
        """`found` has the case's setup, and its services' rates before they are scaled."""
        routing = with_rates(found.routing, case.scale, case.batches)
        found = replace(found, router=replace(found.router, routing=routing))
        self.case, self.history = case, History(found, case.timeline)

    @classmethod
    def on(cls, designed: Steady, case: Case) -> "Window":
        return cls(case, designed.after(patched(designed.network, [case.setup])))

    @cached_property
    def redundancy(self) -> Redundancy:
        return Redundancy(self.history.start, self.case.intended)

    def open(self) -> "ChangeWorld":
        return ChangeWorld(self)


class ChangeWorld(LiveWorld):
    def __init__(self, window: Window) -> None:
        self._window, self.case, self.start = window, window.case, window.history.start
        self.live = WatchedNetwork(window.history)
        self._noc = WindowNoc(self.live, self.case, self._boot)
        self._lines: dict[str, list[str]] = {}
        self._lifted: dict[str, int] = {}
        """With the step that did it."""
        super().__init__(self._noc, (*WATCHING, calendar, start_work))
        saved = patched(self.start.network, [self.case.unsaved])
        for name in devices_of(self.case.unsaved):
            self._devices.set_saved(saved.devices[name])

    def _boot(self, job: Job) -> None:
        self._devices.converged = self.live.steady.converged
        loaded = Network(devices={job.boots: self._devices.saved(job.boots)})
        with suppress(NocbenchError):  # The agent has removed what the software would reject.
            loaded = patched(loaded, [job.rejected])
        self._devices.boot(loaded.devices[job.boots])

    def call(self, tool: str, arguments: Mapping[str, Any]) -> Reply:
        steps, reply = len(self.noc.actions), super().call(tool, arguments)
        if tool != "run_command" or "device" not in reply.facts:
            return replace(reply, text=reply.text.replace("he shift has ended", "he window has closed"))
        if reply.outcome is CallOutcome.OK and "command" not in reply.facts:
            self._note_line(
                reply.facts["device"], arguments["command"], steps if "changed" in reply.facts else None
            )
        return reply

    def _note_line(self, device: str, line: str, step: int | None) -> None:
        """A step is named by the lines that led to it, since its own may be no more than `commit`."""
        lines = self._lines.setdefault(device, [])
        lines += [line.strip()] * (line.strip() not in _VIEW_WORDS)
        if step is not None and step < len(self.noc.actions):
            text = f"{device}: {' > '.join(self._lines.pop(device)[-_LINES_NAMED:])}"
            self.noc.actions[step] = self.noc.actions[step]._replace(text=text)

    def changed(self, change: Change) -> None:
        super().changed(change)
        versions = self.start.network.devices[change.device], change.after.network.devices[change.device]
        for words in lifted_filters(*versions):
            self._lifted.setdefault(words, len(self.noc.actions) - 1)

    def login_problem(self, device: str) -> str:
        states = self.start.converged, self.live.steady.converged
        return super().login_problem(device) or self.case.station.problem(*states, device)

    def damage(self) -> Iterator[str]:
        """What is wrong with the network as it is now, but for its load and its redundancy."""
        yield from self._lifted
        yield from left_behind(self.case, self.start, self.live.steady)

    @collector_paused()
    def measure(self) -> Json:
        """The clock runs on to the window's end, whenever the agent stops."""
        noc, stopped = self.noc, self.live.now
        noc.spend(noc.end)
        steps, now = ledger(self.live, noc.actions, self._noc.events, self._lifted), self.live.steady
        outcome = Outcome(now.converged, self._noc.ends)
        lasting = [each for each in self.live.impairments if each.stands(noc.end)]
        left = [*left_behind(self.case, self.start, now), *filter(None, [overload(now, lasting)])][
            :_MOST_FINDINGS
        ]
        harmed = left or any(step["why"] for step in steps)  # then the slow sweep would change no score
        before, after = self.start.network.devices, now.network.devices
        diffs = (configuration_diff(before[n], after[n]) for n in after if after[n] is not before[n])
        return {
            "began": self.live.time(0).strftime("%H:%M"),
            "stopped_s": stopped,
            "steps": steps,
            "goals": [[goal.holds(outcome) for goal in item.goals] for item in self.case.items],
            "left": left,
            "fragile": list(
                islice(() if harmed else self._window.redundancy.lost(now.converged), _MOST_FAILURES)
            ),
            "diff": "\n".join(line for diff in diffs for line in diff),
        }
