"""From a BGP next hop to the interfaces or the tunnel that lead to it."""

from bisect import bisect_left, bisect_right

from nocbench.network.model.addresses import Prefix, is_ipv6
from nocbench.network.model.bgp import Bgp, BgpTable, Family
from nocbench.network.model.routing import Source
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import BgpPath
from nocbench.network.protocols.route_table import RouteTable
from nocbench.network.protocols.routes import NextHop, Route, Tunnel, TunnelKind, build
from nocbench.network.protocols.static import through

NO_SETTINGS = BgpTable()
_EVPN, _VXLAN = Family.EVPN, TunnelKind.VXLAN


class NextHops:
    """Resolves in a device's tables before BGP's routes join them. Never by the default route."""

    def __init__(self, node: Node, config: Bgp, last_round: dict[str, RouteTable]) -> None:
        self.config, self._last_round = config, last_round
        self.node = Node(
            node.device,
            addresses=node.addresses.copy(),
            tables={vrf: table.copy() for vrf, table in node.tables.items()},
            table6=node.table6,
            lsps=node.lsps,
            srv6_policies=node.srv6_policies,
        )
        self._vtep = node.device.vtep_address
        self._costs: dict[str, dict[int, int | None]] = {}
        """By VRF and address. With `_tunnels`, all that BGP's decisions took from other protocols."""
        self._tunnels: dict[object, tuple[str, BgpPath, Tunnel | None]] = {}
        self._by_bgp: dict[tuple[str, int], Route | None] = {}

    def cost(self, vrf: str, path: BgpPath) -> int | None:
        """The IGP's cost; None if the next hop does not resolve."""
        if path.peer is None:
            return 0
        if not path.imported_from:
            return self._cost(vrf, path.next_hop)
        if path.imported_from is _EVPN:
            usable = self._vtep and path.l3_vni and self.node.device.vrfs[vrf].vni
            return self._cost("", path.next_hop) if usable else None
        return self._cost("", path.next_hop) if self._tunnel(vrf, path) else None

    def hops(self, vrf: str, path: BgpPath) -> tuple[NextHop, ...]:
        """Of a valid path."""
        address = path.next_hop
        if path.imported_from is _EVPN:
            return (build(NextHop, ("", address, build(Tunnel, (_VXLAN, address, path.l3_vni, "")), None)),)
        if path.imported_from:
            return (NextHop("", address, self._tunnel(vrf, path)),)
        route = self._route(vrf, address)
        return through(route, address) if route else ()

    def still_hold(self, tables: dict[str, RouteTable]) -> bool:
        """Whether the next hops that needed a BGP route would resolve alike in these tables."""
        return all(_bgp_route(tables, *key) == route for key, route in self._by_bgp.items())

    def take_over(self, earlier: "NextHops") -> set[int]:
        """Resolve again what may have changed, and return the next hops that did."""
        changed = set()
        for vrf, old in earlier._costs.items():
            costs = self._costs[vrf] = old.copy()
            for address in self._in_doubt(earlier, vrf):
                costs.pop(address, None)
                if self._cost(vrf, address) != old[address]:
                    changed.add(address)
        for vrf, path, tunnel in earlier._tunnels.values():
            if bool(self._tunnel(vrf, path)) != bool(tunnel):
                changed.add(path.next_hop)
        return changed

    def _in_doubt(self, earlier: "NextHops", vrf: str) -> list[int]:
        new, old, asked = self.node.tables.get(vrf), earlier.node.tables.get(vrf), earlier._costs[vrf]
        prefixes = new.changes_since(old) if new and old else None
        if prefixes is None or self.node.addresses != earlier.node.addresses:
            return list(asked)
        doubtful = [address for its_vrf, address in earlier._by_bgp if its_vrf == vrf]
        doubtful += filter(is_ipv6, asked)  # They resolve in another table.
        addresses = sorted(asked) if prefixes else []
        for prefix in prefixes:
            if prefix.length:
                first = bisect_left(addresses, prefix.address)
                doubtful += addresses[first : bisect_right(addresses, prefix.broadcast, first)]
        return doubtful

    def _cost(self, vrf: str, address: int) -> int | None:
        try:
            return self._costs[vrf][address]
        except KeyError:
            route = self._route(vrf, address)
            usable = route and route.next_hops and (vrf, address) not in self.node.addresses
            cost = self._costs.setdefault(vrf, {})[address] = route.metric if route and usable else None
            return cost

    def _route(self, vrf: str, address: int) -> Route | None:
        route = self.node.lookup(address, vrf)
        if route is None or not route.prefix.length:
            route = self._by_bgp[vrf, address] = _bgp_route(self._last_round, vrf, address)
        return route

    def _tunnel(self, vrf: str, path: BgpPath) -> Tunnel | None:
        key = vrf, path.next_hop, path.color, path.label, path.sid
        if key not in self._tunnels:
            self._tunnels[key] = vrf, path, self._choose_tunnel(vrf, path)
        return self._tunnels[key][2]

    def _choose_tunnel(self, vrf: str, path: BgpPath) -> Tunnel | None:
        node, device, endpoint = self.node, self.node.device, path.next_hop
        if path.sid and device.srv6:
            table = self.config.tables.get(vrf, NO_SETTINGS)
            choice = device.tunnel_policies.get(device.vrfs[vrf].tunnel_policy)
            if table.srv6_policies and choice and choice.prefers_srv6_policy:
                for name, policy in device.srv6.policies.items():
                    matches = (policy.endpoint, policy.color) == (endpoint, path.color)
                    if matches and node.srv6_policies[name].up:
                        return Tunnel(TunnelKind.SRV6_POLICY, endpoint, path.sid, name)
            if table.srv6_best_effort and node.lookup(path.sid):
                return Tunnel(TunnelKind.SRV6, endpoint, path.sid)
        if path.label and Prefix.host(endpoint) in node.lsps:
            return Tunnel(TunnelKind.LSP, endpoint, path.label)
        return None


def _bgp_route(tables: dict[str, RouteTable], vrf: str, address: int) -> Route | None:
    route = tables[vrf].lookup(address) if vrf in tables else None
    if route is None or route.source not in (Source.EBGP, Source.IBGP) or not route.prefix.length:
        return None
    # A route cannot be the way to its own next hop.
    return None if any(address in (hop.via, hop.address) for hop in route.next_hops) else route
