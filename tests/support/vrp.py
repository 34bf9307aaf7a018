"""Networks that between them hold every VRP platform."""

from nocbench.ip.vendors.backend import run_command
from tests.support.configuration import live_of
from tests.support.templates import parse, template_of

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
    return parse(template_of("huawei", template or command), run(live, node, command))
