"""What the prompt says: the flow, and the links that are spare."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import IPv4Address

from nocbench.tasks.answers.labels import Label
from nocbench.tasks.reference.findings import End
from nocbench.tasks.reference.reading.tables import first
from nocbench.tasks.reference.reading.words import IP, port_name

_PORT = r"([A-Za-z0-9-]*[A-Za-z][0-9]+(?:[/:][0-9]+)*)"
_LINK = re.compile(rf"(?<!\S)(\S+) {_PORT} (?:-|to) (\S+) {_PORT}")
_PARTIAL = re.compile(r"\b(some|part of|unreliably|comes and goes|often|slow|sluggish)\b")
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_ADDRESS = re.compile(rf"(?<![\d.]){_OCTET}(?:\.{_OCTET}){{3}}(?!\.?\d)")


class UnreadableTicketError(ValueError):
    """The ticket names no source device, or no destination address."""


@dataclass(frozen=True, slots=True)
class Ticket:
    source: str
    vrf: str
    destination: IPv4Address
    destination_name: str
    protocol: str
    port: int | None
    size: int
    """Of the packets, where the ticket says that they are large; otherwise 0."""
    wants_path: bool
    spare: frozenset[End]
    partial: bool = False
    """Only some traffic suffers, so a ping that is answered may have taken a sound branch."""


def read_ticket(prompt: str, vendors: Mapping[str, str]) -> Ticket:
    task = prompt.rpartition("<task>")[2].partition("</task>")[0].strip()
    text, _, rest = task.partition("\n\n")
    text = _without_source_address(text, vendors)
    address = _ADDRESS.search(text)
    beside = re.search(rf"([\w.-]+) \({IP}\)", text)
    far = beside[1] if beside and beside[1] in vendors else ""
    named = [name for name in devices_named(text, vendors) if name != far]
    if address is None or not named:
        raise UnreadableTicketError("The ticket must name the source device and the destination's address.")
    service = re.search(r"(TCP|UDP) port (\d+)", text)
    spare = (
        End(device, port_name(vendors[device], port))
        for link in _LINK.findall(rest)
        for device, port in (link[:2], link[2:])
        if device in vendors
    )
    return Ticket(
        source=next((name for name in named if vendors[name] == "linux"), named[0]),
        vrf=first(r"\(in VRF (\S+)\)", text),
        destination=IPv4Address(address[0]),
        destination_name=far,
        protocol=service[1].lower() if service else "icmp",
        port=int(service[2]) if service else None,
        size=int(first(r"(\d+)-byte", text) or 0),
        wants_path="->" in task and Label.BLACKHOLE_ROUTE not in task,
        spare=frozenset(spare),
        partial=bool(_PARTIAL.search(text)),
    )


def _without_source_address(text: str, vendors: Mapping[str, str]) -> str:
    """Of two ends with addresses the source comes first, unless the other is "unreachable from" it."""
    named = devices_named(text.rpartition("reachable from ")[2], vendors)
    if not named:
        return text
    shorter = re.sub(rf"(?<![\w-])({re.escape(named[0])}) \({IP}\)", r"\1", text)
    return shorter if _ADDRESS.search(shorter) else text


def devices_named(text: str, names: Mapping[str, str]) -> list[str]:
    """In the order of the text."""
    found = (re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text) for name in names if name in text)
    return [match[0] for match in sorted(filter(None, found), key=lambda match: match.start())]
