"""All the devices, with their settings and the cables between them."""

from collections.abc import Iterator
from functools import cached_property

from nocbench.ip.commands.topics import Topic
from nocbench.ip.reference import hidden
from nocbench.ip.reference.console import Console
from nocbench.ip.reference.device import Device
from nocbench.ip.reference.findings import End
from nocbench.ip.reference.reading.configuration import read_configuration
from nocbench.ip.reference.reading.settings import Port, Settings
from nocbench.ip.reference.reading.tables import read_host_ports
from nocbench.ip.reference.reading.words import Address
from nocbench.ip.reference.ticket import Ticket


class Estate:
    def __init__(self, console: Console, ticket: Ticket) -> None:
        self.console, self.ticket = console, ticket
        self.devices = {name: Device(console, name) for name in console.vendors}
        self._settings: dict[str, Settings] = {}
        self._attachments: dict[str, End | None] = {}

    def __getitem__(self, name: str) -> Device:
        return self.devices[name]

    @cached_property
    def equipment(self) -> list[str]:
        return [name for name, device in self.devices.items() if not device.is_host]

    def settings(self, name: str) -> Settings:
        if name not in self._settings:
            device = self.devices[name]
            if device.is_host:
                ports = read_host_ports(device.show(Topic.IP_INTERFACE_DETAIL) or "")
                self._settings[name] = Settings(ports={port.name: port for port in ports})
            elif (text := device.show(Topic.CONFIG)) is None:
                self._settings[name] = hidden.read_ports(device)
            else:
                self._settings[name] = read_configuration(device.vendor, text)
        return self._settings[name]

    def port(self, end: End) -> Port:
        return self.settings(end.device).port(end.port)

    def logical(self, end: End) -> End:
        """The bundle of a member, or else the port."""
        return End(end.device, self.port(end).bundle or end.port)

    def host_end(self, host: str) -> End:
        ports = sorted(self.settings(host).ports.values(), key=lambda port: port.address is None)
        return End(host, ports[0].name if ports else "")

    def far(self, end: End) -> End | None:
        """The other end of a cable that is up."""
        device = self.devices[end.device]
        return self._attachment(end) if device.is_host else device.lldp.get(end.port)

    def host_with(self, address: Address, near: str) -> End | None:
        hosts = [name for name in self._by_nearness(near) if self.devices[name].is_host]
        hosts.sort(key=lambda name: (name not in self._settings, name != self.ticket.destination_name))
        for host in hosts:
            for port in self.settings(host).ports.values():
                if port.address == address:
                    return End(host, port.name)
        return None

    def _attachment(self, host: End) -> End | None:
        if host.device not in self._attachments:
            self._attachments[host.device] = next(self._search(host), None)
        return self._attachments[host.device]

    def _search(self, host: End) -> Iterator[End]:
        """A host cannot tell what it is plugged into, so the devices are asked. Radios speak no LLDP."""
        candidates = [self.devices[name] for name in self._by_nearness(host.device) if name in self.equipment]
        described = {
            name
            for name, settings in self._settings.items()
            if any(host.device in port.description for port in settings.ports.values())
        }
        candidates.sort(key=lambda device: (device.name not in described, "lldp" not in vars(device)))
        if not host.port.startswith("wl"):
            for device in candidates:
                yield from (End(device.name, port) for port, far in device.lldp.items() if far == host)
        for device in candidates:
            for entry in device.macs.get(self.port(host).mac, ()):
                if device.outlet(entry.port) not in device.lldp:
                    yield End(device.name, entry.port)

    def has_carrier(self, host: End) -> bool:
        return "NO-CARRIER" not in (self.devices[host.device].show(Topic.IP_INTERFACE_DETAIL) or "")

    def _by_nearness(self, name: str) -> list[str]:
        """A guess at where to look first: inventories tend to list neighbours together."""
        names = list(self.devices)
        at = names.index(name)
        return [names[n] for n in sorted(range(len(names)), key=lambda n: abs(n - at + 0.4) * (1 + (n > at)))]
