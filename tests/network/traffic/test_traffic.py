import random

import numpy as np
import pytest

from nocbench.network.model.acls import Acl, AclRule
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.routing import StaticRoute
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.network.traffic.load import Load
from nocbench.network.traffic.noise import lost_of
from tests.support.shifts import DESIGNS, steady


def busy_wires(routing):
    return np.unique(routing.rows[routing.rows >= 0]).tolist()


def random_impairments(routing, rng):
    for wire in rng.sample(busy_wires(routing), 6):
        device, port = routing.wires.senders[wire]
        effect = rng.choice([{"flows": 0.5}, {"least_size": 1000}, {"capacity": 0.1}, {}])
        direction = rng.choice(["in", "out", "both"])
        yield Impairment(device, (port,), direction, loss=rng.random(), drop=rng.choice(list(Drop)), **effect)


@pytest.mark.parametrize("design", DESIGNS)
def test_a_healthy_network_loses_nothing_at_any_hour(design):
    routing = steady(design).routing
    loads = [Load(routing, 0, 3600 * hour) for hour in range(24)]
    assert not any(load.impact for load in loads)
    assert 0.4 < max((load.offered_mbps / routing.wires.mbps).max() for load in loads) < 0.9
    assert len(routing.arrives) // 2 > 1000


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("seed", range(4))
def test_traffic_is_conserved(design, seed):
    network, routing = steady(design).network, steady(design).routing
    load = Load(routing, 0, 50_000, random_impairments(routing, random.Random(seed)))
    carried, wires = load.carried, routing.wires
    assert load.impact > 0
    assert (carried.sent_mbps <= wires.mbps + 1e-6).all()
    assert (carried.passed_mbps <= carried.received_mbps + 1e-6).all()
    taken = 0
    for name, device in network.devices.items():
        sent = wires.sent_by(name)
        came = carried.passed_mbps[[wire ^ 1 for wire in sent]].sum()
        if device.is_host:
            taken += came
        elif not carried.discarded_pps[sent].any():
            assert carried.sent_mbps[sent].sum() == pytest.approx(came, abs=1e-6), name
    assert taken == pytest.approx(load.offered_by_service.sum() - load.lost_by_service.sum())


def test_a_wire_that_is_offered_twice_its_capacity_loses_half():
    routing = steady("fabric").routing
    wire = busy_wires(routing)[0]
    offered = Load(routing, 0, 0).offered_mbps[wire]
    device, port = routing.wires.senders[wire]
    narrowed = Impairment(device, (port,), "out", capacity=offered / 2 / routing.wires.mbps[wire])
    assert Load(routing, 0, 0, [narrowed]).lost_by_service.sum() == pytest.approx(offered / 2)


def change_something(network, routing, rng):
    device, name = routing.wires.senders[rng.choice(busy_wires(routing)) ^ rng.randrange(2)]
    changed = network.fork(device)
    own = changed.devices[device]
    port = own.interfaces[name]
    logical = own.interfaces[port.bundle or name]
    what = rng.choice(["shut", "shut", "shut all", "cost", "mtu", "discard", "vlan"])
    if what == "cost" and (igp := logical.ospf or logical.isis):
        igp.cost = rng.choice([1, 5000])
    elif what == "mtu":
        logical.mtu = 1000
    elif what == "discard":
        own.static_routes.append(
            StaticRoute(Prefix.host(rng.choice(routing.demand.services).flow.destination))
        )
    elif what == "vlan" and logical.switchport:
        logical.switchport.allowed = logical.switchport.allowed[1:]
    else:
        (logical if what == "shut all" else port).shutdown = True
    return changed


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
def test_routing_only_what_changed_gives_what_routing_all_gives(design, seed):
    rng, start = random.Random(seed), steady(design)
    now, moved = start, 0
    for _ in range(4):
        before, now = now, now.after(change_something(now.network, now.routing, rng))
        anew = start.router.after(now.converged.state, anew=True).routing
        width = anew.rows.shape[1]
        assert (
            np.array_equal(now.routing.rows[:, :width], anew.rows) and (now.routing.rows[:, width:] < 0).all()
        )
        assert np.array_equal(now.routing.arrives, anew.arrives)
        moved += now.routing is not before.routing
    assert moved
    back = now.after(start.network).routing
    assert np.array_equal(back.rows[:, : start.routing.rows.shape[1]], start.routing.rows)


def test_an_edit_of_a_filters_rules_moves_the_flows_that_it_decides():
    start = steady("enterprise")
    firewalls = [name for name, each in start.network.devices.items() if each.firewall]
    closed = start.network.fork(*firewalls)
    for name in firewalls:
        closed.devices[name].firewall.rules = closed.devices[name].firewall.rules[:-20]
        closed.devices[name].address_groups = {}
    hop = start.converged.trace(start.routing.demand.services[0].flow).branches[0].hops[-2]
    applied = start.network.fork(hop.device)
    applied.devices[hop.device].acls["TEST"] = Acl(rules=[AclRule(index=10, permit=True)])
    for port in applied.devices[hop.device].interfaces.values():
        port.acl_in = "TEST"
    denying = applied.fork(hop.device)
    denying.devices[hop.device].acls["TEST"] = Acl(rules=[AclRule(index=10, permit=False)])
    for before, network in (start, closed), (start.after(applied), denying):
        after = before.after(network)
        assert before.routing.arrives.all()
        assert not after.routing.arrives.all()
        anew = start.router.after(after.converged.state, anew=True).routing
        assert np.array_equal(after.routing.arrives, anew.arrives)


@pytest.mark.parametrize("loss", [0.002, 0.3, 0.9])
def test_lost_packets_are_binomial(loss):
    rng = random.Random(1)
    draws = np.array([lost_of(500, loss, rng) for _ in range(600)])
    assert draws.mean() == pytest.approx(500 * loss, rel=0.1)
    assert draws.var() == pytest.approx(500 * loss * (1 - loss), rel=0.25)
