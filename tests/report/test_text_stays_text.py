import csv
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from nocbench.cli import main
from nocbench.report.tables import Column, Line, Table, Value, as_latex
from tests.support.stored_runs import HOSTILE, calls, report, shutdown_task, store


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    tasks = [
        shutdown_task(
            n,
            f"{n}{HOSTILE}",
            id=f"{HOSTILE}{n}",
            metadata={"data_labels": {"rca_categories": [f"{HOSTILE}{n}"]}},
        )
        for n in range(3)
    ]
    episodes = [{"answer": HOSTILE + "\ud800", "calls": calls(1, HOSTILE)}] * 3
    return report(folder / "site", store(folder / "=run", HOSTILE, tasks, episodes, options={"a": HOSTILE}))


def tags_and_text(markup):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(markup)
    return tags, "".join(texts)


@pytest.mark.parametrize("page", ["index.html", "analysis-rca.html"])
def test_pages(site, page):
    tags, text = tags_and_text((site / page).read_text())
    assert "<img src=x onerror=alert(1)>\\x1b[31m" in text and "\u202e" not in text
    assert not [tag for tag, attributes in tags if tag == "img" or "onerror" in attributes]


def test_figures(site):
    for name in ("rca-accuracy-by-category", "rca-leaderboard"):
        picture = ElementTree.parse(site / "figures" / f"{name}.svg").getroot()
        assert "=1+1;@x</script>" in "".join(picture.itertext())


def test_markdown(site):
    rendered = MarkdownIt("commonmark").enable("table").render((site / "tables" / "runs.md").read_text())
    tags, text = tags_and_text(rendered)
    assert {tag for tag, _ in tags} == {"table", "thead", "tbody", "tr", "th", "td"}
    assert "<img src=x onerror=alert(1)>\\x1b[31m$\\input{x}$|[a](b)" in text


def test_latex():
    table = Table([Column("Agent")], [Line([Value("[x]\\input{a}_50% & $b^^5c\n#")])])
    assert (
        r"{[}x{]}\textbackslash{}input\{a\}\_50\% \& \$b\textasciicircum{}\textasciicircum{}5c \# \\"
        in as_latex(table)
    )


@pytest.mark.parametrize("separator", ",;")
def test_spreadsheets(site, tmp_path, separator):
    for form in ("csv", "submission"):
        assert (
            main(
                [
                    "export",
                    str(site.parent / "=run"),
                    "--format",
                    form,
                    "--out",
                    str(tmp_path / f"{form}.csv"),
                ]
            )
            == 0
        )
    for path in (*site.glob("tables/*.csv"), *tmp_path.glob("*.csv")):
        text = path.read_text(encoding="utf-8-sig")
        cells = [cell for row in csv.reader(text.splitlines(), delimiter=separator) for cell in row]
        assert "1+1" in text or "Agent" not in text
        assert "\x1b" not in text and not [cell for cell in cells if re.match(r"\s*[=@+]", cell)]


def test_the_terminal(site, capsys):
    assert main(["score", str(site.parent / "=run"), "--by", "category"]) == 0
    printed = capsys.readouterr().out
    assert printed.count("\\x1b[31m") == 4 and "\x1b" not in printed
