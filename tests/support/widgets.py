"""Puts the real widget libraries of tests/widgets/package.json on a test's pages."""

import hashlib
import json
import mimetypes
import subprocess
from functools import cache
from pathlib import Path

from tests.support.site import Answer

NODE_MODULES = Path(__file__).resolve().parents[1] / "widgets" / "node_modules"
ANT_DESIGN = (
    "react/umd/react.production.min.js",
    "react-dom/umd/react-dom.production.min.js",
    "dayjs/dayjs.min.js",
    "antd/dist/antd.min.js",
)
SAVE = """<button id=save onclick=save()>Save</button>
<script>var form = {}; function save() { fetch('/save', {method: 'POST', body: JSON.stringify(form)}) }</script>"""
"""A button that sends the global `form` to the server, where `saved` finds it."""


def saved(site):
    return [json.loads(request.body) for request in site.received if request.path == "/save"]


def fields(values):
    """The argument of `fill_form` for values by their targets."""
    return [{"target": target, "value": value} for target, value in values.items()]


def library_tags(site, *files):
    """The tags that load these files of npm packages. The site then serves all packages under /lib/."""
    assert NODE_MODULES.exists(), "The widget libraries are not installed. `make test` installs them."
    site.fallback = _library_file
    return "".join(
        f"<link rel=stylesheet href=/lib/{file}>" if file.endswith(".css") else f"<script src=/lib/{file}></script>"
        for file in files
    )


def bundle_tag(site, source):
    """The tag that loads this JSX together with what it imports."""
    path = f"/bundle-{hashlib.sha256(source.encode()).hexdigest()[:8]}.js"
    site[path] = Answer(_bundled(source), content_type="text/javascript; charset=utf-8")
    return f"<script src={path}></script>"


def _library_file(request):
    file = NODE_MODULES / request.path.removeprefix("/lib/")
    if not request.path.startswith("/lib/") or not file.is_file():
        return None
    return Answer(file.read_bytes(), content_type=f"{mimetypes.guess_type(file)[0]}; charset=utf-8")


@cache
def _bundled(source):
    options = [
        "--bundle",
        "--minify",
        "--loader=jsx",
        "--log-level=error",
        '--define:process.env.NODE_ENV="production"',
    ]
    command = [NODE_MODULES / ".bin" / "esbuild", *options]
    return subprocess.run(
        command, input=source.encode(), cwd=NODE_MODULES.parent, stdout=subprocess.PIPE, check=True
    ).stdout
