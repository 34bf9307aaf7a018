"""Simulated devices behind the IP tools."""

from collections.abc import Mapping
from typing import Any

from nocbench.network.commands.syntax import Command
from nocbench.network.commands.topics import Topic
from nocbench.network.commands.world import Backend, DeviceWorld
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.vendors.base import Context, RefusedError, dialect_of

_TOPICS: dict[str, frozenset[Topic]] = {}  # by platform


def topics_of(device: Device) -> frozenset[Topic]:
    if device.platform not in _TOPICS:
        _TOPICS[device.platform] = dialect_of(device.vendor).topics(device)
    return _TOPICS[device.platform]


class SimulatedBackend(Backend):
    """Read-only: the world denies changes, and marks them unsafe."""

    memo: dict[object, Any] | None = None
    """Set where all commands go to one device, so that its tables are worked out once."""

    def __init__(self, converged: ConvergedNetwork) -> None:
        self.converged = converged
        self._vendors = {name: device.vendor for name, device in converged.network.devices.items()}

    @property
    def network(self) -> Network:
        return self.converged.network

    def vendors(self) -> Mapping[str, str]:
        return self._vendors

    def topics(self, device: str) -> frozenset[Topic]:
        return topics_of(self.network.devices[device])

    def run(self, device: str, command: Command) -> str:
        node = self.converged.state.nodes[device]
        context = Context(self.converged, self._shown(device, command), node, command, self.memo)
        try:
            return dialect_of(self._vendors[device]).renderers[command.topic](context)
        except RefusedError as error:
            return str(error)

    def _shown(self, device: str, command: Command) -> Device:
        return self.network.devices[device]

    def prompt(self, device: str) -> str:
        return self._decorated(device, super().prompt(device))

    def _decorated(self, device: str, prompt: str) -> str:
        return dialect_of(self._vendors[device]).prompt(self.converged.state.nodes[device], prompt)


def run_command(converged: ConvergedNetwork, device: str, line: str) -> str:
    """What one read-only command prints."""
    return (
        DeviceWorld(SimulatedBackend(converged)).call("run_command", {"device": device, "command": line}).text
    )
