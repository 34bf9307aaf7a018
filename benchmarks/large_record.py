"""`record` of one task on `fabric` at size 30, beside commit 66f7af3. Times are by the clock.

That commit generates the task, so both sides record the same one, each with all of its commands.
"""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import Cost
from benchmarks.ratio import Ratio
from benchmarks.release import COMMIT, command_on, sources_in

_SIZE = 30


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as scratch:
        sources, suite, out = sources_in(Path(scratch)), Path(scratch, "suite.json"), Path(scratch, "out")
        task = ("--design", "fabric", "--size", _SIZE, "--seed", 1, "--count", 1)
        command_on(sources[0], "generate", "ip", *task, "--out", suite)

        def record(source: Path) -> Cost:
            cost = command_on(source, "record", suite, "--out", out)
            shutil.rmtree(out)
            return cost

        old, new = map(record, sources)
    name = f"Time to `record` one task on `fabric` at size {_SIZE}: {COMMIT} / today"
    yield Ratio(name, old.wall_s, new.wall_s, "s", at_least=5)
