"""Which requests the relay forwards to a model's provider: inference, with tools that run on our side."""

import re
from collections.abc import Iterator
from typing import Any

from nocbench.core.task import Json

# An allow-list, so that a tool which a provider hosts in future is refused too.
_CLIENT_TOOL = re.compile(r"function|custom|namespace|local_shell|apply_patch|(bash|text_editor|memory)_\d+")
# Settings that reach the web, other servers, or state that outlives the episode.
_HOSTED_SETTINGS = (
    *("web_search_options", "search_parameters", "enable_search", "plugins", "data_sources"),
    *("mcp_servers", "container", "conversation", "prompt", "background"),
)
_SEARCHING_MODEL = re.compile(r":online|-search|deep-research|\bsonar\b|\bcompound\b")
_REMOTE = re.compile(r"\s*(?!data:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_OPAQUE = (
    "input_schema",
    "parameters",
    "schema",
    "metadata",
)  # the user's own shapes, which no provider acts on


def refusal(body: Json) -> str | None:
    """Why the request is not forwarded, if it is not."""
    for key in _HOSTED_SETTINGS:
        if body.get(key) not in (None, False, [], ""):
            return f"the setting {key!r} works on the provider's side"
    if _SEARCHING_MODEL.search(str([body.get("model"), body.get("models")]).lower()):
        return "the model searches the web by itself"
    for tool in _tools(body):
        if not _runs_here(tool):
            return f"the tool {str(tool.get('type'))[:80]!r} runs on the provider's side"
    for part in _objects(body):
        urls = (part.get("url"), part.get("image_url"), part.get("file_url"))
        if any(isinstance(url, str) and _REMOTE.match(url) for url in urls):
            return "it asks the provider to fetch an address"
    return None


def offered_tools(body: Json) -> set[str]:
    """The names of the tools that the model is shown."""
    return {str(part["name"]) for tool in _tools(body) for part in _objects(tool) if "name" in part}


def _runs_here(tool: Json) -> bool:
    kind, environment = tool.get("type") or "custom", tool.get("environment")
    if kind == "tool_search":
        return tool.get("execution") == "client"
    if kind == "shell":
        return isinstance(environment, dict) and environment.get("type") == "local"
    return bool(_CLIENT_TOOL.fullmatch(str(kind)))


def _tools(body: Json) -> Iterator[Json]:
    """Tools stand at the top of a request, in namespaces, and in items of the history."""
    for part in _objects(body):
        listed = part.get("tools")
        yield from (
            tool for tool in (listed if isinstance(listed, list) else [listed]) if isinstance(tool, dict)
        )


def _objects(root: Json) -> Iterator[Json]:
    waiting: list[Any] = [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            yield value
            if value.get("type") != "tool_use":  # its input is the model's arguments
                waiting += (inner for key, inner in value.items() if key not in _OPAQUE)
