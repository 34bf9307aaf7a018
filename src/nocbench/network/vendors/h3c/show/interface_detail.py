"""`display interface`."""

from nocbench.network.forwarding.observations import Counters
from nocbench.network.model.interfaces import Interface, InterfaceKind, Switchport
from nocbench.network.protocols.gre import ip_mtu
from nocbench.network.protocols.links import bandwidth_kbps
from nocbench.network.vendors.base import Context
from nocbench.network.vendors.h3c import words
from nocbench.network.vendors.h3c.show.common import blocks
from nocbench.network.vendors.h3c.show.interfaces import link_state, protocol_state, selected
from nocbench.network.vendors.h3c.show.ipsec import tunnel_lines
from nocbench.network.vendors.layout import span
from nocbench.network.vendors.vrp_like.text import mac, vlan_runs

_STORM_CONTROL = [f"{kind} max-ratio: 100%" for kind in ("Broadcast", "Multicast", "Unicast")]
_OPTICAL_MODULE = "optical fiber, port hardware type is {}_SFP"
_COPPER_MODULE = "twisted pair, port hardware type is 1000_BASE_T_AN_SFP"


def detail(context: Context) -> str:
    return blocks(_block(context, each) for each in selected(context))


def _block(context: Context, interface: Interface) -> list[str]:
    port = context.node.ports[interface.name]
    count = context.converged.counters(context.device.name, interface.name)
    frames = f"packet frame type: Ethernet II, hardware address: {mac(port.mac)}"
    text = [
        interface.name,
        f"Current state: {link_state(context, interface)}",
        f"Line protocol state: {protocol_state(context, interface)}",
    ]
    kbps = 0 if interface.kind is InterfaceKind.LOOPBACK else bandwidth_kbps(context.node, interface.name)
    about = [
        f"Description: {interface.description or f'{interface.name} Interface'}",
        f"Bandwidth: {kbps} kbps",
    ]
    if switchport := words.switchport_of(context.device, interface):
        text += [
            f"IP {frames}",
            *about,
            *_medium(context, interface, switchport),
            *_vlans(context, switchport),
        ]
        return text + _port_traffic(context, interface, count)
    origin = "Primary" if interface.address else "DHCP-Allocated"
    text += [*about, f"Maximum transmission unit: {ip_mtu(context.device, interface.name)}"]
    text.append(
        f"Internet address: {port.address} ({origin})"
        if port.address
        else "Internet protocol processing: Disabled"
    )
    text += [f"Internet address: {each} (Sub)" for each in interface.secondary_addresses]
    text += (
        ["Physical: Loopback"]
        if interface.kind is InterfaceKind.LOOPBACK
        else tunnel_lines(context, interface.name)
        if interface.name in context.device.tunnels
        else [f"IP {frames}", f"IPv6 {frames}"]
    )
    if interface.is_port or interface.kind is InterfaceKind.BUNDLE:
        return text + _medium(context, interface, None) + _port_traffic(context, interface, count)
    return [*text, "Last clearing of counters: Never", *_logical_traffic(count)]


def _medium(context: Context, interface: Interface, switchport: Switchport | None) -> list[str]:
    port = context.node.ports[interface.name]
    speed = f"{port.speed_mbps}Mbps" if port.speed_mbps <= 1000 else f"{port.speed_mbps // 1000}Gbps"
    negotiation = [
        f"{speed}-speed mode, full-duplex mode" if port.up else "Unknown-speed mode, unknown-duplex mode",
        "Link speed type is autonegotiation, link duplex type is autonegotiation",
    ]
    if not interface.is_port:
        return negotiation
    medium = "twisted pair, port hardware type is 1000_BASE_T"
    if port.peer and context.converged.is_optical(context.device.name, interface.name):
        medium = _OPTICAL_MODULE.format("10G_BASE_SR" if port.speed_mbps > 1000 else "1000_BASE_LX")
    elif context.device.spec.speed_mbps > 1000:
        medium = _COPPER_MODULE if port.peer else "not sure, port hardware type is No connector"
    return [
        "Loopback is not set",
        f"Media type is {medium}",
        *negotiation,
        "Flow-control is not enabled",
        f"Maximum frame length: {(switchport and switchport.max_frame) or context.device.spec.max_frame}",
        "Allow jumbo frames to pass",
        *_STORM_CONTROL,
    ]


def vlan_list(vlans: list[int]) -> str:
    others = vlan_runs((vlan for vlan in vlans if vlan != 1), "-")
    return ", ".join(["1(default vlan)"] * (1 in vlans) + others) or "None"


def passing(context: Context, switchport: Switchport) -> list[int]:
    return [vlan for vlan in switchport.allowed if vlan == 1 or vlan in context.device.vlans]


def _vlans(context: Context, switchport: Switchport) -> list[str]:
    if not switchport.trunk:
        body = ["Port link-type: Access", " Tagged VLANs:   None", f" Untagged VLANs: {switchport.vlan}"]
    elif switchport.untagged is not None:
        held = passing(context, switchport)
        body = [
            "Port link-type: Hybrid",
            f" Tagged VLANs:   {vlan_list([each for each in held if not switchport.is_untagged(each)])}",
            f" Untagged VLANs: {vlan_list(list(filter(switchport.is_untagged, held)))}",
        ]
    else:
        body = [
            "Port link-type: Trunk",
            f" VLAN Passing:   {vlan_list(passing(context, switchport))}",
            f" VLAN permitted: {vlan_list(switchport.allowed)}",
            " Trunk port encapsulation: IEEE 802.1q",
        ]
    return [f"PVID: {switchport.vlan}", *body]


def _port_traffic(context: Context, interface: Interface, count: Counters) -> list[str]:
    port = context.node.ports[interface.name]
    days, hours, minutes, _ = span(min(context.link_ages(interface)))
    flap = f"{days // 7} weeks {days % 7} days {hours} hours {minutes} minutes" if port.peer else "Never"
    history = ["Port priority: 0", f"Last link flapping: {flap}"] if interface.is_port else []
    known = port.up and port.speed_mbps
    used = [f"{round(percent)}%" if known else "-%" for percent in (count.in_percent, count.out_percent)]
    return [
        *history,
        "Last clearing of counters: Never",
        f" Last 300 seconds input: {count.in_pps} packets/sec {count.in_bps // 8} bytes/sec {used[0]}",
        f" Last 300 seconds output: {count.out_pps} packets/sec {count.out_bps // 8} bytes/sec {used[1]}",
        *_totals("Input", count.in_packets, count.in_bytes, count.in_broadcasts, count.in_multicasts),
        f" Input:  {count.in_errors} input errors, 0 runts, {count.in_giants} giants, 0 throttles",
        f"         {count.in_crc} CRC, 0 frame, - overruns, 0 aborts",
        "         - ignored, - parity errors",
        *_totals("Output", count.out_packets, count.out_bytes, count.out_broadcasts, count.out_multicasts),
        f" Output: {count.out_drops} output errors, - underruns, {count.out_drops} buffer failures",
        "         0 aborts, 0 deferred, 0 collisions, 0 late collisions",
        "         0 lost carrier, - no carrier",
    ]


def _totals(direction: str, packets: int, size: int, broadcasts: int, multicasts: int) -> list[str]:
    unicasts = max(packets - broadcasts - multicasts, 0)
    kinds = f"         {unicasts} unicasts, {broadcasts} broadcasts, {multicasts} multicasts, 0 pauses"
    total, normal = f" {direction} (total):", f" {direction} (normal):"
    return [
        f"{total:16} {packets} packets, {size} bytes",
        kinds,
        f"{normal:17} {packets} packets, - bytes",
        kinds,
    ]


def _logical_traffic(count: Counters) -> list[str]:
    rates = ("input", count.in_bps, count.in_pps), ("output", count.out_bps, count.out_pps)
    return [
        *(
            f"Last 300 seconds {way} rate: {bps // 8} bytes/sec, {bps} bits/sec, {pps} packets/sec"
            for way, bps, pps in rates
        ),
        f"Input: {count.in_packets} packets, {count.in_bytes} bytes, 0 drops",
        f"Output: {count.out_packets} packets, {count.out_bytes} bytes, {count.out_drops} drops",
    ]
