import json
import os
import pickle
import subprocess
import sys
from collections import Counter
from statistics import fmean

import pytest

import nocbench
from nocbench.core.errors import InputError
from nocbench.tasks.ran_repair.baselines import BASELINES
from nocbench.tasks.ran_repair.builder import Order, build
from nocbench.tasks.ran_repair.faults import KINDS
from nocbench.tasks.ran_repair.kind import KIND
from nocbench.tasks.ran_repair.search import Search
from nocbench.tasks.ran_repair.steps import STEPS
from nocbench.tasks.ran_repair.suite import FROZEN
from tests.tasks.ran_repair.long_search import best_gain


def played(suite, agent):
    for task in suite.select(lang="en").tasks:
        episode = suite.start(task.id)
        yield episode.finish(agent(episode.view)).metrics


def test_the_built_in_suite_is_as_its_card_says(suite):
    cases = suite.cases.values()
    assert Counter(case.level for case in cases) == {"easy": 24, "medium": 36, "hard": 60}
    assert len(suite.tasks) == 240 and len({case.network.seed for case in cases}) == 120
    assert {cause.kind for case in cases for cause in case.causes} == set(KINDS) and len(KINDS) >= 25
    assert 0 < sum(not case.causes for case in cases) <= 120 / 15
    assert FROZEN.stat().st_size < 3_000_000


def test_a_sample_is_proven(suite):
    for task in suite.select(lang="ar", limit=3).tasks:
        assert not any(suite.audit(task).values())


def test_the_audit_finds_a_wrong_plan_and_a_cause_that_is_none(suite, tmp_path):
    suite.select(level="easy", limit=1).save(path := tmp_path / "suite.json")
    data = json.loads(path.read_text())
    (case,) = data["suite"]["cases"]
    case["plan"], case["causes"][0]["undo"] = [["S01A", "power_dbm", 53]], []
    path.write_text(json.dumps(data))
    broken = nocbench.load_suite(path)
    assert all(broken.audit(broken.tasks[0]).values())


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"site":"S01"', '"site":"S99"', "case 1: it refers to 'S99'"),
        ('"elements":14', '"elements":1e9', "case 1, field network.cells"),
        ('"level":"easy"', '"level":"x"', "no level 'x'"),
    ],
)
def test_a_damaged_file_is_refused_with_its_place(suite, tmp_path, old, new, said):
    suite.select(level="easy", limit=1).save(path := tmp_path / "suite.json")
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=said):
        nocbench.load_suite(path)


def test_a_streamed_task_is_the_same_once_saved_or_sent_to_a_worker(tmp_path):
    made = nocbench.TaskStream("ran-repair", seed=3, level="easy", fault="dead radio").suite(0)
    made.save(tmp_path / "suite.json.xz")
    assert made.tasks[0].truth["causes"][0]["kind"] == "dead radio"
    for copy in (nocbench.load_suite(tmp_path / "suite.json.xz"), pickle.loads(pickle.dumps(made))):
        assert (copy.cases, copy.tasks, copy.digest) == (made.cases, made.tasks, made.digest)
        for tool in ("get_config", "get_counters", "get_change_records"):
            assert copy.start("1").call(tool) == made.start("1").call(tool)
    assert next(played(made, KIND.agents()["reference"]))["resolved"] == 1


@pytest.mark.parametrize("option", [{"fault": "gremlins"}, {"environment": "sea"}, {"count": 10**6}])
def test_a_bad_option_is_refused(option):
    with pytest.raises(InputError, match=r"Choose from|limit"):
        nocbench.generate("ran-repair", **{"seed": 1, "count": 1} | option)


@pytest.mark.slow
def test_every_task_is_proven(suite):
    assert not [(task.key, found) for task in suite.tasks for found in suite.audit(task).values() if found]


@pytest.mark.slow
@pytest.mark.parametrize("name", BASELINES)
def test_no_baseline_recovers_much(suite, name):
    recovery = fmean(m["recovery"] for m in played(suite, BASELINES[name]) if m["recovery"] is not None)
    assert recovery <= (0 if name == "baseline/nothing" else 0.3)


@pytest.mark.slow
def test_a_search_ten_times_as_long_gains_under_five_percent(monkeypatch):
    """Its length is in evaluations of the model. Run it with -s for the figures."""
    best, lengths, gains = Search.best, [], []

    def counted(search, *arguments):
        before = search._utility.evaluations
        plan = best(search, *arguments)
        lengths.append(search._utility.evaluations - before)
        return plan

    monkeypatch.setattr(Search, "best", counted)
    for seed, level in enumerate((["easy", "medium", "hard"] * 7)[:20]):
        case = build(Order("1", f"long search:{seed}", level))
        gains.append(best_gain(case, 10 * lengths[-1]) / case.gain - 1)
        print(f"{level}, {lengths[-1]} evaluations: {gains[-1]:.1%}", flush=True)
    assert fmean(gains) < 0.05


_PRINT_ALL = """
import nocbench
fresh = nocbench.generate("ran-repair", seed=5, count=2)
print(fresh.digest)
for suite in fresh, nocbench.load_suite("ran-repair").select(limit=6):
    for name in suite.task_ids:
        episode = suite.start(name)
        print(episode.call("get_counters", days="all", hours="all"))
        print(episode.call("get_handovers", days="all"))
        print(episode.call("get_measurement_reports", days="all"))
        print(episode.call("get_uplink_spectrum", cell="S02A"))
        print(episode.call("drive_test", x1=-300, y1=0, x2=300, y2=90))
        print(episode.answer(suite.oracle(episode.task, episode.view)).measured)
"""


@pytest.mark.slow
def test_the_output_is_the_same_without_the_processors_vector_instructions():
    """numpy then takes other routines for logarithms, angles and sums, as on another machine."""
    from numpy._core._multiarray_umath import __cpu_dispatch__

    outputs = [
        subprocess.run(
            [sys.executable, "-c", _PRINT_ALL], env=os.environ | more, capture_output=True, check=True
        ).stdout
        for more in ({}, {"NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__), "PYTHONHASHSEED": "7"})
    ]
    assert outputs[0] == outputs[1]


def test_no_change_record_names_an_outside_interferer(suite):
    fresh = nocbench.generate("ran-repair", seed=1, count=1, level="easy", fault="narrowband")
    for case in (*suite.cases.values(), *fresh.cases.values()):
        ours = {each.name for each in (*case.network.cells, *case.network.sites)}
        assert {record.before.target for record in case.records} <= ours


def test_a_wrong_tilt_or_power_is_always_in_the_records(suite):
    """The prompt promises it, since sound cells differ widely in these."""
    wrong = [
        (case, cause) for case in suite.cases.values() for cause in case.causes if cause.names[0][1] in STEPS
    ]
    assert len(wrong) > 10
    assert all(cause.undo[0] in [record.before for record in case.records] for case, cause in wrong)


def test_most_upgrades_in_the_records_are_sound(suite):
    sound = [
        not any((site, "upgrade") in cause.names for cause in case.causes)
        for case in suite.cases.values()
        for site in {case.network[r.before.target].site for r in case.records if r.note == "software upgrade"}
    ]
    assert 0.5 < fmean(sound) < 1


def test_tasks_that_share_a_network_have_faults_of_their_own():
    stream = nocbench.TaskStream("ran-repair", seed=3, level="easy", fault="dead radio", share_networks=True)
    cases = [stream.suite(index).cases["1"] for index in range(3)]
    assert len({case.network.seed for case in cases}) == 1 < len({case.causes for case in cases})
