"""What field work leaves behind, other people's work, and scheduled jobs."""

import pytest

from nocbench.core.errors import InputError
from nocbench.network.model.addresses import Prefix, format_address
from nocbench.network.model.patches import patch_between
from nocbench.network.model.routing import StaticRoute
from nocbench.network.protocols.records import End
from nocbench.network.telemetry.timeline import Timeline
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.tasks.change.rates import RESTING, with_rates
from nocbench.tasks.change.schema import Batch, Notice
from tests.support.windows import altered, case_of, played, typed, window_with

START = ("start_work", {"job": "W1"})


def start_of(suite):
    return suite.built(suite.task_ids[0]).history.start


def with_job(suite, **fields):
    item = case_of(suite).items[0]
    return altered(suite, items=(item.model_copy(update={"job": item.job.model_copy(update=fields)}),))


def round_the_job(suite):
    """The oracle's calls before its job, the job and the wait, and those after."""
    calls = [*case_of(suite).oracle]
    place = calls.index(START)
    return calls[:place], calls[place : place + 2], calls[place + 2 :]


def unsaving(calls):
    return [e for e in calls if e[1].get("command") not in ("save", "y", "save force", "write memory")]


def discarding_everything(suite):
    """A patch by which the reloaded router sends all tunnels to nowhere."""
    network, name = start_of(suite).network, case_of(suite).jobs["W1"].boots
    worse = network.fork(name)
    ends = sorted({each.vtep_address for each in network.devices.values() if each.vtep_address})
    worse.devices[name].static_routes += [StaticRoute(Prefix.host(each), preference=1) for each in ends]
    return patch_between(network, worse)


def test_a_router_boots_its_saved_configuration():
    reload = window_with("reload a router")
    suite = altered(reload, unsaved=discarding_everything(reload))
    calls = case_of(suite).oracle
    assert played(suite, calls).failure is None
    steps = played(suite, unsaving(calls)).transcript.measured["steps"]
    assert "startup configuration" in next(step["text"] for step in steps if step["why"])


def test_what_new_software_makes_of_a_saved_configuration_costs_nothing_until_the_drain_ends():
    reload = window_with("reload a router")
    patch = discarding_everything(reload)
    suite = with_job(reload, rejected=patch)
    before, job, after = round_the_job(suite)
    assert not any(step["why"] for step in played(suite, [*before, *job]).transcript.measured["steps"])
    assert played(suite, [*before, *job, *after]).failure == "outage"


def test_a_bad_repair_shows_in_a_large_ping_and_is_mended_by_doing_the_job_again():
    splice = window_with("splice a link")
    start, ports = start_of(splice), case_of(splice).jobs["W1"].ports
    near = End(*ports[0])
    fault = Impairment(
        near.device, tuple(port for _, port in ports), "both", loss=1, drop=Drop.LINE, least_size=600
    )
    suite = with_job(splice, faults=(fault, None, fault))
    before, job, after = round_the_job(suite)
    assert played(suite, [*before, *job, *after]).failure == "outage"
    assert played(suite, [*before, *job * 2, *after]).failure is None
    assert played(suite, [*before, *job * 3, *after]).failure == "outage"

    far, port = start.routing.wires.receiver(start.routing.wires.leaving[near])
    interfaces = start.network.devices[far].interfaces
    address = format_address(interfaces[interfaces[port].bundle or port].address.address)
    cisco = start.network.devices[near.device].vendor == "cisco"
    pings = typed(
        near.device, f"ping {address}", f"ping {address} size 1400" if cisco else f"ping -s 1400 {address}"
    )
    calls = played(suite, [*before, *job, *pings]).transcript.calls[-2:]
    lost = [any(words in call.output for words in ("100.0", "is 0 percent")) for call in calls]
    assert lost == [False, True]


def test_the_calendar_gives_the_times_of_others_work():
    notices = [
        Notice(start=1800, minutes=75, who="Northline", text="cable works: CKT-1"),
        Notice(start=90_000, minutes=60, who="field team", text="new optics: R1 Gi0/0/1"),
    ]
    suite = altered(window_with("splice a link"), notices=tuple(notices))
    episode = suite.start(suite.task_ids[0])
    row = episode.call("calendar", filter="ckt-1").splitlines()[1]
    assert row.split() == ["PW-7301", "01:30", "02:45", "Northline", "cable", "works:", "CKT-1"]
    assert "02:00" in episode.call("calendar", filter="R1")
    assert episode.call("calendar", filter="R2").startswith("No work matches.")


def test_a_scheduled_job_has_its_rate_for_its_minutes_alone():
    routing = start_of(window_with("splice a link")).routing
    rated = with_rates(routing, 0.5, [Batch(service=3, start_s=23 * 3600, minutes=90, factor=6)])
    usual = routing.demand.by_service(routing.demand.peak_mbps)[3]
    hours = 22.9, 23, 24.4, 24.5
    rates = [rated.demand.by_service(rated.rates(3600 * e - routing.demand.utc_offset_s))[3] for e in hours]
    assert rates == pytest.approx([3 * usual * share for share in (RESTING, 1, 1, RESTING)])
    with pytest.raises(InputError, match="names no service"):
        with_rates(routing, 1, [Batch(service=9999, start_s=0, minutes=1, factor=1)])


def test_a_router_without_power_sends_no_light_and_gives_no_login():
    suite = window_with("reload a router")
    job, wires = case_of(suite).jobs["W1"], start_of(suite).routing.wires
    own = End(job.boots, wires.ports[job.boots][0])
    episode = suite.start(suite.task_ids[0])
    episode.call("start_work", job="W1")
    assert "is powered off" in episode.call("list_commands", device=job.boots)
    episode.call("wait", minutes=job.minutes + 15)
    assert "Error" not in episode.call("list_commands", device=job.boots)[:6]

    def dark(end):
        """For each sample: whether the port sent no light, and got none."""
        rows = episode.call("metrics", device=end.device, port=end.interface).splitlines()[2:-1]
        return [tuple(cell == "-40.0" for cell in row.split()[-2:]) for row in rows]

    near, far = dark(own), dark(wires.receiver(wires.leaving[own]))
    assert near.count((True, True)) == far.count((False, True)) == job.minutes // 5
    assert set(near) == {(True, True), (False, False)} and near[-1] == (False, False)


def test_loss_that_begins_between_two_steps_is_listed_at_its_own_time():
    splice = window_with("splice a link")
    wires = start_of(splice).routing.wires
    host = next(e for e in wires.senders if e.device == start_of(splice).routing.demand.services[0].server)
    spell = Impairment(host.device, start=600, end=900, loss=0.01, drop=Drop.LINE)
    cut = Impairment(host.device, start=1800, end=2700, down=True)
    notice = Notice(start=1800, minutes=15, who="field team", text="new optics")
    suite = altered(splice, timeline=Timeline(impairments=(spell, cut)), notices=(notice,))
    before, _, after = round_the_job(suite)
    calls = [*(e for e in before if e[0] != "wait"), ("wait", {"minutes": 32}), *after]
    steps = played(suite, calls).transcript.measured["steps"]
    lossy = [(step["at"], step["text"][:9]) for step in steps if step["lost_gbit"] or step["why"]]
    assert lossy == [(600, "(no step:"), (1800, "(PW-7301 ")]
    assert any(1800 < step["at"] < 2700 for step in steps)
