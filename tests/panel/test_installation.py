"""`brow-use panel`, and the host that it registers."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from brow_use.bridge.pairing import EXTENSION_ID
from brow_use.panel import installation, variables
from tests.panel.native_client import Conversation, NativeClient, png


@pytest.fixture
def installed(cli, tmp_path):
    """For a user with Chromium and a `claude` that cannot start."""
    (tmp_path / "config" / "chromium").mkdir(parents=True)
    claude = tmp_path / "bin" / "claude"
    claude.parent.mkdir()
    claude.write_text("#!/bin/sh\necho 'Not logged in' >&2\nexit 1\n")
    claude.chmod(0o755)
    places = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path / "config"), "PATH": str(claude.parent)}
    return cli.json("panel", "install", ANTHROPIC_API_KEY="a-key-of-theirs", **places)


def test_install_admits_our_extension_alone_and_uninstall_undoes_it(installed, cli, folder, home, tmp_path):
    [manifest] = map(Path, installed["manifests"])
    host = json.loads(manifest.read_text())
    assert manifest.name == f"{host['name']}.json"
    assert host["allowed_origins"] == [f"chrome-extension://{EXTENSION_ID}/"]
    assert (installed["workspace"], installed["agents"]) == (str(folder), {"claude": str(tmp_path / "bin/claude")})
    assert "a-key-of-theirs" not in (home / "panel/installation.json").read_text()
    cli("panel", "uninstall")
    assert not manifest.exists()
    assert not Path(host["path"]).exists()


async def test_a_missing_and_a_signed_out_cli_each_get_their_remedy(installed):
    with NativeClient(Path(installed["manifests"][0]), {}) as host:
        remedies = {"codex": "npm install -g @openai/codex", "claude": "Run `claude auth login`"}
        for agent, remedy in remedies.items():
            chat = Conversation(host, agent)
            text = "A long message. " * 80_000  # More than Chrome takes at once.
            await chat.send(text, images=[png()])
            await chat.idle()
            assert remedy in (await chat.entries("notice"))[0]["text"]
            assert await chat.states() == [(text, "waiting")]


def test_proxies_and_providers_are_recorded_but_nothing_that_holds_or_needs_a_key():
    kept = {"https_proxy": "http://proxy.test:3128", "NO_PROXY": "localhost", "CLAUDE_CODE_USE_BEDROCK": "1"}
    kept |= {"AWS_PROFILE": "work", "OPENAI_BASE_URL": "https://models.test/v1", "PATH": "/opt/node@22/bin"}
    named = {"HTTP_PROXY": "http://anna:secret@proxy.test", "ANTHROPIC_BASE_URL": "https://gateway.test"}
    shell = kept | named | {"ANTHROPIC_AUTH_TOKEN": "secret", "AWS_SECRET_ACCESS_KEY": "secret"}
    assert (variables.to_record(shell), variables.left_out(shell)) == (kept, list(named))


def test_brave_on_macos_gets_its_manifest_in_chromes_folder(folder, tmp_path, monkeypatch):
    support = tmp_path / "Library/Application Support"
    for browser in ("Chromium", "BraveSoftware/Brave-Browser"):
        (support / browser).mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(installation, "sys", SimpleNamespace(platform="darwin", executable="python"))
    folders = [path.parent.parent for path in installation.install(folder).manifests]
    assert folders == [support / "Chromium", support / "Google/Chrome"]


def test_the_launcher_for_windows_sets_its_code_page_before_it_names_a_path(folder, home, monkeypatch):
    monkeypatch.setattr(installation, "sys", SimpleNamespace(platform="win32", executable=r"C:\Jürgen 100%\py.exe"))
    monkeypatch.setattr(installation, "_register", lambda _: None)
    installation.install(folder)
    _, code_page, _, start = (home / "panel/host.bat").read_text(encoding="utf-8").splitlines()
    assert code_page.endswith('chcp.com" 65001 <nul >nul')
    assert start.startswith(r'"C:\Jürgen 100%%\py.exe" ')
