"""A task's network with any chosen set of its faults."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from nocbench.ip.commands.topics import Topic
from nocbench.ip.commands.world import Denials, DeviceWorld
from nocbench.ip.forwarding.live import Live
from nocbench.ip.forwarding.outcomes import Trace
from nocbench.ip.model.network import Flow, Network
from nocbench.ip.tasks.patches import Patch, patched
from nocbench.ip.vendors.backend import SimulatedBackend


class Stage:
    """Faults are known by their numbers, and each set of them converges once."""

    def __init__(self, healthy: Network, flow: Flow, patches: Iterable[Patch] = ()) -> None:
        self.healthy, self.flow, self.patches = healthy, flow, list(patches)
        self._lives: dict[frozenset[int], Live] = {}

    @property
    def everything(self) -> frozenset[int]:
        return frozenset(range(len(self.patches)))

    def add(self, patch: Patch) -> int:
        self.patches.append(patch)
        return len(self.patches) - 1

    def keep(self, numbers: list[int]) -> None:
        """Forget the other faults, and number these from 0."""
        new = {old: place for place, old in enumerate(numbers)}
        self.patches = [self.patches[old] for old in numbers]
        self._lives = {
            frozenset(new[old] for old in faults): live
            for faults, live in self._lives.items()
            if faults <= new.keys()
        }

    def live(self, faults: Iterable[int] = ()) -> Live:
        key = frozenset(faults)
        if key not in self._lives:
            self._lives[key] = Live(patched(self.healthy, (self.patches[number] for number in sorted(key))))
        return self._lives[key]

    def trace(self, faults: Iterable[int] = ()) -> Trace:
        return self.live(faults).trace(self.flow)

    def minimal_sets(self, among: frozenset[int]) -> list[frozenset[int]]:
        """The sets that produce the symptom, and have no smaller part that does."""
        found: list[frozenset[int]] = []
        for faults in subsets(among):
            if not any(smaller <= faults for smaller in found) and not self.trace(faults).ok:
                found.append(faults)
        return found

    def unaffected_by(self, decoys: frozenset[int], causes: frozenset[int]) -> bool:
        """Whichever causes are present, the decoys change nothing on the flow's way."""
        return all(course(self.trace(some)) == course(self.trace(some | decoys)) for some in subsets(causes))


def subsets(numbers: frozenset[int]) -> Iterator[frozenset[int]]:
    """The smallest first."""
    for size in range(len(numbers) + 1):
        yield from map(frozenset, combinations(sorted(numbers), size))


def course(trace: Trace) -> list[object]:
    """Where the packets go and how they end, without the routes and rules that decide it."""
    return [
        (branch.outcome, [(hop.device, hop.in_port, hop.out_port, hop.vrf) for hop in branch.hops])
        for branch in trace.all_branches
    ]


def read_only_world(live: Live, denials: Mapping[str, Iterable[Topic]]) -> DeviceWorld:
    topics = {device: frozenset(denied) for device, denied in denials.items()}
    return DeviceWorld(SimulatedBackend(live), Denials(topics=topics))
