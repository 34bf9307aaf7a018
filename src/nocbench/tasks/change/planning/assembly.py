"""Makes a work order into a task, and proves it by typing the oracle's calls."""

from collections.abc import Iterator, Sequence

from nocbench.core.levels import EASY
from nocbench.core.tools import CallOutcome
from nocbench.network.live.steady import Steady, with_cuts
from nocbench.network.model.network import Network
from nocbench.network.model.patches import Patch, patch_between
from nocbench.network.telemetry.timeline import Timeline
from nocbench.network.traffic.impairments import Impairment
from nocbench.tasks.change.goals import JobDone, Outcome
from nocbench.tasks.change.planning.aftermath import REJECTED, UNSAVED
from nocbench.tasks.change.planning.clashes import Clashes
from nocbench.tasks.change.planning.decoys import decoys
from nocbench.tasks.change.planning.loads import Loads
from nocbench.tasks.change.planning.order import Planned, WorkOrder, safe_steps
from nocbench.tasks.change.planning.outages import HIDDEN_KINDS, HOURS, Outage
from nocbench.tasks.change.planning.scene import Trap
from nocbench.tasks.change.planning.script import Script, misplaced, seconds
from nocbench.tasks.change.planning.steps import Step, Undo, edited, lasting, scope_of
from nocbench.tasks.change.requests.catalogue import REQUESTS
from nocbench.tasks.change.schema import Call, Case, Item, Job
from nocbench.tasks.change.settings import Path
from nocbench.tasks.change.window import ChangeWorld, Window

CHECKS_MINUTES = 45
"""The oracle waits at least so long before its first step, as an engineer needs time to look."""
_SPARE_MINUTES = 20


class UnsafePlanError(Exception):
    """The oracle's way does harm. `planned` is the request during which it did, if there is one."""

    def __init__(self, planned: Planned | None, why: str) -> None:
        super().__init__(why)
        self.planned = planned


class Assembly:
    def __init__(self, order: WorkOrder, designed: Network, task_id: str, opens_s: int) -> None:
        self.order, self._designed, self._id, self._opens_s = order, designed, task_id, opens_s
        self._at, self._level = order.at, order.level
        self._listed = self._at.shuffled(order.planned)
        self._traps = [trap for each in order.planned for trap in each.traps]
        self._busy: dict[Planned, range] = {}
        """When the oracle does each request."""
        self._jobs: dict[Planned, Job] = {}

    def _field_jobs(self, found: Network) -> dict[Planned, Job]:
        senders = self._at.steady.routing.wires.senders
        return {
            each: Job(
                id=f"W{number}",
                minutes=each.draft.minutes,
                ports=tuple(senders[2 * link][:] for link in sorted(each.draft.cuts)),
                boots=each.draft.boots,
                rejected=_lost(found, each.traps, REJECTED),
                faults=tuple(each.faults),
            )
            for number, each in enumerate(self._listed, 1)
            if each.draft.cuts
        }

    def window(self, *, other_way: bool = False) -> Window:
        """`other_way` gives the oracle the second safe way of each request."""
        at = self._at
        uncut = with_cuts(
            at.network, (), [n for n, link in enumerate(at.network.links) if link != self._designed.links[n]]
        )
        found = at.steady.after(edited(uncut, [edit for trap in self._traps for edit in trap.setup]))
        script, self._jobs = Script(found.network), self._field_jobs(found.network)
        parts = self._parts(script, other_way)
        items = tuple(self._item(each, "", ()) for each in self._listed)
        world = Window(self._case(items, self._traps, (), found), found).open()
        states = self._replay(world, parts)

        loads = Loads(at, world.live, self._level.fullest)
        clashes = Clashes(at, loads, self._busy, 60 * self._level.minutes)
        traps = self._with_limits(loads, clashes)
        outages = self._hide(traps, found, loads.scale)
        harmless = decoys(at, states, self._level.decoys)
        others = [*harmless, *loads.roomy(at.shuffled(at.spans)[: self._level.decoys])]
        others += [trap for each, own in traps.items() for trap in own[len(each.traps) :]]
        found = found.after(edited(found.network, [edit for trap in others for edit in trap.setup]))
        items = tuple(self._written(script, each, traps[each]) for each in self._listed)
        calls = [call for _, own in parts for call in own]
        planted = [trap for each, own in traps.items() for trap in own[: len(each.traps)]]
        cuts = Trap("", "", impairments=[*outages, *clashes.cuts])
        case = self._case(items, [*planted, *others, cuts], calls, found, loads.scale)
        more = {
            "intended": patch_between(world.start.network, world.live.steady.network),
            "batches": tuple(loads.batches),
            "notices": tuple(clashes.notices),
            "scope": (*case.scope, *self._on_backup_ways(harmless)),
        }
        return Window(case.model_copy(update=more), found)

    def _with_limits(self, loads: Loads, clashes: Clashes) -> dict[Planned, list[Trap]]:
        """Each request's traps, and after them those that are fitted to the oracle's loads and times."""
        traps, count = {each: [*each.traps] for each in self.order.planned}, self._level.clashes
        if count:
            for make in (clashes.scheduled_jobs, clashes.others_work):
                for planned, trap in make(count, self._opens_s):
                    traps[planned].append(trap)
            clashes.harmless_work()
        for planned in self._busy if self._level.weaknesses else ():
            traps[planned] += filter(None, [loads.too_small(planned)])
        return traps

    def _on_backup_ways(self, harmless: Sequence[Trap]) -> Iterator[tuple[str, Path]]:
        """After a lasting move, a decoy may lie on a new backup way, and it is right to mend it."""
        if any(map(_moves_for_good, self._busy)):
            settings = scope_of(edit for trap in harmless for edit in trap.setup)
            yield from ((device, path) for device, path in settings if path[0] != "interfaces")

    def _hide(self, traps: dict[Planned, list[Trap]], found: Steady, scale: float) -> list[Impairment]:
        """Gives some requests' links an outage in the last day, and takes from their traps what it shows."""
        cuts: list[Impairment] = []
        movers = (e for e in self._busy if (e.draft.cuts or e.draft.clears) and e.draft.steps[1:])
        chosen = (each for each in movers if any(trap.kind in HIDDEN_KINDS for trap in traps[each]))
        for hour, planned in zip(HOURS[: self._level.outages], chosen, strict=False):
            outage = Outage(found, {*planned.draft.cuts, *planned.draft.clears}, hour, self._opens_s, scale)
            traps[planned] = [outage.hidden(trap) for trap in traps[planned]]
            cuts += outage.cuts
        return cuts

    def _parts(self, script: Script, other_way: bool) -> list[tuple[Planned | None, list[Call]]]:
        """The request that fills links most is done at the window's quiet end, and lasting moves last."""
        rising, at = self._opens_s < 12 * 3600, self._at
        mbps = at.steady.routing.wires.mbps
        ranked = sorted(
            (each for each in self.order.planned if not each.obstacle),
            key=lambda each: (each.during.offered(at.network.clock)[0] / mbps).max(),
            reverse=rising,
        )
        ranked.sort(key=_moves_for_good)
        cures = [edit for trap in self._traps for edit in trap.cure]
        workarounds = [edit for trap in self._traps for edit in trap.workaround]
        parts: list[tuple[Planned | None, list[Call]]] = [(None, script.calls([*cures, *workarounds]))]
        parts += [(e, script.calls(safe_steps(e, other_way=other_way), self._jobs.get(e))) for e in ranked]
        parts.append((None, script.calls(map(Undo, reversed(workarounds)))))
        free = self._level.minutes - _SPARE_MINUTES - seconds(call for _, own in parts for call in own) // 60
        if free < CHECKS_MINUTES:
            raise UnsafePlanError(max(ranked, key=self.order.planned.index), "the window is too short")
        return [(None, [("wait", {"minutes": CHECKS_MINUTES if rising else free})]), *parts]

    def _replay(self, world: ChangeWorld, parts: Sequence[tuple[Planned | None, list[Call]]]) -> list[Steady]:
        """Congestion is not looked at, since the rates are fitted afterwards."""
        live, states = world.live, [world.live.steady]
        for planned, calls in parts:
            began = live.now
            for tool, arguments in calls:
                reply = world.call(tool, arguments)
                # Between its spells too, since another engineer's times differ from the oracle's.
                lossy = (each for each in live.impairments if each.loss and each.stands(live.now))
                faulty = any(len(live.steady.routing.hit_by(e, e.wires(live.wires))) for e in lossy)
                if (
                    reply.outcome is not CallOutcome.OK
                    or live.hits
                    or faulty
                    or not live.steady.routing.arrives.all()
                ):
                    raise UnsafePlanError(
                        planned,
                        f"{[e.text for e in world.noc.actions[-2:]]}: {reply.text or 'traffic is lost'}",
                    )
                states += [live.steady] * (live.steady is not states[-1])
            if planned:
                self._busy[planned] = range(began, live.now)
        world.noc.spend(world.noc.end)
        outcome = Outcome(live.steady.converged, world.case.jobs)
        for planned in (each for each in self._listed if not each.obstacle):
            if unmet := [goal.words for goal in planned.draft.goals if not goal.holds(outcome)]:
                raise UnsafePlanError(planned, unmet[0])
        if damage := next(world.damage(), None):
            raise UnsafePlanError(None, damage)
        return states

    def _item(self, planned: Planned, text: str, traps: Sequence[tuple[str, str]]) -> Item:
        job = self._jobs.get(planned)
        done = [JobDone(kind="job", words=f"job {job.id} is done", job=job.id)] if job else []
        goals = *done, *planned.draft.goals
        return Item(
            kind=planned.kind, text=text, goals=goals, job=job, obstacle=planned.obstacle, traps=tuple(traps)
        )

    def _written(self, script: Script, planned: Planned, planted: Sequence[Trap]) -> Item:
        draft, rng = planned.draft, self._at.rng
        traps = [(each.kind, each.where) for each in planted]
        steps: Sequence[Step] | None = None
        if draft.oversight:
            traps.append(("oversight", draft.oversight))
        if rng.random() < self._level.written:
            steps = draft.written or draft.steps
            if (
                self._at.level != EASY
                and not (traps or planned.obstacle)
                and (wrong := misplaced(draft, rng))
            ):
                steps, traps = wrong, [("misplaced step", "in the procedure")]
        return self._item(planned, script.text(draft, self._jobs.get(planned), steps), traps)

    def _case(
        self,
        items: tuple[Item, ...],
        traps: Sequence[Trap],
        calls: Sequence[Call],
        found: Steady,
        scale: float = 1.0,
    ) -> Case:
        drafts = [each.draft for each in self._listed if not each.obstacle]
        kept = [
            *(e for trap in traps for e in trap.cure),
            *(trap.lost for trap in traps if trap.lost),
            *(e for draft in drafts for e in lasting(draft.steps)),
        ]
        scope = [*scope_of(kept), *(each for draft in drafts for each in draft.scope)]
        # A member that came back bad may be left shut down, at either end.
        wires, faults = found.routing.wires, (e for job in self._jobs.values() for e in job.faults if e)
        ends = (wires.senders[wire ^ side] for e in faults for wire in e.wires(wires) for side in (0, 1))
        scope += [(device, ("interfaces", port, "shutdown")) for device, port in ends]
        return Case(
            id=self._id,
            level=self._at.level,
            network=self._designed.name,
            opens_s=self._opens_s,
            minutes=self._level.minutes,
            scale=scale,
            setup=patch_between(self._designed, found.network) if calls else (),
            unsaved=_lost(found.network, traps, UNSAVED),
            timeline=Timeline(
                impairments=(*self.order.cuts, *(e for trap in traps for e in trap.impairments))
            ),
            station=self._at.station,
            items=items,
            scope=tuple(dict.fromkeys(scope)),
            oracle=tuple(calls),
        )


def _moves_for_good(planned: Planned) -> bool:
    return REQUESTS[planned.kind].moves_traffic and not planned.draft.turning_point


def _lost(found: Network, traps: Sequence[Trap], kind: str) -> Patch:
    return patch_between(
        found, edited(found, [each.lost for each in traps if each.lost and each.kind == kind])
    )
