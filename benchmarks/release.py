"""Commit 66f7af3 beside today's source. Both are compiled first, as an install would leave them."""

import compileall
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.commands import Cost, cost_of
from benchmarks.ratio import UnavailableError

COMMIT = "66f7af3"
_ROOT = Path(__file__).parents[1]


def sources_in(scratch: Path) -> tuple[Path, Path]:
    """The release's source, which comes from the git history into this folder, and today's."""
    archive = scratch / "old.tar"
    if subprocess.run(["git", "archive", "-o", archive, COMMIT, "src"], cwd=_ROOT).returncode:
        raise UnavailableError(f"it needs a git clone that has commit {COMMIT}")
    shutil.unpack_archive(archive, scratch)
    sources = scratch / "src", _ROOT / "src"
    for source in sources:
        compileall.compile_dir(source, quiet=1)
    return sources


def program_on(source: Path, program: str, *arguments: object) -> Cost:
    """In a fresh process. The program may use `sys`."""
    return cost_of(
        sys.executable, "-c", f"import sys; sys.path.insert(0, {str(source)!r})\n{program}", *arguments
    )


def command_on(source: Path, *arguments: object) -> Cost:
    return program_on(source, "from nocbench.cli import main; sys.exit(main())", *arguments)
