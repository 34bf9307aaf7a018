"""Fibres, optics and cards. Their errors are counted, and light levels tell one from another."""

from collections.abc import Iterable, Iterator
from typing import Any

from nocbench.network.model.services import EventKind
from nocbench.network.protocols.records import End
from nocbench.network.telemetry.timeline import Alarm, Logged, Timeline
from nocbench.network.telemetry.transceivers import DARK_DBM
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.tasks.faults.live.base import ANY, Cause, Cure, IncidentFault, Remedy, Weights
from nocbench.tasks.faults.live.changes import streams_on
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.placement import Placement, Wire

_FLAPS_UNTIL_S = 4 * 3600


def on_wire(at: Placement, wire: Wire, **effect: Any) -> Timeline:
    """An impairment of what the wire's receiver gets."""
    device, port = wire.receiver
    return Timeline(impairments=(Impairment(device, (port,), start=at.start, **effect),))


def at_both_ends(wire: Wire, *remedies: Remedy) -> tuple[Cure, ...]:
    return tuple(Cure(remedy, *end) for remedy in remedies for end in wire.ends)


def own_fibre(wire: Wire) -> bool:
    return wire.circuit is None


def usual_loss(at: Placement) -> float:
    return at.between((0.15, 0.35), (0.06, 0.15), (0.012, 0.03))


def at_intervals(at: Placement) -> dict[str, Any]:
    """One slot in every 20 to 30 minutes, as when a periodic job of the software sets it off."""
    return {"every_slots": at.rng.randint(4, 6), "loss": round(2 * usual_loss(at), 4)}


def flaps(at: Placement, ends: Iterable[End], down: EventKind, up: EventKind) -> Iterator[Logged]:
    """At both ends, every few minutes from the start."""
    when = at.start
    while when < _FLAPS_UNTIL_S:
        back = when + at.rng.randint(3, 12)
        for device, port in ends:
            yield from (Logged(when, device, down, port), Logged(back, device, up, port))
        when += at.rng.randint(240, 720)


def flapping(at: Placement, wire: Wire) -> Timeline:
    """The loss is the share of time for which traffic is sent into the link while it is down."""
    logs = tuple(flaps(at, wire.ends, EventKind.LINK_DOWN, EventKind.LINK_UP))
    return on_wire(at, wire, direction="both", loss=usual_loss(at) / 2, drop=Drop.LINE) + Timeline(logs=logs)


def members_to_cut(at: Placement, count: int) -> list[Wire]:
    """So many members of a bundle whose rest cannot carry its traffic."""
    bundles, wires = dict[tuple[str, str], list[Wire]](), at.designed.routing.wires
    for wire in at.wires:
        if wire.bundle and own_fibre(wire) and at.is_free([wire.number]):
            bundles.setdefault((wire.sender.device, wire.bundle), []).append(wire)

    def excess(members: list[Wire]) -> float:
        sent = [each.number for each in members]
        offered = at.load.offered_mbps[sent].sum()
        weight = sum(each.weighted_mbps for each in members) / offered
        if len(members) == count:  # its twin takes all
            return float((2 * offered - wires.mbps[sent].sum()) * weight)
        return float((offered - wires.mbps[sent[count:]].sum()) * weight)

    found = at.fitting((each, excess(each)) for each in bundles.values() if len(each) >= max(count, 2))
    return at.rng.sample(found, count) if found else []


def cut(at: Placement, wires: Iterable[Wire], **effect: Any) -> Timeline:
    return sum((on_wire(at, each, direction="both", down=True, **effect) for each in wires), Timeline())


def neighbours_on_a_card(at: Placement, wire: Wire) -> list[Wire]:
    """This wire, and one or two more that its receiver takes in on the nearest ports."""
    device = at.network.devices[wire.receiver.device]
    order = list(device.interfaces)
    others = [
        each
        for each in at.wires
        if each.receiver.device == device.name and own_fibre(each) and at.is_free([each.number])
    ]
    place = order.index(wire.receiver.interface)
    others.sort(key=lambda each: abs(order.index(each.receiver.interface) - place))
    return others[: at.rng.choice((2, 3))]


class DirtyConnector(IncidentFault):
    label = IncidentLabel.DIRTY_CONNECTOR
    variant = "errors in one direction"
    weights = Weights(2, 1, 0.3)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(own_fibre)) is None:
            return None
        events = on_wire(at, wire, loss=usual_loss(at), drop=Drop.CRC, weak_light_db=at.rng.randint(12, 15))
        cures = at_both_ends(wire, Remedy.CLEAN_FIBRE, Remedy.REPLACE_FIBRE)
        return Cause(cls.label, wire.ends, events, cures, (wire.receiver,))


class DyingLaser(IncidentFault):
    """The errors are counted at the sound end."""

    label = IncidentLabel.FAILING_OPTIC
    variant = "dying laser"
    weights = Weights(2, 1, 0.3)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(own_fibre)) is None:
            return None
        loss, dimmed = usual_loss(at) / 2, at.rng.randint(12, 15)
        events = on_wire(at, wire, loss=loss, doubling_s=3 * 3600, drop=Drop.CRC, weak_sender_db=dimmed)
        cures = (Cure(Remedy.REPLACE_OPTIC, *wire.sender),)
        return Cause(cls.label, wire.ends[::-1], events, cures, (wire.sender,))


class BentFibre(IncidentFault):
    label = IncidentLabel.DAMAGED_FIBRE
    variant = "bent fibre"
    weights = Weights(1, 0.5, 0.1)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(own_fibre)) is None:
            return None
        loss, dimmed = usual_loss(at) / 2, at.rng.randint(12, 15)
        events = on_wire(at, wire, direction="both", loss=loss, drop=Drop.CRC, weak_light_db=dimmed)
        return Cause(cls.label, wire.ends, events, at_both_ends(wire, Remedy.REPLACE_FIBRE), (wire.receiver,))


class DeafReceiver(IncidentFault):
    """No light level points at it."""

    label = IncidentLabel.FAILING_OPTIC
    variant = "errors in good light"
    weights = Weights(1, 0.6, 0.2)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(own_fibre)) is None:
            return None
        events = on_wire(at, wire, loss=usual_loss(at), drop=Drop.CRC)
        cures = (Cure(Remedy.REPLACE_OPTIC, *wire.receiver),)
        return Cause(cls.label, wire.ends, events, cures, (wire.receiver,))


class OneWayLink(IncidentFault):
    """One strand is broken between two switches, where neither LACP nor a routing protocol would notice."""

    label = IncidentLabel.DAMAGED_FIBRE
    variant = "one-way link"
    weights = Weights(0.6, 0.2, 0.05)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        devices = at.network.devices
        bare = (
            each
            for each in at.wires
            if own_fibre(each)
            and at.is_free([each.number])
            and all(devices[device].interfaces[port].switchport for device, port in each.ends)
        )
        if (wire := at.fitting((each, each.weighted_mbps) for each in bare)) is None:
            return None
        events = on_wire(at, wire, loss=1, drop=Drop.LINE, weak_light_db=-DARK_DBM)
        return Cause(cls.label, wire.ends, events, at_both_ends(wire, Remedy.REPLACE_FIBRE), (wire.receiver,))


class FlappingPort(IncidentFault):
    label = IncidentLabel.LOOSE_OPTIC
    variant = "flapping port"
    weights = Weights(1, 0.5, 0.1)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(own_fibre)) is None:
            return None
        cures = at_both_ends(wire, Remedy.RESEAT_OPTIC, Remedy.REPLACE_OPTIC)
        return Cause(cls.label, wire.ends, flapping(at, wire), cures, (wire.receiver,))


class CutMember(IncidentFault):
    """The loss is counted as discards on the members that are left."""

    label = IncidentLabel.DAMAGED_FIBRE
    variant = "a cut that overloads its bundle"
    weights = Weights(0.8, 0.3, 0.05)
    links, light_db = 1, 0.0

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if not (wires := members_to_cut(at, cls.links)):
            return None
        ends = tuple(end for wire in wires for end in wire.ends)
        cures = tuple(Cure(Remedy.REPLACE_FIBRE, *end) for end in ends)
        return Cause(cls.label, ends, cut(at, wires, weak_light_db=cls.light_db), cures)


class SwappedFibres(CutMember):
    """Two members' transmit strands are crossed at a patch panel: each end hears the wrong port."""

    label = IncidentLabel.SWAPPED_FIBRES
    variant = "crossed strands"
    weights = Weights(0.4, 0.3, 0.05)
    links, light_db = 2, 0.4


class SharedDuct(IncidentFault):
    """A member of each of two bundles that were meant to back each other up."""

    label = IncidentLabel.DAMAGED_FIBRE
    variant = "two links in one duct"
    weights = Weights(0.4, 0.3, 0.05)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        def route(wire: Wire) -> list[str]:
            return [at.network.devices[end.device].site for end in wire.ends]

        if not (wires := members_to_cut(at, 1)):
            return None
        [first] = wires
        second = at.wire(
            lambda each: (
                own_fibre(each)
                and route(each) == route(first)
                and each.sender.device != first.sender.device
                and each.number != first.number ^ 1
            )
        )
        if second is None:
            return None
        ends = *first.ends, *second.ends
        cures = tuple(Cure(Remedy.REPLACE_FIBRE, *end) for end in ends)
        return Cause(cls.label, ends, cut(at, (first, second)), cures)


def card_cause(wires: list[Wire], events: Timeline, *, drains: bool) -> Cause:
    """Of the card that receives these wires."""
    ends = tuple(each.receiver for each in wires)
    cures = tuple(Cure(Remedy.REPLACE_CARD, *end) for end in ends)
    return Cause(IncidentLabel.CARD, (ends[0], (ends[0].device, ANY)), events, cures, ends * drains)


class DeadCard(IncidentFault):
    """The far ends see what they would of a cut."""

    label = IncidentLabel.CARD
    variant = "a port group is dead"
    weights = Weights(0.5, 0.3, 0.05)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if not (wires := members_to_cut(at, 1)):
            return None
        device, far = (end.device for end in wires[0].ends)
        second = at.wire(lambda w: own_fibre(w) and w.receiver.device == device and w.sender.device != far)
        if second is None:
            return None
        wires.append(second)
        alarm = Alarm(at.start, device, "critical", "CARD a port group does not answer")
        return card_cause(wires, cut(at, wires) + Timeline(alarms=(alarm,)), drains=False)


class ErringCard(IncidentFault):
    """It looks like several failing optics, which began in the same minute."""

    label = IncidentLabel.CARD
    variant = "errors on neighbouring ports"
    weights = Weights(0.6, 0.5, 0.2)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(own_fibre)) is None or len(wires := neighbours_on_a_card(at, wire)) < 2:
            return None
        loss = at.loss_among(streams_on(at, (each.number for each in wires)), 0.3)
        events = sum((on_wire(at, each, loss=loss, drop=Drop.CRC) for each in wires), Timeline())
        return card_cause(wires, events, drains=True)
