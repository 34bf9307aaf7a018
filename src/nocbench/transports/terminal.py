"""A device's command line: echo, line editing, the prompt, and the commands that only set up a terminal."""

import os
import re
from collections.abc import Sequence

from nocbench.core.episode import Episode
from nocbench.core.errors import EpisodeClosedError
from nocbench.core.limits import MAX_COMMAND_CHARS
from nocbench.core.tools import Console

# What netmiko, scrapli, NAPALM and Ansible send on login, in full or abbreviated. They are answered here, so
# that they count neither as the agent's calls nor as evidence.
_TERMINAL_SETUP = re.compile(
    r"""
      scr[a-z]*(-l[a-z]*)? \s+ (\d+(\s+t[a-z]*)? | d[a-z]*)
    | scr[a-z]*-w[a-z]* (\s.*)?
    | undo \s+ (scr[a-z-]*(\s+[td][a-z]*)? | ter[a-z]*\s+[a-z]+)
    | mmi-mode \s+ enable
    | ter(m|mi|min|mina|minal)? \s+ ((l[a-z]*|w[a-z]*)\s+\d+ | no\s+[a-z]+)
    | en(a|ab|abl|able)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LOGOUT = re.compile(r"q(u|ui|uit)?|exi|exit|logout", re.IGNORECASE)
_KEYS = re.compile(r"\x1b(?:\[[0-9;]*[A-Za-z~]|O.)|\r[\n\0]?|[\x00-\x1f\x7f]|[^\x00-\x1f\x7f]+")
_ERASE = "\b \b"


def split_keys(typed: str) -> Sequence[str]:
    """Control keys one by one, and the runs of text between them."""
    return _KEYS.findall(typed)


class Terminal:
    def __init__(self, episode: Episode, console: Console, device: str) -> None:
        self._episode, self._console, self._device = episode, console, device
        self._line = self._last_key = ""
        self.logged_out = False

    @property
    def prompt(self) -> str:
        return self._console.device_prompt(self._device)

    def press(self, key: str) -> str:
        """What the device prints in answer to one of `split_keys`."""
        after_return, self._last_key = self._last_key == "\r", key
        if key == "\n" and after_return:  # one line ending that came in two packets
            return ""
        if key[0] in "\r\n":
            line, self._line = self._line, ""
            output = self.run(line)
            return f"\n{output}{'' if self.logged_out else self.prompt}"
        if key in ("\x7f", "\b"):
            return self._erase(1)
        if key == "\x15":  # Ctrl-U
            return self._erase(len(self._line))
        if key == "\x03":  # Ctrl-C
            self._line = ""
            return f"\n{self.prompt}"
        if key == "\x04" and not self._line:  # Ctrl-D
            self.logged_out = True
            return "\n"
        if key == "\t":
            return self._type(self._completion())
        return "" if key[0] < " " else self._type(key)

    def run(self, line: str) -> str:
        """A line's output: empty, or ending in a newline."""
        command = line.strip()
        if not command or _TERMINAL_SETUP.fullmatch(command):
            return ""
        if _LOGOUT.fullmatch(command) and not self._configuring():
            self.logged_out = True
            return ""
        try:
            output = self._episode.call("run_command", device=self._device, command=line)
        except EpisodeClosedError as ending:
            output, self.logged_out = str(ending), True
        return output if not output or output.endswith("\n") else f"{output}\n"

    def _configuring(self) -> bool:
        prompt = self.prompt.rstrip()
        return prompt.endswith(("]", ")#"))

    def _type(self, text: str) -> str:
        # One character past the limit is kept, so that the device refuses the line instead of running a part.
        text = text[: MAX_COMMAND_CHARS + 1 - len(self._line)]
        self._line += text
        return text

    def _erase(self, count: int) -> str:
        count = min(count, len(self._line))
        self._line = self._line[: len(self._line) - count]
        return _ERASE * count

    def _completion(self) -> str:
        begun = self._line.rpartition(" ")[2]
        words = list(self._console.completions(self._device, self._line))
        common = os.path.commonprefix(words)  # noqa: RUF071 (words, not paths)
        return common[len(begun) :] + (" " if len(words) == 1 else "")
