"""The whole network as its configurations mean it, with their evident slips put right."""

from itertools import permutations

from nocbench.ip.reference import hidden
from nocbench.ip.reference.cabling import Cabling
from nocbench.ip.reference.estate import Estate
from nocbench.ip.reference.findings import End, Table
from nocbench.ip.reference.plan.bridges import Bridges
from nocbench.ip.reference.plan.igp import Igps, Link
from nocbench.ip.reference.plan.sessions import Sessions
from nocbench.ip.reference.plan.slips import Slips
from nocbench.ip.reference.plan.tunnels import Tunnels
from nocbench.ip.reference.reading.words import Address, Network, is_gateway


class Blueprint:
    def __init__(self, estate: Estate, cabling: Cabling) -> None:
        self.estate, self.cabling = estate, cabling
        brisk, source = estate.is_brisk, estate.ticket.source
        subnet = estate.port(estate.host_end(source)).subnet if estate[source].is_host else None
        for name in filter(estate.is_hidden, estate.equipment):
            hidden.read_protocols(estate[name], estate.settings(name), in_vpn=brisk and estate.is_in_vpn)
            if not brisk or subnet is None or estate.ticket.destination in subnet:
                hidden.read_wires(estate[name], estate.settings(name))
        if any(_may_use_srv6(estate, name) for name in estate.equipment):
            for name in filter(estate.is_hidden, estate.equipment):
                hidden.read_srv6(estate[name], estate.settings(name))
        self.tunnels = Tunnels(estate)
        self.bridges = Bridges(estate, cabling, self.tunnels)
        self.slips = Slips(estate, cabling, self.bridges)
        self.slips.mend_links()
        self.slips.mend_targets()

    def finish(self) -> None:
        """Once the hosts' gateways have their right addresses."""
        self.slips.mend_bindings()
        self.links: dict[Table, list[Link]] = {}
        subnets: dict[Network | None, list[End]] = {}
        for end, port in self.slips.interfaces():
            if End(end.device, port.parent) not in self.estate.ticket.spare:
                subnets.setdefault(port.subnet, []).append(end)
        for ends in subnets.values():
            for near, far in permutations(ends, 2):
                if self._are_linked(near, far, ends):
                    self.links.setdefault(self.table(near), []).append(Link(near, far))
        self.igps = Igps(self.estate, [link for links in self.links.values() for link in links])
        self.sessions = Sessions(self.estate)

    def _are_linked(self, near: End, far: End, ends: list[End]) -> bool:
        addresses = [self.estate.port(end).address for end in ends]
        if near.device == far.device or self.estate.port(near).address == self.estate.port(far).address:
            return False
        if len(set(addresses)) == len(addresses) or is_gateway(near.port):
            return True
        return far in self.bridges.interfaces_around(near)  # the subnet is used twice

    def table(self, end: End) -> Table:
        return Table(end.device, self.estate.port(end).vrf)

    def gateways(self, address: Address) -> list[End]:
        """The interfaces in whose subnet it lies."""
        return [end for end, port in self.slips.interfaces() if port.subnet and address in port.subnet]

    def owners(self, address: Address) -> list[End]:
        """The routers' interfaces that have it, a VRRP master before its backups."""
        ranked = [
            (-port.virtual.get(address, 256), End(name, port.name))
            for name in self.estate.equipment
            for port in self.estate.settings(name).ports.values()
            if address == port.address or address in port.virtual
        ]
        return [end for _, end in sorted(ranked)]

    def link_to(self, table: Table, address: Address) -> Link | None:
        """To the neighbour that has the address."""
        links = self.links.get(table, ())
        return next((link for owner in self.owners(address) for link in links if link.far == owner), None)


def _may_use_srv6(estate: Estate, name: str) -> bool:
    settings = estate.settings(name)
    return any(peer.address.version == 6 for peer in settings.peers.values()) and any(
        port.vrf for port in settings.ports.values()
    )
