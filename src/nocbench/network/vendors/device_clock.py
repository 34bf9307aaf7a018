"""The time as devices' timers see it."""

from collections.abc import Callable, Iterator

from nocbench.network.model.device import Device
from nocbench.network.vendors.engine.versions import Version, Versions


class DeviceClock:
    """This one stands still, so its timers expire only in `ConfigurableBackend.run_out`."""

    stands_still = True

    def __init__(self, start: int) -> None:
        self.start = start

    def now(self) -> int:
        """In seconds since 1970."""
        return self.start

    def call_at(self, at: int, action: Callable[[], object]) -> None:
        """Call it when the time has come."""

    def versions_of(self, device: Device, wake: Callable[[int], object]) -> Versions:
        """What a device keeps, before `others_commits`."""
        return Versions(Version(device, self.start - device.uptime_s, "system"), self.now, wake)

    def others_commits(self, last: Device) -> Iterator[Version]:
        """What colleagues have made of a device's last configuration since this was last asked."""
        return iter(())
