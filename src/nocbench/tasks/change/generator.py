"""Generates windows. Task N depends on the options and N alone, and has a network of its own."""

import hashlib
import logging
import random
from collections import Counter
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
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.memory import collector_paused
from nocbench.network.model.network import Network
from nocbench.network.model.network_file import load_network, network_to_data
from nocbench.tasks.change.checks import CHECKS
from nocbench.tasks.change.levels import LEVEL
from nocbench.tasks.change.management import Station, loopback_address
from nocbench.tasks.change.planning.assembly import Assembly, UnsafePlanError
from nocbench.tasks.change.planning.order import WorkOrder
from nocbench.tasks.change.planning.site import Site
from nocbench.tasks.change.requests.catalogue import REQUESTS
from nocbench.tasks.change.schema import Case, Content
from nocbench.tasks.change.suite import ChangeSuite
from nocbench.tasks.change.window import Window
from nocbench.tasks.diagnosis.request import Several, choice, several
from nocbench.tasks.incident import networks
from nocbench.tasks.incident.generator import BUILT_IN
from nocbench.tasks.incident.schema import StoredNetwork

_NETWORKS_TRIED = 9
_USUAL_STATIONS = Prefix.parse("192.0.2.0/24")
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Options:
    seed: int
    split: str = "test"
    level: str | None = None
    designs: tuple[str, ...] = tuple(DESIGNS)
    wanted: tuple[str, ...] = ()
    devices: int | None = None
    network: dict[str, Any] | None = None


def generate(
    *,
    seed: int,
    count: int,
    split: str = "test",
    level: str | None = None,
    design: Several = None,
    request: Several = None,
    devices: int | None = None,
    network: Network | str | PathLike[str] | None = None,
    mapper: Mapper = map,
) -> ChangeSuite:
    designs = tuple(choice("design", each, DESIGNS) for each in several(design))
    if network is not None and (designs or devices):
        raise InputError("a network of your own has no design, and its own size", cure="Leave these out.")
    wanted = tuple(dict.fromkeys(choice("request", each, REQUESTS) for each in several(request)))
    own = network if network is None or isinstance(network, Network) else load_network(Path(network))
    options = Options(
        seed, split, level, designs or tuple(DESIGNS), wanted, devices, network_to_data(own) if own else None
    )
    name = f"change-seed{seed}"
    if count == 1:  # as in a stream, which opens the task at once
        stored, window = make_window(options, 0)
        suite = ChangeSuite(gather(name, options, [(stored, window.case)]))
        suite.remember(window)
        return suite
    return ChangeSuite(gather(name, options, mapper(partial(make_task, options), range(count))))


def gather(name: str, options: Options, made: Iterable[tuple[StoredNetwork, Case]]) -> Content:
    tasks = list(made)
    return Content(
        name=name,
        generated={
            key: getattr(options, key) for key in ("seed", "split", "level", "designs", "wanted", "devices")
        },
        networks={case.network: network for network, case in tasks},
        tasks=tuple(case for _, case in tasks),
    )


def make_task(options: Options, index: int) -> tuple[StoredNetwork, Case]:
    stored, window = make_window(options, index)
    return stored, window.case


@collector_paused()
def make_window(options: Options, index: int, *, other_way: bool = False) -> tuple[StoredNetwork, Window]:
    level = level_of(options.level, options.seed, index)
    rng = random.Random(name := f"change {options.split} {options.seed} {index} {level}")
    task_id = f"change-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    for attempt in range(_NETWORKS_TRIED):
        if options.network is None:
            # A second try stays with the design, so that those on which requests fit less are not rarer.
            design = options.designs[(options.seed + index + attempt // 2) % len(options.designs)]
            seed = 3 * rng.getrandbits(40) + ("train", "test", BUILT_IN).index(options.split)
            stored = StoredNetwork(design=design, seed=seed, devices=options.devices or LEVEL[level].devices)
        else:
            stored = StoredNetwork(seed=options.seed, data=options.network)
        opens_s = 3600 * rng.choice(LEVEL[level].openings)
        designed = networks.designed(stored, start_s=opens_s)
        order = WorkOrder(Site(designed, rng, level, _station(designed)))
        order.fill([REQUESTS[each] for each in options.wanted])
        # A network of one's own may be too small for all that a level asks for.
        least = min(LEVEL[level].least_traps, 1) if options.network else LEVEL[level].least_traps
        while any(not each.obstacle for each in order.planned):
            try:
                window = Assembly(order, designed.network, task_id, opens_s).window(other_way=other_way)
            except UnsafePlanError as error:
                _log.debug("%s, %s: %s", stored.design, error.planned and error.planned.kind, error)
                if error.planned is None or error.planned.kind in options.wanted:
                    break
                order.planned.remove(error.planned)
            except NocbenchError as error:  # no lines make a step
                _log.debug("%s: %s", stored.design, error)
                break
            else:
                if _is_enough(order, window, least) and not any(
                    any(check(window)) for check in CHECKS.values()
                ):
                    return networks.described(stored, designed.network), window
                _log.debug("%s: too few traps", stored.design)
                break
    raise InputError(
        f"no task of level {level} with these requests fits the network{'' if options.network else 's'}",
        cure="Try --level easy, or another request. Other levels need routers with two ways between them.",
    )


def _is_enough(order: WorkOrder, window: Window, least_traps: int) -> bool:
    """Above level easy there are traps, and one request cannot be typed as it stands."""
    routing, doable = window.history.start.routing, [item for item in window.case.items if not item.obstacle]
    drafts = (each.draft for each in order.planned if REQUESTS[each.kind].interrupts and not each.obstacle)
    links = ([*draft.cuts, *draft.clears] for draft in drafts)
    interrupts = any(
        not own or any(len(routing.crossing(2 * link + side)) for link in own for side in (0, 1))
        for own in links
    )
    return not least_traps or (interrupts and sum(len(item.traps) for item in doable) >= least_traps)


def _station(designed: Steady) -> Station:
    """Behind the best-connected router, with an address that its VTY list admits."""
    network = designed.network
    cables = Counter(name for link in network.links for name in (link.a, link.b))
    ours = [each for each in network.devices.values() if not (each.owner or each.is_host)]
    if not ours:
        raise InputError(f"the network {network.name} has no router or switch of the operator's own")
    router = max(ours, key=lambda each: (loopback_address(each) is not None, cables[each.name]))
    lists = (each.acls.get(each.management.vty_acl) for each in (router, *ours))
    sources = (rule.source for acl in lists if acl for rule in acl.rules if rule.permit)
    subnet = next((each for each in sources if isinstance(each, Prefix)), _USUAL_STATIONS)
    return Station(router=router.name, address=min(subnet.address + 9, subnet.broadcast))
