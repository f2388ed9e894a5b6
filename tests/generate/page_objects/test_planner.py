"""What the members of a class find and return. No browser is needed."""

from brow_use.generate.code.printer import PRINTERS
from brow_use.generate.code.words import camel
from brow_use.generate.page_objects.planner import plan_for
from brow_use.model.control import Box, Facts
from brow_use.model.step import Skipped
from brow_use.model.tree import Node
from brow_use.workspace.paths import Workspace
from tests.support.generated import generate
from tests.support.made_map import button, entry, field, mapped, table, with_choosers
from tests.support.made_run import ORIGIN, heading, link, made_run

TYPESCRIPT = PRINTERS["ts"]("page", lambda owner, member: "row", str)
FORM = {"form": "form-1"}


def members(folder, app_map, screen_id):
    return {
        camel(member.names[0]): member for member in plan_for(Workspace(folder), app_map).of_screen(screen_id).members
    }


def code(member):
    return TYPESCRIPT.value(member.steps[0])


def one_page(*nodes):
    return mapped([], [("form", "/", "Group", [heading("Group"), *nodes], None, None)])


def region(name, *nodes):
    return Node(role="region", name=name, children=[Node(role="heading", name=name, level=2), *nodes])


def test_the_buttons_of_a_shared_chooser_return_its_one_class(folder):
    app_map = with_choosers()
    plan = plan_for(Workspace(folder), app_map)
    assert plan.of_screen("quote-chooser").folded_into == "screen order-chooser"
    untried = members(folder, app_map, "refund")
    assert untried["chooseAnotherCustomer"].returns == "screen order-chooser"
    assert untried["chooseDay"].returns is None


def test_a_control_like_one_that_was_a_file_returns_its_download(folder):
    def report(path):
        links = [link("Download CSV", f"{path}?export=csv"), link("Download notes", "/notes.txt")]
        buttons = [Node(role="button", name=name) for name in ("Export", "Refresh")]
        return path, [heading(path), *links, link("Download all", "/all.zip"), *buttons]

    run = made_run(folder, {"/a": report("/a"), "/b": report("/b")}, [("A", "/a"), ("B", "/b")])
    for url in ("/a?export=xlsx", "/notes.txt"):
        run.skipped.append(Skipped(screen_id="/a", role="link", name="", url=ORIGIN + url, kind="file", reason=""))
    run.skipped.append(Skipped(screen_id="/a", role="button", name="Export", kind="file", reason=""))
    downloading = {name for name, member in members(folder, run, "/b").items() if member.downloads}
    assert downloading == {"downloadCsv", "downloadAll", "export"}
    Workspace(folder).app_map(run.session_id).write_text(run.model_dump_json(), "utf-8")
    wanted = {"ts": ("downloadCsv(): Promise<Download>", "return download;")}
    wanted["python"] = ("download_csv(self) -> Download", "with self.page.expect_download() as download:")
    for lang, lines in wanted.items():
        done = generate(folder, lang=lang)
        text = (folder / done.folder / done.classes[1]["file"]).read_text("utf-8")
        assert all(line in text for line in lines)


def test_the_controls_of_an_added_line_are_those_of_the_last_in_its_block(folder):
    def block(kind):
        choice = Node(role="combobox", name="Collection", facts=Facts(field_name=f"{kind}-0-collection", **FORM))
        return region(f"{kind} rights", table(["Collection", "Kind"], [choice, kind]), button(f"Add {kind}", **FORM))

    app_map = one_page(Node(role="textbox", name="Name", facts=Facts(**FORM)), block("Image"), block("Video"))
    controls = app_map.screens[0].controls
    for control in (control for control in controls if control.row):
        control.via = [next(other.id for other in controls if other.section == control.section and not other.row)]
    found = members(folder, app_map, "form")
    assert code(found["videoRightsCollectionCombobox"]) == (
        "page.getByRole('region', { name: 'Video rights', exact: true })"
        ".getByRole('combobox', { name: 'Collection', exact: true }).last()"
    )
    assert [camel(one.words) for one in found["fill"].fields] == [
        "name",
        "imageRightsCollection",
        "videoRightsCollection",
    ]


def test_the_commands_of_a_numbered_block_take_its_name(folder):
    found = members(folder, one_page(region("Task 1", button("Delete", **FORM))), "form")
    assert code(found["taskDeleteButton"]).startswith("page.getByRole('region', { name, exact: true })")
    assert [param.name for param in found["deleteTask"].params] == ["name"]


def test_the_editor_of_a_row_is_opened_by_the_rows_name_and_then_needs_none(folder):
    rows = [[link(name, f"/{n}"), button("Quick edit", popup=True, **FORM)] for n, name in enumerate(("Oak", "Elm"))]
    listing = table(["Tree", "Actions"], *rows)
    app_map = one_page(listing, Node(role="textbox", name="Slug", facts=Facts(**FORM)), button("Update", **FORM))
    *listed, slug, update = app_map.screens[0].controls
    opener = next(control for control in listed if control.popup)
    for control in (slug, update):
        control.via, control.row = [opener.id], opener.row.model_copy(update={"key": "Edit tree", "varies": True})
    found = members(folder, app_map, "form")
    assert (len(found["quickEdit"].params), found["slugInput"].params, found["update"].params) == (1, [], [])


def test_a_label_that_is_prose_gives_way_to_what_the_control_is_for(folder):
    name = Node(role="textbox", name="Give your image a title", facts=Facts(field_name="title", **FORM))
    pages = {"/": ("Image", [heading("Image"), name, link("Seen 3 times", "/usage")])}
    pages["/usage"] = ("Image usage", [heading("Image usage")])
    found = members(folder, made_run(folder, pages), "/")
    assert "titleInput" in found
    assert code(found["usageLink"]) == r"page.getByRole('link', { name: /^Seen [\d.,]+ times?$/ })"


def test_a_link_to_a_view_that_no_run_opened_returns_no_class(folder):
    links = [link(name.title(), f"/user?template={name}") for name in ("item", "search", "register")]
    pages = {f"/user?template={name}": (name, [heading(name)]) for name in ("item", "search")}
    run = made_run(folder, {"/": ("Start", links), **pages})
    guess = {"control_id": run.screens[0].controls[2].id, "evidence": "seen"}
    run.edges.append(run.edges[0].model_copy(update=guess))
    found = members(folder, run, "/")
    assert (found["openItem"].returns, found["register"].returns) == ("screen /user?template=item", None)


def test_a_link_that_hands_its_form_to_a_script_is_not_taken_to_open_its_url(folder):
    helper = link("Find owner", "/users?form=issue")
    helper.facts = Facts(form="issue", new_tab=True)
    run = made_run(folder, {"/": ("Start", [helper]), "/users?form=issue": ("Users", [heading("Users")])})
    assert members(folder, run, "/")["findOwner"].returns is None


def test_signing_out_does_not_lead_to_the_screen_whose_url_it_has(folder):
    links = [link("Users", "/users"), link("Log out", "/users?action=logout")]
    run = made_run(folder, {"/": ("Start", links), "/users": ("Users", [heading("Users")])})
    run.edges.append(run.edges[0].model_copy(update={"control_id": run.screens[0].controls[1].id, "evidence": "seen"}))
    assert [member.returns for member in members(folder, run, "/").values() if member.returns] == ["screen /users"]


def test_the_links_between_a_records_pages_are_one_component(folder):
    names = ("Runs", "Code", "Notes", "Events")
    tabs = [link(name, f"/jobs/7/{name.lower()}") for name in names]
    pages = {f"/jobs/7/{name.lower()}": (name, [heading(name), *tabs]) for name in names}
    others = {f"/{name}": (name, [heading(name)]) for name in ("help", "about", "terms", "news")}
    run = made_run(folder, {"/": ("Start", tabs[:1]), **pages, **others}, [(path[1:], path) for path in others])
    run.screens[0].controls = [control for control in run.screens[0].controls if control.shared]
    found = members(folder, run, "/jobs/7/code")
    assert found["jobTabs"].returns == "component job-tabs"
    assert "runsLink" not in found


def test_a_copy_form_has_the_class_of_the_add_form_with_its_fields(folder):
    def form(name=None):
        return [field("Name", name, **FORM), field("Port", **FORM), button("Create", submits="post", **FORM)]

    rows = table(["Name", "Port"], *([link(f"Site {n}", f"/sites/{n}"), "80"] for n in (7, 8)))
    app_map = mapped(
        [entry("Start", "/"), entry("Sites", "/sites")],
        [
            ("start", "/", "Start", [heading("Start")], None, None),
            ("list", "/sites", "Sites", [heading("Sites"), rows, link("Add site", "/sites/new")], "start", "Sites"),
            ("add", "/sites/new", "Add site", form(), "list", "Add site"),
            ("edit", "/sites/7", "Edit site", [*form("Site 7"), link("Copy", "/sites/7/copy")], "list", "Site 7"),
            ("copy", "/sites/7/copy", "Copy site", form("Site 7"), "edit", "Copy"),
        ],
    )
    plan = plan_for(Workspace(folder), app_map)
    assert [plan.of_screen(key).folded_into for key in ("edit", "copy")] == ["", "screen add"]


def test_what_only_serves_a_widget_gets_no_member(folder):
    box = Box(x=0, y=0, width=200, height=30)
    upload = Node(role="button", name="Picture", input_type="file", facts=Facts(box=box, field_name="file", **FORM))
    keys = Node(role="radio", name="Focal point", facts=Facts(**FORM))
    found = members(folder, one_page(button("Choose from computer", box=box), upload, keys), "form")
    assert [name for name, member in found.items() if member.part] == ["pictureInput"]


def test_a_view_that_the_app_may_remember_is_opened_by_its_own_parameter(folder):
    def view(shown):
        marks = {name: ("current",) * (name == shown) for name in ("grid", "list")}
        links = [Node(role="link", name=n, url=f"{ORIGIN}/media?mode={n}", states=marks[n]) for n in marks]
        return "Media", [heading("Media"), *links]

    run = made_run(
        folder, {"/": ("Home", [link("Media", "/media")]), "/media": view("grid"), "/media?mode=list": view("list")}
    )
    assert "".join(members(folder, run, "/media")["goto"].steps[0].calls[0].args[0].parts) == "/media?mode=grid"


def test_beside_each_rows_delete_that_of_the_list_is_for_the_selected_rows(folder):
    def row(n):
        return [Node(role="checkbox", name="Select"), link(f"Tea {n}", f"/teas/{n}"), button("Delete")]

    nodes = [heading("Teas"), button("Delete"), table(["", "Name", ""], row(7), row(8))]
    screens = [
        ("start", "/", "Start", [heading("Start")], None, None),
        ("teas", "/teas", "Teas", nodes, "start", "Teas"),
        ("tea", "/teas/7", "Tea 7", [heading("Tea 7")], "teas", "Tea 7"),
    ]
    found = members(folder, mapped([entry("Teas", "/teas")], screens), "teas")
    assert (len(found["delete"].params), found["deleteSelected"].params) == (1, [])


def test_a_box_that_is_sent_as_the_search_is_one_whatever_its_label(folder):
    box = Node(role="textbox", name="name", facts=Facts(field_name="search", submits="get", is_lookup=True, **FORM))
    assert len(members(folder, one_page(box), "form")["search"].params) == 1
