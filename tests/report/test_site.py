import json

import pytest

import nocbench
from nocbench.core.transcript import Status, Turn, Usage
from tests.support.small_suite import nocbench_json, refusal, solve, write_suite
from tests.support.stored_runs import (
    RIGHT,
    WRONG_DEVICE,
    WRONG_LABEL,
    calls,
    marks,
    report,
    shutdown_task,
    store,
    table_in,
)


def task(number, tier, chain, **fields):
    metadata = {
        "evidence_observability": {"tier": tier},
        "fault_propagation_chain": {"total_propagation_step_count": chain},
        "data_labels": {"rca_categories": [f"C{number % 3 + 1}"]},
    }
    return shutdown_task(number, metadata=metadata, **fields)


TASKS = [task(0, "O1", 2), task(1, "O1", 2), task(2, "O1", 20), task(3, "O2", 20), task(4, "O2", 20)]
TWINS = [task(5, "O1", 20, twin_of="t3"), task(6, "O1", 20, twin_of="t4")]
SPENT = (Turn(0, usage=Usage(input_tokens=1_000_000, output_tokens=100_000, cached_tokens=500_000)),)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    answers = {
        "codex/m": [(RIGHT, 2), (RIGHT, 1), (RIGHT, 2), (WRONG_LABEL, 0), (RIGHT, 1), (RIGHT, 2), (RIGHT, 2)],
        "hermes/m": [(RIGHT, 2), (WRONG_DEVICE, 0), ("", 0), (RIGHT, 1), (WRONG_DEVICE, 1), ("", 0), ("", 0)],
    }
    for number, (agent, given) in enumerate(answers.items()):
        episodes = [{"answer": answer, "calls": calls(steps), "turns": SPENT} for answer, steps in given]
        store(folder / str(number), agent, TASKS + TWINS, episodes)
    store(folder / "2", "reference", TASKS + TWINS, marks("1111111"))
    store(folder / "3", "partial", TASKS + TWINS, [RIGHT, {"status": Status.ERROR}])
    (folder / "prices.csv").write_text("model,input,output,cached\nm,2,10,0.2\n")
    return report(folder / "site", *(folder / name for name in "0123"), "--prices", folder / "prices.csv")


def figures(site, name, *columns, key="Agent"):
    return {
        row[key]: tuple(row[each] and round(float(row[each]), 4) for each in columns)
        for row in table_in(site, name)
    }


def test_the_leaderboard(site):
    rows = table_in(site, "rca-leaderboard")
    assert [(row["Rank"], row["Agent"], row["Accuracy"], row["Errors"], row["Coverage"]) for row in rows] == [
        ("", "reference", "1.0", "0", "1.0"),
        ("1", "codex/m", "0.8", "0", "1.0"),
        ("2", "hermes/m", "0.4", "0", "1.0"),
        ("", "partial", "1.0", "1", "0.2"),
    ]
    # An episode costs 0.5 × 2 + 0.5 × 0.2 + 0.1 × 10 = 2.1, and five were run.
    assert [float(row["Cost per solved"]) for row in rows[1:3]] == pytest.approx([10.5 / 4, 10.5 / 2])
    assert "The run of partial is unfinished: it has 2 of 7 episodes." in (site / "index.html").read_text()


def test_the_site_and_the_json_hold_the_same_numbers(site, capsys):
    _, scored = nocbench_json(capsys, "score", site.parent / "0", "--by", "category")
    written = json.loads((site / "results.json").read_text())
    for section in ("results", "twins", "slices"):
        for row in scored[section]:
            same = [
                each
                for each in written[section]
                if all(each.get(k) == v for k, v in row.items() if k != "metrics")
            ]
            assert same[0]["metrics"].items() >= row["metrics"].items()
    accuracy, shown = scored["results"][0]["metrics"]["accuracy"], table_in(site, "rca-leaderboard")[1]
    assert (float(shown["Accuracy, low"]), float(shown["Accuracy, high"])) == (
        accuracy["low"],
        accuracy["high"],
    )
    assert "37.6–96.4" in (site / "index.html").read_text()  # Wilson's for 4 of 5


def test_ctbenchs_views_by_a_worked_case(site):
    assert figures(site, "rca-observability-accuracy", "O1 (3 tasks)", "O2 (2 tasks)")["codex/m"] == (1, 0.5)
    twins = figures(site, "rca-o2-against-its-o1-twins-accuracy", "Pairs", "O2", "O1 twin", "Gain")
    assert (twins["codex/m"], twins["hermes/m"]) == ((2, 0.5, 1, 0.5), (2, 0.5, 0, -0.5))
    drops = figures(site, "rca-from-easy-to-hard-mean-over-agents", "Easy", "Hard", "Drop", key="Component")
    assert drops == {"Propagation chain": (0.75, 0.5, 0.25)}
    solved = figures(site, "rca-evidence-among-solved-tasks-evidence-coverage", "When solved", "On all tasks")
    assert (solved["codex/m"], solved["hermes/m"]) == ((0.75, 0.6), (0.75, 0.4))
    modes = figures(
        site,
        "rca-failure-modes",
        "F3 (Wrong device or object)",
        "F4 (Wrong mechanism)",
        "F5 (No usable answer)",
    )
    assert (modes["codex/m"], modes["hermes/m"]) == ((0, 1, 0), (2, 0, 1))
    assert [row["Agent"] for row in table_in(site, "rca-one-model-under-several-harnesses-m")] == [
        "codex/m",
        "hermes/m",
    ]
    [pair] = [
        row for row in table_in(site, "rca-pairwise-disagreement-accuracy") if row["First"] == "codex/m"
    ]
    assert [
        pair[f"Tasks solved by: {who}"] for who in ("Both", "First only", "Second only", "Neither")
    ] == list("1310")
    assert (site / "figures" / "rca-accuracy-by-category.svg").exists()


@pytest.mark.parametrize(
    ("tasks", "suite", "words"),
    [
        (TASKS, {"digest": "e" * 16}, "suite stated (eeeeeeee)"),
        (TASKS, {"simulator_version": 2}, "simulator version 2"),
        (TASKS, {"options": {"tickets": "blind"}}, "tickets blind"),
        (TASKS[:3], {}, "selection 2, of 3 tasks"),
    ],
)
def test_unlike_runs_get_boards_of_their_own(tmp_path, capsys, tasks, suite, words):
    runs = (
        store(tmp_path / "a", "a", TASKS, marks("11100")),
        store(tmp_path / "b", "b", tasks, marks("11111"), **suite),
    )
    site = report(tmp_path / "site", *runs)
    assert [[row["Agent"] for row in table_in(site, f"rca-{n}-leaderboard")] for n in (1, 2)] == [
        ["a"],
        ["b"],
    ]
    assert words in (site / "index.html").read_text()
    assert "2 separate boards" in capsys.readouterr().err


def test_common_tasks_and_a_report_written_again(tmp_path):
    runs = (
        store(tmp_path / "x", "a", TASKS, marks("10011")),
        store(tmp_path / "y", "a", TASKS[:2], marks("11")),
    )
    site = report(tmp_path / "site", *runs)
    (site / "notes.txt").write_text("mine")
    (site / "figures" / "mine.svg").write_text("mine")
    report(site, *runs, runs[0], "--common")
    assert figures(site, "rca-leaderboard", "Accuracy") == {"a (y)": (1,), "a (x)": (0.5,)}
    assert sorted(path.name for path in site.glob("[an]*.*")) == ["analysis-rca.html", "notes.txt"]
    assert (site / "figures" / "mine.svg").read_text() == "mine"


def test_a_run_with_nothing_to_score(tmp_path):
    runs = (
        store(tmp_path / "a", "a", TASKS, []),
        store(tmp_path / "b", "b", [shutdown_task(9, truth=None)], [RIGHT]),
    )
    site = report(tmp_path / "site", *runs)
    assert [table_in(site, f"rca-{n}-leaderboard")[0]["Accuracy"] for n in (1, 2)] == ["", ""]


def test_the_baselines_are_run_for_scale(tmp_path):
    suite = write_suite(tmp_path / "suite")
    run = nocbench.run(nocbench.load_suite(suite).select(limit=2), solve, out=tmp_path / "run")
    rows = table_in(report(tmp_path / "site", run.folder, "--suite", suite), "rca-leaderboard")
    assert {"solve", "baseline/guess"} <= {row["Agent"] for row in rows}


def test_a_listed_model_is_priced_unless_a_file_gives_the_prices(tmp_path):
    spent = {"answer": RIGHT, "turns": [Turn(0, usage=Usage(10_000, 1_000))] * 2}
    run = store(tmp_path / "run", "openai/gpt-4o", TASKS, [spent] * 5, base_url="https://api.openai.com/v1")
    site = report(tmp_path / "site", run)
    # OpenAI lists 2.50 and 10 dollars for a million tokens.
    assert figures(site, "rca-leaderboard", "Cost per solved") == {"openai/gpt-4o": (0.07,)}
    assert "in USD, by genai-prices" in (site / "index.html").read_text()
    (tmp_path / "prices.csv").write_text("model,input,output\nother,1,1\n")
    report(site, run, "--prices", tmp_path / "prices.csv")
    assert "Cost per solved" not in table_in(site, "rca-leaderboard")[0]


def test_refusals_leave_everything_as_it_was(tmp_path, capsys):
    run = store(tmp_path / "run", "a", TASKS, marks("11"))
    assert "not a report" in refusal(capsys, "report", run, "--out", run)
    assert "nothing to report" in refusal(capsys, "report", "--out", tmp_path / "site")
    assert "none of the runs" in refusal(
        capsys, "report", run, "--suite", write_suite(tmp_path / "s"), "--out", tmp_path / "site"
    )
    before = (report(tmp_path / "site", run) / "index.html").read_text()
    next((run / "episodes").iterdir()).write_text("{")
    assert "Restore the file" in refusal(capsys, "report", run, "--out", tmp_path / "site")
    assert (tmp_path / "site" / "index.html").read_text() == before
