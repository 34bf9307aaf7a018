"""Read a typed line in a vendor's syntax, and spell a command in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any

from nocbench.core.lazy import resolve
from nocbench.network.commands import trie
from nocbench.network.commands.arguments import read_argument, write_argument
from nocbench.network.commands.errors import Problem, Rejection
from nocbench.network.commands.filters import Filter, FilterError, filter_words, read_filters
from nocbench.network.commands.patterns import Form, Grammar, Keyword, Options, Value, expand, usage
from nocbench.network.commands.topics import Topic

# Named and not imported, since the vendors stand above this package.
GRAMMARS: Mapping[str, Grammar] = {
    vendor: resolve(f"nocbench.network.vendors.{vendor}.grammar:GRAMMAR")
    for vendor in ("huawei", "cisco", "h3c", "linux")
}
MAX_LINE = 510  # characters; VRP's own limit
SESSION_TOPICS = frozenset({Topic.TERMINAL, Topic.EXIT})

# These set a probe's pace or look and not what it finds, so the canonical form leaves them out.
_INCIDENTAL = frozenset({"count", "timeout", "interval", "probes", "numeric", "quiet", "icmp"})
_WORD = re.compile(r"\S+")
_SHELL_WORD = re.compile(r"-[A-Za-z](?=[0-9])|-M(?=do)|\S+")  # ping -c4

Offered = frozenset[Topic] | None
"""The topics that a device has; None for all of its vendor's."""


@dataclass(frozen=True, slots=True)
class Command:
    topic: Topic
    arguments: Mapping[str, Any] = field(hash=False)
    """Only those that were given. Compare an interface by its `port_key`."""
    canonical: str
    """The same for every spelling; without filters, or a probe's count and timing."""
    filters: tuple[Filter, ...] = ()
    expanded: str = field(default="", compare=False)
    """The spelling that was typed, with its abbreviations written out."""
    columns: Mapping[str, int] = field(default_factory=dict, compare=False)
    """Where each argument stands in the typed line."""


@dataclass(frozen=True, slots=True)
class Help:
    text: str


def parse(vendor: str, text: str, offered: Offered = None) -> Command | Rejection | Help:
    """Never raises. An empty line is a TERMINAL command."""
    return _parse(vendor, tidy(text), offered)


def tidy(text: str) -> str:
    """One printable line, cut just past the limit."""
    text = text[: MAX_LINE + 1]
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " for char in text)
    return text.rstrip()


def spell(vendor: str, topic: Topic, **arguments: object) -> str:
    """The canonical command, or ValueError if there is none. None and False stand for no argument."""
    given = {name: value for name, value in arguments.items() if value is not None and value is not False}
    text = _spelled(vendor, topic, given)
    if text is None:
        raise ValueError(f"{vendor} has no command for {topic.name} with {given}")
    return text


@cache
def topics(vendor: str) -> frozenset[Topic]:
    return frozenset(topic for topic, _ in GRAMMARS[vendor].rows)


@lru_cache(maxsize=128)
def usage_lines(vendor: str, offered: Offered = None) -> tuple[str, ...]:
    return tuple(usage(pattern) for topic, pattern in _rows(vendor, offered) if topic not in SESSION_TOPICS)


def completions(vendor: str, typed: str, offered: Offered = None) -> list[str]:
    """The keywords that can complete the last word, or follow a closing space."""
    before, _, start = tidy(typed + "?")[:-1].rpartition(" ")
    if "|" in before:
        words = filter_words(vendor) if before.rstrip().endswith("|") else ()
        return sorted(word for word in words if word.startswith(start.lower()))
    nodes = _reached(vendor, before, offered)
    return sorted({word for node in nodes for word in node.keywords if word.startswith(start.lower())})


def _rows(vendor: str, offered: Offered) -> list[tuple[Topic, str]]:
    rows = GRAMMARS[vendor].rows
    return [row for row in rows if offered is None or row[0] in offered or row[0] in SESSION_TOPICS]


@lru_cache(maxsize=128)
def _tree(vendor: str, offered: Offered) -> trie.Node:
    return trie.build(_rows(vendor, offered))


@cache
def _change_tree(vendor: str) -> trie.Node:
    return trie.build((Topic.CHANGE, pattern) for pattern in GRAMMARS[vendor].changes)


@cache
def _forms(vendor: str, topic: Topic) -> list[Form]:
    return [form for each, pattern in GRAMMARS[vendor].rows if each is topic for form in expand(pattern)]


def _spelled(vendor: str, topic: Topic, arguments: Mapping[str, object]) -> str | None:
    for form in _forms(vendor, topic):
        left = dict(arguments)
        words = _fill(GRAMMARS[vendor], form, left)
        if words is not None and not left:
            return " ".join(words)
    return None


def _fill(grammar: Grammar, form: Form, left: dict[str, object]) -> list[str] | None:
    """A form's words, taking the arguments that it uses out of `left`."""
    words: list[str] = []
    for part in form:
        if isinstance(part, Options):
            for choice in part.choices:
                rest = dict(left)
                if (option := _fill(grammar, choice, rest)) and len(rest) < len(left):
                    words += option
                    left.clear()
                    left.update(rest)
        elif isinstance(part, Keyword):
            if part.name and left.pop(part.name, None) != part.value:
                return None
            words.append(part.word)
        else:
            value = read_argument(grammar, part.type, str(left.pop(part.name))) if part.name in left else None
            if value is None:
                return None
            words.append(write_argument(part.type, value))
    return words


def _tokens(vendor: str, text: str) -> tuple[list[str], list[int]]:
    found = list((_SHELL_WORD if vendor == "linux" else _WORD).finditer(text))
    if vendor == "linux" and len(found) > 1 and found[0][0] == "sudo":
        del found[0]
    return [word[0] for word in found], [word.start() for word in found]


def _walk(vendor: str, words: Sequence[str], *, open_ended: bool = False) -> trie.Walk:
    return trie.Walk(GRAMMARS[vendor], words, shell=vendor == "linux", open_ended=open_ended)


@lru_cache(maxsize=16384)
def _parse(vendor: str, line: str, offered: Offered) -> Command | Rejection | Help:
    if not line:
        return Command(Topic.TERMINAL, {}, "")
    if len(line) > MAX_LINE:
        return Rejection(vendor, line, Problem.TOO_MANY, MAX_LINE)
    if line.endswith("?") and (listed := _help(vendor, line[:-1], offered)):
        return Help(listed)
    head = line.partition("|")[0].rstrip()
    words, columns = _tokens(vendor, head)
    walk = _walk(vendor, words)
    found = walk.matches(trie.Path(_tree(vendor, offered)))
    if not found:
        return _change(vendor, words, walk) or _rejection(vendor, line, walk, [*columns, len(head) + 1])
    try:
        filters = read_filters(vendor, line)
    except FilterError as error:
        return error.rejection(vendor, line)
    first, *others = (_command(vendor, path, filters, columns) for path in found)
    # iproute2 takes the first command that an abbreviation fits.
    if vendor == "linux" or all(other == first for other in others):
        return first
    pairs = zip(found[0].words, found[-1].words, strict=False)
    fork = next((at for at, (one, other) in enumerate(pairs) if one != other), 0)
    return Rejection(vendor, line, Problem.AMBIGUOUS, columns[fork])


def _command(vendor: str, path: trie.Path, filters: tuple[Filter, ...], columns: Sequence[int]) -> Command:
    topic = path.node.topic or Topic.CAPTURED
    arguments: dict[str, Value] = {**path.values, **path.node.sets}
    essential = {name: value for name, value in arguments.items() if name not in _INCIDENTAL}
    expanded = " ".join(path.words)
    canonical = (topic not in SESSION_TOPICS and _spelled(vendor, topic, essential)) or expanded
    places = {name: columns[at] for name, at in path.places.items()}
    return Command(topic, MappingProxyType(arguments), canonical, filters, expanded, places)


def _change(vendor: str, words: Sequence[str], failed: trie.Walk) -> Command | None:
    """A change must explain more words than any other command: `sh` begins `show`, not `shutdown`."""
    found = _walk(vendor, words, open_ended=True).matches(trie.Path(_change_tree(vendor)))
    if not found:
        return None
    rival = failed.furthest[0]
    if found[0].taken <= rival.taken and found[0].words != rival.words:  # `undo` begins both kinds
        return None
    text = " ".join([*found[0].words, *words[found[0].taken :]])
    return Command(Topic.CHANGE, {}, text, expanded=text)


def _rejection(vendor: str, line: str, walk: trie.Walk, columns: Sequence[int]) -> Rejection:
    path = walk.furthest[0]
    nodes = [each.node for each in walk.furthest]
    if path.taken == len(columns) - 1:
        forked = any(each.words[-1:] != path.words[-1:] for each in walk.furthest)
        if forked and vendor != "linux":
            return Rejection(vendor, line, Problem.AMBIGUOUS, columns[-2])
        problem = Problem.INCOMPLETE
    elif any(node.slots for node in nodes):
        problem = Problem.WRONG_PARAMETER
    else:
        problem = Problem.UNRECOGNIZED if any(node.keywords for node in nodes) else Problem.TOO_MANY
    return Rejection(vendor, line, problem, columns[path.taken])


def _reached(vendor: str, text: str, offered: Offered) -> list[trie.Node]:
    words, _ = _tokens(vendor, text)
    walk = _walk(vendor, words)
    walk.matches(trie.Path(_tree(vendor, offered)))
    return [path.node for path in walk.furthest if path.taken == len(words)]


def _help(vendor: str, typed: str, offered: Offered) -> str:
    words = completions(vendor, typed, offered)
    if "|" in typed or typed[-1:].strip():
        return "\n".join(f"  {word}" for word in words)
    nodes = _reached(vendor, typed, offered)
    about = {word: child.topic or child.about for node in nodes for word, child in node.keywords.items()}
    rows = {f"<{slot.name}>": "" for node in nodes for slot in node.slots}
    rows |= {word: about[word].replace("_", " ") if typed.strip() else "" for word in words}
    if any(node.topic for node in nodes):
        rows |= {"|": "filter the output", "<cr>": ""}
    width = max(map(len, rows), default=0)
    return "\n".join(f"  {word:{width}}  {text}".rstrip() for word, text in rows.items())
