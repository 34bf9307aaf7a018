"""What `score` prints of a run that lacks episodes."""

import json

from nocbench.cli import main
from nocbench.core.transcript import Status
from tests.support.stored_runs import marks, shutdown_task, store

TASKS = [
    shutdown_task(0),
    shutdown_task(1, "blackhole route"),
    shutdown_task(2, twin_of="t0"),
    shutdown_task(3, kind="path", truth={"standard_answer": {"paths": ["SW1->SW2"]}}),
]


def lines_of(capsys):
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_only_what_has_an_episode_gets_a_table_a_column_or_a_row(tmp_path, capsys):
    command = ["score", str(store(tmp_path, "mine", TASKS, marks("1"))), "--by", "label"]
    assert main(command) == 0
    lines = lines_of(capsys)
    assert {"metric en", "accuracy 1.000", "episodes 1/2", "shutdown en 1 0 1.000 1.000 1.000"} <= set(lines)
    assert "mine on stated: path: no episode yet, of 1." in lines
    assert not [line for line in lines if line.startswith(("blackhole", "path_", "accuracy, 95%"))]
    assert main([*command, "--json"]) == 0
    assert [row["episodes"] for row in json.loads(capsys.readouterr().out)["results"]] == [1, 0]


def test_a_run_with_no_episode_has_no_table(tmp_path, capsys):
    assert main(["score", str(store(tmp_path, "mine", TASKS[:3], []))]) == 0
    assert lines_of(capsys) == ["mine on stated: rca: no episode yet, of 3.", ""]


def test_a_run_of_errors_has_counts_and_no_metrics(tmp_path, capsys):
    assert main(["score", str(store(tmp_path, "mine", TASKS[:2], [{"status": Status.ERROR}]))]) == 1
    assert lines_of(capsys)[3:] == ["episodes 1/2", "errors 1", ""]
