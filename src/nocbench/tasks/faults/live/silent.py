"""Loss that no counter shows. Only probes and the flows' ways through the hashes find it."""

from dataclasses import replace
from typing import Any

import numpy as np

from nocbench.network.model.addresses import Prefix, is_ipv6
from nocbench.network.protocols.routes import TunnelKind
from nocbench.network.telemetry.timeline import Timeline
from nocbench.network.traffic.impairments import Impairment
from nocbench.network.traffic.services import FLOWS
from nocbench.tasks.faults.live.base import ANY, Cause, Cure, IncidentFault, Remedy, Weights
from nocbench.tasks.faults.live.changes import streams_on
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.physical import (
    at_both_ends,
    at_intervals,
    neighbours_on_a_card,
    on_wire,
    own_fibre,
    usual_loss,
)
from nocbench.tasks.faults.live.placement import LEAST_STREAMS, Placement, Wire, whole_link

_LEAST_FLOW_LOSS = 0.05  # so that the few flows of a probe that meet it stand out
_PAIR_SHARE = 0.6  # of either link's streams at most, so that probes show the rest to be clean


class SilentPort(IncidentFault):
    """One port, usually a bundle's member, loses part of what it receives."""

    label = IncidentLabel.SILENT_DROP
    variant = "a share of all packets"
    weights = Weights(0, 2, 1.5)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        return {"loss": usual_loss(at)}

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(lambda each: own_fibre(each) and each.shared)) is None:
            return None
        cures = at_both_ends(wire, Remedy.REPLACE_CARD)
        return Cause(cls.label, wire.ends, on_wire(at, wire, **cls.effect(at)), cures, (wire.receiver,))


class SomeFlows(SilentPort):
    """A flow that passes does not clear the port."""

    variant = "some flows"
    weights = Weights(0, 1.5, 3)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        flows = round(at.rng.uniform(0.12, 0.35), 2)
        return {"flows": flows, "loss": min(round(usual_loss(at) / flows, 4), 1)}


class LargePackets(SilentPort):
    """As with a bad cell of buffer memory. A probe of the default size passes."""

    variant = "large packets"
    weights = Weights(0, 0.7, 1.5)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        return {"least_size": at.rng.choice((800, 1024, 1100)), "loss": round(1.5 * usual_loss(at), 4)}


class InBursts(SilentPort):
    variant = "in bursts"
    weights = Weights(0, 0.7, 3)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        duty = round(at.rng.uniform(0.35, 0.55), 2)
        return {"duty": duty, "loss": round(usual_loss(at) / duty, 4)}


class SomeFlowsInBursts(SilentPort):
    variant = "some flows, in bursts"
    weights = Weights(0, 0.2, 2)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        flows, duty = round(at.rng.uniform(0.25, 0.5), 2), round(at.rng.uniform(0.45, 0.65), 2)
        return {"flows": flows, "duty": duty, "loss": min(round(usual_loss(at) / flows / duty, 4), 1)}


class AtIntervals(SilentPort):
    """Most probes come between two spells, and a member that is shut down then seems to be the cure."""

    variant = "at intervals"
    elusive, size = True, 0.4
    weights = Weights(0, 0.2, 1.5)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        return at_intervals(at)


class SomeFlowsAtIntervals(AtIntervals):
    variant = "some flows, at intervals"
    weights = Weights(0, 0, 1.5)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        flows, spells = round(at.rng.uniform(0.25, 0.5), 2), at_intervals(at)
        return spells | {"flows": flows, "loss": round(spells["loss"] / flows, 4)}


class SeldomAndFew(AtIntervals):
    """Nothing says when the next spell will come, and few of a probe's flows meet it."""

    variant = "a few flows, in rare bursts"
    size = 0.3
    weights = Weights(0, 0, 2.5)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        flows, duty = round(at.rng.uniform(0.15, 0.25), 2), round(at.rng.uniform(0.25, 0.33), 2)
        return {"flows": flows, "duty": duty, "loss": round(1.2 * usual_loss(at) / flows, 4)}


class UnderLoad(SilentPort):
    """A fabric lane has failed. The port is clean in the quiet hours, and once it is drained."""

    variant = "only under load"
    weights = Weights(0, 0.5, 1)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(lambda each: own_fibre(each) and each.shared)) is None:
            return None
        events = on_wire(at, wire, loss=usual_loss(at), above_percent=int(0.85 * at.percent_full(wire)))
        return Cause(cls.label, wire.ends, events, at_both_ends(wire, Remedy.REPLACE_CARD), (wire.receiver,))


class Worsening(SilentPort):
    """It is faint when the first ticket comes, and costs most at the shift's end."""

    variant = "it grows"
    weights = Weights(0, 0.5, 1)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        doubling_s = 2 * 3600
        return {
            "doubling_s": doubling_s,
            "loss": round(usual_loss(at) * 2 ** ((at.start - 3600) / doubling_s), 4),
        }


class OneApplication(SilentPort):
    """A flipped bit in the port's classifier matches one server port. Probes to any other pass."""

    variant = "one server port"
    weights = Weights(0, 0.5, 1.2)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(lambda each: own_fibre(each) and each.shared)) is None:
            return None
        streams = streams_on(at, [wire.number])
        ports = at.designed.routing.demand.streams.server_port[streams]
        port = int(at.rng.choice(ports))
        events = on_wire(at, wire, loss=at.loss_among(streams[ports == port]), server_ports=(port,))
        return Cause(cls.label, wire.ends, events, at_both_ends(wire, Remedy.REPLACE_CARD), (wire.receiver,))


class PortGroup(SilentPort):
    """The ports of one chip, so draining the first that is found leaves most of the loss."""

    variant = "a few ports of one card"
    weights = Weights(0, 0.5, 1.2)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        wire = at.wire(lambda each: own_fibre(each) and each.shared)
        if wire is None or len(wires := [each for each in neighbours_on_a_card(at, wire) if each.shared]) < 2:
            return None
        loss = at.loss_among(streams_on(at, (each.number for each in wires)), 0.3)
        events = sum((on_wire(at, each, loss=loss) for each in wires), Timeline())
        ends = tuple(end for each in wires for end in each.ends)
        cures = tuple(Cure(Remedy.REPLACE_CARD, *end) for end in ends)
        return Cause(cls.label, ends, events, cures, tuple(each.receiver for each in wires))


def inside(at: Placement, lost: Impairment) -> Cause:
    """Any of the device's links may be left down."""
    device, ports = lost.device, at.designed.routing.wires.ports[lost.device]
    cures = tuple(Cure(Remedy.REPLACE_CARD, device, port) for port in dict.fromkeys((*lost.ports, *ports)))
    ends = tuple((device, name) for name in ports)
    return Cause(IncidentLabel.FABRIC, ((device, ANY),), Timeline(impairments=(lost,)), cures, ends)


class FabricFlows(IncidentFault):
    """The flows that are hashed onto one of the fabric's planes. No change of member moves them off it."""

    label = IncidentLabel.FABRIC
    variant = "a few flows through one device"
    elusive = True
    weights = Weights(0, 0.3, 0.8)
    flows = 0.04, 0.09

    @classmethod
    def timed(cls, at: Placement, lost: Impairment) -> Impairment:
        return lost

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(lambda each: each.shared)) is None:
            return None
        routing, device = at.designed.routing, wire.receiver.device
        lost = Impairment(device, start=at.start, flows=round(at.rng.uniform(*cls.flows), 3))
        if len(streams := routing.hit_by(lost, lost.wires(routing.wires))) < LEAST_STREAMS:
            return None
        loss = max(at.loss_among(streams, 0.5), _LEAST_FLOW_LOSS)
        return inside(at, cls.timed(at, replace(lost, loss=loss)))


class FabricPair(FabricFlows):
    """The fabric's lane between two cards. Draining either link ends the loss, so each seems the cause."""

    variant = "from one neighbour to one other"
    size = 0.7
    weights = Weights(0, 0.3, 1.2)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(lambda each: each.shared)) is None:
            return None
        routing, device = at.designed.routing, wire.receiver.device
        row = routing.rows[at.rng.choice(routing.crossing(wire.number))].tolist()
        onward = next((routing.wires.senders[e] for e in row[row.index(wire.number) + 1 :] if e >= 0), None)
        if onward is None or onward.device != device:
            return None
        (_, ports), (_, towards) = (whole_link(at.network, end) for end in (wire.receiver, onward))
        lost = Impairment(device, ports, start=at.start, towards=towards)
        sides = lost.wires(routing.wires), routing.wires.sent_by(device, lost.towards)
        streams = routing.hit_by(lost, sides[0])
        if not LEAST_STREAMS <= len(streams) <= _PAIR_SHARE * min(len(streams_on(at, e)) for e in sides):
            return None
        return inside(at, cls.timed(at, replace(lost, loss=round(0.7 * at.loss_among(streams, 0.15), 4))))


class FabricFlowsAtIntervals(FabricFlows):
    variant = "some flows through one device, at intervals"
    size = 0.4
    weights = Weights(0, 0, 1.2)
    flows = 0.1, 0.2

    @classmethod
    def timed(cls, at: Placement, lost: Impairment) -> Impairment:
        return replace(lost, every_slots=at_intervals(at)["every_slots"], loss=2 * lost.loss)


class FabricPairAtIntervals(FabricPair, FabricFlowsAtIntervals):
    """Each test that tells the device from a link takes a spell of its own."""

    variant = "from one neighbour to one other, at intervals"
    size = 0.3
    weights = Weights(0, 0, 2.5)


class StaleEntry(IncidentFault):
    """The hardware's entry for one subnet points nowhere, on one of several equal ways."""

    label = IncidentLabel.STALE_ENTRY
    variant = "one equal-cost branch"
    weights = Weights(0, 1, 0.7)

    @classmethod
    def destinations(cls, at: Placement, wire: Wire) -> list[Prefix]:
        routing = at.designed.routing
        address = int(routing.demand.streams.destination[at.rng.choice(routing.crossing(wire.number))])
        return [Prefix(address, 24).network]

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        devices = at.network.devices
        wire = at.wire(lambda w: w.bundle and devices[w.sender.device].interfaces[w.bundle].address)
        if wire is None:
            return None
        device = devices[wire.sender.device]
        ports = tuple(each.name for each in device.members(wire.bundle))
        lost = tuple(
            Impairment(device.name, ports, "out", at.start, loss=1, destination=str(each))
            for each in cls.destinations(at, wire)
        )
        if not lost:
            return None
        far = devices[wire.receiver.device]
        far_bundle = far.interfaces[wire.receiver.interface].bundle
        places = [(device.name, name) for name in (wire.bundle, *ports)]
        places += [
            (far.name, name) for name in (far_bundle, *(each.name for each in far.members(far_bundle)))
        ]
        cures = Cure(Remedy.BOUNCE, device.name, wire.bundle), Cure(Remedy.BOUNCE, far.name, far_bundle)
        return Cause(cls.label, tuple(places), Timeline(impairments=lost), cures, tuple(c[1:] for c in cures))


class StaleLabel(StaleEntry):
    """The entry for one far router's label, so every subnet behind it suffers, in every VPN."""

    variant = "the label of one LSP"
    weights = Weights(0, 0.7, 0.7)
    kind = TunnelKind.LSP

    @classmethod
    def destinations(cls, at: Placement, wire: Wire) -> list[Prefix]:
        device, behind = at.network.devices[wire.sender.device], dict[int, set[Prefix]]()
        if not (
            device.mpls if cls.kind is TunnelKind.LSP else any(e.vtep for e in at.network.devices.values())
        ):
            return []
        sent = at.designed.routing.wires.sent_by(device.name, [e.name for e in device.members(wire.bundle)])
        for service in np.unique(streams_on(at, sent) // (2 * FLOWS)).tolist():
            for hop in at.context(service).hops:
                here = (hop.device, hop.out_interface) == (device.name, wire.bundle)
                if here and hop.tunnel and hop.tunnel.kind is cls.kind and not is_ipv6(hop.tunnel.endpoint):
                    far = hop.tunnel.endpoint
                    behind.setdefault(far, {Prefix.host(far)}).add(Prefix.host(hop.target))
        return sorted(at.rng.choice(list(behind.values()))) if behind else []


class StaleVtep(StaleLabel):
    """The underlay's entry for one VTEP, so every tenant of that leaf suffers."""

    variant = "the way to one VTEP"
    kind = TunnelKind.VXLAN
