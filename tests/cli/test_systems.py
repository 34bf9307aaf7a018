import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def test_arabic_survives_an_ascii_locale(tmp_path):
    name, summary = "ليلى حسن", "انقطاع الخدمة"
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "nocbench",
            "play",
            "ran",
            "--limit=1",
            "--lang=ar",
            "--name",
            name,
            "--out",
            name,
        ],
        input=f"\ufeff/answer\r\nRLF_SPIKE\r\n{summary}\r\n\r\n".encode(),
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    assert f"The run is in {name}" in done.stderr.decode()
    (episode,) = (tmp_path / name / "episodes").iterdir()
    assert summary in json.loads(episode.read_bytes())["answer"]
    assert name in json.loads((tmp_path / name / "run.json").read_bytes())["settings"]["agent"]["name"]


def test_base_commands_need_nothing_that_windows_lacks(tmp_path):
    script = """
import asyncio, os, signal, sys
sys.modules.update(dict.fromkeys("fcntl pwd grp termios tty pty readline resource".split()))
del os.killpg, os.getuid, os.fork, signal.SIGKILL, signal.SIGPIPE, signal.SIGHUP
from nocbench.cli import main
for command in (
    ["tasks", sys.argv[1]],
    ["run", sys.argv[1], "--agent=baseline/guess", "--out=run"],
    ["score", "run"],
    ["export", "run", "--format=atif", "--out=atif"],
    ["report", "run", "--out=site"],
    ["play", sys.argv[1], "--limit=1", "--out=played"],
):
    assert main(command) == 0, command
"""
    suite = Path(__file__).parents[2] / "examples" / "recorded"
    subprocess.run([sys.executable, "-c", script, suite], input=b"/skip\n", cwd=tmp_path, check=True)
    assert (tmp_path / "site" / "index.html").is_file()
    assert not [path for path in tmp_path.rglob("*") if set(path.name) & set('<>:"\\|?*')]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk_is_a_message():
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [sys.executable, "-m", "nocbench", "--version"],
            env=os.environ | {"PYTHONUNBUFFERED": ""},
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert done.returncode == 2
    assert done.stderr.startswith(b"Error: The output cannot be written")
