"""Address translation."""

from collections.abc import Iterable, Iterator

from nocbench.ip.answers.labels import Label
from nocbench.ip.commands.topics import Topic
from nocbench.ip.reference.estate import Estate
from nocbench.ip.reference.findings import Finding
from nocbench.ip.reference.legs import Leg
from nocbench.ip.reference.reading.settings import Settings
from nocbench.ip.reference.reading.words import Address, is_private


def public_address(estate: Estate, legs: Iterable[Leg]) -> Address | None:
    """What the source's address is meant to become, if a router on the way translates it."""
    for leg in _translators(estate, legs):
        settings = estate.settings(leg.origin.device)
        if _outbound(settings, leg) is not None:
            published = (
                public for public, (own, _) in settings.static_nats.items() if own == leg.packet.source
            )
            return next(published, estate.port(leg.origin).address)
    return None


def nat_findings(estate: Estate, legs: Iterable[Leg]) -> Iterator[Finding]:
    for leg in _translators(estate, legs):
        name, goes = leg.origin
        if estate.is_hidden(name):
            continue
        settings, acl = estate.settings(name), _outbound(estate.settings(name), leg)
        inbound = (
            estate.ticket.destination in settings.static_nats
            and leg.packet.destination != estate.ticket.destination
        )
        if acl is None and not inbound:
            continue
        inside, outside = (goes, leg.came) if inbound else (leg.came, goes)
        if estate[name].vendor == "cisco":
            for port, role, label in (
                (inside, "inside", Label.NAT_INSIDE),
                (outside, "outside", Label.NAT_OUTSIDE),
            ):
                if settings.port(port).nat_role != role:
                    yield Finding(
                        name, label, "NAT role", port, found=settings.port(port).nat_role, expected=role
                    )
        elif acl and goes not in settings.source_nats:
            yield Finding(name, Label.NAT_OUTSIDE, "nat outbound", goes, expected=acl)


def _translators(estate: Estate, legs: Iterable[Leg]) -> Iterator[Leg]:
    return (
        leg
        for leg in legs
        if leg.came and not leg.packet.reply and estate[leg.origin.device].takes(Topic.NAT)
        if estate.shows_nat(leg.origin.device)
    )


def _outbound(settings: Settings, leg: Leg) -> str | None:
    """The ACL by which the source is meant to be translated here; empty if none is needed or known."""
    source, goes = leg.packet.source, leg.origin.port
    for own, outside in settings.static_nats.values():
        if own == source and (
            outside == goes or goes in settings.source_nats or settings.port(goes).nat_role == "outside"
        ):
            return ""
    if goes in settings.source_nats:
        acl = settings.source_nats[goes]
        return acl if settings.hidden or _permits(settings, acl, source) else None
    # An ACL that names the user, and that nothing uses, on the way to the public network.
    faces_out = any(outside == goes for _, outside in settings.static_nats.values())
    if faces_out or (is_private(source) and not is_private(leg.packet.destination)):
        unused = (acl for acl in settings.acls if acl not in settings.used_acls)
        return next((acl for acl in unused if _permits(settings, acl, source)), None)
    return None


def _permits(settings: Settings, acl: str, source: Address) -> bool:
    return next((permit for permit, prefix in settings.acls.get(acl, ()) if source in prefix), False)
