"""A process's link-state database, described from the adjacencies that formed (RFC 2328, section 12)."""

from collections.abc import Iterator, Mapping

from nocbench.network.forwarding.observations import Lsa, LsaLink
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.routing import AreaKind
from nocbench.network.protocols.ospf_areas import BACKBONE
from nocbench.network.protocols.ospf_records import OspfExternal
from nocbench.network.protocols.records import OspfInterface, OspfNeighbor, OspfState
from nocbench.network.protocols.state import State

_ORDER = ("router", "network", "summary", "asbr", "nssa")


def database(state: State, device: str, process: OspfState) -> list[Lsa]:
    found = []
    for area in process.areas:
        lsas = [lsa for router in _flooding(state, process, area) for lsa in _originated(router, area)]
        found += sorted(lsas, key=lambda lsa: (_ORDER.index(lsa.kind), lsa.id, lsa.advertiser))
    externals = [
        lsa for router in _flooding(state, process, None) for lsa in _external(router, None, router.externals)
    ]
    return found + sorted(externals, key=lambda lsa: (lsa.id, lsa.advertiser))


def _external(router: OspfState, area: int | None, lsas: Mapping[Prefix, OspfExternal]) -> Iterator[Lsa]:
    kind = "external" if area is None else "nssa"
    for prefix, (metric, *rest, _) in lsas.items():
        yield Lsa(kind, area, prefix.address, router.router_id, prefix, metric, (), (), *rest)


def _full(interface: OspfInterface) -> list[OspfNeighbor]:
    return [neighbor for neighbor in interface.neighbors if neighbor.state == "full"]


def _flooding(state: State, process: OspfState, area: int | None) -> list[OspfState]:
    """The processes whose LSAs reach this one, within an area or in all that carry external routes."""
    routers, seen = [process], {id(process)}
    for router in routers:
        adjacent = [
            far
            for each in router.interfaces
            if each.area == area or (area is None and router.config.area(each.area).kind is AreaKind.NORMAL)
            for neighbor in _full(each)
            for far in state.nodes[neighbor.device].ospf
            if id(far) not in seen
            and any(other.address.address == neighbor.address for other in far.interfaces)
        ]
        for link in router.virtual_links if area == BACKBONE else ():
            if link.device:
                adjacent += [
                    far for far in state.nodes[link.device].ospf if far.router_id == link.config.peer
                ]
        for far in adjacent:
            if id(far) not in seen:
                seen.add(id(far))
                routers.append(far)
    return routers


def _originated(router: OspfState, area: int) -> Iterator[Lsa]:
    links: list[LsaLink] = []
    for interface in router.interfaces:
        if interface.area != area or interface.state == "down":
            continue
        own, full, prefix = interface.address.address, _full(interface), interface.prefix
        onward, stub = (router.advertised_cost(interface, transit=each) for each in (True, False))
        if interface.is_transit:
            links.append(LsaLink("transit", interface.dr, own, onward))
            if interface.state == "dr":
                attached = (router.router_id, *(neighbor.router_id for neighbor in full))
                yield Lsa("network", area, own, router.router_id, prefix, attached=attached)
        else:
            links += [LsaLink("p2p", neighbor.router_id, own, onward) for neighbor in full]
            links.append(LsaLink("stub", prefix.address, prefix.mask, stub))
        links += [LsaLink("stub", each.address, each.mask, stub) for each in interface.secondary_subnets]
    for link in router.virtual_links if area == BACKBONE else ():
        if link.device:
            links.append(LsaLink("virtual", link.config.peer, link.address, link.cost))
    yield Lsa("router", area, router.router_id, router.router_id, links=tuple(links))
    for prefix, cost in router.summaries.get(area, {}).items():
        yield Lsa("summary", area, prefix.address, router.router_id, prefix, cost)
    if router.is_border and router.config.area(area).kind is AreaKind.NORMAL:
        for far, (way, *_) in router.routers.items():
            home = router.config.area(way.area).kind
            if way.is_boundary and way.area != area and home is AreaKind.NORMAL:
                yield Lsa("asbr", area, far, router.router_id, metric=way.cost)
    yield from _external(router, area, router.nssa.get(area, {}))
