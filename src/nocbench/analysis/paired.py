"""Two sets of scores on the same tasks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from nocbench.analysis import statistics
from nocbench.analysis.aggregate import Tally, cluster_of, is_share
from nocbench.core.task import Task

Pair = tuple[Task, float, float]


@dataclass(frozen=True, slots=True)
class Comparison:
    metric: str
    share: bool
    tasks: int
    clusters: int
    """The independent units: networks or blueprints, or else the tasks themselves."""
    differing: int
    """The clusters in which the two differ."""
    first: float
    second: float
    difference: float
    low: float | None
    high: float | None
    p: float


@dataclass(frozen=True, slots=True)
class Agreement:
    """Task ids by who solved them. With repeats, a task is solved if more than half of its episodes are."""

    both: Sequence[str]
    first_only: Sequence[str]
    second_only: Sequence[str]
    neither: Sequence[str]

    @property
    def known(self) -> bool:
        """False where no metric says whether a task is solved."""
        return any((self.both, self.first_only, self.second_only, self.neither))


def pairs_of(first: Tally, second: Tally, metric: str) -> list[Pair]:
    """The tasks that both have the metric for. Across twins and originals, a twin stands for its original."""

    def key(task: Task) -> str:
        return task.id if first.cell.twins == second.cell.twins else task.twin_of or task.id

    theirs = {key(task): mean for task, mean in second.task_means(metric)}
    return [(task, mean, theirs[key(task)]) for task, mean in first.task_means(metric) if key(task) in theirs]


def compare(first: Tally, second: Tally, metric: str) -> Comparison | None:
    """None if no task has the metric on both sides."""
    if not (pairs := pairs_of(first, second, metric)):
        return None
    differences = [ours - theirs for _, ours, theirs in pairs]
    clusters = [cluster_of(task) for task, _, _ in pairs]
    sums = statistics.cluster_sums(differences, clusters)
    share = is_share(first.kind, metric)
    interval = statistics.difference_interval if share else statistics.mean_interval
    low, high = interval(differences, clusters) if len(pairs) > 1 else (None, None)
    return Comparison(
        metric,
        share,
        tasks=len(pairs),
        clusters=len(sums),
        differing=sum(abs(each) > 1e-9 for each in sums),
        first=math.fsum(pair[1] for pair in pairs) / len(pairs),
        second=math.fsum(pair[2] for pair in pairs) / len(pairs),
        difference=math.fsum(differences) / len(pairs),
        low=low,
        high=high,
        p=statistics.sign_flip_test(sums),
    )


def agreement(first: Tally, second: Tally) -> Agreement:
    ids: dict[tuple[bool, bool], list[str]] = {(a, b): [] for a in (True, False) for b in (True, False)}
    for task, ours, theirs in pairs_of(first, second, Tally.SOLVED):
        ids[ours > 0.5, theirs > 0.5].append(task.id)
    return Agreement(*ids.values())


def verdict(found: Comparison, first: str, second: str, group_name: str) -> str:
    """One plain sentence: is the difference more than noise?"""
    unit = group_name if found.clusters < found.tasks else "task"
    tasks = f"{found.tasks:,} task{'s' * (found.tasks != 1)}"
    if abs(found.difference) < 1e-12:
        return f"{first} and {second} have the same {found.metric} on {tasks}."
    higher, lower = (first, second) if found.difference > 0 else (second, first)
    size = f"{100 * abs(found.difference):.1f} points" if found.share else f"{abs(found.difference):,.2f}"
    lead = f"{higher} is {size} above {lower} in {found.metric} on {tasks}"
    if found.p < statistics.LEVEL:
        return f"{lead}, which is more than noise (p {p_text(found.p, '= ')})."
    if 2 * 0.5**found.differing >= statistics.LEVEL:
        few = f"{found.differing} {unit}{'s' * (found.differing != 1)}"
        return f"{lead}, but they differ on only {few}: too few to tell that from noise."
    return f"{lead}, which could be noise (p {p_text(found.p, '= ')})."


def p_text(p: float, equals: str = "") -> str:
    return "< 0.001" if p < 0.001 else f"{equals}{p:.3f}"
