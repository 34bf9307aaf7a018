"""A radio network as plain, frozen data. Places are metres east (x) and north (y)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Annotated, Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from annotated_types import Interval, Len

from nocbench.core.errors import InputError
from nocbench.radio.propagation import Environment

MAX_CELLS = 600
MAX_DISTANCE_M = 200_000

P = ParamSpec("P")
T = TypeVar("T")

Metres = Annotated[float, Interval(ge=-2 * MAX_DISTANCE_M, le=2 * MAX_DISTANCE_M)]
Level = Annotated[float, Interval(ge=-200, le=200)]
Angle = Annotated[float, Interval(ge=-360, le=360)]
Amount = Annotated[float, Interval(ge=0, le=1e6)]
Count = Annotated[int, Interval(ge=0, le=10_000)]
Pattern = Literal["DDDSU", "DDSUU", "DSUUU", "DDDDDDDSUU"]


@dataclass(frozen=True, slots=True)
class Band:
    ghz: Annotated[float, Interval(ge=0.4, le=100)]
    blocks: Annotated[int, Interval(ge=6, le=275)]
    """Resource blocks of 12 subcarriers."""
    spacing_khz: Literal[15, 30, 60, 120] = 15
    tdd: bool = False

    @property
    def block_mhz(self) -> float:
        return 12 * self.spacing_khz / 1000


BANDS = {
    "n28": Band(0.78, 52),
    "n20": Band(0.8, 52),
    "n5": Band(0.88, 52),
    "n8": Band(0.94, 52),
    "n3": Band(1.84, 106),
    "n2": Band(1.96, 106),
    "n1": Band(2.14, 106),
    "n40": Band(2.35, 106, 30, tdd=True),
    "n41": Band(2.59, 106, 30, tdd=True),
    "n7": Band(2.65, 106),
    "n78": Band(3.5, 106, 30, tdd=True),
    "n77": Band(3.8, 106, 30, tdd=True),
}


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    x: Metres
    y: Metres
    height_m: Annotated[float, Interval(ge=3, le=300)] = 25
    backhaul_mbps: Annotated[float, Interval(ge=1, le=1e6)] = 1000
    """What the link can carry."""
    shaper_mbps: Annotated[int, Interval(ge=1, le=1_000_000)] = 1000
    powered: bool = True
    late_slots: Count = 0
    """How far its TDD frame has drifted."""


@dataclass(frozen=True, slots=True)
class Cell:
    name: str
    site: str
    band: str
    azimuth: Angle
    pci: Count
    mechanical_tilt: Angle = 0
    above_site_m: Level = 0
    """Where its antenna is not at the site's height."""
    elements: Annotated[int, Interval(ge=1, le=64)] = 10
    branches: Annotated[int, Interval(ge=1, le=8)] = 2
    max_power_dbm: Annotated[int, Interval(ge=0, le=70)] = 49

    # Settings. `parameters.py` has their values and meanings.
    electrical_tilt: Annotated[int, Interval(ge=-30, le=30)] = 6
    power_dbm: Annotated[int, Interval(ge=0, le=70)] = 46
    admin_state: Literal["unlocked", "locked"] = "unlocked"
    bandwidth_pct: Annotated[int, Interval(ge=1, le=100)] = 100
    max_layers: Annotated[int, Interval(ge=1, le=8)] = 4
    mcs_offset_db: Annotated[int, Interval(ge=-6, le=6)] = 0
    min_rsrp_dbm: Annotated[int, Interval(ge=-200, le=0)] = -124
    cell_offset_db: Annotated[int, Interval(ge=-24, le=24)] = 0
    p0_dbm: Annotated[int, Interval(ge=-202, le=24)] = -84
    ul_blanked_rbs: tuple[Count, Count] | None = None
    tdd_pattern: Pattern = "DDDSU"
    a3_offset_db: Level = 1.0
    hysteresis_db: Level = 2.0
    time_to_trigger_ms: Count = 100
    t310_ms: Count = 1000
    n310: Count = 4
    neighbours: tuple[str, ...] | None = None
    """None allows every cell of the band."""
    slice_max_prb_pct: Annotated[int, Interval(ge=1, le=100)] = 100
    slice_reserved_prb_pct: Annotated[int, Interval(ge=0, le=99)] = 0
    slice_max_users: Count = 200

    # The state of the hardware, which no setting shows.
    health: Literal["working", "asleep", "dead"] = "working"
    azimuth_error: Angle = 0
    tilt_error: Angle = 0
    stuck_tilt: Angle | None = None
    feeder_loss_db: Level = 0
    crossed_with: str | None = None
    """A cell of the same site. Half of the branches of each go to the other's antenna."""
    pim_dbm: Level | None = None
    """Intermodulation in a resource block, at 46 dBm and full load."""
    one_branch: bool = False


@dataclass(frozen=True, slots=True)
class Hotspot:
    name: str
    x: Metres
    y: Metres
    radius_m: Amount
    users: Amount
    enterprise: bool = False
    """Its users are in the enterprise slice."""


@dataclass(frozen=True, slots=True)
class Interferer:
    name: str
    x: Metres
    y: Metres
    band: str
    power_dbm: Level
    """In each resource block."""
    blocks: tuple[Count, Count]
    on: bool = True


@dataclass(frozen=True, slots=True)
class Road:
    name: str
    start: tuple[Metres, Metres]
    end: tuple[Metres, Metres]
    speed_kmh: Annotated[float, Interval(ge=1, le=500)] = 60


class Edit(NamedTuple):
    target: str
    """The name of a cell, a site, a hotspot or an interferer."""
    field: str
    value: str | bool | int | float | tuple[int, int] | tuple[str, ...] | None


@dataclass(frozen=True)
class Network:
    sites: Annotated[tuple[Site, ...], Len(1, MAX_CELLS)]
    cells: Annotated[tuple[Cell, ...], Len(1, MAX_CELLS)]
    environment: Environment = "UMa"
    seed: int = 0
    """Of the terrain: shadowing, line of sight, and where people live."""
    reach_m: Annotated[float, Interval(ge=10, le=MAX_DISTANCE_M)] = 330
    """Users are within this of a site."""
    users_per_site: Amount = 300
    demand_mbps: Amount = 0.1
    """What a user asks for in the downlink, on average over the busy hour."""
    noise_figure_db: Level = 9
    hotspots: tuple[Hotspot, ...] = ()
    interferers: tuple[Interferer, ...] = ()
    roads: tuple[Road, ...] = ()
    bands: dict[str, Band] = field(default_factory=BANDS.copy)

    @cached_property
    def _places(self) -> dict[str, tuple[str, int]]:
        groups = "sites", "cells", "hotspots", "interferers"
        return {each.name: (group, at) for group in groups for at, each in enumerate(getattr(self, group))}

    @cached_property
    def _derived(self) -> dict[Any, tuple[frozenset[str], Any]]:
        return {}

    def derived(self, key: object, fields: Iterable[str], compute: Callable[[], T]) -> T:
        """A value that edited copies share, until one of these fields is edited. It must not be changed."""
        if key not in self._derived:
            self._derived[key] = frozenset(fields), compute()
        value: T = self._derived[key][1]
        return value

    @cached_property
    def _unpowered(self) -> set[str]:
        return {site.name for site in self.sites if not site.powered}

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Any:
        group, at = self._place(name)
        return getattr(self, group)[at]

    def number(self, name: str) -> int:
        """The place of a cell among the cells, or of a site among the sites."""
        return self._place(name)[1]

    def _place(self, name: str) -> tuple[str, int]:
        if name not in self._places:
            raise InputError(f"the network has no {name[:80]!r}", cure="Name one of its cells or sites.")
        return self._places[name]

    def edited(self, edits: Iterable[tuple[str, str, Any]]) -> "Network":
        groups: dict[str, Any] = {}
        fields = set()
        for target, name, value in edits:
            group, at = self._place(target)
            members = groups.setdefault(group, list(getattr(self, group)))
            members[at] = replace(members[at], **{name: value})
            fields.add(name)
        changed: dict[str, Any] = {group: tuple(members) for group, members in groups.items()}
        network = replace(self, **changed)
        vars(network)["_places"] = self._places  # a search makes thousands of these
        kept = {key: each for key, each in self._derived.copy().items() if each[0].isdisjoint(fields)}
        vars(network)["_derived"] = kept
        return network

    def on_air(self, cell: Cell) -> bool:
        return (
            cell.health == "working" and cell.admin_state == "unlocked" and cell.site not in self._unpowered
        )

    def cells_of(self, site: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.site == site]

    def layers(self) -> list[str]:
        """The bands in use, from the lowest."""
        return _layers(self)[:]

    def call_band(self) -> str:
        """Calls on the roads use the band with the most cells, and of two such the lower."""
        return max(self.layers(), key=lambda name: sum(cell.band == name for cell in self.cells))


def reads(
    *fields: str,
) -> Callable[[Callable[Concatenate[Network, P], T]], Callable[Concatenate[Network, P], T]]:
    """For a function of a network that reads only these fields of its cells and sites. See `derived`."""

    def decorate(compute: Callable[Concatenate[Network, P], T]) -> Callable[Concatenate[Network, P], T]:
        @wraps(compute)
        def kept(network: Network, /, *args: P.args, **kwargs: P.kwargs) -> T:
            key = compute.__qualname__, *args, *kwargs.items()
            return network.derived(key, fields, lambda: compute(network, *args, **kwargs))

        return kept

    return decorate


@reads("band")
def _layers(network: Network) -> list[str]:
    return sorted({cell.band for cell in network.cells}, key=lambda name: (network.bands[name].ghz, name))
