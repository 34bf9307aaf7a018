"""What the runner needs of an agent."""

import asyncio
import math
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path

from nocbench.core.episode import Episode
from nocbench.core.errors import InputError, NocbenchError
from nocbench.core.kind import Kind
from nocbench.core.suite import Suite
from nocbench.core.task import Json
from nocbench.core.transcript import Status, Transcript

_SECONDS_TO_CLEAN_UP = 10
_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_TO_NOTICE = 3  # that its episode has ended, and to stop by itself


class OutageError(NocbenchError):
    """Not the agent's doing. The episode ends as `error`, and a resume tries it again."""


class FatalError(NocbenchError):
    """Every episode would fail like this, as with a wrong key. The run stops at once."""


@dataclass(frozen=True, slots=True)
class AgentOptions:
    """Plain data, each field named as its flag. None leaves the choice to the agent or its server."""

    base_url: str | None = None
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = None
    reasoning_effort: str | None = None
    extra_body: Json | None = field(default=None, hash=False)
    tool_protocol: str | None = None
    retries: int | None = None
    sandbox: str | None = None
    agent_command: str | None = None
    mount: Sequence[str] | None = field(default=None, hash=False)
    api: str | None = None

    def given(self) -> dict[str, object]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

    def allow_only(self, agent: str, *names: str) -> None:
        """Refuse an option that the agent would ignore, since the run would seem to have used it."""
        for name in self.given():
            if name not in names:
                flag = "--" + name.replace("_", "-")
                raise InputError(f"{flag} does not apply to the agent {agent}", cure="Leave it out.")


class Agent(ABC):
    """Made by a function of its name and `AgentOptions`, so that a cluster worker can make it again."""

    name: str
    trusted: bool = False
    """It could reach the truth, so its scores rest on its good faith. The results say so."""
    version: str = ""
    """Of the harness, or a digest of a function's source. A resume needs the same."""
    concurrency: int = 8
    """Episodes at a time, unless the user says otherwise."""
    built_in: bool = False
    """It only computes, so it gains from more processes and not from more threads."""
    counts_tokens: bool = False
    """Its requests to a model pass through nocbench."""

    @property
    def settings(self) -> Json:
        """All else that can change the scores. Stored, so it holds no secret; a resume needs the same."""
        return {}

    def check(self, kinds: Collection[Kind]) -> None:
        """Raise `InputError` if the agent cannot take these kinds of task. Nothing is stored yet."""
        return

    def begin(self, suite: Suite) -> None:
        """Called before `session`. Only the oracle may look at the suite, which holds the truth."""
        return

    def withhold(self, paths: Collection[Path]) -> None:
        """These hold the truth, so a sandbox must not show them. Called before `session`."""
        return

    @asynccontextmanager
    async def session(self) -> AsyncIterator[None]:
        """Holds what all episodes share, such as connections, while they run."""
        yield

    @abstractmethod
    async def attempt(self, episode: Episode) -> str | None:
        """Work on the episode and return the final message. Cancelled at the episode's deadline.

        To end in another way, call `episode.close`, or raise `OutageError` or `FatalError`.
        """


async def play(agent: Agent, episode: Episode) -> Transcript:
    """One episode from its start to its end, within its time limit."""
    attempt = asyncio.ensure_future(agent.attempt(episode))
    try:
        # A loop, because the deadline moves, and an agent may go on after a limit has ended its episode.
        while not (attempt.done() or episode.closed or (episode.overdue and not episode.awaits_server)):
            left = None if episode.overdue else episode.seconds_left
            await asyncio.wait([attempt], timeout=min(left or math.inf, _SECONDS_BETWEEN_LOOKS))
        if episode.closed:
            await asyncio.wait([attempt], timeout=_SECONDS_TO_NOTICE)
    except asyncio.CancelledError:
        episode.close(Status.ERROR, reason="the run was stopped")  # so that a thread's next call fails
        await _stop(attempt)
        raise
    if not attempt.done():
        await _stop(attempt)
        return episode.time_out()
    try:
        return episode.answer(None if attempt.cancelled() else attempt.result())
    except OutageError as outage:
        return episode.close(Status.ERROR, reason=str(outage))
    except Exception as error:
        if isinstance(error, FatalError) or not episode.closed:
            raise
        return episode.answer(None)  # a limit or a failed tool ended it, and that ending stands


async def _stop(attempt: asyncio.Future[str | None]) -> None:
    attempt.cancel()
    await asyncio.wait([attempt], timeout=_SECONDS_TO_CLEAN_UP)
    if attempt.done() and not attempt.cancelled():
        attempt.exception()  # too late to matter; asking keeps asyncio from logging it
