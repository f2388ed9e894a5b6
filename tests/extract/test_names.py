from brow_use.model.tree import Node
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
    assert list(names(folder, pages, []).values()) == ["Start", "Branch item", "Commits", "Edit"]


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
