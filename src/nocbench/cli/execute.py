"""`nocbench exec`."""

from typing import Annotated

import typer

from nocbench.cli import options as shared
from nocbench.cli.output import print_json, say
from nocbench.core.errors import InputError
from nocbench.core.tools import CallOutcome
from nocbench.suites.load import load_for_task


def command(
    suite: shared.SuiteArgument,
    task: Annotated[str, typer.Argument(metavar="TASK", help="The task's id.")],
    device: shared.DeviceArgument,
    words: shared.CommandArgument,
    as_json: shared.JsonOption = False,
) -> None:
    """Print the output of one command on one device, as an agent would get it."""
    episode = load_for_task(suite, task).start(task)
    if episode.console is None:
        cure = "Call its tools with: nocbench play SUITE TASK"
        raise InputError(f"the {episode.task.kind} task {task} has no devices to run commands on", cure=cure)
    line = " ".join(words)
    call = episode.invoke("run_command", {"device": device, "command": line})
    if call.outcome is CallOutcome.NOT_FOUND:
        devices = ", ".join(episode.console.vendors()) or "none"
        raise InputError(f"task {task} has no device {device!r}", cure=f"Its devices: {devices}.")
    if as_json:
        print_json(
            {
                "task": episode.task.id,
                "device": device,
                "command": line,
                "outcome": call.outcome,
                "output": call.output,
            }
        )
    else:
        say(call.output.removesuffix("\n"))
