"""The whole network as its configurations mean it, with their evident slips put right."""

from itertools import permutations

from nocbench.tasks.reference import hidden
from nocbench.tasks.reference.cabling import Cabling
from nocbench.tasks.reference.findings import End, Table
from nocbench.tasks.reference.observed_network import ObservedNetwork
from nocbench.tasks.reference.plan.bridges import Bridges
from nocbench.tasks.reference.plan.igp import Igps, Link
from nocbench.tasks.reference.plan.mismatches import ConfigMismatches
from nocbench.tasks.reference.plan.sessions import Sessions
from nocbench.tasks.reference.plan.tunnels import Tunnels
from nocbench.tasks.reference.reading.words import Address, Network, is_gateway


class Blueprint:
    def __init__(self, observed: ObservedNetwork, cabling: Cabling) -> None:
        self.observed, self.cabling = observed, cabling
        skip_optional, source = observed.skip_optional, observed.ticket.source
        subnet = observed.port(observed.host_end(source)).subnet if observed[source].is_host else None
        for name in filter(observed.is_hidden, observed.equipment):
            hidden.read_protocols(
                observed[name], observed.settings(name), in_vpn=skip_optional and observed.is_in_vpn
            )
            if not skip_optional or subnet is None or observed.ticket.destination in subnet:
                hidden.read_wires(observed[name], observed.settings(name))
        if any(_may_use_srv6(observed, name) for name in observed.equipment):
            for name in filter(observed.is_hidden, observed.equipment):
                hidden.read_srv6(observed[name], observed.settings(name))
        self.tunnels = Tunnels(observed)
        self.bridges = Bridges(observed, cabling, self.tunnels)
        self.mismatches = ConfigMismatches(observed, cabling, self.bridges)
        self.mismatches.mend_links()
        self.mismatches.mend_targets()

    def finish(self) -> None:
        """Once the hosts' gateways have their right addresses."""
        self.mismatches.mend_bindings()
        self.links: dict[Table, list[Link]] = {}
        subnets: dict[Network | None, list[End]] = {}
        for end, port in self.mismatches.interfaces():
            if End(end.device, port.parent) not in self.observed.ticket.spare:
                subnets.setdefault(port.subnet, []).append(end)
        for ends in subnets.values():
            for near, far in permutations(ends, 2):
                if self._are_linked(near, far, ends):
                    self.links.setdefault(self.table(near), []).append(Link(near, far))
        self.igps = Igps(self.observed, [link for links in self.links.values() for link in links])
        self.sessions = Sessions(self.observed)

    def _are_linked(self, near: End, far: End, ends: list[End]) -> bool:
        addresses = [self.observed.port(end).address for end in ends]
        if near.device == far.device or self.observed.port(near).address == self.observed.port(far).address:
            return False
        if len(set(addresses)) == len(addresses) or is_gateway(near.port):
            return True
        return far in self.bridges.interfaces_around(near)  # the subnet is used twice

    def table(self, end: End) -> Table:
        return Table(end.device, self.observed.port(end).vrf)

    def gateways(self, address: Address) -> list[End]:
        """The interfaces in whose subnet it lies."""
        return [end for end, port in self.mismatches.interfaces() if port.subnet and address in port.subnet]

    def owners(self, address: Address) -> list[End]:
        """The routers' interfaces that have it, a VRRP master before its backups."""
        ranked = [
            (-port.virtual.get(address, 256), End(name, port.name))
            for name in self.observed.equipment
            for port in self.observed.settings(name).ports.values()
            if (port.address is not None and address == port.address)
            or (port.virtual and address in port.virtual)
        ]
        return [end for _, end in sorted(ranked)]

    def link_to(self, table: Table, address: Address) -> Link | None:
        """To the neighbour that has the address."""
        links = self.links.get(table, ())
        return next((link for owner in self.owners(address) for link in links if link.far == owner), None)


def _may_use_srv6(observed: ObservedNetwork, name: str) -> bool:
    settings = observed.settings(name)
    return any(peer.address.version == 6 for peer in settings.peers.values()) and any(
        port.vrf for port in settings.ports.values()
    )
