"""Where every stream goes in one state of the network."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.noise import Floats, Indices, Mask
from nocbench.network.traffic.paths import Rows
from nocbench.network.traffic.services import FLOWS, RHYTHMS, Demand
from nocbench.network.traffic.wires import Wires


@dataclass(frozen=True, eq=False)
class Routing:
    """It holds no state, so the routings of a whole shift can be kept."""

    demand: Demand
    wires: Wires
    rows: Rows
    """The wires of each stream."""
    arrives: Mask

    def crossing(self, wire: int) -> Indices:
        """The streams on a wire."""
        if wire not in self._crossing:
            self._crossing[wire] = np.flatnonzero(self.rows.ravel() == wire) // self.rows.shape[1]
        return self._crossing[wire]

    def hit_by(self, impairment: Impairment, wires: Iterable[int]) -> Indices:
        """The streams that it would match on these wires."""
        among = np.unique(np.concatenate([self.crossing(wire) for wire in wires]))
        return among[impairment.matches(self.demand.streams, among, self.rows, self.wires)]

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
        return np.array([rhythm.share(utc_s + self.demand.utc_offset_s) for rhythm in RHYTHMS])

    @cached_property
    def weights(self) -> Floats:
        """Of each service."""
        return np.array([service.weight for service in self.demand.services])

    @cached_property
    def _crossing(self) -> dict[int, Indices]:
        return {}

    @cached_property
    def _rhythms(self) -> Indices:
        return np.array([RHYTHMS.index(each.application.rhythm) for each in self.demand.services])

    @cached_property
    def _peaks(self) -> Floats:
        """By rhythm, then bits or packets, then wire."""
        streams, hops = np.nonzero(self.rows >= 0)
        count, mbps = len(self.wires), self.demand.peak_mbps[streams]
        bins = self._rhythms[streams // (2 * FLOWS)] * count + self.rows[streams, hops]
        both = mbps, mbps * 1e6 / 8 / self.demand.streams.size[streams]
        return np.stack(
            [np.bincount(bins, each, len(RHYTHMS) * count).reshape(-1, count) for each in both], 1
        )
