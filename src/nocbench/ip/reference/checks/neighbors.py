"""ARP entries and MAC addresses."""

from collections.abc import Iterator

from nocbench.ip.answers.labels import Label
from nocbench.ip.commands.topics import Topic
from nocbench.ip.reference.estate import Estate
from nocbench.ip.reference.findings import Finding
from nocbench.ip.reference.legs import Leg
from nocbench.ip.reference.reading.tables import first
from nocbench.ip.reference.reading.words import MAC, VRRP_MACS, Address, mac_key


def neighbor_findings(estate: Estate, leg: Leg) -> Iterator[Finding]:
    yield from _wrong_arp(estate, leg)
    if estate[leg.far.device].is_host:
        yield from _misplaced_mac(estate, leg)
        yield from _duplicate_mac(estate, leg)


def _wrong_arp(estate: Estate, leg: Leg) -> Iterator[Finding]:
    name, hop = leg.origin.device, leg.next_hop
    if hop is None or hop.version != 4 or leg.tunnelled:
        return
    if estate.is_hidden(name) or estate[name].is_host:
        entry = estate[name].arp(leg.vrf).get(hop)
        pinned = entry.mac if entry and entry.static else None
    else:
        pinned = estate.settings(name).static_arps.get((leg.vrf, hop))
    if pinned and (true := _true_mac(estate, leg, hop)) and pinned != true:
        yield Finding(name, Label.ARP, "static ARP entry", leg.origin.port, str(hop), leg.vrf, pinned, true)


def _true_mac(estate: Estate, leg: Leg, hop: Address) -> str:
    """As its owner tells it, or else as another neighbour has learnt it."""
    port, device = estate.port(leg.far), estate[leg.far.device]
    if hop != port.address and not device.is_host:
        groups = device.text(Topic.VRRP_BRIEF).splitlines()
        row = next((line for line in groups if line.split()[-1:] == [str(hop)]), "")
        group = first(r"(?:^| )(\d+) ", row)
        return f"{VRRP_MACS}{int(group):02x}" if group else ""
    if port.mac:
        return port.mac
    if own := device.arp(port.vrf).get(hop):
        return own.mac
    if shown := first(rf"address(?: is|:) ({MAC})", device.text(Topic.INTERFACE_DETAIL, interface=port.name)):
        return mac_key(shown)
    return _mac_from_lldp(estate, leg)


def _mac_from_lldp(estate: Estate, leg: Leg) -> str:
    """A device's addresses follow its chassis id, so only the last octet cannot be checked."""
    pinned = estate[leg.origin.device].arp(leg.vrf).get(leg.next_hop) if leg.next_hop else None
    for crossing in leg.crossings[-1:]:
        if pinned and not estate[crossing.out.device].is_host:
            detail = estate[crossing.out.device].text(Topic.LLDP_DETAIL, interface=crossing.out.port)
            if chassis := first(rf"(?i)chassis ?id *: *({MAC})", detail):
                return mac_key(chassis)[:-2] + pinned.mac[-2:]
    return ""


def _misplaced_mac(estate: Estate, leg: Leg) -> Iterator[Finding]:
    mac = estate.port(leg.far).mac
    for out, _, vlan in leg.crossings:
        if not estate[out.device].is_switch or estate.is_hidden(out.device):
            continue
        port = estate.settings(out.device).static_macs.get((mac, vlan or 0))
        if port and port != (right := estate.logical(out).port):
            yield Finding(
                out.device,
                Label.MAC_ADDRESS,
                "port of static MAC entry",
                port,
                f"{mac} {vlan}",
                "",
                port,
                right,
            )


def _duplicate_mac(estate: Estate, leg: Leg) -> Iterator[Finding]:
    """A host that is cut off has heard nobody, but its gateway has."""
    host, mac = leg.far, estate.port(leg.far).mac
    heard = estate[host.device].arp() or estate[leg.origin.device].arp(leg.vrf)
    for address, entry in heard.items():
        if entry.mac == mac and not entry.static and address != estate.port(host).address:
            twin = max(host, estate.host_with(address, host.device) or host)
            ends = (estate.ticket.source, estate.ticket.destination_name)
            other = estate.host_with(address, host.device)
            twin = (
                other
                if other
                and other.device not in ends
                and estate.port(other).address != estate.ticket.destination
                else twin
            )
            yield Finding(
                twin.device, Label.MAC_ADDRESS, "MAC address", twin.port, found=f"{mac}, which two hosts have"
            )
