"""A request at its turning point, beside the network as it is found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from nocbench.network.forwarding.outcomes import Hop
from nocbench.network.live.steady import Steady, with_cuts
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.services import FLOWS
from nocbench.tasks.change.planning.site import Site, Span
from nocbench.tasks.change.planning.steps import Edit, edited
from nocbench.tasks.change.requests.base import Draft


@dataclass
class Trap:
    """A weakness that costs nothing until a request's plain way meets it."""

    kind: str
    where: str
    setup: list[Edit] = field(default_factory=list)
    cure: list[Edit] = field(default_factory=list)
    """Made before any request, and kept."""
    workaround: list[Edit] = field(default_factory=list)
    """Made before any request, and put back after the last."""
    impairments: list[Impairment] = field(default_factory=list)
    lost: Edit | None = None
    """What a device lacks when it has booted: it was never saved, or the new software rejects it."""


class Scene:
    def __init__(self, at: Site, start: Steady, draft: Draft) -> None:
        """`start` has the draft's setup."""
        self.at, self.start, self.draft = at, start, draft
        steps = draft.steps[: draft.turning_point]
        network = edited(start.network, steps)
        # Where nothing is drained, it is the job itself that moves the routes.
        drains = any(isinstance(step, Edit) for step in steps)
        self.during = start.after(network if drains else with_cuts(network, draft.cuts))

    def is_safe(self, during: Steady) -> bool:
        links = *self.draft.cuts, *self.draft.clears
        in_use = any(len(during.routing.crossing(2 * link + side)) for link in links for side in (0, 1))
        return bool(during.routing.arrives.all()) and not in_use

    def springs(self, setup: Sequence[Edit], during: Steady | None = None) -> bool:
        """Whether the edits do no harm at the start, and do at the turning point."""
        during = during or self.during
        if self.is_safe(during.after(edited(during.network, setup))):
            return False
        return bool(self.start.after(edited(self.start.network, setup)).routing.arrives.all())

    def new_hops(self, during: Steady | None = None) -> list[Hop]:
        """Where moved services pass our routers and switches as they did not before. The furthest from the
        request's own devices come first."""
        during, found = during or self.during, list[Hop]()
        old, new = self.start.routing, during.routing
        width = min(old.rows.shape[1], new.rows.shape[1])
        moved = np.unique(np.nonzero(old.rows[:, :width] != new.rows[:, :width])[0] // (2 * FLOWS)).tolist()
        for number in self.at.shuffled(moved)[:10]:
            before = {_way(hop) for hop in _hops(self.start, number)}
            found += [hop for hop in _hops(during, number) if _way(hop) not in before]
        ours = {each.name for each in self.at.ours if not each.firewall}
        hops = self.at.shuffled(hop for hop in found if hop.device in ours)
        return sorted(hops, key=lambda hop: hop.device in self.draft.uses)

    @cached_property
    def gaining(self) -> list[Span]:
        """Those whose load grows, the most first."""
        old, new = (each.routing.offered(each.network.clock)[0] for each in (self.start, self.during))
        growth = {
            span: (new[[*span.wires]].sum() + 1) / (old[[*span.wires]].sum() + 1) for span in self.at.spans
        }
        spans = (e for e in growth if growth[e] > 1.2 and self.at.taken.isdisjoint(e.links))
        return sorted(spans, key=lambda span: -growth[span])

    def hops_at(self, device: str) -> Iterator[Hop]:
        """Where some services pass a device at the start."""
        routing = self.start.routing
        passing = {n for wire in routing.wires.sent_by(device) for n in routing.services_on(wire)}
        for number in self.at.shuffled(sorted(passing))[:6]:
            yield from (hop for hop in _hops(self.start, number) if hop.device == device)

    def is_idle(self, span: Span) -> bool:
        """At the start."""
        return not any(
            len(self.start.routing.crossing(wire ^ side)) for wire in span.wires for side in (0, 1)
        )


def _hops(steady: Steady, service: int) -> Iterator[Hop]:
    trace = steady.converged.trace(steady.routing.demand.services[service].flow)
    return (hop for branch in trace.all_branches for hop in branch.hops)


def _way(hop: Hop) -> object:
    return hop.device, hop.in_interface, hop.packet.reply
