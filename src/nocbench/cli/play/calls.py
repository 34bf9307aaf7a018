"""Tool calls as a person types them: the tool's name, then its arguments in order or as name=value."""

import shlex
from collections.abc import Iterable

from nocbench.cli.play.keyboard import starting_with
from nocbench.core.errors import InputError
from nocbench.core.tools import Tool


def usage(tool: Tool) -> str:
    required = tool.parameters.get("required", ())
    names = (name.upper() if name in required else f"[{name.upper()}]" for name in _names(tool))
    return " ".join([tool.name, *names])


def parse_arguments(tool: Tool, typed: str) -> dict[str, str]:
    """Words beyond the last argument belong to it, so that a summary needs no quotes."""
    named, unnamed = _split(tool, typed)
    left = [name for name in _names(tool) if name not in named]
    if unnamed and not left:
        raise InputError(f"{unnamed[0]!r} is one argument too many", cure=f"Type: {usage(tool)}")
    if len(unnamed) > len(left):
        unnamed[len(left) - 1 :] = [" ".join(unnamed[len(left) - 1 :])]
    return named | dict(zip(left, unnamed, strict=False))


def complete_argument(tool: Tool, typed: str, seen: Iterable[str]) -> tuple[str, list[str]]:
    """An argument's own choices where it has some, or else the names that were on the screen."""
    before, _, begun = typed.rpartition(" ")
    named, unnamed = _split(tool, before)
    left = [name for name in _names(tool) if name not in named][len(unnamed) :]
    name, equals, value = begun.partition("=")
    if not equals:
        name, value = next(iter(left), ""), begun
    if name not in _names(tool):
        return begun, []
    return starting_with(value, tool.parameters["properties"][name].get("enum") or sorted(seen))


def _names(tool: Tool) -> list[str]:
    return list(tool.parameters.get("properties", {}))


def _split(tool: Tool, typed: str) -> tuple[dict[str, str], list[str]]:
    lexer = shlex.shlex(typed, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.commenters = True, '"', ""  # an apostrophe is just a letter
    try:
        words = list(lexer)
    except ValueError:
        words = typed.split()
    named, unnamed = {}, []
    for word in words:
        name, equals, value = word.partition("=")
        if equals and name in _names(tool):
            named[name] = value
        else:
            unnamed.append(word)
    return named, unnamed
