"""One device's command line as lines are typed on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from nocbench.network.commands.errors import Problem, Rejection
from nocbench.network.commands.filters import FilterError, apply_filters, filter_words, read_filters
from nocbench.network.commands.syntax import GRAMMARS, MAX_LINE, tidy
from nocbench.network.commands.world import BadArgumentError
from nocbench.network.model.device import Device
from nocbench.network.vendors.base import RefusedError, find_interface, language_of
from nocbench.network.vendors.engine import values
from nocbench.network.vendors.engine.edit import Edit, Frame, Handler, Question, Rule, View
from nocbench.network.vendors.engine.matching import Line, Match, Miss, Tree
from nocbench.network.vendors.engine.versions import USER, Version, Versions


@dataclass(frozen=True, slots=True)
class Answer:
    text: str = ""
    ok: bool = True
    miss: Miss | None = None
    """Set if no rule fits the line."""
    command: str = ""
    """An ordinary command whose output is the answer."""
    shows_configuration: bool = False


def line_of(edit: Edit, text: str) -> Line:
    language = language_of(edit.device.vendor)
    read = partial(values.read, grammar=GRAMMARS[language.vendor], own=language.types)
    return Line(text, read, abbreviated=not edit.saved, first_wins=language.vendor == "linux")


def fill(edit: Edit, match: Match[Rule]) -> Handler:
    """Give the edit the line's arguments."""
    arguments = {}
    for name, (value, kind, _) in match.arguments.items():
        found = find_interface(edit.device, value) if kind == "interface" else None
        arguments[name] = found.name if found else value
    edit.arguments, edit.undo = arguments, bool(match.rule.negation)
    return match.rule.handler


@dataclass(frozen=True, slots=True)
class _Step:
    """A line's handler, with its edit as it was before the handler ran."""

    handler: Handler
    edit: Edit

    def on(self, device: Device) -> Device | None:
        """What the line makes of another configuration. None if it is refused, or its object is gone."""
        edit = replace(self.edit, device=device.copy(), frames=[*self.edit.frames], output=[], awaited=[])
        try:
            self.handler(edit)
        except (RefusedError, BadArgumentError, LookupError, AssertionError, AttributeError):
            return None
        return edit.device


class Session:
    """`running` is the configuration in effect. No device that it is given is changed in place."""

    def __init__(
        self,
        device: Device,
        adopt: Callable[[Device, str], object] | None = None,
        versions: Versions | None = None,
    ) -> None:
        """`adopt(device, line)` hears of a change before it takes effect, and may raise RefusedError."""
        self.running = device
        self.language = language_of(device.vendor)
        self._adopt = adopt
        self._versions = versions or Versions(Version(device, 0))
        self._frames = [Frame(self.language.user, {})]
        self._candidate: Device | None = None
        self._question: Question | None = None
        self._staged: list[_Step] = []
        """The lines that made the candidate."""
        self._openers: dict[int, _Step] = {}
        """The line that opened each view, by its place in `_frames`."""

    @property
    def configuring(self) -> bool:
        return len(self._frames) > 1

    @property
    def uncommitted(self) -> bool:
        return self._candidate is not None

    @property
    def asking(self) -> bool:
        return self._question is not None

    @property
    def prompt(self) -> str | None:
        """None in the user view."""
        if self._question:
            return self._question.prompt
        return self.language.prompt(self._edit()) if self.configuring else None

    def follow(self, running: Device) -> None:
        """Take on what was changed elsewhere, as in another login.

        Uncommitted lines are applied to the new configuration, so that a commit does not undo the change.
        A view whose object was deleted is left.
        """
        if running is self.running:
            return
        before, after = self._candidate or self.running, running
        for step in self._staged:
            after = step.on(after) or after
        self.running, self._candidate = running, None if after == running else after
        for depth, opener in sorted(self._openers.items()):
            # Opening a view creates its object, so a line that changes something has found it missing.
            if depth < len(self._frames) and opener.on(after) != after and opener.on(before) == before:
                self._frames, self._question = self._frames[:depth], None

    def type(self, text: str, prompt: str = "") -> Answer:
        """Take one line. An error's caret allows for a prompt before the line."""
        line, edit = tidy(text), self._edit()
        edit.closing_blanks = " " * len(text.rstrip("\r\n")[len(line) : MAX_LINE])
        if self._question:
            return self._apply(self._question.handler, replace(edit, line=line))
        if not line.strip() or (self.configuring and line.lstrip()[0] in ("!", self.language.separator)):
            return Answer()
        if line.endswith("?") and (words := self.following(line[:-1])):
            return Answer("\n".join(f"  {word}" for word in words))
        if len(line) <= MAX_LINE and self._is_filtered(edit, line):
            return self._filtered(line, prompt)
        found = Miss(Problem.TOO_MANY, MAX_LINE, 0) if len(line) > MAX_LINE else self._find(edit, line)
        if isinstance(found, Miss):
            return Answer(self._error(line, found.problem, found.column, prompt), ok=False, miss=found)
        edit.line = line
        try:
            return self._apply(fill(edit, found), edit)
        except BadArgumentError as error:
            column = found.arguments[error.argument].column if error.argument in found.arguments else 0
            return Answer(self._error(line, Problem.WRONG_PARAMETER, column, prompt), ok=False)

    def following(self, typed: str) -> list[str]:
        """The words that can complete the last one, or follow a closing space."""
        before, _, start = typed.rpartition(" ")
        edit = self._edit()
        if before.rstrip().endswith("|") and self._is_filtered(edit, before):
            words = sorted(filter_words(self.language.vendor))
        else:
            words = line_of(edit, before).following(*self._trees(edit))
        return [word for word in words if word.startswith(start.lower())]

    def usage(self) -> list[str]:
        edit = self._edit()
        # Lines are declared as their modules load, so that order depends on which vendor was used first.
        offered = (sorted(rule.usage for rule in view.offered(edit)) for view in self._views(edit))
        return list(dict.fromkeys(line for lines in offered for line in lines))

    def _edit(self) -> Edit:
        return Edit(
            self._candidate or self.running,
            [*self._frames],
            uncommitted=self.uncommitted,
            kept=self._versions,
        )

    def _views(self, edit: Edit) -> list[View]:
        return [edit.view, self.language.anywhere] if self.configuring else [edit.view]

    def _trees(self, edit: Edit) -> list[Tree[Rule]]:
        return [view.tree(edit) for view in self._views(edit)]

    def _find(self, edit: Edit, text: str) -> Match[Rule] | Miss:
        """Tries each view outward, and leaves the edit in the one that takes the line."""
        line = line_of(edit, text)
        found = line.match(*self._trees(edit))
        while isinstance(found, Miss) and found.problem is not Problem.AMBIGUOUS and len(edit.frames) > 2:
            edit.leave()
            outer = line.match(edit.view.tree(edit))
            if isinstance(outer, Match) or outer.taken > found.taken:
                found = outer
        return found

    def _is_filtered(self, edit: Edit, line: str) -> bool:
        """Only a `display` or `show` line takes filters: in a description, say, a bar is text."""
        head, bar, _ = line.partition("|")
        if not bar:
            return False
        view = self.language.anywhere if self.configuring else self.language.user
        found = line_of(edit, head).match(view.tree(edit))
        return isinstance(found, Match) and not {"display", "show"}.isdisjoint(found.words[:2])

    def _filtered(self, line: str, prompt: str) -> Answer:
        vendor = self.language.vendor
        try:
            filters = read_filters(vendor, line)
        except FilterError as error:
            return Answer(error.rejection(vendor, line).after_prompt(prompt), ok=False)
        head, _, tail = line.partition("|")
        answer = self.type(head, prompt)
        if answer.command:  # its output is made later, and filtered there
            return replace(answer, command=f"{answer.command} |{tail}")
        return replace(answer, text=apply_filters(vendor, filters, answer.text)) if answer.ok else answer

    def _apply(self, handler: Handler, edit: Edit) -> Answer:
        staged = self.language.two_stage(self._edit())
        step = _Step(handler, replace(edit, frames=[*edit.frames]))
        edit.device = edit.device.copy()
        self._question = None
        try:
            handler(edit)
            if not edit.discards and edit.device != self.running and (edit.commits or not staged):
                if self._adopt:
                    self._adopt(edit.device, edit.line)
                self.running = edit.device
                self._versions.record(Version(edit.device, self._versions.now(), USER, *edit.note))
        except RefusedError as error:
            return Answer(self.language.reworded(str(error)), ok=False)
        for action in edit.deferred:
            action()
        for depth, frame in enumerate(edit.frames):
            if not any(frame is known for known in self._frames):
                self._openers[depth] = step
        self._frames, self._question = edit.frames, edit.question
        self._candidate = None if edit.discards or edit.device == self.running else edit.device
        self._staged = [*self._staged, step] if self._candidate else []
        return Answer(
            "\n".join(map(self.language.reworded, edit.output)),
            command=edit.command,
            shows_configuration=edit.shows_configuration,
        )

    def _error(self, line: str, problem: Problem, column: int, prompt: str) -> str:
        return Rejection(self.language.vendor, line, problem, column).after_prompt(prompt)
