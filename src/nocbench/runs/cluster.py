"""Work spread over Dask workers. They compute and return; only the caller writes files."""

import asyncio
import logging
import math
import os
import re
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar

import cloudpickle
from distributed import Client, KilledWorker, LocalCluster, WorkerPlugin, get_worker

import nocbench
from nocbench.agents.base import OutageError
from nocbench.core.errors import InputError, NocbenchError

T = TypeVar("T")
R = TypeVar("R")

_LOCAL = re.compile(r"local(?::([1-9][0-9]{0,2}))?")
_CONNECT_SECONDS = 30
_BATCHES_FOR_EACH_WORKER, _LARGEST_BATCH = 8, 32  # a Dask task costs a few milliseconds


class _Held(WorkerPlugin):
    """A function with its data, sent once to every worker, those that join or restart later included."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._version, self._pickled = nocbench.__version__, cloudpickle.dumps(function)

    def setup(self, worker: Any) -> None:
        if self._version != nocbench.__version__:
            problem = f"a worker has nocbench {nocbench.__version__}, and this is {self._version}"
            raise InputError(problem, cure="Install the same version on every worker.")
        self.function = cloudpickle.loads(self._pickled)

    async def teardown(self, worker: Any) -> None:
        if close := getattr(getattr(self, "function", None), "close", None):
            await asyncio.to_thread(close)


def _call_held(name: str, *arguments: Any) -> Any:
    held: Any = get_worker().plugins[name]
    return held.function(*arguments)


def _apply(function: Callable[[T], R], batch: list[T]) -> list[R]:
    return [function(item) for item in batch]


class Cluster:
    def __init__(self, client: Any, workers: int) -> None:
        self._client, self.workers = client, workers

    @contextmanager
    def holding(self, function: Callable[..., R]) -> Iterator[Callable[..., Future[R]]]:
        """Gives a function that starts `function` on some worker. Its `close`, if any, runs at the end."""
        name = f"nocbench-{uuid.uuid4().hex}"
        executor = self._client.get_executor(pure=False)
        try:
            self._client.register_plugin(_Held(function), name=name)
            yield partial(executor.submit, _call_held, name)
        except ModuleNotFoundError as error:
            raise InputError(f"a worker lacks {error.name}", cure="Install it on every worker.") from error
        finally:
            if self._client.status == "running":
                executor.shutdown(wait=False)
                self._client.unregister_worker_plugin(name)

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """As the built-in `map`, in order. It runs only a little ahead of its reader."""
        listed = list(items)
        size = min(_LARGEST_BATCH, math.ceil(len(listed) / self.workers / _BATCHES_FOR_EACH_WORKER)) or 1
        running: deque[Future[list[R]]] = deque()
        with self.holding(partial(_apply, function)) as start:
            for first in range(0, len(listed), size):
                running.append(start(listed[first : first + size]))
                if len(running) > 3 * self.workers:
                    yield from result_of(running.popleft())
            while running:
                yield from result_of(running.popleft())


def result_of(future: Future[R]) -> R:
    """Dask repeats the work of a worker that dies, and gives up on work that seems to be the cause."""
    try:
        return future.result()
    except KilledWorker:
        raise OutageError("every worker that took this task died") from None
    except (CancelledError, ConnectionError):
        raise NocbenchError("The connection to the cluster was lost. What was stored is kept.") from None


@contextmanager
def connect(address: str, concurrency: int | None = None, threads: int = 1) -> Iterator[Cluster]:
    """`local[:N]` starts workers, each with `threads` threads or else its share of `concurrency`."""
    with ExitStack() as stack:
        if local := _LOCAL.fullmatch(address):
            workers = int(local[1] or os.cpu_count() or 1)
            threads = math.ceil(concurrency / workers) if concurrency else threads
            client = stack.enter_context(
                Client(stack.enter_context(_local(workers, threads)), set_as_default=False)
            )
        else:
            client = stack.enter_context(_remote(address))
            workers = len(client.nthreads())
        yield Cluster(client, workers)


def _local(workers: int, threads: int) -> Any:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=threads,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",  # even without a dashboard the scheduler serves its health here
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )


def _remote(address: str) -> Any:
    cure = "Give local, local:N, or the address of a running Dask scheduler, such as tcp://HOST:8786."
    if address.startswith("local:") or not re.fullmatch(r"(\w+://)?\S+:\d{1,5}", address):
        raise InputError(f"{address!r} is not a cluster", cure=cure)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"the cluster at {address} cannot be reached: {error}", cure=cure) from None
    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(
            f"the cluster at {address} has no workers", cure="Start some with: dask worker"
        ) from None
    return client
