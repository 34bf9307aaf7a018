"""Devices' timers on a shift's clock, and colleagues' commits as points to roll back to."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress

from nocbench.core.errors import NocbenchError
from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.model.patches import devices_of, patched
from nocbench.network.telemetry.timeline import Commit
from nocbench.network.vendors.device_clock import DeviceClock
from nocbench.network.vendors.engine.versions import Version, Versions
from nocbench.tasks.incident.noc.base import Noc

_DAY_S = 86400


class ShiftClock(DeviceClock):
    stands_still = False

    def __init__(self, noc: Noc) -> None:
        super().__init__(noc.live.history.clock)
        self._noc = noc
        self._waiting: dict[str, deque[Commit]] = {}

    def now(self) -> int:
        return self.start + self._noc.live.now

    def call_at(self, at: int, action: Callable[[], object]) -> None:
        self._noc.timers.append((at - self.start, action))

    def versions_of(self, device: Device, wake: Callable[[int], object]) -> Versions:
        live, name = self._noc.live, device.name
        own = [each for each in live.timeline.commits if name in devices_of(each.patch)]
        self._waiting[name] = deque(sorted(own, key=lambda each: each.at))
        began = min([-device.uptime_s, *(each.at - _DAY_S for each in own)])
        first = Version(
            live.history.designed.network.devices[name], max(self.start + began, _DAY_S), "system"
        )
        versions = Versions(first, self.now, wake)
        versions.archive_each_save()
        return versions

    def others_commits(self, last: Device) -> Iterator[Version]:
        waiting, name = self._waiting[last.name], last.name
        while waiting and waiting[0].at <= self._noc.live.now:
            commit = waiting.popleft()
            own = tuple(edit for edit in commit.patch if edit[0][0] == name)
            with suppress(NocbenchError):  # It no longer fitted, and so never took effect.
                last = patched(Network(devices={name: last}), [own]).devices[name]
                yield Version(last, max(self.start + commit.at, _DAY_S), commit.user)
