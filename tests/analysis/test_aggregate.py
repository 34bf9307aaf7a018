import random

import pytest
from scipy import stats

from nocbench.analysis.aggregate import estimate
from nocbench.analysis.summary import score_all, summarise_results
from nocbench.core.errors import InputError
from nocbench.core.kind import ScoreOptions
from nocbench.core.transcript import Status, Transcript
from tests.support.toy_kind import register, toy_task


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    register(monkeypatch)


def summary(answers, tasks=None, **options):
    """`answers` pairs a task with its answer, or with a status."""
    episodes = [
        (
            task,
            Transcript(task.id, status=given)
            if isinstance(given, Status)
            else Transcript(task.id, answer=given),
        )
        for task, given in answers
    ]
    tasks = tasks or list({task.key: task for task, _ in answers}.values())
    return summarise_results("agent", tasks, score_all(episodes, ScoreOptions()), ScoreOptions(), **options)


def test_sixty_of_126_as_in_ctbench():
    [row] = summary([(toy_task(number), "yes" if number < 60 else "no") for number in range(126)]).to_json()[
        "results"
    ]
    low, high = stats.binomtest(60, 126).proportion_ci(method="wilson")
    expected = {"mean": 0.476, "stderr": 0.045, "tasks": 126, "low": low, "high": high}
    assert row["metrics"]["right"] == pytest.approx(expected, abs=5e-4)
    assert row["failures"] == {"F1": 66}
    assert row["metrics"]["longest"] == {"mean": 3, "stderr": None, "tasks": None, "low": None, "high": None}
    assert "never" not in row["metrics"]


@pytest.mark.parametrize("seed", range(5))
def test_the_standard_error_is_scipys(seed):
    generator = random.Random(seed)
    values = [generator.random() for _ in range(generator.randint(2, 50))]
    assert estimate(values).stderr == pytest.approx(stats.sem(values))


def test_one_task_has_no_standard_error():
    assert estimate([1.0]).stderr is None


def test_repeats_do_not_shrink_the_standard_error():
    once = [(toy_task(1), "yes"), (toy_task(2), "no")]
    assert summary(once * 5, repeats=5).rows[0].metrics["right"].stderr == pytest.approx(0.5)


def test_errors_stay_out_of_the_means_and_other_endings_count_as_wrong():
    tasks = [toy_task(number) for number in range(6)]
    endings = ["yes", Status.NO_ANSWER, Status.LIMIT, Status.ERROR, Status.ERROR]
    found = summary(list(zip(tasks, endings, strict=False)), tasks)
    [row] = found.rows
    assert (row.metrics["right"].mean, row.episodes, row.errors, row.coverage) == (1 / 3, 5, 2, 0.5)
    assert found.missing == 1


def test_twins_stay_out_of_the_headline_and_the_slices():
    answers = [
        (toy_task(1, category="a b"), "no"),
        (toy_task(2, category="b"), "yes"),
        (toy_task(3, category="a", twin_of="1"), "yes"),
    ]
    found = summary(answers, by=["category"]).to_json()
    assert [row["metrics"]["right"]["mean"] for row in found["results"] + found["twins"]] == [0.5, 1]
    slices = [(row["value"], row["twins"], row["metrics"]["right"]["mean"]) for row in found["slices"]]
    assert slices == [("a", False, 0), ("b", False, 0.5), ("a", True, 1)]


def test_an_unknown_field_lists_the_known_ones():
    with pytest.raises(InputError, match="Choose from: category"):
        summary([(toy_task(1, category="a"), "yes")], by=["colour"])
