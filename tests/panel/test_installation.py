"""`brow-use panel`, and the host that it registers."""

import json
from pathlib import Path

import pytest

from brow_use.bridge.pairing import EXTENSION_ID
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
