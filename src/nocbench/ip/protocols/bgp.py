"""BGP: speakers pass on their best paths until none changes."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from random import Random

from nocbench.core.errors import NocbenchError
from nocbench.ip.model.addresses import DEFAULT_ROUTE
from nocbench.ip.model.routing import Bgp, BgpTable, Family, PeerFamily, PolicyNode, Source
from nocbench.ip.protocols import vxlan
from nocbench.ip.protocols.bgp_next_hops import NextHops, Resolved
from nocbench.ip.protocols.bgp_selection import select
from nocbench.ip.protocols.bgp_sessions import Sessions, router_id
from nocbench.ip.protocols.l3vpn import VpnTables
from nocbench.ip.protocols.policy import PERMIT_UNCHANGED, permitting_node, prefix_list_permits, redistributed
from nocbench.ip.protocols.records import BgpEntry, BgpPath, BgpSession, BgpState, Nlri
from nocbench.ip.protocols.routes import NextHop, Route, RouteTable, RouteType, build
from nocbench.ip.protocols.state import Node, State

_MAX_CHANGES = 200
"""Of one route's best path on one device. A network that settles needs a handful."""

_CHANGES_IN_STEP = 20
"""After these, speakers take their turns by chance, as real ones do: some disputes last only in lockstep."""

_NO_SETTINGS = BgpTable()
_OWN = "own"
_values = attrgetter(*(setting.name for setting in fields(PeerFamily)))


class OscillationError(NocbenchError):
    """The network has no steady state."""


@dataclass(slots=True, eq=False)
class _Table:
    speaker: "_Speaker"
    family: Family
    vrf: str
    max_paths: int
    shown: dict[Nlri, list[BgpEntry]] = field(default_factory=dict)
    paths: dict[Nlri, dict[Hashable, BgpPath]] = field(default_factory=dict)
    """By where they came from: a peer's address, an imported route, or the device itself."""
    best: dict[Nlri, BgpPath] = field(default_factory=dict)
    changes: dict[Nlri, int] = field(default_factory=dict)
    pending: set[Nlri] = field(default_factory=set)
    groups: dict[Hashable, list["_Feed"]] = field(default_factory=dict)
    """Peers that get the same updates share a group, so each update is built once."""


@dataclass(slots=True)
class _Feed:
    """One family of one session, in one direction."""

    session: BgpSession
    settings: PeerFamily
    sent: dict[Nlri, BgpPath]
    table: _Table
    """The receiver's, as are the settings that follow."""
    inbound: PeerFamily
    external: bool


class _Speaker:
    def __init__(
        self, node: Node, config: Bgp, sessions: list[BgpSession], earlier: dict[str, RouteTable]
    ) -> None:
        self.node, self.config = node, config
        self.state = node.bgp = BgpState(router_id(node, config), sessions)
        self.next_hops = NextHops(node, earlier)
        self.vpn = VpnTables(node, config, self.state)
        self.tables: dict[tuple[Family, str], _Table] = {}
        self.sessions = {(s.config.vrf, s.config.address): s for s in sessions}

    def table(self, family: Family, vrf: str = "") -> _Table:
        key = family, vrf if family is Family.IPV4 else ""
        if key not in self.tables:
            max_paths = self.config.tables.get(vrf, _NO_SETTINGS).max_paths if family is Family.IPV4 else 1
            self.tables[key] = _Table(self, *key, max_paths)
            self.state.tables[key] = self.tables[key].shown
        return self.tables[key]

    def resolve(self, vrf: str, path: BgpPath) -> Resolved:
        if path.peer is None:
            return 0, ()
        if path.imported_from:
            return self.next_hops.tunnelled(vrf, self.config.tables.get(vrf, _NO_SETTINGS), path)
        return self.next_hops.plain(vrf, path.next_hop)


class BgpDomain:
    def __init__(self, state: State, sessions: Sessions, earlier: dict[str, dict[str, RouteTable]]) -> None:
        self._queue: deque[tuple[_Table, Nlri]] = deque()
        self._chance = Random(0)
        self._speakers = {
            name: _Speaker(node, node.device.bgp, sessions[name], earlier.get(name, {}))
            for name, node in state.nodes.items()
            if node.device.bgp
        }
        for speaker in self._speakers.values():
            self._connect(speaker)
            self._originate(state, speaker)
        while self._queue:
            self._decide(*self._queue.popleft())
        for speaker in self._speakers.values():
            _install(speaker)

    def next_hops_hold(self) -> bool:
        return all(speaker.next_hops.still_hold() for speaker in self._speakers.values())

    def leads_to_a_peer(self) -> bool:
        """Whether a BGP route covers an address of a session, which may then come up or go down."""
        sessions = [session for speaker in self._speakers.values() for session in speaker.state.sessions]
        addresses = sorted({a for s in sessions for a in (s.config.address, s.local_address) if a})
        prefixes = {
            nlri.prefix
            for speaker in self._speakers.values()
            for table in speaker.tables.values()
            if table.family is Family.IPV4
            for nlri in table.best
        }
        return any(bisect_left(addresses, p.address) < bisect_right(addresses, p.broadcast) for p in prefixes)

    def _connect(self, speaker: _Speaker) -> None:
        for session in speaker.state.sessions:
            if not session.families:
                continue
            peer, far = session.config, self._speakers[session.device]
            back = next(
                found
                for vrf in far.node.tables
                if (found := far.sessions.get((vrf, session.local_address or 0)))
                and found.local_address == peer.address
            )
            for family in session.families:
                settings, inbound = peer.families[family], back.config.families[family]
                sent = session.advertised[family] = back.received[family] = {}
                external = peer.remote_as != speaker.config.asn
                feed = _Feed(session, settings, sent, far.table(family, back.config.vrf), inbound, external)
                key = session.local_address, external, inbound.reflector_client, _values(settings)
                speaker.table(family, peer.vrf).groups.setdefault(key, []).append(feed)
                if settings.originates_default and family is Family.IPV4:
                    default = BgpPath(Nlri(DEFAULT_ROUTE))
                    self._send(feed, default.nlri, _as_sent(speaker, feed, default, PERMIT_UNCHANGED))

    def _originate(self, state: State, speaker: _Speaker) -> None:
        node = speaker.node
        for vrf, settings in speaker.config.tables.items():
            if vrf not in node.tables:
                continue
            table = speaker.table(Family.IPV4, vrf)
            for route, policy in redistributed(node, vrf, settings.redistribute):
                path = _with_policy(BgpPath(Nlri(route.prefix), origin="?", med=route.metric), policy)
                self._store(table, path.nlri, _OWN, path)
            for prefix in settings.networks:
                if announced := node.tables[vrf].best.get(prefix.network):
                    path = BgpPath(Nlri(announced.prefix), med=announced.metric)
                    self._store(table, path.nlri, _OWN, path)
        for path in vxlan.originate(state, node):
            self._store(speaker.table(Family.EVPN), path.nlri, _OWN, path)

    def _store(self, table: _Table, nlri: Nlri, source: Hashable, path: BgpPath | None) -> None:
        if path is not None:
            table.paths.setdefault(nlri, {})[source] = path
        elif table.paths.get(nlri, {}).pop(source, None) is None:
            return
        if nlri not in table.pending:
            table.pending.add(nlri)
            self._queue.append((table, nlri))

    def _decide(self, table: _Table, nlri: Nlri) -> None:
        table.pending.discard(nlri)
        speaker, vrf = table.speaker, table.vrf
        candidates = []
        for path in table.paths[nlri].values():
            resolved = speaker.resolve(vrf, path)
            candidates.append((path, resolved[0] if resolved else None))
        entries, shown = select(candidates, table.max_paths), table.shown
        if entries:
            shown[nlri] = entries
        else:
            shown.pop(nlri, None)

        best, former = entries[0].path if entries and entries[0].best else None, table.best.get(nlri)
        if best == former:
            return
        if best is None:
            del table.best[nlri]
        else:
            table.best[nlri] = best
        if former is not None:
            table.changes[nlri] = table.changes.get(nlri, 0) + 1
            if table.changes[nlri] > _MAX_CHANGES:
                raise OscillationError(
                    f"BGP does not settle: the best path to {nlri.prefix} on {speaker.node.device.name} "
                    "keeps changing. Look for local preferences or MEDs that form a cycle."
                )
        self._advertise(table, nlri, best)
        self._cross(table, nlri, best, former)
        if former is not None and table.changes[nlri] > _CHANGES_IN_STEP:
            self._chance.shuffle(self._queue)

    def _cross(self, table: _Table, nlri: Nlri, best: BgpPath | None, former: BgpPath | None) -> None:
        """Carry a change between a VRF's table and the VPN families."""
        speaker, family = table.speaker, table.family
        if table.vrf:
            if (best is None or best.imported_from) and (former is None or former.imported_from):
                return  # what was imported is never exported
            for vpn_family, key, path in speaker.vpn.exported(table.vrf, nlri, best):
                self._store(speaker.table(vpn_family), key, _OWN, path)
        elif family is not Family.IPV4:
            plain = build(Nlri, (nlri.prefix, "", None, 0))
            for vrf in speaker.vpn.importers(family, former) if former else ():
                self._store(speaker.table(Family.IPV4, vrf), plain, nlri, None)
            if best:
                for vrf in speaker.vpn.importers(family, best):
                    self._store(
                        speaker.table(Family.IPV4, vrf), plain, nlri, build(BgpPath, (*best[:-1], family))
                    )

    def _advertise(self, table: _Table, nlri: Nlri, best: BgpPath | None) -> None:
        for feeds in table.groups.values():
            first = feeds[0]
            if first.settings.originates_default and table.family is Family.IPV4 and not nlri.prefix.length:
                continue
            update = _update(table.speaker, first, best) if best else None
            source = best.peer if best and not best.imported_from else None
            for feed in feeds:
                if update is not None and feed.session.config.address != source:
                    self._send(feed, nlri, update)
                elif nlri in feed.sent:
                    del feed.sent[nlri]
                    self._store(feed.table, nlri, feed.session.local_address, None)

    def _send(self, feed: _Feed, nlri: Nlri, update: BgpPath) -> None:
        feed.sent[nlri] = update
        self._store(feed.table, nlri, feed.session.local_address, _accepted(feed, update))


def _with_policy(path: BgpPath, policy: PolicyNode) -> BgpPath:
    if policy is PERMIT_UNCHANGED:
        return path
    return path._replace(
        local_preference=path.local_preference
        if policy.local_preference is None
        else policy.local_preference,
        med=path.med if policy.med is None else policy.med,
        as_path=(*policy.prepend, *path.as_path),
        color=policy.color or path.color,
    )


def _update(speaker: _Speaker, feed: _Feed, path: BgpPath) -> BgpPath | None:
    settings, device, prefix = feed.settings, speaker.node.device, path.nlri.prefix
    internal = path.peer is not None and not path.external and not feed.external
    if internal and (path.imported_from or not (path.from_client or settings.reflector_client)):
        return None
    if settings.export_prefix_list and not prefix_list_permits(device, settings.export_prefix_list, prefix):
        return None
    policy = permitting_node(device, settings.export_policy, prefix)
    if policy is None:
        return None
    if not internal:
        return _as_sent(speaker, feed, path, policy)
    # A reflector changes no attribute (RFC 4456, 10).
    return BgpPath(
        *path[:6],
        feed.session.local_address,
        False,
        feed.inbound.reflector_client,
        path.originator,
        (speaker.state.router_id, *path.cluster_list),
        *path[11:15],
        path.sid if settings.prefix_sid else None,
    )


def _as_sent(speaker: _Speaker, feed: _Feed, path: BgpPath, policy: PolicyNode) -> BgpPath:
    external, local, family = feed.external, feed.session.local_address or 0, feed.table.family
    if external and path.peer is not None and path.med is not None:
        path = path._replace(med=None)  # MED does not cross a second AS
    path = _with_policy(path, policy)
    if family is Family.EVPN:
        next_hop = path.next_hop or speaker.node.device.vtep_address or local
    else:
        next_hop = local if external or feed.settings.next_hop_self or not path.next_hop else path.next_hop
    sent = (
        Nlri(path.nlri.prefix) if path.imported_from else path.nlri,
        next_hop,
        (speaker.config.asn, *path.as_path) if external else path.as_path,
        path.origin,
        100 if external else path.local_preference,
        path.med,
        local,
        external,
        feed.inbound.reflector_client,
        speaker.state.router_id,
        (),
    )
    if family is Family.IPV4:
        return BgpPath(*sent)
    return BgpPath(*sent, *path[11:15], path.sid if feed.settings.prefix_sid else None)


def _accepted(feed: _Feed, path: BgpPath) -> BgpPath | None:
    table, inbound = feed.table, feed.inbound
    speaker = table.speaker
    own_id = speaker.state.router_id
    if feed.external:
        if path.as_path.count(speaker.config.asn) > inbound.allowed_as_loops:
            return None
    elif path.originator == own_id or own_id in path.cluster_list:
        return None
    if table.family is not Family.IPV4 and not speaker.vpn.wants(table.family, path):
        return None
    if not (inbound.import_prefix_list or inbound.import_policy):
        return path
    device, prefix = speaker.node.device, path.nlri.prefix
    policy = permitting_node(device, inbound.import_policy, prefix)
    permitted = prefix_list_permits(device, inbound.import_prefix_list, prefix)
    return _with_policy(path, policy) if policy and permitted else None


def _install(speaker: _Speaker) -> None:
    node = speaker.node
    preferences = node.device.spec.preferences
    learned: dict[str, list[Route]] = {}
    leaked: list[tuple[str, BgpPath]] = []
    for (family, vrf), table in speaker.state.tables.items():
        if family is not Family.IPV4 or vrf not in node.tables:
            continue
        for nlri, entries in table.items():
            best = entries[0].path
            if not entries[0].best:
                continue
            if best.peer is None:
                leaked += [(vrf, best)] if best.imported_from else []
                continue
            hops: tuple[NextHop, ...] = ()
            for entry in entries:
                if (entry.best or entry.multipath) and (way := speaker.resolve(vrf, entry.path)):
                    hops = tuple(dict.fromkeys(hops + way[1])) if hops else way[1]
            source = Source.EBGP if best.external else Source.IBGP
            route = nlri.prefix, source, preferences[source], best.med or 0, hops, RouteType.PLAIN
            learned.setdefault(vrf, []).append(build(Route, route))
    for vrf, routes in learned.items():
        node.tables[vrf].offer_all(routes)
    for vrf, path in leaked:  # between two VRFs of this device
        home = next(name for name, other in node.device.vrfs.items() if other.rd == path.nlri.rd)
        if origin := node.tables[home].best.get(path.nlri.prefix):
            node.tables[vrf].offer(
                Route(origin.prefix, Source.IBGP, preferences[Source.IBGP], 0, origin.next_hops)
            )
