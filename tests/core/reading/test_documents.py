import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict

from nocbench.core.errors import InputError
from nocbench.core.limits import MAX_NESTING
from nocbench.core.reading import normalise_id, parse_json, read_json_lines, validate
from nocbench.core.reading.yaml_files import parse_yaml


class Port(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: str
    mtu: int


class Device(BaseModel):
    ports: list[Port]


def test_json_lines_keep_their_numbers(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"a": "x\u2028y"}\r\n\r\n[2]\r\n', encoding="utf-8-sig", newline="")
    assert list(read_json_lines(path)) == [(1, {"a": "x\u2028y"}), (3, [2])]
    path.write_text('1\n\n{"a": }\n')
    with pytest.raises(InputError, match="line 3, column 7"):
        list(read_json_lines(path))


@pytest.mark.parametrize("parse", [parse_json, lambda text: parse_yaml(text).data])
def test_nesting_is_limited_and_keys_are_unique(parse):
    assert parse("[" * MAX_NESTING + "]" * MAX_NESTING)
    for depth in (MAX_NESTING + 1, 200_000):
        with pytest.raises(InputError, match="nested deeper"):
            parse("[" * depth + "]" * depth)
    with pytest.raises(InputError, match="the key 'a'"):
        parse('[{"a": 1, "a": 2}]')


def test_aliases_are_limited():
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 10)]
    with pytest.raises(InputError, match="aliases stand for more"):
        parse_yaml("\n".join(["k0: &k0 x", *levels]))
    with pytest.raises(InputError, match="no finished value"):
        parse_yaml("&a [*a]")
    assert parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}").data["b"] == {"x": 1, "y": 3}


def test_values_that_engineers_write_stay_as_written():
    words = ["65000:10", "no", "on", "2026-01-02", "0010", "00:11:22:33:44:55", "10.0.0.1"]
    assert parse_yaml("".join(f"- {word}\n" for word in words)).data == words
    assert parse_yaml("[7, -1.5, 1.0e-3, true, null]").data == [7, -1.5, 0.001, True, None]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        (
            "mtu: big",
            r"d\.yaml, line 4, field ports\[1\]\.mtu: 'big' does not fit\. It should be a valid int",
        ),
        ("mut: 9", r"line 4, field ports\[1\]\.mut: there is no such field\. Did you mean 'mtu'"),
        ("", r"line 3, field ports\[1\]\.mtu: it is missing\. Add 'mtu'"),
        ("mtu: a: b", "line 4: not valid YAML"),
    ],
)
def test_a_yaml_error_has_file_line_field_and_cure(last, message):
    with pytest.raises(InputError, match=message):
        parse_yaml(f"ports:\n- {{name: a, mtu: 1}}\n- name: b\n  {last}\n", file="d.yaml").validate(Device)


def test_a_json_value_is_checked_at_its_place():
    with pytest.raises(InputError, match=r"t\.jsonl, line 9, field mtu: .*keys found: name"):
        validate(Port, {"name": "a"}, file="t.jsonl", place="line 9")


@given(st.lists(st.sampled_from([*"[]{}:,-&*a1\n \t\"'|?", "!!int ", "!!bool ", "<<", "\0", "\ud800"])))
def test_any_yaml_gives_a_document_or_an_input_error(pieces):
    try:
        assert parse_yaml("".join(pieces)).line_of(["a", 0]) >= 1
    except InputError as error:
        assert error.cure


def test_ids():
    assert {normalise_id(each) for each in (7, "7", 7.0, "7.0", " 7 ")} == {"7"}
    assert [normalise_id(each) for each in ("007", "1.10")] == ["007", "1.10"]
    for bad in (True, None, 7.5, " ", [7], float("nan")):
        with pytest.raises(InputError, match="not an id"):
            normalise_id(bad)
