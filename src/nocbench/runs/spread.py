"""What `--cluster` gives a command: a player of episodes, or a `map`. Dask is imported on demand."""

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from nocbench.agents.base import AgentOptions, FatalError, OutageError
from nocbench.agents.names import make_agent
from nocbench.core.episode import EpisodeOptions
from nocbench.core.errors import missing_extra
from nocbench.core.kind import AgentFunction
from nocbench.core.suite import Mapper, Suite
from nocbench.core.task import Task
from nocbench.core.transcript import Status, Transcript
from nocbench.runs.runner import Player, local_player
from nocbench.runs.settings import AgentRecord

if TYPE_CHECKING:
    from nocbench.runs.cluster import Cluster

T = TypeVar("T")
_STARTING = threading.Lock()


def open_cluster(
    address: str, concurrency: int | None = None, threads: int = 1
) -> contextlib.AbstractContextManager["Cluster"]:
    if find_spec("distributed") is None:
        raise missing_extra("--cluster", "cluster")
    from nocbench.runs.cluster import connect

    return connect(address, concurrency, threads)


@contextlib.contextmanager
def mapper(address: str | None) -> Iterator[Mapper]:
    """The built-in `map`, or its equal on a cluster."""
    if address is None:
        yield map
    else:
        with open_cluster(address) as cluster:
            yield cluster.map


@dataclass
class RemotePlayer:
    """All that a worker needs to make the agent itself and play episodes. It uses its own keys."""

    suite: Suite
    agent: str | AgentFunction | None
    agent_options: AgentOptions
    record: AgentRecord
    options: EpisodeOptions
    withheld: Sequence[Path]
    _running: tuple[asyncio.AbstractEventLoop, Player, contextlib.AsyncExitStack] | None = None

    def __call__(self, task_id: str, lang: str, repeat: int) -> Transcript:
        with _STARTING:
            loop, player, _ = self._running = self._running or self._start()
        return _wait_for(player(self.suite.task(task_id, lang), repeat), loop)

    def _start(self) -> tuple[asyncio.AbstractEventLoop, Player, contextlib.AsyncExitStack]:
        agent = make_agent(self.agent, self.agent_options)
        agent.check(self.suite.kinds)
        found = AgentRecord(agent.name, agent.trusted, agent.version, agent.settings)
        if not callable(self.agent) and found != self.record:
            raise FatalError(f"A worker has another agent than the run: {found}, against {self.record}.")
        agent.withhold(self.withheld)
        # One loop for all of the worker's threads, since the agent's connections belong to a loop.
        loop, stack = asyncio.new_event_loop(), contextlib.AsyncExitStack()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        player = _wait_for(stack.enter_async_context(local_player(self.suite, agent, self.options)), loop)
        return loop, player, stack

    def close(self) -> None:
        if self._running:
            loop, _, stack = self._running
            _wait_for(_wind_down(stack), loop)
            loop.call_soon_threadsafe(loop.stop)


@contextlib.asynccontextmanager
async def cluster_player(cluster: "Cluster", remote: RemotePlayer) -> AsyncIterator[Player]:
    from nocbench.runs.cluster import result_of

    async def player(start: Callable[..., Future[Transcript]], task: Task, repeat: int) -> Transcript:
        future, done, loop = start(task.id, task.lang, repeat), asyncio.Event(), asyncio.get_running_loop()
        future.add_done_callback(lambda _: loop.is_closed() or loop.call_soon_threadsafe(done.set))
        await done.wait()
        try:
            return result_of(future)
        except OutageError as outage:
            return Transcript(task.id, task.lang, repeat, Status.ERROR, reason=str(outage))

    with cluster.holding(remote) as start:
        yield lambda task, repeat: player(start, task, repeat)


async def _wind_down(stack: contextlib.AsyncExitStack) -> None:
    """A run that is stopped must not leave episodes running on a cluster that lives on."""
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
    await stack.aclose()


def _wait_for(work: Awaitable[T], loop: asyncio.AbstractEventLoop) -> T:
    async def awaited() -> T:
        return await work

    return asyncio.run_coroutine_threadsafe(awaited(), loop).result()
