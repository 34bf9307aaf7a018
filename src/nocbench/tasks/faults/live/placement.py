"""A healthy live network: where and when a fault could be placed."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from nocbench.core.levels import LEVELS
from nocbench.network.live.circuits import Circuit, circuits_of
from nocbench.network.live.steady import Steady
from nocbench.network.model.network import Network
from nocbench.network.protocols.records import End
from nocbench.network.traffic.load import Load
from nocbench.network.traffic.noise import Floats, Indices
from nocbench.network.traffic.services import FLOWS, Service
from nocbench.tasks.faults.flow_context import FlowContext

T = TypeVar("T")
LEAST_STREAMS = 12  # on a wire, so that its loss is no accident of hashing
_LEAST_LOSS = 0.012  # well above what probe agents lose by themselves
_NEAR, _HOPELESS = 2, 3.5


@dataclass(frozen=True, slots=True)
class Wire:
    """One direction of a link."""

    number: int
    sender: End
    receiver: End
    bundle: str
    """The sender's."""
    circuit: Circuit | None
    weighted_mbps: float
    """What the loss of all its traffic would count for, at the shift's start."""
    shared: bool
    """Its services have other ways too, so that only some of their flows take it."""

    @property
    def ends(self) -> tuple[End, End]:
        return self.receiver, self.sender


def whole_link(network: Network, end: End) -> tuple[str, tuple[str, ...]]:
    """The device, and the ports of this one's bundle or this one alone."""
    device = network.devices[end.device]
    bundle = device.interfaces[end.interface].bundle
    return end.device, tuple(each.name for each in device.members(bundle)) if bundle else (end.interface,)


class Placement:
    def __init__(self, designed: Steady, level: str, rng: random.Random) -> None:
        self.designed, self.level, self.rng = designed, level, rng
        self.start = 0
        """When the next cause begins, in seconds from the shift's start."""
        self.taken: set[int] = set()
        """The links of the causes so far, by their places in the network's list."""
        self.preferred: set[int] = set()
        """Wires on which the next cause would hide behind an earlier one."""
        self.any_size = True
        """A cause is wanted even if it costs far more or less than is usual."""
        self._contexts: dict[int, FlowContext] = {}

    @property
    def network(self) -> Network:
        return self.designed.network

    @cached_property
    def load(self) -> Load:
        """At the shift's start."""
        return Load(self.designed.routing, self.network.clock, 0)

    def by_level(self, easy: T, medium: T, hard: T) -> T:
        return (easy, medium, hard)[LEVELS.index(self.level)]

    def between(
        self, easy: tuple[float, float], medium: tuple[float, float], hard: tuple[float, float]
    ) -> float:
        return round(self.rng.uniform(*self.by_level(easy, medium, hard)), 4)

    @cached_property
    def usual_impact(self) -> float:
        """Weighted Mbit/s. A cause is kept if it costs from a third of this to three times it."""
        busy = [each.weighted_mbps for each in self.wires if each.shared] or [self.load.offered_mbps.mean()]
        return float(np.percentile(busy, 70)) * self.by_level(0.25, 0.1, 0.03)

    def wire(self, wanted: Callable[[Wire], object] = lambda wire: True) -> Wire | None:
        """A wire between two devices of ours with services on it, the busier the likelier.

        Above easy, it is one that only some of each service's flows take, where the network has such.
        """
        free = [each for each in self.wires if each.number // 2 not in self.taken and wanted(each)]
        if self.level != LEVELS[0]:
            free = [each for each in free if each.shared] or free
        free = [each for each in free if each.number in self.preferred] or free
        return self.rng.choices(free, [each.weighted_mbps for each in free])[0] if free else None

    def service(self, wanted: Callable[[Service], object] = lambda service: True) -> Service | None:
        """One whose whole loss would be no more than a few times the usual impact."""
        routing = self.designed.routing
        sizes = self.load.offered_by_service * routing.weights / self.usual_impact
        fit = [
            each
            for each, size in zip(routing.demand.services, sizes, strict=True)
            if size < 6 and wanted(each)
        ]
        return self.rng.choice(fit) if fit else None

    def fitting(self, sized: Iterable[tuple[T, float]]) -> T | None:
        """One whose cost in weighted Mbit/s is about the usual impact, or else the nearest."""
        off = [(abs(np.log(mbps / self.usual_impact)), each) for each, mbps in sized if mbps > 0]
        least = max(min((far for far, _ in off), default=0), np.log(_NEAR))
        if not off or (least > np.log(_HOPELESS) and not self.any_size):
            return None
        return self.rng.choice([each for far, each in off if far <= least])

    def loss_among(self, streams: Indices, most: float = 1.0) -> float:
        """The share of these streams' packets that makes about the usual impact."""
        share = self.rng.uniform(0.7, 1.4) * self.usual_impact / self.stream_mbps[streams].sum()
        return round(min(max(float(share), _LEAST_LOSS), most), 4)

    @cached_property
    def stream_mbps(self) -> Floats:
        """Weighted, at the shift's start."""
        routing = self.designed.routing
        return routing.rates(self.network.clock) * np.repeat(routing.weights, 2 * FLOWS)

    def percent_full(self, wire: Wire) -> float:
        return float(
            100 * self.load.offered_mbps[wire.number] / self.designed.routing.wires.mbps[wire.number]
        )

    @cached_property
    def circuits(self) -> dict[int, Circuit]:
        return circuits_of(self.network)

    def context(self, service: int) -> FlowContext:
        if service not in self._contexts:
            flow = self.designed.routing.demand.services[service].flow
            self._contexts[service] = FlowContext(self.designed.converged, flow)
        return self._contexts[service]

    def is_ours(self, name: str) -> bool:
        """A router, switch or firewall that gives a login."""
        device = self.network.devices[name]
        return not (device.owner or device.is_host)

    def is_free(self, wires: Iterable[int]) -> bool:
        return self.taken.isdisjoint(wire // 2 for wire in wires)

    def services_on(self, wire: Wire) -> list[Service]:
        routing = self.designed.routing
        return [routing.demand.services[number] for number in routing.services_on(wire.number)]

    @cached_property
    def wires(self) -> list[Wire]:
        routing, devices, circuits = self.designed.routing, self.network.devices, self.circuits
        streams, hops = np.nonzero(routing.rows >= 0)
        on, count = routing.rows[streams, hops], len(routing.wires)
        mbps, carried = np.bincount(on, self.stream_mbps[streams], count), np.bincount(on, minlength=count)
        directions = np.bincount(np.unique(streams // FLOWS * count + on) % count, minlength=count)
        found = []
        for number in np.flatnonzero(carried >= LEAST_STREAMS).tolist():
            sender, receiver = routing.wires.senders[number], routing.wires.receiver(number)
            near, far = devices[sender.device], devices[receiver.device]
            if not (near.is_host or far.is_host or near.owner or far.owner):
                bundle, shared = (
                    near.interfaces[sender.interface].bundle,
                    carried[number] < 0.7 * FLOWS * directions[number],
                )
                found.append(
                    Wire(number, sender, receiver, bundle, circuits.get(number // 2), mbps[number], shared)
                )
        return found
