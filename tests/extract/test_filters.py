"""Which fields around a list are its filters."""

import pytest

from brow_use.model.control import Facts
from brow_use.model.tree import Node
from tests.support.made_map import entry, mapped, table
from tests.support.made_run import heading, link


def select(name, *options):
    return Node(role="combobox", name=name, input_type="select", options=options, facts=Facts(field_name=name))


def ticked_users():
    box = Node(role="checkbox", name="Select", facts=Facts(field_name="users[]"))
    rows = [[box.model_copy(deep=True), link(name, f"/users/{n}"), "Editor"] for n, name in ((7, "Anna"), (8, "Ben"))]
    return table(["", "Name", "Role"], *rows)


def text_field(placeholder, field_name, label=""):
    facts = Facts(field_name=field_name, label=label, is_lookup=True, submits="get", form="filters")
    return Node(role="textbox", name=placeholder, placeholder=placeholder, input_type="text", facts=facts)


def resource_beside(*nodes):
    screens = [
        ("start", "/", "Start", [heading("Start")], None, None),
        ("users", "/users", "Users", [heading("Users"), *nodes], "start", "Users"),
        ("user", "/users/7", "Anna", [heading("Anna")], "users", "Anna"),
    ]
    [resource] = mapped([entry("Start", "/"), entry("Users", "/users")], screens).resources
    return resource


def filters_beside(*nodes):
    return {one.name: one.values for one in resource_beside(*nodes).filters}


@pytest.mark.parametrize("prompt", ["Rolle ändern in …", "権限グループを変更…", "Changer de rôle pour"])
def test_a_select_that_prompts_beside_the_rows_checkboxes_acts_on_them_in_any_language(prompt):
    fields = [select(prompt, prompt, "Editor"), select("Team", "-", "Sales")]
    assert list(filters_beside(*fields, ticked_users())) == ["Team"]


def test_a_select_that_prompts_is_a_filter_where_no_row_can_be_ticked():
    users = table(["Name", "Role"], [link("Anna", "/users/7"), "Editor"], [link("Ben", "/users/8"), "Author"])
    assert list(filters_beside(select("Assigned to", "Assigned to", "Anna"), users)) == ["Assigned to"]


def test_links_that_name_an_action_are_no_filter():
    links = [link(name, f"/users?@action=tidy&team={name}") for name in ("Sales", "Support")]
    assert filters_beside(*links, ticked_users()) == {}


def test_links_that_all_spell_out_one_parameter_are_a_filter_by_the_other():
    links = [link("36 Offen", "/users?type=all&state=open"), link("9 Zu", "/users?type=all&state=closed")]
    assert filters_beside(*links, ticked_users()) == {"State": ["Offen", "Zu"]}


def test_a_bulk_change_a_pager_and_a_choice_that_every_page_has_are_no_filters():
    def refresh(at):
        return select(f"Refreshed {at}", "Every 5 seconds", "Never")

    users = ticked_users()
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


def test_nor_is_one_that_stands_on_the_pages_with_no_list_too():
    users = table(["Name", "Role"], [link("Anna", "/users/7"), "Editor"], [link("Ben", "/users/8"), "Author"])
    everywhere = Node(role="searchbox", name="Search")
    screens = [
        ("start", "/", "Start", [everywhere, heading("Start")], None, None),
        ("users", "/users", "Users", [everywhere, heading("Users"), users], "start", "Users"),
        ("user", "/users/7", "Anna", [everywhere, heading("Anna")], "users", "Anna"),
        ("help", "/help", "Help", [everywhere, heading("Help")], "start", "Help"),
    ]
    menu = [entry("Start", "/"), entry("Users", "/users"), entry("Help", "/help")]
    assert mapped(menu, screens).resources[0].search == ""


def test_a_select_of_comparisons_names_the_field_after_it():
    value = Node(role="combobox", input_type="select", options=("All", "Drama"), facts=Facts(field_name="genre"))
    fields = [select("Genre", "Equals", "Not Equal", "Less Than"), value, select("Fit", "Exact", "Loose", "Wide")]
    assert filters_beside(*fields, ticked_users()) == {"Genre": ["All", "Drama"], "Fit": ["Exact", "Loose", "Wide"]}


@pytest.mark.parametrize("prompt", ["All", "Beliebig", "Search"])
def test_fields_with_one_placeholder_are_filters_under_their_labels_and_no_search(prompt):
    fields = [select("Owner", "Contains", "Starts with", "Exact"), text_field(prompt, "owner")]
    fields += [text_field(prompt, "team", "Team"), text_field(prompt, "town", "Town")]
    resource = resource_beside(*fields, ticked_users())
    assert (resource.search, [one.name for one in resource.filters]) == ("", ["Owner", "Team", "Town"])


def test_a_search_may_stand_twice():
    assert resource_beside(text_field("Search", "a"), ticked_users(), text_field("Search", "b")).search


def test_the_label_of_a_search_does_not_pass_to_the_next_field():
    fields = [select("Owner", "Contains", "Starts with", "Exact"), text_field("Search", "q"), text_field("Any", "town")]
    assert "Owner" not in filters_beside(*fields, ticked_users())
