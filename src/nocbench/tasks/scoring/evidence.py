"""Which golden steps an episode covered (CTBench's equations 7 and 10)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nocbench.core.task import Json, Task
from nocbench.core.tools import CallOutcome
from nocbench.core.transcript import Call
from nocbench.tasks.answers.lines import name_key
from nocbench.tasks.scoring.matching import Ratio
from nocbench.tasks.scoring.printed import Printed, command_key
from nocbench.tasks.scoring.truth import devices_of, golden_steps

Attempt = tuple[str, str]
"""The keys of a device and of a command."""


@dataclass(frozen=True, slots=True)
class Coverage:
    met_by: tuple[int | None, ...]
    """For each golden step, the index of the first call that met it."""
    others: int
    """Distinct attempts that covered no step."""

    @property
    def steps(self) -> tuple[bool, ...]:
        return tuple(index is not None for index in self.met_by)

    def ratios(self) -> dict[str, Ratio]:
        covered = sum(self.steps)
        return {
            "evidence_f1": (2 * covered, covered + self.others + len(self.met_by)),
            "evidence_recall": (covered, len(self.met_by)),
        }


_latest: list[tuple[Task, Sequence[Call], Coverage]] = []


def coverage(task: Task, calls: Sequence[Call]) -> Coverage:
    """A report scores an episode and then reviews it, so the latest is kept."""
    for known_task, known_calls, found in _latest[:]:
        if known_task is task and known_calls is calls and isinstance(calls, tuple):
            return found
    found = _coverage(task, calls)
    _latest[:] = [(task, calls, found)]
    return found


def _coverage(task: Task, calls: Sequence[Call]) -> Coverage:
    vendors = {name_key(name): device["vendor"] for name, device in devices_of(task).items()}
    attempts = {index: attempt for index, call in enumerate(calls) if (attempt := _attempt(call))}
    printed: dict[str, dict[int, Printed]] = {}
    for index, (device, _) in attempts.items():
        if device in vendors and calls[index].outcome is CallOutcome.OK:
            printed.setdefault(device, {})[index] = Printed(vendors[device], calls[index])
    meeting = [
        {
            index
            for way in ways_to_meet(step)
            for index, each in printed.get(name_key(way["device"]), {}).items()
            if each.shows(way)
        }
        for step in golden_steps(task)
    ]
    useful = {attempts[index] for indices in meeting for index in indices}
    met_by = tuple(min(indices, default=None) for indices in meeting)
    return Coverage(met_by, len(set(attempts.values()) - useful))


def ways_to_meet(step: Json) -> Iterator[Json]:
    """The step's own command and its equivalents. One on its device with no lines has the step's."""
    yield step
    for each in step.get("equivalents", ()):
        way = {"command": each} if isinstance(each, str) else each
        way = {"device": step["device"], **way}
        stands_alone = "deciding_lines" in way or "absent_lines" in way or way["device"] != step["device"]
        yield way if stands_alone else {**step, **way}


def _attempt(call: Call) -> Attempt | None:
    """Help, paging and the listing tools ask a device for nothing."""
    if call.tool != "run_command" or (call.outcome is CallOutcome.OK and "command" not in call.facts):
        return None
    said = {**call.arguments, **call.facts}
    return name_key(str(said.get("device"))), command_key(str(said.get("command")))
