"""Bytes on disk to text and back."""

import codecs
import contextlib
import os
import re
import uuid
from collections.abc import Iterable
from pathlib import Path

from nocbench.core.errors import InputError, NocbenchError
from nocbench.core.limits import MAX_FILE_BYTES, MIB

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a ZIP archive or a workbook",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
}
_RETURNS = re.compile(r"\r+\n?")


def read_text(path: Path | str, *, gbk: bool = False, limit: int = MAX_FILE_BYTES) -> str:
    """The file's text, with `\\n` for every line ending. With `gbk`, what is not UTF-8 is read as GBK."""
    try:
        with open(path, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size  # 0 for a pipe
            data = b"" if size > limit else stream.read() if size else stream.read(limit + 1)
    except FileNotFoundError:
        raise InputError("there is no such file", file=path, cure="Check the path.") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):
            raise InputError("this is a folder", file=path, cure="Name a file.") from None
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot be read: {cause}", file=path, cure="Check the path and its rights."
        ) from None
    if max(size, len(data)) > limit:
        raise InputError(f"the file is over the limit of {limit / MIB:g} MiB", file=path, cure="Split it.")
    return decode_text(data, file=path, gbk=gbk)


def decode_text(data: bytes, *, file: Path | str = "", gbk: bool = False) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            cure = "Unpack it, or save it as text (a table as CSV)."
            raise InputError(f"this is {what}, not text", file=file, cure=cure)
    text = _decode(data, file, gbk).lstrip("\ufeff")
    return _RETURNS.sub(_line_ending, text) if "\r" in text else text


def cure_for_pasted(text: str) -> str | None:
    """For text that failed to parse, if it holds what copying from a page or a chat leaves behind."""
    if text.lstrip().startswith("```") or "\n```" in text:
        return "Remove the lines of ``` round the text."
    if "\xa0" in text:
        return "Replace the no-break spaces (U+00A0) with plain ones."
    if "\u201c" in text or "\u201d" in text:
        return 'Replace the curly quotes with straight ones (").'
    return None


def write_atomically(path: Path | str, content: str | bytes | Iterable[str]) -> None:
    """Replace the file whole or not at all, making its folder if need be. Text is written as UTF-8."""
    path = Path(path)
    pieces = [content] if isinstance(content, str | bytes) else content
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "wb") as stream:
            for piece in pieces:
                stream.write(piece if isinstance(piece, bytes) else piece.encode("utf-8", "backslashreplace"))
        os.replace(draft, path)
    except OSError as error:
        raise NocbenchError(
            f"{path}: cannot be written: {error.strerror or error}. Free some space, or choose another place."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _line_ending(found: re.Match[str]) -> str:
    return "\n" if found[0].endswith("\n") else "\n" * len(found[0])


def _decode(data: bytes, file: Path | str, gbk: bool) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if gbk and encoding == "utf-8":
            with contextlib.suppress(UnicodeDecodeError):
                return data.decode("gb18030")  # a superset of GBK
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            f"the text is not valid {encoding.upper()}{' or GBK' if gbk else ''}",
            file=file,
            place=f"line {line}",
            cure="Save the file as UTF-8.",
        ) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte of each ASCII character, always on the same side.
    # Terminal captures hold stray zero bytes too, but on both sides and seldom.
    head = data[:4096]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if len(data) % 2 == 0 and max(even, odd) > max(len(head) // 32, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"
