"""Tasks from streams, beside commit 66f7af3, as a trainer asks for them.

Each stream runs with its defaults in a fresh process, through `Environments`. A figure is the mean CPU time
of `reset` over the indices from 1 on; task 0 comes with the imports and is not counted. A few tasks take ten
times as long as most, so the mean needs dozens.

The release gives each task a network of its own, as today's default does. The release's default also had the
reference agent solve each task, which today takes `reviewed=True`, so that has rows too.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.ratio import Ratio
from benchmarks.release import COMMIT, program_on, sources_in

_SEED = 7001
_TASKS = {"ip": 72, "repair": 24}
_NEWER, _NEWER_TASKS = ("incident", "change", "ran-repair"), 12
_RESETS = """
import json, time
import nocbench
name, count, settings = json.loads(sys.argv[1])
environment = nocbench.Environments(nocbench.TaskStream(name, **settings))()
started = time.process_time()
prompts = {environment.reset(index=index) for index in range(1, count + 1)}
print(1000 * (time.process_time() - started) / count)
assert len(prompts) > count / 2
"""


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as scratch:
        release, today = sources_in(Path(scratch))
        then = {name: _ms_for_a_task(release, name, count) for name, count in _TASKS.items()}
    for name, count in _TASKS.items():
        for words, settings in ("", {}), (" with `reviewed=True`", {"reviewed": True}):
            row = f"CPU for a task of the stream `{name}`: {COMMIT} / today{words}"
            yield Ratio(row, then[name], _ms_for_a_task(today, name, count, **settings), "ms", at_least=10)
    for name in _NEWER:
        row = f"CPU for a task: the stream `{name}` at `medium` / `ip` at {COMMIT}"
        yield Ratio(
            row, _ms_for_a_task(today, name, _NEWER_TASKS, level="medium"), then["ip"], "ms", at_most=3
        )


def _ms_for_a_task(source: Path, name: str, count: int, **settings: object) -> float:
    return float(program_on(source, _RESETS, json.dumps([name, count, {"seed": _SEED, **settings}])).stdout)
