"""Reasoning and tool calls that stand in a reply's text.

Servers leave them there when they have no parser for the model, and the text protocol asks for them there.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nocbench.core.task import Json
from nocbench.core.tools import Tool

_END_OF_THOUGHT = re.compile(r"</think(?:ing)?>")
_START_OF_THOUGHT = re.compile(r"\s*<think(?:ing)?>")
_FENCE = re.compile(r"^```\w*|```$")
_FUNCTION = re.compile(r"<function=([^<>\s]{1,200})>")  # Qwen3-Coder and Llama
_PARAMETER = re.compile(r"<parameter=([^<>\s]{1,200})>")
_GLM_KEY = re.compile(r"<arg_key>([^<>]{1,200})</arg_key>\s*<arg_value>")

_TEXT_PROTOCOL = """\
You have these tools, each given with the JSON Schema of its arguments:

{tools}

To call a tool, write this and end your message. One message may hold several calls.

<tool_call>
{{"name": "TOOL", "arguments": {{"ARGUMENT": "VALUE"}}}}
</tool_call>

Each result comes back inside <tool_response>; never write one yourself. A message with no call is your \
final answer.

"""


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: object
    """A mapping, or else whatever the model wrote, which the episode answers with an error."""
    id: str = ""
    """Empty for a call in the text."""


def text_protocol(tools: Sequence[Tool]) -> str:
    described = (
        {"name": tool.name, "description": tool.description, "arguments": tool.parameters} for tool in tools
    )
    return _TEXT_PROTOCOL.format(tools="\n".join(json.dumps(each, ensure_ascii=False) for each in described))


def tool_responses(outputs: Sequence[str]) -> str:
    return "\n".join(f"<tool_response>\n{output}\n</tool_response>" for output in outputs)


def split_reasoning(content: str) -> tuple[str, str]:
    """The reasoning and the rest. Some chat templates open the thought themselves, so only its end shows."""
    *thoughts, text = _END_OF_THOUGHT.split(content)
    if _START_OF_THOUGHT.match(text):  # never closed
        thoughts, text = [*thoughts, text], ""
    opened = ((_START_OF_THOUGHT.match(thought), thought) for thought in thoughts)
    return "\n".join(thought[tag.end() if tag else 0 :] for tag, thought in opened).strip(), text.strip()


def parse_arguments(given: object) -> object:
    """Arguments should be JSON text, but also come as an object, as nothing, fenced, or encoded twice."""
    value = given
    for _ in range(2):
        if isinstance(value, str):
            text = _FENCE.sub("", value.strip()).strip()
            try:
                value = json.loads(text, strict=False) if text else None
            except (ValueError, RecursionError):
                return given
    return {} if value is None else value


def without_invented_responses(text: str) -> str:
    """A model with no stop sequence may go on to write the tool's result, and an answer from that."""
    return text.partition("<tool_response>")[0] if "<tool_call>" in text else text


def calls_in_text(text: str, tools: Sequence[Tool]) -> list[ToolCall]:
    blocks = text.split("<tool_call>")[1:]
    if not blocks:
        return _function_calls(text, tools)
    if "</tool_call>" not in text and not blocks[-1].lstrip().startswith(("{", "[", "<", "```")):
        return []  # prose that only mentions the tag
    return [call for block in blocks for call in _calls_in_block(block.partition("</tool_call>")[0], tools)]


def _calls_in_block(block: str, tools: Sequence[Tool]) -> list[ToolCall]:
    parsed = parse_arguments(block)
    items: list[Any] = parsed if isinstance(parsed, list) else [parsed]
    if items and all(isinstance(item, dict) and "name" in item for item in items):
        return [
            ToolCall(str(item["name"]), parse_arguments(item.get("arguments", item.get("parameters"))))
            for item in items
        ]
    if calls := _function_calls(block, tools):
        return calls
    name, *pairs = (part.strip() for part in _GLM_KEY.split(block))
    if pairs or name.isidentifier():
        return [ToolCall(name, _typed(name, pairs, "</arg_value>", tools))]
    named = re.search(r"""["']name["']\s*:\s*["'](\w+)""", block)
    return [ToolCall(named[1] if named else "", block.strip())]


def _function_calls(text: str, tools: Sequence[Tool]) -> list[ToolCall]:
    parts = _FUNCTION.split(text)
    calls = []
    for name, rest in zip(parts[1::2], parts[2::2], strict=True):
        body, *pairs = _PARAMETER.split(rest.partition("</function>")[0])
        calls.append(
            ToolCall(name, _typed(name, pairs, "</parameter>", tools) if pairs else parse_arguments(body))
        )
    return calls


def _typed(name: str, pairs: list[str], closing: str, tools: Sequence[Tool]) -> dict[str, object]:
    """Tags hold only text, so the tool's schema says which values are JSON."""
    schemas: Json = next((tool.parameters.get("properties", {}) for tool in tools if tool.name == name), {})
    arguments: dict[str, object] = {}
    for key, rest in zip(pairs[::2], pairs[1::2], strict=True):
        value = rest.partition(closing)[0].strip()
        is_text = schemas.get(key, {}).get("type", "string") == "string"
        arguments[key] = value if is_text else parse_arguments(value)
    return arguments
