"""VLANs, MAC tables and ARP."""

from textwrap import wrap

from nocbench.network.forwarding.observations import ArpEntry
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.interfaces import InterfaceKind, Switchport
from nocbench.network.vendors.base import Context, RefusedError
from nocbench.network.vendors.campus import snooped_bindings
from nocbench.network.vendors.h3c import words
from nocbench.network.vendors.h3c.show.common import NO_VRF, blocks, tunnel_name
from nocbench.network.vendors.h3c.show.interface_detail import passing
from nocbench.network.vendors.layout import lines, row, table
from nocbench.network.vendors.selection import flapping, vlans_of
from nocbench.network.vendors.vrp_like.text import mac, vlan_runs


def switchports(context: Context) -> dict[str, Switchport]:
    device = context.device
    found = {name: words.switchport_of(device, each) for name, each in device.interfaces.items()}
    return {name: port for name in sorted(found, key=words.port_order) if (port := found[name])}


def _port_list(title: str, ports: list[str]) -> list[str]:
    if not ports:
        return [f" {title:15} None"]
    pairs = (ports[start : start + 2] for start in range(0, len(ports), 2))
    return [f" {title}", *("    " + row((30,), *pair) for pair in pairs)]


def _vlan_block(context: Context, vlan: int, name: str, ports: dict[str, Switchport]) -> list[str]:
    routed = words.gateway_of(context.device, vlan, InterfaceKind.VLAN)
    address = context.node.ports[routed.name].address if routed else None
    members = {name: port.is_untagged(vlan) for name, port in ports.items() if port.carries(vlan)}
    return [
        f" VLAN ID: {vlan}",
        " VLAN type: Static",
        f" Route interface: {'Configured' if routed else 'Not configured'}",
        *(
            [f" IPv4 address: {ip(address.address)}", f" IPv4 subnet mask: {ip(address.mask)}"]
            if address
            else []
        ),
        f" Description: VLAN {vlan:04}",
        f" Name: {name}",
        *_port_list("Tagged ports:", [port for port, untagged in members.items() if not untagged]),
        *_port_list("Untagged ports:", [port for port, untagged in members.items() if untagged]),
    ]


def vlans(context: Context) -> str:
    shown = {
        vlan: name for vlan, name in vlans_of(context.device).items() if context.get("vlan") in (None, vlan)
    }
    if not shown:
        raise RefusedError("This VLAN does not exist.")
    ports = switchports(context)
    return blocks(_vlan_block(context, vlan, name, ports) for vlan, name in shown.items())


def vlan_brief(context: Context) -> str:
    every = vlans_of(context.device)
    if context.get("summary"):
        listed = ", ".join(["1(default)", *vlan_runs(every.keys() - {1}, "-")])
        return lines(f" Total VLANs: {len(every)}", " The VLANs include:", f" {listed}")
    rows = []
    ports = switchports(context)
    for vlan, name in every.items():
        members = "  ".join(words.short(each) for each, port in ports.items() if port.carries(vlan))
        first, *others = wrap(members, 36) or [""]
        rows += [row((10, 33), vlan, name, first), *(" " * 43 + line for line in others)]
    return lines(
        "Brief information about all VLANs:",
        "Supported Minimum VLAN ID: 1",
        "Supported Maximum VLAN ID: 4094",
        "Default VLAN ID: 1",
        row((10, 33), "VLAN ID", "Name", "Port"),
        rows,
    )


def _hybrid_ports(context: Context) -> str:
    rows = []
    for name, port in switchports(context).items():
        if port.untagged is not None:
            lead: tuple[object, ...] = words.short(name), port.vlan
            for title, untagged in (("Tagged:  ", False), ("Untagged:", True)):
                if vlans := [each for each in passing(context, port) if port.is_untagged(each) == untagged]:
                    rows.append(row((22, 8), *lead, title + ", ".join(vlan_runs(vlans, "-"))))
                    lead = "", ""
    return lines(row((22, 8), "Interface", "PVID", "VLAN Passing"), rows)


def snooping(context: Context) -> str:
    rows = [
        (
            ip(each.lease.address.address),
            mac(each.lease.mac),
            each.left_s,
            each.vlan,
            "N/A",
            words.short(each.port),
        )
        for each in snooped_bindings(context)
    ]
    head, *body = table((16, 15, 13, 6, 6), rows, "IP address|MAC address|Lease|VLAN|SVLAN|Interface", 1)
    rule = " " + " ".join("=" * width for width in (15, 14, 12, 5, 5, 17))
    return lines(f" {len(rows)} DHCP snooping entries found.", [head, rule, *body] if rows else None)


def trunks(context: Context) -> str:
    if context.get("hybrid"):
        return _hybrid_ports(context)
    rows = [
        row((22, 8), words.short(name), port.vlan, ", ".join(vlan_runs(passing(context, port), "-")))
        for name, port in switchports(context).items()
        if port.trunk and port.untagged is None
    ]
    return lines(row((22, 8), "Interface", "PVID", "VLAN Passing"), rows)


def mac_table(context: Context) -> str:
    widths = 17, 11, 17, 25
    named, wanted = context.interface(), context.mac()
    rows = []
    for entry in context.mac_table():
        asked = context.get("vlan") in (None, entry.vlan) and context.get("kind") in (None, entry.kind)
        if asked and wanted in (None, entry.mac) and (not named or named.name == entry.port):
            state = {"dynamic": "Learned", "static": "Static", "evpn": "EVPN"}[entry.kind]
            port = words.short(entry.port) or tunnel_name(context, entry.vtep)
            rows.append(
                row(widths, mac(entry.mac), entry.vlan, state, port, "Y" if state == "Learned" else "N")
            )
    return lines(row(widths, "MAC Address", "VLAN ID", "State", "Port/Nickname", "Aging"), rows)


def mac_flapping(context: Context) -> str:
    rows = []
    for event in flapping(context):
        ports = words.short(event.other), words.short(event.subject)
        last, moves = (
            f"{context.time(event.age_s):%Y-%m-%d %H:%M:%S}",
            context.tally(900, 60000, "moves", event.mac),
        )
        rows.append((mac(event.mac or 0), event.number, *ports, last, moves))
    body = table((15, 5, 14, 14, 21), rows, "MAC address|VLAN|Current port|Source port|Last time|Times")
    return lines(body, f"--- {len(rows)} MAC address moving records found ---")


def _is_asked_for(context: Context, entry: ArpEntry, interface: str | None) -> bool:
    return (
        entry.kind != "own"
        and interface in (None, entry.interface, entry.port)
        and context.get("kind") in (None, entry.kind)
        and context.get("vlan") in (None, entry.vlan)
        and context.get("vrf") in (None, entry.vrf)
        and context.get("address") in (None, ip(entry.address))
    )


def arp(context: Context) -> str:
    context.vrf(NO_VRF)
    named = context.interface()
    widths = 16, 15, 11, 25, 6
    learnt = context.mac_table() if context.node.vxlan_tunnels else []
    tunnels = {entry.mac: tunnel_name(context, entry.vtep) for entry in learnt if entry.vtep}
    rows = []
    for entry in context.arp_table():
        if _is_asked_for(context, entry, named.name if named else None):
            domain = entry.vlan in context.device.bridge_domains and entry.interface.startswith("Vsi")
            place = words.vsi_name(entry.vlan) if entry.vlan and domain else entry.vlan or "--"
            aging = (
                ("--", "S")
                if entry.kind == "static"
                else (context.countdown(60, 1200, "arp", entry.address), "D")
            )
            port = tunnels.get(entry.mac) or words.short(entry.port or entry.interface) or "--"
            rows.append(row(widths, ip(entry.address), mac(entry.mac), place, port, *aging))
    return lines(
        "  Type: S-Static   D-Dynamic   O-Openflow   R-Rule   M-Multiport  I-Invalid",
        row(widths, "IP address", "MAC address", "VLAN/VSI", "Interface", "Aging", "Type"),
        rows,
    )
