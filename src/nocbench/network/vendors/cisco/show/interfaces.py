"""Interfaces and LLDP."""

from nocbench.network.forwarding.observations import Counters
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import Interface, InterfaceKind
from nocbench.network.model.platforms import Feature
from nocbench.network.model.port_types import port_type
from nocbench.network.model.steering import PortPolicies
from nocbench.network.protocols.gre import ip_mtu
from nocbench.network.protocols.links import bandwidth_kbps, delay_us, encapsulation_of
from nocbench.network.protocols.records import End
from nocbench.network.protocols.trunks import switchport_of
from nocbench.network.vendors.base import Context, RefusedError, chassis_mac
from nocbench.network.vendors.campus import joined_groups
from nocbench.network.vendors.cisco.show.bundles import member_flag
from nocbench.network.vendors.cisco.show.crypto import tunnel_lines
from nocbench.network.vendors.cisco.words import FRAME_OVERHEAD, ip, listed, mac, present, short
from nocbench.network.vendors.layout import lines, link_local, row, table

_HARDWARE = {
    InterfaceKind.BUNDLE: "EtherChannel",
    InterfaceKind.VLAN: "Ethernet SVI",
    InterfaceKind.GATEWAY: "Ethernet SVI",
}
_CAPABILITIES = """\
Capability codes:
    (R) Router, (B) Bridge, (T) Telephone, (C) DOCSIS Cable Device
    (W) WLAN Access Point, (P) Repeater, (S) Station, (O) Other
"""
SYSTEMS = {
    "cisco": "Cisco IOS Software [Cupertino], {model}, Version {software}, RELEASE SOFTWARE (fc1)",
    "huawei": "Huawei Versatile Routing Platform Software, {model} {software}",
    "h3c": "H3C Comware Platform Software, Software Version {software}, H3C {model}",
    "linux": "Debian GNU/Linux 12 (bookworm) Linux {software} {model}",
}


def selected(ctx: Context) -> list[Interface]:
    return [named] if (named := ctx.interface()) else listed(ctx.device)


def states(ctx: Context, interface: Interface) -> tuple[str, str]:
    """The status and the line protocol."""
    protocol = "up" if ctx.node.ports[interface.name].up else "down"
    return "administratively down" if interface.shutdown else protocol, protocol


def headline(ctx: Context, interface: Interface) -> str:
    return "{} is {}, line protocol is {}".format(interface.name, *states(ctx, interface))


def _is_port_or_bundle(interface: Interface) -> bool:
    return interface.is_port or interface.kind is InterfaceKind.BUNDLE


def _connection(ctx: Context, interface: Interface) -> str:
    if interface.shutdown:
        return "disabled"
    if not (port := ctx.node.ports[interface.name]).up:
        return "err-disabled" if port.disabled_by else "notconnect"
    return "suspended" if interface.bundle and member_flag(ctx, interface) == "s" else "connected"


def _media(ctx: Context, interface: Interface) -> str:
    kbps = port_type(ctx.device.platform, interface.name).kbps
    if kbps > 5_000_000:
        return f"{'QSFP' if kbps > 25_000_000 else 'SFP'}-{kbps // 1_000_000}GBase-SR"
    if ctx.converged.is_optical(ctx.device.name, interface.name):
        return "1000BaseLX SFP" if kbps >= 1_000_000 else "100BaseLX-FE SFP"
    return "10/100/1000BaseTX" if kbps >= 1_000_000 else "10/100BaseTX"


def _duplex(interface: Interface) -> str:
    return interface.wiring.duplex if interface.wiring else "auto"


def _speed(mbps: int) -> str:
    return f"{mbps / 1000:g}G" if mbps > 1000 else str(mbps)


def _disabled_ports(ctx: Context) -> str:
    rows = [
        (short(each.name), each.description[:18], "err-disabled", reason)
        for each in selected(ctx)
        if (reason := ctx.node.ports[each.name].disabled_by)
    ]
    return lines("", table((13, 19, 13), [("Port", "Name", "Status", "Reason"), *rows])) if rows else ""


def interface_brief(ctx: Context) -> str:
    if ctx.get("down"):
        return _disabled_ports(ctx)
    rows = []
    for each in sorted(filter(_is_port_or_bundle, selected(ctx)), key=lambda each: not each.is_port):
        port, switched = ctx.node.ports[each.name], switchport_of(ctx.node, each.bundle or each.name)
        vlan = "routed" if switched is None else "trunk" if switched.trunk else switched.vlan
        mbps = ctx.node.ports[port.selected[0]].speed_mbps if port.selected else port.speed_mbps
        speed = _speed(each.speed_mbps) if each.speed_mbps else f"a-{_speed(mbps)}" if port.up else "auto"
        duplex = "a-full" if port.up and _duplex(each) == "auto" else _duplex(each)
        cells = short(each.name), each.description[:18], _connection(ctx, each), vlan
        rows.append((*cells, duplex, speed, _media(ctx, each) if each.is_port else "N/A"))
    head = ("Port", "Name", "Status", "Vlan", "Duplex", "Speed", "Type")
    return lines("", table((13, 19, 13, 11, -7, -7), [head, *rows]))


def interface_description(ctx: Context) -> str:
    rows = [("Interface", "Status", "Protocol", "Description")]
    for each in selected(ctx):
        status, protocol = states(ctx, each)
        rows.append(
            (short(each.name), status.replace("administratively", "admin"), protocol, each.description)
        )
    return lines(table((31, 15, 9), rows))


def _detail(ctx: Context, interface: Interface) -> list[str]:
    port, counters = ctx.node.ports[interface.name], ctx.converged.counters(ctx.device.name, interface.name)
    if interface.name in ctx.device.tunnels:
        return [*_tunnel_head(ctx, interface), *tunnel_lines(ctx, interface.name), *_traffic(counters)]
    switched = ctx.device.interfaces.get(interface.bundle, interface).switchport
    mtu = switched.max_frame - FRAME_OVERHEAD if switched and switched.max_frame else interface.mtu
    loopback, tagged = interface.kind is InterfaceKind.LOOPBACK, interface.kind is InterfaceKind.SUBINTERFACE
    hardware = _HARDWARE.get(interface.kind, port_type(ctx.device.platform, interface.name).hardware)
    burnt_in = port.mac if interface.mac is None else ctx.device.base_mac + port.index % 256
    encapsulation = (
        f"802.1Q Virtual LAN, Vlan ID  {interface.vlan or 1}." if tagged else "ARPA, loopback not set"
    )
    if serial := port_type(ctx.device.platform, interface.name).point_to_point:
        encapsulation = f"{encapsulation_of(ctx.device, interface).upper()}, crc 16, loopback not set"
    duplex = "Half" if _duplex(interface) == "half" else "Full"
    loads = [max(min(round(each * 2.55), 255), 1) for each in (counters.out_percent, counters.in_percent)]
    speed = f"{port.speed_mbps // 1000}Gb/s" if port.speed_mbps > 1000 else f"{port.speed_mbps}Mb/s"
    connection = ctx.device.has(Feature.SWITCHING) and _is_port_or_bundle(interface)
    return present(
        headline(ctx, interface) + (f" ({_connection(ctx, interface)})" if connection else ""),
        "  Hardware is "
        + (
            hardware
            if loopback or serial
            else f"{hardware}, address is {mac(port.mac)} (bia {mac(burnt_in)})"
        ),
        interface.description and f"  Description: {interface.description}",
        port.address and f"  Internet address is {port.address}",
        f"  MTU {mtu} bytes, BW {bandwidth_kbps(ctx.node, interface.name)} Kbit/sec, "
        f"DLY {delay_us(ctx.node, interface.name)} usec,",
        f"     reliability 255/255, txload {loads[0]}/255, rxload {loads[1]}/255",
        f"  Encapsulation {'LOOPBACK, loopback not set' if loopback else encapsulation}",
        "  Keepalive set (10 sec)",
        interface.is_port
        and not serial
        and f"  {f'{duplex}-duplex, {speed}' if port.up else 'Auto-duplex, Auto-speed'}, "
        f"media type is {_media(ctx, interface)}",
        port.selected and f"  Members in this channel: {' '.join(map(short, port.selected))}",
        not (loopback or serial) and "  ARP type: ARPA, ARP Timeout 04:00:00",
        "  Last input {0}, output {0}, output hang never".format("00:00:00" if port.up else "never"),
        '  Last clearing of "show interface" counters never',
        *([] if tagged else _traffic(counters)),
    )


def _tunnel_head(ctx: Context, interface: Interface) -> list[str]:
    return present(
        headline(ctx, interface),
        "  Hardware is Tunnel",
        interface.description and f"  Description: {interface.description}",
        interface.address and f"  Internet address is {interface.address}",
        f"  MTU 9976 bytes, BW {bandwidth_kbps(ctx.node, interface.name)} Kbit/sec, "
        f"DLY {delay_us(ctx.node, interface.name)} usec,",
        "     reliability 255/255, txload 1/255, rxload 1/255",
    )


def _traffic(counters: Counters) -> list[str]:
    return [
        f"  Input queue: 0/2000/0/0 (size/max/drops/flushes); Total output drops: {counters.out_drops}",
        "  Queueing strategy: fifo",
        "  Output queue: 0/40 (size/max)",
        f"  5 minute input rate {counters.in_bps // 1000 * 1000} bits/sec, {counters.in_pps} packets/sec",
        f"  5 minute output rate {counters.out_bps // 1000 * 1000} bits/sec, {counters.out_pps} packets/sec",
        f"     {counters.in_packets} packets input, {counters.in_bytes} bytes, 0 no buffer",
        f"     Received {counters.in_broadcasts} broadcasts ({counters.in_multicasts} multicasts)",
        f"     0 runts, {counters.in_giants} giants, 0 throttles",
        f"     {counters.in_errors} input errors, {counters.in_crc} CRC, 0 frame, 0 overrun, 0 ignored",
        f"     {counters.out_packets} packets output, {counters.out_bytes} bytes, 0 underruns",
        f"     Output {counters.out_broadcasts} broadcasts ({counters.out_multicasts} multicasts)",
        "     0 output errors, 0 collisions, 2 interface resets",
        "     0 unknown protocol drops",
        "     0 output buffer failures, 0 output buffers swapped out",
    ]


def interface_counters(ctx: Context) -> str:
    ports = filter(_is_port_or_bundle, selected(ctx))
    counted = {short(each.name): ctx.converged.counters(ctx.device.name, each.name) for each in ports}
    if ctx.get("errors"):
        head = ("Port", "Align-Err", "FCS-Err", "Xmit-Err", "Rcv-Err", "Giants", "OutDiscards")
        rows = [
            (name, 0, each.in_crc, 0, each.in_errors, each.in_giants, each.out_drops)
            for name, each in counted.items()
        ]
        return lines("", table((13, *[-12] * 6), [head, *rows]))
    found: list[str] = []
    for way in ("In", "Out"):
        found += [
            "",
            row(
                (13, *[-17] * 4),
                "Port",
                *(way + n for n in ("Octets", "UcastPkts", "McastPkts", "BcastPkts")),
            ),
        ]
        for name, each in counted.items():
            octets, every, multicast, broadcast = (
                getattr(each, f"{way.lower()}_{kind}")
                for kind in ("bytes", "packets", "multicasts", "broadcasts")
            )
            found.append(
                row(
                    (13, *[-17] * 4),
                    name,
                    octets,
                    max(every - multicast - broadcast, 0),
                    multicast,
                    broadcast,
                )
            )
    return lines(found)


def ip_interface_brief(ctx: Context) -> str:
    rows = [("Interface", "IP-Address", "OK?", "Method", "Status", "Protocol")]
    for each in selected(ctx):
        address = ctx.node.ports[each.name].address
        method = "DHCP" if each.dhcp_client else "NVRAM" if address else "unset"
        rows.append(
            (each.name, ip(address.address) if address else "unassigned", "YES", method, *states(ctx, each))
        )
    return lines(table((23, 16, 4, 7, 22), rows))


def _ip_detail(ctx: Context, interface: Interface) -> list[str]:
    address = ctx.node.ports[interface.name].address
    if address is None:
        return [headline(ctx, interface), "  Internet protocol processing disabled"]
    relays = "\n                       ".join(map(ip, interface.dhcp_relays))
    policies = interface.policies or PortPolicies()
    route_map, urpf = policies.policy_route, policies.urpf
    nat = f"enabled, interface in domain {interface.nat_role}" if interface.nat_role else "disabled"
    return present(
        headline(ctx, interface),
        f"  Internet address is {address}",
        "  Broadcast address is 255.255.255.255",
        f"  Address determined by {'DHCP' if interface.dhcp_client else 'non-volatile memory'}",
        f"  MTU is {ip_mtu(ctx.device, interface.name)} bytes",
        f"  Helper {'addresses are' if interface.dhcp_relays[1:] else 'address is'} {relays or 'not set'}",
        "  Directed broadcast forwarding is disabled",
        *(f"  Secondary address {each}" for each in interface.secondary_addresses),
        f"  Outgoing access list is {interface.acl_out or 'not set'}",
        f"  Inbound  access list is {interface.acl_in or 'not set'}",
        "  Local Proxy ARP is disabled",
        "  Security level is default",
        "  Split horizon is enabled",
        "  ICMP redirects are always sent",
        f"  ICMP unreachables are {'always' if interface.sends_unreachables else 'never'} sent",
        "  IP CEF switching is enabled",
        interface.vrf and f'  VPN Routing/Forwarding "{interface.vrf}"',
        f"  Policy routing is {f'enabled, using route map {route_map}' if route_map else 'disabled'}",
        f"  Network address translation is {nat}",
        "  BGP Policy Mapping is disabled",
        urpf
        and f"  IP verify source reachable-via {'RX' if urpf.strict else 'ANY'}"
        + ", allow default" * urpf.allows_default
        + f", ACL {urpf.acl}" * bool(urpf.acl),
    )


def ipv6_interface_brief(ctx: Context) -> str:
    return lines(
        f"{each.name:22} [{'/'.join(states(ctx, each))}]\n"
        f"    {ip(each.address6.address).upper() if each.address6 else 'unassigned'}"
        for each in listed(ctx.device)
    )


def ipv6_interface_detail(ctx: Context) -> str:
    found = []
    for each in selected(ctx):
        if address := each.address6:
            found += [
                headline(ctx, each),
                "  IPv6 is enabled, link-local address is "
                f"{ip(link_local(ctx.node.ports[each.name].mac)).upper()}",
                "  No Virtual link-local address(es):",
                "  Global unicast address(es):",
                f"    {ip(address.address).upper()}, subnet is {str(address.network).upper()}",
                "  Joined group address(es):",
                *(f"    {ip(group).upper()}" for group in joined_groups(address.address)),
                f"  MTU is {each.mtu} bytes",
                "  ICMP error messages limited to one every 100 milliseconds",
                "  ND DAD is enabled, number of DAD attempts: 1",
            ]
    return lines(found)


def _neighbors(ctx: Context) -> dict[str, End]:
    names = [each.name for each in selected(ctx)]
    if not ctx.device.lldp:
        raise RefusedError("% LLDP is not enabled")
    return {name: ctx.node.lldp[name] for name in names if name in ctx.node.lldp}


def _capabilities(device: Device) -> str:
    return (
        ",".join(present(device.has(Feature.SWITCHING) and "B", device.has(Feature.ROUTING) and "R")) or "S"
    )


def _port_id(device: Device, port: str) -> str:
    return short(port) if device.vendor == "cisco" else port


def lldp_brief(ctx: Context) -> str:
    rows = []
    for name, end in _neighbors(ctx).items():
        far = ctx.far(end.device).device
        cells = row((15, 11, 16), short(name), 120, _capabilities(far), _port_id(far, end.interface))
        rows.append(f"{end.device[:20]:20}{cells}")
    head = "Device ID           Local Intf     Hold-time  Capability      Port ID"
    return lines(_CAPABILITIES, head, rows, f"\nTotal entries displayed: {len(rows)}")


def lldp_detail(ctx: Context) -> str:
    found, neighbors = [], _neighbors(ctx)
    for name, end in neighbors.items():
        far = ctx.far(end.device).device
        port = far.interfaces[end.interface]
        address = next((each.address for each in listed(far) if each.address and not each.vrf), None)
        found += [
            "-" * 48,
            f"Local Intf: {short(name)}",
            f"Chassis id: {mac(chassis_mac(ctx.far(end.device)))}",
            f"Port id: {_port_id(far, port.name)}",
            f"Port Description: {port.description or port.name}",
            f"System Name: {far.name}\n",
            "System Description:",
            SYSTEMS[far.vendor].format(model=far.spec.model, software=far.spec.software),
            f"\nTime remaining: {ctx.countdown(91, 119, 'lldp', name)} seconds",
            f"System Capabilities: {_capabilities(far)}",
            f"Enabled Capabilities: {_capabilities(far)}",
            "Management Addresses"
            + (f":\n    IP: {ip(address.address)}" if address else " - not advertised"),
            "Auto Negotiation - supported, enabled",
            "Physical media capabilities - not advertised",
            "Media Attachment Unit type - not advertised",
            f"Vlan ID: {port.switchport.vlan if port.switchport else '- not advertised'}\n",
        ]
    return lines(found, f"\nTotal entries displayed: {len(neighbors)}")


def interface_detail(ctx: Context) -> str:
    return lines(*(_detail(ctx, each) for each in selected(ctx)))


def ip_interface_detail(ctx: Context) -> str:
    return lines(*(_ip_detail(ctx, each) for each in selected(ctx)))
