"""The routing tables and the FIB."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nocbench.network.model.addresses import Prefix, is_ipv6
from nocbench.network.model.routing import Source
from nocbench.network.protocols.routes import NextHop, Route, RouteType, TunnelKind
from nocbench.network.vendors.base import Context, remembered
from nocbench.network.vendors.huawei.show.common import NO_VRF, RULE, cidr, dhms
from nocbench.network.vendors.huawei.words import AP, NULL, SWITCH, ip, is_vrp8, shorter
from nocbench.network.vendors.layout import lines, row
from nocbench.network.vendors.learnt import next_hop6, path_of, route_age
from nocbench.network.vendors.vrp_like.ospf_rows import OUTSIDE

_LOCALHOST = 0x7F000001
_INSIDE = "InLoopBack0"
_NAMES = {Source.CONNECTED: "Direct", Source.STATIC: "Static", Source.DHCP: "Unr", Source.OSPF: "OSPF",
          Source.EBGP: "EBGP", Source.IBGP: "IBGP"}  # fmt: skip


class Line(NamedTuple):
    """One next hop of a route."""

    route: Route
    next_hop: int
    interface: str
    relay: int | None = None
    """The address on the link, where `next_hop` took a second look-up."""
    hop: NextHop | None = None
    active: bool = True

    @property
    def protocol(self) -> str:
        if self.route.source is Source.ISIS:
            return "ISIS-L2" if self.route.type is RouteType.LEVEL_2 else "ISIS-L1"
        if self.route.type in OUTSIDE:
            return "O_ASE" if OUTSIDE[self.route.type][0] == "ASEs" else "O_NSSA"
        return _NAMES[self.route.source]

    @property
    def flags(self) -> str:
        return "R" * (self.relay is not None) + "D" * self.active


def tunnel_id(endpoint: int) -> int:
    return 0x4C4B40 + endpoint % 0xFB


def _tunnel_line(context: Context, route: Route, hop: NextHop) -> Line:
    tunnel = hop.tunnel
    assert tunnel is not None
    if tunnel.kind is TunnelKind.VXLAN:
        return Line(route, tunnel.endpoint, "VXLAN", 0, hop)
    if tunnel.kind is TunnelKind.SRV6_POLICY:
        return Line(route, tunnel.endpoint, tunnel.policy, 0, hop)
    if tunnel.kind is TunnelKind.SRV6:
        return Line(route, tunnel.service, "SRv6 BE", 0, hop)
    under = context.node.lookup(tunnel.endpoint)
    first = under.next_hops[0] if under and under.next_hops else hop
    return Line(route, tunnel.endpoint, first.interface, first.address or 0, hop)


def _own_address(context: Context, interface: str, ipv6: bool) -> int:
    if interface not in context.device.interfaces:
        return 0
    own = context.device.interfaces[interface].address6 if ipv6 else context.node.ports[interface].address
    return own.address if own else 0


def _lines_of(context: Context, route: Route) -> Iterator[Line]:
    if not route.next_hops:
        yield Line(route, 0, NULL)
    for hop in route.next_hops:
        if hop.tunnel:
            yield _tunnel_line(context, route, hop)
        elif hop.address is None and route.source is Source.CONNECTED and route.prefix.length == 32:
            yield Line(route, _LOCALHOST, hop.interface)
        elif hop.address is None:
            yield Line(
                route, _own_address(context, hop.interface, is_ipv6(route.prefix.address)), hop.interface
            )
        elif route.source is Source.ISIS and is_ipv6(route.prefix.address):
            yield Line(route, next_hop6(context, route, hop), hop.interface, hop=hop)
        else:
            relayed = hop.via is not None or _is_recursive(context, route, hop)
            yield Line(route, hop.via or hop.address, hop.interface, hop.address if relayed else None, hop)


def _is_recursive(context: Context, route: Route, hop: NextHop) -> bool:
    """VRP looks up every next hop that was not given with its interface."""
    if route.source is Source.STATIC:
        given = (each for each in context.device.static_routes if each.prefix == route.prefix)
        return not any(each.interface == hop.interface for each in given)
    return route.source is Source.IBGP or (route.source is Source.EBGP and is_vrp8(context.device))


def _local_lines(context: Context, vrf: str) -> Iterator[Line]:
    """The host and broadcast routes that VRP adds for its own addresses."""
    broadcasts = context.device.platform not in (SWITCH, AP)
    own = {Prefix(address, 32): name for (home, address), name in context.node.addresses.items()
           if home == vrf and not is_ipv6(address)}  # fmt: skip
    for name in list(own.values()) if broadcasts else ():
        if (address := context.node.ports[name].address) and address.length < 31:
            own[Prefix(address.broadcast, 32)] = name
    if not vrf or is_vrp8(context.device):
        own[Prefix(_LOCALHOST - 1, 8)] = _INSIDE
    if not vrf:
        own |= dict.fromkeys([Prefix(_LOCALHOST, 32), *[Prefix(0x7FFFFFFF, 32)] * broadcasts], _INSIDE)
    if broadcasts:
        own[Prefix(0xFFFFFFFF, 32)] = _INSIDE
    return (Line(Route(prefix, Source.CONNECTED, 0, 0, ()), _LOCALHOST, name) for prefix, name in own.items())


@remembered
def table_lines(context: Context, vrf: str, *, inactive: bool = False) -> list[Line]:
    table = context.node.tables.get(vrf)
    local = list(_local_lines(context, vrf))
    taken = {line.route.prefix for line in local}
    routes = [route for route in (table.routes() if table else ()) if route.prefix not in taken]
    found = [*local, *(line for route in routes for line in _lines_of(context, route))]
    if table and inactive:
        found += [line._replace(active=False) for route in table.beaten for line in _lines_of(context, route)]
    return sorted(found, key=lambda line: line.route.prefix)


def _matching(context: Context, found: list[Line]) -> list[Line]:
    """As VRP selects: the longest match within the mask, or with `longer-match` every route that holds it."""
    address = context.address()
    if address is None:
        return found
    longest = context.prefix() or Prefix.host(address)
    holding = [line for line in found if line.route.prefix.covers(longest)]
    best = max((line.route.prefix.length for line in holding), default=0)
    return [line for line in holding if context.get("longer") or line.route.prefix.length == best]


def _flags_legend(context: Context) -> list[str]:
    hole = ", B - black hole route" if is_vrp8(context.device) else ""
    return [f"Route Flags: R - relay, D - download to fib, T - to vpn-instance{hole}", RULE]


def _title(context: Context, vrf: str) -> str:
    return vrf or ("_public_" if is_vrp8(context.device) and not context.get("detail") else "Public")


def _count(found: list[Line]) -> str:
    return f"Destinations : {len({line.route.prefix for line in found}):<9}Routes : {len(found)}"


def _rows(context: Context, found: list[Line]) -> Iterator[str]:
    yield from ("Destination/Mask    Proto   Pre  Cost      Flags NextHop         Interface", "")
    previous, marks_holes = None, is_vrp8(context.device)
    for line in found:
        yield _row(line, line.route.prefix != previous, marks_holes)
        previous = line.route.prefix


@lru_cache(maxsize=16384)  # several listings, and like devices, have the same line
def _row(line: Line, first: bool, marks_holes: bool) -> str:
    route = line.route
    shown = f"{ip(route.prefix.address):>15}/{route.prefix.length}" if first else ""
    hole = "B" if line.interface == NULL and marks_holes else ""
    cells = (line.protocol, route.preference, route.metric, f"{line.flags:>3}{hole}", ip(line.next_hop))
    return row((20, 8, 5, 10, 6, 16), shown, *cells, line.interface)


def _process(context: Context, line: Line) -> int:
    if line.route.source is Source.OSPF:
        return line.route.process
    return context.device.isis.id if line.route.source is Source.ISIS and context.device.isis else 0


@remembered
def _verbose(context: Context, line: Line, vrf: str) -> str:
    route, tunnel = line.route, line.hop.tunnel if line.hop else None
    protocol = {"Unr": "UNR"}.get(line.protocol, line.protocol.partition("-")[0])
    from_bgp, relayed = route.source.protocol == "bgp", line.relay is not None
    state = (
        f"{'Active' if line.active else 'Inactive'} "
        f"{'No' * (line.next_hop == _LOCALHOST)}Adv{' Relied' * relayed}"
    )
    priority = "high" if route.source is Source.CONNECTED else "low" if from_bgp else "medium"
    label = tunnel.service if tunnel and tunnel.kind is TunnelKind.LSP else "NULL"
    indirect = 0x80000000 + line.next_hop % 0xFB if relayed else 0
    path = path_of(context, vrf, route, line.hop)
    return f"""
Destination: {cidr(route.prefix)}
     Protocol: {protocol:16} Process ID: {_process(context, line)}
   Preference: {route.preference:<22} Cost: {route.metric}
      NextHop: {ip(line.next_hop):17} Neighbour: {ip((path and path.peer) or 0)}
        State: {state:23} Age: {dhms(route_age(context, vrf, route, line.hop))}
          Tag: {route.tag:<18} Priority: {priority}
        Label: {label:<19} QoSInfo: 0x0
   IndirectID: {indirect:#x}
 RelayNextHop: {ip(line.relay):17} Interface: {line.interface.replace(" ", "-")}
     TunnelID: {tunnel_id(tunnel.endpoint) if tunnel else 0:<#21x} Flags: {line.flags:>2}"""


def _body(context: Context, found: list[Line], vrf: str) -> list[str]:
    if context.get("detail"):
        return [_verbose(context, line, vrf) for line in found]
    return ["", *_rows(context, found)]


def _by_protocol(context: Context, vrf: str) -> str:
    protocol = context.get("protocol")
    wanted = "connected" if protocol == "direct" else protocol
    found = [
        line for line in table_lines(context, vrf, inactive=True) if line.route.source.protocol == wanted
    ]
    if not found:
        return ""
    name = protocol.title() if protocol in ("direct", "static") else protocol.upper()
    parts = [
        *_flags_legend(context),
        f"{_title(context, vrf)} routing table : {name}",
        f"         {_count(found)}",
    ]
    for active, word in ((True, "Active"), (False, "Inactive")):
        group = [line for line in found if line.active == active]
        parts += ["", f"{name} routing table status : <{word}>", f"         {_count(group)}"]
        parts += _body(context, group, vrf) if group else []
    return lines(parts)


def _whole(context: Context, vrf: str) -> list[str]:
    found = table_lines(context, vrf, inactive=bool(context.get("detail")))
    head = "Routing Table :" if is_vrp8(context.device) else "Routing Tables:"
    return [f"{head} {_title(context, vrf)}", f"         {_count(found)}", *_body(context, found, vrf)]


def routes(context: Context) -> str:
    vrf = context.vrf(NO_VRF)
    if context.get("protocol"):
        return _by_protocol(context, vrf)
    vrfs = ["", *sorted(context.device.vrfs)] if context.get("all_vrfs") else [vrf]
    return lines(_flags_legend(context), "\n\n".join(lines(_whole(context, each)) for each in vrfs))


def route_lookup(context: Context) -> str:
    vrf = context.vrf(NO_VRF)
    found = _matching(context, table_lines(context, vrf, inactive=bool(context.get("detail"))))
    if not found:
        return ""
    head = (f"Routing Table : {_title(context, vrf)}", f"Summary Count : {len(found)}")
    return lines(_flags_legend(context), head, _body(context, found, vrf))


def route_summary(context: Context) -> str:
    found = table_lines(context, context.vrf(NO_VRF), inactive=True)
    groups = {
        name: [line for line in found if line.route.source.protocol == protocol]
        for name, protocol in (
            ("DIRECT", "connected"),
            ("STATIC", "static"),
            ("OSPF", "ospf"),
            ("IS-IS", "isis"),
            ("BGP", "bgp"),
            ("UNR", "dhcp"),
        )
    }
    widths = (10, 11, 11, 11, 11)
    return lines(
        f"Summary Prefixes : {len({line.route.prefix for line in found})}",
        row(widths, "Proto", "total", "active", "added", "deleted", "freed"),
        row(widths, "", *["routes"] * 5),
        (
            row(widths, name, len(group), sum(line.active for line in group), len(group), 0, 0)
            for name, group in (groups | {"Total": found}).items()
        ),
    )


def _fib_row(context: Context, line: Line) -> str:
    route, tunnel = line.route, line.hop.tunnel if line.hop else None
    connected = route.source is Source.CONNECTED
    flags = (
        "D" * (not connected and route.source is not Source.STATIC)
        + "G" * (line.hop is not None)
        + "H" * (route.prefix.length == 32)
        + "S" * (route.source is Source.STATIC)
        + ("BU" if line.interface == NULL else "U")
    )
    interface = "InLoop0" if line.next_hop == _LOCALHOST else shorter(line.interface)
    since = f"t[{context.uptime_s - route_age(context, context.get('vrf', ''), route, line.hop)}]"
    cells = (cidr(route.prefix), ip(line.relay or line.next_hop), flags, since, interface)
    return row((19, 16, 6, 14, 15), *cells, f"{tunnel_id(tunnel.endpoint) if tunnel else 0:#x}")


def fib(context: Context) -> str:
    found = _matching(context, table_lines(context, context.vrf(NO_VRF)))
    head = "Destination/Mask   Nexthop         Flag  TimeStamp     Interface      TunnelID"
    rows = [_fib_row(context, line) for line in sorted(found, key=lambda line: -line.route.prefix.length)]
    if context.get("address"):
        return lines(f"  Route Entry Count: {len(found)}", [head, *rows] if rows else None)
    return lines(
        "Route Flags: G - Gateway Route, H - Host Route,    U - Up Route",
        "             S - Static Route,  D - Dynamic Route, B - Black Hole Route",
        "             L - Vlink Route",
        "-" * 80,
        " FIB Table:",
        f" Total number of Routes : {len(found)}",
        "",
        head,
        rows,
    )


def _brief6(line: Line) -> str:
    route = line.route
    return f"""
Destination  : {ip(route.prefix.address):39} PrefixLength : {route.prefix.length}
NextHop      : {ip(line.next_hop) if line.next_hop else "::":39} Preference   : {route.preference}
Cost         : {route.metric:<39} Protocol     : {line.protocol}
RelayNextHop : {"::":39} TunnelID     : 0x0
Interface    : {line.interface:39} Flags        : {line.flags}"""


def _verbose6(context: Context, line: Line) -> str:
    route = line.route
    priority = "high" if route.source is Source.CONNECTED else "medium"
    return f"""
 Destination  : {ip(route.prefix.address):31} PrefixLength : {route.prefix.length}
 NextHop      : {ip(line.next_hop) if line.next_hop else "::":31} Preference   : {route.preference}
 Neighbour    : {"::":31} ProcessID    : {_process(context, line)}
 Label        : {"NULL":31} Protocol     : {line.protocol.partition("-")[0]}
 State        : {"Active Adv":31} Cost         : {route.metric}
 Entry ID     : {context.device.noise("route", route.prefix):<31} EntryFlags   : 0x80010050
 Reference Cnt: {2:<31} Tag          : 0
 Priority     : {priority:31} Age          : {route_age(context, "", route, line.hop)}sec
 IndirectID   : 0x0
 RelayNextHop : {"::":31} TunnelID     : 0x0
 Interface    : {line.interface:31} Flags        : {line.flags}"""


def ipv6_routes(context: Context) -> str:
    vrf = context.vrf(NO_VRF)
    every = (
        [] if vrf else [line for route in context.node.table6.routes() for line in _lines_of(context, route)]
    )
    found = _matching(context, every)
    if not found:
        return ""
    count = f"Summary Count : {len(found)}" if context.get("address") else f"         {_count(found)}"
    blocks = (_verbose6(context, line) if context.get("detail") else _brief6(line) for line in found)
    return lines(f"Routing Table : {_title(context, vrf)}", count, blocks)
