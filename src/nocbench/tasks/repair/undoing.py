"""Undoes what is left of a task's faults, and keeps the agent's changes."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from nocbench.network.model.device import Device

_ABSENT = object()
_KEYS = ("id", "index", "address")


def without_faults(now: Device, start: Device, mended: Device) -> Device:
    """A three-way merge. Where the agent and the undoing change one value, the agent's stays."""
    merged: Device = _merge(now, start, mended)
    return merged


def only_mends_decoys(now: Device, mended: Device, designed: Device) -> bool:
    """Whether each setting that differs from the mended device's is back at the design."""
    return without_faults(now, mended, designed) == designed


def _merge(now: Any, start: Any, mended: Any) -> Any:
    if start == mended or now == mended:
        return now
    if now == start:
        return mended
    if not type(now) is type(start) is type(mended):
        return now
    if isinstance(now, dict):
        merged = {
            key: _merge(*(each.get(key, _ABSENT) for each in (now, start, mended))) for key in now | mended
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if isinstance(now, list):
        return _merge_lists(now, start, mended)
    if is_dataclass(now) and not isinstance(now, type):
        names = (each.name for each in fields(now))
        return replace(
            now, **{n: _merge(*(getattr(each, n) for each in (now, start, mended))) for n in names}
        )
    return now


def _merge_lists(now: list[Any], start: list[Any], mended: list[Any]) -> list[Any]:
    """An entry that comes back takes its old place, since the order of rules matters."""
    own, faulty, sound = ({_key(entry): entry for entry in each} for each in (now, start, mended))
    merged = _merge(own, faulty, sound)
    entries = [entry for key, entry in merged.items() if key in own]
    for place, key in enumerate(sound):
        if key in merged and key not in own:
            entries.insert(place, merged[key])
    return entries


def _key(entry: Any) -> object:
    names = (name for name in _KEYS if is_dataclass(entry) and hasattr(entry, name))
    return next((getattr(entry, name) for name in names), repr(entry))
