"""What every fault of a live network is: events on the timeline, the answers that name it, and its cures.

A variant is one class in a module of this package. Its `draw` returns a `Cause`, which is plain data, so a
stored task needs no class. The generator keeps a cause only if it costs services traffic, of about the size
that the level asks for, and if the audit holds.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple

from nocbench.core.levels import LEVELS
from nocbench.network.model.patches import Patch
from nocbench.network.telemetry.timeline import Timeline
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.placement import Placement
from nocbench.tasks.faults.live.settings import Setting

ANY = "-"
"""In place of a port, where the device alone is the answer."""


class Remedy(StrEnum):
    """The first seven are a field crew's work."""

    CLEAN_FIBRE = "clean fibre"
    REPLACE_FIBRE = "replace fibre"
    RESEAT_OPTIC = "reseat optic"
    REPLACE_OPTIC = "replace optic"
    RESEAT_CARD = "reseat card"
    REPLACE_CARD = "replace card"
    CLEAN_HOST = "clean host"  # the one at the far end of the port
    ESCALATE = "escalate"  # the circuit at the port
    BOUNCE = "bounce"  # the interface is shut down, however briefly


class Cure(NamedTuple):
    """It ends all of a cause's impairments. The oracle takes a cause's first."""

    remedy: Remedy
    device: str
    port: str


@dataclass(frozen=True, slots=True)
class Cause:
    label: str
    places: tuple[tuple[str, str], ...]
    """Every device and port that an engineer could defend, the best first."""
    timeline: Timeline
    """Its commits are mended by configuration; the oracle types the difference back."""
    cures: tuple[Cure, ...] = ()
    drains: tuple[tuple[str, str], ...] = ()
    """Interfaces whose shutdown contains it. Their links may be left down."""
    variant: str = ""
    family: str = ""
    """These two are filled in from the class, unless `draw` gives them."""
    mend: Patch = ()
    """What the oracle types, where not all of the commits are to be taken back."""
    setting: Setting | None = None
    """Its impairments are this setting's doing, and end when that is right."""
    other_answers: tuple[tuple[str, str, str], ...] = ()
    """Device, port and label of what set it off, which names it as well."""

    @property
    def in_configuration(self) -> bool:
        return any(not commit.quiet for commit in self.timeline.commits)

    @property
    def host_cable(self) -> tuple[tuple[str, str], ...]:
        """The two ends of a misbehaving host's cable."""
        return tuple((each.device, each.port) for each in self.cures if each.remedy is Remedy.CLEAN_HOST)


class Weights(NamedTuple):
    """How often a variant is drawn at each level."""

    easy: float
    medium: float
    hard: float


class IncidentFault(ABC):
    """A subclass that sets `variant` is in the catalogue."""

    label: ClassVar[IncidentLabel]
    variant: ClassVar[str]
    """A few words that no other variant has."""
    in_configuration: ClassVar[bool] = False
    has_look_alike: ClassVar[bool] = False
    elusive: ClassVar[bool] = False
    """Probing the ticket's service and shutting one member after another does not find it."""
    size: ClassVar[float] = 1
    """Its mean cost, as a share of what is usual at the level."""
    weights: ClassVar[Weights] = Weights(1, 1, 1)

    @classmethod
    def full_name(cls) -> str:
        return f"{cls.label}: {cls.variant}"

    @classmethod
    def family(cls) -> str:
        """The name of its module."""
        return cls.__module__.rpartition(".")[2]

    @classmethod
    def weight(cls, level: str) -> float:
        return cls.weights[LEVELS.index(level)]

    @classmethod
    def look_alike(cls, at: Placement) -> Timeline:
        """The same kind of change without the mistake, for the noise of a healthy network."""
        return Timeline()

    @classmethod
    @abstractmethod
    def draw(cls, at: Placement) -> Cause | None:
        """One instance, by `at.rng`, that begins at `at.start`. None if the network has no place for it."""
