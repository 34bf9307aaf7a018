"""Whether permitted calls tell a cause from its rivals: the same fault elsewhere, and others at its place."""

import random
from dataclasses import replace
from itertools import pairwise

import numpy as np

from nocbench.network.live.steady import Steady
from nocbench.network.model.addresses import Prefix
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.network.traffic.noise import Indices
from nocbench.tasks.faults.live.base import Cause
from nocbench.tasks.faults.live.catalogue import incident_variants
from nocbench.tasks.faults.live.placement import Placement, whole_link

_TELLING_STREAMS = 3


def links_of(cause: Cause, designed: Steady) -> set[int]:
    return {wire // 2 for each in cause.timeline.impairments for wire in each.wires(designed.routing.wires)}


def look_alike(cause: Cause, designed: Steady) -> str | None:
    """A port at which the same silent loss would give every service's flows the same fate.

    A fault that a counter, a light level, a log or a configuration shows at its own place has no such rival.
    """
    routing, events = designed.routing, cause.timeline
    if any(_hits_a_router(each, designed) for each in events.impairments):
        return None
    for impairment in () if events.commits or events.logs or events.alarms else events.impairments:
        if impairment.loss and impairment.drop is Drop.SILENT:
            own = impairment.wires(routing.wires)
            hit = routing.hit_by(impairment, own)
            if impairment.towards:
                return _other_device(designed, impairment, hit)
            for wires in _other_wires(designed, impairment, own, hit):
                end = routing.wires.senders[wires[0]]
                differing = np.setxor1d(hit, routing.hit_by(impairment, wires))
                if end not in cause.places and len(differing) < _TELLING_STREAMS:
                    return f"{end.device} {end.interface}"
    return None


def _other_device(designed: Steady, impairment: Impairment, hit: Indices) -> str | None:
    """One at which the same streams would be lost on a whole link, or between two neighbours."""
    routing, rivals = designed.routing, set[tuple[str, tuple[str, ...], tuple[str, ...]]]()
    for coming, going in {
        pair for row in routing.rows[hit].tolist() for pair in pairwise(row) if pair[1] >= 0
    }:
        device, ports = whole_link(designed.network, routing.wires.receiver(coming))
        rivals.add((device, ports, ()))
        if device != impairment.device:
            rivals.add((device, ports, whole_link(designed.network, routing.wires.senders[going])[1]))
    for device, ports, towards in sorted(rivals):
        rival = replace(impairment, device=device, ports=ports, towards=towards)
        if len(np.setxor1d(hit, routing.hit_by(rival, rival.wires(routing.wires)))) < _TELLING_STREAMS:
            return device
    return None


def _hits_a_router(impairment: Impairment, designed: Steady) -> bool:
    """Pings to that router from each one on the way then find the place."""
    if impairment.loss < 1 or not impairment.destination.endswith("/32"):
        return False
    key, nodes = ("", Prefix.parse(impairment.destination).address), designed.converged.state.nodes
    return any(key in node.addresses and not node.device.is_host for node in nodes.values())


def twin_label(cause: Cause, designed: Steady, level: str) -> str | None:
    """A variant with another label that leaves the same signs on the cause's links."""
    own = links_of(cause, designed)
    if not own or cause.in_configuration:
        return None
    at = Placement(designed, level, random.Random(0))
    at.taken = set(range(len(designed.network.links))) - own
    for variant in incident_variants():
        if variant.label != cause.label and not variant.in_configuration:
            rival = variant.draw(at)
            if rival and links_of(rival, designed) == own and _signs(rival) == _signs(cause):
                return variant.full_name()
    return None


def _signs(cause: Cause) -> object:
    """What counters, light levels, logs, alarms and probes show, whatever its size."""
    events = cause.timeline
    shown = {
        (
            each.loss and each.drop,
            each.loss == 1,
            each.direction == "both",
            *map(
                bool,
                (each.down, each.weak_sender_db, each.weak_light_db, each.stray_errors, each.capacity < 1),
            ),
            *map(
                bool,
                (
                    each.towards,
                    each.source,
                    each.destination,
                    each.server_ports,
                    each.least_size,
                    each.above_percent,
                ),
            ),
        )
        for each in events.impairments
    }
    return shown, {each.kind for each in events.logs}, {each.text for each in events.alarms}


def _other_wires(designed: Steady, impairment: Impairment, own: list[int], hit: Indices) -> list[list[int]]:
    """Each wire that the harmed streams take, or each bundle where the fault covers several wires."""
    routing, groups = designed.routing, dict[object, list[int]]()
    rows = routing.rows[hit]
    for wire in np.unique(rows[rows >= 0]).tolist():
        device, port = routing.wires.senders[wire]
        bundle = designed.network.devices[device].interfaces[port].bundle
        at_the_device = impairment.device in (device, routing.wires.receiver(wire).device)
        if wire not in own and (impairment.ports or not at_the_device):
            groups.setdefault((device, bundle) if bundle and len(own) > 1 else wire, []).append(wire)
    return list(groups.values())
