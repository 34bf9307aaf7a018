"""A misbehaving host harms others only while it is on the network."""

import numpy as np

from nocbench.network.live.steady import Steady
from nocbench.network.protocols.records import End
from nocbench.network.telemetry.strain import Resource
from nocbench.tasks.faults.live.base import Cause
from nocbench.tasks.incident.noc.base import Noc

_FILLED_BY_A_SCAN = Resource.SESSIONS, Resource.NAT_PORTS


def follow_hosts(noc: Noc, before: Steady) -> None:
    """After a change. It is the agent's doing only if the host was not cut off before it."""
    live = noc.live
    for cause in (each for each in noc.causes if each.host_cable):
        if not _is_cut_off(cause, live.history.designed, live.steady):
            live.pause(cause.timeline, False)
        elif not _is_cut_off(cause, live.history.designed, before):
            live.pause(cause.timeline, True)


def _is_cut_off(cause: Cause, designed: Steady, now: Steady) -> bool:
    """It hears none of its segment any more. A filter is enough against a scan, which has to be routed."""
    [host] = (End(*end) for end in cause.host_cable if designed.network.devices[end[0]].is_host)
    heard, hears = (set(each.converged.state.bridging.neighbors(host)) - {host} for each in (designed, now))
    if heard.isdisjoint(hears):
        return True
    if not any(each.strain and each.strain.resource in _FILLED_BY_A_SCAN for each in cause.timeline.alarms):
        return False
    routing = designed.routing
    passing = [routing.crossing(w) for each in cause.timeline.impairments for w in each.wires(routing.wires)]
    own = np.intersect1d(routing.crossing(routing.wires.leaving[host]), np.concatenate(passing))
    return bool(len(own)) and not now.routing.arrives[own].any()
