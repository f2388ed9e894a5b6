from brow_use.generate.code.words import pascal
from brow_use.generate.manual.features import group_screens
from brow_use.generate.manual.transitions import Transitions
from brow_use.generate.page_objects.class_names import class_words
from brow_use.model.control import Facts
from brow_use.model.tree import Node
from tests.support.made_map import BARE, blog, button, entry, field, mapped, table
from tests.support.made_run import heading, link, made_run


def names(folder, pages, menu):
    built = {
        path: (f"{title} - Shop", [heading(head), *(link(*entry) for entry in links)])
        for path, (title, head, *links) in pages.items()
    }
    return {screen.id: screen.name for screen in made_run(folder, built, menu).screens}


def test_a_name_is_what_heading_title_links_and_address_agree_on(folder):
    pages = {
        "/": ("Start", "Start"),
        "/order": ("Select order to change", "Select order to change", ("A-7", "/order/7")),
        "/account": ("Account", "Password"),
        "/reports": ("Sales report", "Sales report"),
        "/notices": ("Notices", "Notices (Total: 0)"),
        "/order/7": ("Order A-7", "Order A-7"),
    }
    menu = [("Orders", "/order"), ("Account", "/account"), ("Reports", "/reports"), ("Notices 3", "/notices")]
    found = names(folder, pages, menu)
    assert list(found.values()) == ["Start", "Orders", "Account", "Sales report", "Notices", "Order details"]


def test_namesakes_say_what_they_belong_to(folder):
    pages = {
        "/": ("Start", "Start"),
        "/team": ("Team", "Team", ("Issues", "/team/issues")),
        "/issues": ("Issues", "Issues"),
        "/team/issues": ("Issues", "Issues"),
    }
    found = names(folder, pages, [("Team", "/team"), ("Issues", "/issues")])
    assert (found["/issues"], found["/team/issues"]) == ("Issues", "Issues (Team)")


def test_a_lone_record_is_named_after_its_kind(folder):
    pages = {
        "/": ("Start", "Start"),
        "/projects": ("Projects", "Projects", ("apollo", "/apollo")),
        "/mine/projects": ("Projects", "Projects", ("apollo", "/apollo")),
        "/tasks": ("Tasks", "Tasks"),
        "/models": ("Models", "Models", ("churn", "/models/churn")),
        "/apollo": ("apollo", "apollo", ("Tasks", "/apollo/tasks")),
        "/apollo/tasks": ("Tasks", "Tasks"),
        "/models/churn": ("churn", "churn"),
    }
    menu = [("Projects", "/projects"), ("Projects", "/mine/projects"), ("Tasks", "/tasks"), ("Models", "/models")]
    found = names(folder, pages, menu)
    assert found["/apollo"] == "Project details"
    assert found["/apollo/tasks"] == "Tasks (Project)"
    assert found["/models/churn"] == "Model details"


def test_an_app_that_writes_in_lower_case_keeps_its_names(folder):
    pages = {"/": ("start", "start"), "/tools": ("Tools", "Tools"), "/tools/export": ("export", "export")}
    assert names(folder, pages, [("Tools", "/tools"), ("export", "/tools/export")])["/tools/export"] == "export"


def test_what_lies_inside_a_record_does_not_name_the_screen(folder):
    pages = {
        "/": ("Start", "Start", ("lib", "/branch/7/lib"), ("2 Commits", "/commits/7/7"), ("Edit", "/Home?do=edit")),
        "/branch/7/lib": ("apollo/lib at main", ""),
        "/commits/7/7": ("apollo", "2 Commits"),
        "/Home?do=edit": ("Home", ""),
    }
    assert list(names(folder, pages, []).values()) == ["Start", "Folder details", "Commits", "Edit"]


def test_a_count_of_one_does_not_make_a_list_singular(folder):
    pages = {"/": ("Start", "Start"), "/tags": ("Tags", "")}
    assert names(folder, pages, [("1 Tag", "/tags")])["/tags"] == "Tags"


def test_a_dialog_s_name_stops_before_its_help_text(folder):
    dialog = Node(role="dialog", name="New run Create a new run from a prompt template", states=("modal",))
    assert made_run(folder, {"/": ("Start", [dialog])}).screens[0].name == "New run"


def test_a_section_that_lists_records_keeps_its_name_and_they_get_theirs(folder):
    pages = {
        "/": ("Start", "Start"),
        "/shop": ("Shop", "Shop", ("A-7", "/shop/orders/7")),
        "/shop/orders/7": ("A-7", "A-7"),
    }
    assert list(names(folder, pages, [("Shop", "/shop")]).values()) == ["Start", "Shop", "Order details"]


def test_two_pages_with_one_title_are_named_by_their_headings(folder):
    pages = {"/": ("Clients", [heading("Clients"), link("Rates", "/b")]), "/b": ("Clients", [heading("Rates")])}
    assert [screen.name for screen in made_run(folder, pages).screens] == ["Clients", "Rates"]


def named(app_map):
    classes = class_words(app_map)
    return {screen.id: (screen.name, pascal(classes[screen.id])) for screen in app_map.screens}


def order_pages(lang, *purposes):
    """Each purpose is a page of one order: its link's label, its path and its nodes."""
    many, one = ("Orders", "Order") if lang == "en" else ("Aufträge", "Auftrag")
    rows = table(["Nr", "Total"], [link("A-7", "/orders/7"), "5"], [link("A-8", "/orders/8"), "9"])
    links = [link(text, f"/orders/7/{path}") for text, path, _ in purposes]
    screens = [
        ("start", "/", "Start", [heading("Start")], None, None),
        ("list", "/orders", many, [heading(many), rows], "start", many),
        ("order", "/orders/7", f"{one} A-7", [heading(f"{one} A-7"), *links], "list", "A-7"),
        *((path, f"/orders/7/{path}", "A-7", nodes, "order", text) for text, path, nodes in purposes),
    ]
    return list(named(mapped([entry("Start", "/"), entry(many, "/orders")], screens, lang)).values())[3:]


def test_a_record_s_pages_are_named_in_the_order_in_which_one_speaks():
    form = [field("Note"), button("Confirm", submits="post")]
    assert order_pages(
        "en",
        ("Copy", "copy", form),
        ("Code", "code", []),
        ("Audit Log", "events", []),
        ("Reset password", "password", form),
        ("Preview in new tab", "preview", []),
    ) == [
        ("Copy order", "CopyOrderPage"),
        ("Order code", "OrderCodePage"),
        ("Order audit log", "OrderAuditLogPage"),
        ("Reset password", "ResetPasswordPage"),
        ("Order preview", "OrderPreviewPage"),
    ]
    assert order_pages("de", ("Verlauf", "verlauf", [])) == [("Auftrag: Verlauf", "AuftragVerlaufPage")]


def test_a_view_of_a_page_is_named_as_its_tab_or_by_what_narrows_it():
    users = [heading("Users"), link("Details", "/users?tab=more"), link("See the users of this team", "/users?team=7")]
    users.append(button("Help", popup=True))
    screens = [
        ("start", "/", "Start", [heading("Start")], None, None),
        ("users", "/users", "Users", users, "start", "Users"),
        ("more", "/users?tab=more", "Users", users, "users", "Details"),
        ("team", "/users?team=77", "Users", users, "users", "See the users of this team"),
        ("help", "/users", "Users", [*users, "Ask us."], "users", "Help"),
    ]
    assert list(named(mapped([entry("Start", "/"), entry("Users", "/users")], screens)).values())[2:] == [
        ("Users: Details", "UsersDetailsPage"),
        ("Users by team", "UsersByTeamPage"),
        ("Users: Help", "UsersHelpPage"),
    ]


def test_neither_a_search_term_nor_a_report_s_row_names_a_page():
    report = table(["Type", "Pages"], ["Blog post", link("12", "/usage/blog")], ["Event", link("3", "/usage/event")])
    screens = [
        ("start", "/", "Start", [heading("Start"), Node(role="searchbox", name="Find")], None, None),
        ("types", "/types", "Types", [heading("Types"), report], "start", "Types"),
        ("blog", "/usage/blog", "Pages using: blog post", [], "types", "12"),
        ("found", "/find?q=ink", 'Results for "ink"', [heading('Results for "ink"')], "start", "Find"),
    ]
    found = named(mapped([entry("Start", "/"), entry("Types", "/types")], screens))
    assert (found["blog"][0], found["found"][0]) == ("Pages by type", "Search results")


def test_the_website_that_an_app_manages_is_content_and_no_resource():
    app_map = mapped(*blog())
    found = named(app_map)
    assert (found["site"], found["read"]) == (("Website home", "WebsiteHomePage"), ("Post preview", "PostPreviewPage"))
    assert [resource.screens.list for resource in app_map.resources] == ["posts"]
    assert {f.title: [s.id for s in f.screens] for f in group_screens(Transitions(app_map))}["Website"] == [
        "site",
        "read",
    ]


def test_the_records_of_a_list_that_is_named_as_a_place_are_called_as_their_requests_call_them():
    rows = table(["From", "Subject"], [link("Ann", "/view/7"), "Hi"], [link("Bo", "/view/8"), "Re"])
    screens = [
        ("inbox", "/", "Inbox", [heading("Inbox"), button("Mark everything read"), rows], None, None),
        ("one", "/view/7", "", [], "inbox", "Ann"),
    ]
    menu, sent = [entry("Inbox", "/")], {"one": "/api/message/7"}
    assert [screen.name for screen in mapped(menu, screens, requests=sent).screens] == ["Inbox", "Message details"]
    assert [screen.name for screen in mapped(menu, screens).screens] == ["Inbox", "Inbox item"]


def test_a_lone_record_is_known_by_the_form_that_holds_its_name():
    screens = [
        ("start", "/", "Start", [heading("Start")], None, None),
        ("teams", "/teams", "Teams", [heading("Teams"), link("Owners", "/teams/owners")], "start", "Teams"),
        (
            "team",
            "/teams/owners",
            "Owners",
            [heading("Owners"), link("Change", "/teams/owners/edit")],
            "teams",
            "Owners",
        ),
        ("edit", "/teams/owners/edit", "Owners", [field("Name", "Owners")], "team", "Change"),
    ]
    app_map = mapped([entry("Start", "/"), entry("Teams", "/teams")], screens)
    assert [screen.name for screen in app_map.screens][2:] == ["Team details", "Edit team"]


def test_a_link_to_whichever_page_it_is_on_names_none():
    names = ("Start", "Plans", "Rates", "Notes")
    screens = [(name, f"/{name}", "Shop", [entry("Leave", f"/{name}")], None, None) for name in names]
    app_map = mapped([entry(name, f"/{name}") for name in names[:2]], screens)
    assert [each.name for top in app_map.navigation for each in top.walk()] == ["Start", "Plans"]


def test_a_record_s_first_page_is_its_overview_where_another_has_its_details():
    assert order_pages("en", ("Details", "details", [])) == [("Order details", "OrderDetailsPage")]


def test_a_dialog_with_no_title_is_named_by_its_first_text_and_not_by_a_value(folder):
    dialog = Node(role="dialog", states=("modal",), children=["Select timezone", Node(role="combobox", name="UTC")])
    assert made_run(folder, {"/": ("Start", [dialog])}).screens[0].name == "Select timezone"


def test_a_landmark_within_a_caption_over_the_whole_menu_is_no_chapter():
    places = ("Start", "Plans", "Rates", "Notes", "Tools")
    app_map = mapped(
        [entry(name, f"/{name}", "Menu", "Views" if name == "Tools" else "Sales") for name in places],
        [(name, f"/{name}", name, [heading(name)], None, None) for name in places],
    )
    for control in (control for screen in app_map.screens for control in screen.controls):
        control.region_name = "Views" if control.name == "Tools" else ""
    assert [feature.title for feature in group_screens(Transitions(app_map))] == [
        "Getting started",
        "Sales",
        "Other screens",
    ]


def test_a_qualifier_does_not_repeat_the_name(folder):
    pages = {
        "/": ("Start", "Start"),
        "/log": ("Wiki log", "Wiki log"),
        "/wiki/log": ("Wiki log", "Wiki log"),
    }
    pages["/"] += (("Wiki log", "/log"), ("Wiki log", "/wiki/log"))
    assert "Wiki log (Wiki)" not in (found := names(folder, pages, [])).values()
    assert found["/log"] == "Wiki log"


def test_a_query_string_names_nothing(folder):
    pages = {"/": ("Start", "Start", ("do=list&of=keys", "/help")), "/help": ("help?do=list",) * 2}
    assert names(folder, pages | {"/plans": ("Plans", "Plans")}, [("Plans", "/plans")])["/help"] == "Help"


def test_the_url_adds_no_word_to_what_heading_and_title_agree_on(folder):
    pages = {"/": ("Start", "Start", ("Version", "/special-version")), "/special-version": ("Version", "Version")}
    assert names(folder, pages, [])["/special-version"] == "Version"


def test_a_title_with_a_slash_is_one_name_if_the_menu_says_so(folder):
    pages = {"/": ("Start", "Start"), "/keys": ("SSH / GPG Keys", "Manage SSH Keys")}
    assert names(folder, pages, [("Start", "/"), ("SSH / GPG Keys", "/keys")])["/keys"] == "SSH / GPG Keys"


def test_the_record_in_the_query_is_no_part_of_an_action_s_name(folder):
    edit, protect = "/w?action=edit&title=Tea_Guide", "/w?action=protect&title=Tea_Guide"
    pages = {
        "/": ("Start", "Start"),
        edit: ("Editing Tea Guide",) * 2,
        protect: ('Change protection for "Tea Guide"',) * 2,
    }
    found = names(folder, pages, [("Edit", edit), ("Protect", protect)])
    assert (found[edit], found[protect]) == ("Edit", "Change protection")


def test_the_app_s_folder_is_no_kind_of_record(folder):
    places = {f"/desk/{name}": (name, name) for name in ("Plans", "Rates", "Notes")}
    pages = {"/desk/": ("Start", "Start", ("File", "/desk/7")), "/desk/7": ("List of files", "")}
    assert names(folder, pages | places, [(title, path) for path, (title, _) in places.items()])["/desk/7"] == "File"


def test_the_start_screen_is_not_named_after_the_product_that_the_footer_credits():
    footer = Node(role="contentinfo", children=[Node(role="link", name="Shopkit", url="http://127.0.0.1:2/")])
    app_map = mapped(
        [],
        [
            (
                "start",
                "/",
                "Shopkit",
                [heading("Shopkit"), footer, *map(button, ("Save", "Search", "Add order", "Delete", "Show all"))],
                None,
                None,
            )
        ],
        "en",
    )
    assert app_map.screens[0].name == "Home"


def test_neither_a_list_of_new_records_nor_an_editor_adds_a_record():
    rows = table(["Title", "Date"], *([link(f"Tea {n}", f"/posts/{n}"), "May"] for n in (7, 8)))
    links = [link("New posts", "/posts/new-posts"), link("Edit raw posts", "/posts/edit-raw")]
    screens = [
        ("start", "/", "Start", [heading("Start")], None, None),
        ("posts", "/posts", "Posts", [heading("Posts"), rows, *links], "start", "Posts"),
        ("post", "/posts/7", "Tea 7", [heading("Tea 7")], "posts", "Tea 7"),
        ("new", "/posts/new-posts", "New posts", [heading("New posts")], "posts", "New posts"),
        (
            "raw",
            "/posts/edit-raw",
            "Edit raw posts",
            [heading("Edit raw posts"), field("Title")],
            "posts",
            "Edit raw posts",
        ),
    ]
    app_map = mapped([entry("Start", "/"), entry("Posts", "/posts")], screens)
    assert [(resource.name, resource.screens.create) for resource in app_map.resources] == [("Post", None)]


def test_none_of_the_many_forms_of_an_index_adds_a_record():
    tools = {"Report history": "/history", "Report export": "/export", "Report sharing": "/share"}
    index = [heading("Reports"), *(link(*tool) for tool in tools.items())]
    screens = [("start", "/", "Start", [], None, None), ("index", "/reports", "Reports", index, "start", "Reports")]
    screens += [(path, path, name, [heading(name), field("Target")], "index", name) for name, path in tools.items()]
    assert mapped([entry("Start", "/"), entry("Reports", "/reports")], screens).resources == []


def names_in(menu, screens):
    return {screen.id: screen.name for screen in mapped(menu, screens).screens}


START = ("start", "/", "Start", [heading("Start")], None, None)


def test_the_first_of_several_sections_does_not_name_its_page():
    sections = [heading("Basic settings"), heading("Advanced settings")]
    start = ("start", "/", "Start", [heading("Start"), link("Settings", "/settings")], None, None)
    menu = [entry("Start", "/"), entry("Help", "/help")]
    assert names_in(menu, [start, ("set", "/settings", "", sections, "start", "Settings")])["set"] == "Settings"


def test_an_entry_that_means_nothing_alone_gets_its_caption():
    menu = [entry("Start", "/"), entry("Summary", "/config", "Configuration"), entry("Mail", "/mail", "Configuration")]
    pages = [(name, path, name, [], "start", name) for name, path in (("Summary", "/config"), ("Mail", "/mail"))]
    assert names_in(menu, [START, *pages]) == {"start": "Start", "Summary": "Configuration summary", "Mail": "Mail"}


def test_an_empty_desk_is_home_and_a_list_keeps_the_form_that_has_its_title():
    def listing(*names):
        return [table(["Name", "Code"], *([link(name, "/model/party/7"), "1"] for name in names))]

    found = names_in(
        [entry("Models", "/model/model"), entry("Parties", "/model/party")],
        [
            ("start", "/", "Desk", [], None, None),
            ("models", "/model/model", "Models - Desk", listing("Tax", "Unit"), "start", "Models"),
            ("parties", "/model/party", "Parties - Desk", listing("Ann", "Bo"), "start", "Parties"),
            ("form", "/model/party/7", "Parties - Desk", [field("Name", "Ann")], "parties", "Ann"),
        ],
    )
    assert (found["start"], found["form"]) == ("Home", "Edit party")


def test_a_title_loses_the_record_that_it_quotes():
    start = ("start", "/", "Start", [heading("Start"), link("Open", "/post?id=9")], None, None)
    menu = [entry("Start", "/"), entry("Help", "/help")]
    assert (
        names_in(menu, [start, ("post", "/post?id=9", "Edit post “Tea 9”", [], "start", "Open")])["post"] == "Edit post"
    )


def test_a_window_that_looks_up_a_fields_value_is_named_after_the_field():
    helper = link("(list)", "/user?template=help&property=owner")
    helper.facts = Facts(form="issue", new_tab=True)
    form = ("start", "/", "Start", [heading("Start"), field("owner", form="issue", label="Owner"), helper], None, None)
    picker = ("picker", "/user?template=help&property=owner", "owner help", [BARE], "start", "(list)")
    assert names_in([entry("Start", "/"), entry("Help", "/help")], [form, picker])["picker"] == "Choose owner"


def test_a_form_with_a_bare_verb_says_what_it_acts_on_and_a_role_is_no_roles_and_permission():
    rows = table(["Name", "Kind"], *([link(f"Role {n}", f"/roles/{n}"), "staff"] for n in (7, 8)))
    listing = [heading("Roles"), rows, link("New role", "/roles/new"), link("Import", "/roles/import")]
    form = [field("Name"), button("Save", submits="post")]
    found = names_in(
        [entry("Start", "/"), entry("Roles and permissions", "/roles")],
        [
            START,
            ("roles", "/roles", "Roles", listing, "start", "Roles and permissions"),
            ("new", "/roles/new", "New role", form, "roles", "New role"),
            ("edit", "/roles/7", "Role 7", [field("Name", "Role 7"), form[1]], "roles", "Role 7"),
            ("import", "/roles/import", "", [field("File"), form[1]], "roles", "Import"),
        ],
    )
    assert (found["edit"], found["import"].split()[:2]) == ("Edit role", ["Import", "roles"])


def test_the_pages_below_a_part_of_a_record_are_named_after_that_part():
    rows = table(["Name", "Kind"], *([link(f"Site {n}", f"/projects/{n}"), "web"] for n in (7, 8)))
    parts = [link("Wiki", "/projects/7/wiki"), link("Settings", "/projects/7/settings")]
    wiki, tabs = [link("History", "/projects/7/wiki/history")], [link("Forums", "/projects/7/settings/boards")]
    found = names_in(
        [entry("Start", "/"), entry("Projects", "/projects")],
        [
            START,
            ("list", "/projects", "Projects", [heading("Projects"), rows], "start", "Projects"),
            ("project", "/projects/7", "Site 7", [heading("Site 7"), *parts], "list", "Site 7"),
            ("wiki", "/projects/7/wiki", "Wiki", wiki, "project", "Wiki"),
            ("history", "/projects/7/wiki/history", "History", [], "wiki", "History"),
            ("settings", "/projects/7/settings", "Settings", tabs, "project", "Settings"),
            ("boards", "/projects/7/settings/boards", "Settings", [], "settings", "Forums"),
        ],
    )
    assert (found["history"], found["boards"]) == ("Wiki history", "Project settings: Forums")
