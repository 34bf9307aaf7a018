"""What an imported network is meant to do."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from nocbench.core.reading.yaml_files import read_yaml
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.forwarding.outcomes import Outcome, Trace
from nocbench.network.forwarding.translation import public_address
from nocbench.network.importing.losses import Doubt
from nocbench.network.importing.report import Report
from nocbench.network.model.addresses import format_address
from nocbench.network.model.device import Device
from nocbench.network.model.form.mistakes import MistakeError, as_list, under
from nocbench.network.model.form.wiring import main_address, read_flow
from nocbench.network.model.network import Flow, Network

MAX_FLOWS = 200
_MAX_DENIED = MAX_FLOWS // 5
_MAX_TRIED = 10 * MAX_FLOWS
_FIRST_ENDS = 24
_Service = tuple[str, int | None]
_SERVICES = (("icmp", None), ("tcp", 443), ("tcp", 80), ("tcp", 22), ("udp", 53))
_FILTERED = (Outcome.DENIED_BY_ACL, Outcome.DENIED_BY_POLICY)


def read_flows(path: Path, network: Network) -> list[Flow]:
    """A YAML list of flows as in a network file, alone or under `flows`."""
    document = read_yaml(path)
    nested = isinstance(document.data, dict) and "flows" in document.data
    try:
        entries = as_list(document.data["flows"] if nested else document.data)
        return [under(at, read_flow, network.devices, entry) for at, entry in enumerate(entries)]
    except MistakeError as mistake:
        place = ("flows", *mistake.path) if nested else mistake.path
        raise document.error(place, mistake.problem, cure=mistake.cure) from None


def observed_flows(converged: ConvergedNetwork, report: Report) -> list[Flow]:
    """Those that work, and as intended denials those that a filter stops. The same network gives the same."""
    devices, stand_ins = list(converged.network.devices.values()), set(report.stand_ins)
    hosts = [device for device in devices if device.is_host]
    others = [device for device in devices if not device.is_host and device.name not in stand_ins]
    ends = hosts if sum(host.name not in stand_ins for host in hosts) > 1 else [*hosts, *others]
    public: dict[int, str] = {}
    forwarded: dict[int, list[_Service]] = {}
    for node in converged.state.nodes.values():
        for nat in node.device.static_nats:
            if published := public_address(node, nat):
                public[published] = format_address(published)
                if nat.protocol and nat.public_port:
                    forwarded.setdefault(published, []).append((nat.protocol, nat.public_port))
    doubt = Doubt(report)
    passing: list[Flow] = []
    denied: list[Flow] = []
    for source, address, target in islice(_pairs(converged, ends, public), _MAX_TRIED):
        flow, traces = _observe(converged, source, address, target, forwarded.get(address) or _SERVICES)
        if flow and not doubt.touches(*traces):
            if not flow.denied:
                passing.append(flow)
            elif len(denied) < _MAX_DENIED:
                denied.append(flow)
        if len(passing) + len(denied) == MAX_FLOWS:
            break
    order = {end.name: at for at, end in enumerate(ends)}
    return sorted((*passing, *denied), key=lambda flow: (flow.denied, order[flow.source], flow.destination))


def _pairs(
    converged: ConvergedNetwork, ends: list[Device], public: dict[int, str]
) -> Iterator[tuple[Device, int, str]]:
    """Those among a few ends first, then among twice as many: each router on a path costs an SPF run."""
    rng = random.Random(0)
    ends = rng.sample(ends, len(ends))
    done, count = 0, _FIRST_ENDS
    while done < len(ends):
        pairs = [
            (source, address, target.name)
            for one, source in enumerate(ends[:count])
            for other, target in enumerate(ends[:count])
            if one != other and max(one, other) >= done and (address := _address(converged, target))
        ]
        some_public = rng.sample(list(public.items()), min(len(public), _FIRST_ENDS))
        pairs += [(source, *target) for source in ends[done:count] for target in some_public]
        yield from rng.sample(pairs, len(pairs))
        done, count = count, 2 * count


def _address(converged: ConvergedNetwork, device: Device) -> int | None:
    ports = converged.state.nodes[device.name].ports.values()
    return main_address(device) or next((port.address.address for port in ports if port.address), None)


def _observe(
    converged: ConvergedNetwork, source: Device, address: int, target: str, services: Sequence[_Service]
) -> tuple[Flow | None, list[Trace]]:
    """With the first service that gets through, and all that was traced to find it."""
    ping = Flow(source.name, address, description=f"{source.name} reaches {target}")
    traces = [converged.trace(ping)]
    if traces[0].outcome is Outcome.NO_ROUTE and not source.is_host and (own := main_address(source)):
        # The subnets of a router's links are often not advertised, where its loopback is.
        vrf = next(
            port.vrf for port in source.interfaces.values() if port.address and port.address.address == own
        )
        ping = replace(ping, source_address=own, vrf=vrf)
    for protocol, port in services:
        traces.append(trace := converged.trace(replace(ping, protocol=protocol, port=port)))
        if trace.ok:
            return trace.flow, traces
        if not (trace.blocked and trace.outcome in _FILTERED):
            return None, traces
    probe = replace(ping, protocol=services[0][0], port=services[0][1])
    return replace(probe, denied=True, description=f"{source.name} may not reach {target}"), traces
