"""OSPF and IS-IS as they are meant to run: the links, the shortest paths, and what keeps neighbours apart."""

import heapq
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from nocbench.network.commands.topics import Topic
from nocbench.tasks.answers.labels import Label
from nocbench.tasks.reference.findings import End, Finding, Table
from nocbench.tasks.reference.hidden import ospf_cost, read_addresses, unseen_igp
from nocbench.tasks.reference.observed_network import ObservedNetwork
from nocbench.tasks.reference.plan.mismatches import TRANSIT
from nocbench.tasks.reference.reading.settings import Igp
from nocbench.tasks.reference.reading.words import is_gateway

PROTOCOLS = ("ospf", "isis")
_DEFAULT_COSTS = {"ospf": 1, "isis": 10}
_DEFAULT_HELLO, _DEFAULT_MTU = 10, 1500


class Link(NamedTuple):
    near: End
    far: End


class Igps:
    def __init__(self, observed: ObservedNetwork, links: list[Link]) -> None:
        self._observed = observed
        self._links: dict[tuple[str, Table], list[Link]] = {}
        self._trees: dict[tuple[str, Table], dict[Table, int]] = {}
        self._costs: dict[tuple[str, Link], int] = {}
        self._segments: dict[End, list[End]] = {}
        meant = [
            (protocol, link) for link in links for protocol in PROTOCOLS if self._is_meant(protocol, link)
        ]
        for protocol, link in meant:
            self._links.setdefault((protocol, self.table(link.near)), []).append(link)
            self._segments.setdefault(link.near, [link.near]).append(link.far)
            key = protocol, self.table(link.near).vrf
            observed.settings(link.near.device).igps.setdefault(key, unseen_igp(protocol))

    def table(self, end: End) -> Table:
        return Table(end.device, self._observed.port(end).vrf)

    def process(self, protocol: str, table: Table) -> Igp | None:
        return self._observed.settings(table.device).igps.get((protocol, table.vrf))

    def joins(self, link: Link) -> bool:
        return any(link in self._links.get((protocol, self.table(link.near)), ()) for protocol in PROTOCOLS)

    def area(self, end: End) -> int | None:
        port, ospf = self._observed.port(end), self.process("ospf", self.table(end))
        if ospf is None or port.address is None or port.area is not None:
            return port.area
        holding = [each for each in ospf.networks if port.address in each[0]]
        return max(holding, key=lambda each: each[0].prefixlen)[1] if holding else None

    def is_enabled(self, protocol: str, end: End) -> bool:
        if self.process(protocol, self.table(end)) is None:
            return False
        return self.area(end) is not None if protocol == "ospf" else self._observed.port(end).isis

    def _is_meant(self, protocol: str, link: Link) -> bool:
        """One end that speaks is enough: the other may be the fault."""
        observed = self._observed
        unseen = [end for end in link if observed.settings(end.device).hidden]
        seen = [end for end in link if end not in unseen]
        if any(end.port == observed.settings(end.device).heartbeat for end in link):
            return False
        if not all(self.process(protocol, self.table(end)) for end in seen):
            return False
        if any(self.is_enabled(protocol, end) and not observed.port(end).passive for end in seen):
            return True
        speaking = (end for end in unseen if self.process(protocol, Table(end.device)))
        if any(self._is_adjacent(protocol, end) for end in speaking):
            return True
        subnet = observed.port(link.near).subnet
        runs = all(self.process(protocol, self.table(end)) for end in link)
        tuned = any(protocol in observed.port(end).costs for end in seen)
        transit = not is_gateway(link.near.port) or bool(subnet and subnet.prefixlen >= TRANSIT)
        return runs and (tuned or (bool(unseen) and transit))

    def _is_adjacent(self, protocol: str, end: End) -> bool:
        return self._observed[end.device].is_adjacent(protocol, end.port)

    def _cost(self, protocol: str, link: Link) -> int:
        if (protocol, link) not in self._costs:
            self._costs[protocol, link] = self._read_cost(protocol, link)
        return self._costs[protocol, link]

    def _read_cost(self, protocol: str, link: Link) -> int:
        """Where neither end tells, the route to the neighbour's loopback does, or OSPF's interfaces do."""
        observed = self._observed
        for end in link:
            if not observed.settings(end.device).hidden:
                return observed.port(end).costs.get(protocol, _DEFAULT_COSTS[protocol])
        metrics = [
            route.metric - self.loopback_cost(protocol, link.far.device)
            for route in observed[link.near.device].routes(self.table(link.near).vrf)
            if route.protocol == protocol and route.prefix.prefixlen == 32
            if any(way.interface == link.near.port for way in route.ways)
        ]
        if not metrics and protocol == "ospf":
            for end in link:
                if cost := ospf_cost(observed[end.device], observed.port(end).address):
                    return cost
        every = (each for (kind, _), links in self._links.items() if kind == protocol for each in links)
        usual = Counter(filter(None, (observed.port(each.near).costs.get(protocol) for each in every)))
        return max(1, min(metrics)) if metrics else max(usual, key=usual.__getitem__, default=1)

    def loopback_cost(self, protocol: str, device: str) -> int:
        return _DEFAULT_COSTS[protocol] if self._observed[device].vendor == "cisco" else 0

    def distances(self, protocol: str, root: Table) -> dict[Table, int]:
        """From every router of the domain to the root."""
        if (protocol, root) not in self._trees:
            found = self._trees[protocol, root] = {}
            queue = [(0, root)]
            while queue:
                distance, table = heapq.heappop(queue)
                if table not in found:
                    found[table] = distance
                    for near, far in self._links.get((protocol, table), ()):
                        heapq.heappush(
                            queue, (distance + self._cost(protocol, Link(far, near)), self.table(far))
                        )
        return self._trees[protocol, root]

    def first_links(self, protocol: str, table: Table, root: Table) -> list[Link]:
        far = self.distances(protocol, root)
        return [
            link
            for link in self._links.get((protocol, table), ())
            if table in far and far[self.table(link.far)] + self._cost(protocol, link) == far[table]
        ]

    def shared(self, one: Table, other: Table) -> str:
        """The protocol by which two routers reach each other."""
        return next((protocol for protocol in PROTOCOLS if one in self.distances(protocol, other)), "")

    def findings(self, protocol: str, link: Link, *, carries: bool) -> list[Finding]:
        """`carries` says that nothing is wrong below layer 3, so that a missing neighbour means something."""
        observed, ends = self._observed, sorted(link)
        seen = [end for end in ends if not observed.settings(end.device).hidden]
        found = list(self._ospf(seen) if protocol == "ospf" else self._isis(seen))
        found += self._mtu(protocol, ends, seen)
        unseen = [end for end in ends if end not in seen]
        if found or not unseen or not carries or self._is_adjacent(protocol, unseen[0]):
            return found
        witness = (seen or unseen)[0]
        if protocol == "isis":
            return [Finding(witness.device, Label.ISIS, "adjacency", witness.port, found="down")]
        observed[witness.device].show(Topic.OSPF_ERRORS)
        blamed = unseen[0] if len(self._segments[witness]) == 2 else witness
        return [Finding(blamed.device, Label.OSPF, "adjacency", blamed.port, found="down")]

    def _mtu(self, protocol: str, ends: list[End], seen: list[End]) -> list[Finding]:
        observed = self._observed
        unseen = [end for end in ends if end not in seen]
        if unseen and self._is_adjacent(protocol, unseen[0]):
            return []
        for end in unseen:
            read_addresses(observed[end.device], observed.settings(end.device))
        mtus = {end: mtu for end in ends if (mtu := observed.port(end).mtu)}
        if len(mtus) == 1 and (end := next(iter(mtus))):
            siblings = self._links[protocol, self.table(end)]
            mtus[ends[ends[0] == end]] = max(
                observed.port(each.near).mtu or _DEFAULT_MTU for each in siblings
            )
        if len(set(mtus.values())) < 2:
            return []
        small = min(mtus, key=mtus.__getitem__)
        certain = len(seen) == 2 and (
            protocol == "isis" or all(observed.port(end).checks_mtu for end in ends)
        )
        if not certain and self._is_adjacent(protocol, small):
            return []
        return [
            Finding(
                small.device,
                Label.MTU,
                "MTU",
                small.port,
                found=str(mtus[small]),
                expected=str(max(mtus.values())),
            )
        ]

    def _ospf(self, seen: list[End]) -> Iterator[Finding]:
        observed = self._observed
        for end in seen:
            if self.area(end) is None:
                areas = (self.area(other) for other in self._segments[end])
                area = next((str(each) for each in areas if each is not None), "")
                yield Finding(end.device, Label.OSPF, "ospf area", end.port, expected=area)
                return
            if observed.port(end).passive:
                yield Finding(end.device, Label.OSPF, "ospf", end.port, found="passive", expected="active")
                return
        peers = (
            [end for end in self._segments[seen[0]] if not observed.settings(end.device).hidden]
            if seen
            else []
        )
        for setting in ("area", "hello", "dead", "key") if len(seen) == 2 else ():
            values = {end: self._ospf_setting(setting, end) for end in peers}
            if values[seen[0]] != values[seen[1]]:
                odd, right = sorted(seen, key=lambda end: self._backing(setting, end, values))
                yield Finding(
                    odd.device,
                    Label.OSPF,
                    f"ospf {setting}",
                    odd.port,
                    found=values[odd],
                    expected=values[right],
                )
                return

    def _ospf_setting(self, setting: str, end: End) -> str:
        port = self._observed.port(end)
        values = {"area": self.area(end), "hello": port.hello, "dead": port.dead or 4 * port.hello}
        return str(values.get(setting, port.keys.get("ospf", "")))

    def _backing(self, setting: str, end: End, values: dict[End, str]) -> tuple[int, int]:
        """How many agree with an interface: on its own link, then anywhere."""
        alike = sum(self._ospf_setting(setting, other) == values[end] for other in self._segments)
        return list(values.values()).count(values[end]), alike if values[end] else 0

    def _isis(self, seen: list[End]) -> Iterator[Finding]:
        observed = self._observed
        processes = {end: igp for end in seen if (igp := self.process("isis", self.table(end)))}
        domain = [
            igp for (kind, table) in self._links if kind == "isis" and (igp := self.process(kind, table))
        ]
        for end, igp in processes.items():
            port = observed.port(end)
            if not port.isis or port.passive:
                yield Finding(end.device, Label.ISIS, "isis enable", end.port)
            elif not igp.levels & port.levels:
                yield Finding(
                    end.device,
                    Label.ISIS,
                    "isis level",
                    found=_levels(igp.levels),
                    expected=_levels(port.levels),
                )
            elif not igp.wide and 2 * sum(other.wide for other in domain) > len(domain):
                yield Finding(end.device, Label.ISIS, "isis metric style", found="narrow", expected="wide")
        if len(processes) < 2:
            return
        (one, first), (other, second) = processes.items()
        own = [igp.levels & observed.port(end).levels for end, igp in processes.items()]
        if all(own) and not own[0] & own[1]:
            yield Finding(
                one.device, Label.ISIS, "isis level", found=_levels(own[0]), expected=_levels(own[1])
            )
        elif own[0] & own[1] == {1} and first.area != second.area:
            areas = Counter(igp.area for igp in domain)
            odd, right = sorted(
                processes,
                key=lambda end: (
                    areas[processes[end].area],
                    len(processes[end].levels),
                    len(observed[end.device].adjacent("isis")),
                ),
            )
            yield Finding(
                odd.device, Label.ISIS, "isis area", found=processes[odd].area, expected=processes[right].area
            )
        keys = {end: observed.port(end).keys.get("isis", "") for end in (one, other)}
        if keys[one] != keys[other]:
            used = Counter(observed.port(end).keys.get("isis") for end in self._segments)
            odd, right = sorted(keys, key=lambda end: used[keys[end]])
            yield Finding(odd.device, Label.ISIS, "isis key", odd.port, found=keys[odd], expected=keys[right])


def _levels(levels: frozenset[int]) -> str:
    return "-".join(["level", *map(str, sorted(levels))])
