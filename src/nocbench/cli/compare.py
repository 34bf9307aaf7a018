"""`nocbench compare`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from nocbench.analysis.aggregate import ERRORS_AS_WRONG, Aggregator, Tally
from nocbench.analysis.paired import Comparison, agreement, compare, p_text, verdict
from nocbench.cli import options as shared
from nocbench.cli.option_groups import with_option_groups
from nocbench.cli.output import print_json, print_table, say, warn
from nocbench.cli.scores import check_metrics, interval, number
from nocbench.core.errors import InputError
from nocbench.core.suite import select_tasks
from nocbench.core.task import as_mapping
from nocbench.report.entries import distinct_names
from nocbench.runs.processes import processes_for
from nocbench.runs.store import Run, load_run

_IDS_SHOWN = 8


@with_option_groups
def command(
    first: Annotated[Path, typer.Argument(metavar="RUN_A", help="A run's folder.")],
    second: Annotated[Path, typer.Argument(metavar="RUN_B", help="Another run on the same suite.")],
    metric: Annotated[
        str | None, typer.Option(metavar="NAME", help="The metric of the verdict, if not the headline.")
    ] = None,
    encoder: shared.EncoderOption = None,
    as_json: shared.JsonOption = False,
    *,
    selection: shared.Selection,
) -> None:
    """Compare two runs task by task: is the difference more than noise?"""
    runs = [load_run(first), load_run(second)]
    warnings = _check(*runs)
    theirs = {each.key for each in runs[1].tasks}
    common = [each for each in runs[0].tasks if each.key in theirs]
    if not common:
        raise InputError(f"{first} and {second} have no task in common", cure="Run both on the same tasks.")
    tasks = select_tasks(
        "both runs",
        common,
        selection.task or (),
        selection.kind,
        selection.lang,
        selection.limit,
        selection.level,
    )
    ours, others = (_tallies(Run(run.folder, run.header, tasks), encoder) for run in runs)
    check_metrics([metric] if metric else [], (tally.row() for tally in ours))
    names = distinct_names([(run.settings.agent.name, run.folder) for run in runs])
    found = [each for a, b in zip(ours, others, strict=True) if (each := _Cell(a, b, metric)).leading]
    if not found:
        cure = "Resume the runs, or name another metric."
        raise InputError(f"no task has {metric or 'a score'} in both runs", cure=cure)
    for name, tallies in zip(names, (ours, others), strict=True):
        rows = [tally.row() for tally in tallies]
        if absent := sum(row.expected - row.episodes + row.errors for row in rows):
            warnings.append(
                f"{name} has episodes that are not run or ended in error: {absent:,}. "
                f"Only tasks that both runs scored are compared, except in {ERRORS_AS_WRONG}."
            )
    if as_json:
        cells = [each.to_json(names) for each in found]
        print_json({"first": names[0], "second": names[1], "warnings": warnings, "comparisons": cells})
    else:
        say(f"A: {names[0]}\nB: {names[1]}")
        if any(run.settings.repeats > 1 for run in runs):
            say("A task counts as solved when more than half of its repeats are.")
        for each in found:
            each.show(names)
    for warning in warnings:
        warn(warning)


def _check(first: Run, second: Run) -> list[str]:
    """Refuses what makes a pair meaningless, and returns what the reader should know."""
    a, b = first.settings.suite, second.settings.suite
    if a.digest != b.digest:
        suites = f"{a.name} ({a.digest[:8]}) and {b.name} ({b.digest[:8]})"
        raise InputError(f"the runs are on different suites, {suites}", cure="Run both on the same suite.")
    if a.simulator_version != b.simulator_version:
        problem = f"the runs used versions {a.simulator_version} and {b.simulator_version} of the simulator"
        raise InputError(problem, cure="Run the older one again.")
    warnings = [
        f"from A to B, {difference}."
        for difference in first.settings.differences(second.settings)
        if difference.startswith(("suite.options", "suite.default_prompts", "episode."))
    ]
    if a.selection != b.selection:
        warnings.append(
            f"the runs hold different tasks ({a.tasks:,} and {b.tasks:,}). Those in both are compared."
        )
    return warnings


def _tallies(run: Run, encoder: str | None) -> list[Tally]:
    aggregator = Aggregator(run.tasks, run.settings.repeats)
    for result in run.scores(encoder, processes_for(len(run.tasks), None)):
        aggregator.add(result)
    return list(aggregator.tallies.values())


class _Cell:
    """One kind of task in one language."""

    def __init__(self, first: Tally, second: Tally, metric: str | None) -> None:
        self.cell, self.kind, self.agreement = first.cell, first.kind, agreement(first, second)
        names = list(first.row().metrics)
        if first.has_errors or second.has_errors:
            names.insert(1, ERRORS_AS_WRONG)
        compared = (compare(first, second, name) for name in names)
        self.metrics: dict[str, Comparison] = {each.metric: each for each in compared if each}
        self.leading = self.metrics.get(metric or self.kind.leading_metric(self.metrics) or "")

    def verdict(self, names: Sequence[str]) -> str:
        assert self.leading
        return verdict(self.leading, names[0], names[1], self.kind.group_name)

    def to_json(self, names: Sequence[str]) -> dict[str, Any]:
        return {
            "kind": self.cell.kind,
            "lang": self.cell.lang,
            "twins": self.cell.twins,
            "verdict": self.verdict(names),
            "metrics": {name: as_mapping(each) for name, each in self.metrics.items()},
            "solved": as_mapping(self.agreement),
        }

    def show(self, names: Sequence[str]) -> None:
        assert self.leading
        title = (
            f"{self.cell.kind}, {self.cell.lang}{', twins' * self.cell.twins}: {self.leading.tasks:,} tasks"
        )
        if self.leading.clusters < self.leading.tasks:
            title += f", clustered in {self.leading.clusters:,} {self.kind.group_name}s"
        lines = [
            [
                name,
                *(number(name, value) for value in (each.first, each.second, each.difference)),
                interval(name, each),
                p_text(each.p),
            ]
            for name, each in self.metrics.items()
        ]
        say()
        print_table(["metric", "A", "B", "A - B", "95% interval", "p"], lines, title)
        say()
        if (solved := self.agreement).known:
            say(f"Solved by both: {len(solved.both):,}. By neither: {len(solved.neither):,}.")
            for who, ids in (("A", solved.first_only), ("B", solved.second_only)):
                more = " and more; --json lists all" * (len(ids) > _IDS_SHOWN)
                say(f"By {who} alone: {len(ids):,}" + f" ({', '.join(ids[:_IDS_SHOWN])}{more})" * bool(ids))
        say(self.verdict(names))
        if with_errors := self.metrics.get(ERRORS_AS_WRONG):
            counted = replace(with_errors, metric=self.kind.leading_metric(self.metrics) or "")
            say(f"With errors counted as wrong: {verdict(counted, names[0], names[1], self.kind.group_name)}")
