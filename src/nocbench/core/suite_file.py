"""A generated suite as one JSON file, compressed if its name ends in `.xz`."""

import hashlib
import json
import lzma
from dataclasses import dataclass, field
from pathlib import Path

from pydantic_core import from_json

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_FILE_BYTES, MIB
from nocbench.core.reading import decode_text, parse_json, read_text, write_atomically
from nocbench.core.task import Json

_MARK = "nocbench_suite"
_XZ = b"\xfd7zXZ\x00"
_END = 1024  # bytes in which the mark is looked for
_AGAIN = "Restore the file, or generate the suite again."


@dataclass(frozen=True, slots=True)
class SuiteFile:
    generator: str
    """Whose schema the content is in: `ip`, `ran` or `repair`."""
    schema: int
    content: Json
    known_digest: str = field(default="", compare=False)

    def text(self) -> str:
        data = {_MARK: self.generator, "schema": self.schema, "suite": self.content}
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False) + "\n"

    def digest(self) -> str:
        return self.known_digest or _digest(self.text().encode("utf-8", "backslashreplace"))

    def require_schema(self, newest: int, path: Path) -> None:
        if self.schema > newest:
            problem = f"the suite has schema {self.schema}, and this version reads up to {newest}"
            raise InputError(problem, file=path, place="field schema", cure="Upgrade nocbench.")


def is_suite_file(path: Path) -> bool:
    """By its mark. An archive that is too damaged to tell counts as one, and reading it says so."""
    if not path.is_file():
        return False
    if _is_archive(path):
        try:
            with lzma.open(path) as archive:
                ends = archive.read(_END)
        except (lzma.LZMAError, EOFError):
            return True
    else:
        with path.open("rb") as stream:
            ends = stream.read(_END)
            stream.seek(max(0, path.stat().st_size - _END))  # an editor may have put the mark last
            ends += stream.read()
    return f'"{_MARK}"'.encode() in ends.replace(b"\0", b"")  # the zeros are UTF-16's


def read_suite_file(path: Path) -> SuiteFile:
    data = parse_json(_text_of(path), file=path)
    for key, wanted in ((_MARK, str), ("schema", int), ("suite", dict)):
        if not isinstance(data, dict) or not isinstance(data.get(key), wanted):
            raise InputError(
                "it is missing or of the wrong type", file=path, place=f"field {key}", cure=_AGAIN
            )
    return SuiteFile(data[_MARK], data["schema"], data["suite"])


def read_built_in(path: Path) -> SuiteFile:
    """One of the package's own files. It is exactly as `write_suite_file` left it, so it needs no checks."""
    packed = lzma.decompress(path.read_bytes())
    data = from_json(packed)
    return SuiteFile(data[_MARK], data["schema"], data["suite"], _digest(packed))


def check_destination(path: Path) -> None:
    """Refuse, before the work is done, a place that no suite may be written to."""
    if path.exists() and not is_suite_file(path):
        raise InputError("this exists and is not a generated suite", file=path, cure="Choose another name.")


def write_suite_file(path: Path, suite: SuiteFile, *, replace: bool = False) -> None:
    """The same suite again is no error. Another gives way only to `replace`, and any other file never."""
    check_destination(path)
    text = suite.text()
    if path.exists():
        if read_suite_file(path).text() == text:
            return
        if not replace:
            raise InputError(
                "this holds another suite", file=path, cure="Choose another name, or add --replace."
            )
    data = text.encode("utf-8", "backslashreplace")
    write_atomically(path, lzma.compress(data) if path.suffix.lower() == ".xz" else data)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_archive(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(len(_XZ)) == _XZ


def _text_of(path: Path) -> str:
    if not _is_archive(path):
        return read_text(path)
    try:
        with lzma.open(path) as archive:
            data = archive.read(MAX_FILE_BYTES + 1)
    except (lzma.LZMAError, EOFError):
        raise InputError("the archive is damaged or cut short", file=path, cure=_AGAIN) from None
    if len(data) > MAX_FILE_BYTES:
        problem = f"unpacked, the file is over the limit of {MAX_FILE_BYTES / MIB:g} MiB"
        raise InputError(problem, file=path, cure="Generate several smaller suites.")
    return decode_text(data, file=path)
