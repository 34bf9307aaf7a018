"""Field jobs, and the calendar of other people's work."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nocbench.core.tools import CallOutcome
from nocbench.network.traffic.impairments import Impairment
from nocbench.tasks.change.live import WatchedNetwork
from nocbench.tasks.change.schema import Case, Job
from nocbench.tasks.incident.noc.base import Action, CallError, Noc, has_words, noc_tool, table
from nocbench.tasks.incident.schema import Rules

_FIRST_NOTICE = 7301


class WindowNoc(Noc):
    def __init__(self, live: WatchedNetwork, case: Case, boot: Callable[[Job], object]) -> None:
        super().__init__(live, Rules(minutes=case.minutes))
        self.planned, self.notices, self._boot = case.jobs, case.notices, boot
        self.ends: dict[str, int] = {}
        """Of the jobs that were started."""
        self._coming = {job.id: iter(job.faults) for job in self.planned.values()}
        self._faults: dict[str, Impairment] = {}
        numbered = enumerate(self.notices, _FIRST_NOTICE)
        self.events = {each.start: f"PW-{number} begins: {each.text}" for number, each in numbered}
        """What happens without a call, by its time."""

    def start(self, job: Job) -> int:
        now = self.live.now
        self.ends[job.id] = end = now + 1 + 60 * job.minutes
        self.events[end] = f"{job.id} is done"
        for device, port in job.ports:
            self.live.impair(Impairment(device, (port,), start=now + 1, end=end, down=True))
        if job.boots:
            self.timers.append((end - 1, partial(self._boot, job)))  # while its links are still down
            self.live.power_off(job.boots, now + 1, end)
        if job.id in self._faults:
            self.live.mend(self._faults.pop(job.id), now + 1)
        if fault := next(self._coming[job.id], None):
            self._faults[job.id] = replace(fault, start=end)
            self.live.impair(self._faults[job.id])
        self.actions.append(Action(now, f"start_work {job.id}"))
        return end


@noc_tool(job="The job's id, as the request gives it.")
def start_work(noc: Noc, job: str) -> str:
    """Tell the crew to begin a job. They check nothing: its links go down at once, and come up again when
    it is done. It cannot be stopped. You may go on with other things meanwhile. A job that is done can be
    started again, which mends any fault that it left on its links, and may leave another."""
    assert isinstance(noc, WindowNoc)
    found = noc.planned.get(job.strip().upper())
    if found is None:
        known = ", ".join(noc.planned) or "none"
        raise CallError(f"there is no job {job[:40]!r}. This window has: {known}", CallOutcome.NOT_FOUND)
    if noc.ends.get(found.id, 0) > noc.live.now:
        return f"{found.id} is under way. Its end is at {noc.clock(noc.ends[found.id])}."
    if noc.live.now + 60 * found.minutes >= noc.end:
        raise CallError(f"{found.id} would not be done within the window", CallOutcome.DENIED)
    return (
        f"{found.id} has begun. It will be done in {found.minutes} minutes, at {noc.clock(noc.start(found))}."
    )


@noc_tool(filter="Only rows that hold all of these words, such as a device or a circuit.")
def calendar(noc: Noc, filter: str = "") -> str:
    """List the work that carriers and colleagues have announced. It keeps to its times, and takes down what
    it names for all of that time."""
    assert isinstance(noc, WindowNoc)
    rows = (
        (f"PW-{number}", noc.clock(e.start), noc.clock(e.start + 60 * e.minutes), e.who, e.text)
        for number, e in enumerate(noc.notices, _FIRST_NOTICE)
    )
    return table("id,from,to,by,work", (row for row in rows if has_words(row, filter)), "No work matches.")
