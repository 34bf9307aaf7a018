"""Every form of every command answers, whatever state the device is in."""

import pytest

from nocbench.ip.forwarding.live import Live
from tests.support.comware import NETWORKS, nodes, run
from tests.support.configuration import faults_on, printed
from tests.support.sweep import every_command


def check_commands(live, node):
    answers = [run(live, node, line) for line in every_command(live, node)]
    assert printed(node.device) in answers
    assert not [text for text in answers if "Prefix(" in text]  # no object is printed raw


def test_on_each_platform():
    for live, node in {node.device.platform: (live, node) for live, node in nodes()}.values():
        check_commands(live, node)


@pytest.mark.slow
def test_on_every_device():
    for live, node in nodes():
        check_commands(live, node)


@pytest.mark.slow
def test_with_every_fault():
    for healthy, _, fault in faults_on("h3c", NETWORKS):
        live = Live(fault.apply(healthy.network))
        check_commands(live, live.state.nodes[fault.device])
