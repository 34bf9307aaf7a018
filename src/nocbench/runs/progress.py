"""The progress of a run on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections import Counter
from datetime import timedelta
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from nocbench.core.kind import Kind
from nocbench.core.task import Task
from nocbench.core.transcript import Status, Transcript

_SECONDS_BETWEEN_LINES = 30


class RunProgress:
    def __init__(self, total: int) -> None:
        self._total = total
        self._done = self._earlier = self._errors = self._tokens = 0
        self._scored: Counter[str] = Counter()
        self._solved: dict[str, float] = {}
        self._started = self._last_line = time.monotonic()
        self._bar = Progress(
            BarColumn(bar_width=20),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=not sys.stderr.isatty(),
        )
        self._row = self._bar.add_task("", total=total)

    def __enter__(self) -> Self:
        self._earlier, self._started = self._done, time.monotonic()
        if self._earlier:
            print(f"Resuming: {self._earlier:,} of {self._total:,} episodes are finished.", file=sys.stderr)
        if not self._bar.disable:
            self.show()
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def count(self, kind: Kind, task: Task, transcript: Transcript) -> None:
        self._done += 1
        self._errors += transcript.status is Status.ERROR
        self._tokens += usage.total if (usage := transcript.usage) else 0
        if transcript.status is Status.ERROR or task.truth is None or task.twin_of:
            return
        metrics = kind.quick_metrics(task, transcript)
        if name := kind.leading_metric(metrics):
            self._scored[name] += 1
            self._solved[name] = self._solved.get(name, 0.0) + (metrics[name] or 0.0)

    def show(self) -> None:
        if not self._bar.disable:
            self._bar.update(self._row, completed=self._done, description=self.line())
        elif time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            print(self.line(), file=sys.stderr)

    def line(self) -> str:
        parts = [f"{self._done:,}/{self._total:,}"]
        parts += [f"{name} {self._solved[name] / count:.3f}" for name, count in self._scored.items()]
        if self._errors:
            parts.append(f"{self._errors:,} errors")
        if self._tokens:
            parts.append(f"{self._tokens:,} tokens")
        if fresh := self._done - self._earlier:
            left = (time.monotonic() - self._started) / fresh * (self._total - self._done)
            parts.append(f"{timedelta(seconds=round(left))} left")
        return "  ".join(parts)
