"""`reference`: a rule-based troubleshooter that sees only the prompt and the tools' text."""

from nocbench.core.kind import View
from nocbench.ip.answers.causes import NO_FAULT
from nocbench.ip.commands.topics import Topic
from nocbench.ip.reference.console import Console
from nocbench.ip.reference.diagnosis import UNEXPLAINED, find_causes
from nocbench.ip.reference.estate import Estate
from nocbench.ip.reference.findings import Table
from nocbench.ip.reference.legs import Packet
from nocbench.ip.reference.reading.words import VRRP_MACS, is_gateway
from nocbench.ip.reference.ticket import UnreadableTicketError, read_ticket
from nocbench.ip.reference.walk import Walk


def troubleshoot(view: View) -> str:
    """A line for each step taken, and then the answer."""
    try:
        estate = open_estate(view)
    except UnreadableTicketError as error:
        return f"{error}\n<result>\n</result>"
    if estate.ticket.wants_path:
        lines = _paths(estate)
    else:
        lines = [finding.line for finding in find_causes(estate, thrifty=True)]
        if not lines and UNEXPLAINED not in estate.console.notes:
            lines = [NO_FAULT]
    return "\n".join([*estate.console.notes, "<result>", *lines, "</result>"])


def open_estate(view: View) -> Estate:
    console = Console(view)
    return Estate(console, read_ticket(view.prompt, console.vendors))


def _paths(estate: Estate) -> list[str]:
    ticket, walk = estate.ticket, Walk(estate, careful=False)
    paths = walk.follow(Table(ticket.source, ticket.vrf), Packet(ticket.destination, ticket.destination))
    _confirm(estate, walk)
    return ["->".join("_".join(filter(None, end)) for end in path) for path in paths]


def _confirm(estate: Estate, walk: Walk) -> None:
    """A second look at what routes alone do not prove: gateways, firewalls, tunnels and the receiver."""
    note = estate.console.note
    for leg in walk.legs:
        device, far = estate[leg.origin.device], estate[leg.far.device]
        if device.takes(Topic.SECURITY_POLICY):
            settings = estate.settings(device.name)
            zones = (settings.zones.get(name, "local") for name in (leg.came, leg.origin.port))
            note(f"{device.name} is a firewall, and the flow goes from zone {' to '.join(zones)}.")
            if settings.heartbeat and device.text(Topic.HRP_STATE):
                note(f"{device.name} is one of a hot-standby pair.")
        if device.is_host and is_gateway(leg.far.port) and leg.next_hop:
            entry = device.arp().get(leg.next_hop)
            anycast = (
                any(port.mac for port in estate.settings(far.name).ports.values())
                if far.takes(Topic.VXLAN_TUNNELS)
                else False
            )
            if entry and entry.mac.startswith(VRRP_MACS) and not anycast and far.text(Topic.VRRP_BRIEF):
                note(f"{far.name} answers for the virtual address {leg.next_hop}.")
    for name in walk.tunnel_heads:
        if estate[name].text(Topic.VXLAN_TUNNELS):
            note(f"The tunnel from {name} is VXLAN.")
    for table, packet in walk.ends:
        if any(port.address == packet.destination for port in estate.settings(table.device).ports.values()):
            note(f"{table.device} has the address {packet.destination}.")
