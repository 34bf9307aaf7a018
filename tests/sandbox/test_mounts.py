import os

import pytest

from nocbench.sandbox.mounts import allow_list, installation


@pytest.fixture
def make(tmp_path):
    def make(name, text="", link=None):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if link:
            path.symlink_to(link)
        else:
            path.write_text(text)
            path.chmod(0o755)
        return path

    return make


def mounted(tmp_path, wanted, withheld=()):
    mounts = allow_list(wanted, withheld).items()
    return {
        str(path.relative_to(tmp_path)): to and str(to) for path, to in mounts if tmp_path in path.parents
    }


def test_an_npm_program_brings_its_tree_and_its_interpreter(tmp_path, make, monkeypatch):
    monkeypatch.setenv("PATH", str(make("nvm/bin/node").parent))
    make("nvm/lib/node_modules/tool/cli.js", "#!/usr/bin/env node\n")
    make("nvm/notes")
    program = make("nvm/bin/tool", link="../lib/node_modules/tool/cli.js")
    expected = {"nvm/bin/node": None, "nvm/bin/tool": os.readlink(program), "nvm/lib/node_modules": None}
    assert mounted(tmp_path, installation(program)) == expected


def test_a_virtual_environment_comes_without_its_copy_of_this_package(tmp_path, make):
    make("python/lib/python3.12/os.py")
    python = make("venv/bin/python", link=make("python/bin/python3.12"))
    for name in (
        "pyvenv.cfg",
        "lib/python3.12/site-packages/other.py",
        "lib/python3.12/site-packages/nocbench/data",
    ):
        make(f"venv/{name}")
    assert set(mounted(tmp_path, installation(make("venv/bin/agent", f"#!{python}\n")))) == {
        *("python/bin/python3.12", "python/lib"),
        *("venv/bin", "venv/pyvenv.cfg", "venv/lib/python3.12/site-packages/other.py"),
    }


def test_what_is_withheld_stays_out_even_if_it_is_asked_for(tmp_path, make):
    tasks = make("project/suite/tasks.jsonl")
    make("project/agent.py")
    wanted = [tmp_path / "project", tasks, make("shortcut", link=tasks)]
    assert mounted(tmp_path, wanted, [tasks.parent]) == {"project/agent.py": None, "shortcut": str(tasks)}
