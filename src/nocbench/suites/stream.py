"""An endless, seeded supply of generated tasks."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Any

from nocbench.core.episode import Episode, EpisodeOptions
from nocbench.core.errors import InputError
from nocbench.core.suite import Suite
from nocbench.suites.load import SPLITS, generate


class TaskStream:
    """Task N depends only on the name, the seed, the split, the difficulty and N.

    The generators keep the splits apart: they share no network or blueprint, and `train` shares none with a
    built-in suite.
    """

    def __init__(self, name: str, *, seed: int, split: str = "train", **difficulty: Any) -> None:
        if split not in SPLITS:
            raise InputError(f"there is no split {split!r}", cure=f"Choose from: {', '.join(SPLITS)}.")
        self.name, self.seed, self.split, self.difficulty = name, seed, split, difficulty

    def start(self, index: int, *, options: EpisodeOptions | None = None) -> Episode:
        digest = hashlib.sha256(f"{self.seed}:{index}".encode()).digest()
        settings = tuple(
            (key, tuple(value) if isinstance(value, list) else value)
            for key, value in self.difficulty.items()
        )
        suite = _generated(self.name, int.from_bytes(digest[:6]), self.split, settings)
        versions = [task for task in suite.tasks if not task.twin_of]  # one for each language
        task = versions[int.from_bytes(digest[6:]) % len(versions)]
        return suite.start(task.id, task.lang, options=options)

    def __iter__(self) -> Iterator[Episode]:
        return map(self.start, count())

    def __repr__(self) -> str:
        return f"<TaskStream {self.name}, seed {self.seed}, {self.split}>"


@lru_cache(maxsize=64)  # a trainer starts each task several times in a row
def _generated(name: str, seed: int, split: str, difficulty: tuple[tuple[str, Any], ...]) -> Suite:
    return generate(name, seed=seed, count=1, split=split, **dict(difficulty))
