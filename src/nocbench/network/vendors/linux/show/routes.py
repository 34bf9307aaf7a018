"""Routes and neighbours: `ip route`, `route -n`, `ip neigh` and `arp`."""

from typing import NamedTuple

from nocbench.network.model.addresses import DEFAULT_ROUTE, Prefix, format_mac
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.routing import Source
from nocbench.network.protocols.routes import NextHop, Route
from nocbench.network.vendors.base import Context, RefusedError
from nocbench.network.vendors.layout import lines, row
from nocbench.network.vendors.linux import kernel
from nocbench.network.vendors.linux.show.links import links

NO_DEVICE = 'Cannot find device "{}"'


def destination(prefix: Prefix) -> str:
    return "default" if prefix == DEFAULT_ROUTE else str(prefix).removesuffix("/32")


def own_address(context: Context, interface: str) -> str:
    address = context.node.ports[interface].address if interface in context.node.ports else None
    return ip(address.address) if address else "0.0.0.0"


def _way(hop: NextHop) -> str:
    return ("" if hop.address is None else f"via {ip(hop.address)} ") + f"dev {hop.interface} "


def _metric(route: Route) -> int:
    return route.preference if route.preference > 1 else 0


def _route_lines(context: Context, route: Route) -> list[str]:
    if not route.next_hops:
        return [f"blackhole {destination(route.prefix)} "]
    text = []
    for hop in route.next_hops:
        source = f"src {own_address(context, hop.interface)} "
        ending = {Source.CONNECTED: f"proto kernel scope link {source}", Source.DHCP: f"proto dhcp {source}"}
        plain = "scope link " if hop.address is None else ""
        metric = f"metric {_metric(route)} " if _metric(route) else ""
        flags = "" if context.node.ports[hop.interface].up else "linkdown "
        text.append(
            f"{destination(route.prefix)} {_way(hop)}{ending.get(route.source, plain)}{metric}{flags}"
        )
    return text


def routes(context: Context) -> str:
    if context.get("table"):
        return _kernel_table(context)
    shown = [
        route
        for route in kernel.routes(context.node)
        if not context.get("default") or route.prefix == DEFAULT_ROUTE
    ]
    return lines(*(_route_lines(context, route) for route in shown))


def _kernel_table(context: Context) -> str:
    netstat = context.command.expanded.startswith("netstat")
    numeric = "n" in context.command.expanded.partition(" ")[2]
    titles = "  MSS Window  irtt" if netstat else "Metric Ref    Use"
    text = [
        "Kernel IP routing table",
        f"Destination     Gateway         Genmask         Flags {titles} Iface",
    ]
    for route in kernel.routes(context.node):
        prefix = route.prefix
        counts = "    0 0          0" if netstat else f"{_metric(route):<6} 0        0"
        for hop in route.next_hops or (NextHop("*"),):
            flags = "U" + "G" * (hop.address is not None) + "H" * (prefix.length == 32)
            name = ip(prefix.address) if numeric or prefix.length else "default"
            text.append(
                f"{name:15} {ip(hop.address or 0):15} {ip(prefix.mask):15} {flags:5} {counts} {hop.interface}"
            )
    return lines(text)


def route_lookup(context: Context) -> str:
    address = context.address() or 0
    if kernel.is_local(context.node, address):
        return f"local {ip(address)} dev lo src {ip(address)} uid 1000 \n    cache <local> "
    if (route := kernel.lookup(context.node, address)) is None:
        raise RefusedError("RTNETLINK answers: Network is unreachable")
    if not route.next_hops:
        raise RefusedError("RTNETLINK answers: Invalid argument")
    hop = route.next_hops[0]
    return f"{ip(address)} {_way(hop)}src {own_address(context, hop.interface)} uid 1000 \n    cache "


class Neighbor(NamedTuple):
    address: str
    interface: str
    mac: str = ""
    state: str = "FAILED"


def _neighbors(context: Context) -> list[Neighbor]:
    """A gateway that does not answer is listed too, as the host keeps asking for it."""
    gateways = {
        hop.address: hop.interface for route in kernel.routes(context.node) for hop in route.next_hops
    }
    found = {}
    for address, interface in gateways.items():
        if address is not None:
            found[address] = Neighbor(ip(address), interface)
    for entry in context.arp_table():
        if entry.kind != "own":
            state = (
                "PERMANENT"
                if entry.kind == "static"
                else "REACHABLE"
                if entry.address in gateways
                else "STALE"
            )
            found[entry.address] = Neighbor(ip(entry.address), entry.interface, format_mac(entry.mac), state)
    for pinned in context.device.static_arps:
        if (hop := kernel.dead_hop(context.node, pinned.address)) is not None:
            found[pinned.address] = Neighbor(
                ip(pinned.address), hop.interface, format_mac(pinned.mac), "PERMANENT"
            )
    return list(found.values())


def arp(context: Context) -> str:
    names = [link.name for link in links(context, NO_DEVICE)]
    return lines(
        f"{each.address} "
        + ("" if context.get("interface") else f"dev {each.interface} ")
        + (f"lladdr {each.mac} " if each.mac else "")
        + f"{each.state} "
        for each in _neighbors(context)
        if each.interface in names and context.get("address") in (None, each.address)
    )


def arp_hosts(context: Context) -> str:
    return lines(
        f"? ({each.address}) at {f'{each.mac} [ether]' if each.mac else '<incomplete>'} "
        f"{'PERM ' * (each.state == 'PERMANENT')}on {each.interface}"
        for each in _neighbors(context)
    )


def arp_brief(context: Context) -> str:
    widths = 25, 8, 20, 6, 16
    text = [
        row(
            widths,
            each.address,
            "ether",
            each.mac,
            "CM" if each.state == "PERMANENT" else "C",
            "",
            each.interface,
        )
        if each.mac
        else row(widths, each.address, "", "(incomplete)", "", "", each.interface)
        for each in _neighbors(context)
    ]
    return (
        lines(row(widths, "Address", "HWtype", "HWaddress", "Flags", "Mask", "Iface"), text) if text else ""
    )


def vrfs(context: Context) -> str:
    return "Name              Table\n-----------------------\nNo VRF has been configured"
