"""Every variant of a live network's faults, on a small network that has a place for it."""

import random
from functools import cache

import pytest

import nocbench
from nocbench.network.designs import build
from nocbench.network.live.history import History
from nocbench.network.model.acls import AclRule
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.patches import devices_of, patched
from nocbench.network.telemetry.timeline import Timeline
from nocbench.network.traffic.load import Load
from nocbench.network.vendors.difference import commands_between
from nocbench.tasks.faults.catalogue import built_in_variants
from nocbench.tasks.faults.live.base import Remedy
from nocbench.tasks.faults.live.catalogue import incident_variants
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.placement import Placement
from nocbench.tasks.incident import networks
from nocbench.tasks.incident.causes import effect_of
from nocbench.tasks.incident.oracle import plan
from nocbench.tasks.incident.rivals import look_alike, twin_label
from nocbench.tasks.incident.schema import NOISE_SHARE, Case, Rules, StoredNetwork
from nocbench.tasks.incident.shift import Shift
from tests.support.shifts import played, shift_with

VARIANTS = {each.variant: each for each in incident_variants()}
NETWORKS = ("fabric", 1), ("metro", 3), ("enterprise", 2), ("metro", 1), ("enterprise", 1), ("enterprise", 3)
SHIFT_S = 60 * Rules().minutes


@cache
def network(design, seed):
    return networks.designed(StoredNetwork(design=design, seed=seed, devices=50))


def placement(designed, seed=0):
    at = Placement(designed, "medium", random.Random(seed))
    at.start = -1800
    return at


@cache
def drawn(name):
    """As a shift with no noise."""
    for designed, seed in ((network(*each), seed) for each in NETWORKS for seed in range(2)):
        cause = VARIANTS[name].draw(placement(designed, seed))
        measured = cause and not look_alike(cause, designed) and effect_of(cause, designed, SHIFT_S)
        if measured:
            case = Case.model_construct(
                level="medium",
                rules=Rules(),
                background=Timeline(),
                causes=(cause,),
                effects=measured[:1],
                tickets=(),
            )
            return Shift(case, designed)
    raise AssertionError(f"no network has a place for {name}")


def worst_share(designed, changed):
    load = Load(designed.after(changed).routing, changed.clock, 0)
    return (load.lost_by_service / load.offered_by_service).max()


def test_the_catalogue_has_110_variants_and_uses_every_label():
    assert len(built_in_variants()) + len(VARIANTS) - 1 >= 110
    assert len(VARIANTS) == len(incident_variants())
    assert {each.label for each in VARIANTS.values()} == set(IncidentLabel)


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_costs_traffic_and_has_a_cure(name):
    shift = drawn(name)
    [cause] = shift.case.causes
    assert cause.in_configuration == VARIANTS[name].in_configuration
    assert cause.label == VARIANTS[name].label
    assert cause.in_configuration or cause.cures
    if cause.mend:
        faulty = shift.history.start.network
        mended = patched(faulty, [cause.mend])
        assert all(commands_between(faulty.devices[e], mended.devices[e]) for e in devices_of(cause.mend))


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_differs_from_its_rivals_and_the_oracle_deals_with_it(name):
    shift = drawn(name)
    assert not twin_label(shift.case.causes[0], shift.history.designed, "medium")
    state = plan(shift)[1].measure()
    assert state["handled"] == [True] and not state["lost"]
    assert sum(state["impact"]["agent"]) < 0.7 * sum(state["impact"]["nothing"])
    assert shift.open().measure()["handled"] == [False]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, each in VARIANTS.items() if each.in_configuration])
def test_what_was_configured_earlier_cost_nothing(name):
    history = drawn(name).history
    assert worst_share(history.designed, history.network_at(-1801)) <= NOISE_SHARE


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, each in VARIANTS.items() if each.has_look_alike])
def test_a_look_alike_costs_nothing(name):
    designed = drawn(name).history.designed
    events = VARIANTS[name].look_alike(placement(designed))
    assert events.commits and not events.reroutes
    assert worst_share(designed, History(designed, events, designed).network_at(0)) <= NOISE_SHARE


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["a range of ports shadows a permit", "GRE keys differ", "a full hardware table", "it grows"]
)
def test_a_variant_fits_a_network_of_ones_own(name):
    own = build("enterprise", 3)
    suite = nocbench.generate("incident", seed=1, count=1, level="easy", variant=name, network=own)
    assert not any(suite.audit(suite.tasks[0]).values())


def test_cleaning_the_host_ends_the_loss_and_clears_its_alarm():
    shift = drawn("a firewall's sessions are used up")
    world, [cause] = shift.open(), shift.case.causes
    remedy, device, port = cause.cures[0]
    assert remedy is Remedy.CLEAN_HOST
    world.call("dispatch", {"device": device, "port": port, "part": "host", "action": "clean"})
    assert "SESSION_TABLE" in world.call("alarms", {}).text and world.noc.live.load().impact > 0
    world.call("wait", {"minutes": 55})
    assert "SESSION_TABLE" not in world.call("alarms", {}).text and world.noc.live.load().impact == 0


def test_a_wrong_setting_costs_traffic_until_it_is_right():
    shift = drawn("half duplex at one end")
    world, [cause] = shift.open(), shift.case.causes
    device = world.noc.network.devices[cause.setting.device]
    described = device.copy()
    described.interfaces[cause.setting.subject].description = "looked at"
    mended = patched(world.noc.network, [cause.mend]).devices[device.name]
    for before, after, costs in ((device, described, True), (described, mended, False)):
        for line in commands_between(before, after):
            world.call("run_command", {"device": device.name, "command": line})
        assert (world.noc.live.load().impact > 0) == costs


def test_probes_pass_while_names_do_not_resolve():
    shift = drawn("a pool hands out a dead DNS server")
    world = shift.open()
    service = world.noc.services[shift.case.effects[0].services[0]]
    probe = {"client": service.flow.source, "server": service.server, "port": service.flow.port}
    assert int(world.call("probe", probe).text.split()[0]) < 16  # of 800
    assert world.noc.live.load().impact > 0


def test_policed_arp_loses_packets_in_the_gateway_that_raises_the_alarm():
    events = drawn("control-plane policing drops ARP").case.causes[0].timeline
    assert {each.device for each in events.impairments} == {each.device for each in events.alarms}


def test_a_flapping_link_raises_an_alarm_at_both_ends():
    shift = drawn("flapping port")
    rows = [line.split() for line in shift.open().call("alarms", {"filter": "LINK_FLAP"}).text.splitlines()]
    assert {(row[1], row[3]) for row in rows[1:-1]} == set(shift.case.causes[0].places)


def test_a_link_that_is_shut_down_stops_flapping():
    shift = drawn("flapping port")
    _, world = plan(shift)
    drained = world.noc.live.now
    world.call("wait", {"minutes": 60})
    assert [each for each in shift.idle.logs() if each.at > drained]
    assert not [each for each in world.noc.live.logs() if each.at > drained]


@pytest.mark.slow
def test_the_cut_that_set_a_mistake_off_names_it_too():
    suite = shift_with("the standby trunk lacks a VLAN", design="enterprise")
    device, port, label = suite.tasks[0].truth["causes"][0]["other_answers"][0]
    calls = suite.content.tasks[0].oracle
    assert played(suite, calls, f"{device};{port};{label}").metrics["resolved"] == 1
    assert played(suite, calls, f"{device};{port};dirty connector").metrics["resolved"] == 0


def test_a_permit_above_the_wrong_rule_mends_it_without_harm():
    shift = drawn("a range of ports shadows a permit")
    world, [cause] = shift.open(), shift.case.causes
    services = [world.noc.services[each].flow for each in shift.case.effects[0].services]
    for name in devices_of(cause.mend):
        before = world.noc.network.devices[name]
        after = before.copy()
        [acl] = after.acls.keys() - shift.history.designed.network.devices[name].acls.keys()
        wanted = dict.fromkeys((e.protocol, None, Prefix.host(e.destination), e.port) for e in services)
        after.acls[acl].rules[:0] = [AclRule(index, True, *each) for index, each in enumerate(wanted, 1)]
        for line in commands_between(before, after):
            world.call("run_command", {"device": name, "command": line})
    state = world.measure()
    assert (state["handled"], state["lost"]) == ([True], [])


def test_loss_at_intervals_comes_in_one_slot_of_each_and_probes_between_pass():
    shift = drawn("at intervals")
    [lost] = shift.case.causes[0].timeline.impairments
    hurt = [at for at in range(-1800, SHIFT_S, 300) if shift.idle.load(at).impact > 0]
    assert lost.every_slots in (4, 5, 6)
    assert hurt == list(range(-1800, SHIFT_S, 300 * lost.every_slots))
    assert shift.case.effects[0].start == -1800


def test_loss_between_two_neighbours_spares_the_rest_of_both_links():
    shift = drawn("from one neighbour to one other")
    [lost], load = shift.case.causes[0].timeline.impairments, shift.idle.load(0)
    routing, wires = load.routing, load.routing.wires
    coming = {wire ^ 1 for wire in wires.sent_by(lost.device, lost.ports)}
    going = set(wires.sent_by(lost.device, lost.towards))
    takes = [(bool(coming & set(row)), bool(going & set(row))) for row in routing.rows.tolist()]
    hurt = load.passing(routing.demand.streams, routing.rows) < 1
    assert hurt.tolist() == [a and b for a, b in takes]
    assert {(True, True), (True, False), (False, True)} <= set(takes)
