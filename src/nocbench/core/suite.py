"""A named, versioned list of tasks."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain, zip_longest
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeVar

from nocbench.core.episode import Episode, EpisodeOptions
from nocbench.core.errors import InputError
from nocbench.core.kind import Kind, View
from nocbench.core.suite_file import SuiteFile, write_suite_file
from nocbench.core.task import Json, Task
from nocbench.core.tools import World

T = TypeVar("T")

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""The built-in `map`, or its equal on a cluster: it keeps the order, and may pickle what it is given."""


class Suite(ABC):
    """Holds plain data only, so that it can be pickled and sent to a worker."""

    _whole: "Suite | None" = None
    """What it was selected from."""

    def __init__(
        self,
        name: str,
        tasks: Sequence[Task],
        *,
        digest: str,
        version: int = 1,
        simulator_version: int | None = None,
        options: Json | None = None,
    ) -> None:
        self.name, self.version = name, version
        if digest:
            self.digest = digest
        self.simulator_version = simulator_version
        self.options = dict(options or {})
        """How it was loaded, where that changes the prompts: the choice of tickets, say."""
        self.source: Path | None = None
        """Where it was loaded from, which a sandbox must not show."""
        self._keep(tasks)

    @cached_property
    def digest(self) -> str:
        """Of the whole suite's content, whatever is selected from it. A stream's tasks never need theirs."""
        return self._whole.digest if self._whole is not None else self.stored().digest()

    @abstractmethod
    def kind_of(self, task: Task) -> Kind: ...

    @abstractmethod
    def open(self, task: Task) -> World:
        """A fresh world for one episode."""

    def oracle(self, task: Task, view: View) -> str | None:
        """What the agent `oracle` does. A suite adds to its kind's what needs more than the task."""
        return self.kind_of(task).oracle(task, view) if task.truth else None

    def audit(self, task: Task) -> dict[str, str | None]:
        """Prove a task again: for each check by name, None if it holds or else what is wrong."""
        raise InputError(
            f"the suite {self.name} is not simulated, so its tasks cannot be proven",
            cure="Audit a built-in or a generated suite.",
        )

    def stored(self) -> SuiteFile:
        """The selected tasks, in the schema of their generator."""
        raise InputError(
            f"the suite {self.name} is not generated, so it cannot be saved", cure="Copy its folder."
        )

    def save(self, path: str | PathLike[str], *, replace: bool = False) -> None:
        """Write a file that `load_suite` reads. Only with `replace` does it overwrite another suite."""
        write_suite_file(Path(path).expanduser(), self.stored(), replace=replace)

    def remarks(self) -> list[str]:
        """What `generate` tells the user about how the suite came out."""
        return []

    @property
    def kinds(self) -> list[Kind]:
        return [self.kind_of(task) for task in {task.kind: task for task in self.tasks}.values()]

    @property
    def task_ids(self) -> list[str]:
        return list(self._by_id)

    def task(self, task_id: str | int, lang: str | None = None) -> Task:
        versions = self._by_id.get(str(task_id))
        if not versions:
            raise _no_such_task(self.name, str(task_id))
        for task in versions:
            if lang in (None, task.lang):
                return task
        languages = ", ".join(task.lang for task in versions)
        raise InputError(f"task {task_id} has no language {lang!r}", cure=f"It has: {languages}.")

    def start(
        self,
        task_id: str | int,
        lang: str | None = None,
        *,
        options: EpisodeOptions | None = None,
        repeat: int = 0,
    ) -> Episode:
        task = self.task(task_id, lang)
        return Episode(task, self.kind_of(task), self.open(task), options, repeat)

    def select(
        self,
        *,
        tasks: Collection[str | int] = (),
        kind: str | None = None,
        lang: str | None = None,
        limit: int | None = None,
        level: str | None = None,
    ) -> Self:
        """A part of the suite. `limit` counts task ids, spread evenly over kinds and categories."""
        part = object.__new__(type(self))
        vars(part).update(vars(self))  # with what is already built, which `copy` would leave out
        part._whole = None if "digest" in vars(self) else self
        part._keep(select_tasks(self.name, self.tasks, tasks, kind, lang, limit, level))
        return part

    def _keep(self, tasks: Sequence[Task]) -> None:
        self.tasks = tuple(tasks)
        self._by_id: dict[str, list[Task]] = {}
        for task in self.tasks:
            self._by_id.setdefault(task.id, []).append(task)

    def __len__(self) -> int:
        return len(self._by_id)

    def __repr__(self) -> str:
        return f"<Suite {self.name} version {self.version}: {len(self)} tasks>"


def select_tasks(
    suite: str,
    tasks: Sequence[Task],
    ids: Collection[str | int],
    kind: str | None,
    lang: str | None,
    limit: int | None,
    level: str | None = None,
) -> list[Task]:
    wanted = {str(task_id) for task_id in ids}
    chosen = [task for task in tasks if not wanted or task.id in wanted]
    if unknown := wanted - {task.id for task in chosen}:
        raise _no_such_task(suite, min(unknown))
    for field, value in (("kind", kind), ("lang", lang), ("level", level)):
        offered = sorted({getattr(task, field) for task in chosen} - {""})
        if value is not None and value not in offered:
            raise InputError(
                f"no selected task of {suite} has the {field} {value!r}",
                cure=f"Choose from: {', '.join(offered)}." if offered else "Leave it out.",
            )
        chosen = [task for task in chosen if value in (None, getattr(task, field))]
    if limit is None:
        return chosen
    if limit < 1:
        raise InputError(f"the limit is {limit}", cure="Give 1 or more.")
    kept = set(_spread(chosen)[:limit])
    return [task for task in chosen if task.id in kept]


def _no_such_task(suite: str, task_id: str) -> InputError:
    return InputError(
        f"the suite {suite} has no task {task_id!r}", cure="List the tasks with: nocbench tasks SUITE"
    )


def _spread(tasks: Sequence[Task]) -> list[str]:
    """Task ids in an order whose every prefix is balanced. Twins come last."""
    unique = sorted({task.id: task for task in tasks}.values(), key=_shuffled)
    kinds: dict[str, dict[str, list[str]]] = {}
    for task in unique:
        if not task.twin_of:
            kinds.setdefault(task.kind, {}).setdefault(task.category, []).append(task.id)
    order = _interleave([_interleave(list(categories.values())) for categories in kinds.values()])
    return order + [task.id for task in unique if task.twin_of]


def _shuffled(task: Task) -> bytes:
    return hashlib.sha256(task.id.encode("utf-8", "replace")).digest()


def _interleave(groups: list[list[T]]) -> list[T]:
    return [item for item in chain.from_iterable(zip_longest(*groups)) if item is not None]
