"""Pages that are records although their URLs have no ids, and no list of rows leads to them."""

import pytest

from brow_use.aria.outline import aria_hash
from brow_use.identity.arrival import Arrival
from brow_use.identity.screen_index import ScreenIndex
from brow_use.locators.controls import controls_of
from brow_use.model.step import PageState
from brow_use.model.tree import Node
from tests.support.made_map import button, entry, field, mapped, prose
from tests.support.made_run import ORIGIN, heading, link

TOPICS = ["Backup", "Mail", "Printing", "Travel"]


def page(path, title, *nodes):
    tree = Node(role="document", children=[heading(title), *nodes])
    return PageState(
        url=ORIGIN + path, title=title, tree=tree, controls=controls_of(tree), aria_hash=aria_hash("", tree)
    )


def news(index, pages, *, by_entry=False):
    ways = [Arrival(one.title, by_entry, "start", one.url) for one in pages]
    return [index.place(one, lambda _: False, arrival=way)[1] for one, way in zip(pages, ways, strict=True)]


@pytest.mark.parametrize(
    ("by_entry", "expected"), [(False, [True, False, False, False]), (True, [True, True, False, False])]
)
def test_articles_in_one_folder_are_one_screen_whatever_their_subheadings(by_entry, expected):
    index = ScreenIndex()
    pages = [page(f"/kb/{topic}", topic, *prose(topic), button("Print")) for topic in TOPICS]
    assert news(index, pages, by_entry=by_entry) == expected
    assert index.patterns.text(f"{ORIGIN}/kb/Parking") == "/kb/{name}"


def test_forms_that_explain_themselves_at_length_stay_screens():
    pages = [page(f"/kb/{topic}", topic, *prose(topic), field(f"{topic} server")) for topic in TOPICS]
    assert news(ScreenIndex(), pages) == [True] * 4


@pytest.mark.parametrize(("folder", "forms"), [("", ""), ("/shop", "Tax Tills Stock Staff Shifts Prices Rates")])
def test_texts_that_are_parts_of_the_app_stay_screens(folder, forms):
    pages = [page(f"{folder}/{name}", name, field(name)) for name in forms.split()]
    pages += [page(f"{folder}/{topic}", topic, *prose(topic)) for topic in TOPICS]
    assert all(news(ScreenIndex(), pages))


@pytest.mark.parametrize(
    ("folder", "names", "label", "expected"),
    [
        ("sprint", ["apollo", "gemini"], "Next sprint", [True, False]),
        ("stock", ["transfer", "valuation"], "Valuation", [True, True]),
    ],
)
def test_a_page_headed_by_its_kind_and_its_name_is_a_record_unless_a_menu_names_it(folder, names, label, expected):
    menu = Node(role="navigation", children=[link(label, f"/{folder}/{names[1]}")])
    pages = [page(f"/{folder}/{name}", f"{folder} {name}", menu, button("Edit"), button("Close")) for name in names]
    assert news(ScreenIndex(), pages) == expected


def test_a_menus_link_to_another_page_of_the_same_record_makes_no_screen_of_that_record():
    def shown(name):
        return page(f"/sprint/{name}", f"sprint {name}", button("Edit"), button("Close"))

    menu = Node(role="navigation", children=[link("View sprint", "/sprint/apollo")])
    form, index = page("/admin/sprints/apollo", "Sprints", menu, field("Name")), ScreenIndex()
    assert news(index, [shown("apollo"), shown("gemini"), form, shown("mercury")]) == [True, False, True, False]


def test_the_screen_of_all_articles_is_named_after_their_folder_and_lists_nothing():
    mentions = [link(f"#{number}", f"/ticket/{number}") for number in range(1, 8)]
    app_map = mapped(
        [entry("Start", "/"), entry("Front page", "/wiki/Backup")],
        [
            ("start", "/", "Start", [heading("Start"), link("how we back up", "/wiki/Backup")], None, None),
            (
                "article",
                "/wiki/Backup",
                "Backup",
                [heading("Backup"), *prose("Backup"), *mentions],
                "start",
                "how we back up",
            ),
            ("ticket", "/ticket/7", "#7", [heading("Toner")], "article", "#7"),
        ],
        patterns={"article": "/wiki/{name}"},
    )
    assert [screen.name for screen in app_map.screens] == ["Start", "Wiki page", "Ticket details"]
    assert app_map.resources == []
