"""A task's truth and network, read from the shapes of `tasks.jsonl`."""

from collections.abc import Mapping
from functools import lru_cache

from nocbench.core.task import Json, Task
from nocbench.network.commands.ports import port_key
from nocbench.tasks.answers.causes import Cause
from nocbench.tasks.answers.lines import name_key
from nocbench.tasks.answers.paths import Edge, Path, read_path


def devices_of(task: Task) -> Mapping[str, Json]:
    devices: Mapping[str, Json] = task.shared.get("devices", {})
    return devices


def node_names(task: Task) -> dict[str, str]:
    """Each known name, by its key."""
    return {name_key(name): name for name in devices_of(task)}


def true_faults(task: Task) -> list[tuple[Cause, ...]]:
    """For each fault, the causes that are accepted for it, its own first."""
    return [
        tuple(Cause.of(each["fault_node"], each["fault_object"], each["root_cause"]) for each in accepted)
        for fault in _answer(task).get("faults") or ()
        for accepted in [(fault, *fault.get("alternatives", ()))]
    ]


def true_paths(task: Task) -> list[Path]:
    lines = tuple(_answer(task).get("paths") or ())
    return list(_paths(lines, tuple(devices_of(task)))) if lines else []


@lru_cache(maxsize=1024)  # scores, slices and reviews all ask, for each agent
def _paths(lines: tuple[str, ...], names: tuple[str, ...]) -> tuple[Path, ...]:
    nodes = set(map(name_key, names))
    return tuple(dict.fromkeys(path for line in lines if (path := read_path(line, nodes))))


def cabled_ports(task: Task) -> dict[Edge, str]:
    """The far port of each cable, in both directions. Only a simulated network states its cables."""
    return {
        (name_key(near[0]), port_key(near[1]), name_key(far[0])): port_key(far[1])
        for ends in task.shared.get("cables", ())
        for near, far in (ends, ends[::-1])
    }


def golden_steps(task: Task) -> list[Json]:
    """Also for a task whose answer is withheld."""
    path = (task.truth or task.metadata).get("golden_solution_path") or {}
    return list(path.get("steps", ()))


def _answer(task: Task) -> Json:
    answer: Json = (task.truth or {}).get("standard_answer", {})
    return answer
