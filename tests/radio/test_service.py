"""Properties of the physics, on seeded networks with random settings."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from nocbench.radio import sharing
from nocbench.radio.channel import Channel
from nocbench.radio.downlink import Links, carrier_mhz, layer_count
from nocbench.radio.model import Interferer
from nocbench.radio.numbers import decibels, random_state
from nocbench.radio.parameters import PARAMETERS
from nocbench.radio.planning import plan_network
from nocbench.radio.service import evaluate, full_buffer
from nocbench.radio.uplink import UPLINK_SHARE
from nocbench.radio.users import draw_users, head_count

SEEDS = range(6)


@cache
def planned(seed):
    network = plan_network(seed, 7, ("UMa", "UMi", "RMa")[seed % 3])
    return network, Channel(network, draw_users(network, per_site=60))


def random_edit(network, random):
    name = list(PARAMETERS)[random.randint(len(PARAMETERS))]
    values, places = PARAMETERS[name].values, network.sites if PARAMETERS[name].of_site else network.cells
    return places[random.randint(len(places))].name, name, values[random.randint(len(values))]


def disturbed(seed):
    network, channel = planned(seed)
    random = random_state("edits", seed)
    return network.edited(random_edit(network, random) for _ in range(60)), channel


@pytest.mark.parametrize("seed", SEEDS)
def test_no_user_beats_shannon(seed):
    network, channel = disturbed(seed)
    service = evaluate(network, channel)
    cell, down, up = service.attached.cell, service.downlink, service.uplink
    layers = np.array([layer_count(each) for each in network.cells])[cell]
    assert (
        down.peak_mbps <= carrier_mhz(network, "D")[cell] * layers * np.log2(1 + down.sinr / layers)
    ).all()
    assert (down.mbps <= down.peak_mbps).all() and down.mbps.max() > 10
    assert (up.mbps <= carrier_mhz(network, "U")[cell] * np.log2(1 + up.sinr)).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_load_and_traffic_agree(seed):
    network, channel = disturbed(seed)
    service = evaluate(network, channel)
    down, asked = service.downlink, service.count * network.demand_mbps
    assert service.by_cell(down.carried_mbps / down.peak_mbps) == pytest.approx(down.load, abs=1e-6)
    assert (down.carried_mbps <= asked * (1 + 1e-12)).all() and down.load.max() <= 1
    assert (service.uplink.carried_mbps <= asked * UPLINK_SHARE * (1 + 1e-12)).all()
    width = np.array([cell.bandwidth_pct / 100 for cell in network.cells])
    assert decibels(down.sinr) == pytest.approx(decibels(service.attached.sinr(down.load * width)), abs=0.3)


@pytest.mark.parametrize("seed", SEEDS)
def test_more_load_next_door_never_raises_the_sinr(seed):
    network, channel = disturbed(seed)
    quiet = evaluate(network, channel)
    busiest = quiet.attached.cell == np.bincount(quiet.attached.cell).argmax()
    for more in (quiet.count * (1 + busiest), 2 * quiet.count):
        change = decibels(evaluate(network, channel, more).downlink.sinr / quiet.downlink.sinr)
        assert change.max() < 0.05  # the loads settle to within a tolerance
    assert change.min() < -0.5
    load = random_state("load", seed).random_sample((2, len(network.cells)))
    assert (quiet.attached.sinr(load.max(axis=0)) <= quiet.attached.sinr(load[0]) * (1 + 1e-9)).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_result_does_not_depend_on_what_was_evaluated_before(seed):
    network, channel = planned(seed)
    random = random_state("walk", seed)
    for _ in range(25):
        cell = network.cells[random.randint(len(network.cells))].name
        name = ("electrical_tilt", "power_dbm", "cell_offset_db", "admin_state")[random.randint(4)]
        network = network.edited(
            [(cell, name, PARAMETERS[name].values[random.randint(len(PARAMETERS[name].values))])]
        )
        latest = evaluate(network, channel)
    fresh = evaluate(network, Channel(network, channel.users))
    assert (latest.attached.cell == fresh.attached.cell).all()
    assert (latest.downlink.mbps == fresh.downlink.mbps).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edited_network_keeps_nothing_that_the_edit_outdates(seed):
    network, channel = planned(seed)
    random, site = random_state("fields", seed), network.sites[3]
    network = replace(
        network, interferers=(Interferer("it", site.x, site.y + 90, network.cells[0].band, 5, (3, 9)),)
    )
    cell, tdd = (
        network.cells_of(site.name)[0].name,
        next(c for c in network.cells if network.bands[c.band].tdd),
    )
    edits = [
        *(
            (tdd.site if each.of_site else tdd.name, name, each.values[0])
            for name, each in PARAMETERS.items()
        ),
        *((cell, *each) for each in {"azimuth_error": 50, "feeder_loss_db": 9, "one_branch": True}.items()),
        *((cell, *each) for each in {"ul_blanked_rbs": (3, 9), "pci": network[cell].pci + 1}.items()),
        (network.cells[0].name, "health", "dead"),
        (network.cells[1].name, "admin_state", "locked"),
        (network.cells[2].name, "crossed_with", network.cells[1].name),
        (network.sites[-1].name, "powered", False),
        (site.name, "backhaul_mbps", 20),
        (tdd.site, "late_slots", 1),
        (tdd.name, "tdd_pattern", "DSUUU"),
        ("it", "power_dbm", 15),
    ]
    for at in random.permutation(len(edits)):
        network = network.edited([edits[at]])
        kept, fresh = evaluate(network, channel), evaluate(replace(network), channel)
        assert (kept.downlink.mbps == fresh.downlink.mbps).all(), edits[at]
        assert (kept.uplink.mbps == fresh.uplink.mbps).all(), edits[at]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_quick_ways_after_a_change_give_the_same_result(seed):
    network, channel = planned(seed)
    before = evaluate(network, channel)
    full_buffer(network, channel)
    changed = network.edited([("S04A", "power_dbm", 30), ("S07B", "electrical_tilt", 0)])
    whole = evaluate(changed, channel)
    assert evaluate(changed, channel, near=before).downlink.load == pytest.approx(
        whole.downlink.load, abs=0.005
    )
    assert full_buffer(changed, channel)[0] == pytest.approx(whole.attached.sinr(np.ones(len(network.cells))))


def test_the_queue_is_the_textbook_one():
    """With processor sharing a transfer gets 1 - load. When as much is offered as fits, 1 in 17 is lost."""
    assert sharing.speed(np.array([0.1, 0.5])) == pytest.approx([0.9, 0.5], abs=1e-3)
    assert sharing.admitted(np.array([0.0, 1.0, 4.0])) == pytest.approx([1, 16 / 17, 0.25])


def test_with_full_buffers_a_cell_shares_its_time_evenly():
    network, channel = planned(0)
    (sinr, mbps), service = full_buffer(network, channel), evaluate(network, channel)
    assert (sinr <= service.downlink.sinr).all()
    shares = service.by_cell(mbps / Links(network, service.attached.cell).peak_mbps(sinr))
    assert shares[shares > 0] == pytest.approx(1)


def noise_dbm(network, channel, cell, hour):
    service = evaluate(network, channel, head_count(network, channel.users, hour))
    return decibels(service.uplink.spectrum_mw(network, network.number(cell)))


def test_intermodulation_follows_the_load_and_an_interferer_does_not():
    network, channel = planned(0)
    corroded = network.edited([("S04A", "pim_dbm", -85)])
    assert (
        noise_dbm(corroded, channel, "S04A", 20).mean() > noise_dbm(corroded, channel, "S04A", 4).mean() + 6
    )
    site = network["S04"]
    jammed = replace(network, interferers=(Interferer("it", site.x + 80, site.y + 150, "n3", 10, (20, 24)),))
    night, evening = (noise_dbm(jammed, channel, "S04A", hour) for hour in (4, 20))
    assert np.flatnonzero(night > np.median(night) + 10).tolist() == [20, 21, 22, 23, 24]
    assert night[22] == pytest.approx(evening[22], abs=0.3)
    blanked = jammed.edited([("S04A", "ul_blanked_rbs", (20, 24))])
    rates = [evaluate(each, channel) for each in (jammed, blanked, network)]
    totals = [each.by_cell(each.uplink.mbps)[network.number("S04A")] for each in rates]
    assert totals == sorted(totals)


def test_a_late_frame_raises_the_uplink_noise_of_its_band_alone():
    network, channel = planned(0)
    site = next(cell.site for cell in network.cells if cell.band == "n78")
    late = network.edited([(site, "late_slots", 1)])
    rise = decibels(evaluate(late, channel).uplink.even_mw / evaluate(network, channel).uplink.even_mw)
    upper = np.array([cell.band == "n78" for cell in network.cells])
    assert rise[upper].min() > 1 and abs(rise[~upper]).max() < 1e-6


def test_a_site_carries_no_more_than_its_backhaul_and_a_slice_no_more_than_its_quota():
    network, channel = planned(0)
    service = evaluate(network.edited([("S04", "shaper_mbps", 10)]), channel)
    on_site = np.array([cell.site == "S04" for cell in network.cells])
    assert 9 < service.by_cell(service.downlink.carried_mbps)[on_site].sum() <= 10 + 1e-9
    crowded = network.edited([("hotspot 0", "users", 2000)])
    service = evaluate(
        crowded.edited((cell.name, "slice_max_prb_pct", 10) for cell in network.cells), channel
    )
    used = service.by_cell(service.enterprise * service.downlink.carried_mbps / service.downlink.peak_mbps)
    assert 0.09 < used.max() <= 0.1 + 1e-9


def test_a_result_outlives_the_next_change_of_an_antenna():
    network = planned(0)[0]
    network = replace(network, cells=tuple(cell for cell in network.cells if cell.band == "n3"))
    channel = Channel(network, draw_users(network, per_site=40))
    expected, kept = evaluate(network, channel).uplink.mbps, evaluate(network, channel)
    evaluate(network.edited([("S04A", "electrical_tilt", 0)]), channel)
    assert (kept.uplink.mbps == expected).all()
