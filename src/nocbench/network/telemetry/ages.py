"""For how long links, sessions and routes have stood. Both ends agree, and so do their logs."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from nocbench.network.model.network import Network
from nocbench.network.model.services import Event, EventKind
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import BgpSession, IsisNeighbor, LdpSession, OspfNeighbor
from nocbench.network.protocols.routes import Route
from nocbench.network.protocols.state import State

_DAY_S = 86400
_FLAPPED_SHARE = 0.4  # of the prefixes, which their origins have announced anew since the sessions came up
_LEAST_FLAP_S, _MOST_FLAP_S = 2 * 3600, 90 * _DAY_S
_PORTS_UP_S = 57  # from a device's start
_ADJACENCY_S = 4  # from a link coming up to the sessions over it
_RECORDS = BgpSession, OspfNeighbor, IsisNeighbor, LdpSession  # the state holds them, so their ids last

_Latest = dict[tuple[EventKind, str | int], int]


class Remembering(Protocol):
    """A network with its past."""

    network: Network
    state: State
    elapsed_s: int

    def log(self, device: str) -> list[Event]: ...

    def earlier_states(self) -> Sequence[tuple[int, State]]: ...

    def since_restart(self, device: str) -> int | None: ...

    def since_ldp_up(self, device: str, far: str) -> int | None: ...


@dataclass(slots=True)
class Dated:
    """What `Ages` has worked out. A network keeps this, not its `Ages`, so that no circle keeps it alive."""

    logged: dict[str, _Latest] = field(default_factory=dict)
    sessions: dict[tuple[str, object], int] = field(default_factory=dict)
    speakers: dict[int, str] | None = None


class Ages:
    """In seconds. What a fault made is dated as anything else is, unless a timeline says when it began."""

    def __init__(self, converged: Remembering, dated: Dated) -> None:
        self._converged, self._nodes = converged, converged.state.nodes
        self._elapsed, self._even = converged.elapsed_s, converged.network.even_figures
        self._dated, self._logged, self._sessions = dated, dated.logged, dated.sessions

    def uptime(self, device: str) -> int:
        if (restarted := self._converged.since_restart(device)) is not None:
            return restarted + _PORTS_UP_S
        return self._nodes[device].device.uptime_s + self._elapsed

    def standing(self, device: str, *about: object) -> int:
        """Of what has stood since the device started."""
        return max(self.uptime(device) - 90 - self._nodes[device].device.noise("age", *about) % 240, 1)

    def prefix(self, device: str, prefix: object) -> int:
        """Since its origin last announced it, which all devices saw together."""
        began = self._converged.network.clock - self._elapsed
        draw = zlib.crc32(f"{prefix} {began}".encode()) * 2654435761 % 2**32 / 2**32 / _FLAPPED_SHARE
        if draw >= 1 or self._even:
            return self.standing(device, prefix)
        flapped = int(_LEAST_FLAP_S * (_MOST_FLAP_S / _LEAST_FLAP_S) ** draw) + self._elapsed
        return max(min(flapped, self.uptime(device) - 90), 1)

    def route(self, device: str, vrf: str, route: Route) -> int | None:
        """Since a change of the network gave the device this route; None if it had it before."""
        for age_s, earlier in self._converged.earlier_states():
            node = earlier.nodes[device]
            table = node.table6 if route.prefix.address >> 32 else node.tables.get(vrf)
            if node is not self._nodes[device] and (table is None or table.get(route.prefix) != route):
                return max(age_s, 1)
        return None

    def link(self, device: str, interface: str) -> tuple[int, int]:
        """Since it last went down, and came up: as the log says, or when its later end started."""
        peer, logged = self._nodes[device].ports[interface].peer, self._latest(device)
        started = max(min(self.uptime(device), self.uptime(peer.device if peer else device)) - 45, 0)
        down, up = (logged.get((kind, interface)) for kind in (EventKind.LINK_DOWN, EventKind.LINK_UP))
        return started if down is None else down, max(started - 12, 0) if up is None else up

    def logged(self, device: str, kind: EventKind, about: str | int) -> int | None:
        """Since the last such line about an interface or a peer's address."""
        return self._latest(device).get((kind, about))

    def session(self, device: str, other: object) -> int:
        """`other` is a device's name, or a protocol's record of a neighbour."""
        name = other if isinstance(other, str) else getattr(other, "device", "")
        key = device, id(other) if isinstance(other, _RECORDS) else name
        if key not in self._sessions:
            node = self._nodes[device]
            far = self._nodes.get(name, node)
            noise = node.device.noise("session") + far.device.noise("session")
            started = min(self.uptime(device), self.uptime(far.device.name)) - 60 - noise % 30
            untouched = self._even and not self._converged.earlier_states()
            restarts = () if untouched else self._restarts(node, far, other)
            self._sessions[key] = max(min([started, *(each for each in restarts if each is not None)]), 1)
        return self._sessions[key]

    def speaker(self, router_id: int) -> str | None:
        """The device with this BGP router id."""
        if self._dated.speakers is None:
            self._dated.speakers = {
                node.bgp.router_id: name for name, node in self._nodes.items() if node.bgp
            }
        return self._dated.speakers.get(router_id)

    def _restarts(self, node: Node, far: Node, other: object) -> Iterable[int | None]:
        """What either end has logged of the session, and of the link that it needs."""
        here, there = node.device.name, far.device.name
        if isinstance(other, BgpSession):
            yield self.logged(here, EventKind.BGP_UP, other.config.address)
            yield self.logged(there, EventKind.BGP_UP, other.local_address or 0)
            yield self._carrier(
                node, node.addresses.get((other.config.vrf, other.local_address or 0), ""), there
            )
        elif isinstance(other, OspfNeighbor):
            for port in (
                each for process in node.ospf for each in process.interfaces if other in each.neighbors
            ):
                yield self.logged(here, EventKind.OSPF_UP, other.address)
                yield self.logged(there, EventKind.OSPF_UP, port.address.address)
                yield self.logged(here, EventKind.OSPF_UP, port.name) if len(port.neighbors) == 1 else None
                yield self._carrier(node, port.name, there)
        elif isinstance(other, IsisNeighbor):
            yield self.logged(here, EventKind.ISIS_UP, other.interface)
            facing = (name for (_, address), name in far.addresses.items() if address == other.address)
            yield self.logged(there, EventKind.ISIS_UP, next(facing, ""))
            yield self._carrier(node, other.interface, there)
        elif isinstance(other, LdpSession):
            ups = [self._carrier(node, name, there) for name in other.interfaces]
            yield max(filter(None, ups), default=None) if all(ups) else None
            yield self._converged.since_ldp_up(here, there)

    def _carrier(self, node: Node, interface: str, far: str) -> int | None:
        """Since the one cable to a neighbour came up. A bundle outlasts a flap of any of its members."""
        port = node.ports.get(interface)
        direct = port and port.peer and port.peer.device == far
        age_s = self.logged(node.device.name, EventKind.LINK_UP, interface) if direct else None
        return None if age_s is None else max(age_s - _ADJACENCY_S, 1)

    def _latest(self, device: str) -> _Latest:
        if device not in self._logged:
            self._logged[device] = {
                (each.kind, about): each.age_s
                for each in self._converged.log(device)
                for about in (each.subject, each.peer)
                if about
            }
        return self._logged[device]
