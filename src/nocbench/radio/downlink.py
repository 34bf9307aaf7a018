"""Downlink throughput. A cell's load sets its neighbours' SINR, which sets their load in turn."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from nocbench.radio import sharing
from nocbench.radio.attachment import Attachment
from nocbench.radio.channel import settings
from nocbench.radio.model import Cell, Network, reads
from nocbench.radio.numbers import Flags, Floats, Integers, linear

EFFICIENCY = 0.65
"""The share of Shannon's limit that a link reaches, overheads included."""
LEAST_SINR = 0.1
_MOST_BITS = 5.5  # for a layer
_SLOWEST_BITS = 0.3  # a user on a worse link than this asks for less
_FIRST_LOAD, _MOST_STEPS = 0.4, 60
# From a like state few cells are still moving at the end, so a larger last step leaves no more error.
_SETTLED, _SETTLED_FROM_NEAR = 2e-4, 2e-3


@dataclass(frozen=True, slots=True)
class Downlink:
    # For each user:
    sinr: Floats
    peak_mbps: Floats
    """With the cell to itself."""
    mbps: Floats
    admitted: Floats
    """The share of its transfers that are served. 0 without service."""
    carried_mbps: Floats
    """Of all the users that the point stands for."""
    # For each cell:
    load: Floats
    block_errors: Floats
    backhaul_speed: Floats
    """The share of its site's link that a transfer gets."""


@cache
def _slot_share(pattern: str, direction: str) -> float:
    """A special slot is mostly downlink."""
    return (pattern.count(direction) + pattern.count("S") * (0.7 if direction == "D" else 0.15)) / len(
        pattern
    )


@reads("band", "bandwidth_pct", "tdd_pattern")
def carrier_mhz(network: Network, direction: str) -> Floats:
    """Each cell's bandwidth, times the share of the time that goes to `D` or to `U`."""
    bands = {name: (band.blocks * band.block_mhz / 100, band.tdd) for name, band in network.bands.items()}
    widths = []
    for cell in network.cells:
        whole, tdd = bands[cell.band]
        widths.append(whole * cell.bandwidth_pct * (_slot_share(cell.tdd_pattern, direction) if tdd else 1))
    return np.array(widths)


def layer_count(cell: Cell) -> int:
    return 1 if cell.one_branch or cell.crossed_with else min(cell.max_layers, cell.branches)


@reads(
    "band",
    "bandwidth_pct",
    "tdd_pattern",
    "mcs_offset_db",
    "one_branch",
    "crossed_with",
    "max_layers",
    "branches",
)
def _adaptation(network: Network) -> tuple[Floats, Floats, Floats]:
    """Each cell's block errors, the share of the SINR that a layer aims at, and its Mbit/s for a nat."""
    offset, mhz = settings(network, "mcs_offset_db"), carrier_mhz(network, "D")
    layers = np.array([layer_count(each) for each in network.cells])
    # With no offset the link adapts best, and one block in ten fails. A bolder MCS only fails more.
    errors = 1 / (1 + 9 * np.exp(np.where(offset > 0, -0.55, -0.2) * offset))
    return (
        errors,
        linear(np.minimum(offset, 0)) / layers,
        mhz * layers * (1 - errors) * EFFICIENCY / math.log(2),
    )


class Links:
    """From SINR to rate, for users on the given cells."""

    def __init__(self, network: Network, cell: Integers) -> None:
        self.block_errors, aimed, scale = _adaptation(network)
        self.slowest_mbps: Floats = carrier_mhz(network, "D") * _SLOWEST_BITS
        """For each cell, like the block errors."""
        self._aimed, self._scale = aimed.take(cell), scale.take(cell)

    def peak_mbps(self, sinr: Floats) -> Floats:
        most = _MOST_BITS * math.log(2) / EFFICIENCY
        rate: Floats = self._scale * np.minimum(np.log(1 + sinr * self._aimed), most)
        return rate


def downlink(
    network: Network,
    attached: Attachment,
    count: Floats,
    enterprise: Flags,
    keep_refused: bool,
    load: Floats | None = None,
) -> Downlink:
    """The loads are iterated from `load`."""
    cell, cells = attached.cell, len(network.cells)
    links, width = Links(network, cell), settings(network, "bandwidth_pct") / 100
    slowest = links.slowest_mbps.take(cell)
    queue = cell + cells * enterprise  # a cell's public users, then its slice's
    asked = count * network.demand_mbps

    def by_queue(values: Floats) -> Floats:
        return np.asarray(np.bincount(queue, values, 2 * cells), float).reshape(2, cells)

    let_in, link_mbps, link_speed = _before_the_cell(network, by_queue(count))
    quota = _quotas(network)
    limited = quota < 1
    offered = asked if keep_refused else asked * let_in.take(queue) * attached.camped

    def within(need: Floats) -> Floats:
        return np.where(limited, sharing.admitted(need / quota), 1) if limited.any() else np.ones_like(need)

    load, settled = (np.full(cells, _FIRST_LOAD), _SETTLED) if load is None else (load, _SETTLED_FROM_NEAR)
    for _ in range(_MOST_STEPS):
        sinr = attached.sinr(load * width)
        peak = links.peak_mbps(sinr)
        need = by_queue(offered / np.maximum(peak, slowest))
        public, in_slice = need if keep_refused else need * within(need)
        before, load = load, sharing.busy(total := public + in_slice)
        if np.abs(load - before).max() < settled:
            break

    pace = np.minimum(sharing.speed(total), quota * sharing.speed(need / quota))
    passed = (let_in * (within(need) * sharing.admitted(total))).take(queue) * attached.camped
    usable = attached.camped & (sinr >= LEAST_SINR)
    mbps = np.minimum(peak * pace.take(queue), (link_mbps * link_speed).take(cell)) * usable
    carried = asked * passed * np.minimum(peak / slowest, 1)
    return Downlink(sinr, peak, mbps, passed * usable, carried, load, links.block_errors, link_speed)


@reads("slice_reserved_prb_pct", "slice_max_prb_pct")
def _quotas(network: Network) -> Floats:
    """The share of each cell that its public users may have, and that its slice may."""
    public = 100 - settings(network, "slice_reserved_prb_pct")
    return np.stack([public, settings(network, "slice_max_prb_pct")]) / 100


@reads("site", "backhaul_mbps", "shaper_mbps")
def _backhaul(network: Network) -> tuple[Integers, Floats]:
    """Each cell's site, and each site's Mbit/s."""
    capacity = np.array([min(each.backhaul_mbps, each.shaper_mbps) for each in network.sites], float)
    return np.array([network.number(each.site) for each in network.cells]), capacity


def _before_the_cell(network: Network, users: Floats) -> tuple[Floats, Floats, Floats]:
    """The share of each queue's demand that the slice's limit and the backhaul let in.

    Also, for each cell, the rate of its site's link and the share of it that a transfer gets.
    """
    (public, in_slice), (site, capacity) = users, _backhaul(network)
    room = np.minimum(settings(network, "slice_max_users") / np.maximum(in_slice, 1e-9), 1)
    offered = (np.bincount(site, public + in_slice, len(capacity)) * network.demand_mbps / capacity)[site]
    by_link = sharing.admitted(offered)
    return np.stack([by_link, by_link * room]), capacity[site], sharing.speed(offered)
