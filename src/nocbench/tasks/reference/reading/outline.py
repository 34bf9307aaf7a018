"""A configuration as a tree of lines."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

_SEPARATOR = re.compile(r"\n[#!]\n")  # Comware indents its global lines too, so only this closes a view


class Outline:
    """Never changed once it is built, so configurations share the stanzas that they have in common."""

    __slots__ = ("_text", "children", "line")

    def __init__(self, line: str = "", children: Sequence["Outline"] = ()) -> None:
        self.line, self.children = line, children
        self._text = "\n".join(["", *[child.line for child in children]]) if children else ""

    def each(self, pattern: str) -> list[tuple[re.Match[str], "Outline"]]:
        """The lines right under this one that begin with the pattern."""
        somewhere, begins = _compiled(pattern)
        if not somewhere.search(self._text):  # most patterns find nothing, and one search shows that
            return []
        return [(found, child) for child in self.children if (found := begins.match(child.line))]

    def matches(self, pattern: str) -> list[re.Match[str]]:
        return [found for found, _ in self.each(pattern)]

    def values(self, pattern: str) -> list[str]:
        return [found[1] for found, _ in self.each(pattern)]

    def value(self, pattern: str) -> str:
        found = self.each(pattern)
        return found[0][0][1] if found else ""

    def has(self, pattern: str) -> bool:
        return bool(self.each(pattern))

    def flat(self) -> "Outline":
        """With every line below this one as a child."""
        return Outline(self.line, list(self._below()))

    def _below(self) -> Iterator["Outline"]:
        for child in self.children:
            yield child
            if child.children:
                yield from child._below()


def outline(text: str) -> Outline:
    parts = _SEPARATOR.split("\n".join(["", *text.splitlines(), ""]))
    return Outline("", [node for part in parts for node in _stanzas(part)])


@lru_cache(maxsize=16384)
def _stanzas(text: str) -> list[Outline]:
    open_: list[tuple[int, str, list[Outline]]] = [(-1, "", [])]

    def close(depth: int) -> None:
        while open_[-1][0] >= depth:
            _, line, children = open_.pop()
            open_[-1][2].append(Outline(line, children))

    for line in text.split("\n"):
        words = line.strip()
        if line in ("#", "!"):
            close(0)
        elif words and words[0] not in "#!":
            depth = len(line) - len(line.lstrip())
            close(depth)
            open_.append((depth, words, []))
    close(0)
    return open_[0][2]


@lru_cache(maxsize=2048)
def _compiled(pattern: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(f"\n(?:{pattern})", re.MULTILINE), re.compile(pattern)
