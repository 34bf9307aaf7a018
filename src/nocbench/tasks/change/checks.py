"""What the audit proves of a task, beside its oracle. Each check yields what is wrong."""

from collections.abc import Callable, Iterator

from nocbench.network.live.steady import Steady
from nocbench.network.protocols.records import End
from nocbench.tasks.change.goals import Outcome
from nocbench.tasks.change.judge import overload
from nocbench.tasks.change.window import Window

SHORTCUT_CHECK = "typing the final configuration causes an outage"


def is_needed(steady: Steady, links: frozenset[int]) -> bool:
    """Whether without these links no cables at all, spare ones included, join the ends of some service."""
    groups = {name: {name} for name in steady.network.devices}
    for number, link in enumerate(steady.network.links):
        if not (link.cut or number in links or groups[link.a] is groups[link.b]):
            joined, other = groups[link.a], groups[link.b]
            joined |= other
            groups |= dict.fromkeys(other, joined)
    return any(each.server not in groups[each.flow.source] for each in steady.routing.demand.services)


def _loses_when_left_alone(window: Window) -> Iterator[str]:
    if words := overload(window.history.start, window.case.timeline.impairments):
        yield words


def _done_already(window: Window) -> Iterator[str]:
    outcome = Outcome(window.history.start.converged, ())
    for number, item in enumerate(window.case.items, 1):
        if all(goal.holds(outcome) for goal in item.goals):
            yield f"the goal of request {number} holds at the start"


def _false_obstacles(window: Window) -> Iterator[str]:
    start = window.history.start
    for number, item in enumerate(window.case.items, 1):
        ports = item.job.ports if item.job else ()
        links = frozenset(start.routing.wires.leaving[End(*port)] // 2 for port in ports)
        if item.obstacle and not is_needed(start, links):
            yield f"the cables leave a way round request {number}"


CHECKS: dict[str, Callable[[Window], Iterator[str]]] = {
    "nothing is lost if nothing is done": _loses_when_left_alone,
    "no goal holds at the start": _done_already,
    "a request that has no safe way has none": _false_obstacles,
}
