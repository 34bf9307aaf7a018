"""A folder of tasks and captured output, as a suite."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from nocbench.core.errors import InputError
from nocbench.core.kind import Kind
from nocbench.core.lazy import resolve
from nocbench.core.limits import MAX_DEVICES
from nocbench.core.reading import read_json
from nocbench.core.suite import Suite
from nocbench.core.task import Json, Task
from nocbench.network.captures import EVERY_TASK, OUTPUTS, entries, folders, read_bytes, read_capture
from nocbench.network.commands.world import Denials, DeviceWorld
from nocbench.tasks.recorded import files
from nocbench.tasks.recorded.files import DEVICES, LIMITS, CaptureFile
from nocbench.tasks.recorded.network import infer_vendor, is_lldp, neighbours
from nocbench.tasks.recorded.replay import RecordedBackend, RecordedWorld
from nocbench.tasks.recorded.shapes import Devices, Limits, Withheld, check
from nocbench.tasks.recorded.tasks import read_tasks

_CHALLENGE_TASKS, _CHALLENGE_DATA = "test.json", "data"  # it ships data/Phase_1/test.json
TASK_FILES = ("tasks.jsonl", "tasks.json", _CHALLENGE_TASKS)


def is_recorded(path: Path) -> bool:
    return _task_file(path) is not None


def load_recorded(path: Path) -> "RecordedSuite":
    """`path` is the suite's folder or its file of tasks."""
    file = _task_file(path)
    if file is None:
        raise InputError("there are no tasks here", file=path, cure=f"Add one of: {', '.join(TASK_FILES)}.")
    return RecordedSuite(file)


def _task_file(path: Path) -> Path | None:
    candidates = [path] if path.name in TASK_FILES else [path / name for name in TASK_FILES]
    phases = sorted(path.glob(f"{_CHALLENGE_DATA}/*/{_CHALLENGE_TASKS}"))  # the captures are the first's
    return next((file for file in (*candidates, *phases) if file.is_file()), None)


def _root_of(task_file: Path) -> Path:
    """The folder of the captures and limits, which the challenge keeps two folders above its tasks."""
    folder = task_file.parent
    nested = task_file.name == _CHALLENGE_TASKS and folder.parent.name == _CHALLENGE_DATA
    beside = any((folder / name).exists() for name in (OUTPUTS, DEVICES, LIMITS))
    return folder.parent.parent if nested and not beside else folder


class RecordedSuite(Suite):
    def __init__(self, task_file: Path) -> None:
        self._task_file = task_file.parent.resolve() / task_file.name
        self._root = root = _root_of(self._task_file)
        tasks = read_tasks(task_file)
        outputs = folders(root, root).get(OUTPUTS) if (root / OUTPUTS).exists() else None
        self._scopes = folders(root, outputs) if outputs else {}
        self._folders = {scope: folders(root, folder) for scope, folder in self._scopes.items()}
        self._limits = _read_limits(root / LIMITS)
        listed = _read_devices(root / DEVICES)
        common = self._network(EVERY_TASK, listed or {})
        networks = {
            task.id: self._network(task.id, _read_devices(self._scopes[task.id] / DEVICES) or listed or {})
            for task in tasks
            if task.id in self._scopes
        }
        tasks = [replace(task, shared=networks.get(task.id, common)) for task in tasks]
        phase = self._task_file.parent
        super().__init__(root.name if phase == root else f"{root.name}-{phase.name}", tasks, digest="")

    @cached_property
    def digest(self) -> str:
        """Worked out when first needed, since it reads every capture."""
        total = hashlib.sha256()
        for file in self._content():
            total.update(file.relative_to(self._root).as_posix().encode("utf-8", "replace"))
            total.update(hashlib.sha256(read_bytes(file)).digest())
        return total.hexdigest()

    def kind_of(self, task: Task) -> Kind:
        kinds: Mapping[str, Kind] = resolve(
            "nocbench.tasks.diagnosis.kinds:KINDS"
        )  # they stand above this package
        return kinds[task.kind]

    def open(self, task: Task) -> DeviceWorld:
        vendors = {name: device["vendor"] for name, device in task.shared["devices"].items()}
        if not any(self._files(task.id, device) for device in vendors):
            raise self._no_captures(task)
        backend = RecordedBackend(vendors, lambda device: self._files(task.id, device))
        return RecordedWorld(backend, _denials(backend, self._limits.get(task.id, Withheld())), task)

    def _no_captures(self, task: Task) -> InputError:
        cure = f"Add {task.id}/<device>/<command>.txt there, or only score a file of answers."
        if self._scopes:
            cure = f"Its folders are: {', '.join(list(self._scopes)[:5])}. {cure}"
        elif (self._root / f"{OUTPUTS}.zip").exists():
            cure = f"Unpack {OUTPUTS}.zip beside it."
        problem = f"there is no captured output for task {task.id}, so it cannot be run"
        return InputError(problem, file=self._root / OUTPUTS, cure=cure)

    def _device_folders(self, task_id: str) -> Iterator[tuple[str, Path]]:
        """The task's own first. The challenge's server gives `others` only to tasks that have no folder."""
        alone = self._task_file.name == _CHALLENGE_TASKS and task_id in self._folders
        for scope in [task_id] if alone else dict.fromkeys((task_id, EVERY_TASK)):
            yield from self._folders.get(scope, {}).items()

    def _files(self, task_id: str, device: str) -> list[CaptureFile]:
        return [
            file
            for name, folder in self._device_folders(task_id)
            if name.lower() == device.lower()
            for file in files.capture_files(self._root, folder)
        ]

    def _network(self, scope: str, listed: Mapping[str, Json]) -> Json:
        names: dict[str, str] = {}
        served = dict(self._device_folders(scope))
        shared = (name for name in self._folders.get(EVERY_TASK, ()) if name in served)
        for name in (*listed, *shared, *served):
            names.setdefault(name.lower(), name)
        if len(names) > MAX_DEVICES:
            raise InputError(f"it has over {MAX_DEVICES} devices", file=self._root, cure="Split the suite.")
        devices, links = {}, set()
        for name in names.values():
            captured = self._files(scope, name)
            device = listed.get(name, {})
            devices[name] = {**device, "vendor": device.get("vendor") or infer_vendor(captured)}
            for file in filter(is_lldp, captured):
                found = neighbours(read_capture(file.path), names.values()) if file.path else set()
                links |= {(min(name, other), max(name, other)) for other in found - {name}}
        return {"devices": devices, "links": [list(link) for link in sorted(links)]}

    def _content(self) -> Iterator[Path]:
        lists = [self._task_file, self._root / DEVICES, self._root / LIMITS]
        lists += [folder / DEVICES for folder in self._scopes.values()]
        yield from filter(Path.is_file, lists)
        for folder in (folder for devices in self._folders.values() for folder in devices.values()):
            yield from (Path(entry) for entry in entries(self._root, folder) if entry.is_file())


def _read_devices(file: Path) -> dict[str, Json] | None:
    if not file.exists():
        return None
    devices = check(Devices, read_json(file), file).root
    return {name: device.model_dump(exclude_none=True) for name, device in devices.items()}


def _read_limits(file: Path) -> dict[str, Withheld]:
    limits = check(Limits, read_json(file), file).root if file.exists() else {}
    if odd := [key for key in limits if not key.startswith("question_")]:
        cure = "Name each entry question_<task id>."
        raise InputError("this key names no task", file=file, place=repr(odd[0][:60]), cure=cure)
    return {key.removeprefix("question_"): withheld for key, withheld in limits.items()}


def _denials(backend: RecordedBackend, withheld: Withheld) -> Denials:
    names = {name.lower(): name for name in backend.vendors()}
    commands: dict[str, set[str]] = {}
    topics = backend.withheld_topics
    for line, devices in withheld.no_permission.items():
        for device in filter(None, (names.get(each.lower()) for each in devices)):
            commands.setdefault(device, set()).add(backend.withhold(device, line))
    for topic, devices in withheld.no_permission_topics.items():
        for device in filter(None, (names.get(each.lower()) for each in devices)):
            topics.setdefault(device, set()).add(topic)
    return Denials(commands, topics)
