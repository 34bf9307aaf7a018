"""Entering and leaving views, committing, saving and `display this`."""

from itertools import takewhile

from nocbench.ip.vendors.engine.edit import Edit, Handler
from nocbench.ip.vendors.huawei.config import printer
from nocbench.ip.vendors.huawei.config.section import Section
from nocbench.ip.vendors.huawei.views.core import HEADS, LANGUAGE, SYSTEM
from nocbench.ip.vendors.huawei.words import is_vrp8

_UNCOMMITTED = (
    "Warning: Uncommitted configurations found. Are you sure to commit them before exiting? "
    "[Y(yes)/N(no)/C(cancel)]:"
)
_IN_SYSTEM_VIEW = ("system", "hrp", "ntp", "snmp", "ssh", "ip-prefix", "route-static", "vlan")


def _ask(edit: Edit, question: str, **answers: Handler) -> None:
    """The question is the output, and again the prompt if the answer is none of those offered."""

    def answered(reply: Edit) -> None:
        word = reply.line.strip().lower()
        chosen = next((handler for name, handler in answers.items() if word and name.startswith(word)), None)
        if chosen:
            chosen(reply)
        else:
            _ask(reply, "Error: Please choose 'YES' or 'NO' first before pressing 'Enter'. [Y/N]:", **answers)

    edit.say(question)
    edit.expect(answered)


@LANGUAGE.user.line("system-view")
@LANGUAGE.user.line("system-view immediately=immediately", when="vrp8")
def _system_view(edit: Edit) -> None:
    edit.say(
        f"Enter system view, return user view with {'return command' if is_vrp8(edit.device) else 'Ctrl+Z'}."
    )
    edit.enter(SYSTEM, immediately="immediately" in edit)


@LANGUAGE.user.line("save")
def _save(edit: Edit) -> None:
    _ask(
        edit,
        "Warning: The current configuration will be written to the device. Continue? [Y/N]:",
        yes=lambda reply: reply.say("Info: Save the configuration successfully."),
        no=lambda reply: None,
    )


def _commit_and_leave(edit: Edit) -> None:
    edit.commit()
    edit.leave_all()


def _discard_and_leave(edit: Edit) -> None:
    edit.discard()
    edit.leave_all()


@LANGUAGE.anywhere.line("return")
def _return(edit: Edit) -> None:
    if edit.uncommitted:
        _ask(edit, _UNCOMMITTED, yes=_commit_and_leave, no=_discard_and_leave, cancel=lambda reply: None)
    else:
        edit.leave_all()


@LANGUAGE.anywhere.line("quit")
@LANGUAGE.anywhere.line("q")
def _quit(edit: Edit) -> None:
    if edit.view is SYSTEM:
        _return(edit)
    else:
        edit.leave()


@LANGUAGE.anywhere.line("commit [description <text>]", when="vrp8")
def _commit(edit: Edit) -> None:
    edit.commit()


@LANGUAGE.anywhere.line("clear configuration candidate", when="vrp8")
def _clear(edit: Edit) -> None:
    edit.discard()
    del edit.frames[2:]


def _block(lines: list[str], head: str, depth: int) -> list[str]:
    """The line that begins with `head` at this indentation, and those under it."""
    start = " " * depth + head + " "
    at = next((at for at, line in enumerate(lines) if f"{line} ".startswith(start)), None)
    if at is None:
        return []
    return [lines[at], *takewhile(lambda line: line.startswith(" " * (depth + 1)), lines[at + 1 :])]


@LANGUAGE.anywhere.line("display this")
def _display_this(edit: Edit) -> None:
    sections = list(printer.sections(edit.device))
    if edit.view is SYSTEM:
        flat = (each for each in sections if not any(line.startswith(" ") for line in each.lines))
        edit.show(printer.joined(each for each in flat if each.kind in _IN_SYSTEM_VIEW))
        return
    lines = [line for section in sections for line in section.lines]
    keys = {name: value for frame in edit.frames for name, value in frame.keys.items()}
    for depth, frame in enumerate(edit.frames[2:]):
        lines = _block(lines, HEADS[frame.view].format_map(keys), depth)
    edit.show(printer.joined([Section("", lines)] if lines else []))
