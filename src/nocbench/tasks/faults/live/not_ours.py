"""Faults that only another organisation can mend."""

from typing import Any

import numpy as np

from nocbench.network.model.addresses import Prefix
from nocbench.network.telemetry.timeline import Timeline
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.network.traffic.noise import Indices
from nocbench.network.traffic.services import APPLICATIONS, ServiceClass
from nocbench.tasks.faults.live.base import Cause, Cure, IncidentFault, Remedy, Weights
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.physical import (
    at_both_ends,
    at_intervals,
    flapping,
    on_wire,
    usual_loss,
)
from nocbench.tasks.faults.live.placement import Placement, Wire

_REAL_TIME = tuple(
    port for port, each in APPLICATIONS.items() if each.service_class is ServiceClass.REAL_TIME
)


def on_circuit(wire: Wire, events: Timeline) -> Cause:
    assert wire.circuit
    places = *wire.ends, *((end.device, wire.circuit.id) for end in wire.ends)
    cures = at_both_ends(wire, Remedy.ESCALATE)
    return Cause(IncidentLabel.CARRIER, places, events, cures, (wire.receiver,))


class LossyCircuit(IncidentFault):
    """One end sends more than the other receives."""

    label = IncidentLabel.CARRIER
    variant = "steady loss on a circuit"
    weights = Weights(0, 1, 0.5)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        return {"loss": usual_loss(at)}

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        wire = at.wire(lambda each: each.circuit)
        return on_circuit(wire, on_wire(at, wire, drop=Drop.LINE, **cls.effect(at))) if wire else None


class BurstyCircuit(LossyCircuit):
    variant = "bursts of loss on a circuit"
    weights = Weights(0, 0.3, 1)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        return {"duty": 0.5, "loss": round(2 * usual_loss(at), 4)}


class CircuitAtIntervals(LossyCircuit):
    variant = "loss on a circuit at intervals"
    elusive, size = True, 0.4
    weights = Weights(0, 0.1, 1)

    @classmethod
    def effect(cls, at: Placement) -> dict[str, Any]:
        return at_intervals(at)


class SmallFrames(LossyCircuit):
    """After a protection switch, the carrier's path has no room for full frames."""

    variant = "a circuit's MTU is too small"
    weights = Weights(0.2, 0.5, 0.5)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        routing, least = at.designed.routing, at.rng.choice((1401, 1469, 1493))
        large = at.stream_mbps * (routing.demand.streams.size >= least)
        leased = (each for each in at.wires if each.circuit and at.is_free([each.number]))
        wire = at.fitting((each, large[routing.crossing(each.number)].sum()) for each in leased)
        return on_circuit(wire, on_wire(at, wire, drop=Drop.LINE, loss=1, least_size=least)) if wire else None


class WrongQueue(LossyCircuit):
    """The carrier has voice and video in a queue that overflows. A probe to the default port passes."""

    variant = "real-time traffic in the wrong queue"
    weights = Weights(0, 0.5, 0.8)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        routing = at.designed.routing

        def real_time(wire: Wire) -> Indices:
            among = routing.crossing(wire.number)
            return among[np.isin(routing.demand.streams.server_port[among], _REAL_TIME)]

        leased = (each for each in at.wires if each.circuit and at.is_free([each.number]))
        sizes = ((each, at.stream_mbps[real_time(each)].sum()) for each in leased)
        if (wire := at.fitting((each, min(0.6 * mbps, at.usual_impact)) for each, mbps in sizes)) is None:
            return None
        loss = at.loss_among(real_time(wire), 0.6)
        return on_circuit(wire, on_wire(at, wire, drop=Drop.LINE, loss=loss, server_ports=_REAL_TIME))


class LowPolicer(LossyCircuit):
    """It is set below the contract, so an idle circuit tests clean."""

    variant = "a policer below the contract"
    weights = Weights(0, 0.5, 0.6)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(lambda each: each.circuit)) is None:
            return None
        loss = usual_loss(at)
        limit = int(at.percent_full(wire) * (1 - loss))
        return on_circuit(wire, on_wire(at, wire, drop=Drop.LINE, loss=loss, above_percent=limit))


class FlappingCircuit(LossyCircuit):
    variant = "a circuit flaps"
    weights = Weights(0.4, 0.3, 0.05)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        wire = at.wire(lambda each: each.circuit)
        return on_circuit(wire, flapping(at, wire)) if wire else None


class FarEquipment(IncidentFault):
    """The router at the far end of a hand-off loses what it sends us. Its counters cannot be read."""

    label = IncidentLabel.CARRIER
    variant = "the customer's or provider's own router"
    weights = Weights(0.5, 0.5, 0.3)
    inward = True

    @classmethod
    def effect(cls, at: Placement, streams: Indices) -> dict[str, Any]:
        return {"loss": at.loss_among(streams, 0.5)}

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        routing, circuits = at.designed.routing, at.circuits
        senders = routing.wires.senders
        hand_offs = [
            wire
            for wire in (2 * link + side for link in circuits if link not in at.taken for side in (0, 1))
            if at.is_ours(senders[wire].device) and not at.is_ours(senders[wire ^ 1].device)
        ]
        busy = ((wire, at.stream_mbps[routing.crossing(wire ^ cls.inward)].sum() / 3) for wire in hand_offs)
        if (wire := at.fitting(busy)) is None:
            return None
        ours, effect = senders[wire], cls.effect(at, routing.crossing(wire ^ cls.inward))
        effect = {"direction": "in" if cls.inward else "out", **effect}
        lost = Impairment(ours.device, (ours.interface,), start=at.start, drop=Drop.LINE, **effect)
        # Loss on the way out may lie anywhere in that network, so each of its circuits on the way will do.
        way = set() if cls.inward else set(routing.rows[routing.hit_by(lost, [wire])].flat)
        carrier = circuits[wire // 2].carrier
        same = [wire, *(e for e in hand_offs if e ^ 1 in way and circuits[e // 2].carrier == carrier)]
        places = tuple(
            place
            for each in same
            for place in (senders[each], (senders[each].device, circuits[each // 2].id), senders[each ^ 1])
        )
        cures = tuple(Cure(Remedy.ESCALATE, *senders[each]) for each in same)
        return Cause(cls.label, places, Timeline(impairments=(lost,)), cures)


class FarBlackhole(FarEquipment):
    """It takes our packets for one subnet and drops them. The circuit itself tests clean."""

    variant = "the far network drops one subnet"
    inward = False

    @classmethod
    def effect(cls, at: Placement, streams: Indices) -> dict[str, Any]:
        address = int(at.designed.routing.demand.streams.destination[at.rng.choice(streams)])
        return {"loss": 1, "destination": str(Prefix(address, 24).network)}


class CircuitDown(FarEquipment):
    variant = "the circuit to another network is down"
    weights = Weights(0.6, 0.3, 0.05)

    @classmethod
    def effect(cls, at: Placement, streams: Indices) -> dict[str, Any]:
        return {"down": True, "direction": "both"}
