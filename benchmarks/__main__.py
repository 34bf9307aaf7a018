"""`python -m benchmarks [NAME...]` prints one Markdown table, and ends with 1 unless every target holds."""

import argparse
import importlib
import os
import platform
import sys
from pathlib import Path

import psutil

from benchmarks.ratio import Ratio, UnavailableError, figure

# Modules of this package. Each has `measure() -> Iterable[Ratio]`, and its method as its docstring.
BENCHMARKS = (
    "simulator",
    "large_fabric",
    "model_turn",
    "large_run",
    "large_report",
    "startup",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(BENCHMARKS)}")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}. Choose from: {', '.join(BENCHMARKS)}")
    print(
        f"{_machine()}\n\n| Ratio | Measured | Result | Target | Holds |\n|---|---|---|---|---|", flush=True
    )
    all_hold = True
    for name in names:
        try:
            for ratio in importlib.import_module(f"benchmarks.{name}").measure():
                print(_row(ratio), flush=True)
                all_hold &= ratio.holds
        except UnavailableError as reason:
            print(f"| {name} | not measured: {reason} | | | no |", flush=True)
            all_hold = False
    return 0 if all_hold else 1


def _row(ratio: Ratio) -> str:
    measured = f"{figure(ratio.first)} / {figure(ratio.second)} {ratio.unit}"
    cells = (ratio.name, measured, figure(ratio.value), ratio.target, "yes" if ratio.holds else "no")
    return f"| {' | '.join(cells)} |"


def _machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(models, platform.processor() or platform.machine())
    return (
        f"{processor}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"{platform.system()}, Python {platform.python_version()}, load {psutil.getloadavg()[0]:.1f}."
    )


if __name__ == "__main__":
    sys.exit(main())
