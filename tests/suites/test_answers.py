import pytest

from nocbench.core.errors import InputError
from nocbench.suites.answers import read_answers
from tests.support.toy_kind import ToySuite, toy_task

SUITE = ToySuite([toy_task(1, metadata={"scenario_id": "abc"}), toy_task(2)])


def read(tmp_path, name, text, suite=SUITE, lang=None):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_answers(tmp_path / name, suite, lang)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'id,answer\n1,"x\ny"\n'),
        ("a.csv", 'ID,Track A,Track B\nabc,,"x\ny"\n'),
        ("a.tsv", 'task\tprediction\n1.0\t"x\ny"\n'),
        ("a.json", '[{"id": 1, "answer": ["x", "y"]}]'),
        ("a.json", '{"1": "x\\ny"}'),
        ("a.jsonl", '{"Task": "1", "prediction": "x\\ny"}\n\n'),
    ],
)
def test_each_shape_and_a_task_with_no_row(tmp_path, name, text):
    episodes = read(tmp_path, name, text).episodes(SUITE.tasks)
    assert [(done.status, done.answer) for _, done in episodes] == [("answered", "x\ny"), ("no_answer", "")]


def test_unknown_and_repeated_ids_are_reported(tmp_path):
    answers = read(tmp_path, "a.csv", "id,answer\n1,first\n9,x\nabc,second\n")
    assert answers.by_task == {("1", "en"): "first"}
    assert "unknown ids, left out: '9' (line 3)" in answers.warnings[0]
    assert "first row counts: 'abc' (line 4)" in answers.warnings[1]


def test_a_task_in_two_languages_needs_the_language(tmp_path):
    suite = ToySuite([toy_task(1), toy_task(1, lang="ar")])
    assert read(tmp_path, "a.csv", "id,lang,answer\n1,Ar,x\n", suite).by_task == {("1", "ar"): "x"}
    assert read(tmp_path, "a.csv", "id,answer\n1,x\n", suite, "ar").by_task == {("1", "ar"): "x"}
    with pytest.raises(InputError, match="--lang"):
        read(tmp_path, "a.csv", "id,answer\n1,x\n", suite)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", "number,reply\n1,x\n", "line 1: the header is missing"),
        ("a.csv", "id,answer\n", "no answers"),
        ("a.csv", "id,answer\n7,x\n", "no id is a task of toy: '7' (line 2)"),
        ("a.csv", "id,answer\n,x\n", "line 2: '' is not an id"),
        ("a.json", "7", "neither a list nor an object"),
        ("a.json", '[{"id": 1, "reply": "x"}]', "item 1: there is no answer; the keys found: id, reply"),
        ("a.jsonl", '{"id": 1, "answer": "x"}\n{"id": 2, "answer": {}}', "line 2: the answer is not text"),
    ],
)
def test_a_malformed_file_is_named_with_its_place_and_cure(tmp_path, name, text, words):
    with pytest.raises(InputError) as refused:
        read(tmp_path, name, text)
    assert words in str(refused.value)
    assert refused.value.file.endswith(name)
    assert refused.value.cure
