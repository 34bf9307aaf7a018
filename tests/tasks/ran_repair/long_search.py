"""A random search over every cell and setting, which shares none of the oracle's choices of what to try."""

import itertools
import math

from nocbench.radio.numbers import random_state
from nocbench.radio.parameters import PARAMETERS
from nocbench.tasks.ran_repair.actions import JOBS, Action, after, edits_of
from nocbench.tasks.ran_repair.levels import LEVELS
from nocbench.tasks.ran_repair.search import Search, joined, without
from nocbench.tasks.ran_repair.steps import values_of
from nocbench.tasks.ran_repair.utility import PRICE, Utility

OFTEN = ["electrical_tilt", "power_dbm", "cell_offset_db", "min_rsrp_dbm", "p0_dbm"]
SELDOM = [
    "mcs_offset_db",
    "time_to_trigger_ms",
    "hysteresis_db",
    "bandwidth_pct",
    "pci",
    "slice_reserved_prb_pct",
]


def best_gain(case, evaluations):
    """By annealing from the oracle's plan, and measured as the judge does."""
    network, random = case.network, random_state("long search", case.network.seed)
    utility = Utility(network, LEVELS[case.level])
    search = Search(network, utility, LEVELS[case.level])
    utility = search._utility  # it counts the evaluations
    visits = [
        Action(each.name, name)
        for name, job in JOBS.items()
        for each in (network.sites if job.at_site else network.cells)
    ]
    visits = [visit for visit in visits if edits_of(network, visit)]

    def pick(options):
        return options[random.randint(len(options))]

    def step(plan):
        chance, settings = random.random_sample(), [action for action in plan if action.what in PARAMETERS]
        if chance < 0.04 and visits:
            return joined(plan, [pick(visits)])
        if chance < 0.08 and plan:
            return without(plan, pick(plan))
        if chance < 0.16 and settings:
            target, name, _ = pick(settings)
        else:
            target, name = pick(network.cells).name, pick(OFTEN * 4 + SELDOM)
        subject = after(network, [action for action in plan if action.target == target])[target]
        values = values_of(subject, name)
        at = min(range(len(values)), key=lambda at: values[at] != getattr(subject, name))
        return joined(
            plan,
            [
                Action(
                    target,
                    name,
                    values[min(max(at + pick([-4, -3, -2, -1, 1, 2, 3, 4]), 0), len(values) - 1)],
                )
            ],
        )

    plan = best = case.plan
    for tried in itertools.count():
        # A plan that was tried before costs no evaluation, and near a peak few others are left.
        if (done := max(utility.evaluations, tried / 3) / evaluations) >= 1:
            break
        trial = step(plan)
        if not search.fits(trial):
            trial = without(trial, pick([a for a in plan if a.by_crew == trial[-1].by_crew]))
        allowed = 2 * (1 - done) * math.log(1 - random.random_sample())
        needed = search.gain(plan) + allowed
        if search.gain_near(trial, plan, needed) >= needed:
            plan = trial
            best = max(best, plan, key=search.gain)
    return utility(after(network, best)) - utility(network) - PRICE * len(best)
