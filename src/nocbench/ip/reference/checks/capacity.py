"""What lets some packets through: a small MTU, and a full port."""

from collections.abc import Iterator, Sequence

from nocbench.ip.answers.labels import Label
from nocbench.ip.commands.topics import Topic
from nocbench.ip.reference.estate import Estate
from nocbench.ip.reference.findings import End, Finding
from nocbench.ip.reference.legs import Leg
from nocbench.ip.reference.reading.tables import read_loads

_FULL_PERCENT = 94
_LEAST_TUNNEL_BYTES = 8


def mtu_findings(estate: Estate, legs: Sequence[Leg]) -> Iterator[Finding]:
    for leg in legs if estate.ticket.size else ():
        needed = estate.ticket.size + _LEAST_TUNNEL_BYTES * leg.tunnelled
        own, far = (estate.port(end).mtu for end in (leg.origin, leg.far))
        if own and own < needed:
            expected = str(max(far or 0, needed))
            yield Finding(
                leg.origin.device, Label.MTU, "MTU", leg.origin.port, found=str(own), expected=expected
            )


def congestion_findings(estate: Estate, legs: Sequence[Leg]) -> Iterator[Finding]:
    for out, into in dict.fromkeys((each.out, each.into) for leg in legs for each in leg.crossings):
        if estate[out.device].is_host:
            continue
        sent = loads(estate, out)
        received = None if sent or estate[into.device].is_host else loads(estate, into)
        load = sent[1] if sent else received[0] if received else 0
        if load >= _FULL_PERCENT:
            yield Finding(out.device, Label.CONGESTION, "output load", out.port, found=f"{load:.0f}%")


def loads(estate: Estate, end: End) -> tuple[float, float] | None:
    device = estate[end.device]
    text = device.text(Topic.INTERFACE_DETAIL, interface=end.port)
    return read_loads(device.vendor, text) if text else None
