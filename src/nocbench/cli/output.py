"""Terminal output. Text from agents, devices and file names is shown, never obeyed."""

import json
import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

# C0 and C1 controls but tab and newline; the overrides that reorder text; lone surrogates.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBER = re.compile(r"[-+\d.,±%/ ]*")
_WIDTH_OF_A_PIPE = 10_000  # so that a redirected table keeps each row on one line


def plain(text: object) -> str:
    """The text with every control character spelled out, so that it cannot drive the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text).replace("\r\n", "\n"))


def console(*, stderr: bool = False) -> Console:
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
        sys.stdout.write(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", piece))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Columns that hold only figures are aligned to the right."""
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
