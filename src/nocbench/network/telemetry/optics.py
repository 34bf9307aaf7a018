"""Light levels, as impairments leave them."""

from collections.abc import Iterable

from nocbench.network.telemetry.transceivers import DARK_DBM, Light, sound_light
from nocbench.network.traffic.impairments import SLOT_S, Impairment
from nocbench.network.traffic.wires import Wires

_WEAKENING_S = 4 * 3600  # a laser that dies has lost its light over this time


def light(wires: Wires, wire: int, at: float, impairments: Iterable[Impairment]) -> Light:
    """At the two ends of one wire, while its sender is enabled."""
    sent, received = sound_light(wires.senders[wire], wires.receiver(wire), int(at // SLOT_S))
    on_the_way = sent - received
    for each in impairments:
        weakens = each.weak_sender_db or each.weak_light_db or each.down
        if not (weakens and at < each.end):
            continue
        own = each.wires(wires)
        if wire in own or (each.down and wire ^ 1 in own):  # a cut takes the whole cable
            sent -= each.weak_sender_db * min(max(1 + (at - each.start) / _WEAKENING_S, 0), 1)
            if at >= each.start:
                on_the_way += each.weak_light_db or -DARK_DBM * each.down
    return Light(round(max(sent, DARK_DBM), 2), round(max(sent - on_the_way, DARK_DBM), 2))
