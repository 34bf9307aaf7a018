"""The LSAs that rest on routes: ranges, default routes into stub areas, and translations out of NSSAs."""

from collections.abc import Hashable, Iterable
from functools import cache, partial

from nocbench.network.model.addresses import DEFAULT_ROUTE, Prefix
from nocbench.network.model.routing import AreaKind, OspfRange, Source
from nocbench.network.protocols.link_state import Advertised, Database
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.ospf_areas import BACKBONE, Areas
from nocbench.network.protocols.ospf_externals import Imported, summarised, type_7
from nocbench.network.protocols.ospf_records import OspfExternal
from nocbench.network.protocols.ospf_routes import (
    EXTERNAL,
    INJECTED,
    NSSA,
    RANGES,
    Forwarder,
    OspfCalculation,
    may_cross,
)
from nocbench.network.protocols.records import OspfState
from nocbench.network.protocols.redistribution import first_set
from nocbench.network.protocols.routes import NextHop, Route, RouteType

Processes = list[tuple[Node, OspfState]]
Scopes = dict[Hashable, Advertised]
Discards = dict[int, list[Route]]
"""By router: the routes to the null interface that go with its summaries."""


def inject(areas: Areas, processes: Processes, scopes: Scopes) -> Discards:
    """Add to `scopes` the ranges and default routes that border routers send into their areas."""
    discards, within = Discards(), OspfCalculation(areas, None, scopes)
    for router in areas.borders:
        own, (node, process) = areas.routers[router], processes[router]
        for area, settings in own.settings.items():
            stubby = settings.kind is AreaKind.STUB or (
                settings.kind is AreaKind.NSSA and settings.no_summary
            )
            if stubby and area in own.areas:
                _add(scopes, (INJECTED, area), router, [(DEFAULT_ROUTE, settings.default_cost)])
            if not settings.ranges:
                continue
            costs = {
                p: c[0]
                for p, c in within.within_areas(router).items()
                if within.area_of(router, p, c) == area
            }
            lowest = node.device.vendor == "cisco" and not process.config.range_takes_highest_cost
            for each in sorted(settings.ranges, key=lambda each: -each.prefix.length):
                parts = [costs.pop(prefix) for prefix in [*costs] if each.prefix.covers(prefix)]
                _add(scopes, RANGES, router, [(each.prefix, 0)] * bool(parts))
                if not (parts and each.advertised):
                    continue
                cost = first_set(each.cost, min(parts) if lowest else max(parts))
                discards.setdefault(router, []).extend(
                    _discard(node, process, each, cost, own.preferences[0])
                )
                for into in own.areas:
                    crossed = area == BACKBONE and into in areas.transit.get(router, ())
                    if into != area and not crossed and may_cross(own, each.prefix, area, into):
                        _add(scopes, (INJECTED, into), router, [(each.prefix, cost)])
    return discards


def _discard(node: Node, process: OspfState, summary: OspfRange, cost: int, preference: int) -> list[Route]:
    """`preference` is Cisco's."""
    if node.device.vendor == "huawei" and not summary.discards:
        return []
    if node.device.vendor != "cisco":
        preference, cost = 255, 0
    return [Route(summary.prefix, Source.OSPF, preference, cost, (), RouteType.SUMMARY, 0, process.config.id)]


def _add(scopes: Scopes, scope: Hashable, router: int, entries: Iterable[tuple[Prefix, object]]) -> None:
    if listed := list(entries):
        scopes.setdefault(scope, {}).setdefault(router, []).extend(listed)


def flood(
    areas: Areas, processes: Processes, internal: Scopes, imports: dict[int, Imported]
) -> tuple[Database[OspfCalculation], Discards]:
    """Also notes in each process the external LSAs that it originates."""
    scopes: Scopes = internal | {EXTERNAL: {}}
    discards = Discards()
    for router, (node, process) in enumerate(processes):
        process.externals, process.nssa = {}, {}
        if router in imports or process.config.areas:
            discards[router] = _originate(areas, router, node, process, imports.get(router, Imported()))
            _add(scopes, EXTERNAL, router, process.externals.items())
            for area, lsas in process.nssa.items():
                _add(scopes, (NSSA, area), router, lsas.items())
    forwarder = _forwarder(areas, processes, internal)
    before = OspfCalculation(areas, forwarder, scopes)
    translated = {r: _translated(areas, processes, before, r) for r in areas.borders if processes[r][1].nssa}
    for router, lsas in translated.items():
        node, process = processes[router]
        lsas, more = _summarised(node, process, lsas)
        discards[router] += more
        _add(scopes, EXTERNAL, router, (each for each in lsas.items() if each[0] not in process.externals))
        process.externals = lsas | process.externals
    # A forwarding address or a virtual link lets one route move with another, so any route may have changed.
    settings = object() if forwarder or areas.transit else areas.routers
    calculate = partial(OspfCalculation, areas, forwarder)
    return Database(calculate, scopes, areas.topologies, areas.hops, areas.borders, settings), discards


def _summarised(
    node: Node, process: OspfState, lsas: dict[Prefix, OspfExternal]
) -> tuple[dict[Prefix, OspfExternal], list[Route]]:
    if not process.config.summaries:
        return lsas, []
    lsas, active = summarised(process.config, lsas, lowest=node.device.vendor == "cisco")
    used = (each for each in process.config.summaries if each.prefix in active)
    return lsas, [route for each in used for route in _discard(node, process, each, active[each.prefix], 254)]


def _originate(areas: Areas, router: int, node: Node, process: OspfState, imported: Imported) -> list[Route]:
    own, lsas, stub = areas.routers[router], dict(imported.routes), process.config.stub_router
    if stub and stub.external_metric and not stub.on_startup_s:
        lsas = {prefix: lsa._replace(metric=stub.external_metric) for prefix, lsa in lsas.items()}
    lsas, discards = _summarised(node, process, lsas)
    floods = bool(own.normal) or not own.areas
    if floods:
        process.externals = {
            prefix: lsa._replace(forwarding=0) if lsa.forwarding and lsa.type == 2 else lsa
            for prefix, lsa in lsas.items()
        }
        if imported.default:
            process.externals[DEFAULT_ROUTE] = imported.default
    for area in own.areas:
        if area in own.settings and own.settings[area].kind is AreaKind.NSSA:
            process.nssa[area] = type_7(node, process, area, lsas, imported, floods=floods)
    return discards


def _translated(
    areas: Areas, processes: Processes, calculation: OspfCalculation, router: int
) -> dict[Prefix, OspfExternal]:
    """Of an NSSA's border routers, those told to translate do; failing them, the one with the highest id."""
    own, elected = areas.routers[router], set()
    for area in processes[router][1].nssa:
        rivals = [areas.routers[far] for far in areas.borders if far in areas.reached(router, area)]
        if own.settings[area].always_translates or not any(
            each.id > own.id or each.settings[area].always_translates for each in rivals
        ):
            elected.add(area)
    chosen = calculation.external(router, *calculation.internal(router)) if elected else {}
    return {
        prefix: choice.lsa._replace(
            forwarding=0 if own.settings[choice.nssa].clears_forwarding_address else choice.lsa.forwarding,
            propagates=False,
        )
        for prefix, choice in chosen.items()
        if choice.nssa is not None and choice.nssa in elected and choice.lsa.propagates
    }


def _forwarder(areas: Areas, processes: Processes, internal: Scopes) -> Forwarder | None:
    """None if no LSA has a forwarding address."""
    origins = (own for _, own in processes if own.externals or own.nssa)
    tables = [lsas for own in origins for lsas in (own.externals, *own.nssa.values())]
    addresses = sorted({lsa.forwarding for lsas in tables for lsa in lsas.values()} - {0})
    if not addresses:
        return None
    database = Database(
        partial(OspfCalculation, areas, None), internal, areas.topologies, areas.hops, areas.borders, None
    )
    attached = {
        (router, address): 0 if address == each.address.address else hops.bit(NextHop(each.name, address))
        for router, ((_, process), hops) in enumerate(zip(processes, areas.hops, strict=True))
        for each in process.interfaces
        for address in addresses
        if each.state != "down" and each.prefix.holds(address)
    }

    @cache
    def way(router: int, address: int, nssa: int | None) -> tuple[int, int] | None:
        calculation = database.covering(address)
        intra, inter = calculation.internal(router)
        prefix = max((*intra, *inter), key=lambda each: each.length, default=None)
        if prefix is None or attached.get((router, address)) == 0:
            return None
        cost, mask, _ = choice = intra.get(prefix) or inter[prefix]
        home = calculation.area_of(router, prefix, choice) if prefix in intra else None
        fits = home in (None, *areas.routers[router].normal) if nssa is None else home == nssa
        mask = mask or attached.get((router, address), 0)
        return (cost, mask) if fits and mask else None

    return way
