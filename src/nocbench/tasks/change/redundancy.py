"""Single failures that the services survived before a window, and no longer do."""

from collections.abc import Iterator
from functools import cached_property

from nocbench.network.converged import ConvergedNetwork
from nocbench.network.failures.single import worth_trying
from nocbench.network.failures.sweep import Sweep, lost_redundancy
from nocbench.network.live.steady import Steady
from nocbench.network.model.patches import Patch, patched


class Redundancy:
    """Episodes may share one."""

    def __init__(self, start: Steady, intended: Patch) -> None:
        """`intended` leads to the oracle's final state. What that does not survive is the request's doing."""
        self._start, self._intended = start, patched(start.network, [intended])
        self._names = {each.flow: each.name for each in start.routing.demand.services}

    def lost(self, now: ConvergedNetwork) -> Iterator[str]:
        """In words."""
        if now.network.devices in (self._start.network.devices, self._intended.devices):
            return
        devices, start = now.network.devices, self._start.network.devices
        changed = [name for name, device in devices.items() if device != start[name]]
        failures = worth_trying(now.state, changed)
        for failure, flows in lost_redundancy(self._before, Sweep(now, [*self._names]), failures):
            if broken := [self._names[flow] for flow in flows if flow not in self._asked.broken(failure)]:
                more = f" and {len(broken) - 1} more" * (len(broken) > 1)
                yield f"a failure of {failure.name} now breaks {broken[0]}{more}"

    @cached_property
    def _before(self) -> Sweep:
        return Sweep(self._start.converged, [*self._names])

    @cached_property
    def _asked(self) -> Sweep:
        return Sweep(self._start.converged.after(self._intended), [*self._names])
