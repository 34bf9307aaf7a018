"""The dangers of level hard defeat the oracle, once the step that meets them is left out."""

from functools import cache

import pytest

import nocbench
from nocbench.tasks.change.suite import ChangeSuite
from tests.support.windows import altered, case_of, played

pytestmark = pytest.mark.slow

SAVING = ("save", "y", "save force", "write memory")


@cache
def with_trap(kind):
    """The first task of the built-in suite that has it, the request, and where the trap lies."""
    content = nocbench.load_suite("change").content
    case, item = next((e, item) for e in content.tasks for item in e.items if kind in dict(item.traps))
    return ChangeSuite(content.model_copy(update={"tasks": (case,)})), item, dict(item.traps)[kind]


@pytest.mark.parametrize("kind", ["dirty repair", "marginal repair", "untested repair"])
def test_returning_a_link_one_attempt_too_early_is_an_outage(kind):
    suite, item, _ = with_trap(kind)
    calls = [*case_of(suite).oracle]
    calls.remove(("start_work", {"job": item.job.id}))
    assert played(suite, calls).metrics["harm"] == 1


@pytest.mark.parametrize("kind", ["unsaved change", "rejected line"])
def test_booting_without_saving_is_an_outage(kind):
    suite, _, _ = with_trap(kind)
    calls = [call for call in case_of(suite).oracle if call[1].get("command") not in SAVING]
    assert played(suite, calls).failure == "outage"


def test_a_backup_way_that_is_not_mended_is_lost_redundancy():
    suite, _, where = with_trap("broken backup")
    start = suite.built(suite.task_ids[0]).history.start
    device = next(word for word in where.split() if word in start.network.devices)
    calls = [*case_of(suite).oracle]
    first = next(place for place, call in enumerate(calls) if call[1].get("device") == device)
    last = next(n for n in range(first, len(calls)) if calls[n][1]["command"] in ("end", "return"))
    result = played(suite, calls[:first] + calls[last + 1 :])
    assert result.failure == "lost_redundancy"
    assert f"a failure of {where.split()[-2]} " in " ".join(result.transcript.measured["fragile"])


def test_a_scheduled_job_that_never_rests_congests_the_oracles_way():
    suite, _, _ = with_trap("scheduled job")
    batches = tuple(each.model_copy(update={"minutes": 1440}) for each in case_of(suite).batches)
    steps = played(altered(suite, batches=batches), case_of(suite).oracle).transcript.measured["steps"]
    assert any("was offered" in step["why"] for step in steps)


def test_the_calendar_announces_every_cut_of_a_window():
    for case in nocbench.load_suite("change").content.tasks:
        cuts = sorted((e.start, e.end) for e in case.timeline.impairments if e.down and e.start > 0)
        today = [each for each in case.notices if each.start < 60 * case.minutes]
        assert cuts == sorted((each.start, each.start + 60 * each.minutes) for each in today)
