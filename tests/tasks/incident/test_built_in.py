"""The claims of docs/incident.md about the suite `incident`."""

from collections import Counter, defaultdict
from functools import cache, partial
from statistics import fmean

import pytest

import nocbench
from nocbench.network.designs.large import build_large
from nocbench.tasks.incident.kind import KIND
from nocbench.tasks.incident.networks import fingerprint
from nocbench.tasks.incident.suite import FROZEN

built_in = cache(partial(nocbench.load_suite, "incident"))


def test_its_size_levels_and_causes():
    suite = built_in()
    assert FROZEN.stat().st_size < 4_000_000
    assert Counter(task.level for task in suite.tasks) == {
        "easy": len(suite) // 5,
        "medium": 3 * len(suite) // 10,
        "hard": len(suite) // 2,
    }
    assert len({task.group for task in suite.tasks}) == len(suite)
    hard = suite.select(level="hard").tasks
    assert min(task.metadata["devices"] for task in hard) >= 500
    assert fmean(cause["in_configuration"] for task in hard for cause in task.truth["causes"]) <= 0.5
    assert fmean(not task.truth["causes"] for task in suite.tasks) <= 1 / 15


def test_no_two_silent_drops_could_pass_for_ports_of_one_card():
    for task in built_in().tasks:
        silent = (cause for cause in task.truth["causes"] if cause["label"] == "silent drop")
        devices = [device for cause in silent for device in dict(cause["places"])]
        assert len(devices) == len(set(devices))


@pytest.mark.parametrize("design", ["enterprise", "fabric", "metro"])
def test_the_designs_still_build_the_networks_that_it_names(design):
    """If this fails, stored suites no longer open: leave the old builder as it was, and add a new design."""
    by_size = {each.devices: each for each in built_in().content.networks.values() if each.design == design}
    for stored in by_size.values():
        assert fingerprint(build_large(design, stored.seed, stored.devices)) == stored.fingerprint


def test_the_stored_oracle_of_an_easy_task_still_replays():
    suite = built_in().select(level="easy", limit=1)
    assert not any(suite.audit(suite.tasks[0]).values())


@pytest.mark.slow
def test_no_shortcut_pays():
    suite, scores = built_in(), defaultdict(list)
    for task in suite.tasks:
        for name, agent in KIND.agents().items():
            episode = suite.start(task.id)
            scores[name].append(episode.finish(agent(episode.view)).metrics)
    means = {
        name: [fmean(each[metric] for each in own if metric in each) for metric in ("recovery", "resolved")]
        for name, own in scores.items()
    }
    print(*(f"{name}: recovery {a:.3f}, resolved {b:.3f}" for name, (a, b) in means.items()), sep="\n")
    assert means["baseline/nothing"][0] == 0
    assert {name: pair for name, pair in means.items() if pair[0] > 0.15 or pair[1] > 0.1} == {}
