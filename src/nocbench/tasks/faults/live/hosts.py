"""What the faults of a misbehaving host share. An alarm gives its address or MAC, and the tables its port."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nocbench.network.model.addresses import Prefix, format_mac
from nocbench.network.protocols.records import End
from nocbench.network.telemetry.strain import Resource, Strain
from nocbench.network.telemetry.timeline import Alarm, Timeline
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.noise import Indices
from nocbench.tasks.faults.live.base import ANY, Cause, Cure, Remedy
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.placement import Placement


class Host(NamedTuple):
    end: End
    plugged_into: End
    address: Prefix
    mac: str
    wire: int
    """On which it sends."""

    def streams(self, at: Placement) -> Indices:
        """What it sends and gets."""
        routing = at.designed.routing
        return np.union1d(routing.crossing(self.wire), routing.crossing(self.wire ^ 1))


def our_hosts(at: Placement) -> Iterator[Host]:
    """Those with an address, on a port of ours."""
    wires, nodes = at.designed.routing.wires, at.designed.converged.state.nodes
    for wire, end in enumerate(wires.senders):
        if nodes[end.device].device.is_host and at.is_ours((far := wires.receiver(wire)).device):
            port = nodes[end.device].ports[end.interface]
            if port.address and at.is_free([wire]):
                yield Host(end, far, port.address, format_mac(port.mac), wire)


def neighbours(at: Placement, host: Host, hosts: list[Host]) -> list[Host]:
    """The other hosts of its segment."""
    ends = at.designed.converged.state.bridging.segment(host.end).ends
    return [each for each in hosts if each != host and each.end in ends]


def gateway_of(at: Placement, host: Host) -> str | None:
    ends = at.designed.converged.state.bridging.neighbors(host.end)
    return next((end.device for end in ends if at.is_ours(end.device)), None)


def by_host(
    at: Placement,
    host: Host,
    lost: list[Impairment],
    device: str,
    alarm: str,
    used_up: Resource | None = None,
) -> Cause:
    strain = Strain(used_up, host=host.end.device) if used_up else None
    raised = Alarm(at.start, device, "minor", alarm, strain=strain)
    events = Timeline(impairments=tuple(lost), alarms=(raised,))
    cures = tuple(Cure(Remedy.CLEAN_HOST, *end) for end in (host.plugged_into, host.end))
    return Cause(IncidentLabel.HOST, (host.plugged_into, (host.end.device, ANY)), events, cures)
