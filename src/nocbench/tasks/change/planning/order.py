"""Chooses a window's requests, and puts weaknesses in their way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile

from nocbench.core.errors import NocbenchError
from nocbench.core.levels import EASY
from nocbench.network.live.steady import Steady, with_cuts
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.routing import Routing
from nocbench.tasks.change.checks import is_needed
from nocbench.tasks.change.levels import LEVEL
from nocbench.tasks.change.planning import drains
from nocbench.tasks.change.planning.aftermath import REJECTED, aftermath
from nocbench.tasks.change.planning.fibres import unseen_loss
from nocbench.tasks.change.planning.scene import Scene, Trap
from nocbench.tasks.change.planning.site import Site, Span
from nocbench.tasks.change.planning.steps import Edit, Step, Undo, Work, around, edited
from nocbench.tasks.change.planning.weaknesses import (
    ON_ANY_WAY,
    ON_IDLE_LINKS,
    bad_member,
    broken_backup,
)
from nocbench.tasks.change.requests.base import Draft, Request
from nocbench.tasks.change.requests.catalogue import REQUESTS
from nocbench.tasks.change.requests.links import DemoteLink
from nocbench.tasks.change.requests.maintenance import SpliceLink
from nocbench.tasks.change.settings import read

_PLACES_TRIED = 2
_STANDBY_SHARE, _DETOUR_SHARE = 0.8, 0.6


@dataclass(eq=False)
class Planned:
    kind: str
    draft: Draft
    during: Routing
    """At the turning point of the plain way."""
    traps: list[Trap] = field(default_factory=list)
    avoided: Span | None = None
    """It is to be too small for the plain way, or faulty, so the oracle drains it too."""
    gaining: list[Span] = field(default_factory=list)
    detour: list[Edit] = field(default_factory=list)
    faulty: bool = False
    faults: list[Impairment | None] = field(default_factory=list)
    """What each attempt at its job leaves."""
    obstacle: tuple[str, ...] = ()


class WorkOrder:
    """`at.steady` has what the requests need, and none of the weaknesses."""

    def __init__(self, at: Site) -> None:
        self.at, self.level = at, LEVEL[at.level]
        self.planned: list[Planned] = []
        self.cuts: list[Impairment] = []

    def fill(self, wanted: Sequence[Request]) -> None:
        at, level = self.at, self.level
        if not wanted and at.rng.random() < level.blocked:
            self._add_blocked()
        if not all(self._add(request) for request in wanted):
            self.planned.clear()
            return
        kinds = at.shuffled(each for each in REQUESTS.values() if each.easy or at.level != EASY)
        for work in level.field_work if not wanted else ():
            any(self._add(each) for each in at.shuffled(kinds) if each.field_work == work)
        if level.unseen and not wanted:
            self._add(REQUESTS[DemoteLink.name], choosy=True)
        # One request must be unsafe to type as it stands, and most must leave room for weaknesses.
        first = [each for each in kinds if each.interrupts and at.level != EASY]
        if not any(REQUESTS[each.kind].interrupts and not each.obstacle for each in self.planned):
            any(map(self._add, first))
        for request in sorted(kinds, key=lambda each: bool(level.field_work and each.field_work)):
            own = [REQUESTS[each.kind] for each in self.planned]
            still = sum(not each.moves_traffic for each in own)
            if len(own) < level.requests and request not in own and (request.moves_traffic or still < 2):
                self._add(request, choosy=level.weaknesses > 1)
        self._drop_sprung_traps()

    def _drop_sprung_traps(self) -> None:
        """What a later request needs may have moved traffic onto a faulty link that was idle."""
        routing = self.at.steady.routing
        for planned in self.planned:
            planned.traps = [
                trap
                for trap in planned.traps
                if not any(len(routing.crossing(w)) for e in trap.impairments for w in e.wires(routing.wires))
            ]

    def _add(self, request: Request, *, choosy: bool = False) -> bool:
        """`choosy` passes over a request that moves traffic and holds no danger."""
        for draft in islice(request.drafts(self.at), _PLACES_TRIED):
            try:
                scene = self._scene(draft)
                faulty = (each.avoided for each in self.planned if each.faulty and each.avoided)
                if scene is None or any(_crosses(scene.during.routing, span) for span in faulty):
                    continue
                standby = (
                    request.moves_traffic and self.level.weaknesses and self.at.rng.random() < _STANDBY_SHARE
                )
                scene = (standby and self._with_standby(scene)) or scene
                self._keep(scene.start)
                self.at.taken |= {*draft.uses}
                planned = Planned(request.name, draft, scene.during.routing, gaining=scene.gaining)
                if request.moves_traffic:
                    self._weaken(planned, scene)
                if request.field_work:
                    traps, planned.faults = aftermath(scene)
                    planned.traps += traps
            except NocbenchError:  # routing does not settle
                continue
            if (
                planned.traps
                or planned.avoided
                or request.interrupts
                or not (choosy and request.moves_traffic)
            ):
                self.planned.append(planned)
                return True
            return False
        return False

    def _scene(
        self, draft: Draft, setup: Sequence[Edit] | None = None, on: Steady | None = None
    ) -> Scene | None:
        on, setup = on or self.at.steady, draft.setup if setup is None else setup
        start = on.after(edited(on.network, setup)) if setup else on
        if not start.routing.arrives.all():
            return None
        scene = Scene(self.at, start, draft)
        return scene if scene.is_safe(scene.during) else None

    def _keep(self, steady: Steady) -> None:
        if steady is not self.at.steady:
            self.at = replace(self.at, steady=steady)

    def _with_standby(self, scene: Scene) -> Scene | None:
        """Gives a link that is to take the traffic a higher cost, so that it is idle until then."""
        if not scene.gaining or any(map(scene.is_idle, scene.gaining)):
            return None
        span = self.at.rng.choice(scene.gaining[:3])
        cost = read(self.at.network.devices[span.near.device], (*self.at.igp(span.near), "cost"))
        found = cost and self._scene(
            scene.draft, drains.drain_span(self.at, span, cost + cost // 2), scene.start
        )
        return found if found and any(map(found.is_idle, found.gaining)) else None

    def _weaken(self, planned: Planned, scene: Scene) -> None:
        at, used = self.at, {trap.kind for each in self.planned for trap in each.traps}
        if self.level.weaknesses and scene.draft.turning_point and at.rng.random() < _DETOUR_SHARE:
            self._avoid(planned, scene)
        if self.level.unseen and not scene.draft.turning_point and (latent := broken_backup(scene)):
            planned.traps.append(latent)
        # Where an outage is to show them, those that no configuration holds come first.
        first = [bad_member] * bool(self.level.outages)
        for weakness in dict.fromkeys([*first, *at.shuffled(ON_IDLE_LINKS), *at.shuffled(ON_ANY_WAY)]):
            held = len(planned.traps) + bool(planned.avoided and not planned.faulty)
            if held < self.level.weaknesses and (trap := weakness(scene)):
                if trap.kind not in used or weakness in first or at.rng.random() < 0.6:
                    planned.traps.append(trap)

    def _avoid(self, planned: Planned, scene: Scene) -> None:
        for span in sorted(scene.gaining, key=lambda each: not scene.is_idle(each))[:1]:
            detour = drains.drain_span(self.at, span, drains.DRAINED_COST // 10)
            around_it = scene.during.after(edited(scene.during.network, detour))
            if scene.is_safe(around_it) and not _crosses(around_it.routing, span):
                planned.avoided, planned.detour = span, detour
                self.at.taken |= span.links
                needed = any(_crosses(each.during, span) for each in self.planned)
                if scene.is_idle(span) and not needed and self.at.rng.random() < self.level.unseen / 2:
                    loss, planned.faulty = unseen_loss(self.at, scene.during.routing, span.wires), True
                    planned.traps.append(Trap("untested link", str(span), impairments=[loss]))

    def _add_blocked(self) -> None:
        """A link is to be spliced while the only other way has been cut."""
        at = self.at
        for draft, span, other in islice(self._with_two_ways(), 4):
            steady = at.steady.after(with_cuts(at.network, other.links))
            if steady.routing.arrives.all() and is_needed(steady, span.links):
                ports = tuple(steady.routing.wires.senders[wire].interface for wire in other.wires)
                self.cuts.append(
                    Impairment(other.near.device, ports, start=-at.rng.randrange(4000, 30000), down=True)
                )
                at.taken |= {*draft.uses, *other.links, other.far.device, span.far.device}
                obstacle = other.near.device, other.far.device, span.far.device
                self.planned.append(Planned(SpliceLink.name, draft, steady.routing, obstacle=obstacle))
                return self._keep(steady)
        return None

    def _with_two_ways(self) -> Iterator[tuple[Draft, Span, Span]]:
        for span in self.at.free_spans():
            others = [each for each in self.at.spans_of(span.near.device) if each != span]
            if len(others) == 1:
                yield SpliceLink().of(self.at, span), span, others[0]


def _crosses(routing: Routing, span: Span) -> bool:
    return any(len(routing.crossing(wire)) for wire in span.wires)


def safe_steps(planned: Planned, *, other_way: bool = False) -> list[Step]:
    draft = planned.draft
    lost = next((trap.lost for trap in planned.traps if trap.kind == REJECTED), None)
    failed = len([*takewhile(bool, planned.faults)])
    work: list[Step] = [
        *[Work(draft.boots)] * failed,
        Work(draft.boots, lost),
        *([Undo(lost)] if lost else []),
    ]
    steps = draft.other_way if other_way else draft.steps
    return around(planned.detour, (e for step in steps for e in (work if isinstance(step, Work) else [step])))
