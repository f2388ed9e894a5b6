"""`get_records` on lists that the app opens with a filter of its own, or answers with an error page."""

import json
import re

import pytest

from tests.support.shell import Shell
from tests.support.site import Site
from tests.support.tools import serving

pytestmark = pytest.mark.slow

RECORDS = [(n, "zu" if n > 4 else "offen") for n in range(1, 7)]
LISTS = ("tickets", "orders", "tasks", "notes", "parts", "rooms", "cars", "boats", "bikes", "desks")
LISTS += ("vans", "trams", "ships")
MENU = f"<nav><a href=/>Home</a> {' '.join(f'<a href=/{name}>{name.title()}</a>' for name in LISTS)}</nav>"


def table(name, state):
    rows = (
        f"<tr><td><a href=/{name}/{n}>Nr. {n}</a><td>{own}<td><a href=/tags/a{n}>a{n}</a>, <a href=/tags/b>b</a>"
        for n, own in RECORDS
        if state in (own, "alle")
    )
    return f"<table><thead><tr><th>Name<th>Phase<th>Tags<tbody>{''.join(rows)}</table>"


def page(name, body):
    return f"{MENU}<main><h1>{name.title()}</h1>{body}</main>"


def tickets(request):
    """The link that is in force turns the filter off."""
    state = request.query.get("state", "offen")
    links = " ".join(
        f"<a href='?kind=any&state={'alle' if one == state else one}' {'class=active' * (one == state)}>{one}</a>"
        for one in ("offen", "zu")
    )
    return page("tickets", f"<p>{links}</p>{table('tickets', state)}")


def orders(request):
    """The whole list begins with the same rows as the filtered one."""
    state = request.query.get("show", "offen")
    options = "".join(f"<option {'selected' * (one == state)}>{one}" for one in ("offen", "alle"))
    field = f"<form><label>Zeige <select name=show onchange=form.submit()>{options}</select></label></form>"
    if "page" in request.query:
        return page("orders", field + table("orders", "zu"))
    more = "<nav aria-label=Pagination><a rel=next href='?show=alle&page=2'>Next</a></nav>" * (state == "alle")
    return page("orders", field + table("orders", "offen") + more)


def tasks(request):
    """Only the links that sort the list tell of its filter."""
    links = " ".join(f"<a href='/tasks?sort={key}&phase=offen'>{key}</a>" for key in ("up", "down"))
    state = request.query.get("phase", "alle" if request.query else "offen")
    return page("tasks", f"<p>{links}</p>{table('tasks', state)}")


def notes(request):
    """It opens with all records, and says so in the way that another list says that it is filtered."""
    state = request.query.get("state", "alle")
    links = " ".join(
        f"<a href=/notes?state={one} {'aria-current=page' * (one == state)}>{one}</a>"
        for one in ("alle", "offen", "zu")
    )
    return page("notes", f"<p>{links}</p>{table('notes', state)}")


def rooms(_request):
    """A script draws its tabs, which have no URL."""
    tabs = "".join(
        f"<button role=tab aria-selected={str(one == 'offen').lower()} onclick='show(this)'>{one}</button>"
        for one in ("offen", "zu")
    )
    script = f"""<script>function show(chosen) {{
        for (const tab of chosen.parentNode.children) tab.ariaSelected = tab === chosen;
        list.innerHTML = {json.dumps({one: table("rooms", one) for one in ("offen", "zu")})}[chosen.textContent];
    }}</script>"""
    return page("rooms", f"<div role=tablist>{tabs}</div><div id=list>{table('rooms', 'offen')}</div>{script}")


def boats(_request):
    """A script draws its filter's choices when that is opened."""
    options = "".join(f"<li role=option aria-selected={str(one == 'offen').lower()}>{one}" for one in ("offen", "zu"))
    field = f"""<div role=combobox aria-label=Stand aria-expanded=false aria-controls=choices tabindex=0 id=box
        onclick="ariaExpanded = true; choices.innerHTML = '{options}'">offen</div><ul role=listbox id=choices></ul>"""
    script = f"""<script>choices.onclick = ({{ target }}) => {{
        [box.textContent, box.ariaExpanded, choices.innerHTML] = [target.textContent, false, ''];
        list.innerHTML = {json.dumps({one: table("boats", one) for one in ("offen", "zu")})}[box.textContent];
    }}</script>"""
    return page("boats", f"{field}<div id=list>{table('boats', 'offen')}</div>{script}")


def bikes(_request):
    """Its filters are in a drawer, beside the sort order."""
    boxes = "".join(
        f"<label><input type=checkbox name=phase {'checked' * (one == 'offen')}>{one}</label>"
        for one in ("offen", "zu")
    )
    fields = f"<label>Sort <select><option>Name<option>Phase</select></label>{boxes}"
    opens = """<a role=button href=#drawer data-bs-toggle=offcanvas
        onclick="drawer.style.visibility = 'visible'; return false">Filters</a>"""
    drawer = f"<div id=drawer role=dialog aria-label=Filters style='visibility: hidden'><form>{fields}</form></div>"
    return page("bikes", opens + table("bikes", "offen") + drawer)


RULES_RUN = []
VANS = {"fields": "", "style": ""}


def vans(_request):
    """Nothing marks its last button as one that opens a dialog."""
    opens = "<button onclick=\"fetch('/rules/all')\">Run filters now</button> <button>Search</button>"
    opens += f"<button onclick=drawer.showModal() style='{VANS['style']}'>Filter</button>"
    return page("vans", f"{opens}{table('vans', 'offen')}<dialog id=drawer><h2>Filter</h2>{VANS['fields']}</dialog>")


TRAMS = {"since": ""}


def trams(request):
    """Its filters are a form in a dialog."""
    state = request.query.get("phase", "offen")
    boxes = "".join(
        f"<label><input type=checkbox name=phase value={one} {'checked' * (one == state)}>{one}</label>"
        for one in ("offen", "zu")
    )
    day = request.query.get("since", "" if request.query else TRAMS["since"])
    since = f"<label>Since <input type=date name=since value='{day}'></label>"
    form = f"<form method=get oninput=\"count.textContent = '2 results'\">{boxes}{since}<button>Apply</button></form>"
    dialog = f"<dialog id=drawer><h2>Filters</h2><p id=count>4 results</p>{form}</dialog>"
    opens = "<button aria-haspopup=dialog onclick=drawer.showModal()>Filters</button>"
    return page("trams", opens + table("trams", "offen" if day else state) + dialog)


SHIPS = {"is_drawn": False}


def ships(_request):
    """A script reads its filter when Apply is clicked. The first choice hides records, and no column shows it."""
    fields = "<label>Liegeplatz <select id=berth><option>Hafen<option>See</select></label>"
    if SHIPS["is_drawn"]:
        choices = "".join(
            f"<li role=option aria-selected={str(not n).lower()} onclick='berth.selectedIndex = {n}; "
            f"berth.value = this.textContent; choices.hidden = true'>{name}"
            for n, name in enumerate(("Hafen", "See", "Werft"))
        )
        fields = f"""<input role=combobox id=berth aria-label=Liegeplatz value=Hafen readonly
            onclick="fetch('/'); choices.hidden = false"><ul role=listbox id=choices hidden>{choices}</ul>"""
    buttons = """<button>Clear filters</button> <button onclick='draw(); drawer.close()'>Anwenden</button>
        <button onclick="fetch('/rules/all')">Apply as default</button>"""
    tables = json.dumps([table("ships", "offen"), table("ships", "zu"), table("ships", "offen")]).replace(
        "<", "\\u003c"
    )
    draw = f"const draw = () => {{ rows.innerHTML = {tables}[berth.selectedIndex ?? 0] }}; draw()"
    opens = "<button onclick=drawer.showModal()>More filters</button>"
    dialog = f"<dialog id=drawer><h2>Filters</h2>{fields}{buttons}</dialog>"
    return page("ships", f"{opens}<div id=rows></div>{dialog}<script>{draw}</script>")


def desks(_request):
    """The longer of two like tables is not the wider, and each header has a button for screen readers."""

    def one(columns, count):
        headers = (
            f"<th>{name}<span role=button tabindex=0 aria-label='{name}: Activate to sort'></span>" for name in columns
        )
        cells = "".join(f"<td>{name} x" for name in columns[1:])
        rows = "".join(f"<tr><td><a href=/desks/{n}>Nr. {n}</a>{cells}" for n in range(1, count + 1))
        return f"<table><thead><tr>{''.join(headers)}<tbody>{rows}</table>"

    return page("desks", one(["Name", "Room", "Free since"], 8) + one(["Name", "Room", "User", "Until"], 2))


def cars(request):
    is_all = "old" in request.query
    box = f"<label><input type=checkbox name=old {'checked' * is_all}> Auch alte</label><button>OK</button>"
    return page("cars", f"<form action=/cars>{box}</form>{table('cars', 'alle' if is_all else 'offen')}")


def parts(request):
    box = "<form><input type=search name=q aria-label=Suche></form>"
    answers = {
        "": box + table("parts", "alle"),
        "none": f"{box}<p>Keine Treffer</p>",
        "crash": "<p>Etwas ist schiefgelaufen</p>",
        "fail": f"{box}<p role=alert style='color: #c00'>Index nicht erreichbar</p>",
    }
    return page("parts", answers.get(request.query.get("q", ""), answers[""]))


@pytest.fixture(scope="module")
async def app(tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("home")
    with Site() as site:
        site["/"] = page("home", "")
        for answer in (tickets, orders, tasks, notes, parts, rooms, cars, boats, bikes, desks, vans, trams, ships):
            site[f"/{answer.__name__}"] = answer
        site["/rules/all"] = lambda request: RULES_RUN.append(request) or "done"
        site.fallback = lambda request: page("record", f"<dl><dt>Path<dd>{request.path}</dl>")
        Shell(folder, home)("explore", site.url, "--max-actions", 50)
        async with serving(folder, home) as tools:
            yield tools


async def read(app, resource, **arguments):
    reply = await app.get_records(resource=resource, format="json", **arguments)
    rows = json.loads((app.cwd / re.search(r"output/\S+\.json", reply)[0]).read_text())
    return [int(row["Name"][-1]) for row in rows], reply


@pytest.mark.parametrize(
    ("resource", "name"),
    [
        ("tickets", "State"),
        ("orders", "Zeige"),
        ("tasks", "phase"),
        ("cars", "Auch alte"),
        ("boats", "Stand"),
        ("trams", "Phase"),
        ("ships", "Liegeplatz"),
    ],
)
async def test_a_list_that_opens_filtered_is_partial(app, resource, name):
    found, reply = await read(app, resource)
    assert found == [1, 2, 3, 4]
    assert reply.startswith("PARTIAL") and f'own filter "{name}" hides records' in reply


@pytest.mark.parametrize(
    ("resource", "filters", "wanted"),
    [
        ("tickets", {"State": "offen"}, [1, 2, 3, 4]),
        ("orders", {"Zeige": "offen"}, [1, 2, 3, 4]),
        ("orders", {"Zeige": "alle"}, [1, 2, 3, 4, 5, 6]),
        ("trams", {"Phase": "zu"}, [5, 6]),
        ("trams", {"Phase": "offen"}, [1, 2, 3, 4]),
        ("ships", {"Liegeplatz": "See"}, [5, 6]),
        ("ships", {"Liegeplatz": "Hafen"}, [1, 2, 3, 4]),
        ("notes", {}, [1, 2, 3, 4, 5, 6]),
        ("notes", {"Tags": "a2"}, [2]),
    ],
)
async def test_a_list_is_whole_if_its_filter_was_asked_for_or_hides_nothing(app, resource, filters, wanted):
    found, reply = await read(app, resource, filters=filters)
    assert (found, "PARTIAL" in reply) == (wanted, False)


async def test_a_filter_in_a_closed_drawer_is_noticed(app):
    found, reply = await read(app, "bikes")
    assert found == [1, 2, 3, 4] and reply.startswith("PARTIAL") and 'only "offen" as "Phase"' in reply
    assert "PARTIAL" not in (await read(app, "bikes", filters={"Phase": "offen"}))[1]


@pytest.mark.parametrize(
    ("fields", "style", "said"),
    [
        ("<label>Phase <select><option>offen<option>zu</select></label>", "", 'only "offen" as "Phase"'),
        ("<label>Owner <select><option>All<option selected>Me</select></label>", "", 'chosen "Me"'),
        ("<label>Since <input type=date value=2026-03-01></label>", "", 'chosen "2026-03-01"'),
        ("<label><input type=checkbox checked>Hide sold</label>", "", 'chosen "Hide sold"'),
        ("<label>Show <select><option>All<option selected>Phase</select></label>", "", 'chosen "Phase"'),
        ("", "display: none", "It did not open"),
        ("<label>Owner <select><option>All<option>Me</select></label>", "", ""),
        ("<label>Sort <select><option>Name<option selected>Phase</select></label>", "", ""),
    ],
)
async def test_what_is_set_behind_a_filter_button_is_told(app, monkeypatch, fields, style, said):
    monkeypatch.setitem(VANS, "fields", fields)
    monkeypatch.setitem(VANS, "style", style)
    RULES_RUN.clear()
    found, reply = await read(app, "vans")
    assert RULES_RUN == []
    assert found == [1, 2, 3, 4] and said in reply
    assert ('"Filter"' in reply) == bool(said)
    assert reply.startswith("PARTIAL") == bool(said and fields)


async def test_a_date_that_a_filter_dialog_begins_with_is_tried(app, monkeypatch):
    monkeypatch.setitem(TRAMS, "since", "2026-03-01")
    found, reply = await read(app, "trams", filters={"Phase": "zu"})
    assert found == [1, 2, 3, 4] and reply.startswith("PARTIAL") and 'own filter "Since" hides records' in reply


async def test_a_dialogs_drawn_select_is_tried_with_its_apply_and_no_other_button(app, monkeypatch):
    monkeypatch.setitem(SHIPS, "is_drawn", True)
    RULES_RUN.clear()
    found, reply = await read(app, "ships")
    assert (found, RULES_RUN) == ([1, 2, 3, 4], [])
    assert reply.startswith("PARTIAL") and 'own filter "Liegeplatz" hides records' in reply


async def test_of_two_like_tables_the_one_with_the_resources_columns_is_read(app):
    assert "Name, Room, User, Until" in await app.get_records()
    assert (await read(app, "desks"))[0] == [1, 2]


async def test_a_tab_with_other_records_is_named(app):
    found, reply = await read(app, "rooms")
    assert found == [1, 2, 3, 4] and reply.startswith("PARTIAL") and 'There are others under "zu"' in reply


async def test_an_error_page_is_no_empty_list(app):
    assert (await read(app, "parts", search="none"))[0] == []
    assert "may be an error page" in await app.fails("get_records", resource="parts", search="crash")
    assert "Index nicht erreichbar" in await app.fails("get_records", resource="parts", search="fail")
