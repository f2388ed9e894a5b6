"""Signs in where the app asks for it."""

import re

from playwright.sync_api import Page

from brow_use.playbook.runtime.pages import go, settle
from brow_use.playbook.runtime.steps import secret
from brow_use.policy.lexicon import words_of
from brow_use.policy.sign_in_words import is_just_sign_in, says_sign_in


def sign_in(page: Page, url: str, username: str) -> None:
    """Opens the URL and signs in if asked to. The name and the password may be on one page or on two."""
    go(page, url)
    password = page.locator("input[type=password]:visible")
    if not password.count():
        # Each line of the snapshot reads: - link "Its accessible name"
        names = re.findall(r'- \'?link "([^"]*)"', page.locator("body").aria_snapshot())
        if name := next((name for name in names if is_just_sign_in(words_of(name))), None):
            page.get_by_role("link", name=name, exact=True).first.click()
            settle(page)
    segments = re.sub(r"\?[^#]*", "", page.url).split("/")
    if not (password.count() or any(says_sign_in(words_of(segment)) for segment in segments)):
        return
    asked_for_it = page.url == url
    form = page.locator("form").filter(has=password)
    scope = form if form.count() == 1 else page
    field = scope.locator("input:is([type=text], [type=email], :not([type])):visible").last
    field.fill(username)
    if not password.count():
        field.press("Enter")
    password.fill(secret("PASSWORD"))
    password.press("Enter")
    settle(page)
    if password.count() == 1:
        raise RuntimeError(f"the app refused the sign-in as {username}")
    if page.url != url and not asked_for_it:
        go(page, url)
