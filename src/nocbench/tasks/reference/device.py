"""One device, as far as its commands have shown it. Nothing is asked before it is needed."""

import re
from functools import cached_property

from nocbench.network.commands.topics import Topic
from nocbench.tasks.reference.console import Console
from nocbench.tasks.reference.findings import End
from nocbench.tasks.reference.reading import tables
from nocbench.tasks.reference.reading.routes import Route, best_route, read_routes, read_routes6
from nocbench.tasks.reference.reading.settings import Srv6Policy, Wire
from nocbench.tasks.reference.reading.words import Address, family, is_bundle, port_name


class Device:
    def __init__(self, console: Console, name: str) -> None:
        self.console, self.name, self.vendor = console, name, console.vendors[name]
        self.is_host = self.vendor == "linux"
        self._routes: dict[str, list[Route]] = {}
        self._arps: dict[str, dict[Address, tables.ArpEntry]] = {}

    def show(self, topic: Topic, **arguments: object) -> str | None:
        return self.console.show(self.name, topic, **arguments)

    def text(self, topic: Topic, **arguments: object) -> str:
        return self.console.text(self.name, topic, **arguments)

    def takes(self, topic: Topic) -> bool:
        return self.console.takes(self.name, topic)

    def routes(self, vrf: str = "") -> list[Route]:
        if vrf not in self._routes:
            self._routes[vrf] = read_routes(self.vendor, self.text(Topic.ROUTES, vrf=vrf))
        return self._routes[vrf]

    def route(self, target: Address, vrf: str = "") -> Route | None:
        return best_route(self._routes_for(target, vrf), target)

    def routes_holding(self, target: Address) -> list[Route]:
        """The connected ones."""
        found = self._routes_for(target, "")
        return [route for route in found if route.protocol == "connected" and target in route.prefix]

    def _routes_for(self, target: Address, vrf: str) -> list[Route]:
        """Some routes, among them the one that the device takes to the target."""
        return self.routes6 if target.version == 6 else self.routes(vrf)

    def loopbacks6(self) -> dict[str, Address]:
        own = {route.ways[0].interface: route for route in self.routes6 if route.protocol == "connected"}
        return {name: route.prefix[0] for name, route in own.items() if family(name) == "loopback"}

    def arp(self, vrf: str = "") -> dict[Address, tables.ArpEntry]:
        if vrf not in self._arps:
            self._arps[vrf] = tables.read_arp(self.vendor, self.text(Topic.ARP, vrf=vrf))
        return self._arps[vrf]

    def outlet(self, port: str) -> str:
        """The physical port under an interface: of a bundle, the lowest selected member."""
        parent = port.partition(".")[0]
        if not is_bundle(parent):
            return parent
        return tables.lowest([name for name, selected in self.bundles.get(parent, {}).items() if selected])

    @cached_property
    def is_switch(self) -> bool:
        return self.takes(Topic.MAC_TABLE)

    @cached_property
    def routes6(self) -> list[Route]:
        return read_routes6(self.vendor, self.text(Topic.IPV6_ROUTES))

    @cached_property
    def macs(self) -> dict[str, list[tables.MacEntry]]:
        return tables.read_macs(self.vendor, self.text(Topic.MAC_TABLE))

    @cached_property
    def bundles(self) -> dict[str, dict[str, bool]]:
        topic = Topic.LAG_SUMMARY if self.vendor == "cisco" else Topic.LAG
        return tables.read_bundles(self.vendor, self.text(topic))

    @cached_property
    def lldp(self) -> dict[str, End]:
        vendors, found = self.console.vendors, {}
        for port, shown, far_port in tables.read_lldp(self.vendor, self.text(Topic.LLDP_BRIEF)):
            names = [
                name for name in vendors if name == shown or (len(shown) >= 20 and name.startswith(shown))
            ]
            if len(names) > 1:
                detail = dict(tables.blocks(r"^Local Intf: (\S+)", self.text(Topic.LLDP_DETAIL)))
                block = next((text for at, text in detail.items() if port_name(self.vendor, at) == port), "")
                names = [name for name in names if name == tables.first(r"System Name: (\S+)", block)]
            if names:
                found[port] = End(names[0], port_name(vendors[names[0]], far_port))
        return found

    @cached_property
    def port_states(self) -> dict[str, tables.PortState]:
        return tables.read_port_states(self.vendor, self.text(Topic.INTERFACE_DESCRIPTION))

    @cached_property
    def access_vlans(self) -> dict[str, int]:
        if not self.is_switch:
            return {}
        topic, layout = {
            "cisco": (Topic.INTERFACE_BRIEF, r"^(\S+) .*(?:disabled|connected|notconnect) +(\d+) "),
            "h3c": (Topic.INTERFACE_DESCRIPTION, r"^(\S+) +\w+ +\S+ +\S+ +A +(\d+)"),
        }.get(self.vendor, (Topic.PORT_VLANS, r"^(\S+) +access +(\d+)"))
        return {port_name(self.vendor, row[1]): int(row[2]) for row in tables.rows(layout, self.text(topic))}

    @cached_property
    def vrf_names(self) -> list[str]:
        return [row[1] for row in tables.rows(r"^  (\S+) +\S+:\d+ ", self.text(Topic.VRFS))]

    @cached_property
    def wires(self) -> list[Wire]:
        return tables.read_wires(self.vendor, self.text(Topic.PSEUDOWIRES))

    @cached_property
    def srv6_policies(self) -> list[Srv6Policy]:
        policies = self.text(Topic.SRV6_POLICIES)
        return tables.read_srv6_policies(policies, policies and self.text(Topic.SRV6_POLICIES, segments=True))

    @property
    def has_read_trees(self) -> bool:
        return "_blocked" in vars(self)

    def blocks(self, port: str, vlan: int) -> bool:
        """Whether spanning tree keeps the VLAN off this port."""
        return (
            any(port == name for _, name in self._blocked)
            and (self._trees.get(vlan, 0), port) in self._blocked
        )

    @cached_property
    def _blocked(self) -> set[tuple[int, str]]:
        return tables.read_blocked(
            self.vendor, self.text(Topic.STP if self.vendor == "cisco" else Topic.STP_BRIEF)
        )

    @cached_property
    def _trees(self) -> dict[int, int]:
        return tables.read_instances(self.text(Topic.STP_REGION))

    def is_adjacent(self, protocol: str, port: str) -> bool:
        """A route that was learnt over the port says so as well as the table of neighbours does."""
        learnt = (route for routes in self._routes.values() for route in routes if route.protocol == protocol)
        ports = {way.interface for route in learnt for way in route.ways if way.next_hop}
        return port in ports or port in self.adjacent(protocol)

    def adjacent(self, protocol: str) -> set[str]:
        """The interfaces with a neighbour that is fully up."""
        if protocol == "isis" and self.vendor == "h3c":
            found = tables.blocks(r"Interface: (\S+)", self.text(Topic.ISIS_PEERS))
            return {port_name(self.vendor, name) for name, block in found if "State: Up" in block}
        text = self.text(Topic.ISIS_PEERS if protocol == "isis" else Topic.OSPF_PEERS)
        lines = tables.rows(r"(?i)^.* (?:full|up|2-?way)\b.*", text)
        return {port_name(self.vendor, word) for line in lines for word in line[0].split()}

    def is_established(self, peer: Address) -> bool:
        up = rf"^ *{re.escape(str(peer))} .*(?:Established.*| \d+)$"
        return any(
            "Idle" not in row[0] and "Active" not in row[0] and "Connect" not in row[0]
            for row in tables.rows(up, self.text(Topic.BGP_PEERS))
        )
