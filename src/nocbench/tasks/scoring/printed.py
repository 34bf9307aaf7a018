"""Whether what one call printed shows the fact of a golden step, whichever command printed it."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from nocbench.core.task import Json
from nocbench.core.transcript import Call
from nocbench.network.commands.filters import Filter, FilterError, apply_filters, read_filters
from nocbench.network.commands.literal import literal_key
from nocbench.network.commands.ports import port_key
from nocbench.network.commands.syntax import Command, parse, tidy
from nocbench.network.commands.topics import Topic

PRINTS = "prints"
"""The fact in which a recorded suite names the golden commands whose whole capture a call printed."""

_CONFIGURATION = {Topic.CONFIG, Topic.CONFIG_INTERFACE, Topic.CONFIG_SECTION, Topic.SAVED_CONFIG}
_ROUTE_TABLE = {Topic.ROUTES, Topic.ROUTE_LOOKUP}
_ONE_VRF = {*_ROUTE_TABLE, Topic.FIB, Topic.IPV6_ROUTES}
_PROBES = {Topic.PING, Topic.TRACEROUTE}
_SUBJECTS = ("interface", "name")  # arguments whose output may not repeat them in the deciding line
_AGE = re.compile(r"\d(?<![\w:.-]\d)\d*(?:[ywdhms](?:\d+[ywdhms]){1,3}|:\d\d:\d\d)(?![\w:.-])")
_ADDRESS = re.compile(r"(?<![\d.])\d+(?:\.\d+){3}(?:/\d+)?")
_WORD = re.compile(r"[^\s,:()\[\]]+")


@lru_cache(maxsize=8192)
def command_key(text: str) -> str:
    return literal_key(text.partition("|")[0])


def plain_line(line: str) -> str:
    """Without its spacing, and without ages, which run on between two calls."""
    return _AGE.sub("AGE", " ".join(line.split()))


@lru_cache(maxsize=4096)  # a deciding line is held against many outputs
def _wanted(text: str) -> tuple[list[str], list[str]]:
    """Its plain lines, and those of their words that an output must have as they are."""
    lines = [plain_line(line) for line in text.splitlines()]
    return lines, [word for line in lines for word in line.split() if "AGE" not in word]


class Printed:
    """A call that a device answered without an error."""

    def __init__(self, vendor: str, call: Call) -> None:
        self._vendor, self._call = vendor, call
        self._command = _parsed(vendor, str(call.facts["command"]))
        self._filters = _filters(vendor, str(call.arguments.get("command")))

    def shows(self, way: Json) -> bool:
        """`way` is a golden command on this device, with its deciding and absent lines."""
        golden, present = _parsed(self._vendor, way["command"]), way.get("deciding_lines", ())
        if command_key(golden.canonical) == command_key(self._command.canonical):
            return self._survives_filters(way)
        if not self._call.output.strip() or not self._same_subject(golden):
            return False
        if way["command"] in self._call.facts.get(PRINTS, ()):
            return True
        if not present and self._asks_as_much(golden):
            return self._survives_filters(way)
        absent = way.get("absent_lines", ())
        return (
            bool(present or absent)
            and all(self._has(text, golden) for text in present)
            and all(self._lacks(text) for text in absent)
            and self._names_subject(golden)
        )

    def _survives_filters(self, way: Json) -> bool:
        present, absent = way.get("deciding_lines", ()), way.get("absent_lines", ())
        printed = bool(self._call.output.strip())
        if not self._filters or self._filters == _filters(self._vendor, way["command"]):
            return printed or not present
        if not present and not absent:
            return printed and all(each.action != "count" for each in self._filters)
        survive = all(plain_line(line) in self._text for text in present for line in text.splitlines())
        return survive and all(map(self._would_keep, absent))

    def _same_subject(self, golden: Command) -> bool:
        """The same line says something else of another port, rule or VRF."""
        own, wanted = self._command.arguments, golden.arguments
        if self._command.topic in _ONE_VRF and own.get("vrf") != wanted.get("vrf"):
            return False
        return all(
            _key(own[name]) == _key(wanted[name])
            for name in ("vrf", *_SUBJECTS)
            if name in own and name in wanted
        )

    def _names_subject(self, golden: Command) -> bool:
        wanted = (
            name for name in _SUBJECTS if name in golden.arguments and name not in self._command.arguments
        )
        return all(_key(golden.arguments[name]) in self._words for name in wanted)

    def _asks_as_much(self, golden: Command) -> bool:
        """Where no line decides, the call must ask the same question, and no narrower."""
        own, wanted = self._command.arguments, golden.arguments
        if self._command.topic is not golden.topic or golden.topic is Topic.CAPTURED:
            return False
        if golden.topic in _PROBES:
            return own.get("vrf") == wanted.get("vrf") and all(
                own.get(name) == wanted[name] for name in wanted
            )
        return {**own, "detail": True} == {**wanted, "detail": True} and own.get(
            "detail", False
        ) >= wanted.get("detail", False)

    def _has(self, text: str, golden: Command) -> bool:
        lines, words = _wanted(text)
        output = self._call.output
        possible = all(word in output for word in words)  # spares most outputs being read line by line
        if possible and self._has_nested(lines):
            return True
        if {self._command.topic, golden.topic} <= _ROUTE_TABLE and not self._filters:
            # Each layout words a route in its own way, and not all give a host's source address.
            addresses = set(_ADDRESS.findall(text.partition(" src ")[0]))
            if addresses and all(each in output for each in addresses) and addresses <= self._addresses:
                return True
        if possible and self._command.topic is golden.topic is not Topic.CAPTURED and len(lines) == 1:
            return f" {lines[0]} " in f" {self._text} "  # a recorded step may give a part of a line
        return False

    def _lacks(self, text: str) -> bool:
        """The section of the configuration is there, and its line would have shown."""
        *headings, last = map(plain_line, text.splitlines() or [""])
        if self._command.topic not in _CONFIGURATION or not headings:
            return False
        return (
            self._has_nested(headings) and not self._has_nested([*headings, last]) and self._would_keep(text)
        )

    def _has_nested(self, wanted: Sequence[str]) -> bool:
        """Whether each of the lines stands indented under the one before."""
        found: list[int] = []
        for depth, line in self._lines:
            while found and found[-1] >= depth:
                found.pop()
            if wanted and line == wanted[len(found)]:
                found.append(depth)
                if len(found) == len(wanted):
                    return True
        return False

    def _would_keep(self, text: str) -> bool:
        """Whether the last line of `text` would show, coming after the others."""
        if any(each.action in ("head", "tail", "count") for each in self._filters):
            return False
        return apply_filters(self._vendor, self._filters, text).splitlines()[-1:] == text.splitlines()[-1:]

    @cached_property
    def _lines(self) -> list[tuple[int, str]]:
        return list(filter(None, map(_indented, self._call.output.splitlines())))

    @cached_property
    def _text(self) -> str:
        return plain_line(self._call.output)

    @cached_property
    def _words(self) -> set[str]:
        return set(map(_key, set(_WORD.findall(self._call.output))))

    @cached_property
    def _addresses(self) -> set[str]:
        return set(_ADDRESS.findall(self._call.output))


@lru_cache(maxsize=16384)
def _indented(line: str) -> tuple[int, str] | None:
    return (len(line) - len(line.lstrip()), plain_line(line)) if any(map(str.isalnum, line)) else None


def _key(argument: object) -> str:
    return port_key(str(argument))


@lru_cache(maxsize=8192)
def _parsed(vendor: str, line: str) -> Command:
    head = line.partition("|")[0]
    parsed = parse(vendor, head)
    return parsed if isinstance(parsed, Command) else Command(Topic.CAPTURED, {}, head)


@lru_cache(maxsize=8192)
def _filters(vendor: str, line: str) -> tuple[Filter, ...]:
    try:
        return read_filters(vendor, tidy(line))
    except FilterError:  # a capture that was taken with a filter of its own
        return ()
