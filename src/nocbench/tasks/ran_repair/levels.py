"""What makes a task easy or hard, and the calendar that all tasks share."""

from dataclasses import dataclass

from nocbench.core.levels import EASY, HARD, MEDIUM

LEAST_SHARE = 0.8
"""Of a level's least cost, which a cause must keep beside the other causes."""
HISTORY_DAYS = 7
HOURS = (4, 10, 15, 20)
"""Those for which counters are kept."""


@dataclass(frozen=True, slots=True)
class Level:
    sites: tuple[int, int]
    causes: tuple[int, int]
    cost: tuple[float, float]
    """The least and the most that one cause may cost, in points of utility."""
    settings: int
    """How many of the causes may be wrong settings."""
    loud: int
    """How many may raise an alarm or take a cell off the air."""
    plain: int
    """How many may show in one counter, setting or alarm. The others must be inferred from signal levels."""
    old: float
    """The chance that a cause is older than the counters."""
    complaints: int
    changes: int
    crews: int
    rounds: int
    drive_tests: int
    reports: int
    """Measurement reports of an average cell in a day."""
    misplaced_m: float
    """The error of a report's position, with sites 550 m apart."""
    points: int
    """For each site, from which a day's counters come. With fewer, the counters vary more."""
    variation: float
    """Of the traffic from day to day."""
    tuned: bool
    """Otherwise only the largest gains have been taken, and tuning the rest is a part of the task."""
    judged: int
    """The points for each site on which utility is measured. With more, less is won by fitting to them."""
    worse_off: float
    """The share of the users who may end clearly worse off. Two good tunings favour different users."""


# fmt: off
LEVELS = {
    EASY: Level(
        sites=(7, 7), causes=(1, 1), cost=(90, 3000), settings=1, loud=1, plain=1, old=0.0, complaints=1,
        changes=4, crews=2, rounds=3, drive_tests=6,
        reports=30, misplaced_m=15, points=500, variation=0.08, tuned=True, judged=160, worse_off=0.02,
    ),
    MEDIUM: Level(
        sites=(7, 8), causes=(2, 4), cost=(45, 300), settings=2, loud=1, plain=3, old=0.5, complaints=2,
        changes=6, crews=2, rounds=3, drive_tests=4,
        reports=12, misplaced_m=40, points=300, variation=0.15, tuned=True, judged=160, worse_off=0.02,
    ),
    HARD: Level(
        sites=(9, 10), causes=(6, 8), cost=(45, 110), settings=1, loud=1, plain=2, old=0.85, complaints=3,
        changes=12, crews=4, rounds=2, drive_tests=3,
        reports=3, misplaced_m=60, points=250, variation=0.25, tuned=False, judged=1000, worse_off=0.1,
    ),
}
# fmt: on
