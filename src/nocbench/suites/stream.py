"""An endless, seeded supply of generated tasks."""

import hashlib
from collections.abc import Iterator
from itertools import count
from typing import Any

from nocbench.core.episode import Episode, EpisodeOptions
from nocbench.core.errors import InputError
from nocbench.core.suite import Suite
from nocbench.suites.load import generate

_TASKS_ON_ONE_NETWORK = 24


class TaskStream:
    """Task N depends only on the name, the seed, the split, the difficulty and N.

    The difficulty is any option of `nocbench.generate`. The generators keep the splits apart: they share no
    network or blueprint with each other or with a built-in suite. With `share_networks`, neighbouring tasks
    of `ran-repair` are set on one network, which is tuned once.
    """

    def __init__(
        self,
        name: str,
        *,
        seed: int,
        split: str = "train",
        lang: str | None = None,
        share_networks: bool = False,
        **difficulty: Any,
    ) -> None:
        if share_networks and name != "ran-repair":
            raise InputError("only the tasks of ran-repair can share networks", cure="Leave it out.")
        self.share_networks = share_networks
        self.name, self.seed, self.split, self.lang, self.difficulty = name, seed, split, lang, difficulty
        self._latest: tuple[int, Suite] | None = None  # a trainer starts each task several times in a row
        self.suite(0)  # so that a wrong setting shows here, and not in the middle of training

    def suite(self, index: int) -> Suite:
        """Task `index` as a suite of its own."""
        latest = self._latest
        if latest is None or latest[0] != index:
            seeds = {"seed": self._draw("task", index)}
            if self.share_networks:
                seeds["network_seed"] = self._draw("networks", index // _TASKS_ON_ONE_NETWORK)
            made = generate(self.name, count=1, split=self.split, **seeds | self.difficulty)
            latest = self._latest = index, made if self.lang is None else made.select(lang=self.lang)
        return latest[1]

    def start(self, index: int, *, options: EpisodeOptions | None = None) -> Episode:
        suite = self.suite(index)
        versions = [task for task in suite.tasks if not task.twin_of] or suite.tasks  # one for each language
        task = versions[self._draw("language", index) % len(versions)]
        return suite.start(task.id, task.lang, options=options)

    def _draw(self, purpose: str, index: int) -> int:
        return int.from_bytes(hashlib.sha256(f"{purpose}:{self.seed}:{index}".encode()).digest()[:6])

    def __iter__(self) -> Iterator[Episode]:
        return map(self.start, count())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_latest": None}

    def __repr__(self) -> str:
        return f"<TaskStream {self.name}, seed {self.seed}, {self.split}>"
