import json
import os
import subprocess
import sys

import pytest

from nocbench.cli import COMMANDS, main
from nocbench.cli.output import plain, print_json
from tests.support.model_server import ModelServer, in_turn
from tests.support.small_suite import (
    COMMAND,
    DEVICE,
    answer_to,
    nocbench_json,
    refusal,
    start_nocbench,
    write_suite,
)


@pytest.fixture
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return write_suite(tmp_path / "suite", output="端口 [bold]GE1/0/1\x1b]0;title\x07 مغلق\n")


def test_help_imports_nothing_heavy():
    code = "import sys; from nocbench.cli import main; main(['--help']); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True)
    assert all(name in done.stdout for name in COMMANDS)
    assert not {"pydantic", "numpy", "openai", "anthropic", "matplotlib", "yaml"} & set(done.stderr.split())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name, capsys):
    assert main([name, "--help"]) == 0
    assert "Usage" in capsys.readouterr().out


def test_exec_prints_utf8_in_any_locale_and_lets_no_control_through(suite):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    printed, _ = start_nocbench("exec", suite, "t1", DEVICE, *COMMAND.split(), env=ascii_only).communicate()
    assert printed.decode().strip() == "端口 [bold]GE1/0/1\\x1b]0;title\\x07 مغلق"


def test_controls_are_spelled_out_in_text_and_escaped_in_json(capsys):
    assert plain("a\r\n\tb\r\x9b\u202e") == "a\n\tb\\r\\x9b\\u202e"
    print_json("\x9b\u202e\ud800")
    assert capsys.readouterr().out == '"\\u009b\\u202e\\ud800"\n'


def test_tasks_lists_the_selection(suite, capsys):
    assert [task["id"] for task in nocbench_json(capsys, "tasks", suite, "--task", "t3")[1]] == ["t3"]
    assert main(["tasks", str(suite), "--limit", "2"]) == 0
    assert capsys.readouterr().out.count("a user has no service") == 2


def test_a_file_is_an_agent_and_its_run_is_scored_again_without_the_suite(suite, tmp_path, capsys):
    (tmp_path / "[red]mine.py").write_text(f"def agent(view):\n    return {answer_to(1)!r}\n")
    assert main(["run", str(suite), "--agent", "[red]mine.py:agent"]) == 0
    table = capsys.readouterr().out
    assert "[red]mine.py:agent on suite: rca" in table
    assert "0.250 ± 0.250" in table
    assert "Trusted agent" in table
    [folder] = (tmp_path / "runs").iterdir()

    (tmp_path / "[red]mine.py").write_text("def agent(view):\n    return None\n")
    assert "agent.version was" in refusal(
        capsys, "run", suite, "--agent", "[red]mine.py:agent", "--out", folder
    )
    (suite / "tasks.jsonl").unlink()
    assert main(["score", str(folder)]) == 0
    assert capsys.readouterr().out == table
    assert len(nocbench_json(capsys, "score", folder, "--task", "t1")[1]["episodes"]) == 1


def test_the_template_and_the_skill_are_used_and_recorded(suite, tmp_path, capsys):
    (tmp_path / "prompt.txt").write_text("Solve: {question}")
    (tmp_path / "skill.md").write_text("Ports first.")
    with ModelServer(in_turn("Done.")) as server:
        model = ("--agent", "openai/m", "--base-url", server.url.replace("//", "//me:password@"))
        files = ("--prompt-template", "prompt.txt", "--skill", "skill.md", "--out", "run")
        nocbench_json(capsys, "run", suite, "--task", "t1", *model, *files)
    assert server.requests[0].prompt.startswith("<skill>\nPorts first.\n</skill>\n\nSolve: Ticket 1")
    settings = json.loads((tmp_path / "run/run.json").read_text())["settings"]
    assert (settings["episode"]["prompt_template"], settings["episode"]["skill"]) == (
        "Solve: {question}",
        "Ports first.",
    )
    assert settings["agent"]["settings"]["base_url"] == server.url


def test_answers_are_scored_with_no_figure_for_what_is_unknown(suite, tmp_path, capsys):
    (tmp_path / "team.csv").write_text(f"id,answer\nt1,{answer_to(1)}\n")
    status, printed = nocbench_json(capsys, "score", suite, "--answers", "team.csv")
    [row] = printed["results"]
    assert (status, row["agent"], row["metrics"]["accuracy"]["mean"]) == (0, "team", 0.25)
    assert not {"tokens", "tool_calls", "evidence_f1"} & set(row["metrics"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run nowhere", "no suite 'nowhere'"),
        ("run suite/devices_outputs", "this is not a suite"),
        ("run suite --agent gpt", "openai/MODEL"),
        ("run suite --agent baseline/nothing", "baseline/silent"),
        ("run suite --agent baseline/silent --temperature 1", "--temperature does not apply"),
        ("run suite --agent missing.py:agent", "no such file"),
        ("run suite --agent broken.py:agent", "ZeroDivisionError: division by zero (broken.py, line 2)"),
        ("run suite --agent baseline/silent --repeats 0", "1 or more"),
        ("run suite --agent baseline/silent --concurrency 0", "1 or more"),
        ("run suite --agent baseline/silent --out suite", "not a run"),
        ("run suite --prompt-template broken.py", "broken.py: the prompt template has no {question}"),
        ("run suite --extra-body 7", "not a JSON object"),
        ("run suite --tickets blind", "no option 'tickets'"),
        ("run suite --repeats many", "--repeats"),
        ("score suite", "--answers"),
        ("exec suite t9 SW1 ping", "no task 't9'"),
        ("exec suite t1 SW9 ping", "Its devices: SW1"),
    ],
)
def test_bad_usage_is_explained_and_starts_no_run(suite, tmp_path, capsys, arguments, words):
    (tmp_path / "broken.py").write_text("x = 1\nx / 0\n")
    assert words in refusal(capsys, *arguments.split())
    assert not (tmp_path / "runs").exists()
