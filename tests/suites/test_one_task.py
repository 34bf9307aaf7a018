import pytest

from nocbench.core.errors import InputError
from nocbench.suites.load import load_for_task, load_suite


@pytest.mark.parametrize("name", ["ip", "repair"])
def test_one_task_is_read_as_with_the_whole_suite(name):
    whole = load_suite(name)
    for task in (whole.tasks[0], whole.tasks[-1]):
        part = load_for_task(name, task.id)
        assert part.tasks == (task,)
        assert part.content == whole.content.model_copy(
            update={
                "tasks": (whole.cases[task.id],),
                "networks": {task.group: whole.content.networks[task.group]},
            }
        )


def test_an_id_that_is_not_there_gets_the_usual_message():
    with pytest.raises(InputError, match="has no task"):
        load_for_task("repair", 'x","kind').start('x","kind')
