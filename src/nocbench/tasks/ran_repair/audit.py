"""Proves a task again."""

from nocbench.core.suite import Suite
from nocbench.core.task import Task
from nocbench.core.tools import CallOutcome
from nocbench.radio.users import BUSY_HOUR
from nocbench.tasks.ran_repair.judge import Judge
from nocbench.tasks.ran_repair.levels import HISTORY_DAYS, LEAST_SHARE, LEVELS
from nocbench.tasks.ran_repair.measurements import Day
from nocbench.tasks.ran_repair.search import crowd_cost


def findings(suite: Suite, task: Task, judge: Judge) -> dict[str, str | None]:
    case, level = judge.case, LEVELS[judge.case.level]
    episode = suite.start(task.id, task.lang)
    result = episode.finish(suite.oracle(task, episode.view))
    refused = [call.output for call in result.transcript.calls or () if call.outcome is not CallOutcome.OK]
    gain = [0, *result.transcript.measured["gains"]][-1]
    start, seen = judge.utility(case.network), Day(case.network, HISTORY_DAYS, level)
    cheap, unseen = [], []
    for cause in case.causes:
        mended = case.network.edited(cause.undo)
        if cause.kind == "crowd":
            alone = case.network.edited(
                edit for other in case.causes if other is not cause for edit in other.undo
            )
            cost = crowd_cost(alone, alone.edited(cause.undo), judge.utility, level, cause.names[0][0])
        else:
            cost = judge.utility(mended) - start
        if cost < LEAST_SHARE * level.cost[0] - 0.1:
            cheap.append(f"{cause.kind} costs only {cost:.0f}")
        without = Day(mended, HISTORY_DAYS, level)
        if without.counters(BUSY_HOUR) == seen.counters(BUSY_HOUR) and without.events == seen.events:
            unseen.append(f"{cause.kind} changes no counter")
    return {
        "the oracle keeps to the limits": "; ".join(refused) or None,
        "the oracle resolves it": None if result.metrics["resolved"] else f"it fails: {result.failure}",
        "its gain is as stored": None
        if abs(gain - case.gain) < 0.01
        else f"it is {gain}, and not {case.gain}",
        "each cause costs enough": "; ".join(cheap) or None,
        "each cause shows in the counters": "; ".join(unseen) or None,
    }
