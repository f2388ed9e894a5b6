from io import BytesIO

import pytest
from PIL import Image

from brow_use.identity.identifier import ScreenIdentifier
from brow_use.model.app import App
from brow_use.model.step import Action, PageState, Step
from brow_use.model.tree import Node

APP = App(id="app", name="App", url="http://app.test/")


def tie(number, heading, url=APP.url, status=200, **more):
    """Returns a step whose page differs from others in its heading alone, which leaves open whether they are one."""
    tree = Node(role="document", children=[Node(role="heading", level=1, name=heading), Node(role="button", name="Go")])
    page = PageState(url=url, title="", status=status, tree=tree, aria_hash=heading)
    return Step(step_id=number, action=Action(kind="navigate"), page=page, **more)


def picture(angle):
    file = BytesIO()
    Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1.5), 30).rotate(angle).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("other", [{"status": 404}, {"url": "http://elsewhere.test/"}, {"error": "is a file"}])
def test_a_step_that_shows_no_screen_loses_the_id_that_it_was_stored_with(other):
    stored = tie(1, "Text", screen_id="home", **other)
    assert (ScreenIdentifier(APP, {}.__getitem__).identify(stored), stored.screen_id) == (False, None)


@pytest.mark.parametrize(("angle", "is_new"), [(0, False), (90, True)])
def test_screenshots_break_a_tie(angle, is_new):
    identifier = ScreenIdentifier(APP, {"first": picture(0)}.__getitem__)
    identifier.identify(tie(1, "Anna", screenshot="first"))
    assert identifier.identify(tie(2, "Ben"), picture(angle)) is is_new


@pytest.mark.parametrize(("recorded", "is_new"), [("old-name", False), ("another", True), (None, True)])
def test_a_tie_with_no_screenshot_goes_as_it_was_recorded(recorded, is_new):
    identifier = ScreenIdentifier(APP, {}.__getitem__)
    identifier.identify(tie(1, "Anna", screen_id="old-name"))
    assert identifier.identify(tie(2, "Ben", screen_id=recorded)) is is_new


@pytest.mark.parametrize(("kind", "is_new"), [("check", False), ("click", True)])
def test_a_ticked_row_that_swaps_the_filters_for_bulk_actions_is_the_same_screen(kind, is_new):
    def step(number, kind, buttons):
        tree = Node(role="document", children=[Node(role="button", name=name) for name in buttons])
        page = PageState(url=APP.url, title="", tree=tree, aria_hash=kind)
        return Step(step_id=number, from_step_id=number - 1, action=Action(kind=kind), page=page)

    identifier = ScreenIdentifier(APP, {}.__getitem__)
    identifier.identify(step(1, "navigate", ["Sort", "Label", "Author"]))
    assert identifier.identify(step(2, kind, ["Close", "Delete"])) is is_new
