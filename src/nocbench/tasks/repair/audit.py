"""Proves a repair task: what holds for its root causes, and that the score tells sound fixes from blunt."""

from collections.abc import Iterator

from nocbench.network.model.network import Network
from nocbench.network.model.patches import Patch
from nocbench.tasks.diagnosis import audit
from nocbench.tasks.diagnosis.faulted_network import FaultedNetwork
from nocbench.tasks.diagnosis.schema import Case
from nocbench.tasks.repair import blunt
from nocbench.tasks.repair.judge import Judge


def judge_of(case: Case, faulted: FaultedNetwork) -> Judge:
    return Judge(
        faulted.converged(),
        faulted.converged(faulted.everything),
        faulted.converged(case.numbers("decoy")),
        faulted.flow,
    )


def _nothing_is_denied(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    yield from (f"{device} denies commands" for device in case.denials)


def on_own_devices(network: Network, patch: Patch) -> bool:
    """Whether the agent may undo it."""
    return not any(network.devices[edit[0][0]].owner for edit in patch)


def _causes_are_ours(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    for fault in case.faults:
        if fault.role == "cause" and not on_own_devices(faulted.healthy, fault.patch):
            yield f"the cause {fault.label} lies on another organisation's device"


def _undoing_passes(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    verdict = judge_of(case, faulted).verdict(faulted.converged(case.numbers("decoy")))
    if not verdict.restored:
        yield "without the root causes the flow is not restored"
    yield from (f"without the root causes, {harm}" for harm in verdict.harm)


def _mending_a_decoy_is_harmless(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    judge, decoys = judge_of(case, faulted), case.numbers("decoy")
    for number in sorted(decoys):
        for harm in judge.verdict(faulted.converged(decoys - {number})).harm:
            yield f"without the root causes and the decoy {case.faults[number].label}, {harm}"


def _blunt_fixes_fail(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    judge = judge_of(case, faulted)
    network = judge.start.network
    guilty = {edit[0][0] for number in case.numbers("cause") for edit in case.faults[number].patch}
    fixes = [
        (fix, sorted(guilty))
        for fix in (
            blunt.permit_everything,
            blunt.permit_by_default,
            blunt.remove_acls,
            blunt.remove_prefix_lists,
        )
    ]
    if any(link.spare for link in network.links):
        fixes.append((blunt.bring_every_port_up, list(network.devices)))
    for fix, devices in fixes:
        changed = blunt.applied(network, fix, devices)
        if changed != network and judge.passes(judge.start.after(changed)):
            yield f"it is enough to {fix.__name__.replace('_', ' ')}"


CHECKS: dict[str, audit.Check] = {
    "the causes are on our devices": _causes_are_ours,
    "mending a decoy does no harm": _mending_a_decoy_is_harmless,  # early, as it drops the most candidates
    **{name: check for name, check in audit.CHECKS["rca"].items() if not name.startswith("O2")},
    "no command is denied": _nothing_is_denied,
    "undoing the causes passes": _undoing_passes,
    "blunt fixes fail": _blunt_fixes_fail,
}
