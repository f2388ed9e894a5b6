"""The parts of a login form."""

from dataclasses import dataclass

from brow_use.generate.inventory.part import Part, called
from brow_use.policy.purpose import means_continue, means_search, means_sign_in, means_username


@dataclass(frozen=True)
class LoginParts:
    username: Part | None
    password: Part | None
    """None on the first page of a form that asks for one after the other."""
    submit: Part | None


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
