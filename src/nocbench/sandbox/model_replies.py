"""Reads a model's reply as it passes through the relay, streamed or whole, in each of the three APIs."""

from abc import ABC, abstractmethod
from typing import Any

from nocbench.core.transcript import Usage


class ReplyReader(ABC):
    def __init__(self) -> None:
        self.text = self.reasoning = self.error = ""
        self.usage: Usage | None = None
        self.acted = False
        """From here on the client may act on the reply: a tool call has begun, or the reply has ended."""
        self.complete = False

    @abstractmethod
    def read(self, event: Any) -> None:
        """Take one event of a stream, or a whole reply."""


class ResponsesReader(ReplyReader):
    def read(self, event: Any) -> None:
        kind = _text(event, "type")
        if kind.startswith("response.output_item."):
            self.acted |= _text(event, "item", "type") not in ("message", "reasoning")
            if kind.endswith(".done"):
                self._read_item(event.get("item"))
        elif kind in ("error", "response.failed"):
            self.acted, self.error = True, str(_at(event, "response", "error") or event)
        elif kind in ("response.completed", "response.incomplete", ""):
            self._read_response(event.get("response", event))

    def _read_response(self, response: Any) -> None:
        self.acted = self.complete = True
        if not (self.text or self.reasoning):
            for item in _list(response, "output"):
                self._read_item(item)
        self.usage = _openai_usage(_at(response, "usage"), "input", "output")

    def _read_item(self, item: Any) -> None:
        text = "".join(_text(part, "text") for part in _list(item, "content") or _list(item, "summary"))
        if _text(item, "type") == "reasoning":
            self.reasoning += text
        else:
            self.text += text


class ChatReader(ReplyReader):
    def read(self, event: Any) -> None:
        if event.get("error"):
            self.acted, self.error = True, str(event["error"])
        for choice in _list(event, "choices")[:1]:
            message = _at(choice, "delta") or _at(choice, "message")
            self.text += _text(message, "content")
            self.reasoning += _text(message, "reasoning_content") or _text(message, "reasoning")
            self.complete |= bool(_at(choice, "finish_reason") or _at(choice, "message"))
            self.acted |= self.complete or bool(_at(message, "tool_calls"))
        self.usage = _openai_usage(event.get("usage"), "prompt", "completion") or self.usage


class MessagesReader(ReplyReader):
    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[str, int] = {}

    def read(self, event: Any) -> None:
        kind = _text(event, "type")
        if kind == "error":
            self.acted, self.error = True, str(event.get("error"))
        for block in (*_list(event, "content"), event.get("content_block"), event.get("delta")):
            self.text += _text(block, "text")
            self.reasoning += _text(block, "thinking")
            self.acted |= _text(block, "type") == "tool_use"
        self.complete |= kind in ("message", "message_delta", "message_stop")
        self.acted |= self.complete
        usage = event.get("usage") or _at(event, "message", "usage")
        if isinstance(usage, dict):  # running totals, of which an event may give only some
            self._counts |= {key: count for key, count in usage.items() if isinstance(count, int) and count}
            cached = _count(self._counts, "cache_read_input_tokens")
            fresh = _count(self._counts, "input_tokens") + _count(self._counts, "cache_creation_input_tokens")
            self.usage = Usage(fresh + cached, _count(self._counts, "output_tokens"), cached)


def _openai_usage(usage: Any, sent: str, written: str) -> Usage | None:
    if not isinstance(usage, dict) or not usage:
        return None
    return Usage(
        _count(usage, f"{sent}_tokens"),
        _count(usage, f"{written}_tokens"),
        _count(usage, f"{sent}_tokens_details", "cached_tokens"),
        _count(usage, f"{written}_tokens_details", "reasoning_tokens"),
    )


def _at(value: Any, *keys: str) -> Any:
    """Compatible servers leave out or nullify anything, so every step may fail."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any, *keys: str) -> str:
    return found if isinstance(found := _at(value, *keys), str) else ""


def _count(value: Any, *keys: str) -> int:
    return found if isinstance(found := _at(value, *keys), int) else 0


def _list(value: Any, *keys: str) -> list[Any]:
    return found if isinstance(found := _at(value, *keys), list) else []
