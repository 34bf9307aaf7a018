"""Changes to devices, kept as edits of their plain form, so that a stored task needs no fault class."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from nocbench.core.errors import InputError
from nocbench.core.reading.values import dotted
from nocbench.network.model.form.devices import change_device, write_device
from nocbench.network.model.form.mistakes import MistakeError
from nocbench.network.model.memory import collector_paused
from nocbench.network.model.migration import is_format_1, migrate_device
from nocbench.network.model.network import Network

Edit = tuple[tuple[str, ...], Any] | tuple[tuple[str, ...]]
"""A path that starts with a device's name, and its new value. Without a value, the key is removed."""
Patch = tuple[Edit, ...]


def patch_between(before: Network, after: Network) -> Patch:
    """`after` is a fork of `before`. A list is one value, so it is replaced whole."""
    return tuple(
        edit
        for name, device in after.devices.items()
        if device is not (old := before.devices[name])
        for edit in _edits((name,), write_device(old, device), write_device(device, old))
    )


def _edits(path: tuple[str, ...], before: Any, after: Any) -> Iterator[Edit]:
    if not (isinstance(before, dict) and isinstance(after, dict)):
        if before != after:
            yield path, after
        return
    for key, value in after.items():
        yield from (
            _edits((*path, str(key)), before[key], value) if key in before else [((*path, str(key)), value)]
        )
    yield from (((*path, str(key)),) for key in before if key not in after)


def migrated_patches(network: dict[str, Any], patches: Iterable[Patch]) -> list[Patch]:
    """Patches of a stored network, in today's format: each is applied to the old form, and the difference
    that it makes after migration is taken. They are applied one upon another, so all together are exact.
    """
    if not is_format_1(network):
        return list(patches)
    devices, found = dict(network["devices"]), []
    for patch in patches:
        before: dict[str, Any] = {}
        for edit in patch:
            name = _device_of(edit, devices)
            before.setdefault(name, devices[name])
            devices[name] = dict(devices[name])
            _apply(devices[name], edit)
        edits: list[Edit] = []
        for name, old in before.items():
            unpatched = network["devices"][name]
            edits += _edits((name,), migrate_device(old, unpatched), migrate_device(devices[name], unpatched))
        found.append(tuple(edits))
    return found


def devices_of(patch: Patch) -> list[str]:
    return list(dict.fromkeys(edit[0][0] if edit[0] else "" for edit in patch))


def overlap(one: Patch, other: Patch) -> bool:
    """Patches that do not overlap can be applied and undone in any combination."""
    return any(a[0][: len(b[0])] == b[0][: len(a[0])] for a in one for b in other)


@collector_paused()
def patched(network: Network, patches: Iterable[Patch]) -> Network:
    by_device: dict[str, list[Edit]] = {}
    for edit in (edit for patch in patches for edit in patch):
        by_device.setdefault(_device_of(edit, network.devices), []).append(edit)
    devices = dict(network.devices)
    for name, edits in by_device.items():
        try:
            paths = [edit[0][1:] for edit in edits]
            devices[name] = change_device(devices[name], paths, partial(_apply_all, edits))
        except MistakeError as mistake:
            raise _unfit((name, *mistake.path), mistake.problem) from None
    return replace(network, devices=devices)


def _device_of(edit: Edit, devices: Container[str]) -> str:
    if len(edit[0]) < 2 or edit[0][0] not in devices:
        raise _unfit(edit[0], "this is no setting of a device")
    return edit[0][0]


def _apply_all(edits: list[Edit], form: dict[str, Any]) -> None:
    for edit in edits:
        _apply(form, edit)


def _apply(form: dict[str, Any], edit: Edit) -> None:
    *parents, last = edit[0][1:]
    for key in parents:
        part = form.get(_key(form, key), {})
        if not isinstance(part, dict):
            raise _unfit(edit[0], f"{key} has no parts")
        form[_key(form, key)] = part = dict(part)  # it may be an earlier edit's value
        form = part
    if len(edit) == 1:
        form.pop(_key(form, last), None)
    else:
        form[_key(form, last)] = edit[1]


def _key(form: dict[Any, Any], key: str) -> Any:
    """JSON turns the number of a VLAN into text."""
    return int(key) if key.isdecimal() and int(key) in form else key


def _unfit(path: Iterable[str | int], problem: str) -> InputError:
    return InputError(
        f"a task's change does not fit its network: {problem}",
        place=f"field {dotted(list(path))}",
        cure="Restore the suite's file, or generate it again.",
    )
