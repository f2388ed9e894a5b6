import pytest

from brow_use.extract.mapper import Mapper
from brow_use.locators.controls import controls_of
from brow_use.model.control import Box, Control
from brow_use.model.step import Action, Manifest, PageState, Request, Step
from brow_use.model.tree import Node
from tests.support.made_run import ORIGIN, heading, link


def gaps(*, then=None, requests=(), command="explore"):
    """Returns those of a run over three pages, whose sidebar has no landmark. `then` is done to its button Admin."""
    manifest = Manifest(session_id="run", command=command, started_at="", termination_reason="max-actions")
    mapper, sidebar = Mapper(manifest), [link(name, f"/{name}") for name in ("home", "jobs", "logs")]

    def read(number, name, action):
        content = [*sidebar, Node(role="button", name="Admin"), heading(name), link(f"About {name}", f"/{name}/about")]
        tree = Node(role="document", children=content)
        page = PageState(url=f"{ORIGIN}/{name}", title="", tree=tree, controls=controls_of(tree))
        failing = list(requests) if name == "jobs" else []
        step = Step(step_id=number, action=action, from_step_id=1, page=page, screen_id=name, requests=failing)
        mapper.read(step, None)
        return page.controls

    controls = read(1, "home", Action(kind="navigate"))
    for number, control in enumerate(controls[1:3], 2):
        read(number, control.name, Action(kind="navigate", control=control))
    if then:
        read(4, "home", Action(kind=then, control=controls[3]))
    return [(gap.name, gap.reason) for gap in mapper.finish().gaps]


@pytest.mark.parametrize(("then", "reason"), [(None, "budget"), ("hover", "budget"), ("click", "no-effect")])
def test_without_landmarks_the_navigation_is_what_every_screen_has(then, reason):
    assert gaps(then=then) == [("Admin", reason)]


@pytest.mark.parametrize(
    ("facts", "is_gap"),
    [
        ({"resource_type": "xhr", "status": 403}, True),
        ({"resource_type": "script", "status": 404}, True),
        ({"resource_type": "fetch", "failure": "net::ERR_CONNECTION_RESET"}, True),
        ({"resource_type": "fetch", "failure": "net::ERR_ABORTED"}, False),
        ({"resource_type": "fetch"}, False),
        ({"resource_type": "image", "status": 404}, False),
    ],
)
def test_only_a_failed_request_that_a_screen_needs_is_a_gap_and_like_ones_are_one(facts, is_gap):
    requests = [Request(method="GET", url=f"{ORIGIN}/api/jobs/{number}", **facts) for number in (1, 2)]
    assert gaps(requests=requests, command="explore-guided") == ([("GET", "failed")] if is_gap else [])


@pytest.mark.parametrize(("top", "expected"), [(10, ["Language"]), (900, [])])
def test_a_menu_below_all_the_content_is_a_footer_and_no_navigation(top, expected):
    def control(name, y, **facts):
        return Control(id=name, role="button", name=name, box=Box(x=0, y=y, width=9, height=9), **facts)

    controls = [control("Refresh", 300, region="main"), control("Language", top, popup=True, in_menu=True)]
    page = PageState(url=ORIGIN, title="", tree=Node(role="document"), controls=controls)
    mapper = Mapper(Manifest(session_id="run", command="explore", started_at="", termination_reason="max-actions"))
    mapper.read(Step(step_id=1, action=Action(kind="navigate"), page=page, screen_id="home"), None)
    assert [gap.name for gap in mapper.finish().gaps] == expected


def test_a_long_menu_whose_entries_lead_nowhere_is_one_gap_for_each_reason():
    opener = Control(id="zone", role="button", name="Time zone", popup=True, in_menu=True)
    zones = [Control(id=f"z{n}", role="menuitem", name=f"Zone {n}", in_menu=True) for n in range(12)]
    mapper = Mapper(Manifest(session_id="run", command="explore", started_at="", termination_reason="max-actions"))
    for number, used in enumerate([None, opener, *zones[:3]], 1):
        shown = [opener, *zones] if used is opener else [opener]
        page = PageState(url=ORIGIN, title="", tree=Node(role="document"), controls=shown)
        action = Action(kind="click" if used else "navigate", control=used)
        source = min(number - 1, 2) or None
        mapper.read(Step(step_id=number, from_step_id=source, action=action, page=page, screen_id="home"), None)
    assert [(gap.name, gap.detail) for gap in mapper.finish().gaps] == [
        ("Zone 3", "was not reached before the run ended: max-actions, and stands for 8 more of its menu"),
        ("Zone 0", "showed nothing new, and stands for 2 more of its menu"),
    ]


@pytest.mark.parametrize(("shown", "expected"), [("same", []), ("other", [("Wiki", "same-screen")])])
def test_neither_signing_out_nor_a_second_url_of_a_page_is_a_gap(shown, expected):
    mapper = Mapper(Manifest(session_id="run", command="explore", started_at="", termination_reason="frontier-empty"))
    tree = Node(
        role="document", children=[Node(role="navigation", children=[link("Wiki", "/wiki"), link("Log out", "/bye")])]
    )
    controls = controls_of(tree)
    for number, (path, digest, control) in enumerate([("/", "same", None), ("/wiki", shown, controls[0])], 1):
        page = PageState(url=ORIGIN + path, title="", tree=tree, controls=controls, aria_hash=digest)
        action = Action(kind="navigate", url=page.url, control=control)
        mapper.read(Step(step_id=number, action=action, from_step_id=1, page=page, screen_id="home"), None)
    assert [(gap.name, gap.reason) for gap in mapper.finish().gaps] == expected
