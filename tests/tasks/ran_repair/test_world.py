import csv
import json
import re
from xml.etree import ElementTree

import pytest

from nocbench.radio.numbers import random_state
from nocbench.tasks.ran_repair.levels import LEVELS


def rows(text):
    return list(csv.DictReader(text.rpartition("\n\n")[2].splitlines()))


def cause_of(suite, task_id, kind):
    return next(cause for cause in suite.cases[task_id].causes if cause.kind == kind)


def counters(episode, cell, **period):
    return rows(episode.call("get_counters", cells=cell, **period))[-1]


def test_a_restart_wakes_a_sleeping_cell_from_the_next_day_and_in_that_episode_alone(suite, with_fault):
    task = with_fault("sleeping cell")
    cell, episode = cause_of(suite, task, "sleeping cell").names[0][0], suite.start(task)
    episode.call("restart_cell", cell=cell.lower())
    assert counters(episode, cell)["RRC.ConnEstabAtt"] == "0"
    episode.call("end_round")
    assert int(counters(episode, cell)["RRC.ConnEstabAtt"]) > 0
    assert counters(episode, cell, days=7)["RRC.ConnEstabAtt"] == "0"
    other = suite.start(task)
    other.call("end_round")
    assert counters(other, cell)["RRC.ConnEstabAtt"] == "0"


def test_the_crew_does_only_the_job_that_is_named(suite, with_fault):
    task = with_fault("dead radio")
    cell, episode = cause_of(suite, task, "dead radio").names[0][0], suite.start(task)
    assert "dead" not in episode.call("send_crew", target=cell, job="align_antenna")
    assert "nothing wrong found" in episode.call("end_round")
    assert f"{cell},active,Radio unit" in episode.call("get_alarms")
    assert "dead" not in episode.call("send_crew", target=cell, job="replace_radio")
    assert "the radio unit was dead. Mended" in episode.call("end_round")
    assert f"{cell},cleared,Radio unit" in episode.call("get_alarms")


def test_a_stuck_motor_ignores_the_setting(suite, with_fault):
    task = with_fault("stuck tilt motor")
    cell = cause_of(suite, task, "stuck tilt motor").names[0][0]
    changed, untouched = suite.start(task), suite.start(task)
    tilt = (suite.cases[task].network[cell].electrical_tilt + 8) % 17
    assert changed.call("change_parameter", target=cell, parameter="electrical_tilt", value=tilt).startswith(
        "Done"
    )
    assert rows(changed.call("end_round")) == rows(untouched.call("end_round"))


def test_no_configuration_shows_a_physical_fault(suite, with_fault):
    case = suite.cases[with_fault("antenna turned")]
    ((cell, _, _),) = cause_of(suite, case.id, "antenna turned").undo
    shown = rows(suite.start(case.id).call("get_config"))[case.network.number(cell)]
    assert float(shown["azimuth"]) == case.network[cell].azimuth and not any(
        "error" in name for name in shown
    )


def test_the_limits_hold(suite):
    task = suite.select(level="hard").task_ids[0]
    episode, level = suite.start(task), LEVELS["hard"]
    for limit, tool, arguments in (
        (level.changes, "restart_cell", {"cell": "S01A"}),
        (level.crews, "send_crew", {"target": "S01", "job": "restore_power"}),
        (level.drive_tests, "drive_test", {"x1": 0, "y1": 0, "x2": "100", "y2": -50.5}),
        (level.rounds, "end_round", {}),
    ):
        assert [episode.invoke(tool, arguments).outcome for _ in range(limit + 1)] == ["ok"] * limit + [
            "denied"
        ]
    late = suite.start(task)
    for _ in range(level.rounds):
        late.call("end_round")
    assert late.invoke("restart_cell", {"cell": "S01A"}).outcome == "denied"


@pytest.mark.parametrize(
    ("parameter", "value", "said"),
    [
        ("time_to_trigger_ms", 200, "It takes: 0 40 64 80 100 128 160 256"),
        ("cell_offset_db", 7, "-8 -6 -5"),
        ("power_dbm", 53, "gives at most"),
        ("tdd_pattern", "DDSUU", "not a TDD band"),
        ("ul_blanked_rbs", "0-100", "up to half"),
        ("add_neighbour", "S01A", "other cells"),
        ("admin_state", "unlocked", "would change nothing"),
        ("tilt_error", 0, "no parameter"),
    ],
)
def test_a_bad_change_is_refused_and_costs_nothing(suite, parameter, value, said):
    episode = suite.start(suite.select(level="easy").task_ids[0])
    assert said in episode.call("change_parameter", target="S01A", parameter=parameter, value=value)
    assert episode.finish("<causes>none</causes>").metrics["changes"] == 0


def test_no_argument_breaks_a_tool_and_the_report_can_draw_the_episode(suite):
    odd = [
        None,
        "",
        "all",
        "S01",
        "s02b",
        "S01A, S02",
        3,
        -1,
        1e300,
        "nan",
        "2-4",
        [1, 2],
        {"a": 1},
        "٤",
        "<x>",
        20,
    ]
    random, episode = random_state("arguments"), suite.start(suite.select(level="easy").task_ids[0], "ar")
    for _ in range(300):
        tool = episode.tools[random.randint(len(episode.tools))]
        offered = {name: schema.get("enum") or odd for name, schema in tool.parameters["properties"].items()}
        assert episode.call(
            tool.name, **{name: each[random.randint(len(each))] for name, each in offered.items()}
        )
    result = episode.finish("<causes><b>&</causes>")
    json.dumps(result.transcript.to_json(), allow_nan=False)
    pictures = episode.kind.review(result.task, result.transcript).pictures
    assert [ElementTree.fromstring(each.svg).tag[-3:] for each in pictures] == ["svg", "svg"]


def test_reading_in_another_order_or_language_gives_the_same_output(suite):
    calls = [
        ("get_counters", {"days": "6-7", "hours": "all"}),
        ("get_handovers", {}),
        ("get_measurement_reports", {}),
    ]
    task = suite.select(level="easy").task_ids[0]
    first, second = suite.start(task, "en"), suite.start(task, "ar")
    outputs = [first.call(tool, **arguments) for tool, arguments in calls]
    assert outputs[::-1] == [second.call(tool, **arguments) for tool, arguments in calls[::-1]]
    assert all(len(rows(output)) > 10 for output in outputs)


def test_arabic_tasks_describe_the_same_tools_in_arabic(suite):
    def texts(tool):
        return [tool.description, *(each["description"] for each in tool.parameters["properties"].values())]

    def names(text):
        return re.findall(r"\d+|[a-z]+_[a-z_]+|[A-Z]+\.[A-Za-z]+", text)

    for english, arabic in zip(*(suite.start("1", lang).tools for lang in ("en", "ar")), strict=True):
        assert english.name == arabic.name
        assert [*map(names, texts(english))] == [*map(names, texts(arabic))]
        assert all(re.search("[ء-ي]", text) for text in texts(arabic))


def test_neighbour_lists_come_with_any_named_cells_also_when_they_are_all(suite):
    episode, sites = suite.start("1"), [site.name for site in suite.cases["1"].network.sites]
    assert "cell,neighbours" not in episode.call("get_config")
    for named in (sites[0], ",".join(sites), "all"):
        assert "cell,neighbours" in episode.call("get_config", cells=named)
