"""The services' rates in one task."""

from collections.abc import Sequence
from dataclasses import replace

from nocbench.core.errors import InputError
from nocbench.network.traffic.routing import Routing
from nocbench.network.traffic.services import FLOWS, RHYTHMS, Rhythm
from nocbench.tasks.change.schema import Batch

RESTING = 0.03
"""The share of its rate that a scheduled job has outside its hours."""


def with_rates(routing: Routing, scale: float, batches: Sequence[Batch]) -> Routing:
    demand = routing.demand
    services, mbps, rhythms = [*demand.services], demand.peak_mbps * scale, [*RHYTHMS]
    for batch in batches:
        if batch.service >= len(services):
            raise InputError(
                "a task's scheduled job names no service of its network",
                cure="Restore the suite's file, or generate it again.",
            )
        rhythms.append(Rhythm(batch.start_s / 3600, RESTING, 60 * batch.minutes))
        service = services[batch.service]
        services[batch.service] = replace(
            service, application=service.application._replace(rhythm=rhythms[-1])
        )
        mbps[2 * FLOWS * batch.service : 2 * FLOWS * (batch.service + 1)] *= batch.factor
    own = replace(demand, services=tuple(services), peak_mbps=mbps, rhythms=tuple(dict.fromkeys(rhythms)))
    return replace(routing, demand=own)
