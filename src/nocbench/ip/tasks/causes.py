"""Makes a root-cause task."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from nocbench.ip.answers.labels import Label, ObjectType
from nocbench.ip.commands.topics import Topic
from nocbench.ip.faults.base import Fault, Observation, PortFault, look
from nocbench.ip.faults.scene import Scene
from nocbench.ip.forwarding.outcomes import Action, Outcome
from nocbench.ip.model.addresses import format_address
from nocbench.ip.tasks import metadata, search
from nocbench.ip.tasks.clutter import draw_clutter
from nocbench.ip.tasks.denials import INNOCENTS_ON_PATH, Withheld, draw_denials, innocents_on_path, without
from nocbench.ip.tasks.draft import Draft, open_draft
from nocbench.ip.tasks.evidence import Step, Terminal, also_shown_by, distinct, golden_step, ways_of
from nocbench.ip.tasks.patches import overlap
from nocbench.ip.tasks.schema import Case
from nocbench.ip.tasks.sites import Site
from nocbench.ip.tasks.tickets import is_large, symptom_ticket
from nocbench.ip.tasks.walk import route_fact

_LOOKS_FOR_A_FAR_CAUSE = 4
_LABELS_TRIED = 6
Triple = tuple[str, str, Label]


@dataclass(frozen=True, slots=True)
class Plan:
    """What a task is to be. With no label the network is healthy."""

    label: Label | None
    causes: int = 1
    hidden: bool = False
    """O2: the first cause's direct commands are denied."""
    vendor: str = ""
    decoys: bool = True
    others: tuple[Label, ...] = tuple(Label)
    """The labels from which further causes come."""


def draft_causes(rng: random.Random, site: Site, plan: Plan) -> Draft | None:
    """A flow and the faults that break it. None if this network did not yield them."""
    if plan.label is None:
        scene = rng.choice([scene for scene in site.scenes if not is_large(scene.flow)] or site.scenes)
        draft: Draft | None = open_draft(site, scene, draw_clutter(rng, scene) if plan.decoys else ())
    elif plan.label is Label.SHUTDOWN and plan.causes > 1 and rng.random() < 0.75:
        draft = _start_with_a_set(rng, site, plan)
    else:
        draft = _start_with_one(rng, site, plan, plan.label)
    if draft is None or (plan.label and not _complete(rng, draft, plan)):
        return None
    if plan.decoys:
        draft.decoys = search.add_decoys(rng, site, draft.stage, draft.scene, draft.causes)
    return draft


def _fits(plan: Plan, scene: Scene, first: Sequence[Fault]) -> bool:
    if plan.vendor and scene.device(first[0].device).vendor != plan.vendor:
        return False
    if plan.causes > len(first) and search.symptom_family(first[0]) != "outage" and len(plan.others) > 1:
        return False  # it could only be joined by its own kind
    return not plan.hidden or (
        bool(first[0].inference(scene)) and len(innocents_on_path(scene, first)) >= INNOCENTS_ON_PATH
    )


def _start_with_one(rng: random.Random, site: Site, plan: Plan, label: Label) -> Draft | None:
    found = search.breaking(rng, site, label, site.scenes, lambda scene, fault: _fits(plan, scene, [fault]))
    first = chosen = next(found, None)
    if first is None:
        return None
    # Left to chance, most causes would lie right where traceroute stops.
    for chosen in (each for some in ([first], islice(found, _LOOKS_FOR_A_FAR_CAUSE)) for each in some):
        scene, fault, live = chosen
        if fault.variant != first[1].variant:
            chosen = first
            break
        if search.distance(site, live, scene, fault.device) >= search.FAR or rng.random() < 0.15:
            break
    assert chosen
    scene, fault, _ = chosen
    draft = open_draft(site, scene, draw_clutter(rng, scene) if plan.decoys else ())
    return draft if _join(draft, [fault]) else None


def _start_with_a_set(rng: random.Random, site: Site, plan: Plan) -> Draft | None:
    scenes = [scene for scene in site.scenes if not is_large(scene.flow)]
    for scene in rng.sample(scenes, min(len(scenes), 3)):
        draft = open_draft(site, scene, draw_clutter(rng, scene) if plan.decoys else ())
        faults = search.redundant_set(rng, draft.stage, scene, plan.causes)
        if faults and _fits(plan, scene, faults) and _join(draft, faults):
            return draft
    return None


def _complete(rng: random.Random, draft: Draft, plan: Plan) -> bool:
    """Add causes, with other labels and on other devices, until there are enough."""
    family = search.symptom_family(draft.causes[0])

    def accept(scene: Scene, fault: Fault) -> bool:
        guilty = {name for cause in draft.causes for name in (cause.device, *cause.twins)}
        masks = plan.hidden and masks_inference(scene, draft.causes[0], fault)
        return search.symptom_family(fault) == family and fault.device not in guilty and not masks

    used = {fault.label for fault in draft.causes}
    labels = [label for label in plan.others if draft.site.candidates(label, draft.scene)]
    order = sorted(search.by_weight(rng, labels), key=lambda label: label in used)
    for label in order[:_LABELS_TRIED] + order[-1:] * plan.causes:
        if len(draft.causes) >= plan.causes:
            break
        if label is Label.SHUTDOWN and plan.causes - len(draft.causes) > 1 and family == "outage":
            faults = search.redundant_set(rng, draft.stage, draft.scene, plan.causes - len(draft.causes))
            if faults and _join(draft, faults):
                continue
        for _, fault, _ in islice(search.breaking(rng, draft.site, label, [draft.scene], accept), 2):
            if _join(draft, [fault]):
                break
    enough = not plan.hidden or len(innocents_on_path(draft.scene, draft.causes)) >= INNOCENTS_ON_PATH
    return len(draft.causes) == plan.causes and enough


def masks_inference(scene: Scene, hidden: Fault, other: Fault) -> bool:
    """A fault at the far end of the same link explains all that is seen there, so nothing points further."""
    if not (isinstance(hidden, PortFault) and isinstance(other, PortFault)):
        return False
    far = scene.far_end(hidden.end)
    return far is not None and other.end in scene.spellings(far)


def _join(draft: Draft, faults: Sequence[Fault]) -> bool:
    """Add the faults if every cause then counts, can be seen, and has answers of its own."""
    stage, known = draft.stage, sorted(draft.stage.everything)
    patches = [search.patch_of(stage, fault) for fault in faults]
    if any(overlap(new, old) for new in patches for old in stage.patches):
        return False
    taken = {(*place, fault.label) for fault in draft.causes for place in fault.places(draft.scene)}
    if any((*place, fault.label) in taken for fault in faults for place in fault.places(draft.scene)):
        return False
    for patch in patches:
        stage.add(patch)
    whole = stage.everything
    if not stage.trace(whole).ok and frozenset().union(*stage.minimal_sets(whole)) == whole:
        draft.causes += faults
        return True
    stage.keep(known)
    return False


def finish_causes(rng: random.Random, draft: Draft, plan: Plan, ids: tuple[str, str]) -> list[Case]:
    """The task, and after an O2 task its O1 twin. Nothing if a cause cannot be seen."""
    hidden = draft.causes[0] if plan.hidden else None
    denials = draw_denials(rng, draft.scene, draft.causes, hidden)
    ticket = symptom_ticket(rng, draft.site.live, draft.stage.trace(draft.stage.everything))
    cases = [root_cause_case(draft, ids[0], ticket, denials, hidden)]
    if hidden:
        cases.append(root_cause_case(draft, ids[1], ticket, without(denials, hidden), None, twin_of=ids[0]))
    return [case for case in cases if case] if all(cases) else []


def root_cause_case(
    draft: Draft, task_id: str, ticket: str, denials: Withheld, hidden: Fault | None, twin_of: str = ""
) -> Case | None:
    stage, scene, causes = draft.stage, draft.scene, draft.causes
    broken = stage.live(stage.everything)
    now = Terminal(broken, denials)
    steps = _evidence(draft, now, hidden)
    if steps is None:
        return None
    observability: dict[str, Any] = {"tier": "O2" if hidden else "O1"}
    if hidden:
        direct = golden_step(hidden.evidence(scene)[0], Terminal(broken, {}), _mended(draft, 0))
        if direct is None:
            return None
        commands = [way["command"] for way in ways_of(direct)]
        observability["withheld"] = {"device": hidden.device, "commands": commands}
    return draft.case(
        id=task_id,
        kind="rca",
        ticket=ticket,
        denials=denials,
        twin_of=twin_of,
        truth={
            "standard_answer": {"faults": [_answer(draft, number) for number in range(len(causes))]},
            "golden_solution_path": {"golden_solution_length": len(steps), "steps": steps},
        },
        metadata={
            "data_labels": metadata.cause_labels(causes),
            "evidence_observability": observability,
            "fault_propagation_chain": metadata.propagation(stage, scene, causes),
            **metadata.common("rca", scene.live, scene.trace, steps),
            "variants": [f"{fault.label}: {fault.variant}" for fault in causes],
            "hops_from_traceroute": [search.distance(draft.site, broken, scene, f.device) for f in causes],
        },
    )


def _mended(draft: Draft, cause: int) -> Terminal:
    return Terminal(draft.stage.live(draft.stage.everything - {cause}), {})


def _evidence(draft: Draft, now: Terminal, hidden: Fault | None) -> list[Step] | None:
    steps = []
    for number, fault in enumerate(draft.causes):
        facts = fault.inference(draft.scene) if fault is hidden else fault.evidence(draft.scene)
        mended = _mended(draft, number)
        for place, fact in enumerate(facts):
            twins = fault.twins if fact.device == fault.device else ()
            step = _any_of([fact, *(replace(fact, device=twin) for twin in twins)], now, mended)
            if step:
                steps.append({**step, "cause": number} if fact.changed else step)
            elif fault is hidden or place == 0:
                return None
    symptom = _any_of(_symptom_facts(draft), now)
    asked = {(way["device"], way["command"]) for step in steps for way in ways_of(step)}
    if symptom and not any((way["device"], way["command"]) in asked for way in ways_of(symptom)):
        steps.append(symptom)
    return [step for step in steps if "cause" in step or step in distinct(steps)]


def _any_of(facts: Sequence[Observation], now: Terminal, mended: Terminal | None = None) -> Step | None:
    """One step that any of the facts meets."""
    found = [step for fact in facts if (step := golden_step(fact, now, mended))]
    return also_shown_by(found[0], found[1:]) if found else None


def _symptom_facts(draft: Draft) -> list[Observation]:
    """Ways to see where the flow dies, or on a healthy network that it does not."""
    scene, trace = draft.scene, draft.stage.trace(draft.stage.everything)
    address = format_address(scene.flow.destination)
    probes = (Topic.PING, Topic.TRACEROUTE) if trace.ok else (Topic.TRACEROUTE,)
    probe = Observation(
        scene.flow.source, tuple(look(each, address=address) for each in probes), changed=False
    )
    ends = [branch.hops[-1] for branch in trace.failures]
    routers = {
        hop.device: hop for hop in ends if hop.action is Action.ROUTE and not scene.device(hop.device).is_host
    }
    return [*map(route_fact, routers.values()), probe] if routers or trace.ok else []


def _answer(draft: Draft, number: int) -> dict[str, Any]:
    first, *others = (
        {"fault_node": node, "fault_object": thing, "root_cause": str(label)}
        for node, thing, label in dict.fromkeys(_accepted(draft, number))
    )
    return {**first, "alternatives": others} if others else first


def _accepted(draft: Draft, number: int) -> list[Triple]:
    fault, scene = draft.causes[number], draft.scene
    triples: list[Triple] = [(*place, fault.label) for place in fault.places(scene)]
    alone, destination = draft.stage.trace([number]), format_address(scene.flow.destination)
    if fault.label is Label.MISSING_STATIC_ROUTE and alone.outcome is Outcome.ROUTING_LOOP:
        # A default route sends the packet back, so the loop is as fair a name as the gap.
        hops = next(branch for branch in alone.failures if branch.outcome is Outcome.ROUTING_LOOP).hops
        start = [hop.device for hop in hops].index(hops[-1].device)
        triples += [
            (hop.device, destination, Label.L3_LOOP) for hop in hops[start:] if hop.action is Action.ROUTE
        ]
    only_replies_fail = not alone.ok and all(branch.outcome.arrives for branch in alone.branches)
    if only_replies_fail and fault.label.object_type in (ObjectType.ADDRESS, ObjectType.EITHER):
        source = format_address(scene.source_address)  # the destination of the packets that are lost
        triples += [(node, source, label) for node, thing, label in triples if thing == destination]
    return triples
