"""IS-IS's routes in one address family, and what passes between its levels (RFC 1195, RFC 5302)."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from nocbench.network.model.addresses import Prefix
from nocbench.network.model.interfaces import Level
from nocbench.network.model.routing import Source
from nocbench.network.protocols.link_state import Advertised, Scopes
from nocbench.network.protocols.routes import Route, RouteType, build
from nocbench.network.protocols.spf import Choice, FirstHops, Topology, choose

ATTACHED = "attached"
"""The scope of the default routes that the attached bit stands for. The other scopes are the levels."""

_ISIS, _ONE, _TWO = Source.ISIS, Level.ONE, Level.TWO
_LEVEL_1, _LEVEL_2, _LEAKED = RouteType.LEVEL_1, RouteType.LEVEL_2, RouteType.LEAKED


class Router(NamedTuple):
    """All that the calculation reads of one process."""

    level: Level
    preference: int
    leaks_level2: bool


class Levels(NamedTuple):
    """The routers, and the ways between them."""

    routers: list[Router]
    hops: list[FirstHops]
    topologies: Mapping[int, Topology]
    borders: list[int]
    """Those that have both levels."""
    leaking: set[int]


class IsisCalculation:
    def __init__(self, levels: Levels, scopes: Scopes) -> None:
        self._routers, self._hops, self._levels, self._borders, self._leaking = levels
        self._scopes = scopes
        self._leaked: Advertised = {}

    def routes(self, router: int) -> list[Route]:
        """An earlier kind wins, whatever the costs (RFC 5302, 3.2)."""
        if self._routers[router].level is _TWO:
            return self._of_kind(router, _LEVEL_2)
        kinds = None, _LEAKED, _LEVEL_2, _LEVEL_1
        return list(self._best_of(router, kinds).values())

    def table(self, router: int, level: Level) -> dict[Prefix, Route]:
        return self._best_of(router, (_LEVEL_2,) if level is _TWO else (None, _LEAKED, _LEVEL_1))

    def _best_of(self, router: int, kinds: Iterable[RouteType | None]) -> dict[Prefix, Route]:
        return {route[0]: route for kind in kinds for route in self._of_kind(router, kind)}

    def _of_kind(self, router: int, kind: RouteType | None) -> list[Route]:
        """None stands for the default route of a level-1 router."""
        level, preference, _ = self._routers[router]
        if kind is _LEVEL_2:
            chosen = self._level2(router) if level is not _ONE else None
        elif level is _TWO or (kind is None and level is not _ONE):
            chosen = None
        else:
            offers = self._downward(router) if kind is _LEAKED else self._scopes[_ONE if kind else ATTACHED]
            chosen = choose(self._levels[_ONE][router], offers, {}) if offers else None
        if not chosen:
            return []
        hops, kind = self._hops[router], kind or _LEVEL_1
        return [build(Route, (p, _ISIS, preference, c[0], hops[c[1]], kind, 0, 0)) for p, c in chosen.items()]

    def _level1(self, router: int) -> dict[Prefix, Choice]:
        return choose(self._levels[_ONE][router], self._scopes[_ONE], {})

    def _level2(self, router: int) -> dict[Prefix, Choice]:
        return choose(self._levels[_TWO][router], self._upward, {})

    @cached_property
    def _upward(self) -> Advertised:
        """What is advertised in level 2, with the level-1 routes of the routers that have both."""
        offers = dict(self._scopes[_TWO])
        advertisers = self._scopes[_ONE].keys() & self._levels[_ONE].graph.keys()
        near = set().union(*(self._levels[_ONE][router] for router in advertisers))
        for router in near.intersection(self._borders):
            if learnt := self._level1(router):
                offers[router] = [*offers.get(router, ()), *((p, c[0]) for p, c in learnt.items())]
        return offers

    def _downward(self, router: int) -> Advertised:
        """What the routers of its level-1 area leak."""
        offers: Advertised = {}
        for border in self._levels[_ONE][router].keys() & self._leaking:
            if border not in self._leaked:
                native = self._level1(border)
                self._leaked[border] = [(p, c[0]) for p, c in self._level2(border).items() if p not in native]
            offers[border] = self._leaked[border]
        return offers
