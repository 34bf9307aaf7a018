"""Services: what a network carries, for whom, and at what time of day."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from itertools import product
from typing import NamedTuple

import numpy as np

from nocbench.network.forwarding.hashing import PROTOCOL_NUMBERS, flow_key
from nocbench.network.model.network import Flow
from nocbench.network.protocols.state import State
from nocbench.network.traffic.noise import Floats, Keys, chance

FLOWS = 32
"""In each service. They differ in their source ports."""
DAY_S = 86400
_LEAST_SERVICES = 24


class ServiceClass(StrEnum):
    REAL_TIME = "real-time"
    BUSINESS = "business"
    BULK = "bulk"


WEIGHTS = {ServiceClass.REAL_TIME: 4.0, ServiceClass.BUSINESS: 2.0, ServiceClass.BULK: 1.0}
"""What a lost bit counts for."""


class Rhythm(NamedTuple):
    peak_hour: float
    least: float
    """The share of the peak that is left half a day later."""
    batch_s: int = 0
    """A scheduled job runs at its peak for so long from `peak_hour`, and at `least` otherwise."""

    def share(self, local_s: float) -> float:
        if self.batch_s:
            return 1.0 if (local_s - round(3600 * self.peak_hour)) % DAY_S < self.batch_s else self.least
        wave = (1 + math.cos(2 * math.pi * (local_s / 3600 - self.peak_hour) / 24)) / 2
        return self.least + (1 - self.least) * wave**2


RHYTHMS = _OFFICE, _EVENING, _STEADY = Rhythm(14, 0.25), Rhythm(18, 0.35), Rhythm(12, 0.8)


class Application(NamedTuple):
    name: str
    service_class: ServiceClass
    size: int
    """Of its IP packets, in bytes."""
    rhythm: Rhythm
    back: float
    """The replies' rate as a share of the requests'."""


APPLICATIONS = {
    443: Application("web", ServiceClass.BUSINESS, 1200, _OFFICE, 1.6),
    8443: Application("orders", ServiceClass.BUSINESS, 600, _OFFICE, 1.0),
    5432: Application("database", ServiceClass.BUSINESS, 900, _STEADY, 1.3),
    445: Application("file sharing", ServiceClass.BULK, 1500, _OFFICE, 1.0),
    873: Application("backup", ServiceClass.BULK, 1500, _STEADY, 0.5),
    5004: Application("video", ServiceClass.REAL_TIME, 1300, _EVENING, 1.0),
    16384: Application("voice", ServiceClass.REAL_TIME, 200, _OFFICE, 1.0),
    22: Application("remote login", ServiceClass.BUSINESS, 300, _OFFICE, 1.0),
    53: Application("name lookup", ServiceClass.BUSINESS, 120, _OFFICE, 1.0),
}
_OTHER = Application("data", ServiceClass.BUSINESS, 800, _OFFICE, 1.0)


@dataclass(frozen=True, slots=True)
class Service:
    """`FLOWS` connections from one host to one address and port."""

    name: str
    flow: Flow
    customer: str
    application: Application
    source_address: int
    server: str
    """The device that answers."""

    @property
    def weight(self) -> float:
        return WEIGHTS[self.application.service_class]


@dataclass(frozen=True, slots=True)
class Streams:
    """Packets in one direction of one flow, with an entry for each in every array."""

    source: Keys
    destination: Keys
    protocol: Keys
    server_port: Keys
    size: Keys
    key: Keys
    """The hash of its five-tuple."""

    @classmethod
    def of(cls, flow: Flow, source_address: int, source_ports: Keys) -> "Streams":
        """A flow's requests from each source port, and then their replies."""
        count, port = len(source_ports), flow.port or 0
        near, far = source_address & 0xFFFFFFFF, flow.destination & 0xFFFFFFFF
        source, destination = (np.repeat(np.array(e, np.uint64), count) for e in ((near, far), (far, near)))
        protocol, server, size = (
            np.full(2 * count, each, np.uint64) for each in (PROTOCOL_NUMBERS[flow.protocol], port, flow.size)
        )
        ports = np.concatenate((source_ports, server[:count])), np.concatenate((server[:count], source_ports))
        return cls(
            source, destination, protocol, server, size, flow_key(source, destination, protocol, *ports)
        )

    @classmethod
    def joined(cls, parts: Sequence["Streams"]) -> "Streams":
        return cls(*(np.concatenate([getattr(part, each.name) for part in parts]) for each in fields(cls)))


@dataclass(frozen=True, slots=True)
class Demand:
    """All services. Service N has the streams from `2 * FLOWS * N` on: its requests, then their replies."""

    services: tuple[Service, ...]
    streams: Streams
    peak_mbps: Floats
    """Of each stream."""
    utc_offset_s: int
    """Of the time that rhythms follow, which is the first device's."""
    rhythms: tuple[Rhythm, ...] = RHYTHMS
    """All that its services have."""

    def by_service(self, of_streams: Floats) -> Floats:
        summed: Floats = of_streams.reshape(len(self.services), 2 * FLOWS).sum(axis=1)
        return summed


def source_ports(flow: Flow, seed: int) -> Keys:
    first = 32768 + int(chance("ports", seed, flow.source, flow.destination, flow.port) * 20000)
    return (first + 37 * np.arange(FLOWS)).astype(np.uint64)


def application_of(flow: Flow) -> Application:
    return APPLICATIONS.get(flow.port or 0, _OTHER)


def wanted_flows(state: State, seed: int) -> Iterator[Flow]:
    """The network's own flows as applications. One that lists few also gets flows between its hosts."""
    network = state.network
    listed = [flow for flow in network.flows if not flow.denied]
    barred = {(flow.source, flow.destination) for flow in network.flows if flow.denied}
    hosts = [name for name, device in network.devices.items() if device.is_host][:40]
    if len(listed) < _LEAST_SERVICES:
        ends = [address for name in hosts for _, address in list(state.nodes[name].addresses)[:1]]
        pairs = [(a, b) for a, b in product(hosts, ends) if ("", b) not in state.nodes[a].addresses]
        pairs.sort(key=lambda pair: chance("pair", seed, pair))
        listed += [Flow(*pair) for pair in pairs if pair not in barred][: 3 * _LEAST_SERVICES]
    seen = set()
    for flow in listed:
        if flow.protocol == "icmp" or not flow.port:
            flow = replace(flow, protocol="tcp", port=443)
        if (key := (flow.source, flow.destination, flow.port)) not in seen:
            seen.add(key)
            yield replace(flow, size=application_of(flow).size, dont_fragment=flow.protocol == "tcp")


def customer_of(state: State, flow: Flow) -> str:
    """A one-word description names the customer. Else it is the source's owner, or its site."""
    source = state.nodes[flow.source].device
    if flow.description and " " not in flow.description:
        return flow.description
    return source.owner.removeprefix("the customer ") or source.site or source.name
