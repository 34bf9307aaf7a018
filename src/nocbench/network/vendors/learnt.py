"""From whom a route was learnt, and how long ago."""

from nocbench.network.model.addresses import is_ipv6
from nocbench.network.model.bgp import Family
from nocbench.network.model.routing import Source
from nocbench.network.protocols.records import BgpPath, BgpSession, End, IsisNeighbor, Nlri, OspfNeighbor
from nocbench.network.protocols.routes import NextHop, Route
from nocbench.network.vendors.base import Context, remembered
from nocbench.network.vendors.layout import link_local


@remembered
def _session(context: Context, peer: int | None, originator: int) -> BgpSession | None:
    """Peers in two VRFs may have one address; the router id tells them apart."""
    every = context.node.bgp.sessions if context.node.bgp else ()
    found = [each for each in every if each.config.address == peer and each.state == "established"]
    return min(found, key=lambda each: (each.router_id != originator, each.config.vrf), default=None)


def sender_id(context: Context, path: BgpPath) -> int:
    """The router id of the peer that sent a path, which for a reflected one is not the originator."""
    session = _session(context, path.peer, path.originator)
    return session.router_id if session else path.originator


def path_of(context: Context, vrf: str, route: Route, hop: NextHop | None) -> BgpPath | None:
    """The BGP path behind one next hop of a route."""
    if route.source.protocol != "bgp" or context.node.bgp is None:
        return None
    entries = context.node.bgp.tables.get((Family.IPV4, vrf), {}).get(Nlri(route.prefix), [])
    next_hop = hop and (hop.tunnel.endpoint if hop.tunnel else hop.via or hop.address)
    paths = [entry.path for entry in entries if entry.best or entry.multipath]
    return min(paths, key=lambda path: path.next_hop != next_hop, default=None)


@remembered
def _prefix_age(context: Context, device: str, prefix: object) -> int:
    return context.converged.ages.prefix(device, prefix)


def _age(context: Context, prefix: object, teacher: object) -> int:
    age = _prefix_age(context, context.device.name, prefix)
    return min(age, max(context.session_age(teacher) - 1, 1)) if teacher else age


def path_age(context: Context, path: BgpPath) -> int:
    """A path is no older than the session that brought it, or than the route at its originator."""
    session, ages = _session(context, path.peer, path.originator), context.converged.ages
    age = _age(context, path.nlri.prefix, session)
    origin = session and ages.speaker(path.originator)
    return min(age, _prefix_age(context, origin, path.nlri.prefix)) if origin else age


@remembered
def route_age(context: Context, vrf: str, route: Route, hop: NextHop | None) -> int:
    """A route is no older than the session or adjacency that brought it, or than the change that made it."""
    if path := path_of(context, vrf, route, hop):
        age = path_age(context, path)
    elif route.source is Source.CONNECTED and hop and hop.interface in context.node.ports:
        age = min(context.age(route.prefix), context.link_ages(context.device.interfaces[hop.interface])[1])
    else:
        age = _age(context, route.prefix, _adjacency(context, route, hop) if hop else None)
    return min(age, context.converged.ages.route(context.device.name, vrf, route) or age)


def _adjacency(context: Context, route: Route, hop: NextHop) -> IsisNeighbor | OspfNeighbor | None:
    node = context.node
    if route.source is Source.ISIS and node.isis:
        found = [each for each in node.isis.neighbors if each.interface == hop.interface]
        owners = (each for each in found if ("", hop.address) in context.far(each.device).addresses)
        return next(owners, found[0] if found else None)
    for process in node.ospf if route.source is Source.OSPF else ():
        for port in process.interfaces:
            if port.name == hop.interface:
                return next((each for each in port.neighbors if each.address == hop.address), None)
    return None


def _igp_neighbor(context: Context, route: Route, hop: NextHop) -> End | None:
    """The interface that has an OSPF or IS-IS route's next hop."""
    if neighbor := _adjacency(context, route, hop):
        for (_, address), interface in context.far(neighbor.device).addresses.items():
            if address == hop.address:
                return End(neighbor.device, interface)
    return None


def next_hop6(context: Context, route: Route, hop: NextHop) -> int:
    """IS-IS hellos carry link-local addresses alone (RFC 5308). 0 where the route has no IPv6 next hop."""
    if neighbor := _igp_neighbor(context, route, hop):
        return link_local(context.far(neighbor.device).ports[neighbor.interface].mac)
    return hop.address if hop.address and is_ipv6(hop.address) else 0
