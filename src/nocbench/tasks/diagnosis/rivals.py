"""Proves that a cause can be told from its rivals: the other faults that could stand in its place.

A rival is told apart if it gives another symptom, or some permitted output differs. It needs no telling
apart if its answer is accepted. Most are ruled out without converging, by a setting that is in plain sight.
"""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache

from nocbench.network.commands.topics import Topic
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.forwarding.outcomes import Outcome, Trace
from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.model.patches import devices_of
from nocbench.network.vendors.backend import topics_of
from nocbench.network.vendors.base import dialect_of
from nocbench.tasks.answers.labels import Label
from nocbench.tasks.diagnosis.device_commands import commands_for
from nocbench.tasks.diagnosis.evidence import Terminal, ways_of
from nocbench.tasks.diagnosis.faulted_network import FaultedNetwork
from nocbench.tasks.diagnosis.schema import Case
from nocbench.tasks.faults.base import Fault, Variant
from nocbench.tasks.faults.catalogue import all_variants, built_in_variants
from nocbench.tasks.faults.flow_context import FlowContext

_SETTINGS = [each.name for each in fields(Device) if each.name != "interfaces"]
_QUICK = Topic.LLDP_BRIEF, Topic.OSPF_PEERS, Topic.BGP_PEERS
"""These need no counters, for which every flow of the network is traced."""


def told_from_rivals(case: Case, faulted: FaultedNetwork) -> Iterator[str]:
    causes = sorted(case.numbers("cause"))
    if not causes:
        return
    rivals = _Rivals(case, faulted)
    for number, truth in zip(causes, case.truth.get("standard_answer", {}).get("faults", ()), strict=False):
        accepted = {
            (each["fault_node"], each["fault_object"], each["root_cause"])
            for each in (truth, *truth.get("alternatives", ()))
        }
        for rival, network in rivals.contenders(number):
            answers = {(*place, rival.label) for place in rival.places(rivals.context)}
            if not answers & accepted and rivals.looks_the_same(number, rival, network):
                cause = f"{case.faults[number].label} on {truth['fault_node']}"
                yield f"nothing permitted tells {cause} from {rival.full_name()} on {rival.device}"


def _rival_variants(case: Case) -> list[Variant]:
    """Those whose label the prompt lists. A plug-in counts only in a task that has one of its faults."""
    names = {f"{fault.label}: {fault.variant}" for fault in case.faults}
    labels, built_in = {fault.label for fault in case.faults}, built_in_variants()
    variants = built_in if names <= {each.full_name() for each in built_in} else all_variants()
    listed = (each for each in variants if isinstance(each.label, Label) or each.label in labels)
    return [each for each in listed if each in built_in or each.label in labels]


class _Rivals:
    def __init__(self, case: Case, faulted: FaultedNetwork) -> None:
        self.case, self.faulted = case, faulted
        self.context = FlowContext(faulted.converged(), faulted.flow)
        self.variants = _rival_variants(case)
        self.faults = [f for each in self.variants for f in dict.fromkeys(each.candidates(self.context))]
        self.broken = faulted.converged(faulted.everything)
        self.now = Terminal(self.broken, case.denials)

    def contenders(self, number: int) -> Iterator[tuple[Fault, Network]]:
        """The rivals that no setting in plain sight rules out, each with the network that it would give."""
        mended, cause = self.faulted.network(self.faulted.everything - {number}), self.case.faults[number]
        variant = next(
            (v for v in self.variants if (v.label, v.variant) == (cause.label, cause.variant)), Fault
        )
        guilty, now = devices_of(self.faulted.patches[number]), self.broken.network
        cause_seen = {name for name in guilty if self._is_plain(variant, name)}
        changed = {name: _changed(mended.devices[name], now.devices[name]) for name in guilty}
        printed = cache(lambda name: _configuration(now.devices[name]))

        def fits(name: str, device: Device, *, cause_seen: bool, rival_seen: bool) -> bool:
            """Whether the device with the rival could show the settings that are in plain sight."""
            ours, theirs = changed[name], _changed(mended.devices[name], device)
            if (cause_seen and not ours <= theirs) or (rival_seen and not theirs <= ours):
                return False
            return Topic.CONFIG in self.case.denials.get(name, ()) or printed(name) == _configuration(device)

        for rival in self.faults:
            # A setting in plain sight must be there with both faults or with neither.
            rival_seen = {name for name in rival.devices if self._is_plain(type(rival), name)}
            if not (cause_seen.issubset(rival.devices) and rival_seen.issubset(guilty)):
                continue
            try:
                network = rival.apply(mended)
            except (LookupError, ValueError, StopIteration, AssertionError):
                continue  # another fault of the task has removed what it would change
            if all(
                fits(
                    name, network.devices[name], cause_seen=name in cause_seen, rival_seen=name in rival_seen
                )
                for name in cause_seen | rival_seen
            ):
                yield rival, network

    def looks_the_same(self, number: int, rival: Fault, network: Network) -> bool:
        if network.devices == self.broken.network.devices:
            return True
        converged = self.faulted.converged(self.faulted.everything - {number}).after(network)
        if _symptom(converged.trace(self.faulted.flow)) != _symptom(self.broken.trace(self.faulted.flow)):
            return False
        then = Terminal(converged, self.case.denials)
        return all(
            self.now.output(*asked) == then.output(*asked) for asked in self._commands(rival, converged)
        )

    def _is_plain(self, variant: Variant, device: str) -> bool:
        denied = self.case.denials.get(device, ())
        in_state = variant.shown_by is not None and variant.shown_by not in denied
        return in_state or (variant.in_configuration and Topic.CONFIG not in denied)

    def _commands(self, rival: Fault, converged: ConvergedNetwork) -> Iterator[tuple[str, str]]:
        """Every permitted command on every device, those that are quick and likely to differ first."""
        devices = converged.network.devices

        def asked(names: Iterable[str], topics: Iterable[Topic]) -> Iterator[tuple[str, str]]:
            for name in dict.fromkeys(names):
                permitted = topics_of(devices[name]).intersection(topics) - {*self.case.denials.get(name, ())}
                yield from (
                    (name, line) for line in commands_for(converged, self.faulted.flow, name, permitted)
                )

        guilty = (
            name for number in self.case.numbers("cause") for name in devices_of(self.faulted.patches[number])
        )
        yield from asked((*guilty, *rival.devices), _QUICK)
        steps = self.case.truth.get("golden_solution_path", {}).get("steps", ())
        yield from ((way["device"], way["command"]) for step in steps for way in ways_of(step))
        yield from asked((*rival.devices, *(each.name for each in self.context.devices), *devices), Topic)


def _configuration(device: Device) -> str:
    return dialect_of(device.vendor).configuration(device)


def _changed(before: Device, after: Device) -> set[str]:
    """The interfaces, and the other parts of the configuration, that differ."""
    names = before.interfaces.keys() | after.interfaces.keys()
    ports = {name for name in names if before.interfaces.get(name) != after.interfaces.get(name)}
    return ports | {name for name in _SETTINGS if getattr(before, name) != getattr(after, name)}


def _symptom(trace: Trace) -> tuple[bool, ...]:
    """All that a ticket tells."""
    return trace.ok, trace.blocked, trace.outcome is Outcome.CONGESTED
