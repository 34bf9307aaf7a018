"""Write tasks and their devices' output as a recorded suite."""

import hashlib
import json
import re
import shutil
import uuid
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from nocbench.core.errors import InputError, NocbenchError
from nocbench.core.task import Json, Task
from nocbench.network.captures import EVERY_TASK, OUTPUTS
from nocbench.network.commands.world import Denials
from nocbench.tasks.recorded.captures import recover
from nocbench.tasks.recorded.files import DEVICES, INDEX, LIMITS
from nocbench.tasks.recorded.shapes import FORMAT_VERSION
from nocbench.tasks.recorded.tasks import task_record

_MAX_STEM = 120  # well inside every file system's 255 bytes
_UNSAFE = re.compile(r"[^A-Za-z0-9._-]")
_FOLDER = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))\w[\w.@+-]{0,79}(?<!\.)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Recording:
    task: Task
    """Its `shared` must list the devices."""
    outputs: Mapping[str, Mapping[str, str]] | Callable[[Mapping[str, Path]], None]
    """By device, then by command. Or a function that calls `write_captures` for each device's folder."""
    denials: Denials = field(default_factory=Denials)


def write_recorded(out: Path, recordings: Iterable[Recording]) -> int:
    """Writes the whole suite or nothing, holding one recording at a time. Returns the number of tasks."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError("this exists already", file=out, cure="Name a new or empty folder.")
    out = out.resolve()
    draft = out.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        draft.mkdir(parents=True)
        count = _write_suite(draft, recordings)
        if out.exists():
            out.rmdir()
        draft.rename(out)
    except OSError as error:
        raise NocbenchError(f"{out}: cannot be written: {error.strerror}. Choose another place.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return count


def _write_suite(root: Path, recordings: Iterable[Recording]) -> int:
    records: list[Json] = []
    devices: dict[str, Json] = {}
    limits: dict[str, Json] = {}
    tasks_taken = {EVERY_TASK, DEVICES}
    for recording in recordings:
        task, denials = recording.task, recording.denials
        own = task.shared["devices"]
        folder = _new_folder(root / OUTPUTS, task.id, tasks_taken)
        _write_json(folder / DEVICES, own)  # two networks may give one name to different devices
        given, taken = recording.outputs, {EVERY_TASK, DEVICES}
        if callable(given):
            given({device: _new_folder(folder, device, taken) for device in own})
        else:
            for device, outputs in given.items():
                write_captures(_new_folder(folder, device, taken), own[device]["vendor"], outputs)
        records.append({"format_version": FORMAT_VERSION, **task_record(task)})
        devices |= {name: device for name, device in own.items() if name not in devices}
        withheld = {
            "no_permission": _by_item(denials.commands),
            "no_permission_topics": _by_item(denials.topics),
        }
        if any(withheld.values()):
            limits[f"question_{task.id}"] = withheld
    _write(root / "tasks.jsonl", "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))
    _write_json(root / DEVICES, devices)
    _write_json(root / LIMITS, limits)
    return len(records)


def _by_item(by_device: Mapping[str, Collection[str]]) -> dict[str, list[str]]:
    items = sorted({item for each in by_device.values() for item in each})
    return {item: sorted(device for device, each in by_device.items() if item in each) for item in items}


def _new_folder(parent: Path, name: str, taken: set[str]) -> Path:
    if not _FOLDER.fullmatch(name) or name.lower() in taken:
        cure = "Give tasks and devices distinct names of letters, digits, '_', '-' and '.'."
        raise InputError(f"{name[:80]!r} cannot name a folder of a recorded suite", cure=cure)
    taken.add(name.lower())
    (parent / name).mkdir(parents=True)
    return parent / name


def write_captures(folder: Path, vendor: str, outputs: Mapping[str, str]) -> None:
    taken: set[str] = set()
    exact: dict[str, str] = {}
    for command, text in outputs.items():
        stem = _stem(command)
        if stem.lower() in taken or not _FOLDER.fullmatch(stem[:8].rstrip(".")):
            stem = f"_{hashlib.sha256(command.encode('utf-8', 'replace')).hexdigest()[:12]}_{stem}"
        taken.add(stem.lower())
        _write(f"{folder}/{stem}.txt", text)
        if recover(vendor, stem)[0] != command:
            exact[f"{stem}.txt"] = command
    if exact:
        _write_json(folder / INDEX, {"format_version": FORMAT_VERSION, "commands": exact})


@lru_cache(maxsize=65536)
def _stem(command: str) -> str:
    return _UNSAFE.sub("_", command.replace("/", "-")).strip(".")[:_MAX_STEM]


def _write_json(file: Path, data: object) -> None:
    _write(file, json.dumps(data, ensure_ascii=False, indent=1) + "\n")


def _write(file: Path | str, text: str) -> None:
    with open(file, "wb") as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))
