"""The devices' command lines, each command asked once, and the notes of what was seen."""

from functools import lru_cache

from nocbench.core.kind import View
from nocbench.network.commands.errors import DENIAL
from nocbench.network.commands.syntax import Command, parse, spell
from nocbench.network.commands.topics import Topic


class Console:
    def __init__(self, view: View) -> None:
        self._view = view
        rows = (line.rpartition(" ") for line in view.call("list_devices").splitlines())
        self.vendors = {name: vendor for name, _, vendor in rows if name}
        self._outputs: dict[tuple[str, str], str] = {}
        self._usage: dict[str, str] = {}
        self._notes: dict[str, None] = {}

    @property
    def notes(self) -> list[str]:
        return list(self._notes)

    def note(self, line: str) -> None:
        self._notes[line] = None

    def keep_notes(self, count: int) -> None:
        self._notes = dict.fromkeys(self.notes[:count])

    def takes(self, device: str, topic: Topic, **arguments: object) -> bool:
        """Whether the device's list of commands has one with the same keywords, or another spelling of it."""
        command = self._spelled(device, topic, arguments)
        if device not in self._usage:
            self._usage[device] = self._view.call("list_commands", device=device)
        return _is_listed(self.vendors[device], self._usage[device], command)

    def show(self, device: str, topic: Topic, **arguments: object) -> str | None:
        """None if it is refused; empty if the device has no such command."""
        command = self._spelled(device, topic, arguments)
        if not command:
            return ""
        if (device, command) not in self._outputs:
            self._outputs[device, command] = self._view.call("run_command", device=device, command=command)
        output = self._outputs[device, command]
        if output.startswith(DENIAL):
            self.note(f"{device} refuses `{command}`.")
            return None
        return "" if "'^'" in output[:400] else output

    def seen(self, device: str, topic: Topic) -> str:
        """Nothing if it has not been asked."""
        asked = (device, self._spelled(device, topic, {})) in self._outputs
        return (asked and self.show(device, topic)) or ""

    def text(self, device: str, topic: Topic, **arguments: object) -> str:
        """Nothing where the device lacks the command or refuses it."""
        return (self.takes(device, topic, **arguments) and self.show(device, topic, **arguments)) or ""

    def _spelled(self, device: str, topic: Topic, arguments: dict[str, object]) -> str:
        try:
            return spell(self.vendors[device], topic, **{k: v for k, v in arguments.items() if v != ""})
        except (ValueError, KeyError):
            return ""


@lru_cache(maxsize=4096)
def _is_listed(vendor: str, usage: str, command: str) -> bool:
    words = [word for word in command.split()[:3] if not word[-1].isdigit()]
    if words and any(all(word in line for word in words) for line in usage.splitlines()):
        return True
    return command in _captured(vendor, usage)


@lru_cache(maxsize=256)
def _captured(vendor: str, usage: str) -> frozenset[str]:
    """A recording lists its commands as they were typed: `ip route` for `ip route show`."""
    parsed = (parse(vendor, line) for line in usage.splitlines())
    return frozenset(each.canonical for each in parsed if isinstance(each, Command))
