"""Whether one device's packets get to another, as sessions and relays need to know.

Only routes and broadcast domains count here: filters are taken to let the control plane through.
"""

from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import End
from nocbench.network.protocols.routes import NextHop, Tunnel, TunnelKind, build
from nocbench.network.protocols.state import State

_NOWHERE: frozenset[tuple[str, str]] = frozenset()


def exit_vrf(node: Node, tunnel: Tunnel) -> str | None:
    """The VRF that a tunnel's label, VNI or SID selects on the device where it ends."""
    if tunnel.kind is TunnelKind.VXLAN:
        if node.device.vtep_address != tunnel.endpoint:
            return None
        services = {name: vrf.vni or 0 for name, vrf in node.device.vrfs.items()}
    elif node.bgp is None:
        return None
    else:
        services = node.bgp.labels if tunnel.kind is TunnelKind.LSP else node.bgp.sids
    return next((vrf for vrf, service in services.items() if service == tunnel.service), None)


class Reach:
    """Answers from the tables as they are; make a new one when they change."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._known: dict[tuple[str, str, int], frozenset[tuple[str, str]]] = {}
        self._neighbors: dict[tuple[str, str, int], tuple[str, str] | None] = {}

    def receiver(self, device: str, vrf: str, address: int) -> tuple[str, str] | None:
        """The device and VRF that receive the packets; None if none does, or more than one."""
        found = self._receivers(device, vrf, address)
        return next(iter(found)) if len(found) == 1 else None

    def consulted(self) -> list[tuple[str, str, int]]:
        """The look-ups that gave the answers so far: the device, the VRF and the address."""
        return list(self._known)

    def both_ways(self, a: str, a_address: int, b: str, b_address: int) -> bool:
        return self.receiver(a, "", b_address) == (b, "") and self.receiver(b, "", a_address) == (a, "")

    def _receivers(self, device: str, vrf: str, address: int) -> frozenset[tuple[str, str]]:
        key = device, vrf, address
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = _NOWHERE  # ends a loop
            node = self._state.nodes[device]
            if (vrf, address) in node.addresses:
                found = frozenset({(device, vrf)})
            elif route := node.lookup(address, vrf):
                for hop in route.next_hops:
                    if far := self._far_end(device, hop, address):
                        found |= self._receivers(*far, address)
            self._known[key] = found
        return found

    def _far_end(self, device: str, hop: NextHop, address: int) -> tuple[str, str] | None:
        nodes, bridging = self._state.nodes, self._state.bridging
        if hop.tunnel:
            far = self.receiver(device, "", hop.tunnel.endpoint)
            vrf = exit_vrf(nodes[far[0]], hop.tunnel) if far else None
            return (far[0], vrf) if far and vrf is not None else None
        if hop.interface in nodes[device].device.tunnels:
            joined = [edge.to for edge in bridging.edges.get(End(device, hop.interface), ())]
            return next(((name, nodes[name].device.interfaces[str(port)].vrf) for name, port in joined), None)
        target = hop.address or address
        key = device, hop.interface, target
        if key not in self._neighbors:
            self._neighbors[key] = self._neighbor(*key)
        far = self._neighbors[key]
        return far if far and (target == address or not nodes[far[0]].device.is_host) else None

    def _neighbor(self, device: str, interface: str, address: int) -> tuple[str, str] | None:
        for name, port in self._state.bridging.segment(build(End, (device, interface))).ends:
            node = self._state.nodes[name]
            vrf = node.device.interfaces[port].vrf
            if node.addresses.get((vrf, address)) == port:
                return name, vrf
        return None
