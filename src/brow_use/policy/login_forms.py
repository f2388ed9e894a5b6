"""Recognises the pages on which a user signs in."""

from collections.abc import Sequence
from dataclasses import dataclass

from brow_use.model.control import Control
from brow_use.model.step import PageState
from brow_use.policy.purpose import means_continue, means_search, means_sign_in, means_username

_MOST_CONTROLS = 40
_CODE_WORDS = ("otp", "2fa", "passcode", "verification code", "one-time")


@dataclass(frozen=True)
class LoginForm:
    username: Control | None
    password: Control | None
    """The password field, or None on the first page of a two-page login."""
    submit: Control | None


def login_form(page: PageState) -> LoginForm | None:
    """Returns the page's login form. One that sets or confirms a password is none."""
    headings = (node.name for node in page.tree.walk() if node.role == "heading")
    about_signing_in = any(map(means_sign_in, [page.title, page.url, *headings]))
    form = parts_of(page.controls)
    texts = _text_fields(_beside(form.password, page.controls))
    is_named = form.submit is not None and means_sign_in(form.submit.name)
    if form.password is None:
        asks_for_name = len(texts) == 1 and means_username(_words(texts[0]))
        leads_on = form.submit is not None and (is_named or (about_signing_in and means_continue(form.submit.name)))
        return form if asks_for_name and leads_on else None
    is_plain = len(texts) <= 2 and has_one_password(page.controls)
    return form if is_plain and (is_named or (about_signing_in and len(page.controls) < _MOST_CONTROLS)) else None


def password_step(page: PageState) -> LoginForm | None:
    """Returns the form that asks for the password once the name has been sent, however it is worded."""
    form = parts_of(page.controls)
    is_plain = has_one_password(page.controls) and len(_text_fields(_beside(form.password, page.controls))) <= 1
    return form if is_plain else None


def parts_of(controls: Sequence[Control]) -> LoginForm:
    """Picks the fields and the button of what is known to be a login form."""
    password = next((control for control in controls if "password" in control.states), None)
    nearby = _beside(password, controls)
    buttons = [control for control in nearby if control.role in ("button", "generic") or control.scripted]
    named = [b for b in buttons if means_sign_in(b.name)] or [b for b in buttons if means_continue(b.name)]
    submit = min(named, key=lambda b: (not b.submits, len(b.name)), default=None)
    username = min(_text_fields(nearby), key=lambda field: not means_username(_words(field)), default=None)
    return LoginForm(username, password, submit or next((b for b in buttons if b.submits), None))


def offers_sign_in(controls: Sequence[Control]) -> bool:
    """Tells whether the controls make up a login form. It needs no page, so it works on a map or an action log."""
    return has_one_password(controls) and any(c.role == "button" and means_sign_in(c.name) for c in controls)


def has_one_password(controls: Sequence[Control]) -> bool:
    """Tells whether there is exactly one password field. A form with two sets a password."""
    return len({(control.id, *control.frame) for control in controls if "password" in control.states}) == 1


def sign_in_link(page: PageState) -> Control | None:
    """Returns the link or button that leads from a public page to the login form."""
    found = [
        c
        for c in page.controls
        if c.role in ("link", "button") and not c.row and len(c.name) < 30 and means_sign_in(c.name)
    ]
    return min(found, key=lambda control: len(control.name), default=None)


def asks_for_code(page: PageState) -> bool:
    """Tells whether the page's first field takes the one-time code of a second factor."""
    fields = [control for control in page.controls if control.role in ("textbox", "spinbutton")]
    return any(word in _words(field).lower() for field in fields[:1] for word in _CODE_WORDS)


def _beside(password: Control | None, controls: Sequence[Control]) -> list[Control]:
    return [c for c in controls if password is None or (c.form, c.frame) == (password.form, password.frame)]


def _text_fields(controls: Sequence[Control]) -> list[Control]:
    return [
        control
        for control in controls
        if control.role in ("textbox", "combobox") and control.input_type in ("text", "email", "tel")
        if not {"password", "readonly", "disabled"} & set(control.states) and not means_search(_words(control))
    ]


def _words(control: Control) -> str:
    return " ".join([control.name, control.label, control.placeholder, control.field_name, control.input_type])
