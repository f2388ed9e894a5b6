import re

import pytest

from brow_use.extract.extraction import load_map
from brow_use.model.control import Box, Facts, Locator, Query
from brow_use.model.step import Action, AppInfo
from brow_use.model.tree import Node
from brow_use.sample_app import PASSWORD
from brow_use.workspace.paths import Workspace
from tests.support.generated import (
    button,
    compile_typescript,
    contents,
    field,
    generate,
    live_environment,
    node_tool,
    run_python,
    shop,
)
from tests.support.made_run import heading, later_run, link, made_run


def test_each_screen_gets_a_class_that_a_person_would_have_written(sample_run, cli):
    done = cli.json("page-objects", "latest")
    pages = sample_run.root / "output/page"
    names = {entry["screenId"]: entry["class"] for entry in done["classes"]}
    assert names.keys() - {""} == {screen["id"] for screen in sample_run.map["screens"]}
    assert {"LoginPage", "MachinesPage", "EditMachinePage", "ReportFaultDialog"} <= set(names.values())
    listing, form = ((pages / f"{name}-page.ts").read_text("utf-8") for name in ("machines", "edit-machine"))
    assert "row(name: string): Locator" in listing
    assert "async edit(name: string): Promise<EditMachinePage>" in listing
    assert "await this.page.goto(`/machines/${machineId}/edit`);" in form
    assert "operatingHours?: number;" in form
    assert "async save(): Promise<void>" in form
    classes = "".join((pages / entry["file"]).read_text("utf-8") for entry in done["classes"])
    assert classes.count("'Account menu'") == 1
    assert not re.search(r"Okuma|M-10\d\d|Harbour Quay|127\.0\.0\.1|\.nth\(|\.locator\(", classes)
    assert PASSWORD.encode() not in b"".join(contents(pages).values())


@pytest.mark.slow
def test_the_python_classes_are_typed_and_their_smoke_test_passes(sample_run, sample_app):
    generate(sample_run.root, lang="python")
    run_python(sample_run.root, "-m", "mypy", "--strict", "output/page_py")
    said = run_python(sample_run.root, "-m", "pytest", "output/page_py", **live_environment(sample_app.url, PASSWORD))
    assert f"{len(sample_run.map['screens'])} passed" in said


def test_what_another_run_saw_decides_what_a_method_returns(sample_run):
    def saving(steps):
        edit, details = (
            next(s for s in steps if s.get("screenId") == key) for key in ("machines-item-edit", "machines-item")
        )
        save = next(control for control in edit["page"]["controls"] if control.get("name") == "Save")
        saved = {"stepId": 999, "fromStepId": edit["stepId"], "action": {"kind": "click", "control": save}}
        return [edit | {"fromStepId": None, "action": {"kind": "navigate"}}, details | saved]

    generate(sample_run.root)
    later_run(sample_run, saving, "explore-guided-later")
    for run in ("explore-guided-later", sample_run.session_id):
        done = generate(sample_run.root, run, prune=True)
        form = (sample_run.root / "output/page/edit-machine-page.ts").read_text("utf-8")
        assert "async save(): Promise<MachineDetailsPage>" in form
        assert (done.created, done.pruned) == ([], [])


@pytest.mark.parametrize("lang", ["ts", "python"])
def test_hostile_and_clashing_names_give_code_that_loads(folder, lang):
    texts = [
        'It\'s "on" `${x}` */ \\',
        "class",
        "page",
        "constructor",
        "then",
        "goto",
        "Fill",
        "保存",
        "2FA",
        "!!!",
        "self",
    ]
    nodes = [*map(button, texts), *map(field, [*texts, "Name", "name:"])]
    pages = {
        "/": ('*/ """ ${x}', [heading('*/ """ ${x}'), link("A", "/a`${b}"), link("B", "/A`${B}"), *nodes]),
        "/a`${b}": ("Page object", [heading("Page object")]),
        "/A`${B}": ("page OBJECT", [heading("page OBJECT")]),
    }
    made_run(folder, pages)
    done = generate(folder, lang=lang)
    assert len({entry["file"].casefold() for entry in done.classes}) == 3
    assert done.locators >= len(nodes)
    if lang == "ts":
        compile_typescript(folder)
    else:
        run_python(folder / "output", "-W", "error", "-c", "import page_py.test_smoke")


def test_no_locator_rests_on_a_count_a_date_or_a_generated_id(folder):
    names = ["Inbox (3)", "Report of March 3, 2027", "Build 9f8e7d6c5b4a"]
    shop(folder, edit=[*map(button, names), field("Address line 1"), field("Address line 2")])
    generate(folder)
    form = (folder / "output/page/edit-order-page.ts").read_text("utf-8")
    assert r"inboxButton = this.page.getByRole('button', { name: /^Inbox \([\d.,]+\)$/ })" in form
    assert "/^Report of .+$/" in form
    assert "/^Build .+$/" in form
    assert "addressLine2Input = this.page.getByRole('textbox', { name: 'Address line 2', exact: true })" in form


def test_twins_are_told_apart_by_what_holds_them(folder):
    shop(folder, edit=[Node(role="group", name=name, children=[field("Street")]) for name in ("Billing", "Shipping")])
    generate(folder)
    form = " ".join((folder / "output/page/edit-order-page.ts").read_text("utf-8").split())
    assert "shippingStreetInput = this.page .getByRole('group', { name: 'Shipping', exact: true })" in form


def test_a_button_in_each_heading_takes_the_heading_s_name(folder):
    titles = [Node(role="generic", children=[title]) for title in ("Billing", "Shipping", "Notes")]
    shop(folder, edit=[Node(role="heading", level=2, children=[title, button("Expand")]) for title in titles])
    generate(folder)
    form = "".join((folder / "output/page/edit-order-page.ts").read_text("utf-8").split())
    assert "expandButton(name:string):Locator{returnthis.page.getByRole('heading').filter(" in form


def test_a_section_s_dozens_of_entries_are_one_method_and_a_menu_s_are_not(folder):
    terms = [f"{one}{other}" for one in ("Ba", "Ko", "Mi", "Ru", "Se") for other in "lrts"]
    entries = [*map(button, terms), *(button(f"Go {term}", in_menu=True) for term in terms)]
    run = shop(folder, edit=[button("Glossary"), *entries])
    for control in (c for screen in run.screens for c in screen.controls if c.name.removeprefix("Go ") in terms):
        control.via = ["main/button/Glossary"]
    Workspace(folder).app_map(run.session_id).write_text(run.model_dump_json(), "utf-8")
    generate(folder)
    form = (folder / "output/page/edit-order-page.ts").read_text("utf-8")
    assert ("entryButton(name: string)" in form, "'Bal'" in form, "readonly goBalButton" in form) == (True, False, True)


def test_a_second_app_gets_a_folder_of_its_own(folder):
    shop(folder)
    generate(folder)
    before = contents(folder / "output/page")
    other = shop(folder, "explore-2", edit=[button("Store")])
    other.app = AppInfo(id="other", name="Other", url=other.app.url)
    Workspace(folder).app_map("explore-2").write_text(other.model_dump_json(), "utf-8")
    assert generate(folder, "explore-2").folder == "output/page/other"
    assert before.items() < contents(folder / "output/page").items()


def test_bad_input_gets_one_line(folder, cli):
    assert "Explore an app first" in cli("page-objects", "latest", status=1).stderr
    shop(folder)
    (folder / "taken").write_text("mine")
    assert "is a file" in cli("page-objects", "latest", "--out", "taken", status=2).stderr


def test_a_list_whose_address_is_singular_is_a_list_page(folder):
    pages = {"/order": ("Orders", [heading("Orders"), link("A-7", "/order/7")]), "/order/7": ("A-7", [heading("A-7")])}
    made_run(folder, pages)
    assert [entry["class"] for entry in generate(folder).classes] == ["OrdersPage", "OrderDetailsPage"]


def test_long_labels_give_short_names_that_differ(folder):
    filters = [field(f"Type into this box to filter the list of {kind} groups.") for kind in ("free", "chosen")]
    shop(
        folder, edit=[*filters, field("Free groups Choose groups by selecting them here."), button("View (now: list)")]
    )
    generate(folder)
    form = (folder / "output/page/edit-order-page.ts").read_text("utf-8")
    assert {"typeFreeGroupsInput", "typeChosenGroupsInput", "freeGroupsInput"} < set(
        re.findall(r"readonly (\w+)", form)
    )
    assert r"/^View \(now: .+\)$/" in form


def test_no_locator_rests_on_a_listed_record_or_a_present_choice_or_doubles_another(folder):
    box = Facts(box=Box(x=0, y=0, width=80, height=20))
    tab = Node(role="tab", name="Notes", facts=box)
    box = box.model_copy(update={"locators": [Locator(queries=[Query(by="text", value="Notes")], matches=1)]})
    wrapper = Node(role="generic", name="Notes", states=("clickable",), facts=box, children=[tab])
    teams = [link(name, f"/teams/{number}") for number, name in enumerate(("Alpha", "Beta", "Gamma"))]
    times = [field(f"Time ({kind})", "radio", "radio") for kind in ("wall", "relative")]
    caption = box.model_copy(update={"locators": [Locator(queries=[Query(by="text", value="Size")], matches=1)]})
    text = Node(role="generic", name="Size", states=("clickable",), facts=caption)
    header = Node(role="columnheader", name="Size", states=("clickable",), facts=Facts(box=box.box), children=[text])
    shop(folder, edit=[wrapper, header, *teams, *times, button("Sort: Newest", popup=True)])
    generate(folder)
    form = (folder / "output/page/edit-order-page.ts").read_text("utf-8")
    names = set(re.findall(r"readonly (\w+)", form)) - {"navigation", "heading"}
    assert names == {"notesTab", "timeRadios", "sortButton"}
    assert form.count("Size") == 0 and "sortBy(name: string)" in form
    assert "/^Sort: .+$/" in form
    assert "recordLink(name: string)" in form


def test_each_of_many_forms_keeps_its_save_button(folder):
    titles = ("Mail", "Keys", "Theme", "Quota", "Backup")
    shop(folder, edit=[node for t in titles for node in (heading(t), button("Save", form=t, submits="post"))])
    generate(folder)
    form = (folder / "output/page/edit-order-page.ts").read_text("utf-8")
    assert re.findall(r"readonly (\w+)SaveButton", form) == [title.lower() for title in titles]


def test_the_smoke_test_opens_the_record_that_has_the_entry_it_goes_on_to(folder):
    entry = "/teams/7/runs/ab12cd34ef"
    pages = {"/teams/7": ("Team", [heading("Team"), link("Latest", entry)]), entry: ("Run", [heading("Run")])}
    run = made_run(folder, pages)
    team, result = run.screens
    team.entry_url, result.url_pattern = team.entry_url.replace("/7", "/3"), "/teams/{id}/runs/{id2}"
    Workspace(folder).app_map(run.session_id).write_text(run.model_dump_json(), "utf-8")
    generate(folder)
    assert re.findall(r"goto\('(\d)'\)", (folder / "output/page/smoke.spec.ts").read_text("utf-8")) == ["3", "7"]


def test_the_smoke_test_gets_past_an_announcement_and_leaves_other_dialogs_open(cli, folder, site):
    site["/"] = """<h1>Orders</h1><button onclick="help.showModal()">Help</button>
      <dialog id=help aria-label=Help><h2>Help</h2><input aria-label=Topic><button onclick="help.close()">Close</button>
      </dialog><dialog id=news aria-label=News><p>New!<button onclick="news.close()">Close</button></dialog>
      <script>news.showModal()</script>"""
    cli("explore", site.url)
    generate(folder, lang="python")
    generate(folder)
    compile_typescript(folder)
    assert "getByRole('dialog', { name: 'News', exact: true })" in (folder / "output/page/fixtures.ts").read_text()
    assert "2 passed" in run_python(folder, "-m", "pytest", "output/page_py", **live_environment(site.url, ""))


def test_a_mode_of_a_page_is_named_after_its_button_and_an_icon_after_its_tooltip(cli, folder, site):
    form = "".join(f"<input aria-label={name}>" for name in ("Title", "Owner", "Budget", "Start"))
    site["/"] = (
        "<h1>Plan</h1><button>Print</button><div id=view><button>History</button><button>Members</button>"
        f"<button onclick=\"view.innerHTML = '{form}'\">Edit</button></div>"
        "<ul><li title='Next Page' tabindex=0 style=cursor:pointer onclick=void(0)><img alt=right></ul>"
    )
    cli("explore", site.url)
    assert {entry["class"] for entry in cli.json("page-objects", "latest")["classes"]} >= {"PlanPage", "PlanEditPage"}
    assert "readonly nextPage" in (folder / "output/page/plan-page.ts").read_text("utf-8")


def test_a_way_through_a_multiple_choice_and_a_scripted_list_chooses_what_was_chosen(cli, folder, site):
    site["/"] = """<h1>Report</h1>
      <select multiple aria-label=Teams onchange="fetch('/chose/' + [...this.selectedOptions].map(o => o.text))">
      <option>Red<option>Green<option>Blue</select>
      <div role=combobox aria-label=Period tabindex=0 onclick="periods.hidden = false">Day</div>
      <div id=periods role=listbox hidden><p role=option onclick="navigator.sendBeacon('/chose/Week')">Week</div>"""
    cli("explore", site.url)
    run = load_map(Workspace(folder), "latest")
    [screen] = run.screens
    controls = {control.name: control for control in screen.controls}
    chosen = {"Teams": "Red\nBlue", "Period": "Week"}
    screen.route = [Action(kind="select", control=controls[name], value=value) for name, value in chosen.items()]
    Workspace(folder).app_map(run.session_id).write_text(run.model_dump_json(), "utf-8")
    generate(folder, lang="python")
    generate(folder)
    compile_typescript(folder)
    assert "1 passed" in run_python(folder, "-m", "pytest", "output/page_py", **live_environment(site.url, ""))
    site.wait_for("/chose/Week", 10)
    assert site.hits("/chose") == ["/chose/Red,Blue", "/chose/Week"]


@pytest.mark.slow
def test_the_smoke_tests_take_their_ids_from_the_data_that_the_app_has_now(cli, folder, site):
    def serve(*numbers):
        site.routes.clear()
        rows = "".join(f"<tr><td><a href='/show?part_id={n}'>Part {n}</a><td>In stock" for n in numbers)
        site["/"] = f"<h1>Parts</h1><table><tr><th>Part<th>State{rows}</table>"
        site["/show"] = lambda asked: f"<h1>Part</h1><a href=/parts/{asked.target.partition('=')[2]}/edit>Edit</a>"
        for number in numbers:
            site[f"/parts/{number}/edit"] = "<h1>Edit part</h1><label>Weight <input></label>"

    serve(17, 18)
    cli("explore", site.url)
    generate(folder)
    generate(folder, lang="python")
    assert "17" not in (folder / "output/page/smoke.spec.ts").read_text("utf-8").replace(str(site.port), "")
    serve(31, 32, 33)
    compile_typescript(folder)
    assert "3 passed" in run_python(folder, "-m", "pytest", "output/page_py", **live_environment(site.url, ""))
    assert "3 passed" in node_tool(folder, "playwright", "test", "output/page", **live_environment(site.url, ""))
    assert len(site.hits("/parts/31/edit")) == 2


def test_the_smoke_test_of_a_dialog_keeps_it_open_though_it_was_also_met_as_an_announcement(folder):
    tour = Node(role="dialog", name="Tour", children=[button("Skip")])
    run = made_run(folder, {"/": ("Home", [heading("Home"), link("Tour", "/tour")]), "/tour": ("Tour", [tour])})
    run.banners = run.screens[1].controls
    Workspace(folder).app_map(run.session_id).write_text(run.model_dump_json(), "utf-8")
    generate(folder)
    [added] = re.findall(r"addLocatorHandler\((.*\.first\(\))", (folder / "output/page/fixtures.ts").read_text("utf-8"))
    assert (folder / "output/page/smoke.spec.ts").read_text("utf-8").count(f"removeLocatorHandler({added})") == 1
