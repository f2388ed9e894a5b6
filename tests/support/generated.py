"""Compiles and runs generated code with the real tools, and makes small apps to generate it from."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from brow_use.browser.executable import find_browser
from brow_use.generate.page_objects.generation import generate_page_objects
from brow_use.model.control import Facts
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.made_run import heading, link, made_run

NODE_MODULES = Path(__file__).resolve().parents[2] / "node_modules"

MENU = [("Home", "/"), ("Orders", "/orders"), ("Help", "/help")]


def run(folder, *command, **env):
    done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def node_tool(folder, tool, *arguments, **env):
    if not (folder / "node_modules").exists():
        (folder / "node_modules").symlink_to(NODE_MODULES, target_is_directory=True)
    # Playwright's 30 s for a test are too few beside another worker of ours. Each `expect` keeps its own limit.
    is_timed = tool == "playwright" and not any(argument.startswith("--timeout") for argument in arguments)
    arguments += ("--timeout=90000",) if is_timed and arguments[0] == "test" else ()
    return run(folder, NODE_MODULES / ".bin" / tool, *arguments, **env)


def compile_typescript(folder):
    files = [str(path) for path in (folder / "output").rglob("*.ts")]
    options = ["--strict", "--noEmit", "--noUnusedLocals", "--skipLibCheck", "--target", "es2022", "--ignoreConfig"]
    node_tool(folder, "tsc", *options, "--module", "preserve", *files)


def run_python(folder, *arguments, **env):
    return run(folder, sys.executable, *arguments, **env)


def live_environment(url, password):
    # Playwright's runners take the headless shell by default, in which a new context costs much less.
    browser = shutil.which("chromium-headless-shell") or find_browser()
    return {"BASE_URL": url, "BROW_USE_SECRET_PASSWORD": password, "BROW_USE_BROWSER": browser}


def button(name, **facts):
    return Node(role="button", name=name, facts=Facts(**facts))


def field(name, role="textbox", input_type="text"):
    return Node(role=role, name=name, input_type=input_type, facts=Facts(form="form-1", submits="post"))


def table(*names):
    def row(*cells, role="cell"):
        return Node(role="row", repeated=True, children=[Node(role=role, children=[cell]) for cell in cells])

    rows = [row(link(name, "/orders/7"), link("Edit", "/orders/7/edit")) for name in names]
    return Node(role="table", name="Orders", children=[row("Order", "Actions", role="columnheader"), *rows])


def shop(folder, session_id="explore-1", *, edit=None, orders=("Valve", "Pump"), help_page=True):
    """A run of a small app. `edit` is what its edit page holds."""
    edit = [field("Name"), button("Save", form="form-1", submits="post")] if edit is None else edit
    pages = {
        "/": ("Home", [heading("Home")]),
        "/orders": ("Orders", [heading("Orders"), button("Export"), table(*orders)]),
        "/orders/7": ("Order", [heading("Order"), button("Print")]),
        "/orders/7/edit": ("Edit order", [heading("Edit order"), *edit]),
    }
    if help_page:
        pages["/help"] = ("Help", [heading("Help"), button("Ask us")])
    return made_run(folder, pages, MENU if help_page else MENU[:2], session_id)


def generate(folder, session_id="latest", lang="ts", **options):
    return generate_page_objects(Workspace(folder), session_id, lang, **options)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text, text
    path.write_text(text.replace(old, new), "utf-8")
