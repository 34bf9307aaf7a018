"""Makes one task: a tuned network, faults that each cost something, a history, and the oracle's plan."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from nocbench.core.errors import InputError
from nocbench.core.levels import EASY
from nocbench.radio.model import Cell, Edit, Interferer, Network, Site
from nocbench.radio.numbers import random_state, seed_of
from nocbench.radio.planning import distance_m, furnish, plan_network
from nocbench.radio.propagation import Environment
from nocbench.tasks.ran_repair import history
from nocbench.tasks.ran_repair.actions import after
from nocbench.tasks.ran_repair.case import Case, Cause
from nocbench.tasks.ran_repair.faults import KINDS
from nocbench.tasks.ran_repair.faults.base import Fault, FaultKind, NoPlaceError, Scene
from nocbench.tasks.ran_repair.faults.equipment import NARROW_SOURCE, WIDE_SOURCE
from nocbench.tasks.ran_repair.levels import HISTORY_DAYS, LEAST_SHARE, LEVELS, Level
from nocbench.tasks.ran_repair.search import Search, crowd_cost, without
from nocbench.tasks.ran_repair.steps import STEPS, Plan
from nocbench.tasks.ran_repair.tickets import complaints, write_tickets
from nocbench.tasks.ran_repair.tuning import tune
from nocbench.tasks.ran_repair.utility import PRICE, Utility

_ENVIRONMENTS: tuple[Environment, ...] = ("UMa",) * 6 + ("UMi", "RMa")
_TRIES, _PLACES_TRIED, _NETWORKS_TRIED = 6, 6, 8
_MOST_CELLS = 150
_ROUGH_POINTS = 200  # for each site, which is enough to find the large gains
_PLAIN_FIX = 0.93  # of the oracle's gain, which in an easy task mending the cause must bring

Layout = tuple[tuple[Site, ...], tuple[Cell, ...]]


@dataclass(frozen=True, slots=True)
class Order:
    id: str
    seed: str
    level: str
    healthy: bool = False
    kinds: tuple[str, ...] = ()
    """The first cause is of one of these."""
    environment: Environment | None = None
    layout: Layout | None = None
    network_seed: str | None = None
    """Orders with the same one share a network, which is tuned once."""


@dataclass(frozen=True, slots=True)
class _Placed:
    kind: FaultKind
    fault: Fault
    cost: float


def build(order: Order) -> Case:
    level = LEVELS[order.level]
    for attempt in range(_NETWORKS_TRIED):
        random = random_state("task", order.seed, attempt)
        seed = seed_of("network", order.network_seed or order.seed, attempt)
        healthy, untuned = _healthy(seed, level, order.environment, order.layout)
        utility = Utility(healthy, level)
        for _ in range(_TRIES):
            scene = Scene(
                healthy, utility.users, utility.service(healthy), utility.drives.events(healthy), random
            )
            placed = [] if order.healthy else _place_faults(order, level, scene, utility)
            if placed is not None and (case := _case(order, scene, utility, placed, untuned)):
                return case
    raise InputError(
        f"no {order.level} task could be made of this choice",
        cure="Allow more kinds of fault, choose another level, or give a table with more sites.",
    )


@lru_cache(maxsize=8)
def _healthy(
    seed: int, level: Level, environment: Environment | None, layout: Layout | None
) -> tuple[Network, list[Edit]]:
    """Also returns the settings as they were before tuning."""
    random = random_state("layout", seed)
    size = int(random.randint(level.sites[0], level.sites[1] + 1))
    if layout:
        network = furnish(*_cluster(*layout, size, random), environment or "UMa", seed)
    else:
        network = plan_network(seed, size, environment or _ENVIRONMENTS[random.randint(len(_ENVIRONMENTS))])
    band = network.call_band()
    silent = [Interferer(name, 0, 0, band, 0, (0, 0), on=False) for name in (NARROW_SOURCE, WIDE_SOURCE)]
    network = history.with_variety(replace(network, interferers=tuple(silent)), random)
    tuned_on = level if level.tuned else replace(level, judged=_ROUGH_POINTS)
    return tune(network, Utility(network, tuned_on), fully=level.tuned)


def _cluster(
    sites: Sequence[Site], cells: Sequence[Cell], size: int, random: np.random.RandomState
) -> tuple[list[Site], list[Cell]]:
    """The sites nearest to one of them."""
    centre, counts = sites[random.randint(len(sites))], Counter(cell.site for cell in cells)
    nearest = [site.name for site in sorted(sites, key=lambda site: distance_m(centre, site))[:size]]
    while sum(counts[name] for name in nearest) > _MOST_CELLS:
        nearest.pop()
    return [site for site in sites if site.name in nearest], [cell for cell in cells if cell.site in nearest]


def _place_faults(order: Order, level: Level, scene: Scene, utility: Utility) -> list[_Placed] | None:
    wanted, placed = scene.between(*level.causes), list[_Placed]()
    network, worth = scene.network, utility(scene.network)
    for _ in range(12 * wanted):
        open_kinds = [kind for kind in KINDS.values() if _may_join(kind, placed, level)]
        kind = KINDS[scene.choice(order.kinds)] if order.kinds and not placed else scene.choice(open_kinds)
        for _ in range(1 if kind.name == "crowd" else _PLACES_TRIED):  # its place is fixed
            try:
                fault = kind.propose(scene)
            except NoPlaceError:
                continue
            broken = network.edited(fault.edits)
            if fault.remedies:
                # The users alone decide most proposals, and the calls take far longer to evaluate.
                if (
                    kind.symptom != "calls"
                    and worth - utility.of_calls(network) - utility.of_users(broken) < 20
                ):
                    continue
                cost = worth - (left := utility(broken))
                net = cost - PRICE * (len(fault.remedies[0]) - 1)
            else:
                crowded = scene.network.edited(fault.edits)
                cost = net = crowd_cost(crowded, scene.network, utility, level, fault.names[0][0])
                left = utility(broken)
            if level.cost[0] <= net <= level.cost[1]:
                placed.append(_Placed(kind, fault, cost))
                network, worth = broken, left
                scene.taken.update(edit.target for edit in (*fault.edits, *fault.needed))
                scene.taken.update(place for place, _ in fault.names[:1] if not fault.remedies)
                break
        if len(placed) == wanted:
            return placed
    return None


def _may_join(kind: FaultKind, placed: Sequence[_Placed], level: Level) -> bool:
    kinds = [each.kind for each in placed]
    if kind.setting and sum(each.setting for each in kinds) >= level.settings:
        return False
    if kind.loud and sum(each.loud for each in kinds) >= level.loud:
        return False
    if not kind.subtle and sum(not each.subtle for each in kinds) >= level.plain:
        return False
    return kinds.count(kind) < (2 if kind.subtle else 1)


def _case(
    order: Order, scene: Scene, utility: Utility, placed: list[_Placed], untuned: list[Edit]
) -> Case | None:
    level, healthy = LEVELS[order.level], scene.network
    network = healthy.edited(edit for each in placed for edit in each.fault.edits)
    undo = [tuple(_as_in(healthy, edit) for edit in each.fault.edits) for each in placed]
    start = utility(network)
    # A later fault may hide an earlier one, which the agent could then not be asked to name.
    costs = [
        round(utility(network.edited(edits)) - start if each.fault.remedies else each.cost, 1)
        for each, edits in zip(placed, undo, strict=True)
    ]
    if any(cost < LEAST_SHARE * level.cost[0] for cost in costs):
        return None
    search = Search(network, utility, level)
    remedies: list[Plan] = [tuple(remedy) for each in placed for remedy in each.fault.remedies]
    mended = search.mended(remedies)
    plan = search.best(mended, remedies, [cell.name for cell in network.cells]) if placed else ()
    if level.tuned and (missed := _missed_by_tuning(scene, utility, level, without(plan, *mended), remedies)):
        return _case(order, replace(scene, network=after(healthy, missed)), utility, placed, untuned)
    gain = round(utility.starting_from(network)(after(network, plan)) - PRICE * len(plan) - start, 4)
    if placed and gain < 0.6 * level.cost[0]:
        return None
    if order.level == EASY and placed and search.gain(mended) < _PLAIN_FIX * gain:
        return None
    causes = tuple(
        Cause(
            each.kind.name,
            tuple(dict.fromkeys(each.fault.names)),
            _day(scene, level, each.fault),
            edits,
            cost,
        )
        for each, edits, cost in zip(placed, undo, costs, strict=True)
    )
    faults = [each.fault for each in placed]
    tickets = write_tickets(
        order.level, complaints(scene, utility, network, causes, order.level), scene.random
    )
    records = history.records(scene, causes, faults, untuned, level)
    alarms = history.alarms(scene, causes, faults, order.level)
    return Case(order.id, order.level, network, causes, records, alarms, tickets, plan, gain)


def _missed_by_tuning(scene: Scene, utility: Utility, level: Level, plan: Plan, remedies: list[Plan]) -> Plan:
    """The part of a plan that would pay in the healthy network too, and so has nothing to do with a fault."""
    mending = {action[:2] for remedy in remedies for action in remedy}
    others = tuple(action for action in plan if action.what in STEPS and action[:2] not in mending)
    if not others:
        return ()
    return Search(scene.network, utility, level).mended([others, *((action,) for action in others)])


def _as_in(network: Network, edit: Edit) -> Edit:
    return edit._replace(value=getattr(network[edit.target], edit.field))


def _day(scene: Scene, level: Level, fault: Fault) -> int:
    # An old crowd would be just another busy cell, and an old tilt or power just another setting.
    tuning = fault.names[0][1] in STEPS
    old = scene.random.random_sample() < level.old and fault.remedies and not (fault.needed or tuning)
    return 0 if old else scene.between(3, HISTORY_DAYS - 1)
