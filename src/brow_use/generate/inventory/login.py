"""The parts of a login form."""

from collections.abc import Callable
from dataclasses import dataclass

from brow_use.generate.code.chain import Chain, Param
from brow_use.generate.inventory.part import Part, called
from brow_use.model.appmap import AppMap, Screen
from brow_use.policy.purpose import means_continue, means_search, means_sign_in, means_username


@dataclass(frozen=True)
class LoginParts:
    username: Part | None
    password: Part | None
    """None on the first page of a form that asks for one after the other."""
    submit: Part | None

    def steps(self, find: Callable[[Part], Chain]) -> tuple[list[Chain], Chain]:
        """The statements that sign in with `username` and `password`, and the field that goes once they have."""
        password = find(self.password) if self.password else Chain().then("locator", "input[type=password]")
        name = [find(self.username).then("fill", Param("username"))] if self.username else []
        submit = [find(self.submit).then("click")] if self.submit else []
        secret, enter = password.then("fill", Param("password")), password.then("press", "Enter")
        # A run passes the second page of a two-page form without recording it.
        return [*name, secret, *(submit or [enter])] if self.password else [*name, *submit, secret, enter], password


def is_login(screen: Screen) -> bool:
    """A guided run signs in by hand, so that its map does not say which screen that was."""
    passwords = sum("password" in control.states for control in screen.controls)
    submits = (control for control in screen.controls if control.role == "button")
    return screen.is_login or (passwords == 1 and any(means_sign_in(control.name) for control in submits))


def login_screen(app_map: AppMap) -> Screen | None:
    """Where a run signed in. A login form that was only looked at is no reason to ask for a password."""
    used = {
        e.source for e in app_map.edges if e.evidence == "clicked" and (means_sign_in(e.name) or e.action != "click")
    }
    found = [screen for screen in app_map.screens if screen.is_login or (screen.id in used and is_login(screen))]
    return min(found, key=lambda screen: not screen.is_login, default=None)


def login_parts(parts: list[Part]) -> LoginParts:
    plain = [part for part in parts if part.kind == "control" and not part.control.via]
    password = next((part for part in plain if "password" in part.control.states), None)
    near = [part for part in plain if password is None or part.control.form == password.control.form]
    texts = [
        part
        for part in near
        if part.control.role in ("textbox", "combobox") and part.control.input_type in ("text", "email", "tel")
        if part is not password and not means_search(called(part.control))
    ]
    buttons = [part for part in near if part.control.role in ("button", "generic") or part.control.scripted]
    buttons = [
        b for b in buttons if b.control.submits or means_sign_in(b.control.name) or means_continue(b.control.name)
    ]
    return LoginParts(
        min(texts, key=lambda p: not means_username(f"{called(p.control)} {p.control.field_name}"), default=None),
        password,
        min(
            buttons,
            key=lambda b: (not means_sign_in(b.control.name), not b.control.submits, len(b.control.name)),
            default=None,
        ),
    )
