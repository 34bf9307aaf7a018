"""Arguments and options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from nocbench.core.limits import MAX_STEPS
from nocbench.core.suite import Suite
from nocbench.suites.load import load_suite

if TYPE_CHECKING:
    from nocbench.runs.store import Run

_Selectable = TypeVar("_Selectable", Suite, "Run")
_SELECTION = "Selecting tasks"
EPISODES = "Episodes"

SuiteArgument = Annotated[
    str,
    typer.Argument(
        metavar="SUITE",
        help="ip, repair, incident, change, ran, ran-repair, telcoagent once fetched, or the path of a "
        "generated suite, a recorded suite or the TelcoAgent release.",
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
        "--kind", metavar="KIND", help="Only this kind of task, such as rca.", rich_help_panel=_SELECTION
    ),
]
LangOption = Annotated[
    str | None,
    typer.Option("--lang", metavar="en|ar", help="Only this language.", rich_help_panel=_SELECTION),
]
LevelOption = Annotated[
    str | None,
    typer.Option(
        "--level", metavar="easy|medium|hard", help="Only tasks of this level.", rich_help_panel=_SELECTION
    ),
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
TimeoutOption = Annotated[
    float,
    typer.Option("--timeout", metavar="SECONDS", help="The time for one episode.", rich_help_panel=EPISODES),
]
MaxStepsOption = Annotated[
    int | None,
    typer.Option(
        "--max-steps",
        metavar="N",
        help=f"The most tool calls in one episode; {MAX_STEPS:,} by default.",
        rich_help_panel=EPISODES,
    ),
]
SkillOption = Annotated[
    Path | None,
    typer.Option(
        "--skill", metavar="FILE", help="A runbook to put before the prompt.", rich_help_panel=EPISODES
    ),
]
ReplaceOption = Annotated[bool, typer.Option("--replace", help="Overwrite the file at --out.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")]
AllMetricsOption = Annotated[
    bool, typer.Option("--all-metrics", help="Print every metric, not only the headline ones.")
]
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


@dataclass(frozen=True)
class Selection:
    """The options that choose tasks, of a suite or of a stored run."""

    task: TaskOption = None
    kind: KindOption = None
    lang: LangOption = None
    limit: LimitOption = None
    level: LevelOption = None

    def of(self, whole: _Selectable) -> _Selectable:
        return whole.select(
            tasks=self.task or (), kind=self.kind, lang=self.lang, limit=self.limit, level=self.level
        )


@dataclass(frozen=True)
class SuiteSelection(Selection):
    """With the options that apply only as a suite is loaded."""

    tickets: TicketsOption = None
    intents: IntentsOption = None

    def load_whole(self, suite: str) -> Suite:
        return load_suite(suite, tickets=self.tickets, intents=self.intents)

    def open(self, suite: str) -> Suite:
        return self.of(self.load_whole(suite))
