"""A network that stands still."""

import re
from functools import cache

import pytest

from nocbench.network.commands.syntax import spell
from nocbench.network.commands.topics import Topic
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.designs import build
from nocbench.network.forwarding.hashing import branch_taken
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.services import EventKind
from nocbench.network.vendors.backend import run_command


@cache
def healthy(design):
    return ConvergedNetwork(build(design, 0))


def cabled(converged):
    nodes = converged.state.nodes
    return [
        (name, port, each.peer) for name in nodes for port, each in nodes[name].ports.items() if each.peer
    ]


def changed(converged, device, port, **settings):
    network = converged.network.fork(device)
    for name, value in settings.items():
        setattr(network.devices[device].interfaces[port], name, value)
    return network


def transit_hop(converged):
    """A flow, and a hop of it that sends on a plain port from a device with several links."""
    for flow in (each for each in converged.network.flows if not each.denied and each.protocol == "icmp"):
        for hop in branch_taken(converged.trace(flow).branches).hops[2:-2]:
            node = converged.state.nodes[hop.device]
            links = sum(port.up and bool(port.peer) for port in node.ports.values())
            if hop.out_port and not node.device.interfaces[hop.out_port].bundle and links > 3:
                return flow, hop
    raise AssertionError("no such flow")


def test_packet_sizes_differ_by_link_and_both_ends_agree_on_rates_flaps_and_sessions():
    converged, sizes = healthy("metro"), set()
    for device, port, peer in cabled(converged):
        near, far = converged.counters(device, port), converged.counters(*peer)
        assert (near.out_bps, near.out_pps) == (far.in_bps, far.in_pps)
        assert converged.ages.link(device, port) == converged.ages.link(*peer)
        sizes.add(near.out_bytes // near.out_packets)
    assert len(sizes) > 50
    nodes, ages = converged.state.nodes, converged.ages
    for name, node in nodes.items():
        for session in node.bgp.sessions if node.bgp else ():
            [back] = (
                e for e in nodes[session.device].bgp.sessions if e.config.address == session.local_address
            )
            assert ages.session(name, session) == ages.session(session.device, back)


def test_routes_are_of_many_ages_and_devices_have_many_mac_prefixes_and_a_management_port():
    converged = healthy("metro")
    router = next(name for name, each in converged.network.devices.items() if each.platform == "huawei-ne")
    table = run_command(converged, router, "display ip routing-table verbose")
    assert len(set(re.findall(r"Age: (\d+)d", table))) > 5
    assert len({device.base_mac >> 24 for device in converged.network.devices.values()}) > 10
    assert "GigabitEthernet0/0/0 " in run_command(converged, router, "display interface brief")


def test_a_congested_port_is_fed_by_its_device_and_traceroute_feels_it_from_there_on():
    before = healthy("metro")
    flow, hop = transit_hop(before)
    after = before.after(changed(before, hop.device, hop.out_port, load_percent=98))
    ports = after.state.nodes[hop.device].ports
    others = [name for name, port in ports.items() if port.up and port.peer and name != hop.out_port]
    room = 0.7e6 * sum(ports[name].speed_mbps for name in others)
    received = sum(after.counters(hop.device, name).in_bps for name in others)
    assert received >= 0.99 * min(after.counters(hop.device, hop.out_port).out_bps, room)
    hops = after.traceroute(flow, 5)
    assert None not in hops[0].rtts_ms
    assert max(hops[0].rtts_ms) < 20 < min(filter(None, hops[-1].rtts_ms))
    assert hops[-1].rtts_ms.count(None) == 2


def test_a_storm_is_uneven_and_unsettles_vrrp_and_mac_tables():
    calm = healthy("enterprise")
    switches = [name for name, each in calm.network.devices.items() if each.stp]
    network = calm.network.fork(*switches)
    for name in switches:
        network.devices[name].stp.enabled = False
    stormy = calm.after(network)
    full = [stormy.counters(device, port) for device, port, _ in cabled(stormy)]
    full = [each for each in full if each.out_percent > 90]
    assert len({each.out_percent for each in full}) > 5
    assert all(each.out_bps / 8 / each.out_pps < 128 for each in full)
    assert any(event.kind is EventKind.VRRP_MASTER for name in switches for event in stormy.log(name))
    hosts = {
        port.mac
        for node in stormy.state.nodes.values()
        if node.device.is_host
        for port in node.ports.values()
    }
    attached = {(*peer, stormy.state.nodes[device].ports[port].mac) for device, port, peer in cabled(stormy)}
    learnt = {(name, e.port, e.mac) for name in switches for e in stormy.mac_table(name) if e.mac in hosts}
    settled = {(name, e.port, e.mac) for name in switches for e in calm.mac_table(name) if e.mac in hosts}
    assert learnt & attached < settled & attached


def test_most_rules_have_hits_though_no_listed_flow_meets_them():
    converged = healthy("enterprise")
    guarded = [each for each in converged.network.devices.values() if each.management.vty_acl]
    hit = [converged.hits(each.name, "acl", each.management.vty_acl, 10) > 0 for each in guarded]
    assert 0.5 < sum(hit) / len(hit) < 1


def test_a_session_that_was_just_made_is_young_at_both_ends_and_logged():
    whole = healthy("metro")
    name, node = next(each for each in whole.state.nodes.items() if each[1].isis and each[1].isis.neighbors)
    port, far = node.isis.neighbors[0].interface, node.isis.neighbors[0].device
    broken = whole.after(changed(whole, name, port, shutdown=True))
    mended = broken.after_typing(whole.network)
    for here, there in (name, far), (far, name):
        neighbors = mended.state.nodes[here].isis.neighbors
        assert min(mended.ages.session(here, each) for each in neighbors if each.device == there) < 5
        assert EventKind.ISIS_UP in {each.kind for each in mended.log(here)[-4:]}
    assert min(whole.ages.session(name, each) for each in node.isis.neighbors) > 1800


def test_a_port_that_was_shut_and_brought_up_again_restarts_its_session_and_logs_both():
    whole = healthy("metro")
    name, node = next(each for each in whole.state.nodes.items() if each[1].isis and each[1].isis.neighbors)
    port = node.isis.neighbors[0].interface
    bounced = whole.after_typing(changed(whole, name, port, shutdown=True)).after_typing(whole.network)
    neighbors = bounced.state.nodes[name].isis.neighbors
    assert {e.interface for e in neighbors if bounced.ages.session(name, e) < 5} == {port}
    lines = [each.kind for each in bounced.log(name) if each.subject == port and each.age_s < 5]
    assert lines == [EventKind.LINK_DOWN, EventKind.ISIS_DOWN, EventKind.LINK_UP, EventKind.ISIS_UP]


def test_a_port_that_is_shut_down_leaves_its_far_end_dark():
    whole = healthy("metro")
    device, port, peer = cabled(whole)[0]
    shut = whole.after(changed(whole, device, port, shutdown=True))
    assert -14.4 < whole.transceiver(*peer).received_dbm < whole.transceiver(device, port).sent_dbm
    assert (shut.transceiver(*peer).received_dbm, shut.transceiver(*peer).sent_dbm > -8.2) == (-40, True)


@pytest.mark.parametrize("vendor", ["cisco", "h3c", "huawei"])
def test_an_lsp_ping_fails_without_labels_where_a_plain_ping_passes(vendor):
    whole = next(
        each
        for each in (
            ConvergedNetwork(build("metro", seed)) if seed else healthy("metro") for seed in range(9)
        )
        if any(node.device.vendor == vendor and node.ldp for node in each.state.nodes.values())
    )
    name, node = next(
        each for each in whole.state.nodes.items() if each[1].device.vendor == vendor and each[1].ldp
    )
    far = node.ldp[0]
    network = whole.network.fork(far.device)
    network.devices[far.device].mpls = None
    lsp, plain = spell(vendor, Topic.MPLS_PING, address=ip(far.lsr_id), mask=32), f"ping {ip(far.lsr_id)}"
    unlabelled = whole.after(network)
    assert "min/avg/max" in run_command(whole, name, lsp)
    assert "min/avg/max" not in run_command(unlabelled, name, lsp)
    assert "min/avg/max" in run_command(unlabelled, name, plain)


def test_curl_connects_and_then_hangs_where_large_frames_are_dropped_in_silence():
    whole = healthy("enterprise")
    flow = next(each for each in whole.network.flows if each.port == 443 and not each.denied)
    hop, line = whole.trace(flow).branches[0].hops[1], f"curl -v -m 5 https://{ip(flow.destination)}/"
    network = whole.network.fork(hop.device)
    network.devices[hop.device].interfaces[hop.in_port].switchport.max_frame = 1400
    assert "200 OK" in run_command(whole, flow.source, line)
    hung = run_command(whole.after(network), flow.source, line)
    assert "Connected to" in hung
    assert hung.endswith("curl: (28) Operation timed out after 5000 milliseconds with 0 bytes received")


def test_dig_answers_with_a_devices_address_only_from_a_server_that_it_reaches():
    converged = healthy("metro")
    flow = next(each for each in converged.network.flows if not each.denied)
    own = ip(converged.trace(flow).branches[0].hops[0].packet.source)
    assert run_command(converged, flow.source, f"dig @{ip(flow.destination)} {flow.source} +short") == own
    assert "NXDOMAIN" in run_command(converged, flow.source, f"dig @{ip(flow.destination)} nobody")
    assert "no servers could be reached" in run_command(converged, flow.source, "dig @192.0.2.1 nobody")


def test_a_port_that_was_just_brought_up_shows_two_seconds_of_traffic_in_five_minutes():
    whole = healthy("metro")
    device, port, peer = cabled(whole)[0]
    mended = whole.after(changed(whole, device, port, shutdown=True)).after_typing(whole.network)
    assert mended.counters(device, port).out_bps == pytest.approx(
        whole.counters(device, port).out_bps / 150, abs=1
    )
    assert mended.counters(*peer).in_bps == mended.counters(device, port).out_bps
