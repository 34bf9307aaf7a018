"""Changes to a routed link, most of which take its adjacency down while its two ends differ."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nocbench.network.model.addresses import Prefix
from nocbench.network.model.routing import OspfNetwork
from nocbench.network.protocols.records import End
from nocbench.tasks.change.goals import Adjacent, Goal, Setting
from nocbench.tasks.change.planning import drains
from nocbench.tasks.change.planning.site import Site, Span
from nocbench.tasks.change.planning.steps import Edit, Step, alter, around, put
from nocbench.tasks.change.requests.base import Draft, Request
from nocbench.tasks.change.settings import Path, read

_RENUMBERED = Prefix.parse("172.31.240.0/20")
_LAST_RESORT_COST = 3000


def _is(end: End, path: Path, value: Any) -> Goal:
    words = f"the {path[-1]} of {end.device} {end.interface} is {value}"
    return Setting(kind="setting", words=words, device=end.device, path=path, value=str(value))


def _adjacent(span: Span) -> Goal:
    return Adjacent(
        kind="adjacent",
        words=f"{span} has its adjacency",
        device=span.near.device,
        interface=span.near.interface,
    )


class Rework(Request):
    """Both ends get a new setting."""

    @abstractmethod
    def change(self, at: Site, span: Span) -> tuple[str, list[Edit], list[Goal]] | None:
        """Its text, an edit for each end, and its goals."""

    def drafts(self, at: Site) -> Iterator[Draft]:
        for span in at.free_spans():
            settings = [read(at.network.devices[end.device], at.igp(end)) for end in span.ends]
            if all(settings) and (found := self.change(at, span)):
                text, edits, goals = found
                shut = put(
                    span.far.device,
                    "shut the link down",
                    {("interfaces", span.far.interface, "shutdown"): True},
                )
                yield Draft(
                    f"{text} Afterwards the link is to be in service as before.",
                    around(drains.drain_span(at, span), edits),
                    around([*drains.drain_span(at, span, 20000)[::-1], shut], edits[::-1]),
                    {span.near.device, *span.links},
                    [*goals, _adjacent(span)],
                    clears=span.links,
                    turning_point=2,
                    scope=[
                        (end.device, (*at.igp(end), name)) for end in span.ends for name in self.also_free
                    ],
                )

    also_free: tuple[str, ...] = ()
    """Of the interfaces' OSPF or IS-IS settings."""


class RotateLinkKey(Rework):
    name = "rotate a link's key"
    also_free = ("key_id",)

    def change(self, at: Site, span: Span) -> tuple[str, list[Edit], list[Goal]]:
        key, paths = at.secret(), {end: (*at.igp(end), "key") for end in span.ends}
        text = (
            f"Authenticate the routing protocol on {span} with the new key {key}. An interface holds one "
            "key, so the adjacency is down while the ends differ."
        )
        edits = [put(end.device, "set the key", {path: key}) for end, path in paths.items()]
        return text, edits, [_is(end, path, key) for end, path in paths.items()]


class ChangeHellos(Rework):
    name = "change OSPF's timers"
    also_free = ("dead",)

    def change(self, at: Site, span: Span) -> tuple[str, list[Edit], list[Goal]] | None:
        if at.igp(span.near)[-1] != "ospf":
            return None
        hello, paths = at.rng.choice((2, 3, 5)), {end: (*at.igp(end), "hello") for end in span.ends}
        edits = [put(end.device, "set the hello interval", {path: hello}) for end, path in paths.items()]
        goals = [_is(end, path, hello) for end, path in paths.items()]
        return f"Set OSPF's hello interval on {span} to {hello} s.", edits, goals


class RenumberLink(Rework):
    name = "renumber a link"
    also_free = ("area", "process")

    def change(self, at: Site, span: Span) -> tuple[str, list[Edit], list[Goal]] | None:
        subnet = Prefix(_RENUMBERED.address + 4 * min(span.links) % 4096, 30)
        nodes = at.steady.converged.state.nodes.values()
        if any(subnet.holds(address) for node in nodes for _, address in node.addresses):
            return None
        addresses = {end: Prefix(subnet.address + place, 30) for place, end in enumerate(span.ends, 1)}
        text = " and ".join(f"{' '.join(end)} gets {address}" for end, address in addresses.items())
        goals = [_is(end, ("interfaces", end.interface, "address"), new) for end, new in addresses.items()]
        edits = [self._renumbered(at, end, address) for end, address in addresses.items()]
        return f"Renumber a link: {text}.", edits, goals

    def _renumbered(self, at: Site, end: End, address: Prefix) -> Edit:
        old = at.port(end).address
        edit = put(end.device, "change the address", {("interfaces", end.interface, "address"): address})
        if old is None or at.igp(end)[-1] != "ospf":
            return edit

        def moved(networks: list[OspfNetwork]) -> list[OspfNetwork]:
            area = next((each.area for each in networks if each.prefix.holds(old.address)), None)
            kept = [each for each in networks if each.prefix != old.network]
            return kept if area is None else [*kept, OspfNetwork(address.network, area)]

        return replace(
            edit, changes=edit.changes + alter(end.device, "", ("ospf", 0, "networks"), moved).changes
        )


class ReturnLink(Request):
    """Traffic moves onto a link that has carried none for a while."""

    name = "return a link to service"
    interrupts = False
    easy = False

    def drafts(self, at: Site) -> Iterator[Draft]:
        for span in at.free_spans():
            paths = {end: (*at.igp(end), "cost") for end in span.ends}
            near, far = (read(at.network.devices[end.device], path) for end, path in paths.items())
            if near and near == far:
                steps: list[Step] = [
                    drains.set_cost(at, [end], near, "restore the cost") for end in span.ends
                ]
                yield Draft(
                    f"{span} was costed out for repairs last month. Put it back into service, with the cost "
                    f"{near} at both ends.",
                    steps,
                    steps[::-1],
                    {span.near.device, *span.links},
                    [*(_is(end, path, near) for end, path in paths.items())],
                    setup=drains.drain_span(at, span, 100 * near),
                )


class DemoteLink(Request):
    """It changes where traffic goes for good, and so also where it goes when something fails."""

    name = "make a link the last resort"
    interrupts = False
    easy = False

    def drafts(self, at: Site) -> Iterator[Draft]:
        for span in at.free_spans():
            paths = {end: (*at.igp(end), "cost") for end in span.ends}
            if all(read(at.network.devices[end.device], path) for end, path in paths.items()):
                steps: list[Step] = [*drains.drain_span(at, span, _LAST_RESORT_COST)]
                yield Draft(
                    f"{span} is billed by volume from tomorrow. Give it the cost {_LAST_RESORT_COST} at both "
                    "ends, for good.",
                    steps,
                    steps[::-1],
                    {span.near.device, *span.links},
                    [*(_is(end, path, _LAST_RESORT_COST) for end, path in paths.items())],
                    clears=span.links,
                )
