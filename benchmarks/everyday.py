"""`run`, `report` and `exec` on the built-in `ip` suite, beside commit 66f7af3. Times are by the clock.

Each side takes all 253 tasks of its own version of the suite. The report is of the reference's run under
another agent's name, so it has that many calls to score and show, and must add the agents for scale with
their calls.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.ratio import Ratio
from benchmarks.release import COMMIT, command_on, program_on, sources_in

_TASK, _EXECS = "rca-001", 7
_DEVICE = """
import nocbench
call = nocbench.load_suite("ip").start(sys.argv[1]).call
names = (line.split()[0] for line in call("list_devices").splitlines())
print(next(name for name in names if "Huawei" in call("run_command", device=name, command="display version")))
"""


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as scratch:
        sources = sources_in(Path(scratch))
        sides = [(source, Path(scratch, str(number))) for number, source in enumerate(sources)]
        old, new = (command_on(source, "run", "ip", "--out", out / "run").wall_s for source, out in sides)
        yield Ratio(f"Time of `run ip` with the reference agent: {COMMIT} / today", old, new, "s", at_least=3)
        old, new = (_first_report(*side) for side in sides)
        yield Ratio(f"Time of a run's first `report`: {COMMIT} / today", old, new, "s", at_least=10)
        yield _exec(sources)


def _first_report(source: Path, out: Path) -> float:
    file = out / "run" / "run.json"
    header = json.loads(file.read_text("utf-8"))
    header["settings"]["agent"]["name"] = "mine"
    file.write_text(json.dumps(header), "utf-8")
    cost = command_on(source, "report", out / "run", "--out", out / "site")
    rows = json.loads((out / "site" / "results.json").read_text("utf-8"))["results"]
    assert {row["agent"] for row in rows} == {"mine", "reference", "baseline/guess"}
    return cost.wall_s


def _exec(sources: tuple[Path, Path]) -> Ratio:
    def once(source: Path, device: str) -> float:
        cost = command_on(source, "exec", "ip", _TASK, device, "display version")
        assert "Huawei" in cost.stdout
        return cost.wall_s

    devices = [program_on(source, _DEVICE, _TASK).stdout.strip() for source in sources]
    times = [list(map(once, sources, devices)) for _ in range(_EXECS)]
    old, new = (1000 * median(each) for each in zip(*times, strict=True))
    return Ratio(f"Time of `exec`: {COMMIT} / today", old, new, "ms", at_least=3)
