from brow_use.extract.mapper import Mapper
from brow_use.locators.controls import controls_of
from brow_use.model.control import Facts
from brow_use.model.step import Action, Manifest, PageState, Step
from brow_use.model.tree import Node
from tests.support.made_map import button, table
from tests.support.made_run import ORIGIN, heading


def page(path, *entries):
    menu = Node(role="navigation", children=[Node(role="button", name=name) for name in entries])
    tree = Node(role="document", children=[menu, heading(path)])
    return PageState(url=ORIGIN + path, title=path, tree=tree, controls=controls_of(tree))


def test_a_menu_that_was_unfolded_on_the_way_must_be_opened_on_the_next_screen_too():
    shut, unfolded, users = page("/", "Admin"), page("/", "Admin", "Users"), page("/users", "Admin", "Users")
    visits = [
        (Action(kind="navigate", url=shut.url), shut, "home"),
        (Action(kind="click", control=shut.controls[0]), unfolded, "home"),
        (Action(kind="click", control=unfolded.controls[1]), users, "users"),
    ]
    mapper = Mapper(Manifest(session_id="made", command="explore", started_at=""))
    for number, (action, shown, screen) in enumerate(visits, 1):
        step = Step(step_id=number, from_step_id=number - 1 or None, action=action, page=shown, screen_id=screen)
        mapper.read(step, None)
    assert [control.via for control in mapper.finish().screens[1].controls] == [[], ["navigation/button/Admin"]]


def test_a_cell_that_was_drawn_while_a_menu_opened_is_not_in_that_menu():
    def shown(*cells):
        browse = Node(role="button", name="Browse", facts=Facts(popup=True, in_menu=True))
        rows = table(["Event", "Extra"], *([name, *cells] for name in ("start", "stop")))
        tree = Node(role="document", children=[browse, rows])
        return PageState(url=ORIGIN, title="Log", tree=tree, controls=controls_of(tree))

    before, after = shown("…"), shown(button("Copy"))
    mapper = Mapper(Manifest(session_id="made", command="explore", started_at=""))
    mapper.read(Step(step_id=1, action=Action(kind="navigate"), page=before, screen_id="log"), None)
    click = Action(kind="click", control=before.controls[0])
    mapper.read(Step(step_id=2, from_step_id=1, action=click, page=after, screen_id="log"), None)
    assert [(control.name, control.via) for control in mapper.finish().screens[0].controls][1:] == [("Copy", [])]


def test_namesakes_in_two_branches_of_a_menu_keep_their_own_openers_and_screens():
    def shown(path, *trails):
        entries = [Node(role="button", name=t.rpartition("/")[2], facts=Facts(trail=t)) for t in trails]
        tree = Node(role="document", children=[Node(role="navigation", children=entries), heading(path)])
        return PageState(url=ORIGIN + path, title=path, tree=tree, controls=controls_of(tree))

    shut = shown("/", "Sales", "Stock")
    mapper = Mapper(Manifest(session_id="made", command="explore", started_at=""))
    mapper.read(Step(step_id=1, action=Action(kind="navigate"), page=shut, screen_id="home"), None)
    for number, branch in zip((2, 4), shut.controls, strict=True):
        unfolded = shown("/", "Sales", "Stock", f"{branch.name}/Reports")
        opening, choosing = Action(kind="click", control=branch), Action(kind="click", control=unfolded.controls[2])
        mapper.read(Step(step_id=number, from_step_id=1, action=opening, page=unfolded, screen_id="home"), None)
        there = shown(f"/{branch.name}", "Sales", "Stock")
        mapper.read(
            Step(step_id=number + 1, from_step_id=number, action=choosing, page=there, screen_id=branch.name), None
        )
    edges = [edge for edge in mapper.finish().edges if edge.source == "home"]
    assert [(edge.via, edge.target) for edge in edges] == [(["Sales"], "Sales"), (["Stock"], "Stock")]
