import pytest
from scipy import stats

from nocbench.cli import main
from nocbench.core.transcript import Status
from tests.support.small_suite import nocbench_json, refusal
from tests.support.stored_runs import HOSTILE, RIGHT, marks, shutdown_task, store

TASKS = [shutdown_task(number) for number in range(14)]


def compared(capsys, tmp_path, tasks, first, second, *flags, repeats=1):
    runs = [
        store(tmp_path / name, name, tasks, marks(each), repeats)
        for name, each in (("a", first), ("b", second))
    ]
    return nocbench_json(capsys, "compare", *runs, *flags)[1]["comparisons"][0]


def test_independent_tasks(capsys, tmp_path):
    found = compared(capsys, tmp_path, TASKS, "11111111111100", "11000000000010")
    accuracy = found["metrics"]["accuracy"]
    assert (accuracy["difference"], accuracy["p"]) == pytest.approx((9 / 14, stats.binomtest(10, 11).pvalue))
    assert (found["solved"]["second_only"], len(found["solved"]["first_only"])) == (["t12"], 10)
    assert (
        found["verdict"]
        == "a is 64.3 points above b in accuracy on 14 tasks, which is more than noise (p = 0.012)."
    )


def test_the_same_wins_on_two_networks_prove_nothing(capsys, tmp_path):
    tasks = [shutdown_task(number, group=f"n{number % 2}") for number in range(14)]
    found = compared(capsys, tmp_path, tasks, "11111111111100", "11000000000010")
    assert found["metrics"]["accuracy"]["p"] == 0.5
    assert "only 2 networks: too few" in found["verdict"]


def test_noise(capsys, tmp_path):
    assert (
        "b is 14.3 points above a in accuracy on 14 tasks, which could be noise (p = 0.727)"
        in (compared(capsys, tmp_path, TASKS, "11100000000000", "00011111000000")["verdict"])
    )


def test_repeats(capsys, tmp_path):
    found = compared(capsys, tmp_path, TASKS[:2], "111100", "110000", "--metric", "pass^3", repeats=3)
    both = {name: (each["first"], each["second"]) for name, each in found["metrics"].items()}
    assert (both["pass@3"], both["pass^3"]) == ((1, 0.5), (0.5, 0))
    assert both["pass@2"] == pytest.approx((5 / 6, 0.5))
    assert "in pass^3" in found["verdict"]


def test_only_what_both_scored_is_paired(capsys, tmp_path):
    first = store(tmp_path / "a", HOSTILE, TASKS, [RIGHT, {"status": Status.ERROR}, RIGHT])
    second = store(tmp_path / "b", HOSTILE, TASKS[:5], marks("01000"))
    assert main(["compare", str(first), str(second)]) == 0
    printed = capsys.readouterr()
    assert "on 2 tasks" in printed.out
    assert "\\x1b[31m" in printed.out and "\x1b" not in printed.out + printed.err
    assert "different tasks (14 and 5)" in printed.err and "ended in error: 3" in printed.err


@pytest.mark.parametrize(
    ("tasks", "suite", "flags", "words"),
    [
        (TASKS[:2], {"digest": "other"}, [], "different suites"),
        (TASKS[:2], {"simulator_version": 2}, [], "simulator"),
        (TASKS[2:4], {}, [], "no task in common"),
        (TASKS[:2], {}, ["--metric", "speed"], "Choose from: accuracy"),
    ],
)
def test_refusals(capsys, tmp_path, tasks, suite, flags, words):
    first = store(tmp_path / "a", "a", TASKS[:2], marks("11"))
    assert words in refusal(
        capsys, "compare", first, store(tmp_path / "b", "b", tasks, marks("11"), **suite), *flags
    )


def test_a_slice_shows_the_chosen_metrics_in_the_tiers_order(capsys, tmp_path):
    chains = [{"fault_propagation_chain": {"total_propagation_step_count": steps}} for steps in (20, 2, 8)]
    run = store(
        tmp_path / "a", "a", [shutdown_task(n, metadata=each) for n, each in enumerate(chains)], marks("011")
    )
    assert main(["score", str(run), "--by", "propagation_chain", "--metric", "rca_loc"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [(line[0], line[-1]) for line in lines if line[1:2] == ["en"] and line[0] != "metric"] == [
        ("Low", "1.000"),
        ("Medium", "1.000"),
        ("High", "0.000"),
    ]
