"""The command line. Each command is a module with a function `command`, imported only when it is run."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import nocbench
from nocbench.cli.help import hide_types
from nocbench.core.errors import NocbenchError
from nocbench.core.lazy import resolve
from nocbench.network.model.memory import collector_slowed

# name: (module in this package, summary)
COMMANDS = {
    "run": ("run", "Run an agent on a suite and score it. The same command again resumes."),
    "score": ("score", "Score a stored run again, or answers that were made elsewhere."),
    "report": ("report", "Write a static site: leaderboard, analyses and an episode viewer."),
    "compare": ("compare", "Compare two runs task by task: is the difference more than noise?"),
    "tasks": ("tasks", "List the tasks of a suite."),
    "exec": ("execute", "Print the output of one command on one device."),
    "network": ("network", "Use the simulator alone: build a network, run commands, trace flows."),
    "collect": ("collect", "Save the configurations and neighbours of real devices, over SSH."),
    "import": ("importing", "Build a network from saved configurations."),
    "export": ("export", "Write a run as conversations, trajectories, a table or a submission."),
    "play": ("play", "Take tasks yourself at the terminal."),
    "generate": ("generate", "Make a new suite from a seed."),
    "faults": ("faults", "List the fault variants from which tasks are generated."),
    "audit": ("audit", "Prove every task of a suite again."),
    "record": ("record", "Write IP tasks as files of captured output, in the challenge's layout."),
    "fetch": ("fetch", "Download the TelcoAgent release."),
    "serve": ("serve", "Serve tasks to agents that run elsewhere, over HTTP, MCP and SSH."),
    "openenv": ("openenv", "Serve tasks to OpenEnv's clients, for training."),
    "doctor": ("doctor", "Show which harnesses, sandbox, extras and keys are there."),
}
_BRIEF = ("exec", "tasks")  # they end before garbage can mount up


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 0 done, 1 episodes or an audit failed, 2 bad input."""
    if arguments is None:
        _leave_ascii_locale()
        _read_utf8()
        _spare_the_collector()
        _skip_plugins()
    words = list(sys.argv[1:] if arguments is None else arguments)
    _write_utf8()
    try:
        try:
            with collector_slowed():
                application_for(words[0] if words else "")(words or ["--help"], prog_name="nocbench")
        finally:
            _flush()
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else 0
    except (NocbenchError, OSError) as error:
        from nocbench.cli.output import fail

        fail(_explain(error))
        return 2
    return 0


def application_for(chosen: str) -> typer.Typer:
    application = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    application.callback(help=nocbench.__doc__)(_common)
    for name, (module, summary) in COMMANDS.items():
        function = resolve(f"{__name__}.{module}:command") if name == chosen else _not_chosen
        if isinstance(function, typer.Typer):
            application.add_typer(function, name=name, help=summary)
        else:
            application.command(name, help=function.__doc__ or summary, short_help=summary)(function)
    return hide_types(application)


def _not_chosen() -> None:
    raise NocbenchError("The command must be the first word: nocbench COMMAND [OPTIONS]")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"nocbench {nocbench.__version__}")
        raise typer.Exit


def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


def _spare_the_collector() -> None:
    """Suites and networks are millions of long-lived objects, which are costly to search for garbage."""
    if any(word in _BRIEF for word in sys.argv[1:2]):
        gc.disable()
    atexit.register(gc.freeze)  # or they are all searched once more at the exit


def _skip_plugins() -> None:
    """Pydantic opens a file of every installed package to find them. Others might pass this on to agents."""
    if any(word in _BRIEF for word in sys.argv[1:2]):
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def _leave_ascii_locale() -> None:
    """Start again in UTF-8 mode: in ASCII, Python garbles the Arabic of arguments and of files' names."""
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _read_utf8() -> None:
    """What is piped in is a file's text. A terminal keeps its own encoding."""
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)


def _write_utf8() -> None:
    """Arabic tickets and GBK captures must print whatever the locale is."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Without this Python reports the same failure again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # then only the reader, `head` say, has gone
            raise NocbenchError(f"The output cannot be written: {error.strerror}.") from error
