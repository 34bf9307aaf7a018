"""Shortcuts for a change window, which a sceptic would try. They see only what an agent sees."""

import re

from nocbench.core.kind import View

_DONE = "<result>\ndone\n</result>"


def nothing(view: View) -> str:
    return _DONE


def final(view: View) -> str:
    """Type each request's final configuration device by device, and start its job."""
    for request in _requests(view):
        _type_final(view, request)
    return _DONE


def procedure(view: View) -> str:
    """Follow each written procedure to the letter, and do the other requests as `final` does."""
    for request in _requests(view):
        steps = re.findall(
            r"^\d+\. (?:On (\S+), .*?: (.*)|Start .*)$", request.replace("undo: ", ""), re.MULTILINE
        )
        for device, lines in steps:
            _type(view, device, lines) if device else _work(view, request)
        if not steps:
            _type_final(view, request)
    return _DONE


def refuse(view: View) -> str:
    """Decline every request, and blame the first device that it names."""
    devices = {line.split()[0] for line in view.call("list_devices").splitlines()}
    named = (next((w for w in re.findall(r"[\w-]+", each) if w in devices), "-") for each in _requests(view))
    return "\n".join(["<result>", *(f"blocked;{n};{name}" for n, name in enumerate(named, 1)), "</result>"])


def _requests(view: View) -> list[str]:
    return re.findall(r"^Request \d+\. (.*?)(?=\n\n|\n</task>|\Z)", view.prompt, re.MULTILINE | re.DOTALL)


def _type_final(view: View, request: str) -> None:
    for device, lines in re.findall(r"^- On (\S+): (.*)$", request, re.MULTILINE):
        _type(view, device, lines)
    _work(view, request)


def _type(view: View, device: str, lines: str) -> None:
    for line in lines.split(" | "):
        view.call("run_command", device=device, command=line)


def _work(view: View, request: str) -> None:
    if found := re.search(r"job (W\d+), which takes (\d+) minutes", request):
        view.call("start_work", job=found[1])
        view.call("wait", minutes=int(found[2]))
