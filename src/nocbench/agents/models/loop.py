"""The agent loop: ask the model, run the calls that it asks for, and ask again until it answers."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

from nocbench.agents.base import Agent, AgentOptions
from nocbench.agents.models import markup
from nocbench.agents.models.endpoint import Endpoint
from nocbench.agents.models.markup import ToolCall
from nocbench.agents.models.retries import ContextFullError
from nocbench.agents.secrets import redact
from nocbench.core.episode import Episode
from nocbench.core.errors import InputError
from nocbench.core.task import Json
from nocbench.core.tools import Tool
from nocbench.core.transcript import Status, Usage

_SETTINGS = ("temperature", "top_p", "max_tokens", "reasoning_effort", "extra_body", "tool_protocol")
_OUR_FIELDS = ("model", "messages", "tools", "stream")


@dataclass(frozen=True, slots=True)
class ModelReply:
    text: str
    reasoning: str
    calls: Sequence[ToolCall]
    usage: Usage | None
    cut_short: bool
    """It reached the limit of output tokens."""
    message: Json
    """What goes back into the history, reasoning included."""


class Wire(ABC):
    """One API's shapes for requests and replies."""

    @abstractmethod
    def fields(self, options: AgentOptions) -> dict[str, Any]:
        """The request's sampling and reasoning settings."""

    @abstractmethod
    def tool(self, tool: Tool) -> Json: ...

    @abstractmethod
    def read(self, reply: dict[str, Any]) -> ModelReply: ...

    @abstractmethod
    def results(self, calls: Sequence[ToolCall], outputs: Sequence[str]) -> list[Json]: ...

    def user(self, text: str) -> Json:
        return {"role": "user", "content": text}

    def as_newest(self, message: Json) -> Json:
        """The message as it is sent while it is the last, where that differs."""
        return message


class History:
    """Each message is encoded once, so a turn costs the same however long the conversation is."""

    def __init__(self, wire: Wire, fields: Json) -> None:
        self._wire = wire
        self._encoded = bytearray(_encode(fields)[:-1] + b',"messages":[')

    def request(self, *messages: Json) -> bytes:
        """Add the messages, and return the body of the next request."""
        *earlier, last = messages
        for message in earlier:
            self._encoded += _encode(message) + b","
        plain, newest = _encode(last), self._wire.as_newest(last)
        body = b"".join((self._encoded, plain if newest is last else _encode(newest), b"]}"))
        self._encoded += plain + b","
        return body


class ModelAgent(Agent):
    def __init__(
        self, provider: str, model: str, wire: Wire, endpoint: Endpoint, options: AgentOptions
    ) -> None:
        self.name = f"{provider}/{model}"
        options.allow_only(self.name, "base_url", "retries", *_SETTINGS)
        _check(options)
        self._wire, self._endpoint, self._options = wire, endpoint, options
        fields = {"model": model, **wire.fields(options), **(options.extra_body or {})}
        self._fields = {name: value for name, value in fields.items() if value is not None}

    @property
    def settings(self) -> Json:
        given = {name: value for name, value in self._options.given().items() if name in _SETTINGS}
        shown: Json = json.loads(redact(json.dumps(given)))
        return {"base_url": self._endpoint.url, "tool_protocol": "native", **shown}

    def session(self) -> AbstractAsyncContextManager[None]:  # type: ignore[override]
        return self._endpoint.connected()

    async def attempt(self, episode: Episode) -> str | None:
        try:
            return await self._converse(episode)
        except ContextFullError as full:
            episode.close(Status.LIMIT, reason=str(full))
            return None

    async def _converse(self, episode: Episode) -> str | None:
        wire = self._wire
        history, prompt = self._opening(episode)
        reply = wire.read(await self._endpoint.ask(history.request(wire.user(prompt)), episode, True))
        while True:
            episode.add_turn(reply.text, reply.reasoning, reply.usage)
            calls = reply.calls or self._calls_in_text(reply, episode.tools)
            if not calls:
                break
            outputs = [episode.invoke(call.name, call.arguments).output for call in calls]
            results = (
                wire.results(calls, outputs) if reply.calls else [wire.user(markup.tool_responses(outputs))]
            )
            reply = wire.read(
                await self._endpoint.ask(history.request(reply.message, *results), episode, False)
            )
        if reply.cut_short:
            episode.close(Status.LIMIT, reason="the reply reached the limit of output tokens")
        return reply.text

    def _opening(self, episode: Episode) -> tuple[History, str]:
        # No tool_choice is sent: some providers refuse it, and its default is what we want.
        if self._options.tool_protocol == "text":
            return History(self._wire, self._fields), markup.text_protocol(episode.tools) + episode.prompt
        tools = [self._wire.tool(tool) for tool in episode.tools]
        return History(self._wire, self._fields | {"tools": tools}), episode.prompt

    @staticmethod
    def _calls_in_text(reply: ModelReply, tools: Sequence[Tool]) -> list[ToolCall]:
        """With no text at all, a server has put the call into the reasoning."""
        return [] if reply.cut_short else markup.calls_in_text(reply.text or reply.reasoning, tools)


def count(usage: object, *path: str) -> int:
    """A figure of a reply's `usage`, or 0 where the server leaves it out."""
    for key in path:
        usage = usage.get(key) if isinstance(usage, dict) else None
    return int(usage) if isinstance(usage, int | float) and 0 <= usage < math.inf else 0


def _check(options: AgentOptions) -> None:
    if options.tool_protocol not in (None, "native", "text"):
        raise InputError(f"there is no tool protocol {options.tool_protocol!r}", cure="Give native or text.")
    if ours := [name for name in _OUR_FIELDS if name in (options.extra_body or {})]:
        raise InputError(f"--extra-body may not set {ours[0]!r}", cure="Leave it out: nocbench sets it.")
    for name, low, high in (("temperature", 0, 1000), ("top_p", 0, 1), ("max_tokens", 1, 10**9)):
        if (value := getattr(options, name)) is not None and not low <= value <= high:
            raise InputError(
                f"--{name.replace('_', '-')} is {value}", cure=f"Give a number from {low} to {high:,}."
            )


def _encode(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace")
