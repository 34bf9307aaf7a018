import json
import os
import subprocess
import sys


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
