"""Work on several of this machine's cores, for the command line."""

import asyncio
import gc
import os
import signal
import threading
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from multiprocessing import parent_process
from typing import Any, TypeVar

from nocbench.core.errors import NocbenchError
from nocbench.core.task import Task
from nocbench.core.transcript import Transcript

T = TypeVar("T")
R = TypeVar("R")

_MOST_BY_DEFAULT = 8  # each holds its own networks
_JOBS_WORTH_A_PROCESS = 16
_AHEAD = 8  # jobs for each process, so that a long one leaves no other process idle
_held: list[Callable[..., Any]] = []


def processes_for(jobs: int, wanted: int | None) -> int:
    return min(os.cpu_count() or 1, wanted or _MOST_BY_DEFAULT, jobs // _JOBS_WORTH_A_PROCESS)


@asynccontextmanager
async def process_player(
    processes: int, play: Callable[[str, str, int], Transcript]
) -> AsyncIterator[Callable[[Task, int], Awaitable[Transcript]]]:
    """`play` takes a task's id, its language and the repeat."""
    with _pool(processes, play) as start:
        yield lambda task, repeat: asyncio.wrap_future(start(task.id, task.lang, repeat))


@contextmanager
def process_map(processes: int, function: Callable[[T], R]) -> Iterator[Callable[[Iterable[T]], Iterator[R]]]:
    """Gives `map` with this function. It runs only a little ahead of its reader."""
    if processes < 2:
        yield partial(map, function)
        return

    def mapped(items: Iterable[T]) -> Iterator[R]:
        running: deque[Future[R]] = deque()
        try:
            for item in items:
                running.append(start(item))
                if len(running) > _AHEAD * processes:
                    yield running[0].result()
                    running.popleft()
            while running:
                yield running[0].result()
                running.popleft()
        finally:  # after a failure, no job may go on writing while the caller clears up
            wait([job for job in running if not job.cancel()])

    with _pool(processes, function) as start:
        yield mapped


@contextmanager
def _pool(processes: int, function: Callable[..., R]) -> Iterator[Callable[..., Future[R]]]:
    """Each process gets the function, with its data, once."""
    pool = ProcessPoolExecutor(processes, initializer=_hold, initargs=(function,))
    try:
        yield partial(pool.submit, _call_held)
    except BrokenExecutor:
        raise NocbenchError(
            "One of nocbench's processes died, perhaps for lack of memory. Give the same command again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _hold(function: Callable[..., Any]) -> None:
    _held.append(function)
    gc.freeze()  # or the suite is searched for garbage again and again, which also copies its pages
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A process that outlived a killed run would keep the lock on its folder."""
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _call_held(*arguments: Any) -> Any:
    return _held[0](*arguments)
