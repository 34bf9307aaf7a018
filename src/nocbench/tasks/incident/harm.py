"""What the judge of `repair` counts as harm, on a network whose traffic is judged by its impact."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from nocbench.network.converged import ConvergedNetwork
from nocbench.network.live.steady import Steady
from nocbench.network.model.network import Network
from nocbench.network.protocols.records import End
from nocbench.tasks.faults.live.base import Cause
from nocbench.tasks.repair.behaviour import Behaviour
from nocbench.tasks.repair.judge import Judge
from nocbench.tasks.repair.side_effects import smaller_mtus, vpn_leaks


def lasting_harm(designed: Steady, idle: Steady, now: Steady, causes: Sequence[Cause]) -> Iterator[str]:
    """In words: lost redundancy and protections, opened traffic, and changes to management.

    `idle` is the network as it would be with nothing done. The link of a cause may be left down.
    """
    if now.network.devices == idle.network.devices:
        return iter(())
    allowed = _drained(
        idle, now.network, [end for cause in causes for end in (*cause.drains, *cause.host_cable)]
    )
    return _Judge(designed.converged, allowed, designed.converged, idle.routing.demand.services[0].flow).harm(
        now.converged
    )


def _drained(idle: Steady, now: Network, drains: Collection[tuple[str, str]]) -> ConvergedNetwork:
    """With those of the causes' links down that the agent has left down, at either end or by their bundle."""
    wires, shut = idle.routing.wires, []
    for device, name in drains:
        ports = [each.name for each in idle.network.devices[device].members(name)] or [name]
        ends = [wires.senders[wire ^ side] for wire in wires.sent_by(device, ports) for side in (0, 1)]
        shut += [end for end in ends if now.devices[end.device].interfaces[end.interface].shutdown]
        if getattr(now.devices[device].interfaces.get(name), "shutdown", False):
            shut.append(End(device, name))
    if not shut:
        return idle.converged
    network = idle.network.fork(*{device for device, _ in shut})
    for device, name in shut:
        network.devices[device].interfaces[name].shutdown = True
    return idle.converged.after(network)


class _Judge(Judge):
    def harm(self, now: ConvergedNetwork) -> Iterator[str]:
        networks = self.designed.network, self.start.network, now.network
        return chain(
            (words for flow in self.other_flows if flow.denied and (words := self._worsening(now, flow))),
            self._lost_ties(now),
            self._lost_protections(now),
            Behaviour(self.designed, self.start, self.mended, now).on_devices(),
            vpn_leaks(*networks),
            smaller_mtus(*networks),
        )
