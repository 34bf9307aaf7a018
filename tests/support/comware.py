"""Networks that between them hold every Comware platform in every role."""

from nocbench.ip.vendors.backend import run_command
from tests.support.configuration import live_of
from tests.support.templates import parse, template_of

NETWORKS = (("enterprise", 5), ("enterprise", 6), ("fabric", 5), ("fabric", 6), ("metro", 2), ("metro", 3))


def nodes(vendor="h3c", having=lambda node: True):
    """(live, node) for the vendor's devices; there must be one."""
    lives = [live_of(*each) for each in NETWORKS]
    found = [
        (live, node)
        for live in lives
        for node in live.state.nodes.values()
        if node.device.vendor == vendor and having(node)
    ]
    assert found
    return found


def run(live, node, command):
    return run_command(live, node.device.name, command)


def parsed(live, node, command, template=None):
    return parse(template_of(node.device.vendor, template or command), run(live, node, command))
