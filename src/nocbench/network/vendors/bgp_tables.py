"""What the vendors' BGP commands share: which paths a command selects, and what is said of each."""

from collections.abc import Callable

from nocbench.network.commands.world import BadArgumentError
from nocbench.network.model.addresses import Prefix, classful_length
from nocbench.network.model.bgp import BgpPeer, Family, PeerGroup, Timers
from nocbench.network.model.list_patterns import checked_pattern, is_found
from nocbench.network.model.policies import ListEntry, parse_community
from nocbench.network.protocols.bgp_aggregates import is_suppressed
from nocbench.network.protocols.bgp_attributes import ORIGINS, as_path_text, matching_nodes
from nocbench.network.protocols.bgp_sessions import is_confederate, is_internal
from nocbench.network.protocols.policy import as_path_permitted, communities_permitted, prefix_list_permits
from nocbench.network.protocols.records import BgpEntry, BgpPath, BgpSession, Nlri
from nocbench.network.vendors.base import Context

Table = dict[Nlri, list[BgpEntry]]

ORIGIN_WORDS = {letter: word for word, letter in ORIGINS.items()}
_USUAL_TIMERS = Timers(60, 180)


def from_own_as(path: BgpPath) -> bool:
    """Whether it came from an iBGP peer."""
    return not (path.is_own or path.external or path.extras.from_confederation)


def held_back(ctx: Context, vrf: str, path: BgpPath) -> bool:
    """Whether an aggregate of this table suppresses it."""
    table = ctx.device.bgp.tables.get(vrf) if ctx.device.bgp else None
    return table is not None and is_suppressed(ctx.device, table.aggregates, path)


def selected(ctx: Context, table: Table) -> Table:
    """The paths that pass the command's filter, if it has one."""
    if (passes := _filter(ctx)) is None:
        return table
    kept = {nlri: [entry for entry in entries if passes(entry.path)] for nlri, entries in table.items()}
    return {nlri: entries for nlri, entries in kept.items() if entries}


def _filter(ctx: Context) -> Callable[[BgpPath], object] | None:
    device, exact = ctx.device, bool(ctx.get("exact"))
    if ctx.get("longer"):
        address = ctx.address() or 0
        within = asked_prefix(ctx) or Prefix(address, classful_length(address))
        return lambda path: within.covers(path.nlri.prefix)
    if ctx.get("community"):
        wanted = _read(ctx, "community", parse_community)
        return lambda path: wanted in path.extras.communities and not (exact and path.extras.communities[1:])
    if ctx.get("communities"):
        return lambda path: path.extras.communities
    if ctx.get("pattern"):
        pattern = _read(ctx, "pattern", checked_pattern)
        return lambda path: is_found(pattern, as_path_text(path))
    if name := ctx.get("community_list"):
        known = name in device.community_lists
        return lambda path: (
            known and communities_permitted(device, name, path.extras.communities, exact=exact)
        )
    if name := ctx.get("as_path_filter"):
        known = name in device.as_path_filters
        return lambda path: known and as_path_permitted(device, name, as_path_text(path))
    if name := ctx.get("prefix_list"):
        return lambda path: prefix_list_permits(device, name, path.nlri.prefix)
    if name := ctx.get("policy"):
        return lambda path: matching_nodes(device, name, path)
    return None


def _read(ctx: Context, argument: str, read: Callable[[str], str]) -> str:
    try:
        return read(ctx.get(argument))
    except ValueError:
        raise BadArgumentError(argument) from None


def asked_prefix(ctx: Context) -> Prefix | None:
    return Prefix.parse(ctx.get("prefix")) if ctx.get("prefix") else ctx.prefix()


def is_lookup(ctx: Context) -> bool:
    return bool((ctx.get("address") or ctx.get("prefix")) and not ctx.get("longer"))


def by_prefix(paths: dict[Nlri, BgpPath], *, best: bool) -> Table:
    """A session's routes as a table."""
    table: Table = {}
    for nlri, path in sorted(paths.items(), key=lambda pair: pair[0].path_id):
        table.setdefault(nlri._replace(path_id=0), []).append(BgpEntry(path, True, best))
    return table


def kept_rejects(session: BgpSession, family: Family, held: Table) -> Table:
    """What the peer sent and the table did not take. VRP and Comware keep it only under `keep-all-routes`."""
    options = session.config.families.get(family)
    heard = by_prefix(
        session.received.get(family, {}) if options and options.keeps_received else {}, best=False
    )
    peer = session.config.address
    return {
        nlri: [BgpEntry(entry.path, False, False) for entry in entries]
        for nlri, entries in heard.items()
        if all(each.path.peer != peer for each in held.get(nlri, ()))
    }


def accepted_count(ctx: Context, session: BgpSession, family: Family) -> int:
    peer = session.config
    table = ctx.node.bgp.tables.get((family, peer.vrf), {}) if ctx.node.bgp else {}
    paths = (entry.path for entries in table.values() for entry in entries)
    return sum(path.peer == peer.address and not path.imported_from for path in paths)


def link_kind(ctx: Context, peer: BgpPeer) -> str:
    """internal, confederate or external."""
    config = ctx.device.bgp
    assert config is not None
    return (
        "internal"
        if is_internal(config, peer)
        else "confederate"
        if is_confederate(config, peer)
        else "external"
    )


def timers_of(ctx: Context, peer: BgpPeer | PeerGroup) -> Timers:
    return peer.timers or (ctx.device.bgp and ctx.device.bgp.timers) or _USUAL_TIMERS


def router_id_in(ctx: Context, vrf: str) -> int:
    table = ctx.device.bgp.tables.get(vrf) if ctx.device.bgp and vrf else None
    return (table and table.router_id) or (ctx.node.bgp.router_id if ctx.node.bgp else 0)


def peer_groups(ctx: Context, vrf: str) -> list[tuple[PeerGroup, list[BgpSession]]]:
    """Those that the command selects, each with its members' sessions."""
    config, state = ctx.device.bgp, ctx.node.bgp
    if config is None or state is None:
        return []
    sessions = sorted(
        (each for each in state.sessions if each.config.vrf == vrf), key=lambda s: s.config.address
    )
    return [
        (group, [each for each in sessions if each.config.group == group.name])
        for group in sorted(config.groups, key=lambda group: group.name)
        if group.vrf == vrf and ctx.get("name") in (None, group.name)
    ]


def named_lists(ctx: Context, lists: dict[str, list[ListEntry]]) -> list[tuple[str, list[ListEntry]]]:
    return [(name, lists[name]) for name in sorted(lists) if lists[name] and ctx.get("name") in (None, name)]
