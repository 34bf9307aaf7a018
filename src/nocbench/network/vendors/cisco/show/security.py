"""Access lists, object groups, NAT and policy routing."""

import re

from nocbench.network.forwarding.translation import public_address
from nocbench.network.model.addresses import Prefix, parse_address
from nocbench.network.model.interfaces import NatRole
from nocbench.network.model.nat import SourceNat, StaticNat
from nocbench.network.vendors.base import Context
from nocbench.network.vendors.cisco.rules import acl_kind, address_member, rule_text, service_member
from nocbench.network.vendors.cisco.words import ip, listed, short
from nocbench.network.vendors.layout import lines, table


def acls(ctx: Context) -> str:
    found = []
    for name, acl in sorted(ctx.device.acls.items()):
        if ctx.get("name") not in (None, name):
            continue
        kind = acl_kind(name, acl)
        found.append(f"{kind.title()} IP access list {name}")
        for rule in acl.rules:
            text, hits = rule_text(rule, kind), ctx.converged.hits(ctx.device.name, "acl", name, rule.index)
            if kind == "standard":
                text = re.sub(r"(\.[0-9]+) (?=[0-9])", r"\1, wildcard bits ", text)
            else:
                text = " ".join(text.split())
            found.append(f"    {rule.index} {text}" + (f" ({hits} match{'es' * (hits > 1)})" if hits else ""))
    return lines(found)


def address_sets(ctx: Context) -> str:
    device = ctx.device
    groups = [
        *(
            (name, "Network", each.description, [*map(address_member, each.members.values())])
            for name, each in device.address_groups.items()
        ),
        *(
            (name, "Service", each.description, [*map(service_member, each.members.values())])
            for name, each in device.service_groups.items()
        ),
    ]
    found = []
    for name, kind, description, members in sorted(groups):
        if ctx.get("name") in (None, name):
            found += [f"{kind} object group {name}", *[f" Description {description}"] * bool(description)]
            found += [*(f" {each}" for each in members), ""]
    return lines(found[:-1])


def _static_row(ctx: Context, nat: StaticNat) -> tuple[str, ...]:
    ends = (
        (public_address(ctx.node, nat) or 0, nat.public_port),
        (nat.private, nat.private_port or nat.public_port),
    )
    return (
        nat.protocol or "---",
        *(ip(address) + f":{port}" * bool(port) for address, port in ends),
        "---",
        "---",
    )


def _translations(ctx: Context) -> list[tuple[str, ...]]:
    vrf = ctx.vrf("% VRF {} does not exist")
    rows = [_static_row(ctx, each) for each in ctx.device.static_nats]
    for session in ctx.converged.sessions(ctx.device.name):
        before, after = session.packet, session.translated
        if after is None or session.vrf != vrf:
            continue
        sources = [f"{ip(each.source)}:{each.source_port}" for each in (after, before)]
        targets = [
            f"{ip(each.destination)}:{each.destination_port or each.source_port}" for each in (before, after)
        ]
        rows.append(
            (before.protocol, *(sources + targets if before.source != after.source else targets + sources))
        )
    return list(dict.fromkeys(rows))


def _unlisted(ctx: Context) -> list[str]:
    """The public address of each translation of a full table that has no row."""
    held = (each for each in ctx.converged.sessions(ctx.device.name) if each.vrf == ctx.get("vrf", ""))
    return [address for e in held if e.translated for address in [ip(e.translated.source)] * (e.alike - 1)]


def nat_sessions(ctx: Context) -> str:
    rows = _translations(ctx)
    head = ("Pro", "Inside global", "Inside local", "Outside local", "Outside global")
    total = len(rows) + len(_unlisted(ctx))
    return lines(table((5, 22, 22, 22), [head, *rows]), f"Total number of translations: {total}")


def _mapping(ctx: Context, number: int, nat: SourceNat, used: list[str]) -> list[str]:
    """`used` has the public address of each dynamic translation."""
    head = f"[Id: {number}] " + (f"route-map {nat.route_map}" if nat.route_map else f"access-list {nat.acl}")
    if not nat.pool:
        port = ctx.node.ports.get(nat.interface)
        count = used.count(ip(port.address.address)) if port and port.address else 0
        return [f"{head} interface {nat.interface} refcount {count}"]
    pool = ctx.device.nat_pools.get(nat.pool)
    taken = [each for each in used if pool and pool.holds(parse_address(each))]
    found = [f"{head} pool {nat.pool} refcount {len(taken)}"]
    if pool and (total := sum(each.last - each.first + 1 for each in pool.ranges)):
        found += [
            f" pool {nat.pool}: id {number}, netmask {ip(Prefix(0, pool.length).mask)}",
            *(f"\tstart {ip(each.first)} end {ip(each.last)}" for each in pool.ranges),
            f"\ttype generic, total addresses {total}, allocated {len({*taken})} "
            f"({100 * len({*taken}) // total}%), misses 0",
        ]
    return found


def nat(ctx: Context) -> str:
    rows = _translations(ctx)
    total, static = len(rows), len(ctx.device.static_nats)
    dynamic = max(total - static, 0)
    # A static entry's conversations count as dynamic, but they miss nothing and belong to no mapping.
    fixed = {ip(each.private) for each in ctx.device.static_nats}
    overloaded = [each[1].partition(":")[0] for each in rows if each[2].partition(":")[0] not in fixed]
    unlisted = _unlisted(ctx)
    total, held = total + len(unlisted), dynamic + len(unlisted)
    found = [f"Total active translations: {total} ({static} static, {held} dynamic; {held} extended)"]
    for role in (NatRole.OUTSIDE, NatRole.INSIDE):
        names = ", ".join(each.name for each in listed(ctx.device) if each.nat_role is role)
        found += [f"{role.title()} interfaces:", *([f"  {names}"] if names else [])]
    return lines(
        found,
        f"Hits: {dynamic * ctx.tally(20000, 90000, 'nat')}  Misses: "
        f"{len(overloaded) * ctx.tally(200, 900, 'nat')}",
        f"Expired translations: {ctx.tally(10000, 90000, 'expired') if ctx.device.source_nats else 0}",
        "Dynamic mappings:",
        "-- Inside Source" if ctx.device.source_nats else None,
        *(
            _mapping(ctx, number, each, overloaded + unlisted)
            for number, each in enumerate(ctx.device.source_nats, 1)
        ),
    )


def policy_route_bindings(ctx: Context) -> str:
    rows = [("local", ctx.device.policy_routing.local)] if ctx.device.policy_routing else []
    rows += [(short(each.name), each.policies.policy_route) for each in listed(ctx.device) if each.policies]
    return lines(table((15,), [("Interface", "Route map"), *(each for each in rows if each[1])]))
