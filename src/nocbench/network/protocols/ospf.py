"""OSPF: what each router advertises, and the routes that it offers to its table."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import count

from nocbench.network.model.addresses import Prefix
from nocbench.network.model.device import Device
from nocbench.network.model.routing import AreaKind, Ospf, Source
from nocbench.network.protocols.lazy import LazyTable
from nocbench.network.protocols.link_state import LinkStateRoutes
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.ospf_areas import BACKBONE, Areas, Router
from nocbench.network.protocols.ospf_externals import Imported, imported, imports
from nocbench.network.protocols.ospf_flooding import Scopes, flood, inject
from nocbench.network.protocols.ospf_neighbors import form_adjacencies, virtual_ends_agree
from nocbench.network.protocols.ospf_records import MAX_LINK_COST, VirtualLinkState
from nocbench.network.protocols.ospf_routes import OspfCalculation
from nocbench.network.protocols.records import OspfInterface, OspfState
from nocbench.network.protocols.redistribution import facts_of, passes
from nocbench.network.protocols.route_table import LearntRoutes, RestrictedRoutes
from nocbench.network.protocols.routes import NextHop, Route, build
from nocbench.network.protocols.spf import FirstHops, Graph, Topology
from nocbench.network.protocols.state import State


class OspfDomain:
    def __init__(self, state: State) -> None:
        self._state, self._floods = state, count()
        self.routers, pairs = form_adjacencies(state)
        hops = [FirstHops() for _ in self.routers]
        graphs: dict[int, Graph] = defaultdict(dict)
        own: Scopes = defaultdict(dict)
        for router, (_, process) in enumerate(self.routers):
            for interface in _up(process.interfaces):
                graphs[interface.area].setdefault(router, [])
                networks = own[interface.area].setdefault(router, [])
                cost = interface.cost
                if process.config.stub_router:
                    cost = process.advertised_cost(interface, transit=interface.is_transit)
                networks.append((interface.prefix, cost))
                for subnet in interface.secondary_subnets:
                    networks.append((subnet, process.advertised_cost(interface, transit=False)))
        for near, far in pairs:
            bit = hops[near.router].bit(
                build(NextHop, (near.interface.name, far.interface.address.address, None, None))
            )
            cost = near.interface.cost
            if near.process.config.stub_router:
                cost = near.process.advertised_cost(near.interface, transit=True)
            graphs[near.interface.area][near.router].append((far.router, cost, bit))
        topologies = {area: state.topology((Source.OSPF, area), graph) for area, graph in graphs.items()}
        ends = self._join_backbone(topologies, hops)
        if ends:
            own.setdefault(BACKBONE, {})
        settings = [_router(node, process) for node, process in self.routers]
        self._areas, self._own = Areas(settings, hops, topologies, ends), dict(own)
        for router in self._areas.borders:
            self.routers[router][1].is_border = True
        self._range_discards = inject(self._areas, self.routers, self._own)
        self._imports: dict[int, Imported] | None = None

    def _join_backbone(self, topologies: dict[int, Topology], hops: list[FirstHops]) -> dict[int, set[int]]:
        """Bring up the virtual links (RFC 2328, section 15). Returns their ends, by transit area."""
        ends: dict[int, set[int]] = {}
        more: Graph = {}
        for router, (_, process) in enumerate(self.routers):
            for area, settings in process.config.areas.items():
                usable = area and settings.kind is AreaKind.NORMAL and area in topologies
                for link in settings.virtual_links:
                    process.virtual_links.append(running := VirtualLinkState(area, link))
                    reached = topologies[area][router] if usable and router in topologies[area].graph else {}
                    for far, (cost, mask) in reached.items():
                        far_node, other = self.routers[far]
                        if other.router_id == link.peer:
                            running.cost, running.interface = cost, hops[router][mask][0].interface
                            running.address = _address(process, running.interface)
                            if back := topologies[area][far].get(router):
                                running.peer_address = _address(other, hops[far][back[1]][0].interface)
                            if cost < MAX_LINK_COST and virtual_ends_agree(process, other, area, link):
                                running.device = far_node.device.name
                                more.setdefault(router, []).append((far, cost, mask))
                                more.setdefault(far, [])
                                ends.setdefault(area, set()).add(router)
        if more:
            graph = topologies[BACKBONE].graph if BACKBONE in topologies else {}
            topologies[BACKBONE] = Topology(graph | {r: graph.get(r, []) + own for r, own in more.items()})
        return ends

    def wanted_externals(self) -> dict[int, Imported]:
        """What each router would redistribute from its table as it is."""
        return {
            router: imported(node, process)
            for router, (node, process) in enumerate(self.routers)
            if imports(process.config)
        }

    def install(self, externals: dict[int, Imported]) -> None:
        if externals != self._imports:
            self._flood(externals)
        for router, (node, process) in enumerate(self.routers):
            config = process.config
            if table := node.tables.get(config.vrf):
                routes: LearntRoutes = LinkStateRoutes(Source.OSPF, self._database, router)
                if config.filters_in or config.max_paths:
                    routes = RestrictedRoutes(routes, partial(_admit, node.device, config, process.origins))
                table.offer(routes)
                for discards in (self._range_discards, self._discards):
                    for route in discards.get(router, ()):
                        table.offer(route)

    def _flood(self, externals: dict[int, Imported]) -> None:
        self._imports = externals
        flooded, self._discards = flood(self._areas, self.routers, self._own, externals)
        self._database = self._state.database((Source.OSPF, next(self._floods)), flooded)
        whole = self._database.whole
        for router, (_, process) in enumerate(self.routers):
            own = self._areas.routers[router]
            process.routes = LazyTable(partial(_table, whole, router, own, process.interfaces))
            process.origins = LazyTable(partial(whole.origins, router))
            process.routers = LazyTable(partial(whole.routers, router))
            process.summaries = LazyTable(partial(whole.summaries, router))


def _address(process: OspfState, interface: str) -> int:
    return next(each.address.address for each in process.interfaces if each.name == interface)


def _router(node: Node, process: OspfState) -> Router:
    config, spec = process.config, node.device.spec
    attached = {interface.area for interface in process.interfaces if interface.state != "down"}
    if any(link.device for link in process.virtual_links):
        attached.add(BACKBONE)
    normal = areas = tuple(sorted(attached))
    if config.areas:
        normal = tuple(each for each in areas if config.area(each).kind is AreaKind.NORMAL)
    internal = config.preference or spec.preferences[Source.OSPF]
    external = config.external_preference or spec.external_ospf_preference
    filters = config.areas and any(each.filter_in or each.filter_out for each in config.areas.values())
    return Router(
        process.router_id,
        config.id,
        areas,
        normal,
        (internal, config.inter_area_preference or internal, external),
        config.originates_default,
        config.areas,
        node.device if filters else None,
        stub.summary_metric if (stub := config.stub_router) and not stub.on_startup_s else None,
    )


def _up(interfaces: list[OspfInterface]) -> list[OspfInterface]:
    return [interface for interface in interfaces if interface.state != "down"]


def _table(
    whole: OspfCalculation, router: int, own: Router, interfaces: list[OspfInterface]
) -> dict[Prefix, Route]:
    table = {route.prefix: route for route in whole.routes(router)}
    for interface in _up(interfaces):
        hops = (NextHop(interface.name),)
        for prefix in (interface.prefix, *interface.secondary_subnets):
            route = Route(prefix, Source.OSPF, own.preferences[0], interface.cost, hops, process=own.process)
            table.setdefault(prefix, route)
    return table


def _admit(
    device: Device, config: Ospf, origins: Mapping[Prefix, tuple[int, int | None]], route: Route
) -> Route | None:
    """The route with the next hops that the filters let into the table."""
    hops = []
    for hop in route.next_hops:
        facts = facts_of(route._replace(next_hops=(hop,)))
        if any(each.policy for each in config.filters_in):
            facts = facts._replace(source=origins[route.prefix][0])
        filters = (each for each in config.filters_in if each.interface in ("", hop.interface))
        if all(passes(device, each, route.prefix, facts) for each in filters):
            hops.append(hop)
    return route._replace(next_hops=tuple(hops[: config.max_paths])) if hops else None
