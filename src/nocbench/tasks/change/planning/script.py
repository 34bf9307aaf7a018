"""Turns steps into the oracle's calls, and into the text of a request."""

import random
from collections.abc import Iterable, Iterator, Sequence

from nocbench.network.model.network import Network
from nocbench.tasks.change.planning.steps import Edit, Editor, Step, Undo, Work, lasting, lines_between
from nocbench.tasks.change.requests.base import Draft
from nocbench.tasks.change.schema import Call, Job
from nocbench.tasks.incident.noc.base import QUERY_S
from nocbench.tasks.incident.world import LINE_S

SEPARATOR = " | "
_SAVE = {"huawei": ("save", "y"), "h3c": ("save force",), "cisco": ("write memory",)}


class Script:
    """Follows the devices through the steps that it is given."""

    def __init__(self, network: Network) -> None:
        self._found, self._devices, self._editor = network, dict(network.devices), Editor()
        self._lines: dict[tuple[Edit, bool], list[str]] = {}

    def calls(self, steps: Iterable[Step], job: Job | None = None) -> list[Call]:
        found: list[Call] = []
        for step in steps:
            if isinstance(step, Work):
                assert job
                found += _commands(step.saves, self._saving(step))
                found += [("start_work", {"job": job.id}), ("wait", {"minutes": job.minutes})]
                if step.loses:
                    self._devices[step.saves] = self._editor.applied(self._devices[step.saves], step.loses)
                continue
            before = self._devices[step.device]
            self._devices[step.device] = after = self._editor.applied(before, step)
            self._lines[_key(step)] = lines = lines_between(before, after) if after != before else []
            found += _commands(step.device, lines)
        return found

    def _saving(self, work: Work) -> Sequence[str]:
        return _SAVE[self._devices[work.saves].vendor] if work.saves else ()

    def text(self, draft: Draft, job: Job | None, steps: Sequence[Step] | None) -> str:
        """With `steps` as its procedure. Lines that the oracle does not type are found on the start."""
        plain = draft.written or draft.steps
        if any(_key(step) not in self._lines for step in plain if not isinstance(step, Work)):
            other = Script(self._found)
            other.calls(plain, job)
            self._lines = other._lines | self._lines
        parts = [draft.text.replace("{job}", job.id if job else "")]
        if final := sorted(lasting(plain), key=lambda edit: edit.device):
            parts += ["Configuration:", *(f"- On {edit.device}: {self._typed(edit)}" for edit in final)]
        if steps:
            parts += [
                "Procedure:",
                *(f"{n}. {line}" for n, line in enumerate(self._procedure(steps, job), 1)),
            ]
        return "\n".join(parts)

    def _procedure(self, steps: Sequence[Step], job: Job | None) -> Iterator[str]:
        for step in steps:
            if isinstance(step, Work):
                assert job
                if step.saves:
                    yield f"On {step.saves}, save the configuration: {SEPARATOR.join(self._saving(step))}"
                yield f"Start {job.id}, and wait {job.minutes} minutes."
            elif typed := self._typed(step):
                yield f"On {step.device}, {step.words}: {typed}"

    def _typed(self, step: Edit | Undo) -> str:
        return SEPARATOR.join(self._lines[_key(step)])


def _commands(device: str, lines: Iterable[str]) -> list[Call]:
    return [("run_command", {"device": device, "command": line}) for line in lines]


def _key(step: Edit | Undo) -> tuple[Edit, bool]:
    return (step.edit, True) if isinstance(step, Undo) else (step, False)


def seconds(calls: Iterable[Call]) -> int:
    prices = {"run_command": LINE_S, "start_work": QUERY_S}
    return sum(prices.get(tool) or 60 * arguments["minutes"] for tool, arguments in calls)


def misplaced(draft: Draft, rng: random.Random) -> list[Step] | None:
    """The steps, with one of those that prepare moved behind the one that needs it."""
    steps = list(draft.steps)
    turn = (draft.turning_point or 0) - any(isinstance(step, Work) for step in steps)
    if turn < 2:
        return None
    steps.insert(turn, steps.pop(rng.randrange(turn)))
    return steps
