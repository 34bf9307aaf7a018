import pytest

from nocbench.cli import main
from nocbench.suites.load import NAMED
from tests.support import toy_kind
from tests.support.small_suite import nocbench_json, refusal, write_suite
from tests.support.toy_kind import ToySuite, toy_task


class Provable(ToySuite):
    def audit(self, task):
        return {"solvable": None, "no shortcut": "the ticket says yes" if task.id == "2" else None}


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    monkeypatch.setattr(toy_kind, "load", lambda: Provable([toy_task(n) for n in (1, 2, 3)]), raising=False)
    monkeypatch.setitem(NAMED, "toy", f"{toy_kind.__name__}:load")


def test_a_failed_check_is_named_and_ends_with_status_1(capsys):
    status, printed = nocbench_json(capsys, "audit", "toy")
    assert (status, printed["checks"][1]) == (1, {"check": "no shortcut", "passed": 2, "failed": 1})
    assert main(["audit", "toy"]) == 1
    assert "2 (en), no shortcut: the ticket says yes\nTasks proven: 2 of 3." in capsys.readouterr().out


def test_a_sound_selection_passes():
    assert main(["audit", "toy", "--task", "1"]) == 0


def test_a_recorded_suite_cannot_be_proven(tmp_path, capsys):
    assert "cannot be proven" in refusal(capsys, "audit", write_suite(tmp_path))
