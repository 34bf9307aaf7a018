"""`nocbench score`."""

from pathlib import Path
from typing import Annotated

import typer

from nocbench.analysis.summary import score_all, summarise_results
from nocbench.cli import options as shared
from nocbench.cli.option_groups import with_option_groups
from nocbench.cli.output import warn
from nocbench.cli.scores import show
from nocbench.core.errors import InputError
from nocbench.core.kind import ScoreOptions
from nocbench.runs.files import is_run
from nocbench.runs.processes import processes_for
from nocbench.runs.store import load_run
from nocbench.suites.answers import read_answers
from nocbench.suites.kinds import kind_named


@with_option_groups
def command(
    source: Annotated[
        str,
        typer.Argument(
            metavar="RUN|SUITE", help="A run's folder; or a suite, with --answers or --published."
        ),
    ],
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Answers made elsewhere: CSV, JSON or JSON Lines.")
    ] = None,
    published: Annotated[
        bool, typer.Option("--published", help="Score the predictions in the TelcoAgent release.")
    ] = False,
    all_summaries: Annotated[
        bool, typer.Option("--all-summaries", help="With --published: RA for every sample; hours on a CPU.")
    ] = False,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD", help="Also slice by a field, such as category. Repeatable."),
    ] = None,
    metric: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="With --by: a column to show. Repeatable.")
    ] = None,
    encoder: shared.EncoderOption = None,
    as_json: shared.JsonOption = False,
    all_metrics: shared.AllMetricsOption = False,
    *,
    selection: shared.SuiteSelection,
) -> None:
    """Score a stored run again, or answers that were made elsewhere."""
    if not published:
        _refuse("anything but --published", all_summaries=all_summaries)
    if not by:
        _refuse("anything but --by", metric=metric)
    if published:
        from nocbench.cli.published import score_published

        other_kind = None if selection.kind == "ran" else selection.kind
        _refuse("--published", answers=answers, kind=other_kind, tickets=selection.tickets)
        score_published(
            source,
            selection,
            encoder=encoder,
            as_json=as_json,
            by=by or (),
            metrics=metric or (),
            all_summaries=all_summaries,
        )
    elif answers:
        suite = selection.load_whole(source)
        tasks = selection.of(suite).tasks
        given = read_answers(answers, suite, selection.lang)
        for warning in given.warnings:
            warn(warning)
        options = ScoreOptions(encoder)
        results = score_all(given.episodes(tasks), options)
        summary = summarise_results(answers.stem, tasks, results, options, by=by or ())
        show(summary, f"{answers.name} on {suite.name}", as_json, metric or (), all_metrics)
    else:
        if not is_run(Path(source).expanduser()):
            cure = "Name a folder that `nocbench run` wrote; for a suite, add --answers FILE."
            raise InputError("there is no run here", file=source, cure=cure)
        _refuse("a stored run", tickets=selection.tickets, intents=selection.intents)
        run = selection.of(load_run(source))
        for name, version in run.header.scorers.items():
            if (current := kind_named(name).scorer_version) != version:
                warn(
                    f"the run was scored with version {version} of the {name} scorer, and now with {current}."
                )
        title = f"{run.settings.agent.name} on {run.settings.suite.name}"
        summary = run.summary(encoder, by or (), processes=processes_for(len(run.tasks), None))
        show(summary, title, as_json, metric or (), all_metrics)


def _refuse(mode: str, **options: object) -> None:
    for name, value in options.items():
        if value:
            raise InputError(f"--{name.replace('_', '-')} does not apply to {mode}", cure="Leave it out.")
