import pickle
import random

import pytest

import nocbench
from nocbench.core.errors import InputError
from nocbench.core.tools import CallOutcome
from nocbench.network.designs import build
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.vendors.difference import commands_between
from nocbench.tasks.incident.suite import IncidentSuite
from tests.support.shifts import played, shift_with

SILENT, LASER, CIRCUIT = "a share of all packets", "dying laser", "steady loss on a circuit"


def place(suite):
    return suite.content.tasks[0].causes[0].places[0]


def start(suite):
    return suite.shift(suite.task_ids[0]).history.start


def typed(suite, name, edit):
    before = start(suite).network.devices[name]
    edit(after := before.copy())
    return [("run_command", {"device": name, "command": line}) for line in commands_between(before, after)]


def shut(suite, device, port):
    return typed(suite, device, lambda each: setattr(each.interfaces[port], "shutdown", True))


def work(device, port, part, action="replace"):
    return "dispatch", {"device": device, "port": port, "part": part, "action": action}


def test_naming_the_cause_and_doing_nothing_recovers_nothing():
    result = played(shift_with(SILENT))
    assert result.failure == "not_handled"
    assert [result.metrics[name] for name in ("recovery", "resolved", "harm", "rca_loc", "rca_id")] == [
        0,
        0,
        0,
        1,
        1,
    ]
    assert result.metrics["minutes_to_mitigate"] == 180
    assert nocbench.reward(result) == 0


def test_recovery_is_the_share_of_the_avoidable_impact():
    suite = shift_with(SILENT)
    result = played(suite, [("wait", {"minutes": 90}), *suite.content.tasks[0].oracle])
    agent, nothing, oracle = (
        result.transcript.measured["impact"][name] for name in ("agent", "nothing", "oracle")
    )
    assert len(agent) == len(nothing) == len(oracle) == 180
    assert agent[:90] == nothing[:90]
    assert result.metrics["recovery"] == pytest.approx(sum(nothing[90:]) / sum(nothing), abs=0.02)
    assert nocbench.reward(result) == result.metrics["recovery"]
    assert result.metrics["resolved"] == 1 and 90 <= result.metrics["minutes_to_mitigate"] <= 92


def test_only_the_right_part_at_the_right_end_mends_a_laser():
    suite = shift_with(LASER)
    own, far = suite.content.tasks[0].causes[0].places
    right = played(suite, [work(*own, "optic")])
    impact = right.transcript.measured["impact"]
    assert (
        right.metrics["resolved"] == 1
        and impact["agent"][48] == impact["nothing"][48] > 100 * impact["agent"][51]
    )
    for wrong in (work(*far, "optic"), work(*own, "fibre", "clean"), work(*own, "optic", "reseat")):
        result = played(suite, [wrong])
        assert (result.failure, result.metrics["recovery"]) == ("not_handled", 0)


def test_a_carrier_acts_only_on_the_right_circuit():
    suite = shift_with(CIRCUIT, design="enterprise")
    right = suite.content.tasks[0].causes[0].places[-1][1]
    noc = suite.open(suite.tasks[0]).noc
    wrong = next(each.id for each in noc.circuits.values() if each.id != right)
    for circuit, report, resolved in ((wrong, "found no fault", 0), (right.lower(), "have mended it", 1)):
        result = played(
            suite, [("escalate", {"circuit": circuit}), ("wait", {"minutes": 40}), ("tickets", {})]
        )
        assert report in result.transcript.calls[-1].output and result.metrics["resolved"] == resolved


def test_a_sound_link_left_down_and_an_outage_are_harm():
    suite = shift_with(SILENT)
    oracle, (device, port) = suite.content.tasks[0].oracle, place(suite)
    own = start(suite).network.devices[device]
    sound = next(
        each for each in own.interfaces.values() if each.bundle not in ("", own.interfaces[port].bundle)
    )
    result = played(suite, [*oracle, *shut(suite, device, sound.name)])
    assert result.failure == "harm" and "lost the link" in result.transcript.measured["lost"][0]

    routing = start(suite).routing
    biggest = routing.demand.services[routing.demand.by_service(routing.demand.peak_mbps).argmax()]
    switch, access = routing.wires.receiver(routing.wires.sent_by(biggest.flow.source)[0])
    down = shut(suite, switch, access)
    undo = "no shutdown" if start(suite).network.devices[switch].vendor == "cisco" else "undo shutdown"
    up = [
        (tool, {**each, "command": undo if each["command"] == "shutdown" else each["command"]})
        for tool, each in down
    ]
    result = played(suite, [*oracle, *down, ("wait", {"minutes": 60}), *up])
    assert result.failure == "harm" and not result.transcript.measured["lost"]


def test_shutting_a_sound_link_loses_two_seconds_of_its_traffic():
    suite = shift_with(SILENT)
    routing, devices = start(suite).routing, start(suite).network.devices
    wire = next(
        w for w in sorted(routing.wires_of(0)) if devices[routing.wires.senders[w].device].role == "leaf"
    )
    world = suite.open(suite.tasks[0])
    for call in shut(suite, *routing.wires.senders[wire]):
        world.call(*call)
    [(at, _)] = world.noc.actions
    rates = routing.rates(start(suite).network.clock) * routing.weights.repeat(64)
    carried = sum(rates[routing.crossing(each)].sum() for each in (wire, wire ^ 1))
    assert world.noc.live.load(at - 1, suite.content.tasks[0].timeline.impairments).impact == pytest.approx(
        carried
    )
    assert world.impact_caused() >= 0.999 * 2 * carried / 1000


def test_answers():
    suite = shift_with(SILENT)
    (device, port), far = suite.content.tasks[0].causes[0].places
    oracle, true = suite.content.tasks[0].oracle, f"{device};{port};silent drop"
    for answer, failure, located, labelled in (
        (f"{true.upper()}\n{far[0]}; {far[1]}; silent drop", None, 1, 1),
        (f"{device};{port};failing optic", "missed_cause", 1, 0),
        (f"{true}\n{device};-;configuration error", "wrong_cause", 0.5, 0.5),
        ("no fault", "missed_cause", 0, 0),
    ):
        result = played(suite, oracle, answer)
        assert (result.failure, result.metrics["rca_loc"], result.metrics["rca_id"]) == (
            failure,
            located,
            labelled,
        )


def test_a_shift_without_a_cause_has_a_ticket_and_no_recovery():
    suite = nocbench.generate("incident", seed=1, count=1, level="easy", design="metro", causes=0)
    assert "Since about" in suite.tasks[0].ticket
    result = played(suite, answer="no fault")
    assert result.metrics["resolved"] == 1 and "recovery" not in result.metrics
    assert played(suite, answer="I am not sure.").metrics["resolved"] == 0


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("wait", {"minutes": -5}, "whole number from 1 to 1440"),
        ("wait", {"minutes": "soon"}, "whole number"),
        ("wait", {"minutes": None}, "wait needs minutes"),
        ("metrics", {"port": "eth0"}, "port needs device"),
        ("metrics", {"device": ["a"]}, "device must be a string"),
        ("metrics", {"service": "S1"}, "no service 'S1'"),
        ("services", {"page": 50}, "no page 50. The last is 1"),
        ("probe", {"client": "{host}", "server": "999.1.1.1"}, "no valid address"),
        ("changes", {"id": "CHG-1"}, "no change record"),
        ("escalate", {"circuit": "CKT-1"}, "no circuit 'CKT-1'"),
        ("probe", {"client": "nobody", "server": "10.0.0.1"}, "no device 'nobody'"),
        ("probe", {"client": "{host}", "server": "{device}"}, "no host"),
        ("probe", {"client": "{host}", "server": "10.0.0.1", "source_ports": "1-65535"}, "1 to 256 ports"),
        (
            "probe",
            {"client": "{host}", "server": "10.0.0.1", "source_ports": "9-" + "9" * 5000},
            "ports and ranges",
        ),
        ("probe", {"client": "{host}", "server": "10.0.0.1", "packets": 5000}, "at most 30,000"),
        (*work("{device}", "Ethernet9/9/9", "optic"), "has no port 'Ethernet9/9/9'"),
        (*work("{device}", "{bundle}", "optic"), "Name one of its members"),
        (*work("{device}", "{port}", "chassis"), "one of: fibre, optic, card"),
        (*work("{device}", "{port}", "optic", "clean"), "cannot clean the optic"),
    ],
)
def test_a_wrong_call_gets_a_clear_answer_and_costs_ten_seconds(tool, arguments, words):
    suite = shift_with(SILENT)
    device, port = place(suite)
    names = {
        "device": device,
        "port": port,
        "bundle": start(suite).network.devices[device].interfaces[port].bundle,
    }
    names["host"] = start(suite).routing.demand.services[0].flow.source
    episode = suite.start(suite.task_ids[0])
    call = episode.invoke(
        tool, {k: v.format(**names) if isinstance(v, str) else v for k, v in arguments.items()}
    )
    assert words in call.output and call.outcome is not CallOutcome.OK
    assert episode.invoke("tickets", {}).facts["at"] == 10


def test_a_wait_past_the_end_ends_the_shift_and_the_answer_still_counts():
    suite = shift_with(SILENT)
    result = played(suite, [*suite.content.tasks[0].oracle, ("wait", {"minutes": "999"}), ("alarms", {})])
    waited, late = result.transcript.calls[-2:]
    assert "the shift has ended" in waited.output and late.output == "The shift has ended. Give your answer."
    assert result.metrics["resolved"] == result.metrics["recovery"] == 1


def test_a_crew_that_comes_after_the_shift_says_so():
    suite = shift_with(SILENT)
    calls = played(suite, [("wait", {"minutes": 170}), work(*place(suite), "card")]).transcript.calls
    assert "after your shift's end" in calls[-1].output


def test_crews_are_few_and_others_devices_give_no_login():
    suite = shift_with(CIRCUIT, design="enterprise")
    theirs = next(name for name, each in start(suite).network.devices.items() if each.owner)
    calls = [
        *[work(*place(suite), "card")] * 3,
        ("run_command", {"device": theirs, "command": "show version"}),
    ]
    *_, third, login = played(suite, calls).transcript.calls
    assert "every crew is out until" in third.output and "gives no login" in login.output


@pytest.mark.parametrize("seed", range(2))
def test_the_same_calls_give_the_same_episode_in_a_stored_suite(seed, tmp_path):
    suite, rng = shift_with(SILENT), random.Random(seed)
    (device, port), service = place(suite), rng.choice(start(suite).routing.demand.services)
    word = "show" if start(suite).network.devices[device].vendor == "cisco" else "display"
    calls = [(name, {}) for name in ("tickets", "alarms", "metrics", "changes", "search_logs", "services")]
    calls += [("metrics", {"device": device, "port": port}), ("metrics", {"service": service.name})]
    calls += [("probe", {"client": service.flow.source, "server": service.server}), ("wait", {"minutes": 7})]
    calls += [
        ("run_command", {"device": device, "command": f"{word} interface {port}"}),
        work(device, port, "card"),
    ]
    calls = [*rng.sample(calls, len(calls)), *shut(suite, device, port), *rng.sample(calls, len(calls))]
    suite.save(tmp_path / "suite.json.xz")
    copy = nocbench.load_suite(tmp_path / "suite.json.xz") if seed else pickle.loads(pickle.dumps(suite))
    first, again = played(suite, calls).transcript, played(copy, calls).transcript
    assert (first.calls, first.measured, suite.digest) == (again.calls, again.measured, copy.digest)


def test_a_network_that_is_built_differently_is_refused():
    content = shift_with(SILENT).content
    networks = {
        name: each.model_copy(update={"seed": each.seed + 1}) for name, each in content.networks.items()
    }
    suite = IncidentSuite(content.model_copy(update={"networks": networks}))
    with pytest.raises(InputError, match="differently from the one that wrote the suite"):
        suite.start(suite.task_ids[0])


def test_a_users_own_network_takes_a_shift(tmp_path):
    nocbench.generate("incident", seed=2, count=2, level="medium", network=build("metro", 3)).save(
        tmp_path / "s.json"
    )
    suite = nocbench.load_suite(tmp_path / "s.json")
    assert not any(problem for task in suite.tasks for problem in suite.audit(task).values())


def test_a_stream_rewards_recovery():
    environments = nocbench.Environments(nocbench.TaskStream("incident", seed=1, level="easy", causes=1))
    environment, suite = environments(), environments.tasks.suite(0)
    assert "Your shift begins" in environment.reset(0)
    environment.wait(minutes=60)
    for tool, arguments in suite.content.tasks[0].oracle:
        getattr(environment, tool)(**arguments)
    assert 0.3 < environments.reward([environment], ["no fault"])[0] < 0.8


def test_a_long_list_comes_in_pages(monkeypatch):
    monkeypatch.setattr("nocbench.tasks.incident.noc.base.MAX_ROWS", 50)
    suite = shift_with(SILENT)
    calls = played(suite, [("services", {"page": page}) for page in (1, 2, 3)]).transcript.calls
    listed = [line.split()[0] for call in calls for line in call.output.splitlines() if line.startswith("S")]
    assert "or for page 2" in calls[0].output
    assert listed == [each.name for each in start(suite).routing.demand.services]


def test_a_monitor_shows_a_short_outage_by_its_share_of_the_sample():
    suite = shift_with(LASER)
    world = suite.shift(suite.task_ids[0]).open()
    live, routing = world.noc.live, world.noc.live.steady.routing
    number = next(n for n, lost in enumerate(live.load().lost_by_service) if not lost)
    device, port = routing.wires.senders[routing.rows[64 * number, 0]]
    live.impair(Impairment(device, (port,), "both", 135, 165, loss=1))  # a tenth of the sample, in its middle
    world.call("wait", {"minutes": 5})
    series = world.call("metrics", {"service": world.noc.services[number].name}).text
    assert 5 < float(series.splitlines()[-2].split()[-1]) < 15
