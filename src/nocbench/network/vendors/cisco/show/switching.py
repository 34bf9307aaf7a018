"""VLANs, trunks, VTP and the MAC table."""

from nocbench.network.model.interfaces import Interface, InterfaceKind
from nocbench.network.model.switching import Vtp
from nocbench.network.protocols.bpdus import forwards
from nocbench.network.protocols.trunks import switchport_of, vlans_of
from nocbench.network.vendors.base import Context, RefusedError, in_order
from nocbench.network.vendors.cisco.config.implied import carriers
from nocbench.network.vendors.cisco.show.interfaces import selected
from nocbench.network.vendors.cisco.words import ALL_VLANS, ip, listed, mac, present, short, vlan_list
from nocbench.network.vendors.layout import lines, row, table

_MAC_TABLE_SIZE = 32768
_RESERVED = {1002: "fddi-default", 1003: "token-ring-default", 1004: "fddinet-default", 1005: "trnet-default"}


def vlan_names(ctx: Context) -> dict[int, str]:
    named = dict.fromkeys(carriers(ctx.device), "") | vlans_of(ctx.node) | {1: "default"}
    return {number: name or f"VLAN{number:04}" for number, name in sorted(named.items())}


def vlan_brief(ctx: Context) -> str:
    wanted, found = ctx.get("vlan"), []
    ports = [
        (short(each.name), port)
        for each in listed(ctx.device)
        if (port := switchport_of(ctx.node, each.name))
    ]
    for number, name in sorted((_RESERVED | vlan_names(ctx)).items()):
        if wanted in (None, number):
            members = [text for text, port in ports if port.carries(number) and (wanted or not port.trunk)]
            first, *rest = [", ".join(members[at : at + 3]) for at in range(0, len(members), 3)] or [""]
            found.append(
                row((5, 33, 10), number, name[:32], "act/unsup" if number in _RESERVED else "active", first)
            )
            found += [" " * 48 + text for text in rest]
    if not found:
        raise RefusedError(f"VLAN id {wanted} not found in current VLAN database")
    return lines(
        "\nVLAN Name                             Status    Ports",
        "---- -------------------------------- --------- -------------------------------",
        found,
    )


def vlans(ctx: Context) -> str:
    return lines(
        vlan_brief(ctx),
        "\nVLAN Type  SAID       MTU   Parent RingNo BridgeNo Stp  BrdgMode Trans1 Trans2",
        "---- ----- ---------- ----- ------ ------ -------- ---- -------- ------ ------",
        (
            f"{number:<4} enet  {100000 + number:<10} 1500  -      -      -        -    -        0      0"
            for number in vlan_names(ctx)
            if ctx.get("vlan") in (None, number)
        ),
    )


def _switchport(ctx: Context, interface: Interface) -> list[str]:
    port = ctx.device.interfaces.get(interface.bundle, interface).switchport
    if port is None:
        return [f"Name: {short(interface.name)}", "Switchport: Disabled", ""]
    names, operating = vlan_names(ctx), switchport_of(ctx.node, interface.bundle or interface.name) or port
    mode = "trunk" if operating.trunk else "static access"
    voice = port.voice_vlan and f"{port.voice_vlan} ({names.get(port.voice_vlan, 'Inactive')})"
    access, native = (port.other_vlan, port.vlan) if port.trunk else (port.vlan, port.other_vlan)
    member = f" (member of bundle {short(interface.bundle)})" if interface.bundle else ""
    every = len(port.allowed) == len(ALL_VLANS) or not (port.trunk or port.allowed)
    return [
        f"Name: {short(interface.name)}",
        "Switchport: Enabled",
        f"Administrative Mode: {f'dynamic {port.dynamic}' if port.dynamic else mode}",
        f"Operational Mode: {mode + member if ctx.node.ports[interface.name].up else 'down'}",
        "Administrative Trunking Encapsulation: dot1q",
        f"Negotiation of Trunking: {'On' if port.dynamic or (port.trunk and port.sends_dtp) else 'Off'}",
        f"Access Mode VLAN: {access} ({names.get(access, 'Inactive')})",
        f"Trunking Native Mode VLAN: {native} ({names.get(native, 'Inactive')})",
        "Administrative Native VLAN tagging: disabled",
        f"Voice VLAN: {voice or 'none'}",
        "Operational private-vlan: none",
        f"Trunking VLANs Enabled: {'ALL' if every else vlan_list(filter(None, port.allowed)).upper()}",
        "Pruning VLANs Enabled: 2-1001",
        "Capture Mode Disabled",
        "Capture VLANs Allowed: ALL\n",
        "Protected: false",
        "Appliance trust: none\n",
    ]


def port_vlans(ctx: Context) -> str:
    ports = [each for each in selected(ctx) if each.is_port or each.switchport]
    return lines(*(_switchport(ctx, each) for each in ports)).rstrip()


def trunks(ctx: Context) -> str:
    trunks = [
        (each.name, port)
        for each in selected(ctx)
        if (port := switchport_of(ctx.node, each.name)) and port.trunk and ctx.node.ports[each.name].up
    ]
    if not trunks:
        return ""
    allowed = {name: port.allowed for name, port in trunks}
    active = {name: [vlan for vlan in vlan_names(ctx) if vlan in vlans] for name, vlans in allowed.items()}
    forwarding = {
        name: [vlan for vlan in vlans if forwards(ctx.node, name, vlan)] for name, vlans in active.items()
    }
    found = ["\nPort        Mode             Encapsulation  Status        Native vlan"]
    found += table(
        (12, 17, 15, 14),
        ((short(name), port.dynamic or "on", "802.1q", "trunking", port.vlan) for name, port in trunks),
    )
    for title, lists in (
        ("allowed on trunk", allowed),
        ("allowed and active in management domain", active),
        ("in spanning tree forwarding state and not pruned", forwarding),
    ):
        found += [
            f"\nPort        Vlans {title}",
            *(row((12,), short(n), vlan_list(v)) for n, v in lists.items()),
        ]
    return lines(found)


def mac_table(ctx: Context) -> str:
    port, rows = ctx.interface(), []
    for entry in sorted(ctx.mac_table(), key=lambda entry: (entry.vlan, entry.mac)):
        kind = "static" if entry.kind == "static" else "dynamic"
        fits = ctx.get("vlan") in (None, entry.vlan) and ctx.mac() in (None, entry.mac)
        if fits and ctx.get("kind") in (None, kind) and (port is None or port.name == entry.port):
            rows.append(
                f"{entry.vlan:4}    {mac(entry.mac)}    {kind.upper():12}{short(entry.port) or 'nve1'}"
            )
    if ctx.get("totals"):
        static = sum("STATIC" in each for each in rows)
        return lines(
            f"\nTotal Dynamic Address Count  : {len(rows) - static}",
            f"Total Static  Address Count  : {static}",
            f"Total Mac Address In Use     : {len(rows)}",
            f"Total Mac Address Space Available: {_MAC_TABLE_SIZE - len(rows)}",
        )
    return lines(
        "          Mac Address Table",
        "-------------------------------------------\n",
        "Vlan    Mac Address       Type        Ports",
        "----    -----------       --------    -----",
        rows,
        f"Total Mac Addresses for this criterion: {len(rows)}" if rows else None,
    )


def vtp(ctx: Context) -> str:
    """A switch without VTP settings keeps its VLANs in its configuration, as a transparent one does."""
    vtp = ctx.device.vtp or Vtp("transparent")
    revision = len(vlans_of(ctx.node)) if ctx.node.vtp_domain else 0
    return lines(
        "VTP Version capable             : 1 to 3",
        f"VTP version running             : {vtp.version}",
        f"VTP Domain Name                 : {ctx.node.vtp_domain or vtp.domain}",
        f"VTP Pruning Mode                : {'Enabled' if vtp.pruning else 'Disabled'}",
        "VTP Traps Generation            : Disabled",
        f"Device ID                       : {mac(ctx.device.base_mac)}",
        "\nFeature VLAN:",
        "--------------",
        f"VTP Operating Mode                : {vtp.mode.title()}",
        "Maximum VLANs supported locally   : 1005",
        f"Number of existing VLANs          : {len(_RESERVED | vlan_names(ctx))}",
        f"Configuration Revision            : {revision}",
    )


def subinterfaces(ctx: Context) -> str:
    found: list[str] = []
    tagged = [each for each in in_order(ctx.device, InterfaceKind.SUBINTERFACE) if each.vlan]
    for vlan in sorted({each.vlan or 0 for each in tagged if ctx.get("vlan") in (None, each.vlan)}):
        found += [
            f"\nVLAN ID: {vlan} (IEEE 802.1Q Encapsulation)",
            f"\nVLAN trunk interfaces for VLAN ID {vlan}:",
        ]
        for each in (each for each in tagged if each.vlan == vlan):
            counters = ctx.converged.counters(ctx.device.name, each.name)
            found += present(
                f"\n{each.name}\n",
                each.address and f"{'IP':>23}: {ip(each.address.address)}\n",
                f"      Total {counters.in_packets} packets, {counters.in_bytes} bytes input",
                f"      Total {counters.out_packets} packets, {counters.out_bytes} bytes output",
            )
    return lines(found) or "No Virtual LANs configured."
