"""`anthropic/MODEL`: the Messages API."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import anthropic

from nocbench.agents.base import AgentOptions
from nocbench.agents.models import markup
from nocbench.agents.models.endpoint import Api, Endpoint
from nocbench.agents.models.loop import ModelAgent, ModelReply, Wire, count
from nocbench.agents.models.markup import ToolCall
from nocbench.core.errors import InputError
from nocbench.core.task import Json
from nocbench.core.tools import Tool
from nocbench.core.transcript import Usage

_KEY, _TOKEN, _DEFAULT_URL = "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "https://api.anthropic.com"
_DEFAULT_MAX_TOKENS = 16_000  # the API has no default


def messages_agent(model: str, options: AgentOptions) -> ModelAgent:
    url = options.base_url or os.environ.get("ANTHROPIC_BASE_URL") or _DEFAULT_URL
    url = url.rstrip("/").removesuffix("/v1")  # the path has it
    variable = _TOKEN if os.environ.get(_TOKEN) and not os.environ.get(_KEY) else _KEY
    key = os.environ.get(variable, "").strip()
    if not key and url == _DEFAULT_URL:
        raise InputError(f"{_KEY} is not set", cure="Set it, or name your own server with --base-url.")
    credential: dict[str, Any] = {"auth_token" if variable == _TOKEN else "api_key": key or "none"}
    client = partial(anthropic.AsyncAnthropic, base_url=url, **credential)
    endpoint = Endpoint(
        Api(anthropic, client, url, "/v1/messages", key, variable, "content"), options.retries
    )
    return ModelAgent("anthropic", model, MessagesWire(), endpoint, options)


class MessagesWire(Wire):
    def fields(self, options: AgentOptions) -> dict[str, Any]:
        """An effort that is a number is a budget of thinking tokens, for the models that take one."""
        effort = options.reasoning_effort or ""
        budget = int(effort) if effort.isdecimal() else 0
        fields: dict[str, Any] = {
            "max_tokens": options.max_tokens or _DEFAULT_MAX_TOKENS + budget,
            "temperature": options.temperature,
            "top_p": options.top_p,
        }
        if effort in ("none", "0"):
            fields["thinking"] = {"type": "disabled"}
        elif budget:
            fields["thinking"] = {"type": "enabled", "budget_tokens": budget}
        elif effort:
            fields |= {"thinking": {"type": "adaptive"}, "output_config": {"effort": effort}}
        return fields

    def tool(self, tool: Tool) -> Json:
        return {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}

    def user(self, text: str) -> Json:
        return {"role": "user", "content": [{"type": "text", "text": text}]}

    def as_newest(self, message: Json) -> Json:
        """A cache mark on the newest block lets the next turn read the whole history from the cache."""
        *earlier, last = message["content"]
        return {**message, "content": [*earlier, last | {"cache_control": {"type": "ephemeral"}}]}

    def read(self, reply: dict[str, Any]) -> ModelReply:
        blocks = reply["content"]

        def joined(kind: str) -> str:
            return "".join(str(block.get(kind) or "") for block in blocks if block.get("type") == kind)

        thought, text = markup.split_reasoning(markup.without_invented_responses(joined("text")))
        calls = [
            ToolCall(str(block.get("name")), markup.parse_arguments(block.get("input")), str(block.get("id")))
            for block in blocks
            if block.get("type") == "tool_use"
        ]
        # Thinking goes back with its signature. An empty text block may come from the API but not return.
        kept = [
            block for block in blocks if block.get("type") != "text" or str(block.get("text") or "").strip()
        ]
        cut_short = reply.get("stop_reason") in ("max_tokens", "model_context_window_exceeded")
        message = {"role": "assistant", "content": kept}
        return ModelReply(
            text, joined("thinking") or thought, calls, _usage(reply.get("usage")), cut_short, message
        )

    def results(self, calls: Sequence[ToolCall], outputs: Sequence[str]) -> list[Json]:
        pairs = zip(calls, outputs, strict=True)
        blocks = [
            {"type": "tool_result", "tool_use_id": call.id, "content": output} for call, output in pairs
        ]
        return [{"role": "user", "content": blocks}]


def _usage(usage: object) -> Usage | None:
    """The API leaves cached tokens out of its input, and `Usage` counts them in."""
    cached = count(usage, "cache_read_input_tokens")
    read = count(usage, "input_tokens") + count(usage, "cache_creation_input_tokens") + cached
    thinking = count(usage, "output_tokens_details", "thinking_tokens")
    found = Usage(read, count(usage, "output_tokens"), cached, thinking)
    return found if found.total else None
