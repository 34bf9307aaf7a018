import pickle
from collections import Counter

import pytest

from nocbench.core.errors import InputError
from tests.support.toy_kind import ToySuite, toy_task

TASKS = [toy_task(number, category="common" if number < 20 else "rare") for number in range(24)]


def test_a_limit_spreads_over_categories_whatever_the_order():
    part = ToySuite(TASKS).select(limit=6)
    assert Counter(task.category for task in part.tasks) == {"common": 3, "rare": 3}
    assert set(ToySuite(TASKS[::-1]).select(limit=6).task_ids) == set(part.task_ids)
    assert set(part.task_ids) < set(ToySuite(TASKS).select(limit=7).task_ids)


def test_a_limit_counts_ids_and_takes_twins_last():
    suite = ToySuite([toy_task("twin", twin_of="a"), toy_task("a"), toy_task("a", lang="ar")])
    assert [task.key for task in suite.select(limit=1).tasks] == [("a", "en"), ("a", "ar")]
    assert [task.key for task in suite.select(lang="ar").tasks] == [("a", "ar")]


@pytest.mark.parametrize(
    ("selection", "words"),
    [({"tasks": [99]}, "no task '99'"), ({"kind": "ran"}, "Choose from: toy"), ({"limit": 0}, "1 or more")],
)
def test_a_selection_of_nothing_is_refused(selection, words):
    with pytest.raises(InputError, match=words):
        ToySuite(TASKS).select(**selection)


def test_a_part_can_be_pickled():
    assert (
        pickle.loads(pickle.dumps(ToySuite(TASKS).select(tasks=[3]))).start(3).finish("yes").metrics["right"]
        == 1
    )
