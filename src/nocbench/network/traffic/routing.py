"""Where every stream goes in one state of the network."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.noise import Floats, Indices, Mask
from nocbench.network.traffic.paths import Exits, Rows
from nocbench.network.traffic.services import FLOWS, Demand
from nocbench.network.traffic.wires import Wires

Spot = tuple[int, Impairment | None]
"""A wire, and what picks the streams that lose on it. With None they all do."""
_WAYS_KEPT = 4


class LossyWays(NamedTuple):
    """Each hop of the streams that lose packets, from the first loss on. A stream's hops are in a row."""

    streams: Indices
    wires: Indices
    packets_in_a_mbit: Floats
    places: list[Indices]
    """The hops at each spot."""
    later_hops: list[Indices]
    """All second hops, then all third ones, and so on."""


class Passages(NamedTuple):
    """Each time that a stream leaves or enters one device."""

    streams: Indices
    wires: Rows
    received: Mask
    places: Indices
    """In `interfaces`."""
    interfaces: list[tuple[str, int]]
    """With 0 where it sends, and 1 where it receives."""


@dataclass(frozen=True, eq=False)
class Routing:
    """It holds no state, so the routings of a whole shift can be kept."""

    demand: Demand
    wires: Wires
    rows: Rows
    """The wires of each stream."""
    arrives: Mask
    exits: Exits
    exit_rows: Rows
    """As `rows`, with the numbers of `exits`."""

    def crossing(self, wire: int) -> Indices:
        """The streams on a wire."""
        return self.meeting(wire, None)[0]

    def meeting(self, wire: int, impairment: Impairment | None) -> tuple[Indices, Indices]:
        """The streams on a wire that an impairment matches, and the hop at which each is there."""
        if (wire, impairment) not in self._meeting:
            if impairment:
                streams, hops = self.meeting(wire, None)
                matching = impairment.matches(self.demand.streams, streams, self.rows, self.wires)
                streams, hops = streams[matching], hops[matching]
            else:
                streams, hops = np.divmod(np.flatnonzero(self.rows.ravel() == wire), self.rows.shape[1])
            self._meeting[wire, impairment] = streams, hops
        return self._meeting[wire, impairment]

    def hit_by(self, impairment: Impairment, wires: Iterable[int]) -> Indices:
        """The streams that it would match on these wires."""
        among = np.unique(np.concatenate([self.crossing(wire) for wire in wires]))
        return among[impairment.matches(self.demand.streams, among, self.rows, self.wires)]

    def lossy_ways(self, spots: tuple[Spot, ...]) -> LossyWays:
        if (found := self._ways.get(spots)) is None:
            if len(self._ways) >= _WAYS_KEPT:
                self._ways.clear()
            found = self._ways[spots] = self._lossy_ways([self.meeting(*each) for each in spots])
        return found

    def _lossy_ways(self, met: list[tuple[Indices, Indices]]) -> LossyWays:
        width = self.rows.shape[1]
        first = np.full(len(self.rows), width)
        for streams, hops in met:
            np.minimum.at(first, streams, hops)
        lossy = np.flatnonzero(first < width)
        among, hops = np.nonzero((np.arange(width) >= first[lossy, None]) & (self.rows[lossy] >= 0))
        streams = lossy[among]
        numbers, depth = streams * width + hops, hops - first[streams]
        return LossyWays(
            streams,
            self.rows[streams, hops].astype(np.intp),
            1e6 / 8 / self.demand.streams.size[streams],
            [np.searchsorted(numbers, at * width + hop) for at, hop in met],
            [np.flatnonzero(depth == each) for each in range(1, depth.max(initial=0) + 1)],
        )

    def passages(self, device: str) -> Passages:
        if device not in self._passages:
            met = [self.meeting(wire ^ side, None) for side in (0, 1) for wire in self.wires.sent_by(device)]
            streams, hops = (np.concatenate(each) for each in zip(*met, strict=True))
            received = np.arange(len(streams)) >= sum(len(each) for each, _ in met[: len(met) // 2])
            ways, places = np.unique(2 * self.exit_rows[streams, hops] + received, return_inverse=True)
            ends = ((self.exits.ends[way // 2], way % 2) for way in ways.tolist())
            names = [(end.received_by if side else end.sent_by, side) for end, side in ends]
            self._passages[device] = Passages(streams, self.rows[streams, hops], received, places, names)
        return self._passages[device]

    def services_on(self, wire: int) -> list[int]:
        return [int(each) for each in np.unique(self.crossing(wire) // (2 * FLOWS))]

    def wires_of(self, service: int) -> set[int]:
        return set(self.rows[2 * FLOWS * service : 2 * FLOWS * (service + 1)].ravel().tolist()) - {-1}

    def rates(self, utc_s: float) -> Floats:
        """Mbit/s of each stream."""
        shares: Floats = np.repeat(self._shares(utc_s)[self._rhythms], 2 * FLOWS)
        return self.demand.peak_mbps * shares

    def offered(self, utc_s: float) -> tuple[Floats, Floats]:
        """Mbit/s and packets a second on each wire, if nothing were lost."""
        mbps, pps = (self._shares(utc_s)[:, None, None] * self._peaks).sum(axis=0)
        return mbps, pps

    def _shares(self, utc_s: float) -> Floats:
        return np.array([rhythm.share(utc_s + self.demand.utc_offset_s) for rhythm in self.demand.rhythms])

    @cached_property
    def weights(self) -> Floats:
        """Of each service."""
        return np.array([service.weight for service in self.demand.services])

    @cached_property
    def _meeting(self) -> dict[Spot, tuple[Indices, Indices]]:
        return {}

    @cached_property
    def _passages(self) -> dict[str, Passages]:
        return {}

    @cached_property
    def _ways(self) -> dict[tuple[Spot, ...], LossyWays]:
        return {}

    @cached_property
    def _rhythms(self) -> Indices:
        return np.array([self.demand.rhythms.index(each.application.rhythm) for each in self.demand.services])

    @cached_property
    def _peaks(self) -> Floats:
        """By rhythm, then bits or packets, then wire."""
        count, width = len(self.wires) + 1, self.rows.shape[1]  # The first bin takes the rows' padding.
        bins = (np.repeat(self._rhythms * count + 1, 2 * FLOWS)[:, None] + self.rows).ravel()
        both = self.demand.peak_mbps, self.demand.peak_mbps * 1e6 / 8 / self.demand.streams.size
        summed = (
            np.bincount(bins, np.repeat(each, width), len(self.demand.rhythms) * count) for each in both
        )
        return np.stack([each.reshape(-1, count)[:, 1:] for each in summed], 1)
