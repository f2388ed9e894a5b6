"""A German app with a form of each kind that a sandbox pass must go through, or must leave alone."""

import copy
import json
import re
from urllib.parse import parse_qsl

from tests.support.site import Answer, html, redirect

MENU = (
    '<nav><a href="/mitglieder">Mitglieder</a> <a href="/kurse">Kurse</a> <a href="/briefe">Briefe</a> '
    '<a href="/raeume">Räume</a></nav>'
)
# A list that a script draws, with one dialog for adding and editing, and another that asks before deleting.
MEMBERS = """<h1>Mitglieder</h1><button onclick="show()">Mitglied anlegen</button>
<table><thead><tr><th>Name<th>Nummer<th>Aktionen</thead><tbody id=rows></tbody></table>
<dialog id=editor aria-labelledby=title><h2 id=title></h2><form onsubmit="save(event)" novalidate>
  <div><label>Name <input name=name required></label><p class=error id=nameError></p></div>
  <div><label>Beitritt <input name=beitritt required></label><p class=error id=beitrittError></p></div>
  <button type=button onclick="editor.close()">Abbrechen</button> <button>Speichern</button></form></dialog>
<dialog id=question aria-label="Wirklich löschen?"><h2>Wirklich löschen?</h2>
  <button onclick="question.close()">Nein</button> <button onclick="drop()">Ja</button></dialog>
<script>
let members = [], chosen;
const form = document.forms[0];
async function draw() {
  members = await (await fetch('/api/mitglieder')).json();
  rows.innerHTML = members.map((m, i) => `<tr><td>${m.name}<td>${m.id}<td>
    <button onclick="show(members[${i}])">Bearbeiten</button>
    <button onclick="chosen = members[${i}]; question.showModal()">Löschen</button>`).join('');
}
function show(member) {
  chosen = member;
  title.textContent = member ? 'Mitglied bearbeiten' : 'Mitglied anlegen';
  for (const key of ['name', 'beitritt']) form.elements[key].value = member?.[key] ?? '';
  editor.showModal();
}
async function save(event) {
  event.preventDefault();
  const body = JSON.stringify(Object.fromEntries(new FormData(form)));
  const headers = { 'content-type': 'application/json' };
  const url = '/api/mitglieder' + (chosen ? '/' + chosen.id : '');
  const answer = await fetch(url, { method: chosen ? 'PUT' : 'POST', body, headers });
  const errors = answer.ok && chosen ? {} : await answer.json(); // An edit's answer is never read.
  nameError.textContent = errors.name ?? '';
  beitrittError.textContent = errors.beitritt ?? '';
  if (answer.ok) { editor.close(); draw(); }
}
async function drop() {
  await (await fetch('/api/mitglieder/' + chosen.id, { method: 'DELETE' })).json();
  question.close();
  draw();
}
draw();
</script>"""
WIZARD = """<h1>Kurs anlegen</h1><form method=post>
<div id=one><label>Titel <input name=titel required></label>
  <button type=button onclick="if (form.reportValidity()) [one.hidden, two.hidden] = [1, 0]">Weiter</button></div>
<div id=two hidden><label>Plätze <input name=plaetze type=number min=20 max=30></label><button>Speichern</button></div>
</form>"""


class Club:
    """The Löschen of each room deletes the first room, and a letter can only be sent."""

    def __init__(self, site):
        self.data = {
            "mitglieder": {
                1: {"name": "Erika", "beitritt": "2020-01-02"},
                2: {"name": "Jonas", "beitritt": "2021-03-04"},
            },
            "kurse": {1: {"titel": "Yoga"}, 2: {"titel": "Judo"}},
            "briefe": {1: {"titel": "Einladung"}, 2: {"titel": "Mahnung"}},
            "raeume": {1: {"titel": "Halle"}, 2: {"titel": "Keller"}},
        }
        self.at_first, self._last_id = copy.deepcopy(self.data), 40
        site.fallback = self._answer

    def _answer(self, request):
        kind, key, verb = re.fullmatch(r"(?:/api)?/(\w*)/?(\d*)/?(.*)", request.path).groups()
        if request.path.startswith("/api/"):
            return self._api(request, key)
        if kind not in self.data:
            return None if kind else page("Start", "<h1>Verein</h1><p>Willkommen.</p>")
        records, (plural, noun) = self.data[kind], NOUNS[kind]
        if request.method == "POST":
            records.pop(int(key)) if key else self._add(
                kind, dict(parse_qsl(request.body.decode(), keep_blank_values=True))
            )
            return redirect(f"/{kind}")
        if kind == "mitglieder":
            return page(plural, MEMBERS)
        if verb == "new":
            button = "Senden" if kind == "briefe" else "Speichern"
            form = f"<form method=post><label>Titel <input name=titel required></label><button>{button}</button></form>"
            return page(f"{noun} anlegen", WIZARD if kind == "kurse" else f"<h1>{noun} anlegen</h1>{form}")
        if key:
            title, doomed = records[int(key)]["titel"], 1 if kind == "raeume" else key
            form = f"<form method=post action=/{kind}/{doomed}/weg onsubmit=\"return confirm('Löschen?')\">"
            return page(title, f"<h1>{title}</h1><dl><dt>Art<dd>{noun}</dl>{form}<button>Löschen</button></form>")
        rows = "".join(f"<tr><td><a href=/{kind}/{n}>{r['titel']}</a><td>offen" for n, r in records.items())
        table = f"<table><thead><tr><th>Titel<th>Stand</thead><tbody>{rows}</table>"
        return page(plural, f"<h1>{plural}</h1><a href=/{kind}/new>{noun} anlegen</a>{table}")

    def _api(self, request, key):
        members = self.data["mitglieder"]
        if request.method == "DELETE":
            del members[int(key)]
        elif request.method != "GET":
            given = json.loads(request.body)
            errors = {} if given["name"] else {"name": "Pflichtfeld"}
            errors |= {} if re.fullmatch(r"\d{4}-\d\d-\d\d", given["beitritt"]) else {"beitritt": "Ungültig"}
            if errors:
                return Answer(json.dumps(errors), 422, "application/json")
            members[int(key)].update(given) if key else self._add("mitglieder", given)
        return Answer(
            json.dumps([{"id": n, **member} for n, member in members.items()]), content_type="application/json"
        )

    def _add(self, kind, record):
        self._last_id += 1
        self.data[kind][self._last_id] = record


NOUNS = {
    "mitglieder": ("Mitglieder", "Mitglied"),
    "kurse": ("Kurse", "Kurs"),
    "briefe": ("Briefe", "Brief"),
    "raeume": ("Räume", "Raum"),
}


def page(title, body):
    return html(f"<html lang=de>{MENU}<main>{body}</main>", title)
