"""`nocbench record`."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from nocbench.cli import options as shared
from nocbench.cli.option_groups import with_option_groups
from nocbench.cli.output import console, note
from nocbench.core.limits import MIB
from nocbench.core.suite import Suite
from nocbench.core.task import Task
from nocbench.runs.processes import process_map, processes_for
from nocbench.suites.load import load_suite
from nocbench.tasks.diagnosis.record import record_device, recordable, recording_of
from nocbench.tasks.recorded.writer import write_captures, write_recorded

_TASKS_IN_A_NOTE = 10


@with_option_groups
def command(
    suite: shared.SuiteArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    no_answers: Annotated[
        bool, typer.Option("--no-answers", help="Leave out the answers, evidence, metadata and O1 twins.")
    ] = False,
    *,
    selection: shared.Selection,
) -> None:
    """Write IP tasks as a recorded suite: every command's output as a file, thousands for each task."""
    selected = selection.of(load_suite(suite))
    tasks = recordable(selected, answers=not no_answers)
    files = size = 0

    def fill(task: Task, folders: Mapping[str, Path]) -> None:
        nonlocal files, size
        for count, characters in record((task.id, *each) for each in folders.items()):
            files, size = files + count, size + characters

    processes = processes_for(sum(len(task.shared["devices"]) for task in tasks), None)
    with process_map(processes, partial(_record_into, selected)) as record:
        recordings = (
            replace(recording_of(selected, task, answers=not no_answers), outputs=partial(fill, task))
            for task in _with_progress(tasks)
        )
        written = write_recorded(out, recordings)
    note(f"Tasks recorded in {out}: {written:,}, with {files:,} captures and {size / MIB:,.1f} MiB of text.")


def _record_into(suite: Suite, job: tuple[str, str, Path]) -> tuple[int, int]:
    """One device of one task. Returns the number of captures, and of their characters."""
    task, device, folder = job
    outputs = record_device(suite, task, device)
    write_captures(folder, suite.task(task).shared["devices"][device]["vendor"], outputs)
    return len(outputs), sum(map(len, outputs.values()))


def _with_progress(tasks: list[Task]) -> Iterable[Task]:
    if sys.stderr.isatty():
        yield from track(tasks, "Recording", console=console(stderr=True), transient=True)
        return
    for done, task in enumerate(tasks):
        if done and not done % _TASKS_IN_A_NOTE:
            note(f"Recorded {done:,} of {len(tasks):,}")
        yield task
