"""The objective: what a state of the network is worth, on users and calls that no tool shows."""

from collections.abc import Callable
from copy import copy

import numpy as np

from nocbench.radio.channel import Channel
from nocbench.radio.mobility import DROPS, Drives
from nocbench.radio.model import Network
from nocbench.radio.numbers import Floats
from nocbench.radio.service import Service, evaluate
from nocbench.radio.users import draw_users, head_count
from nocbench.tasks.ran_repair.levels import Level

UPLINK_WEIGHT, ENTERPRISE_WEIGHT = 0.5, 3
DROP, PING_PONG = 4.0, 0.5
PRICE = 12
"""Of each change and each visit."""
LOST_SERVICE, LOSS_ALLOWED = 10, 0.1
"""Without this charge it would pay to push weak users into a full cell, which turns them away."""
CALLS = 16
"""On each road, in a day."""


class Utility:
    """For any state of one network. It keeps what it computed, so it serves one thread."""

    def __init__(self, network: Network, level: Level) -> None:
        self.users = draw_users(network, "judge", level.judged)
        self.drives = Drives(network, "judge", CALLS)
        self._channel = Channel(network, self.users)
        self._counts: dict[object, Floats] = {}
        self._due: Floats | None = None
        self.evaluations = 0

    def starting_from(self, network: Network) -> "Utility":
        """The same, less a charge for the service that users had in this state and then lose."""
        charging = copy(self)
        charging._due = self.service(network).downlink.admitted - LOSS_ALLOWED
        return charging

    def service(self, network: Network, near: Service | None = None) -> Service:
        if network.hotspots not in self._counts:
            self._counts[network.hotspots] = head_count(network, self.users)
        self.evaluations += 1
        return evaluate(network, self._channel, self._counts[network.hotspots], keep_refused=True, near=near)

    def of_users_near(self, network: Network) -> Callable[[Network], float]:
        """`of_users` for a search: quicker on states like this one, and right to about a point."""
        near = self.service(network)
        return lambda other: self.of_users(other, near)

    def of_users(self, network: Network, near: Service | None = None) -> float:
        service = self.service(network, near)
        weight = service.count * np.where(service.enterprise, ENTERPRISE_WEIGHT, 1)
        each = worth(service)
        if self._due is not None:
            each -= LOST_SERVICE * np.maximum(self._due - service.downlink.admitted, 0)
        return round(float((each * weight).sum()), 4)  # so that equal states tie on any machine

    def of_calls(self, network: Network) -> float:
        outcomes = self.drives.outcomes(network)
        return -DROP * sum(outcomes[each] for each in DROPS) - PING_PONG * outcomes["ping_pong"]

    def __call__(self, network: Network) -> float:
        return round(self.of_users(network) + self.of_calls(network), 4)


def worth(service: Service) -> Floats:
    """What one user at each point gets. It is 0 without service, and above 0 with any."""
    down, up = service.downlink, service.uplink
    return down.admitted * (np.log(1 + down.mbps) + UPLINK_WEIGHT * np.log(1 + up.mbps))
