"""Pin what is new: public names, digests of the built-in suites, and the fixtures of format 1.

    python -m tools.pin

It only adds to tests/fixtures, so it cannot hide a change. A digest that differs needs a new version.
"""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from tests.compatibility import digests, stored, surface

_SURFACE_HEADER = (
    "# All that is public. `make pins` adds lines; none may be removed. See docs/compatibility.md."
)
_DIGESTS_HEADER = "# `make pins` adds lines for new versions; none may be changed. See docs/compatibility.md."


def append(file: Path, header: str, lines: Iterable[str]) -> None:
    new = list(lines)
    old = file.read_text(encoding="utf-8") if file.exists() else f"{header}\n"
    file.write_text(old + "".join(f"{line}\n" for line in new), encoding="utf-8", newline="\n")
    print(f"{file.name}: {len(new)} lines added", flush=True)


def pin_surface() -> list[str]:
    pinned, current = surface.pinned_surface(), surface.surface()
    append(surface.LISTING, _SURFACE_HEADER, (line for line in current if line not in pinned))
    return [f"gone: {line}" for line in pinned if line not in current]


def pin_digests() -> list[str]:
    pinned, current = digests.pinned_digests(), {}
    for suite in map(digests.built_in, digests.SUITES):
        current |= digests.of_tasks(suite) | digests.of_sampled_output(suite) | digests.of_all_output(suite)
    append(digests.PINS, _DIGESTS_HEADER, (f"{key} {current[key]}" for key in current if key not in pinned))
    return [f"changed: {key}" for key, value in current.items() if pinned.get(key, value) != value]


def write_missing_fixtures() -> None:
    if not stored.FORMAT_1.exists():
        with tempfile.TemporaryDirectory(dir=stored.FORMAT_1.parent) as draft:
            stored.write_fixtures(Path(draft, "all"))
            Path(draft, "all").rename(stored.FORMAT_1)
        print(f"{stored.FORMAT_1.name}: written", flush=True)


def main() -> None:
    write_missing_fixtures()
    if problems := pin_surface() + pin_digests():
        sys.exit("\n".join([*problems, "Undo the change, or raise a version: see docs/compatibility.md."]))


if __name__ == "__main__":
    main()
