"""Built-in tasks on which one rule of the reference agent decides."""

import pytest

from tests.compatibility.digests import built_in


@pytest.mark.parametrize(
    ("name", "task_id"),
    [
        pytest.param("ip", "rca-107", id="a shut link between two unseen routers is no shortcut"),
        pytest.param("repair", "repair-051", id="hot standby is mended before the policy"),
    ],
)
def test_the_reference_agent_solves(name, task_id):
    episode = built_in(name).start(task_id)
    answer = episode.kind.agents()["reference"](episode.view)
    assert episode.kind.solved(episode.finish(answer).metrics)
