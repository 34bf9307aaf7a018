"""Routing tables and the FIB."""

from collections import Counter
from collections.abc import Iterator

from nocbench.network.model.addresses import Prefix, is_ipv6, parse_address
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.routing import Source
from nocbench.network.protocols.routes import NextHop, Route, RouteType, TunnelKind
from nocbench.network.vendors.base import Context, remembered
from nocbench.network.vendors.h3c import words
from nocbench.network.vendors.h3c.show.common import NO_VRF, blocks, interface_address, long_age
from nocbench.network.vendors.layout import lines, row
from nocbench.network.vendors.learnt import next_hop6, route_age

_WIDTHS = 19, 8, 4, 12, 16
_INSIDE = NextHop("InLoopBack0", parse_address("127.0.0.1"))
_NULL = NextHop("NULL0", 0)
_PROTOCOLS = {
    (Source.OSPF, RouteType.PLAIN): "O_INTRA",
    (Source.OSPF, RouteType.INTER_AREA): "O_INTER",
    (Source.OSPF, RouteType.EXTERNAL): "O_ASE2",
    (Source.OSPF, RouteType.EXTERNAL_1): "O_ASE1",
    (Source.OSPF, RouteType.NSSA_1): "O_NSSA1",
    (Source.OSPF, RouteType.NSSA_2): "O_NSSA2",
    (Source.OSPF, RouteType.SUMMARY): "O_SUM",
    (Source.ISIS, RouteType.LEVEL_2): "IS_L2",
}
_SOURCES = {Source.CONNECTED: "Direct", Source.ISIS: "IS_L1", Source.EBGP: "BGP", Source.IBGP: "BGP"}


def _direct(prefix: Prefix, hop: NextHop) -> Route:
    return Route(prefix, Source.CONNECTED, 0, 0, (hop,))


_ALWAYS = [
    *(
        _direct(Prefix.parse(text), _INSIDE)
        for text in ("0.0.0.0/32", "127.0.0.0/8", "127.0.0.1/32", "127.255.255.255/32", "255.255.255.255/32")
    ),
    *(_direct(Prefix.parse(text), _NULL) for text in ("224.0.0.0/4", "224.0.0.0/24")),
]


def table(context: Context) -> list[Route]:
    return _table(context, context.vrf(NO_VRF))


@remembered
def _table(context: Context, vrf: str) -> list[Route]:
    """The best routes, and the host routes that Comware adds for its own and broadcast addresses."""
    held = context.node.tables.get(vrf)
    found = {route.prefix: route for route in (*_ALWAYS, *(held.routes() if held else ()))}
    for (owner, address), name in context.node.addresses.items():
        own = context.node.ports[name].address if name in context.node.ports else None
        if owner != vrf or is_ipv6(address):
            continue
        virtual = not own or own.address != address
        found[Prefix.host(address)] = _direct(Prefix.host(address), _INSIDE)._replace(preference=int(virtual))
        if own and own.length < 31:
            found[Prefix.host(own.broadcast)] = _direct(Prefix.host(own.broadcast), NextHop(name))
    return sorted(found.values(), key=lambda route: route.prefix)


def _protocol(route: Route) -> str:
    return _PROTOCOLS.get((route.source, route.type)) or _SOURCES.get(route.source, "Static")


def _tunnel_exit(context: Context, hop: NextHop) -> str:
    """A tunnelled route shows its VXLAN carrier, its SRv6 policy, or the way to the tunnel's end."""
    assert hop.tunnel
    if hop.tunnel.kind is TunnelKind.VXLAN:
        carriers = words.carriers(context.device).items()
        return next((name for name, vrf in carriers if vrf == context.get("vrf")), "NULL0")
    if hop.tunnel.policy:
        return hop.tunnel.policy
    underlay = context.node.lookup(
        hop.tunnel.service if hop.tunnel.kind is TunnelKind.SRV6 else hop.tunnel.endpoint
    )
    return underlay.next_hops[0].interface if underlay and underlay.next_hops else "NULL0"


def ways(context: Context, route: Route) -> Iterator[tuple[int, int, str]]:
    """Each next hop as configured or advertised, as resolved, and its interface."""
    for hop in route.next_hops or (_NULL,):
        if hop.tunnel:
            yield hop.tunnel.endpoint, hop.tunnel.endpoint, _tunnel_exit(context, hop)
        else:
            real = hop.address
            if real is None:
                real = interface_address(context, hop.interface) if route.source is Source.CONNECTED else 0
            yield hop.via or real, real, hop.interface


@remembered
def _rows(context: Context, vrf: str, route: Route) -> str:
    """The VRF is all that it reads of the command."""
    start: tuple[object, ...] = route.prefix, _protocol(route), route.preference, route.metric
    text = []
    for next_hop, _, interface in ways(context, route):
        text.append(row(_WIDTHS, *start, ip(next_hop).upper(), words.short(interface)))
        start = "", "", "", ""
    return "\n".join(text)


@remembered
def _verbose(context: Context, vrf: str, route: Route) -> str:
    """The VRF is all that it reads of the command."""
    tunnel = route.next_hops[0].tunnel if route.next_hops else None
    label = tunnel.service if tunnel and tunnel.kind is TunnelKind.LSP else "NULL"
    process = route.process or int(route.source is Source.ISIS)
    hops = zip(route.next_hops or (_NULL,), ways(context, route), strict=True)
    return "\n\n".join(
        f""" Destination: {route.prefix}
    Protocol: {_protocol(route):18}   Process ID: {process}
   SubProtID: 0x1                         Age: {long_age(route_age(context, vrf, route, hop))}
        Cost: {route.metric:<18}   Preference: {route.preference}
         Tag: {route.tag:<18}        State: Active Adv
   OrigTblID: 0x0                     OrigVrf: {vrf or "default-vrf"}
       Flags: 0x10041             OrigNextHop: {ip(next_hop)}
       Label: {label:<18}  RealNextHop: {ip(real)}
     BkLabel: NULL                  BkNextHop: N/A
   Tunnel ID: {"0x1" if tunnel else "Invalid":18}    Interface: {interface}"""
        for hop, (next_hop, real, interface) in hops
    )


def _count(routes: list[Route]) -> int:
    return sum(len(route.next_hops) or 1 for route in routes)


def _listing(context: Context, routes: list[Route]) -> str:
    vrf = context.get("vrf", "")
    if context.get("detail"):
        return "\n\n".join([_verbose(context, vrf, route) for route in routes])
    head = row(_WIDTHS, "Destination/Mask", "Proto", "Pre", "Cost", "NextHop", "Interface")
    return lines(head, [_rows(context, vrf, route) for route in routes])


def _inactive(context: Context, active: list[Route]) -> list[Route]:
    """Routes that lost, and static ones whose next hop does not resolve."""
    vrf = context.get("vrf", "")
    held = context.node.tables.get(vrf)
    found = list(held.beaten if held else ())
    known = {route.prefix for route in (*active, *found) if route.source is Source.STATIC}
    for each in context.device.static_routes:
        if each.vrf == vrf and each.prefix.network not in known and not is_ipv6(each.prefix.address):
            hop = NextHop(each.interface or "Unknown", each.next_hop)
            found.append(Route(each.prefix.network, Source.STATIC, each.preference or 60, 0, (hop,)))
    return sorted(context.select(found), key=lambda route: route.prefix)


def routes(context: Context) -> str:
    active = context.select(table(context))
    if not (protocol := context.get("protocol")):
        return lines(
            "", f"Destinations : {len(active):<8} Routes : {_count(active)}", "", _listing(context, active)
        )
    inactive = _inactive(context, active)
    title = protocol.title() if protocol in ("direct", "static") else protocol.upper()
    text = ["", f"Summary count : {_count(active) + _count(inactive)}"]
    for status, found in (("Active", active), ("Inactive", inactive)):
        text += ["", f"{title} Routing table status : <{status}>", f"Summary count : {_count(found)}"]
        text += ["", _listing(context, found)] if found else []
    return lines(text)


def _matching(context: Context, every: list[Route]) -> list[Route]:
    """Comware lists every route that holds the address, the default too, unless asked for the longest."""
    address, longest = context.address() or 0, context.get("mask", 128)
    found = [route for route in every if route.prefix.holds(address) and route.prefix.length <= longest]
    return [max(found, key=lambda route: route.prefix.length)] if found and context.get("longer") else found


def route_lookup(context: Context) -> str:
    found = _matching(context, table(context))
    return lines("", f"Summary count : {_count(found)}", "", _listing(context, found)) if found else ""


def route_summary(context: Context) -> str:
    active = table(context)
    counts = Counter(words.protocol_name(route.source.protocol).upper() for route in active)
    lost = Counter(words.protocol_name(route.source.protocol).upper() for route in _inactive(context, active))
    widths = 12, 12, 12, 12
    rows = [
        (name, counts[name] + lost[name], counts[name])
        for name in ("DIRECT", "STATIC", "RIP", "OSPF", "ISIS", "BGP")
    ]
    rows.append(("Total", counts.total() + lost.total(), counts.total()))
    return lines(
        "",
        f"Total prefixes: {len(active):<8} Active prefixes: {len(active)}",
        "",
        row(widths, "Proto", "Routes", "Active", "Added", "Deleted"),
        (row(widths, *cells, cells[1], 0) for cells in rows),
    )


def _flags(route: Route, real: int, relayed: bool) -> str:
    if not route.next_hops:
        return "USB"
    learnt = {Source.CONNECTED: "", Source.STATIC: "S"}.get(route.source, "D")
    gateway = route.source is not Source.CONNECTED and real
    return "U" + learnt + "G" * bool(gateway) + "H" * (route.prefix.length == 32) + "R" * relayed


def fib(context: Context) -> str:
    found = table(context)
    if context.get("address"):
        found = sorted(_matching(context, found), key=lambda route: route.prefix.length)[-1:]
    widths = 19, 16, 9, 25
    rows = []
    for route in found:
        tunnel = route.next_hops[0].tunnel if route.next_hops else None
        label = tunnel.service if tunnel and tunnel.kind is TunnelKind.LSP else "Null"
        for next_hop, real, interface in ways(context, route):
            flags = _flags(route, real, next_hop != real or bool(tunnel))
            rows.append(row(widths, route.prefix, ip(real), flags, words.short(interface), label))
    return lines(
        "",
        f"Destination count: {len(found)} FIB entry count: {len(rows)}",
        "",
        "Flag:",
        "  U:Usable   G:Gateway   H:Host   B:Blackhole   D:Dynamic   S:Static",
        "  R:Relay     F:FRR",
        "",
        row(widths, "Destination/Mask", "Nexthop", "Flag", "OutInterface/Token", "Label"),
        rows,
    )


def written_hop6(context: Context, route: Route, hop: NextHop) -> str:
    address = next_hop6(context, route, hop)
    return ip(address).upper() if address else "::"


def ipv6_routes(context: Context) -> str:
    found = [] if context.vrf(NO_VRF) else context.node.table6.routes()
    if context.get("address"):
        found = _matching(context, found)
    heading = (
        f"Summary count : {_count(found)}"
        if context.get("address")
        else f"Destinations : {len(found):<8} Routes : {_count(found)}"
    )
    groups = [
        [
            f"Destination: {str(route.prefix).upper():44} Protocol  : {_protocol(route)}",
            f"NextHop    : {written_hop6(context, route, hop):44} Preference: {route.preference}",
            f"Interface  : {words.short(hop.interface):44} Cost      : {route.metric}",
        ]
        for route in found
        for hop in route.next_hops or (_NULL,)
    ]
    return blocks([["", heading], *groups])
