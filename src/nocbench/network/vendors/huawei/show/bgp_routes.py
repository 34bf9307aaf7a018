"""BGP routes: IPv4, VPNv4 and EVPN."""

from collections.abc import Iterator
from functools import lru_cache

from nocbench.network.model.bgp import Family
from nocbench.network.protocols.bgp_attributes import as_path_text
from nocbench.network.protocols.records import BgpEntry, BgpPath, EvpnType, Nlri
from nocbench.network.vendors import bgp_tables
from nocbench.network.vendors.base import Context, RefusedError
from nocbench.network.vendors.bgp_tables import ORIGIN_WORDS, Table, from_own_as, held_back
from nocbench.network.vendors.engine.policy_changes import spelled
from nocbench.network.vendors.huawei.show.bgp_peers import NO_PEER, family_sessions, running
from nocbench.network.vendors.huawei.show.common import NO_VRF, cidr, covering, dhms
from nocbench.network.vendors.huawei.words import ip
from nocbench.network.vendors.layout import lines, row
from nocbench.network.vendors.learnt import path_age, sender_id
from nocbench.network.vendors.vrp_like.text import mac

_HEAD = "      Network            NextHop        MED        LocPrf    PrefVal Path/Ogn"
_EVPN = {
    EvpnType.MAC_IP: ("mac", "Mac", "EthTagId/MacAddrLen/MacAddr/IpAddrLen/IpAddr"),
    EvpnType.MULTICAST: ("inclusive", "Inclusive Multicast", "EthTagId/IpAddrLen/OriginalIp"),
    EvpnType.PREFIX: ("prefix", "Ip Prefix", "EthTagId/IpPrefix/IpPrefixLen"),
}


def _legend(context: Context) -> list[str]:
    return [
        "",
        f" BGP Local router ID is {ip(running(context).router_id)}",
        " Status codes: * - valid, > - best, d - damped,",
        "               h - history,  i - internal, s - suppressed, S - Stale",
        "               Origin : i - IGP, e - EGP, ? - incomplete",
        "",
    ]


def _table(context: Context, family: Family, vrf: str = "") -> Table:
    """The whole table, or what the command's peer was sent or has sent."""
    table = running(context).tables.get((family, vrf), {})
    if (peer := context.address("peer")) is None:
        return bgp_tables.selected(context, table)
    session = next(
        (each for each, _ in family_sessions(context, family, vrf) if each.config.address == peer), None
    )
    if session is None:
        raise RefusedError(NO_PEER)
    if context.get("advertised"):
        return bgp_tables.by_prefix(session.advertised.get(family, {}), best=True)
    kept = {nlri: [entry for entry in entries if entry.path.peer == peer] for nlri, entries in table.items()}
    taken = {nlri: entries for nlri, entries in kept.items() if entries}
    return taken | bgp_tables.kept_rejects(session, family, taken)


def _count(table: Table) -> int:
    return sum(map(len, table.values()))


def _has_preference(path: BgpPath) -> bool:
    return from_own_as(path) or path.extras.from_confederation or path.local_preference != 100


def _status(entry: BgpEntry, *, suppressed: bool = False) -> str:
    internal = from_own_as(entry.path) or entry.path.extras.from_confederation
    state = "s" if suppressed else "*" if entry.valid else " "
    return f" {state}{'>' if entry.best else ' '}{'i' if internal else ' '}"


def _rows(context: Context, table: Table, vrf: str | None) -> Iterator[str]:
    """`vrf` is None for paths that are in no IPv4 table."""
    yield from (_HEAD, "")
    for nlri in sorted(table, key=lambda nlri: nlri.prefix):
        for at, entry in enumerate(table[nlri]):
            yield _row(entry, not at, vrf is not None and held_back(context, vrf, entry.path))


@lru_cache(maxsize=32768)  # a reflector's clients all hold the same paths
def _row(entry: BgpEntry, first: bool, suppressed: bool) -> str:
    path, extras = entry.path, entry.path.extras
    cells = (
        "127.0.0.1" if extras.own_aggregate else ip(path.next_hop),
        path.med if path.med is not None else 0 if path.is_own and not extras.own_aggregate else "",
        path.local_preference if _has_preference(path) else "",
        extras.weight or 0,
        as_path_text(path) + path.origin,
    )
    network = cidr(path.nlri.prefix) if first else ""
    return row((6, 19, 15, 11, 11, 7), _status(entry, suppressed=suppressed), network, *cells)


def _by_rd(table: Table) -> dict[str, Table]:
    groups: dict[str, Table] = {}
    for nlri in sorted(table, key=lambda nlri: (nlri.rd, nlri.prefix, nlri.mac)):
        groups.setdefault(nlri.rd, {})[nlri] = table[nlri]
    return groups


def _attributes(entry: BgpEntry) -> str:
    path = entry.path
    words = [
        f"AS-path {as_path_text(path) or 'Nil'}",
        f"origin {ORIGIN_WORDS[path.origin]}",
        f"MED {path.med}" if path.med is not None else "",
        f"localpref {path.local_preference}" if _has_preference(path) else "",
        f"pref-val {path.extras.weight or 0}",
        "valid" * entry.valid,
        "local"
        if path.is_own
        else "external-confed"
        if path.extras.from_confederation
        else "external"
        if path.external
        else "internal",
        "best" * entry.best,
        "select" * (entry.best or entry.multipath),
        "pre 255" if entry.valid else "invalid for IP unreachable",
    ]
    return " " + ", ".join(word for word in words if word)


def _detail(context: Context, entry: BgpEntry) -> str:
    path = entry.path
    communities = [*(f"RT <{target.replace(':', ' : ')}>" for target in path.targets)]
    communities += [f"Color <0 : {path.color}>"] if path.color is not None else []
    extras = path.extras
    communities += [f"SoO <{extras.site.replace(':', ' : ')}>"] if extras.site else []
    standard = [
        f"<{each}>" if ":" in each else spelled(context.device, [each]) for each in extras.communities
    ]
    labels = [str(label) for label in (path.label, path.l3_vni) if label is not None]
    return lines(
        f" BGP routing table entry information of {_network(path.nlri)}:",
        f" Label information (Received/Applied): {' '.join(labels)}/NULL" if labels else None,
        f" From: {ip(path.peer)} ({ip(sender_id(context, path))})"
        if path.peer is not None
        else " Aggregated route."
        if extras.own_aggregate
        else " Imported route.",
        f" Route Duration: {dhms(path_age(context, path))}",
        f" Original nexthop: {ip(path.next_hop)}",
        " Qos information : 0x0",
        f" Community: {', '.join(standard)}" if standard else None,
        f" Ext-Community: {', '.join(communities)}" if communities else None,
        f" Prefix-sid: {ip(path.sid)}" if path.sid else None,
        _attributes(entry),
        f" Aggregator: AS {extras.aggregator[0]}, Aggregator ID {ip(extras.aggregator[1])}"
        f"{', Atomic-aggregate' * extras.atomic}"
        if extras.aggregator
        else None,
        (f" Originator:  {ip(path.originator)}", f" Cluster list: {', '.join(map(ip, path.cluster_list))}")
        if path.cluster_list
        else None,
        "",
    )


def _details(context: Context, tables: dict[str, Table]) -> str:
    """The routes for the command's address, under each table's title."""
    found = []
    for title, table in tables.items():
        prefixes = set(covering(context, [nlri.prefix for nlri in table]))
        listed = sorted((nlri for nlri in table if nlri.prefix in prefixes), key=lambda nlri: nlri.prefix)
        for entries in map(table.__getitem__, listed):
            best, selected = (
                sum(each.best for each in entries),
                sum(each.best or each.multipath for each in entries),
            )
            found += [title] if title else []
            found.append(f" Paths:   {len(entries)} available, {best} best, {selected} select")
            found += [_detail(context, entry) for entry in entries]
    if not found:
        return "Info: The network does not exist."
    asn = context.device.bgp.asn if context.device.bgp else 0
    return lines(
        "", f" BGP local router ID : {ip(running(context).router_id)}", f" Local AS number : {asn}", found
    )


def _wants_details(context: Context) -> bool:
    return bgp_tables.is_lookup(context) or bool(context.get("detail"))


def _plain(context: Context, vrf: str) -> str:
    table = _table(context, Family.IPV4, vrf)
    title = _instance_title(context, vrf) if vrf else ""
    if _wants_details(context):
        return _details(context, {title: table})
    if not table:
        return ""
    return lines(
        _legend(context),
        title or None,
        f" Total Number of Routes: {_count(table)}",
        _rows(context, table, vrf),
    )


def _instance_title(context: Context, vrf: str) -> str:
    return f"\n VPN-Instance {vrf}, Router ID {ip(bgp_tables.router_id_in(context, vrf))}:\n"


def bgp_routes(context: Context) -> str:
    return _plain(context, "")


def bgp_vpnv4_routes(context: Context) -> str:
    if vrf := context.vrf(NO_VRF):
        return _plain(context, vrf)
    table = _table(context, Family.VPNV4)
    vrfs = [] if context.get("peer") else sorted(context.device.vrfs)
    instances = {_instance_title(context, name): _table(context, Family.IPV4, name) for name in vrfs}
    if _wants_details(context):
        groups = {
            f"\n Total routes of Route Distinguisher({rd}):": group for rd, group in _by_rd(table).items()
        }
        return _details(context, groups | instances)
    if not table and not any(instances.values()):
        return ""
    found = [*_legend(context), f" Total number of routes from all PE: {_count(table)}"]
    for rd, group in _by_rd(table).items():
        found += [f" Route Distinguisher: {rd}", "", *_rows(context, group, None), ""]
    for name, (title, group) in zip(vrfs, instances.items(), strict=True):
        found += (
            [title, f" Total Number of Routes: {_count(group)}", *_rows(context, group, name)]
            if group
            else []
        )
    return lines(found)


@lru_cache(maxsize=16384)
def _network(nlri: Nlri) -> str:
    address, length = ip(nlri.prefix.address), nlri.prefix.length
    if nlri.evpn_type is EvpnType.MAC_IP:
        return f"0:48:{mac(nlri.mac)}:{length}:{address}"
    if nlri.evpn_type is EvpnType.MULTICAST:
        return f"0:32:{address}"
    return f"0:{address}:{length}" if nlri.evpn_type else cidr(nlri.prefix)


def _evpn_rows(table: Table, columns: str) -> Iterator[str]:
    for rd, group in _by_rd(table).items():
        yield from (f" Route Distinguisher: {rd}", row((7, 55), "", f"Network({columns})", "NextHop"))
        for nlri, entries in group.items():
            for at, entry in enumerate(entries):
                yield _evpn_row(entry, None if at else nlri)


@lru_cache(maxsize=32768)
def _evpn_row(entry: BgpEntry, nlri: Nlri | None) -> str:
    return row((7, 55), _status(entry), _network(nlri) if nlri else "", ip(entry.path.next_hop))


def bgp_evpn_routes(context: Context) -> str:
    table, found = _table(context, Family.EVPN), []
    for kind, (word, name, columns) in _EVPN.items():
        group = {nlri: entries for nlri, entries in table.items() if nlri.evpn_type is kind}
        if not group or context.get("kind", word) != word:
            continue
        if key := context.get("route"):
            for rd, routes in _by_rd(group).items():
                entries = [entry for nlri in routes if _network(nlri) == key for entry in routes[nlri]]
                found += [f" Total routes of Route Distinguisher({rd}): {len(entries)}"] if entries else []
                found += [_detail(context, entry) for entry in entries]
        else:
            found += [
                "",
                " EVPN address family:",
                f" Number of {name} Routes: {_count(group)}",
                *_evpn_rows(group, columns),
            ]
    if context.get("route"):
        return lines(found) or "Info: The network does not exist."
    asn = context.device.bgp.asn if context.device.bgp else 0
    return lines(f" Local AS number : {asn}", _legend(context), found) if found else ""
