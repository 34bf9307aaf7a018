"""What link-state protocols share: a database from which any router's routes follow on demand."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from nocbench.network.model.addresses import Prefix
from nocbench.network.model.routing import Source
from nocbench.network.protocols.route_table import LearntRoutes
from nocbench.network.protocols.routes import Route
from nocbench.network.protocols.spf import FirstHops, Topology

Advertised = dict[int, list[tuple[Prefix, Any]]]
"""Each router's prefixes, with their costs; OSPF's external ones with their LSAs."""

Scopes = Mapping[Hashable, Advertised]
"""By area, level or other kind of advertisement."""


class Calculation(Protocol):
    def routes(self, router: int) -> list[Route]: ...


Calculated = TypeVar("Calculated", bound=Calculation)


class Database(Generic[Calculated]):
    """`calculate` gets every advertisement for a listing, and for a look-up those that cover the address.

    `settings` is all else that it reads, apart from the topologies and the first hops. Only `borders`
    may pass prefixes from one topology to another.
    """

    def __init__(
        self,
        calculate: Callable[[Scopes], Calculated],
        scopes: Scopes,
        topologies: Mapping[int, Topology],
        hops: Sequence[FirstHops],
        borders: Collection[int],
        settings: object,
    ) -> None:
        self._calculate, self._scopes, self._topologies = calculate, scopes, topologies
        self._borders, self._settings = set(borders), (settings, sorted(topologies))
        self._by_address: dict[int, Calculated] = {}
        self._compared: tuple[object, set[Prefix] | None] = None, None
        self._identity = object()  # lets a comparison be remembered without keeping a database alive
        self.whole = calculate(scopes)
        self._hops = hops
        self._routes: dict[int, list[Route]] = {}

    @cached_property
    def size(self) -> int:
        return len({prefix for each in self._scopes.values() for own in each.values() for prefix, _ in own})

    def routes(self, router: int) -> list[Route]:
        if router not in self._routes:
            self._routes[router] = self.whole.routes(router)
        return self._routes[router]

    def is_same_as(self, other: "Database[Calculated]") -> bool:
        return (
            (self._settings, self._borders, self._scopes) == (other._settings, other._borders, other._scopes)
            and all(topology is other._topologies[area] for area, topology in self._topologies.items())
            and [each.listed for each in self._hops] == [each.listed for each in other._hops]
        )

    @cached_property
    def by_prefix(self) -> dict[Prefix, dict[Hashable, Advertised]]:
        """The scopes, parted by prefix."""
        found: dict[Prefix, dict[Hashable, Advertised]] = {}
        for scope, advertised in self._scopes.items():
            for router, prefixes in advertised.items():
                for entry in prefixes:
                    found.setdefault(entry[0], {}).setdefault(scope, {}).setdefault(router, []).append(entry)
        return found

    @cached_property
    def _lengths(self) -> set[int]:
        return {prefix.length for prefix in self.by_prefix}

    def covering(self, address: int) -> Calculated:
        if address not in self._by_address:
            scopes: dict[Hashable, Advertised] = {scope: {} for scope in self._scopes}
            for length in self._lengths:
                if length <= 32 or address >> 32:
                    for scope, more in self.by_prefix.get(Prefix(address, length).network, {}).items():
                        held = scopes[scope]
                        scopes[scope] = (
                            held | {r: held.get(r, []) + own for r, own in more.items()} if held else more
                        )
            self._by_address[address] = self._calculate(scopes)
        return self._by_address[address]

    def changes_since(self, earlier: "Database[Calculated]", router: int) -> set[Prefix] | None:
        if earlier is self:
            return set()
        if self._compared[0] is not earlier._identity:
            self._compared = earlier._identity, self._changes_for_all(earlier)
        common = self._compared[1]
        own = None if common is None else self._moved(earlier, router)
        return None if common is None or own is None else common | own

    def _changes_for_all(self, earlier: "Database[Calculated]") -> set[Prefix] | None:
        if (self._settings, self._borders) != (earlier._settings, earlier._borders):
            return None
        new, old = self.by_prefix, earlier.by_prefix
        changed = {prefix for prefix in new.keys() | old.keys() if new.get(prefix) != old.get(prefix)}
        for border in self._borders:
            moved = self._moved(earlier, border)
            if moved is None:
                return None
            changed |= moved
        return changed

    def _moved(self, earlier: "Database[Calculated]", router: int) -> set[Prefix] | None:
        """The prefixes of those whose distance from a router has changed; None if one is a border."""
        moved: set[int] = set()
        for area, topology in self._topologies.items():
            moved |= topology.moved(earlier._topologies[area], router)
        if router in moved or not moved.isdisjoint(self._borders):
            return None
        return {
            prefix for far in moved for scope in self._scopes.values() for prefix, _ in scope.get(far, ())
        }


class LinkStateRoutes(LearntRoutes, Generic[Calculated]):
    __slots__ = ("_database", "_router", "sources")

    def __init__(self, source: Source, database: Database[Calculated], router: int) -> None:
        self.sources, self._database, self._router = (source,), database, router

    def size(self) -> int:
        return self._database.size

    def all(self) -> Iterable[Route]:
        return self._database.routes(self._router)

    def covering(self, address: int) -> Iterable[Route]:
        return self._database.covering(address).routes(self._router)

    def changes_since(self, earlier: LearntRoutes) -> set[Prefix] | None:
        if not isinstance(earlier, LinkStateRoutes):
            return None
        alike = (earlier.sources, earlier._router) == (self.sources, self._router)
        return self._database.changes_since(earlier._database, self._router) if alike else None
