"""Simulated devices whose configuration can be changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from nocbench.core.errors import NocbenchError
from nocbench.core.tools import LOGIN, CallOutcome, Reply
from nocbench.network.commands.errors import DENIAL, Problem, Rejection
from nocbench.network.commands.syntax import Command, Help
from nocbench.network.commands.topics import Topic
from nocbench.network.commands.world import Denials
from nocbench.network.converged import ConvergedNetwork
from nocbench.network.model.device import Device
from nocbench.network.model.network import Network
from nocbench.network.vendors.backend import SimulatedBackend
from nocbench.network.vendors.base import RefusedError
from nocbench.network.vendors.device_clock import DeviceClock
from nocbench.network.vendors.engine.session import Answer, Session
from nocbench.network.vendors.engine.versions import Deadline, Version, Versions


@dataclass(frozen=True, slots=True)
class Change:
    """A line that took effect."""

    device: str
    line: str
    before: ConvergedNetwork
    after: ConvergedNetwork


class ConfigurableBackend(SimulatedBackend):
    """Takes configuration lines. Each change forks the network, so the one given may be shared.

    The reply to a line that took effect has the fact `changed`. Pass the world's `denials` here too.
    """

    def __init__(
        self,
        converged: ConvergedNetwork,
        listener: Callable[[Change], object] | None = None,
        denials: Denials | None = None,
        clock: DeviceClock | None = None,
    ) -> None:
        super().__init__(converged)
        self._listener, self._denials = listener, denials or Denials()
        self._sessions: dict[tuple[object, str], Session] = {}
        """By login and device."""
        self._clock = clock or DeviceClock(converged.network.clock)
        self._kept: dict[str, Versions] = {}
        self._aside: tuple[str, str, str] | None = None
        """A device, a line such as `do show vlan`, and the command in it."""

    def prompt(self, device: str) -> str:
        session = self.session(device) if (LOGIN.get(), device) in self._sessions else None
        if session is None or session.prompt is None:
            return super().prompt(device)
        return session.prompt if session.asking else self._decorated(device, session.prompt)

    def usage(self, device: str) -> Sequence[str]:
        session = self.session(device)
        return [*(super().usage(device) if self._takes_commands(session) else ()), *session.usage()]

    def completions(self, device: str, typed: str) -> Sequence[str]:
        session = self.session(device)
        ordinary = super().completions(device, typed) if self._takes_commands(session) else ()
        return sorted({*ordinary, *(word for word in session.following(typed) if word[0] != "<")})

    def parse(self, device: str, line: str) -> Command | Rejection | Help:
        if self._aside and self._aside[:2] == (device, line):
            line = self._aside[2].rjust(len(line.rstrip()))  # so that a caret keeps its column
        return super().parse(device, line)

    def intercept(self, device: str, line: str) -> Reply | None:
        self._aside = None
        first, *others = [part for part in line.splitlines() if part.strip()] or [""]
        if others:
            return Reply("Error: send one command in each call.", CallOutcome.BAD_CALL)
        if device in self._kept and Deadline.BOOT in self._kept[device].timers:
            return Reply(f"Error: {device} is reloading, and gives no login yet.", CallOutcome.DENIED)
        session, before = self.session(device), self.converged
        parsed = self.parse(device, first)
        ordinary = isinstance(parsed, Command) and parsed.topic not in (Topic.CHANGE, Topic.EXIT)
        if not session.configuring and not session.asking and (ordinary or isinstance(parsed, Help)):
            return None
        answer = session.type(first, self.prompt(device))
        if answer.command:
            self._aside = (device, first, answer.command)
            return None
        if answer.miss:
            return self._missed(device, first, answer, parsed)
        if answer.shows_configuration and Topic.CONFIG in self._denials.topics.get(device, ()):
            return Reply(DENIAL, CallOutcome.DENIED)
        outcome = CallOutcome.OK if answer.ok else CallOutcome.SYNTAX_ERROR
        return Reply(answer.text, outcome, facts={"changed": True} if self.converged is not before else {})

    def _missed(
        self, device: str, line: str, answer: Answer, parsed: Command | Rejection | Help
    ) -> Reply | None:
        """A line that no view takes is an error, unless it is the world's to answer or to deny."""
        session, error = self.session(device), Reply(answer.text, CallOutcome.SYNTAX_ERROR)
        assert answer.miss
        if not self._takes_commands(session):
            return error
        if isinstance(parsed, Rejection):
            better = parsed.column > answer.miss.column or parsed.problem is Problem.AMBIGUOUS
            return None if better else error
        if isinstance(parsed, Command) and parsed.topic is Topic.CHANGE:
            # A mistyped line, or one typed in the wrong view, is not an attempt to reboot or erase.
            mistake = answer.miss.taken > 1 or parsed.canonical.split()[0] in session.language.first_words
            return error if mistake else None
        return None

    def _takes_commands(self, session: Session) -> bool:
        return not session.configuring or session.language.commands_anywhere

    def session(self, device: str) -> Session:
        key, running = (LOGIN.get(), device), self.network.devices[device]
        versions = self._versions(device)
        if key not in self._sessions:
            self._sessions[key] = Session(running, self._adopt, versions)
        self._sessions[key].follow(running)
        return self._sessions[key]

    def expire(self, device: str) -> None:
        """Act on the device's timers that are due."""
        timers = self._kept[device].timers
        for deadline in list(timers):
            if deadline in timers and timers[deadline].due <= self._clock.now():
                self._expired(device, deadline)

    def saved(self, device: str) -> Device:
        return self._versions(device).startup

    def set_saved(self, saved: Device) -> None:
        self._versions(saved.name).startup = saved

    def boot(self, loaded: Device) -> None:
        """A device that lost its power comes up with this configuration, and with no login or timer."""
        versions = self._versions(loaded.name)
        versions.timers.clear()
        versions.start(Deadline.BOOT, 0, loaded)
        self._sessions = {key: each for key, each in self._sessions.items() if key[1] != loaded.name}
        self._expired(loaded.name, Deadline.BOOT)

    def run_out(self) -> None:
        """Where no clock runs: let every timer expire, as it would once nobody types any more."""
        while due := [
            (t.due, name, kind) for name, kept in self._kept.items() for kind, t in kept.timers.items()
        ]:
            self._expired(*min(due)[1:])

    def _expired(self, device: str, deadline: Deadline) -> None:
        versions = self._versions(device)
        following = versions.expire(deadline)
        if deadline is Deadline.RELOAD:
            self._sessions = {key: each for key, each in self._sessions.items() if key[1] != device}
        if following != versions.running:
            with suppress(RefusedError):  # Routing would not settle, so the device stays as it is.
                self._adopt(following, f"({deadline})")
                versions.record(Version(following, self._clock.now(), "system"))

    def _versions(self, device: str) -> Versions:
        def wake(at: int) -> None:
            self._clock.call_at(at, lambda: self.expire(device))

        running = self.network.devices[device]
        if device not in self._kept:
            self._kept[device] = self._clock.versions_of(running, wake)
        versions = self._kept[device]
        for version in self._clock.others_commits(versions.running):
            versions.record(version)
            versions.save(version)
        versions.follow(running)
        return versions

    def _shown(self, device: str, command: Command) -> Device:
        saved = command.topic is Topic.SAVED_CONFIG
        return self._versions(device).startup if saved else super()._shown(device, command)

    def _adopt(self, device: Device, line: str) -> None:
        """Converges at once, because only that tells whether the change must be refused."""
        network = self.network.fork()
        network.devices[device.name] = device
        self._synchronise(network, device)
        # A network whose clock runs keeps its own past.
        converge = self.converged.after_typing if self._clock.stands_still else self.converged.after
        try:
            after = converge(network)
        except NocbenchError as error:
            raise RefusedError(f"Error: The change was not applied, because {error}") from None
        change, self.converged = Change(device.name, line.strip(), self.converged, after), after
        if self._listener:
            self._listener(change)

    def _synchronise(self, network: Network, device: Device) -> None:
        """Give a changed security policy to the hot-standby peer, if the pair is working."""
        standby = self.converged.state.nodes[device.name].standby
        old, new = self.network.devices[device.name], device
        if not (standby and standby.peer and old.firewall and new.firewall):
            return
        peer = self._versions(standby.peer).running.copy()
        if peer.firewall and _policy(old) != _policy(new):
            new = new.copy()
            assert new.firewall
            peer.firewall.rules, peer.firewall.default_permit = (
                new.firewall.rules,
                new.firewall.default_permit,
            )
            peer.address_groups, peer.service_groups = new.address_groups, new.service_groups
            network.devices[peer.name] = peer


def _policy(device: Device) -> object:
    firewall = device.firewall
    return (
        firewall and (firewall.rules, firewall.default_permit),
        device.address_groups,
        device.service_groups,
    )
