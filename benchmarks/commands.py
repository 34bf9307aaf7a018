"""The cost of a whole command, as the operating system counts it."""

import os
import subprocess
import sys
from dataclasses import dataclass

NOCBENCH = (sys.executable, "-m", "nocbench")

# A child's peak memory starts at that of its parent, so the parent is this small program and not ourselves.
_METER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
sys.exit(bool(status))
"""


@dataclass(frozen=True, slots=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mib: float
    stdout: str


def cost_of(*command: object) -> Cost:
    """Runs the command, which must succeed, without the user's model keys."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("OPENAI_", "ANTHROPIC_"))
    }
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", _METER, *map(str, command)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env=environment | {"OPENAI_API_KEY": "none"},
    )
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}{done.stdout[:4000]}")
    wall_s, cpu_s, peak = map(float, done.stderr.split()[-3:])
    return Cost(wall_s, cpu_s, peak / (2**20 if sys.platform == "darwin" else 2**10), done.stdout)
