"""Work that others do: field crews and carriers."""

from nocbench.core.tools import CallOutcome
from nocbench.network.protocols.records import End
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.tasks.faults.live.base import Cure, Remedy
from nocbench.tasks.incident.noc.base import Action, CallError, Job, Noc, noc_tool, number, one_of

ORDER_S, WORK_S = 120, 30
OPEN_ESCALATIONS = 2


def cure(noc: Noc, remedy: Remedy, end: End, at: int) -> bool:
    """Whether it is the cure of a cause that has begun by then."""
    helped = False
    for place, cause in enumerate(noc.causes):
        if Cure(remedy, *end) in cause.cures and any(each.stands(at) for each in cause.timeline.impairments):
            noc.cured.add(place)
            noc.live.end(cause.timeline, at)
            helped = True
    return helped


def follow_configuration(noc: Noc) -> None:
    """After a change: what a wrong setting did ends with it, and a link that is shut down cannot flap."""
    live, nodes = noc.live, noc.live.steady.converged.state.nodes
    for place, cause in enumerate(noc.causes):
        events = cause.timeline
        begun = any(each.stands(live.now) for each in events.impairments)
        if begun and cause.setting and cause.setting.is_right(live.steady.converged.state):
            noc.cured.add(place)
            live.end(events, live.now)
        ports = ((e, nodes[e.device].ports.get(e.subject)) for e in events.logs if e.at > live.now)
        live.silence(line for line, port in ports if port and not port.up)


def _check_free(noc: Noc, kind: str, most: int, busy: str) -> None:
    if len(due := [job.done for job in noc.jobs if job.kind == kind and job.done > noc.live.now]) >= most:
        raise CallError(f"{busy} until {noc.clock(min(due) + 59)}", CallOutcome.DENIED)


def _order(noc: Noc, job: Job) -> str:
    noc.jobs.append(job)
    noc.actions.append(Action(job.ordered, f"{job.kind}: {job.what}"))
    due = noc.live.time(job.done)
    then = "after your shift's end" if job.done > noc.end else "and tickets will then show the result"
    return f"Accepted: {job.what}. It is due at {due:%H:%M:%S}, {then}."


@noc_tool(
    ORDER_S,
    device="Our device.",
    port="Its cabled port.",
    part=one_of(
        "The port's whole fibre, its optic at this end, its card, or the host on it.",
        "fibre",
        "optic",
        "card",
        "host",
    ),
    action=one_of(
        "A fibre is cleaned or replaced, and a host cleaned; the others are reseated or replaced.",
        "clean",
        "reseat",
        "replace",
    ),
)
def dispatch(noc: Noc, device: str, port: str, part: str, action: str) -> str:
    """Send a field crew to work on one part. They do what they are told, and test nothing."""
    end = noc.cabled_port(device, port)
    if f"{action} {part}" not in list(Remedy):
        raise CallError(f"a crew cannot {action} the {part}")
    _check_free(noc, "dispatch", noc.rules.crews, "every crew is out")
    done = noc.live.now + 60 * noc.rules.dispatch_minutes
    outage = Impairment(end.device, (end.interface,), "both", done - WORK_S, done, loss=1, drop=Drop.LINE)
    noc.live.impair(outage)
    if cure(noc, Remedy(f"{action} {part}"), end, done):
        noc.needed_work.append(outage)
    what = f"{action} the {part} at {end.device} {end.interface}"
    return _order(noc, Job("dispatch", noc.live.now, done, what, "done."))


@noc_tool(ORDER_S, circuit="Its id, such as CKT-123456.")
def escalate(noc: Noc, circuit: str) -> str:
    """Open a case with the carrier or provider of a leased circuit. They test that circuit alone, and mend
    it if the fault is theirs."""
    wanted = circuit.strip().upper()
    link = next((place for place, each in noc.circuits.items() if each.id == wanted), None)
    if link is None:
        raise CallError(f"there is no circuit {circuit[:40]!r}. inventory lists them", CallOutcome.NOT_FOUND)
    _check_free(noc, "escalation", OPEN_ESCALATIONS, f"{OPEN_ESCALATIONS} cases are open")
    done = noc.live.now + 60 * noc.rules.escalation_minutes
    found = [cure(noc, Remedy.ESCALATE, noc.live.wires.senders[2 * link + side], done) for side in (0, 1)]
    report = "they found a fault, and have mended it." if any(found) else "they found no fault."
    return _order(
        noc, Job("escalation", noc.live.now, done, f"{wanted} with {noc.circuits[link].carrier}", report)
    )


@noc_tool(0, minutes=number("How long.", 1, 1440))
def wait(noc: Noc, minutes: int) -> str:
    """Let time pass, at most to the end of the shift."""
    noc.spend(60 * minutes)
    return "You waited."
