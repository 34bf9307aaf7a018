"""`reference` for repairs: diagnose, change, and diagnose again, until nothing new is found."""

from contextlib import suppress

from nocbench.core.kind import View
from nocbench.network.commands.topics import Topic
from nocbench.tasks.answers.labels import Label
from nocbench.tasks.reference.console import Console
from nocbench.tasks.reference.diagnosis import find_causes
from nocbench.tasks.reference.findings import Finding
from nocbench.tasks.reference.observed_network import ObservedNetwork
from nocbench.tasks.reference.repair.editor import Editor
from nocbench.tasks.reference.repair.remedies import remedy_for
from nocbench.tasks.reference.ticket import read_ticket

MOST_ROUNDS = 6


def repair(view: View) -> str:
    tried: set[Finding] = set()
    notes: list[str] = []
    typed: list[str] = []
    for _ in range(MOST_ROUNDS):
        observed = fresh_look(view)
        findings = [finding for finding in find_causes(observed) if finding not in tried]
        if not findings:
            break
        tried.update(findings)
        # A change of policy reaches the other firewall of a pair only while hot standby runs.
        for finding in sorted(findings, key=lambda each: each.label is not Label.HOT_STANDBY):
            notes.append(f"{finding}.")
            typed += [f"{finding.node}: {line}" for line in mend(view, finding, observed)]
    ping_destination(view)
    return "\n".join([*notes, "<result>", *(typed or ["Nothing was changed."]), "</result>"])


def fresh_look(view: View) -> ObservedNetwork:
    """A console remembers every output, so a new one is needed after a change."""
    console = Console(view)
    return ObservedNetwork(console, read_ticket(view.prompt, console.vendors))


def ping_destination(view: View) -> None:
    observed = fresh_look(view)
    ticket = observed.ticket
    observed[ticket.source].show(Topic.PING, address=str(ticket.destination), vrf=ticket.vrf)


def mend(view: View, finding: Finding, observed: ObservedNetwork) -> list[str]:
    with Editor(view, finding.node, observed[finding.node].vendor) as editor, suppress(LookupError):
        if remedy := remedy_for(finding):
            remedy(editor, finding, observed)
    return editor.typed
