"""A model server, reached through its maker's SDK, with retries that do not count against the agent."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

from nocbench.agents.base import FatalError, OutageError
from nocbench.agents.models.failures import CURES, Cause, Failure, refusal
from nocbench.agents.secrets import HIDDEN, public_url, redact
from nocbench.core.episode import Episode
from nocbench.core.errors import InputError, NocbenchError

DEFAULT_RETRIES = (
    10  # about a minute; a server that fails one request in five fails them all once in 50 million
)
FIRST_WAIT, LONGEST_WAIT = 0.25, 10.0  # seconds
_LONGEST_RETRY_AFTER = 600.0  # a longer one is a daily quota, better met by a resume
_RETRIES_IF_NEVER_REACHED = 3  # more likely a wrong address than an outage
_CONNECT_SECONDS, _REPLY_SECONDS = 15.0, 1800.0
_SHORTEST_REAL_KEY = 16


class ContextFullError(NocbenchError):
    """The conversation no longer fits the model's context."""


@dataclass(frozen=True, slots=True)
class Api:
    sdk: ModuleType
    client: Callable[..., Any]
    """The SDK's asynchronous client, given its address and key."""
    url: str
    path: str
    key: str
    key_variable: str
    reply_field: str
    """Every good reply has it."""


class Endpoint:
    def __init__(self, api: Api, retries: int | None) -> None:
        _check_url(api.url)
        if retries is not None and retries < 0:
            raise InputError(f"the number of retries is {retries}", cure="Give 0 or more.")
        if not (api.key.isascii() and api.key.isprintable()):
            raise InputError(
                f"{api.key_variable} holds a character that no key has", cure="Copy the key again."
            )
        self.api, self.url = api, public_url(api.url)
        self._retries = DEFAULT_RETRIES if retries is None else retries
        self._client: Any = None
        self._reached = self._worked = self._down = False

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        timeout = self.api.sdk.Timeout(_REPLY_SECONDS, connect=_CONNECT_SECONDS)
        async with self.api.client(max_retries=0, timeout=timeout) as self._client:
            yield

    async def ask(self, body: bytes, episode: Episode, first_turn: bool) -> dict[str, Any]:
        tries = 0
        while True:
            started = time.monotonic()
            reply = await self._post(body)
            if not isinstance(reply, Failure):
                self._reached, self._worked, self._down = True, True, False
                return reply
            self._reached |= reply.status is not None
            self._raise_unless_passing(reply, first_turn)
            wait = self._wait_before_retry(reply, tries)
            tries += 1
            episode.excuse(time.monotonic() - started + wait)
            await asyncio.sleep(wait)

    async def _post(self, body: bytes) -> dict[str, Any] | Failure:
        """The SDK's raw path: its typed one would check and copy the whole history on every turn."""
        sdk, key = self.api.sdk, self.api.key
        try:
            content: bytes = await self._client.post(self.api.path, cast_to=bytes, content=body)
        except sdk.APIStatusError as error:
            return refusal(error.status_code, error.body, error.response.headers)
        except sdk.APIConnectionError as error:
            return Failure(Cause.PASSING, f"no reply: {redact(str(error.__cause__ or '') or str(error))}")
        if len(key) >= _SHORTEST_REAL_KEY:
            content = content.replace(key.encode(), HIDDEN.encode())
        try:
            reply = json.loads(content.decode("utf-8", "replace"))
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            return Failure(Cause.PASSING, "the reply is not a JSON object", 200)
        parts = reply.get(self.api.reply_field)
        if isinstance(parts, list) and all(isinstance(part, dict) for part in parts):
            # OpenRouter reports a provider's failure with status 200, in the body or in its one choice.
            if not (parts and parts[0].get("error")) and (parts or reply.get("stop_reason")):
                return reply
            reply = parts[0] if parts else reply
        code = reply["error"].get("code") if isinstance(reply.get("error"), dict) else None
        if reply.get("error"):
            return refusal(code if isinstance(code, int) and code >= 400 else 502, reply, {})
        return Failure(Cause.PASSING, f"the reply has no {self.api.reply_field}", 200)

    def _raise_unless_passing(self, failure: Failure, first_turn: bool) -> None:
        if failure.cause is Cause.PASSING:
            return
        if failure.cause is Cause.CONTEXT:
            raise ContextFullError(f"the model's context is full ({failure.description})")
        # Once a request has worked the settings are right, and only a withdrawn key fails them all.
        if failure.status == 401 or (failure.cause in CURES and first_turn and not self._worked):
            cure = CURES[failure.cause].format(key=self.api.key_variable)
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
