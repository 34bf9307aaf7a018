"""What differs between outside programs: how to start one, and how to read what it printed."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nocbench.agents.base import AgentOptions
from nocbench.sandbox.base import Launch, Scratch
from nocbench.sandbox.process import Finished
from nocbench.transports.mcp import SERVER_NAME

PATIENCE_S = 24 * 3600
"""For a harness's own timeouts. The episode's limit is the only one that should bind."""


@dataclass(frozen=True, slots=True)
class Job:
    """One episode, as a harness needs it."""

    program: Path
    scratch: Scratch
    token: str
    prompt: str
    """Without the skill."""
    prompt_with_skill: str
    skill: str
    options: AgentOptions

    @property
    def mcp_url(self) -> str:
        return f"{self.scratch.url}/mcp"

    @property
    def mcp_headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    @property
    def mcp_config(self) -> str:
        """In the `mcpServers` layout that most clients read."""
        server = {"type": "http", "url": self.mcp_url, "headers": self.mcp_headers}
        return json.dumps({"mcpServers": {SERVER_NAME: server}})


@dataclass(frozen=True, slots=True)
class Report:
    answer: str | None = None
    failure: str = ""
    """The harness's own words, if it says that it failed."""
    tools_denied: bool = False


class Harness(ABC):
    prefix: str
    """Of the agent's name, PREFIX/MODEL."""
    program: str
    provider: str | None
    """Whose API it speaks. None if it may use either, or no model at all."""
    install: str
    """The command that installs it."""

    options: tuple[str, ...] = ("reasoning_effort", "max_tokens")
    """The fields of AgentOptions that it takes beside the common ones."""
    files: Sequence[Path] = ()
    """What it needs to read, beside its program."""

    def __init__(self, model: str) -> None:
        self.model = model

    @property
    def name(self) -> str:
        return f"{self.prefix}/{self.model}"

    @property
    def cure_if_missing(self) -> str:
        return f"Install it with: {self.install}"

    @abstractmethod
    def launch(self, job: Job) -> Launch: ...

    @abstractmethod
    def read(self, finished: Finished) -> Report: ...


def json_events(output: str) -> Iterator[dict[str, Any]]:
    """The JSON objects among the lines of a program's output."""
    for line in output.split("\n"):
        try:
            event = json.loads(line)
        except (ValueError, RecursionError):
            continue
        if isinstance(event, dict):
            yield event
