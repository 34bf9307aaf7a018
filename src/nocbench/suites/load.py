"""Find a suite by its name or its path."""

import inspect
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from nocbench.core.errors import InputError
from nocbench.core.lazy import resolve
from nocbench.core.suite import Suite

# name: loader(**options)
NAMED: dict[str, str] = {
    # Built-in and fetched suites.
    "telcoagent": "nocbench.ran.release.suite:load_fetched",
}

# (what a user would call it, test(path), loader(path, **options)); the first test that holds decides
ON_DISK: list[tuple[str, str, str]] = [
    (
        "a recorded suite (tasks.jsonl, tasks.json or test.json)",
        "nocbench.ip.recorded.suite:is_recorded",
        "nocbench.ip.recorded.suite:load_recorded",
    ),
    (
        "a checkout of the TelcoAgent release",
        "nocbench.ran.release.suite:is_release",
        "nocbench.ran.release.suite:load_release",
    ),
]

# name: generator(seed=, count=, split=, **difficulty)
GENERATORS: dict[str, str] = {
    # One for each built-in suite.
}


def load_suite(suite: str | PathLike[str], **options: Any) -> Suite:
    """A suite by its name or its path. A name wins over a folder: write `./ip` for the folder.

    An option that is None is left at the suite's default.
    """
    if isinstance(suite, str) and suite in NAMED:
        return _call(resolve(NAMED[suite]), suite, options)
    path = Path(suite).expanduser()
    if not path.exists():
        names = ", ".join(NAMED)
        raise InputError(f"there is no suite {str(suite)!r}", cure=f"Give a path, or one of: {names}.")
    if (path / "run.json").is_file():
        raise InputError("this is a run, not a suite", file=path, cure="Score it with: nocbench score RUN")
    for _, test, loader in ON_DISK:
        if resolve(test)(path):
            loaded = _call(resolve(loader), str(path), options, path)
            loaded.source = loaded.source or path.resolve()
            return loaded
    expected = "; ".join(description for description, _, _ in ON_DISK)
    raise InputError("this is not a suite", file=path, cure=f"Give one of: {expected}.")


def generate(name: str, *, seed: int, count: int, **options: Any) -> Suite:
    """A new suite of `count` tasks. The same seed and options give the same suite."""
    if name not in GENERATORS:
        raise InputError(f"there is no generator {name!r}", cure=f"Choose from: {', '.join(GENERATORS)}.")
    return _call(resolve(GENERATORS[name]), name, {"seed": seed, "count": count, **options})


def _call(loader: Callable[..., Suite], name: str, options: dict[str, Any], *path: Path) -> Suite:
    given = {key: value for key, value in options.items() if value is not None}
    parameters = inspect.signature(loader).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not takes_any and (unknown := [key for key in given if key not in parameters]):
        raise InputError(f"the suite {name} has no option {unknown[0]!r}", cure="Leave it out.")
    return loader(*path, **given)
