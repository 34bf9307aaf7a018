"""`baseline/guess`: the likeliest answer from the ticket and the devices' names, with no command run."""

import re

from nocbench.core.kind import View
from nocbench.ip.answers.labels import Label


def guess(view: View) -> str:
    question = view.prompt.rpartition("<task>")[2]
    devices = [line.rpartition(" ")[0] for line in view.call("list_devices").splitlines()] or ["unknown"]
    if "->" in question and Label.SHUTDOWN not in question:
        mentions = {name: re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", question) for name in devices}
        named = [
            name for _, name in sorted((found.start(), name) for name, found in mentions.items() if found)
        ]
        source, destination = [*named, devices[0], devices[-1]][:2]
        return f"<result>{source}_eth0->{destination}</result>"
    # After a shut port, which cannot be guessed, this is the commonest cause in CTBench's Table 8.
    firewall = next((name for name in devices if re.search(r"(?i)fw|firewall", name)), devices[0])
    addresses = re.findall(r"\b\d{1,3}(?:\.\d{1,3}){3}\b", question.strip().partition("\n\n")[0]) or [
        "unknown"
    ]
    return f"<result>{firewall};{addresses[-1]};{Label.SECURITY_POLICY}</result>"
