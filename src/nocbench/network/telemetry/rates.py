"""Interface counters. Each direction of a link is worked out once, so that both ends agree."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from nocbench.network.forwarding.observations import Counters
from nocbench.network.forwarding.passages import CONGESTED_PERCENT
from nocbench.network.model.interfaces import InterfaceKind
from nocbench.network.protocols.records import End
from nocbench.network.protocols.state import State
from nocbench.network.telemetry.events import storm_ports

RATE_S = 300
"""The time over which devices average a rate."""
_EVEN_BYTES, _EVEN_STORM_PERCENT = 640, 97.0
_TROUBLE_SECONDS = 1800  # how long the counters have been seeing the present state
_MOST_FED_PERCENT = 70  # what feeds a busy port is never congested itself
_FED_HOPS = 4


class Way(NamedTuple):
    """What passes a port in one direction."""

    capacity_bps: float = 0
    bps: float = 0
    pps: float = 0
    packets: float = 0
    bytes: float = 0
    broadcasts: float = 0
    multicasts: float = 0

    @property
    def percent(self) -> float:
        return round(min(100 * self.bps / self.capacity_bps, 100), 2) if self.capacity_bps else 0.0


def together(ways: Iterable[Way]) -> Way:
    return Way(*map(sum, zip(*ways, strict=True)))


def counters_of(received: Way, sent: Way, **errors: int) -> Counters:
    both = zip(map(int, received[1:]), map(int, sent[1:]), strict=True)
    bps, pps, packets, octets, broadcasts, multicasts = both
    return Counters(
        received.percent, sent.percent, *bps, *pps, *packets, *octets, *broadcasts, *multicasts, **errors
    )


def after_downtime(usual: Counters, up_s: int) -> Counters:
    """The mean rates of an interface that came up only so many seconds ago."""
    share = min(up_s / RATE_S, 1)
    return replace(
        usual,
        in_percent=round(usual.in_percent * share, 2),
        out_percent=round(usual.out_percent * share, 2),
        in_bps=int(usual.in_bps * share),
        out_bps=int(usual.out_bps * share),
        in_pps=int(usual.in_pps * share),
        out_pps=int(usual.out_pps * share),
    )


class Mix(NamedTuple):
    """Of a port's usual traffic."""

    mean_bytes: int
    packets_for_a_broadcast: int
    packets_for_a_multicast: int


def mix_of(state: State, sender: End) -> Mix:
    if state.network.even_figures:
        return Mix(_EVEN_BYTES, 4100, 900)
    draw = state.nodes[sender.device].device.noise("mix", sender.interface) * 2654435761 >> 8
    return Mix(180 + draw % 1100, 800 + (draw >> 11) % 30000, 200 + (draw >> 26) % 5000)


def usual_percent(state: State, sender: End) -> float:
    return (5 + state.nodes[sender.device].device.noise("traffic", sender.interface) % 900) / 100


class Rates:
    """Of a network that stands still."""

    def __init__(self, state: State, giants: Collection[tuple[str, str]] = ()) -> None:
        self._state, self._giants, self._even = state, giants, state.network.even_figures
        self._storms: dict[str, set[str]] = {}

    def counters(self, device: str, name: str) -> Counters:
        node = self._state.nodes[device]
        port, interface = node.ports[name], node.device.interfaces[name]
        if interface.kind is InterfaceKind.LOOPBACK or (interface.is_port and port.peer is None):
            return Counters()
        received, sent, giants, drops = [], [], 0, 0
        for own in (End(device, each) for each in port.selected or [name]):
            received.append(self._way(own, node.ports[own.interface].peer or End(device, f"{name} in")))
            sent.append(self._way(own, own))
            giants += 200 + node.device.noise("giants", own.interface) % 9000 if own in self._giants else 0
            drops += int(sent[-1].pps) * _TROUBLE_SECONDS // 3 * (sent[-1].percent >= CONGESTED_PERCENT)
        return counters_of(together(received), together(sent), in_giants=giants, out_drops=drops)

    def _way(self, at: End, sender: End) -> Way:
        node, mix = self._state.nodes[at.device], mix_of(self._state, sender)
        port, noise = node.ports[at.interface], self._state.nodes[sender.device].device.noise
        per_percent = (port.speed_mbps or node.device.spec.speed_mbps) * 10_000
        usual, size = usual_percent(self._state, sender), mix.mean_bytes
        percent = self._load(sender) or usual + min(self._fed[sender] / per_percent, _MOST_FED_PERCENT)
        if storm := port.up and at.interface in self._storm(at.device):
            percent = _EVEN_STORM_PERCENT if self._even else 95 + noise("storm", sender.interface) % 480 / 100
            size = size if self._even else 68 + noise("storm", sender.interface) % 50  # ARP and DHCP
        bps = percent * per_percent * port.up
        pps, octets = int(bps / 8 / size), int(usual * per_percent / 8 * node.device.uptime_s)
        packets, flood = octets // mix.mean_bytes, pps * _TROUBLE_SECONDS * storm
        return Way(
            100 * per_percent,
            int(bps),
            pps,
            packets + flood,
            octets + flood * size,
            packets // mix.packets_for_a_broadcast + flood,
            packets // mix.packets_for_a_multicast,
        )

    def _storm(self, device: str) -> set[str]:
        if device not in self._storms:
            self._storms[device] = storm_ports(self._state, device)
        return self._storms[device]

    def _load(self, sender: End) -> float:
        interfaces = self._state.nodes[sender.device].device.interfaces
        port = interfaces.get(sender.interface)
        bundle = interfaces.get(port.bundle) if port else None
        return float(max((i.load_percent for i in (port, bundle) if i), default=0))

    @cached_property
    def _fed(self) -> Counter[End]:
        """Bit/s by sender: what busy ports send has come from somewhere, and goes on somewhere."""
        fed = Counter[End]()
        for name, node in () if self._even else self._state.nodes.items():
            for each in node.device.interfaces.values():
                for member in (node.ports[each.name].selected or [each.name]) if each.load_percent else ():
                    if (port := node.ports[member]).up and port.peer:
                        bps, ends = each.load_percent * port.speed_mbps * 10_000, {name, port.peer.device}
                        for _, far, share in self._spread(name, bps, ends):
                            fed[far] += share
                        for near, _, share in self._spread(port.peer.device, bps, ends):
                            fed[near] += share
        return fed

    def _spread(self, device: str, bps: int, passed: set[str]) -> Iterator[tuple[End, End, int]]:
        """Over a device's links by their speeds, and on from their far ends. A host is a source or a sink."""
        node = self._state.nodes[device]
        links = [
            (End(device, name), port.peer)
            for name, port in node.ports.items()
            if port.up and port.peer and port.peer.device not in passed
        ]
        if len(passed) - 2 < _FED_HOPS and not node.device.is_host:
            links = [link for link in links if not any(map(self._blocked, link))]
            speeds = [node.ports[near.interface].speed_mbps for near, _ in links]
            for (near, far), speed in zip(links, speeds, strict=True):
                share = bps * speed // sum(speeds)
                yield near, far, share
                if len(links) < 4:  # past a wider fan, it is lost in the usual traffic
                    yield from self._spread(far.device, share, passed | {far.device})

    def _blocked(self, end: End) -> bool:
        node = self._state.nodes[end.device]
        name = node.device.interfaces[end.interface].bundle or end.interface
        roles = [tree.ports[name].forwarding for tree in node.stp.values() if name in tree.ports]
        return bool(roles) and not any(roles)
