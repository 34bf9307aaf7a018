"""`reference` for repairs: diagnose, change, and diagnose again, until nothing new is found."""

from contextlib import suppress

from nocbench.core.kind import View
from nocbench.ip.commands.topics import Topic
from nocbench.ip.reference.console import Console
from nocbench.ip.reference.diagnosis import find_causes
from nocbench.ip.reference.estate import Estate
from nocbench.ip.reference.findings import Finding
from nocbench.ip.reference.repair.editor import Editor
from nocbench.ip.reference.repair.remedies import remedy_for
from nocbench.ip.reference.ticket import read_ticket

_MOST_ROUNDS = 6


def repair(view: View) -> str:
    tried: set[Finding] = set()
    notes: list[str] = []
    typed: list[str] = []
    for _ in range(_MOST_ROUNDS):
        estate = fresh_look(view)
        findings = [finding for finding in find_causes(estate) if finding not in tried]
        if not findings:
            break
        tried.update(findings)
        for finding in findings:
            notes.append(f"{finding}.")
            typed += [f"{finding.node}: {line}" for line in _mend(view, finding, estate)]
    ping_destination(view)
    return "\n".join([*notes, "<result>", *(typed or ["Nothing was changed."]), "</result>"])


def fresh_look(view: View) -> Estate:
    """A console remembers every output, so a new one is needed after a change."""
    console = Console(view)
    return Estate(console, read_ticket(view.prompt, console.vendors))


def ping_destination(view: View) -> None:
    estate = fresh_look(view)
    ticket = estate.ticket
    estate[ticket.source].show(Topic.PING, address=str(ticket.destination), vrf=ticket.vrf)


def _mend(view: View, finding: Finding, estate: Estate) -> list[str]:
    with Editor(view, finding.node, estate[finding.node].vendor) as editor, suppress(LookupError):
        if remedy := remedy_for(finding):
            remedy(editor, finding, estate)
    return editor.typed
