"""A screen that only repeats another is marked, and has neither a section nor a class of its own."""

from brow_use.extract.copies import without_copies
from brow_use.generate.code.words import pascal
from brow_use.generate.manual.features import group_screens
from brow_use.generate.manual.transitions import Transitions
from brow_use.generate.page_objects.class_names import class_words
from tests.support.made_map import BARE, blog, button, dialog, entry, field, mapped, with_choosers
from tests.support.made_run import heading, link


def copies(app_map):
    return {screen.id: screen.copy_of for screen in app_map.screens if screen.copy_of}


def documented(app_map):
    return {screen.id: screen.name for feature in group_screens(Transitions(app_map)) for screen in feature.screens}


def test_a_dialog_that_two_pages_open_is_one():
    app_map = with_choosers()
    assert copies(app_map) == {"quote-chooser": "order-chooser"}
    assert documented(app_map)["order-chooser"] == "Choose a customer"
    assert "quote-chooser" not in documented(app_map)
    assert pascal(class_words(app_map)["order-chooser"]) == "ChooseCustomerDialog"
    assert len({screen.name for screen in app_map.screens}) == len(app_map.screens)
    assert ("quote", "order-chooser") in {(edge.source, edge.target) for edge in without_copies(app_map).edges}


def test_dialogs_of_one_name_with_other_fields_are_two():
    def options(*nodes):
        return [dialog(heading("Options"), *nodes, button("Close"))]

    app_map = mapped(
        [entry("Chart", "/chart"), entry("Map", "/map")],
        [
            ("chart", "/chart", "Chart", [heading("Chart"), button("Options")], None, None),
            ("map", "/map", "Map", [heading("Map"), button("Options")], "chart", "Map"),
            ("axes", "/chart", "Chart", options(field("Axis")), "chart", "Options"),
            ("layers", "/map", "Map", options(field("Layer")), "map", "Options"),
        ],
    )
    assert copies(app_map) == {}
    assert (documented(app_map)["axes"], documented(app_map)["layers"]) == ("Options (Chart)", "Options (Map)")


def test_a_page_whose_record_was_taken_for_a_word_is_one_with_that_of_other_records():
    history = [heading("Wiki revisions"), button("Compare")]
    wiki = [heading("Wiki"), link("Wiki revisions", "/wiki/Home/revisions"), link("Older", "/wiki/7/revisions")]
    app_map = mapped(
        [entry("Start", "/"), entry("Wiki", "/wiki")],
        [
            ("start", "/", "Start", [heading("Start")], None, None),
            ("wiki", "/wiki", "Wiki", wiki, "start", "Wiki"),
            ("home", "/wiki/Home/revisions", "Wiki revisions", history, "wiki", "Wiki revisions"),
            ("other", "/wiki/7/revisions", "Wiki revisions", history, "wiki", "Older"),
        ],
    )
    assert copies(app_map) == {"other": "home"}
    assert app_map.screens[2].url_pattern == "/wiki/{id}/revisions"


def test_the_pages_of_a_managed_website_are_one():
    menu, screens = blog()
    screens[4][3].append(link("Preview", "/news/tea"))
    screens.append(("news", "/news/tea", "Tea", [BARE, heading("Tea")], "edit", "Preview"))
    assert copies(mapped(menu, screens)) == {"news": "read"}


def test_many_views_that_each_explain_one_term_are_one_page():
    terms = ["block", "compare", "login", "purge", "query"]
    index = [heading("Help"), *(link(term, f"/help?term={term}") for term in terms)]
    screens = [
        ("start", "/", "Start", [heading("Start")], None, None),
        ("help", "/help", "Help", index, "start", "Help"),
    ]
    views = [(term, f"/help?term={term}", "Help", [heading("Help"), button(term)], "help", term) for term in terms]
    menu = [entry("Start", "/"), entry("Help", "/help")]
    assert copies(mapped(menu, screens + views)) == dict.fromkeys(terms, "help")
    assert copies(mapped(menu, screens + views[:2])) == {}
