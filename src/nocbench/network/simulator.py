"""The simulator by itself, with no task or agent."""

import gc
from dataclasses import dataclass
from pathlib import Path

from nocbench.core.errors import InputError
from nocbench.core.tools import CallOutcome
from nocbench.network import designs
from nocbench.network.commands.world import DeviceWorld
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.forwarding.outcomes import Branch
from nocbench.network.model.addresses import format_address
from nocbench.network.model.form.mistakes import MistakeError, suggest
from nocbench.network.model.form.wiring import main_address, read_flow
from nocbench.network.model.memory import collector_paused
from nocbench.network.model.network import Flow, Network
from nocbench.network.model.network_file import load_network, save_network
from nocbench.network.vendors.backend import run_command
from nocbench.network.vendors.configurable import ConfigurableBackend

_MANY_DEVICES = 500


@dataclass(frozen=True, slots=True)
class TracedPath:
    path: str
    """Every device with the port that the packet leaves by: `pc_eth0->core_GigabitEthernet0/0/1->web`."""
    outcome: str
    """`delivered`, or why the packet got no further than the last device."""


@dataclass(frozen=True, slots=True)
class TracedFlow:
    source: str
    destination: str
    """An address."""
    protocol: str
    port: int | None
    size: int
    description: str
    denied: bool
    """Whether the network is meant to stop it."""
    outcome: str
    as_intended: bool
    """Delivered on every path there and back; for a denied flow, never answered."""
    there: tuple[TracedPath, ...]
    back: tuple[TracedPath, ...]


class Simulator:
    """A converged network. Make one with `load` or `build`."""

    def __init__(self, network: Network) -> None:
        with collector_paused():
            self._converged = ConvergedNetwork(network)
            if len(network.devices) > _MANY_DEVICES:
                gc.collect()  # One pass over the new objects, in place of three during the first calls.

    @classmethod
    def load(cls, path: Path | str) -> "Simulator":
        return cls(load_network(path))

    @classmethod
    def build(cls, design: str, *, seed: int = 0, size: int = 1) -> "Simulator":
        return cls(designs.build(design, seed, size))

    @property
    def devices(self) -> dict[str, str]:
        """Each device's platform, by name."""
        return {name: device.platform for name, device in self._converged.network.devices.items()}

    def run(self, device: str, command: str) -> str:
        """What the device prints for one command, its errors too. Changes are denied."""
        return run_command(self._converged, self._name(device), command)

    def configure(self, device: str, *lines: str) -> None:
        """Type lines from the device's first prompt on. If it refuses one, none of them takes effect."""
        name, backend = self._name(device), ConfigurableBackend(self._converged)
        world = DeviceWorld(backend)
        for line in lines:
            reply = world.call("run_command", {"device": name, "command": line})
            if reply.outcome is not CallOutcome.OK:
                raise InputError(f"{name} refused {line[:200]!r}, so nothing was changed:\n{reply.text}")
        backend.run_out()
        self._converged = backend.converged

    def trace(
        self,
        source: str,
        destination: str,
        *,
        protocol: str = "icmp",
        port: int | None = None,
        size: int = 84,
        dont_fragment: bool = False,
        vrf: str = "",
    ) -> TracedFlow:
        """Follow packets from a device to an address or a device. `size` is of the IP packet, in bytes."""
        data = {
            "source": self._name(source),
            "destination": self._address(destination),
            "protocol": protocol,
            "port": port,
            "size": size,
            "dont_fragment": dont_fragment,
            "vrf": vrf,
        }
        try:
            return self._traced(read_flow(self._converged.network.devices, data))
        except MistakeError as mistake:
            raise InputError(mistake.problem, place=str(mistake.path[0]), cure=mistake.cure) from None

    def trace_flows(self) -> list[TracedFlow]:
        """Trace every flow that the network lists."""
        return [self._traced(flow) for flow in self._converged.network.flows]

    def save(self, path: Path | str) -> None:
        """Write the network as it is now."""
        save_network(self._converged.network, path)

    def _name(self, given: str) -> str:
        devices = self._converged.network.devices
        found = given if given in devices else {name.lower(): name for name in devices}.get(given.lower())
        if found is None:
            raise InputError(f"there is no device {given[:80]!r}", cure=suggest(given, devices))
        return found

    def _address(self, destination: str) -> str:
        if not destination[:1].isalpha() or ":" in destination:
            return destination
        node = self._converged.state.nodes[self._name(destination)]
        leased = (port.address.address for port in node.ports.values() if port.address)
        address = main_address(node.device) or next(leased, None)
        if address is None:
            raise InputError(f"{node.device.name} has no address", cure="Name another device, or an address.")
        return format_address(address)

    def _traced(self, flow: Flow) -> TracedFlow:
        trace = self._converged.trace(flow)
        return TracedFlow(
            flow.source,
            format_address(flow.destination),
            flow.protocol,
            flow.port,
            flow.size,
            flow.description,
            flow.denied,
            trace.outcome.value,
            as_intended=trace.as_intended,
            there=_paths(list(trace.branches)),
            back=_paths(trace.all_branches[len(trace.branches) :]),
        )


def _paths(branches: list[Branch]) -> tuple[TracedPath, ...]:
    return tuple(dict.fromkeys(TracedPath(_line(branch), branch.outcome.value) for branch in branches))


def _line(branch: Branch) -> str:
    *passed, last = branch.hops
    return "->".join([*(f"{hop.device}_{hop.out_port}" for hop in passed), last.device])
