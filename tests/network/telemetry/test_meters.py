"""Rates, counters and ages in a live network."""

import re

import pytest

from nocbench.network.commands.topics import Topic
from nocbench.network.live.moment import Moment
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.interfaces import InterfaceKind
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.vendors.backend import run_command
from nocbench.tasks.incident.noc.base import Noc
from nocbench.tasks.incident.schema import Rules
from nocbench.tasks.incident.world import LiveWorld
from tests.network.telemetry.test_in_time import busy_ends, live_with, show
from tests.support.shifts import DESIGNS, steady


def test_a_restored_ports_rates_and_counters_leave_out_its_downtime():
    device, port = busy_ends(steady("fabric"))[0]
    whole, cut = (
        live_with("fabric"),
        live_with("fabric", Impairment(device, (port,), "in", 300, 840, down=True)),
    )
    gains, rates = [], []
    for live in whole, cut:
        live.advance(600)
        before = Moment(live).counters(device, port)
        live.advance(300)
        after = Moment(live).counters(device, port)
        gains.append(after.out_packets - before.out_packets)
        rates.append(after.out_bps)
        assert after.out_bps == pytest.approx((after.out_bytes - before.out_bytes) * 8 / 300, rel=1e-6)
    assert gains[1] / gains[0] == pytest.approx(60 / 300, rel=1e-3)
    assert rates[1] / rates[0] == pytest.approx(60 / 300, rel=1e-3)


def test_a_link_without_services_carries_only_the_protocols_packets_and_a_dark_one_none():
    live = live_with("enterprise")
    idle = [live.wires.senders[wire] for wire, mbps in enumerate(live.load().offered_mbps) if not mbps]
    moment, seen = Moment(live), set()
    for device, port in idle:
        counters, up = moment.counters(device, port), moment.state.nodes[device].ports[port].up
        assert counters.out_bps < 3000
        assert counters.out_packets == pytest.approx(counters.out_broadcasts + counters.out_multicasts, abs=2)
        assert bool(counters.out_packets) == up
        seen.add(up)
    assert True in seen


@pytest.mark.parametrize("design", ["enterprise", "metro"])
def test_a_routers_interfaces_together_send_what_they_receive(design):
    live, kinds = live_with(design), set()
    live.advance(700)
    moment = Moment(live)
    for name, device in moment.network.devices.items():
        routed = [each for each in device.interfaces.values() if each.address]
        attached = any(each.pseudowire for each in device.interfaces.values())
        counted = [moment.counters(name, each.name) for each in routed]
        if not (device.is_host or attached or device.vtep):
            sent, received = (sum(getattr(e, way) for e in counted) for way in ("out_bps", "in_bps"))
            assert sent == pytest.approx(received, abs=50_000), name
            kinds |= {each.kind for each, count in zip(routed, counted, strict=True) if count.in_bps > 1e6}
    assert kinds & {InterfaceKind.VLAN, InterfaceKind.SUBINTERFACE}


def test_a_vlan_interface_gains_what_its_rate_says():
    live = live_with("enterprise")
    vlans = [
        (name, each.name)
        for name, device in live.steady.network.devices.items()
        for each in device.interfaces.values()
        if each.kind is InterfaceKind.VLAN
    ]
    first = Moment(live)
    busiest = max(vlans, key=lambda each: first.counters(*each).in_bps)
    before = first.counters(*busiest)
    live.advance(300)
    after = Moment(live).counters(*busiest)
    assert before.in_bytes > 3600 * before.in_bps / 8 > 0
    assert after.in_bytes - before.in_bytes == pytest.approx(after.in_bps * 300 / 8, rel=1e-6)


def session_ages(moment, name):
    node = moment.state.nodes[name]
    records = [
        *node.ldp,
        *(node.isis.neighbors if node.isis else ()),
        *(node.bgp.sessions if node.bgp else ()),
    ]
    records += [each for process in node.ospf for port in process.interfaces for each in port.neighbors]
    return [(each, moment.ages.session(name, each)) for each in records]


def test_a_reload_starts_uptime_counters_and_every_session_again():
    protocols = set()
    for design in DESIGNS:
        live = live_with(design)
        nodes = live.steady.converged.state.nodes
        ours = [
            e
            for e in busy_ends(live.steady)
            if (d := nodes[e.device].device).vendor == "cisco" and not d.owner
        ]
        name, port = max(
            ours, key=lambda end: len({type(e) for e, _ in session_ages(Moment(live), end.device)})
        )
        before, world = Moment(live).counters(name, port), LiveWorld(Noc(live, Rules()))
        for line in "reload in 1", "", "":
            world.call("run_command", {"device": name, "command": line})
        world.noc.spend(900 - live.now)
        moment = Moment(live)
        assert re.search(r"uptime is (9|10) minutes", show(live, name, Topic.VERSION))
        assert 0 < moment.counters(name, port).out_bytes < before.out_bytes / 20
        for record, age in session_ages(moment, name):
            theirs = [age for each, age in session_ages(moment, record.device) if each.device == name]
            assert 450 < age <= 540
            assert 450 < min(theirs) <= max(theirs) <= 540
            protocols.add(type(record).__name__)
    assert protocols == {"LdpSession", "IsisNeighbor", "BgpSession", "OspfNeighbor"}


def test_an_ldp_session_over_a_bundle_starts_again_with_the_bundle():
    nodes = steady("metro").converged.state.nodes
    name, far, members = next(
        (name, each.device, node.ports[each.interfaces[0]].selected)
        for name, node in nodes.items()
        for each in node.ldp
        if len(each.interfaces) == 1 and node.ports[each.interfaces[0]].selected
    )
    live = live_with("metro", Impairment(name, tuple(members), start=100, end=400, down=True))
    live.advance(1000)
    moment = Moment(live)
    [session] = [each for each in moment.state.nodes[name].ldp if each.device == far]
    assert moment.ages.session(name, session) == 600


def test_ping_sends_as_many_probes_as_asked_or_says_why_not():
    moment = Moment(live_with("metro"))
    flow = moment.live.steady.routing.demand.services[0].flow
    said = [
        run_command(moment, flow.source, f"ping -c {count} {ip(flow.destination)}") for count in (200, 1001)
    ]
    assert "200 packets transmitted, 200 received" in said[0]
    assert said[1] == "Error: one command sends at most 1000 probes."
