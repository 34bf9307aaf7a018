"""Two-level IS-IS (ISO 10589, RFC 1195, RFC 5302). IPv6 may have a topology of its own (RFC 5120)."""

from collections.abc import Hashable
from functools import partial
from itertools import count
from typing import NamedTuple

from nocbench.network.model.addresses import DEFAULT_ROUTE, Prefix
from nocbench.network.model.device import Device
from nocbench.network.model.interfaces import Interface, InterfaceKind, IsisPort, Level
from nocbench.network.model.routing import Isis, Source
from nocbench.network.protocols.isis_routes import ATTACHED, IsisCalculation, Levels, Router
from nocbench.network.protocols.lazy import LazyTable
from nocbench.network.protocols.link_state import Advertised, Database, LinkStateRoutes
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import End, IsisNeighbor, IsisState
from nocbench.network.protocols.redistribution import first_set, taken
from nocbench.network.protocols.routes import NextHop, Route, RouteType, build
from nocbench.network.protocols.spf import FirstHops, Graph, Topology, connected
from nocbench.network.protocols.state import State

_DEFAULT_COST = 10
_NARROW_MAX_COST = 63
_LEVELS = (Level.ONE, Level.TWO)


Externals = tuple[tuple[Prefix, int, int], ...]
"""What a router redistributes, with the metrics and the levels."""

_Attached = tuple[Prefix, int, int, str]
"""An interface's address, levels, cost and name."""


class _Circuit(NamedTuple):
    router: int
    node: Node
    config: Isis
    interface: Interface
    settings: IsisPort
    levels: int
    cost: int

    def cost_in(self, ipv6: bool) -> int:
        own = self.settings.cost6 if ipv6 and self.config.multi_topology else None
        return self.cost if own is None else _in_style(own, self.config)


class _Adjacency(NamedTuple):
    own: _Circuit
    other: _Circuit
    levels: int


class IsisDomain:
    def __init__(self, state: State) -> None:
        self._state, self._floods = state, count()
        self._routers = [
            (n, n.device.isis) for n in state.nodes.values() if n.device.isis and n.device.isis.net
        ]
        self._circuits: list[_Circuit] = []
        lans: dict[int, list[_Circuit]] = {}
        for router, (node, config) in enumerate(self._routers):
            node.isis = IsisState()
            for name, interface in node.device.interfaces.items():
                settings = interface.isis
                if settings is None or settings.process != config.id or interface.vrf:
                    continue
                node.isis.interfaces.append(name)
                if node.ports[name].up:
                    levels = circuit_levels(node.device, config, settings)
                    cost = circuit_cost(node, config, interface, settings)
                    circuit = _Circuit(router, node, config, interface, settings, levels, cost)
                    self._circuits.append(circuit)
                    if not settings.passive and interface.kind is not InterfaceKind.LOOPBACK:
                        lans.setdefault(id(state.bridging.segment(End(node.device.name, name))), []).append(
                            circuit
                        )
        self._adjacencies = [
            adjacency
            for lan in lans.values()
            for a in lan
            for b in lan
            if a is not b and (adjacency := _meet(a, b))
        ]
        self._externals: dict[int, Externals] | None = None
        self._databases: dict[bool, Database[IsisCalculation]] = {}
        """By whether it is IPv6's."""

    def wanted_externals(self) -> dict[int, Externals]:
        return {
            router: redistributed(node, config)
            for router, (node, config) in enumerate(self._routers)
            if config.redistribute
        }

    def install(self, externals: dict[int, Externals]) -> None:
        if externals != self._externals:
            self._externals = externals
            self._databases[False] = self._flood(False, externals)
            if True not in self._databases and any(config.ipv6 for _, config in self._routers):
                self._databases[True] = self._flood(True, {})
            self._record_tables()
        for ipv6, database in self._databases.items():
            for router, (node, _) in enumerate(self._routers):
                (node.table6 if ipv6 else node.tables[""]).offer(
                    LinkStateRoutes(Source.ISIS, database, router)
                )

    def _flood(self, ipv6: bool, externals: dict[int, Externals]) -> Database[IsisCalculation]:
        hops = [FirstHops() for _ in self._routers]
        levels: dict[int, Topology] = {
            level: self._state.topology((Source.ISIS, level, ipv6), graph)
            for level, graph in self._graphs(ipv6, hops).items()
        }
        settings = [
            Router(config.level, node.device.spec.preferences[Source.ISIS], config.leaks_level2)
            for node, config in self._routers
        ]
        borders = [router for router, own in enumerate(settings) if own.level is Level.BOTH]
        areas, scopes = [config.area for _, config in self._routers], self._own_prefixes(ipv6, externals)
        scopes[ATTACHED] = {
            router: [(DEFAULT_ROUTE, 0)]
            for router in (() if ipv6 else borders)
            if any(areas[far] != areas[router] for far in connected(levels[Level.TWO].graph, router))
        }
        leaking = {router for router in borders if settings[router].leaks_level2}
        calculate = partial(IsisCalculation, Levels(settings, hops, levels, borders, leaking))
        flooded = Database(calculate, scopes, levels, hops, borders, settings)
        return self._state.database((Source.ISIS, ipv6, next(self._floods)), flooded)

    def _record_tables(self) -> None:
        circuits: list[list[_Attached]] = [[] for _ in self._routers]
        for circuit in self._circuits:
            for ipv6 in self._databases:
                for address in _announced(circuit, ipv6):
                    circuits[circuit.router].append(
                        (address, circuit.levels, circuit.cost_in(ipv6), circuit.interface.name)
                    )
        wholes = [database.whole for database in self._databases.values()]
        for router, (node, config) in enumerate(self._routers):
            own = wholes, router, node.device.spec.preferences[Source.ISIS], circuits[router]
            _state(node).routes = {
                level: LazyTable(partial(_table, *own, level)) for level in _LEVELS if config.level & level
            }

    def _graphs(self, ipv6: bool, hops: list[FirstHops]) -> dict[Level, Graph]:
        graphs: dict[Level, Graph] = {
            level: {r: [] for r, (_, config) in enumerate(self._routers) if config.level & level}
            for level in _LEVELS
        }
        for own, other, levels in self._adjacencies:
            far = _address(other, ipv6)
            if far and _address(own, ipv6) and _reads_links(own.config, other.config, ipv6):
                bit = hops[own.router].bit(build(NextHop, (own.interface.name, far.address, None, None)))
                for level in _LEVELS:
                    if levels & level:
                        graphs[level][own.router].append((other.router, own.cost_in(ipv6), bit))
        return graphs

    def _own_prefixes(self, ipv6: bool, externals: dict[int, Externals]) -> dict[Hashable, Advertised]:
        own: dict[Hashable, Advertised] = {
            level: {r: [] for r in range(len(self._routers))} for level in _LEVELS
        }
        for circuit in self._circuits:
            for address in _announced(circuit, ipv6):
                entry = address.network, circuit.cost_in(ipv6)
                own[Level.TWO][circuit.router].append(entry)
                if circuit.levels & Level.ONE:
                    own[Level.ONE][circuit.router].append(entry)
        for router, (node, config) in enumerate(self._routers):
            for level in _LEVELS if router in externals else ():
                own[level][router] += [(p, cost) for p, cost, levels in externals[router] if levels & level]
            locator = node.device.srv6.locators.get(config.locator) if node.device.srv6 else None
            if ipv6 and locator and config.ipv6:
                for level in _LEVELS:
                    own[level][router].append((locator.prefix.network, 0))
        return own


def _table(
    wholes: list[IsisCalculation], router: int, preference: int, circuits: list[_Attached], level: Level
) -> dict[Prefix, Route]:
    table = {prefix: route for whole in wholes for prefix, route in whole.table(router, level).items()}
    kind = RouteType.LEVEL_1 if level is Level.ONE else RouteType.LEVEL_2
    for address, levels, cost, name in circuits:
        if levels & level:
            table[address.network] = Route(
                address.network, Source.ISIS, preference, cost, (NextHop(name),), kind
            )
    return table


def _state(node: Node) -> IsisState:
    assert node.isis
    return node.isis


def circuit_levels(device: Device, config: Isis, settings: IsisPort) -> int:
    """Huawei and H3C heed a circuit's level only on a router that has both."""
    heeded = config.level is Level.BOTH or device.vendor == "cisco" or config.binds_circuit_levels
    return config.level & settings.level if heeded else config.level


def redistributed(node: Node, config: Isis) -> Externals:
    found = {}
    for rule in config.redistribute:
        levels = rule.level or (Level.ONE if config.level is Level.ONE else Level.TWO)
        for route, policy in taken(node, "", rule, ("isis", config.id)):
            found[route.prefix] = route.prefix, first_set(policy.med, rule.metric), int(levels)
    return tuple(sorted(found.values()))


def circuit_cost(node: Node, config: Isis, interface: Interface, settings: IsisPort) -> int:
    if settings.cost is not None:
        return _in_style(settings.cost, config)
    if interface.kind is InterfaceKind.LOOPBACK:
        return 0 if settings.passive else node.device.spec.isis_loopback_cost
    return _DEFAULT_COST


def _in_style(cost: int, config: Isis) -> int:
    return cost if config.wide_metrics else min(cost, _NARROW_MAX_COST)


def _reads_links(own: Isis, other: Isis, ipv6: bool) -> bool:
    """With different metric styles or IPv6 topologies the adjacency is up, but its links go unread."""
    return own.wide_metrics == other.wide_metrics and (not ipv6 or own.multi_topology == other.multi_topology)


def _announced(circuit: _Circuit, ipv6: bool) -> tuple[Prefix, ...]:
    if (address := _address(circuit, ipv6)) is None:
        return ()
    return (address,) if ipv6 else (address, *circuit.interface.secondary_addresses)


def _address(circuit: _Circuit, ipv6: bool) -> Prefix | None:
    if ipv6:
        return circuit.interface.address6 if circuit.settings.ipv6 and circuit.config.ipv6 else None
    return circuit.interface.address


def _meet(own: _Circuit, other: _Circuit) -> _Adjacency | None:
    if _too_big(own, other) or _too_big(other, own):
        return None
    levels = own.levels & other.levels
    if own.config.area != other.config.area:
        levels &= Level.TWO
    if error := _disagreement(own, other, levels):
        _state(own.node).errors.setdefault(own.interface.name, []).append(error)
        return None
    far = other.interface.address or other.interface.address6
    neighbor = IsisNeighbor(
        own.interface.name,
        other.node.device.name,
        other.config.system_id,
        far.address if far else 0,
        Level(levels),
        own.settings.point_to_point,
    )
    _state(own.node).neighbors.append(neighbor)
    return _Adjacency(own, other, levels)


def _too_big(sender: _Circuit, receiver: _Circuit) -> bool:
    return sender.settings.padded_hellos and sender.interface.mtu > receiver.interface.mtu


def _disagreement(own: _Circuit, other: _Circuit, levels: int) -> str:
    a, b = own.interface.address, other.interface.address
    if own.settings.point_to_point != other.settings.point_to_point:
        return "circuit_type"
    if own.settings.key != other.settings.key or (
        own.settings.key and own.settings.md5 != other.settings.md5
    ):
        return "auth"
    if own.config.system_id == other.config.system_id:
        return "system_id"
    if not levels:
        return "area" if own.levels & other.levels else "level"
    if (a or b) and not (a and b and a.holds(b.address) and b.holds(a.address)):
        return "subnet"
    return ""
