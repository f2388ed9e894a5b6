"""The order of the explorer's queue, and when it gives a family of actions up. No browser."""

from dataclasses import replace

import pytest

from brow_use.explore.frontier import Frontier
from brow_use.explore.tasks import CrawlState, CrawlTask, address_key
from brow_use.identity.screen_index import ScreenIndex
from brow_use.model.control import Control, Row
from brow_use.model.step import PageState
from brow_use.model.tree import Node

ORIGIN = "http://app.test"


def state(depth):
    return CrawlState(
        1, f"screen-{depth}", f"{ORIGIN}/at/{'x' * depth}", "", (), f"scope-{depth}", depth, is_start=not depth
    )


def link(path, depth=0, hidden=False, **facts):
    control = Control(id=path, role="link", name=path, url=ORIGIN + path, **facts)
    return CrawlTask("open", address_key(control.url), state(depth), control, url=control.url, hidden=hidden)


def click(name, depth=0, role="button"):
    return CrawlTask(
        "click", f"click {depth} {name}", state(depth), Control(id=f"{depth}/{name}", role=role, name=name)
    )


def frontier_of(tasks, description="", known=(), max_loop_hits=3):
    screen_index = ScreenIndex()
    for path in known:
        tree = Node(role="document", children=[Node(role="heading", level=1, name=path)])
        screen_index.place(PageState(url=ORIGIN + path, title="", tree=tree, aria_hash=path), lambda _: False)
    frontier = Frontier(screen_index, description, max_loop_hits)
    for task in tasks:
        frontier.offer(task)
    return frontier


def drain(frontier, new=lambda task: False, stayed=False):
    """The names of what is tried. `new` says which of them show a new screen."""
    tried = []
    while task := frontier.pop():
        frontier.policy.begin(task)
        frontier.take_in(task, (), is_new=new(task), stayed=stayed)
        tried.append(task.control.name)
    return tried


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(link("/menu", in_menu=True), link("/plain"), id="the menu before the start page's other links"),
        pytest.param(link("/plain"), link("/orders/7"), id="those before a record"),
        pytest.param(link("/near", 1), link("/far", 2), id="breadth first"),
        pytest.param(link("/far", 3), click("Open", 1), id="links a few levels ahead of buttons"),
        pytest.param(click("Notes", 1, role="tab"), link("/far", 2), id="a tab with the links of its level"),
        pytest.param(link("/far", 3), link("/hidden", 1, hidden=True), id="what is on show before what is hidden"),
        pytest.param(link("/invoices", 4), link("/near", 1), id="what bears on the description first"),
        pytest.param(click("Open", 5), link("/list?page=2", 1), id="samples of a known screen last"),
    ],
)
def test_the_order(first, second):
    frontier = frontier_of([second, first], "Staff send invoices", known=["/list"])
    assert drain(frontier, new=lambda _: True) == [first.control.name, second.control.name]


def test_a_url_is_tried_once_and_a_link_on_show_replaces_its_hidden_twin():
    frontier = frontier_of([link("/a?x=1&y=2", hidden=True), link("/a?y=2&x=1"), link("/a?x=1&y=2"), link("/seen")])
    frontier.settle(f"{ORIGIN}/seen")
    assert drain(frontier) == ["/a?y=2&x=1"]


@pytest.mark.parametrize("hits", [1, 3])
def test_a_family_is_given_up_after_so_many_known_screens_and_its_rest_is_counted(hits):
    rows = [link(f"/orders/{n}", 1, row=Row(group="g", index=n, key=str(n), varies=True)) for n in range(2, 10)]
    frontier = frontier_of(rows, known=["/orders/1"], max_loop_hits=hits)
    assert len(drain(frontier)) == hits
    assert [(entry.kind, entry.count) for entry in frontier.skips.entries()] == [("repeat", len(rows) - hits)]


def test_a_family_that_keeps_showing_new_screens_is_not_given_up():
    rows = [link(f"/orders/{n}", 1) for n in range(2, 10)]
    assert len(drain(frontier_of(rows, known=["/orders/1"]), new=lambda _: True)) == len(rows)


def test_a_number_after_another_word_is_another_kind_of_record():
    links = [link(path, 1, row=Row(group="g", index=1, key=path)) for path in ("/issue11", "/issue12", "/message10")]
    assert drain(frontier_of(links, known=["/issue10"])) == ["/issue11", "/message10", "/issue12"]


def test_a_long_accordion_is_given_up_but_not_its_add_button():
    sections = [click(f"Section {a}{b}", 1) for a in "abcdef" for b in "abcde"]
    assert drain(frontier_of([*sections, click("Add", 1)])) == [*(task.control.name for task in sections[:21]), "Add"]


def test_what_remains_is_listed_by_family():
    frontier = frontier_of([link("/a"), link("/orders/2", 1), link("/orders/3", 1)])
    assert [(entry.name, entry.count) for entry in frontier.remaining("no time")] == [("/a", 1), ("/orders/2", 2)]


def test_past_three_actions_a_screen_only_links_and_tabs_go_on_and_the_rest_is_listed():
    buttons = [click(f"Add {a}{b}", 1) for a in "abcdefg" for b in "abcde"]
    frontier = frontier_of([*buttons, link("/late", 9), click("Notes", 9, role="tab")])
    assert drain(frontier) == [*(task.control.name for task in buttons[:29]), "/late", "Notes"]
    assert [entry.name for entry in frontier.skips.entries()] == [task.control.name for task in buttons[29:]]


def test_each_list_of_the_navigation_has_a_record_opened_though_its_url_pattern_is_known():
    def records(group, numbers):
        return [link(f"/post/{n}", 1, row=Row(group=group, index=n, key=f"/post/{n}", varies=True)) for n in numbers]

    tried = drain(frontier_of([*records("posts", range(2, 9)), *records("pages", (20, 21))], known=["/post/1"]))
    assert "/post/20" in tried
    assert "/post/21" not in tried


def test_links_that_differ_only_in_the_way_back_are_one():
    def key(query, on):
        return address_key(f"{ORIGIN}/style?{query}", back_to=ORIGIN + on)

    assert key("return=%2Fusers%3Fp%3D2", "/users?p=2") == key(f"return={ORIGIN}/orders", "/orders")
    assert key("file=/users", "/orders") != key("file=/groups", "/orders")


def test_a_menu_of_choices_waits_until_the_rest_is_done_and_is_then_given_up():
    opener = click("Time zone")
    opener.control.popup = opener.control.in_menu = True
    opened = replace(state(0), trail=(opener,))
    zones = [
        Control(id=f"zone {n}", role="menuitem", name=f"Zone {n}", trail=f"Zone {n}", in_menu=True) for n in range(40)
    ]
    frontier = frontier_of([*(CrawlTask("click", zone.id, opened, zone) for zone in zones), link("/orders/7", 1)])
    tried = drain(frontier, stayed=True)
    assert (tried.index("/orders/7"), len(tried)) == (3, 10)
    assert sum(entry.count for entry in frontier.skips.entries()) == 31


def test_a_list_is_first_opened_whole_though_a_link_that_filters_it_comes_earlier():
    tasks = [link("/runs?state=queued"), link("/help"), link("/runs", 2)]
    assert drain(frontier_of(tasks)) == ["/runs", "/runs?state=queued", "/help"]
