"""ARP and IPv6 neighbours."""

from nocbench.network.vendors.base import Context
from nocbench.network.vendors.campus import ipv6_neighbors_of
from nocbench.network.vendors.cisco.words import ip, mac, short
from nocbench.network.vendors.layout import lines


def arp(ctx: Context) -> str:
    vrf, only, rows = ctx.vrf("% Invalid VRF name {}"), ctx.interface(), []
    for entry in sorted(ctx.arp_table()):
        if (
            entry.vrf == vrf
            and ctx.address() in (None, entry.address)
            and (not only or only.name == entry.interface)
        ):
            age = ctx.count_up(0, 239, "arp", entry.address, unit_s=60) if entry.kind == "dynamic" else "-"
            name = "" if entry.kind == "static" else entry.interface
            rows.append(
                f"Internet  {ip(entry.address):16} {age:>7}   {mac(entry.mac)}  ARPA   {name}".rstrip()
            )
    return (
        lines("Protocol  Address          Age (min)  Hardware Addr   Type   Interface", rows) if rows else ""
    )


def ipv6_neighbors(ctx: Context) -> str:
    rows = [
        f"{ip(address).upper():41} {0:3} {mac(far)}  REACH {short(name)}"
        for name, address, far in ipv6_neighbors_of(ctx)
    ]
    return lines(f"{'IPv6 Address':41} Age Link-layer Addr State Interface", rows) if rows else ""
