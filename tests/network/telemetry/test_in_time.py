"""The devices' commands in a live network."""

import random
import re

import numpy as np
import pytest

from nocbench.network.commands.syntax import spell
from nocbench.network.commands.topics import Topic
from nocbench.network.live.history import History
from nocbench.network.live.moment import Moment
from nocbench.network.live.network import LiveNetwork
from nocbench.network.live.probing import exit_of
from nocbench.network.model.addresses import format_address as ip
from nocbench.network.model.patches import patch_between
from nocbench.network.model.services import EventKind
from nocbench.network.telemetry.timeline import Alarm, Commit, Timeline
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.network.vendors.backend import run_command
from nocbench.network.vendors.base import number_of
from nocbench.tasks.incident.noc.base import Noc
from nocbench.tasks.incident.schema import Rules
from nocbench.tasks.incident.world import LiveWorld
from tests.support.shifts import DESIGNS, steady


def live_with(design, *impairments, **events):
    return LiveNetwork(History(steady(design), Timeline(impairments=impairments, **events)))


def busy_ends(start):
    """Between two routers or switches."""
    wires, devices = start.routing.wires, start.network.devices
    used = np.unique(start.routing.rows[start.routing.rows >= 0])
    return [
        wires.senders[w]
        for w in used
        if not any(devices[wires.senders[e].device].is_host for e in (w, w ^ 1))
    ]


def show(live, device, topic, **arguments):
    return run_command(
        Moment(live), device, spell(live.steady.network.devices[device].vendor, topic, **arguments)
    )


def test_ages_run_with_the_clock_and_start_again_with_the_link():
    start = steady("metro")
    name, node = next(each for each in start.converged.state.nodes.items() if each[1].isis)
    first = node.isis.neighbors[0]
    ports = tuple(node.ports[first.interface].selected or [first.interface])
    live = live_with("metro", Impairment(name, ports, start=100, end=400, down=True))
    began = Moment(live).ages.uptime(name)
    live.advance(1000)
    moment = Moment(live)
    assert moment.ages.uptime(name) == began + 1000
    for here, there in (name, first.device), (first.device, name):
        neighbors = moment.state.nodes[here].isis.neighbors
        assert 590 < min(moment.ages.session(here, e) for e in neighbors if e.device == there) <= 600
        lines = [(each.age_s, each.kind) for each in moment.log(here) if each.kind.startswith("isis")]
        assert lines[-2:] == [(900, EventKind.ISIS_DOWN), (600, EventKind.ISIS_UP)]


def test_a_port_that_is_down_counts_nothing():
    device, port = busy_ends(steady("fabric"))[0]
    live = live_with("fabric", Impairment(device, (port,), start=100, down=True))
    live.advance(400)
    first = Moment(live).counters(device, port)
    live.advance(2000)
    assert Moment(live).counters(device, port) == first
    assert (first.out_bps, first.out_packets > 0) == (0, True)


def test_a_rule_that_carries_services_gains_hits_and_no_rule_loses_any():
    live, rng, last = live_with("enterprise"), random.Random(1), {}
    firewalls = [each for each in live.steady.network.devices.values() if each.firewall]
    readings = []
    for _ in range(4):
        live.advance(rng.randrange(1, 900))
        moment = Moment(live)
        now = {
            (f.name, e.id): moment.hits(f.name, "policy", e.name, e.id)
            for f in firewalls
            for e in f.firewall.rules
        }
        assert all(now[key] >= hits for key, hits in last.items())
        readings.append(sum((last := now).values()))
    assert readings == sorted(set(readings))


@pytest.mark.parametrize("design", DESIGNS)
def test_light_and_alarms_are_those_of_the_monitoring_system(design):
    ends = {steady(design).network.devices[end.device].vendor: end for end in busy_ends(steady(design))}
    for device, port in ends.values():
        alarm = Alarm(-60, device, "major", "FAN 3 has stopped", 100)
        live = live_with(design, Impairment(device, (port,), weak_light_db=15), alarms=(alarm,))
        level = live.light(live.wires.leaving[device, port] ^ 1).received_dbm
        figures = map(float, re.findall(r"-\d+\.\d+", show(live, device, Topic.TRANSCEIVERS, interface=port)))
        assert level < -14.4
        assert any(abs(each - level) <= 0.051 for each in figures)
        assert alarm.text in show(live, device, Topic.ALARMS)
        live.advance(100)
        assert alarm.text not in show(live, device, Topic.ALARMS)


@pytest.mark.parametrize("design", DESIGNS)
def test_the_devices_hash_lookups_agree_with_the_monitoring_system(design):
    live, rng, routes, members = live_with(design), random.Random(design), 0, 0
    routing, devices = live.steady.routing, live.steady.network.devices
    for number in rng.sample(range(len(routing.demand.services)), 6):
        service, own = routing.demand.services[number], rng.randrange(40000, 50000)
        flow, reply = service.flow, rng.random() < 0.5
        ends = [(ip(service.source_address), own), (ip(flow.destination), flow.port)][:: -1 if reply else 1]
        asked = {
            "source": ends[0][0],
            "source_port": ends[0][1],
            "destination": ends[1][0],
            "port": ends[1][1],
        }
        for name in sorted({live.wires.senders[wire].device for wire in routing.wires_of(number)}):
            device, found = devices[name], exit_of(live, name, flow, own, reply=reply)
            if device.is_host or flow.protocol != "tcp" or not found:
                continue
            (_, interface), (_, member) = found
            asked["interface"] = member if device.vendor == "h3c" else None
            if device.interfaces[interface].address:
                routes += 1
                assert re.search(
                    rf"(of|:|interface) {interface}\b", show(live, name, Topic.HASH_ROUTE, **asked)
                )
            if interface != member:
                members += 1
                said = show(live, name, Topic.HASH_MEMBER, number=number_of(interface), **asked)
                assert re.findall(r"\d+/\d+/\d+", said)[-1] == re.findall(r"\d+/\d+/\d+", member)[0]
    assert routes
    assert members


def test_mtr_shows_loss_from_the_lossy_device_on_and_the_same_calls_give_the_same_report():
    start = steady("metro")
    flow = max(
        (each.flow for each in start.routing.demand.services[:20]),
        key=lambda e: len(start.converged.traceroute(e)),
    )
    hops = start.converged.trace(flow).branches[0].hops
    lossy = Impairment(hops[-1].device, loss=0.5, drop=Drop.LINE)
    line = f"mtr -r -c 100 -T -P {flow.port} {ip(flow.destination)}"
    clean, first, second = (
        run_command(Moment(live_with("metro", *e)), flow.source, line) for e in ((), [lossy], [lossy])
    )
    (*way, end), (*lossy_way, lossy_end) = (
        [float(e) for e in re.findall(r"([\d.]+)%", t)] for t in (clean, first)
    )
    assert first == second
    assert (end, way) == (0, lossy_way)
    assert 35 < lossy_end < 65


def test_software_without_a_hash_lookup_refuses_the_command_too():
    live = live_with("metro")
    name, device = next(
        each for each in live.steady.network.devices.items() if each[1].platform == "huawei-ne"
    )
    line = spell(device.vendor, Topic.HASH_ROUTE, source="192.0.2.1", destination="192.0.2.2")
    worlds = (LiveWorld(Noc(live, Rules(lookups=share))) for share in (1, 0))
    outcomes = [world.call("run_command", {"device": name, "command": line}).outcome for world in worlds]
    assert outcomes == ["ok", "syntax_error"]


def test_past_light_follows_shutdowns_and_a_cut_darkens_both_fibres():
    start = steady("fabric")
    end, other = busy_ends(start)[0], busy_ends(start)[-1]
    shut = start.network.fork(end.device)
    shut.devices[end.device].interfaces[end.interface].shutdown = True
    cut = Impairment(other.device, (other.interface,), start=-900, end=-300, down=True)
    live = live_with("fabric", cut, commits=(Commit(-600, patch_between(start.network, shut)),))
    live.advance(600)
    live.adopt(live.steady.converged.after(start.network))
    live.advance(600)
    wire, cable = live.wires.leaving[end], live.wires.leaving[other]
    assert [live.light(wire, at).sent_dbm == -40 for at in (-900, -300, 300, 900)] == [
        False,
        True,
        True,
        False,
    ]
    assert [live.light(each, -600).received_dbm for each in (cable, cable ^ 1)] == [-40, -40]
    assert live.light(cable, -200).received_dbm > -10


@pytest.mark.parametrize("design", ["enterprise", "metro"])
def test_a_port_that_says_it_is_copper_reads_no_light(design):
    start = steady(design)
    ends = {
        (own.vendor, start.routing.wires.mbps[start.routing.wires.leaving[end]]): end
        for end in start.routing.wires.senders
        if not (own := start.network.devices[end.device]).is_host
    }
    seen = set()
    for network in start.converged, Moment(live_with(design)):
        for (vendor, _), (device, port) in ends.items():
            detail, readings = (
                run_command(network, device, spell(vendor, topic, interface=port))
                for topic in (Topic.INTERFACE_DETAIL, Topic.TRANSCEIVERS)
            )
            copper = bool(re.search("BaseTX|COPPER|twisted pair", detail))
            assert copper == bool(re.search("absent|not present", readings)), (device, port)
            seen.add((isinstance(network, Moment), copper))
    assert (False, True) in seen and (True, True) not in seen
