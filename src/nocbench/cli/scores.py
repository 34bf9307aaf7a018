"""Scores at the terminal."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import typer

from nocbench.analysis.aggregate import Estimate, Row
from nocbench.analysis.paired import Comparison
from nocbench.analysis.summary import Summary
from nocbench.cli.output import note, print_table, say, warn, write_json
from nocbench.core.errors import InputError
from nocbench.core.kind import ORACLE, Kind
from nocbench.core.result import COMMON_METRICS
from nocbench.core.transcript import Status
from nocbench.suites.kinds import kind_named

_NOT_APPLICABLE = "-"
_METRICS_IN_A_SLICE = 3
_REASONS_SHOWN = 3
_DECIMALS = {"unsafe_attempts": 2, "rounds": 1, "tool_calls": 1, "latency_s": 2, "tokens": 0}


def show(
    summary: Summary, title: str, as_json: bool, metrics: Sequence[str] = (), all_metrics: bool = False
) -> None:
    """Print the scores, and end with status 1 if episodes ended in `error`."""
    if as_json:
        write_json(summary.json_pieces())
    else:
        print_scores(summary, title, metrics, all_metrics)
    explain_endings(summary)
    if summary.missing:
        warn(f"the run is not complete. Episodes still to run: {summary.missing:,}.")
    if summary.errors:
        raise typer.Exit(1)


def print_scores(
    summary: Summary, title: str, metrics: Sequence[str] = (), all_metrics: bool = False
) -> None:
    """`metrics` are the columns of the slices. A kind, language or slice with no episode gets no figures."""
    check_metrics(metrics, summary.rows)
    all_metrics |= summary.options.encoder is not None  # its metrics were asked for
    for kind in dict.fromkeys(row.cell.kind for row in summary.rows):
        rows = [row for row in summary.rows if row.cell.kind == kind]
        begun = [row for row in rows if row.episodes]
        if not begun:
            expected = sum(row.expected for row in rows if not row.cell.field)
            say(f"{title}: {kind}: no episode yet, of {expected:,}.\n")
            continue
        _print_headlines(f"{title}: {kind}", [row for row in begun if not row.cell.field], all_metrics)
        slices = sorted((row for row in begun if row.cell.field), key=lambda row: row.cell.field)
        for field, group in groupby(slices, key=lambda row: row.cell.field):
            _print_slices(field, list(group), metrics)
        for advice in kind_named(kind).advice(summary.options) if all_metrics else ():
            say(f"{advice}\n")
    if not any(row.metrics for row in summary.rows):
        return
    say(f"Means ± standard errors over tasks; {_NOT_APPLICABLE} does not apply or was not computed.")
    if any(row.cell.twins and row.episodes for row in summary.rows):
        say("A twin is a task again, without the denied commands that hide its cause. It counts apart.")
    if not all_metrics:
        say("These are the headline metrics. With --all-metrics, `run` and `score` print the rest.")
    if summary.agent == ORACLE:
        say("Not blind: the oracle is given the truth. Its scores show that the tasks can be solved.")
    elif summary.trusted:
        say("Trusted agent: it was not isolated from the ground truth, so the scores rest on its good faith.")


def check_metrics(metrics: Iterable[str], rows: Iterable[Row]) -> None:
    offered = dict.fromkeys(name for row in rows for name in row.metrics)
    for name in metrics:
        if name not in offered:
            cure = f"Choose from: {', '.join(offered)}." if offered else "Leave out --metric."
            raise InputError(f"these episodes have no metric {name!r}", cure=cure)


def number(metric: str, value: float) -> str:
    return f"{value:z,.{_DECIMALS.get(metric, 3)}f}"


def figure(metric: str, found: Estimate | None) -> str:
    if found is None:
        return _NOT_APPLICABLE
    mean = number(metric, found.mean)
    return mean if found.stderr is None else f"{mean} ± {number(metric, found.stderr)}"


def interval(metric: str, found: Estimate | Comparison | None) -> str:
    if found is None or found.low is None or found.high is None:
        return _NOT_APPLICABLE
    return f"[{number(metric, found.low)}, {number(metric, found.high)}]"


def _headline_metrics(kind: Kind, rows: Sequence[Row]) -> set[str | None]:
    """What says how well and at what expense; unsafe attempts if there were any."""
    found = {name: each for row in rows for name, each in row.metrics.items()}
    unsafe = any(each.mean for row in rows if (each := row.metrics.get("unsafe_attempts")))
    return {
        kind.leading_metric(found),
        kind.graded_metric,
        "tool_calls",
        "tokens",
        "unsafe_attempts" * unsafe,
    }


def _print_headlines(title: str, rows: Sequence[Row], all_metrics: bool) -> None:
    """A column for each language, since the metrics are too many for a terminal's width."""
    kind = kind_named(rows[0].cell.kind)
    common = [name for name in COMMON_METRICS if any(name in row.metrics for row in rows)]
    own = kind.metrics if any(name in row.metrics for row in rows for name in kind.metrics) else ()
    names = dict.fromkeys((*own, *common, *(name for row in rows for name in row.metrics)))
    if not all_metrics:
        shown = _headline_metrics(kind, rows)
        names = {name: None for name in names if name in shown and any(name in row.metrics for row in rows)}
    lines = [[name, *(figure(name, row.metrics.get(name)) for row in rows)] for name in names]
    if leading := kind.leading_metric({name: each for row in rows for name, each in row.metrics.items()}):
        bounds = [interval(leading, row.metrics.get(leading)) for row in rows]
        if set(bounds) != {_NOT_APPLICABLE}:
            lines.insert(list(names).index(leading) + 1, [f"{leading}, 95%", *bounds])
        if any(row.errors_as_wrong for row in rows):
            means = [figure(leading, row.errors_as_wrong or row.metrics.get(leading)) for row in rows]
            lines.insert(list(names).index(leading) + 1, [f"{leading}, errors as wrong", *means])
    lines.append(["episodes", *map(_episodes, rows)])
    lines.append(["errors", *(f"{row.errors:,}" for row in rows)])
    counts = {
        str(status): [row.statuses[status] for row in rows] for status in (Status.NO_ANSWER, Status.LIMIT)
    }
    counts["unscored"] = [row.unscored for row in rows]
    for failure in sorted({failure for row in rows for failure in row.failures if all_metrics}):
        words = kind.failures.get(failure, "")
        name = f"failure {failure}: {words[0].lower()}{words[1:]}" if words else f"failure {failure}"
        counts[name] = [row.failures.get(failure, 0) for row in rows]
    lines += [[name, *(f"{count:,}" for count in each)] for name, each in counts.items() if any(each)]
    print_table(["metric", *(row.cell.lang + " twins" * row.cell.twins for row in rows)], lines, title)
    say()


def _print_slices(field: str, rows: Sequence[Row], metrics: Sequence[str]) -> None:
    kind = kind_named(rows[0].cell.kind)
    computed = [name for name in kind.metrics if any(name in row.metrics for row in rows)]
    names = metrics or sorted(computed, key=lambda name: name != kind.headline)[:_METRICS_IN_A_SLICE]
    lines = [
        [
            row.cell.value + " (twins)" * row.cell.twins,
            row.cell.lang,
            _episodes(row),
            f"{row.errors:,}",
            *(figure(name, row.metrics.get(name)) for name in names),
        ]
        for row in rows
    ]
    print_table([field, "lang", "episodes", "errors", *names], lines)
    say()


def _episodes(row: Row) -> str:
    return f"{row.episodes:,}" if row.episodes == row.expected else f"{row.episodes:,}/{row.expected:,}"


def explain_endings(summary: Summary) -> None:
    for status in (Status.NO_ANSWER, Status.LIMIT, Status.ERROR):
        reasons = [(count, why) for (each, why), count in summary.reasons.most_common() if each is status]
        for count, why in reasons[:_REASONS_SHOWN]:
            note(f"{count:,} × {status}: {why}")
    if summary.errors:
        warn(
            f"episodes that ended in error and are not in the means: {summary.errors:,}. A resume "
            "tries them again."
        )
