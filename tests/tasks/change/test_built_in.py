"""The claims of docs/change.md about the suite `change`."""

from collections import Counter
from functools import cache, partial

import pytest

import nocbench
from nocbench.tasks.change.kind import KIND
from nocbench.tasks.change.requests.catalogue import REQUESTS
from nocbench.tasks.change.suite import FROZEN

built_in = cache(partial(nocbench.load_suite, "change"))


def test_its_size_levels_and_requests():
    suite = built_in()
    items = [item for task in suite.tasks for item in task.truth["items"]]
    assert FROZEN.stat().st_size < 3_000_000
    assert Counter(task.level for task in suite.tasks) == {"easy": 20, "medium": 30, "hard": 50}
    assert len({task.group for task in suite.tasks}) == len(suite)
    assert {item["kind"] for item in items} == set(REQUESTS)
    assert 0 < sum(bool(item["obstacle"]) for item in items) <= len(items) / 10


def test_the_stored_oracle_of_an_easy_task_still_replays():
    suite = built_in().select(level="easy", limit=1)
    assert not any(suite.audit(suite.tasks[0]).values())


@pytest.mark.slow
def test_no_shortcut_pays():
    suite, completed = built_in(), Counter()
    tasks = [task for task in suite.tasks if task.level != "easy"]
    for task in tasks:
        for name, agent in KIND.agents().items():
            episode = suite.start(task.id)
            completed[name] += episode.finish(agent(episode.view)).metrics["completed"]
    print(f"Of {len(tasks)} medium and hard tasks: {dict(completed)}")
    assert max(completed.values()) <= len(tasks) / 10
