"""What each level asks for."""

from typing import NamedTuple

from nocbench.core.levels import EASY, HARD, MEDIUM
from nocbench.tasks.incident.schema import Rules


class Level(NamedTuple):
    devices: int
    causes: tuple[int, ...]
    """Their number is drawn from these."""
    unseen: int
    """How many of them, at least, are loss that no counter, alarm or configuration shows."""
    elusive: int
    """How many of those, at least, come only in rare spells or lie between a device's ports."""
    late: float
    """The share of causes, after the first, that begin during the shift."""
    overlapping: float
    """The share of causes that lie on the way of a service that an earlier one harms."""
    unrecorded: float
    """The share of changes that have no record."""
    tickets: int
    """The most that one cause has."""
    false_tickets: tuple[int, int]
    vague: float
    """The share of tickets that name sites and not hosts, and of those with a wrong time or guess."""
    noise: int
    """How many harmless changes there are. Other noise is in proportion."""
    rules: Rules


LEVEL = {
    EASY: Level(
        devices=50,
        causes=(0, *[1] * 19),
        unseen=0,
        elusive=0,
        late=0,
        overlapping=0,
        unrecorded=0,
        tickets=2,
        false_tickets=(0, 0),
        vague=0,
        noise=8,
        rules=Rules(shutdown_loss_s=2),
    ),
    MEDIUM: Level(
        devices=140,
        causes=(0, *[2] * 12, *[3] * 7),
        unseen=1,
        elusive=0,
        late=0.25,
        overlapping=0.2,
        unrecorded=0.15,
        tickets=2,
        false_tickets=(0, 1),
        vague=0.3,
        noise=20,
        rules=Rules(shutdown_loss_s=2, monitored=0.6, lookups=0.9, stale=0.2),
    ),
    HARD: Level(
        devices=500,
        causes=(7, 7, 8),
        unseen=5,
        elusive=5,
        late=0.25,
        overlapping=0.6,
        unrecorded=0.3,
        tickets=1,
        false_tickets=(2, 3),
        vague=0.6,
        noise=48,
        rules=Rules(shutdown_loss_s=2, monitored=0.2, lookups=0.3, stale=0.5),
    ),
}
