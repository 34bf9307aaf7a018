"""The single failures of a network."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from nocbench.network.model.network import Link, Network
from nocbench.network.protocols.state import State

MOST_SWEPT_DEVICES = 200


class Failure(NamedTuple):
    """Of a device, or else of a link."""

    device: str = ""
    link: Link | None = None

    @property
    def name(self) -> str:
        return f"the link {link_name(self.link)}" if self.link else self.device

    @property
    def devices(self) -> tuple[str, ...]:
        return (self.link.a, self.link.b) if self.link else (self.device,)


def link_name(link: Link) -> str:
    return f"{link.a} {link.a_port} - {link.b} {link.b_port}"


def is_up(state: State, link: Link) -> bool:
    return state.nodes[link.a].ports[link.a_port].up and state.nodes[link.b].ports[link.b_port].up


def failed(network: Network, failure: Failure) -> Network:
    """A device that has failed has lost all its links."""
    device, lost = failure
    links = [
        replace(link, cut=True)
        if device in (link.a, link.b) or (lost and link.a == lost.a and link == lost)
        else link
        for link in network.links
    ]
    return replace(network, links=links)


def single_failures(network: Network) -> list[Failure]:
    """Each link, and then each device."""
    return [*(Failure(link=link) for link in network.links if not link.cut), *map(Failure, network.devices)]


def worth_trying(state: State, changed: Collection[str]) -> list[Failure]:
    """After a change to these devices: all failures, the near ones first. In a large network only those."""
    first = near(state, changed)
    if len(state.nodes) > MOST_SWEPT_DEVICES:
        return first
    return first + [each for each in single_failures(state.network) if each not in first]


def near(state: State, devices: Collection[str]) -> list[Failure]:
    """The failures of these devices, of their neighbours and BGP peers, and of the links that they have.

    A backup path that runs through the devices may also stand in for something further off.
    """
    given = set(devices)
    everything = single_failures(state.network)
    links = [each for each in everything if each.link and given.intersection(each.devices)]
    close = given.union(*(each.devices for each in links))
    for speaker in filter(None, (state.nodes[name].bgp for name in given)):
        close.update(session.device for session in speaker.sessions)
    return links + [each for each in everything if each.device in close]
