"""Checks on values that were read from a file."""

import difflib
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from nocbench.core.errors import InputError

if TYPE_CHECKING:
    from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound="BaseModel")
KeyPath = Sequence[str | int]

_WHOLE_NUMBER = re.compile(r"(-?[0-9]+)\.0+")


def normalise_id(value: object, *, file: Path | str = "", place: str = "") -> str:
    """7, "7", 7.0, "7.0" and " 7 " are all the id "7". Leading zeros are kept."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
        cure = "Give a whole number or a text."
        raise InputError(f"{_short(value)} is not an id", file=file, place=place, cure=cure)
    text = str(value).strip()
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def validate(model: type[Model], data: object, *, file: Path | str, place: str = "") -> Model:
    """`model.model_validate`, failing with an InputError. For YAML, see `YamlDocument.validate`."""
    from pydantic import ValidationError

    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise validation_error(error, file=file, place=place) from None


def validation_error(
    error: "ValidationError",
    *,
    file: Path | str,
    place: str = "",
    line_of: Callable[[KeyPath], int] | None = None,
) -> InputError:
    """The first problem that pydantic found, with its line (if `line_of` is given), field and cure."""
    problems: list[Any] = error.errors(include_url=False)
    # A misspelt key is both unknown and missing, and the unknown one has the line to mend.
    first = next((found for found in problems if found["type"] == "extra_forbidden"), problems[0])
    path = first["loc"]
    problem, cure = _explain(first, problems)
    if len(problems) > 1:
        cure += f" ({len(problems)} problems in all.)"
    parts = (place, f"line {line_of(path)}" if line_of else "", f"field {dotted(path)}" if path else "")
    return InputError(problem, file=file, place=", ".join(filter(None, parts)), cure=cure)


def dotted(path: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")


def _explain(found: Any, problems: list[Any]) -> tuple[str, str]:
    path, given = found["loc"], found.get("input")
    if found["type"] == "missing":
        keys = f" The keys found: {', '.join(map(str, list(given)[:20]))}." if isinstance(given, dict) else ""
        return "it is missing", f"Add {path[-1]!r}.{keys if given else ''}"
    if found["type"] == "extra_forbidden":
        siblings = [other for other in problems if other["loc"][:-1] == path[:-1]]
        missing = [str(other["loc"][-1]) for other in siblings if other["type"] == "missing"]
        close = difflib.get_close_matches(str(path[-1]), missing, n=1)
        return "there is no such field", f"Did you mean {close[0]!r}?" if close else "Remove or respell it."
    if found["type"] in ("value_error", "assertion_error"):
        return found["msg"].split(", ", 1)[-1], "Change the value."
    wanted = "Input should be a mapping of keys to values" if found["type"] == "model_type" else found["msg"]
    return f"{_short(given)} does not fit", f"{wanted.replace('Input should', 'It should').rstrip('.')}."


def _short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
