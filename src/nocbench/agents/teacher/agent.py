"""Plays episodes that are fit for fine-tuning."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from nocbench.agents.base import Agent, AgentOptions
from nocbench.agents.functions import call_function
from nocbench.core.episode import Episode
from nocbench.core.errors import InputError
from nocbench.core.kind import Kind
from nocbench.core.lazy import resolve
from nocbench.core.suite import Suite
from nocbench.core.tools import Tool

TEACHER = "teacher"
# kind: function(Lesson) -> answer
_LESSONS = {
    "rca": "nocbench.agents.teacher.network:diagnose",
    "path": "nocbench.agents.teacher.network:diagnose",
    "repair": "nocbench.agents.teacher.network:repair",
    "ran": "nocbench.agents.teacher.radio:diagnose",
    "ran-repair": "nocbench.agents.teacher.radio:repair",
}


@dataclass(frozen=True, slots=True)
class Lesson:
    """All that a teacher has. Each reason is stored before its call is made, and no truth is in reach."""

    prompt: str
    tools: tuple[Tool, ...]
    call: Callable[[str, str, Mapping[str, Any]], str]
    """Takes the reason, the tool and its arguments."""
    conclude: Callable[[str], None]
    commands_of: Callable[[str], str]
    """A device's list of commands, which an engineer knows without asking. It is no part of the episode."""


class Teacher(Agent):
    name = TEACHER
    built_in = True
    concurrency = 1

    def __init__(self, options: AgentOptions) -> None:
        options.allow_only(self.name)

    def check(self, kinds: Collection[Kind]) -> None:
        if others := [kind.name for kind in kinds if kind.name not in _LESSONS]:
            cure = (
                "No rules solve them without the truth. Run a strong model, and export its solved episodes."
            )
            raise InputError(f"there is no teacher for {others[0]} tasks", cure=cure)

    def begin(self, suite: Suite) -> None:
        self._open = suite.open

    async def attempt(self, episode: Episode) -> str | None:
        aside = self._open(episode.task)

        def call(reason: str, tool: str, arguments: Mapping[str, Any]) -> str:
            episode.add_turn(reasoning=reason)
            return episode.call(tool, **arguments)

        lesson = Lesson(
            episode.prompt,
            episode.tools,
            call,
            lambda reason: episode.add_turn(reasoning=reason),
            lambda device: aside.call("list_commands", {"device": device}).text,
        )
        return await call_function(lambda _: resolve(_LESSONS[episode.kind.name])(lesson), episode)
