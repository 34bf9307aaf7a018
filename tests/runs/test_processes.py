import os
import signal
import time

import psutil
import pytest

import nocbench
from nocbench.runs.processes import process_map
from tests.support.small_suite import nocbench_json, scores_of, start_nocbench, write_suite

pytestmark = pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")


def test_several_processes_give_the_scores_of_one(tmp_path, capsys):
    run = ("run", write_suite(tmp_path / "suite", 40), "--agent", "oracle")
    _, alone = nocbench_json(capsys, *run, "--concurrency", 1, "--out", tmp_path / "one")
    before = os.times().children_user
    status, spread = nocbench_json(capsys, *run, "--out", tmp_path / "several")
    assert (status, scores_of(spread)) == (0, scores_of(alone))
    assert spread["results"][0]["metrics"]["accuracy"]["mean"] == 1
    assert os.times().children_user > before


def test_a_damaged_episode_is_named_when_several_processes_score(tmp_path):
    run = nocbench.run(write_suite(tmp_path / "suite", 20), "oracle", out=tmp_path / "run")
    assert run.summary(processes=2).to_json() == run.summary().to_json()
    damaged = max(tmp_path.glob("run/episodes/*.json"))
    damaged.write_text("{")
    with pytest.raises(nocbench.NocbenchError, match=damaged.name):
        run.summary(processes=2)


def touch_late(path):
    if path.name == "0":
        raise OSError("full")
    time.sleep(0.05)
    path.touch()


def test_no_job_writes_after_a_failure_has_been_raised(tmp_path):
    with process_map(2, touch_late) as mapped:
        with pytest.raises(OSError, match="full"):
            list(mapped(tmp_path / str(number) for number in range(40)))
        written = sorted(tmp_path.iterdir())
    assert sorted(tmp_path.iterdir()) == written


@pytest.mark.parametrize(
    ("target", "how", "status"),
    [("run", signal.SIGKILL, -9), ("run", signal.SIGINT, 130), ("worker", signal.SIGKILL, 2)],
)
def test_no_process_outlives_a_run_that_is_stopped(tmp_path, target, how, status):
    command = ("run", write_suite(tmp_path / "suite"), "--agent", "oracle", "--repeats", 5000)
    with start_nocbench(*command, "--out", tmp_path / "run") as process:
        while not any(tmp_path.glob("run/episodes/*.json")):
            assert process.poll() is None
            time.sleep(0.02)
        workers = psutil.Process(process.pid).children()
        (process if target == "run" else workers[-1]).send_signal(how)
        said = process.communicate(timeout=60)[1]  # it ends when the last worker has closed the pipe
    assert (process.returncode, len(workers) > 1) == (status, True) and "Traceback" not in str(said)
    assert next(nocbench.load_run(tmp_path / "run").episodes())
