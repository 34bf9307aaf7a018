"""What a report is about: each agent's results, and the boards on which they can be ranked together."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from nocbench.analysis.aggregate import COST, Aggregator, Cell, Estimate, Row, Tally, fields_of, solved_in
from nocbench.core.analyses import AmongSolved, Analysis, Confusion, Drops, Quintiles, Scores, Slices
from nocbench.core.kind import ORACLE, Kind, Metrics
from nocbench.core.result import Result
from nocbench.core.task import Json, Task
from nocbench.runs.prices import Tariff, cost_of
from nocbench.runs.settings import SuiteRecord, digest_of
from nocbench.suites.kinds import KINDS, kind_named

LANGUAGES = {"en": "English", "ar": "Arabic"}


@dataclass(frozen=True, slots=True)
class Source:
    """One agent's episodes on one suite, not yet read."""

    agent: str
    origin: Path
    suite: SuiteRecord
    tasks: Sequence[Task]
    results: Callable[[Sequence[Task]], Iterable[Result]]
    repeats: int = 1
    trusted: bool = False
    remarks: Sequence[str] = ()
    """How it was run or scored, where that is not the default."""
    agent_settings: Json = field(default_factory=dict)

    @property
    def for_scale(self) -> bool:
        return self.agent == "reference" or self.agent.startswith("baseline/") or not self.blind

    @property
    def blind(self) -> bool:
        """Whether the agent had to find the truth for itself."""
        return self.agent != ORACLE

    @property
    def suite_title(self) -> str:
        return ", ".join(
            [self.suite.name, *(f"{name} {value}" for name, value in self.suite.options.items())]
        )

    @property
    def setting(self) -> tuple[object, ...]:
        """What must be equal for two scores to mean the same."""
        suite = self.suite
        return suite.digest, suite.version, suite.simulator_version, *sorted(suite.options.items())


class Entry:
    """A source, read once and added up."""

    def __init__(
        self, name: str, source: Source, price: Tariff | None, see: Callable[[Result], None]
    ) -> None:
        self.name, self.source, self.price = name, source, price
        self.points: dict[tuple[Cell, str], list[tuple[float, float]]] = {}
        """For each episode, a metric and whether it was solved."""
        self.confusions: dict[tuple[Cell, Confusion], Counter[tuple[str, str | None]]] = {}
        kinds = [kind_named(kind) for kind in dict.fromkeys(task.kind for task in source.tasks)]
        offered = fields_of(source.tasks)
        by = [name for kind in kinds for name in _fields(kind) if name in offered]
        aggregator = Aggregator(source.tasks, source.repeats, by)
        for result in source.results(source.tasks):
            result = replace(result, score=replace(result.score, metrics=result.metrics | self._cost(result)))
            see(result)
            aggregator.add(replace(result, score=replace(result.score, metrics=self._observe(result))))
        self.tallies = aggregator.tallies
        self.rows = {row.cell: row for row in aggregator.rows()}

    @cached_property
    def missing(self) -> int:
        return sum(row.expected - row.episodes for cell, row in self.rows.items() if not cell.field)

    def get(self, cell: Cell, metric: str) -> Estimate | None:
        return self.rows[cell].metrics.get(metric) if cell in self.rows else None

    def cost_per_solved(self, cell: Cell) -> float | None:
        cost, solved = self.get(cell, COST), self.tallies[cell].estimate(Tally.SOLVED)
        return cost.mean / solved.mean if cost and solved and solved.mean else None

    def _cost(self, result: Result) -> Metrics:
        done = result.transcript
        return {COST: cost_of(done, self.price)} if self.price and done.usage and result.metrics else {}

    def _observe(self, result: Result) -> Metrics:
        """Keeps what means cannot give, and returns the metrics with those that hold only when solved."""
        task, metrics, solved = result.task, dict(result.metrics), solved_in(result)
        cell, details = Cell(task.kind, task.lang), result.score.details
        for analysis in () if task.twin_of or solved is None else kind_named(task.kind).analyses:
            match analysis:
                case AmongSolved(metric=metric) if solved:
                    metrics[when_solved(metric)] = metrics.get(metric)
                case Quintiles(metric=metric) if (value := metrics.get(metric)) is not None:
                    self.points.setdefault((cell, metric), []).append((value, bool(solved)))
                case Confusion():
                    pair = details[analysis.truth], details[analysis.answer]
                    self.confusions.setdefault((cell, analysis), Counter())[pair] += 1
        return metrics


@dataclass(slots=True)
class Board:
    """The entries that took the same tasks of one kind, in the same setting."""

    kind: Kind
    suite: SuiteRecord
    setting: tuple[object, ...]
    task_ids: frozenset[str]
    entries: list[Entry] = field(default_factory=list)
    """The best first."""
    slug: str = ""
    apart: str = ""
    """What sets it apart from the other boards of its kind."""

    @property
    def title(self) -> str:
        return self.kind.title or self.kind.name

    @property
    def anchor(self) -> str:
        """For addresses. Unlike the slug, it never passes to another board when runs are added."""
        if self.slug == self.kind.name:
            return self.slug
        return f"{self.kind.name}-{digest_of([repr(self.setting), *sorted(self.task_ids)])[:6]}"

    @property
    def cells(self) -> list[Cell]:
        """A headline for each language."""
        every = dict.fromkeys(cell for entry in self.entries for cell in entry.rows)
        return [cell for cell in every if cell == Cell(self.kind.name, cell.lang)]

    @property
    def leading(self) -> str:
        return (
            self.kind.leading_metric(dict.fromkeys(self.having(self.kind.metrics), 1)) or self.kind.headline
        )

    @property
    def contenders(self) -> list[Entry]:
        """Without the reference and the baselines, unless there is nothing else."""
        return [entry for entry in self.entries if not entry.source.for_scale] or self.entries

    def rows(self, cell: Cell) -> list[tuple[Entry, Row]]:
        return [(entry, entry.rows[cell]) for entry in self.entries if cell in entry.rows]

    def having(self, metrics: Iterable[str]) -> list[str]:
        known = {name for cell in self.cells for _, row in self.rows(cell) for name in row.metrics}
        return [name for name in metrics if name in known]

    def heading(self, name: str) -> str:
        return heading(self.kind, name)

    def language(self, cell: Cell) -> str:
        """Empty if there is only one."""
        return LANGUAGES.get(cell.lang, cell.lang) if len(self.cells) > 1 else ""


def heading(kind: Kind, name: str) -> str:
    if name.startswith(("pass@", "pass^")):
        return name
    return {"latency_s": "Seconds", **kind.titles}.get(name) or name.replace("_", " ").capitalize()


def when_solved(metric: str) -> str:
    return f"{metric}_when_solved"


def analyses_of(kind: Kind) -> tuple[Analysis, ...]:
    slices = (Slices(title=f"By {name.replace('_', ' ')}", field=name) for name in kind.filters)
    return kind.analyses or (Scores(title="Scores", metrics=kind.metrics), *slices)


def distinct_names(agents: Sequence[tuple[str, Path]]) -> list[str]:
    """From each agent's name and folder. An agent that comes twice is told apart by the folder."""
    short = [f"{agent} ({folder.resolve().name})" for agent, folder in agents]
    taken = Counter([*short, *(agent for agent, _ in agents)])
    return [
        agent if taken[agent] == 1 else name if taken[name] == 1 else f"{agent} ({folder})"
        for name, (agent, folder) in zip(short, agents, strict=True)
    ]


def boards_of(entries: Sequence[Entry]) -> list[Board]:
    found: dict[object, Board] = {}
    for entry in entries:
        source = entry.source
        for kind, ids in task_ids_by_kind(source.tasks).items():
            board = Board(kind_named(kind), source.suite, source.setting, ids)
            found.setdefault((kind, source.setting, ids), board).entries.append(entry)
    boards = sorted(found.values(), key=lambda board: list(KINDS).index(board.kind.name))
    for board in boards:
        alike = [other for other in boards if other.kind is board.kind]
        number = next(number for number, other in enumerate(alike, 1) if other is board)
        board.slug = board.kind.name + f"-{number}" * (len(alike) > 1)
        board.apart = _apart(board, alike)
        _sort(board)
    return boards


def task_ids_by_kind(tasks: Sequence[Task]) -> dict[str, frozenset[str]]:
    headline = [task for task in tasks if not task.twin_of]
    kinds = dict.fromkeys(task.kind for task in headline)
    return {kind: frozenset(task.id for task in headline if task.kind == kind) for kind in kinds}


def _sort(board: Board) -> None:
    cells, leading = board.cells, board.leading

    def merit(entry: Entry) -> float:
        return next((found.mean for cell in cells if (found := entry.get(cell, leading))), -1)

    board.entries.sort(key=merit, reverse=True)


def _apart(board: Board, alike: Sequence[Board]) -> str:
    def traits(each: Board) -> dict[str, object]:
        suite = each.suite
        same_name = {other.suite.digest for other in alike if other.suite.name == suite.name}
        return {
            "suite": suite.name + f" ({suite.digest[:8]})" * (len(same_name) > 1),
            "simulator version": suite.simulator_version,
            **suite.options,
        }

    own = traits(board)
    differing = [name for name in own if any(traits(other).get(name) != own[name] for other in alike)]
    parts = [f"{name} {own[name]}" for name in differing if own[name] is not None]
    if any(other.setting == board.setting and other is not board for other in alike):
        parts.append(f"selection {board.slug.rpartition('-')[2]}, of {len(board.task_ids):,} tasks")
    return ", ".join(parts)


def _fields(kind: Kind) -> Iterable[str]:
    for analysis in analyses_of(kind):
        if isinstance(analysis, Slices):
            yield analysis.field
        elif isinstance(analysis, Drops):
            yield from analysis.tiers
