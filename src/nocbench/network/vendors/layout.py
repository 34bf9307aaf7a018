"""Small helpers for laying out device text."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple


def row(widths: Sequence[int], *cells: object) -> str:
    """Cells in columns, a space at least between them. A negative width aligns right.

    A width includes the gap after the cell. Cells beyond the widths stand as they are.
    """
    return (_template(tuple(widths), len(cells)) % cells).rstrip()


@lru_cache(maxsize=4096)
def _template(widths: tuple[int, ...], cells: int) -> str:
    padded = (*widths, *[0] * cells)[:cells]
    return " ".join(f"%{-width - 1}s" if width < 0 else f"%-{max(width - 1, 0)}s" for width in padded)


def table(
    widths: Sequence[int], rows: Iterable[Sequence[object]], head: str = "", indent: int = 0
) -> list[str]:
    """`head` has the columns' titles, parted by bars."""
    return [" " * indent + row(widths, *cells) for cells in ([head.split("|"), *rows] if head else rows)]


def underlined(title: str, indent: int) -> list[str]:
    return ["", " " * indent + title, " " * indent + "-" * len(title)]


def lines(*parts: str | Iterable[str] | None) -> str:
    """Join lines and groups of lines; None is left out."""
    flat: list[str] = []
    for part in parts:
        if part is not None:
            flat += [part] if isinstance(part, str) else part
    return "\n".join(flat)


def runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """Consecutive numbers as (first, last)."""
    found: list[tuple[int, int]] = []
    for number in sorted(set(numbers)):
        if found and found[-1][1] == number - 1:
            found[-1] = (found[-1][0], number)
        else:
            found.append((number, number))
    return found


def ranges(numbers: Iterable[int], through: str = " to ", between: str = " ", shortest: int = 2) -> str:
    """`10 to 12 20`, or `10-12,20`. A run of fewer than `shortest` numbers is written out."""
    parts: list[str] = []
    for first, last in runs(numbers):
        long = last - first + 1 >= shortest
        parts += [f"{first}{through}{last}"] if long else map(str, range(first, last + 1))
    return between.join(parts)


class Span(NamedTuple):
    days: int
    hours: int
    minutes: int
    seconds: int


def span(seconds: int) -> Span:
    return Span(seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60)


def hms(seconds: int) -> str:
    """`27:03:09`: the hours do not wrap."""
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def link_local(mac: int) -> int:
    """The IPv6 address that follows from a MAC address (RFC 4291, appendix A)."""
    return 0xFE80 << 112 | (mac >> 24 ^ 0x020000) << 40 | 0xFFFE << 24 | mac & 0xFFFFFF
