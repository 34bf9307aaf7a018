"""Finds faults that break a flow, and decoys that leave it alone. The simulator has the last word."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import networkx as nx

from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.patches import Patch, devices_of, overlap, patch_between
from nocbench.tasks.diagnosis.baseline_network import BaselineNetwork
from nocbench.tasks.diagnosis.draft import Draft
from nocbench.tasks.diagnosis.faulted_network import Course, FaultedNetwork, course
from nocbench.tasks.diagnosis.tickets import is_large
from nocbench.tasks.faults.base import Fault, JointFault, PortFault, Symptom, Variant
from nocbench.tasks.faults.catalogue import by_label
from nocbench.tasks.faults.flow_context import FlowContext

FAR = 2
"""Hops between a cause and the place where traceroute stops, from which it counts as far."""
_ON_THE_PATH = 0.75
_RANDOM_TRIES, _TRIES = 2, 8
_FLOWS_SEARCHED = 16

Placed = tuple[FlowContext, Fault]
Accept = Callable[[FlowContext, Fault], bool]


def by_weight(rng: random.Random, variants: Iterable[Variant]) -> list[tuple[Variant, ...]]:
    """The variants of each label, in a weighted shuffle (Efraimidis and Spirakis, 2006)."""
    groups = by_label(variants).values()
    return sorted(groups, key=lambda group: -(rng.random() ** (1 / max(each.weight for each in group))))


def suits(context: FlowContext, variant: Variant) -> bool:
    """Whether a ticket about this flow can tell of the variant's symptom."""
    large, slow = variant.symptom is Symptom.LARGE_PACKETS, variant.symptom is Symptom.SLOW
    return is_large(context.flow) == large and (not slow or context.flow.protocol == "icmp")


def distance(baseline: BaselineNetwork, broken: ConvergedNetwork, context: FlowContext, device: str) -> int:
    """Links between a device and the last one that answers a traceroute."""
    answering = [hop.address for hop in broken.traceroute(context.flow) if hop.address]
    visited = [hop.device for branch in broken.trace(context.flow).branches for hop in branch.hops]
    owners = (
        name
        for name in reversed(visited)
        if answering and any(owned == answering[-1] for _, owned in broken.state.nodes[name].addresses)
    )
    try:
        return int(nx.shortest_path_length(baseline.graph, next(owners, context.flow.source), device))
    except nx.NetworkXNoPath:
        return FAR


def breaking(
    rng: random.Random,
    baseline: BaselineNetwork,
    variants: Sequence[Variant],
    contexts: Sequence[FlowContext],
    accept: Accept,
) -> Iterator[tuple[FlowContext, Fault, ConvergedNetwork]]:
    """Faults that break a flow alone. Each variant is as likely as another to come first."""
    for variant in rng.sample(variants, len(variants)):
        if issubclass(variant, JointFault):
            continue
        by_flow = (
            [(context, fault) for fault in baseline.candidates(variant, context) if accept(context, fault)]
            for context in rng.sample(contexts, len(contexts))
            if suits(context, variant)
        )
        options = [each for some in islice(filter(None, by_flow), _FLOWS_SEARCHED) for each in some]
        for context, fault in _likeliest(rng, baseline, options):
            converged = baseline.converged.after(fault.apply(baseline.network))
            trace = converged.trace(context.flow)
            if not trace.ok and fault.explains(trace.outcome):
                yield context, fault, converged


def _likeliest(rng: random.Random, baseline: BaselineNetwork, options: list[Placed]) -> list[Placed]:
    """A few at random; then those on links without redundancy, where most port faults show."""
    once = list({fault: (context, fault) for context, fault in rng.sample(options, len(options))}.values())
    rng.shuffle(once)
    rest = sorted(
        once[_RANDOM_TRIES:],
        key=lambda each: not (isinstance(each[1], PortFault) and baseline.is_sole_link(each[1].end)),
    )
    return [*once[:_RANDOM_TRIES], *rest][:_TRIES]


def joint_set(
    rng: random.Random, draft: Draft, variants: Iterable[Variant], most: int, accept: Accept
) -> tuple[Fault, ...]:
    """Faults that break the flow when all are there, and not before."""
    joint = (variant for variant in variants if issubclass(variant, JointFault))
    offered = (
        each for variant in joint if suits(draft.context, variant) for each in variant.sets(draft.context)
    )
    sets = [each for each in dict.fromkeys(offered) if all(accept(draft.context, fault) for fault in each)]
    rng.shuffle(sets)
    for faults in sorted(sets, key=lambda each: len(each) > most)[:_TRIES]:
        patches = (patch_of(draft.faulted, fault) for fault in faults)
        trial = FaultedNetwork(draft.faulted.healthy, draft.context.flow, patches, draft.faulted.converged())
        needed = trial.everything
        if trial.trace(needed).ok:
            continue
        for one in sorted(needed):  # without roles, a set also holds links that the flow could never take
            if not trial.trace(needed - {one}).ok:
                needed -= {one}
        if 1 < len(needed) <= most:
            return tuple(faults[number] for number in sorted(needed))
    return ()


def patch_of(faulted: FaultedNetwork, fault: Fault) -> Patch:
    return patch_between(faulted.healthy, fault.apply(faulted.healthy))


def add_decoys(rng: random.Random, draft: Draft) -> None:
    """Faults that are meant for other flows, the causes' own labels first, so that no label stands out."""
    faulted = draft.faulted
    taken, chosen = faulted.patches, []
    wanted = rng.randint(4, 8)
    for fault in islice(_off_the_path(rng, draft), 4 * wanted):
        patch = patch_of(faulted, fault)
        if patch and not any(overlap(patch, other) for other in taken):
            taken.append(patch)
            chosen.append((fault, patch))
            if len(chosen) == wanted + 2:  # the simulator will refuse some
                break
    real = faulted.everything
    numbers = {faulted.add(patch): fault for fault, patch in chosen}
    kept = _harmless(draft, real, list(numbers))
    faulted.keep([*sorted(real), *kept])
    draft.decoys = [numbers[number] for number in kept]


def _harmless(draft: Draft, causes: frozenset[int], offered: list[int]) -> list[int]:
    """Without those that change the flow's course, whichever causes are present."""
    faulted, decoys = draft.faulted, frozenset(offered)
    while (present := faulted.affected_by(decoys, causes)) is not None:
        spoilt = course(faulted.trace(present | decoys))
        suspects = _nearest_first(draft, decoys, _parting(course(faulted.trace(present)), spoilt))
        guilty = (each for each in suspects if course(faulted.trace(present | decoys - {each})) != spoilt)
        decoys -= {next(guilty, suspects[0])}
    return sorted(decoys)


def _parting(one: Course, other: Course) -> str:
    """The last device at which two courses agree, or the first at which they do not."""
    last = one[0][1][0][0]
    for (outcome, visits), (other_outcome, other_visits) in zip(one, other, strict=False):
        for visit, other_visit in zip(visits, other_visits, strict=False):
            last = visit[0]
            if visit != other_visit:
                return last
        if (outcome, len(visits)) != (other_outcome, len(other_visits)):
            break
    return last


def _nearest_first(draft: Draft, decoys: Iterable[int], device: str) -> list[int]:
    hops, patches = nx.single_source_shortest_path_length(draft.baseline.graph, device), draft.faulted.patches
    return sorted(
        decoys, key=lambda each: (min(hops.get(name, len(hops)) for name in devices_of(patches[each])), -each)
    )


def _off_the_path(rng: random.Random, draft: Draft) -> Iterator[Fault]:
    baseline, context, labels = draft.baseline, draft.context, by_label(draft.variants)
    others = [other for other in baseline.contexts if other.flow != context.flow]
    ends = {context.flow.source, *(branch.hops[-1].device for branch in context.trace.branches)}
    on_path = {device.name for device in context.devices}
    crossed = {*context.ports, *context.interfaces, *map(context.logical, context.ports)}
    first = (labels[fault.label] for fault in draft.causes)
    for group in (*first, *by_weight(rng, draft.variants), *by_weight(rng, draft.variants)):
        variants = [variant for variant in group if not issubclass(variant, JointFault)]
        own = {fault for variant in variants for fault in baseline.candidates(variant, context)}
        whole_devices = {fault.device for fault in own if not isinstance(fault, PortFault)}
        options = [
            fault
            for other in rng.sample(others, min(len(others), 6))
            for variant in variants
            for fault in baseline.candidates(variant, other)
            if fault not in own
            and fault.device not in ends
            and not (isinstance(fault, PortFault) and fault.end in crossed)
            and (fault.for_one_address or fault.device not in whole_devices)
        ]
        # If only causes lay on the path's devices, looking there for anything odd would do.
        near = [fault for fault in options if fault.device in on_path]
        if options:
            yield rng.choice(near if near and rng.random() < _ON_THE_PATH else options)
