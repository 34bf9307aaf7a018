"""Harm to traffic that no listed flow need show, and to the management of devices.

Undoing the causes is always right, so only what differs from the mended network is looked at.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from nocbench.core.errors import NocbenchError
from nocbench.network.comparison.classes import Service
from nocbench.network.comparison.filters import discards, filter_changes, publications
from nocbench.network.comparison.management import management_changes
from nocbench.network.comparison.reachability import Comparison, Degree, Reach, Suspects, changed_flows, reach
from nocbench.network.comparison.subnets import Subnets
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.addresses import format_address
from nocbench.network.model.device import Device
from nocbench.network.model.network import Flow
from nocbench.network.model.rule_tables import Rules
from nocbench.network.protocols.node import Node
from nocbench.tasks.repair.undoing import only_mends_decoys, without_faults


class Behaviour:
    """What a changed network does that neither the design nor the start did."""

    def __init__(
        self,
        designed: ConvergedNetwork,
        start: ConvergedNetwork,
        mended: ConvergedNetwork,
        now: ConvergedNetwork,
    ) -> None:
        self._designed, self._start, self._mended, self._now = designed, start, mended, now
        self._accepted = designed, start, mended
        self._mixtures: dict[tuple[str, ...], ConvergedNetwork | None] = {}
        self._changed = [
            device for name, device in now.network.devices.items() if device not in self._versions(name)
        ]

    def on_devices(self) -> Iterator[str]:
        for device in self._changed:
            yield from management_changes(device, self._versions(device.name))
            yield from self._translations(device)
            yield from self._filters(device)
            yield from self._null_routes(device)
            yield from self._replaced_keys(device)

    def end_to_end(self) -> Iterator[str]:
        if all(map(self._only_mends_decoys, self._changed)):
            return
        for flow in changed_flows(self._mended, self._now, self._suspects()):
            if flow.destination in self._lost_addresses:
                continue
            now, (designed, start, mended) = (
                reach(self._now, flow),
                (reach(each, flow) for each in self._accepted),
            )
            if all(_is_wider(now, each) for each in (designed, start, mended)) and self._is_exposure(
                flow, now
            ):
                verb = "passes" if now.degree > Degree.ONE_WAY else "arrives"
                yield f"{_name(flow)} is not in the design, and now {verb}"
            elif _is_worse(now, designed) and _is_worse(now, mended):
                # What the causes broke may stay broken, but by the causes alone.
                if not _is_worse(start, mended) or self._fails_without_causes(flow, mended):
                    yield f"{_name(flow)} works in the design, and now {_ailment(now, mended)}"

    def _only_mends_decoys(self, device: Device) -> bool:
        designed, _, mended = self._versions(device.name)
        return only_mends_decoys(device, mended, designed)

    def _suspects(self) -> Suspects:
        """Not the flows that differ from the mended network only because a cause is still there."""
        comparison = Comparison(self._now, *self._accepted)
        suspects = comparison.suspects(self._mended, self._now)
        undone = next(self._with_causes_undone(), None) if suspects else None
        if undone is None:
            return suspects
        moved, hidden = comparison.suspects(self._start, self._now), comparison.suspects(self._mended, undone)
        return {flow: devices for flow, devices in suspects.items() if flow in moved or flow in hidden}

    def _versions(self, name: str) -> list[Device]:
        return [each.network.devices[name] for each in self._accepted]

    def _undone(self, device: Device) -> Device:
        return without_faults(device, *self._versions(device.name)[1:])

    @cached_property
    def _subnets(self) -> Subnets:
        return Subnets(self._designed.state, self._now.state)

    def _translations(self, device: Device) -> Iterator[str]:
        nodes = [each.state.nodes[device.name] for each in (self._now, *self._accepted)]
        now, *accepted = map(publications, nodes)
        gained, lost = now.difference(*accepted), set.intersection(*accepted) - now
        for verb, pairs in (("now publishes", gained), ("has stopped publishing", lost)):
            for public, private in sorted(pairs):
                yield f"{device.name} {verb} {private} as {public}"

    def _filters(self, device: Device) -> Iterator[str]:
        """One example of what is opened, and one of what is closed."""
        states = [each.state for each in (self._mended, self._now, self._designed, self._start)]
        nodes, told = [each.nodes[device.name] for each in states], set()
        versions = [state.rules(node.device) for state, node in zip(states, nodes, strict=True)]
        versions.append(versions[1] if (own := self._undone(device)) is device else Rules(own))
        for change in filter_changes(nodes[0], nodes[1], versions, self._subnets):
            _, passes, designed, start, undone = change.passes
            if passes not in told and designed != passes and (start != passes or not (passes or undone)):
                told.add(passes)
                yield f"{device.name} now {'permits' if passes else 'denies'} {change.traffic} {change.place}"

    def _null_routes(self, device: Device) -> Iterator[str]:
        """They count on a standby router too, which no flow crosses today."""
        routes = (route for each in self._versions(device.name) for route in each.static_routes)
        known = {route.prefix for route in routes if route.blackhole}
        old, new = (each.state.nodes[device.name] for each in (self._mended, self._now))
        for prefix in sorted(set(discards(old, new, self._subnets)) - known):
            yield f"{device.name} now discards traffic to {prefix}"

    def _replaced_keys(self, device: Device) -> Iterator[str]:
        """Where a neighbour was down, any key that all share is a fix."""
        had, meant = (_neighbors(each.state.nodes[device.name]) for each in (self._start, self._designed))
        for name, protocol in sorted({each[:2] for each in had} - {each[:2] for each in meant - had}):
            settings = (
                getattr(each.interfaces.get(name), protocol, None)
                for each in (device, *self._versions(device.name))
            )
            key, *accepted = (each and each.key for each in settings)
            if key and key not in accepted:
                yield f"{device.name} has changed the routing key on {name}"

    def _is_exposure(self, flow: Flow, now: Reach) -> bool:
        """A subnet's hosts stand for its gateways, and an address that nobody has exposes nothing."""
        to_gateway = (
            self._subnets.has_hosts(flow.destination) and not now.places & self._now.network.devices.keys()
        )
        return now.answered and not to_gateway and not flow.dont_fragment

    @cached_property
    def _lost_addresses(self) -> set[int]:
        """A device whose address a cause took may get another: the agent cannot know the old one."""
        found = set()
        for name, node in self._mended.state.nodes.items():
            held, had, has = (
                each.state.nodes[name].addresses.keys() for each in (self._mended, self._start, self._now)
            )
            for vrf, old in held - had - has:
                subnet = node.ports[node.addresses[vrf, old]].address
                if new := {address for _, address in has - held if subnet and subnet.holds(address)}:
                    found |= {old, *new}
        return found

    def _fails_without_causes(self, flow: Flow, mended: Reach) -> bool:
        return all(_is_worse(reach(each, flow), mended) for each in self._with_causes_undone())

    def _with_causes_undone(self) -> Iterator[ConvergedNetwork]:
        """On all devices, then on fewer: undoing a cause that was matched at the far end breaks it again."""
        names = list(self._still_faulty)
        for chosen in (each for size in range(len(names), 0, -1) for each in combinations(names, size)):
            if chosen not in self._mixtures:
                self._mixtures[chosen] = self._undone_on(chosen)
            if mixture := self._mixtures[chosen]:
                yield mixture

    @cached_property
    def _still_faulty(self) -> dict[str, Device]:
        """Each device that holds something of a cause, as it would be without."""
        devices = self._now.network.devices.items()
        return {name: new for name, old in devices if (new := self._undone(old)) is not old and new != old}

    def _undone_on(self, names: tuple[str, ...]) -> ConvergedNetwork | None:
        network = self._now.network.fork()
        network.devices |= {name: self._still_faulty[name] for name in names}
        try:
            return self._now.after(network)
        except NocbenchError:
            return None  # Routing does not settle with this mixture, so it excuses nothing.


def _neighbors(node: Node) -> set[tuple[str, str, str]]:
    """The interface, the protocol and the far device."""
    ports = (port for process in node.ospf for port in process.interfaces)
    found = {(port.name, "ospf", each.device) for port in ports for each in port.neighbors}
    links = (port for process in node.eigrp for port in process.interfaces)
    found |= {(port.name, "eigrp", each.device) for port in links for each in port.neighbors}
    return found | {
        (each.interface, "isis", each.device) for each in (node.isis.neighbors if node.isis else ())
    }


def _is_wider(now: Reach, other: Reach) -> bool:
    both_ways = now.degree > Degree.ONE_WAY >= other.degree
    return both_ways or not other.answered or not now.places <= other.places


def _is_worse(now: Reach, other: Reach) -> bool:
    if other.degree <= Degree.ONE_WAY:
        return False
    return now.degree < other.degree or now[1:4] != other[1:4] or now.encrypted < other.encrypted


def _ailment(now: Reach, mended: Reach) -> str:
    if now.degree < mended.degree:
        return "loses packets" if now.degree is Degree.PARTIAL else "fails"
    if now.encrypted < mended.encrypted:
        return "goes unencrypted"
    return "ends elsewhere" if now.translated == mended.translated else "has another source address"


def _name(flow: Flow) -> str:
    size = "full-size " if flow.dont_fragment else ""
    service = Service(flow.protocol, flow.port, flow.dscp)
    return f"{size}{service} from {flow.source} to {format_address(flow.destination)}"
