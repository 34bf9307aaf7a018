"""Uplink throughput, with fractional power control and interference in each resource block."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from nocbench.radio import sharing
from nocbench.radio.antenna import Directions, gain_dbi
from nocbench.radio.attachment import Attachment
from nocbench.radio.channel import settings
from nocbench.radio.downlink import EFFICIENCY, carrier_mhz
from nocbench.radio.model import Cell, Interferer, Network, Site, reads
from nocbench.radio.numbers import Flags, Floats, linear
from nocbench.radio.propagation import Environment, path_loss_db

HANDSET_DBM, ALPHA = 23.0, 0.8
UPLINK_SHARE = 0.15
"""Of a user's downlink demand."""
_FEWEST_BLOCKS = 4
_NOISE_FIGURE_DB, _DIVERSITY = 3.0, 2.0
_MOST_BITS, _SLOWEST_BITS = 4.5, 0.2
_STEPS = 3
_SAME_MAST_DB, _TILTED_AWAY_DB = 112.0, 18.0  # between two cells' antennas


@dataclass(frozen=True, slots=True)
class Uplink:
    # For each user:
    sinr: Floats
    mbps: Floats
    carried_mbps: Floats
    # For each cell:
    load: Floats
    even_mw: Floats
    """Noise and interference that every resource block has."""
    uneven_mw: dict[int, Floats]
    """What each block has besides, for the cells that have any."""

    def spectrum_mw(self, network: Network, cell: int) -> Floats:
        blocks = network.bands[network.cells[cell].band].blocks
        return self.uneven_mw.get(cell, np.zeros(blocks)) + float(self.even_mw[cell])


def uplink(network: Network, attached: Attachment, count: Floats, downlink_load: Floats) -> Uplink:
    cell, cells = attached.cell, len(network.cells)
    blocks, thermal, usable, used = _carriers(network)
    steady = thermal + _cross_link_mw(network, attached.power_mw * 12 * downlink_load)
    uneven, extra = _uneven_mw(network, downlink_load), np.zeros(cells)
    for number, spectrum in uneven.items():
        # Allocations hop over the carrier, so each meets the mean of the blocks in use.
        extra[number] = spectrum[used[number]].mean() if used[number].any() else 0

    most_dbm = HANDSET_DBM - 10 * math.log10(_FEWEST_BLOCKS)
    sent = linear(np.minimum(settings(network, "p0_dbm").take(cell) - ALPHA * attached.gain_db, most_dbm))
    diversity = np.where(settings(network, "one_branch"), 1, _DIVERSITY)
    signal = sent * attached.gain
    mhz = (carrier_mhz(network, "U") * usable).take(cell)
    asked = count * (network.demand_mbps * UPLINK_SHARE)
    asked_bits, even = asked / mhz, steady * 2
    for step in range(_STEPS):
        sinr = signal * (diversity / (even + extra)).take(cell)
        bits = np.minimum(np.log(1 + sinr) * (EFFICIENCY / math.log(2)), _MOST_BITS)
        need = asked_bits / np.maximum(bits, _SLOWEST_BITS)
        offered = np.bincount(cell, need, cells).astype(float)
        passed = sharing.admitted(offered).take(cell)
        if step < _STEPS - 1:
            on_air = need * passed * sent
            even = steady - np.bincount(cell, on_air * attached.gain, cells)  # its own users take turns
            for group in attached.groups:
                even[group.cells] += np.einsum("cu,u->c", group.gain, on_air.take(group.users))
    filled = (10 ** (HANDSET_DBM / 10) / (blocks * usable)).take(cell) / sent  # as far as its power reaches
    mbps = mhz * bits * np.minimum(sharing.speed(offered).take(cell), filled) * passed
    carried = asked * passed * np.minimum(bits / _SLOWEST_BITS, 1)
    return Uplink(sinr, mbps, carried, sharing.busy(offered), even, uneven)


@reads("band", "bandwidth_pct", "ul_blanked_rbs")
def _carriers(network: Network) -> tuple[Floats, Floats, Floats, list[Flags]]:
    """Each cell's blocks, the noise in one, the share that is not blanked, and which those are."""
    bands = [network.bands[each.band] for each in network.cells]
    blocks = np.array([band.blocks for band in bands]) * settings(network, "bandwidth_pct") / 100
    thermal = np.array([band.block_mhz for band in bands]) * 10 ** ((_NOISE_FIGURE_DB - 114) / 10)
    used, usable = [np.ones(band.blocks, bool) for band in bands], np.ones(len(bands))
    for number, each in enumerate(network.cells):
        if each.ul_blanked_rbs:
            used[number][each.ul_blanked_rbs[0] : each.ul_blanked_rbs[1] + 1] = False
            usable[number] = max(used[number].mean(), 0.01)
    return blocks, thermal, usable, used


def _uneven_mw(network: Network, load: Floats) -> dict[int, Floats]:
    found = dict(_outside_mw(network))
    for number, cell in enumerate(network.cells):
        if cell.pim_dbm is not None:
            # A third-order product: it grows faster than what the cell sends, and falls across the carrier.
            sent = 10 ** ((cell.power_dbm - 46) / 10) * load[number]
            slope = linear(np.linspace(3, -5, network.bands[cell.band].blocks))
            found[number] = 10 ** (cell.pim_dbm / 10) * sent**2 * slope + found.get(number, 0)
    return found


def _outside_mw(network: Network) -> dict[int, Floats]:
    sources = tuple(each for each in network.interferers if each.on)
    return _from_sources(network, sources) if sources else {}


@reads("band", "site", "x", "y", "height_m", "azimuth", "azimuth_error", "elements", "feeder_loss_db")
def _from_sources(network: Network, sources: tuple[Interferer, ...]) -> dict[int, Floats]:
    found: dict[int, Floats] = {}
    for number, cell in enumerate(network.cells):
        band, pointing = network.bands[cell.band], (cell.azimuth + cell.azimuth_error, cell.elements)
        for source in (each for each in sources if each.band == cell.band):
            level = _heard_dbm(network.environment, band.ghz, source, network[cell.site], *pointing)
            spectrum = found.setdefault(number, np.zeros(band.blocks))
            spectrum[source.blocks[0] : source.blocks[1] + 1] += 10 ** ((level - cell.feeder_loss_db) / 10)
    return found


@lru_cache(maxsize=1024)
def _heard_dbm(
    environment: Environment, ghz: float, source: Interferer, site: Site, azimuth: float, elements: int
) -> float:
    """It arrives over the roofs, so the tilt does not matter."""
    east, north = np.array([source.x - site.x], float), np.array([source.y - site.y], float)
    ground = np.maximum(np.hypot(east, north), 10)
    loss = path_loss_db(environment, ghz, ground, site.height_m, np.array([1.5]))[1]
    gain = gain_dbi(Directions.towards(east, north, np.zeros(1)), azimuth, 0, 0, elements)
    return source.power_dbm + float(gain[0] - loss[0])


def _cross_link_mw(network: Network, sent_mw: Floats) -> Floats:
    """What a TDD cell hears from cells that send while it listens."""
    heard = np.zeros(len(network.cells))
    for numbers, coupling in _cross_links(network):
        heard[numbers] = (coupling * sent_mw[numbers]).sum(axis=1)
    return heard


@reads("band", "site", "x", "y", "tdd_pattern", "late_slots")
def _cross_links(network: Network) -> list[tuple[list[int], Floats]]:
    found = []
    for name in network.layers():
        if not network.bands[name].tdd:
            continue
        numbers = [number for number, cell in enumerate(network.cells) if cell.band == name]
        frames = [_frame(network, network.cells[number]) for number in numbers]
        if len(set(frames)) > 1:
            overlap = np.array([[_overlap(mine, theirs) for theirs in frames] for mine in frames])
            sites = [network[network.cells[number].site] for number in numbers]
            x, y = np.array([(site.x, site.y) for site in sites], float).T
            apart = np.hypot(x[:, None] - x, y[:, None] - y)
            free_space = 32.4 + 20 * np.log10(np.maximum(apart, 1) * network.bands[name].ghz)
            loss = np.maximum(free_space + _TILTED_AWAY_DB, _SAME_MAST_DB)
            found.append((numbers, overlap * linear(-loss)))
    return found


def _frame(network: Network, cell: Cell) -> str:
    slots, late = (cell.tdd_pattern * 2)[:10], network[cell.site].late_slots % 10
    return slots[10 - late :] + slots[: 10 - late]


@cache
def _overlap(mine: str, theirs: str) -> float:
    return sum(a == "U" and b != "U" for a, b in zip(mine, theirs, strict=True)) / mine.count("U")
