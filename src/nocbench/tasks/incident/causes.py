"""Draws a task's causes, and keeps those that cost about what the level asks for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nocbench.core.errors import NocbenchError
from nocbench.network.live.history import History
from nocbench.network.live.steady import Steady
from nocbench.network.model.patches import devices_of
from nocbench.network.protocols.records import End
from nocbench.network.traffic.impairments import SLOT_S
from nocbench.network.traffic.load import Load
from nocbench.tasks.faults.live.base import Cause
from nocbench.tasks.faults.live.catalogue import IncidentVariant, incident_variants
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.placement import Placement
from nocbench.tasks.incident.background import as_a_colleague_would
from nocbench.tasks.incident.levels import LEVEL
from nocbench.tasks.incident.rivals import links_of, look_alike
from nocbench.tasks.incident.schema import Effect

_TRIES = 40
_TRIES_OF_A_VARIANT = 4
_SPREAD = 3
_UNSEEN = IncidentLabel.SILENT_DROP, IncidentLabel.FABRIC, IncidentLabel.CARRIER
NOTICED_SHARE = 0.002
"""Some service must lose this much of its traffic. Its flows on the faulty way lose several times that."""


def draw_causes(at: Placement, count: int, wanted: Sequence[IncidentVariant]) -> list[tuple[Cause, Effect]]:
    """The first is one of `wanted`, if any are. There are fewer where the network has no room for more."""
    found: list[tuple[Cause, Effect]] = []
    for tried in range(_TRIES):
        if len(found) == count:
            break
        # A user's own network may have no place for unseen loss.
        strict = tried < 3 * _TRIES // 4
        among = wanted if not found else ()
        variant = at.rng.choice(among) if among else _next_variant(at, [c for c, _ in found], count, strict)
        late = bool(found) and at.rng.random() < LEVEL[at.level].late
        latest = 20 if variant.elusive else 60  # minutes, so that enough spells are left to find it in
        at.start = 60 * (at.rng.randint(5, latest) if late else -at.rng.randint(20, 180))
        overlaps = found and at.rng.random() < LEVEL[at.level].overlapping
        at.preferred = (
            at.designed.routing.wires_of(at.rng.choice(found)[1].services[0]) if overlaps else set()
        )
        at.any_size = bool(wanted) and not found
        for _ in range(_TRIES_OF_A_VARIANT):
            if (cause := variant.draw(at)) is None:
                break
            if effect := _fitting(at, cause, found, variant.size):
                found.append((_completed(cause, variant, at), effect))
                at.taken |= _links(cause, at)
                break
    at.preferred = set()
    return found


def _completed(cause: Cause, variant: IncidentVariant, at: Placement) -> Cause:
    commits = tuple(as_a_colleague_would(each, at) for each in cause.timeline.commits)
    return replace(
        cause,
        label=str(cause.label),
        places=tuple((device, port) for device, port in cause.places),
        timeline=replace(cause.timeline, commits=commits),
        variant=cause.variant or variant.full_name(),
        family=cause.family or variant.family(),
    )


def _next_variant(at: Placement, causes: list[Cause], count: int, strict: bool) -> IncidentVariant:
    """Of several causes, no more than half are in the configuration, and a variant seldom comes twice."""
    room = count == 1 or 2 * (1 + sum(cause.in_configuration for cause in causes)) <= count
    variants = [each for each in incident_variants() if room or not each.in_configuration]
    used, level, left = Counter(cause.variant for cause in causes), LEVEL[at.level], count - len(causes)
    if strict and left <= level.unseen - sum(cause.label in _UNSEEN for cause in causes):
        variants = [each for each in variants if each.label in _UNSEEN]
    if strict and left <= level.elusive - sum(used[e.full_name()] for e in incident_variants() if e.elusive):
        variants = [each for each in variants if each.elusive]
    return at.rng.choices(
        variants, [each.weight(at.level) / 4 ** used[each.full_name()] for each in variants]
    )[0]


def _fitting(at: Placement, cause: Cause, others: list[tuple[Cause, Effect]], size: float) -> Effect | None:
    if any(_clash(cause, other) for other, _ in others) or _links(cause, at) & at.taken:
        return None
    try:
        measured = effect_of(cause, at.designed, 60 * LEVEL[at.level].rules.minutes)
    except NocbenchError:  # routing does not settle
        return None
    if measured is None:
        return None
    effect, mean = measured
    usual = 1 / _SPREAD <= mean / (size * at.usual_impact) <= _SPREAD
    if not (usual or at.any_size) or look_alike(cause, at.designed):
        return None
    # Whether a cause that moves routes is mended is read from its services, so they must be its own.
    shared = (other for other, its in others if set(its.services) & set(effect.services))
    return None if cause.timeline.reroutes and any(other.timeline.reroutes for other in shared) else effect


def _links(cause: Cause, at: Placement) -> set[int]:
    """Those of its drains too, so that one cure or shutdown seldom ends two causes."""
    leaving = at.designed.routing.wires.leaving
    return links_of(cause, at.designed) | {leaving[End(*e)] // 2 for e in cause.drains if e in leaving}


def _clash(cause: Cause, other: Cause) -> bool:
    """Two silent drops at one device would pass for a few ports of one card, which is one cause."""
    silent = cause.label == other.label == IncidentLabel.SILENT_DROP
    together = silent and not dict(cause.places).keys().isdisjoint(dict(other.places))
    return together or bool(_changed(cause) & _changed(other))


def _changed(cause: Cause) -> set[str]:
    return {name for commit in cause.timeline.commits for name in devices_of(commit.patch)}


def effect_of(cause: Cause, designed: Steady, end: int) -> tuple[Effect, float] | None:
    """The cause alone, and its mean impact from when it first costs traffic. None if nobody would notice."""
    timeline, clock = cause.timeline, designed.network.clock
    # Earlier commits only prepare it.
    first = max([*(e.at for e in timeline.commits if not e.quiet), *(e.start for e in timeline.impairments)])
    routing = designed.after(History(designed, timeline, designed).network_at(end // 2)).routing
    slots = range(max(first, 0), end, SLOT_S)
    loads = [Load(routing, clock, at, timeline.impairments) for at in slots]
    impacts = np.array([load.impact for load in loads])
    if not impacts[: max(end // 2 - max(first, 0), 0) // SLOT_S].any():
        return None
    worst, begins = int(impacts.argmax()), int(np.flatnonzero(impacts)[0])
    shares = loads[worst].lost_by_service / loads[worst].offered_by_service
    if not (noticed := int(np.count_nonzero(shares >= NOTICED_SHARE))):
        return None
    services = tuple(np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)].tolist())
    recurs = any(each.every_slots > 1 for each in timeline.impairments)
    start = slots[begins] if begins and not recurs else max(first, -4 * 3600)
    most = round(float(impacts[worst]), 4)
    effect = Effect(start=start, worst=slots[worst], impact=most, services=services, noticed=noticed)
    return effect, float(impacts[begins:].mean())
