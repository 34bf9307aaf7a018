"""Lets a command take a dataclass of options as one parameter, which Typer alone cannot."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees each field of a dataclass as an option, in that parameter's place."""
    groups: dict[str, Any] = {}
    parameters: list[Parameter] = []
    for each in signature(command).parameters.values():
        if isinstance(each.annotation, type) and is_dataclass(each.annotation):
            groups[each.name] = each.annotation
            parameters += signature(each.annotation).parameters.values()
        else:
            parameters.append(each)

    @wraps(command)
    def flattened(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in signature(group).parameters})
        command(**given)

    flat = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in parameters])
    vars(flattened)["__signature__"] = flat
    flattened.__annotations__ = {each.name: each.annotation for each in parameters}
    return flattened
