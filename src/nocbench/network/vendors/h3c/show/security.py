"""Zones, the security policy, sessions, and RBM."""

from collections.abc import Iterator

from nocbench.network.forwarding.observations import Session
from nocbench.network.forwarding.outcomes import Packet
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.firewall import Firewall, SecurityRule
from nocbench.network.model.matching import PROTOCOLS, SERVICES
from nocbench.network.vendors.base import Context, RefusedError
from nocbench.network.vendors.h3c import words
from nocbench.network.vendors.h3c.config.firewall import heartbeat_address, zone_members
from nocbench.network.vendors.h3c.show.common import blocks
from nocbench.network.vendors.h3c.show.system import slot
from nocbench.network.vendors.layout import lines, row, span
from nocbench.network.vendors.vrp_like.config.firewall import security_rule
from nocbench.network.vendors.vrp_like.policy_facts import matching_rules
from nocbench.network.vendors.vrp_like.sessions import traffic

_ECHO_REQUEST = 2048  # ICMP type 8, code 0, where a port would stand


def _firewall(context: Context) -> Firewall:
    return context.device.firewall or Firewall()


def zones(context: Context) -> str:
    wanted = context.get("name", "").lower()
    found = {
        name: members
        for name, members in zone_members(context.device).items()
        if wanted in ("", name.lower())
    }
    if not found:
        raise RefusedError("The security zone does not exist.")
    return blocks(
        [f"Name: {name}", "Members:", *(f"  {each}" for each in members or ["None"])]
        for name, members in found.items()
    )


def security_policy(context: Context) -> str:
    if context.get("hits"):
        return _policy_statistics(context)
    firewall = _firewall(context)
    text = ["Security-policy ip", *[" default rule action pass"] * firewall.default_permit]
    return lines(
        text, *(_rule(context, each) for each in firewall.rules if context.get("name") in (None, each.name))
    )


def _rule(context: Context, rule: SecurityRule) -> list[str]:
    header, *body = security_rule(context.device, rule)
    return ["", f" {header}{'' if rule.enabled else ' (Inactive)'}", *(f" {line}" for line in body)]


def security_match(context: Context) -> str:
    found = matching_rules(context)
    if not context.get("brief"):
        return lines("Security-policy ip", *(_rule(context, each) for each in found))
    rows = [(each.id, each.name, "active", "pass" if each.permit else "drop") for each in found]
    return lines(row((8, 34, 10), *cells) for cells in (("ID", "Name", "State", "Action"), *rows))


def _policy_statistics(context: Context) -> str:
    text = []
    for rule in _firewall(context).rules:
        if context.get("name") in (None, rule.name):
            hits = context.converged.hits(context.device.name, "policy", rule.name, rule.id)
            size = hits * context.between(90, 700, "size", rule.id)
            action = "pass" if rule.permit else "drop"
            text += [f"rule {rule.id} name {rule.name}", f" action: {action} ({hits} packets, {size} bytes)"]
    return lines(text)


def _side(context: Context, session: Session, packet: Packet, interface: str) -> Iterator[str]:
    port = packet.destination_port
    if packet.protocol == "icmp":
        port = 0 if packet.reply else _ECHO_REQUEST
    yield "Responder:" if packet.reply else "Initiator:"
    yield f"  Source      IP/port: {ip(packet.source)}/{packet.source_port}"
    yield f"  Destination IP/port: {ip(packet.destination)}/{port}"
    yield "  DS-Lite tunnel peer: -"
    yield f"  VPN instance/VLAN ID/Inline ID: {session.vrf or '-'}/-/-"
    yield f"  Protocol: {packet.protocol.upper()}({PROTOCOLS.get(packet.protocol, 0)})"
    yield f"  Inbound interface: {interface or 'InLoopBack0'}"
    if context.device.firewall:
        zone = context.device.firewall.zone_of(interface) or ("-" if interface else "local")
        yield f"  Source security zone: {words.zone_name(zone)}"


def _verbose(context: Context, session: Session) -> Iterator[str]:
    packet, sent = session.packet, session.translated or session.packet
    reply = Packet(
        sent.destination, sent.source, sent.protocol, sent.destination_port, sent.source_port, reply=True
    )
    states = {"tcp": ("TCP_SYN_SENT", "TCP_ESTABLISHED"), "udp": ("UDP_OPEN", "UDP_READY")}
    service = (packet.protocol, packet.destination_port or None)
    application = next(
        (name for name, each in SERVICES.items() if each == service), f"general_{packet.protocol}"
    )
    rule = next((each for each in _firewall(context).rules if each.name == session.rule), None)
    count, left = context.between(4, 400, "packets", packet), context.countdown(10, 29, "ttl", packet)
    yield from _side(context, session, reply, session.out_interface)
    state = states.get(packet.protocol, ("ICMP_REQUEST", "ICMP_REPLY"))[session.answered]
    yield f"State: {'INACTIVE' if session.mirrored else state}"
    yield f"Application: {application.upper()}"
    if rule:
        yield from (f"Rule ID: {rule.id}", f"Rule name: {rule.name}")
    yield (f"Start time: {context.time(count):%Y-%m-%d %H:%M:%S}  TTL: {left}s")
    ways = "Initiator->Responder", "Responder->Initiator"
    for way, carried in zip(ways, traffic(context, session, count), strict=True):
        yield f"{way}:{carried.packets:13} packets{carried.bytes:11} bytes"


def _sessions(context: Context, found: list[Session]) -> str:
    text = [f"Slot {slot(context.device)}:"]
    for session in found:
        text += _side(context, session, session.packet, session.in_interface)
        text += [*(_verbose(context, session) if context.get("detail") else ()), ""]
    return lines(text, f"Total sessions found: {sum(each.alike for each in found)}")


def sessions(context: Context) -> str:
    source, destination = context.address("source"), context.address("destination")
    every = context.converged.sessions(context.device.name)
    found = [
        each
        for each in every
        if source in (None, each.packet.source) and destination in (None, each.packet.destination)
    ]
    return _sessions(context, found)


def nat_sessions(context: Context) -> str:
    return _sessions(
        context, [each for each in context.converged.sessions(context.device.name) if each.translated]
    )


def hrp_state(context: Context) -> str:
    config, state = _firewall(context).hot_standby, context.node.standby
    if config is None:
        raise RefusedError("The remote backup group is not configured.")
    role = ("Secondary" if config.secondary else "Primary") if config.enabled else "Not configured"
    pairs = (
        ("Backup mode", "Dual-active" if config.load_sharing else "Active/standby"),
        ("Device management role", role),
        ("Device running status", ("Active" if state.active else "Standby") if state else "Initial"),
        ("Data channel interface", config.interface),
        ("Local IP", heartbeat_address(context.device, config.interface)),
        ("Remote IP", f"{ip(config.peer or 0)}    Destination port: 60064"),
        ("Control channel status", "Connected" if state and state.peer else "Disconnected"),
        ("Keepalive interval", "1s"),
        ("Keepalive count", 10),
        ("Configuration consistency check interval", "24 hour"),
        ("Configuration consistency check result", "Not Performed"),
        ("Configuration backup status", "Auto sync enabled"),
        ("Session backup status", f"Hot backup {'enabled' if config.mirrors_sessions else 'disabled'}"),
        (
            "Uptime since last switchover",
            "{} days, {} hours, {} minutes".format(*span(context.standby_age())),
        ),
    )
    return lines("Remote backup group information:", (f"  {key}: {value}" for key, value in pairs))
