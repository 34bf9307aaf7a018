from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nocbench.transports.terminal import Terminal, split_keys


def type_in(terminal, *packets):
    return "".join(terminal.press(key) for packet in packets for key in split_keys(packet))


def commands(episode):
    return [call.arguments["command"] for call in episode.answer("done").calls]


@pytest.mark.parametrize(
    "line",
    [
        *("", "screen-length 0 temporary", "scr 0 t", "screen-length disable", "screen-width 256\\ny\\n\\n"),
        *("undo screen-length disable", "terminal width 511", "term len 0", "terminal no monitor", "enable"),
    ],
)
def test_setting_up_the_terminal_is_not_a_call(lab, line):
    episode = lab.start("1")
    assert type_in(Terminal(episode, episode.console, "CE1"), f"{line}\r", "\n") == f"{line}\n<CE1>"
    assert commands(episode) == []


def test_line_editing_and_logging_out(lab):
    episode = lab.start("1")
    terminal = Terminal(episode, episode.console, "CE1")
    shown = type_in(terminal, "junk\x03more\x15disp\tclocx\x7f\x1b[Ak\r\n")
    assert shown.endswith("display clocx\b \bk\nclock of task 1\n<CE1>")
    assert type_in(terminal, "quit\n") == "quit\n" and terminal.logged_out
    assert commands(episode) == ["display clock"]


@pytest.mark.parametrize(("user", "configuring"), [("<R1>", "[~R1]"), ("R1#", "R1(config-if)#")])
def test_in_configuration_mode_quit_goes_to_the_device(user, configuring):
    prompts = [user, configuring]

    def call(tool, device, command):
        prompts.pop()
        return ""

    terminal = Terminal(
        SimpleNamespace(call=call), SimpleNamespace(device_prompt=lambda _: prompts[-1]), "R1"
    )
    assert type_in(terminal, "quit\n") == f"quit\n{user}" and not terminal.logged_out
    type_in(terminal, "quit\n")
    assert terminal.logged_out


@given(st.text("dis cl?|\t\r\n\x1b[A\x7f\x03\0é", max_size=30))
def test_any_keys_leave_a_working_prompt(lab, keys):
    episode = lab.start("1")
    terminal = Terminal(episode, episode.console, "CE1")
    assert type_in(terminal, keys, "\x03display clock\n").endswith("\nclock of task 1\n<CE1>")
