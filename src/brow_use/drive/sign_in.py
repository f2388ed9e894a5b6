"""Signs in at a login form, whatever the app."""

from dataclasses import dataclass, replace

from brow_use.aria.quoting import quoted
from brow_use.browser.reader import Patience
from brow_use.drive import keyboard, pointer
from brow_use.drive.navigation import navigate
from brow_use.drive.outcome import Outcome
from brow_use.drive.pilot import Pilot
from brow_use.model.control import Control
from brow_use.model.errors import SignInError
from brow_use.model.step import Action, PageState
from brow_use.policy.purpose import means_continue, means_search, means_sign_in, means_username
from brow_use.workspace.secrets import reveal

PASSWORD = "{secret:PASSWORD}"

# A login may take long on purpose, and is often followed by a redirect on a timer.
_AFTER_SIGN_IN = Patience(seconds=30, timer_ms=1500, request_ms=30_000)
_MOST_PAGES = 4


@dataclass(frozen=True)
class LoginForm:
    username: Control | None
    password: Control | None
    """None on the first page of a form that asks for one after the other."""
    submit: Control | None


def login_form(page: PageState) -> LoginForm | None:
    """Not a form that sets or confirms a password."""
    passwords = [control for control in page.controls if "password" in control.states]
    if len(passwords) > 1:
        return None
    nearby = [
        c for c in page.controls if not passwords or (c.form == passwords[0].form and c.frame == passwords[0].frame)
    ]
    texts = [
        control
        for control in nearby
        if control.role in ("textbox", "combobox") and control.input_type in ("text", "email", "tel")
        if not {"password", "readonly", "disabled"} & set(control.states) and not means_search(_words(control))
    ]
    buttons = [control for control in nearby if control.role in ("button", "generic") or control.scripted]
    named = [button for button in buttons if means_sign_in(button.name)]
    onward = [button for button in buttons if means_continue(button.name)]
    submit = min(named or onward, key=lambda b: (not b.submits, len(b.name)), default=None)
    about_signing_in = any(
        map(means_sign_in, [page.title, page.url, *(n.name for n in page.tree.walk() if n.role == "heading")])
    )
    username = next((control for control in texts if means_username(_words(control))), None)
    if not passwords:
        is_first_page = len(texts) == 1 and username and submit and (about_signing_in or submit in named)
        return LoginForm(username, None, submit) if is_first_page else None
    if len(texts) > 2 or not (named or (about_signing_in and len(page.controls) < 40)):
        return None
    return LoginForm(
        username or (texts[0] if texts else None), passwords[0], submit or next((b for b in buttons if b.submits), None)
    )


def sign_in_link(page: PageState) -> Control | None:
    """The way to the login form, on a page that anyone may see."""
    found = [
        c
        for c in page.controls
        if c.role in ("link", "button") and not c.row and len(c.name) < 30 and means_sign_in(c.name)
    ]
    return min(found, key=lambda control: len(control.name), default=None)


async def open_signed_in(pilot: Pilot, url: str, username: str | None) -> Outcome:
    """Opens the address, signing in as `username` if a login form stands in the way or the page offers one."""
    pilot = replace(pilot, detail=True)
    outcome = await navigate(pilot, url)
    if username and outcome.page and not login_form(outcome.page) and (link := sign_in_link(outcome.page)):
        outcome = await pointer.click(pilot, link.ref)
    if username and outcome.page and login_form(outcome.page):
        asked_for_it = outcome.page.url == url
        outcome = await sign_in(pilot, outcome.page, username)
        if outcome.page and outcome.page.url != url and not asked_for_it:
            outcome = await navigate(pilot, url)
    return outcome


async def sign_in(pilot: Pilot, page: PageState, username: str) -> Outcome:
    """From a page with a login form to the page behind it, as one action. The password is tried once."""
    reveal(PASSWORD)
    form, gave_password = login_form(page), False
    action = Action(kind="sign_in", control=form and (form.submit or form.password), value=username)
    pilot.rules.signing_in += 1
    try:
        for _ in range(_MOST_PAGES):
            if form is None or gave_password:
                break
            outcome = await _fill_and_send(pilot, form, username)
            if outcome.page is None:
                said = f": it said {quoted(outcome.dialogs[-1], 200)}" if outcome.dialogs else ""
                raise SignInError(f"The app did not answer the sign-in as {username}{said}. Try again.")
            gave_password = form.password is not None
            before, page, form = page, outcome.page, login_form(outcome.page)
            if form is None:
                _require_app(pilot, page, gave_password)
                outcome.action = action
                return outcome
    finally:
        pilot.rules.signing_in -= 1
    raise SignInError(
        f"The app refused the sign-in as {username}{_complaint(before, page, outcome.dialogs)}. "
        "Check the user name and BROW_USE_SECRET_PASSWORD."
    )


async def _fill_and_send(pilot: Pilot, form: LoginForm, username: str) -> Outcome:
    if form.username:
        await keyboard.type_text(pilot, form.username, username)
    if form.password:
        await keyboard.type_text(pilot, form.password, PASSWORD)
    last = form.password or form.username
    assert last
    element = await (pointer.pressable(pilot, form.submit) if form.submit else pilot.find(last))
    work = pointer.press(element) if form.submit else element.handle.press("Enter", no_wait_after=True)
    return await pilot.perform(Action(kind="sign_in"), work, _AFTER_SIGN_IN)


def _require_app(pilot: Pilot, page: PageState, gave_password: bool) -> None:
    by_hand = "Sign in by hand with `brow-use login --profile NAME`, then use that profile."
    if page.status in (404, 410):
        raise SignInError(
            f"The sign-in led to {page.url[:200]}, which answers with HTTP {page.status}. Check that address."
        )
    if (page.status or 200) >= 400:
        raise SignInError(
            f"The app answered the sign-in with HTTP {page.status}. Check the user name and BROW_USE_SECRET_PASSWORD."
        )
    fields = [control for control in page.controls if control.role in ("textbox", "spinbutton")]
    wants_code = any(
        word in _words(field).lower()
        for field in fields[:1]
        for word in ("otp", "2fa", "passcode", "verification code", "one-time")
    )
    if not gave_password or wants_code or (pilot.rules.app and not pilot.rules.app.owns(page.url)):
        raise SignInError(f"The sign-in asks for more than a name and a password, at {page.url[:100]}. {by_hand}")


def _complaint(before: PageState, after: PageState, dialogs: list[str]) -> str:
    def texts(page: PageState) -> list[str]:
        return [child for node in page.tree.walk() for child in node.children if isinstance(child, str)]

    old = set(texts(before))
    said = [*dialogs, *(text for text in texts(after) if text not in old)]
    return f": {quoted(said[0], 160)}" if said else ""


def _words(control: Control) -> str:
    return " ".join([control.name, control.label, control.placeholder, control.field_name, control.input_type])
