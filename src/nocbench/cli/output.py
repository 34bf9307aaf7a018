"""Terminal output. Text from agents, devices and file names is shown, never obeyed."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from nocbench.core.plain import CONTROL
from nocbench.core.plain import plain as plain

if TYPE_CHECKING:  # a command that prints no table is spared the import
    from rich.console import Console

_NUMBER = re.compile(r"[-+\d.,±%/<\[\] ]*")
_WIDTH_OF_A_PIPE = 10_000  # so that a redirected table keeps each row on one line


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else _WIDTH_OF_A_PIPE
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def say(text: object = "") -> None:
    """A result, on standard output."""
    print(plain(text))


def note(text: object) -> None:
    """Progress or advice, on standard error."""
    print(plain(text), file=sys.stderr)


def warn(text: object) -> None:
    note(f"Warning: {text}")


def fail(text: object) -> None:
    note(f"Error: {text}")


def print_json(data: object) -> None:
    write_json([json.dumps(data, ensure_ascii=False, indent=2, allow_nan=False), "\n"])


def write_json(pieces: Iterable[str]) -> None:
    """Print JSON text. `json` leaves C1 controls and overrides raw, so they are escaped here."""
    for piece in pieces:
        sys.stdout.write(CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", piece))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Columns that hold only figures are aligned to the right."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    cells = [[plain(cell) for cell in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, column in enumerate(columns):
        figures = index > 0 and all(_NUMBER.fullmatch(row[index]) for row in cells)
        table.add_column(Text(plain(column)), justify="right" if figures else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    out = console()
    if title:
        out.print(Text(plain(title), style="bold"))
    out.print(table)
