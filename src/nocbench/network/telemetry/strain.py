"""Tables and policers that run out, as a device's CPU, memory and sessions show them.

The figures are the model's own: no real device was measured.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from nocbench.network.forwarding.observations import Session
from nocbench.network.forwarding.outcomes import Packet

FLOOD_PPS, FLOOD_BYTES = 4000, 64
"""Of a host's ARP requests."""
_LISTED = 48  # of a scan's sessions
_SCANNED_PORT = 445


class Resource(StrEnum):
    SESSIONS = "sessions"
    NAT_PORTS = "nat ports"
    HARDWARE_ROUTES = "hardware routes"
    MEMORY = "memory"
    ARP_POLICER = "arp policer"
    ICMP_POLICER = "icmp policer"


@dataclass(frozen=True, slots=True)
class Strain:
    resource: Resource
    percent: int = 100
    """Of the resource, in use."""
    host: str = ""
    """The one that takes it."""


_ROOM = {Resource.SESSIONS: 1_000_000, Resource.NAT_PORTS: 65536 - 1024}
_CPU_PERCENT = {
    Resource.SESSIONS: 30,
    Resource.NAT_PORTS: 20,
    Resource.HARDWARE_ROUTES: 60,  # The CPU forwards what has no entry.
    Resource.ARP_POLICER: 45,
    Resource.ICMP_POLICER: 15,
}


def cpu_percents(strains: Iterable[Strain]) -> tuple[int, int]:
    """What they add for ARP, and for IP packets. A table with room left costs nothing."""
    added = {each.resource: _CPU_PERCENT.get(each.resource, 0) for each in strains if each.percent >= 100}
    return added.pop(Resource.ARP_POLICER, 0), max(added.values(), default=0)


def scan_sessions(strain: Strain, source: int, others: Sequence[Session]) -> list[Session]:
    """The half-open connections with which a host fills a table. They go the way of its own traffic."""
    held = [each for each in others if each.translated or strain.resource is Resource.SESSIONS]
    if strain.resource not in _ROOM or not held:
        return []
    like = min(held, key=lambda each: (each.packet.source != source, each.packet.destination != source))
    subnet = like.packet.destination & ~255
    if like.packet.destination == source:
        subnet = like.packet.source & ~255
        like = like._replace(in_interface=like.out_interface, out_interface=like.in_interface)
    each, more = divmod(_ROOM[strain.resource] * strain.percent // 100 - len(held), _LISTED)
    found = []
    for number in range(_LISTED):
        packet = Packet(source, subnet + number + 1, "tcp", 41000 + 3 * number, _SCANNED_PORT, 60)
        public = like.translated and packet._replace(source=like.translated.source, source_port=1024 + number)
        found.append(
            like._replace(packet=packet, translated=public, answered=False, alike=each + (number < more))
        )
    return found
