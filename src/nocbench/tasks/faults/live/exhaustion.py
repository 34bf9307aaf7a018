"""Tables, pools, queues and limits that run out."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from nocbench.network.designs import configure
from nocbench.network.model.addresses import Prefix, format_address
from nocbench.network.model.bgp import Family, PrefixLimit
from nocbench.network.model.device import Device
from nocbench.network.model.routing import Source
from nocbench.network.protocols.records import BgpSession
from nocbench.network.telemetry.strain import Resource, Strain
from nocbench.network.telemetry.timeline import Alarm, Timeline
from nocbench.network.traffic.impairments import Drop, Impairment
from nocbench.tasks.faults.live.base import ANY, Cause, Cure, IncidentFault, Remedy, Weights
from nocbench.tasks.faults.live.changes import Changes, Misconfiguration, streams_on
from nocbench.tasks.faults.live.edge import OnALease
from nocbench.tasks.faults.live.hosts import by_host, gateway_of, our_hosts
from nocbench.tasks.faults.live.labels import IncidentLabel
from nocbench.tasks.faults.live.physical import on_wire, own_fibre, usual_loss
from nocbench.tasks.faults.live.placement import Placement


class SessionsFull(IncidentFault):
    """One host's scan fills a firewall's table, so some of everybody's connections are refused."""

    label = IncidentLabel.HOST
    variant = "a firewall's sessions are used up"
    weights = Weights(0.5, 0.4, 0.15)
    alarm = "SESSION_TABLE full, the most from {}"
    resource = Resource.SESSIONS

    @classmethod
    def ports(cls, device: Device) -> tuple[str, ...] | None:
        """By which the refused packets would leave; () is all."""
        return () if device.firewall else None

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        wires, sized = at.designed.routing.wires, []
        for name, device in at.network.devices.items():
            ports = cls.ports(device) if at.is_ours(name) else None
            if ports is not None and set(ports) <= set(wires.ports[name]):
                if at.is_free(sent := wires.sent_by(name, ports)):
                    streams = streams_on(at, sent)
                    sized.append(
                        ((name, ports, streams), min(at.stream_mbps[streams].sum() / 2, at.usual_impact))
                    )
        if (found := at.fitting(sized)) is None:
            return None
        name, ports, streams = found
        senders = set(at.designed.routing.demand.streams.source[streams].tolist())
        if not (hosts := [each for each in our_hosts(at) if each.address.address in senders]):
            return None
        host = at.rng.choice(hosts)
        lost = Impairment(name, ports, "out", at.start, loss=1, flows=at.loss_among(streams, 0.5))
        alarm = cls.alarm.format(format_address(host.address.address))
        return by_host(at, host, [lost], name, alarm, cls.resource)


class NatPortsFull(SessionsFull):
    """Only connections that are translated fail."""

    variant = "NAT ports are used up"
    alarm = "NAT_PORTS none free, the most held by {}"
    resource = Resource.NAT_PORTS

    @classmethod
    def ports(cls, device: Device) -> tuple[str, ...] | None:
        return tuple(dict.fromkeys(each.interface for each in device.source_nats if each.interface)) or None


class ArpFlood(IncidentFault):
    """The gateway's control-plane policer drops everybody's ARP, so entries lapse for minutes at a time."""

    label = IncidentLabel.HOST
    variant = "control-plane policing drops ARP"
    weights = Weights(0.2, 0.4, 0.3)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if not (hosts := list(our_hosts(at))):
            return None
        host = at.rng.choice(hosts)
        if not (gateway := gateway_of(at, host)):
            return None
        # The gateway drops what it cannot resolve, so traffic that stays on the segment passes.
        unresolved = Impairment(gateway, start=at.start, duty=0.6, destination=str(host.address.network))
        routing = at.designed.routing
        if not len(streams := routing.hit_by(unresolved, unresolved.wires(routing.wires))):
            return None
        lost = [replace(unresolved, loss=min(round(at.loss_among(streams) / 0.6, 4), 1))]
        alarm = f"CPU_POLICER drops ARP, the most from {host.mac}"
        return by_host(at, host, lost, gateway, alarm, Resource.ARP_POLICER)


class Microbursts(IncidentFault):
    """A card has lost part of its buffer, so bursts overflow it while the mean load looks fine."""

    label = IncidentLabel.CARD
    variant = "bursts overflow a short buffer"
    weights = Weights(0.5, 0.5, 0.2)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        if (wire := at.wire(lambda each: own_fibre(each) and at.percent_full(each) < 65)) is None:
            return None
        events = on_wire(at, wire, drop=Drop.QUEUE, duty=0.7, loss=round(usual_loss(at) / 0.7, 4))
        cures = (Cure(Remedy.REPLACE_CARD, *wire.sender),)
        return Cause(cls.label, (wire.sender, (wire.sender.device, ANY)), events, cures, (wire.sender,))


class TableFull(IncidentFault):
    """Routes that no longer fit the hardware are forwarded by the CPU, which drops most of their packets."""

    label = IncidentLabel.CARD
    variant = "a full hardware table"
    weights = Weights(0.3, 0.5, 0.4)

    @classmethod
    def draw(cls, at: Placement) -> Cause | None:
        routing, devices = at.designed.routing, at.network.devices

        def routes_alone(name: str) -> bool:
            """Labels and VXLAN hide the subnets from it."""
            own = devices[name]
            return bool(own.ospf or own.eigrp or own.vrfs) and at.is_free(routing.wires.sent_by(name))

        if (wire := at.wire(lambda each: routes_alone(each.sender.device))) is None:
            return None
        name = wire.sender.device
        node, streams = at.designed.converged.state.nodes[name], streams_on(at, routing.wires.sent_by(name))
        targets = routing.demand.streams.destination[streams]
        found = (
            node.lookup(each, vrf) for each in np.unique(targets).tolist() for vrf in ("", *node.device.vrfs)
        )
        learnt = sorted(
            {e.prefix for e in found if e and e.prefix.length and e.source is not Source.CONNECTED}
        )
        if not learnt:
            return None
        left_out = at.rng.sample(learnt, min(len(learnt), 3))
        hit = streams[[any(each.holds(target) for each in left_out) for target in targets.tolist()]]
        loss = at.loss_among(hit, 0.9)
        lost = tuple(Impairment(name, (), "out", at.start, loss=loss, destination=str(e)) for e in left_out)
        text = f"FIB_USAGE 100%, {len(left_out)} routes not installed"
        alarm = Alarm(at.start, name, "major", text, strain=Strain(Resource.HARDWARE_ROUTES))
        cures = tuple(Cure(Remedy.REPLACE_CARD, name, port) for port in routing.wires.ports[name])
        return Cause(cls.label, ((name, ANY),), Timeline(impairments=lost, alarms=(alarm,)), cures)


class PoolUsedUp(OnALease):
    """A reservation leaves the pool no address to give."""

    variant = "a DHCP pool has no address left"
    weights = Weights(0.3, 0.2, 0.1)

    def err(self, changes: Changes) -> None:
        with changes.today(self.lease.server) as [server]:
            subnet = self.lease.address.network
            half = subnet.length + 1
            server.dhcp_excluded += [Prefix(subnet.address, half), Prefix(subnet.broadcast, half).network]


class TooManyPrefixes(Misconfiguration):
    """A new limit was counted before the neighbour announced its latest subnet."""

    variant = "one prefix over the limit"
    weights = Weights(0.3, 0.3, 0.2)
    has_look_alike = True
    on_replies = True

    @cached_property
    def _session(self) -> BgpSession | None:
        route = self.hop.route
        if not (route and route.source in (Source.EBGP, Source.IBGP) and self.node.bgp):
            return None
        teaching = [
            each
            for each in self.node.bgp.sessions
            if any(nlri.prefix == route.prefix for nlri in each.received.get(self._family, ()))
        ]
        return teaching[0] if len(teaching) == 1 else None

    @property
    def _family(self) -> Family:
        return Family.VPNV4 if self.hop.vrf and self.hop.tunnel else Family.IPV4

    def fits(self) -> object:
        return self._session and not self._session.config.group

    def cost(self) -> float:
        return self.mbps_on(self.wires_of(self.hop.in_port)) if self.hop.in_port else 0

    def _limit(self, device: Device, spare: int) -> None:
        assert self._session
        own = self._session.config
        peer = next(e for e in configure.bgp_of(device).peers if (e.address, e.vrf) == (own.address, own.vrf))
        count = max(len(self._session.received[self._family]) + spare, 1)
        peer.families[self._family].prefix_limit = PrefixLimit(count)

    def do_right(self, changes: Changes) -> None:
        with changes.today(self.hop.device, quiet=True) as [device]:
            self._limit(device, self.rng.randint(5, 40))

    def err(self, changes: Changes) -> None:
        with changes.today(self.hop.device) as [device]:
            self._limit(device, -1)
