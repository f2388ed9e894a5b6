import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brow_use.generate.code.chain import NAME, Chain, Param, StringTemplate
from brow_use.generate.code.printer import PRINTERS
from brow_use.generate.code.words import pascal, words_of
from brow_use.generate.source.files import parse

HOSTILE = st.lists(
    st.sampled_from(["'", '"', "`", "${x}", "*/", '"""', "\\", "\n", "\u2028", "{", "\0", "@screen x", "é"])
)
TEXTS = st.text() | HOSTILE.map("".join)
FRAMES = {
    "ts": "/** {comment} */\nclass {cls} extends B {{\n  readonly {name} = {code};\n}}\n",
    "python": 'class {cls}:\n    """{comment} """\n\n    def __init__(self, page):\n        self.{name} = {code}\n',
}


@pytest.mark.parametrize("lang", PRINTERS)
@settings(max_examples=150, deadline=None, database=None, derandomize=True)
@given(text=TEXTS)
def test_any_text_is_read_back_as_it_was_written_and_gives_valid_names(lang, text):
    printer, words = PRINTERS[lang](), (*words_of(text), "button")
    chain = Chain().then("getByRole", "button", name=text, exact=True)
    code = FRAMES[lang].format(
        comment=printer.comment(text), cls=pascal(words), name=printer.name(words), code=printer.value(chain)
    )
    [found] = parse(code, lang).classes
    assert [member.value.chain for member in found.members] == [chain]
    assert found.marker == ""


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Größe ändern", "GrosseAndern"),
        ("2FA code", "Code2fa"),
        ("保存", "保存"),
        ("<", "Previous"),
        ("🎉 Don't!", "Dont"),
    ],
)
def test_names_come_from_the_words_of_any_language(text, name):
    assert pascal(words_of(text)) == name


def test_an_argument_is_put_into_a_text_that_holds_the_parameter():
    chain = Chain().then("getByText", StringTemplate(("Edit ", NAME)))
    assert chain.given("Oak") == Chain().then("getByText", "Edit Oak")
    numbered = chain.given(StringTemplate(("No. ", Param("id"))))
    assert PRINTERS["ts"]().value(numbered) == "page.getByText(`Edit No. ${id}`)"
