"""Networks that between them hold every VRP platform, and every command that a device of theirs takes."""

from ntc_templates.parse import parse_output

from nocbench.ip.commands.patterns import Keyword, Options, expand
from nocbench.ip.commands.syntax import GRAMMARS
from nocbench.ip.model.addresses import format_address as ip
from nocbench.ip.vendors.backend import run_command
from tests.support.configuration import live_of

NETWORKS = (("enterprise", 0), ("enterprise", 7), ("fabric", 0), ("fabric", 3), ("metro", 0), ("metro", 1))


def nodes(having=lambda node: True):
    """(live, node) for the Huawei devices; there must be one."""
    found = [
        (live, node)
        for live in (live_of(*each) for each in NETWORKS)
        for node in live.state.nodes.values()
        if node.device.vendor == "huawei" and having(node)
    ]
    assert found
    return found


def run(live, node, command):
    return run_command(live, node.device.name, command)


def parsed(live, node, command, template=None):
    return parse_output(platform="huawei_vrp", command=template or command, data=run(live, node, command))


def every_command(live, node):
    """Each form of the grammar, with arguments that mostly name things of this device."""
    device = node.device
    routes = [route for table in node.tables.values() for route in table.routes()]
    names = [*device.prefix_lists, *device.route_policies, *device.dhcp_pools, *device.tunnel_policies]
    values = {
        "interface": list(device.interfaces),
        "device": list(device.interfaces),
        "port_type": ["GigabitEthernet", "LoopBack"],
        "vrf": list(device.vrfs),
        "address": [ip(route.prefix.address) for route in routes] or ["10.0.0.1"],
        "address6": [ip(route.prefix.address) for route in node.table6.routes()] or ["2001:db8::1"],
        "peer": [ip(peer.address) for peer in device.bgp.peers] if device.bgp else ["10.0.0.1"],
        "source": [ip(address) for _, address in node.addresses],
        "destination": ["10.0.0.1"],
        "mask": ["24", "32"],
        "mac": ["0011-2233-4455"],
        "vlan": list(device.vlans),
        "bd": list(device.bridge_domains),
        "name": names + [rule.name for rule in (device.firewall.rules if device.firewall else ())],
        "section": ["bgp", "ospf", "isis", "vpn-instance"],
    }

    def words(form, turn):
        for part in form:
            if isinstance(part, Keyword):
                yield part.word
            elif isinstance(part, Options):
                yield from words(part.choices[turn % len(part.choices)], turn)
            else:
                held = values.get(part.type) or [1]
                yield str(held[turn % len(held)])

    forms = [form for _, pattern in GRAMMARS[device.vendor].rows for form in expand(pattern)]
    return [" ".join(words(form, turn + device.noise())) for turn, form in enumerate(forms)]
