import pytest
from hypothesis import given
from hypothesis import strategies as st

from nocbench.network.commands.errors import Rejection
from nocbench.network.commands.patterns import Keyword, Options, expand
from nocbench.network.commands.ports import port_key
from nocbench.network.commands.syntax import GRAMMARS, Command, Help, completions, parse, spell, usage_lines
from nocbench.network.commands.topics import Topic

SAMPLES = {
    **dict.fromkeys(("address", "peer", "bgp_peer", "source", "destination"), "10.1.2.3"),
    **dict.fromkeys(("mask", "dotted"), "255.255.255.0"),
    "address6": "2001:db8::1",
    "prefix": "10.1.2.0/24",
    "interface": "GigabitEthernet1/0/1",
    "port_type": "LoopBack",
    "mac": "0200-0000-0001",
    "device": "eth0",
    "resolver": "@10.1.2.3",
}


def typed(form):
    words = []
    for part in form:
        if isinstance(part, Options):
            words += typed(part.choices[0]) if not set(typed(part.choices[0])) & set(words) else []
        else:
            words.append(part.word if isinstance(part, Keyword) else SAMPLES.get(part.type, "77"))
    return words


@pytest.mark.parametrize("vendor", GRAMMARS)
def test_every_form_parses_and_its_canonical_form_means_the_same(vendor):
    for topic, pattern in GRAMMARS[vendor].rows:
        for form in expand(pattern):
            line = " ".join(typed(form))
            command = parse(vendor, line)
            assert isinstance(command, Command), line
            assert command.topic is topic, line
            again = parse(vendor, command.canonical)
            assert (again.topic, again.canonical) == (topic, command.canonical), line


@pytest.mark.parametrize(
    ("vendor", "canonical", "spellings"),
    [
        ("huawei", "display current-configuration", ["dis cu", " DISPLAY  Current | include a|b"]),
        ("huawei", "display interface GigabitEthernet1/0/1", ["dis int GE1/0/1", "dis int gi 1/0/1"]),
        ("huawei", "display interface 10GE0/0/1", ["dis int XGigabitEthernet0/0/1", "dis int 10ge 0/0/1"]),
        ("huawei", "display ip routing-table 10.0.0.0 8", ["dis ip rou 10.0.0.0 255.0.0.0"]),
        ("huawei", "ping -f -s 1472 10.0.0.1", ["ping -s 1472 -f 10.0.0.1", "ping -c 1 -f -s 1472 10.0.0.1"]),
        ("cisco", "show ip interface brief", ["sh ip int br", "SHOW IP INT BRIEF | ex unassigned"]),
        ("cisco", "show interfaces Port-channel1", ["sh int po1", "show interface port-channel 1"]),
        ("cisco", "ping 10.0.0.1 size 1500 df-bit", ["ping 10.0.0.1 df si 1500 repeat 2"]),
        ("h3c", "display link-aggregation verbose Bridge-Aggregation1", ["dis link-agg v BAGG1"]),
        ("linux", "ip address show", ["ip a", "ip addr", "sudo ip a s | grep 'inet '"]),
        ("linux", "ping -s 1472 -M do 10.0.0.1", ["ping -c3 -M do 10.0.0.1 -s 1472"]),
    ],
)
def test_spellings_share_a_canonical_form(vendor, canonical, spellings):
    assert {parse(vendor, line).canonical for line in spellings} == {canonical}


@pytest.mark.parametrize(
    ("vendor", "line", "text"),
    [
        ("huawei", "display nonsense", "        ^\nError: Unrecognized command found at '^' position."),
        ("huawei", "display vlan 9999", "             ^\nError: Wrong parameter found at '^' position."),
        ("huawei", "display ip", "           ^\nError: Incomplete command found at '^' position."),
        ("huawei", "display v", "        ^\nError: Ambiguous command found at '^' position."),
        ("huawei", "display clock x", "              ^\nError: Too many parameters found at '^' position."),
        ("h3c", "show version", "^\n % Unrecognized command found at '^' position."),
        ("cisco", "show ip nonsense", "        ^\n% Invalid input detected at '^' marker."),
        ("cisco", "show ip", "% Incomplete command."),
        ("cisco", "show v", '% Ambiguous command:  "show v"'),
        ("linux", "display version", "bash: display: command not found"),
        ("linux", "ip nonsense", 'Object "nonsense" is unknown, try "ip help".'),
    ],
)
def test_errors_are_the_vendors_own(vendor, line, text):
    assert parse(vendor, line).text == text


@pytest.mark.parametrize(
    ("vendor", "line"),
    [
        *(("huawei", line) for line in ("sys", "reset bgp all", "reboot fast", "save", "undo shutdown")),
        *(("cisco", line) for line in ("conf t", "clear ip bgp *", "reload", "wr mem")),
        *(("linux", line) for line in ("sudo ip link set eth0 up", "ip r del default", "ifconfig eth0 down")),
        ("h3c", "system-view"),
    ],
)
def test_changes_are_recognised(vendor, line):
    assert parse(vendor, line).topic is Topic.CHANGE


@pytest.mark.parametrize(("vendor", "line"), [("cisco", "sh"), ("cisco", "sh foo"), ("huawei", "d foo")])
def test_a_mistyped_query_is_not_a_change(vendor, line):
    assert isinstance(parse(vendor, line), Rejection)


def test_options_belong_to_their_own_command():
    assert parse("huawei", "display mac-address vlan 10").topic is Topic.MAC_TABLE
    assert isinstance(parse("huawei", "display mac-address vlan 10 flapping record"), Rejection)


def test_spell_needs_no_vendor_branches():
    lookup = {"address": "10.1.0.0", "mask": 16, "vrf": "A", "detail": False}
    assert spell("cisco", Topic.ROUTE_LOOKUP, **lookup) == "show ip route vrf A 10.1.0.0 255.255.0.0"
    assert spell("h3c", Topic.ROUTE_LOOKUP, **lookup) == "display ip routing-table vpn-instance A 10.1.0.0 16"
    with pytest.raises(ValueError, match="HRP_STATE"):
        spell("linux", Topic.HRP_STATE)


def test_help_completion_and_usage_follow_what_the_device_has():
    offered = frozenset({Topic.OSPF_PEERS, Topic.VERSION})
    assert completions("huawei", "dis ", offered) == ["ospf", "version"]
    assert completions("cisco", "show run | in") == ["include"]
    assert parse("huawei", "dis v?", offered) == Help("  version")
    assert "<cr>" in parse("huawei", "display version ?").text
    assert usage_lines("huawei", frozenset({Topic.VERSION})) == ("display version",)
    assert isinstance(parse("huawei", "display hrp state", offered), Rejection)


def test_port_keys():
    groups = [
        ["GE1/0/1", "GigabitEthernet 1/0/1", "gi1/0/1", "g1/0/1", "GigabitEthernet1/0/1(10G)"],
        ["GE1/0/10"],
        ["GE1/0/1.10", "Gi1/0/1.10"],
        ["XGE1/0/1", "10GE1/0/1", "Ten-GigabitEthernet1/0/1", "Te1/0/1", "XGigabitEthernet1/0/1"],
        ["100GE1/0/1", "HGE1/0/1", "Hu1/0/1"],
        ["Eth-Trunk1", "BAGG1", "Po1", "Bridge-Aggregation 1"],
        ["Eth1", "Ethernet1"],
        ["Vlanif10", "Vlan-interface10", "Vl10"],
        ["10.0.0.1"],
    ]
    keys = [{port_key(name) for name in group} for group in groups]
    assert all(len(each) == 1 for each in keys)
    assert len(set.union(*keys)) == len(groups)


WORDS = ["dis", "show", "ip", "ping", "int", "|", "include", "grep", "?", "-c", "1", "(", "'", "GE1/0/1"]


@given(st.sampled_from(list(GRAMMARS)), st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=8))
def test_any_line_gets_an_answer(vendor, words):
    assert isinstance(parse(vendor, " ".join(words)), Command | Rejection | Help)


def test_the_count_of_a_table_is_another_command_than_the_table():
    """A recording keeps one capture for each canonical form, and evidence goes by it too."""
    lines = "show mac address-table", "show mac address-table count"
    assert tuple(parse("cisco", line).canonical for line in lines) == lines
