"""What each level asks for."""

from typing import NamedTuple

from nocbench.core.levels import EASY, HARD, MEDIUM


class Level(NamedTuple):
    devices: int
    requests: int
    weaknesses: int
    """Put in the way of each request, where they fit."""
    least_traps: int
    """In a task."""
    written: float
    """The share of requests that come with a procedure."""
    blocked: float
    """The share of tasks in which one request has no safe way."""
    decoys: int
    """Of each sort."""
    outages: int
    """How many requests' links were down in the last day. What that showed has no other sign."""
    field_work: tuple[str, ...]
    """The sorts of job that a window has, where they fit."""
    aftermath: float
    """The share of those jobs that leave something wrong."""
    unseen: float
    """The share of faulty members that count no errors while idle. Above 0, a whole idle link may be faulty
    too, and a lasting change may meet a weakness on a backup way."""
    clashes: int
    """How many requests cannot be done while a scheduled job runs, and how many during others' work."""
    minutes: int
    openings: tuple[int, ...]
    """The hours at which a window may open. Load rises in the morning, and falls in the evening."""
    fullest: float
    """The share of a link's capacity that the oracle's way fills at most."""


LEVEL = {
    EASY: Level(
        devices=50,
        requests=1,
        weaknesses=0,
        least_traps=0,
        written=1,
        blocked=0,
        decoys=0,
        outages=0,
        field_work=(),
        aftermath=0,
        unseen=0,
        clashes=0,
        minutes=180,
        openings=(1,),
        fullest=0.6,
    ),
    MEDIUM: Level(
        devices=50,
        requests=2,
        weaknesses=1,
        least_traps=1,
        written=0.6,
        blocked=0.1,
        decoys=4,
        outages=0,
        field_work=(),
        aftermath=0.25,
        unseen=0,
        clashes=0,
        minutes=180,
        openings=(7, 18),
        fullest=0.85,
    ),
    HARD: Level(
        devices=150,
        requests=10,
        weaknesses=2,
        least_traps=5,
        written=0.5,
        blocked=0.2,
        decoys=14,
        outages=2,
        field_work=("power", "fibre", "fibre", "power"),
        aftermath=0.85,
        unseen=0.9,
        clashes=2,
        minutes=300,
        openings=(7, 17),
        fullest=0.9,
    ),
}
