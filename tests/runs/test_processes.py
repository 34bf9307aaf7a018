import os
import signal
import time

import psutil
import pytest

import nocbench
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
