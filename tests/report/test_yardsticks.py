import json

import pytest

import nocbench
from nocbench.report.sources import source_of, yardsticks_of
from nocbench.report.yardsticks import FOLDER, record_of, stored_records
from nocbench.suites.kinds import kind_named
from tests.support.stored_runs import report, table_in

SUITES = sorted({path.name.partition(".")[0] for path in FOLDER.iterdir()})


def calls_shown(site):
    chunks = (path.read_text("utf-8") for path in sorted(site.glob("data/[0-9]*.js")))
    records = (json.loads(f"[{text.removeprefix('nocbench.chunk(')[:-3]}]")[2] for text in chunks)
    return [(record["steps"], record["evidence"]) for chunk in records for record in chunk]


def silent(view):
    return None


@pytest.mark.parametrize("limit", [2, pytest.param(None, marks=pytest.mark.slow, id="whole")])
@pytest.mark.parametrize("name", SUITES)
def test_what_is_stored_is_what_a_run_gives(name, limit, tmp_path):
    suite = nocbench.load_suite(name).select(limit=limit)
    for number, agent in enumerate(yardsticks_of(suite.tasks)):
        run = nocbench.run(suite, agent, out=tmp_path / str(number))
        stored = stored_records(source_of(run, None), agent)
        for result in run.results():
            fresh = json.loads(json.dumps(record_of(result)))
            cure = f"Run: make yardsticks YARDSTICKS={name}"
            assert result.task.key in stored, cure
            assert stored[result.task.key] == fresh, cure


def test_a_report_runs_them_only_where_what_is_stored_is_out_of_date(tmp_path, monkeypatch):
    suite = nocbench.load_suite("ip").select(kind="path", limit=2)
    run = nocbench.run(suite, silent, out=tmp_path / "run")

    def board(site):
        rows = table_in(report(site, run.folder), "path-leaderboard")
        return [(row["Agent"], row["Accuracy"], row["Tool calls"]) for row in rows]

    stored = board(tmp_path / "stored")
    assert stored[0][:2] == ("reference", "1.0") and len(stored) == 3
    assert not (tmp_path / "stored/baselines").exists()
    monkeypatch.setattr(kind_named("path"), "scorer_version", 99)
    assert board(tmp_path / "fresh") == stored
    assert len(list((tmp_path / "fresh/baselines").iterdir())) == 2
    assert calls_shown(tmp_path / "stored") == calls_shown(tmp_path / "fresh")
    assert any(steps and evidence for steps, evidence in calls_shown(tmp_path / "stored"))
