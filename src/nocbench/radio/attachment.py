"""Which cell each user takes, and what it hears there."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from nocbench.radio.channel import OFF_AIR_DBM, Channel, Layer, noise_mw, reference_power_dbm, settings
from nocbench.radio.model import Network, reads
from nocbench.radio.numbers import Flags, Floats, Integers, linear

_MODULO_CLASH = 0.5  # of a sector of the same site with the same PCI modulo 3, whose pilots fall together
_COLLISION = 4.0  # of a cell with the same PCI, which also spoils the estimate of the channel


@dataclass(frozen=True, slots=True)
class Group:
    """The users on one band."""

    band: str
    cells: Integers
    users: Integers
    gain: Floats
    """From each of `cells` to each of `users`."""


@dataclass(frozen=True, slots=True)
class Attachment:
    cell: Integers
    """For a user who is not `camped`, the best cell on the band of calls."""
    camped: Flags
    gain_db: Floats
    gain: Floats
    rsrp_dbm: Floats
    signal_mw: Floats
    floor_mw: Floats
    """Noise, and the interference that does not depend on load."""
    power_mw: Floats
    """Of each cell, on a subcarrier."""
    groups: list[Group]
    layers: list[Layer]
    """The channel's own, which its next use overwrites."""

    def sinr(self, load: Floats) -> Floats:
        """In the downlink, as a ratio, when each cell sends for this share of the time."""
        sent = self.power_mw * load
        return self.sinr_among(sent, (np.einsum("c,cu->u", sent.take(g.cells), g.gain) for g in self.groups))

    def sinr_among(self, sent: Floats, received: Iterable[Floats]) -> Floats:
        """From what each cell sends, and what each group's users receive from all of its cells."""
        unwanted = self.floor_mw - self.gain * sent.take(self.cell)
        for group, heard in zip(self.groups, received, strict=True):
            if len(heard) == len(unwanted):
                unwanted += heard
            else:
                unwanted[group.users] = unwanted.take(group.users) + heard
        sinr: Floats = self.signal_mw / unwanted
        return sinr


def attach(network: Network, channel: Channel) -> Attachment:
    """A user takes the highest band whose best cell it hears well enough."""
    layers, points = channel.layers(network), np.arange(len(channel.users))
    power, least = reference_power_dbm(network), settings(network, "min_rsrp_dbm")
    biased = power + settings(network, "cell_offset_db")
    rows, chosen = [], np.zeros(len(points), np.intp)
    for number, layer in enumerate(layers):
        row, its_gain = layer.best(biased[layer.cells])
        rows.append(row)
        best = layer.cells.take(row)
        level = its_gain + power.take(best)
        enough = level >= least.take(best)
        if number == 0:
            cell, gain_db, rsrp, camped = best, its_gain.copy(), level, enough
            continue
        takes = np.flatnonzero(enough | ~camped if layer.band == channel.call_band else enough)
        cell[takes], gain_db[takes], rsrp[takes], chosen[takes] = (
            best[takes],
            its_gain[takes],
            level[takes],
            number,
        )
        camped |= enough
    power_mw = linear(power) * (power > OFF_AIR_DBM)
    groups, floor = [], np.array([noise_mw(network, layer.band) for layer in layers]).take(chosen)
    for number, layer in enumerate(layers):
        users = np.flatnonzero(chosen == number) if len(layers) > 1 else points
        gain = layer.gain_of(users)
        groups.append(Group(layer.band, layer.cells, users, gain))
        for victim, other, weight in _clashes(network, layer.band):
            hit = np.flatnonzero(rows[number][users] == victim)
            floor[users[hit]] += gain[other, hit] * (weight * power_mw[layer.cells[other]])
    gain = linear(gain_db)
    signal = gain * linear(power).take(cell)
    return Attachment(cell, camped, gain_db, gain, rsrp, signal, floor, power_mw, groups, layers)


@reads("band", "site", "pci")
def _clashes(network: Network, band: str) -> list[tuple[int, int, float]]:
    """Pairs of cells of one band, and the share of the second's power that always disturbs the first."""
    cells, found = [cell for cell in network.cells if cell.band == band], []
    for weight, keys in (
        (_COLLISION, [(cell.pci, "") for cell in cells]),
        (_MODULO_CLASH, [(cell.pci % 3, cell.site) for cell in cells]),
    ):
        if len(set(keys)) < len(keys):
            found += [(a, b, weight) for a, b in permutations(range(len(keys)), 2) if keys[a] == keys[b]]
    return found
