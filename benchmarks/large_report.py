"""A report on 30,000 episodes against one on 3,000.

Three agents take the same root-cause tasks, ten to a network. Each episode has two calls with 2 kB of
output. The cost is that of the whole `nocbench report` command.
"""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import NOCBENCH, Cost, cost_of
from benchmarks.ratio import Ratio
from tests.support.stored_runs import RIGHT, WRONG_DEVICE, calls, shutdown_task, store

SKILLS = (0.3, 0.5, 0.7)


def measure() -> Iterator[Ratio]:
    (small, _), (large, page_kb) = _report(3_000), _report(30_000)
    yield Ratio("CPU for a report: 30,000 / 3,000 episodes", large.cpu_s, small.cpu_s, "s", at_most=10)
    yield Ratio(
        "Memory for a report: 30,000 / 3,000 episodes", large.peak_mib, small.peak_mib, "MiB", at_most=10
    )
    yield Ratio("First page of a report on 30,000 episodes / 2 MB", page_kb, 2_000, "kB", at_most=1)


def _report(episodes: int) -> tuple[Cost, float]:
    generator, made = random.Random(0), calls(2, "GE1/0/1 up up\n" * 150)
    tasks = [shutdown_task(number, group=f"n{number // 10}") for number in range(episodes // len(SKILLS))]
    with tempfile.TemporaryDirectory() as folder:
        runs, site = [], Path(folder, "site")
        for skill in SKILLS:
            answers = (
                {"answer": RIGHT if generator.random() < skill else WRONG_DEVICE, "calls": made}
                for _ in tasks
            )
            runs.append(store(Path(folder, str(skill)), f"skill {skill}", tasks, answers))
        cost = cost_of(*NOCBENCH, "report", *runs, "--out", site)
        loaded = (site / "index.html", *site.glob("assets/site.*"))
        return cost, sum(path.stat().st_size for path in loaded) / 1000
