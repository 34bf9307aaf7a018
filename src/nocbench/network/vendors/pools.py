"""What vendors' DHCP tables share."""

from nocbench.network.model.device import Device
from nocbench.network.model.services import DhcpPool


def excluded_count(device: Device, pool: DhcpPool) -> int:
    """Of the pool's host addresses, each once."""
    if pool.network is None:
        return 0
    count, first, last = 0, pool.network.network.address + 1, pool.network.broadcast - 1
    for block in sorted(each.network for each in device.dhcp_excluded):
        count += max(min(block.broadcast, last) - max(block.address, first) + 1, 0)
        first = max(first, block.broadcast + 1)
    return count
