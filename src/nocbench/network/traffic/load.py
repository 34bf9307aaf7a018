"""What the links carry and the services lose at one time."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nocbench.network.traffic.impairments import SLOT_S, Drop, Impairment
from nocbench.network.traffic.noise import Floats
from nocbench.network.traffic.paths import Rows
from nocbench.network.traffic.routing import Routing
from nocbench.network.traffic.services import Streams

_STAGES = {drop: stage for stage, drop in enumerate(Drop)}
ByInterface = dict[str, Floats]
"""What each sends and then receives, as Mbit and packets."""


class Loss(NamedTuple):
    wire: int
    share: float
    drop: Drop
    impairment: Impairment | None
    """None for a wire that is offered more than it can carry."""


class Carried(NamedTuple):
    """Rates on each wire."""

    sent_mbps: Floats
    received_mbps: Floats
    passed_mbps: Floats
    """What the receiver goes on to forward or take."""
    sent_pps: Floats
    received_pps: Floats
    discarded_pps: Floats
    errored_pps: Floats


class Load:
    """A wire drops what it is offered beyond its capacity, from all of its flows alike."""

    def __init__(
        self, routing: Routing, clock: int, at: float, impairments: Iterable[Impairment] = ()
    ) -> None:
        """`at` is in seconds from `clock`, the network's time."""
        self.routing, self._utc_s = routing, clock + at // SLOT_S * SLOT_S
        self._acting = [each for each in impairments if each.acts(at)]
        self.offered_mbps, self._offered_pps = routing.offered(self._utc_s)
        self.losses = list(self._losses(at))

    def _losses(self, at: float) -> Iterable[Loss]:
        wires = self.routing.wires
        capacity = wires.mbps.copy()
        for each in self._acting:
            if each.capacity < 1:
                capacity[each.wires(wires)] *= each.capacity
            for wire in each.wires(wires) if each.loss else ():
                if 100 * self.offered_mbps[wire] >= each.above_percent * wires.mbps[wire]:
                    yield Loss(wire, each.loss_at(at), each.drop, each)
        for wire in np.flatnonzero(self.offered_mbps > capacity).tolist():
            yield Loss(wire, float(1 - capacity[wire] / self.offered_mbps[wire]), Drop.QUEUE, None)

    @cached_property
    def offered_by_service(self) -> Floats:
        return self.routing.demand.by_service(self.routing.rates(self._utc_s))

    @cached_property
    def lost_by_service(self) -> Floats:
        """Mbit/s."""
        routing, passing = self.routing, self.routing.arrives.astype(float)
        for loss in self.losses:
            passing[routing.meeting(loss.wire, loss.impairment)[0]] *= 1 - loss.share
        return routing.demand.by_service(routing.rates(self._utc_s) * (1 - passing))

    @property
    def impact_by_service(self) -> Floats:
        """Lost Mbit/s, weighted by class."""
        return self.lost_by_service * self.routing.weights

    @property
    def impact(self) -> float:
        return float(self.impact_by_service.sum())

    def passing(self, streams: Streams, rows: Rows) -> Floats:
        """The share of packets that gets through, for streams too small to add load, such as probes."""
        passing, crossed = np.ones(len(streams.key)), set(rows.ravel().tolist())
        for wire, share, _, impairment in self.losses:
            if wire in crossed and not (impairment and impairment.spares_probes):
                among = np.nonzero(rows == wire)[0]
                if impairment:
                    among = among[impairment.matches(streams, among, rows, self.routing.wires)]
                passing[among] *= 1 - share
        return passing

    @cached_property
    def carried(self) -> Carried:
        """What is lost on one wire is missing from those after it."""
        routing, count = self.routing, len(self.routing.wires)
        way = routing.lossy_ways(tuple((each.wire, each.impairment) for each in self.losses))
        stages = np.ones((len(Drop), len(way.wires)))
        for loss, places in zip(self.losses, way.places, strict=True):
            stages[_STAGES[loss.drop], places] *= 1 - loss.share
        stages = stages.cumprod(axis=0)
        arriving = np.ones(len(way.wires))
        for places in way.later_hops:
            arriving[places] = arriving[places - 1] * stages[-1, places - 1]
        queued, lined, checked, kept = stages * arriving
        mbps = routing.rates(self._utc_s)[way.streams]
        pps = mbps * way.packets_in_a_mbit

        def total(rates: Floats, shares: Floats) -> Floats:
            return np.bincount(way.wires, rates * shares, count).astype(float)

        errored = total(pps, lined - checked)
        for each in self._acting:
            if each.stray_errors:
                errored[each.wires(routing.wires)] += each.stray_errors
        sent, received, passed = (self.offered_mbps - total(mbps, 1 - e) for e in (queued, checked, kept))
        sent_pps, received_pps = (self._offered_pps - total(pps, 1 - e) for e in (queued, checked))
        rates = sent, received, passed, sent_pps, received_pps, total(pps, arriving - queued), errored
        return Carried(*(np.maximum(each, 0) for each in rates))

    def by_interface(self, device: str) -> ByInterface:
        """In a second. Each stream bears the mean loss of its wire."""
        way, carried, found = self.routing.passages(device), self.carried, ByInterface()
        on_wire = np.where(way.received, carried.received_mbps[way.wires], carried.sent_mbps[way.wires])
        mbps = self.routing.rates(self._utc_s)[way.streams] * on_wire
        mbps /= np.maximum(self.offered_mbps[way.wires], 1e-9)
        pps = mbps * 1e6 / 8 / self.routing.demand.streams.size[way.streams]
        summed = (np.bincount(way.places, each, len(way.interfaces)) for each in (mbps, pps))
        for (name, side), *rates in zip(way.interfaces, *summed, strict=True):
            found.setdefault(name, np.zeros((2, 2)))[side] += rates
        return found
