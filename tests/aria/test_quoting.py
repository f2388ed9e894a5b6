import re

from hypothesis import given, settings
from hypothesis import strategies as st

from brow_use.aria.quoting import defuse, plain, quoted

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
texts = st.lists(st.sampled_from([*'@e1<>/"\\ \n\r\u200b\u202e\x00', "page", "PAGE", "button "]), max_size=9).map(
    "".join
)


@quick
@given(texts)
def test_no_form_of_a_text_holds_a_ref_or_a_fence(text):
    for safe in (defuse(text), plain(text), quoted(text), quoted(text, 4)):
        assert not re.search(r"@e\d|<\s*/?\s*page\s*>", safe, re.IGNORECASE)


@quick
@given(texts)
def test_a_text_cannot_end_its_quotes_or_its_line(text):
    assert re.fullmatch(r'"(?:[^"\\\n\r]|\\.)*"', quoted(text))
    assert 'button "' not in plain(text)


def test_ordinary_text_is_left_alone():
    text = 'Mail ada@example.org about "size" < 3 — 漢字'
    assert plain(text) == text
