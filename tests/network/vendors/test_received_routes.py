"""On VRP and Comware, `received-routes` lists what an import filter rejects only under `keep-all-routes`."""

import pytest

import nocbench
from nocbench.network.designs import build
from nocbench.network.model.addresses import DEFAULT_ROUTE, format_address
from nocbench.network.model.bgp import Family
from nocbench.network.model.policies import PrefixEntry

COMMAND = {
    "huawei": "display bgp routing-table peer {} received-routes",
    "h3c": "display bgp routing-table ipv4 peer {} received-routes",
}


def client_of(vendor):
    networks = (build("metro", seed) for seed in range(9))
    return next(
        (network, device)
        for network in networks
        for device in network.devices.values()
        if device.vendor == vendor and device.role == "p" and device.bgp
    )


@pytest.mark.parametrize("vendor", COMMAND)
def test_rejected_routes_are_listed_as_not_valid_if_they_are_kept(vendor):
    network, device = client_of(vendor)
    peers = [each for each in device.bgp.peers if Family.IPV4 in each.families]

    def routes():
        simulator = nocbench.Simulator(network)
        outputs = (
            simulator.run(device.name, COMMAND[vendor].format(format_address(e.address))) for e in peers
        )
        return [line for output in outputs for line in output.splitlines() if "/" in line and "." in line]

    sent = routes()
    device.prefix_lists["NONE"] = [PrefixEntry(10, DEFAULT_ROUTE, False, max_length=32)]
    for peer in peers:
        peer.families[Family.IPV4].import_prefix_list = "NONE"
    assert sent and not routes()
    for peer in peers:
        peer.families[Family.IPV4].keeps_received = True
    assert len(routes()) == len(sent) and not any("*" in line for line in routes())
