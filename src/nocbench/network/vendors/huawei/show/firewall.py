"""The USG: zones, security policy, sessions and HRP."""

from collections.abc import Iterator

from nocbench.network.commands.topics import Topic
from nocbench.network.forwarding.observations import Session
from nocbench.network.model.firewall import Firewall, SecurityRule
from nocbench.network.model.matching import SERVICES
from nocbench.network.protocols.node import Node
from nocbench.network.protocols.records import StandbyState
from nocbench.network.vendors.base import Context, RefusedError
from nocbench.network.vendors.engine.values import verdict
from nocbench.network.vendors.huawei.config.firewall import NAT_RULE, all_zones
from nocbench.network.vendors.huawei.show.common import stamp
from nocbench.network.vendors.huawei.show.policies import named
from nocbench.network.vendors.huawei.words import ip
from nocbench.network.vendors.layout import lines, row, span
from nocbench.network.vendors.vrp_like.config.firewall import security_rule
from nocbench.network.vendors.vrp_like.policy_facts import matching_rules
from nocbench.network.vendors.vrp_like.sessions import traffic

_RULE = "-" * 79
_POLICY = (9, 34, 11, 13)
_APPLICATIONS = {value: name for name, value in SERVICES.items() if value[1]}
_HRP_OFF = "Info: HRP is not enabled."


def prompt_prefix(node: Node) -> str:
    """The firewall that holds the configuration is M, also when both are active."""
    hrp = node.device.firewall.hot_standby if node.device.firewall else None
    if node.standby is None or hrp is None:
        return ""
    follows = not node.standby.active or (hrp.secondary and node.standby.peer_active)
    return "HRP_S" if follows else "HRP_M"


def _firewall(context: Context) -> Firewall:
    return context.device.firewall or Firewall()


def zones(context: Context) -> str:
    every, found = all_zones(_firewall(context)), []
    for name in named(context, list(every), "zone"):
        members = sorted(every[name].interfaces)
        found += [
            name,
            f" priority is {every[name].priority}",
            f" interface of the zone is ({len(members)}):",
        ]
        found += [*(f"    {member}" for member in members), "#"]
    return lines(found)


def _hits(context: Context, name: str, index: int | None) -> int:
    return context.converged.hits(context.device.name, "policy", name, index)


def _rule_table(rows: list[tuple[object, ...]]) -> str:
    head = row(_POLICY, "RULE ID", "RULE NAME", "STATE", "ACTION", "HITS")
    return lines(f"Total:{len(rows)}", head, _RULE, (row(_POLICY, *cells) for cells in rows), _RULE)


def security_policy(context: Context) -> str:
    return _policy_table(context, _firewall(context).rules)


def _policy_table(context: Context, rules: list[SecurityRule]) -> str:
    rows: list[tuple[object, ...]] = [
        (each.id, each.name, _state(each), verdict(each.permit), _hits(context, each.name, each.id))
        for each in rules
    ]
    default = verdict(_firewall(context).default_permit)
    return _rule_table([*rows, (0, "default", "enable", default, _hits(context, "default", None))])


def _state(rule: SecurityRule) -> str:
    return "enable" if rule.enabled else "disable"


def _rule_lines(context: Context, found: SecurityRule) -> list[str]:
    hits = f" ({_hits(context, found.name, found.id)} times matched)"
    return [hits, *(f" {line}" for line in security_rule(context.device, found))]


def rule(context: Context) -> str:
    rules = {each.name: each for each in _firewall(context).rules}
    return lines(_rule_lines(context, rules[named(context, list(rules), "rule")[0]]))


def security_match(context: Context) -> str:
    found = matching_rules(context)
    if context.get("detail"):
        return lines(*(_rule_lines(context, each) for each in found))
    return _policy_table(context, found)


def nat_policy(context: Context) -> str:
    held = {each.rule.name: (each, each.rule) for each in context.device.source_nats if each.rule}
    names = named(context, [*held, "default"], "rule")
    hits = {name: context.converged.hits(context.device.name, "nat", name, held[name][1].id) for name in held}
    if (name := context.get("name")) in held:
        body = NAT_RULE.stanza(context.device, held[name][0], nat_rule=name)
        return lines(f" ({hits[name]} times matched)", (f" {line}" for line in body))
    rows: list[tuple[object, ...]] = [
        (each.id, name, _state(each), "src-nat" if each.permit else "no-nat", hits[name])
        for name, (_, each) in held.items()
        if name in names
    ]
    return _rule_table([*rows, (0, "default", "enable", "no-nat", 0)])


def _endpoints(session: Session) -> str:
    old, new = session.packet, session.translated or session.packet
    source = f"{ip(old.source)}:{old.source_port}" + f"[{ip(new.source)}:{new.source_port}]" * (
        new.source != old.source
    )
    port = 2048 if old.protocol == "icmp" else old.destination_port  # an echo request's type and code
    target = f"{ip(old.destination)}:{port}" + f"[{ip(new.destination)}:{port}]" * (
        new.destination != old.destination
    )
    return f"{source} --> {target}"


def _session(context: Context, session: Session) -> Iterator[str]:
    packet, vrf = session.packet, session.vrf or "public"
    application = _APPLICATIONS.get((packet.protocol, packet.destination_port), packet.protocol)
    head = f" {application}  VPN: {vrf} --> {vrf}"
    remote = "  Remote" * session.mirrored
    if not context.get("detail"):
        yield f"{head}{remote}  {_endpoints(session)}"
        return
    firewall, noise = _firewall(context), context.device.noise("session", *packet[:5])
    zones = " --> ".join(
        firewall.zone_of(name) or "local" for name in (session.in_interface, session.out_interface)
    )
    life = 1200 if packet.protocol == "tcp" and session.answered else 20
    sent, back = traffic(context, session, 4 + noise % 60)
    left = life - noise % 15
    yield f"{head}  ID: c487f{noise:08x}{noise % 0xFFFFF:05x}"
    yield (
        f" Zone: {zones}{remote}  TTL: 00:{life // 60:02}:{life % 60:02}  Left: "
        f"00:{left // 60:02}:{left % 60:02}"
    )
    yield from (f" Recv Interface: {session.in_interface}", f" Interface: {session.out_interface}")
    yield f" <--packets: {back.packets} bytes: {back.bytes} --> packets: {sent.packets} bytes: {sent.bytes}"
    yield from (f" {_endpoints(session)} PolicyName: {session.rule or '---'}", "")


def sessions(context: Context) -> str:
    found = [
        each
        for each in context.converged.sessions(context.device.name)
        if context.address("source") in (None, each.packet.source)
        and context.address("destination") in (None, each.packet.destination)
    ]
    return lines(
        f" Current Total Sessions : {sum(each.alike for each in found)}",
        (line for each in found for line in _session(context, each)),
    )


def _standby(context: Context) -> StandbyState:
    if context.node.standby is None:
        raise RefusedError(_HRP_OFF)
    return context.node.standby


def hrp_state(context: Context) -> str:
    standby, hrp = _standby(context), _firewall(context).hot_standby
    role = "active" if standby.active else "standby"
    peer = "unknown" if standby.peer is None else "active" if standby.peer_active else "standby"
    old, new = ("normal", "abnormal(active)") if standby.peer is None else (f"abnormal({role})", "normal")
    days, hours, minutes, _ = span(age := context.standby_age())
    configuration = (
        "",
        " Configuration:",
        " hello interval:              1000ms",
        " preempt:                     60s",
        " mirror configuration:        off",
        f" mirror session:              {'on' if hrp and hrp.mirrors_sessions else 'off'}",
        " auto-sync configuration:     on",
        " auto-sync connection-status: on",
    )
    return lines(
        f" Role: {role}, peer: {peer}",
        f" Running priority: 45000, peer: {'unknown' if standby.peer is None else 45000}",
        " Backup channel usage: 0.00%",
        f" Stable time: {days} days, {hours} hours, {minutes} minutes",
        f" Last state change information: {stamp(context, age)} HRP core state changed, old_state = {old}, "
        f"new_state = {new}, local_priority = 45000, peer_priority = "
        f"{'unknown' if standby.peer is None else 45000}.",
        configuration if context.get("detail") else None,
    )


def hrp_interfaces(context: Context) -> str:
    standby, hrp = _standby(context), _firewall(context).hot_standby
    if hrp is None or hrp.interface not in context.node.ports:
        return ""
    status = (
        "down"
        if not context.node.ports[hrp.interface].up
        else "running"
        if standby.peer
        else "negotiation failed"
    )
    return f"{hrp.interface:>33} : {status}"


RENDERERS = {Topic.SECURITY_RULE: rule}
