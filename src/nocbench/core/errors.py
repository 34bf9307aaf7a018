"""The errors that nocbench raises on purpose."""

from collections.abc import Callable
from functools import partial
from pathlib import Path


class NocbenchError(Exception):
    """A failure with a message for the user. The command line prints it without a traceback."""


class InputError(NocbenchError):
    """Bad usage or bad input: says what is wrong, where, and what to do about it."""

    def __init__(self, problem: str, *, file: Path | str = "", place: str = "", cure: str = "") -> None:
        self.problem, self.file, self.place, self.cure = problem, str(file), place, cure
        where = ", ".join(part for part in (self.file, place) if part)
        message = f"{where}: {problem}" if where else problem
        super().__init__(f"{message.rstrip('.')}. {cure}" if cure else message)

    def __reduce__(self) -> tuple[Callable[[], "InputError"], tuple[()]]:
        """So that it keeps its parts on the way back from a cluster worker."""
        return partial(InputError, self.problem, file=self.file, place=self.place, cure=self.cure), ()


class EpisodeClosedError(NocbenchError):
    """A tool was called after the episode had ended or had reached a limit."""


def missing_extra(purpose: str, extra: str) -> InputError:
    return InputError(
        f"{purpose} needs the '{extra}' extra",
        cure=f"In a checkout of nocbench, run: pip install '.[{extra}]'",
    )
