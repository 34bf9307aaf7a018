"""Generates shifts. Task N depends on the request and N alone, and has a network of its own."""

import hashlib
import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from nocbench.core.errors import InputError, NocbenchError
from nocbench.core.levels import level_of
from nocbench.core.suite import Mapper
from nocbench.network.designs import DESIGNS
from nocbench.network.live.steady import Steady
from nocbench.network.model.memory import collector_slowed
from nocbench.network.model.network import Network
from nocbench.network.model.network_file import load_network, network_to_data
from nocbench.tasks.diagnosis.request import Several, choice, only, several
from nocbench.tasks.faults.live.catalogue import IncidentVariant, incident_variants
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.placement import Placement
from nocbench.tasks.incident import networks
from nocbench.tasks.incident.background import background
from nocbench.tasks.incident.causes import draw_causes
from nocbench.tasks.incident.checks import CHECKS
from nocbench.tasks.incident.levels import LEVEL
from nocbench.tasks.incident.oracle import plan
from nocbench.tasks.incident.schema import Case, Content, StoredNetwork
from nocbench.tasks.incident.scoring import TOLERATED_SHARE
from nocbench.tasks.incident.shift import Shift
from nocbench.tasks.incident.suite import IncidentSuite
from nocbench.tasks.incident.tickets import write_tickets

MAX_CAUSES = 8
BUILT_IN = "built-in"
"""The split of the frozen suite."""
_NETWORKS_TRIED, _DRAFTS_TRIED = 6, 3
_LEAST_GAIN = 0.3  # of the impact of doing nothing, for the oracle


@dataclass(frozen=True, slots=True)
class Request:
    seed: int
    split: str
    level: str | None
    designs: tuple[str, ...]
    wanted: tuple[IncidentVariant, ...]
    causes: int | None
    network: dict[str, Any] | None


def generate(
    *,
    seed: int,
    count: int,
    split: str = "test",
    level: str | None = None,
    design: Several = None,
    variant: Several = None,
    causes: int | None = None,
    network: Network | str | PathLike[str] | None = None,
    mapper: Mapper = map,
) -> IncidentSuite:
    designs = tuple(choice("design", each, DESIGNS) for each in several(design))
    if network is not None and designs:
        raise InputError("a network of your own has no design", cure="Leave it out.")
    if causes is not None and not bool(several(variant)) <= causes <= MAX_CAUSES:
        raise InputError(
            f"the number of causes is {causes}", cure=f"Give 1 to {MAX_CAUSES}, or 0 with no variant."
        )
    names = {each: each.full_name() for each in incident_variants()}
    wanted = tuple(
        only(
            "variant", given, [each for each in names if given.strip().lower() == each.variant.lower()], names
        )
        for given in several(variant)
    )
    own = network if network is None or isinstance(network, Network) else load_network(Path(network))
    request = Request(
        seed, split, level, designs or tuple(DESIGNS), wanted, causes, network_to_data(own) if own else None
    )
    if count == 1:  # as in a stream, which opens the task at once
        stored, shift = make_shift(request, 0)
        suite = IncidentSuite(gather(f"incident-seed{seed}", request, [(stored, shift.case)]))
        suite.remember(shift)
        return suite
    return IncidentSuite(
        gather(f"incident-seed{seed}", request, mapper(partial(make_task, request), range(count)))
    )


def gather(name: str, request: Request, made: Iterable[tuple[StoredNetwork, Case]]) -> Content:
    tasks = list(made)
    options = {key: getattr(request, key) for key in ("seed", "split", "level", "designs", "causes")}
    return Content(
        name=name,
        generated=options | {"wanted": [each.full_name() for each in request.wanted]},
        labels={str(label): label.meaning for label in IncidentLabel},
        networks={case.network: network for network, case in tasks},
        tasks=tuple(case for _, case in tasks),
    )


def make_task(request: Request, index: int) -> tuple[StoredNetwork, Case]:
    stored, shift = make_shift(request, index)
    return stored, shift.case


@collector_slowed()
def make_shift(request: Request, index: int) -> tuple[StoredNetwork, Shift]:
    level = level_of(request.level, request.seed, index)
    rng = random.Random(name := f"incident {request.split} {request.seed} {index} {level}")
    count = rng.choice(LEVEL[level].causes) if request.causes is None else request.causes
    count = max(count, bool(request.wanted))
    task_id = f"incident-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    for attempt in range(_NETWORKS_TRIED):
        if request.network is None:
            design = request.designs[(request.seed + index + attempt) % len(request.designs)]
            seed = 3 * rng.getrandbits(40) + ("train", "test", BUILT_IN).index(request.split)
            stored = StoredNetwork(design=design, seed=seed, devices=LEVEL[level].devices)
        else:
            stored = StoredNetwork(seed=request.seed, data=request.network)
        designed = networks.designed(stored)
        # A network of one's own may be too small for all the causes of a level.
        least = min(count, 1) if request.network and request.causes is None else count
        for _ in range(_DRAFTS_TRIED):
            if shift := _draft(request, Placement(designed, level, rng), task_id, count, least):
                return networks.described(stored, designed.network), shift
    raise InputError(
        f"no task of level {level} with these causes fits the network{'' if request.network else 's'}",
        cure="Ask for fewer causes, or another variant or level.",
    )


def _draft(request: Request, at: Placement, task_id: str, count: int, least: int) -> Shift | None:
    drawn = draw_causes(at, count, request.wanted)
    if len(drawn) < least:
        return None
    causes, effects = tuple(cause for cause, _ in drawn), tuple(effect for _, effect in drawn)
    case = Case(
        id=task_id,
        level=at.level,
        network=at.network.name,
        rules=LEVEL[at.level].rules,
        background=background(at, causes, [effect.start for effect in effects]),
        causes=causes,
        effects=effects,
        tickets=write_tickets(at, causes, effects),
    )
    try:
        return _with_oracle(case, at.designed)
    except NocbenchError:  # no lines mend a cause, or routing does not settle
        return None


def _with_oracle(case: Case, designed: Steady) -> Shift | None:
    shift = Shift(case, designed)
    if any(any(check(shift)) for check in CHECKS.values()):
        return None
    calls, world = plan(shift)
    state = world.measure()
    nothing, oracle = sum(state["impact"]["nothing"]), state["impact"]["agent"]
    harm = state["lost"] or state["impact_caused"] > TOLERATED_SHARE * nothing / 2
    if harm or not all(state["handled"]) or (case.causes and sum(oracle) > (1 - _LEAST_GAIN) * nothing):
        return None
    shift.case = case.model_copy(update={"oracle": tuple(calls), "oracle_impact": tuple(oracle)})
    return shift
