"""What the NOC's tools act on, and how one is declared."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from nocbench.core.tools import CallOutcome, Tool
from nocbench.network.live.circuits import Circuit, circuits_of
from nocbench.network.live.network import LiveNetwork
from nocbench.network.model.addresses import parse_address
from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.protocols.records import End
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.noise import chance
from nocbench.network.traffic.services import Service
from nocbench.network.vendors.base import find_interface
from nocbench.tasks.faults.live.base import Cause
from nocbench.tasks.incident.schema import Rules, Ticket

QUERY_S = 30
MAX_ROWS = 200


class CallError(Exception):
    """The call does nothing, and this is its answer."""

    def __init__(self, problem: str, outcome: CallOutcome = CallOutcome.BAD_CALL) -> None:
        super().__init__(f"Error: {problem}.")
        self.outcome = outcome


class Job(NamedTuple):
    """A dispatch or an escalation."""

    kind: str
    ordered: int
    done: int
    what: str
    report: str


class Action(NamedTuple):
    at: int
    text: str


class Noc:
    def __init__(
        self, live: LiveNetwork, rules: Rules, tickets: Sequence[Ticket] = (), causes: Sequence[Cause] = ()
    ) -> None:
        self.live, self.rules, self.tickets, self.causes = live, rules, tickets, causes
        self.end = 60 * rules.minutes
        self.jobs: list[Job] = []
        self.timers: list[tuple[int, Callable[[], object]]] = []
        """What to call, and when."""
        self.actions: list[Action] = []
        """All that the agent did to the network."""
        self.needed_work: list[Impairment] = []
        """The short outages of the field work and the shutdowns that were right."""
        self.cured: set[int] = set()
        """The causes, by place, whose cure has been ordered or done."""

    @property
    def network(self) -> Network:
        return self.live.steady.network

    @property
    def services(self) -> tuple[Service, ...]:
        return self.live.steady.routing.demand.services

    @cached_property
    def circuits(self) -> dict[int, Circuit]:
        return circuits_of(self.network)

    def has_lookup(self, device: Device) -> bool:
        """Whether it can tell where a flow is hashed. Twins run the same software."""
        return chance("lookup", self.network.name, device.cluster or device.name) < self.rules.lookups

    def spend(self, seconds: float) -> None:
        live, end = self.live, min(self.live.now + round(seconds), self.end)
        while (first := min(self.timers, key=lambda each: each[0], default=None)) and first[0] <= end:
            self.timers.remove(first)
            live.advance(first[0] - live.now)
            first[1]()
        live.advance(end - live.now)

    def clock(self, at: float | None = None) -> str:
        """With the date, unless it is today."""
        time = self.live.time(at)
        return time.strftime("%H:%M" if time.date() == self.live.time().date() else "%b %d %H:%M")

    def device(self, typed: str, *, ours: bool = True) -> Device:
        found = self.network.devices.get(self._names.get(typed.strip().lower(), ""))
        if found is None:
            problem = f"there is no device {typed[:80]!r}. list_devices gives their names"
            raise CallError(problem, CallOutcome.NOT_FOUND)
        if ours and found.owner:
            raise CallError(f"{found.name} belongs to {found.owner}, and gives no login", CallOutcome.DENIED)
        return found

    def cabled_port(self, device: str, typed: str) -> End:
        own = self.device(device)
        interface = find_interface(own, typed.strip())
        if interface is None:
            raise CallError(f"{own.name} has no port {typed[:80]!r}", CallOutcome.NOT_FOUND)
        if End(own.name, interface.name) not in self.live.wires.leaving:
            members = ", ".join(each.name for each in own.members(interface.name))
            hint = f". Name one of its members: {members}" if members else ""
            raise CallError(
                f"{own.name} {interface.name} is no port with a cable{hint}", CallOutcome.NOT_FOUND
            )
        return End(own.name, interface.name)

    def address(self, typed: str) -> int:
        """A host's name or any address."""
        try:
            return parse_address(typed.strip())
        except ValueError:
            if typed.strip().lower() not in self._names and typed.strip().replace(".", "").isdecimal():
                raise CallError(f"{typed[:80]!r} is no valid address") from None
            name = self.device(typed, ours=False).name
        for _, address in self.live.steady.converged.state.nodes[name].addresses:
            return address
        raise CallError(f"{name} has no address", CallOutcome.NOT_FOUND)

    def host(self, typed: str) -> str:
        """By its name or its address."""
        name = self._names.get(typed.strip().lower())
        if name is None:
            key, nodes = ("", self.address(typed)), self.live.steady.converged.state.nodes
            name = next(
                (n for n, node in nodes.items() if key in node.addresses and node.device.is_host), None
            )
        if name is None or not self.network.devices[name].is_host:
            raise CallError(f"{typed[:80]!r} is no host", CallOutcome.NOT_FOUND)
        return name

    @cached_property
    def _names(self) -> dict[str, str]:
        return {name.lower(): name for name in self.network.devices}


@dataclass(frozen=True, slots=True)
class NocTool:
    tool: Tool
    seconds: int
    run: Callable[..., str]

    def call(self, noc: Noc, arguments: Mapping[str, Any]) -> str:
        schemas = self.tool.parameters["properties"]
        given = {k: _typed(k, v, schemas[k]) for k, v in arguments.items() if v not in (None, "")}
        if missing := [name for name in self.tool.parameters["required"] if name not in given]:
            raise CallError(f"{self.tool.name} needs {missing[0]}")
        return self.run(noc, **given)


def noc_tool(
    seconds: int = QUERY_S, **arguments: str | Mapping[str, Any]
) -> Callable[[Callable[..., str]], NocTool]:
    """The function's docstring is the tool's description. An argument is a description, or a schema."""

    def declare(run: Callable[..., str]) -> NocTool:
        parameters = inspect.signature(run).parameters
        schemas = {
            k: {"type": "string", "description": v} if isinstance(v, str) else v for k, v in arguments.items()
        }
        required = [name for name in arguments if parameters[name].default is inspect.Parameter.empty]
        shape = {"type": "object", "properties": schemas, "required": required}
        return NocTool(Tool(run.__name__, " ".join((run.__doc__ or "").split()), shape), seconds, run)

    return declare


def number(description: str, least: int, most: int) -> Mapping[str, Any]:
    return {
        "type": "integer",
        "description": f"{description} From {least} to {most}.",
        "minimum": least,
        "maximum": most,
    }


def one_of(description: str, *choices: str) -> Mapping[str, Any]:
    return {"type": "string", "description": description, "enum": list(choices)}


def _typed(name: str, value: object, schema: Mapping[str, Any]) -> object:
    """A number in quotes and a choice in capitals are forgiven."""
    if schema["type"] == "integer":
        text = str(value).strip().removesuffix(".0")
        if (
            text.isascii()
            and text.isdecimal()
            and len(text) < 10
            and schema["minimum"] <= int(text) <= schema["maximum"]
        ):
            return int(text)
        raise CallError(f"{name} must be a whole number from {schema['minimum']} to {schema['maximum']}")
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise CallError(f"{name} must be a string")
    if "enum" not in schema:
        return str(value)
    if (choice := str(value).strip().lower().replace("fiber", "fibre")) not in schema["enum"]:
        raise CallError(f"{name} must be one of: {', '.join(schema['enum'])}")
    return choice


def table(headings: str, rows: Iterable[Sequence[object]], empty: str = "None.", page: int = 0) -> str:
    """Headings are parted by commas. Pages of `MAX_ROWS` count from 1; 0 is for a tool without them."""
    every = [[str(cell) for cell in row] for row in rows]
    if every and page > (last := -(-len(every) // MAX_ROWS)):
        raise CallError(f"there is no page {page}. The last is {last}")
    every = every[max(page - 1, 0) * MAX_ROWS :]
    shown = [headings.split(","), *every[:MAX_ROWS]]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in shown]
    if len(every) > MAX_ROWS:
        following = f", or for page {page + 1}" if page else ""
        lines.append(f"... and {len(every) - MAX_ROWS:,} more. Ask more narrowly{following}.")
    return "\n".join(lines) if every else empty


def has_words(row: Sequence[object], words: str) -> bool:
    text = " ".join(map(str, row)).lower()
    return all(word in text for word in words.lower().split())
