"""DHCP, from a server on the link or through a relay."""

from collections.abc import Iterator
from dataclasses import replace

from nocbench.network.model.addresses import DEFAULT_ROUTE, Prefix
from nocbench.network.model.routing import Source
from nocbench.network.protocols.guards import snooping_passes
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.reach import Reach
from nocbench.network.protocols.records import End, Lease
from nocbench.network.protocols.routes import NextHop, Route
from nocbench.network.protocols.state import State


def grant_leases(state: State) -> None:
    if not any(node.device.dhcp_enabled for node in state.nodes.values()):
        return
    reach = Reach(state)
    taken = {
        port.address.address for node in state.nodes.values() for port in node.ports.values() if port.address
    }
    for device, node in state.nodes.items():
        for name, interface in node.device.interfaces.items():
            if not (interface.dhcp_client and (port := node.ports[name]).up and port.address is None):
                continue
            client = End(device, name)
            for server, link_address in _servers(state, reach, client):
                if lease := _offer(server, link_address, client, port.mac, taken):
                    state.leases[client], node.ports[name] = lease, replace(port, address=lease.address)
                    taken.add(lease.address.address)
                    node.addresses[interface.vrf, lease.address.address] = name
                    break


def install_default(state: State, node: Node) -> None:
    """From a lease, or from the default gateway of a switch that does not route."""
    if (gateway := node.device.default_gateway) and not node.device.routes:
        if (link := node.lookup(gateway)) and link.source is Source.CONNECTED:
            way = NextHop(link.next_hops[0].interface, gateway)
            node.tables[""].offer(Route(DEFAULT_ROUTE, Source.STATIC, 0, 0, (way,)))
    if not state.leases:
        return
    for name, interface in node.device.interfaces.items():
        if (
            interface.dhcp_client
            and (lease := state.leases.get(End(node.device.name, name)))
            and lease.gateway
        ):
            preference = node.device.spec.preferences[Source.DHCP]
            hops = (NextHop(name, lease.gateway),)
            node.tables[interface.vrf].offer(Route(DEFAULT_ROUTE, Source.DHCP, preference, 0, hops))


def _servers(state: State, reach: Reach, client: End) -> Iterator[tuple[Node, int]]:
    """Each server that hears the client and can answer, with the address that selects its pool."""
    for end in state.bridging.neighbors(client):
        node = state.nodes[end.device]
        interface = node.device.interfaces[end.interface]
        if not node.device.dhcp_enabled or interface.address is None:
            continue
        if not snooping_passes(state.bridging, client, end):
            continue
        link_address = interface.address.address
        if interface.dhcp_server:
            yield node, link_address
        for relay_to in interface.dhcp_relays:
            server = reach.receiver(end.device, interface.vrf, relay_to)
            if server and reach.receiver(*server, link_address) == (end.device, interface.vrf):
                yield state.nodes[server[0]], link_address


def _offer(server: Node, link_address: int, client: End, mac: int, taken: set[int]) -> Lease | None:
    device = server.device
    for name, pool in device.dhcp_pools.items() if device.dhcp_enabled else ():
        if pool.network is None or not pool.network.holds(link_address):
            continue
        first, size = pool.network.network.address + 1, pool.network.wildcard - 1
        # By the MAC, so that one client's address does not depend on which others got theirs.
        start = mac >> 8
        for step in range(min(size, 1024)):
            address = first + (start + step) % size
            excluded = any(prefix.holds(address) for prefix in device.dhcp_excluded)
            if address not in taken and address != pool.gateway and not excluded:
                return Lease(
                    client, mac, Prefix(address, pool.network.length), pool.gateway, device.name, name
                )
    return None
