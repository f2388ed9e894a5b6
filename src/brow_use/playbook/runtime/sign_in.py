"""Signs in where the app asks for it."""

import re
import time
from urllib.parse import urlsplit

from playwright.sync_api import Locator, Page, Request

from brow_use.playbook.runtime.pages import go, settle
from brow_use.playbook.runtime.steps import secret
from brow_use.policy.lexicon import words_of
from brow_use.policy.providers import hands_over_sign_in
from brow_use.policy.sign_in_words import is_just_sign_in, says_sign_in, says_sign_up

_PASSWORD_FIELD = "input[type=password]:visible"
_NAME_FIELD = "input:is([type=text], [type=email], :not([type])):not([readonly], [autocomplete=one-time-code]):visible"
_CODE_FIELD = "input:is([autocomplete=one-time-code], [name*=otp i]):visible"
_ANSWER_SECONDS = 4
_BY_HAND = "Give --storage-state a file from `brow-use login --save-state FILE`"


def sign_in(page: Page, url: str, username: str) -> None:
    """Opens the URL and signs in if asked to, at the app or at its provider, in one step or two."""
    app = urlsplit(url)[:2]
    trusted = {app}

    def learn_provider(request: Request) -> None:
        if request.is_navigation_request() and request.frame == page.main_frame:
            sender = request.redirected_from.url if request.redirected_from else page.url
            body = (request.post_data_buffer or b"").decode(errors="replace")
            if hands_over_sign_in(sender, request.url, body, lambda other: urlsplit(other)[:2] == app):
                trusted.add(urlsplit(request.url)[:2])

    def enter(field: Locator, text: str, *, send: bool = True) -> None:
        if urlsplit(page.url)[:2] not in trusted:
            raise RuntimeError(f"{urlsplit(page.url).netloc} is not known to be the app's provider. {_BY_HAND}")
        field.fill(text)
        if send:
            field.press("Enter")
            settle(page)

    page.on("request", learn_provider)
    go(page, url)
    passwords = page.locator(_PASSWORD_FIELD)
    if not passwords.count():
        _follow_sign_in_link(page)
    asked_for_it = page.url == url
    if passwords.count():
        form = _login_form(page)
        if (names := form.locator(_NAME_FIELD)).count():
            enter(names.last, username, send=False)
    elif _asks_for_name(page) or urlsplit(page.url)[:2] != app:
        enter(page.locator(_NAME_FIELD).last, username)
        passwords.first.wait_for()
        form = _login_form(page)
    else:
        return
    enter(form.locator(_PASSWORD_FIELD), secret("PASSWORD"))
    page.remove_listener("request", learn_provider)
    deadline = time.monotonic() + _ANSWER_SECONDS
    while passwords.count() and (passwords.count() == 1 or form.count()):
        if time.monotonic() > deadline:
            raise RuntimeError(f"the app refused the sign-in as {username}")
        settle(page)
    if page.locator(_CODE_FIELD).count() or urlsplit(page.url)[:2] != app:
        raise RuntimeError(f"the sign-in asks for more than a name and a password. {_BY_HAND}")
    if page.url != url and not asked_for_it:
        go(page, url)


def _follow_sign_in_link(page: Page) -> None:
    # Each line of the snapshot reads: - link "Its accessible name"
    names = re.findall(r'- \'?link "([^"]*)"', page.locator("body").aria_snapshot())
    if name := next((name for name in names if is_just_sign_in(words_of(name))), None):
        page.get_by_role("link", name=name, exact=True).first.click()
        settle(page)


def _asks_for_name(page: Page) -> bool:
    segments = re.sub(r"\?[^#]*", "", page.url).split("/")
    fields = page.locator(_NAME_FIELD)
    is_marked = fields.count() == 1 and "username" in (fields.get_attribute("autocomplete") or "")
    return is_marked or any(says_sign_in(words_of(segment)) for segment in segments)


def _login_form(page: Page) -> Locator:
    """Returns the one form that takes an existing password, as opposed to one that signs up."""
    found: dict[Locator, tuple[bool, bool]] = {}
    for form in page.locator("form").filter(has=page.locator(_PASSWORD_FIELD)).all() or [page.locator("body")]:
        password, buttons = form.locator(_PASSWORD_FIELD), form.locator("button:not([type=button]), [type=submit]")
        said = words_of(buttons.evaluate_all("all => all.slice(0, 1).map(b => b.innerText || b.value).join()"))
        if password.count() == 1 and form.locator(_NAME_FIELD).count() <= 2 and not says_sign_up(said):
            purpose = password.get_attribute("autocomplete") or ""
            if "new-password" not in purpose or says_sign_in(said):
                found[form] = ("current-password" in purpose, says_sign_in(said))
    best = [form for form, likeness in found.items() if likeness == max(found.values())]
    if len(best) != 1:
        raise RuntimeError(f"no login form can be told from the page's other forms. {_BY_HAND}")
    return best[0]
