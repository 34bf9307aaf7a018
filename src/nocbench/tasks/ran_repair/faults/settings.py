"""Faults that someone configured. The label of each is the name of a parameter."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nocbench.radio.model import Cell, Edit
from nocbench.radio.parameters import PARAMETERS
from nocbench.radio.planning import distance_m
from nocbench.tasks.ran_repair.actions import ADD_NEIGHBOUR, Action
from nocbench.tasks.ran_repair.faults.base import Fault, NoPlaceError, Scene, fault
from nocbench.tasks.ran_repair.faults.equipment import thin_mbps

_CAMPUS = 0  # the hotspot of the enterprise slice


def _set(scene: Scene, target: str, **values: Any) -> Fault:
    edits = [Edit(target, name, value) for name, value in values.items()]
    undo = [Action(target, name, getattr(scene.network[target], name)) for name in values]
    singly = [[action] for action in undo] if len(undo) > 1 else []
    return Fault([(target, name) for name in values], edits, [undo, *singly])


def _moved(scene: Scene, cell: Cell, name: str, step: int) -> Fault:
    return _set(scene, cell.name, **{name: PARAMETERS[name].nearest(getattr(cell, name) + step)})


def _also(found: Fault, names: Sequence[tuple[str, str]]) -> Fault:
    return replace(found, names=[*found.names, *names])


@fault("settings", "slow", setting=True)
def overshooting_cell(scene: Scene) -> Fault:
    """Too little electrical tilt carries the cell into its neighbours' areas."""
    return _set(scene, scene.cell(lambda cell: cell.electrical_tilt >= 5).name, electrical_tilt=0)


@fault("settings", "signal", setting=True)
def too_much_tilt(scene: Scene) -> Fault:
    """Too much electrical tilt leaves a hole."""
    return _moved(
        scene, scene.cell(lambda cell: cell.electrical_tilt <= 11), "electrical_tilt", scene.between(5, 9)
    )


@fault("settings", "signal", setting=True)
def low_power(scene: Scene) -> Fault:
    """The power was turned down for work on the mast, and left so."""
    return _moved(scene, scene.cell(), "power_dbm", -scene.between(8, 15))


@fault("settings", "signal", setting=True, loud=True)
def locked_cell(scene: Scene) -> Fault:
    """A cell was left locked."""
    return _set(scene, scene.cell().name, admin_state="locked")


@fault("capacity", "slow", setting=True)
def narrow_carrier(scene: Scene) -> Fault:
    """The cell uses a part of its carrier."""
    return _set(scene, scene.cell().name, bandwidth_pct=scene.choice((25, 50)))


@fault("settings", "slow", setting=True)
def one_layer(scene: Scene) -> Fault:
    """MIMO is off."""
    return _set(scene, scene.cell().name, max_layers=1)


@fault("settings", "slow", setting=True)
def bold_link_adaptation(scene: Scene) -> Fault:
    """The MCS is too high, and most blocks fail."""
    return _set(scene, scene.cell().name, mcs_offset_db=scene.between(4, 6))


@fault("settings", "signal", setting=True)
def high_access_level(scene: Scene) -> Fault:
    """The cell turns away users whom it could serve."""
    return _moved(scene, scene.cell(), "min_rsrp_dbm", 2 * scene.between(9, 15))


@fault("capacity", "slow", setting=True)
def cell_draws_far_users(scene: Scene) -> Fault:
    """A large offset draws users whom other cells would serve better."""
    return _moved(scene, scene.cell(), "cell_offset_db", scene.between(8, 14))


@fault("settings", "upload", setting=True)
def weak_uplink_target(scene: Scene) -> Fault:
    """Handsets are told to send too weakly."""
    return _moved(scene, scene.cell(), "p0_dbm", -2 * scene.between(8, 12))


@fault("interference", "upload", setting=True)
def other_tdd_pattern(scene: Scene) -> Fault:
    """A cell's TDD pattern differs from its neighbours'."""
    return _set(scene, scene.cell(scene.tdd).name, tdd_pattern=scene.choice(("DDSUU", "DSUUU", "DDDDDDDSUU")))


@fault("interference", "slow", setting=True)
def pci_collision(scene: Scene) -> Fault:
    """Two cells that overlap have one PCI."""
    cell, other = scene.handover()
    return _also(_set(scene, cell.name, pci=other.pci), [(other.name, "pci")])


@fault("mobility", "calls", setting=True)
def pci_confusion(scene: Scene) -> Fault:
    """Two neighbours of a cell have one PCI, so handovers go to the wrong one."""
    source, target = scene.handover()
    network = scene.network
    twin = scene.cell(
        lambda cell: (
            cell.name in (source.neighbours or ())
            and cell.pci % 3 == target.pci % 3
            and distance_m(network[cell.site], network[target.site]) > 2.5 * network.reach_m
        )
    )
    return _also(_set(scene, twin.name, pci=target.pci), [(target.name, "pci"), (source.name, "pci")])


@fault("interference", "slow", setting=True)
def pci_modulo_clash(scene: Scene) -> Fault:
    """A site's sectors have PCIs that are equal modulo 3."""
    first = scene.cell()
    sectors = [cell for cell in scene.network.cells_of(first.site) if cell.band == first.band]
    if len(sectors) < 2 or not all(map(scene.free, sectors)):
        raise NoPlaceError
    used = {cell.pci for cell in scene.network.cells}
    spare = [
        pci for pci in (*range(first.pci, 1008, 3), *range(first.pci % 3, first.pci, 3)) if pci not in used
    ]
    parts = [_set(scene, c.name, pci=pci) for c, pci in zip(sectors, spare, strict=False) if c is not first]
    return _also(_together(parts), [(first.name, "pci"), (first.site, "pci")])


def _together(parts: Sequence[Fault]) -> Fault:
    remedies = [part.remedies[0] for part in parts]
    return Fault(
        [name for part in parts for name in part.names],
        [edit for part in parts for edit in part.edits],
        [[action for remedy in remedies for action in remedy], *remedies],
    )


@fault("mobility", "calls", setting=True)
def missing_neighbour(scene: Scene) -> Fault:
    """Two cells along a road are not on each other's lists."""
    one, other = scene.handover()
    pairs = (one, other.name), (other, one.name)
    return _together(
        [
            Fault(
                [(cell.name, "neighbours")],
                [
                    Edit(
                        cell.name, "neighbours", tuple(each for each in cell.neighbours or () if each != name)
                    )
                ],
                [[Action(cell.name, ADD_NEIGHBOUR, name)]],
            )
            for cell, name in pairs
        ]
    )


@fault("mobility", "calls", setting=True)
def late_handover(scene: Scene) -> Fault:
    """The cell holds calls until they drop."""
    choices = {
        "time_to_trigger_ms": (1280, 2560, 5120),
        "a3_offset_db": (10.0, 12.0),
        "hysteresis_db": (11.0,),
    }
    name = scene.choice(list(choices))
    return _set(scene, scene.handover()[0].name, **{name: scene.choice(choices[name])})


@fault("mobility", "calls", setting=True)
def ping_pong(scene: Scene) -> Fault:
    """The cell hands calls to weaker cells, which hand them back."""
    return _set(scene, scene.handover()[0].name, a3_offset_db=float(-scene.between(7, 12)))


@fault("mobility", "calls", setting=True)
def hasty_link_failure(scene: Scene) -> Fault:
    """With a slow handover, the cell gives calls up at the first fade."""
    return _set(scene, scene.handover()[0].name, t310_ms=0, n310=1, time_to_trigger_ms=640)


@fault("capacity", "slow", setting=True)
def tight_shaper(scene: Scene) -> Fault:
    """The backhaul's shaper is far below the link's rate."""
    site = scene.site()
    tight = _set(scene, site.name, shaper_mbps=thin_mbps(scene, site.name))
    return _also(tight, scene.anywhere_on(site, "shaper_mbps"))


def _campus_cell(scene: Scene) -> str:
    return scene.choice([cell for cell in scene.serving(_CAMPUS)[:1] if scene.free(cell)]).name


@fault("slicing", "enterprise", setting=True)
def small_slice_quota(scene: Scene) -> Fault:
    """The enterprise slice may use too few resource blocks."""
    return _set(scene, _campus_cell(scene), slice_max_prb_pct=scene.choice((5, 10, 15, 20)))


@fault("slicing", "enterprise", setting=True)
def slice_admits_few(scene: Scene) -> Fault:
    """The enterprise slice turns users away."""
    return _set(scene, _campus_cell(scene), slice_max_users=scene.choice((5, 10, 15, 20)))


@fault("slicing", "slow", setting=True)
def idle_reservation(scene: Scene) -> Fault:
    """Resource blocks are kept for a slice that does not need them."""
    return _set(scene, scene.cell().name, slice_reserved_prb_pct=5 * scene.between(10, 15))


@fault("settings", "slow", setting=True)
def upgrade(scene: Scene) -> Fault:
    """An upgrade changed several settings of a site. One of the changes was needed."""
    site = scene.site()
    cells = scene.network.cells_of(site.name)
    first, second, third = (cells[at % len(cells)] for at in scene.random.permutation(max(len(cells), 3))[:3])
    parts = [
        _set(scene, first.name, mcs_offset_db=scene.between(3, 4)),
        _set(scene, second.name, max_layers=1),
    ]
    whole = _also(_together(parts), scene.anywhere_on(site, "upgrade"))
    return replace(whole, needed=[Edit(third.name, "bandwidth_pct", 25)])
