"""Makes up values for a form's fields, the likeliest first. The app's errors decide among them."""

import re
import secrets
import string
from collections.abc import Sequence
from dataclasses import dataclass

from brow_use.extract.visible import visible_label
from brow_use.generate.code.words import words_of
from brow_use.generate.tests.list_checks import NUMBER
from brow_use.model.control import Control
from brow_use.model.trial import MARK, MARK_LETTERS, MARKED, FieldValue
from brow_use.policy.choices import judge_choice
from brow_use.text.dates import is_date
from brow_use.text.labels import is_label

_LONGEST_STEM = 10
# Each has the value for a new record, and the one for its edit.
_BY_TYPE = {
    "date": ("2031-03-14", "2031-04-15"),
    "datetime-local": ("2031-03-14T10:30", "2031-04-15T11:45"),
    "month": ("2031-03", "2031-04"),
    "week": ("2031-W11", "2031-W16"),
    "time": ("10:30", "11:45"),
    "color": ("#336699", "#996633"),
    "tel": ("2025550143", "2025550178"),
    "decimal": ("14.5", "15.5"),
}
_DIGITS, _CODE = ("12", "13"), ("AB", "CD")


@dataclass(frozen=True)
class Constraints:
    """What a field's markup demands beyond its type."""

    least: str = ""
    most: str = ""
    step: str = ""
    pattern: str = ""
    accept: str = ""


def unique_name(noun: str) -> str:
    """Returns a name that no record has. It is of small letters only, so that it is also a user name or a slug."""
    stem = next((word for word in words_of(noun)[::-1] if word.isascii() and word.isalpha()), "record")
    return stem[:_LONGEST_STEM] + MARK + "".join(secrets.choice(string.ascii_lowercase) for _ in range(MARK_LETTERS))


def texts_for(
    field: Control, limits: Constraints, name: str, *, is_key: bool, samples: Sequence[str] = (), is_edit: bool = False
) -> list[FieldValue]:
    """Returns the values to try in a field that is typed into. `samples` are what the list shows under its label."""
    if field.role in ("spinbutton", "slider"):
        return [FieldValue(control=field, value=number, kind="number") for number in _numbers(limits, is_edit)]
    word = next((word for word in words_of(visible_label(field)) if word.isascii()), "text")
    plain = name if is_key else f"{'new-' * is_edit}{word}-{name}"
    local = f"new-{name}" if is_edit and not is_key else name
    kinds = {kind: values[is_edit] for kind, values in _BY_TYPE.items()}
    kinds |= {"email": f"{local}@example.test", "url": f"https://example.test/{local}", "digits": _DIGITS[is_edit]}
    if field.input_type in kinds:
        texts = [kinds[field.input_type]]
    else:
        likely = [kinds[kind] for kind in _likely_kinds(field, samples) if not is_key or name in kinds[kind]]
        others = [kinds[kind] for kind in ("date", "digits", "email", "url", "time")]
        texts = [*likely, plain, *others, name, _CODE[is_edit], field.placeholder]
    fitting = (text for text in dict.fromkeys(texts) if text and _fits(text, field, limits))
    return [FieldValue(control=field, value=text) for text in fitting]


def wrong_value(given: FieldValue, limits: Constraints, *, is_required: bool) -> FieldValue | None:
    """Returns a value that the field's markup rules out, or is likely to. `given` is one that the app accepted."""
    if given.kind == "number" and re.fullmatch(NUMBER, least := limits.least or "0"):
        return given.model_copy(update={"value": f"{float(least) - 1:.10g}"})
    if given.control.input_type in ("email", "url"):
        return given.model_copy(update={"value": "not valid"})
    is_text = given.kind == "text" and given.control.input_type in ("text", "textarea", "")
    return given.model_copy(update={"value": "   "}) if is_text and is_required and not given.control.popup else None


def options_for(field: Control, held: str) -> list[FieldValue]:
    """Returns a list's choices other than the one that it holds and its prompt, which is first and chosen at first."""
    options = [text for text in field.options[1:] if text != held] or [t for t in field.options[:1] if t != held]
    fit = (text for text in options if re.search(r"\w", text) and not MARKED.search(text))
    return [FieldValue(control=field, value=text, kind="choice") for text in fit if not judge_choice(text).effect][:3]


def file_names(limits: Constraints, name: str) -> list[str]:
    suffixes = [suffix for suffix, sign in (("png", "image|png"), ("csv", "csv")) if re.search(sign, limits.accept)]
    return [f"{name}.{suffix}" for suffix in suffixes or ("txt", "png")]


def _likely_kinds(field: Control, samples: Sequence[str]) -> list[str]:
    """Guesses from the other records' values, and from names in the markup. A wrong guess costs one more try."""
    shown = [text for text in (*samples, field.placeholder) if re.search(r"\w", text) and not is_label(text)]
    shown += [text for text in samples if "@" in text]
    words = set(words_of(f"{field.field_name} {field.autocomplete}"))
    signs = {
        "email": any("@" in text for text in shown) or bool(words & {"email", "mail"}),
        "url": any("://" in text for text in shown) or bool(words & {"url", "website", "link"}),
        "date": (bool(shown) and all(map(is_date, shown))) or "date" in words,
        "digits": bool(samples) and all(text.isdigit() for text in samples),
        "decimal": bool(samples) and all(re.fullmatch(NUMBER, text) for text in samples),
        "tel": bool(words & {"tel", "phone"}),
    }
    return [kind for kind, is_likely in signs.items() if is_likely]


def _numbers(limits: Constraints, is_edit: bool) -> list[str]:
    try:
        least, most = float(limits.least or "-inf"), float(limits.most or "inf")
    except ValueError:
        least, most = float("-inf"), float("inf")
    has_fractions = limits.step == "any" or bool(re.fullmatch(r"0?\.0*[15]", limits.step))
    wanted = [12.5 + is_edit] * has_fractions + [
        12 + is_edit,
        least + is_edit,
        1 + is_edit,
        most - is_edit,
        2020 + is_edit,
    ]
    return list(dict.fromkeys(f"{n:.10g}" for n in wanted if least <= n <= most and abs(n) != float("inf")))


def _fits(text: str, field: Control, limits: Constraints) -> bool:
    try:
        is_shaped = not limits.pattern or re.fullmatch(limits.pattern, text) is not None
    except re.error:  # JavaScript's patterns are not quite Python's, and the browser checks them anyway.
        is_shaped = True
    return is_shaped and len(text) <= (field.max_length or len(text))
