"""Narrower forms of the IP reference's commands, which show the same facts in less text."""

from functools import lru_cache

from nocbench.network.commands.topics import Topic
from nocbench.tasks.reference.device import Device
from nocbench.tasks.reference.reading.configuration import read_configuration
from nocbench.tasks.reference.reading.routes import Route, Way, read_routes, read_routes6
from nocbench.tasks.reference.reading.settings import Port
from nocbench.tasks.reference.reading.tables import first, rows
from nocbench.tasks.reference.reading.words import ANY_IP, IP, Address, address, network, port_name

_MANAGEMENT = (
    r"exclude ^ *(snmp|ntp|logging|info-|ssh|dns|clock|header|aaa|role|local-u|user|radius|hwtac|tacacs|key"
    r"|primary|secondary|service-type|password hash|port link-mode|undo (sh|dcn)|\S+-(scheme|attribute))"
    r"|Predefined| login "
)
_UNUSED_PORTS = "exclude (?i)  down +down[ -]*$"
_LINK_LENGTH = 29
_VRP_ROUTES = "begin Destination"
_ON_ANY_DEVICE = {
    Topic.CONFIG: _MANAGEMENT,
    Topic.IP_INTERFACE_DETAIL: "include ^[^ ]+ (is|current)|[Aa]ddress|MTU|Transmit",
    Topic.INTERFACE_DESCRIPTION: _UNUSED_PORTS,
    Topic.INTERFACE_DETAIL: "include [Ss]tate|address|xload|%",
}
_FILTERS = {
    "huawei": _ON_ANY_DEVICE | {Topic.ROUTES: _VRP_ROUTES, Topic.ROUTE_LOOKUP: _VRP_ROUTES},
    "h3c": _ON_ANY_DEVICE | {Topic.ROUTES: r"exclude ^(0.0.0.0/32|127\.|224\.|255\.)"},
    "cisco": _ON_ANY_DEVICE | {Topic.ROUTES: "begin Gateway", Topic.LLDP_BRIEF: "begin Device ID"},
    "linux": {Topic.IP_INTERFACE_DETAIL: "grep -vE 'lft|inet6'"},
}


def filtered(vendor: str, topic: Topic, line: str) -> str:
    """Without legends, unused ports and management, which say nothing of where a packet goes."""
    if line == "display ipv6 routing-table":  # The whole table is read only for the loopbacks.
        return f"{line} | include (: |/)128|Loop"
    return f"{line} | {pattern}" if (pattern := _FILTERS[vendor].get(topic)) else line


class BriefDevice(Device):
    """Asks for one route in place of the table, unless it has read the table."""

    def loopbacks6(self) -> dict[str, Address]:
        listed = rows(rf"^Destination *: ({ANY_IP}).*\nInterface *: (Loop\w+)", self.text(Topic.IPV6_ROUTES))
        return {port_name(self.vendor, row[2]): address(row[1]) for row in listed}

    def _routes_for(self, target: Address, vrf: str) -> list[Route]:
        if target.version == 6:
            if self.vendor == "cisco":
                return self.routes6
            return read_routes6(self.vendor, self.text(Topic.IPV6_ROUTES, address=str(target)))
        if self.is_host or vrf in self._routes:
            return self.routes(vrf)
        if on_a_link := self._configured(target, vrf):
            return on_a_link
        text = self.text(Topic.ROUTE_LOOKUP, address=str(target), vrf=vrf)
        if self.vendor != "cisco":
            return read_routes(self.vendor, text)
        # IOS does not answer a look-up with the default route.
        return _ios_entry(text) or _ios_entry(self.text(Topic.ROUTE_LOOKUP, address="0.0.0.0", vrf=vrf))

    def _configured(self, target: Address, vrf: str) -> list[Route]:
        """An address on a link between routers needs no look-up once the configuration has been read."""
        text = self.console.seen(self.name, Topic.CONFIG)
        for port in _ports_in(self.vendor, text):
            subnet = None if port.shutdown or port.virtual or port.is_loopback else port.subnet
            if port.vrf == vrf and subnet and subnet.prefixlen >= _LINK_LENGTH and target in subnet:
                prefix = network(str(target), 32) if target == port.address else subnet
                return [Route(prefix, "connected", 0, [Way(port.address, port.name)])]
        return []


@lru_cache(maxsize=64)
def _ports_in(vendor: str, configuration: str) -> tuple[Port, ...]:
    return tuple(read_configuration(vendor, configuration).ports.values())


def _ios_entry(text: str) -> list[Route]:
    if not (prefix := first(rf"Routing entry for ({IP}/\d+)", text)):
        return []
    ways = [
        Way(address(row[1]) if row[1] else None, port_name("cisco", row[2] or ""))
        for row in rows(rf"^  [* ] (?:({IP})|directly connected)(?:.* via (\S+))?", text)
    ]
    return [Route(network(prefix), first(r'Known via "(\w+)', text), int(first(r"metric (\d+)", text)), ways)]
