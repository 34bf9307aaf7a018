"""The oracle's search, which knows the model and keeps to a level's limits."""

from collections.abc import Iterable, Iterator, Sequence

from nocbench.radio.model import Network
from nocbench.radio.parameters import PARAMETERS
from nocbench.tasks.ran_repair.actions import Action, after
from nocbench.tasks.ran_repair.levels import Level
from nocbench.tasks.ran_repair.steps import STEPS, Move, Plan, again, beside, best_values, cells_round, moves
from nocbench.tasks.ran_repair.utility import PRICE, Utility

_CALLS_MAY_ADD = 15  # to a change that is made for the users' sake
_SCANS = 4
_STATES_KEPT = 500


class Search:
    def __init__(self, network: Network, utility: Utility, level: Level) -> None:
        self._network, self._utility, self._level = network, utility.starting_from(network), level
        self._call_band = network.call_band()
        self._of_users: dict[frozenset[Action], float] = {}
        self._of_calls: dict[frozenset[Action], float] = {}
        self._states: dict[Plan, Network] = {(): network}
        self._anchor: Plan = ()
        self._worth = self._utility.of_users_near(network)
        self._start = 0.0
        self._start = self.gain(())

    def gain(self, plan: Plan) -> float:
        """After the plan's price."""
        return round(self._users(plan) + self._calls(plan) - PRICE * len(plan) - self._start, 4)

    def gain_near(self, trial: Plan, plan: Plan, needed: float) -> float:
        """Calls are slow to evaluate, so a trial that falls well short without them keeps those of `plan`."""
        self._stand_at(plan)
        rough = self._users(trial) + self._calls(plan) - PRICE * len(trial) - self._start
        hopeful = rough + _CALLS_MAY_ADD > needed or any(a.what not in STEPS for a in without(trial, *plan))
        return self.gain(trial) if hopeful else round(rough, 4)

    def _stand_at(self, plan: Plan) -> None:
        if plan != self._anchor:
            self._anchor, self._worth = plan, self._utility.of_users_near(self._state(plan))

    def _state(self, plan: Plan) -> Network:
        if plan not in self._states:
            if len(self._states) > _STATES_KEPT:
                self._states = {(): self._network}
            self._states[plan] = after(self._state(plan[:-1]), plan[-1:])
        return self._states[plan]

    def _users(self, plan: Plan) -> float:
        key = frozenset(a for a in plan if a.what not in PARAMETERS or not PARAMETERS[a.what].calls_only)
        if key not in self._of_users:
            self._of_users[key] = self._worth(self._state(plan))
        return self._of_users[key]

    def _calls(self, plan: Plan) -> float:
        key = frozenset(filter(self._touches_calls, plan))
        if key not in self._of_calls:
            self._of_calls[key] = self._utility.of_calls(self._state(plan))
        return self._of_calls[key]

    def _touches_calls(self, action: Action) -> bool:
        band = getattr(self._network[action.target], "band", None)
        return action.what not in ("p0_dbm", "min_rsrp_dbm") and band in (None, self._call_band)

    def fits(self, plan: Plan) -> bool:
        crews = sum(action.by_crew for action in plan)
        return crews <= self._level.crews and len(plan) - crews <= self._level.changes

    def mended(self, remedies: Sequence[Plan]) -> Plan:
        """The best choice among known remedies."""
        return self._exchanged(self._grown((), remedies), remedies)

    def best(self, plan: Plan, remedies: Sequence[Plan], cells: Sequence[str]) -> Plan:
        """From `plan`, with the remedies and any change to `cells`."""
        wanted, gains = moves(self._network, cells), dict[Move, float]()
        for _ in range(_SCANS):
            found = {move: self._best_values(plan, *move) for move in wanted}
            gains |= {move: gain for move, (gain, _) in found.items()}
            options = [*remedies, *_paying(found.values())]
            before, plan = plan, self._polished(self._exchanged(self._grown(plan, options), options))
            if not (changed := [a.target for a in (*without(plan, *before), *without(before, *plan))]):
                break
            wanted = again(self._network, gains, changed)
        return plan

    def eased(self, cells: Sequence[str]) -> float:
        """Roughly what changes to `cells` can gain."""
        found = (self._best_values((), *move) for move in moves(self._network, cells) if len(move[1]) == 1)
        return self.gain(self._grown((), _paying(found)))

    def _best_values(self, plan: Plan, cell: str, names: tuple[str, ...]) -> tuple[float, Plan]:
        """Judged on the users alone."""
        self._stand_at(plan)
        start = self._users(plan)
        return best_values(
            self._state(plan)[cell], names, lambda more: round(self._users(joined(plan, more)) - start, 4)
        )

    def _grown(self, plan: Plan, options: Sequence[Plan]) -> Plan:
        """Greedy. An option's last gain stands for its gain now, until it comes first."""
        known = {option: float("inf") for option in options}
        fresh: set[Plan] = set()
        while known := {option: gain for option, gain in known.items() if self.fits(joined(plan, option))}:
            option = max(known, key=known.__getitem__)
            if option not in fresh:
                now = self.gain(plan)
                known[option] = (self.gain_near(joined(plan, option), plan, now) - now) / len(option)
                fresh.add(option)
            elif known.pop(option) <= 0:
                break
            else:
                plan, fresh = joined(plan, option), set()
        return plan

    def _exchanged(self, plan: Plan, options: Sequence[Plan]) -> Plan:
        """Try what was left out, where a limit binds in place of what adds least."""
        while True:
            before = plan
            plan = self._better(plan, (without(plan, action) for action in plan))
            by_loss = self._by_loss(plan)
            for option in options:
                if (better := self._better(plan, self._with(plan, option, by_loss))) != plan:
                    plan, by_loss = better, self._by_loss(better)
            plan = self._better(plan, self._crew_freed(plan, options))
            if plan == before:
                return plan

    def _by_loss(self, plan: Plan) -> list[Action]:
        return sorted(plan, key=lambda action: -self.gain(without(plan, action)))

    def _with(self, plan: Plan, option: Plan, by_loss: Sequence[Action]) -> Iterator[Plan]:
        # What eases a cell in another way may be needless now, however much it adds alone.
        for rival in (action for action in plan if action.target == option[0].target):
            yield joined(without(plan, rival), option)
        if self.fits(trial := joined(plan, option)):
            yield trial
        else:
            weakest = [action for action in by_loss if action.by_crew == option[0].by_crew]
            yield joined(without(plan, *weakest[: len(option)]), option)

    def _crew_freed(self, plan: Plan, options: Sequence[Plan]) -> Iterator[Plan]:
        """A setting may do the crew's work on a cell, and free the crew for another."""
        for visit in (action for action in plan if action.by_crew):
            for instead in (o for o in options if o[0].target == visit.target and not o[0].by_crew):
                weakest = [action for action in self._by_loss(plan) if not action.by_crew][:1]
                if not self.fits(freed := joined(without(plan, visit), instead)):
                    freed = without(freed, *weakest)
                yield self._grown(freed, [o for o in options if o[0].by_crew and visit not in o])

    def _better(self, plan: Plan, trials: Iterable[Plan]) -> Plan:
        best = plan
        for trial in filter(self.fits, trials):
            if self.gain_near(trial, plan, needed := self.gain(best)) > needed:
                best = trial
        return best

    def _polished(self, plan: Plan) -> Plan:
        for action in plan:
            if action.what in STEPS:
                plan = self._better(
                    plan, [joined(plan, [near]) for near in beside(self._network[action.target], action)]
                )
        return plan


def _paying(found: Iterable[tuple[float, Plan]]) -> list[Plan]:
    """The calls may add what these lack of their price."""
    return [*dict.fromkeys(plan for gain, plan in found if plan and gain > PRICE * (len(plan) - 2 / 3))]


def joined(plan: Plan, more: Iterable[Action]) -> Plan:
    """A later value of a setting takes the place of an earlier one."""
    return tuple(
        {(a.target, a.what, a.what.endswith("neighbour") and a.value): a for a in (*plan, *more)}.values()
    )


def without(plan: Plan, *actions: Action) -> Plan:
    return tuple(action for action in plan if action not in actions)


def crowd_cost(crowded: Network, calm: Network, utility: Utility, level: Level, cell: str) -> float:
    """A crowd cannot be sent home, so it costs what it adds to the gain that settings offer."""
    cells = cells_round(crowded, cell, 2)
    offered = 0 if level.tuned else Search(calm, utility, level).eased(cells)
    return Search(crowded, utility, level).eased(cells) - offered
