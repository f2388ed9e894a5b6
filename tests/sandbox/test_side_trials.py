"""Bulk actions, the forms and buttons of a record's page, and what an app makes of a record in another list."""

import copy
import json
import re
from urllib.parse import parse_qsl

import pytest

from tests.support.generated import live_environment, run_python
from tests.support.shell import Shell
from tests.support.site import Answer, Site, html, redirect

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

MENU = "<a href=/tickets>Tickets</a> <a href=/releases>Releases</a> <a href=/tags>Tags</a>"
BULK = """<select name=action aria-label=Action><option>---<option value=delete>Delete selected tickets</select>
<button>Go</button>"""
IN_A_MENU = """<button type=button aria-haspopup=menu onclick="more.hidden = false">Actions</button>
<div role=menu id=more hidden><button role=menuitem formaction=/releases/purge>Delete all</button>
<button role=menuitem name=sure value=1>Delete selected</button></div>"""
TICKET = """<a href=/tickets/{key}/edit>Edit</a>
<form method=post action=/tickets/{key}/delete><button>Delete</button></form>
<form method=post action=/tickets/{key}/done><button>Mark as done</button></form>
<table><tr><th>State<td>{state}</table><p>{comment}</p>
<form method=post action=/tickets/{key}/comments><label>Comment <textarea name=comment></textarea></label>
<button>Add comment</button></form>"""


class Tracker:
    """A release can only be deleted by ticking it, and leaves a tag of its name, which nothing deletes."""

    def __init__(self, site, release_tools="<button name=sure value=1>Delete selected</button>"):
        self.tools = {"tickets": BULK, "releases": release_tools}
        self.data = {
            kind: {n: {"title": f"{word} {kind[:-1]}"} for n, word in enumerate(("First", "Second"), 1)}
            for kind in ("tickets", "releases", "tags")
        }
        self.broken, self._last_id = set(), 40
        site.fallback = self._answer

    def _answer(self, request):
        kind, key, verb = re.fullmatch(r"/(\w*)/?(\d*)/?(.*)", request.path).groups()
        if kind not in self.data:
            return None if kind else self._page("Tracker", "<p>Welcome.</p>")
        records, noun = self.data[kind], kind[:-1]
        if key and int(key) not in records:
            return None
        if request.method == "POST":
            return self._write(kind, int(key or 0), verb, dict(parse_qsl(request.body.decode())))
        record = records[int(key)] if key else {"title": ""}
        if verb:
            field = f"<label>Title <input name=title required value='{record['title']}'></label>"
            button = "Send" if kind == "tags" else "Save"
            return self._page(f"{verb.title()} {noun}", f"<form method=post>{field}<button>{button}</button></form>")
        if key:
            body = TICKET.format(**{"key": key, "state": "Open", "comment": ""} | record)
            return self._page(record["title"], body if kind == "tickets" else "<p>No more is known.</p>")
        rows = "".join(
            f"<tr><td><input type=checkbox name=ticked value={n} aria-label='Select {n}'>"
            f"<td><a href=/{kind}/{n}>{one['title']}</a><td>public"
            for n, one in records.items()
        )
        tools = self.tools.get(kind, "")
        table = (
            f"<form method=post>{tools}<table><thead><tr><th><th>Title<th>Access</thead><tbody>{rows}</table></form>"
        )
        return self._page(kind.title(), f"<a href=/{kind}/new>New {noun}</a>{table}")

    def _write(self, kind, key, verb, form):
        records = self.data[kind]
        if verb == "purge":
            records.clear()
            return redirect(f"/{kind}")
        if "ticked" in form and "sure" not in form:
            kept = f"<input type=hidden name=ticked value={form['ticked']}><input type=hidden name=sure value=1>"
            question = f"<p>Do you want to delete {records[int(form['ticked'])]['title']}?</p>"
            return self._page("Are you sure?", f"{question}<form method=post>{kept}<button>Yes</button></form>")
        if verb == "new" and not form:
            return Answer("<p role=alert class=error>A title is needed.</p>", 422)
        if (verb or "bulk") in self.broken:
            pass
        elif "ticked" in form or verb == "delete":
            del records[key or int(form["ticked"])]
        elif verb == "new":
            self._last_id += 1
            records[self._last_id] = form
            self.data["tags"] |= {self._last_id: form} if kind == "releases" else {}
        elif key:
            records[key] |= {"state": "Done"} if verb == "done" else form
        return redirect(f"/{kind}/{key}" if key in records else f"/{kind}")

    def _page(self, title, body):
        return html(f"<html lang=en><nav>{MENU}</nav><main><h1>{title}</h1>{body}</main>", title)


def test_they_are_tried_on_own_records_and_their_tests_catch_faults(tmp_path, tmp_path_factory):
    cli = Shell(tmp_path, tmp_path_factory.mktemp("home"))
    with Site() as site:
        tracker = Tracker(site)
        at_first = copy.deepcopy(tracker.data)
        summary = cli.json("explore", site.url, "--sandbox")

        assert [tracker.data[kind] for kind in ("tickets", "releases")] == [at_first["tickets"], at_first["releases"]]
        tag = tracker.data["tags"][max(tracker.data["tags"])]["title"]
        assert summary["leftovers"] == [{"resource": "Release", "name": f"{tag}, under Tags"}]

        cli("tests", "latest", "--lang", "python")
        assert "its name stays under Tags" in (tmp_path / "output/tests_py/test_releases.py").read_text("utf-8")
        pytest_, env = ["-m", "pytest", "output/tests_py", "-k"], live_environment(site.url, "")
        assert "4 passed" in run_python(tmp_path, *pytest_, "test_uses or bulk or deletes_a_release", **env)
        tracker.broken = {"done", "comments", "bulk"}
        with pytest.raises(AssertionError, match="3 failed"):
            run_python(tmp_path, *pytest_, "test_uses or bulk", **env)
        assert json.dumps(tracker.data["tickets"]) == json.dumps(at_first["tickets"])


def test_a_bulk_action_is_found_in_a_menu(tmp_path, tmp_path_factory):
    cli = Shell(tmp_path, tmp_path_factory.mktemp("home"))
    with Site() as site:
        tracker = Tracker(site, IN_A_MENU)
        del tracker.data["tickets"]
        cli.json("explore", site.url, "--sandbox")
        assert len(tracker.data["tags"]) > 2  # A release was made.
        assert list(tracker.data["releases"]) == [1, 2]
