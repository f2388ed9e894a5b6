"""Whether the explorer's cost grows in step with an app: 100 screens against 1,000, on a generated site."""

import json
import os
import subprocess
import sys
import tempfile
import time
from http.server import BaseHTTPRequestHandler

from benchmarks.serving import web_server

SIZES = (100, 1000)

# The command itself, which reports its own peak memory as it ends: the browser's is not ours.
_COMMAND = """
import atexit, resource, sys
from brow_use.cli.main import main
unit = 1 if sys.platform == "darwin" else 1024
atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit))
main()
"""


def run() -> list[str]:
    measured = [_explore(size) for size in SIZES]
    ratio = measured[1][1] / measured[0][1]
    return [
        "| Screens found | Seconds | Our process's peak, MB |",
        "|---|---|---|",
        *(f"| {found} | {seconds:.0f} | {peak / 1e6:.0f} |" for found, seconds, peak in measured),
        "",
        f"Ten times the screens cost {ratio:.1f} times as much. Targets: at most 12 times, and under 500 MB.",
    ]


def _word(number: int) -> str:
    """A name without digits, which the explorer would take for an id, and without "de", which begins commands."""
    return "".join("bfgklmnprt"[int(digit)] + "aeiou"[int(digit) % 5] for digit in f"{number:03}")


def _site(size: int) -> type[BaseHTTPRequestHandler]:
    """A tree of screens, each with the shared navigation, its own fields and table, and links to five more."""
    numbers = {f"/{_word(number)}": number for number in range(size)} | {"/": 0}

    def links(targets: range) -> str:
        return " ".join(f"<a href=/{_word(number)}>{_word(number)}</a>" for number in targets if number < size)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            number = numbers.get(self.path, 0)
            name = _word(number)
            rows = "".join(f"<tr><td>{name} {row}<td>{row * number}" for row in range(20))
            page = f"""<!doctype html><title>{name}</title><link rel=icon href=data:,><nav>{links(range(1, 6))}</nav>
                <main><h1>{name}</h1><label>Owner of the {name}s <input></label>
        <p>{links(range(5 * number + 1, 5 * number + 6))}
                <table><tr><th>{name}name<th>{name}sum{rows}</table></main>"""
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.encode())

        def log_message(self, *_: object) -> None:
            pass

    return Handler


def _explore(size: int) -> tuple[int, float, int]:
    with web_server(_site(size)) as url, tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", _COMMAND, "explore", url, "--max-steps", str(2 * size), "--json"]
        began = time.perf_counter()
        env = os.environ | {"BROW_USE_HOME": f"{folder}/home"}
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)
        summary, peak = done.stdout.splitlines()
        return json.loads(summary)["pagesVisited"], time.perf_counter() - began, int(peak)
