"""The labels of an incident's causes, each with what the prompt says of it."""

from enum import StrEnum
from typing import Self


class IncidentLabel(StrEnum):
    """The meaning must let an engineer tell the label from all others, and say what cures it."""

    meaning: str

    def __new__(cls, text: str, meaning: str) -> Self:
        label = str.__new__(cls, text)
        label._value_, label.meaning = text, meaning
        return label

    DIRTY_CONNECTOR = (
        "dirty connector",
        "one direction of a link gets some light, but too little, from a sound laser. Cure: clean the fibre",
    )
    DAMAGED_FIBRE = (
        "damaged fibre",
        "our own link gets too little light in both directions, or none in one or both. Links that were cut "
        "together are one cause. Cure: replace the fibre of any one",
    )
    FAILING_OPTIC = (
        "failing optic",
        "a laser is weak, or one receiver counts errors in good light. Cure: replace that optic",
    )
    LOOSE_OPTIC = (
        "loose optic",
        "our own link goes down and comes up again and again. Cure: reseat the optic, naming either end",
    )
    SWAPPED_FIBRES = (
        "swapped fibres",
        "two links of a bundle are down, although all four ends get good light. Cure: replace either fibre",
    )
    CARD = (
        "failing card",
        "several ports of one device count errors in good light, or are down with a card alarm; or a port "
        "counts discards though it is far from full; or a device's hardware table is full. Name that "
        "device. Cure: replace the card at such a port, or for a table at any port",
    )
    SILENT_DROP = (
        "silent drop",
        "a port, or a few ports of one card, on our own fibre lose packets that no error counter shows; "
        "perhaps only some flows, one application's port or large packets, at times, or under load. "
        "Cure: replace the card, naming either end",
    )
    FABRIC = (
        "failing fabric module",
        "one device loses packets between its ports, and no error counter shows it: some flows whichever "
        "ports they take, or what comes from one neighbour and goes to one other, while the rest of both "
        "links' traffic passes; perhaps only at times. Name that device. "
        "Cure: replace the card at any of its ports",
    )
    STALE_ENTRY = (
        "stale forwarding entry",
        "all packets for one subnet, or in the tunnels to one router, that a device sends out of one "
        "interface vanish, though its routes are right. Name that interface. "
        "Cure: shut it down and bring it up again",
    )
    CARRIER = (
        "carrier fault",
        "a leased circuit is down, flaps, or loses packets that no error counter shows; or the provider's or "
        "customer's equipment behind one loses them. Name our port. Cure: escalate that circuit",
    )
    HOST = (
        "misbehaving host",
        "a host uses up a device's sessions, NAT ports or CPU, hands out addresses, or takes another's. Name "
        "the host, or the port that it is plugged into. Only a crew ends it: clean the host at that port",
    )
    CONFIGURATION = (
        "configuration error",
        "any wrong setting. Name the device; the port may be `-`. Cure: configure it rightly",
    )
