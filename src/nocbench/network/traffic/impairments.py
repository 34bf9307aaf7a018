"""Trouble that is in no configuration."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

import numpy as np

from nocbench.network.model.addresses import Prefix
from nocbench.network.traffic.noise import Indices, Keys, Mask, chance, chances
from nocbench.network.traffic.paths import Rows
from nocbench.network.traffic.services import Streams
from nocbench.network.traffic.wires import Wires

SLOT_S = 300
"""Rates, bursts and growing losses are constant within a slot."""
ALWAYS, NEVER = -(10**9), 10**9


class Drop(StrEnum):
    """Where on a wire a packet is lost, in order, which decides the counters that show it."""

    QUEUE = "queue"  # the sender counts a discard
    LINE = "line"  # sent and never received, as in a carrier's network
    CRC = "crc"  # the receiver counts an error
    SILENT = "silent"  # received, and then lost inside the device


@dataclass(frozen=True, slots=True)
class Impairment:
    """Loss, weak light or a cut at some ports. Times are seconds from the network's clock."""

    device: str
    ports: tuple[str, ...] = ()
    """Cabled ports. With none, all of the device's."""
    direction: Literal["in", "out", "both"] = "in"
    start: int = ALWAYS
    end: int = NEVER

    loss: float = 0.0
    """The share of the matching packets that is lost."""
    drop: Drop = Drop.SILENT
    doubling_s: int = 0
    """It grows: the loss doubles in this time, up to all."""
    duty: float = 1.0
    """The share of slots in which it acts."""
    every_slots: int = 1
    """It acts in the slot in which it starts, and again after so many."""
    above_percent: int = 0
    """It acts only while the wire is fuller than this."""
    capacity: float = 1.0
    """The share of its speed that the wire still carries. The rest is dropped in its queue."""

    flows: float = 1.0
    """The share of five-tuples that it matches, by a hash of its own."""
    least_size: int = 0
    source: str = ""
    destination: str = ""
    """Prefixes."""
    server_ports: tuple[int, ...] = ()
    towards: tuple[str, ...] = ()
    """It matches only what the device sends on by one of these cabled ports."""
    spares_probes: bool = False
    """Only services lose, as when names do not resolve: a probe goes by address."""

    down: bool = False
    """The link is cut, and the protocols route round it."""
    weak_sender_db: float = 0.0
    weak_light_db: float = 0.0
    """Lost in the laser, and on the way. The receiver misses both."""
    stray_errors: float = 0.0
    """CRC errors a second in frames that belong to no service."""

    def wires(self, wires: Wires) -> list[int]:
        sent = wires.sent_by(self.device, self.ports)
        return sent * (self.direction != "in") + [wire ^ 1 for wire in sent] * (self.direction != "out")

    def stands(self, at: float) -> bool:
        return self.start <= at < self.end

    def acts(self, at: float) -> bool:
        return (
            self.stands(at)
            and (at // SLOT_S - self.start // SLOT_S) % self.every_slots == 0
            and (self.duty >= 1 or chance(self.device, self.ports, at // SLOT_S) < self.duty)
        )

    def loss_at(self, at: float) -> float:
        doublings = max(at // SLOT_S * SLOT_S - self.start, 0) / self.doubling_s if self.doubling_s else 0
        return min(self.loss * 2.0 ** min(doublings, 60), 1.0)

    def matches(self, streams: Streams, among: Indices, rows: Rows, wires: Wires) -> Mask:
        """`rows` has the wires of each of the streams."""
        found = streams.size[among] >= self.least_size
        if self.towards:
            found &= np.isin(rows[among], wires.sent_by(self.device, self.towards)).any(axis=1)
        if self.flows < 1:
            found &= chances(streams.key[among], self.device, self.ports) < self.flows
        if self.source:
            found &= _within(streams.source[among], self.source)
        if self.destination:
            found &= _within(streams.destination[among], self.destination)
        if self.server_ports:
            found &= np.isin(streams.server_port[among], self.server_ports)
        return found


def _within(addresses: Keys, text: str) -> Mask:
    prefix = Prefix.parse(text).network
    return (addresses >= prefix.address) & (addresses <= prefix.broadcast)
