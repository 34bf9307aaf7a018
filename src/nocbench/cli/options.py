"""Arguments and options that several commands share."""

from typing import Annotated

import typer

from nocbench.core.suite import Suite
from nocbench.suites.load import load_suite

_SELECTION = "Selecting tasks"

SuiteArgument = Annotated[
    str,
    typer.Argument(
        metavar="SUITE",
        help="ip, ran, repair, telcoagent once fetched, or the path of a generated suite, "
        "a recorded suite or the TelcoAgent release.",
    ),
]
DeviceArgument = Annotated[str, typer.Argument(metavar="DEVICE", help="The device's name.")]
CommandArgument = Annotated[
    list[str], typer.Argument(metavar="COMMAND", help="The command; in quotes if a word starts with a dash.")
]
TaskOption = Annotated[
    list[str] | None,
    typer.Option("--task", metavar="ID", help="Only this task. Repeatable.", rich_help_panel=_SELECTION),
]
KindOption = Annotated[
    str | None,
    typer.Option(
        "--kind", metavar="rca|path|ran|repair", help="Only this kind of task.", rich_help_panel=_SELECTION
    ),
]
LangOption = Annotated[
    str | None,
    typer.Option("--lang", metavar="en|ar", help="Only this language.", rich_help_panel=_SELECTION),
]
LimitOption = Annotated[
    int | None,
    typer.Option(
        "--limit",
        metavar="N",
        help="Only N tasks, spread over kinds and categories, the same ones every time.",
        rich_help_panel=_SELECTION,
    ),
]
TicketsOption = Annotated[
    str | None,
    typer.Option(
        "--tickets",
        metavar="blind|detailed",
        help="Radio suites: whether the ticket states KPIs.",
        rich_help_panel=_SELECTION,
    ),
]
IntentsOption = Annotated[
    str | None,
    typer.Option(
        "--intents",
        metavar="list|free",
        help="Radio suites: give the list of intents in the prompt, or withhold it.",
        rich_help_panel=_SELECTION,
    ),
]
ReplaceOption = Annotated[bool, typer.Option("--replace", help="Overwrite the file at --out.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")]
ClusterOption = Annotated[
    str | None,
    typer.Option(
        "--cluster",
        metavar="ADDRESS|local[:N]",
        help="Spread the work over a Dask scheduler's workers, or over N processes here.",
    ),
]
EncoderOption = Annotated[
    str | None,
    typer.Option(
        "--encoder",
        metavar="ENCODER",
        help="Compute IRA and RA with a sentence encoder: default, paper, a model's name or folder, "
        "or openai/MODEL.",
    ),
]


def open_suite(
    suite: str,
    task: list[str] | None = None,
    kind: str | None = None,
    lang: str | None = None,
    limit: int | None = None,
    tickets: str | None = None,
    intents: str | None = None,
) -> Suite:
    """The part of a suite that the options select."""
    loaded = load_suite(suite, tickets=tickets, intents=intents)
    return loaded.select(tasks=task or (), kind=kind, lang=lang, limit=limit)
