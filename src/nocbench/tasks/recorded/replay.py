"""Devices that answer with their captures."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from nocbench.core.task import Task
from nocbench.core.tools import CallOutcome, Reply
from nocbench.network.captures import read_capture
from nocbench.network.commands.errors import Rejection
from nocbench.network.commands.syntax import Command, Help, usage_lines
from nocbench.network.commands.topics import Topic
from nocbench.network.commands.world import Backend, Denials, DeviceWorld, NotRecordedError
from nocbench.tasks.answers.lines import name_key
from nocbench.tasks.recorded.captures import Captures
from nocbench.tasks.recorded.files import CaptureFile
from nocbench.tasks.scoring.evidence import ways_to_meet
from nocbench.tasks.scoring.printed import PRINTS, plain_line
from nocbench.tasks.scoring.truth import golden_steps

_LISTED = 8  # captures of one topic that `list_commands` shows one by one
_ECHO = re.compile(r"\S+[>#$\]](?: ?(?:dis|sh|ip )[ -~]*)?")  # the prompt and command that a terminal saved


class RecordedBackend(Backend):
    def __init__(self, vendors: Mapping[str, str], files: Callable[[str], Sequence[CaptureFile]]) -> None:
        self._vendors, self._files = vendors, files
        self._captures: dict[str, Captures] = {}
        self.withheld_topics: dict[str, set[Topic]] = {}
        """They are listed though nothing was captured, as a device lists what it will refuse."""

    def vendors(self) -> Mapping[str, str]:
        return self._vendors

    def parse(self, device: str, line: str) -> Command | Rejection | Help:
        return self._of(device).parse(line)

    def run(self, device: str, command: Command) -> str:
        capture = self._of(device).by_text.get(command.expanded)
        if capture is None or capture.path is None:
            raise NotRecordedError
        return read_capture(capture.path)

    def usage(self, device: str) -> Sequence[str]:
        """The captured commands; where a topic has many, as with a lookup for each address, its syntax."""
        by_topic: dict[Topic, list[str]] = {}
        for text, capture in self._of(device).by_text.items():
            by_topic.setdefault(capture.command.topic, []).append(text)
        many = frozenset(topic for topic, texts in by_topic.items() if len(texts) > _LISTED) - {
            Topic.CAPTURED
        }
        few = [text for topic, texts in by_topic.items() if topic not in many for text in texts]
        withheld = self.withheld_topics.get(device, set()) - by_topic.keys()
        return sorted([*few, *usage_lines(self._vendors[device], many.union(withheld))])

    def completions(self, device: str, typed: str) -> Sequence[str]:
        return sorted({*super().completions(device, typed), *self._captured_completions(device, typed)})

    def withhold(self, device: str, line: str) -> str:
        """The canonical form under which to deny a line. It is a valid command from now on."""
        parsed = self.parse(device, line)
        if not isinstance(parsed, Command):
            return self._of(device).add(CaptureFile(line, None)).command.canonical
        return parsed.canonical

    def _captured_completions(self, device: str, typed: str) -> Iterator[str]:
        shorts = f"{typed}?".lower().split()
        shorts[-1] = shorts[-1][:-1]
        for words in map(str.split, self._of(device).beyond_grammar()):
            if len(words) >= len(shorts) and all(map(str.startswith, map(str.lower, words), shorts)):
                yield words[len(shorts) - 1]

    def _of(self, device: str) -> Captures:
        if device not in self._captures:
            self._captures[device] = Captures(self._vendors[device], self._files(device))
        return self._captures[device]


class RecordedWorld(DeviceWorld):
    """Notes which golden captures a call printed, since the scorer sees no capture that was not asked for."""

    def __init__(self, backend: RecordedBackend, denials: Denials, task: Task) -> None:
        super().__init__(backend, denials)
        self._golden: dict[str, list[str]] = {}
        self._read: dict[tuple[str, str], frozenset[str]] = {}
        for way in (way for step in golden_steps(task) for way in ways_to_meet(step)):
            if not way.get("deciding_lines") and not way.get("absent_lines"):
                self._golden.setdefault(name_key(way["device"]), []).append(way["command"])

    def run(self, device: str, line: str) -> Reply:
        reply = super().run(device, line)
        commands = self._golden.get(name_key(device))
        if not commands or reply.outcome is not CallOutcome.OK:
            return reply
        printed = _lines(reply.text)
        found = [each for each in commands if (lines := self._capture(device, each)) and lines <= printed]
        return replace(reply, facts={**reply.facts, PRINTS: found}) if found else reply

    def _capture(self, device: str, command: str) -> frozenset[str]:
        """Nothing for a bare message such as "% Network not in table", which other questions get too."""
        if (device, command) not in self._read:
            reply = super().run(device, command)
            lines = _lines(reply.text if reply.outcome is CallOutcome.OK else "")
            telling = any(char.isdigit() for line in lines for char in line)
            self._read[device, command] = lines if telling else frozenset()
        return self._read[device, command]


@lru_cache(maxsize=16)  # an output that meets a step is most often the golden capture itself
def _lines(text: str) -> frozenset[str]:
    lines = map(plain_line, text.splitlines())
    return frozenset(line for line in lines if line and not _ECHO.fullmatch(line))
