"""What a window left behind: changes outside the requests, lost protections, and lost redundancy."""

from collections.abc import Iterable, Iterator

from nocbench.network.forwarding.filters import check_acl
from nocbench.network.forwarding.outcomes import Packet
from nocbench.network.live.steady import Steady
from nocbench.network.model.addresses import parse_address
from nocbench.network.model.device import Device
from nocbench.network.model.rule_tables import Rules
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.load import Load
from nocbench.network.traffic.services import DAY_S
from nocbench.network.vendors.difference import statements
from nocbench.tasks.change.goals import adjacent_interfaces
from nocbench.tasks.change.ledger import why_lost
from nocbench.tasks.change.schema import Case
from nocbench.tasks.change.settings import with_settings_of
from nocbench.tasks.diagnosis.tickets import flow_name

TELNET = 23
_STRANGER = Packet(parse_address("192.0.2.201"), parse_address("192.0.2.202"), "tcp", 40000, TELNET)
"""No service sends it, so only a rule for all traffic lets it through a filter that denied it."""
_GOES_WITH = {("isis", "cost"): "cost6", ("isis", "key"): "md5"}
"""A request that concerns the first leaves the second to the agent."""


def lifted_filters(start: Device, now: Device) -> Iterator[str]:
    for name, port in start.interfaces.items():
        for side in ("acl_in", "acl_out"):
            if (acl := getattr(port, side)) and name in now.interfaces and not _passes(start, acl):
                if _passes(now, getattr(now.interfaces[name], side)):
                    yield f"the filter on {now.name} {name} was lifted"


def _passes(device: Device, acl: str) -> bool:
    return check_acl(Rules(device), acl, _STRANGER, "").permitted


def left_behind(case: Case, start: Steady, now: Steady) -> Iterator[str]:
    """In words."""
    changed = [d for name, d in now.network.devices.items() if d != start.network.devices[name]]
    if not changed:
        return
    for device in changed:
        yield from _outside_scope(case, start.network.devices[device.name], device)
    for name, node in start.converged.state.nodes.items():
        for interface in sorted(
            adjacent_interfaces(node) - adjacent_interfaces(now.converged.state.nodes[name])
        ):
            yield f"{name} has lost its neighbour on {interface}"
    for flow in (each for each in start.network.flows if each.denied):
        if not now.converged.trace(flow).blocked and start.converged.trace(flow).blocked:
            yield f"{flow_name(start.converged, flow)} is meant to be denied, and now passes"
    ours = (name for name, device in start.network.devices.items() if not (device.owner or device.is_host))
    yield from filter(None, (case.station.problem(start.converged, now.converged, name) for name in ours))


def overload(steady: Steady, impairments: Iterable[Impairment]) -> str:
    """Why services would lose traffic within a day, if they would."""
    standing = [each for each in impairments if not each.down]
    loads = (Load(steady.routing, steady.network.clock, at, standing) for at in range(0, DAY_S, 3600))
    return next((f"within a day, {why_lost(load)}" for load in loads if load.lost_by_service.any()), "")


def _outside_scope(case: Case, start: Device, now: Device) -> Iterator[str]:
    """By the printed lines, so that a default which was typed out again is no change."""
    paths = [path for name, path in case.scope if name == now.name]
    paths += [
        (*path[:-1], other) for ending, other in _GOES_WITH.items() for path in paths if path[-2:] == ending
    ]
    allowed = with_settings_of(start, now, paths)
    if allowed == now:
        return
    was, has = statements(allowed), statements(now)
    for verb, lines in (
        ("has gained", [e for e in has if e not in was]),
        ("has lost", [e for e in was if e not in has]),
    ):
        yield from (f"{now.name} {verb} `{' > '.join(line)}`" for line in lines[:3])
