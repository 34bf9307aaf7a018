"""What field work leaves behind. It costs nothing until traffic returns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from nocbench.network.forwarding.outcomes import Action, Hop
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.interfaces import DEFAULT_MTU
from nocbench.network.model.routing import StaticRoute
from nocbench.network.protocols.records import End
from nocbench.network.traffic.impairments import Impairment
from nocbench.tasks.change.levels import LEVEL
from nocbench.tasks.change.planning.fibres import member_fault
from nocbench.tasks.change.planning.filters import Conversation, bind_filter, filter_name, filter_rules
from nocbench.tasks.change.planning.scene import Scene, Trap
from nocbench.tasks.change.planning.steps import Edit, append, edited, put, remove
from nocbench.tasks.change.planning.weaknesses import ROUTE_NOTES, loses

UNSAVED, REJECTED = "unsaved change", "rejected line"
_TRIES, _BOOT_SHARE, _AGAIN_SHARE = 3, 0.6, 0.3
Loss = tuple[str, list[Edit], Edit]
"""In words, what the running configuration needs for it, and the loss itself."""


def aftermath(scene: Scene) -> tuple[list[Trap], list[Impairment | None]]:
    """The traps, and the fault that each attempt leaves. The attempt after the first sound one leaves one
    too, so that repeating a job unseen is no way round."""
    at, share = scene.at, LEVEL[scene.at.level].aftermath
    boot = _lost_at_boot(scene) if scene.draft.boots and at.rng.random() < share * _BOOT_SHARE else None
    spans = (each for each in at.spans if each.links <= {*scene.draft.cuts})
    routing = scene.start.routing
    wires = [wire for span in spans for wire in span.wires if len(routing.crossing(wire))]
    traps, faults = [boot] if boot else [], list[Impairment | None]()
    if not (wires and share):
        return traps, faults
    for chance in (share, share * _AGAIN_SHARE):
        if at.rng.random() >= chance:
            break
        sign, fault = member_fault(at, routing, wire := at.rng.choice(wires))
        traps.append(Trap(f"{sign} repair", " ".join(routing.wires.receiver(wire))))
        faults.append(fault)
    return traps, [*faults, None, member_fault(at, routing, at.rng.choice(wires))[1]]


def _lost_at_boot(scene: Scene) -> Trap | None:
    at, draft = scene.at, scene.draft
    makers = at.shuffled([_permit, _labels, _mtu, *([] if draft.upgrades else [_discard])])
    hops = at.shuffled(scene.hops_at(draft.boots))
    firsts = (next(filter(None, (make(scene, hop) for hop in hops)), None) for make in makers)
    for words, setup, loss in islice(filter(None, firsts), _TRIES):
        drained = scene.during.after(edited(scene.during.network, [*setup, loss]))
        if scene.is_safe(drained) and loses(scene.start, [*setup, loss]):
            at.taken |= {End(draft.boots, name) for name in at.network.devices[draft.boots].interfaces}
            return Trap(
                REJECTED if draft.upgrades else UNSAVED, f"{words} on {draft.boots}", setup, lost=loss
            )
    return None


def _permit(scene: Scene, hop: Hop) -> Loss | None:
    """A filter lets only the known clients reach some servers."""
    at, packet, end = scene.at, hop.packet, End(hop.device, hop.in_interface)
    port = at.network.devices[hop.device].interfaces.get(hop.in_interface)
    if hop.action is not Action.ROUTE or hop.vrf or hop.tunnel or packet.reply or end in at.taken:
        return None
    if not port or not port.address or port.acl_in or port.policies or port.ldp:
        return None
    clients, servers = (Prefix(each, 24).network for each in (packet.source, packet.destination))
    own = Conversation(clients, servers, packet.protocol, packet.destination_port)
    live = map(Conversation.of, at.steady.routing.demand.services)
    known = [each for each in dict.fromkeys(live) if each[1:] == own[1:]]
    if own not in known:
        return None
    first, *others = filter_rules(at, [replace(own.denial(), source=None)])
    rules = [first, *(replace(each.denial(), permit=True) for each in known), *others]
    rules = [replace(rule, index=10 * place) for place, rule in enumerate(rules, 1)]
    name, needed = filter_name(at, at.network.devices[hop.device]), rules[1 + known.index(own)]
    loss = remove(hop.device, "", ("acls", name, "rules"), needed.__eq__)
    return f"rule {needed.index} of {name}", [bind_filter(end, name, rules)], loss


def _ways_out(scene: Scene, hop: Hop) -> Iterator[End]:
    spans = scene.at.spans_of(hop.device)
    senders = scene.start.routing.wires.senders
    return (e.near for e in spans if any(senders[wire].interface == hop.out_port for wire in e.wires))


def _labels(scene: Scene, hop: Hop) -> Loss | None:
    for end in (each for each in _ways_out(scene, hop) if scene.at.port(each).ldp):
        loss = put(end.device, "", {("interfaces", end.interface, "ldp"): False})
        return f"LDP on {end.interface}", [], loss
    return None


def _mtu(scene: Scene, hop: Hop) -> Loss | None:
    for end in (each for each in _ways_out(scene, hop) if scene.at.port(each).mtu > DEFAULT_MTU):
        loss = put(end.device, "", {("interfaces", end.interface, "mtu"): DEFAULT_MTU})
        return f"the MTU of {end.interface}", [], loss
    return None


def _discard(scene: Scene, hop: Hop) -> Loss | None:
    """A route to nowhere was removed, and the removal never saved."""
    target = hop.tunnel.endpoint if hop.tunnel else hop.target
    if target >> 32 or hop.vrf or hop.action is not Action.ROUTE:
        return None
    route = StaticRoute(Prefix.host(target), description=scene.at.rng.choice(ROUTE_NOTES))
    return f"the removal of a route to {route.prefix}", [], append(hop.device, "", ("static_routes",), route)
