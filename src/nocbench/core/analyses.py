"""The analyses that a kind of task asks a report for. A report knows how to make each from any kind."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    title: str
    note: str = ""
    """How to read it."""
    source: str = ""
    """The table or figure of a paper that it follows."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scores(Analysis):
    """Some metrics of every agent."""

    metrics: tuple[str, ...]
    across_options: bool = False
    """Also show runs of the same tasks under the suite's other options, in columns of their own."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Slices(Analysis):
    """Metrics for each value of a facet. With none named, the leading one."""

    field: str
    metrics: tuple[str, ...] = ()
    radar: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Twins(Analysis):
    """Tasks that have a twin, against their twins."""

    names: tuple[str, str]
    metrics: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Drops(Analysis):
    tiers: Mapping[str, tuple[str, str]]
    """For each facet, its easiest and its hardest value."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AmongSolved(Analysis):
    metric: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Quintiles(Analysis):
    """The share solved in each fifth of the episodes, sorted by a metric."""

    metric: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Confusion(Analysis):
    """Counts of true against answered values. Both are keys of a score's details."""

    truth: str
    answer: str
