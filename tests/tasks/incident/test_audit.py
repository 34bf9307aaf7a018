"""Each check passes on a generated task, and fails on one that is spoilt in its own way."""

from dataclasses import replace

import pytest

from nocbench.network.telemetry.timeline import Timeline
from nocbench.network.traffic.impairments import Impairment
from nocbench.tasks.diagnosis.suite import ORACLE_CHECK
from nocbench.tasks.faults.live.placement import Placement
from nocbench.tasks.incident.checks import CHECKS
from nocbench.tasks.incident.rivals import look_alike
from nocbench.tasks.incident.shift import Shift
from nocbench.tasks.incident.suite import IncidentSuite
from tests.support.shifts import shift_with, steady

SILENT, MISCONFIGURED = "a share of all packets", "any of repair"


def with_impairment(case, **changes):
    [cause] = case.causes
    events = Timeline(impairments=(replace(cause.timeline.impairments[0], **changes),))
    return {"causes": (replace(cause, timeline=events),)}


def on_a_single_path(case, designed):
    devices = designed.network.devices
    wire = next(
        w for w in Placement(designed, "easy", None).wires if devices[w.receiver.device].role == "access"
    )
    return with_impairment(case, device=wire.receiver.device, ports=(wire.receiver.interface,))


def naming_the_device(case, _):
    text = f"Look at {case.causes[0].places[0][0]}."
    return {"tickets": tuple(each.model_copy(update={"text": text}) for each in case.tickets)}


def before_the_cause(case, _):
    early = {"at": case.effects[0].start - 60}
    return {"tickets": tuple(each.model_copy(update=early) for each in case.tickets)}


SPOILT = [
    ("each cause has a ticket", SILENT, before_the_cause),
    ("each cause costs traffic", SILENT, lambda case, _: with_impairment(case, loss=1e-9)),
    ("each cause has a ticket", SILENT, lambda *_: {"tickets": ()}),
    ("nothing gives a cause away", SILENT, naming_the_device),
    ("nothing gives a cause away", MISCONFIGURED, lambda *_: {"background": Timeline()}),
    (
        "half of a hard task's causes are in no configuration",
        MISCONFIGURED,
        lambda case, _: {"level": "hard", "causes": case.causes * 2},
    ),
    ("the causes differ from their rivals", SILENT, on_a_single_path),
    (
        "the causes differ from their rivals",
        SILENT,
        lambda case, _: {"causes": (replace(case.causes[0], label="failing optic"),)},
    ),
    ("the impact goes when the causes go", SILENT, lambda case, _: {"background": case.timeline}),
]


@pytest.mark.parametrize("variant", [SILENT, MISCONFIGURED])
def test_a_generated_task_is_proven(variant):
    suite = shift_with(variant)
    assert suite.audit(suite.tasks[0]) == dict.fromkeys([*CHECKS, ORACLE_CHECK])


@pytest.mark.parametrize(("check", "variant", "spoil"), SPOILT)
def test_a_check_fails_on_a_spoilt_task(check, variant, spoil):
    suite = shift_with(variant)
    [case] = suite.content.tasks
    designed = suite.shift(case.id).history.designed
    assert list(CHECKS[check](Shift(case.model_copy(update=spoil(case, designed)), designed)))


def test_loss_inside_a_device_has_a_rival_where_a_link_carries_the_same_flows():
    """A customer's router has one host and one PE, so all that it passes on comes from that host."""
    designed, [cause] = steady("metro"), shift_with(SILENT).content.tasks[0].causes
    routing = designed.routing
    ends = ([routing.wires.senders[wire] for wire in row if wire >= 0] for row in routing.rows.tolist())
    way = next(each for each in ends if "CE_" in each[1].device)
    coming = routing.wires.receiver(routing.wires.leaving[way[0]])
    lost = Impairment(coming.device, (coming.interface,), loss=0.1, towards=(way[1].interface,))
    inside = replace(cause, timeline=Timeline(impairments=(lost,)))
    assert look_alike(inside, designed) in (way[1].device, way[2].device)


def test_every_check_is_shown_to_fail():
    assert {check for check, *_ in SPOILT} == set(CHECKS)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [({"oracle": ()}, "left as it was"), ({"oracle_impact": (0.0,) * 180}, "its impact is")],
)
def test_an_oracle_that_does_not_replay_fails(changes, problem):
    content = shift_with(SILENT).content
    suite = IncidentSuite(
        content.model_copy(update={"tasks": (content.tasks[0].model_copy(update=changes),)})
    )
    assert problem in suite.audit(suite.tasks[0])[ORACLE_CHECK]
