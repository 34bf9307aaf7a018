"""The far side of the relay: the model's provider, with the real key."""

import contextlib
import json
import os
from collections.abc import AsyncIterator
from dataclasses import dataclass

import httpx2

from nocbench.agents.base import FatalError
from nocbench.agents.models.failures import Cause, Failure, refusal
from nocbench.agents.models.retries import Retrier
from nocbench.agents.secrets import redact
from nocbench.core.episode import Episode
from nocbench.core.errors import InputError
from nocbench.sandbox.relay import ModelRequest

_CONNECT_S = 15.0


@dataclass(frozen=True, slots=True)
class _Convention:
    """As in the maker's SDK."""

    key_variables: tuple[str, ...]
    url_variable: str
    default_url: str


CONVENTIONS = {
    "openai": _Convention(("OPENAI_API_KEY",), "OPENAI_BASE_URL", "https://api.openai.com/v1"),
    "anthropic": _Convention(
        ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"), "ANTHROPIC_BASE_URL", "https://api.anthropic.com"
    ),
}


class Provider:
    def __init__(self, name: str, base_url: str | None, retries: int | None) -> None:
        convention = CONVENTIONS[name]
        names = convention.key_variables
        self._variable = next((each for each in names if os.environ.get(each, "").strip()), names[0])
        self._key = os.environ.get(self._variable, "").strip()
        url = (base_url or os.environ.get(convention.url_variable) or convention.default_url).rstrip("/")
        self._usable = bool(self._key) or url != convention.default_url
        self._root = f"{url.removesuffix('/v1')}/v1" if name == "anthropic" else url
        self.retrier = Retrier(url, self._variable, retries)

    def check(self) -> None:
        if not self._usable:
            raise InputError(
                f"{self._variable} is not set", cure="Set it, or name your own server with --base-url."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(
                f"{self._variable} holds a character that no key has", cure="Copy the key again."
            )

    @contextlib.asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        timeout, limits = httpx2.Timeout(None, connect=_CONNECT_S), httpx2.Limits(max_connections=None)
        async with httpx2.AsyncClient(timeout=timeout, limits=limits) as self._client:
            yield

    async def send(self, request: ModelRequest, episode: Episode) -> httpx2.Response:
        try:
            self.check()
        except InputError as error:
            raise FatalError(f"The agent asked for a model, but {error}") from None
        return await self.retrier.ask(lambda: self._post(request), episode, False)

    async def _post(self, request: ModelRequest) -> httpx2.Response | Failure:
        headers = {**request.headers, "content-type": "application/json", **self._credential()}
        outgoing = self._client.build_request(
            "POST", self._root + request.route, headers=headers, content=request.body
        )
        try:
            reply = await self._client.send(outgoing, stream=True)
            if reply.is_success or not request.is_turn:
                return reply
            await reply.aread()
        except httpx2.HTTPError as error:
            return Failure(Cause.PASSING, f"no reply: {redact(str(error) or type(error).__name__)}")
        failure = read_failure(reply.status_code, reply.text, dict(reply.headers))
        # Any other refusal goes to the harness, which may shorten its history or drop a feature.
        return failure if failure.cause in (Cause.PASSING, Cause.BILLING) or failure.status == 401 else reply

    def _credential(self) -> dict[str, str]:
        if self._variable == "ANTHROPIC_API_KEY":
            return {"x-api-key": self._key or "none"}
        return {"authorization": f"Bearer {self._key or 'none'}"}


def read_failure(status: int, text: str, headers: dict[str, str] | None = None) -> Failure:
    try:
        return refusal(status, json.loads(text), headers or {})
    except ValueError:
        return refusal(status, text, headers or {})
