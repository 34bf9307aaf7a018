"""Generates radio repair tasks, each on a network of its own."""

from collections.abc import Sequence
from os import PathLike
from typing import get_args

from nocbench.core.errors import InputError
from nocbench.core.levels import HARD, level_of
from nocbench.core.suite import Mapper
from nocbench.radio.propagation import Environment
from nocbench.tasks.ran_repair.builder import Order, build
from nocbench.tasks.ran_repair.cell_table import read_cells
from nocbench.tasks.ran_repair.faults import KINDS
from nocbench.tasks.ran_repair.suite import RadioRepairSuite

MAX_TASKS = 3_000
_HEALTHY_EVERY = 20


def generate(
    *,
    seed: int,
    count: int,
    split: str = "test",
    level: str | None = None,
    fault: str | Sequence[str] = (),
    environment: str | None = None,
    cells: str | PathLike[str] | None = None,
    network_seed: int | None = None,
    mapper: Mapper = map,
) -> RadioRepairSuite:
    """With one `network_seed`, the tasks of a level at one index share a network, whatever their seeds."""
    if count > MAX_TASKS:
        raise InputError(
            f"the count is over the limit of {MAX_TASKS:,}", cure="Generate several suites, or use a stream."
        )
    kinds = tuple(name for words in ([fault] if isinstance(fault, str) else fault) for name in _kinds(words))
    terrain, table = _environment(environment), None if cells is None else read_cells(cells)
    layout = (tuple(table[0]), tuple(table[1])) if table else None
    orders = []
    for index in range(count):
        its_level = level_of(level, seed, index)
        healthy = its_level != HARD and not kinds and (seed + index) % _HEALTHY_EVERY == _HEALTHY_EVERY - 1
        orders.append(
            Order(
                str(index + 1),
                f"{split}:{seed}:{index}:{its_level}",
                its_level,
                healthy,
                kinds,
                terrain,
                layout,
                None if network_seed is None else f"{split}:shared:{network_seed}:{index}:{its_level}",
            )
        )
    return RadioRepairSuite(f"ran-repair-{split}-{seed}", list(mapper(build, orders)))


def _kinds(words: str) -> list[str]:
    wanted = " ".join(words.casefold().replace("_", " ").split())
    if found := [name for name, kind in KINDS.items() if wanted in name or wanted == kind.family]:
        return found
    raise InputError(f"there is no fault {words[:40]!r}", cure=f"Choose from: {', '.join(KINDS)}.")


def _environment(name: str | None) -> Environment | None:
    known: dict[str, Environment] = {each.casefold(): each for each in get_args(Environment)}
    if name is not None and name.casefold() not in known:
        raise InputError(
            f"there is no environment {name[:40]!r}", cure=f"Choose from: {', '.join(known.values())}."
        )
    return known[name.casefold()] if name else None
