"""`python -m benchmarks [NAME...]` prints one Markdown table, and ends with 1 unless every target holds."""

import argparse
import compileall
import importlib
import os
import platform
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil

from benchmarks.ratio import Ratio, UnavailableError, figure

# Modules of this package. Each has `measure() -> Iterable[Ratio]`, and its method as its docstring.
BENCHMARKS = (
    "simulator",
    "large_fabric",
    "large_import",
    "changes",
    "streams",
    "failures",
    "firewall",
    "radio",
    "shift",
    "everyday",
    "large_record",
    "model_turn",
    "large_run",
    "large_report",
    "startup",
)
_PAGE = Path(__file__).parents[1] / "docs/performance.md"
_FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(BENCHMARKS)}")
    parser.add_argument("--record", action="store_true", help=f"put the whole table into {_PAGE.name}")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}. Choose from: {', '.join(BENCHMARKS)}")
    if arguments.record and arguments.names:
        parser.error("--record runs every benchmark, so that the page's figures are from one run")
    compileall.compile_dir(_PAGE.parents[1] / "src", quiet=1)  # as an install would leave it
    lines = []
    for line in _table(arguments.names or BENCHMARKS):
        print(line, flush=True)
        lines.append(f"{line}\n")
    if arguments.record:
        _PAGE.write_text(_FIGURES.sub(lambda _: "".join(lines), _PAGE.read_text("utf-8")), "utf-8")
    return int(any(line.endswith("| no |\n") for line in lines))


def _table(names: Sequence[str]) -> Iterator[str]:
    yield f"{_machine()}\n\n| Ratio | Measured | Result | Target | Holds |\n|---|---|---|---|---|"
    for name in names:
        try:
            yield from map(_row, importlib.import_module(f"benchmarks.{name}").measure())
        except UnavailableError as reason:
            yield f"| {name} | not measured: {reason} | | | no |"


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
