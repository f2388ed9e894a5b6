"""Finds the members of a page object that make up its login form."""

from collections.abc import Callable
from dataclasses import dataclass

from brow_use.generate.code.chain import Chain, Param
from brow_use.generate.inventory.part import Part
from brow_use.model.appmap import AppMap, Screen
from brow_use.policy.login_forms import offers_sign_in, parts_of
from brow_use.policy.purpose import means_sign_in


@dataclass(frozen=True)
class LoginParts:
    username: Part | None
    password: Part | None
    """The password field, or None on the first page of a two-page login."""
    submit: Part | None

    def steps(self, find: Callable[[Part], Chain]) -> tuple[list[Chain], Chain]:
        """Returns the statements that sign in with `username` and `password`, and the field that then disappears."""
        password = find(self.password) if self.password else Chain().then("locator", "input[type=password]")
        name = [find(self.username).then("fill", Param("username"))] if self.username else []
        submit = [find(self.submit).then("click")] if self.submit else []
        secret, enter = password.then("fill", Param("password")), password.then("press", "Enter")
        # A run passes the second page of a two-page form without recording it.
        return [*name, secret, *(submit or [enter])] if self.password else [*name, *submit, secret, enter], password


def is_login(screen: Screen) -> bool:
    """Tells whether the screen has a login form, even if a guided run's map does not mark it."""
    return screen.is_login or offers_sign_in(screen.controls)


def login_screen(app_map: AppMap) -> Screen | None:
    """Returns the screen on which a run signed in. A login form that was only visited does not count."""
    used = {
        e.source for e in app_map.edges if e.evidence == "clicked" and (means_sign_in(e.name) or e.action != "click")
    }
    found = [screen for screen in app_map.screens if screen.is_login or (screen.id in used and is_login(screen))]
    return min(found, key=lambda screen: not screen.is_login, default=None)


def login_parts(parts: list[Part]) -> LoginParts:
    plain = [part for part in parts if part.kind == "control" and not part.control.via]
    form = parts_of([part.control for part in plain])
    controls = (form.username, form.password, form.submit)
    return LoginParts(*(next((part for part in plain if part.control is control), None) for control in controls))
