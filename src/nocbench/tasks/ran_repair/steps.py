"""The settings that engineers tune cell by cell, and how a search moves them."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from nocbench.radio.model import Cell, Network
from nocbench.radio.parameters import PARAMETERS
from nocbench.tasks.ran_repair.actions import Action

STEPS = {"electrical_tilt": 2, "min_rsrp_dbm": 4, "power_dbm": 4, "cell_offset_db": 3, "p0_dbm": 6}
"""Sound cells differ widely in these, so a wrong value is a cause only where a record shows the change."""
CALL_STEPS = {"time_to_trigger_ms": 100, "hysteresis_db": 2.0}
WORTHWHILE = 1.0
_FAR_TILT = 5  # past the antenna's first null, where a climb stops
_HOPEFUL, _HOPEFUL_PAIR, _WORTH_ANOTHER_TRY = -4, -20, -40
# One step lengthens the cell's reach and the other shortens it, so each may lose alone and the pair gain.
_PAIRS: dict[tuple[str, ...], tuple[int, int]] = {
    ("electrical_tilt", "min_rsrp_dbm"): (-3, 6),
    ("electrical_tilt", "cell_offset_db"): (-3, -4),
}

Plan = tuple[Action, ...]
Move = tuple[str, tuple[str, ...]]
"""A cell, and one or two of its settings."""


def values_of(cell: Cell, name: str) -> Sequence[Any]:
    values = PARAMETERS[name].values
    return [each for each in values if each <= cell.max_power_dbm] if name == "power_dbm" else values


def beside(cell: Cell, action: Action) -> Iterator[Action]:
    """The next value on each side."""
    values = values_of(cell, action.what)
    if action.value in values:
        at = values.index(action.value)
        yield from (action._replace(value=values[n]) for n in (at - 1, at + 1) if 0 <= n < len(values))


def moves(network: Network, cells: Sequence[str]) -> list[Move]:
    """On the lowest band, the access level only turns users away."""
    lowest = network.layers()[0]
    return [
        (cell, names)
        for names in (*((name,) for name in STEPS), *_PAIRS)
        for cell in cells
        if "min_rsrp_dbm" not in names or network[cell].band != lowest
    ]


def again(network: Network, gains: Mapping[Move, float], changed: Iterable[str]) -> list[Move]:
    """The moves that may pay after changes to some places, from what each gained before."""
    near = {cell for place in changed for cell in cells_round(network, place, 1)}
    return [move for move, gain in gains.items() if gain > (_WORTH_ANOTHER_TRY if move[0] in near else 0)]


def best_values(cell: Cell, names: tuple[str, ...], gain: Callable[[Plan], float]) -> tuple[float, Plan]:
    """Other values for these settings, and what they gain, which may be less than nothing."""
    now = tuple(Action(cell.name, name, getattr(cell, name)) for name in names)
    gains = {now: 0.0}

    def moved(plan: Plan, steps: Sequence[float]) -> Plan:
        return tuple(
            a._replace(value=min(values_of(cell, a.what), key=lambda each: abs(each - a.value - step)))
            for a, step in zip(plan, steps, strict=True)
        )

    def tried(plan: Plan) -> float:
        if plan not in gains:
            gains[plan] = gain(plan)
        return gains[plan]

    def best() -> Plan:
        return max((plan for plan in gains if plan != now), key=gains.__getitem__, default=now)

    stride = _PAIRS.get(names) or [(STEPS | CALL_STEPS)[names[0]]]
    for sign in (1, -1):
        plan = now
        while tried(further := moved(plan, [sign * step for step in stride])) >= gains[plan] + WORTHWHILE:
            plan = further
        if plan != now:
            break
    if names == ("electrical_tilt",):
        for step in (_FAR_TILT, -_FAR_TILT):
            tried(moved(now, [step]))
    polished = None
    while (plan := best()) != polished and gains[plan] > (_HOPEFUL_PAIR if names in _PAIRS else _HOPEFUL):
        for at, action in enumerate(polished := plan):
            for near in beside(cell, action):
                tried((*plan[:at], near, *plan[at + 1 :]))
        if gains[best()] < gains[plan] + 3 * WORTHWHILE:
            break
    return gains[best()], tuple(action for action in best() if action not in now)


def cells_round(network: Network, place: str, sites: int) -> list[str]:
    """The cells of the sites nearest to a site, or to what a cell covers."""
    subject = network[place]
    site = network[getattr(subject, "site", place)]
    away = 0.7 * network.reach_m if isinstance(subject, Cell) else 0
    facing = math.radians(getattr(subject, "azimuth", 0))
    x, y = round(site.x + away * math.sin(facing)), round(site.y + away * math.cos(facing))
    nearest = sorted(network.sites, key=lambda each: (each.x - x) ** 2 + (each.y - y) ** 2)
    return [cell.name for each in nearest[:sites] for cell in network.cells_of(each.name)]
