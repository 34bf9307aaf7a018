"""The default sandbox: no network, no capabilities, and only the listed paths, read-only."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path

from starlette.types import ASGIApp

from nocbench.core.errors import InputError
from nocbench.sandbox.base import PYTHON, Prepare, Sandbox, Scratch, scratch_place, script_source, set_up
from nocbench.sandbox.mounts import allow_list, installation, stored_runs
from nocbench.sandbox.process import Finished, running
from nocbench.transports.web import serving

_PORT = 8700  # every sandbox has a loopback of its own, so they can all use one port
_SEARCH_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_ISOLATION = (
    *("--unshare-all", "--die-with-parent", "--hostname", "sandbox"),
    *("--cap-drop", "ALL"),  # started by root, bubblewrap would keep them
    *("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"),
)
_WITHOUT = "Or pass --sandbox none, and the results will carry that mark."


def check_bubblewrap() -> str:
    """Its path, once it has started a program here. Else InputError, with the cure."""
    if sys.platform != "linux":
        raise InputError("the sandbox needs Linux", cure=f"Run nocbench there. {_WITHOUT}")
    program = shutil.which("bwrap")
    if program is None:
        cure = f"Install it, as with: sudo apt install bubblewrap. {_WITHOUT}"
        raise InputError("the sandbox needs bubblewrap", cure=cure)
    mounts = _mount_arguments(installation(PYTHON), ())
    trial = subprocess.run(
        [program, *_ISOLATION, *mounts, str(PYTHON), "-I", "-S", "-c", ""],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={},
    )
    if trial.returncode:
        raise InputError(
            f"bubblewrap cannot start: {trial.stderr.decode('utf-8', 'replace').strip()}",
            cure=f"It needs unprivileged user namespaces, which containers often forbid. {_WITHOUT}",
        )
    return program


class Bubblewrap(Sandbox):
    name, confines = "bubblewrap", True

    def __init__(self, programs: Sequence[Path] = (), mounts: Sequence[Path] = ()) -> None:
        """`programs` are mounted with what they need to run, and `mounts` as they are."""
        self._bwrap = check_bubblewrap()
        needed = [path for program in programs for path in installation(program)]
        folders = [str(path.parent) for path in needed if path.is_file() and os.access(path, os.X_OK)]
        self._search_path = os.pathsep.join(dict.fromkeys([*folders, *_SEARCH_PATH]))
        self._wanted = [*needed, *installation(PYTHON), *mounts]
        self._withheld = [run for folder in mounts for run in stored_runs(folder)]

    def withhold(self, paths: Collection[Path]) -> None:
        self._withheld += paths
        vars(self).pop("_mounts", None)

    @cached_property
    def _mounts(self) -> list[str]:
        return _mount_arguments(self._wanted, self._withheld)

    async def run(self, prepare: Prepare, relay: ASGIApp) -> Finished:
        ours, theirs = socket.socketpair()
        with ours, theirs, scratch_place(_PORT) as scratch:
            launch = prepare(scratch)
            environment = set_up(scratch, launch, self._search_path)
            command = [*self._arguments(scratch), str(theirs.fileno()), str(_PORT), *launch.command]
            async with (
                contextlib.AsyncExitStack() as server,  # stops after the program, which could hold it open
                running(command, environment, scratch.work, launch.stdin, [theirs.fileno()]) as run,
            ):
                theirs.close()
                if listener := await _receive_socket(ours):
                    server.enter_context(listener)
                    await server.enter_async_context(serving(relay, listener))
                await run.exited.wait()
            return run.finished

    def _arguments(self, scratch: Scratch) -> list[str]:
        arguments = [self._bwrap, *_ISOLATION, *self._mounts]
        for name, text in {
            "passwd": f"agent:x:{os.getuid()}:{os.getgid()}::{scratch.home}:/bin/bash\n",
            "group": f"agent:x:{os.getgid()}:\n",
            "hosts": "127.0.0.1 localhost sandbox\n",
        }.items():
            (scratch.root / name).write_text(text, encoding="utf-8")
            arguments += ["--ro-bind", str(scratch.root / name), f"/etc/{name}"]
        arguments += ["--bind", str(scratch.root), str(scratch.root), "--chdir", str(scratch.work)]
        return [*arguments, "--remount-ro", "/", str(PYTHON), "-I", "-S", "-c", script_source("launcher.py")]


def _mount_arguments(wanted: Sequence[Path], withheld: Collection[Path]) -> list[str]:
    return [
        str(word)
        for path, target in allow_list(wanted, withheld).items()
        for word in (("--ro-bind-try", path, path) if target is None else ("--symlink", target, path))
    ]


async def _receive_socket(channel: socket.socket) -> socket.socket | None:
    """None if the sandbox ended before its launcher ran."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(channel, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(channel)
    _, descriptors, _, _ = socket.recv_fds(channel, 1, 1)
    return socket.socket(fileno=descriptors[0]) if descriptors else None
