"""VLANs and MAC addresses."""

from collections.abc import Iterator

from nocbench.network.forwarding.observations import MacEntry
from nocbench.network.model.interfaces import InterfaceKind, Switchport
from nocbench.network.vendors.base import Context, RefusedError, in_order
from nocbench.network.vendors.campus import snooped_bindings
from nocbench.network.vendors.huawei.show.common import WIDE_RULE, stamp
from nocbench.network.vendors.huawei.words import ip, short
from nocbench.network.vendors.layout import lines, ranges, row, table
from nocbench.network.vendors.selection import flapping, vlans_of
from nocbench.network.vendors.vrp_like.text import mac, vlan_ranges

_RULE = "-" * 79
_PORTS = (InterfaceKind.PHYSICAL, InterfaceKind.WIRELESS, InterfaceKind.BUNDLE)


def _switchports(context: Context) -> list[tuple[str, Switchport]]:
    return [(each.name, each.switchport) for each in in_order(context.device, *_PORTS) if each.switchport]


def _member_lines(context: Context, vlan: int, *, label: str, across: int) -> Iterator[str]:
    carrying = [(name, port) for name, port in _switchports(context) if port.carries(vlan)]
    for mode, untagged in (("UT:", True), ("TG:", False)):
        cells = [
            f"{short(name)}({'U' if context.node.ports[name].up else 'D'})"
            for name, port in carrying
            if port.is_untagged(vlan) == untagged
        ]
        for at in range(0, len(cells), across):
            yield ("   " if at else mode) + label + row((16,) * across, *cells[at : at + across])


def _beside(first: str, rest: list[str]) -> list[str]:
    return [((" " * len(first) if at else first) + line).rstrip() for at, line in enumerate(rest or [""])]


def vlans(context: Context) -> str:
    shown, wanted = vlans_of(context.device), context.get("vlan")
    if wanted is not None:
        if wanted not in shown:
            raise RefusedError("Error: The VLAN does not exist.")
        shown = {wanted: shown[wanted]}
    members = [
        line
        for vlan in shown
        for line in _beside(f"{vlan:<5}common  ", list(_member_lines(context, vlan, label="", across=4)))
    ]
    return lines(
        None if wanted else f"The total number of VLANs is: {len(shown)}",
        WIDE_RULE,
        "U: Up;         D: Down;         TG: Tagged;         UT: Untagged;",
        "MP: Vlan-mapping;               ST: Vlan-stacking;",
        "#: ProtocolTransparent-vlan;    *: Management-vlan;",
        WIDE_RULE,
        "",
        "VID  Type    Ports",
        WIDE_RULE,
        (line if "(" in line else f"{line}  " for line in members),
        "",
        "VID  Status  Property      MAC-LRN Statistics Description",
        WIDE_RULE,
        (f"{vlan:<5}enable  default       enable  disable    {name}" for vlan, name in shown.items()),
    )


def vlan_brief(context: Context) -> str:
    shown = vlans_of(context.device)
    if context.get("summary"):
        return lines(
            "Static VLAN:",
            f"Total {len(shown)} static VLAN.",
            f"  {vlan_ranges(shown)}",
            "",
            "Dynamic VLAN:",
            "Total 0 dynamic VLAN.",
            "",
            "Reserved VLAN:",
            "Total 0 reserved VLAN.",
        )
    rows = [
        line if "(" in line else f"{line}  "
        for vlan in shown
        for line in _beside(f"{vlan:<22}enable  ", list(_member_lines(context, vlan, label=" ", across=2)))
    ]
    return lines(
        "U:Up;D:Down;TG:Tagged;UT:Untagged;", "", "VID  Name             Status  Ports", WIDE_RULE, rows
    )


def port_vlans(context: Context) -> str:
    named, rows = context.interface(), []
    for interface in in_order(context.device, InterfaceKind.BUNDLE, *_PORTS[:2]):
        port = interface.switchport
        if named not in (None, interface) or not (port or interface.bundle):
            continue
        if port is None:
            cells: tuple[object, ...] = ("-", 0, "-")
        elif port.untagged is not None:
            cells = ("hybrid", port.vlan, ranges(set(port.allowed) - set(port.untagged), "-") or "-")
        elif port.trunk:
            cells = ("trunk", port.vlan, ranges(port.allowed, "-") or "-")
        else:
            cells = ("hybrid" if interface.kind is InterfaceKind.WIRELESS else "access", port.vlan, "-")
        rows.append(row((28, 13, 6), interface.name, *cells))
    return lines("Port                        Link Type    PVID  Trunk VLAN List", _RULE, rows)


def _wanted(context: Context, entry: MacEntry, port: str | None) -> bool:
    kind = "static" if entry.kind == "static" else "dynamic"
    return (
        context.mac() in (None, entry.mac)
        and context.get("kind", kind) == kind
        and context.get("vlan", entry.vlan) == entry.vlan == context.get("bd", entry.vlan)
        and port in (None, entry.port)
    )


def _mac_row(context: Context, entry: MacEntry) -> str:
    bridged = entry.vlan in context.device.bridge_domains
    domain = f"{entry.vlan}/-/{entry.vlan if bridged else '-'}"
    source = short(entry.port) if entry.port else ip(entry.vtep)
    return row((15, 34, 20), mac(entry.mac), domain, source, "evn" if entry.kind == "evpn" else entry.kind)


def mac_table(context: Context) -> str:
    named = context.interface()
    every = context.mac_table()
    entries = [entry for entry in every if _wanted(context, entry, named.name if named else None)]
    return lines(
        _RULE,
        "MAC Address    VLAN/VSI/BD                       Learned-From        Type",
        _RULE,
        (_mac_row(context, entry) for entry in sorted(entries, key=lambda entry: (entry.vlan, entry.mac))),
        "",
        _RULE,
        f"Total items displayed = {len(entries)}",
    )


def snooping(context: Context) -> str:
    rows = [
        (
            ip(each.lease.address.address),
            mac(each.lease.mac),
            f"{each.vlan:<4}/--  /--",
            short(each.port),
            f"{context.time(-each.left_s):%Y.%m.%d-%H:%M}",
        )
        for each in snooped_bindings(context)
    ]
    if not rows:
        return "Info: The number of dhcp snooping bind-table is zero."
    return lines(
        "DHCP Dynamic Bind-table:",
        "Flags:O - outer vlan ,I - inner vlan ,P - Vlan-mapping",
        "IP Address       MAC Address     VSI/VLAN(O/I/P) Interface      Lease",
        WIDE_RULE,
        table((17, 16, 16, 15), rows),
        WIDE_RULE,
        f"Print count:{len(rows):12}          Total count:{len(rows):12}",
    )


def mac_flapping(context: Context) -> str:
    if not (events := flapping(context)):
        return "Info: There is no MAC address flapping record."
    rows = []
    for event in events:
        moves = context.tally(20000, 65535, "moves", event.number)
        cells = (event.number, mac(event.mac or 0), short(event.subject), short(event.other), moves)
        rows += [
            row((22, 5, 15, 15, 15), f"S:{stamp(context, event.age_s)}", *cells),
            f"E:{stamp(context)}",
            "",
        ]
    return lines(
        " S  : start time",
        " E  : end time",
        "(Q) : quit VLAN",
        "(D) : error down",
        _RULE,
        "Move-Time             VLAN MAC-Address    Original-Port  Move-Ports     MoveNum",
        _RULE,
        rows,
        _RULE,
        f"Total items on slot 0: {len(events)}",
    )
