from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from brow_use.aria.outline import aria_hash
from brow_use.identity.arrival import Arrival, arrival_by
from brow_use.identity.patterns import Patterns
from brow_use.identity.picture import distance, phash
from brow_use.identity.screen_index import ScreenIndex
from brow_use.identity.shape import shape_of
from brow_use.identity.urls import parse_url
from brow_use.locators.controls import controls_of
from brow_use.locators.stored import read_step
from brow_use.model.control import Control, Facts
from brow_use.model.step import Action, PageState, Step
from brow_use.model.tree import Node
from tests.support.made_map import table
from tests.support.made_run import ORIGIN, link


def page(path, heading, buttons=(), links=()):
    """`links` are rows of a table."""
    header = Node(role="row", children=[Node(role="columnheader", children=["Name"])])
    rows = [
        Node(
            role="row",
            repeated=True,
            children=[Node(role="cell", children=[Node(role="link", name=url, url=ORIGIN + url)])],
        )
        for url in links
    ]
    tables = [Node(role="table", children=[header, *rows])] if links else []
    controls = [Node(role="button", name=name) for name in buttons]
    tree = Node(role="document", children=[Node(role="heading", level=1, name=heading), *controls, *tables])
    return PageState(url=ORIGIN + path, title="", tree=tree, controls=controls_of(tree), aria_hash=aria_hash("", tree))


def news(*pages, pictures_match=True):
    screen_index = ScreenIndex()
    return [screen_index.place(one, lambda _: pictures_match)[1] for one in pages]


@pytest.mark.parametrize(
    ("path", "pattern"),
    [
        ("/orders/7/items/12/", "/orders/{id}/items/{id2}/"),
        ("/runs/6512bd43d9caa6e02c990b0a82652dca?sort=name", "/runs/{id}"),
        ("/#/orders/A-1001?tab=notes", "/#/orders/{id}?tab=notes"),
        ("/view.php?id=7&page=2", "/view.php?id={id}"),
        ("/api/v1/oauth2#top", "/api/v1/oauth2"),
    ],
)
def test_patterns(path, pattern):
    assert Patterns().text(ORIGIN + path) == pattern


@settings(derandomize=True, max_examples=60)
@given(st.integers(0), st.uuids(), st.dates())
def test_any_id_gives_the_same_pattern(number, uuid, date):
    assert {Patterns().text(f"{ORIGIN}/a/{value}/b") for value in (number, uuid, uuid.hex, date)} == {"/a/{id}/b"}


@settings(derandomize=True, max_examples=100)
@given(st.text())
def test_any_path_has_a_pattern(path):
    assert Patterns().text(f"{ORIGIN}/{path}").startswith(("/", "#"))


def test_an_exact_repeat_is_known_at_any_address():
    assert news(page("/", "Home"), page("/start", "Home")) == [True, False]


def test_pictures_that_look_alike_do_not_join_distinct_screens():
    assert news(page("/a/1", "A", ["Pack", "Ship", "Bill"]), page("/a/2", "B", ["Cut", "Fold", "Glue"])) == [True, True]
    assert news(page("/keys", "Keys", ["Add"]), page("/tags", "Tags", ["Add"])) == [True, True]


def test_pictures_that_differ_do_not_split_a_screen():
    pages = page("/a/1", "Anna", ["Pack", "Ship"]), page("/a/2", "Ben", ["Pack", "Ship", "Bill"])
    assert news(*pages, pictures_match=False) == [True, False]


@pytest.mark.parametrize("pictures_match", [True, False])
def test_pictures_break_a_tie(pictures_match):
    pages = (
        page("/a/1", "One", ["Pack", "Ship", "Bill", "Sort", "Mark"]),
        page("/a/2", "Two", ["Pack", "Ship", "Cut", "Fold", "Glue"]),
    )
    assert news(*pages, pictures_match=pictures_match) == [True, not pictures_match]


def test_words_that_name_different_screens_keep_their_like_subpages_apart():
    pages = [
        page("/db", "Tables", links=["/db/books", "/db/authors"]),
        page("/db/books", "Books", ["By genre", "By year"]),
        page("/db/authors", "Authors", ["By country"]),
        page("/db/books/1/log", "Log of Dune", ["Older"]),
        page("/db/authors/1/log", "Log of Herbert", ["Older"]),
    ]
    assert news(*pages) == [True] * 5


def test_a_part_of_the_app_is_no_record_because_a_feed_links_to_it():
    parts = [
        Node(role="link", name=word, url=f"{ORIGIN}/widgets/{word}") for word in ("issues", "settings", "activity")
    ]
    menu = Node(role="navigation", children=[*parts, Node(role="link", name="All", url=f"{ORIGIN}/widgets/releases")])
    feed = page("/", "Feed", links=["/widgets/releases/tag/v1.0", "/widgets/code/tag/v1.0"])
    for control in feed.controls:
        control.name = "v1.0"
    feed.controls += controls_of(menu)
    pages = [
        page(f"/widgets/releases{rest}", heading, ["Watch", "Fork"])
        for rest, heading in (("/tag/v1.0", "First"), ("", "Releases"), ("/edit/v1.0", "Edit release"))
    ]
    assert news(feed, *pages) == [True] * 4


def test_a_folder_that_is_called_what_a_part_of_the_app_is_leaves_that_part_in_its_name():
    parts = [f"/widgets/{word}" for word in ("issues", "settings", "activity")]
    listing = page("/widgets", "Files", links=["/widgets/src/main/src", *parts])
    listing.controls[0].name = "src"
    screen_index = ScreenIndex()
    screen_index.place(listing, lambda _: True)
    assert (
        screen_index.place(page("/widgets/src/main/src", "Folder", ["Up"]), lambda _: True)[0].id
        == "widgets-src-main-src"
    )


def test_a_learnt_name_does_not_swallow_the_apps_own_words():
    screen_index = ScreenIndex()
    for one in (
        page("/models", "Models", links=["/models/churn", "/models/rank"]),
        page("/models/churn", "churn", ["Serve"]),
        page("/models/rank", "rank", ["Serve"]),
    ):
        screen_index.place(one, lambda _: False)
    assert list(screen_index.screens) == ["models", "models-item"]
    assert screen_index.patterns.text(f"{ORIGIN}/models/forecast/versions/2") == "/models/{name}/versions/{id}"
    assert screen_index.patterns.text(f"{ORIGIN}/models/new") == "/models/new"


def test_the_perceptual_hash_overlooks_details_and_sees_layout():
    def picture(box, text):
        image, file = Image.linear_gradient("L").resize((640, 400)), BytesIO()
        ImageDraw.Draw(image).ellipse(box, fill=255)
        ImageDraw.Draw(image).text((20, 380), text)
        image.save(file, "JPEG")
        return phash(file.getvalue())

    first = picture((10, 10, 250, 200), "10:15")
    assert (
        distance(first, picture((10, 10, 250, 200), "10:16"))
        <= 10
        < distance(first, picture((400, 90, 600, 330), "10:15"))
    )


def test_a_page_below_another_is_a_variant_of_it_only_by_what_is_their_own():
    shared, own = ["Menu", "Search", "Help"], ["Period", "Compare", "Zoom"]
    known = [page("/", "Console", shared), page("/team", "Team", shared), page("/usage", "Console", shared + own)]
    assert news(*known, page("/usage/weekly", "Console", [*own, *shared]))[-1] is False
    assert news(*known, page("/usage/limits", "Limits", shared + own))[-1] is True
    assert news(*known, page("/team/story", "Team", shared[::-1]))[-1] is True


def test_a_side_panel_that_folds_away_with_the_first_heading_leaves_the_screen_what_it_was():
    tools = [f"{verb} {noun}" for verb in ("Sort", "Group", "Filter", "Share") for noun in ("runs", "charts", "tags")]
    opened = page("/lab", "Projects", [*tools, "Hide list", "Add project", "Find", "Rename", "Pick"])
    opened.tree.children.append(Node(role="heading", level=2, name="Default"))
    folded = page("/lab", "Default", [*tools, "Show list"])
    assert news(opened, folded, pictures_match=False) == news(folded, opened, pictures_match=False) == [True, False]


def test_a_page_that_release_0_1_stored_has_the_shape_that_it_had_live():
    def entry(number, name):
        button = Node(role="button", name=name, ref=f"@e{number}", facts=Facts(in_menu=True))
        return Node(role="listitem", repeated=True, children=[button, "new"])

    tree = Node(role="list", children=[entry(*pair) for pair in enumerate(["Code", "Issues", "Wiki"])])
    live = PageState(url=ORIGIN, title="", tree=tree, controls=controls_of(tree))
    without_facts = live.model_copy(deep=True)
    for node in without_facts.tree.walk():
        node.facts = None
    line = Step(step_id=1, action=Action(kind="navigate"), page=without_facts).model_dump_json().encode()
    assert shape_of(ORIGIN, Step.model_validate_json(line).page.tree) != shape_of(ORIGIN, tree)
    assert shape_of(ORIGIN, read_step(line).page.tree) == shape_of(ORIGIN, tree)


def test_a_public_page_with_a_login_form_is_not_the_page_behind_that_login():
    def issues(*side):
        tree = page("/", "Issues", ["Search", "Sort", "Group", "Download"]).tree
        tree.children += side
        return PageState(url=ORIGIN, title="", tree=tree, controls=controls_of(tree), aria_hash=aria_hash("", tree))

    form = [Node(role="textbox", name="Password", states=("password",)), Node(role="button", name="Login")]
    inside = Node(role="link", name="Your details", url=f"{ORIGIN}/me")
    assert news(issues(*form), issues(inside), issues(inside, "Saved"), issues(*form, "Bye")) == [
        True,
        True,
        False,
        False,
    ]


def test_the_same_dialog_over_another_page_is_one_screen():
    def over(path, title):
        fields = [Node(role="textbox", name="Name"), Node(role="button", name="OK")]
        tree = Node(role="document", children=[Node(role="dialog", name=title, states=("modal",), children=fields)])
        return PageState(url=ORIGIN + path, title=path, tree=tree, aria_hash=aria_hash(path, tree))

    pages = [
        over("/inbox", "Settings"),
        over("/search", "Settings"),
        over("/tags", "Add tag"),
        over("/users", "Add user"),
    ]
    assert news(*pages) == [True, False, True, True]


def place_records(*records):
    """Opens each (list, number, title) from a row of its list, and returns which are new screens."""
    screen_index, found = ScreenIndex(), []
    for name, number, title in records:
        listing = page(f"/{name.lower()}", name, [f"Add to {name}"], [f"/edit?id={n}" for n in (1, 2, 3)])
        source, _ = screen_index.place(listing, lambda _: True)
        record = page(f"/edit?id={number}", title, ["Save", "Preview", "Publish"])
        arrival = arrival_by(listing.controls[-1], source.id)
        found.append(screen_index.place(record, lambda _: True, arrival=arrival)[1])
    return found


def test_records_at_one_address_are_two_screens_if_each_is_called_after_its_own_list():
    posts, pages = ("Beiträge", 1, "Beitrag bearbeiten"), ("Seiten", 2, "Seite bearbeiten")
    assert place_records(("Dashboard", 1, posts[2]), posts, pages, ("Seiten", 3, pages[2])) == [1, 0, 1, 0]
    assert place_records(("Tasks", 1, "Task force"), ("Inbox", 2, "Lunch")) == [True, False]


def test_a_filter_that_finds_nothing_shows_the_same_screen():
    users = page("/users", "Users", ["Export"], ["/users/1", "/users/2"])
    assert news(users, page("/users?group=2", "Users", ["Clear", "Group: Editors"])) == [True, False]


def by_entry(label, path):
    return Arrival(label, is_entry=True, source="issues", target=ORIGIN + path)


def test_a_filter_menu_of_a_list_with_no_heading_makes_no_screens():
    screen_index, tools = ScreenIndex(), ["Sort", "Assignee", "New issue"]
    visits = [("Issues", "/issues", ""), ("anna", "/issues?assignee=anna", "No results")]
    visits += [("Closed", "/issues?state=closed", ""), ("Closed", "/issues?state=closed&assignee=anna", "No results")]
    visits += [("Archive", "/issues?state=archive", "Archive")]
    pages = [(page(path, heading, [*tools, path[-4:]]), by_entry(label, path)) for label, path, heading in visits]
    found = [screen_index.place(one, lambda _: True, arrival=arrival)[1] for one, arrival in pages]
    assert found == [True, False, False, False, True]


def test_a_value_that_chooses_a_screen_on_one_path_may_only_filter_on_another():
    screen_index = ScreenIndex()
    visits = [("Posts", "/edit", ["A", "B"]), ("Pages", "/edit?kind=page", ["A", "B"])]
    visits += [("Media", "/media", ["C", "D"]), ("Media", "/media?kind=page", ["C", "D", "Clear"])]
    pages = [(page(path, label, buttons), by_entry(label, path)) for label, path, buttons in visits]
    assert [screen_index.place(one, lambda _: True, arrival=way)[1] for one, way in pages] == [True, True, True, False]


class Wiki:
    """One script whose `title` names articles, some of which end in a number, and special pages."""

    def __init__(self):
        self.index = ScreenIndex()
        self.visit("title=Start", "Start", links=[f"/w?title={title}" for title in ("Start", "Room_12", "Room_13")])
        self.visit("title=Changes", "Changes", links=[f"/w?title=Room_{n}&diff" for n in (12, 13, 14)])

    def visit(self, query, heading, buttons=(), links=(), label=None, source="start"):
        arrival = Arrival(label, False, source, query) if label else None
        shown = page(f"/w?{query}", heading, ["Search", "Go", "More", *buttons], links)
        return self.index.place(shown, lambda _: True, arrival=arrival)[1]


def test_a_parameter_that_names_numbered_records_also_names_other_screens():
    wiki = Wiki()
    assert not wiki.visit("title=Room_14", "Room 14", label="Room 14")
    assert wiki.visit("title=Special:Categories", "Categories", ["Show"], label="Categories")
    assert wiki.visit("title=Special:Search", "Search results", ["Find", "Advanced"])


def test_one_link_on_two_pages_leads_to_one_screen_whatever_was_learnt_of_their_urls():
    wiki = Wiki()
    assert wiki.visit("title=Talk", "Talk", ["Add topic"], label="Talk")
    assert wiki.visit("title=Start&action=protect", "Protect Start", ["Confirm"], label="Protect")
    assert not wiki.visit("title=Talk&action=protect", "Protect Talk", ["Confirm"], label="Protect", source="talk")


def test_the_third_page_that_differs_only_in_its_text_is_no_new_screen():
    wiki = Wiki()
    actions = enumerate(("ask", "tag", "parse"))
    found = [wiki.visit(f"action={name}", "API result", [f"Copy {n} lines"], label=name) for n, name in actions]
    assert found == [True, True, False]


def test_reports_with_no_controls_are_screens_and_articles_with_none_are_not():
    wiki = Wiki()
    wiki.visit("title=Lange_Wege", "Lange Wege", label="Lange Wege")
    pages = {"Spezial:Verwaist": "Verwaiste Seiten", "Spezial:Kurz": "Kurze Seiten", "Kurze_Wege": "Kurze Wege"}
    assert [wiki.visit(f"title={title}", name, label=name) for title, name in pages.items()] == [True, True, False]


def test_a_dialog_with_no_title_is_one_screen_wherever_the_same_button_opens_it():
    screen_index = ScreenIndex()

    def opens(path, button, field):
        tree = Node(role="document", children=[Node(role="dialog", children=[Node(role="textbox", name=field)])])
        shown = PageState(url=ORIGIN + path, title=path, tree=tree, aria_hash=path + button)
        arrival = arrival_by(Control(id=button, role="button", name=button), path)
        return screen_index.place(shown, lambda _: False, arrival=arrival)[1]

    visits = [("/jobs", "UTC", "Zone"), ("/pools", "UTC", "Zone"), ("/jobs", "Add", "Name"), ("/keys", "Add", "Key")]
    assert [opens(*visit) for visit in visits] == [True, False, True, True]


def test_a_panel_that_folds_away_with_the_only_heading_leaves_the_same_screen():
    kept = ["Search", "Options", "Trigger", "Expand"]
    whole = page("/dags/7", "Nightly", [*kept, "Collapse", "Delete", "Reparse", "Favourite", "Pause"])
    assert news(whole, page("/dags/7", "", [*kept, "Show details"])) == [True, False]


def test_an_empty_frame_for_a_dialog_is_not_what_the_page_shows():
    themes = page("/themes", "Themes", ["Search"])
    themes.tree.children.append(Node(role="dialog", name="Theme details"))
    assert shape_of(themes.url, themes.tree).heading == "themes"


def test_a_menu_that_opens_on_a_screen_with_several_headings_is_no_screen():
    screen_index, tools = ScreenIndex(), ["Search", "Filter", "Sort"]
    visits = [("/pages/1", "Root", None), ("/pages/3", "Home", "Home"), ("/pages/1", "Root", "Actions")]
    found = []
    for number, (path, heading, label) in enumerate(visits):
        shown = page(path, heading, tools).model_copy(update={"aria_hash": str(number)})
        found.append(screen_index.place(shown, lambda _: True, arrival=label and by_entry(label, f"/{label}"))[1])
    assert found == [True, False, False]


def listing(path, names):
    rows = [[link(name, f"{path}/{name.lower()}"), "Open"] for name in names]
    tree = Node(role="document", children=[Node(role="heading", level=1, name=path), table(["Name", "State"], *rows)])
    return PageState(url=ORIGIN + path, title="", tree=tree, controls=controls_of(tree), aria_hash=aria_hash("", tree))


@pytest.mark.parametrize(("other", "is_own_screen"), [("Website", False), ("Security", True)])
def test_a_record_may_be_called_like_a_part_of_an_app_if_its_list_has_other_records(other, is_own_screen):
    records = [page(f"/projects/{name.lower()}", name, ["Watch", "Close", "Copy"]) for name in ("Billing", other)]
    assert news(listing("/projects", ["Billing", other]), *records) == [True, True, is_own_screen]


def with_fields(path, fields, buttons=(), links=()):
    made = page(path, "Issues", buttons, links)
    made.tree.children += [Node(role="textbox", name=name) for name in fields]
    return made.model_copy(update={"controls": controls_of(made.tree), "aria_hash": aria_hash("", made.tree)})


def test_a_filter_bar_may_gain_fields_as_it_finds_nothing_and_a_form_in_a_lists_place_is_a_screen():
    bar = ["Search", "Status", "Add filter"]
    full = with_fields("/issues", bar, links=["/issues/1", "/issues/2"])
    assert news(full, with_fields("/issues?author=5", [*bar, "Author", "Is", "Who", "Since"])) == [True, False]
    assert news(full, with_fields("/issues?as=text", ["Rows"], ["Edit items"])) == [True, True]


def test_one_label_on_two_records_of_a_screen_leads_to_one_screen():
    index = ScreenIndex()
    for number, project in enumerate(("Billing", "Website"), 1):
        path = f"/boards/{number}/topics/new"
        arrival = Arrival("New message", True, "board", ORIGIN + path)
        index.place(page(path, project, ["Create", "Preview", "Attach"]), lambda _: False, arrival=arrival)
    assert len(index.screens) == 1


def test_like_tabs_at_two_depths_do_not_make_a_path_of_all_that_is_below_a_record():
    def tab(path):
        return page(path, "", [f"{path.rpartition('/')[2]} {number}" for number in range(4)])

    screen_index = ScreenIndex()
    pages = [page("/runs", "Runs", links=["/runs/7", "/runs/added"])]
    pages += map(tab, ("/runs/7/outputs", "/runs/7/code", "/runs/7/inputs"))
    pages += [page("/runs/added/steps/load/outputs", "Step", [f"outputs {number}" for number in range(4)])]
    for one in pages:
        screen_index.place(one, lambda _: False)
    assert screen_index.patterns.text(f"{ORIGIN}/runs/7/code") == "/runs/{id}/code"


def test_two_kinds_of_record_at_one_url_have_two_screens_and_neither_keeps_an_id():
    index, found = ScreenIndex(), []
    for kind, number in (("post", 7), ("page", 21)):
        urls = [f"/edit?item={number}", f"/edit?item={number + 1}"]
        listing, _ = index.place(page(f"/{kind}s", f"{kind.title()}s", links=urls), lambda _: True)
        arrival = Arrival("Tea", False, listing.id, urls[0], in_row=True)
        found.append(index.place(page(urls[0], f"Edit {kind}", ["Save"]), lambda _: True, arrival=arrival)[0])
    assert found[0] is not found[1]
    assert {index.patterns.text(screen.url) for screen in found} == {"/edit?item={id}"}
    assert "21" not in found[1].id


def test_a_tab_that_looks_like_another_records_page_does_not_make_a_path_of_the_id():
    patterns, listing = Patterns(), page("/runs", "Runs", links=["/runs/run_70", "/runs/added"])
    patterns.observe(listing.url, listing.controls)
    other = parse_url(f"{ORIGIN}/runs/added")
    assert patterns.lessons_from(parse_url(f"{ORIGIN}/runs/run_70/asset_events"), other) is None
    assert patterns.lessons_from(parse_url(f"{ORIGIN}/runs/run_70/report.txt"), other)
