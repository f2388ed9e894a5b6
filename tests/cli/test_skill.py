"""`brow-use install-skill`. With the real Claude Code CLI the model is scripted, which proves only the wiring."""

import pytest

from brow_use.daemon.verbs import VERBS
from tests.support.claude import run_claude
from tests.support.model_server import ToolCall


@pytest.fixture
def install(cli, tmp_path):
    user = {"HOME": str(tmp_path / "user"), "CLAUDE_CONFIG_DIR": str(tmp_path / "user/.claude")}
    return lambda *options, **more: cli("install-skill", *options, **user, **more)


def test_the_skill_has_each_verb_and_an_edited_one_is_kept(install, tmp_path):
    install()
    install()
    claude, codex = (tmp_path / f"user/{name}/skills/brow-use/SKILL.md" for name in (".claude", ".agents"))
    text = claude.read_text()
    assert text == codex.read_text() and len(text) < 5000
    assert [name for name in VERBS if f"- `{name}" not in text] == []
    assert "`--filter NAME=VALUE`" in text
    codex.write_text(text.replace("## Rules", "## Our rules"))
    assert "has been edited" in install(status=1).stderr
    assert "Our rules" in codex.read_text()
    install("--force")
    assert codex.read_text() == text


@pytest.mark.slow
def test_claude_code_may_use_the_browser_through_the_skill_and_must_ask_for_a_permit(
    shell_browser, install, site, folder, tmp_path
):
    site["/"] = "<h1>Users</h1><button onclick=\"fetch('/7', {method: 'DELETE'})\">Delete user</button>"
    install()
    commands = [f"browser open {site.url}", "permit text=Delete", "browser click text=Delete", "browser close"]
    script = [*(ToolCall("Bash", {"command": f"brow-use {words}"}) for words in commands), "Done."]
    run = run_claude(
        "/brow-use Look at the users",
        script,
        folder,
        home=tmp_path / "user",
        plugin_dir=None,
        must_connect=False,
        flags=["--permission-mode", "default"],
    )
    opened, _, clicked, closed = run.tool_results
    assert "brow-use data RESOURCE" in str(run.requests[0])
    assert 'button "Delete user"' in opened.text and "Refused" in clicked.text and "Closed" in closed.text
    assert run.denials == ["Bash"]
    assert [request for request in site.received if request.method == "DELETE"] == []
