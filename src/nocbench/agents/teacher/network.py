"""The IP reference, with narrower commands. It reads only the outputs that the episode holds."""

import re
from typing import Any

from nocbench.agents.teacher.agent import Lesson
from nocbench.agents.teacher.narrowing import BriefDevice, filtered
from nocbench.agents.teacher.suspicions import suspicion_about, suspicion_for
from nocbench.network.commands.syntax import Command, parse
from nocbench.network.commands.topics import Topic
from nocbench.tasks.reference.agent import answer_lines
from nocbench.tasks.reference.console import Console
from nocbench.tasks.reference.diagnosis import find_causes
from nocbench.tasks.reference.findings import Finding
from nocbench.tasks.reference.observed_network import ObservedNetwork
from nocbench.tasks.reference.reading.tables import first
from nocbench.tasks.reference.reading.words import IP
from nocbench.tasks.reference.repair.agent import MOST_ROUNDS, mend
from nocbench.tasks.reference.ticket import devices_named, read_ticket


class _Narrator:
    """A view that gives each call its reason: what is new in the notes, what is suspected, and why there."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self.prompt, self.tools = lesson, lesson.prompt, lesson.tools
        self._devices = lesson.call("First I need the devices' names and vendors.", "list_devices", {})
        self._said: dict[str, None] = {}
        self._outputs: dict[tuple[str, str], str] = {}
        self._latest = ""
        self.mending: Finding | None = None
        self.look_afresh()

    def look_afresh(self) -> ObservedNetwork:
        self._console = console = Console(self)
        self.observed = ObservedNetwork(console, read_ticket(self.prompt, console.vendors))
        self.observed.devices = {name: BriefDevice(console, name) for name in console.vendors}
        return self.observed

    def call(self, tool: str, /, **arguments: Any) -> str:
        if tool == "list_devices":
            return self._devices
        device = arguments["device"]
        if tool == "list_commands":
            return self._lesson.commands_of(device)
        vendor, line = self._console.vendors[device], arguments["command"]
        command = parse(vendor, line)
        topic = command.topic if isinstance(command, Command) else Topic.CHANGE
        line = filtered(vendor, topic, line)
        if topic is Topic.CONFIG and (device, line) in self._outputs:
            return self._outputs[device, line]
        reason = " ".join([*self.news(), self._reason(device, topic, line)])
        output = self._lesson.call(reason, tool, {"device": device, "command": line})
        self._latest = device
        if topic is Topic.CHANGE:
            self._outputs = {key: text for key, text in self._outputs.items() if key[0] != device}
        else:
            self._outputs[device, line] = output
        return output

    def news(self) -> list[str]:
        notes = [note for note in self._console.notes if note not in self._said]
        self._said |= dict.fromkeys(notes)
        return notes

    def _reason(self, device: str, topic: Topic, line: str) -> str:
        if self.mending:
            doing = "Leaving the view" if topic is Topic.EXIT else "The next step of the change"
            return f"{self.mending}. {doing} on {device}."
        suspected, shown = suspicion_for(topic)
        if topic is Topic.ROUTE_LOOKUP:
            suspected, shown = suspicion_about(first(f"({IP})", line), self.observed.ticket)
        place = "" if device == self._latest else f"{self._why_there(device)} "
        if self.observed.ticket.wants_path:
            return f"{place}I expect the path to depend on {device}: {shown}."
        return f"{place}I suspect {suspected} at {device}: {shown}."

    def _why_there(self, device: str) -> str:
        ticket = self.observed.ticket
        if any(name == device for name, _ in self._outputs):
            return f"Back to {device}."
        if device in (ticket.source, ticket.destination_name):
            return f"The ticket's flow {'starts' if device == ticket.source else 'ends'} at {device}."
        for (name, line), output in reversed(self._outputs.items()):
            if devices_named(output, {device: ""}) or re.search(rf"[ _-]{re.escape(device)}[_:-]", output):
                return f"`{line.partition(' |')[0]}` on {name} names {device}."
        return f"No output has named {device}, but by its name and place in the list it may be on the way."


def diagnose(lesson: Lesson) -> str:
    narrator = _Narrator(lesson)
    lines = answer_lines(narrator.observed)
    lesson.conclude(" ".join(narrator.news()) or "That accounts for all that the ticket asks.")
    return "\n".join(["<result>", *lines, "</result>"])


def repair(lesson: Lesson) -> str:
    narrator = _Narrator(lesson)
    tried: set[Finding] = set()
    typed: list[str] = []
    for _ in range(MOST_ROUNDS):
        observed = narrator.look_afresh()
        if not (found := [each for each in find_causes(observed, path_only=True) if each not in tried]):
            break
        tried.update(found)
        for narrator.mending in found:
            typed += [
                f"{narrator.mending.node}: {line}" for line in mend(narrator, narrator.mending, observed)
            ]
        narrator.mending = None
        narrator.news()
    lesson.conclude(" ".join([*narrator.news(), "I find nothing more to change."]))
    return "\n".join(["<result>", *(typed or ["Nothing was changed."]), "</result>"])
