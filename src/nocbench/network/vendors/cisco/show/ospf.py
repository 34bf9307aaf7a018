"""OSPF."""

from collections.abc import Iterator
from itertools import groupby

from nocbench.network.forwarding.observations import Lsa, LsaLink
from nocbench.network.protocols.records import OspfInterface, OspfNeighbor, OspfState
from nocbench.network.protocols.routes import RouteType
from nocbench.network.vendors.base import Context, RefusedError
from nocbench.network.vendors.cisco.show.interfaces import headline
from nocbench.network.vendors.cisco.words import ip, present, short, uptime
from nocbench.network.vendors.layout import hms, lines, row, table

_STATES = {"down": "DOWN", "loopback": "LOOP", "p2p": "P2P", "dr": "DR", "bdr": "BDR", "other": "DROTH"}
_LONG_STATES = {"LOOP": "LOOPBACK", "P2P": "POINT_TO_POINT", "DROTH": "DROTHER"}
_KINDS = {
    "router": ("Router Link States", "Router Links", ""),
    "network": ("Net Link States", "Network Links", " (address of Designated Router)"),
    "summary": ("Summary Net Link States", "Summary Links(Network)", " (summary Network Number)"),
    "asbr": ("Summary ASB Link States", "Summary Links(AS Boundary Router)", " (AS Boundary Router address)"),
    "nssa": ("Type-7 AS External Link States", "AS External Link", " (External Network Number )"),
    "external": ("Type-5 AS External Link States", "AS External Link", " (External Network Number )"),
}
_METRIC_TYPES = {1: "Comparable directly to link state metric", 2: "Larger than any link state path"}
_ROUTE_TYPES = {
    RouteType.INTER_AREA: "Inter",
    RouteType.EXTERNAL: "Ext2",
    RouteType.EXTERNAL_1: "Ext1",
    RouteType.NSSA_1: "NSSA1",
    RouteType.NSSA_2: "NSSA2",
}
_LINKS = {
    "p2p": ("another Router (point-to-point)", "Neighboring Router ID", "Router Interface address"),
    "transit": ("a Transit Network", "Designated Router address", "Router Interface address"),
    "virtual": ("a Virtual Link", "Neighboring Router ID", "Router Interface address"),
    "stub": ("a Stub Network", "Network/subnet number", "Network Mask"),
}


def processes(ctx: Context) -> list[OspfState]:
    found = [each for each in ctx.node.ospf if ctx.get("process") in (None, each.config.id)]
    if not found and ctx.get("process") is not None:
        raise RefusedError(f"%OSPF: No router process {ctx.get('process')}")
    return found


def _interfaces(ctx: Context) -> list[tuple[OspfState, OspfInterface]]:
    only = ctx.interface()
    return [
        (process, each)
        for process in processes(ctx)
        for each in process.interfaces
        if only is None or only.name == each.name
    ]


def _neighbors(ctx: Context) -> Iterator[tuple[OspfInterface, OspfNeighbor]]:
    for _, interface in _interfaces(ctx):
        yield from (
            (interface, each) for each in interface.neighbors if ctx.address("peer") in (None, each.router_id)
        )


def banner(process: OspfState) -> str:
    return f"\n            OSPF Router with ID ({ip(process.router_id)}) (Process ID {process.config.id})"


def _state(neighbor: OspfNeighbor) -> str:
    return neighbor.state.upper().replace("-", "")


def _dead_time(ctx: Context, interface: OspfInterface, neighbor: OspfNeighbor) -> str:
    return hms(
        ctx.countdown(max(interface.dead - interface.hello, 0), interface.dead - 1, "dead", neighbor.address)
    )


def ospf_peers(ctx: Context) -> str:
    rows = []
    for interface, each in _neighbors(ctx):
        role = {interface.bdr: "BDR", interface.dr: "DR"}.get(each.address, "DROTHER")
        priority, role = (0, "  -") if interface.point_to_point else (each.priority, role)
        cells = f"{_state(each)}/{role}", _dead_time(ctx, interface, each), ip(each.address), interface.name
        rows.append(f"{ip(each.router_id):15} {priority:3}   {row((16, 12, 16), *cells)}")
    return (
        lines("\nNeighbor ID     Pri   State           Dead Time   Address         Interface", rows)
        if rows
        else ""
    )


def ospf_peer_detail(ctx: Context) -> str:
    return lines(
        f" Neighbor {ip(each.router_id)}, interface address {ip(each.address)}\n"
        f"    In the area {interface.area} via interface {interface.name}\n"
        f"    Neighbor priority is {0 if interface.point_to_point else each.priority}, "
        f"State is {_state(each)}, {6 if each.state == 'full' else 3} state changes\n"
        f"    DR is {ip(interface.dr)} BDR is {ip(interface.bdr)}\n"
        "    Options is 0x52\n"
        f"    Dead timer due in {_dead_time(ctx, interface, each)}\n"
        f"    Neighbor is up for {uptime(ctx.session_age(each))}"
        for interface, each in _neighbors(ctx)
    )


def _full(interface: OspfInterface) -> list[OspfNeighbor]:
    return [each for each in interface.neighbors if each.state == "full"]


def _interface_detail(ctx: Context, process: OspfState, each: OspfInterface) -> list[str]:
    configured, loopback = (
        ctx.device.interfaces[each.name],
        each.state == "loopback" and not each.whole_subnet,
    )
    port, state, (method, key_id, key) = configured.ospf, _STATES[each.state], each.authentication
    kind = "LOOPBACK" if loopback else "POINT_TO_POINT" if each.point_to_point else "BROADCAST"
    head = [
        headline(ctx, configured),
        f"  Internet Address {each.address}, Interface ID {ctx.node.ports[each.name].index}, "
        f"Area {each.area}",
        f"  Attached via {'Interface Enable' if port and port.area is not None else 'Network Statement'}",
        f"  Process ID {process.config.id}, Router ID {ip(process.router_id)}, "
        f"Network Type {kind}, Cost: {each.cost}",
    ]
    if loopback:
        return [*head, "  Loopback interface is treated as a stub Host"]
    ids = {peer.address: peer.router_id for peer in each.neighbors} | {
        each.address.address: process.router_id
    }
    elected = [
        f"  {title} (ID) {ip(ids.get(address, 0))}, Interface address {ip(address)}"
        if address
        else f"  No {title.lower()} on this network"
        for title, address in (("Designated Router", each.dr), ("Backup Designated router", each.bdr))
    ]
    timers = present(
        f"  Transmit Delay is 1 sec, State {_LONG_STATES.get(state, state)}"
        + f", Priority {each.priority}" * (not each.point_to_point),
        *([] if each.point_to_point else elected),
        f"  Timer intervals configured, Hello {each.hello}, Dead {each.dead}, Wait {each.dead}, Retransmit 5",
    )
    if each.state == "down":
        return head + timers
    return (
        head
        + timers
        + present(
            "    No Hellos (Passive interface)"
            if each.passive
            else f"    Hello due in {hms(ctx.countdown(0, each.hello - 1, each.name))}",
            f"  Neighbor Count is {len(each.neighbors)}, Adjacent neighbor count is {len(_full(each))}",
            *(f"    Adjacent with neighbor {ip(peer.router_id)}" for peer in _full(each)),
            "  Suppress hello for 0 neighbor(s)",
            method == "simple" and "  Simple password authentication enabled",
            method == "md5" and "  Cryptographic authentication enabled",
            method == "md5" and key and f"    Youngest key id is {key_id}",
        )
    )


def ospf_interfaces(ctx: Context) -> str:
    found, only = _interfaces(ctx), ctx.interface()
    if only and not found:
        return f"%OSPF: OSPF not enabled on {only.name}"
    if only or ctx.get("detail") or not found:
        return lines(*(_interface_detail(ctx, *pair) for pair in found))
    rows = [
        (
            short(e.name),
            p.config.id,
            e.area,
            e.address,
            e.cost,
            _STATES[e.state],
            f"{len(_full(e))}/{len(e.neighbors)}",
        )
        for p, e in found
    ]
    head = ("Interface", "PID", "Area", "IP Address/Mask", "Cost", "State", "Nbrs F/C")
    return lines(table((13, 6, 16, 19, 6, 6), [head, *rows]))


def _stamp(ctx: Context, lsa: Lsa) -> tuple[int, str, str]:
    """Age, sequence number and checksum. They depend on the LSA alone, so all routers agree."""
    noise = (lsa.id * 2654435761 + lsa.advertiser * 40503 + ctx.converged.network.clock) >> 7
    return noise % 1790 + 5, f"{0x80000100 + noise % 3001:X}", f"{noise % 0xFFEF + 16:04X}"


def _lsa_row(ctx: Context, lsa: Lsa) -> str:
    age, sequence, checksum = _stamp(ctx, lsa)
    last = {"router": len(lsa.links), "external": lsa.tag, "nssa": lsa.tag}.get(lsa.kind, "")
    return row((16, 16, 12), ip(lsa.id), ip(lsa.advertiser), age, f"0x{sequence}", f"0x00{checksum}", last)


def _link(link: LsaLink) -> str:
    kind, first, second = _LINKS[link.kind]
    return (
        f"\n    Link connected to: {kind}\n     (Link ID) {first}: {ip(link.id)}\n"
        f"     (Link Data) {second}: {ip(link.data)}\n      Number of MTID metrics: 0\n"
        f"       TOS 0 Metrics: {link.cost}"
    )


def _length(lsa: Lsa) -> int:
    return (
        24
        + 12 * len(lsa.links)
        + 4 * len(lsa.attached)
        + {"summary": 4, "asbr": 4, "nssa": 12, "external": 12}.get(lsa.kind, 0)
    )


def _lsa_detail(ctx: Context, lsa: Lsa) -> str:
    (age, sequence, checksum), (_, kind, note) = _stamp(ctx, lsa), _KINDS[lsa.kind]
    outside = lsa.kind in ("external", "nssa")
    body = present(
        f"  LS age: {age}",
        "  Options: (No TOS-capability, DC)",
        f"  LS Type: {kind}",
        f"  Link State ID: {ip(lsa.id)}{note}",
        f"  Advertising Router: {ip(lsa.advertiser)}",
        f"  LS Seq Number: {sequence}",
        f"  Checksum: 0x{checksum}",
        f"  Length: {_length(lsa)}",
        f"  Number of Links: {len(lsa.links)}"
        if lsa.kind == "router"
        else f"  Network Mask: /{lsa.prefix.length if lsa.prefix else 0}",
        *map(_link, lsa.links),
        *(f"        Attached Router: {ip(each)}" for each in lsa.attached),
        outside and f"        Metric Type: {lsa.metric_type} ({_METRIC_TYPES[lsa.metric_type]})",
        lsa.kind not in ("router", "network") and f"        MTID: 0         Metric: {lsa.metric}",
        outside and f"        Forward Address: {ip(lsa.forwarding)}\n        External Route Tag: {lsa.tag}",
    )
    return lines(body, "")


def ospf_database(ctx: Context) -> str:
    wanted, found = {"ase": "external"}.get(ctx.get("kind"), ctx.get("kind")), []
    for process in processes(ctx):
        every = ctx.ospf_database(process)
        shown = [lsa for lsa in every if wanted in (None, lsa.kind) and ctx.address() in (None, lsa.id)]
        shown.sort(key=lambda lsa: (lsa.area is None, lsa.area or 0, list(_KINDS).index(lsa.kind), lsa.id))
        found.append(banner(process))
        for (area, kind), group in groupby(shown, lambda lsa: (lsa.area, lsa.kind)):
            found.append(f"\n                {_KINDS[kind][0]}{'' if area is None else f' (Area {area})'}\n")
            if not wanted:
                last = {"router": " Link count", "external": " Tag", "nssa": " Tag"}.get(kind, "")
                found.append(f"Link ID         ADV Router      Age         Seq#       Checksum{last}")
            found += [(_lsa_detail if wanted else _lsa_row)(ctx, lsa) for lsa in group]
    return lines(found).rstrip()


def ospf_routes(ctx: Context) -> str:
    found, kinds = [], _ROUTE_TYPES
    for process in processes(ctx):
        found += [banner(process), "\nOSPF local RIB", "Codes: * - Best, > - Installed in global RIB\n"]
        installed = ctx.node.tables[process.config.vrf].best
        for prefix, route in sorted(process.routes.items()):
            area = process.origins.get(prefix, (0, None))[1]
            mark = ">" if prefix in installed and installed[prefix].source is route.source else " "
            place = f"tag {route.tag}" if area is None else f"area {area}"
            found.append(f"*{mark}  {prefix}, {kinds.get(route.type, 'Intra')}, cost {route.metric}, {place}")
            own = {each.name: each.address.address for each in process.interfaces}
            found += [
                f"      via {ip(hop.address or own.get(hop.interface, 0))}, {hop.interface}"
                for hop in route.next_hops
            ]
    return lines(found)


def ospf_errors(ctx: Context) -> str:
    found = []
    for process, each in _interfaces(ctx):
        if each.state == "loopback":
            continue
        sent = 0 if each.passive or each.state == "down" else ctx.age("hellos") // each.hello
        refused = ctx.tally(120, 900, "refused", each.name)
        counts = dict.fromkeys(each.errors, refused)
        hello = refused * bool({"hello", "dead", "mask", "subnet", "area_kind"} & counts.keys())
        authentication = refused * bool({"auth_type", "auth_key"} & counts.keys())
        found += [
            f"\n    Interface {each.name} (Process ID {process.config.id})\n",
            "OSPF packets received/sent",
            "  Type          Packets              Bytes",
            *table(
                (16, 21),
                (
                    (f"  {name}", count, count * 48)
                    for name, count in (
                        ("RX Invalid", refused * bool(counts)),
                        ("RX Hello", sent * len(each.neighbors)),
                        ("TX Hello", sent),
                    )
                ),
            ),
            "\nOSPF header errors",
            f"  Length 0, Instance ID 0, Checksum 0, Auth Type {counts.get('auth_type', 0)},",
            f"  Version 0, Bad Source {counts.get('subnet', 0)}, No Virtual Link 0,",
            f"  Area Mismatch {counts.get('area', 0)}, No Sham Link 0, Self Originated 0,",
            f"  Duplicate ID {counts.get('router_id', 0)}, Hello {hello}, "
            f"MTU Mismatch {counts.get('mtu', 0)},",
            f"  Nbr Ignored 0, LLS 0, Unknown Neighbor 0,\n  Authentication {authentication}, "
            "TTL Check Fail 0",
        ]
    return lines(found)
