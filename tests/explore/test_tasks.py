from brow_use.explore.tasks import CrawlState, CrawlTask, tasks_on
from brow_use.identity.shape import screen_root
from brow_use.locators.controls import controls_of
from brow_use.model.app import App
from brow_use.model.control import Box, Facts
from brow_use.model.step import PageState
from brow_use.model.tree import Node

URL = "http://127.0.0.1:1/"


def found_in(tree):
    for number, node in enumerate(tree.walk()):
        node.ref = f"@e{number}"
    page = PageState(url=URL, title="", tree=tree, controls=controls_of(tree))
    return list(tasks_on(page, CrawlState(1, "home", URL, "", (), "home", 0), App(id="app", name="App", url=URL)))


def tasks_in(tree):
    return [task for task in found_in(tree) if isinstance(task, CrawlTask)]


def tried(tree):
    return [task.control.name or task.control.hint for task in tasks_in(tree)]


def test_the_link_that_stands_for_the_page_itself_is_not_clicked_and_a_time_stamp_is_a_long_shot():
    links = [Node(role="link", name=name, url=URL, facts=Facts(scripted=True)) for name in ("Filter", "Users")]
    links[1].facts.is_current = True
    buttons = [Node(role="button", name=name) for name in ("vor 5 Minuten", "Details")]
    tasks = tasks_in(Node(role="document", children=[*links, *buttons]))
    assert {task.control.name: task.minor for task in tasks} == {
        "Filter": False,
        "vor 5 Minuten": True,
        "Details": False,
    }


def test_drawn_checkboxes_handles_and_flat_boxes_are_not_tried():
    def clickable(hint, height=20):
        facts = Facts(box=Box(x=0, y=0, width=20, height=height))
        return Node(role="generic", hint=hint, states=("clickable",), facts=facts)

    parts = [clickable("tree-checkbox"), clickable("col-resize"), clickable("container", 1), clickable("burger")]
    assert tried(Node(role="document", children=parts)) == ["burger"]


def test_toggles_and_the_link_to_the_page_itself_are_listed_as_skipped():
    controls = [
        Node(role="link", name="Users", url=URL, facts=Facts(scripted=True, is_current=True)),
        Node(role="generic", hint="project switch", states=("clickable",)),
        Node(role="menuitemradio", name="Compact"),
        Node(role="button", name="Mine", states=("pressed",)),
    ]
    found = found_in(Node(role="document", children=controls))
    assert [(one.name, one.kind) for one in found] == [
        (name, "idle") for name in ("Users", "project switch", "Compact", "Mine")
    ]


def test_a_popover_is_no_screen_and_its_question_is_not_answered():
    popover = Node(
        role="dialog", children=["Sure?", Node(role="button", name="OK"), Node(role="button", name="Cancel")]
    )
    tree = Node(role="document", children=[popover])
    assert screen_root(tree) is tree
    assert tried(tree) == ["Cancel"]
    popover.children.append(Node(role="textbox", name="Reason"))
    assert screen_root(tree) is popover


def test_an_editors_toolbar_is_left_alone_and_a_lists_is_not():
    def page(*after):
        toolbar = Node(role="toolbar", children=[Node(role="button", name="Bold")])
        return Node(role="document", children=[toolbar, *after, Node(role="button", name="Details")])

    note = Node(role="textbox", name="Note", input_type="textarea")
    assert tried(page(note)) == ["Details"]
    assert tried(page(Node(role="textbox", name="Rich text"))) == ["Details"]
    assert tried(page(Node(role="heading", name="Remarks"), note)) == ["Bold", "Details"]
    assert tried(page(Node(role="textbox", name="Town", input_type="text"))) == ["Bold", "Details"]


def test_a_url_that_a_script_left_unfinished_is_not_opened():
    links = [Node(role="link", name=last, url=f"{URL}view/{last}") for last in ("undefined", "nullable")]
    assert tried(Node(role="document", children=links)) == ["nullable"]
