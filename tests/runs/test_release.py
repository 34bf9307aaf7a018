import tarfile

import pytest

from tests.support.model_server import ModelServer, Say, in_turn
from tests.support.small_suite import nocbench_json


@pytest.mark.slow
def test_a_model_finishes_the_whole_release(reference_data, tmp_path, capsys):
    with tarfile.open(reference_data / "data/telcoagent-release.tar.xz") as archive:
        archive.extractall(tmp_path / "release", filter="data")
    script = in_turn(Say(calls=[("oss_query", {})]), "<intent>none</intent><summary>Nothing found.</summary>")
    with ModelServer(script, keep_requests=False) as server:
        model = ("--agent", "openai/scripted", "--base-url", server.url)
        status, printed = nocbench_json(
            capsys, "run", tmp_path / "release", *model, "--out", tmp_path / "run"
        )
    rows = [
        (row["lang"], row["statuses"]["answered"], row["metrics"]["tokens"]["mean"])
        for row in printed["results"]
    ]
    assert (status, sorted(rows)) == (0, [("ar", 1470, 220), ("en", 1470, 220)])
