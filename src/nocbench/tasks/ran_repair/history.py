"""A network's past week: change records and alarms, most of which have nothing to do with a fault."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nocbench.core.levels import EASY
from nocbench.radio.model import Edit, Network
from nocbench.radio.parameters import PARAMETERS
from nocbench.tasks.ran_repair.case import Alarm, Cause, Record
from nocbench.tasks.ran_repair.faults.base import Fault, Scene
from nocbench.tasks.ran_repair.faults.equipment import GNSS_ALARM, LINK_ALARM, MOTOR_ALARM, VSWR_ALARM
from nocbench.tasks.ran_repair.levels import HISTORY_DAYS, Level
from nocbench.tasks.ran_repair.steps import STEPS

# Values that healthy cells have, the usual one first.
_VARIETY: dict[str, Sequence[Any]] = {
    "t310_ms": (1000, 2000, 500),
    "n310": (4, 6, 10, 2),
    "a3_offset_db": (1.0, 0.5, 1.5),
    "time_to_trigger_ms": (100, 80, 128),
    "slice_max_users": (200, 100, 300),
}
_AWAY_FROM_THE_CAMPUS: dict[str, Sequence[Any]] = {
    "slice_max_prb_pct": (10, 20, 50),
    "slice_max_users": (10, 20),
}
_UPGRADE = "software upgrade"
_NOTES = ("optimisation", "parameter audit", "planned work", "complaint follow-up", "SON proposal", "trial")
_BEFORE_AN_UPGRADE = {"mcs_offset_db": (-2, -1, 1, 2), "max_layers": (2,), "bandwidth_pct": (50, 75)}
_STANDING = ("Cabinet door open", "Fan speed high", "Battery test overdue", "Licence expires in 30 days")


def with_variety(network: Network, random: np.random.RandomState) -> Network:
    """So that a setting is not wrong for being rare."""
    edits, campus = [], network.hotspots[0]
    for cell in network.cells:
        site = network[cell.site]
        far = (site.x - campus.x) ** 2 + (site.y - campus.y) ** 2 > (3 * network.reach_m) ** 2
        for name, values in (_VARIETY | (_AWAY_FROM_THE_CAMPUS if far else {})).items():
            if random.random_sample() < 0.25:
                edits.append(Edit(cell.name, name, values[random.randint(len(values))]))
    return network.edited(edits)


def records(
    scene: Scene, causes: Sequence[Cause], faults: Sequence[Fault], untuned: Sequence[Edit], level: Level
) -> tuple[Record, ...]:
    found = []
    # An outside interferer has a power too, and no record.
    ours = {cell.name for cell in scene.network.cells} | {site.name for site in scene.network.sites}
    for cause, fault in zip(causes, faults, strict=True):
        note = _UPGRADE if fault.needed else scene.choice(_NOTES)
        changed = [e for e in cause.undo if e.target in ours and e.field in (*PARAMETERS, "neighbours")]
        found += [Record(cause.day, edit, note) for edit in (*changed, *fault.needed) if cause.day]
    harmless = [
        Edit(cell.name, name, values[0])
        for cell in scene.network.cells
        for name, values in _VARIETY.items()
        if getattr(cell, name) != values[0]
    ]
    used = {edit[:2] for fault in faults for edit in (*fault.edits, *fault.needed)}
    for at in scene.random.permutation(len(scene.network.sites))[: scene.between(0, 2)]:
        found += _sound_upgrade(scene, scene.network.sites[at].name)
    tuning = [edit for edit in untuned if not level.tuned or _is_modest(scene.network, edit)]
    for edits in (tuning, harmless):
        for at in scene.random.permutation(len(edits))[: len(scene.network.sites)]:
            if edits[at][:2] not in used:
                used.add(edits[at][:2])
                found.append(Record(scene.between(2, HISTORY_DAYS), edits[at], scene.choice(_NOTES)))
    return tuple(sorted(found, key=lambda record: (record.day, record.before[:2])))


def _is_modest(network: Network, before: Edit) -> bool:
    """In a tuned network a larger step would look like a fault, so it dates from before the records."""
    step = abs(getattr(network[before.target], before.field) - before.value)
    return bool(0 < step <= 1.5 * STEPS.get(before.field, step))


def _sound_upgrade(scene: Scene, site: str) -> list[Record]:
    """It touches the same settings as a bad one, and leaves each right."""
    cells, day = scene.network.cells_of(site), scene.between(2, HISTORY_DAYS)
    if not all(map(scene.free, cells)):
        return []
    return [
        Record(day, Edit(scene.choice(cells).name, name, scene.choice(values)), _UPGRADE)
        for name, values in _BEFORE_AN_UPGRADE.items()
    ]


def alarms(scene: Scene, causes: Sequence[Cause], faults: Sequence[Fault], level: str) -> tuple[Alarm, ...]:
    found = [
        Alarm(cause.day, cause.names[0][0], text, cause=number)
        for number, (cause, fault) in enumerate(zip(causes, faults, strict=True))
        if (text := fault.alarm or (fault.hint if level == EASY else ""))
    ]
    sites, cells = scene.network.sites, [cell for cell in scene.network.cells if scene.free(cell)]
    for _ in range(len(sites) // 3):
        found.append(Alarm(scene.between(0, HISTORY_DAYS), scene.choice(sites).name, scene.choice(_STANDING)))
        text = scene.choice((GNSS_ALARM, LINK_ALARM, VSWR_ALARM))
        cell = scene.choice(scene.network.cells)
        found.append(
            Alarm(scene.between(1, HISTORY_DAYS), cell.name if text == VSWR_ALARM else cell.site, text, True)
        )
    if level != EASY and cells:
        found += [Alarm(0, scene.choice(cells).name, MOTOR_ALARM) for _ in range(scene.between(0, 2))]
    return tuple(sorted(set(found), key=lambda alarm: (alarm.day, alarm.target, alarm.text, alarm.cleared)))
