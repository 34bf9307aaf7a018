"""A model server, reached through its maker's SDK."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from nocbench.agents.models.failures import Cause, Failure, refusal
from nocbench.agents.models.retries import Retrier
from nocbench.agents.secrets import HIDDEN, redact
from nocbench.core.episode import Episode
from nocbench.core.errors import InputError

_CONNECT_SECONDS, _REPLY_SECONDS = 15.0, 1800.0
_SHORTEST_REAL_KEY = 16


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
        self._retrier = Retrier(api.url, api.key_variable, retries)
        if not (api.key.isascii() and api.key.isprintable()):
            raise InputError(
                f"{api.key_variable} holds a character that no key has", cure="Copy the key again."
            )
        self.api, self.url = api, self._retrier.url
        self._client: Any = None

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        timeout = self.api.sdk.Timeout(_REPLY_SECONDS, connect=_CONNECT_SECONDS)
        async with self.api.client(max_retries=0, timeout=timeout) as self._client:
            yield

    async def ask(self, body: bytes, episode: Episode, first_turn: bool) -> dict[str, Any]:
        return await self._retrier.ask(lambda: self._post(body), episode, first_turn)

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
