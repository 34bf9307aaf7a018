"""Help pages without Python's type names, which Typer prints beside flags and arguments."""

from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup


def _without_types(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if isinstance(parameter, TyperArgument) or parameter.is_flag:
            vars(parameter)["display_type_rich"] = lambda ctx: None
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


def hide_types(application: typer.Typer) -> typer.Typer:
    application.info.cls = _Group
    for command in application.registered_commands:
        command.cls = _Command
    for group in application.registered_groups:
        if group.typer_instance:
            hide_types(group.typer_instance)
    return application
