"""Tables, as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_FILE_BYTES
from nocbench.core.reading.text import read_text

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs"}
_HEADER_WITHIN = 20  # rows that are not blank

Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Where the row starts, counted from 1."""
    cells: Mapping[str, str]
    """By the caller's names for the columns. An optional column that the table lacks is absent."""


@dataclass(frozen=True, slots=True)
class Table:
    headers: Mapping[str, str]
    """For each column found, its header as the file spells it."""
    rows: Sequence[Row]


def header_key(header: str) -> str:
    """`Track B`, `track_b` and ` TRACKB ` are one header."""
    return re.sub(r"[\s_\-]+", "", header).casefold()


def read_table(path: Path | str, columns: Columns, *, optional: Collection[str] = ()) -> Table:
    """Read the named columns of a CSV file. `columns` gives, for each name, the headers that it may have.

    The header is the first row that holds every required column, which also settles the separator.
    """
    text = read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    required = {name: headers for name, headers in columns.items() if name not in optional}
    separator, start, header = _find_header(text, required, path)
    positions = _positions(header, columns, path, start)
    rows = []
    for line, cells in _records(text, separator, path, after=start):
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"the row has {len(cells)} cells, and the header {len(header)}",
                file=path,
                place=f"line {line}",
                cure=f"Put double quotes round a cell that holds {_SEPARATORS[separator]}.",
            )
        cells += [""] * (len(header) - len(cells))
        rows.append(Row(line, {name: cells[index].strip() for name, index in positions.items()}))
    return Table({name: header[index].strip() for name, index in positions.items()}, rows)


def _records(text: str, separator: str, file: Path | str, after: int = 0) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank and start below line `after`, each with its first line."""
    # A quote that is never closed swallows the rest of the file, and this extra blank row with it.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
    last = text.count("\n") + 2
    line = 1
    for cells in reader:
        if cells and reader.line_num == last:
            cure = 'Close it, and write a quote inside a cell as "".'
            raise InputError("a double quote is never closed", file=file, place=f"line {line}", cure=cure)
        if line > after and any(cell.strip() for cell in cells):
            yield line, cells
        line = reader.line_num + 1


def _find_header(text: str, required: Columns, file: Path | str) -> tuple[str, int, list[str]]:
    wanted = [set(map(header_key, headers)) for headers in required.values()]
    candidates = []
    for separator in _SEPARATORS:
        try:
            for line, cells in islice(_records(text, separator, file), _HEADER_WITHIN):
                keys = set(map(header_key, cells))
                candidates.append((sum(bool(keys & names) for names in wanted), line, separator, cells))
        except InputError:
            continue  # with the right separator it is raised again, when the rows are read
    if candidates:
        found, line, separator, cells = min(candidates, key=lambda row: (-row[0], row[1], -len(row[3])))
        if found == len(wanted):
            return separator, line, cells
        problem = f"the header is missing or incomplete: the nearest row has {str(cells)[1:-1][:200]}"
    else:
        problem, line = "there is no table in the file", 1
    expected = "; ".join(" or ".join(headers) for headers in required.values())
    raise InputError(problem, file=file, place=f"line {line}", cure=f"It needs these columns: {expected}.")


def _positions(header: list[str], columns: Columns, file: Path | str, line: int) -> dict[str, int]:
    positions = {}
    for name, headers in columns.items():
        keys = set(map(header_key, headers))
        found = [index for index, cell in enumerate(header) if header_key(cell) in keys]
        if len(found) > 1:
            both = " and ".join(repr(header[index]) for index in found)
            problem = f"the columns {both} could each be the {name}"
            raise InputError(problem, file=file, place=f"line {line}", cure="Rename or remove all but one.")
        if found:
            positions[name] = found[0]
    return positions
