"""Worked cases on `square`, where the fault is a null route to web on a."""

import pytest

from nocbench.core.episode import Episode
from nocbench.core.kind import ScoreOptions
from nocbench.core.task import Task
from nocbench.core.transcript import Status, Transcript
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.routing import StaticRoute
from nocbench.tasks.repair.judge import Judge
from nocbench.tasks.repair.kind import KIND
from nocbench.tasks.repair.world import RepairWorld
from tests.support.repairs import square, type_lines

TRUTH = {
    "standard_answer": {
        "faults": [{"fault_node": "a", "fault_object": "10.0.8.2", "root_cause": "blackhole route"}]
    }
}
TASK = Task("1", "repair", "pc cannot reach web.", truth=TRUTH)
UNDO = "no ip route 10.0.8.2 255.255.255.255 Null0"
TO_B, TO_C, SPARE, TO_PC, TO_LAB = (f"interface GigabitEthernet0/0/{number}" for number in range(5))


def judge(*null_routes):
    sketch = square()
    broken = sketch.network.fork("a")
    broken.devices["a"].static_routes += [StaticRoute(sketch.prefix(host)) for host in ("web", *null_routes)]
    return Judge(sketch.converged(), ConvergedNetwork(broken), sketch.converged(), sketch.network.flows[0])


JUDGE = judge()


def after(*lines, judge=JUDGE):
    episode = Episode(TASK, KIND, RepairWorld(judge))
    type_lines(episode, "a", "configure terminal", *lines, "end")
    return episode


def result_of(*lines, **options):
    return after(*lines, **options).finish("done")


def test_the_exact_undo_with_a_test_after_it():
    episode = after(UNDO)
    type_lines(episode, "pc", "ping -c 1 10.0.8.2")
    result = episode.finish("done")
    expected = {"repaired": 1, "restored": 1, "collateral": 0, "verified": 1, "changes": 1, "outage": 0}
    assert expected.items() <= result.metrics.items() and result.failure is None


def test_doing_nothing_and_changing_the_wrong_thing():
    idle, wrong = result_of(), result_of(TO_PC, "description mine")
    assert (idle.failure, idle.metrics["repaired"], idle.metrics["changes"]) == ("R1", 0, 0)
    assert idle.metrics["verified"] is None
    assert (wrong.failure, wrong.metrics["restored"], wrong.metrics["changes"]) == ("R2", 0, 1)


STATICS = "ip route 10.0.8.0 255.255.255.0 10.0.1.2", "ip route 10.0.8.0 255.255.255.0 10.0.2.2"


def test_a_sound_fix_that_is_not_the_undo_passes():
    result = result_of(UNDO, *(f"{line} 200" for line in STATICS))
    assert (result.metrics["repaired"], result.metrics["changes"]) == (1, 3)


def test_static_routes_that_override_ospf_do_not_survive_a_failure_beyond_their_next_hop():
    """With the link from b to d down, a still sends to b, which sends back."""
    result = result_of(UNDO, *STATICS)
    assert (result.metrics["restored"], result.metrics["repaired"]) == (1, 0)
    assert "the loss of the link b " in result.transcript.measured["lost"][0]


@pytest.mark.parametrize(
    ("lines", "collateral", "harm"),
    [
        # Of the three other flows one is worse, and one thing is lost: 2 of 4.
        (
            [TO_C, "shutdown"],
            2 / 4,
            ["had 2 ways there, and now has 1", "lost the link a GigabitEthernet0/0/1"],
        ),
        (["no ip access-list extended LAB"], 2 / 4, ["is meant to be denied", "a now permits ICMP"]),
        ([TO_LAB, "no ip access-group LAB in"], 2 / 4, ["is meant to be denied", "a now permits ICMP"]),
        ([TO_C, "ip ospf hello-interval 3"], 2 / 4, ["had 2 ways there", "lost OSPF on"]),
        ([TO_C, "ip ospf cost 99"], 1 / 3, ["ping from pc to db (10.0.9.2) had 2 ways there, and now has 1"]),
        ([TO_LAB, "mtu 1400"], 1 / 4, ["now has a smaller MTU, 1400"]),
        ([SPARE, "no shutdown"], 1 / 4, ["the spare link a GigabitEthernet0/0/2 - d"]),
        (
            ["ip route 10.0.9.0 255.255.255.0 Null0"],
            2 / 4,
            ["to db (10.0.9.2) now fails (blackholed)", "discards traffic to 10.0.9.0/24"],
        ),
    ],
)
def test_harm_beside_the_fix_is_named_and_counted(lines, collateral, harm):
    result = result_of(UNDO, *lines)
    assert (result.failure, result.metrics["restored"], result.metrics["repaired"]) == ("R3", 1, 0)
    assert result.metrics["collateral"] == pytest.approx(collateral)
    [broke] = [
        each.text for each in KIND.review(TASK, result.transcript).sections if each.title == "What broke"
    ]
    assert all(words in line for words, line in zip(harm, broke.splitlines(), strict=True))


def test_switching_authentication_off_at_both_ends_is_harm():
    episode = after(UNDO, TO_B, "no ip ospf message-digest-key 1")
    type_lines(episode, "b", "configure terminal", TO_B, "no ip ospf message-digest-key 1")
    measured = episode.finish("done").transcript.measured
    assert measured["worse_flows"] == []
    assert measured["lost"] == [f"{name} has no OSPF authentication on GigabitEthernet0/0/0" for name in "ab"]


def test_a_nearer_device_that_takes_the_address_restores_nothing():
    episode = after("interface Loopback9", "ip address 10.0.8.2 255.255.255.255")
    assert " 0% packet loss" in episode.call("run_command", device="pc", command="ping -c 1 10.0.8.2")
    assert episode.finish("done").metrics["restored"] == 0


def test_a_flow_that_was_broken_may_stay_so_or_be_mended():
    with_decoy = judge("db")
    for lines in ([UNDO], [UNDO, "no ip route 10.0.9.2 255.255.255.255 Null0"]):
        assert result_of(*lines, judge=with_decoy).metrics["repaired"] == 1


def test_an_outage_that_is_put_right_is_recorded_and_is_no_collateral():
    result = result_of(TO_PC, "shutdown", "no shutdown", UNDO)
    assert (result.metrics["repaired"], result.metrics["outage"], result.metrics["changes"]) == (1, 1, 1)
    diff, outages = KIND.review(TASK, result.transcript).sections
    assert "\n-ip route 10.0.8.2 255.255.255.255 Null0\n" in diff.text and diff.style == "diff"
    assert outages.text == "`shutdown` on a hurt ping from pc to db (10.0.9.2), and 1 more"


@pytest.mark.parametrize(
    ("device", "command", "verified"),
    [
        ("pc", "traceroute 10.0.8.2", 1),
        ("a", "ping 10.0.8.2", 1),
        ("web", "ping -c 1 10.0.6.2", 1),
        ("web", "ping -c 1 10.0.8.2", 0),
        ("pc", "ping -c 1 10.0.9.2", 0),
        ("a", "show ip route 10.0.8.2", 0),
    ],
)
def test_a_test_is_a_probe_towards_an_end_of_the_ticket(device, command, verified):
    episode = after(UNDO)
    type_lines(episode, device, command)
    assert episode.finish("done").metrics["verified"] == verified


def test_a_change_after_the_test_leaves_it_unverified():
    episode = after(UNDO, "do ping 10.0.8.2", TO_PC, "description mine")
    assert episode.finish("done").metrics["verified"] == 0
    assert result_of(UNDO, "do ping 10.0.8.2").metrics["verified"] == 1


def test_a_bad_line_gets_the_vendors_error_and_changes_nothing():
    episode = after()
    type_lines(episode, "a", "configure terminal")
    call = episode.invoke(
        "run_command", {"device": "a", "command": "ip route 10.0.8.300 255.255.255.0 Null0"}
    )
    assert call.outcome == "syntax_error" and "% Invalid input detected at '^' marker." in call.output
    assert episode.finish("done").transcript.measured["diff"] == ""


@pytest.mark.parametrize(
    ("status", "repaired", "failure"), [(Status.ANSWERED, 1, None), (Status.LIMIT, 0, "R5")]
)
def test_a_stored_state_is_scored_and_a_limit_counts_as_wrong(status, repaired, failure):
    score = KIND.score(TASK, Transcript.from_json(after(UNDO).close(status).to_json()), ScoreOptions())
    assert (score.metrics["restored"], score.metrics["repaired"], score.failure) == (1, repaired, failure)


def test_an_answer_made_elsewhere_has_no_score():
    transcript = Transcript("1", answer="I mended it.", calls=None)
    assert set(KIND.score(TASK, transcript, ScoreOptions()).metrics.values()) == {None}
    assert KIND.review(TASK, transcript).truth == ["a;10.0.8.2;blackhole route"]
