"""Which fields around a list are its filters."""

from brow_use.model.control import Facts
from brow_use.model.tree import Node
from tests.support.made_map import entry, mapped, table
from tests.support.made_run import heading, link


def select(name, *options):
    return Node(role="combobox", name=name, input_type="select", options=options, facts=Facts(field_name=name))


def test_a_bulk_change_a_pager_and_a_choice_that_every_page_has_are_no_filters():
    def refresh(at):
        return select(f"Refreshed {at}", "Every 5 seconds", "Never")

    users = table(["Name", "Role"], [link("Anna", "/users/7"), "Editor"], [link("Ben", "/users/8"), "Author"])
    fields = [select("Change role to", "Change role to…", "Editor"), select("Page"), select("Role", "All", "Editor")]
    app_map = mapped(
        [entry("Start", "/"), entry("Users", "/users")],
        [
            ("start", "/", "Start", [heading("Start"), refresh("on Monday")], None, None),
            ("users", "/users", "Users", [heading("Users"), refresh("just now"), *fields, users], "start", "Users"),
            ("user", "/users/7", "Anna", [heading("Anna"), refresh("today")], "users", "Anna"),
        ],
    )
    assert [one.name for one in app_map.resources[0].filters] == ["Role"]


def test_a_field_that_searches_the_whole_app_is_not_the_lists():
    users = table(["Name", "Role"], [link("Anna", "/users/7"), "Editor"], [link("Ben", "/users/8"), "Author"])
    everywhere = Node(role="searchbox", name="Search")
    screens = [
        ("start", "/", "Start", [everywhere, heading("Start")], None, None),
        ("users", "/users", "Users", [everywhere, heading("Users"), users], "start", "Users"),
        ("user", "/users/7", "Anna", [everywhere, heading("Anna")], "users", "Anna"),
        ("found", "/search", "Results", [everywhere, heading("Results")], "start", "Search"),
    ]
    menu = [entry("Start", "/"), entry("Users", "/users")]
    assert [bool(mapped(menu, known).resources[0].search) for known in (screens[:3], screens)] == [True, False]
