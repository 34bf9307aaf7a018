"""`nocbench run`."""

import asyncio
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from nocbench.cli import options as shared
from nocbench.cli.costs import money, show_forecast
from nocbench.cli.option_groups import with_option_groups
from nocbench.cli.output import note
from nocbench.cli.scores import explain_endings, show
from nocbench.core.episode import EpisodeOptions
from nocbench.core.errors import InputError
from nocbench.core.reading import parse_json, read_text
from nocbench.core.task import Json
from nocbench.runs.api import DEFAULT_TIMEOUT, Outcome, RunOptions, run_and_score
from nocbench.runs.estimate import DEFAULT_SAMPLE, forecast
from nocbench.runs.prices import cost_of

_INTERRUPTED = 130  # as shells report SIGINT
_CAPPED = 3


def _option(panel: str | None, metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=panel)


_AGENTS = (
    "reference (the default), teacher, oracle, baseline/NAME, openai/MODEL, anthropic/MODEL, "
    "codex/MODEL, claude-code/MODEL, hermes/MODEL or FILE.py:FUNCTION."
)
_EPISODES, _MODELS, _HARNESSES, _COST = shared.EPISODES, "Models", "Harnesses", "Cost"


@with_option_groups
def command(
    suite: shared.SuiteArgument = "ip",
    agent: Annotated[str | None, _option(None, "NAME", _AGENTS)] = None,
    out: Annotated[
        Path | None, _option(None, "DIR", "The run's folder; by default, one under runs/.")
    ] = None,
    encoder: shared.EncoderOption = None,
    cluster: shared.ClusterOption = None,
    as_json: shared.JsonOption = False,
    all_metrics: shared.AllMetricsOption = False,
    report: Annotated[Path | None, _option(None, "DIR", "Also write the run's report there.")] = None,
    *,
    selection: shared.SuiteSelection,
    repeats: Annotated[int, _option(_EPISODES, "N", "Episodes for each task.")] = 1,
    concurrency: Annotated[
        int | None, _option(_EPISODES, "N", "Episodes at a time; for a model, 8 by default.")
    ] = None,
    timeout: shared.TimeoutOption = DEFAULT_TIMEOUT,
    max_steps: shared.MaxStepsOption = None,
    prompt_template: Annotated[
        Path | None, _option(_EPISODES, "FILE", "A prompt with {question} in it.")
    ] = None,
    skill: shared.SkillOption = None,
    estimate: Annotated[
        bool,
        typer.Option(
            "--estimate",
            help="Play and keep a few episodes, and give the tokens, cost and time of all.",
            rich_help_panel=_COST,
        ),
    ] = False,
    sample: Annotated[
        int | None, _option(_COST, "N", f"With --estimate: episodes to play; {DEFAULT_SAMPLE} by default.")
    ] = None,
    max_cost: Annotated[
        float | None, _option(_COST, "AMOUNT", "Stop once the run has cost this much, over all its resumes.")
    ] = None,
    prices: Annotated[
        Path | None,
        _option(_COST, "FILE", "Your own prices, as CSV, for a million tokens."),
    ] = None,
    base_url: Annotated[str | None, _option(_MODELS, "URL", "The model server's address.")] = None,
    api: Annotated[
        str | None,
        _option(_MODELS, "responses|chat", "For openai/; by default responses at OpenAI and Azure."),
    ] = None,
    temperature: Annotated[float | None, _option(_MODELS, "T", "Sampling temperature.")] = None,
    top_p: Annotated[float | None, _option(_MODELS, "P", "Nucleus sampling.")] = None,
    max_tokens: Annotated[int | None, _option(_MODELS, "N", "Output tokens for one reply.")] = None,
    reasoning_effort: Annotated[str | None, _option(_MODELS, "LEVEL", "Such as low, medium or high.")] = None,
    extra_body: Annotated[str | None, _option(_MODELS, "JSON", "Further fields for every request.")] = None,
    tool_protocol: Annotated[
        str | None, _option(_MODELS, "native|text", "text is for a server without tool calling.")
    ] = None,
    retries: Annotated[
        int | None, _option(_MODELS, "N", "Retries of a failed request; 10 by default.")
    ] = None,
    sandbox: Annotated[str | None, _option(_HARNESSES, "NAME", "How to isolate a harness, or none.")] = None,
    agent_command: Annotated[str | None, _option(_HARNESSES, "COMMAND", "Any other agent program.")] = None,
    mount: Annotated[list[str] | None, _option(_HARNESSES, "PATH", "More for the sandbox to read.")] = None,
) -> None:
    """Run an agent on a suite and score it. The same command again resumes."""
    if sample is not None and not estimate:
        raise InputError("--sample applies only to --estimate", cure="Leave it out.")
    if estimate and sample is None:
        sample = DEFAULT_SAMPLE
    if report:
        from nocbench.report.site import check_folder

        check_folder(report.expanduser())
    options = RunOptions(
        out=out,
        repeats=repeats,
        concurrency=concurrency,
        timeout=timeout,
        max_steps=max_steps,
        prompt_template=_template(prompt_template) if prompt_template else None,
        skill=read_text(skill) if skill else "",
        encoder=encoder,
        cluster=cluster,
        base_url=base_url,
        api=api,
        temperature=temperature,
        top_p=top_p,
        max_tokens=max_tokens,
        reasoning_effort=reasoning_effort,
        extra_body=None if extra_body is None else _json_object(extra_body),
        tool_protocol=tool_protocol,
        retries=retries,
        sandbox=sandbox,
        agent_command=agent_command,
        mount=mount or None,
        max_cost=max_cost,
        prices=prices,
    )
    selected = selection.open(suite)
    try:
        outcome = asyncio.run(run_and_score(selected, agent, options, sample, processes=True))
    except KeyboardInterrupt:
        note("Stopped. The finished episodes are kept; the same command resumes.")
        raise typer.Exit(_INTERRUPTED) from None
    note(f"The run is in {outcome.run.folder}")
    title = f"{outcome.summary.agent} on {selected.name}"
    try:
        if estimate:
            _show_estimate(outcome, title, as_json)
        else:
            show(outcome.summary, title, as_json, all_metrics=all_metrics)
    finally:  # episodes in `error` end the command with status 1, and were paid for all the same
        if outcome.capped or not estimate:
            _show_spending(outcome)
        if report:
            from nocbench.cli.report import command as write_report

            with redirect_stdout(sys.stderr if as_json else sys.stdout):
                write_report([outcome.run.folder], out=report, prices=prices, suite=[suite], encoder=encoder)
    if outcome.capped:
        raise typer.Exit(_CAPPED)


def _show_estimate(outcome: Outcome, title: str, as_json: bool) -> None:
    if found := forecast(outcome.run, outcome.price, outcome.concurrency):
        show_forecast(found, outcome.price, title, as_json)
    explain_endings(outcome.summary)
    if outcome.summary.errors:
        raise typer.Exit(1)
    if not found:
        note("Too few episodes have finished for an estimate.")


def _show_spending(outcome: Outcome) -> None:
    run, price = outcome.run, outcome.price
    if price:
        spent = sum(cost_of(transcript, price) for _, transcript in run.episodes())
        note(f"Cost: {money(spent + sum(map(price.of, run.unkept_requests())))} ({price.source}).")
    if outcome.capped:
        note("Stopped at --max-cost. The finished episodes are kept; a higher cap, or none, resumes.")


def _template(path: Path) -> str:
    text = read_text(path)
    try:
        EpisodeOptions(prompt_template=text)
    except InputError as error:
        raise InputError(error.problem, file=path, cure=error.cure) from None
    return text


def _json_object(text: str) -> Json:
    value = parse_json(text, file="--extra-body")
    if not isinstance(value, dict):
        raise InputError(
            "it is not a JSON object", file="--extra-body", cure="""Write it as '{"seed": 7}'."""
        )
    return value
