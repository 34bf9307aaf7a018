"""LLDP, ARP and IPv6 neighbours."""

from nocbench.network.forwarding.observations import ArpEntry
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import InterfaceKind
from nocbench.network.model.platforms import Feature
from nocbench.network.protocols.records import End
from nocbench.network.vendors.base import Context, RefusedError, chassis_mac, in_order
from nocbench.network.vendors.campus import ipv6_neighbors_of
from nocbench.network.vendors.huawei.show.common import NO_VRF, RULE, yes
from nocbench.network.vendors.huawei.show.system import software
from nocbench.network.vendors.huawei.words import ip, is_vrp8, short
from nocbench.network.vendors.layout import lines, row
from nocbench.network.vendors.vrp_like.text import mac

_ARP_TYPES = {"own": "I -", "dynamic": "D-0", "static": "S-0"}


def _lldp_ports(context: Context) -> list[str]:
    if not context.device.lldp:
        raise RefusedError("Error: Global LLDP is not enabled.")
    return [each.name for each in context.interfaces() if each.kind is InterfaceKind.PHYSICAL]


def _expiry(context: Context, port: str) -> int:
    return context.countdown(91, 119, "lldp", port)


def lldp_brief(context: Context) -> str:
    seen = [(port, context.node.lldp[port]) for port in _lldp_ports(context) if port in context.node.lldp]
    if is_vrp8(context.device):
        widths = (24, -11, 31)
        head = lines(
            "Local Interface         Exptime(s) Neighbor Interface             Neighbor Device", "-" * 85
        )
        return lines(
            head, (row(widths, port, _expiry(context, port), far.interface, far.device) for port, far in seen)
        )
    widths = (17, 25, 26)
    return lines(
        row(widths, "Local Intf", "Neighbor Dev", "Neighbor Intf", "Exptime(s)"),
        (
            row(widths, short(port), far.device, short(far.interface), _expiry(context, port))
            for port, far in seen
        ),
    )


def _description(device: Device) -> list[str]:
    spec = device.spec
    if device.vendor == "huawei":
        return [f"Huawei {spec.model}", *software(device)]
    if device.vendor == "cisco":
        return [
            f"Cisco IOS Software [Cupertino], {spec.model} Software, Version "
            f"{spec.software}, RELEASE SOFTWARE (fc1)"
        ]
    if device.vendor == "h3c":
        return [f"H3C Comware Platform Software, Software Version {spec.software}", f"H3C {spec.model}"]
    return [f"Debian GNU/Linux 12 (bookworm) Linux {spec.software} {spec.model}"]


def _neighbor(context: Context, port: str, end: End) -> str:
    far = context.far(end.device)
    device, interface = far.device, far.device.interfaces[end.interface]
    switchport = device.interfaces.get(interface.bundle, interface).switchport
    kinds = (InterfaceKind.LOOPBACK, InterfaceKind.VLAN, InterfaceKind.PHYSICAL)
    addresses = [found for each in in_order(device, *kinds) if (found := far.ports[each.name].address)]
    roles = (("bridge", Feature.SWITCHING), ("router", Feature.ROUTING))
    capabilities = " ".join(word for word, feature in roles if device.has(feature)) or "stationOnly"
    return f"""\
Neighbor index :1
Chassis type   :MAC address
Chassis ID     :{mac(chassis_mac(far))}
Port ID type   :Interface name
Port ID        :{end.interface}
Port description    :{interface.description or end.interface}
System name         :{end.device}
System description  :{lines(_description(device))}
System capabilities supported   :{capabilities}
System capabilities enabled     :{capabilities}
Management address type  :{"ipv4" if addresses else "all802"}
Management address value :{ip(addresses[0].address) if addresses else mac(chassis_mac(far))}
Expired time   :{_expiry(context, port)}s

Port VLAN ID(PVID)  :{switchport.vlan if switchport else 0}

Auto-negotiation supported    :Yes
Auto-negotiation enabled      :Yes
OperMau   :speed({context.node.ports[port].speed_mbps})/duplex(Full)

Link aggregation supported:Yes
Link aggregation enabled :{yes(interface.bundle)}
Aggregation port ID      :{far.ports[interface.bundle].index if interface.bundle in far.ports else 0}

Maximum frame Size       :{(switchport and switchport.max_frame) or device.spec.max_frame}"""


def lldp_detail(context: Context) -> str:
    blocks = []
    for port in _lldp_ports(context):
        end = context.node.lldp.get(port)
        blocks.append(
            f"{port} has 1 neighbor(s):\n\n{_neighbor(context, port, end)}"
            if end
            else f"{port} has 0 neighbor(s)"
        )
    return "\n\n".join(blocks)


def _arp_entries(context: Context) -> list[ArpEntry]:
    named, address = context.interface(), context.address()
    vrf = context.vrf(NO_VRF) if context.get("vrf") else None
    return [
        entry
        for entry in context.arp_table()
        if (named is None or named.name in (entry.interface, entry.port))
        and address in (None, entry.address)
        and vrf in (None, entry.vrf)
        and context.get("kind", entry.kind) == entry.kind
    ]


def _arp_cells(context: Context, entry: ArpEntry) -> tuple[object, ...]:
    expiry = context.countdown(2, 20, "arp", entry.address, unit_s=60) if entry.kind == "dynamic" else ""
    return (
        ip(entry.address),
        mac(entry.mac),
        expiry,
        _ARP_TYPES[entry.kind],
        short(entry.port or entry.interface) or "-",
    )


def _arp_totals(entries: list[ArpEntry]) -> str:
    count = {kind: sum(entry.kind == kind for entry in entries) for kind in _ARP_TYPES}
    return (
        f"Total:{len(entries):<10}Dynamic:{count['dynamic']:<8}"
        f"Static:{count['static']:<6}Interface:{count['own']}"
    )


def arp(context: Context) -> str:
    entries, rows = _arp_entries(context), []
    for entry in entries:
        rows.append(row((16, 16, 10, 12, 15), *_arp_cells(context, entry), entry.vrf))
        if entry.vlan and entry.kind != "own":
            rows.append(f"{entry.vlan:46}/-")
    head = "IP ADDRESS      MAC ADDRESS     EXPIRE(M) TYPE        INTERFACE      VPN-INSTANCE"
    return lines(head, f"{'':42}VLAN/CEVLAN", RULE, rows, RULE, _arp_totals(entries))


def arp_brief(context: Context) -> str:
    entries = _arp_entries(context)
    rows = (
        row(
            (16, 15, 10, 6, 23),
            *_arp_cells(context, each),
            f"{each.vlan}/-" if each.vlan and each.kind != "own" else "",
        )
        for each in entries
    )
    head = "IP ADDRESS      MAC ADDRESS    EXPIRE(M) TYPE  INTERFACE           VLAN/CEVLAN"
    return lines(head, RULE, rows, RULE, _arp_totals(entries))


def ipv6_neighbors(context: Context) -> str:
    blocks = [
        f"""\
IPv6 Address : {ip(address)}
Link-layer   : {mac(far_mac):35}State : REACH
Interface    : {short(name):35}Age   : 00h{context.between(0, 19, "nd", address):02}m{address % 60:02}s
VLAN         : -                                  CEVLAN: -
VPN name     :                                    Is Router: TRUE
Secure FLAG  : UN-SECURE
"""
        for name, address, far_mac in ipv6_neighbors_of(context)
    ]
    return lines(RULE, blocks, RULE, f"Total: {len(blocks):<8}Dynamic: {len(blocks):<8}Static: 0")
