import subprocess
import sys

import pytest

import nocbench
from nocbench.cli import main
from tests.compatibility.surface import commands, pinned_surface, surface


@pytest.fixture(scope="module")
def current():
    return surface()


def test_nothing_public_is_removed_or_renamed(current):
    gone = [line for line in pinned_surface() if line not in current]
    assert not gone, "Users rely on these. Put them back; a new name may stand beside the old."


def test_nothing_is_public_by_accident(current):
    pinned = pinned_surface()
    new = [line for line in current if line not in pinned]
    assert not new, "If these are to work for ever, add them with `make pins`."


def test_the_package_offers_only_its_public_names():
    assert sorted(dir(nocbench)) == sorted([*nocbench.__all__, "__version__"])


def test_importing_the_package_or_asking_for_help_loads_nothing_heavy():
    script = "import sys, nocbench.cli; nocbench.cli.main([]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert not {"openai", "anthropic", "mcp", "matplotlib", "scipy", "numpy"} & set(loaded.stdout.split())


@pytest.mark.parametrize("words", ["", "generate", "network", *commands()])
def test_help_shows_no_python_types(words, capsys):
    assert main([*words.split(), "--help"]) == 0
    page = capsys.readouterr().out
    assert "Usage" in page
    assert not [name for name in ("bool", "str", "int", "float", "Path", "list[") if f"<{name}" in page]


def test_every_argument_and_flag_is_explained():
    assert not [(name, each.name) for name, one in commands().items() for each in one.params if not each.help]


def test_wherever_tasks_are_selected_the_flags_are_the_same():
    for name, command in commands().items():
        flags = {flag for each in command.params for flag in each.opts}
        if {"--task", "--kind"} <= flags:
            assert {"--lang", "--limit"} <= flags, name
