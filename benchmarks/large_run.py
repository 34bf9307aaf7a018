"""A run of 30,000 episodes and its resume, beside a run of 3,000 and its resume.

Each episode has a task of its own. The agent is a function that makes one call with 5 KB of output, so the
suite, the runner, the store and the scorer are all that is measured. The resume finds a tenth of the episodes
missing. Times and peak memory are those of the whole `nocbench run --json`.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import NOCBENCH, Cost, cost_of
from benchmarks.ratio import Ratio
from tests.support import small_suite
from tests.support.lab import long_output


def measure() -> Iterator[Ratio]:
    small, large = _run_and_resume(3_000), _run_and_resume(30_000)
    for work, more, fewer in zip(("run", "resume"), large, small, strict=True):
        sides = f"of a {work}: 30,000 / 3,000 episodes"
        yield Ratio(f"Time {sides}", more.wall_s, fewer.wall_s, "s", at_most=11)
        yield Ratio(f"Peak memory {sides}", more.peak_mib, fewer.peak_mib, "MiB", at_most=2)


def _run_and_resume(episodes: int) -> tuple[Cost, Cost]:
    def run() -> Cost:
        agent = f"{small_suite.__file__}:solve"
        cost = cost_of(*NOCBENCH, "run", suite, "--agent", agent, "--out", out, "--json")
        [row] = json.loads(cost.stdout)["results"]
        assert (row["episodes"], row["metrics"]["accuracy"]["mean"]) == (episodes, 1), row
        return cost

    with tempfile.TemporaryDirectory() as scratch:
        suite, out = (
            small_suite.write_suite(Path(scratch, "suite"), episodes, long_output(105)),
            Path(scratch, "run"),
        )
        first = run()
        for path in sorted((out / "episodes").iterdir())[::10]:
            path.unlink()
        return first, run()
