"""Tables that have no template agree with the state, and no command raises."""

import re

import pytest

from nocbench.ip.answers.labels import Label
from nocbench.ip.forwarding.live import Live
from nocbench.ip.model.addresses import format_address as ip
from nocbench.ip.model.routing import Family
from nocbench.ip.vendors.backend import run_command
from tests.support.configuration import faults_on, printed
from tests.support.sweep import every_command
from tests.support.vrp import NETWORKS, nodes, run


def found(live, node, command, pattern):
    return sorted(re.findall(pattern, run(live, node, command), re.MULTILINE))


def test_ospf_peers():
    for live, node in nodes(lambda node: node.ospf):
        assert found(live, node, "display ospf peer brief", r"^ ([\d.]+) +(\S+) +([\d.]+) +(\S+)$") == sorted(
            (ip(port.area), port.name, ip(peer.router_id), peer.state.title())
            for process in node.ospf
            for port in process.interfaces
            for peer in port.neighbors
        )


def test_stp_and_vrrp():
    roles = {"root": "ROOT  FORWARDING", "designated": "DESI  FORWARDING", "alternate": "ALTE  DISCARDING"}
    for live, node in nodes(lambda node: node.stp):
        rows = found(live, node, "display stp brief", r"^ +(\d+) +(\S+) +(\w+  \w+)")
        assert [(*row[:2], row[2].upper()) for row in rows] == sorted(
            (str(number), name, roles[port.role])
            for number, each in node.stp.items()
            for name, port in each.ports.items()
        )
    for live, node in nodes(lambda node: node.vrrp):
        assert found(live, node, "display vrrp brief", r"^(\d+) +(\w+) .* ([\d.]+)$") == sorted(
            (str(each.id), each.state.title(), ip(each.address)) for each in node.vrrp
        )


@pytest.mark.parametrize("family", [Family.VPNV4, Family.EVPN])
def test_bgp_tables_have_every_distinguisher(family):
    for live, node in nodes(lambda node: node.bgp and node.bgp.tables.get((family, ""))):
        shown = found(live, node, f"display bgp {family} all routing-table", r"Distinguisher: (\S+)")
        assert set(shown) == {nlri.rd for nlri in node.bgp.tables[family, ""]}


def test_tunnels():
    for live, node in nodes(lambda node: node.ldp):
        assert found(live, node, "display mpls ldp session", r"^ (\S+):0 +Operational") == sorted(
            ip(each.lsr_id) for each in node.ldp if each.operational
        )
    for live, node in nodes(lambda node: node.pseudowires):
        assert found(live, node, "display mpls l2vc brief", r"VC state +: up\n +VC ID +: (\d+)") == sorted(
            str(node.device.interfaces[name].pseudowire.vc_id) for name in node.pseudowires
        )
    for live, node in nodes(lambda node: node.vxlan_tunnels):
        assert found(live, node, "display vxlan tunnel", r"^\d+ +(\S+) +(\S+) +up") == sorted(
            (ip(each.source), ip(each.destination)) for each in node.vxlan_tunnels.values()
        )
    for live, node in nodes(lambda node: node.srv6_policies):
        for name, policy in node.srv6_policies.items():
            text = run(live, node, f"display srv6-te policy policy-name {name}")
            assert text.split("SID :\n")[1].split()[: len(policy.sids)] == [
                ip(each).upper() for each in policy.sids
            ]


def test_firewalls():
    for live, node in nodes(lambda node: node.device.firewall):
        rows = re.findall(
            r"^\d+ +(\S+) +enable +(\w+)", run(live, node, "display security-policy rule all"), re.M
        )
        rules = [
            (rule.name, "permit" if rule.permit else "deny")
            for rule in node.device.firewall.rules
            if rule.enabled
        ]
        assert rows == [*rules, ("default", "deny")]
        assert len(found(live, node, "display firewall session table", "VPN:")) == len(
            live.sessions(node.device.name)
        )


def test_ping_and_tracert_reach_a_neighbour():
    for live, node in nodes(lambda node: node.isis and node.isis.neighbors):
        address = ip(node.isis.neighbors[0].address)
        assert "3 packet(s) received\n    0.00% packet loss" in run(live, node, f"ping -c 3 {address}")
        assert found(live, node, f"tracert {address}", r"^ ?(\d+) (\S+)") == [("1", address)]
        assert "100.00% packet loss" in run(live, node, "ping -c 1 100.64.99.99")


def run_everything(live, node):
    outputs = [run(live, node, command) for command in every_command(live, node)]
    assert not [text for text in outputs if re.search(r"(?<![:=])(?<!: )\bNone\b|Prefix\(|<nocbench", text)]


def test_no_command_raises():
    for live, node in {
        (node.device.platform, node.device.role): (live, node) for live, node in nodes()
    }.values():
        run_everything(live, node)


@pytest.mark.slow
def test_no_command_raises_on_any_device_or_with_any_fault():
    for live, node in nodes():
        run_everything(live, node)
    for healthy, _, fault in faults_on("huawei", NETWORKS):
        live = Live(fault.apply(healthy.network))
        node = live.state.nodes[fault.device]
        run_everything(live, node)
        if fault.label is Label.CONGESTION:
            assert re.search(r" 9[7-9](\.\d+)?%", run_command(live, fault.device, "display interface brief"))
        else:
            assert printed(node.device) != printed(healthy.network.devices[fault.device]), fault
