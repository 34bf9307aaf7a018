"""Agents that are Python functions of a view: a user's own, the reference and the baselines."""

import asyncio
import contextlib
import hashlib
import importlib.util
import inspect
import sys
import threading
import traceback
from collections.abc import Collection
from pathlib import Path
from typing import Any

from nocbench.agents.base import Agent, AgentOptions, OutageError
from nocbench.agents.secrets import redact
from nocbench.core.episode import Episode
from nocbench.core.errors import EpisodeClosedError, InputError
from nocbench.core.kind import ORACLE, AgentFunction, Kind, View
from nocbench.core.transcript import Status


class FunctionAgent(Agent):
    trusted = True
    concurrency = 4

    def __init__(
        self, function: AgentFunction, options: AgentOptions, name: str = "", source: bytes = b""
    ) -> None:
        self.name = name or getattr(function, "__name__", type(function).__name__)
        if self.name == ORACLE:  # results would take it for the built-in one
            self.name = f"function:{ORACLE}"
        options.allow_only(self.name)
        _check_signature(function, self.name)
        self.function = function
        source = source or _source_of(function)
        self.version = hashlib.sha256(source).hexdigest()[:12] if source else ""

    async def attempt(self, episode: Episode) -> str | None:
        return await call_function(self.function, episode)


class BuiltInAgent(Agent):
    """`reference` or a baseline. Each kind of task supplies its own."""

    built_in = True
    concurrency = 1  # they wait for nothing, so more threads would only stretch each latency

    def __init__(self, name: str, options: AgentOptions) -> None:
        options.allow_only(name)
        self.name = name

    def check(self, kinds: Collection[Kind]) -> None:
        for kind in kinds:
            offered = agents_of(kind)
            if self.name not in offered:
                select = " Or select other tasks with --kind." if len(kinds) > 1 else ""
                raise InputError(
                    f"there is no agent {self.name} for {kind.name} tasks",
                    cure=f"They have: {', '.join(offered)}. Or give --agent oracle, a model or your own "
                    f"function.{select}",
                )

    async def attempt(self, episode: Episode) -> str | None:
        return await call_function(agents_of(episode.kind)[self.name], episode)


def silent(view: View) -> None:
    """Calls nothing and answers nothing: the floor of every metric."""


def load_function(name: str, options: AgentOptions) -> FunctionAgent:
    """The agent `FILE.py:FUNCTION`."""
    if name.endswith(".py"):
        raise InputError("the function is not named", file=name, cure=f"Write {name}:FUNCTION.")
    file, _, attribute = name.rpartition(":")
    path = Path(file).expanduser()
    if not path.is_file():
        raise InputError("there is no such file", file=path, cure="Check the path of the agent.")
    function = getattr(_import(path), attribute, None)
    if not callable(function):
        raise InputError(
            f"there is no function {attribute!r}", file=path, cure=f"Define `def {attribute}(view):` there."
        )
    return FunctionAgent(function, options, f"{path.name}:{attribute}", path.read_bytes())


def _import(path: Path) -> Any:
    spec = importlib.util.spec_from_file_location(f"nocbench_agent_{path.stem}", path.resolve())
    assert spec and spec.loader  # true of every file that ends in .py
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)  # as for a script, so that it can import its neighbours
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"it cannot be imported: {_describe(error)}", file=path, cure="Mend the file."
        ) from None
    return module


def agents_of(kind: Kind) -> dict[str, AgentFunction]:
    return {**kind.agents(), "baseline/silent": silent}


def _check_signature(function: AgentFunction, name: str) -> None:
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        raise InputError(
            f"the agent {name} cannot be called with one argument", cure="It takes the view."
        ) from None
    except ValueError:
        return  # compiled code may have no signature to check


def _source_of(function: AgentFunction) -> bytes:
    try:
        return inspect.getsource(function).encode("utf-8", "replace")
    except (OSError, TypeError):
        return b""


def _describe(error: BaseException) -> str:
    text = redact(f"{type(error).__name__}: {error}")
    frames = traceback.extract_tb(error.__traceback__)
    if not frames or isinstance(error, SyntaxError):
        return text
    return f"{text} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"


async def call_function(function: AgentFunction, episode: Episode) -> str | None:
    answer: object
    try:
        if inspect.iscoroutinefunction(function):
            answer = function(episode.view)
        else:
            answer = await _in_daemon_thread(function, episode.view)
        if inspect.isawaitable(answer):
            answer = await answer
    except (EpisodeClosedError, OutageError):
        raise
    except (Exception, SystemExit) as error:
        episode.close(Status.NO_ANSWER, reason=f"the agent crashed: {_describe(error)}")
        return None
    if answer is None or isinstance(answer, str):
        return answer
    episode.close(Status.NO_ANSWER, reason=f"the agent returned {type(answer).__name__}, not text")
    return None


async def _in_daemon_thread(function: AgentFunction, view: View) -> object:
    """Not `asyncio.to_thread`: Python waits for those threads at exit, and an agent may never return."""
    loop, done = asyncio.get_running_loop(), asyncio.Event()
    returned: list[object] = []
    raised: list[BaseException] = []

    def work() -> None:
        try:
            returned.append(function(view))
        except BaseException as error:
            raised.append(error)
        with contextlib.suppress(RuntimeError):  # the run is over and its loop is closed
            loop.call_soon_threadsafe(done.set)

    threading.Thread(target=work, daemon=True).start()
    await done.wait()
    if raised:
        raise raised[0]
    return returned[0]
