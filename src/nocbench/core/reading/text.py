"""Bytes on disk to text and back."""

import contextlib
import math
import os
import re
import uuid
from collections.abc import Iterable
from pathlib import Path

from nocbench.core.errors import InputError, NocbenchError
from nocbench.core.limits import MAX_FILE_BYTES, MIB

_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32")
_NOT_TEXT = {
    b"PK\x03\x04": "a ZIP archive or a workbook",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
}
_RETURNS = re.compile(r"\r+\n?")


def read_text(path: Path | str, *, limit: int = MAX_FILE_BYTES) -> str:
    """The file's text, with `\\n` for every line ending."""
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
    return decode_text(data, file=path)


def decode_text(data: bytes, *, file: Path | str = "") -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            cure = "Unpack it, or save it as text (a table as CSV)."
            raise InputError(f"this is {what}, not text", file=file, cure=cure)
    if (text := detected_text(data)) is None:
        raise InputError("the text is neither UTF-8 nor UTF-16", file=file, cure="Save the file as UTF-8.")
    return with_plain_line_endings(text)


def detected_text(data: bytes, *other_encodings: str) -> str | None:
    from charset_normalizer import from_bytes  # a built-in suite needs none

    # Almost any bytes are valid UTF-16, but a real file has zero bytes. A threshold would refuse tables.
    allowed = ["utf_8", *(_WIDE if b"\0" in data else ()), *other_encodings]
    found = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False).best()
    return None if found is None else str(found).lstrip("\ufeff")


def with_plain_line_endings(text: str) -> str:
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
