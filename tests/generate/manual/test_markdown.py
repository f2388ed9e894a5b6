import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from brow_use.generate.manual.markdown import anchors, bold, escape, mermaid_label, slug
from brow_use.text.labels import one_line

PIECES = [*"\\`*_[]()<>|~#!&;:-+=.1 a\n\"'", "&amp;", "<b>", "](javascript:x)", "http://x.test", "1. ", "---"]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip)
parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def contents(markdown):
    """Of the last line of text, as (type, content) pairs."""
    inline = [token for token in parser.parse(markdown) if token.type == "inline"][-1]
    return [(child.type, child.content) for child in inline.children if child.content or child.type != "text"]


@given(texts)
def test_text_stays_text_wherever_it_stands(text):
    expected = [("text", one_line(text))]
    for place in ("{}", "> {}", "## {}", "| a |\n| - |\n| {} |"):
        assert contents(place.format(escape(text))) == expected
    assert contents(f"[{escape(text)}](a.md)") == [("link_open", ""), *expected, ("link_close", "")]
    assert contents(f"select {bold(text)}.")[1:-1] == [
        ("strong_open", ""),
        ("text", one_line(text, 80)),
        ("strong_close", ""),
    ]


@given(texts)
def test_a_mermaid_label_has_nothing_that_could_end_it(text):
    label = mermaid_label(text)
    assert re.fullmatch(r"([a-zA-Z\d ,.'/…-]|#\d+;)+", label)
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == one_line(text, 60)


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["उपयोगकर्ता जोड़ें", "เพิ่มผู้ใช้"], ["उपयोगकर्ता-जोड़ें", "เพิ่มผู้ใช้"]),
        (["Area (m²) & user_id", "Größe — 一覧"], ["area-m--user_id", "größe--一覧"]),
        (["Users", "Users", "Users 1"], ["users", "users-1", "users-1-1"]),
    ],
)
def test_anchors_are_those_that_github_slugger_gives(headings, expected):
    assert anchors(headings) == expected


def test_a_file_name_keeps_the_vowels_of_its_words():
    assert slug("उपयोगकर्ता जोड़ें ❤️", "x") == "उपयोगकर्ता-जोड़ें"
