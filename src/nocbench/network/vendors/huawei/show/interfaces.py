"""Interfaces: their state, addresses and counters."""

from collections.abc import Iterator

from nocbench.network.forwarding.observations import Counters
from nocbench.network.model.interfaces import Interface, InterfaceKind
from nocbench.network.vendors.base import Context, in_order
from nocbench.network.vendors.huawei.show.common import cidr, stamp, state, zoned
from nocbench.network.vendors.huawei.show.ipsec import tunnel_lines
from nocbench.network.vendors.huawei.words import NULL, ip, is_vrp8, short, shorter
from nocbench.network.vendors.layout import lines, row
from nocbench.network.vendors.vrp_like.text import mac

_LEGEND = ("*down: administratively down", "^down: standby", "(l): loopback", "(s): spoofing")
_LONG_LEGEND = ("PHY: Physical", *_LEGEND, "(E): E-Trunk down", "(b): BFD down", "(e): ETHOAM down",
                "(d): Dampening Suppressed")  # fmt: skip
_BY_NAME = (
    InterfaceKind.BUNDLE,
    InterfaceKind.PHYSICAL,
    InterfaceKind.LOOPBACK,
    InterfaceKind.TUNNEL,
    InterfaceKind.GATEWAY,
    InterfaceKind.VLAN,
    InterfaceKind.WIRELESS,
)
_NULL = Interface(NULL, InterfaceKind.LOOPBACK)


def _selected(context: Context) -> list[Interface]:
    """In VRP's order, which is that of the names; with NULL0, which every device has."""
    if NULL in (context.get("interface"), f"{context.get('port_type')}0"):
        return [_NULL]
    names = {each.name for each in context.interfaces()}
    found = [each for each in in_order(context.device, *_BY_NAME) if each.name in names]
    if not context.get("interface") and not context.get("port_type"):
        found.insert(sum(each.name < NULL for each in found), _NULL)
    return found


def _is_up(context: Context, interface: Interface) -> bool:
    return interface is _NULL or context.node.ports[interface.name].up


def _is_routed(interface: Interface) -> bool:
    return interface.switchport is None and not interface.bundle


def _states(context: Context, interface: Interface) -> tuple[str, str]:
    """Physical and protocol. A routed interface's protocol is IPv4, so it needs an address."""
    up = _is_up(context, interface)
    physical = "*down" if interface.shutdown else state(up)
    if interface.kind is InterfaceKind.LOOPBACK:
        return physical, "up(s)" if up else "down"
    addressed = context.node.ports[interface.name].address is not None
    return physical, state(up and (addressed or not _is_routed(interface)))


def _counters(context: Context, interface: Interface) -> Counters:
    return (
        Counters() if interface is _NULL else context.converged.counters(context.device.name, interface.name)
    )


def _percent(value: float) -> str:
    return f"{max(value, 0.01):.2f}".rstrip("0").rstrip(".") + "%" if value else "0%"


def _brief_row(context: Context, interface: Interface, indent: str = "") -> str:
    counters = _counters(context, interface)
    use = [_percent(counters.in_percent), _percent(counters.out_percent)]
    if interface.kind in (InterfaceKind.VLAN, InterfaceKind.GATEWAY):
        use = ["--", "--"]
    cells = (indent + interface.name, *_states(context, interface), *use, counters.in_errors, 0)
    return row((28, 6, 9, -7, -7, -11, -11), *cells)


def interface_brief(context: Context) -> str:
    rows = []
    for interface in _selected(context):
        if not interface.bundle:
            rows.append(_brief_row(context, interface))
            rows += [_brief_row(context, member, "  ") for member in context.device.members(interface.name)]
    head = "Interface                   PHY   Protocol  InUti OutUti   inErrors  outErrors"
    return lines(_LONG_LEGEND, "InUti/OutUti: input utility/output utility", head, rows)


def interface_description(context: Context) -> str:
    widths = (30, 8, 9)
    rows = (
        row(widths, shorter(each.name), *_states(context, each), each.description)
        for each in _selected(context)
    )
    return lines(_LONG_LEGEND, row(widths, "Interface", "PHY", "Protocol", "Description"), rows)


def _heading(context: Context, interface: Interface) -> list[str]:
    physical, protocol = _states(context, interface)
    current = "Administratively DOWN" if interface.shutdown else physical.upper()
    return [
        f"{interface.name} current state : {current}",
        f"Line protocol current state : {'UP (spoofing)' if protocol == 'up(s)' else protocol.upper()}",
    ]


def _address_line(context: Context, interface: Interface) -> str:
    address = None if interface is _NULL else context.node.ports[interface.name].address
    if address is None:
        return "Internet protocol processing : disabled"
    return lines(
        f"Internet Address is {'allocated by DHCP, ' * interface.dhcp_client}{cidr(address)}",
        (f"Internet Address is {cidr(each)} Sub" for each in interface.secondary_addresses),
    )


def _layer(context: Context, interface: Interface) -> Iterator[str]:
    switchport = context.device.interfaces.get(interface.bundle, interface).switchport
    if switchport is None:
        yield f"Route Port,The Maximum Transmit Unit is {interface.mtu}"
        yield _address_line(context, interface)
    else:
        frame = switchport.max_frame or context.device.spec.max_frame
        yield (
            f"Switch Port, PVID : {switchport.vlan:4}, TPID : 8100(Hex), The Maximum Frame Length is {frame}"
        )
    if interface.kind is not InterfaceKind.LOOPBACK:
        address = mac(context.node.ports[interface.name].mac)
        yield f"IP Sending Frames' Format is PKTFMT_ETHNT_2, Hardware address is {address}"


def _last_changes(context: Context, interface: Interface) -> Iterator[str]:
    down, up = context.link_ages(interface)
    ever_up = _is_up(context, interface) or down < up
    yield f"Last physical up time   : {stamp(context, up) if ever_up else '-'}"
    yield f"Last physical down time : {stamp(context, down)}"


def _pair(left: str, first: int, right: str, second: int) -> str:
    return f"  {left + ':':16}{first:19},  {right + ':':20}{second:17}"


def _traffic(counters: Counters) -> list[str]:
    unicast_in = max(counters.in_packets - counters.in_broadcasts - counters.in_multicasts, 0)
    unicast_out = max(counters.out_packets - counters.out_broadcasts - counters.out_multicasts, 0)
    return [
        f"Last 300 seconds input rate {counters.in_bps} bits/sec, {counters.in_pps} packets/sec",
        f"Last 300 seconds output rate {counters.out_bps} bits/sec, {counters.out_pps} packets/sec",
        "",
        f"Input:  {counters.in_packets} packets, {counters.in_bytes} bytes",
        _pair("Unicast", unicast_in, "Multicast", counters.in_multicasts),
        _pair("Broadcast", counters.in_broadcasts, "Jumbo", 0),
        _pair("Discard", 0, "Total Error", counters.in_errors),
        "",
        _pair("CRC", counters.in_crc, "Giants", counters.in_giants),
        _pair("Jabbers", 0, "Throttles", 0),
        _pair("Runts", 0, "Symbols", 0),
        _pair("Ignoreds", 0, "Frames", 0),
        "",
        f"Output:  {counters.out_packets} packets, {counters.out_bytes} bytes",
        _pair("Unicast", unicast_out, "Multicast", counters.out_multicasts),
        _pair("Broadcast", counters.out_broadcasts, "Jumbo", 0),
        _pair("Discard", counters.out_drops, "Total Error", 0),
        "",
        _pair("Collisions", 0, "ExcessiveCollisions", 0),
        _pair("Late Collisions", 0, "Deferreds", 0),
        "",
        "    Input bandwidth utilization threshold : 80.00%",
        "    Output bandwidth utilization threshold: 80.00%",
        f"    Input bandwidth utilization  : {_percent(counters.in_percent):>5}",
        f"    Output bandwidth utilization : {_percent(counters.out_percent):>5}",
    ]


def _members(context: Context, bundle: Interface) -> list[str]:
    members, selected = context.device.members(bundle.name), context.node.ports[bundle.name].selected or []
    rule = "-" * 53
    return [
        rule,
        "PortName                      Status      Weight",
        rule,
        *(row((30, 12), each.name, state(each.name in selected).upper(), 1) for each in members),
        rule,
        f"The Number of Ports in Trunk : {len(members)}",
        f"The Number of UP Ports in Trunk : {len(selected)}",
    ]


def _detail(context: Context, interface: Interface) -> Iterator[str]:
    yield from _heading(context, interface)
    yield f"Description:{interface.description}"
    yield from _layer(context, interface)
    if interface.kind is InterfaceKind.SUBINTERFACE and interface.vlan:
        yield f" Encapsulation dot1q Virtual LAN, The number of Vlan is 1, Vlan ID {interface.vlan}"
    if interface.name in context.device.tunnels:
        yield from tunnel_lines(context, interface.name)
    if interface.is_port:
        yield from _last_changes(context, interface)
    yield f"Current system time: {zoned(context)}"
    if interface.kind is InterfaceKind.PHYSICAL:
        speed = context.node.ports[interface.name].speed_mbps
        optical = context.converged.is_optical(context.device.name, interface.name)
        yield f"Port Mode: COMMON {'FIBER' if optical else 'COPPER'}"
        yield f"Speed : {speed},  Loopback: NONE"
        yield f"Duplex: FULL,  Negotiation: {'DISABLE' if speed > 1000 else 'ENABLE'}"
        yield f"Mdi   : {'-' if optical else 'AUTO'},  Flow-control: DISABLE"
    if interface.kind in (InterfaceKind.VLAN, InterfaceKind.GATEWAY, InterfaceKind.LOOPBACK):
        yield from ("    Input bandwidth utilization  : --", "    Output bandwidth utilization : --")
    else:
        yield from _traffic(_counters(context, interface))
    if interface.kind is InterfaceKind.BUNDLE:
        yield from _members(context, interface)


def interface_detail(context: Context) -> str:
    return "\n\n".join(lines(_detail(context, interface)) for interface in _selected(context))


def interface_counters(context: Context) -> str:
    ports = [each for each in _selected(context) if each.is_port or each.kind is InterfaceKind.BUNDLE]
    widths, found = (22, -18, -16, -16, -16), []
    for direction, side in (("inbound", "in"), ("outbound", "out")):
        if context.get("direction", direction) == direction:
            found += [
                direction.title(),
                row(
                    widths,
                    "Interface",
                    "Octets(bytes)",
                    "Unicast(pkts)",
                    "Multicast(pkts)",
                    "Broadcast(pkts)",
                ),
            ]
            for port in ports:
                seen = _counters(context, port)
                octets, total, *flooded = (
                    getattr(seen, f"{side}_{name}")
                    for name in ("bytes", "packets", "multicasts", "broadcasts")
                )
                found.append(row(widths, short(port.name), octets, max(total - sum(flooded), 0), *flooded))
    return lines(found)


def ip_interface_brief(context: Context) -> str:
    routed = [each for each in _selected(context) if _is_routed(each)]
    widths, with_vpn = (34, 21, 11, 11), is_vrp8(context.device)
    rows, states = [], [_states(context, each) for each in routed]
    for interface, pair in zip(routed, states, strict=True):
        address = None if interface is _NULL else context.node.ports[interface.name].address
        vpn = (interface.vrf or "--") * with_vpn
        rows.append(row(widths, interface.name, cidr(address) if address else "unassigned", *pair, vpn))
    totals = [
        f"The number of interface that is {word} in {layer} is "
        f"{sum(pair[at].startswith('up') == (word == 'UP') for pair in states)}"
        for at, layer in enumerate(("Physical", "Protocol"))
        for word in ("UP", "DOWN")
    ]
    head = row(widths, "Interface", "IP Address/Mask", "Physical", "Protocol", "VPN" * with_vpn)
    return lines(_LEGEND, () if context.get("interface") else (*totals, ""), head, rows)


def _ip_detail(context: Context, interface: Interface) -> str:
    seen = _counters(context, interface)
    address = None if interface is _NULL else context.node.ports[interface.name].address
    return lines(
        _heading(context, interface),
        f"The Maximum Transmit Unit : {interface.mtu} bytes",
        f"input packets : {seen.in_packets}, bytes : {seen.in_bytes}, multicasts : {seen.in_multicasts}",
        f"output packets : {seen.out_packets}, bytes : {seen.out_bytes}, multicasts : {seen.out_multicasts}",
        "Directed-broadcast packets:",
        " received packets:            0, sent packets:            0",
        " forwarded packets:           0, dropped packets:           0",
        _address_line(context, interface),
        f"Broadcast address : {ip(address.broadcast if address else 0)}",
    )


def ip_interface_detail(context: Context) -> str:
    return "\n\n".join(_ip_detail(context, each) for each in _selected(context) if _is_routed(each))


def ipv6_interface_brief(context: Context) -> str:
    widths = (29, 22, 11)
    rows = []
    for interface in _selected(context):
        if interface.address6:
            physical, _ = _states(context, interface)
            protocol = "up(s)" if interface.kind is InterfaceKind.LOOPBACK else physical.lstrip("*")
            rows += [row(widths, interface.name, physical, protocol, interface.vrf or "--"),
                     f"[IPv6 Address/Prefix Length] {cidr(interface.address6)}"]  # fmt: skip
    return lines(_LEGEND, row(widths, "Interface", "Physical", "Protocol", "VPN"), rows) if rows else ""
