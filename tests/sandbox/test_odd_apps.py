"""The sandbox pass and its tests on forms that are not the usual ones."""

import json
import re
from urllib.parse import parse_qsl

import pytest

from tests.support.generated import live_environment, run_python
from tests.support.shell import Shell
from tests.support.site import Answer, Site, html, redirect

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

NOUNS = {"notes": "note", "drafts": "draft", "rules": "rule"}
MENU = "".join(f"<a href=/{kind}>{kind.title()}</a> " for kind in NOUNS)
# It has no form, saves by script to an id that it got as it opened, and cannot be saved while it is empty.
EDITOR = """<div role=textbox aria-label=Title contenteditable id=text oninput="save.disabled = false">{title}</div>
<button id=save disabled
  onclick="fetch('/api?route=/drafts/{key}', {{ method: 'POST', body: text.innerText }})">Save</button>"""
# It asks in an overlay that has no role.
QUESTION = """<button onclick="question.hidden = false">Delete</button>
<div id=question hidden><p>Delete this for good?</p>
<form method=post action=/{kind}/{key}/delete><button type=button>No</button> <button>Yes</button></form></div>"""


class Desk:
    """A note may be saved empty, a draft has its id before it is saved, and a rule can only be disabled."""

    def __init__(self, site):
        self.data = {kind: {1: f"First {noun}", 2: f"Second {noun}"} for kind, noun in NOUNS.items()}
        self.saved, self.disabled, self._last_id = [], [], 40
        site.fallback = self._answer

    def _answer(self, request):
        path = request.query.get("route", request.path)
        kind, key, verb = re.fullmatch(r"/(\w*)/?(\d*)/?(.*)", path).groups()
        if kind not in self.data:
            return None if kind else self._page("Desk", "<p>Welcome.</p>")
        records, noun = self.data[kind], NOUNS[kind]
        if request.method == "POST":
            return self._write(request, kind, int(key or self._next_id()), verb)
        if verb == "disable":
            return self._page(f"Disable {records[int(key)]}?", "<form method=post><button>Yes, disable</button></form>")
        if key or verb == "new":
            title = records[int(key)] if key else ""
            form = f"<form method=post novalidate><label>Title <input name=title required value='{title}'></label>"
            form += "<button>Save</button></form>"
            form = EDITOR.format(title=title, key=key or self._next_id()) if kind == "drafts" else form
            end = (
                f"<a href=/rules/{key}/disable>Disable</a>" if kind == "rules" else QUESTION.format(kind=kind, key=key)
            )
            return self._page(f"{'Edit' if key else 'New'} {noun}", form + end * bool(key))
        rows = "".join(f"<tr><td><a href=/{kind}/{n}/edit>{title or '-'}</a><td>open" for n, title in records.items())
        table = f"<table><thead><tr><th>Title<th>State</thead><tbody>{rows}</table>"
        return self._page(kind.title(), f"<a href=/{kind}/new>New {noun}</a>{table}")

    def _write(self, request, kind, key, verb):
        if verb in ("delete", "disable"):
            self.disabled += [self.data[kind].pop(key)][: verb == "disable"]
            return redirect(f"/{kind}")
        text = request.body.decode()
        self.data[kind][key] = text if kind == "drafts" else dict(parse_qsl(text)).get("title", "")
        self.saved.append((kind, self.data[kind][key]))
        return Answer("{}", content_type="application/json") if kind == "drafts" else redirect(f"/{kind}")

    def _next_id(self):
        self._last_id += 1
        return self._last_id

    def _page(self, title, body):
        return html(f"<html lang=en><nav>{MENU}</nav><main><h1>{title}</h1>{body}</main>", title)


def test_a_nameless_record_is_deleted_a_draft_is_saved_and_what_cannot_be_deleted_is_disabled(
    tmp_path, tmp_path_factory
):
    cli = Shell(tmp_path, tmp_path_factory.mktemp("home"))
    with Site() as site:
        desk = Desk(site)
        at_first = json.dumps(desk.data)
        summary = cli.json("explore", site.url, "--sandbox")

        assert ("notes", "") in desk.saved
        assert ("rules", "") not in desk.saved
        assert [kind for kind, _ in desk.saved].count("drafts") == 2
        assert json.dumps(desk.data) == at_first
        [rule] = desk.disabled
        assert summary["leftovers"] == [{"resource": "Rule", "name": f"{rule}, which could only be disabled"}]

        cli("tests", "latest", "--lang", "python")
        chosen = ["-k", "edits or deletes or disables"]
        said = run_python(tmp_path, "-m", "pytest", "output/tests_py", *chosen, **live_environment(site.url, ""))
        assert "6 passed" in said
        assert json.dumps(desk.data) == at_first
