"""The steps of a plan, as changes to the model, and the lines that make them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.model.services import Management
from nocbench.network.vendors.difference import commands_between
from nocbench.tasks.change.settings import Path, read, write

New = Callable[[Any], Any]
"""From a copy of a setting's value to its new one."""


@dataclass(frozen=True, eq=False)
class Edit:
    """What is typed on one device in one go."""

    device: str
    words: str
    changes: tuple[tuple[Path, New], ...]


@dataclass(frozen=True, eq=False)
class Undo:
    """Puts back what an earlier edit found."""

    edit: Edit

    @property
    def device(self) -> str:
        return self.edit.device

    @property
    def words(self) -> str:
        return f"undo: {self.edit.words}"


@dataclass(frozen=True)
class Work:
    """The request's job is started, and waited for."""

    saves: str = ""
    """The device whose configuration is saved first."""
    loses: Edit | None = None
    """What the job does to that device."""


Step = Edit | Undo | Work


def put(device: str, words: str, values: dict[Path, Any]) -> Edit:
    def constant(value: Any) -> New:
        return lambda _: deepcopy(value)

    return Edit(device, words, tuple((path, constant(value)) for path, value in values.items()))


def alter(device: str, words: str, path: Path, new: New) -> Edit:
    return Edit(device, words, ((path, new),))


def append(device: str, words: str, path: Path, *values: Any) -> Edit:
    return alter(device, words, path, lambda old: [*old, *deepcopy(values)])


def remove(device: str, words: str, path: Path, unwanted: Callable[[Any], bool]) -> Edit:
    return alter(device, words, path, lambda old: [each for each in old if not unwanted(each)])


def around(edits: Sequence[Edit], inner: Iterable[Step]) -> list[Step]:
    return [*edits, *inner, *map(Undo, reversed(edits))]


def lasting(steps: Sequence[Step]) -> list[Edit]:
    undone = [step.edit for step in steps if isinstance(step, Undo)]
    return [step for step in steps if isinstance(step, Edit) and step not in undone]


def scope_of(edits: Iterable[Edit]) -> Iterator[tuple[str, Path]]:
    return ((edit.device, path) for edit in edits for path, _ in edit.changes)


class Editor:
    """Applies steps to devices, and remembers what each edit found."""

    def __init__(self) -> None:
        self._found: dict[Edit, list[Any]] = {}

    def applied(self, device: Device, step: Edit | Undo) -> Device:
        result = device.copy()
        if isinstance(step, Undo):
            for (path, _), value in zip(step.edit.changes, self._found[step.edit], strict=True):
                write(result, path, deepcopy(value))
        else:
            self._found[step] = [read(device, path) for path, _ in step.changes]
            for path, new in step.changes:
                write(result, path, new(read(result, path)))
        return result


def edited(network: Network, steps: Iterable[Step]) -> Network:
    editor, devices = Editor(), dict(network.devices)
    for step in steps:
        if not isinstance(step, Work):
            devices[step.device] = editor.applied(devices[step.device], step)
    return replace(network, devices=devices)


def lines_between(before: Device, after: Device) -> list[str]:
    """Each line is found by printing the device, so what cannot bear on the change is left out first."""
    same = {name for name, port in before.interfaces.items() if port == after.interfaces.get(name)}
    routed = before.static_routes != after.static_routes or before.ospf != after.ospf
    idle = {
        name
        for name in same
        if (port := before.interfaces[name]).is_port
        and not (port.address and routed)
        and not any(other.startswith(f"{name}.") for other in after.interfaces)
    }
    left_out: dict[str, Any] = {
        name: empty
        for name, empty in (("management", Management(vty_acl=before.management.vty_acl)), ("bgp", None))
        if getattr(before, name) == getattr(after, name)
    }
    if before.vrfs != after.vrfs:
        left_out.pop("bgp", None)
    old, new = (
        replace(each, interfaces={k: v for k, v in each.interfaces.items() if k not in idle}, **left_out)
        for each in (before, after)
    )
    return [_sparing_kept_targets(line, after) for line in commands_between(old, new)]


def _sparing_kept_targets(line: str, after: Device) -> str:
    """H3C prints a VRF's targets in one line, whose negation would drop them all for a moment."""
    *words, last = line.split()
    if words[:2] != ["undo", "vpn-target"] or len(words) < 4:
        return line
    side = "import_targets" if last.startswith("import") else "export_targets"
    kept = {target for vrf in after.vrfs.values() for target in getattr(vrf, side)}
    return " ".join([*(word for word in words if word not in kept), last])
