"""Device names as clients type them."""

from nocbench.core.tools import Console


def find_device(console: Console, typed: str) -> str | None:
    """The device's own name, whatever the letter case."""
    devices = console.vendors()
    if typed in devices:
        return typed
    wanted = typed.strip().casefold()
    return next((name for name in devices if name.casefold() == wanted), None)
