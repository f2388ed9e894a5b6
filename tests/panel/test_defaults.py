"""`panel config` on files as people save them. tests/agents has it with the real CLIs."""

import json
import shlex
import stat
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brow_use.model.errors import BrowUseError, DamagedFileError, NotFoundError, RefusedError, UsageError
from brow_use.panel.defaults import jsonc
from brow_use.panel.defaults.changes import Defaults
from brow_use.panel.defaults.settings_file import SettingsFile

KEY = "sk-a-key-of-theirs"
FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/config.toml",
    "opencode": ".config/opencode/opencode.json",
    "pi": ".pi/agent/settings.json",
}
BEFORE = {
    "claude": f'{{\n\t"env": {{"ANTHROPIC_API_KEY": "{KEY}"}},\n\t"model": "opus",\n\t"language": "日本語"\n}}\n',
    "codex": f'# Mine\nmodel   = "old"  # cheap\n\n# At work\n[model_providers.work]\nmodel = "x"\ntoken = "{KEY}"\n',
    "opencode": f'{{\n  // "model": "a/b"\n  "model": "p/old", /* {KEY} */\n  "url": "http://x//y", // last\n}}\n',
    "pi": f'{{"apiKey":"{KEY}","defaultProvider":"q","defaultModel":"old"}}',
}
AFTER = {
    "claude": f'{{\n\t"env": {{"ANTHROPIC_API_KEY": "{KEY}"}},\n\t"model": "p/new",\n\t"language": "日本語",\n'
    '\t"modelSettings": {\n\t\t"p/new": {\n\t\t\t"effortLevel": "high"\n\t\t}\n\t}\n}\n',
    "codex": 'model_reasoning_effort = "high"\n' + BEFORE["codex"].replace('"old"', '"p/new"'),
    "opencode": f'{{\n  // "model": "a/b"\n  "model": "p/new", /* {KEY} */\n  "url": "http://x//y", // last\n'
    '  "agent": {\n    "build": {\n      "model": "p/new",\n      "variant": "high"\n    }\n  },\n}\n',
    "pi": f'{{"apiKey":"{KEY}","defaultProvider":"p","defaultModel":"new", "defaultThinkingLevel": "high"}}',
}
SAVED = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}
each_agent = pytest.mark.parametrize("agent", FILES)


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "user"))
    return tmp_path / "user"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def defaults(agent, **environment):
    return Defaults(agent, environment, {"": "claude-opus-9", "opus": "claude-opus-9"})


def change(agent, model="p/new", effort="high", **environment):
    theirs = defaults(agent, **environment)
    return theirs.apply(model, effort, theirs.plan(model, effort).plan)


@each_agent
@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_only_the_defaults_change_and_restore_gives_the_same_bytes_back(agent, saved, user, home):
    path = write(user / FILES[agent], saved(BEFORE[agent]))
    planned = defaults(agent).plan("p/new", "high")
    assert path.read_bytes() == saved(BEFORE[agent])
    assert not home.exists()
    applied = defaults(agent).apply("p/new", "high", planned.plan)
    assert path.read_bytes() == saved(AFTER[agent])
    assert (applied.model, applied.effort, applied.diff) == ("p/new", "high", planned.diff)
    stored = (home / "panel/defaults.json").read_text()
    restored = defaults(agent).restore()
    assert path.read_bytes() == saved(BEFORE[agent])
    assert (applied.can_restore, restored.can_restore) == (True, False)
    assert KEY not in f"{planned} {applied} {restored} {stored}"


@each_agent
@pytest.mark.parametrize("content", [None, "", " \n"])
def test_a_missing_or_empty_file_has_no_defaults_and_takes_some(agent, content, user):
    path = user / FILES[agent]
    if content is not None:
        write(path, content)
    shown = defaults(agent).show()
    assert (shown.file, shown.model, shown.effort) == (path, "", "")
    applied = change(agent)
    assert (applied.model, applied.effort) == ("p/new", "high")
    assert content is not None or stat.S_IMODE(path.stat().st_mode) == 0o600
    assert defaults(agent).restore().model == ""
    assert path.exists() == (content is not None)


def test_a_linked_dotfile_stays_a_link_with_its_mode_and_a_read_only_one_is_refused(user):
    real, link = write(user / "dotfiles/codex.toml", BEFORE["codex"]), write(user / FILES["codex"], "")
    link.unlink()
    link.symlink_to("../dotfiles/codex.toml")
    real.chmod(0o444)
    with pytest.raises(RefusedError, match="is read-only"):
        change("codex")
    assert (real.read_text(), defaults("codex").show().can_restore) == (BEFORE["codex"], False)
    real.chmod(0o640)
    change("codex")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, AFTER["codex"], 0o640)


@pytest.mark.parametrize(
    ("agent", "content", "cause"),
    [
        ("claude", f'{{"key": "{KEY}", // Claude Code drops the whole file\n}}', "not valid JSON at line 1, column 31"),
        ("claude", f'{{"model": {{"key": "{KEY}"}}}}', "model is not a string"),
        ("claude", f'{{"modelSettings": "{KEY}"}}', "modelSettings is not an object"),
        ("codex", f'["{KEY}"]\n["{KEY}"]\n', "not valid TOML at line 2"),
        ("opencode", f'/* a\n */ {{"key": {KEY}}}', "not valid JSONC at line 2, column 13"),
        ("opencode", '{"agent": null}', "agent is not an object"),
        ("pi", f'["{KEY}"]', "its content is not an object"),
        ("pi", BEFORE["pi"].encode("utf-16"), "not saved as UTF-8"),
    ],
)
def test_a_damaged_file_is_named_and_never_quoted(agent, content, cause, user):
    write(user / FILES[agent], content)
    with pytest.raises(DamagedFileError, match=cause) as raised:
        defaults(agent).plan("p/new", "high")
    assert KEY not in str(raised.value)


def test_a_plan_holds_for_its_own_values_and_an_unchanged_file_only(user):
    path = write(user / FILES["codex"], BEFORE["codex"])
    plan = defaults("codex").plan("new", "").plan
    with pytest.raises(RefusedError, match="for other values"):
        defaults("codex").apply("other", "", plan)
    write(path, edited := BEFORE["codex"] + "# One more\n")
    with pytest.raises(RefusedError, match="has changed since the plan"):
        defaults("codex").apply("new", "", plan)
    assert path.read_text() == edited
    assert defaults("codex").plan("old", "").plan == ""


def test_a_write_that_does_not_last_is_reported(monkeypatch):
    monkeypatch.setattr(SettingsFile, "save", lambda file: write(file.path, 'model = "theirs"\n'))
    with pytest.raises(BrowUseError, match="another program changed it"):
        change("codex")


def test_restore_keeps_later_edits_and_never_parts_a_model_from_its_provider(user):
    path = write(user / FILES["pi"], BEFORE["pi"])
    change("pi")
    write(path, json.dumps(json.loads(path.read_text()) | {"defaultModel": "theirs", "theme": "dark"}, indent=2))
    assert "Kept, because it was edited since: defaultModel." in defaults("pi").restore().notes
    kept = {"apiKey": KEY, "defaultProvider": "p", "defaultModel": "theirs", "theme": "dark"}
    assert path.read_text() == json.dumps(kept, indent=2)


def test_each_restore_goes_one_change_back(user):
    path = write(user / FILES["codex"], BEFORE["codex"])
    change("codex", "first", "")
    change("pi")
    change("codex", "second", "low")
    assert [defaults("codex").restore().model for _ in range(2)] == ["first", "old"]
    assert tomllib.loads(path.read_text()) == tomllib.loads(BEFORE["codex"])
    with pytest.raises(NotFoundError, match="no change to Codex's defaults"):
        defaults("codex").restore()


@pytest.mark.parametrize(
    ("agent", "content", "model", "diff"),
    [
        ("claude", {}, "", ['+ modelSettings.claude-opus-9.effortLevel = "high"']),
        ("claude", {"model": "opus[1m]"}, "", ['+ modelSettings.claude-opus-9.effortLevel = "high"']),
        (
            "pi",
            {"defaultProvider": "p", "defaultModel": "a/b", "modelThinkingLevels": {"p/a/b": "low"}},
            "p/a/b",
            ['- modelThinkingLevels.p/a/b = "low"', '+ modelThinkingLevels.p/a/b = "high"'],
        ),
        (
            "opencode",
            {"default_agent": "mine", "agent": {"mine": {"model": "p/a"}}},
            "p/b",
            [
                '+ model = "p/b"',
                '- agent.mine.model = "p/a"',
                '+ agent.mine.model = "p/b"',
                '+ agent.mine.variant = "high"',
            ],
        ),
    ],
)
def test_a_value_goes_where_nothing_in_the_file_outranks_it(agent, content, model, diff, user):
    write(user / FILES[agent], json.dumps(content))
    assert change(agent, model).diff == diff


@pytest.mark.parametrize(
    ("agent", "variable", "value", "name"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "moved", "moved/settings.json"),
        ("codex", "CODEX_HOME", "moved", "moved/config.toml"),
        ("opencode", "XDG_CONFIG_HOME", "moved", "moved/opencode/opencode.jsonc"),
        ("opencode", "OPENCODE_CONFIG", "mine.json", "mine.json"),
        ("opencode", "OPENCODE_CONFIG_DIR", "moved", "moved/opencode.json"),
        ("pi", "PI_CODING_AGENT_DIR", "moved", "moved/settings.json"),
    ],
)
def test_a_variable_moves_the_file(agent, variable, value, name, user):
    usual, moved = write(user / FILES[agent], BEFORE[agent]), write(user / name, BEFORE[agent])
    change(agent, **{variable: str(user / value)})
    assert (usual.read_text(), moved.read_text()) == (BEFORE[agent], AFTER[agent])


def test_opencodes_files_are_read_together_and_the_last_is_changed(user):
    write(user / FILES["opencode"], '{"model": "p/old"}')
    last = write(user / f"{FILES['opencode']}c", "{}")
    applied = change("opencode", "")
    assert (applied.file, applied.model, applied.effort) == (last, "p/old", "high")


def test_what_outranks_the_defaults_is_named_without_its_value(user):
    write(user / FILES["claude"], json.dumps({"env": {"ANTHROPIC_MODEL": KEY}}))
    assert defaults("claude", CLAUDE_CODE_EFFORT_LEVEL="max").show().notes == [
        f"The variable {name} is set, and may outrank these defaults."
        for name in ("ANTHROPIC_MODEL", "CLAUDE_CODE_EFFORT_LEVEL")
    ]


@pytest.mark.parametrize(
    ("agent", "model", "effort", "words"),
    [
        ("codex", "", " ", "nothing to change"),
        ("codex", 'a"\nb', "", "has a character that no model has"),
        ("claude", "", "max", "Choose one of: low, medium, high, xhigh"),
        ("pi", "sonnet", "", "provider/model"),
        ("opencode", "", "high", "only with a model"),
    ],
)
def test_a_value_that_the_cli_would_drop_is_refused(agent, model, effort, words):
    with pytest.raises(UsageError, match=words):
        defaults(agent).plan(model, effort)


def test_a_plan_prints_the_command_that_applies_it(cli, user):
    path = write(user / FILES["codex"], BEFORE["codex"])
    moved = "CLAUDE_CONFIG_DIR CODEX_HOME XDG_CONFIG_HOME OPENCODE_CONFIG OPENCODE_CONFIG_DIR PI_CODING_AGENT_DIR"
    shell = dict.fromkeys([*moved.split(), "PATH"], "") | {"HOME": str(user)}
    lines = cli("panel", "config", "plan", "codex", "--model", "new[1m]", **shell).stdout.splitlines()
    assert lines[:3] == [f"--- {path}", '- model = "old"', '+ model = "new[1m]"']
    assert "A running chat is not affected" in cli(*shlex.split(lines[-1])[1:], **shell).stdout
    claude, codex, *_ = cli.json("panel", "config", "show", **shell)["agents"]
    assert "Claude Code was not found" in claude["problem"]
    assert codex["model"] == "new[1m]"
    assert "Read back: model old, effort not set." in cli("panel", "config", "restore", "codex", **shell).stdout


_GAPS = st.sampled_from(["", " ", "\n  ", ' /* "a": }, */ ', " // }, \n", "\r\n\t"])
_NAMES = st.sampled_from(["x", "y//", 'q"/*', "é"])


@st.composite
def objects(draw, depth=0):
    values = st.sampled_from(["1e3", '",}"', "[1, {},]", "null", '"\\\\"'])
    members = [(json.dumps(name), draw(values)) for name in draw(st.lists(_NAMES, max_size=3))]
    if depth < 2 and draw(st.booleans()):
        members.insert(draw(st.integers(0, len(members))), ('"a"', draw(objects(depth + 1))))
    parts = ["".join(draw(_GAPS) + part for part in (name, ":", value, "")) for name, value in members]
    return "{" + ",".join(parts) + ("," if parts and draw(st.booleans()) else "") + draw(_GAPS) + "}"


@given(objects())
def test_any_layout_of_jsonc_keeps_its_values_and_comments(text):
    def pruned(value):
        inner = {name: pruned(each) if name == "a" else each for name, each in value.items()}
        return {name: each for name, each in inner.items() if each != {}}

    wanted = jsonc.loads(text)
    wanted.setdefault("a", {}).setdefault("a", {})["k"] = "v"
    added = jsonc.changed(text, ("a", "a", "k"), "v")
    assert jsonc.loads(added) == wanted
    removed = jsonc.changed(added, ("a", "a", "k"), None)
    assert pruned(jsonc.loads(removed)) == pruned(jsonc.loads(text))
    for comment in ('/* "a": }, */', "// }, \n"):
        assert text.count(comment) == added.count(comment) == removed.count(comment)
