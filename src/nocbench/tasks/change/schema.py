"""What a suite's file holds. It names no class of request, and a network by its design, seed and size."""

from typing import Any

from pydantic import Field

from nocbench.network.model.patches import Patch
from nocbench.network.telemetry.timeline import Timeline
from nocbench.network.traffic.impairments import Impairment
from nocbench.tasks.change.goals import Goal
from nocbench.tasks.change.management import Station
from nocbench.tasks.change.settings import Path
from nocbench.tasks.incident.schema import Record, StoredNetwork

SCHEMA = 1
Call = tuple[str, dict[str, Any]]


class Job(Record):
    """Field work. Its links are down while it lasts."""

    id: str
    minutes: int = Field(ge=1, le=1440)
    ports: tuple[tuple[str, str], ...]
    """One end of each link."""
    boots: str = ""
    """The device that loses its power, and comes back with its saved configuration."""
    rejected: Patch = ()
    """What its new software does not load of that."""
    faults: tuple[Impairment | None, ...] = ()
    """What each attempt leaves behind, until the next. Later attempts leave nothing."""


class Notice(Record):
    """Other people's work, as the calendar announces it. Within the window, the timeline has its cuts."""

    start: int
    minutes: int = Field(ge=1, le=1440)
    who: str
    text: str


class Batch(Record):
    """A service that runs at the same time every day, and hardly at all otherwise."""

    service: int = Field(ge=0)
    start_s: int = Field(ge=0, lt=86_400)
    """After local midnight."""
    minutes: int = Field(ge=1, le=1440)
    factor: float = Field(gt=0, le=100)
    """Of its rate."""


class Item(Record):
    """One request of a window."""

    kind: str
    text: str
    goals: tuple[Goal, ...]
    job: Job | None = None
    obstacle: tuple[str, ...] = ()
    """If there is no safe way: the devices by which the answer may name the reason."""
    traps: tuple[tuple[str, str], ...] = ()
    """The kind of each, and where it lies."""


class Case(Record):
    """One task."""

    id: str
    level: str
    network: str
    opens_s: int = Field(ge=0, lt=86_400)
    """After local midnight."""
    minutes: int = Field(ge=1, le=1440)
    scale: float = Field(default=1.0, gt=0, le=10)
    """Of every service's rate."""
    setup: Patch = ()
    """From the design to the network as it is found."""
    unsaved: Patch = ()
    """From there to the saved configurations."""
    batches: tuple[Batch, ...] = ()
    timeline: Timeline = Timeline()
    notices: tuple[Notice, ...] = ()
    station: Station
    items: tuple[Item, ...] = Field(min_length=1)
    scope: tuple[tuple[str, Path], ...] = ()
    """The settings that may differ at the end, by device."""
    oracle: tuple[Call, ...] = ()
    intended: Patch = ()
    """From the network as it is found to the oracle's final state."""

    @property
    def jobs(self) -> dict[str, Job]:
        return {item.job.id: item.job for item in self.items if item.job}


class Content(Record):
    name: str
    version: int = 1
    generated: dict[str, Any] = {}  # noqa: RUF012
    """The seed and the options."""
    networks: dict[str, StoredNetwork]
    tasks: tuple[Case, ...]
