"""The tuning of a healthy network, by a search that knows the model."""

import math
from collections.abc import Callable, Sequence

from nocbench.radio.model import Edit, Network
from nocbench.tasks.ran_repair.steps import CALL_STEPS, STEPS, Move, Plan, again, best_values, moves
from nocbench.tasks.ran_repair.utility import PRICE, Utility

_SWEEPS, _LEAST_GAIN = 3, 3
_LARGE_GAIN = 75  # for each setting; even a rough model of the network finds such a change
# Tuning keeps to these, so that no healthy cell has a timer that an engineer would take for a fault.
_PLAUSIBLE: dict[str, Sequence[float]] = {
    "time_to_trigger_ms": range(321),
    "hysteresis_db": [step / 2 for step in range(11)],
}


def tune(network: Network, utility: Utility, *, fully: bool) -> tuple[Network, list[Edit]]:
    """Take the gains that a healthy network offers, or else only the large ones and those of the calls.

    Also returns the settings as they were.
    """
    planned = network = _without_clashes(network, utility)
    utility = utility.starting_from(planned)
    wanted, gains = moves(network, [cell.name for cell in network.cells]), dict[Move, float]()
    least = _LEAST_GAIN if fully else _LARGE_GAIN
    for _ in range(_SWEEPS):
        network, latest = _sweep(network, wanted, utility.of_users_near, least)
        gains |= latest
        wanted = again(
            network, gains, [cell for (cell, _), gain in latest.items() if gain > max(PRICE, least)]
        )
    failing = {network.cells[e.source].name for e in utility.drives.events(network) if e.outcome != "success"}
    wanted = [(cell, (name,)) for name in CALL_STEPS for cell in sorted(failing)]
    network, _ = _sweep(network, wanted, lambda _: utility.of_calls, _LEAST_GAIN)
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
    network: Network,
    wanted: Sequence[Move],
    near: Callable[[Network], Callable[[Network], float]],
    least: float,
) -> tuple[Network, dict[Move, float]]:
    """Also returns what each move gained, or would have lost."""
    worth, gains = near(network), {}
    start = worth(network)

    def gain(plan: Plan) -> float:
        if any(a.what in _PLAUSIBLE and a.value not in _PLAUSIBLE[a.what] for a in plan):
            return -math.inf
        return round(worth(network.edited(plan)) - start, 4)

    for cell, names in wanted:
        gains[cell, names], plan = best_values(network[cell], names, gain)
        if gains[cell, names] > least * len(plan):
            network = network.edited(plan)
            worth = near(network)
            start = worth(network)
    return network, gains
