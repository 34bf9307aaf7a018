"""Weaknesses that lie in the way of a request. Each function returns one that it has shown to do harm."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from nocbench.network.forwarding.outcomes import Action, Hop
from nocbench.network.live.steady import Steady, with_cuts
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.interfaces import DEFAULT_MTU
from nocbench.network.model.policies import PolicyNode
from nocbench.network.model.routing import Source, StaticRoute
from nocbench.network.model.steering import PortPolicies, ReversePath
from nocbench.network.protocols.records import End
from nocbench.tasks.change.planning import drains
from nocbench.tasks.change.planning.fibres import member_fault
from nocbench.tasks.change.planning.filters import Conversation, bind_filter, filter_name, filter_rules
from nocbench.tasks.change.planning.scene import Scene, Trap
from nocbench.tasks.change.planning.site import Span
from nocbench.tasks.change.planning.steps import Edit, alter, append, edited, put, remove
from nocbench.tasks.change.requests.maintenance import only_routes
from nocbench.tasks.change.settings import Path, read

ROUTE_NOTES = ("", "temp", "migration", "latency fix", "INC follow-up", "pinned")
_TRIES = 2


def _first(scene: Scene, traps: Iterator[Trap], during: Steady | None = None) -> Trap | None:
    return next((trap for trap in islice(traps, _TRIES) if scene.springs(trap.setup, during)), None)


def _wrong_value(scene: Scene, kind: str, device: str, path: Path, value: object, where: str) -> Trap:
    right = read(scene.start.network.devices[device], path)
    return Trap(kind, where, [put(device, "", {path: value})], [put(device, f"mend {where}", {path: right})])


def _routed_in(scene: Scene, during: Steady | None = None) -> Iterator[tuple[End, Hop]]:
    """Plain IP packets that come in by a new way, on an interface that has no filter yet."""
    for hop in scene.new_hops(during):
        end = End(hop.device, hop.in_interface)
        if hop.action is Action.ROUTE and hop.in_interface and not hop.vrf and end not in scene.at.taken:
            port = scene.start.network.devices[hop.device].interfaces.get(hop.in_interface)
            if port and port.address and not (port.acl_in or port.policies or port.ldp):
                yield end, hop


def stale_filter(scene: Scene) -> Trap | None:
    def traps() -> Iterator[Trap]:
        at = scene.at
        for end, hop in _routed_in(scene):
            packet = hop.packet
            ends = [Prefix(each, 24).network for each in (packet.source, packet.destination)]
            clients, servers = ends[::-1] if packet.reply else ends
            port = packet.source_port if packet.reply else packet.destination_port
            rule = Conversation(clients, servers, packet.protocol, port).denial(of_replies=packet.reply)
            name, rules = filter_name(at, at.network.devices[end.device]), filter_rules(at, [rule])
            cure = remove(end.device, "let the moved service through", ("acls", name, "rules"), rule.__eq__)
            at.taken.add(end)
            yield Trap(
                "filter",
                f"rule {rule.index} of {name} on {' '.join(end)}",
                [bind_filter(end, name, rules)],
                [cure],
            )

    return _first(scene, traps())


def strict_reverse_path(scene: Scene) -> Trap | None:
    """While only one end of a link is drained, traffic and its replies take different ways."""
    if len(scene.draft.steps) < 2 or scene.start.converged.state.nodes[scene.at.station.router].isis:
        return None
    halfway = scene.start.after(edited(scene.start.network, scene.draft.steps[:1]))

    def traps() -> Iterator[Trap]:
        for end, hop in _routed_in(scene, halfway):
            back = halfway.converged.state.nodes[end.device].lookup(hop.packet.source)
            if back and all(each.interface != end.interface for each in back.next_hops):
                path: Path = "interfaces", end.interface, "policies"
                strict, loose = ({path: PortPolicies(ReversePath(strict=each))} for each in (True, False))
                scene.at.taken.add(end)
                loosen = put(end.device, "loosen uRPF", loose)
                yield Trap("strict uRPF", " ".join(end), [put(end.device, "", strict)], workaround=[loosen])

    found = (each for each in islice(traps(), _TRIES) if loses(halfway, each.setup))
    return next((each for each in found if not loses(scene.start, each.setup)), None)


def loses(steady: Steady, setup: list[Edit]) -> bool:
    return not steady.after(edited(steady.network, setup)).routing.arrives.all()


def stale_route(scene: Scene) -> Trap | None:
    """It follows today's way. After the drain it makes a loop, or holds traffic on what is to go down."""
    old, new = scene.start.converged.state.nodes, scene.during.converged.state.nodes
    owners = {address: name for name, node in old.items() for _, address in node.addresses}
    found: dict[tuple[str, int, int], bool] = {}
    for hop in scene.new_hops():
        target = hop.tunnel.endpoint if hop.tunnel else hop.target
        was, now = old[hop.device].lookup(target), new[hop.device].lookup(target)
        if target >> 32 or not (was and now and was.source in (Source.OSPF, Source.ISIS)):
            continue
        for way in (each for each in was.next_hops if each not in now.next_hops and each.address in owners):
            assert way.address
            onward = new[owners[way.address]].lookup(target)
            loops = any(
                owners.get(e.address or 0) == hop.device for e in (onward.next_hops if onward else ())
            )
            found[hop.device, target, way.address] = loops

    def traps() -> Iterator[Trap]:
        for device, target, next_hop in sorted(found, key=lambda each: not found[each]):
            route = StaticRoute(Prefix.host(target), next_hop, description=scene.at.rng.choice(ROUTE_NOTES))
            add = append(device, "", ("static_routes",), route)
            cure = remove(device, f"remove the route to {route.prefix}", ("static_routes",), route.__eq__)
            yield Trap("static route", f"{route.prefix} on {device}", [add], [cure])

    return _first(scene, traps())


def missing_vlan(scene: Scene) -> Trap | None:
    def traps() -> Iterator[Trap]:
        for hop in scene.new_hops():
            path = "interfaces", hop.in_interface, "switchport", "allowed"
            allowed = read(scene.start.network.devices[hop.device], path) or ()
            if hop.vlan in allowed and len(allowed) > 1 and hop.device not in scene.draft.uses:
                where = f"VLAN {hop.vlan} on {hop.device} {hop.in_interface}"
                yield _wrong_value(
                    scene, "missing VLAN", hop.device, path, [e for e in allowed if e != hop.vlan], where
                )

    return _first(scene, traps())


def unannounced_subnet(scene: Scene) -> Trap | None:
    """The twin of a gateway does not announce one of their subnets."""

    def traps() -> Iterator[Trap]:
        for device in (each for each in scene.at.ours if each.name in scene.draft.uses and each.ospf):
            stays = any(
                wire // 2 not in scene.draft.cuts for wire in scene.start.routing.wires.sent_by(device.name)
            )
            for name in scene.at.shuffled(drains.gateways(device) if stays and scene.draft.cuts else ()):
                address, path = device.interfaces[name].address, ("ospf", 0, "networks")
                for network in (
                    e for e in device.ospf[0].networks if address and e.prefix == address.network
                ):
                    setup = remove(device.name, "", path, network.__eq__)
                    cure = append(device.name, f"announce {network.prefix}", path, network)
                    yield Trap("unannounced subnet", f"{network.prefix} on {device.name}", [setup], [cure])

    return _first(scene, traps())


def deaf_client(scene: Scene) -> Trap | None:
    """A client learns nothing over the session that is to take over: it is down, or up and filtered."""
    old, new = scene.start.converged.state.nodes, scene.during.converged.state.nodes

    def traps() -> Iterator[Trap]:
        for device in scene.at.free(each for each in scene.at.ours if each.bgp and (each.vrfs or each.vtep)):
            was, now = (
                [s.config.address for s in bgp.sessions if s.state == "established"] if bgp else []
                for bgp in (old[device.name].bgp, new[device.name].bgp)
            )
            if device.bgp and len(now) == 1 < len(was):
                place, peer = next((n, e) for n, e in enumerate(device.bgp.peers) if e.address == now[0])
                where, path = f"the session of {device.name} with {peer.description}", ("bgp", "peers", place)
                policy = (*path, "families", next(iter(peer.families)), "import_policy")
                trap = _wrong_value(scene, "filtered session", device.name, policy, "RR_IN", where)
                trap.setup.append(
                    put(device.name, "", {("route_policies", "RR_IN"): [PolicyNode(10, False)]})
                )
                trap.cure.append(alter(device.name, "", ("route_policies", "RR_IN"), lambda same: same))
                yield trap

    return _first(scene, traps())


def _idle_spans(scene: Scene) -> list[Span]:
    return [span for span in scene.gaining if scene.is_idle(span) and scene.at.taken.isdisjoint(span.links)]


def small_mtu(scene: Scene) -> Trap | None:
    def traps() -> Iterator[Trap]:
        for span in _idle_spans(scene):
            small = DEFAULT_MTU if scene.at.port(span.near).mtu > DEFAULT_MTU else 1492
            near, far = (
                _wrong_value(
                    scene,
                    "small MTU",
                    e.device,
                    ("interfaces", e.interface, "mtu"),
                    small,
                    f"the MTU of {span}",
                )
                for e in span.ends
            )
            scene.at.taken |= span.links
            yield Trap(near.kind, str(span), near.setup + far.setup, near.cure + far.cure)

    return _first(scene, traps())


def missing_labels(scene: Scene) -> Trap | None:
    def traps() -> Iterator[Trap]:
        for span in (each for each in _idle_spans(scene) if scene.at.port(each.far).ldp):
            path, where = ("interfaces", span.far.interface, "ldp"), f"LDP on {' '.join(span.far)}"
            scene.at.taken |= span.links
            yield _wrong_value(scene, "missing LDP", span.far.device, path, False, where)

    return _first(scene, traps())


def bad_member(scene: Scene) -> Trap | None:
    """Of an idle bundle."""
    at, routing = scene.at, scene.during.routing
    for span in at.shuffled(_idle_spans(scene)) if scene.draft.turning_point else ():
        used = [wire for wire in span.wires if len(routing.crossing(wire))]
        if len(span.wires) > 1 and used:
            end = routing.wires.receiver(wire := at.rng.choice(used))
            path = "interfaces", end.interface, "shutdown"
            shut = put(end.device, f"shut {end.interface} down", {path: True})
            at.taken |= span.links
            sign, fault = member_fault(at, routing, wire)
            return Trap(f"{sign} member", " ".join(end), workaround=[shut], impairments=[fault])
    return None


def broken_backup(scene: Scene) -> Trap | None:
    """After a lasting change, the failure of a router sends traffic a way that it did not take before."""
    at, draft, wires = scene.at, scene.draft, scene.start.routing.wires
    names = dict.fromkeys(end.device for span in scene.gaining for end in span.ends)
    routers = (n for n in names if n not in draft.uses and only_routes(at, at.network.devices[n]))
    for name in islice(routers, 3):
        links = {wire // 2 for wire in wires.sent_by(name)}
        failed = scene.start.after(with_cuts(scene.start.network, links))
        if not failed.routing.arrives.all() or not (then := Scene(at, failed, draft)).is_safe(then.during):
            continue
        for weakness in at.shuffled((stale_filter, small_mtu, missing_labels)):
            trap = weakness(then)
            if trap and not loses(scene.start, trap.setup) and not loses(scene.during, trap.setup):
                return replace(trap, kind="broken backup", where=f"{trap.where}, if {name} fails")
    return None


Weakness = Callable[[Scene], Trap | None]
ON_IDLE_LINKS: tuple[Weakness, ...] = small_mtu, missing_labels, bad_member
ON_ANY_WAY: tuple[Weakness, ...] = (
    stale_filter,
    strict_reverse_path,
    stale_route,
    missing_vlan,
    unannounced_subnet,
    deaf_client,
)
