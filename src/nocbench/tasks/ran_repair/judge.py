"""Measures what an episode did to the network."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nocbench.core.task import Json
from nocbench.radio.attachment import attach
from nocbench.radio.channel import Channel
from nocbench.radio.model import Network
from nocbench.radio.numbers import Floats, decibels
from nocbench.radio.users import Users
from nocbench.tasks.ran_repair.actions import Action, after
from nocbench.tasks.ran_repair.case import Case
from nocbench.tasks.ran_repair.levels import LEVELS
from nocbench.tasks.ran_repair.utility import PRICE, Utility, worth

CLEARLY_WORSE = 0.7
"""In what a user gets. Half the downlink rate is about this much less."""
MAP_SQUARES = 48
MAP_STEPS_DB = (-5, 0, 5, 10, 15, 20, 25)


class Judge:
    """Shared by the episodes of one task."""

    def __init__(self, case: Case) -> None:
        self.case, self._lock = case, threading.Lock()

    @cached_property
    def utility(self) -> Utility:
        return Utility(self.case.network, LEVELS[self.case.level])

    @cached_property
    def scored(self) -> Utility:
        return self.utility.starting_from(self.case.network)

    @cached_property
    def _start(self) -> float:
        return self.utility(self.case.network)

    @cached_property
    def _least_due(self) -> Floats:
        """Mending a cell costs some of its neighbours' users, so what the oracle's plan costs is no harm."""
        states = self.case.network, after(self.case.network, self.case.plan)
        least: Floats = np.minimum(*(worth(self.utility.service(state)) for state in states))
        return least

    def verdict(self, rounds: Sequence[Sequence[Action]]) -> Json:
        with self._lock:
            network, gains, spent = self.case.network, [], 0
            for actions in rounds:
                network, spent = after(network, actions), spent + PRICE * len(actions)
                gains.append(round(self.scored(network) - spent - self._start, 4))
            service = self.utility.service(network)
            worse = self._least_due - worth(service) > CLEARLY_WORSE
            return {
                "rounds": [[str(action) for action in actions] for actions in rounds],
                "gains": gains,
                "changes": sum(not action.by_crew for actions in rounds for action in actions),
                "crew_visits": sum(action.by_crew for actions in rounds for action in actions),
                "worse_off": round(float(service.count[worse].sum() / service.count.sum()), 5),
                "maps": self._frame | {"before": self._map_before, "after": self._map(network)},
            }

    @cached_property
    def _frame(self) -> dict[str, Any]:
        network = self.case.network
        x, y = zip(*((site.x, site.y) for site in network.sites), strict=True)
        side = max(max(x) - min(x), max(y) - min(y)) + 2 * network.reach_m
        return {"west": (min(x) + max(x) - side) / 2, "north": (min(y) + max(y) + side) / 2, "side": side}

    @cached_property
    def _grid(self) -> Channel:
        steps = (np.arange(MAP_SQUARES) + 0.5) * self._frame["side"] / MAP_SQUARES
        x, y = np.meshgrid(self._frame["west"] + steps, self._frame["north"] - steps)
        return Channel(self.case.network, Users.outdoors(x.ravel(), y.ravel()))

    @cached_property
    def _map_before(self) -> str:
        return self._map(self.case.network)

    def _map(self, network: Network) -> str:
        """The outdoor SINR in the busy hour: a digit for each square, in rows from the north."""
        attached = attach(network, self._grid)
        sinr = decibels(attached.sinr(self.utility.service(network).downlink.load))
        return "".join(map(str, (np.digitize(sinr, MAP_STEPS_DB) * attached.camped).tolist()))
