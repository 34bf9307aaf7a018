"""Networks that between them hold every Cisco platform in every role."""

from nocbench.ip.vendors.backend import run_command
from tests.support.configuration import live_of

NETWORKS = (("enterprise", 1), ("enterprise", 4), ("fabric", 1), ("metro", 0), ("metro", 2))


def nodes(having=lambda node: True):
    """(live, node) for the Cisco devices; there must be one."""
    found = [
        (live, node)
        for live in (live_of(*each) for each in NETWORKS)
        for node in live.state.nodes.values()
        if node.device.vendor == "cisco" and having(node)
    ]
    assert found
    return found


def run(live, node, command):
    return run_command(live, node.device.name, command)
