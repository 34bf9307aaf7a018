"""The settings that engineers tune cell by cell, and how a search moves them."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from nocbench.radio.model import Cell, Network
from nocbench.radio.parameters import PARAMETERS
from nocbench.tasks.ran_repair.actions import Action

STEPS = {"electrical_tilt": 2, "min_rsrp_dbm": 4, "power_dbm": 4, "cell_offset_db": 3, "p0_dbm": 6}
"""Sound cells differ widely in these, so a wrong value is a cause only where a record shows the change."""
CALL_STEPS = {"time_to_trigger_ms": 100, "hysteresis_db": 2.0}
_WORTHWHILE = 1.0

Measure = Callable[[Action], float]


def values_of(cell: Cell, name: str) -> Sequence[Any]:
    values = PARAMETERS[name].values
    return [each for each in values if each <= cell.max_power_dbm] if name == "power_dbm" else values


def stepped(cell: Cell, name: str, value: Any, step: float) -> Action | None:
    moved = min(values_of(cell, name), key=lambda each: abs(each - value - step))
    return None if moved == value else Action(cell.name, name, moved)


def can_pay(network: Network, cell: str, name: str) -> bool:
    """On the lowest band, the access level only turns users away."""
    return name != "min_rsrp_dbm" or network[cell].band != network.layers()[0]


def climb(cell: Cell, name: str, step: float, measure: Measure, start: float) -> tuple[float, Action] | None:
    """Step one setting for as long as that gains."""
    for direction in (1, -1):
        best, value = None, getattr(cell, name)
        while action := stepped(cell, name, value, direction * step):
            if (worth := measure(action)) < (best[0] if best else start) + _WORTHWHILE:
                break
            best, value = (worth, action), action.value
        if best:
            return best
    return None


def cells_round(network: Network, place: str, sites: int) -> list[str]:
    """The cells of the sites nearest to a site, or to what a cell covers."""
    subject = network[place]
    site = network[getattr(subject, "site", place)]
    away = 0.7 * network.reach_m if isinstance(subject, Cell) else 0
    facing = math.radians(getattr(subject, "azimuth", 0))
    x, y = round(site.x + away * math.sin(facing)), round(site.y + away * math.cos(facing))
    nearest = sorted(network.sites, key=lambda each: (each.x - x) ** 2 + (each.y - y) ** 2)
    return [cell.name for each in nearest[:sites] for cell in network.cells_of(each.name)]
