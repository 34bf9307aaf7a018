"""Retries of a model server's failures, which do not count against the agent."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import urlsplit

from nocbench.agents.base import FatalError, OutageError
from nocbench.agents.models.failures import CURES, Cause, Failure
from nocbench.agents.secrets import public_url
from nocbench.core.episode import Episode
from nocbench.core.errors import InputError, NocbenchError

T = TypeVar("T")

DEFAULT_RETRIES = 10  # about a minute; if one request in five fails, all eleven do once in 50 million
FIRST_WAIT, LONGEST_WAIT = 0.25, 10.0  # seconds
_LONGEST_RETRY_AFTER = 600.0  # a longer one is a daily quota, better met by a resume
_RETRIES_IF_NEVER_REACHED = 3  # more likely a wrong address than an outage


class ContextFullError(NocbenchError):
    """The conversation no longer fits the model's context."""


class Retrier:
    """One for all episodes of a run, since what they learn of the server's health is shared."""

    def __init__(self, url: str, key_variable: str, retries: int | None) -> None:
        _check_url(url)
        if retries is not None and retries < 0:
            raise InputError(f"the number of retries is {retries}", cure="Give 0 or more.")
        self.url, self._key_variable = public_url(url), key_variable
        self._retries = DEFAULT_RETRIES if retries is None else retries
        self._reached = self._worked = self._down = False

    async def ask(self, post: Callable[[], Awaitable[T | Failure]], episode: Episode, first_turn: bool) -> T:
        tries = 0
        while True:
            started = time.monotonic()
            reply = await post()
            if not isinstance(reply, Failure):
                self._reached, self._worked, self._down = True, True, False
                return reply
            self._reached |= reply.status is not None
            self.raise_unless_passing(reply, first_turn)
            wait = self._wait_before_retry(reply, tries)
            tries += 1
            episode.excuse(time.monotonic() - started + wait)
            await asyncio.sleep(wait)

    def raise_unless_passing(self, failure: Failure, first_turn: bool) -> None:
        if failure.cause is Cause.PASSING:
            return
        if failure.cause is Cause.CONTEXT:
            raise ContextFullError(f"the model's context is full ({failure.description})")
        # Once a request has worked the settings are right, and only a withdrawn key fails them all.
        if failure.status == 401 or (failure.cause in CURES and first_turn and not self._worked):
            cure = CURES[failure.cause].format(key=self._key_variable)
            raise FatalError(f"{self.url} refused the request: {failure.description}. {cure}")
        raise OutageError(f"{self.url}: {failure.description}")

    def _wait_before_retry(self, failure: Failure, tries: int) -> float:
        """After one request has used up its retries, the others get none until the server answers again."""
        allowed = self._retries if self._reached else min(self._retries, _RETRIES_IF_NEVER_REACHED)
        asked = failure.retry_after
        if (
            (self._down and asked is None and tries == 0)
            or tries >= allowed
            or (asked or 0) > _LONGEST_RETRY_AFTER
        ):
            self._down = True
            raise OutageError(f"{self.url}: {failure.description}")
        if asked is not None:
            return asked * random.uniform(1.0, 1.1)
        return min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** min(tries, 20)) * random.uniform(0.75, 1.25)


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        valid = False
    if not valid:
        raise InputError(
            "the model server's address is not a URL", cure="Write it as http://localhost:8000/v1."
        )
