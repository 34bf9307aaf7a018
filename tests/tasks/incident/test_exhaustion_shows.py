"""What a device's own commands show of a table or a policer that has run out."""

import re

import pytest

from nocbench.network.commands.topics import Topic
from nocbench.network.live.moment import Moment
from nocbench.network.model.addresses import Prefix
from nocbench.network.model.services import DhcpPool
from nocbench.network.telemetry.strain import Resource, Strain
from nocbench.network.telemetry.timeline import Alarm
from nocbench.network.vendors.backend import run_command, topics_of
from tests.network.telemetry.test_in_time import live_with, show
from tests.support.shifts import DESIGNS, shift_with, steady


def opened(variant):
    suite = shift_with(variant, design="enterprise")
    world = suite.shift(suite.task_ids[0]).open()
    [cause] = world.noc.causes
    return world, cause, cause.timeline.alarms[0]


def cure(world, cause):
    _, device, port = cause.cures[0]
    part, action = reversed(cause.cures[0].remedy.split())
    assert (
        world.call("dispatch", {"device": device, "port": port, "part": part, "action": action}).outcome
        == "ok"
    )
    world.noc.spend(3600)


@pytest.mark.parametrize(
    ("variant", "topic", "size"),
    [
        ("a firewall's sessions are used up", Topic.SESSIONS, 1_000_000),
        ("NAT ports are used up", Topic.NAT_SESSIONS, 64512),
    ],
)
def test_a_scan_fills_the_table_until_its_host_is_cleaned(variant, topic, size):
    world, cause, alarm = opened(variant)
    live, address = world.noc.live, alarm.text.split()[-1]
    topic = topic if topic in topics_of(world.noc.network.devices[alarm.device]) else Topic.SESSIONS

    def table():
        text = show(live, alarm.device, topic)
        return int(re.search(r"Total[\w ]*: (\d+)", text)[1]), len(re.findall(rf"{address}\b", text))

    (total, rows), busy = table(), Moment(live).cpu_percent(alarm.device)
    assert size <= total < size + 200
    assert rows >= 48
    cure(world, cause)
    assert table()[0] < 200
    assert Moment(live).cpu_percent(alarm.device) < busy - 15


def test_an_arp_flood_loads_the_gateway_and_enters_by_its_hosts_port():
    world, cause, alarm = opened("control-plane policing drops ARP")
    live, port = world.noc.live, cause.places[0]

    def broadcasts_a_second():
        before = Moment(live).counters(*port)
        live.advance(100)
        after = Moment(live).counters(*port)
        return (after.in_broadcasts - before.in_broadcasts) / 100, (
            after.out_broadcasts - before.out_broadcasts
        ) / 100

    assert broadcasts_a_second() == pytest.approx((4000, 0), abs=1)
    assert Moment(live).cpu_percent(alarm.device) > 45
    cure(world, cause)
    assert broadcasts_a_second() == pytest.approx((0, 0), abs=1)
    assert Moment(live).cpu_percent(alarm.device) < 25


def test_a_full_hardware_table_loads_the_cpu():
    world, _, alarm = opened("a full hardware table")
    assert int(re.search(r"(\d+)%", show(world.noc.live, alarm.device, Topic.CPU))[1]) > 60


def of_each_vendor():
    devices = ((design, each) for design in DESIGNS for each in steady(design).network.devices.values())
    return {device.vendor: (design, device.name) for design, device in devices if device.ospf or device.isis}


def strained(vendor, strain):
    design, name = of_each_vendor()[vendor]
    return live_with(design, alarms=(Alarm(-60, name, "minor", "", strain=strain),)), name


def test_ios_names_the_process_that_is_busy():
    for resource, process in (Resource.ARP_POLICER, "ARP Input"), (Resource.HARDWARE_ROUTES, "IP Input"):
        live, name = strained("cisco", Strain(resource))
        assert run_command(Moment(live), name, "show processes cpu sorted").splitlines()[2].endswith(process)


@pytest.mark.parametrize(
    ("vendor", "figure"), [("huawei", "Is: 84%"), ("h3c", " 16.0%"), ("cisco", "Used: 1127020339")]
)
def test_a_memory_alarm_agrees_with_the_device(vendor, figure):
    live, name = strained(vendor, Strain(Resource.MEMORY, 84))
    line = "show processes memory" if vendor == "cisco" else ""
    assert figure in (run_command(Moment(live), name, line) if line else show(live, name, Topic.MEMORY))


def test_ios_counts_a_pools_excluded_addresses_once():
    design, name = of_each_vendor()["cisco"]
    start = steady(design)
    network = start.network.fork(name)
    server = network.devices[name]
    server.dhcp_pools = {"LAN": DhcpPool(network=Prefix.parse("192.0.2.0/24"))}
    server.dhcp_excluded = [Prefix.parse(each) for each in ("192.0.2.128/25", "192.0.2.0/25", "192.0.2.8/30")]
    said = run_command(start.converged.after(network), name, "show ip dhcp pool")
    assert re.findall(r"(?:Total|Excluded) addresses +: (\d+)", said) == ["254", "254"]
