"""Tables name their entries as text, so that only the entry in use is imported."""

from importlib import import_module
from typing import Any


def resolve(reference: str) -> Any:
    """The object that `package.module:name` stands for."""
    module, _, name = reference.partition(":")
    return getattr(import_module(module), name)
