"""Text from agents, devices and file names, made safe to show."""

import csv
import io
import re
from collections.abc import Iterable

# C0 and C1 controls but tab and newline; the overrides that reorder text; lone surrogates; what XML refuses.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# A spreadsheet in many locales splits a line at semicolons too.
_BEFORE_A_FORMULA = re.compile(r"(^|;)(?=\s*[-=+@＝＋－＠])")
BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads a CSV file in the local code page


def plain(text: object) -> str:
    """The text with every control character spelled out, so that it cannot drive a terminal."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text).replace("\r\n", "\n"))


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_no_formula, cells))
    return line.getvalue()


def _no_formula(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return _BEFORE_A_FORMULA.sub(r"\1'", plain(cell)) if isinstance(cell, str) else cell
