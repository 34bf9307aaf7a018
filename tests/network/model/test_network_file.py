import json
import random
from pathlib import Path

import pytest

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_DEVICES
from nocbench.core.reading.yaml_files import parse_yaml
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.designs import DESIGNS, build
from nocbench.network.model.interfaces import InterfaceKind, Switchport
from nocbench.network.model.network import Link
from nocbench.network.model.network_file import load_network, network_from_data, network_to_data, save_network
from tests.support.network_fields import PAGE, describe

EXAMPLE = Path(__file__).parents[3] / "examples" / "office.yaml"
TEXT = EXAMPLE.read_text(encoding="utf-8")


def test_the_format_is_the_one_that_is_published():
    # A new field with a default: run `python tests/support/network_fields.py`. Any other change to the page
    # alters what stored files mean, and needs a new format number.
    assert describe() == PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("design", DESIGNS)
def test_a_network_survives_yaml_and_json_in_every_detail(design, tmp_path):
    network = build(design, 3)
    save_network(network, tmp_path / "saved.yaml")
    assert repr(load_network(tmp_path / "saved.yaml")) == repr(network)
    for network in (build(design, 4), build(design, 5, size=8)):
        assert repr(network_from_data(json.loads(json.dumps(network_to_data(network))))) == repr(network)


@pytest.mark.parametrize(
    "text", ["1e+5", "1.5e3", "007", "no", "null", "65000:10", "0x1F", "a: b", "机房", "-"]
)
def test_text_that_looks_like_another_value_is_saved_as_text(text, tmp_path):
    network = load_network(EXAMPLE)
    network.devices["core"].interfaces["Vlanif10"].description = text
    save_network(network, tmp_path / "saved.yaml")
    assert load_network(tmp_path / "saved.yaml") == network


def test_names_kinds_and_unused_ports_are_inferred():
    network = load_network(EXAMPLE)
    core, floor = network.devices["core"], network.devices["floor1"]
    assert len(core.interfaces) == 24 + 4
    assert core.interfaces["GigabitEthernet0/0/5"].switchport == Switchport(vlan=1)
    assert core.interfaces["GigabitEthernet0/0/24"].switchport is None
    assert (core.interfaces["Vlanif20"].kind, core.interfaces["Vlanif20"].vlan) == (InterfaceKind.VLAN, 20)
    assert floor.interfaces["GigabitEthernet1/0/23"].bundle == "Bridge-Aggregation1"
    assert network.devices["edge"].source_nats[0].interface == "GigabitEthernet0/0/1"
    assert network.links[0] == Link("alice", "eth0", "floor1", "GigabitEthernet1/0/1")
    assert network.flows[0].destination == 0x0A011E05


def test_ports_may_be_counted_or_named():
    devices = {
        "a": {"platform": "linux", "ports": 2, "interfaces": {"eth1.7": None}},
        "b": {"platform": "huawei-s", "ports": ["XGigabitEthernet0/0/1"], "interfaces": {"lo 0": None}},
    }
    network = network_from_data({"format": 1, "devices": devices, "links": ["a:eth1 -- b:XGE0/0/1"]})
    assert list(network.devices["a"].interfaces) == ["eth0", "eth1", "eth1.7"]
    assert network.devices["a"].interfaces["eth1.7"].vlan == 7
    assert list(network.devices["b"].interfaces) == ["XGigabitEthernet0/0/1", "LoopBack0"]
    assert network_from_data(network_to_data(network)) == network


# What is in the example, what takes its place, and words of the problem and of the cure.
MISTAKES = [
    ("format: 2", "format: 3", "format 3", "Upgrade"),
    ("name: office", "nmae: office", "no such field", "'name'"),
    ("platform: huawei-ar", "platform: huawei-ars", "not a known value", "'huawei-ar'"),
    ("  isp:\n", "  core:\n", "already on line", "Keep one"),
    ("  isp:\n", "  Core:\n", "differ only in case", "Rename"),
    ("  isp:\n", "  my isp:\n", "does not fit", "letters, digits"),
    ("GE0/0/10: {", "GE0/0/99: {", "no interface 'GE0/0/99'", "GigabitEthernet0/0/24"),
    ("GE0/0/10: {", "Gi0/0/2: {", "GE0/0/2 again", "one entry"),
    ("Vlanif30: {address", "Vlanif30: {adress", "no such field", "'address'"),
    ("Vlanif30: {", "Vlanif5000: {", "no VLAN", "4094"),
    ("10.1.30.5/24", "10.1.30.500/24", "not an IP address", "IPv4"),
    ("10.1.30.5/24", "10.1.30.5", "mask length", "IPv4"),
    ("10.1.30.5/24", "10.1.30.0/24", "subnet's own address", "10.1.30.1/24"),
    ("10.1.30.5/24", '"2001:db8::5/64"', "does not fit", "IPv4"),
    ("prefix: 10.1.0.0/16", "prefix: 10.1.0.1/16", "beyond its mask", "10.1.0.0/16"),
    ("vlan: 30,", "vlan: 4095,", "does not fit", "1 to 4094"),
    ("dhcp_enabled: true", "dhcp_enabled: maybe", "does not fit", "true or false"),
    ("description: To edge", 'description: "a\\nb"', "does not fit", "one line"),
    ("description: To edge", "vrf: blue", "no VRF 'blue'", "vrfs"),
    ("description: To edge", "switchport: {}", "cannot have an address", "Remove `switchport`"),
    (
        "GE0/0/2: {bundle: Eth-Trunk1",
        "GE0/0/2: {bundle: Eth-Trunk2",
        "no interface 'Eth-Trunk2'",
        "interfaces",
    ),
    ("GE0/0/2: {bundle: Eth-Trunk1", "GE0/0/2: {bundle: Vlanif10", "not a bundle", "Eth-Trunk1"),
    ("passive: [Vlanif10", "passive: [Vlanif11", "no interface 'Vlanif11'", "interfaces"),
    ("    dhcp_enabled: true", "    mpls: {}", "huawei-s has no mpls", "huawei-ar"),
    ("203.0.113.1/30}", "203.0.113.1/30, nat_role: inside}", "only Cisco", "source_nats"),
    ("      3000:", "      99:", "by its number", "3000 to 3999"),
    ("{acl: USERS, ", "{", "'acl' is missing", "Add it"),
    ("files:eth0 -- core:GE0/0/10", "files:eth0 -- core:GE0/0/2", "already cabled", "free port"),
    ("files:eth0 -- core:GE0/0/10", "files:eth0 -- files:eth0", "to itself", "another port"),
    ("files:eth0 -- core:GE0/0/10", "files:eth1 -- core:GE0/0/10", "no interface 'eth1'", "eth0"),
    ("files:eth0 -- core:GE0/0/10", "file:eth0 -- core:GE0/0/10", "no device 'file'", "'files'"),
    ("files:eth0 -- core:GE0/0/10", "files:eth0 -- core:Vlanif30", "logical", "physical port"),
    ("files:eth0 -- core:GE0/0/10", "files eth0 to core", "does not fit", "--"),
    (
        "{source: files, destination: web",
        "{source: files, destination: visitor",
        "no fixed address",
        "Give it",
    ),
    ("protocol: tcp, port", "port", "ICMP has no ports", "tcp or udp"),
]


@pytest.mark.parametrize(("right", "wrong", "problem", "cure"), MISTAKES)
def test_a_mistake_is_refused_with_its_line_and_cure(right, wrong, problem, cure, tmp_path):
    line = TEXT[: TEXT.index(right)].count("\n") + 1
    (tmp_path / "wrong.yaml").write_text(TEXT.replace(right, wrong, 1), encoding="utf-8")
    with pytest.raises(InputError) as caught:
        load_network(tmp_path / "wrong.yaml")
    assert caught.value.place.split(",")[0] == f"line {line}"
    assert problem in caught.value.problem
    assert cure in caught.value.cure


def test_too_many_devices_are_refused():
    devices = {f"pc{number}": {"platform": "linux"} for number in range(MAX_DEVICES + 1)}
    with pytest.raises(InputError, match="limit of 10,000"):
        network_from_data({"format": 1, "devices": devices})


def test_devices_without_serials_never_share_mac_addresses():
    devices = {f"pc{random.Random(number).getrandbits(40)}": {"platform": "linux"} for number in range(1500)}
    network = network_from_data({"format": 1, "devices": devices})
    assert len({device.base_mac for device in network.devices.values()}) == 1500
    assert any(device.serial for device in network.devices.values())


def _places(value):
    for key, entry in list(value.items() if isinstance(value, dict) else enumerate(value)):
        yield value, key
        if isinstance(entry, dict | list):
            yield from _places(entry)


def test_a_damaged_file_is_refused_or_else_simulated():
    odd = [
        None,
        True,
        -1,
        0,
        7,
        2**70,
        1.5,
        "",
        "x",
        "²",
        "10.0.0.1",
        "10.0.0.1/8",
        "GE0/0/1",
        [],
        [[]],
        {},
        {1: 2},
    ]
    original, refused = json.dumps(parse_yaml(TEXT).data), 0
    for seed in range(600):
        rng, data = random.Random(seed), json.loads(original)
        holder, key = rng.choice(list(_places(data)))
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = rng.choice(odd)
        try:
            converged = ConvergedNetwork(network_from_data(data))
        except InputError as error:
            refused += bool(error.cure)
            continue
        assert all(converged.trace(flow).branches for flow in converged.network.flows)
    assert 300 < refused < 600
