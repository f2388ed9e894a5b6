"""Which of a person's moves count. Pages are made up, so no browser is needed."""

import pytest

from brow_use.demonstration.intent import intended
from brow_use.demonstration.moves import Move, Sight, steps_of
from brow_use.drive.action_log import LoggedAction
from brow_use.model.control import Control
from brow_use.model.effects import Effects, PageMessage, PageView, SentRequest
from brow_use.model.step import Action, PageState, Step
from brow_use.model.tree import Node
from brow_use.playbook.expectation import Expectation
from brow_use.playbook.recording import playbook_of

CONTROLS = {
    "User": {"role": "textbox", "input_type": "text", "form": "f"},
    "Password": {"role": "textbox", "input_type": "password", "states": ("password",), "form": "f"},
    "Sign in": {"role": "button", "submits": "post", "form": "f"},
}


def control(name):
    return Control(id=name, name=name, ref=name, **CONTROLS.get(name, {"role": "button"}))


def page(path, *names, text=""):
    state = PageState(url=f"http://app.test{path}", title="", tree=Node(role="document"), aria_hash=f"{names}{text}")
    return Sight(state.model_copy(update={"controls": list(map(control, names))}))


class Task:
    def __init__(self, start):
        opening = Step(step_id=0, action=Action(kind="navigate", url=start.page.url))
        self.moves = [Move(opening, 1, None, start)]

    def do(self, kind, name="", value=None, *, to=None, writes=False, tab=1, **more):
        before = self.moves[-1].after
        step = Step(step_id=0, action=Action(kind=kind, control=control(name) if name else None, value=value))
        effects = Effects(after=PageView((to or before).page.url), may_write=writes)
        self.moves.append(Move(step, tab, before, to or before, effects, spot=name, **more))
        return self

    @property
    def meant(self):
        actions = (move.action for move in intended(self.moves)[1:])
        return [
            " ".join(filter(None, (a.kind, a.control and a.control.name, a.value, "+" * a.submit))) for a in actions
        ]


FORM = page("/new", "Name", "City", "Save", "More")
OPEN = page("/new", "Name", "City", "Save", "More", "Note", "Cancel")
DONE = page("/done")


def test_a_corrected_text_keeps_its_place_and_one_that_was_put_back_is_gone():
    task = Task(FORM).do("click", "Name", is_idle=True).do("type", "Name", "Ana", was="").do("type", "City", "Rom")
    assert task.do("type", "Name", "Anna").meant == ["type Name Anna", "type City Rom"]
    assert task.do("type", "Name", "").meant == ["type City Rom"]


def test_a_choice_that_showed_another_field_stays():
    task = Task(FORM).do("select", "City", "Other", to=OPEN).do("type", "Note", "Oslo").do("select", "City", "Rome")
    assert task.meant == ["select City Other", "type Note Oslo", "select City Rome"]


def test_a_value_that_the_app_saved_is_no_slip():
    task = Task(FORM).do("check", "Name", "true", was="false", writes=True).do("check", "Name", "false", was="true")
    assert task.meant == ["check Name true", "check Name false"]


def test_enter_after_typing_is_one_step():
    assert Task(FORM).do("type", "Name", "Bo").do("press_key", "Name", "Enter", to=DONE).meant == ["type Name Bo +"]


def test_a_cancelled_dialog_is_dropped_with_what_was_typed_in_it():
    task = Task(FORM).do("click", "More", to=OPEN).do("type", "Note", "x").do("click", "Cancel", to=FORM)
    assert task.do("click", "Save", to=DONE).meant == ["click Save"]


def test_a_dialog_that_wrote_or_left_a_change_stays():
    for ending in ({"to": FORM, "writes": True}, {"to": page("/new", "Name", "City", "Save", "More", text="1 note")}):
        task = Task(FORM).do("click", "More", to=OPEN).do("click", "Cancel", **ending).do("click", "Save", to=DONE)
        assert task.meant == ["click More", "click Cancel", "click Save"]


def test_escape_takes_back_a_menu_although_a_clock_has_moved_on():
    later = page("/new", "Name", "City", "Save", "More", text="1 minute ago")
    task = Task(FORM).do("click", "More", to=OPEN).do("press_key", value="Escape", is_idle=True, to=later)
    assert task.do("click", "Save", to=DONE).meant == ["click Save"]


def test_two_clicks_that_show_nothing_are_both_kept():
    task = Task(FORM).do("click", "More").do("click", "More").do("click", "Save", to=DONE)
    assert task.meant == ["click More", "click More", "click Save"]


def test_a_second_click_on_a_page_that_is_leaving_is_none():
    task = Task(FORM).do("click", "Save").do("click", "Save", to=DONE)
    task.moves[1].effects.requests.append(SentRequest("POST", "http://app.test/new", 302, is_page=True))
    assert task.meant == ["click Save"]
    assert intended(task.moves)[1].effects.after.url == DONE.page.url


def test_a_declined_question_takes_its_click_back():
    task = Task(FORM).do("click", "More").do("handle_dialog", value="dismiss").do("click", "Save", to=DONE)
    assert task.meant == ["click Save"]


def test_a_click_on_the_background_counts_only_if_it_closes_something():
    task = Task(OPEN).do("click", "Page", is_idle=True).do("click", "Page", is_idle=True, to=FORM)
    assert task.do("click", "Save", to=DONE).meant == ["click Page", "click Save"]


def test_a_login_in_two_pages_is_one_step_with_the_way_to_it():
    name, password = page("/login", "User", "Sign in"), page("/login/2", "Password", "Sign in")
    task = Task(page("/", "More")).do("click", "More", to=name).do("type", "User", "anna")
    task.do("click", "Sign in", to=password, writes=True).do("type", "Password", "***")
    task.do("click", "Sign in", to=FORM, writes=True).do("click", "Save", to=DONE)
    assert task.meant == ["sign_in Sign in anna", "click Save"]
    assert intended(task.moves)[1].action.url == FORM.page.url


def test_a_login_that_failed_is_no_sign_in():
    login = page("/login", "User", "Password", "Sign in")
    task = Task(login).do("type", "User", "anna").do("type", "Password", "***").do("click", "Sign in", writes=True)
    assert task.meant == ["type User anna", "type Password ***", "click Sign in"]


def test_a_step_in_a_popup_is_taken_on_the_popups_page():
    moves = Task(FORM).do("click", "More").do("click", "Cancel", tab=2).moves
    moves[2].before = OPEN
    steps = [step for step, _ in steps_of(moves)]
    assert [step.action.kind for step in steps] == ["navigate", "click", "wait_for", "click"]
    assert steps[steps[-1].from_step_id - 1].page == OPEN.page


@pytest.mark.parametrize("is_typing", [True, False])
def test_a_playbook_does_not_wait_for_the_draft_that_was_saved_while_the_person_typed_or_opened_a_menu(is_typing):
    def logged(action, before, after, request, *messages):
        views = PageView(f"http://app.test{before}"), PageView(f"http://app.test{after}", messages=list(messages))
        return LoggedAction(
            action, views[1].url, url_before=views[0].url, effects=Effects(*views, [request], may_write=True)
        )

    menu = control("More").model_copy(update={"popup": True, "states": ("collapsed",)})
    typing, saving = (
        Action(kind="type", control=control("Name"), value="Bo") if is_typing else Action(kind="click", control=menu),
        Action(kind="click", control=control("Save")),
    )
    log = [
        logged(typing, "/add", "/7/edit", SentRequest("POST", "http://app.test/add", 200)),
        logged(
            saving, "/7/edit", "/", SentRequest("POST", "http://app.test/7/edit", 302), PageMessage("success", "Saved.")
        ),
    ]
    assert [step.then for step in playbook_of(log, "", "").playbook.steps] == [
        None,
        Expectation(url="/", said=["Saved."]),
    ]
    assert playbook_of(log[1:], "", "").playbook.steps[0].then.sent == ["POST /*/edit 302"]
