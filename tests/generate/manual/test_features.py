from brow_use.generate.manual.features import group_screens
from brow_use.generate.manual.transitions import Transitions
from brow_use.model.resource import NavigationEntry, Resource, ResourceScreens
from tests.support.made_run import heading, link, made_run


def page(title, *links):
    return title, [heading(title), *(link(*entry) for entry in links)]


def entry(name, path=None, *children):
    return NavigationEntry(name=name, screen_id=path, children=list(children))


def grouping(folder, pages, navigation, resources=()):
    """`resources` has each one's name, its list and its other screens. A path that ends in /new is its form."""
    menu = [(each.name, each.screen_id) for top in navigation for each in top.walk() if each.screen_id]
    run = made_run(folder, {"/": page("Start")} | pages, menu)
    run.navigation, run.resources = navigation, []
    screens = {screen.id: screen for screen in run.screens}
    for screen in run.screens:
        screen.resource_id = screen.role = None
    for name, home, *others in resources:
        create = next((path for path in others if path.endswith("/new")), None)
        run.resources.append(
            Resource(id=name, name=name, plural=name, screens=ResourceScreens(list=home, create=create))
        )
        for path in (home, *others):
            screens[path].resource_id = name
            screens[path].role = {home: "list", create: "create"}.get(path, "other")
    return {feature.title: [screen.id for screen in feature.screens] for feature in group_screens(Transitions(run))}


def test_chapters_are_the_menus_entries_in_its_order_whatever_the_urls(folder):
    pages = {path: page(path) for path in ("/a/1", "/a/2", "/b/1", "/b/2")}
    navigation = [
        entry("Tools", None, entry("Export", "/b/2"), entry("Import", "/a/1")),
        entry("Mail", "/b/1", entry("Sent", "/a/2")),
    ]
    found = grouping(folder, pages, navigation)
    assert list(found.items()) == [("Getting started", ["/"]), ("Tools", ["/b/2", "/a/1"]), ("Mail", ["/b/1", "/a/2"])]


def test_a_screen_goes_with_its_resource_or_else_with_what_leads_to_it(folder):
    pages = {
        "/": page("Start", ("Legal", "/legal"), ("Print", "/print")),
        "/invoices": page("Invoices", ("Print", "/print"), ("Rota", "/rota")),
        "/staff": page("Staff"),
    }
    pages |= {path: page(path) for path in ("/print", "/rota", "/legal", "/hire/new")}
    navigation = [
        entry("Invoices", "/invoices"),
        entry("Staff", "/staff"),
        entry("New", None, entry("Hire", "/hire/new")),
    ]
    assert grouping(folder, pages, navigation, [("Staff", "/staff", "/rota", "/hire/new")]) == {
        "Getting started": ["/"],
        "Invoices": ["/invoices", "/print"],
        "Staff": ["/staff", "/hire/new", "/rota"],
        "Other screens": ["/legal"],
    }


def test_an_entry_that_only_gathers_resources_gives_each_a_chapter(folder):
    pages = {"/about": page("About")}
    for path in ("/users", "/sites"):
        pages |= {path: page(path, ("Add", f"{path}/new")), f"{path}/new": page("Add")}
    children = entry("Users", "/users"), entry("About", "/about"), entry("Sites", "/sites")
    resources = [("Users", "/users", "/users/new"), ("Sites", "/sites", "/sites/new")]
    assert list(grouping(folder, pages, [entry("Settings", None, *children)], resources))[1:] == [
        "About",
        "Users",
        "Sites",
    ]
    assert list(grouping(folder, pages, [entry("People", "/users", *children)], resources))[1:] == ["People"]


def test_a_long_chapter_gives_up_the_resources_that_the_menu_does_not_list(folder):
    parts = [(f"Part {letter}", f"/shop/{letter}") for letter in "abcdefghijklmnopq"]
    views = [(name, f"/files/{name.lower()}") for name in ("Owners", "Versions", "Rights")]
    pages = {"/shop": page("Shop", ("Files", "/files"), *parts), "/files": page("Files", *views)}
    pages |= {path: page(name) for name, path in (*parts, *views)}
    found = grouping(folder, pages, [entry("Shop", "/shop")], [("Files", "/files")])
    assert (len(found["Shop"]), len(found["Files"])) == (18, 4)


def test_no_feature_takes_the_name_of_the_index(folder):
    pages = {"/": page("Start"), "/readme": page("ReadMe"), "/con": page("Con")}
    features = group_screens(Transitions(made_run(folder, pages, [("ReadMe", "/readme"), ("Con", "/con")])))
    assert [feature.name for feature in features] == ["getting-started", "readme-2", "con-feature"]


def test_no_feature_is_titled_with_the_name_of_the_user(folder):
    run = made_run(folder, {"/": page("Start"), "/ada": page("ada")}, [("ada", "/ada")])
    run.app.username = "ada"
    assert [feature.title for feature in group_screens(Transitions(run))] == ["Getting started", "Your pages"]


def test_records_that_an_administrator_only_lists_get_a_chapter_with_all_that_lies_in_them(folder):
    parts = [(name, f"/apollo/{name.lower()}") for name in ("Tasks", "Files", "Notes")]
    pages = {
        "/": page("Start"),
        "/admin/log": page("Log", parts[0]),
        "/admin/projects": page("Projects", ("apollo", "/apollo")),
        "/apollo": page("apollo", *parts),
    }
    run = made_run(
        folder, pages | {p: page(n) for n, p in parts}, [("Log", "/admin/log"), ("Projects", "/admin/projects")]
    )
    run.navigation = [entry("Admin", None, entry("Log", "/admin/log"), entry("Projects", "/admin/projects"))]
    assert [(f.path, len(f.screens)) for f in group_screens(Transitions(run))][1:] == [
        (("Projects",), 5),
        (("Admin",), 1),
    ]


def test_a_caption_over_the_whole_menu_is_no_chapter(folder):
    pages = {f"/{name}": page(name) for name in ("Jobs", "Queues", "Workers", "Logs")}
    navigation = [entry("Web UI", None, *(entry(path[1:], path) for path in pages))]
    assert list(grouping(folder, pages, navigation)) == ["Getting started", "Jobs", "Queues", "Workers", "Logs"]
