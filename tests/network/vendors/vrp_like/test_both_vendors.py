"""What VRP and Comware print alike agrees with the state, and with the device at the other end."""

import re

import pytest

from nocbench.core.tools import CallOutcome
from nocbench.network.commands.syntax import spell
from nocbench.network.commands.topics import Topic
from nocbench.network.commands.world import Denials
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.addresses import is_ipv6, parse_address, parse_mac
from nocbench.network.model.bgp import Family
from nocbench.network.model.routing import Source
from nocbench.network.model.services import EventKind
from nocbench.network.telemetry.events import since_noticed
from nocbench.network.vendors.backend import run_command
from nocbench.network.vendors.engine.changes import blank_device
from nocbench.network.vendors.engine.saved import read_saved
from nocbench.network.vendors.layout import link_local, span
from tests.support import comware, vrp
from tests.support.configuration import printed
from tests.support.console import Console, pair

both = pytest.mark.parametrize("vendor", ["huawei", "h3c"])
PLATFORM = {"huawei": "huawei-ar", "h3c": "h3c-msr"}


def nodes(vendor, having):
    return vrp.nodes(having) if vendor == "huawei" else comware.nodes(having=having)


def show(converged, node, topic, **arguments):
    return run_command(converged, node.device.name, spell(node.device.vendor, topic, **arguments))


def seconds(text):
    units = {"d": 86400, "h": 3600, "m": 60, "s": 1}
    return sum(int(number) * units[unit] for number, unit in re.findall(r"(\d+) ?([dhms])", text))


@both
def test_isis_keys_are_simple_and_md5_is_read_too(vendor):
    _, node = nodes(vendor, lambda node: "isis authentication" in printed(node.device))[0]
    text = printed(node.device)
    assert set(re.findall(r"isis authentication-mode (\w+ \w+)", text)) == {"simple plain"}
    text = text.replace("mode simple plain", "mode md5 plain")
    copy, ignored = read_saved(blank_device(node.device), text)
    assert (printed(copy), ignored) == (text, [])


@both
def test_bgp_commands_take_an_ipv6_peer(vendor):
    def peers(node):
        return [each for each in (node.bgp.sessions if node.bgp else ()) if is_ipv6(each.config.address)]

    for converged, node in nodes(vendor, peers):
        for session in peers(node):
            peer = ip(session.config.address).upper()
            assert peer in show(converged, node, Topic.BGP_VPNV4_PEERS, peer=peer, detail=True)
            sent = show(converged, node, Topic.BGP_VPNV4_ROUTES, peer=peer, advertised=True)
            assert all(str(nlri.prefix) in sent for nlri in session.advertised.get(Family.VPNV4, ()))
    line = f"refresh bgp vpnv4 {peer} import" if vendor == "huawei" else f"refresh bgp {peer} import vpnv4"
    Console(converged).type(line, node.device.name)
    assert "Wrong parameter" in run_command(converged, node.device.name, f"display ospf peer {peer}")


@both
def test_display_this_takes_filters(vendor):
    converged = pair(PLATFORM[vendor])
    console, port = Console(converged), converged.network.links[0].a_port
    console.type(f"system-view; interface {port}; description a | include b; ip address 10.0.0.1 24")
    assert console.type("display this | include desc") == " description a | include b"
    assert console.type("dis th | i desc|address | count") == "Total lines: 2"
    assert "include" in console.type("display this | ?")
    for bad, error in (("| include", "Incomplete command"), ("| frobnicate x", "Wrong parameter")):
        reply = console.call(f"display this {bad}")
        assert reply.outcome is CallOutcome.SYNTAX_ERROR and error in reply.text
    assert port in console.prompt
    denied = Console(converged, Denials(topics={"A": {Topic.CONFIG}}))
    denied.type("system-view")
    assert denied.call("display this | include sysname").outcome is CallOutcome.DENIED


@both
def test_a_firewall_pair_agrees_on_its_age_and_dates_a_split_as_the_log_does(vendor):
    def stable(converged, name):
        return re.search(r"\d+ days.*minutes", show(converged, converged.state.nodes[name], Topic.HRP_STATE))[
            0
        ]

    for converged, node in nodes(vendor, lambda node: node.standby):
        name = node.device.name
        assert stable(converged, name) == stable(converged, node.standby.peer)
    network = converged.network.fork()
    device = network.devices[name] = node.device.copy()
    device.interfaces[device.firewall.hot_standby.interface].shutdown = True
    split = ConvergedNetwork(network)
    age = since_noticed(split.state, name, EventKind.STANDBY_PEER_LOST)
    assert stable(split, name) == "{} days, {} hours, {} minutes".format(*span(age))


@both
def test_ipv6_isis_next_hops_are_the_neighbours_link_local_addresses(vendor):
    def learnt(node):
        routes = (route for route in node.table6.routes() if route.source is Source.ISIS)
        return {hop.interface for route in routes for hop in route.next_hops if hop.address}

    for converged, node in nodes(vendor, learnt):
        ends = [node.ports[name].peer for name in learnt(node)]
        expected = {link_local(converged.state.nodes[end.device].ports[end.interface].mac) for end in ends}
        table = show(converged, node, Topic.IPV6_ROUTES)
        assert set(map(parse_address, re.findall(r"FE80:\S+", table))) == expected
        isis = show(converged, node, Topic.ISIS_ROUTES, ipv6=True)
        assert set(map(parse_address, re.findall(r"FE80:\S+", isis))) >= expected


def test_comware_names_the_instances_of_one_port():
    for converged, node in nodes("h3c", lambda node: len(node.stp) > 1):
        for port in node.stp[0].ports:
            trees = re.findall(
                r"^----\[(.*?)\]\[Port", show(converged, node, Topic.STP, interface=port), re.M
            )
            held = [number for number, each in sorted(node.stp.items()) if port in each.ports]
            assert trees == [f"MSTI {number}" if number else "CIST" for number in held]


def reflected(node, family):
    tables = node.bgp.tables.items() if node.bgp else ()
    return [
        (vrf, entries[0].path)
        for (kind, vrf), table in tables
        for entries in table.values()
        if kind is family and entries and entries[0].best and entries[0].path.cluster_list
    ]


@both
def test_a_reflected_path_is_from_the_reflector_and_no_older_than_its_sources(vendor):
    for converged, node in nodes(vendor, lambda node: reflected(node, Family.VPNV4)):
        for _, path in reflected(node, Family.VPNV4)[:3]:
            session = next(each for each in node.bgp.sessions if each.config.address == path.peer)
            text = show(converged, node, Topic.BGP_VPNV4_ROUTES, address=ip(path.nlri.prefix.address))
            sender = re.escape(f"{ip(path.peer).upper()} ({ip(session.router_id)})")
            age = re.search(rf"From *: {sender}\n(?:.*\n)?? Route (?:Duration|age) *: (\S+)", text)[1]
            far = converged.network.devices[session.device]
            routers = (each for each in converged.state.nodes.values() if each.bgp)
            origin = next(each.device for each in routers if each.bgp.router_id == path.originator)
            assert seconds(age) < min(node.device.uptime_s, far.uptime_s, origin.uptime_s) - 60


def test_a_vpn_routes_neighbour_is_the_reflector():
    def imported(node):
        return [(vrf, path) for vrf, path in reflected(node, Family.IPV4) if vrf]

    for converged, node in nodes("huawei", imported):
        for vrf, path in imported(node)[:3]:
            prefix = path.nlri.prefix
            line = f"display ip routing-table vpn-instance {vrf} {ip(prefix.address)} {prefix.length} verbose"
            assert f"Neighbour: {ip(path.peer).upper()}\n" in run_command(converged, node.device.name, line)


@both
def test_only_echoes_are_counted_at_one_size(vendor):
    seen = set()
    for converged, node in nodes(vendor, lambda node: node.device.firewall):
        text = show(converged, node, Topic.SESSIONS, detail=True)
        counts = re.findall(r"(\d+) (?:bytes:|packets) +(\d+)", text)
        sides = [each for each in converged.sessions(node.device.name) for _ in range(2)]
        for session, (packets, size) in zip(sides, counts, strict=True):
            if int(packets):
                seen.add(session.packet.protocol)
                as_echoes = int(size) == session.packet.size * int(packets)
                assert as_echoes == (session.packet.protocol == "icmp")
    assert "tcp" in seen


@both
def test_a_hosts_chassis_id_is_its_ports_address(vendor):
    checked = 0
    for converged, node in nodes(vendor, lambda node: node.lldp):
        for port, end in node.lldp.items():
            far = converged.state.nodes[end.device]
            if far.device.is_host and sum(each.is_port for each in far.device.interfaces.values()) == 1:
                text = show(converged, node, Topic.LLDP_DETAIL, interface=port)
                assert (
                    parse_mac(re.search(r"Chassis ?ID.*: ?([\w-]+)", text)[1]) == far.ports[end.interface].mac
                )
                checked += 1
    assert checked


def test_a_link_is_no_older_than_its_far_end():
    converged = pair("h3c-msr")
    link = converged.network.links[0]
    converged.network.devices[link.a].uptime_s = 300 * 86400
    converged.network.devices[link.b].uptime_s = 15 * 86400 + 3600
    text = run_command(converged, link.a, f"display interface {link.a_port}")
    assert "Last link flapping: 2 weeks 1 days 0 hours 59 minutes" in text


def test_comware_fits_a_module_of_the_links_speed():
    modules = set()
    for converged, node in nodes("h3c", lambda node: node.device.spec.speed_mbps > 1000):
        text = run_command(converged, node.device.name, "display interface")
        modules |= set(re.findall(r"hardware type is (\S+)\n(\w+bps)-speed", text))
    assert modules == {("10G_BASE_SR_SFP", "10Gbps"), ("1000_BASE_T_AN_SFP", "1000Mbps")}


def test_each_of_comwares_segment_lists_has_its_own_forwarding_index():
    for converged, node in nodes("h3c", lambda node: len(node.srv6_policies) > 1):
        text = show(converged, node, Topic.SRV6_POLICIES)
        lists = dict(re.findall(r"Name: (\S+)\n.*Forwarding index: ([1-9]\d+)", text))
        assert len(set(lists.values())) == len(lists) > 1
