import json
import lzma
from pathlib import Path

import pytest

import nocbench
from nocbench.core.errors import InputError
from nocbench.core.suite_file import (
    SuiteFile,
    is_suite_file,
    read_built_in,
    read_suite_file,
    write_suite_file,
)
from nocbench.suites.load import load_suite

ONE, OTHER = SuiteFile("toy", 1, {"tasks": ["خلية"] * 500}), SuiteFile("toy", 1, {"tasks": []})


@pytest.mark.parametrize("name", ["suite.json", "new/suite.json.xz"])
def test_another_suite_is_overwritten_only_when_asked(tmp_path, name):
    path = tmp_path / name
    write_suite_file(path, ONE)
    write_suite_file(path, ONE)
    with pytest.raises(InputError, match="holds another suite"):
        write_suite_file(path, OTHER)
    assert read_suite_file(path) == ONE
    write_suite_file(path, OTHER, replace=True)
    assert read_suite_file(path) == OTHER


@pytest.mark.parametrize("content", [b"notes", b'{"suite": 1}', lzma.compress(b"a backup"), b""])
def test_any_other_file_is_never_overwritten(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match="not a generated suite"):
        write_suite_file(tmp_path / "file", ONE, replace=True)
    assert (tmp_path / "file").read_bytes() == content


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_the_same_suite(tmp_path, encoding):
    text = json.dumps(dict(reversed(json.loads(ONE.text()).items())), indent=4)
    (tmp_path / "suite.json").write_text(text, encoding=encoding, newline="\r\n")
    assert is_suite_file(tmp_path / "suite.json")
    assert read_suite_file(tmp_path / "suite.json").digest() == ONE.digest()


def test_a_cut_archive_and_an_unknown_generator_are_explained(tmp_path):
    path = tmp_path / "suite.json.xz"
    write_suite_file(path, ONE)
    with pytest.raises(InputError, match="no generator 'toy'"):
        load_suite(path)
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(InputError, match="damaged or cut short"):
        load_suite(path)


@pytest.mark.parametrize(
    "name", ["repair", *(pytest.param(name, marks=pytest.mark.slow) for name in ("ip", "ran"))]
)
def test_a_built_in_file_reads_the_same_without_the_checks(name):
    [path] = Path(nocbench.__file__).parent.glob(f"tasks/*/data/{name}.json.xz")
    quick, checked = read_built_in(path), read_suite_file(path)
    assert (quick, quick.digest()) == (checked, checked.digest())
