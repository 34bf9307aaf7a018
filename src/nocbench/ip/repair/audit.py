"""Proves a repair task: what holds for its root causes, and that the score tells sound fixes from blunt."""

from collections.abc import Iterator

from nocbench.ip.forwarding.live import Live
from nocbench.ip.repair import blunt
from nocbench.ip.repair.judge import Judge
from nocbench.ip.tasks import audit
from nocbench.ip.tasks.schema import Case
from nocbench.ip.tasks.stage import Stage


def judge_of(case: Case, stage: Stage) -> Judge:
    return Judge(stage.live(), stage.live(stage.everything), stage.live(case.numbers("decoy")), stage.flow)


def _nothing_is_denied(case: Case, stage: Stage) -> Iterator[str]:
    yield from (f"{device} denies commands" for device in case.denials)


def _undoing_passes(case: Case, stage: Stage) -> Iterator[str]:
    verdict = judge_of(case, stage).verdict(stage.live(case.numbers("decoy")))
    if not verdict.restored:
        yield "without the root causes the flow is not restored"
    yield from (f"without the root causes, {harm}" for harm in verdict.harm)


def _mending_a_decoy_is_harmless(case: Case, stage: Stage) -> Iterator[str]:
    judge, decoys = judge_of(case, stage), case.numbers("decoy")
    for number in sorted(decoys):
        for harm in judge.verdict(stage.live(decoys - {number})).harm:
            yield f"without the root causes and the decoy {case.faults[number].label}, {harm}"


def _blunt_fixes_fail(case: Case, stage: Stage) -> Iterator[str]:
    judge = judge_of(case, stage)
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
        if changed != network and judge.verdict(Live(changed)).repaired:
            yield f"it is enough to {fix.__name__.replace('_', ' ')}"


CHECKS: dict[str, audit.Check] = {
    **{name: check for name, check in audit.CHECKS["rca"].items() if not name.startswith("O2")},
    "no command is denied": _nothing_is_denied,
    "undoing the causes passes": _undoing_passes,
    "mending a decoy does no harm": _mending_a_decoy_is_harmless,
    "blunt fixes fail": _blunt_fixes_fail,
}
