import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nocbench.core.errors import InputError
from nocbench.core.reading import read_table

COLUMNS = {"id": ["id", "task"], "answer": ["answer", "Track B"], "lang": ["lang"]}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "answers.csv"

    def read(text):
        path.write_text(text, encoding="utf-8", newline="")
        return read_table(path, COLUMNS, optional=["lang"])

    return read


@pytest.mark.parametrize("separator", ",;\t")
def test_a_title_blank_rows_and_odd_headers_are_taken(read, separator):
    text = 'Results, week 3; final\r\n\r\n ID |Track A|track_b\r\n7||"a;b,c\r\nd"\r\n||\r\n8\r\n'
    table = read(text.replace("|", separator))
    assert table.headers == {"id": "ID", "answer": "track_b"}
    assert [(row.line, row.cells) for row in table.rows] == [
        (4, {"id": "7", "answer": "a;b,c\nd"}),
        (7, {"id": "8", "answer": ""}),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,task,answer\n1,2,x", "line 1: the columns 'id' and 'task' could each be the id"),
        ("id;answer\n1;R1;GE1;shutdown", "line 2: the row has 4 cells.*semicolons"),
        ('id,answer\n1,"open\n2,x', "line 2: a double quote is never closed"),
        ("id,result\n1,x", "nearest row has 'id', 'result'.*answer or Track B"),
        ("\n\n", "no table"),
    ],
)
def test_ambiguity_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.lists(st.text('a ,;\t"\nخ'), max_size=5), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_comes_back(read, answers, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("id", "answer"), *enumerate(answers)])
    assert [row.cells["answer"] for row in read(text.getvalue()).rows] == [each.strip() for each in answers]
