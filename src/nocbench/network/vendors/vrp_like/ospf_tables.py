"""The OSPF commands that VRP and Comware print alike, but for widths and capitals."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from nocbench.network.forwarding.observations import Lsa
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.protocols.records import OspfInterface, OspfNeighbor, OspfState
from nocbench.network.protocols.routes import Route, RouteType
from nocbench.network.vendors.base import Context
from nocbench.network.vendors.layout import table
from nocbench.network.vendors.vrp_like.ospf_rows import (
    LINK_TYPES,
    LSA_TYPES,
    OUTSIDE,
    external_fields,
    outside,
)

NEIGHBOR_STATES = {"full": "Full", "2-way": "2-Way", "exstart": "ExStart"}
PORT_STATES = {"down": "Down", "p2p": "P-2-P", "dr": "DR", "bdr": "BDR", "other": "DROther"}
_SUMMARY_BYTES, _EXTERNAL_BYTES = 28, 36


def by_area(context: Context, process: OspfState) -> dict[int, list[OspfInterface]]:
    named = context.interface()
    found = [each for each in process.interfaces if named is None or named.name == each.name]
    found.sort(key=lambda each: each.area)
    return {area: list(members) for area, members in groupby(found, lambda each: each.area)}


def neighbors_asked(context: Context, port: OspfInterface) -> list[OspfNeighbor]:
    return [each for each in port.neighbors if context.address("peer") in (None, each.router_id)]


def is_broadcast(port: OspfInterface) -> bool:
    return not port.point_to_point and port.state != "loopback"


def _length(lsa: Lsa) -> int:
    if lsa.kind in ("router", "network"):
        return 24 + 12 * len(lsa.links) + 4 * len(lsa.attached)
    return _SUMMARY_BYTES if lsa.kind in ("summary", "asbr") else _EXTERNAL_BYTES


@dataclass(frozen=True, slots=True)
class DatabaseLayout:
    widths: tuple[int, ...]
    stamp: Callable[[Lsa, int], tuple[int, int]]
    """An LSA's age and sequence number at a time; the same on every router."""
    metric: Callable[[Lsa], int]
    indent: str
    titles: tuple[str, ...]
    """Of the type, id, advertiser, age, length, options, sequence number, link count and mask."""
    options: str
    first_of_link: str
    attached: str
    cost: str
    external_type: str

    def database(self, context: Context, process: OspfState) -> Iterator[str]:
        kind = {"ase": "external"}.get(context.get("kind"), context.get("kind"))
        every = context.ospf_database(process)
        found = [each for each in every if kind in (None, each.kind) and context.address() in (None, each.id)]
        found.sort(key=lambda lsa: (lsa.area is None, lsa.area or 0))
        for area, lsas in groupby(found, lambda lsa: lsa.area):
            yield from ("", f"{'':17}AS External Database" if area is None else f"{'':25}Area: {ip(area)}")
            if kind:
                yield from (line for lsa in lsas for line in self._detail(context, lsa))
                continue
            rows = ((*self._header(context, lsa), self.metric(lsa)) for lsa in lsas)
            yield from table(self.widths, rows, "Type|LinkState ID|AdvRouter|Age|Len|Sequence|Metric", 1)

    def _header(self, context: Context, lsa: Lsa) -> tuple[str, str, str, int, int, str]:
        age, sequence = self.stamp(lsa, context.converged.network.clock)
        return LSA_TYPES[lsa.kind], ip(lsa.id), ip(lsa.advertiser), age, _length(lsa), f"{sequence:08X}"

    def _detail(self, context: Context, lsa: Lsa) -> list[str]:
        *header, sequence = self._header(context, lsa)
        count, mask = len(lsa.links) if lsa.kind == "router" else None, lsa.prefix and ip(lsa.prefix.mask)
        values = zip(self.titles, (*header, self.options, sequence.lower(), count, mask), strict=True)
        text = [f"{title:10}: {value}" for title, value in values if value is not None]
        for link in lsa.links:
            text += [f"{self.first_of_link}Link ID: {ip(link.id)}", f"   Data   : {ip(link.data)}"]
            text += [f"   Link Type: {LINK_TYPES[link.kind]}", f"   Metric : {link.cost}"]
        text += [f"   {self.attached}    {ip(router)}" for router in lsa.attached]
        if lsa.kind not in ("router", "network"):
            text.append(f"{self.cost}: {lsa.metric}")
        return ["", *(self.indent + line for line in (*text, *external_fields(lsa, self.external_type)))]


def route_tables(
    context: Context,
    process: OspfState,
    routes: list[Route],
    kind_of: Callable[[Route], str],
    widths: tuple[tuple[int, ...], tuple[int, ...]],
) -> Iterator[str]:
    """Internal routes, and then each table of external ones. `widths` are those of the two layouts."""

    def rows(route: Route) -> Iterator[tuple[object, ...]]:
        advertiser, area = process.origins.get(route.prefix, (process.router_id, 0))
        for hop in route.next_hops:
            own = context.node.ports[hop.interface].address if hop.interface in context.node.ports else None
            way = ip(hop.address or (own.address if own else 0)), ip(advertiser)
            if route.type in OUTSIDE:
                yield route.prefix, route.metric, OUTSIDE[route.type][1], route.tag, *way
            else:
                yield route.prefix, route.metric, kind_of(route), *way, ip(area or 0)

    internal = (each for route in routes if route.type not in OUTSIDE for each in rows(route))
    yield from table(widths[0], internal, "Destination|Cost|Type|NextHop|AdvRouter|Area", 1)
    for title, listed in outside(routes).items():
        if listed:
            yield from ("", f" Routing for {title}")
            external = (each for route in listed for each in rows(route))
            yield from table(widths[1], external, "Destination|Cost|Type|Tag|NextHop|AdvRouter", 1)


def route_counts(routes: list[Route]) -> tuple[int, int, int, int]:
    """Within an area, between areas, external and NSSA."""
    external, nssa = map(len, outside(routes).values())
    inter = sum(route.type is RouteType.INTER_AREA for route in routes)
    return len(routes) - inter - external - nssa, inter, external, nssa
