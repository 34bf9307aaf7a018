"""What users who stand still get from a network."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nocbench.radio.attachment import Attachment, attach
from nocbench.radio.channel import Channel
from nocbench.radio.downlink import Downlink, Links, downlink
from nocbench.radio.model import Network
from nocbench.radio.numbers import Flags, Floats
from nocbench.radio.uplink import Uplink, uplink
from nocbench.radio.users import head_count


@dataclass(frozen=True)
class Service:
    network: Network
    count: Floats
    enterprise: Flags
    attached: Attachment
    downlink: Downlink
    _sending: Floats

    @cached_property
    def uplink(self) -> Uplink:
        return uplink(self.network, self.attached, self._sending, self.downlink.load)

    def by_cell(self, values: Floats) -> Floats:
        """The sum of a value of each point, over the points of each cell."""
        return np.bincount(self.attached.cell, values, len(self.network.cells)).astype(float)


def evaluate(
    network: Network,
    channel: Channel,
    count: Floats | None = None,
    *,
    keep_refused: bool = False,
    near: Service | None = None,
) -> Service:
    """`count` is how many users each point stands for; by default, those of a typical busy hour.

    With `keep_refused`, users who are turned away load the network as if they were not, so that turning
    them away helps no one else.

    `near` is a like state of the network, from whose loads the iteration starts. That is quicker, and the
    loads settle to the same within 0.005.
    """
    count = head_count(network, channel.users) if count is None else count
    enterprise = np.array([*(spot.enterprise for spot in network.hotspots), False]).take(
        channel.users.hotspot
    )
    attached = attach(network, channel)
    down = downlink(network, attached, count, enterprise, keep_refused, near.downlink.load if near else None)
    return Service(
        network, count, enterprise, attached, down, count if keep_refused else count * attached.camped
    )


def full_buffer(network: Network, channel: Channel) -> tuple[Floats, Floats]:
    """Each point's downlink SINR and Mbit/s when every cell always sends, and shares its time evenly."""
    attached = attach(network, channel)
    received = (
        layer.received_mw(attached.power_mw[layer.cells]).take(group.users)
        for layer, group in zip(attached.layers, attached.groups, strict=True)
    )
    sinr = attached.sinr_among(attached.power_mw, received)
    sharers = np.bincount(attached.cell, attached.camped, len(network.cells))
    peak = Links(network, attached.cell).peak_mbps(sinr)
    return sinr, peak * attached.camped / np.maximum(sharers, 1).take(attached.cell)
