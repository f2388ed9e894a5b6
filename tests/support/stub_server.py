"""A tiny MCP server in the place of `brow-use serve`, for tests that are about Claude Code and not about our tools."""

import os
import shlex
import sys
from pathlib import Path

_NODE_TOOLS = Path(__file__).resolve().parents[2] / "node_modules" / ".bin"


def stub_on_path(folder: Path, *, working: bool = True) -> dict[str, str]:
    """Puts a `brow-use` command in `folder`. Returns a PATH that finds it first, and Claude Code too."""
    folder.mkdir(exist_ok=True)
    command = folder / "brow-use"
    action = f"exec {shlex.join([sys.executable, '-P', __file__])}" if working else "exit 1"
    command.write_text(f"#!/bin/sh\n{action}\n")
    command.chmod(0o755)
    return {"PATH": os.pathsep.join([str(folder), str(_NODE_TOOLS), os.environ["PATH"]])}


def _serve() -> None:
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("bu")

    @server.tool(structured_output=False)
    def health_check(echo: str = "ready") -> str:
        return f"stub: {echo}"

    @server.tool(structured_output=False)
    def permit() -> str:
        return "permitted"

    server.run()


if __name__ == "__main__":
    _serve()
