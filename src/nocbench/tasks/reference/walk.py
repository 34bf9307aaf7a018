"""Follows a packet by the devices' own tables, on every branch."""

import re
from typing import NamedTuple

from nocbench.network.commands.topics import Topic
from nocbench.tasks.reference import hidden
from nocbench.tasks.reference.device import Device
from nocbench.tasks.reference.findings import End, Table
from nocbench.tasks.reference.hops import Crossing, L3Hop, Packet
from nocbench.tasks.reference.observed_network import ObservedNetwork
from nocbench.tasks.reference.reading.routes import Route, Way
from nocbench.tasks.reference.reading.settings import Wire
from nocbench.tasks.reference.reading.tables import MacEntry
from nocbench.tasks.reference.reading.words import (
    IP,
    Address,
    address,
    family,
    is_bundle,
    is_gateway,
    numbers,
)

_MOST_PATHS = 64
_MOST_SWITCHES = 32
_POINT_TO_POINT = 30

Path = tuple[End, ...]
"""Each device with the physical port by which the packet leaves it."""


class DeadEndError(Exception):
    """The tables lead no further."""


class Passage(NamedTuple):
    """A way across one link, switched network or tunnel."""

    paths: list[Path]
    far: End
    vrf: str = ""
    crossings: tuple[Crossing, ...] = ()


def _joined(heads: list[Path], tails: list[Path]) -> list[Path]:
    return list(dict.fromkeys(head + tail for head in heads for tail in tails))[:_MOST_PATHS]


class Walk:
    """With `careful`, it also makes sure of what a working network lets one take for granted."""

    def __init__(self, observed: ObservedNetwork, *, careful: bool) -> None:
        self._observed, self._careful, self._note = observed, careful, observed.console.note
        self.legs: dict[L3Hop, None] = {}
        self.ends: dict[tuple[Table, Packet], None] = {}
        """Where packets were received."""
        self.tunnel_heads: dict[str, None] = {}
        self.visited: set[str] = set()
        self.broken = False
        self._known: dict[tuple[Table, Packet, str], list[Path]] = {}
        self._transits: dict[tuple[str, tuple[Address, ...], Packet], Passage] = {}

    def follow(
        self, table: Table, packet: Packet, came: str = "", seen: tuple[Table, ...] = ()
    ) -> list[Path]:
        """The paths that arrive, each with the receiver last."""
        key = table, packet, came
        if key not in self._known:
            try:
                self._known[key] = self._route(table, packet, came, seen)
            except DeadEndError as error:
                self._known[key] = self._stop(error)
        return self._known[key]

    def probe(self, head: str, target: Address, packet: Packet) -> None:
        """Follows a tunnel alone."""
        try:
            self._transit(head, (target,), packet)
        except DeadEndError as error:
            self._stop(error)

    def _stop(self, error: DeadEndError) -> list[Path]:
        self.broken = True
        self._note(f"{error}.")
        return []

    def _route(self, table: Table, packet: Packet, came: str, seen: tuple[Table, ...]) -> list[Path]:
        device, target = self._observed[table.device], packet.destination
        self.visited.add(device.name)
        self._observed.is_in_vpn |= bool(table.vrf)
        if table in seen:
            raise DeadEndError(f"Packets for {target} come back to {device.name}")
        route = None if device.is_host and seen else device.route(target, table.vrf)
        if came and (private := self._translated(device, route, target, came)):
            self._note(f"{device.name} translates {target} to {private}.")
            return self._route(table, packet._replace(destination=private), came, ())
        if (device.is_host and seen) or (route and route.is_local):
            self.ends[table, packet] = None
            return [(End(device.name, ""),)]
        if route is None or route.discards:
            raise DeadEndError(
                f"{device.name} {'discards packets for' if route else 'has no route to'} {target}"
            )
        ways = ", ".join(str(way.next_hop or way.interface) for way in route.ways)
        self._note(f"{device.name} routes {target} by {route.prefix} ({route.protocol}) to {ways}.")
        paths = []
        for way in route.ways:
            try:
                for passage in self._leave(table, route, way, packet, came):
                    onward = Table(passage.far.device, passage.vrf)
                    paths += _joined(
                        passage.paths, self.follow(onward, packet, passage.far.port, (*seen, table))
                    )
            except DeadEndError as error:
                self._stop(error)
        return list(dict.fromkeys(paths))[:_MOST_PATHS]

    def _translated(self, device: Device, route: Route | None, target: Address, came: str) -> Address | None:
        """A published address is one that the routes alone would turn back or drop."""
        if device.is_host or not device.takes(Topic.NAT):
            return None
        if route and not route.discards and route.prefix.prefixlen and route.ways[0].interface != came:
            return None
        if not self._observed.shows_nat(device.name):
            return None
        published = self._observed.settings(device.name).static_nats.get(target)
        return published[0] if published else None

    def _leave(self, table: Table, route: Route, way: Way, packet: Packet, came: str) -> list[Passage]:
        device = self._observed[table.device]
        if table.vrf and route.protocol == "bgp" and way.next_hop:
            link = device.route(way.next_hop, table.vrf) if way.next_hop.version == 4 else None
            if link is None or link.protocol != "connected":
                return [self._tunnel(table, route, way, packet)]
        target = packet.destination if route.protocol == "connected" else way.next_hop or packet.destination
        passages = []
        for interface, next_hop in self._resolved(device, table.vrf, route, Way(target, way.interface)):
            origin = End(device.name, interface)
            passage = self.cross(origin, table.vrf, next_hop, packet)
            leg = L3Hop(origin, table.vrf, next_hop, passage.far, packet, came, crossings=passage.crossings)
            self.legs[leg] = None
            passages.append(passage)
        return passages

    def _resolved(self, device: Device, vrf: str, route: Route, way: Way) -> list[tuple[str, Address]]:
        assert way.next_hop
        if route.protocol in ("connected", "ospf", "isis"):
            return [(way.interface, way.next_hop)]
        under = device.route(way.next_hop, vrf)
        if under and under.protocol == "connected":
            return [(under.ways[0].interface, way.next_hop)]
        if under is None or under is route or under.protocol == "bgp" or not under.prefix.prefixlen:
            raise DeadEndError(f"{device.name} cannot reach its next hop {way.next_hop}")
        return [(each.interface, each.next_hop) for each in under.ways if each.next_hop and each.interface]

    def _tunnel(self, table: Table, route: Route, way: Way, packet: Packet) -> Passage:
        assert way.next_hop
        device = self._observed[table.device]
        targets: tuple[Address, ...] = (way.next_hop,)
        if way.next_hop.version == 6 and not family(way.interface) and " " not in way.interface:
            targets = next((p.sids for p in device.srv6_policies if p.name == way.interface), ()) + targets
            self._note(
                f"The policy {way.interface} of {device.name} lists {', '.join(map(str, targets[:-1]))}."
            )
        passage = self._transit(device.name, targets, packet)
        far = self._observed[passage.far.device]
        for vrf in self._exit_vrfs(far, table.vrf):
            there = far.route(packet.destination, vrf)
            if there and not self._is_remote(far, vrf, there):
                return passage._replace(vrf=vrf)
        raise DeadEndError(f"The tunnel for {route.prefix} ends at {far.name}, which has no way on")

    def _exit_vrfs(self, far: Device, vrf: str) -> list[str]:
        return [vrf] if far.routes(vrf) else far.vrf_names

    def _is_remote(self, device: Device, vrf: str, route: Route) -> bool:
        hop = route.ways[0].next_hop
        link = device.route(hop, vrf) if hop and hop.version == 4 else None
        return route.protocol == "bgp" and (link is None or link.protocol != "connected")

    def _transit(self, name: str, targets: tuple[Address, ...], packet: Packet, depth: int = 0) -> Passage:
        """Through the underlay, by way of each target."""
        key = name, targets, packet
        if key in self._transits:
            return self._transits[key]
        device = self._observed[name]
        route = device.route(targets[0])
        self.visited.add(name)
        if not depth:
            self.tunnel_heads[name] = None
        if route and route.is_local:
            if len(targets) == 1:
                return Passage([()], End(name, ""))
            if self._careful and targets[0] not in (
                self._observed.settings(name).sids or hidden.end_sids(device)
            ):
                raise DeadEndError(f"{name} has no SID {targets[0]}")
            return self._transit(name, targets[1:], packet, depth)
        if route is None or route.discards or depth > _MOST_SWITCHES:
            raise DeadEndError(f"The tunnel to {targets[0]} stops at {name}")
        self._note(
            f"{name} carries the tunnel to {targets[0]} over {', '.join(w.interface for w in route.ways)}."
        )
        paths, fars = [], set()
        for way in route.ways:
            origin, hop = End(name, way.interface), way.next_hop or targets[0]
            passage = self.cross(origin, "", hop, packet)
            self.legs[L3Hop(origin, "", hop, passage.far, packet, "", True, passage.crossings)] = None
            rest = self._transit(passage.far.device, targets, packet, depth + 1)
            paths += _joined(passage.paths, rest.paths)
            fars.add(rest.far)
        if len(fars) > 1:
            raise DeadEndError(f"Two devices answer to {targets[-1]}")
        self._transits[key] = Passage(paths[:_MOST_PATHS], fars.pop())
        return self._transits[key]

    def cross(self, origin: End, vrf: str, target: Address, packet: Packet) -> Passage:
        """To whoever has the address on this link, through any switches."""
        device = self._observed[origin.device]
        paths: list[Path] = [()]
        crossings: list[Crossing] = []
        vlan = numbers(origin.port)[0] if is_gateway(origin.port) else None
        here, out = device, "" if vlan else origin.port
        while len(crossings) < _MOST_SWITCHES:
            if not out:
                entry = self._switched(here, self._mac(device, vrf, target), vlan)
                if entry is None:
                    raise DeadEndError(f"{here.name} has not learnt the MAC address of {target}")
                vlan, out = entry
            if family(out) in ("nve", "tunnel") or re.fullmatch(IP, out):
                passage = self._transit(here.name, (self._vtep(here, out, target),), packet)
                paths, here, out = _joined(paths, passage.paths), self._observed[passage.far.device], ""
                crossings.append(Crossing(passage.far, passage.far))
                continue
            near = End(here.name, here.outlet(out))
            far = self._observed.far(near) or (
                self._observed.host_with(target, here.name) if _is_radio(out) else None
            )
            if far is None:
                raise DeadEndError(f"Nothing is heard on {near}")
            paths, here = _joined(paths, [(near,)]), self._observed[far.device]
            crossings.append(Crossing(near, far, vlan))
            self.visited.add(far.device)
            if arrival := self._arrival(origin, vrf, target, far, vlan):
                cables = tuple(each for each in crossings if each.out.port)
                return Passage(paths, End(far.device, arrival[0]), arrival[1], cables)
            if here.is_switch:
                out, vlan = "", vlan or self._vlan_of(here, origin, vrf, target)
            else:
                passage = self._pseudowire(here, far.port, vlan, packet)
                paths, here, out = (
                    _joined(paths, passage.paths),
                    self._observed[passage.far.device],
                    passage.far.port,
                )
                vlan = None
        raise DeadEndError(f"Frames for {target} go round in a circle")

    def _mac(self, device: Device, vrf: str, target: Address) -> str:
        entry = device.arp(vrf).get(target)
        if entry is None:
            raise DeadEndError(f"{device.name} has no ARP entry for {target}")
        return entry.mac

    def _switched(self, switch: Device, mac: str, vlan: int | None) -> MacEntry | None:
        entries = switch.macs.get(mac, [])
        entry = next(
            (each for each in entries if each.vlan == vlan),
            entries[0] if len(entries) == 1 or (entries and vlan is None) else None,
        )
        if entry:
            self._note(f"{switch.name} has learnt {mac} on {entry.port}, in VLAN {entry.vlan}.")
        return entry

    def _vlan_of(self, switch: Device, origin: End, vrf: str, target: Address) -> int | None:
        """A router's MAC address may be in many VLANs, so the sender's tells which is meant."""
        entries = switch.macs.get(self._mac(self._observed[origin.device], vrf, target), [])
        if len(entries) < 2:
            return None
        port = self._observed.port(origin)
        return port.tag or next((entry.vlan for entry in switch.macs.get(port.mac, ())), None)

    def _arrival(
        self, origin: End, vrf: str, target: Address, far: End, vlan: int | None
    ) -> tuple[str, str] | None:
        """The interface and VRF, if the frame is for the device at the far end."""
        sender, device = self._observed[origin.device], self._observed[far.device]
        if device.is_host:
            if self._careful and self._observed.port(far).address != target:
                raise DeadEndError(f"{far.device} does not have the address {target}")
            return far.port, ""
        if target.version == 6:
            return far.port, ""
        link = sender.route(target, vrf)
        shared = is_gateway(origin.port) or link is None or link.prefix.prefixlen < _POINT_TO_POINT
        if (
            shared
            and device.is_switch
            and not self._is_routed(far)
            and self._mac(sender, vrf, target) in device.macs
        ):
            return None
        if shared and self._careful:
            self._mac(sender, vrf, target)

        def fits(name: str) -> bool:
            parent = name.partition(".")[0]
            return (
                is_gateway(name)
                or parent == far.port
                or (is_bundle(parent) and far.port in device.bundles.get(parent, ()))
            )

        holding = device.routes_holding(target)
        if shared or any(route.is_local for route in holding):
            for route in holding:
                if fits(route.ways[0].interface):
                    return route.ways[0].interface, ""
        for port in self._observed.settings(device.name).ports.values():
            if (
                port.vrf
                and port.subnet
                and fits(port.name)
                and (target == port.address or (shared and target in port.subnet))
            ):
                return port.name, port.vrf
        return None

    def _is_routed(self, end: End) -> bool:
        """As far as the configuration, which a careful walk reads anyway, tells."""
        observed = self._observed
        return (
            observed.skip_optional and not observed.is_hidden(end.device) and bool(observed.port(end).address)
        )

    def _vtep(self, leaf: Device, learnt_from: str, target: Address) -> Address:
        if re.fullmatch(IP, learnt_from):
            return address(learnt_from)
        for port in self._observed.settings(leaf.name).ports.values():
            route = leaf.route(target, port.vrf) if port.subnet and target in port.subnet else None
            if route and route.protocol == "bgp" and route.ways[0].next_hop:
                return route.ways[0].next_hop
        host = self._observed.host_with(target, leaf.name)
        far = self._observed.far(host) if host else None
        if far and (vtep := self._observed.settings(far.device).vtep):
            return vtep
        raise DeadEndError(f"{leaf.name} does not tell which tunnel leads to {target}")

    def _wires(self, device: Device) -> list[Wire]:
        named = all(wire.circuit for wire in device.wires)
        return device.wires if named else self._observed.settings(device.name).wires

    def _pseudowire(self, device: Device, port: str, vlan: int | None, packet: Packet) -> Passage:
        wires = [wire for wire in self._wires(device) if wire.circuit.partition(".")[0] == port]
        if len(wires) > 1:
            wires = [
                wire for wire in wires if self._observed.port(End(device.name, wire.circuit)).tag == vlan
            ]
        if not wires:
            raise DeadEndError(f"{device.name} has no use for frames on {port}")
        self._note(f"{device.name} joins {wires[0].circuit} to VC {wires[0].vc}, towards {wires[0].peer}.")
        passage = self._transit(device.name, (wires[0].peer,), packet)
        far = self._observed[passage.far.device]
        for wire in self._wires(far):
            if wire.vc == wires[0].vc and wire.circuit:
                return passage._replace(far=End(far.name, wire.circuit))
        raise DeadEndError(f"{far.name} does not show the other end of VC {wires[0].vc}")


def _is_radio(port: str) -> bool:
    return port.lower().startswith("wlan")
