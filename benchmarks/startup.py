"""`nocbench --help` beside the `--help` of a typer program with one empty command.

The two run in turn, so that a change in the machine's load falls on both, and the medians are compared.
"""

import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.commands import NOCBENCH, cost_of
from benchmarks.ratio import Ratio

_EMPTY = (sys.executable, "-c", "import typer; typer.run(lambda: None)")
_RUNS = 21


def measure() -> Iterator[Ratio]:
    times = [[cost_of(*program, "--help").wall_s for program in (NOCBENCH, _EMPTY)] for _ in range(_RUNS)]
    ours, empty = (1000 * median(each) for each in zip(*times, strict=True))
    yield Ratio("Time of `--help`: nocbench / an empty typer program", ours, empty, "ms", at_most=1.5)
