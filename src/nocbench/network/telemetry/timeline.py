"""What happens to a network. Times are seconds from the network's clock, so the past is negative."""

from dataclasses import dataclass

from nocbench.network.model.patches import Patch
from nocbench.network.model.services import EventKind
from nocbench.network.telemetry.strain import Strain
from nocbench.network.traffic.impairments import NEVER, Impairment


@dataclass(frozen=True, slots=True)
class Commit:
    """A colleague's change of configuration."""

    at: int
    patch: Patch
    user: str = "netops"
    comment: str = ""
    recorded: bool = True
    """It has a change record. Without one, only the device's log tells of it."""
    quiet: bool = False
    """It moves no traffic, so the past need not be routed again for it."""


@dataclass(frozen=True, slots=True)
class Logged:
    """A log line that follows from no other event. The fields are those of `Event`."""

    at: int
    device: str
    kind: EventKind
    subject: str = ""
    other: str = ""
    peer: int | None = None
    number: int = 0


@dataclass(frozen=True, slots=True)
class Alarm:
    """One that the monitoring system holds, about what the model lacks: fans, power, licences."""

    at: int
    device: str
    severity: str
    text: str
    until: int = NEVER
    strain: Strain | None = None
    """What it is about, where the device's own tables and CPU show that too."""


@dataclass(frozen=True, slots=True)
class Timeline:
    commits: tuple[Commit, ...] = ()
    impairments: tuple[Impairment, ...] = ()
    logs: tuple[Logged, ...] = ()
    alarms: tuple[Alarm, ...] = ()

    def __add__(self, other: "Timeline") -> "Timeline":
        return Timeline(
            tuple(sorted(self.commits + other.commits, key=lambda commit: commit.at)),
            self.impairments + other.impairments,
            self.logs + other.logs,
            self.alarms + other.alarms,
        )

    @property
    def reroutes(self) -> bool:
        """Whether it changes the converged state, and not only what happens to packets in it."""
        return any(not each.quiet for each in self.commits) or any(each.down for each in self.impairments)
