"""Finds e-mail addresses and phone, card and account numbers by their form. In doubt, a number counts."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

_EMAIL = re.compile(r"\w[\w.+'’-]{0,99}@[\w-]+\.[\w.-]+")
_DATE = re.compile(r"(?<![\d+.-])(?:\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2\d{4})(?!\d|[.-]\d)")
_CARD = re.compile(r"(?<!\d)(?<!\d\.)[2-6]\d{3}(?:[ -]?\d){9,}")
"""It takes all the digits that follow, so that another number before a card's leaves no part of that in view."""
_IBAN = re.compile(r"[A-Z]{2}\d{2}(?:[ -]?[A-Z\d]{4}){2,7}(?:[ -]?[A-Z\d]{1,3}\b)?")
_IBAN_AS_TYPED = re.compile(r"\b[a-z]{2}\d{2}[ -]?(?:[a-z]{4}[ -]?)?\d(?:[ -]?\d){9,}\b", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"(?<![\w.,#-])(?:\d{2,6}[- ]){0,3}\d{8,18}(?:-\d{1,4})?(?![\w-]|[.,]\d)")
_NO_PHONE = re.compile(
    r"(?<![\d+.-])(?:(?<!\+\d )(?<!\+\d\d )(?<!\+\d{3} )[1-9]\d{0,2}(?:\.\d{1,3}){3}"
    r"|[1-9]\d{0,2}(?:[.,' ]\d{3})+[.,]\d\d|(?:19|20)\d\d ?- ?(?:19|20)\d\d)(?!\d|[.-]\d)"
    r"|(?<![\d+.-])\d{1,2}\.\d+(?![\d-]|[. ]\d)|[^\W\d_]-(?!0[1-9])[\d-]+"
)
"""An IP address, an amount, a span of years, a fraction, or a code such as ORD-2024-1."""
_FEWEST_PHONE_DIGITS = 7
# Between them, these take the numbers with an area code in brackets, and those of any length after a trunk 0.
_USUAL_REGIONS = ("US", "DE")


def _emails(text: str, _locale: str) -> Iterator[str]:
    return (found[0].rstrip(".-") for found in _EMAIL.finditer(text)) if "@" in text else iter(())


def _cards(text: str, _locale: str) -> Iterator[str]:
    return (found[0] for found in _CARD.finditer(_DATE.sub("|", text)))


def _accounts(text: str, _locale: str) -> Iterator[str]:
    for pattern in (_IBAN, _IBAN_AS_TYPED):
        yield from (found[0] for found in pattern.finditer(text) if _digits(found[0]) >= 8)
    yield from (found[0] for found in _LONG_NUMBER.finditer(text))


def _phones(text: str, locale: str) -> Iterator[str]:
    if _digits(text) < _FEWEST_PHONE_DIGITS:
        return
    from phonenumbers import Leniency, PhoneNumberMatcher, is_valid_number

    own, rest = _region_of(locale), _NO_PHONE.sub("|", _DATE.sub("|", text))
    for region in dict.fromkeys((own, *_USUAL_REGIONS)):
        for match in PhoneNumberMatcher(rest, region, leniency=Leniency.POSSIBLE):
            written = match.raw_string
            # A bare run of digits is more often an id, and groups of three are more often a quantity.
            is_marked = written[0] in "+(0" or (region != "DE" and re.search(r"[ .-]\d{4}$", written))
            if _digits(written) >= _FEWEST_PHONE_DIGITS and (
                is_marked or (region == own != "DE" and is_valid_number(match.number))
            ):
                yield written


KINDS: dict[str, Callable[[str, str], Iterator[str]]] = {
    "email": _emails,
    "phone": _phones,
    "card": _cards,
    "account": _accounts,
}


def kinds_in(blur: Sequence[str]) -> list[str]:
    """Returns the entries of an app's `blur` setting that name a kind of data."""
    return [entry for entry in blur if entry in KINDS]


def personal_data(texts: Iterable[str], kinds: Sequence[str], locale: str = "") -> set[str]:
    """Returns what the texts hold of these kinds, with single spaces. `locale` tells how phone numbers are written."""
    lines = {" ".join(text.split()) for text in texts} if kinds else ()
    return {found for line in lines for kind in kinds for found in KINDS[kind](line, locale)}


def _digits(text: str) -> int:
    return sum(map(str.isdecimal, text))


def _region_of(locale: str) -> str:
    """Returns the country of `fr-CA`, or the likeliest for `fr`."""
    from babel.core import get_global

    language, *rest = re.split(r"[-_]", locale)
    likely = get_global("likely_subtags").get(language.lower(), "en_Latn_US").split("_")
    return str(next(part for part in (*rest, *likely[1:], "US") if len(part) == 2)).upper()
