"""BGP tables: IPv4, VPNv4 and EVPN."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby
from operator import attrgetter

from nocbench.network.commands.topics import Topic
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.bgp import Family
from nocbench.network.protocols.bgp_attributes import as_path_text
from nocbench.network.protocols.records import BgpEntry, BgpPath, EvpnType, Nlri
from nocbench.network.vendors import bgp_tables
from nocbench.network.vendors.base import Context
from nocbench.network.vendors.bgp_tables import ORIGIN_WORDS, held_back
from nocbench.network.vendors.engine.policy_changes import spelled
from nocbench.network.vendors.h3c.show.bgp_peers import family_sessions, process
from nocbench.network.vendors.h3c.show.common import NO_VRF, fields, long_age
from nocbench.network.vendors.layout import lines, row
from nocbench.network.vendors.learnt import path_age, sender_id
from nocbench.network.vendors.vrp_like.text import mac

_WIDTHS = 19, 16, 11, 11, 8
_HEADING = "     " + row(_WIDTHS, "Network", "NextHop", "MED", "LocPrf", "PrefVal", "Path/Ogn")
_LEGEND = (
    " Status codes: * - valid, > - best, d - dampened, h - history",
    "               s - suppressed, S - stale, i - internal, e - external",
    "               a - additional-path",
    "       Origin: i - IGP, e - EGP, ? - incomplete",
)
_KINDS = {"mac": EvpnType.MAC_IP, "inclusive": EvpnType.MULTICAST, "prefix": EvpnType.PREFIX}
_OWN_WEIGHT = 32768
_rd_of = attrgetter("path.nlri.rd")


@lru_cache(maxsize=16384)
def _network(nlri: Nlri) -> str:
    host = f"[{nlri.prefix.length}][{ip(nlri.prefix.address)}]"
    if nlri.evpn_type is EvpnType.MAC_IP:
        return f"[2][0][48][{mac(nlri.mac)}]{host}/{104 + nlri.prefix.length}"
    return f"[{nlri.evpn_type}][0]{host}/80" if nlri.evpn_type else str(nlri.prefix)


def _entries(context: Context, family: Family) -> list[BgpEntry]:
    session = family_sessions(context, family)[0] if context.get("peer") else None
    if session and context.get("advertised"):
        found = [BgpEntry(path, True, True) for path in session.advertised.get(family, {}).values()]
        return sorted(found, key=_order)
    table = bgp_tables.selected(context, process(context)[1].tables.get((family, context.vrf(NO_VRF)), {}))
    peer, kind = context.address("peer"), _KINDS.get(context.get("kind"))
    found = [entry for entries in table.values() for entry in entries if peer in (None, entry.path.peer)]
    if session:
        rejects = bgp_tables.kept_rejects(session, family, table)
        found += [entry for entries in rejects.values() for entry in entries]
    return sorted([each for each in found if each.path.nlri.evpn_type == kind] if kind else found, key=_order)


def _order(entry: BgpEntry) -> tuple[object, ...]:
    nlri = entry.path.nlri
    return nlri.rd, nlri.evpn_type or "", nlri.mac, nlri.prefix


def _weight(path: BgpPath) -> int:
    return _OWN_WEIGHT * path.is_own if path.extras.weight is None else path.extras.weight


def _rows(context: Context, entries: list[BgpEntry], vrf: str | None) -> Iterator[str]:
    """`vrf` is None for paths that are in no IPv4 table."""
    previous = None
    for entry in entries:
        path = entry.path
        yield _row(entry, path.nlri != previous, vrf is not None and held_back(context, vrf, path))
        previous = path.nlri


@lru_cache(maxsize=32768)  # a reflector's clients all hold the same paths
def _row(entry: BgpEntry, first: bool, suppressed: bool) -> str:
    path, own = entry.path, entry.path.is_own
    status = ("s" if suppressed else "*" if entry.valid else " ") + (
        " >" if entry.best or entry.multipath else "  "
    )
    status += " " if own else "e" if path.external else "i"
    network = _network(path.nlri) if first else ""
    if len(network) >= _WIDTHS[0]:
        status, network = f"{status} {network}\n    ", ""
    cells = (
        ip(path.next_hop).upper() if path.next_hop or path.nlri.evpn_type else "127.0.0.1",
        0 if own and path.med is None else "" if path.med is None else path.med,
        "" if (own or path.external) and path.local_preference == 100 else path.local_preference,
        _weight(path),
        as_path_text(path) + path.origin,
    )
    return f"{status} {row(_WIDTHS, network, *cells)}"


def _communities(path: BgpPath) -> str | None:
    found = [f"<RT: {target}>" for target in path.targets] + [f"<SoO: {path.extras.site}>"] * bool(
        path.extras.site
    )
    return ", ".join(found + ([] if path.color is None else [f"<CO-Flag:Color(00:{path.color})>"])) or None


def _path_lines(context: Context, entry: BgpEntry) -> list[str]:
    path = entry.path
    learnt = "local" if path.is_own else "external" if path.external else "internal"
    state = ["valid" if entry.valid else "invalid", learnt, *["best"] * (entry.best or entry.multipath)]
    values = [f"MED {path.med}"] * (path.med is not None) + [f"localpref {path.local_preference}"]
    pairs = (
        ("From", None if path.peer is None else f"{ip(path.peer).upper()} ({ip(sender_id(context, path))})"),
        ("Original nexthop", ip(path.next_hop).upper()),
        ("Route age", long_age(path_age(context, path))),
        ("OutLabel", "NULL" if path.label is None else path.label),
        (
            "Community",
            ", ".join(f"<{spelled(context.device, [each])}>" for each in path.extras.communities) or None,
        ),
        ("Ext-Community", _communities(path)),
        ("PrefixSID", path.sid and f"End.DT4 SID <{ip(path.sid).upper()}>"),
        ("AS-path", as_path_text(path) or "(null)"),
        ("Origin", ORIGIN_WORDS[path.origin]),
        ("Attribute value", ", ".join([*values, f"pref-val {_weight(path)}"])),
        ("State", ", ".join(state)),
        ("Aggregator", (by := path.extras.aggregator) and f"AS {by[0]}, Aggregator ID {ip(by[1])}"),
        ("Originator", ip(path.originator) if path.cluster_list else None),
        ("Cluster list", ", ".join(map(ip, path.cluster_list)) or None),
    )
    return [" Imported route."] * (path.peer is None) + fields(16, pairs, 1)


def _detail(context: Context, entries: list[BgpEntry]) -> str:
    config, state = process(context)
    address, wanted = context.address() or 0, context.prefix()
    holding = [entry.path.nlri.prefix for entry in entries if entry.path.nlri.prefix.holds(address)]
    wanted = wanted or max(holding, key=lambda prefix: prefix.length, default=None)
    text = ["", f" BGP local router ID: {ip(state.router_id)}", f" Local AS number: {config.asn}"]
    matching = (entry for entry in entries if entry.path.nlri.prefix == wanted)
    for rd, group in groupby(matching, _rd_of):
        paths = list(group)
        text += ["", f" Route distinguisher: {rd}"] if rd else [""]
        text += [f" Paths:   {len(paths)} available, {sum(entry.best for entry in paths)} best", ""]
        text.append(f" BGP routing table information of {wanted}:")
        text += [line for entry in paths for line in (*_path_lines(context, entry), "")]
    return lines(text).rstrip()


def _routes(context: Context, family: Family) -> str:
    state = process(context)[1]
    entries = _entries(context, family)
    if bgp_tables.is_lookup(context):
        return _detail(context, entries)
    heading = ["", f" BGP local router ID is {ip(state.router_id)}", *_LEGEND]
    if family is Family.IPV4:
        total = f" Total number of routes: {len(entries)}"
        return lines(
            "",
            total,
            [*heading, "", _HEADING, "", *_rows(context, entries, context.vrf(NO_VRF))] if entries else (),
        )
    remote = sum(entry.path.peer is not None for entry in entries)
    text = [*heading, "", f" Total number of routes from all PEs: {remote}"]
    owners = {vrf.rd: f"({name})" for name, vrf in context.device.vrfs.items()}
    for rd, group in groupby(entries, _rd_of):
        found = list(group)
        text += [
            "",
            f" Route distinguisher: {rd}{owners.get(rd, '')}",
            f" Total number of routes: {len(found)}",
        ]
        text += ["", _HEADING, "", *_rows(context, found, None)]
    return lines(text)


RENDERERS = {
    Topic.BGP_ROUTES: partial(_routes, family=Family.IPV4),
    Topic.BGP_VPNV4_ROUTES: partial(_routes, family=Family.VPNV4),
    Topic.BGP_EVPN_ROUTES: partial(_routes, family=Family.EVPN),
}
