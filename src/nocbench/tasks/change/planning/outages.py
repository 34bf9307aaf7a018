"""Outages of the last day, in which traffic took the ways that the requests will move it to.

A weakness that such an outage shows in the metrics needs no other sign.
"""

from collections.abc import Collection
from dataclasses import replace

from nocbench.network.live.steady import Steady, with_cuts
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.network.traffic.services import DAY_S
from nocbench.tasks.change.planning.scene import Trap

HOURS = 14, 13, 15, 12, 11, 10
"""At which they begin, the busiest first."""
HIDDEN_KINDS = "small circuit", "dirty member"
_LASTS_S = 3300
_SILENT_LOSS = 0.2
_LEAST_SHARE, _OVERLOAD = 0.05, 1.15


class Outage:
    def __init__(self, found: Steady, links: Collection[int], hour: int, opens_s: int, scale: float) -> None:
        start, self._wires = (3600 * hour - opens_s) % DAY_S - DAY_S, found.routing.wires
        ends = (self._wires.senders[2 * link] for link in sorted(links))
        self.cuts = [
            Impairment(device, (port,), start=start, end=start + _LASTS_S, down=True) for device, port in ends
        ]
        routing = found.after(with_cuts(found.network, links)).routing
        self._shares = routing.offered(found.network.clock + start)[0] * scale / self._wires.mbps

    def hidden(self, trap: Trap) -> Trap:
        """The trap without its description or its errors, if this outage showed it plainly."""
        for each in trap.impairments if trap.kind in HIDDEN_KINDS else ():
            fullest = self._shares[each.wires(self._wires)].max()
            if each.capacity < 1 and fullest > _OVERLOAD * each.capacity:
                return replace(trap, kind="unrecorded small circuit", setup=[])
            if each.drop is Drop.CRC and fullest > _LEAST_SHARE:
                silent = Impairment(
                    each.device, each.ports, start=each.start, loss=_SILENT_LOSS, drop=Drop.LINE
                )
                return replace(trap, kind="silent loss", impairments=[silent])
        return trap
