"""What a suite's file holds. It names no fault class, and a network by its design, seed and size."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from nocbench.network.telemetry.timeline import Timeline
from nocbench.tasks.faults.live.base import Cause

SCHEMA = 1
TICKET_WITHIN_S = 1800
"""After a cause begins to cost traffic."""
NOISE_SHARE = 0.0005
"""What is no cause costs no service more than this share of its traffic."""


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Rules(Record):
    """What the NOC has. The prompt states it."""

    minutes: int = Field(default=180, ge=1, le=10_080)
    crews: int = Field(default=2, ge=1)
    dispatch_minutes: int = Field(default=50, ge=1)
    escalation_minutes: int = Field(default=40, ge=1)
    shutdown_loss_s: int = Field(default=0, ge=0, le=10)
    """For how long a link that is shut down loses what it carried."""
    monitored: float = 1.0
    """The share of services that have a monitor."""
    lookups: float = 1.0
    """The share of devices whose software can tell where a flow is hashed."""
    stale: float = 0.0
    """The share of leased bundles in which the inventory has two circuits' ids swapped."""


class Ticket(Record):
    at: int
    text: str
    service: int
    """The place of the one that it is about."""


class StoredNetwork(Record):
    design: str = ""
    seed: int
    """Of the design, and of the services."""
    devices: int = 0
    data: dict[str, Any] | None = None
    """A user's own network, as in its file."""
    fingerprint: str = ""
    """Of the cables and addresses, which the tasks' causes rely on."""
    design_note: str = ""
    topology: dict[str, Any] = {}
    """For drawings, so that listing tasks builds no network."""


class Effect(Record):
    """What a cause alone does if nothing is done."""

    start: int
    worst: int
    """When it costs most."""
    impact: float
    """Weighted Mbit/s at that time."""
    services: tuple[int, ...]
    """Those that it harms then, the worst hit first."""
    noticed: int
    """How many of them lose enough for their users to complain."""


def tells_of(ticket: Ticket, effect: Effect) -> bool:
    """It comes in time, from users who would notice the cause. One ticket may tell of several."""
    timely = effect.start <= ticket.at <= max(effect.start + TICKET_WITHIN_S, 0)
    return timely and ticket.service in effect.services[: effect.noticed]


class Case(Record):
    """One task."""

    id: str
    level: str
    network: str
    rules: Rules
    background: Timeline
    """The noise of a healthy network."""
    causes: tuple[Cause, ...]
    effects: tuple[Effect, ...]
    tickets: tuple[Ticket, ...]
    oracle: tuple[tuple[str, dict[str, Any]], ...] = ()
    """Its calls."""
    oracle_impact: tuple[float, ...] = ()
    """Weighted Gbit lost in each minute."""

    @property
    def timeline(self) -> Timeline:
        return sum((cause.timeline for cause in self.causes), self.background)


class Content(Record):
    name: str
    version: int = 1
    generated: dict[str, Any] = {}
    """The seed and the options."""
    labels: dict[str, str]
    """With their meanings, as the prompt gives them."""
    networks: dict[str, StoredNetwork]
    tasks: tuple[Case, ...]
