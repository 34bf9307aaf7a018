"""Golden evidence: for each needed fact, the commands that show it and the lines that decide it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from nocbench.core.tools import CallOutcome
from nocbench.network.commands import syntax
from nocbench.network.commands.ports import port_key, split_port
from nocbench.network.commands.topics import Topic
from nocbench.network.converged import ConvergedNetwork
from nocbench.tasks.diagnosis.faulted_network import read_only_world
from nocbench.tasks.faults.base import CONFIGURATION, Look, Observation, look

Step = dict[str, Any]
Entry = tuple[str, ...]
"""A line, after the headings under which it is indented."""

_DECIDING, _ABSENT = "deciding_lines", "absent_lines"
_WITH_HIT_COUNTS = (Topic.SECURITY_POLICY, Topic.SECURITY_RULE, Topic.PREFIX_LISTS)
_HIT_COUNT = re.compile(r"\([^()]*(?:matched|hit count|packets)[^()]*\)|\s{2,}\d+$")
_WORD = re.compile(r"[^\s,()\[\]]+")
_SIZE_OF_CONFIGURATION = re.compile(r"Current configuration ?:|Using \d+ out of")
_OUTPUTS: WeakKeyDictionary[ConvergedNetwork, dict[object, str | None]] = WeakKeyDictionary()
"""The audit of a new task asks for the outputs from which its evidence was just made."""


class Terminal:
    """Runs commands on one state of a network, each once."""

    def __init__(self, converged: ConvergedNetwork, denials: Mapping[str, Iterable[Topic]]) -> None:
        self.network, self._denials = converged.network, denials
        self._world = read_only_world(converged, denials)
        self._outputs = _OUTPUTS.setdefault(converged, {})

    def output(self, device: str, command: str) -> str | None:
        """None if the device refuses it."""
        key = device, command, tuple(self._denials.get(device, ()))
        if key not in self._outputs:
            reply = self._world.call("run_command", {"device": device, "command": command})
            self._outputs[key] = reply.text if reply.outcome is CallOutcome.OK else None
        return self._outputs[key]


def golden_step(seen: Observation, now: Terminal, mended: Terminal | None = None) -> Step | None:
    """`mended` is the same network without the one fault. None if no permitted command shows the fact."""
    ways = []
    for command, asked in commands_of(seen, now).items():
        text = now.output(seen.device, command)
        if text is None:
            continue
        if seen.changed and mended:
            lines = _difference(text, mended.output(seen.device, command) or "", seen.about, asked)
        else:
            lines = _mention(text, seen.about, asked)
        if lines is not None:
            ways.append({"command": command, **lines})
    if not ways:
        return None
    return {"device": seen.device, **ways[0], **({"equivalents": ways[1:]} if ways[1:] else {})}


def also_shown_by(step: Step, others: Iterable[Step | None]) -> Step:
    """The step, with more ways to the same fact, which may be on other devices."""
    ways = list(step.get("equivalents", ()))
    ways += [way for other in others if other for way in ways_of(other)]
    return {**step, "equivalents": ways} if ways else step


def ways_of(step: Step) -> list[Step]:
    """Each with its device."""
    own = {key: value for key, value in step.items() if key != "equivalents"}
    return [own, *({"device": step["device"], **way} for way in step.get("equivalents", ()))]


def commands_of(seen: Observation, terminal: Terminal) -> dict[str, Look]:
    device = terminal.network.devices[seen.device]
    port = next((word for word in seen.about if word in device.interfaces), "")
    spelled = ((_spelled(device.vendor, each), each) for each in _with_variations(seen.looks, port))
    commands: dict[str, Look] = {}
    for command, asked in spelled:
        if command:
            commands.setdefault(command, asked)
    return commands


def _with_variations(looks: tuple[Look, ...], port: str) -> Iterator[Look]:
    yield from looks
    for topic, arguments in looks:
        if topic is Topic.CONFIG:
            yield look(Topic.SAVED_CONFIG)
        yield look(topic, **{**dict(arguments), "detail": True})
        yield look(topic, **{"interface": port, **dict(arguments)})
        yield look(topic, **{"port_type": port.rstrip("0123456789/.:"), **dict(arguments)})


@lru_cache(maxsize=8192)
def _spelled(vendor: str, asked: Look) -> str:
    try:
        return syntax.spell(vendor, asked.topic, **dict(asked.arguments))
    except ValueError:
        return ""


def _difference(text: str, before: str, about: tuple[str, ...], asked: Look) -> dict[str, list[str]] | None:
    """In a table or a log, a change counts only where it is about the right thing."""
    if text == before:
        return None
    configuration = asked.topic in CONFIGURATION
    now, then = _entries(text), _entries(before)
    changes = [(_DECIDING, entry) for entry in now if entry not in then]
    changes += [(_ABSENT, entry) for entry in then if entry not in now]
    changes = [change for change in changes if not _SIZE_OF_CONFIGURATION.match(change[1][-1])]
    if asked.topic in _WITH_HIT_COUNTS:  # a count that differs is an effect, and does not show the rule
        standing = {_without_counts(entry) for entry in now} & {_without_counts(entry) for entry in then}
        changes = [change for change in changes if _without_counts(change[1]) not in standing]
    relevant = [change for change in changes if _is_about(change[1], about)]
    for key, entry in relevant or (changes if configuration or _is_scoped(asked, about) or not about else ()):
        # A filter has to keep every deciding line, so there are as few as will tell the two outputs apart.
        shortest = 2 if configuration else 1
        tails = [entry[-length:] for length in range(shortest, len(entry))] if key == _DECIDING else []
        for lines in (*tails, entry):
            if not _has(then if key == _DECIDING else now, lines):
                return {key: ["\n".join(lines)]}
    return None


def _without_counts(entry: Entry) -> Entry:
    return tuple(_HIT_COUNT.sub("", line) for line in entry)


def _mention(text: str, about: tuple[str, ...], asked: Look) -> dict[str, list[str]] | None:
    ends = [port[1] if (port := split_port(word)) else word.lower() for word in about]
    for line in text.splitlines() if about else ():
        if any(map(line.lower().__contains__, ends)) and _is_about((line,), about):
            return {_DECIDING: [line.rstrip()]}
    return {} if text.strip() and (_is_scoped(asked, about) or not about) else None


def _is_scoped(asked: Look, about: tuple[str, ...]) -> bool:
    return any(value in about for _, value in asked.arguments)


@lru_cache(maxsize=64)  # the audit reads the outputs that the evidence was just made from
def _entries(text: str) -> Mapping[Entry, None]:
    """A set that keeps its order."""
    found: dict[Entry, None] = {}
    above: list[tuple[int, Entry]] = []
    for line in map(str.rstrip, text.splitlines()):
        words = line.lstrip()
        depth, is_heading = len(line) - len(words), words[:1].isalpha()
        if not (is_heading or any(map(str.isalnum, words))):
            above = above if line.startswith(" ") else []  # `#`, `!` and a blank line end a section
            continue
        while above and above[-1][0] >= depth:
            above.pop()
        entry = (*above[-1][1], line) if above else (line,)
        found[entry] = None
        if is_heading:
            above.append((depth, entry))
    return found


def _has(entries: Iterable[Entry], lines: Entry) -> bool:
    last = lines[-1] if lines else None
    return any(entry[-len(lines) :] == lines for entry in entries if entry[-1] == last)


def _is_about(entry: Entry, about: tuple[str, ...]) -> bool:
    text = " ".join(entry)
    return any(_mentions(text, word) for word in about)


def _mentions(text: str, word: str) -> bool:
    if port := split_port(word):
        numbered = (each for each in _WORD.findall(text) if port[1] in each) if port[1] in text else ()
        return any(port_key(each.rstrip(":")) == port_key(word) for each in numbered)
    return bool(_as_a_word(word).search(text))


@lru_cache(maxsize=1024)
def _as_a_word(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![0-9.]){re.escape(word)}(?![0-9_]|\.[0-9])", re.IGNORECASE)


def shows(way: Mapping[str, Any], text: str) -> bool:
    """Whether an output has a step's deciding lines, and lacks its absent ones."""
    present, absent = (
        [tuple(each.splitlines()) for each in way.get(key, ())] for key in (_DECIDING, _ABSENT)
    )
    return all(_has(_entries(text), each) for each in present) and not any(
        _has(_entries(text), each) for each in absent
    )


def distinct(steps: Iterable[Step | None]) -> list[Step]:
    """One step for each device and command: the first."""
    kept: dict[tuple[str, str], Step] = {}
    for step in filter(None, steps):
        kept.setdefault((step["device"], step["command"]), step)
    return list(kept.values())
