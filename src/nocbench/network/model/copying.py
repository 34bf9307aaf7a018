"""Deep copies of the model's records, by functions written from their fields' types."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from nocbench.network.model.addresses import Prefix

T = TypeVar("T")


class _Copiers(dict[type, Callable[[Any], Any]]):
    """By class. Written out field by field, as `dataclasses` does, they have 5 times the speed of pickle."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        values = (_expression(each.type, f"record.{each.name}") for each in fields(kind))
        self[kind] = eval(f"lambda record: kind({', '.join(values)})", {"kind": kind, "copiers": self})
        return self[kind]


_COPIERS = _Copiers()


def copied(record: T) -> T:
    """It shares with the original only what cannot change."""
    clone: T = _COPIERS[type(record)](record)
    return clone


def _expression(hint: Any, value: str) -> str:
    """Python's text for a copy of `value`."""
    if _is_constant(hint):
        return value
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _expression(parts[0], value)
    if origin in (Union, UnionType) and parts[1:] == (NoneType,):
        return f"(None if {value} is None else {_expression(parts[0], value)})"
    if origin is list:
        items = f"[{_expression(parts[0], 'each')} for each in {value}] if {value} else []"
        return f"[*{value}]" if _is_constant(parts[0]) else f"({items})"
    if origin is dict:
        items = (
            f"{{key: {_expression(parts[1], 'each')} for key, each in {value}.items()}} if {value} else {{}}"
        )
        return f"{{**{value}}}" if _is_constant(parts[1]) else f"({items})"
    if is_dataclass(hint):
        return f"copiers[type({value})]({value})"
    raise TypeError(f"a field of the model cannot have the type {hint}")


def _is_constant(hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _is_constant(parts[0])
    if origin is not None:
        return origin in (Union, UnionType, tuple) and all(map(_is_constant, parts))
    if is_dataclass(hint):
        return hint.__dataclass_params__.frozen and all(_is_constant(each.type) for each in fields(hint))  # type: ignore[union-attr]
    return hint in (..., NoneType, bool, int, str, Prefix) or issubclass(hint, Enum)
