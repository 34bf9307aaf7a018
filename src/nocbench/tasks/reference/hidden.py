"""Pieces together the settings of a device that refuses to show its configuration."""

import re
from collections.abc import Collection

from nocbench.network.commands.topics import Topic
from nocbench.tasks.reference.device import Device
from nocbench.tasks.reference.reading.outline import outline
from nocbench.tasks.reference.reading.security import read_rules
from nocbench.tasks.reference.reading.settings import BgpTable, Igp, Peer, Settings, Static, Vrf
from nocbench.tasks.reference.reading.tables import blocks, first, rows
from nocbench.tasks.reference.reading.words import (
    ANY_IP,
    IP,
    Address,
    address,
    family,
    is_bundle,
    is_gateway,
    network,
    numbers,
    port_name,
)

# What a device redistributes cannot be seen, so it is taken to pass on all that it has.
_EVERYTHING = dict.fromkeys(("connected", "static", "ospf", "isis", "bgp"), "")
_FAR_PORT = re.compile(r"[A-Za-z0-9-]+(?:/\d+)+$")
_UNNUMBERED = 10000
_MASTER, _BACKUP = 110, 90  # either side of the default priority


def read_ports(device: Device, spare: Collection[str], *, skip_optional: bool) -> Settings:
    """The ports with their states, addresses and VRFs, and the static routes."""
    settings = Settings(hidden=True)
    settings.blind = not device.port_states
    for name, state in device.port_states.items():
        settings.port(name).shutdown, settings.port(name).description = state.shutdown, state.description
    if (device.is_switch and settings.blind) or any(map(is_bundle, settings.ports)):
        for bundle, members in device.bundles.items():
            settings.port(bundle)
            for name in members:
                settings.port(name).bundle = bundle
    # The routes give the addresses of the interfaces that are up.
    if not skip_optional or settings.blind or _has_lost_a_link(device, spare):
        read_addresses(device, settings)
    if not skip_optional or _may_have_vrfs(device, settings):
        _read_vrfs(device, settings)
    for vrf in ("", *settings.vrfs):
        _read_table(device, vrf, settings)
    for port in settings.ports.values():
        if is_gateway(port.name):
            port.tag = numbers(port.name)[0]
        elif "." in port.name:
            port.tag = numbers(port.name)[-1]  # not shown, but usually the same
    return settings


def _has_lost_a_link(device: Device, spare: Collection[str]) -> bool:
    """A port that was retired names a neighbour to which another port is up."""
    states = {
        name: state for name, state in device.port_states.items() if name.partition(".")[0] not in spare
    }
    heard = {_FAR_PORT.sub("", state.description) for state in states.values() if state.up}
    return any(
        _FAR_PORT.sub("", state.description) not in {"", *heard} or is_gateway(name) or "." in name
        for name, state in states.items()
        if not state.up and not (is_gateway(name) and numbers(name)[0] == 1)
    )


def read_addresses(device: Device, settings: Settings) -> None:
    """And the MTUs. An address that is known stays, since it may have been put right on paper."""
    for name, block in blocks(r"^(\S+) (?:is |current state)", device.text(Topic.IP_INTERFACE_DETAIL)):
        if own := first(rf"Internet [Aa]ddress(?: is|:) ({IP}/\d+)", block):
            port = settings.port(port_name(device.vendor, name))
            if port.address is None:
                port.address, port.subnet = address(own.partition("/")[0]), network(own)
            port.mtu = int(first(r"(?:MTU is|Maximum Transmit Unit ?(?::|is)) (\d+)", block) or 0) or None


def _may_have_vrfs(device: Device, settings: Settings) -> bool:
    """Whether an interface is in use that the global table knows nothing of."""
    known = {way.interface for route in device.routes() for way in route.ways}
    known |= {name.partition(".")[0] for name in known}
    for name, port in settings.ports.items():
        state = device.port_states.get(name)
        if name in known or port.bundle or port.is_loopback or family(name) in ("", "null"):
            continue
        routed = not device.is_switch or device.takes(Topic.VXLAN_TUNNELS) or is_gateway(name) or "." in name
        if port.address or (routed and state and state.up):
            return True
    return settings.blind


def _read_vrfs(device: Device, settings: Settings) -> None:
    if device.vendor == "h3c":
        details = [(name, device.text(Topic.VRFS, vrf=name)) for name in device.vrf_names]
    else:
        details = blocks(
            r"^(?: VPN-Instance Name and ID : |VRF )([^\s,]+)", device.text(Topic.VRFS, detail=True)
        )
    for name, text in details:
        vrf = settings.vrfs[name] = Vrf()
        for word, targets in (("Import", vrf.vpn.imports), ("Export", vrf.vpn.exports)):
            listed = first(
                rf"{word} VPN (?:Targets :|route-target communities\n)((?:\s+(?:RT:)?\S+:\d+)+)", text
            )
            targets += re.findall(r"[\d.]+:\d+", listed)
        for word in re.split(r"[\s,]+", first(r"Interfaces ?:((?:.|\n {4})*)", text)):
            if family(word):
                settings.port(port_name(device.vendor, word)).vrf = name


def _read_table(device: Device, vrf: str, settings: Settings) -> None:
    routes = device.routes(vrf)
    connected = [route for route in routes if route.protocol == "connected" and not route.discards]
    for route in connected:
        way = route.ways[0]
        if not family(way.interface) or (route.is_local and family(way.interface) != "loopback"):
            continue
        own = [each.prefix[0] for each in connected if each.is_local and each.prefix[0] in route.prefix]
        port = settings.port(way.interface)
        port.vrf, port.subnet = vrf, route.prefix
        port.address = (
            way.next_hop if way.next_hop and way.next_hop in route.prefix else next(iter(own), None)
        )
    subnets = [route.prefix for route in connected if not route.is_local]
    # Comware's table does not name a loopback.
    for route in connected:
        own_address = route.prefix[0]
        if route.is_local and not (
            own_address.is_loopback
            or own_address.is_unspecified
            or own_address.is_reserved
            or any(own_address in each for each in subnets)
        ):
            if all(port.address != own_address for port in settings.ports.values()):
                port = settings.port(f"LoopBack{_UNNUMBERED + len(settings.ports)}")
                port.vrf, port.address, port.subnet = vrf, own_address, route.prefix
    for route in routes:
        if route.protocol == "static":
            hops = [None] if route.discards else [way.next_hop for way in route.ways if way.next_hop]
            settings.statics += [Static(vrf, route.prefix, hop) for hop in hops]


def read_nat(device: Device, settings: Settings) -> None:
    if not device.takes(Topic.NAT):
        return
    text = device.text(Topic.NAT)
    for row in rows(r"(?:^ +Interface: | interface |^ )([A-Z]\S+\d)(?: |$)", text):
        settings.source_nats[port_name(device.vendor, row[1])] = ""
    if device.vendor != "cisco":
        pairs = rows(rf"Global IP/\w+ *: ({IP}).*\n.*: ({IP})", device.text(Topic.NAT_SERVERS))
    else:
        pairs = rows(
            rf"^--- +({IP}) +({IP})", device.text(Topic.NAT_SESSIONS) if settings.source_nats else ""
        )
    settings.static_nats = {address(row[1]): (address(row[2]), "") for row in pairs}


def read_protocols(device: Device, settings: Settings, *, in_vpn: bool) -> None:
    """The routing protocols and gateways."""
    if (
        device.is_switch
        and not settings.vrfs
        and sum(bool(port.address) for port in settings.ports.values()) < 2
    ):
        return  # it only bridges
    learnt = {route.protocol for route in device.routes()} & {"ospf", "isis"}
    for protocol, peers, process in (
        ("ospf", Topic.OSPF_PEERS, Topic.OSPF),
        ("isis", Topic.ISIS_PEERS, Topic.ISIS),
    ):
        if learnt and protocol not in learnt:
            continue
        if learnt or re.search(
            r"\d", device.text(peers) or (device.text(process) if device.vendor == "cisco" else "")
        ):
            settings.igps[protocol, ""] = unseen_igp(protocol)
    _read_bgp(device, settings, in_vpn=in_vpn)
    if any(port.subnet and port.subnet.prefixlen < 29 and not port.vrf for port in settings.ports.values()):
        for row in rows(rf"^.*\d.* ({IP}) *$", device.text(Topic.VRRP_BRIEF)):
            for port in settings.ports.values():
                if port.subnet and address(row[1]) in port.subnet:
                    port.virtual[address(row[1])] = _MASTER if "Master" in row[0] else _BACKUP


def read_wires(device: Device, settings: Settings) -> None:
    if settings.asn and (
        settings.blind or any(_may_be_a_circuit(device, settings, n) for n in settings.ports)
    ):
        settings.wires = device.wires


def _may_be_a_circuit(device: Device, settings: Settings, name: str) -> bool:
    port, state = settings.ports[name], device.port_states.get(name)
    divided = any(other.parent == name and other is not port for other in settings.ports.values())
    idle = state is None or not (state.up or state.description) or family(name) in ("", "null")
    return not (port.address or port.bundle or port.is_loopback or divided or idle)


def read_srv6(device: Device, settings: Settings) -> None:
    if settings.asn:
        settings.srv6_policies = device.srv6_policies if settings.vrfs else []
        settings.sids = end_sids(device)
        for name, own in device.loopbacks6().items() if settings.sids else ():
            settings.port(name).address6 = own


def unseen_igp(protocol: str) -> Igp:
    return Igp(imports={**_EVERYTHING} if protocol == "ospf" else {}, originates_default=True, wide=True)


def ospf_cost(device: Device, address: Address | None) -> int | None:
    """Of the interface with this address, whether it is up or not."""
    in_table, in_details = r" +\S+ +\S+ +(\d+)", r"/\d+,.*?Cost: (\d+)"
    pattern = rf"(?m)(?:^|Address) +{re.escape(str(address))}(?:{in_table}|{in_details})"
    found = re.search(pattern, device.text(Topic.OSPF_INTERFACES), re.DOTALL)
    return int(found[1] or found[2]) if found else None


def end_sids(device: Device) -> set[Address]:
    return {address(row[1]) for row in rows(rf"^SID +: ({ANY_IP})", device.text(Topic.SRV6_SIDS))}


def _has_no_plain_bgp(device: Device, settings: Settings) -> bool:
    """It carries VPN routes, and has learnt no others by BGP."""
    internal = any(not peer.vrf for peer in settings.peers.values())
    return internal and all(route.protocol != "bgp" for route in device.routes())


def _read_bgp(device: Device, settings: Settings, *, in_vpn: bool) -> None:
    asked = [("evpn", "", Topic.BGP_EVPN_PEERS)] if device.takes(Topic.VXLAN_TUNNELS) else []
    asked += [("vpnv4", "", Topic.BGP_VPNV4_PEERS)] if device.takes(Topic.LSPS) or settings.vrfs else []
    asked += [("ipv4", "", Topic.BGP_PEERS)]
    asked += [("ipv4", vrf, Topic.BGP_PEERS) for vrf in settings.vrfs if device.vendor == "h3c"]
    for kind, vrf, topic in asked:
        if kind == "ipv4" and not vrf and in_vpn and _has_no_plain_bgp(device, settings):
            continue
        text = device.text(topic, vrf=vrf)
        settings.asn = settings.asn or int(first(r"(?i)local AS number ?:? (\d+)", text) or 0)
        for row in rows(rf"^ *({ANY_IP})\s+(?:4 +)?(\d+) ", text):
            far = address(row[1])
            # The VPNv4 summary lists the peers of the VRFs too, and their AS is another.
            link = next((p for p in settings.ports.values() if p.vrf and p.subnet and far in p.subnet), None)
            table = link.vrf if link and kind == "vpnv4" else vrf
            if kind == "vpnv4" and not table and int(row[2]) != settings.asn:
                table = next(iter(settings.vrfs), "")
            peer = settings.peers.setdefault((table, far), Peer(table, far, int(row[2]), next_hop_self=True))
            peer.families.add("ipv4" if table else kind)
    for vrf in ("", *settings.vrfs) if settings.asn else ():
        settings.bgp[vrf] = BgpTable(imports={**_EVERYTHING})


def read_policy(device: Device, settings: Settings) -> bool:
    """A firewall's zones and rules, unless they are refused."""
    listing = device.show(Topic.SECURITY_POLICY)
    if listing is None:
        return False
    zones = blocks(r"^(?:Name: )?(\w+)$", device.text(Topic.ZONES))
    settings.zones = {
        port_name(device.vendor, word): zone.lower()
        for zone, text in zones
        for word in text.split()
        if family(word)
    }
    if device.vendor == "huawei":
        names = [row[1] for row in rows(r"^[1-9]\d* +(\S+) +(?:en|dis)able", listing)]
        settings.default_permit = bool(rows(r"^0 +default +\S+ +permit", listing))
        listing = "\n#\n".join(device.text(Topic.SECURITY_RULE, name=name) for name in names)
    settings.rules = read_rules(outline(listing).flat())
    return True
