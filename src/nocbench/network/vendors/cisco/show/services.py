"""DHCP, access lists and NAT."""

import re

from nocbench.network.protocols.records import Lease
from nocbench.network.vendors.base import Context
from nocbench.network.vendors.cisco.show.interfaces import selected
from nocbench.network.vendors.cisco.words import ip
from nocbench.network.vendors.layout import lines, table
from nocbench.network.vendors.pools import excluded_count


def _leases(ctx: Context) -> list[Lease]:
    own = (lease for lease in ctx.converged.state.leases.values() if lease.server == ctx.device.name)
    return sorted(own, key=lambda lease: lease.address)


def dhcp_pools(ctx: Context) -> str:
    found = []
    for name, pool in ctx.device.dhcp_pools.items():
        if ctx.get("name") not in (None, name):
            continue
        leased = sum(lease.pool == name for lease in _leases(ctx))
        total = max(pool.network.wildcard - 1, 0) if pool.network else 0
        found += [
            f"\nPool {name} :",
            " Utilization mark (high/low)    : 100 / 0",
            " Subnet size (first/next)       : 0 / 0",
            f" Total addresses                : {total}",
            f" Leased addresses               : {leased}",
            f" Excluded addresses             : {excluded_count(ctx.device, pool)}",
            " Pending event                  : none",
        ]
        if pool.network and total:
            first, last = ip(pool.network.network.address + 1), ip(pool.network.broadcast - 1)
            found += [
                " 1 subnet is currently in the pool :",
                " Current index        IP address range                    Leased addresses",
                f" {first:20} {first:16} - {last:16} {leased}",
            ]
    return lines(found)


def dhcp_leases(ctx: Context) -> str:
    rows = []
    for lease in _leases(ctx):
        client, days = f"01{lease.mac:012x}", ctx.device.dhcp_pools[lease.pool].lease_days
        ends = ctx.time(-ctx.countdown(days * 43200, days * 86400, "lease", lease.mac))
        rows.append(
            (
                ip(lease.address.address),
                ".".join(re.findall("..?.?.?", client)),
                f"{ends:%b %d %Y %I:%M %p}",
                "Automatic",
            )
        )
    head = [
        ("IP address", "Client-ID/", "Lease expiration", "Type"),
        ("", "Hardware address/"),
        ("", "User name"),
    ]
    return lines("Bindings from all pools not associated with VRF:", table((20, 24, 24), [*head, *rows]))


def dhcp_relay(ctx: Context) -> str:
    rows = [
        ("" if at else each.name, ip(server), 0, each.vrf or "None", "Unknown")
        for each in selected(ctx)
        for at, server in enumerate(each.dhcp_relays)
    ]
    return lines(
        table((27, 16, 7, 16), [("Interface", "Helper-Address", "VPN VRG", "Name", "VRG State"), *rows])
    )
