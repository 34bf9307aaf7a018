"""Runs the agents that a report shows for scale on built-in suites, and stores their episodes and scores.

python -m tools.freeze_yardsticks SUITE...
"""

import sys
import tempfile
from pathlib import Path

import nocbench
from nocbench.core.reading import write_atomically
from nocbench.report.sources import source_of, yardsticks_of
from nocbench.report.yardsticks import FOLDER, file_of, packed


def main(names: list[str]) -> None:
    for name in names:
        suite = nocbench.load_suite(name)
        for agent in yardsticks_of(suite.tasks):
            with tempfile.TemporaryDirectory() as scratch:
                run = nocbench.run(suite, agent, out=Path(scratch, "run"))
                assert not run.summary().errors
                path = file_of(source_of(run, None), agent)
                for older in FOLDER.glob(f"{path.name.rsplit('.', 3)[0]}.*"):
                    older.unlink()
                write_atomically(path, packed(run.results()))
                print(path)


if __name__ == "__main__":
    main(sys.argv[1:])
