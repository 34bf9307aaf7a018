"""Dijkstra with every equal-cost first hop, for OSPF and IS-IS.

Routers are numbers. A set of first hops is a bit mask over the source's `FirstHops`.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import TypeVar

from nocbench.network.protocols.routes import NextHop

Key = TypeVar("Key", bound=Hashable)

Graph = dict[int, list[tuple[int, int, int]]]
"""For each router: neighbour, cost, and the bit of that first hop."""

Distances = dict[int, tuple[int, int]]
"""For each router reached: cost and first hops."""

Choice = tuple[int, int, int]
"""Cost, first hops, and the router that advertises it."""


class FirstHops(dict[int, tuple[NextHop, ...]]):
    """One router's next hops, looked up by mask."""

    def __init__(self) -> None:
        self.listed: list[NextHop] = []

    def bit(self, hop: NextHop) -> int:
        if hop not in self.listed:
            self.listed.append(hop)
        return 1 << self.listed.index(hop)

    def __missing__(self, mask: int) -> tuple[NextHop, ...]:
        if mask.bit_count() == 1:
            hops: tuple[NextHop, ...] = (self.listed[mask.bit_length() - 1],)
        else:
            hops = tuple([hop for index, hop in enumerate(self.listed) if mask >> index & 1])
        self[mask] = hops
        return hops


class Topology(dict[int, Distances]):
    """An area or a level. A router's distances are worked out when it is first looked up."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def __missing__(self, router: int) -> Distances:
        reached = self[router] = distances(self.graph, router)
        return reached

    def moved(self, earlier: "Topology", router: int) -> set[int]:
        """Those whose cost from a router differs from what it was; itself if it joined or left."""
        if (router in self.graph) != (router in earlier.graph):
            return {router}
        if earlier is self or router not in self.graph or (new := self[router]) == (old := earlier[router]):
            return set()
        costs = {far for far, way in new.items() if far not in old or way[0] != old[far][0]}
        return costs | (old.keys() - new.keys())


def distances(graph: Graph, source: int) -> Distances:
    """The source itself is left out."""
    costs, masks = {source: 0}, {source: 0}
    settled: Distances = {}
    ways: dict[tuple[int, int], tuple[int, int]] = {}  # few differ, so sharing them saves most of the memory
    queue = [(0, source)]
    while queue:
        cost, router = heappop(queue)
        if router in settled:
            continue
        mask = masks[router]
        way = cost, mask
        settled[router] = ways.setdefault(way, way)
        for neighbor, step, bit in graph[router]:
            total = cost + step
            known = costs.get(neighbor)
            if known is None or total < known:
                costs[neighbor], masks[neighbor] = total, mask or bit
                heappush(queue, (total, neighbor))
            elif total == known:
                masks[neighbor] |= mask or bit
    del settled[source]
    return settled


def connected(graph: Graph, source: int) -> Iterator[int]:
    """The routers that a source reaches, the fewest hops away first."""
    routers, seen = [source], {source}
    for router in routers:
        for neighbor, _, _ in graph[router]:
            if neighbor not in seen:
                seen.add(neighbor)
                routers.append(neighbor)
                yield neighbor


def choose(
    reached: Distances,
    advertised: Mapping[int, Sequence[tuple[Key, int]]],
    chosen: dict[Key, Choice],
    skip: Iterable[Key] = (),
) -> dict[Key, Choice]:
    """Add to `chosen` the cheapest ways to what the routers reached advertise."""
    routers: Iterable[int] = reached
    if len(advertised) < len(reached):
        routers = found = [router for router in advertised if router in reached]
        if len(found) > 1:
            found.sort(key=lambda router: (reached[router][0], router))  # the nearest wins a tie
    settle = chosen.setdefault
    for router in routers:
        distance, mask = reached[router]
        for key, cost in advertised.get(router, ()):
            choice = distance + cost, mask, router
            held = settle(key, choice)  # hashes the prefix once, where most are offered once
            if held is not choice and choice[0] <= held[0]:
                chosen[key] = choice if choice[0] < held[0] else (held[0], mask | held[1], held[2])
    for key in skip:
        chosen.pop(key, None)
    return chosen
