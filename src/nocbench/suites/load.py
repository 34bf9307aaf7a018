"""Find a suite by its name or its path."""

import inspect
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from nocbench.core.errors import InputError
from nocbench.core.lazy import resolve
from nocbench.core.levels import check_level
from nocbench.core.suite import Suite
from nocbench.core.suite_file import is_suite_file, read_suite_file
from nocbench.network.model.memory import collector_paused

SPLITS = ("train", "test")

# name: loader(**options)
NAMED: dict[str, str] = {
    # Built-in and fetched suites.
    "ran": "nocbench.tasks.ran.suite:load_built_in",
    "ran-repair": "nocbench.tasks.ran_repair.suite:load_built_in",
    "repair": "nocbench.tasks.repair.suite:load_built_in",
    "ip": "nocbench.tasks.diagnosis.suite:load_built_in",
    "incident": "nocbench.tasks.incident.suite:load_built_in",
    "change": "nocbench.tasks.change.suite:load_built_in",
    "telcoagent": "nocbench.tasks.ran.release.suite:load_fetched",
}

# name: loader(task id), where that is much quicker than loading the whole
_ONE_TASK = {
    "ip": "nocbench.tasks.diagnosis.suite:one_built_in_task",
    "repair": "nocbench.tasks.repair.suite:one_built_in_task",
}

# (what a user would call it, test(path), loader(path, **options)); the first test that holds decides
ON_DISK: list[tuple[str, str, str]] = [
    (
        "a recorded suite (tasks.jsonl, tasks.json or test.json)",
        "nocbench.tasks.recorded.suite:is_recorded",
        "nocbench.tasks.recorded.suite:load_recorded",
    ),
    (
        "a folder that `generate ran --layout release` wrote",
        "nocbench.tasks.ran.release.writer:is_written",
        "nocbench.tasks.ran.release.writer:load_written",
    ),
    (
        "a checkout of the TelcoAgent release",
        "nocbench.tasks.ran.release.suite:is_release",
        "nocbench.tasks.ran.release.suite:load_release",
    ),
]

# the generator that a suite's file names: loader(path, SuiteFile, **options)
SAVED: dict[str, str] = {
    "ip": "nocbench.tasks.diagnosis.suite:load_saved",
    # One for each generator.
    "ran": "nocbench.tasks.ran.suite:load_saved",
    "ran-repair": "nocbench.tasks.ran_repair.suite:load_saved",
    "repair": "nocbench.tasks.repair.suite:load_saved",
    "incident": "nocbench.tasks.incident.suite:load_saved",
    "change": "nocbench.tasks.change.suite:load_saved",
}

# name: generator(seed=, count=, split=, mapper=, **difficulty)
GENERATORS: dict[str, str] = {
    "ip": "nocbench.tasks.diagnosis.generator:generate",
    # One for each built-in suite.
    "ran": "nocbench.tasks.ran.generator:generate",
    "ran-repair": "nocbench.tasks.ran_repair.generator:generate",
    "repair": "nocbench.tasks.repair.generator:generate",
    "incident": "nocbench.tasks.incident.generator:generate",
    "change": "nocbench.tasks.change.generator:generate",
}


@collector_paused()
def load_suite(suite: str | PathLike[str], **options: Any) -> Suite:
    """A suite by its name or its path. A folder that holds a suite wins over a built-in suite of its name.

    An option that is None is left at the suite's default.
    """
    path = Path(suite).expanduser()
    if isinstance(suite, str) and suite in NAMED and not _holds_a_suite(path):
        return _call(resolve(NAMED[suite]), suite, options)
    if not path.exists():
        names = ", ".join(NAMED)
        raise InputError(f"there is no suite {str(suite)!r}", cure=f"Give a path, or one of: {names}.")
    if (path / "run.json").is_file():
        raise InputError("this is a run, not a suite", file=path, cure="Score it with: nocbench score RUN")
    if is_suite_file(path):
        return _load_saved(path, options)
    for _, test, loader in ON_DISK:
        if resolve(test)(path):
            loaded = _call(resolve(loader), str(path), options, path)
            loaded.source = loaded.source or path.resolve()
            return loaded
    expected = "; ".join(description for description, _, _ in ON_DISK)
    raise InputError(
        "this is not a suite", file=path, cure=f"Give one of: a file that `generate` wrote; {expected}."
    )


def load_for_task(suite: str, task_id: str) -> Suite:
    """A suite that has this task, if any has. It may lack the others."""
    if suite in _ONE_TASK and not _holds_a_suite(Path(suite)):
        part: Suite | None = resolve(_ONE_TASK[suite])(task_id)
        if part:
            return part
    return load_suite(suite)


def _holds_a_suite(folder: Path) -> bool:
    is_other = not folder.is_dir() or (folder / "run.json").is_file()
    return not is_other and any(resolve(test)(folder) for _, test, _ in ON_DISK)


def _load_saved(path: Path, options: dict[str, Any]) -> Suite:
    stored = read_suite_file(path)
    if stored.generator not in SAVED:
        cure = f"This version knows: {', '.join(SAVED)}. Upgrade nocbench if a newer one wrote the file."
        raise InputError(f"there is no generator {stored.generator[:40]!r}", file=path, cure=cure)
    loaded = _call(resolve(SAVED[stored.generator]), str(path), options, path, stored)
    loaded.source = path.resolve()
    return loaded


def generate(name: str, *, seed: int, count: int, **options: Any) -> Suite:
    """A new suite of `count` tasks. The same seed and options give the same suite."""
    if name not in GENERATORS:
        raise InputError(f"there is no generator {name!r}", cure=f"Choose from: {', '.join(GENERATORS)}.")
    if count < 1:
        raise InputError(f"the count is {count}", cure="Give 1 or more.")
    if options.get("split") not in (None, *SPLITS):
        raise InputError(f"there is no split {options['split']!r}", cure=f"Choose from: {', '.join(SPLITS)}.")
    check_level(options.get("level"))
    return _call(resolve(GENERATORS[name]), name, {"seed": seed, "count": count, **options})


def _call(loader: Callable[..., Suite], name: str, options: dict[str, Any], *source: object) -> Suite:
    given = {key: value for key, value in options.items() if value is not None}
    parameters = inspect.signature(loader).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not takes_any and (unknown := [key for key in given if key not in parameters]):
        raise InputError(f"the suite {name} has no option {unknown[0]!r}", cure="Leave it out.")
    return loader(*source, **given)
