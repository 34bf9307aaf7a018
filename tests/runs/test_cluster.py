import itertools
import os
import socket
import sys
import threading
from functools import partial

import psutil
import pytest

import nocbench
from nocbench.cli import main
from nocbench.core.errors import InputError
from nocbench.runs.spread import mapper
from tests.support.model_server import ModelServer, Refuse
from tests.support.own_network import in_own_network
from tests.support.small_suite import (
    nocbench_json,
    number_in,
    refusal,
    scores_of,
    solve,
    solve_odd,
    write_suite,
)

pytest.importorskip("distributed")


@in_own_network
def test_two_workers_give_the_same_results_even_when_one_is_killed(tmp_path, capsys):
    served, once, killed, listening = itertools.count(), threading.Lock(), [], set()

    def kill_a_worker_midway(request):
        if next(served) >= 30 and once.acquire(blocking=False):
            listening.update(
                each.laddr.ip for each in psutil.net_connections() if each.status == psutil.CONN_LISTEN
            )
            talking = (
                child
                for child in psutil.Process().children(recursive=True)
                if any(
                    each.raddr and each.raddr.port == server.server_port for each in child.net_connections()
                )
            )
            killed.append(next(talking))
            killed[0].kill()
        return solve_odd(request)

    with ModelServer(solve_odd) as server:
        command = (
            "run",
            write_suite(tmp_path / "suite", 40),
            "--agent",
            "openai/m",
            "--base-url",
            server.url,
        )
        _, alone = nocbench_json(capsys, *command, "--out", tmp_path / "alone")
        server.script = kill_a_worker_midway
        status, spread = nocbench_json(capsys, *command, "--out", tmp_path / "spread", "--cluster", "local:2")
    assert len(killed) == 1
    assert (status, scores_of(spread)) == (0, scores_of(alone))
    assert len(list((tmp_path / "spread/episodes").iterdir())) == 40
    assert listening == {"127.0.0.1"}


def _where(offset, number):
    if number < 0:
        raise InputError("negative", file="a.csv", cure="Mend it.")
    return offset + number, os.getpid()


def _deadly(view):
    if number_in(view.prompt) == 2:
        os._exit(1)
    return solve(view)


@pytest.mark.slow
@in_own_network
def test_a_standing_cluster_serves_one_command_after_another(tmp_path, capsys):
    import cloudpickle
    from distributed import LocalCluster

    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    suite = write_suite(tmp_path / "suite")
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as standing:
        address = standing.scheduler_address
        with mapper(address) as spread:
            numbers, processes = zip(*spread(partial(_where, 10), range(200)), strict=True)
            with pytest.raises(InputError, match=r"^a\.csv: negative\. Mend it\.$"):
                list(spread(partial(_where, 0), [1, -1]))
        assert list(numbers) == list(range(10, 210))
        assert len(set(processes) - {os.getpid()}) == 2

        with ModelServer(lambda request: Refuse(401)) as server:
            model = ("--agent", "openai/m", "--base-url", server.url, "--out", tmp_path / "a")
            assert "OPENAI_API_KEY" in refusal(capsys, "run", suite, *model, "--cluster", address)

        run = nocbench.run(suite, _deadly, out=tmp_path / "b", cluster=address, concurrency=1)
        assert [result.status for result in run.results()] == ["answered", "error", "answered", "answered"]


@pytest.mark.slow
@in_own_network
def test_a_scheduler_that_is_not_there(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("nocbench.runs.cluster._CONNECT_SECONDS", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        command = (
            "run",
            write_suite(tmp_path / "suite"),
            "--agent",
            "baseline/silent",
            "--out",
            tmp_path / "run",
        )
        assert "cannot be reached" in refusal(
            capsys, *command, "--cluster", f"127.0.0.1:{deaf.getsockname()[1]}"
        )
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("address", ["local:0", "local:two", "somewhere"])
def test_what_is_not_a_cluster(address):
    with pytest.raises(InputError, match="local:N"), mapper(address):
        pass


@pytest.mark.slow
@in_own_network
def test_workers_generate_audit_and_run_simulated_tasks_as_one_process_does(tmp_path, capsys):
    for name, agent in (("ran", "reference"), ("ip", "baseline/guess")):
        found = []
        for place, cluster in (("alone", ()), ("spread", ("--cluster", "local:2"))):
            suite, run = tmp_path / f"{name}-{place}.json", tmp_path / f"{name}-{place}"
            assert main(["generate", name, "--seed", "1", "--count", "2", "--out", str(suite), *cluster]) == 0
            audited = nocbench_json(capsys, "audit", suite, *cluster)
            status, scores = nocbench_json(capsys, "run", suite, "--agent", agent, "--out", run, *cluster)
            assert (audited[0], status) == (0, 0)
            found.append((suite.read_bytes(), audited[1]["checks"], scores_of(scores)))
        assert found[0] == found[1]
