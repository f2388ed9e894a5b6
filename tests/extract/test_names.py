from brow_use.generate.code.words import pascal
from brow_use.generate.manual.features import group_screens
from brow_use.generate.manual.transitions import Transitions
from brow_use.generate.page_objects.class_names import class_words
from brow_use.model.tree import Node
from tests.support.made_map import blog, button, entry, field, mapped, table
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
