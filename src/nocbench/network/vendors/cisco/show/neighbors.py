"""What a device has learnt of its links: CEF adjacencies and its own DHCP leases."""

from nocbench.network.vendors.base import Context
from nocbench.network.vendors.cisco.words import ip, mac, present
from nocbench.network.vendors.layout import hms, lines, table


def adjacencies(ctx: Context) -> str:
    named = ctx.interface()
    rows = [
        ("IP", each.interface, f"{ip(each.address)}({ctx.between(7, 19, 'references', each.address)})")
        for each in ctx.arp_table()
        if each.kind != "own" and (named is None or named.name == each.interface)
    ]
    return lines(table((9, 26), [("Protocol", "Interface", "Address"), *rows]))


def dhcp_client(ctx: Context) -> str:
    found: list[str] = []
    for client, lease in ctx.converged.state.leases.items():
        if client.device == ctx.device.name:
            server = ctx.far(lease.server)
            seconds = server.device.dhcp_pools[lease.pool].lease_days * 86400
            own = [address for _, address in server.addresses]
            found += present(
                f"Temp IP addr: {ip(lease.address.address)}  for peer on Interface: {client.interface}",
                f"Temp  sub net mask: {ip(lease.address.mask)}",
                f"   DHCP Lease server: {ip(next(filter(lease.address.holds, own), own[0]))}, state: 5 Bound",
                f"   DHCP transaction id: {ctx.between(0x100, 0x2600, 'dhcp', lease.mac):X}",
                f"   Lease: {seconds} secs,  Renewal: {seconds // 2} secs,  Rebind: {seconds * 7 // 8} secs",
                lease.gateway and f"Temp default-gateway addr: {ip(lease.gateway)}",
                f"   Next timer fires after: {hms(ctx.countdown(60, seconds // 2, 'renewal', lease.mac))}",
                f"   Retry count: 0   Client-ID: {mac(lease.mac)}",
                f"   Hostname: {ctx.device.name}",
            )
    return lines(found)
