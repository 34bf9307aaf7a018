"""A scratch place for one run of a program, and the sandbox that is no sandbox."""

import contextlib
import os
import shlex
import socket
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from starlette.types import ASGIApp

from nocbench.core.reading import write_atomically
from nocbench.sandbox.process import Finished, running
from nocbench.transports.web import listen, serving

TOOL_COMMAND = "nocbench-tool"
PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
"""Runs our two small scripts. Not the virtual environment's, which holds this package."""


@dataclass(frozen=True, slots=True)
class Scratch:
    """Its paths and its address are the same inside the sandbox and outside."""

    root: Path
    url: str
    """Of the relay."""

    @property
    def home(self) -> Path:
        return self.root / "home"

    @property
    def work(self) -> Path:
        return self.root / "work"


@dataclass(frozen=True, slots=True)
class Launch:
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    stdin: str = ""
    files: Mapping[Path, str] = field(default_factory=dict)
    """Written before the start. Nothing is read back, since the program could leave a link to any file."""
    as_user: bool = False
    """Where no sandbox confines it, it keeps the user's variables, home and working folder."""


Prepare = Callable[[Scratch], Launch]


class Sandbox(ABC):
    name: str
    confines: bool

    def withhold(self, paths: Collection[Path]) -> None:
        """Keep these out of reach, even inside a folder that is mounted."""
        return

    @abstractmethod
    async def run(self, prepare: Prepare, relay: ASGIApp) -> Finished:
        """Run a program to its end in a fresh scratch place, with `relay` served at the scratch's URL."""


class NoSandbox(Sandbox):
    """The program runs as the user, and can reach all that the user can."""

    name, confines = "none", False

    async def run(self, prepare: Prepare, relay: ASGIApp) -> Finished:
        listener: socket.socket
        with listen("127.0.0.1", 0) as listener, scratch_place(listener.getsockname()[1]) as scratch:
            launch = prepare(scratch)
            environment = set_up(scratch, launch, os.environ.get("PATH", os.defpath))
            if launch.as_user:
                environment = {**os.environ, "PATH": environment["PATH"], **launch.environment}
            elif system := os.environ.get("SYSTEMROOT"):  # no program starts on Windows without it
                environment |= {"SYSTEMROOT": system, "USERPROFILE": str(scratch.home)}
            cwd = Path.cwd() if launch.as_user else scratch.work
            async with (
                serving(relay, listener),
                running(launch.command, environment, cwd, launch.stdin) as run,
            ):
                await run.exited.wait()
            return run.finished


@contextlib.contextmanager
def scratch_place(port: int) -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory(prefix="nocbench-", ignore_cleanup_errors=True) as folder:
        yield Scratch(Path(folder).resolve(), f"http://127.0.0.1:{port}")


def set_up(scratch: Scratch, launch: Launch, search_path: str) -> dict[str, str]:
    """Fill the scratch place, and return the program's whole environment."""
    script, command = scratch.root / "tool_command.py", scratch.root / "bin" / TOOL_COMMAND
    start = shlex.join([str(PYTHON), "-I", "-S", "-X", "utf8", str(script)])
    own = {script: script_source(script.name), command: f'#!/bin/sh\nexec {start} "$@"\n'}
    for path, text in (own | dict(launch.files)).items():
        write_atomically(path, text)
    command.chmod(0o755)
    for folder in (scratch.home, scratch.work, scratch.root / "tmp"):
        folder.mkdir(exist_ok=True)
    return {
        "PATH": os.pathsep.join([str(command.parent), search_path]),
        "HOME": str(scratch.home),
        "TMPDIR": str(scratch.root / "tmp"),
        "LANG": "C.UTF-8",
        "NO_COLOR": "1",
        **launch.environment,
    }


def script_source(name: str) -> str:
    return (files("nocbench.sandbox") / name).read_text(encoding="utf-8")
