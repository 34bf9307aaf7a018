"""`nocbench report`."""

from pathlib import Path
from typing import Annotated

import typer

from nocbench.cli import options as shared
from nocbench.cli.output import note, say, warn
from nocbench.core.errors import InputError
from nocbench.core.kind import ScoreOptions
from nocbench.report.sources import for_scale, on_common_tasks, source_of
from nocbench.runs.prices import read_prices
from nocbench.runs.store import load_run
from nocbench.suites.load import load_suite


def command(
    folders: Annotated[list[Path] | None, typer.Argument(metavar="RUN...", help="Runs' folders.")] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")] = Path("report"),
    prices: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Your own prices, as CSV: model, input and output, for a million tokens."
        ),
    ] = None,
    common: Annotated[
        bool,
        typer.Option("--common", help="Rank runs with different selections on the tasks that they share."),
    ] = False,
    baselines: Annotated[
        bool, typer.Option(help="Add the reference and a baseline for scale, if they are not among the runs.")
    ] = True,
    suite: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH", help="Where a suite that is not built in is, for the baselines. Repeatable."
        ),
    ] = None,
    published: Annotated[
        str | None, typer.Option(metavar="RELEASE", help="Add the predictions in the TelcoAgent release.")
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="With --published: only N samples.")] = None,
    all_summaries: Annotated[
        bool, typer.Option("--all-summaries", help="With --published: RA for every sample; hours on a CPU.")
    ] = False,
    encoder: shared.EncoderOption = None,
) -> None:
    """Write a static site: leaderboard, analyses and an episode viewer."""
    from nocbench.report.site import BASELINES, check_folder, claim, write_report  # brings matplotlib

    if not folders and not published:
        raise InputError(
            "there is nothing to report on", cure="Name one or more runs: nocbench report RUN..."
        )
    if not published and (limit is not None or all_summaries):
        raise InputError("--limit and --all-summaries apply only to --published", cure="Leave them out.")
    out = out.expanduser()
    check_folder(out)
    price_list = read_prices(prices) if prices else {}
    distinct = {folder.expanduser().resolve(): folder for folder in folders or ()}
    sources = [source_of(load_run(folder), encoder) for folder in distinct.values()]
    for path in suite or ():
        if load_suite(path).digest not in {source.suite.digest for source in sources}:
            raise InputError("none of the runs was made on this suite", file=path, cure="Leave it out.")
    if published:
        from nocbench.cli.published import published_sources

        sources += published_sources(published, encoder, limit, all_summaries)
    if common:
        sources = on_common_tasks(sources)
    claim(out)
    if baselines:
        sources += for_scale(sources, suite or (), out / BASELINES, encoder, note)
    report = write_report(sources, out, ScoreOptions(encoder), price_list)
    for warning in report.warnings:
        warn(warning)
    note(f"Episodes in the report: {report.episodes:,}. Open it in a browser:")
    say(out / "index.html")
