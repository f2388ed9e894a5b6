"""Finds the secrets in a page's fields. The page only reports the fields; `policy` judges them."""

from playwright.async_api import Frame

from brow_use.browser import scripts
from brow_use.policy.credentials import secret_field_name
from brow_use.policy.masking import MASK, Masker

Field = tuple[str, list[str], bool]
"""A field's value, its names (name, id and labels), and whether it shows that value."""


async def conceal_secrets(frame: Frame, fields: list[Field], masker: Masker) -> bool:
    """Teaches the masker the fields' secrets, and has the page hide those that are too plain to mask by value.

    Returns whether the page hid any, so that it has to be read again.
    """
    if plain := plain_secrets(fields, masker):
        await scripts.call(frame, "concealFields", list(plain.items()))
    return bool(plain)


def plain_secrets(fields: list[Field], masker: Masker) -> dict[int, str]:
    """Teaches the masker the fields' secrets. Returns a mask, by position, for each that it cannot mask by value."""
    plain = {}
    for number, (value, names, is_shown) in enumerate(fields):
        if name := secret_field_name(names, value):
            masker.learn_from(name, value)
        is_secret = name is not None or masker.is_whole_secret(next(iter(names), ""), value)
        if is_shown and is_secret and masker.text(value) not in (MASK, masker.label(value)):
            plain[number] = masker.label(value)
    return plain
