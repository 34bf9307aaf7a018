"""What suites of tasks on live networks share: stored cases, each with its oracle's calls."""

from abc import abstractmethod
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from nocbench.core.errors import InputError
from nocbench.core.kind import Kind, View
from nocbench.core.suite import Suite
from nocbench.core.suite_file import SuiteFile
from nocbench.core.task import Json, Task
from nocbench.core.tools import World
from nocbench.network import SIMULATOR_VERSION
from nocbench.network.model.memory import collector_paused
from nocbench.tasks.incident.networks import drawn

_AGAIN = "Restore the file, or generate the suite again."


class Built(Protocol):
    """A case on its converged network. Episodes share one."""

    @property
    def case(self) -> object: ...

    def open(self) -> World: ...


B = TypeVar("B", bound=Built)


class LiveSuite(Suite, Generic[B]):
    """`content` is the kind's own record, with `name`, `version`, `networks` and `tasks`."""

    KIND: ClassVar[Kind]
    SCHEMA: ClassVar[int]

    def __init__(self, content: Any, *, digest: str = "", file: Path | str = "") -> None:
        self.content, self._file = content, str(file)
        self.cases = {case.id: case for case in content.tasks}
        if not self.cases or len(self.cases) < len(content.tasks):
            raise InputError(
                "there is no task, or two have one id", file=file, place="field tasks", cure=_AGAIN
            )
        self._start_cache()
        try:
            shared = {name: drawn(network) for name, network in content.networks.items()}
            tasks = [self._task(case, shared[case.network]) for case in content.tasks]
        except (LookupError, TypeError, ValueError):
            raise InputError("a task does not fit its network", file=file, cure=_AGAIN) from None
        super().__init__(
            content.name, tasks, digest=digest, version=content.version, simulator_version=SIMULATOR_VERSION
        )
        self.digest = digest or self.stored().digest()

    @abstractmethod
    def wording(self, case: Any) -> tuple[str, str, Json]:
        """A task's ticket, briefing and truth."""

    @abstractmethod
    def build(self, case: Any) -> B: ...

    @abstractmethod
    def true_lines(self, task: Task) -> list[str]: ...

    def kind_of(self, task: Task) -> Kind:
        return self.KIND

    def open(self, task: Task) -> World:
        return self.built(task.id).open()

    def oracle(self, task: Task, view: View) -> str:
        for tool, arguments in self.cases[task.id].oracle:
            view.call(tool, **arguments)
        return "\n".join(["<result>", *self.true_lines(task), "</result>"])

    def stored(self) -> SuiteFile:
        cases = tuple(self.cases[task.id] for task in self.tasks)
        networks = {case.network: self.content.networks[case.network] for case in cases}
        content = self.content.model_copy(update={"tasks": cases, "networks": networks})
        return SuiteFile(self.KIND.name, self.SCHEMA, content.model_dump(mode="json", exclude_defaults=True))

    def remember(self, built: B) -> None:
        """Saves building a task again, as a stream would just after generating it."""
        self._given: B | None = built

    def _task(self, case: Any, shared: Json) -> Task:
        ticket, briefing, truth = self.wording(case)
        design = self.content.networks[case.network].design
        return Task(
            id=case.id,
            kind=self.KIND.name,
            ticket=ticket,
            briefing=briefing,
            truth=truth,
            metadata={"level": case.level, "design": design, "devices": len(shared["devices"])},
            shared=shared,
            group=case.network,
            category=case.level,
        )

    def _start_cache(self) -> None:
        # A large network takes tens of megabytes, and repeats of a task come close together.
        self.built, self._given = lru_cache(maxsize=2)(self._built), None

    @collector_paused()
    def _built(self, task_id: str) -> B:
        case = self.cases[task_id]
        return self._given if self._given and self._given.case is case else self.build(case)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("built", "_given")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start_cache()
