"""The noise of a healthy network: harmless changes, old and harmless errors, and standing alarms."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from nocbench.network.model.addresses import Prefix
from nocbench.network.model.device import Device
from nocbench.network.model.patches import devices_of, patch_between
from nocbench.network.model.platforms import Feature
from nocbench.network.model.routing import StaticRoute
from nocbench.network.model.services import EventKind
from nocbench.network.telemetry.strain import Resource, Strain
from nocbench.network.telemetry.timeline import Alarm, Commit, Logged, Timeline
from nocbench.network.traffic.impairments import NEVER, Drop, Impairment
from nocbench.network.traffic.services import DAY_S
from nocbench.tasks.faults.live.base import Cause
from nocbench.tasks.faults.live.catalogue import incident_variants
from nocbench.tasks.faults.live.placement import Placement
from nocbench.tasks.incident.levels import LEVEL

# Faulty and harmless changes draw from the same comments.
_COMMENTS = (
    "Standard change",
    "Housekeeping",
    "Audit finding",
    "Align with template",
    "Customer request",
    "Prepare migration",
    "Clean-up after project",
    "Capacity work, step 2",
    "Follow-up from last week",
)
_RECORDS_KEPT_S = 7 * DAY_S
_USERS = ("netops", "oncall", "automation", "admin")
_ALARMS: tuple[tuple[Any, ...], ...] = (
    ("critical", "POWER_SUPPLY 2 has no input"),
    ("major", "FAN 3 has stopped"),
    ("major", "TEMPERATURE inlet above 40 C"),
    ("minor", "NTP server unreachable"),
    ("minor", "MEMORY above 80%", NEVER, Strain(Resource.MEMORY, 84)),
    ("major", "FIB_USAGE above 90%"),
    ("minor", "CPU_POLICER drops ICMP", NEVER, Strain(Resource.ICMP_POLICER)),
    ("warning", "LICENCE expires in 30 days"),
    ("warning", "FLASH above 90% full"),
)


def as_a_colleague_would(commit: Commit, at: Placement) -> Commit:
    rng = at.rng
    recorded = rng.random() >= LEVEL[at.level].unrecorded and commit.at > -_RECORDS_KEPT_S
    return replace(commit, user=rng.choice(_USERS), comment=rng.choice(_COMMENTS), recorded=recorded)


def background(at: Placement, causes: Sequence[Cause], starts: Sequence[int]) -> Timeline:
    """Some of it lies on the causes' devices and at their times, so that neither is a clue by itself."""
    count = LEVEL[at.level].noise
    ours = [
        each for each in at.network.devices.values() if not (each.owner or each.is_host or each.role == "ap")
    ]
    if not ours:
        return Timeline()
    rng = at.rng
    alarms = [
        Alarm(-rng.randrange(9 * DAY_S), rng.choice(ours).name, *rng.choice(_ALARMS))
        for _ in range(count // 2)
    ]
    alike = list(_look_alikes(at, causes, count // 8))
    commits = sorted((*alike, *_commits(at, ours, causes, starts, alike)), key=lambda commit: commit.at)
    return Timeline(
        tuple(commits), tuple(_errors(at, count // 4)), tuple(_flaps(at, count // 6)), tuple(alarms)
    )


def _devices(commits: Iterable[Commit]) -> set[str]:
    return {name for commit in commits for name in devices_of(commit.patch)}


def _look_alikes(at: Placement, causes: Sequence[Cause], count: int) -> Iterator[Commit]:
    """Sound uses of the features that faults bring, so that a feature's presence is no clue."""
    done = _devices(commit for cause in causes for commit in cause.timeline.commits)
    variants = [each for each in incident_variants() if each.has_look_alike]
    for variant in at.rng.sample(variants, min(count, len(variants))):
        at.start = -60 * at.rng.randint(20, 600)
        commits = variant.look_alike(at).commits
        if done.isdisjoint(_devices(commits)):
            done |= _devices(commits)
            yield from (as_a_colleague_would(each, at) for each in commits)


def _commits(
    at: Placement, ours: list[Device], causes: Sequence[Cause], starts: Sequence[int], others: list[Commit]
) -> Iterator[Commit]:
    """One on each device at most, and none where a cause's is, so that no patch undoes another."""
    rng, network = at.rng, at.network
    done = _devices((*others, *(commit for cause in causes for commit in cause.timeline.commits)))
    busy = [network.devices[wire.sender.device] for wire in at.wires] or ours
    for number in range(LEVEL[at.level].noise):
        device = rng.choice(busy if number % 3 else ours)
        if device.name not in done:
            done.add(device.name)
            near = starts[number % len(starts)] if starts and number < 2 * len(starts) else 1
            when = min(near + rng.randrange(-900, 1200), -60) if near <= 0 else -rng.randrange(600, 4 * DAY_S)
            when = -rng.randrange(60, 2400) if number % 5 == 4 else when
            changed = network.fork(device.name)
            rng.choice(_EDITS)(changed.devices[device.name], rng)
            if patch := patch_between(network, changed):
                yield as_a_colleague_would(Commit(when, patch, quiet=True), at)


def _describe_a_port(device: Device, rng: random.Random) -> None:
    port = rng.choice([each for each in device.interfaces.values() if each.is_port])
    port.description = f"{port.description or 'Reserved'} patch {rng.choice('ABCD')}{rng.randint(1, 48)}"


def _add_a_log_server(device: Device, rng: random.Random) -> None:
    servers = device.management.syslog_servers
    servers += [each + rng.randint(101, 120) for each in servers[:1]]


def _add_a_vlan(device: Device, rng: random.Random) -> None:
    if device.has(Feature.SWITCHING):
        device.vlans.setdefault(rng.randrange(3300, 3800), rng.choice(("Cameras", "Printers", "Pilot")))


def _discard_a_subnet(device: Device, rng: random.Random) -> None:
    """Of the shared address space of RFC 6598, unless something would pass it on."""
    passes_on = any(each.redistribute for each in (*device.ospf, device.isis) if each)
    if device.has(Feature.ROUTING) and not passes_on:
        device.static_routes.append(
            StaticRoute(Prefix.parse(f"100.{rng.randint(96, 127)}.{rng.randrange(256)}.0/24"))
        )


_EDITS: tuple[Callable[[Device, random.Random], None], ...] = (
    _describe_a_port,
    _add_a_log_server,
    _add_a_vlan,
    _discard_a_subnet,
)


def _errors(at: Placement, count: int) -> Iterator[Impairment]:
    rng, wires, devices = at.rng, at.designed.routing.wires, at.network.devices
    idle = [
        end
        for wire, end in enumerate(wires.senders)
        if not (at.load.offered_mbps[wire] or at.load.offered_mbps[wire ^ 1] or devices[end.device].owner)
        and at.designed.converged.state.nodes[end.device].ports[end.interface].up
    ]
    for number in range(2 * count):
        start = -rng.randrange(1800, 2 * DAY_S)
        wire = at.wire((lambda each: not each.shared) if number % 4 == 2 else bool)
        if number % 4 == 0 and idle:  # many errors on a link that no service takes
            device, port = rng.choice(idle)
            dimmed = rng.choice((0, 12, 13))
            yield Impairment(
                device,
                (port,),
                start=start,
                stray_errors=round(10 ** rng.uniform(1, 4.5)),
                weak_light_db=dimmed,
            )
        elif wire and number % 4 == 1:  # errors that have stopped
            start = -rng.randrange(5 * 3600, 20 * 3600)
            end = start + rng.randrange(600, 7200)
            yield Impairment(
                wire.receiver.device, (wire.receiver.interface,), "in", start, end, 0.01, Drop.CRC
            )
        elif wire:  # too few to matter
            loss, dimmed = round(10 ** rng.uniform(-5.5, -4.3), 7), rng.choice((0, 0, 9, 11))
            device, port = wire.receiver
            yield Impairment(device, (port,), start=start, loss=loss, drop=Drop.CRC, weak_light_db=dimmed)


def _flaps(at: Placement, count: int) -> Iterator[Logged]:
    for wire in filter(None, (at.wire() for _ in range(count))):
        down = -at.rng.randrange(900, 2 * DAY_S)
        for when, kind in ((down, EventKind.LINK_DOWN), (down + at.rng.randint(2, 9), EventKind.LINK_UP)):
            yield from (Logged(when, end.device, kind, end.interface) for end in wire.ends)
