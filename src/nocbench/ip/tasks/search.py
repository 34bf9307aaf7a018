"""Finds faults that break a flow, and decoys that leave it alone. The simulator has the last word."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import networkx as nx

from nocbench.ip.answers.labels import Label
from nocbench.ip.faults.base import Fault, PortFault
from nocbench.ip.faults.catalogue import FAULTS
from nocbench.ip.faults.scene import Scene
from nocbench.ip.forwarding.live import Live
from nocbench.ip.forwarding.outcomes import Outcome
from nocbench.ip.tasks.patches import Patch, overlap, patch_between
from nocbench.ip.tasks.sites import Site
from nocbench.ip.tasks.stage import Stage, course
from nocbench.ip.tasks.tickets import is_large

# Near the categories' shares in CTBench's Table 9, once redundant sets have added their entries.
_WEIGHTS = {
    Label.SHUTDOWN: 17.0,
    Label.CONGESTION: 3.0,
    Label.MTU: 4.0,
    Label.SECURITY_POLICY: 15.0,
    Label.NAT_OUTSIDE: 6.0,
    Label.NAT_INSIDE: 4.0,
    Label.GLOBAL_STP: 6.0,
    Label.PORT_STP: 5.0,
    Label.HOT_STANDBY: 5.0,
}
_OTHER_WEIGHT = 1.7
FAR = 2
"""Hops between a cause and the place where traceroute stops, from which it counts as far."""
_ON_THE_PATH = 0.75
_SIZE_VARIANTS = ("don't fragment", "layer 2")
_RANDOM_TRIES, _TRIES = 2, 8
# What these labels must do to the flow; another outcome would deserve another label.
_OUTCOMES = {
    Label.BLACKHOLE_ROUTE: lambda outcome: outcome is Outcome.BLACKHOLED,
    Label.L3_LOOP: lambda outcome: outcome is Outcome.ROUTING_LOOP,
    Label.INCORRECT_STATIC_ROUTE: lambda outcome: outcome is not Outcome.ROUTING_LOOP,
    Label.GLOBAL_STP: lambda outcome: outcome is Outcome.STORM,
    Label.PORT_STP: lambda outcome: outcome is Outcome.STORM,
}

Placed = tuple[Scene, Fault]
Accept = Callable[[Scene, Fault], bool]


def by_weight(rng: random.Random, labels: Iterable[Label]) -> list[Label]:
    """A weighted shuffle (Efraimidis and Spirakis, 2006)."""
    return sorted(labels, key=lambda label: -(rng.random() ** (1 / _WEIGHTS.get(label, _OTHER_WEIGHT))))


def symptom_family(fault: Fault) -> str:
    """A ticket tells of one of these, so the causes of a task all belong to the same."""
    if fault.label is Label.CONGESTION:
        return "slow"
    return "large" if fault.label is Label.MTU and fault.variant in _SIZE_VARIANTS else "outage"


def _suits(scene: Scene, fault: Fault) -> bool:
    family = symptom_family(fault)
    return is_large(scene.flow) == (family == "large") and (family != "slow" or scene.flow.protocol == "icmp")


def distance(site: Site, broken: Live, scene: Scene, device: str) -> int:
    """Links between a device and the last one that answers a traceroute."""
    answering = [hop.address for hop in broken.traceroute(scene.flow) if hop.address]
    visited = [hop.device for branch in broken.trace(scene.flow).branches for hop in branch.hops]
    owners = (
        name
        for name in reversed(visited)
        if answering and any(owned == answering[-1] for _, owned in broken.state.nodes[name].addresses)
    )
    try:
        return int(nx.shortest_path_length(site.graph, next(owners, scene.flow.source), device))
    except nx.NetworkXNoPath:
        return FAR


def breaking(
    rng: random.Random, site: Site, label: Label, scenes: Sequence[Scene], accept: Accept
) -> Iterator[tuple[Scene, Fault, Live]]:
    """Faults with this label that break a flow alone. Each variant is as likely as another to come first."""
    by_variant: dict[str, list[Placed]] = {}
    for scene in scenes:
        for fault in site.candidates(label, scene):
            if _suits(scene, fault) and accept(scene, fault):
                by_variant.setdefault(fault.variant, []).append((scene, fault))
    for variant in rng.sample(sorted(by_variant), len(by_variant)):
        for scene, fault in _likeliest(rng, site, by_variant[variant]):
            live = Live(fault.apply(site.network))
            trace = live.trace(scene.flow)
            if not trace.ok and _OUTCOMES.get(label, bool)(trace.outcome):
                yield scene, fault, live


def _likeliest(rng: random.Random, site: Site, options: list[Placed]) -> list[Placed]:
    """A few at random; then those on links without redundancy, where most port faults show."""
    once = list({fault: (scene, fault) for scene, fault in rng.sample(options, len(options))}.values())
    rng.shuffle(once)
    rest = sorted(
        once[_RANDOM_TRIES:],
        key=lambda each: not (isinstance(each[1], PortFault) and site.is_sole_link(each[1].end)),
    )
    return [*once[:_RANDOM_TRIES], *rest][:_TRIES]


def redundant_set(rng: random.Random, stage: Stage, scene: Scene, most: int) -> tuple[Fault, ...]:
    """Links that break the flow when all are shut, and not before."""
    sets = [each for each in dict.fromkeys(FAULTS[Label.SHUTDOWN].redundant_sets(scene)) if len(each) <= most]
    rng.shuffle(sets)
    for faults in sets[:_TRIES]:
        trial = Stage(stage.healthy, stage.flow, (patch_of(stage, fault) for fault in faults))
        whole = trial.everything
        if not trial.trace(whole).ok and all(trial.trace(whole - {one}).ok for one in whole):
            return faults
    return ()


def patch_of(stage: Stage, fault: Fault) -> Patch:
    return patch_between(stage.healthy, fault.apply(stage.healthy))


def add_decoys(
    rng: random.Random, site: Site, stage: Stage, scene: Scene, causes: Sequence[Fault]
) -> list[Fault]:
    """Faults that are meant for other flows, the causes' own labels first, so that no label stands out."""
    taken, chosen = list(stage.patches), []
    wanted = rng.randint(4, 8)
    for fault in islice(_off_the_path(rng, site, scene, causes), 4 * wanted):
        patch = patch_of(stage, fault)
        if patch and not any(overlap(patch, other) for other in taken):
            taken.append(patch)
            chosen.append((fault, patch))
            if len(chosen) == wanted + 2:  # the simulator will refuse some
                break
    real = stage.everything
    numbers = {stage.add(patch): fault for fault, patch in chosen}
    kept = _harmless(stage, real, [], list(numbers))
    stage.keep([*sorted(real), *kept])
    return [numbers[number] for number in kept]


def _harmless(stage: Stage, causes: frozenset[int], kept: list[int], more: list[int]) -> list[int]:
    """`kept` and those of `more` that can join it. Halving finds the few bad ones in few trials."""
    decoys = frozenset((*kept, *more))
    if not more or (
        course(stage.trace(causes | decoys)) == course(stage.trace(causes))
        and stage.unaffected_by(decoys, causes)
    ):
        return [*kept, *more]
    if len(more) == 1:
        return kept
    half = len(more) // 2
    return _harmless(stage, causes, _harmless(stage, causes, kept, more[:half]), more[half:])


def _off_the_path(rng: random.Random, site: Site, scene: Scene, causes: Sequence[Fault]) -> Iterator[Fault]:
    others = [other for other in site.scenes if other.flow != scene.flow]
    ends = {scene.flow.source, *(branch.hops[-1].device for branch in scene.trace.branches)}
    on_path = {device.name for device in scene.devices}
    crossed = {*scene.ports, *scene.interfaces, *map(scene.logical, scene.ports)}
    for label in (*(fault.label for fault in causes), *by_weight(rng, Label), *by_weight(rng, Label)):
        own = site.candidates(label, scene)
        whole_devices = {fault.device for fault in own if not isinstance(fault, PortFault)}
        options = [
            fault
            for other in rng.sample(others, min(len(others), 6))
            for fault in site.candidates(label, other)
            if fault not in own
            and fault.device not in ends
            and not (isinstance(fault, PortFault) and fault.end in crossed)
            and (label in _FOR_ONE_ADDRESS or fault.device not in whole_devices)
        ]
        # If only causes lay on the path's devices, looking there for anything odd would do.
        near = [fault for fault in options if fault.device in on_path]
        if options:
            yield rng.choice(near if near and rng.random() < _ON_THE_PATH else options)


# These can stand on a device of the path and touch only other flows.
_FOR_ONE_ADDRESS = frozenset(
    {
        *(Label.SECURITY_POLICY, Label.PREFIX_LIST, Label.ARP, Label.BLACKHOLE_ROUTE, Label.L3_LOOP),
        *(Label.MISSING_STATIC_ROUTE, Label.INCORRECT_STATIC_ROUTE),
    }
)
