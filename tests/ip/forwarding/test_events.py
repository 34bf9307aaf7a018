from nocbench.ip.designs import build
from nocbench.ip.forwarding.live import Live
from nocbench.ip.model.services import EventKind


def test_a_link_fails_before_its_protocols_and_after_all_history():
    network = build("fabric", 0)
    leaf = next(device for device in network.devices.values() if device.role == "leaf")
    for port in leaf.interfaces.values():
        port.shutdown = port.is_port
    live = Live(network)
    now = live.alarms(leaf.name)
    ages = {event.kind: event.age_s for event in reversed(now)}
    assert ages[EventKind.LINK_DOWN] - ages[EventKind.BGP_DOWN] == 180  # the default hold time
    assert len(leaf.history) > 3
    assert [event.kind for event in live.log(leaf.name)[: len(leaf.history)]] == [
        e.kind for e in leaf.history
    ]
