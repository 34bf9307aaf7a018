"""JSON and JSON Lines."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_NESTING
from nocbench.core.reading.text import cure_for_pasted, read_text


def read_json(path: Path | str) -> Any:
    return parse_json(read_text(path), file=path)


def read_json_lines(path: Path | str) -> Iterator[tuple[int, Any]]:
    """Each value with its line number, counted from 1, parsed when it is reached. Blank lines are skipped."""
    lines = enumerate(read_text(path).split("\n"), start=1)  # splitlines() would also split at U+2028
    return ((number, parse_json(line, file=path, line=number)) for number, line in lines if line.strip())


def parse_json(text: str, *, file: Path | str = "", line: int | None = None) -> Any:
    """Refuses repeated keys and deep nesting. `line` is where the text stands in a file of JSON Lines."""
    place = f"line {line}" if line else ""
    try:
        value = json.loads(text, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        place = f"line {line or error.lineno}, column {error.colno}"
        problem = f"not valid JSON: {error.msg}" if text.strip() else "it is empty, where JSON is expected"
        cure = "Put one whole JSON value on each line." if line else "Mend the JSON there."
        cure = _json_cure(error, one_line=bool(line)) or cure
        raise InputError(problem, file=file, place=place, cure=cure) from None
    except ValueError as error:
        raise InputError(str(error).split(";")[0], file=file, place=place, cure="Mend the JSON.") from None
    except RecursionError:
        raise too_deep(file, place) from None
    if _is_too_deep(value):
        raise too_deep(file, place)
    return value


def too_deep(file: Path | str, place: str) -> InputError:
    problem = f"values are nested deeper than the limit of {MAX_NESTING} levels"
    return InputError(problem, file=file, place=place, cure="Flatten them.")


def _json_cure(error: json.JSONDecodeError, *, one_line: bool) -> str | None:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "Remove the comment: JSON has none."
    if before.endswith(",") and rest.startswith(("}", "]")):
        return "Remove the comma before the closing bracket."
    if one_line and error.doc.strip() in ("[", "{"):
        return "Put one whole JSON value on each line, or give the file the ending .json."
    return cure_for_pasted(rest[:3])


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {key[:80]!r} stands twice in one object")
            seen.add(key)
    return mapping


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        if not level:
            return False
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
    return bool(level)
