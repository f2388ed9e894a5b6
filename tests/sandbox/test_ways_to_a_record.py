"""A ticket is listed with its number, and edited from a menu. An address has only a Remove link in its row."""

import copy
import re
from urllib.parse import parse_qsl

import pytest

from tests.support.generated import live_environment, run_python
from tests.support.site import Answer, html, redirect

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

MENU = "<nav><a href=/tickets>Tickets</a> <a href=/addresses>Addresses</a></nav>"
TICKET = """<button aria-haspopup=menu onclick="more.hidden = false">Actions</button><ul id=more hidden>
<li><a href=/tickets/{key}/edit>Edit</a><li><a href=/tickets/{key}/delete>Delete</a></ul>
<p>By Ann <a href=/users/9{key}/edit>Edit the author's profile</a></p>"""


class Helpdesk:
    def __init__(self, site):
        self.data = {"tickets": {1: "Toner", 2: "Cable"}, "addresses": {1: "Spam", 2: "Robots"}}
        self._last_id = 40
        site.fallback = self._answer

    def _answer(self, request):
        kind, key, verb = re.fullmatch(r"/(\w*)/?(\d*)/?(.*)", request.path).groups()
        if kind not in self.data:
            return self._page("Profile" if kind else "Helpdesk", "<p>Welcome.</p>")
        records, key = self.data[kind], int(key or 0)
        if request.method == "POST":
            return self._write(kind, key, verb, dict(parse_qsl(request.body.decode())).get("title"))
        if verb == "delete":
            answers = "<button onclick=history.back()>No, don't delete it</button><form method=post><button>Yes, delete"
            return self._page(f"Delete {records[key]}?", f"{answers}</button></form>")
        if verb:
            field = f"<label>Title <input name=title required value='{records.get(key, '')}'></label>"
            return self._page(f"{verb.title()} in {kind}", f"<form method=post>{field}<button>Save</button></form>")
        if key:
            return self._page(records[key], TICKET.format(key=key))
        line = "<a href=/tickets/{0}>{0}. {1}</a><td>open<td>Ann"
        line = line if kind == "tickets" else "{1}<td>all<td><a href=/addresses/{0}/delete>Remove</a>"
        rows = "".join(f"<tr><td>{line.format(*pair)}" for pair in records.items())
        table = f"<table><thead><tr><th>Title<th>State<th>Also</thead><tbody>{rows}</table>"
        return self._page(kind.title(), f"<a href=/{kind}/new>New</a>{table}")

    def _write(self, kind, key, verb, title):
        if verb == "delete":
            del self.data[kind][key]
        elif not title:
            return Answer("<p role=alert class=error>A title is needed.</p>", 422)
        else:
            self._last_id += 1
            self.data[kind][key or self._last_id] = title
        return redirect(f"/{kind}")

    def _page(self, title, body):
        return html(f"<html lang=en>{MENU}<main><h1>{title}</h1>{body}</main>", title)


def test_both_are_deleted_and_the_ticket_is_edited(cli, site, folder):
    helpdesk = Helpdesk(site)
    at_first = copy.deepcopy(helpdesk.data)
    assert cli.json("explore", site.url, "--sandbox")["leftovers"] == []
    assert helpdesk.data == at_first

    cli("tests", "latest", "--lang", "python")
    arguments = ("-m", "pytest", "output/tests_py", "-k", "edits or deletes")
    assert "3 passed" in run_python(folder, *arguments, **live_environment(site.url, ""))
    assert helpdesk.data == at_first
