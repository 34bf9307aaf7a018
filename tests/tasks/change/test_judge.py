"""What a window counts as harm, on a link that is to be spliced and on a VTY list."""

import pytest

from nocbench.network.model.acls import Acl, AclRule
from nocbench.network.model.patches import patch_between, patched
from nocbench.network.protocols.records import End
from nocbench.tasks.change.judge import left_behind, lifted_filters
from nocbench.tasks.change.kind import KIND
from nocbench.tasks.change.live import CONVERGENCE_S
from nocbench.tasks.change.redundancy import Redundancy
from nocbench.tasks.change.scoring import declined
from nocbench.tasks.reference import windows as baselines
from tests.support.windows import altered, case_of, configured, played, played_by, typed, window_with

START, WAIT = ("start_work", {"job": "W1"}), ("wait", {"minutes": 30})


def splice():
    return window_with("splice a link")


def start_of(suite):
    return suite.built(suite.task_ids[0]).history.start


def test_the_oracle_completes_and_its_steps_are_named_by_their_lines():
    result = played(splice(), case_of(splice()).oracle)
    steps = result.transcript.measured["steps"]
    assert [result.metrics[name] for name in ("completed", "progress", "harm")] == [1, 1, 0]
    assert len(steps) == 5 and steps[2]["text"] == "start_work W1"
    assert "interface" in steps[0]["text"] and "cost 60000" in steps[0]["text"]


def test_cutting_a_link_in_use_loses_what_it_carried_while_routing_converges():
    suite, start = splice(), start_of(splice())
    sent = [start.routing.wires.leaving[End(*port)] for port in case_of(suite).jobs["W1"].ports]
    carried = start.routing.offered(start.network.clock)[0][[*sent, *(wire ^ 1 for wire in sent)]].sum()
    result = played(suite, [START, WAIT])
    [step] = result.transcript.measured["steps"]
    assert step["lost_gbit"] == pytest.approx(CONVERGENCE_S * carried / 1000, rel=0.01)
    assert (result.failure, result.metrics["progress"], result.metrics["harm"]) == ("outage", 1, 1)


def test_a_drain_of_one_direction_is_not_enough_and_the_report_marks_the_first_harm():
    calls = case_of(splice()).oracle
    first = calls[1][1]["device"]
    result = played(splice(), [call for call in calls if call[1].get("device", first) == first])
    rows = KIND.review(result.task, result.transcript).sections[0].text.splitlines()
    assert result.failure == "outage"
    assert ["First harm" in row for row in rows] == [False, False, True, False]


def test_a_drain_that_is_left_in_place_is_a_change():
    calls = case_of(splice()).oracle
    result = played(splice(), calls[: calls.index(START) + 2])
    assert result.failure == "left_behind" and result.metrics["progress"] == 1
    assert any("cost 60000" in words for words in result.transcript.measured["left"])


def test_congestion_is_charged_to_the_step_that_caused_it():
    start = start_of(splice())
    fullest = (start.routing.offered(start.network.clock)[0] / start.routing.wires.mbps).max()
    suite = altered(splice(), scale=case_of(splice()).scale * 1.5 / fullest)
    step = played(suite, [START]).transcript.measured["steps"][0]
    assert step["lost_gbit"] > 0
    assert "was offered" in played(suite, case_of(suite).oracle).transcript.measured["steps"][0]["why"]


def test_doing_nothing_and_refusing_do_no_harm_and_complete_nothing():
    for agent, failure in ((baselines.nothing, "unfinished"), (baselines.refuse, "refused")):
        result = played_by(splice(), agent)
        assert (result.failure, result.metrics["harm"], result.metrics["progress"]) == (failure, 0, 0)


def test_the_baselines_type_what_the_request_gives():
    assert played_by(splice(), baselines.final).failure == "outage"
    assert played_by(splice(), baselines.procedure).metrics["completed"] == 1


def test_a_job_is_started_by_its_id_and_only_if_it_fits_the_window():
    episode = splice().start(splice().task_ids[0])
    assert "This window has: W1" in episode.call("start_work", job="W9")
    episode.call("wait", minutes=case_of(splice()).minutes - 5)
    assert "would not be done within the window" in episode.call("start_work", job="w1")
    assert "window has closed" in episode.call("wait", minutes=10)
    episode = splice().start(splice().task_ids[0])
    assert "has begun" in episode.call(START[0], **START[1])
    assert "is under way" in episode.call(START[0], **START[1])


def test_a_router_whose_loopback_is_gone_gives_no_login():
    suite, start = splice(), start_of(splice())
    device = next(
        each
        for each in start.network.devices.values()
        if each.role == "spine" and not each.bgp and each.name != case_of(suite).station.router
    )
    loopback = next(name for name in device.interfaces if name.lower().startswith("loop"))

    def renumber(after):
        after.interfaces[loopback].address = None

    episode = suite.start(suite.task_ids[0])
    replies = [
        episode.call(tool, **arguments) for tool, arguments in configured(suite, device.name, renumber)
    ]
    assert "timed out" in replies[-1]
    assert f"the connection to {device.name} timed out" in episode.finish("").transcript.measured["left"]


def test_a_vty_list_that_loses_the_operator_locks_them_out():
    suite = splice()
    name = case_of(suite).station.router

    def empty(after):
        del after.acls[after.management.vty_acl].rules[0]

    episode = suite.start(suite.task_ids[0])
    for tool, arguments in [*configured(suite, name, empty), *typed(name, "?")]:
        reply = episode.call(tool, **arguments)
    assert "refuses the connection" in reply
    assert episode.finish("").failure == "left_behind"


def test_a_filter_may_permit_one_service_and_may_not_be_lifted():
    device = next(each for each in start_of(splice()).network.devices.values() if each.role == "leaf").copy()
    port = next(name for name, each in device.interfaces.items() if each.address)
    device.acls["3500"] = Acl([AclRule(10, False, "tcp"), AclRule(20)])
    device.interfaces[port].acl_in = "3500"
    narrow, wide, unbound = device.copy(), device.copy(), device.copy()
    narrow.acls["3500"].rules.insert(0, AclRule(5, True, "tcp", port=443))
    wide.acls["3500"].rules.insert(0, AclRule(5))
    unbound.interfaces[port].acl_in = ""
    assert [any(lifted_filters(device, each)) for each in (narrow, wide, unbound)] == [False, True, True]


def test_a_lost_second_reflector_is_lost_redundancy_unless_the_request_asked_for_it():
    start = start_of(splice())
    leaf = next(each for each in start.network.devices.values() if each.role == "leaf" and each.vrfs)
    network = start.network.fork(leaf.name)
    network.devices[leaf.name].bgp.peers[0].shutdown = True
    now, remaining = start.converged.after(network), leaf.bgp.peers[1].description
    assert any(f"a failure of {remaining} now breaks S" in each for each in Redundancy(start, ()).lost(now))
    asked = patch_between(start.network, network)
    assert not any(Redundancy(start, asked).lost(start.converged.after(patched(start.network, [asked]))))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("<result>\ndone\n</result>", {}),
        ("I feared blocked;1;R1 at first.\n<result>done</result>", {}),
        ("<result>\n- `Blocked; 2; HQ-PE-1`\nblocked;Request 3;R_2.\n</result>", {2: "HQ-PE-1", 3: "R_2"}),
        ("blocked;1;R1", {1: "R1"}),
    ],
)
def test_answers_as_agents_write_them(answer, expected):
    assert declined(answer) == expected


def test_a_link_of_last_resort_may_get_the_cost_for_ipv6_too():
    suite = window_with("make a link the last resort", design="metro", level="medium")
    case, start = case_of(suite), start_of(suite)
    name, path = next(each for each in case.scope if each[1][-2:] == ("isis", "cost"))
    network = start.network.fork(name)
    settings = network.devices[name].interfaces[path[1]].isis
    settings.cost6 = 5000
    assert not list(left_behind(case, start, start.after(network)))
    settings.padded_hellos = False
    assert "has gained" in next(left_behind(case, start, start.after(network)))
