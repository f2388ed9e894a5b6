"""Playbooks as people write and save them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from brow_use.model.errors import BrowUseError
from brow_use.playbook import model
from brow_use.playbook.checking import check
from brow_use.playbook.reading import parse_playbook, read_playbook
from brow_use.playbook.template import Scope, literal
from brow_use.playbook.writing import save_repairs, yaml_of

FIND = """name: find-machine
base_url: http://127.0.0.1:8000
vars: {query: Bagger für Köln}
steps:
  - {action: navigate, url: /machines}
  - {action: fill, selector: "input[name=q]", value: "{query}"}
  - {action: key, key: Enter}
  - {action: fetch, url: /api/sites, output: sites}
  - action: for_each
    var: site
    items: sites
    steps:
      - {action: fetch, url: "/api/sites/{site[id]}", expect_status: [200, 404]}
"""
SEEDED = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def checked(text, **given):
    source = parse_playbook(text, "p.yaml")
    check(source, given)
    return source.playbook


def complaint(text, **given):
    with pytest.raises(BrowUseError) as raised:
        checked(text, **given)
    return str(raised.value)


def fill(lines):
    return f"vars: {{query: x}}\nsteps:\n  - action: fill\n    {lines}\n"


@pytest.mark.parametrize(
    "saved",
    [
        FIND.encode("utf-8-sig"),
        FIND.replace("\n", "\r\n").encode(),
        FIND.replace("\n", "\r").encode(),
        FIND.encode("utf-16"),
        f"\ufeff{FIND}".encode("utf-16-be"),
        f"---\n{FIND}...\n".encode(),
        FIND.rstrip().encode(),
    ],
)
def test_a_file_is_read_however_an_editor_saved_it(tmp_path, saved):
    (tmp_path / "p.yaml").write_bytes(saved)
    playbook = read_playbook(tmp_path / "p.yaml").playbook
    assert playbook.vars == {"query": "Bagger für Köln"}
    assert [step.action for step in model.all_steps(playbook.steps)][-2:] == ["for_each", "fetch"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_saved_repair_keeps_the_encoding_its_mark_and_the_line_endings(tmp_path, encoding):
    text = "\ufeff# März\r\nsteps:\r\n  - {action: click, selector: old, was: {role: link}}\r\n"
    path = tmp_path / "p.yaml"
    path.write_bytes(text.encode(encoding))
    source = read_playbook(path)
    step = source.playbook.steps[0]
    save_repairs(source, path, [(step.model_copy(update={"selector": "new"}), ("selector", "was"))])
    assert path.read_bytes() == text.replace("old", "new").encode(encoding)


def test_a_file_in_a_code_page_names_the_cause(tmp_path):
    (tmp_path / "p.yaml").write_bytes(FIND.encode("cp1252"))
    with pytest.raises(BrowUseError, match="line 3: it is not saved as UTF-8"):
        read_playbook(tmp_path / "p.yaml")


@pytest.mark.parametrize(
    "written", ["007", "no", "1.10", "1e3", "0x1F", "12:30", "2026-03-01", "null", "{query}", "[a]"]
)
def test_a_value_is_the_text_that_was_written(written):
    assert checked(fill(f"selector: a\n    value: {written}")).steps[0].value == written
    if written[0] not in "{[n" or written == "no":
        scope = Scope(checked(f"vars:\n  v: {written}\nsteps: [{{action: wait, ms: 1}}]").vars)
        assert scope.fill("{v}") == written


def test_flags_lists_anchors_and_bare_variables():
    playbook = checked("""stop_on_failure: no
vars: {ids: [1, 007]}
steps:
  - &get {action: fetch, url: /a, expect_status: 404, headers: {X-Id: 007}}
  - {<<: *get, url: /b}
  - {action: for_each, var: id, items: {ids}, steps: [{action: select, selector: a, value: {id}}]}
""")
    assert (playbook.stop_on_failure, playbook.vars) == (False, {"ids": [1, "007"]})
    assert (playbook.steps[1].url, playbook.steps[1].expect_status) == ("/b", [404])
    assert playbook.steps[0].headers == {"X-Id": "007"}
    assert playbook.steps[2].steps[0].value == ["{id}"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FIND.replace("action: key", "action: press"), "line 7: there is no action `press`. Did you mean `key`?"),
        (FIND.replace("expect_status", "expectStatus"), "line 13: `fetch` has no field `expectStatus`. Did you mean"),
        (FIND.replace("{query}", "{qery}"), "line 6: there is no variable `qery`. Did you mean `query`?"),
        (FIND.replace("items: sites", "items: query"), "line 11: `items` must be a list"),
        (FIND + "  - {action: navigate, url: '/{site[id]}'}", "line 14: there is no variable `site`"),
        (FIND.replace("{query}", "{secret:NOPE}"), "line 6: the secret NOPE is not set. Set BROW_USE_SECRET_NOPE"),
        (FIND.replace("name:", "nmae:"), "line 1: a playbook has no field `nmae`"),
        (FIND.replace(", url: /machines", ""), "line 5: `navigate` needs `url`"),
        (FIND.replace('"/api/sites/{site[id]}"', "/api/sites/{site[id]}"), "line 13: a value with `{`"),
        (FIND.replace("    var", "\tvar"), "line 10: it has a tab"),
        (FIND + "---\n" + FIND, "line 15: a second document"),
        ("version: 2\n" + FIND, "line 1: version 2 is of a later brow-use"),
        (fill("selector: #name\n    value: a"), "line 4: `selector` is empty, since `#` begins a comment"),
        (fill("selector: form #name\n    value: a"), "line 4: `selector` ends at ` #`"),
        (fill("selector: a\n    value: {query} now"), "line 5: a value with `{`"),
        (fill("selector: a\n    value: “x”"), "line 5: `value` is in curly quotes"),
        (fill("selector: a\n    value: Re: x"), "line 5: a value with `: ` in it must be in quotes"),
        (fill('selector: a\n    value: "C:\\Users"'), "line 5: a backslash inside double quotes"),
        (fill('selector: "a\n    value: b'), "line 4: a quote is never closed"),
        (fill("selector: a\n    value: b\n    action: click"), "line 6: `action` stands twice, first on line 3"),
        (fill("selector: a\n    value: b\n    timeout: 5s"), "line 6: `timeout` must be a valid integer"),
        (fill("selector: a\n    value: !!python/object/apply:os.system [x]"), "line 5: a value that begins with `!`"),
        ("steps:\n  - {action: fill, selector: a, value: Oslo, Norway}", "A value with a comma must be in quotes"),
        ("- {action: wait, ms: 1}", "must stand under `steps:`"),
        (f"```yaml\n{FIND}```", "line 1: it begins with a Markdown code fence"),
        (FIND.replace("name: ", "name:\xa0"), "line 1: it has a no-break space"),
        ("# nothing yet", "the file is empty"),
        ("steps: " + "[" * 5000, "nested more than 40 levels"),
        ("x" * 1_000_001, "larger than the 1,000,000 bytes"),
        (
            "vars:\n  a0: &a0 [x]\n"
            + "".join(f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
            + "steps: [{action: wait, ms: 1}]",
            "more than 200,000 values",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_what_is_wrong_is_named_with_its_line(text, message):
    assert message in complaint(text)


def test_all_flaws_are_told_at_once_and_a_misspelt_override_is_one():
    lines = complaint(FIND.replace("action: key", "action: x").replace("url: /machines", "uri: /")).splitlines()
    assert [line.split(":")[0] for line in lines] == ["p.yaml, line 5", "p.yaml, line 7", "Nothing was run."]
    assert "has no variable `querry`. Did you mean `query`?" in complaint(FIND, querry="x")


@SEEDED
@given(
    st.text(st.sampled_from("{}[]#:,'\"\\ \n\t\x85\u2028!&*-no07é😀") | st.characters(min_codepoint=1, codec="utf-8"))
)
def test_any_text_is_written_and_read_back(text):
    step = model.FillStep(selector="a", value=literal(text))
    written = yaml_of(model.Playbook(vars={"v": text}, steps=[step]))
    playbook = checked(written)
    assert Scope({}).fill(playbook.steps[0].value) == text
    assert playbook.vars == YAML(typ="safe").load(written)["vars"] == {"v": text}


@SEEDED
@given(st.integers(0, len(FIND)), st.integers(0, 12), st.text("{}[]#:,'\"\\ \n\t-&*!|>?%a1", max_size=3))
def test_any_slip_of_the_hand_gives_a_playbook_or_a_message_with_a_line(at, cut, typed):
    try:
        assert checked(FIND[:at] + typed + FIND[at + cut :]).steps
    except BrowUseError as error:
        assert str(error).startswith("p.yaml, line ")
