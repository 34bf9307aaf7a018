"""Proves a task from what is stored of it: its network, its patches and its truth."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from nocbench.network.model.addresses import format_address
from nocbench.tasks.answers.labels import Label
from nocbench.tasks.diagnosis.denials import INNOCENTS_ON_PATH
from nocbench.tasks.diagnosis.evidence import Terminal, shows, ways_of
from nocbench.tasks.diagnosis.faulted_network import FaultedNetwork
from nocbench.tasks.diagnosis.rivals import told_from_rivals
from nocbench.tasks.diagnosis.schema import Case
from nocbench.tasks.diagnosis.walk import MAX_PATHS, path_lines

Check = Callable[[Case, FaultedNetwork], Iterator[str]]
"""Yields what is wrong."""


def _faults(case: Case) -> list[dict[str, Any]]:
    return list(case.truth.get("standard_answer", {}).get("faults", ()))


def _accepted(fault: dict[str, Any]) -> list[dict[str, Any]]:
    return [fault, *fault.get("alternatives", ())]


def _healthy_before(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    converged = faulted.converged()
    for flow in dict.fromkeys((faulted.flow, *faulted.healthy.flows)):
        trace = converged.trace(flow)
        if not trace.as_intended:
            ends = f"{flow.source} to {format_address(flow.destination)}"
            yield f"before any fault, {ends} is not as designed ({trace.outcome})"


def _symptom_after(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    works = faulted.trace(faulted.everything).ok
    if works and _faults(case):
        yield "the ticket's flow works"
    elif not works and not _faults(case):
        yield "the ticket's flow fails, and the truth names no cause"


def _healthy_once_undone(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    if not (trace := faulted.trace(case.numbers("decoy"))).ok:
        yield f"without the root causes the flow still fails ({trace.outcome})"


def _each_cause_contributes(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    causes = case.numbers("cause")
    for number in causes - frozenset().union(*faulted.minimal_sets(causes)):
        yield f"{case.faults[number].label} is in no smallest set that produces the symptom"


def _truth_names_the_causes(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    causes = [case.faults[number] for number in sorted(case.numbers("cause"))]
    if len(causes) != len(_faults(case)):
        yield f"{len(causes)} causes were injected, and the truth names {len(_faults(case))}"
    for cause, named in zip(causes, _faults(case), strict=False):
        changed = {edit[0][0] for edit in cause.patch}
        if named["root_cause"] != cause.label or named["fault_node"] not in changed:
            yield f"the truth names {named['root_cause']} on {named['fault_node']}, which was not injected"


def _no_decoy_contributes(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    if faulted.affected_by(case.numbers("decoy"), case.numbers("cause")) is not None:
        yield "a decoy changes the way or the fate of the ticket's flow"


def _evidence_shows_its_fact(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    now = Terminal(faulted.converged(faulted.everything), case.denials)
    mended = {
        number: Terminal(faulted.converged(faulted.everything - {number}), {})
        for number in case.numbers("cause")
    }
    steps = case.truth.get("golden_solution_path", {}).get("steps", ())
    for step in steps:
        for way in ways_of(step):
            device, command = way["device"], way["command"]
            text = now.output(device, command)
            if text is None:
                yield f"{device} refuses `{command}`"
            elif not shows(way, text):
                yield f"`{command}` on {device} does not show its deciding lines"
            elif step.get("cause") in mended and shows(
                way, mended[step["cause"]].output(device, command) or ""
            ):
                yield f"`{command}` on {device} shows the same without the fault"
    for number in mended.keys() - {step.get("cause") for step in steps}:
        yield f"no step shows {case.faults[number].label}"
    if not steps:
        yield "there is no evidence"


def _direct_commands_denied(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    observability = case.metadata.get("evidence_observability", {})
    if observability.get("tier") != "O2":
        return
    device, now = (
        observability["withheld"]["device"],
        Terminal(faulted.converged(faulted.everything), case.denials),
    )
    for command in observability["withheld"]["commands"]:
        if now.output(device, command) is not None:
            yield f"`{command}` on {device} shows the fault directly, and is permitted"
    named = {each["fault_node"] for fault in _faults(case) for each in _accepted(fault)}
    on_path = {hop.device for branch in faulted.trace().all_branches for hop in branch.hops}
    shared = set.intersection(*map(set, case.denials.values())) if case.denials else set()
    innocents = [name for name in on_path - named if shared and name in case.denials]
    if len(innocents) < INNOCENTS_ON_PATH:
        yield f"the same denials fall on only {len(innocents)} innocent devices of the path"


def _ticket_gives_nothing_away(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    hops = [hop for branch in faulted.trace().branches for hop in (branch.hops[0], branch.hops[-1])]
    ends = {hop.device for hop in hops} | {format_address(faulted.flow.destination)}
    secrets = {name for label in Label for name in (str(label), *label.aliases)}
    secrets |= {fault.label for fault in case.faults}
    secrets |= {
        str(each[key])
        for f in _faults(case)
        for each in _accepted(f)
        for key in ("fault_node", "fault_object")
    }
    secrets |= {hop.device for branch in faulted.trace().all_branches for hop in branch.hops}
    for secret in sorted(secrets - ends):
        pattern = re.compile(rf"(?<![\w.-]){re.escape(secret)}(?![\w-]|\.\d)", re.IGNORECASE)
        if pattern.search(case.ticket):
            yield f"the ticket names {secret}"
        if (
            secret.lower().replace(" ", "") in re.sub("[ _-]", "", case.id.lower()).removeprefix(case.kind)
            and len(secret) > 3
        ):
            yield f"the id names {secret}"


def _paths_match_the_trace(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    traced = path_lines(faulted.trace(faulted.everything))
    if sorted(traced) != sorted(case.truth.get("standard_answer", {}).get("paths", ())):
        yield "the true paths are not the ones that the flow takes"
    if len(traced) > MAX_PATHS:
        yield f"the flow has more than {MAX_PATHS} paths"


_EVERY_TASK: dict[str, Check] = {
    "healthy before": _healthy_before,
    "no decoy contributes": _no_decoy_contributes,
    "evidence is permitted and shows its fact": _evidence_shows_its_fact,
    "ticket and id give nothing away": _ticket_gives_nothing_away,
}
CHECKS: dict[str, dict[str, Check]] = {
    "rca": {
        **_EVERY_TASK,
        "symptom after": _symptom_after,
        "healthy once the causes are undone": _healthy_once_undone,
        "each cause contributes": _each_cause_contributes,
        "truth names the causes": _truth_names_the_causes,
        "causes can be told from their rivals": told_from_rivals,
        "O2 hides the fault, and innocents too": _direct_commands_denied,
    },
    "path": {**_EVERY_TASK, "paths match the trace": _paths_match_the_trace},
}
