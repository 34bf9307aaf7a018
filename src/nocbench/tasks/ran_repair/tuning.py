"""The tuning of a healthy network, by a search that knows the model."""

import math
from collections.abc import Callable, Mapping, Sequence

from nocbench.radio.model import Edit, Network
from nocbench.tasks.ran_repair.actions import Action
from nocbench.tasks.ran_repair.steps import CALL_STEPS, STEPS, can_pay, cells_round, climb
from nocbench.tasks.ran_repair.utility import PRICE, Utility

_FINE_STEPS = {"electrical_tilt": 1, "min_rsrp_dbm": 2, "cell_offset_db": 2, "p0_dbm": 4}
# Tuning keeps to these, so that no healthy cell has a value that an engineer would take for a fault.
_PLAUSIBLE = {
    "time_to_trigger_ms": (0, 320),
    "hysteresis_db": (0, 5),
    "cell_offset_db": (-6, 6),
    "p0_dbm": (-96, -72),
}


def tune(network: Network, utility: Utility, only: Sequence[str] = ()) -> tuple[Network, list[Edit]]:
    """Take the gains that a healthy network offers, or those of `only` these cells and of the calls.

    Also returns the settings as they were.
    """
    planned = network = _without_clashes(network, utility)
    cells = only or [cell.name for cell in network.cells]
    for steps in (STEPS,) if only else (STEPS, _FINE_STEPS, _FINE_STEPS, _FINE_STEPS):
        network, gainers = _sweep(network, cells, steps, utility.of_users)
        if steps is _FINE_STEPS:
            cells = [*dict.fromkeys(cell for gainer in gainers for cell in cells_round(network, gainer, 1))]
    failing = {network.cells[e.source].name for e in utility.drives.events(network) if e.outcome != "success"}
    network, _ = _sweep(network, sorted(failing), CALL_STEPS, utility.of_calls)
    return network, [
        Edit(old.name, name, getattr(old, name))
        for old, new in zip(planned.cells, network.cells, strict=True)
        for name in (*STEPS, *CALL_STEPS)
        if getattr(old, name) != getattr(new, name)
    ]


def _without_clashes(network: Network, utility: Utility) -> Network:
    """A planner's table may have clashes of PCIs, which would be causes that no one put there."""
    for name in [cell.name for cell in network.cells]:
        cell, used = network[name], {other.pci for other in network.cells}
        others = [other for other in network.cells if other.band == cell.band and other is not cell]
        if any(o.pci == cell.pci or (o.site, o.pci % 3) == (cell.site, cell.pci % 3) for o in others):
            spare = [next(pci for pci in range(first, 1008, 3) if pci not in used) for first in range(3)]
            network = max([network, *(network.edited([(name, "pci", pci)]) for pci in spare)], key=utility)
    return network


def _sweep(
    network: Network, cells: Sequence[str], steps: Mapping[str, float], worth: Callable[[Network], float]
) -> tuple[Network, list[str]]:
    """Also returns the cells where much was gained."""
    best, gainers = worth(network), []

    def measure(action: Action) -> float:
        low, high = _PLAUSIBLE.get(action.what, (-math.inf, math.inf))
        plausible = isinstance(action.value, int | float) and low <= action.value <= high
        return worth(network.edited([action])) if plausible else -math.inf

    for name, step in steps.items():
        for cell in (cell for cell in cells if can_pay(network, cell, name)):
            if found := climb(network[cell], name, step, measure, best):
                gainers += [cell] * (found[0] > best + PRICE / 2)
                best, network = found[0], network.edited([found[1]])
    return network, gainers
