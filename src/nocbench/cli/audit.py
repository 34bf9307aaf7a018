"""`nocbench audit`."""

import sys
from collections import Counter
from functools import partial

import typer
from rich.progress import track

from nocbench.cli import options as shared
from nocbench.cli.option_groups import with_option_groups
from nocbench.cli.output import console, print_json, print_table, say
from nocbench.core.suite import Suite
from nocbench.runs.spread import mapper

_FAILURES_SHOWN = 20


@with_option_groups
def command(
    suite: shared.SuiteArgument,
    cluster: shared.ClusterOption = None,
    as_json: shared.JsonOption = False,
    *,
    selection: shared.SuiteSelection,
) -> None:
    """Prove every task of a suite again. Ends with status 1 if one fails."""
    selected = selection.open(suite)
    tried: Counter[str] = Counter()
    failures = []
    with mapper(cluster) as spread:
        findings = spread(partial(_audit, selected), [each.key for each in selected.tasks])
        if sys.stderr.isatty():
            findings = track(
                findings, "Auditing", len(selected.tasks), console=console(stderr=True), transient=True
            )
        for each, checks in zip(selected.tasks, findings, strict=True):
            tried.update(checks.keys())
            failures += [
                {"task": each.id, "lang": each.lang, "check": check, "problem": problem}
                for check, problem in checks.items()
                if problem is not None
            ]
    failed = Counter(failure["check"] for failure in failures)
    rows = [
        {"check": check, "passed": count - failed[check], "failed": failed[check]}
        for check, count in tried.items()
    ]
    if as_json:
        print_json({"suite": selected.name, "tasks": len(selected), "checks": rows, "failures": failures})
    else:
        print_table(
            ["check", "passed", "failed"], [list(row.values()) for row in rows], f"Audit of {selected.name}"
        )
        _conclude(len(selected), failures)
    if failures:
        raise typer.Exit(1)


def _audit(suite: Suite, key: tuple[str, str]) -> dict[str, str | None]:
    return suite.audit(suite.task(*key))


def _conclude(tasks: int, failures: list[dict[str, str]]) -> None:
    say()
    for failure in failures[:_FAILURES_SHOWN]:
        say("{task} ({lang}), {check}: {problem}".format(**failure))
    if len(failures) > _FAILURES_SHOWN:
        say(f"... and {len(failures) - _FAILURES_SHOWN:,} more, which --json lists.")
    say(f"Tasks proven: {tasks - len({failure['task'] for failure in failures}):,} of {tasks:,}.")
