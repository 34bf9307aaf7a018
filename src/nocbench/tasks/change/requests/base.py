"""What a kind of request supplies."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from nocbench.tasks.change.goals import Goal
from nocbench.tasks.change.planning.site import Site
from nocbench.tasks.change.planning.steps import Edit, Step
from nocbench.tasks.change.settings import Path


@dataclass
class Draft:
    """One request on one network, before any weakness is put in its way."""

    text: str
    """`{job}` stands for the id of its job."""
    steps: list[Step]
    """A safe order."""
    other_way: list[Step]
    """Another, which shows that the judge does not ask for the first."""
    uses: Collection[object]
    """What no other request of the window may touch."""
    goals: list[Goal] = field(default_factory=list)
    setup: list[Edit] = field(default_factory=list)
    """What the network must have for the request to make sense."""
    cuts: Collection[int] = ()
    """The links that its job takes down."""
    minutes: int = 0
    boots: str = ""
    """The device whose power it takes."""
    upgrades: bool = False
    """That device gets new software."""
    clears: Collection[int] = ()
    """Other links that must be idle at the turning point."""
    turning_point: int | None = None
    """After so many steps, traffic is furthest from its usual ways. By default, after all."""
    written: list[Step] | None = None
    """What the request's author had in mind, if that overlooks something that `steps` does."""
    oversight: str = ""
    scope: Sequence[tuple[str, Path]] = ()
    """What another sound way may leave changed, beyond what `steps` does."""


class Request(ABC):
    name: ClassVar[str]
    moves_traffic: ClassVar[bool] = True
    """Onto other links, where weaknesses may lie."""
    interrupts: ClassVar[bool] = True
    """Typing its final configuration, or starting its job, with no preparation costs traffic."""
    field_work: ClassVar[str] = ""
    """`power` or `fibre`, for a job that may leave its device or its links worse than it found them."""
    easy: ClassVar[bool] = True
    """It may be the one request of an easy task."""

    @abstractmethod
    def drafts(self, at: Site) -> Iterator[Draft]:
        """Where it seems to fit, in a random order. The generator tries each."""
