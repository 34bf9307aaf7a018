"""The gain between every cell and some points. A change recomputes only the cells that it touches."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any

import numpy as np

from nocbench.radio.antenna import Directions, gain_dbi
from nocbench.radio.model import Cell, Network, Site, reads
from nocbench.radio.numbers import Field, Floats, Integers, decibels, linear, on_grid
from nocbench.radio.propagation import SHADOWING, building_loss_db, line_of_sight_chance, path_loss_db
from nocbench.radio.users import Users

OFF_AIR_DBM = -300.0
_NEAREST_M = 10.0
_FEW_CELLS, _BATCH = 6, 9
_SIGHT_M = 100.0
_LOGISTIC = 1.702  # makes the logistic curve fit the normal distribution
_SIGHT_EDGE = 1.5  # line of sight fades over some metres, as in TR 38.901 section 7.6.3.3


@dataclass(slots=True)
class Layer:
    """The cells of one band. Each matrix has a row for each cell and a column for each point."""

    band: str
    cells: Integers
    gain_db: Floats
    gain: Floats
    made_for: list[Any]
    _ranked: tuple[Floats, Integers, Floats] | None = None
    _written: set[int] = field(default_factory=set)
    """The rows that changed since they were ranked."""
    _lent: bool = False
    _sums: dict[int, tuple[Any, Floats]] = field(default_factory=dict)

    def received_mw(self, sent_mw: Floats) -> Floats:
        """From all cells, at each point. It is summed in fixed batches, of which a change redoes few."""
        total = np.zeros(self.gain.shape[1])
        for first in range(0, len(self.cells), _BATCH):
            rows = slice(first, first + _BATCH)
            state = self.made_for[rows], sent_mw[rows].tobytes()
            if first not in self._sums or self._sums[first][0] != state:
                self._sums[first] = state, np.einsum("c,cu->u", sent_mw[rows], self.gain[rows])
            total += self._sums[first][1]
        return total

    def gain_of(self, points: Integers) -> Floats:
        """It stays as it is when an antenna changes."""
        self._lent |= (whole := len(points) == self.gain.shape[1])
        return self.gain if whole else self.gain.take(points, axis=1)

    def write(self, row: int, gain_db: Floats, made_for: Any) -> None:
        if self._lent:
            self.gain, self._lent = self.gain.copy(), False
        self.gain_db[row], self.gain[row], self.made_for[row] = gain_db, linear(gain_db), made_for
        self._written.add(row)

    def best(self, added_db: Floats) -> tuple[Integers, Floats]:
        """For each point, the row that is strongest with these levels added, and its gain."""
        points = self.gain_db.shape[1]
        before, best, gain_db = self._ranked or (added_db, np.zeros(points, np.intp), np.zeros(points))
        changed = self._written.union(np.flatnonzero(before != added_db).tolist())
        if self._ranked is None or len(changed) > _FEW_CELLS:
            best = strongest(self.gain_db, added_db)
            gain_db = self.gain_db[best, np.arange(points)]
        elif changed:
            # Only where a changed cell was the best, or now matches it, can the order differ.
            level, differs = gain_db + added_db.take(best), np.zeros(points, bool)
            for row in changed:
                differs |= self.gain_db[row] + added_db[row] >= level
                if row in self._written:
                    differs |= best == row
            best, gain_db, again = best.copy(), gain_db.copy(), np.flatnonzero(differs)
            best[again] = strongest(self.gain_db.take(again, axis=1), added_db)
            gain_db[again] = self.gain_db[best[again], again]
        self._ranked, self._written = (added_db, best, gain_db), set()
        return best, gain_db


class Channel:
    """For one set of sites and points. Antennas and settings may differ from call to call."""

    def __init__(self, network: Network, users: Users, wrap: Sequence[tuple[float, float]] = ()) -> None:
        """With `wrap`, each point sees the nearest of a site's copies, which are shifted by these."""
        self.users, self._network, self._wrap = users, network, wrap
        self.call_band = network.call_band()
        self._shadows = Field(users.x, users.y, SHADOWING[network.environment].distance_m)
        self._sight = Field(users.x, users.y, max(_SIGHT_M, SHADOWING[network.environment].distance_m))
        self._paths: dict[tuple[str, float], tuple[Directions, dict[str, Floats]]] = {}
        self._cells: list[Cell | None] = [None] * len(network.cells)
        self._layers, self._walls = [], {}
        for band in network.layers():
            cells = np.flatnonzero([cell.band == band for cell in network.cells])
            shape = len(cells), len(users)
            self._layers.append(Layer(band, cells, np.empty(shape), np.empty(shape), [None] * len(cells)))
            loss = building_loss_db(
                network.bands[band].ghz, users.depth_m, users.high_loss, users.wall_spread
            )
            self._walls[band] = loss * users.indoor

    def layers(self, network: Network) -> list[Layer]:
        """From the lowest band. The next call overwrites them."""
        for layer in self._layers:
            for row, number in enumerate(layer.cells.tolist()):
                if (cell := network.cells[number]) is self._cells[number] and not cell.crossed_with:
                    continue
                self._cells[number] = cell
                crossed = _pointing(network[cell.crossed_with]) if cell.crossed_with else None
                state = _pointing(cell), crossed, cell.feeder_loss_db
                if layer.made_for[row] != state:
                    layer.write(row, self._gain_db(cell, state[0], crossed), state)
        return self._layers

    def rsrp_dbm(self, network: Network) -> Floats:
        """A row for each cell, and a column for each point."""
        levels, power = np.empty((len(network.cells), len(self.users))), reference_power_dbm(network)
        for layer in self.layers(network):
            levels[layer.cells] = layer.gain_db + power[layer.cells, None]
        return levels

    def _gain_db(self, cell: Cell, own: "_Pointing", crossed: "_Pointing | None") -> Floats:
        if (mount := (cell.site, cell.above_site_m)) not in self._paths:
            site = self._network[cell.site]
            self._paths[mount] = self._from_site(replace(site, height_m=site.height_m + cell.above_site_m))
        directions, losses = self._paths[mount]
        antenna = gain_dbi(directions, *own)
        if crossed:
            antenna = decibels((linear(antenna) + linear(gain_dbi(directions, *crossed))) / 2)
        return on_grid(antenna - losses[cell.band] - cell.feeder_loss_db)

    def _from_site(self, site: Site) -> tuple[Directions, dict[str, Floats]]:
        network, users = self._network, self.users
        east, north = users.x - site.x, users.y - site.y
        for shift_x, shift_y in self._wrap:
            other_east, other_north = users.x - site.x - shift_x, users.y - site.y - shift_y
            nearer = other_east**2 + other_north**2 < east**2 + north**2
            east, north = np.where(nearer, other_east, east), np.where(nearer, other_north, north)
        ground = np.maximum(np.sqrt(east * east + north * north), _NEAREST_M)
        chance = line_of_sight_chance(network.environment, ground - users.depth_m, users.height_m)
        chance = np.clip(chance, 1e-9, 1 - 1e-9)
        margin = np.log(chance / (1 - chance)) * (1 / _LOGISTIC)
        margin -= self._sight.values("sight", network.seed, site.name)
        sight = np.clip(margin * _SIGHT_EDGE + 0.5, 0, 1)
        spread = SHADOWING[network.environment]
        outdoors = spread.blocked_db + sight * (spread.clear_db - spread.blocked_db)
        shadow = self._shadows.values("shadow", network.seed, site.name)
        shadow *= np.where(users.indoor, spread.indoor_db, outdoors)
        losses = {}
        for band in {cell.band for cell in network.cells_of(site.name)}:
            ghz = network.bands[band].ghz
            clear, blocked = path_loss_db(network.environment, ghz, ground, site.height_m, users.height_m)
            losses[band] = blocked + sight * (clear - blocked) + shadow + self._walls[band]
        return Directions.towards(east, north, site.height_m - users.height_m), losses


_Pointing = tuple[float, float, float, int]


def _pointing(cell: Cell) -> _Pointing:
    electrical = cell.electrical_tilt if cell.stuck_tilt is None else cell.stuck_tilt
    return (
        cell.azimuth + cell.azimuth_error,
        cell.mechanical_tilt + cell.tilt_error,
        electrical,
        cell.elements,
    )


def settings(network: Network, name: str) -> Floats:
    """A field of each cell."""
    return network.derived(name, [name], lambda: np.fromiter(map(attrgetter(name), network.cells), float))


def reference_power_dbm(network: Network) -> Floats:
    """What each cell sends on one subcarrier."""
    return np.maximum(settings(network, "power_dbm") - _below_carrier_db(network), OFF_AIR_DBM)


@reads("band", "site", "one_branch", "health", "admin_state", "powered")
def _below_carrier_db(network: Network) -> Floats:
    spread = {name: 10 * math.log10(12 * band.blocks) for name, band in network.bands.items()}
    below = [spread[c.band] + 3 * c.one_branch if network.on_air(c) else math.inf for c in network.cells]
    return on_grid(np.array(below))


def noise_mw(network: Network, band: str) -> float:
    """At a handset, on one subcarrier."""
    return float(10 ** ((network.noise_figure_db - 174) / 10) * network.bands[band].spacing_khz * 1000)


def strongest(levels: Floats, added_db: Floats | float = 0.0) -> Integers:
    """The row of each column's highest level, and of two such the first. Levels must be on the grid."""
    # argmax down the rows would copy the matrix. The row's number fits below the grid's step.
    ranked = (levels + (added_db - np.arange(len(levels)) * 2.0**-20)[:, None]).max(axis=0)
    rows: Integers = ((on_grid(ranked) - ranked) * 2.0**20).astype(np.intp)
    return rows
