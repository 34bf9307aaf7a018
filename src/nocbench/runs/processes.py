"""Plays the episodes of a built-in agent on several cores. Such an agent computes and never waits."""

import asyncio
import os
import signal
import threading
from collections.abc import AsyncIterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager
from multiprocessing import parent_process

from nocbench.core.errors import NocbenchError
from nocbench.core.task import Task
from nocbench.core.transcript import Transcript
from nocbench.runs.runner import Player
from nocbench.runs.spread import RemotePlayer

_MOST_BY_DEFAULT = 8  # each holds its own networks
_EPISODES_WORTH_A_PROCESS = 16
_held: list[RemotePlayer] = []


def processes_for(episodes: int, concurrency: int | None) -> int:
    cores = os.cpu_count() or 1
    return min(cores, concurrency or _MOST_BY_DEFAULT, episodes // _EPISODES_WORTH_A_PROCESS)


@asynccontextmanager
async def process_player(processes: int, remote: RemotePlayer) -> AsyncIterator[Player]:
    pool = ProcessPoolExecutor(processes, initializer=_hold, initargs=(remote,))

    async def player(task: Task, repeat: int) -> Transcript:
        try:
            return await asyncio.wrap_future(pool.submit(_play, task.id, task.lang, repeat))
        except BrokenExecutor:
            raise NocbenchError(
                "A process that played episodes died, perhaps for lack of memory. The finished episodes "
                "are kept; the same command resumes, and --concurrency 1 needs less memory."
            ) from None

    try:
        yield player
    finally:
        pool.shutdown(cancel_futures=True)


def _hold(remote: RemotePlayer) -> None:
    _held.append(remote)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A process that outlived a killed run would keep the lock on its folder."""
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _play(task_id: str, lang: str, repeat: int) -> Transcript:
    return _held[0](task_id, lang, repeat)
