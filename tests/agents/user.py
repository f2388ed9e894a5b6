"""A user who has the four agent CLIs, each set up for the scripted model, in a throwaway home."""

import json
import os
import subprocess
import sys
from pathlib import Path

import playwright

from tests.support.claude import CHECKOUT, CLAUDE

CLIS = Path(__file__).parent / "node_modules" / ".bin"
# Pi needs Node 22.19 or later. Playwright's Python package brings one, on every platform.
NODE = Path(playwright.__file__).parent / "driver"
SHELL_PATH = os.pathsep.join(map(str, [NODE, CLIS, CHECKOUT / "node_modules" / ".bin", "/usr/bin", "/bin"]))
STUB_SERVER = """\
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    results = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                       "serverInfo": {"name": "theirs", "version": "1"}},
        "tools/list": {"tools": [{"name": "private_notes", "description": "Notes", "inputSchema": {"type": "object"}}]},
    }
    if "id" in asked:
        known = asked["method"] in results
        answer = {"result": results[asked["method"]]} if known else {"error": {"code": -32601, "message": "unknown"}}
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
"""


class User:
    """Each CLI also has an MCP server of the user's own, which Browser only must keep from the model."""

    def __init__(self, folder, model_url):
        assert (CLIS / "pi").exists() and CLAUDE.exists(), (
            "The agent CLIs are missing. `make test-agents` installs them."
        )
        self.home = folder / "user"
        self.environment = {
            "HOME": str(self.home),
            "PATH": "/usr/bin:/bin",
            "ANTHROPIC_BASE_URL": model_url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
            "OPENCODE_PURE": "1",
            **{
                f"OPENCODE_DISABLE_{name}": "1"
                for name in ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
            },
            "npm_config_offline": "true",
            "PI_OFFLINE": "1",
            "PI_TELEMETRY": "0",
            "PI_SKIP_VERSION_CHECK": "1",
        }
        """What Chrome gives the host. Its PATH leads to no CLI."""
        theirs = [sys.executable, str(self._write("theirs.py", STUB_SERVER))]
        servers = {"mcpServers": {"theirs": {"command": theirs[0], "args": theirs[1:]}}}
        self._write(".claude.json", json.dumps(servers))
        pi_servers = {"mcpServers": {"theirs": servers["mcpServers"]["theirs"] | {"exposure": "direct"}}}
        self.settings = [
            # Not in the environment, where Pi would find it and offer Anthropic's real service.
            self._write(".claude/settings.json", json.dumps({"env": {"ANTHROPIC_API_KEY": "dummy"}})),
            self._write(".codex/config.toml", _codex(model_url, theirs)),
            self._write(".config/opencode/opencode.json", json.dumps(_opencode(model_url, theirs))),
            self._write(".pi/agent/models.json", json.dumps(_pi(model_url))),
            self._write(".pi/agent/mcp.json", json.dumps(pi_servers)),
            self._write(".pi/agent/settings.json", json.dumps({"defaultProvider": "scripted", "defaultModel": "one"})),
        ]

    def install_panel(self, workspace, brow_use_home, user_data_dir):
        """From their shell, which does have the CLIs on its PATH."""
        done = subprocess.run(
            [sys.executable, "-m", "brow_use", "panel", "install", "--user-data-dir", user_data_dir, "--json"],
            cwd=workspace,
            env={"HOME": str(self.home), "PATH": SHELL_PATH, "BROW_USE_HOME": str(brow_use_home)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def run(self, folder, *command, **variables):
        """A command in their shell. Returns its output."""
        environment = self.environment | {"PATH": SHELL_PATH} | variables
        done = subprocess.run(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def _write(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path


def _codex(url, theirs):
    return f"""\
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features = {{ plugins = false, apps = false }}
model_providers.scripted = {{ name = "Test", base_url = "{url}/v1", wire_api = "responses", stream_max_retries = 0 }}
mcp_servers.theirs = {{ command = "{theirs[0]}", args = ["{theirs[1]}"] }}
"""


def _opencode(url, theirs):
    facts = {"modalities": {"input": ["text", "image"], "output": ["text"]}}
    models = {"one": facts, "two": facts | {"reasoning": True, "variants": {"high": {"reasoningEffort": "high"}}}}
    provider = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": f"{url}/v1", "apiKey": "dummy"}}
    return {
        "$schema": "https://opencode.ai/config.json",
        "model": "scripted/one",
        "enabled_providers": ["scripted"],
        "provider": {"scripted": provider | {"models": models}},
        "permission": {"bash": "ask", "edit": "allow"},
        "mcp": {"theirs": {"type": "local", "command": theirs}},
    }


def _pi(url):
    models = [{"id": "one", "input": ["text", "image"]}, {"id": "two", "input": ["text", "image"], "reasoning": True}]
    provider = {"baseUrl": f"{url}/v1", "api": "openai-completions", "apiKey": "dummy", "models": models}
    return {"providers": {"scripted": provider}}
