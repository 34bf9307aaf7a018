"""The manual is true: its examples run, and the commands and files that it names exist."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.compatibility.surface import commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```([\w ]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
RELEASE = "66f7af3"
RELEASED_EXAMPLES = "architecture captures evaluating import ip networks play radio repair reports training"


def blocks(page, *languages):
    """(language, line, code) in the page's order."""
    text = page.read_text(encoding="utf-8")
    return [
        (found[1], text.count("\n", 0, found.start(2)) + 1, found[2])
        for found in BLOCK.finditer(text)
        if not languages or found[1] in languages
    ]


def run_examples(page):
    """The Python blocks of one page share their names."""
    names = {"__name__": "__main__"}
    for language, line, code in blocks(page, "sh", "python"):
        print(f"--- {page.name}, line {line}", flush=True)
        if language == "sh":
            subprocess.run(["bash", "-euo", "pipefail", "-c", code], check=True)
        else:
            exec(compile("\n" * (line - 1) + code, page, "exec"), names)


def examples_of(page, folder):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return subprocess.run(
        [sys.executable, "-P", __file__, page],
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONPATH": str(ROOT), "NOCBENCH_CACHE": str(folder / ".cache")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=600,
    )


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.mark.slow
@each([page for page in PAGES if blocks(page, "sh", "python")])
def test_the_examples_run(page, tmp_path):
    done = examples_of(page, tmp_path)
    assert done.returncode == 0, done.stdout[-4000:]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The manual of the last release, which users' programs follow."""
    folder = tmp_path_factory.mktemp("released")
    archive = ["git", "archive", "-o", folder / "manual.tar", RELEASE, "README.md", "docs"]
    if subprocess.run(archive, cwd=ROOT, capture_output=True).returncode:
        pytest.skip(f"needs a git clone that has commit {RELEASE}")
    shutil.unpack_archive(folder / "manual.tar", folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("name", ["README.md", *(f"docs/{each}.md" for each in RELEASED_EXAMPLES.split())])
def test_the_last_releases_examples_still_run(name, released, tmp_path):
    assert blocks(released / name, "sh", "python")
    done = examples_of(released / name, tmp_path)
    assert done.returncode == 0, done.stdout[-4000:]


def test_the_last_releases_commands_and_flags_still_exist(released):
    for page in released.rglob("*.md"):
        test_the_commands_and_flags_in_every_block_exist(page)


@pytest.mark.slow
@pytest.mark.parametrize("block", ["sh\nfalse | cat\ntrue", "python\nassert not open('made').read()"])
def test_a_failing_example_is_noticed(block, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```sh\necho x > made\n```\n\n```{block}\n```\n", encoding="utf-8")
    done = examples_of(page, tmp_path)
    assert done.returncode == 1 and "page.md, line 6" in done.stdout


@each(PAGES)
def test_the_commands_and_flags_in_every_block_exist(page):
    known = commands()
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE)
    for language, _, code in blocks(page):
        assert language not in ("", "bash", "py"), "Mark a block sh or python to run it, or console or text."
        for line in code.replace("\\\n", " ").splitlines():
            program, *words = re.split(r" [#|&]", line.removeprefix("$ "))[0].split() or [""]
            if program == "make":
                assert words[0] in targets, line
            elif program == "nocbench" and language in ("sh", "console"):
                name = next((name for name in (" ".join(words[:2]), words[0]) if name in known), None)
                assert name, line
                flags = {flag for each in known[name].params for flag in (*each.opts, *each.secondary_opts)}
                assert {word for word in words if word.startswith("--")} <= flags, line


@each(PAGES)
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


if __name__ == "__main__":
    run_examples(Path(sys.argv[1]))
