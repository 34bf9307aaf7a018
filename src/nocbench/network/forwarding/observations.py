"""What a device can show beyond its protocols' state. `ConvergedNetwork` computes these."""

from dataclasses import dataclass
from typing import NamedTuple

from nocbench.network.forwarding.outcomes import Outcome, Packet
from nocbench.network.model.addresses import Prefix


class ArpEntry(NamedTuple):
    address: int
    mac: int
    interface: str
    vrf: str
    kind: str
    """own, dynamic or static."""
    port: str = ""
    """Behind a VLAN or gateway interface: the port or bundle."""
    vlan: int | None = None


class MacEntry(NamedTuple):
    mac: int
    vlan: int
    port: str
    """A port or bundle; empty behind a VXLAN tunnel."""
    kind: str = "dynamic"
    """dynamic, static or evpn."""
    vtep: int | None = None


class Session(NamedTuple):
    """Of a firewall, or of NAT."""

    packet: Packet
    translated: Packet | None
    in_interface: str
    out_interface: str
    vrf: str
    rule: str = ""
    mirrored: bool = False
    """A copy from the hot-standby peer."""
    answered: bool = True
    alike: int = 1
    """How many it stands for. A full table is too long to list."""


@dataclass(frozen=True, slots=True)
class Counters:
    in_percent: float = 0.0
    out_percent: float = 0.0
    in_bps: int = 0
    out_bps: int = 0
    in_pps: int = 0
    out_pps: int = 0
    in_packets: int = 0
    out_packets: int = 0
    in_bytes: int = 0
    out_bytes: int = 0
    in_broadcasts: int = 0
    out_broadcasts: int = 0
    in_multicasts: int = 0
    out_multicasts: int = 0
    in_giants: int = 0
    in_crc: int = 0
    out_drops: int = 0

    @property
    def in_errors(self) -> int:
        return self.in_giants + self.in_crc


class Echo(NamedTuple):
    """One ping probe."""

    outcome: Outcome
    rtt_ms: float | None = None
    """None when no reply came."""
    ttl: int = 0
    error: str = ""
    """An ICMP error that came in its place: net, host, prohibited, too_big or ttl."""
    error_from: int | None = None
    """Who sent it; None when the source itself refused to send."""
    mtu: int = 0


class TracerouteHop(NamedTuple):
    address: int | None
    """None when nothing answered."""
    rtts_ms: tuple[float | None, ...] = ()
    """None for a probe that was lost."""
    error: str = ""
    """As in Echo. Such a hop is the last."""
    cables: int = 0
    """How many the probe crossed on its way there."""


class LsaLink(NamedTuple):
    kind: str
    """p2p, transit, stub or virtual."""
    id: int
    data: int
    cost: int


class Lsa(NamedTuple):
    kind: str
    """router, network, summary, asbr, nssa or external."""
    area: int | None
    id: int
    advertiser: int
    prefix: Prefix | None = None
    metric: int = 0
    links: tuple[LsaLink, ...] = ()
    attached: tuple[int, ...] = ()
    metric_type: int = 2
    tag: int = 0
    forwarding: int = 0
