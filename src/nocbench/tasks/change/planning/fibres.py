"""Faults of links that are in no configuration."""

from collections.abc import Sequence
from dataclasses import replace

from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.network.traffic.routing import Routing
from nocbench.network.traffic.services import DAY_S
from nocbench.tasks.change.levels import LEVEL
from nocbench.tasks.change.planning.site import Site

_LARGE, _LARGE_SHARE = 1200, 0.35
_LOSSES = 0.01, 0.015, 0.02
_MARGINAL_SHARE, _SPELLS = 0.8, 0.2


def member_fault(at: Site, routing: Routing, wire: int) -> tuple[str, Impairment]:
    """With its name. A `dirty` fibre has weak light and counts errors even while idle. A `marginal` one has
    lost a little light within the last day, and loses packets in spells. An `untested` one has no sign."""
    rng, (device, port) = at.rng, routing.wires.receiver(wire)
    corrupting = Impairment(device, (port,), drop=Drop.CRC)
    if rng.random() >= LEVEL[at.level].unseen:
        start, errors = -rng.randrange(2 * DAY_S, 9 * DAY_S), round(rng.uniform(0.1, 0.3), 2)
        return "dirty", replace(
            corrupting, start=start, loss=0.004, weak_light_db=rng.randint(7, 9), stray_errors=errors
        )
    if rng.random() < _MARGINAL_SHARE:
        start, dimmed = -rng.randrange(3 * 3600, 20 * 3600), round(rng.uniform(2.5, 3.5), 1)
        return "marginal", replace(
            corrupting, start=start, loss=rng.choice(_LOSSES), duty=_SPELLS, weak_light_db=dimmed
        )
    return "untested", unseen_loss(at, routing, [wire])


def unseen_loss(at: Site, routing: Routing, wires: Sequence[int]) -> Impairment:
    """Of some packets or of the large ones, on wires of one span. Any fit test of the wire shows it."""
    ends = [routing.wires.senders[wire] for wire in wires]
    lossy = Impairment(ends[0].device, tuple(end.interface for end in ends), "out", drop=Drop.LINE)
    sizes = (routing.demand.streams.size[routing.crossing(wire)] for wire in wires)
    if any((each >= _LARGE).any() for each in sizes) and at.rng.random() < _LARGE_SHARE:
        return replace(lossy, loss=1, least_size=_LARGE)
    return replace(lossy, loss=at.rng.choice(_LOSSES))
