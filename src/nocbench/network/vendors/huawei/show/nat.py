"""Address translation."""

from collections.abc import Iterator

from nocbench.network.forwarding.translation import public_address
from nocbench.network.model.matching import PROTOCOLS
from nocbench.network.model.nat import SourceNat, StaticNat
from nocbench.network.vendors.base import Context
from nocbench.network.vendors.huawei.words import ip
from nocbench.network.vendors.layout import lines, row
from nocbench.network.vendors.rule_words import VRP_PORTS


def _outbound_cells(context: Context, nat: SourceNat) -> tuple[str, str]:
    if nat.pool:
        return nat.pool, "pat" if nat.overload else "no-pat"
    address = context.node.ports[nat.interface].address
    return ip(address.address if address else 0), "easyip"


def nat(context: Context) -> str:
    names = {each.name for each in context.interfaces()}
    rows = [
        " " + row((28, -6, -31, -10), nat.interface, nat.acl, *_outbound_cells(context, nat))
        for nat in context.device.source_nats
        if nat.interface in names
    ]
    head, rule = " Interface                     Acl     Address-group/IP/Interface      Type", " " + "-" * 74
    return lines(" NAT Outbound Information:", rule, head, rule, rows, rule, f"  Total : {len(rows)}")


def _port(nat: StaticNat, port: int | None) -> str:
    name = VRP_PORTS.get(nat.protocol or "", {}).get(port) if port else "any"
    return f"{port or 0}{f'({name})' * bool(name)}"


def _server(context: Context, nat: StaticNat) -> Iterator[str]:
    public = ip(nat.public) if nat.public else nat.public_interface or "current-interface"
    real = "" if nat.public else f" (Real IP : {ip(public_address(context.node, nat))})"
    yield from [f"    {'Server name':19}: {nat.name}"] * bool(nat.name)
    yield f"    {'Global IP/Port':19}: {public}/{_port(nat, nat.public_port)}{real}"
    yield f"    {'Inside IP/Port':19}: {ip(nat.private)}/{_port(nat, nat.private_port or nat.public_port)}"
    yield f"    Protocol : {f'{PROTOCOLS[nat.protocol]}({nat.protocol})' if nat.protocol else 'any'}"
    yield from (f"    {label:19}: ----" for label in ("VPN instance-name", "Acl number", "Vrrp id"))
    yield from [f"    Netmask  : {ip(-1 << 32 - nat.length & 0xFFFFFFFF)}"] * (not nat.server)
    yield from ("    Description : ----", "")


def nat_servers(context: Context) -> str:
    static, previous = bool(context.get("static")), None
    found = ["  Static Nat Information:"] if static else ["", "  Nat Server Information:"]
    entries = sorted(
        (each for each in context.device.static_nats if each.server != static),
        key=lambda each: each.interface,
    )
    for nat in entries:
        found += [f"  Interface  : {nat.interface or 'global'}"] * (nat.interface != previous)
        found += _server(context, nat)
        previous = nat.interface
    return lines(found, f"  Total :    {len(entries)}")


def nat_pools(context: Context) -> str:
    pools, rule = context.device.nat_pools, " " + "-" * 38
    rows = (
        " " + row((7, -16, -16), name, ip(each.first), ip(each.last))
        for name in sorted(pools, key=lambda name: name.zfill(8))
        for each in pools[name].ranges
    )
    head = " Index   Start-address      End-address"
    return lines(" NAT Address-Group Information:", rule, head, rule, rows, rule, f"  Total : {len(pools)}")


def nat_sessions(context: Context) -> str:
    blocks, total = [], 0
    for session in context.converged.sessions(context.device.name):
        old, new = session.packet, session.translated
        if new is not None:
            total += session.alike
            blocks.append(f"""\
     Protocol          : {old.protocol.upper()}({PROTOCOLS.get(old.protocol, 0)})
     SrcAddr  Port Vpn : {ip(old.source):16}{old.source_port}
     DestAddr Port Vpn : {ip(old.destination):16}{old.destination_port}
     NAT-Info
       New SrcAddr     : {ip(new.source) if new.source != old.source else "----"}
       New SrcPort     : {new.source_port if new.source != old.source else "----"}
       New DestAddr    : {ip(new.destination) if new.destination != old.destination else "----"}
       New DestPort    : {new.destination_port if new.destination_port != old.destination_port else "----"}
""")
    return lines("  NAT Session Table Information:", "", blocks, f"  Total : {total}")
