"""Lines from a person, with history and completion, or from a pipe."""

import sys
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from nocbench.cli.output import plain, say

Complete = Callable[[str], tuple[str, Iterable[str]]]
"""From the line so far to the end of it that is to be replaced, and the texts that can replace it."""


class _Completer(Completer):
    def __init__(self, complete: Complete | None) -> None:
        self._complete = complete

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        begun, words = self._complete(document.text_before_cursor) if self._complete else ("", ())
        found = list(dict.fromkeys(map(plain, words)))
        return (Completion(word.rstrip() if len(found) > 1 else word, -len(begun)) for word in found)


class Keyboard:
    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._ahead = ""
        self._sessions: dict[str, PromptSession[str]] = {}

    def read(self, prompt: str, complete: Complete | None = None, history: str = "commands") -> str:
        """Raises EOFError at the end of the input, and KeyboardInterrupt on Ctrl-C."""
        if not self.interactive:
            line, self._ahead = self._ahead or sys.stdin.readline(), ""
            if not line:
                raise EOFError
            say(prompt + line.rstrip("\r\n"))
            return line.rstrip("\r\n")
        if history not in self._sessions:
            self._sessions[history] = PromptSession(
                complete_style=CompleteStyle.READLINE_LIKE, complete_while_typing=False
            )
        return self._sessions[history].prompt(plain(prompt), completer=_Completer(complete))

    def goes_on(self) -> bool:
        """Between two tasks. A pipe goes on while it has lines."""
        if self.interactive:
            return self.confirms("Next task?", default=True)
        self._ahead = self._ahead or sys.stdin.readline()
        return bool(self._ahead)

    def confirms(self, question: str, *, default: bool) -> bool:
        """A pipe is not asked, and always agrees."""
        if not self.interactive:
            return True
        try:
            answer = self.read(
                f"{question} [{'Y/n' if default else 'y/N'}] ", history="confirmations"
            ).strip()
        except (EOFError, KeyboardInterrupt):
            return not default  # pressed again, or in place of going on: either way it means leave
        return answer[0] in "yY" if answer else default


def starting_with(begun: str, words: Iterable[str], ending: str = " ") -> tuple[str, list[str]]:
    return begun, [word + ending for word in words if word.casefold().startswith(begun.casefold())]
