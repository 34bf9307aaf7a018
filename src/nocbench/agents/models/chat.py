"""`openai/MODEL`: Chat Completions, as OpenAI, vLLM, Ollama, llama.cpp, OpenRouter and others serve it."""

import json
import os
import uuid
from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import openai

from nocbench.agents.base import AgentOptions
from nocbench.agents.models import markup
from nocbench.agents.models.endpoint import Api, Endpoint
from nocbench.agents.models.loop import ModelAgent, ModelReply, Wire, count
from nocbench.agents.models.markup import ToolCall
from nocbench.core.errors import InputError
from nocbench.core.task import Json
from nocbench.core.tools import Tool
from nocbench.core.transcript import Usage

_KEY, _DEFAULT_URL = "OPENAI_API_KEY", "https://api.openai.com/v1"
# DeepSeek, Kimi, OpenRouter and Gemini refuse or forget unless their reasoning comes back between calls.
_SENT_BACK = ("reasoning_content", "reasoning", "reasoning_details", "thinking_blocks", "extra_content")


def chat_agent(model: str, options: AgentOptions) -> ModelAgent:
    url = options.base_url or os.environ.get("OPENAI_BASE_URL") or _DEFAULT_URL
    key = os.environ.get(_KEY, "").strip()
    if not key and url == _DEFAULT_URL:
        raise InputError(f"{_KEY} is not set", cure="Set it, or name your own server with --base-url.")
    client = partial(openai.AsyncOpenAI, base_url=url, api_key=key or "none")
    endpoint = Endpoint(Api(openai, client, url, "/chat/completions", key, _KEY, "choices"), options.retries)
    return ModelAgent("openai", model, ChatWire(urlsplit(url).hostname or ""), endpoint, options)


class ChatWire(Wire):
    def __init__(self, host: str) -> None:
        # OpenAI's reasoning models refuse the old name, and many other servers ignore the new one.
        new_name = host.endswith((".openai.com", ".azure.com"))
        self._token_limit = "max_completion_tokens" if new_name else "max_tokens"

    def fields(self, options: AgentOptions) -> dict[str, Any]:
        return {
            "temperature": options.temperature,
            "top_p": options.top_p,
            self._token_limit: options.max_tokens,
            "reasoning_effort": options.reasoning_effort,
        }

    def tool(self, tool: Tool) -> Json:
        return tool.as_function()

    def read(self, reply: dict[str, Any]) -> ModelReply:
        choice = reply["choices"][0]
        given = _object(choice.get("message"))
        content = markup.without_invented_responses(_text_of(given.get("content") or given.get("refusal")))
        thought, text = markup.split_reasoning(content)
        reasoning = _text_of(given.get("reasoning_content") or given.get("reasoning")) or thought
        listed = given.get("tool_calls")
        pairs = [_call(_object(each)) for each in listed] if isinstance(listed, list) else []
        message: dict[str, Any] = {"role": "assistant", "content": content or (None if pairs else "")}
        message |= {name: given[name] for name in _SENT_BACK if given.get(name) is not None}
        if pairs:
            message["tool_calls"] = [sent for _, sent in pairs]
        cut_short = choice.get("finish_reason") == "length"
        return ModelReply(
            text, reasoning, [call for call, _ in pairs], _usage(reply.get("usage")), cut_short, message
        )

    def results(self, calls: Sequence[ToolCall], outputs: Sequence[str]) -> list[Json]:
        pairs = zip(calls, outputs, strict=True)
        return [{"role": "tool", "tool_call_id": call.id, "content": output} for call, output in pairs]


def _call(given: dict[str, Any]) -> tuple[ToolCall, Json]:
    """The call, and its form for the history, where servers refuse what they let their model write."""
    function = _object(given.get("function"))
    arguments = markup.parse_arguments(function.get("arguments"))
    call = ToolCall(
        str(function.get("name") or "unnamed"), arguments, str(given.get("id") or uuid.uuid4().hex[:9])
    )
    valid = json.dumps(arguments if isinstance(arguments, dict) else {}, ensure_ascii=False)
    sent = {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": valid}}
    return call, sent | {name: given[name] for name in _SENT_BACK if name in given}


def _usage(usage: object) -> Usage | None:
    found = Usage(
        count(usage, "prompt_tokens"),
        count(usage, "completion_tokens"),
        count(usage, "prompt_tokens_details", "cached_tokens"),
        count(usage, "completion_tokens_details", "reasoning_tokens"),
    )
    return found if found.total else None


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text_of(content: object) -> str:
    if isinstance(content, list):
        return "".join(_text_of(_object(part).get("text")) for part in content)
    return content if isinstance(content, str) else ""
