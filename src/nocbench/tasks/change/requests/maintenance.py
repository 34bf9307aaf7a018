"""Field work that takes routers or links down for a while."""

from collections.abc import Iterator
from itertools import permutations

from nocbench.core.levels import EASY
from nocbench.network.model.device import Device
from nocbench.tasks.change.planning import drains
from nocbench.tasks.change.planning.site import Site, Span
from nocbench.tasks.change.planning.steps import Edit, Work, alter, around, put
from nocbench.tasks.change.requests.base import Draft, Request

_OTHER_COST = 20000


def _job(
    at: Site, text: str, drain: list[Edit], other: list[Edit], cuts: frozenset[int], *uses: str
) -> Draft:
    minutes = at.rng.choice((10, 15, 20))
    return Draft(
        f"{text} This is job {{job}}, which takes {minutes} minutes from when you call start_work. "
        "Afterwards everything is to be in service as before.",
        around(drain, [Work()]),
        around(other, [Work()]),
        {*cuts, *uses},
        cuts=cuts,
        minutes=minutes,
        turning_point=len(drain) + 1,
    )


def _reload(at: Site, device: Device, drain: list[Edit], other: list[Edit]) -> Draft:
    cuts = frozenset(wire // 2 for wire in at.steady.routing.wires.sent_by(device.name))
    upgrades = at.rng.random() < 0.6
    reason = "new software" if upgrades else at.rng.choice(("a new fan tray", "new power supplies"))
    text = f"{device.name} gets {reason}. The crew powers it off and boots it, and all its links are down."
    draft = _job(at, text, drain, other, cuts, device.name)
    draft.boots, draft.upgrades = device.name, upgrades
    if at.level == EASY:
        draft.written = around(drain, [Work(saves=device.name)])
    return draft


def only_routes(at: Site, device: Device) -> bool:
    """Every link that it uses leads to another of our routers."""
    routed = {wire for span in at.spans_of(device.name) for wire in span.wires}
    others = [wire for wire in at.steady.routing.wires.sent_by(device.name) if wire not in routed]
    return bool(routed) and not at.in_use(others)


def reflects(device: Device) -> bool:
    peers = device.bgp.peers if device.bgp else ()
    return any(family.reflector_client for peer in peers for family in peer.families.values())


class ReloadRouter(Request):
    name = "reload a router"
    field_work = "power"

    def drafts(self, at: Site) -> Iterator[Draft]:
        for device in at.free():
            wires = at.steady.routing.wires.sent_by(device.name)
            if only_routes(at, device) and at.in_use(wires) and not reflects(device):
                inward = [drains.drain_span(at, span, _OTHER_COST)[1] for span in at.spans_of(device.name)]
                other = [*drains.drain_router(at, device, by_costs=True), *inward]
                yield _reload(at, device, drains.drain_router(at, device), other)


class ReloadReflector(Request):
    name = "reload a route reflector"
    interrupts = False
    easy = False

    def drafts(self, at: Site) -> Iterator[Draft]:
        for device in at.free(filter(reflects, at.ours)):
            if only_routes(at, device) and not at.in_use(at.steady.routing.wires.sent_by(device.name)):
                yield _reload(at, device, [], drains.drain_router(at, device))


class ReloadGateway(Request):
    name = "reload a gateway switch"
    field_work = "power"
    easy = False

    def drafts(self, at: Site) -> Iterator[Draft]:
        for device in at.free(each for each in at.ours if drains.gateways(each) and each.stp and each.ospf):
            twin = drains.twin_of(at, device)
            if twin and twin.stp and twin.name not in at.taken and device.role != "core":
                drain = [
                    drains.set_priority(device, drains.gateways(device), 50),
                    *drains.drain_router(at, device),
                    drains.set_bridge_priority(twin, 0),
                ]
                other = [
                    drains.set_bridge_priority(device, 16384),
                    *drains.drain_router(at, device, by_costs=True),
                    drains.set_priority(twin, drains.gateways(twin), 200),
                ]
                draft = _reload(at, device, drain, other)
                draft.uses = {*draft.uses, twin.name}
                yield draft


def _drained(at: Site, text: str, *spans: Span) -> Draft:
    drain = [edit for span in spans for edit in drains.drain_span(at, span)]
    other = [edit for span in spans for edit in drains.drain_span(at, span, _OTHER_COST)][::-1]
    cuts = frozenset(link for span in spans for link in span.links)
    return _job(at, text, drain, other, cuts, spans[0].near.device)


class SpliceLink(Request):
    name = "splice a link"
    field_work = "fibre"

    def drafts(self, at: Site) -> Iterator[Draft]:
        return (self.of(at, span) for span in at.free_spans())

    def of(self, at: Site, span: Span) -> Draft:
        return _drained(at, f"The cable of {span} is to be spliced, and all its fibres will be dark.", span)


class MoveDuct(Request):
    """The request lists one of the duct's two links. The ports' descriptions name both."""

    name = "move a duct"
    field_work = "fibre"
    easy = False

    def drafts(self, at: Site) -> Iterator[Draft]:
        for first, second in at.shuffled(permutations(at.free_spans()[:24], 2)):
            if first.near.device == second.near.device:
                duct, other = (f"D{number}" for number in at.rng.sample(range(110, 990), 2))
                text = (
                    f"Duct {duct} at {first.near.device} is to be moved, and every fibre in it will be dark. "
                    f"The planner's list has {first}. The ports' descriptions name their ducts."
                )
                draft = _drained(at, text, first, second)
                draft.setup = [
                    _in_duct(span, duct if span.links <= {*draft.cuts} else other)
                    for span in at.spans_of(first.near.device)
                ]
                draft.written = around(drains.drain_span(at, first), [Work()])
                draft.oversight = f"{second} is in the duct too"
                yield draft


def _in_duct(span: Span, duct: str) -> Edit:
    path = "interfaces", span.near.interface, "description"
    return alter(span.near.device, "", path, lambda old: f"{old} duct {duct}".strip())


class ReplaceOptics(Request):
    """The crew's job takes one member of a bundle, which is safe only while the others have room."""

    name = "replace a bundle member"
    interrupts = False

    def drafts(self, at: Site) -> Iterator[Draft]:
        for span in (each for each in at.free_spans() if len(each.wires) > 1):
            wire = at.rng.choice(span.wires)
            device, port = at.steady.routing.wires.senders[wire]
            shut = put(device, f"shut {port} down", {("interfaces", port, "shutdown"): True})
            text = f"The optics of {device} {port}, a member of {span.near.interface}, are to be replaced."
            draft = _job(at, text, [shut], drains.drain_span(at, span), frozenset({wire // 2}), device)
            draft.uses = {*draft.uses, *span.links}
            yield draft
