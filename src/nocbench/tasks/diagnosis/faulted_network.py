"""A task's network with any chosen set of its faults."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from nocbench.network.commands.topics import Topic
from nocbench.network.commands.world import Denials, DeviceWorld
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.forwarding.outcomes import Outcome, Trace
from nocbench.network.model.device import Device
from nocbench.network.model.network import Flow, Network
from nocbench.network.model.patches import Patch, devices_of, patched
from nocbench.network.vendors.backend import SimulatedBackend

_DEVICES_KEPT = 2000
"""Over all the converged states that one task keeps, which bounds its memory on a large network."""
_LEAST_STATES_KEPT = 3

Course = list[tuple[Outcome, list[tuple[str, str, str, str]]]]


class FaultedNetwork:
    """Faults are known by their numbers. Each set of them converges from the nearest one that is kept."""

    def __init__(
        self,
        healthy: Network,
        flow: Flow,
        patches: Iterable[Patch] = (),
        near: ConvergedNetwork | None = None,
    ) -> None:
        """`near` is a converged network that differs little from the healthy one."""
        self.healthy, self.flow, self._near = healthy, flow, near
        self._added = list(patches)
        self._kept = list(range(len(self._added)))
        """For each fault, its place in `_added`. The caches go by these, which `keep` leaves alone."""
        self._devices: dict[tuple[str, tuple[int, ...]], Device] = {}
        self._states: dict[frozenset[int], ConvergedNetwork] = {}
        self._traces: dict[frozenset[int], Trace] = {}

    @property
    def patches(self) -> list[Patch]:
        return [self._added[place] for place in self._kept]

    @property
    def everything(self) -> frozenset[int]:
        return frozenset(range(len(self._kept)))

    def add(self, patch: Patch) -> int:
        self._kept.append(len(self._added))
        self._added.append(patch)
        return len(self._kept) - 1

    def keep(self, numbers: list[int]) -> None:
        """Forget the other faults, and number these from 0."""
        self._kept = [self._kept[number] for number in numbers]
        self._states = {key: state for key, state in self._states.items() if key.issubset(self._kept)}

    def network(self, faults: Iterable[int] = ()) -> Network:
        """Two sets of faults share each device that they change alike."""
        touching: dict[str, list[int]] = {}
        for place in sorted(self._key(faults)):
            for name in devices_of(self._added[place]):
                touching.setdefault(name, []).append(place)
        changed = {name: self._device(name, tuple(places)) for name, places in touching.items()}
        return replace(self.healthy, devices=self.healthy.devices | changed)

    def converged(self, faults: Iterable[int] = ()) -> ConvergedNetwork:
        faults = frozenset(faults)
        key = self._key(faults)
        if key not in self._states:
            nearest = min(self._states, key=lambda other: (len(other ^ key), len(other)), default=None)
            near, network = self._near if nearest is None else self._states[nearest], self.network(faults)
            self._states[key] = near.after(network) if near else ConvergedNetwork(network)
        state = self._states[key] = self._states.pop(key)  # the last used is dropped last
        if len(self._states) > max(_LEAST_STATES_KEPT, _DEVICES_KEPT // len(self.healthy.devices)):
            del self._states[next(iter(self._states))]
        return state

    def trace(self, faults: Iterable[int] = ()) -> Trace:
        faults = frozenset(faults)
        key = self._key(faults)
        if key not in self._traces:
            self._traces[key] = self.converged(faults).trace(self.flow)
        return self._traces[key]

    def _key(self, faults: Iterable[int]) -> frozenset[int]:
        return frozenset(self._kept[number] for number in faults)

    def _device(self, name: str, places: tuple[int, ...]) -> Device:
        if (name, places) not in self._devices:
            edits = (edit for place in places for edit in self._added[place])
            own = tuple(edit for edit in edits if edit[0][:1] in ((), (name,)))
            self._devices[name, places] = patched(self.healthy, [own]).devices[name]
        return self._devices[name, places]

    def minimal_sets(self, among: frozenset[int]) -> list[frozenset[int]]:
        """The sets that produce the symptom, and have no smaller part that does."""
        found: list[frozenset[int]] = []
        for faults in subsets(among):
            if not any(smaller <= faults for smaller in found) and not self.trace(faults).ok:
                found.append(faults)
        return found

    def affected_by(self, decoys: frozenset[int], causes: frozenset[int]) -> frozenset[int] | None:
        """The fewest causes beside which the decoys change the flow's course; None if they never do."""
        changed = (
            some for some in subsets(causes) if course(self.trace(some)) != course(self.trace(some | decoys))
        )
        return next(changed, None)


def subsets(numbers: frozenset[int]) -> Iterator[frozenset[int]]:
    """The smallest first."""
    for size in range(len(numbers) + 1):
        yield from map(frozenset, combinations(sorted(numbers), size))


def course(trace: Trace) -> Course:
    """Where the packets go and how they end, without the routes and rules that decide it."""
    return [
        (branch.outcome, [(hop.device, hop.in_port, hop.out_port, hop.vrf) for hop in branch.hops])
        for branch in trace.all_branches
    ]


def read_only_world(converged: ConvergedNetwork, denials: Mapping[str, Iterable[Topic]]) -> DeviceWorld:
    topics = {device: frozenset(denied) for device, denied in denials.items()}
    return DeviceWorld(SimulatedBackend(converged), Denials(topics=topics))
