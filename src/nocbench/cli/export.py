"""`nocbench export`."""

from pathlib import Path
from typing import Annotated

import typer

from nocbench.cli import options as shared
from nocbench.cli.option_groups import with_option_groups
from nocbench.cli.output import note, warn
from nocbench.integrations.export import export
from nocbench.runs.store import load_run


@with_option_groups
def command(
    folder: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")],
    form: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="chat: conversations for fine-tuning. atif: a folder of trajectories. "
            "csv: a row for each episode. submission: the troubleshooting challenge's answers file.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="PATH", help="The file to write; for atif, the folder.")],
    solved: Annotated[
        bool, typer.Option("--solved", help="Only episodes solved with no unsafe attempt.")
    ] = False,
    max_chars: Annotated[
        int | None, typer.Option(metavar="N", help="For chat: only conversations of at most N characters.")
    ] = None,
    encoder: shared.EncoderOption = None,
    replace: shared.ReplaceOption = False,
    *,
    selection: shared.Selection,
) -> None:
    """Write a stored run in another tool's format."""
    run = load_run(folder)
    if form in ("chat", "atif") and not run.knows_prompts:
        warn(f"the default prompt has changed since version {run.header.nocbench}; this has today's.")
    part = selection.of(run)
    written = export(
        part, form, out.expanduser(), solved=solved, encoder=encoder, overwrite=replace, max_chars=max_chars
    )
    note(f"Episodes written to {out}: {written:,} of {len(part.tasks) * run.settings.repeats:,}")
