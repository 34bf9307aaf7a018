"""The cost of a whole command, as the operating system counts it."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

NOCBENCH = (sys.executable, "-m", "nocbench")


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
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            env=environment | {"OPENAI_API_KEY": "none"},
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall_s = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        if process.returncode:
            raise RuntimeError(
                f"{process.args} failed:\n{stderr.read().decode()}{stdout.read(4000).decode()}"
            )
        peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(wall_s, usage.ru_utime + usage.ru_stime, peak_mib, stdout.read().decode())
