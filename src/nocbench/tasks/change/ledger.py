"""What each step of a window cost."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nocbench.core.task import Json
from nocbench.network.traffic.load import Load
from nocbench.network.traffic.noise import Floats
from nocbench.network.traffic.services import FLOWS
from nocbench.tasks.change.live import WatchedNetwork
from nocbench.tasks.incident.noc.base import Action

_NAMED = 5
_NO_EVENT = "no step: the load changes, or a link's spell of loss begins"


@dataclass
class _Row:
    at: int
    text: str
    mbit: Floats
    """Lost by each service."""
    why: str = ""


def ledger(
    live: WatchedNetwork, actions: Sequence[Action], events: Mapping[int, str], lifted: Mapping[str, int]
) -> list[Json]:
    """Up to now. A service's loss stands, for as long as it lasts, in the row at which it began or doubled.

    Loss that begins between two steps gets a row of its own, named by `events`. `lifted` has the filters that
    were opened, each with its step.
    """
    services = live.steady.routing.demand.services
    steps = [_Row(each.at, each.text, np.zeros(len(services))) for each in actions]
    times, between = [each.at for each in steps], dict[int, _Row]()

    def row_at(at: int) -> _Row:
        step = steps[bisect_right(times, at) - 1]
        if 0 <= at - step.at <= 1:  # a job's links go down a second after it is started
            return step
        return between.setdefault(at, _Row(at, f"({events.get(at, _NO_EVENT)})", np.zeros(len(services))))

    for hit in live.hits if steps else ():
        row = row_at(hit.at)
        row.mbit += hit.mbit
        row.why = row.why or f"{' '.join(hit.where)} went down or lost its neighbour while in use"
    began: dict[int, _Row] = {}
    shares: dict[int, float] = {}
    for start, end in pairwise([*times, live.now]):
        # A step in the window's last second still counts.
        for a, b in live.periods(start, max(end, start + (end == live.now))):
            load = live.load(a)
            lossy = load.losses or not load.routing.arrives.all()
            losing = np.flatnonzero(load.lost_by_service).tolist() if lossy else []
            earlier, shares = (
                shares,
                {n: load.lost_by_service[n] / load.offered_by_service[n] for n in losing},
            )
            if worse := [n for n in losing if shares[n] > 2 * earlier.get(n, 0)]:
                row = row_at(a)
                row.why = row.why or why_lost(load)
                began |= dict.fromkeys(worse, row)
            for n in losing:
                began[n].mbit[n] += load.lost_by_service[n] * (b - a)
    for words, step in lifted.items():
        steps[step].why = steps[step].why or words
    return [
        {
            "at": row.at,
            "text": row.text,
            "lost_gbit": float(f"{row.mbit.sum() / 1000:.3g}"),
            "services": int(np.count_nonzero(row.mbit)),
            "worst": [services[n].name for n in np.argsort(-row.mbit)[:_NAMED].tolist() if row.mbit[n]],
            "why": row.why,
        }
        for row in sorted([*steps, *between.values()], key=lambda each: each.at)
    ]


def why_lost(load: Load) -> str:
    routing = load.routing
    if not routing.arrives.all():
        service = routing.demand.services[int(np.argmin(routing.arrives)) // (2 * FLOWS)]
        return f"{service.name}, from {service.flow.source} to {service.server}, did not get through"
    loss = next(each for each in load.losses if len(routing.crossing(each.wire)))
    where = " ".join(routing.wires.senders[loss.wire])
    if loss.impairment:
        return f"traffic took the faulty link at {where}"
    return f"{where} was offered {1 / (1 - loss.share):.0%} of what it carries"
