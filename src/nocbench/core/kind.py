"""What a kind of task supplies, so that the layers above never branch on it."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from nocbench.core.analyses import Analysis
from nocbench.core.task import Json, Task
from nocbench.core.tools import Tool
from nocbench.core.transcript import Transcript

Metrics = dict[str, float | None]
ORACLE = "oracle"
"""The name of the one agent that is given the truth."""


class View(Protocol):
    """All that an agent may know and do."""

    @property
    def prompt(self) -> str: ...

    @property
    def tools(self) -> tuple[Tool, ...]: ...

    def call(self, tool: str, /, **arguments: Any) -> str: ...


AgentFunction = Callable[[View], str | Awaitable[str | None] | None]


@dataclass(frozen=True, slots=True)
class ScoreOptions:
    encoder: str | None = None
    """The sentence encoder for IRA and RA. None leaves them not computed."""


@dataclass(frozen=True, slots=True)
class Score:
    metrics: Metrics
    """A metric that does not apply is None or absent."""
    failure: str | None = None
    details: Json = field(default_factory=dict)
    """Small inputs to metrics over groups of episodes: counts to pool, a tool sequence, an intent."""


@dataclass(frozen=True, slots=True)
class Evidence:
    description: str
    met: bool
    call: int | None = None
    """The index of the call that met it, or that broke it."""
    in_place_of: str = ""
    """The golden step, where the description is of another command that showed the same."""


@dataclass(frozen=True, slots=True)
class Mark:
    """How a line of an answer, or of the truth, was judged."""

    right: bool
    note: str
    wrong_parts: Sequence[int] = ()
    """Places in the line, as `Review.separator` parts it."""


@dataclass(frozen=True, slots=True)
class Drawing:
    """A network with the truth, the answer and the agent's visits on it."""

    roles: Mapping[str, str]
    links: Sequence[tuple[str, str]]
    true_nodes: Sequence[str] = ()
    true_edges: Sequence[tuple[str, str]] = ()
    answered_nodes: Sequence[str] = ()
    answered_edges: Sequence[tuple[str, str]] = ()
    visited: Sequence[str] = ()
    sites: Mapping[str, str] = field(default_factory=dict)
    """Devices of one site are drawn near each other."""
    missed_nodes: Sequence[str] = ()
    """The true nodes with a fault that was not found."""
    missed_edges: Sequence[tuple[str, str]] = ()
    accepted_nodes: Sequence[str] = ()
    """The answered nodes that are in a right line."""


@dataclass(frozen=True, slots=True)
class Section:
    """Something more for the episode viewer to show."""

    title: str
    text: str
    style: Literal["text", "diff", "list", "table"] = "text"
    """Preformatted text, a unified diff, an item on each line, or headings and rows with tabs between their
    cells. A row whose last cell is filled stands out as a fault."""


@dataclass(frozen=True, slots=True)
class Picture:
    """The episode viewer shows it as an image, in which nothing can run or be fetched."""

    title: str
    svg: str
    description: str


@dataclass(frozen=True, slots=True)
class Review:
    """An episode beside its truth, for a person to read."""

    truth: Sequence[str]
    answer: Sequence[str]
    evidence: Sequence[Evidence] = ()
    drawing: Drawing | None = None
    sections: Sequence[Section] = ()
    separator: str = ""
    """What parts a line."""
    truth_marks: Sequence[Mark] = ()
    answer_marks: Sequence[Mark] = ()
    """One for each line, or none where lines are not judged one by one."""
    pictures: Sequence[Picture] = ()


@dataclass(frozen=True, slots=True)
class AnswerPart:
    """One element of an answer, as a person is asked for it."""

    tag: str
    hint: str
    words: Sequence[str] = ()
    """What Tab offers."""
    several_lines: bool = True


class Kind(ABC):
    name: str
    headline: str
    """The metric that is 1 when a task is solved."""
    metrics: tuple[str, ...]
    """Its own metrics in the order of display, those over groups included."""
    scorer_version: int
    graded_metric = ""
    """A share from 0 to 1 that is the default reward in place of the headline, such as `recovery`."""

    # What reports need. Each has a default that works.
    title = ""
    group_name = "group"
    """What `Task.group` names."""
    counts: tuple[str, ...] = ()
    """Own metrics that are not shares from 0 to 1."""
    titles: Mapping[str, str] = {}
    """Headings for metrics and facets, where the name with a capital will not do."""
    meanings: Mapping[str, str] = {}
    """A line for each metric, and for each value of a facet that does not explain itself."""
    failures: Mapping[str, str] = {}
    """Each failure mode in a few words."""
    filters: tuple[str, ...] = ("category",)
    """The facets that the episode viewer filters by. Its list shows the first."""
    value_order: tuple[str, ...] = ()
    """Values of facets that do not sort by the alphabet, such as Low, Medium and High."""
    default_slices: tuple[str, ...] = ()
    """The facets that a run's scores are sliced by, unless others are asked for."""
    analyses: tuple[Analysis, ...] = ()
    """With none, a report shows all the metrics, and the headline by each of `filters`."""

    @abstractmethod
    def template(self, task: Task) -> str:
        """The default prompt, with `{question}` and optionally `{task_id}` to fill in."""

    def earlier_templates(self, task: Task) -> Sequence[str]:
        """Those of earlier releases, the latest first. A stored run is exported with the one that it had."""
        return ()

    @abstractmethod
    def score(self, task: Task, transcript: Transcript, options: ScoreOptions) -> Score:
        """Pure. Called only for a task that has a truth; the answer is empty unless one came."""

    @abstractmethod
    def agents(self) -> Mapping[str, AgentFunction]:
        """`reference` and the `baseline/...` agents of this kind, by their full names."""

    @abstractmethod
    def describe(self, task: Task) -> Json:
        """The task as `tasks --json` prints it."""

    @abstractmethod
    def review(self, task: Task, transcript: Transcript) -> Review: ...

    @abstractmethod
    def facets(self, task: Task) -> Mapping[str, tuple[str, ...]]:
        """The slices that the task belongs to, by field: category, label, tiers, intent and so on."""

    def oracle(self, task: Task, view: View) -> str | None:
        """Given a task that has a truth, type its evidence through the tools and return the true answer."""
        return None

    def answer_parts(self, task: Task) -> Sequence[AnswerPart]:
        return [AnswerPart("result", "Type your answer as the task asks for it.")]

    def prepare(self, episodes: Sequence[tuple[Task, Transcript]], options: ScoreOptions) -> None:
        """Do in one batch what would be slow in each `score`, such as embedding texts."""
        return

    def leading_metric(self, metrics: Mapping[str, object]) -> str | None:
        """The headline, or for a suite that cannot have it, the first own metric that has a value."""
        return next((name for name in (self.headline, *self.metrics) if metrics.get(name) is not None), None)

    def solved(self, metrics: Metrics) -> bool | None:
        """None if no metric says so, as for an episode that has no score."""
        name = self.leading_metric(metrics)
        return None if name is None else metrics[name] == 1

    def quick_metrics(self, task: Task, transcript: Transcript) -> Metrics:
        """The leading metric at least, for the progress of a run."""
        return self.score(task, transcript, ScoreOptions()).metrics

    def for_scale(self, task: Task) -> tuple[str, ...]:
        """The agents that a report runs on such tasks, to show what the scores can range over."""
        return "reference", "baseline/guess"

    def advice(self, options: ScoreOptions) -> Sequence[str]:
        """Notes to print under the scores, such as how to add a metric that was not computed."""
        return ()

    def scored_with(self, options: ScoreOptions) -> Json:
        """What the results must name beside the scores, such as the encoder."""
        return {}

    def group_metrics(self, scores: Iterable[tuple[Task, Score]]) -> Metrics:
        """Metrics that exist only over many episodes."""
        return {}
