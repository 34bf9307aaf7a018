import re
import signal
import socket
import subprocess
import sys

import pytest

from nocbench.cli import main
from tests.support.lab import RCA_ANSWER, Client, write_lab


def test_serving_ends_with_the_scores_of_an_ordinary_run(tmp_path, capsys):
    command = [
        "serve",
        write_lab(tmp_path / "lab"),
        "--out",
        tmp_path / "run",
        "--port",
        "0",
        "--name",
        "mine",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-m", "nocbench", *command], **pipes) as server:
        try:
            client = Client(int(re.search(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[1]))
            client.start(task="1")
            client.send("/api/episode/answer", {"answer": RCA_ANSWER})
        finally:
            server.send_signal(signal.SIGINT)
        printed, notes = server.communicate(timeout=60)
    assert server.returncode == 0 and "Traceback" not in notes
    assert re.search(r"accuracy +1\.000", printed)
    assert "mine on lab: path: no episode yet, of 1." in printed and "path_res" not in printed
    assert main(["score", str(tmp_path / "run"), "--json"]) == 0
    assert '"mine"' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "token", "message"),
    [
        (["--host", "0.0.0.0"], "", "needs a token"),
        (["--allow-host", "bench.example"], "", "needs a token"),
        ([], "short", "too weak"),
        ([], "", "cannot listen"),
        (["--stdio"], "", "opens no port"),
    ],
)
def test_a_refusal_comes_before_the_folder_is_made(tmp_path, capsys, monkeypatch, options, token, message):
    monkeypatch.setenv("NOCBENCH_SERVE_TOKEN", token)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        command = ["serve", str(write_lab(tmp_path / "lab")), "--out", str(tmp_path / "run")]
        assert main([*command, "--port", str(busy.getsockname()[1]), *options]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "run").exists()
