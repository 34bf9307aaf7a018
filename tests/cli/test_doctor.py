import json

import pytest

from nocbench.cli import main
from tests.support.outside_programs import KEY, isolate, write_program


def findings(capsys):
    assert main(["doctor", "--json"]) == 0
    printed = capsys.readouterr().out
    assert KEY not in printed
    return {each["name"]: (each["ready"], each["detail"]) for each in json.loads(printed)}


def test_what_is_missing_comes_with_its_cure(tmp_path, monkeypatch, capsys):
    (isolate(monkeypatch, tmp_path) / "bwrap").unlink(missing_ok=True)
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    found = findings(capsys)
    assert found["codex"] == (False, "Install it with: npm install -g @openai/codex")
    assert not found["bubblewrap"][0] and "--sandbox none" in found["bubblewrap"][1]
    assert [found[name][0] for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ssh")] == [True, False, True]
    assert main(["doctor"]) == 0 and "pipx install" in capsys.readouterr().out


@pytest.mark.slow
def test_a_harness_is_ready_only_if_it_starts_in_the_sandbox(tmp_path, monkeypatch, capsys):
    programs = isolate(monkeypatch, tmp_path)
    write_program(programs / "codex", "print('codex-cli 0.177.3')")
    write_program(programs / "hermes", "sys.exit(1)")
    found = findings(capsys)
    assert found["codex"] == (True, f"0.177.3, {programs / 'codex'}")
    assert (found["bubblewrap"][0], found["hermes"][0]) == (True, False)
