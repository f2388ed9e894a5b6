"""How soon the shell command shows its help, and the server its tools."""

import compileall
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from statistics import median

import brow_use

ROUNDS = 15
HELP_AT_MOST = 0.3
SERVER_AT_MOST = 1.3

_BROW_USE = (sys.executable, "-m", "brow_use")
_HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}


def run() -> list[str]:
    compileall.compile_dir(brow_use.__path__[0], quiet=1)  # As pip does, for all but an editable install.
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        jobs: list[Callable[[str], float]] = [_show_help, _list_tools, _import_mcp]
        # In turns, so that a change in the machine's load falls on all. The first round fills the caches.
        rounds = [[job(folder) for job in jobs] for _ in range(ROUNDS + 1)][1:]
    shown, listed, imported = (median(times) for times in zip(*rounds, strict=True))
    return [
        "| start | ms | against | ms | target | holds |",
        "|---" * 6 + "|",
        _row("`brow-use --help`", shown, "the server", listed, HELP_AT_MOST),
        _row("the server, until it has listed its tools", listed, "`import mcp`", imported, SERVER_AT_MOST),
        "",
        f"Each time is the median of {ROUNDS} fresh processes, from their start to their answer.",
    ]


def _row(what: str, ours: float, other: str, theirs: float, most: float) -> str:
    verdict = f"{'yes' if ours <= most * theirs else '**no**'}: {ours / theirs:.2f}"
    return f"| {what} | {ours * 1000:.0f} | {other} | {theirs * 1000:.0f} | at most {most} times | {verdict} |"


def _show_help(folder: str) -> float:
    began = time.perf_counter()
    subprocess.run([*_BROW_USE, "--help"], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


def _import_mcp(folder: str) -> float:
    """Without the interpreter's end, which the server's time does not have either."""
    began = time.perf_counter()
    command = [sys.executable, "-c", "import mcp; print(flush=True)"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        assert process.stdout
        assert process.stdout.readline()
        return time.perf_counter() - began


def _list_tools(folder: str) -> float:
    began = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen([*_BROW_USE, "serve"], cwd=folder, stdin=pipe, stdout=pipe, text=True) as server:
        assert server.stdout

        def send(**message: object) -> None:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        send(id=1, method="initialize", params=_HELLO)
        server.stdout.readline()
        send(method="notifications/initialized")
        send(id=2, method="tools/list")
        assert json.loads(server.stdout.readline())["result"]["tools"]
        return time.perf_counter() - began
