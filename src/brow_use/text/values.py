"""Says whether a field's text means what was typed into it, and how else a number or a date may be spelled."""

import re
import unicodedata
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from brow_use.text.dates import LANGUAGES

_AMOUNT = re.compile(r"(?P<before>\D*?)(?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?)[.,]?(?P<after>\D*)")
_GROUPED = r"[1-9]\d{{0,2}}(?:{0}\d{{2,3}})*{0}\d{{3}}"
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d?:\d\d(?::\d\d)?))?")
_DATE = re.compile(r"\d{1,4}([./-]) ?\d\d?\1 ?\d{1,4}(?:[T ,].*)?")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))? ?(?:([ap])\.?m\b\.?)?", re.IGNORECASE)
_DATE_PATTERN = re.compile(r"(?<!\w)(\w{1,4})([./-] ?)(\w{1,2})\2(\w{1,4})(?!\w)")
_LONGEST_AFFIX = 8


def means(held: str, asked: str) -> bool:
    """Whether a field that shows `held` has the value `asked`. It may reformat a value, but not change it."""
    held, asked = _plain(held), _plain(asked)
    if held == asked:
        return True
    if not asked:  # An empty mask shows its pattern, such as "0.00", "+1 (___) ___" or "DD.MM.YYYY".
        return "_" in held or not _essence(held).strip("0") or bool(_date_order(held) and not re.search(r"\d", held))
    if held.count("_") > asked.count("_") and not any(map(str.isalpha, asked.replace("_", ""))):
        return False
    if _is_date(asked):
        return _same_date(held, asked)
    if _TIME.fullmatch(asked) and _TIME.fullmatch(held):
        return _split_time(held) == _split_time(asked)
    wanted, found = _amount(asked), _amount(held)
    if wanted and not any(map(str.isalpha, asked)):
        if found:
            return _same_amount(found, wanted)
        if not re.fullmatch(r"[\d ]+", wanted[1]) or wanted[0] < 0:
            return False
    elif wanted and found and not _same_amount(found, wanted):
        return False
    return _same_words(held, asked)


def same_lines(held: str, asked: str, *, is_code: bool) -> bool:
    """Compares an editor's text. Indentation and empty lines count only in code."""
    if not is_code:
        return _plain(held) == _plain(asked)
    first, second = (
        [line.rstrip() for line in text.replace("\xa0", " ").rstrip().splitlines()] for text in (held, asked)
    )
    return first == second


def is_figure(text: str) -> bool:
    """Whether it is a number, a date or a time, which a field may parse only once the focus has left."""
    text = _plain(text)
    return _is_date(text) or bool(_TIME.fullmatch(text) or (_amount(text) and not any(map(str.isalpha, text))))


def is_ambiguous(text: str) -> bool:
    """Whether it is a number like 1.250, whose dot is a decimal point in some languages and not in others."""
    return "." in text and bool(_AMBIGUOUS.fullmatch(text.strip().lstrip("-")))


def iso_parts(text: str) -> tuple[str, str, str] | None:
    """The year, month and day of a date like 2026-03-31."""
    date = _ISO_DATE.fullmatch(text.strip())
    return (date[1], date[2], date[3]) if date and not date[4] else None


def spellings(asked: str, hints: list[str]) -> list[str]:
    """The texts to try in turn. `hints` are the field's placeholder, label and earlier value."""
    if date := _ISO_DATE.fullmatch(asked.strip()):
        parts = {"y": date[1], "m": date[2], "d": date[3]}
        for order, separator in filter(None, map(_date_order, hints)):
            local = separator.join(parts[unit] for unit in order) + (f" {date[4]}" if date[4] else "")
            return list(dict.fromkeys([local, asked]))
    if number := re.fullmatch(r"(-?\d+)(?:[.,](\d+))?", asked.strip()):
        # The field may want the other decimal mark, or fill its cents from the right.
        whole, fraction = number[1], number[2] or ""
        fractions = [part for part in (fraction, fraction.ljust(2, "0")) if part]
        if not _AMBIGUOUS.fullmatch(asked.strip().lstrip("-")) and len(whole) < 10:
            return list(dict.fromkeys([asked, *(whole + mark + part for part in fractions for mark in ".,")]))
    return [asked]


def local_dates(asked: str, sample: str) -> list[tuple[str, str]]:
    """Spells a date like 2026-03-31 with the day first and with the month first, with the sample's separator.

    Each spelling comes with a trial date in the same month, which a field can read in that order only.
    """
    date = iso_parts(asked)
    if date is None:
        return []
    year, month, day = date
    trial = day if int(day) > 12 or day == month else "13"
    marks = [mark for mark in "./" if mark in sample] or ["/", "."]
    day_first = [(f"{day}{m}{month}{m}{year}", f"{trial}{m}{month}{m}{year}") for m in marks]
    return day_first + [(f"{month}/{day}/{year}", f"{month}/{trial}/{year}")] * ("/" in marks)


class Month(NamedTuple):
    year: int
    month: int
    word: str
    """Its name in the title, in lower case. It is empty where the title has a number for it."""


def month_in(title: str) -> Month | None:
    """Reads a calendar's title, such as "März 2026" or "2026年3月". The names of the weekdays may follow it."""
    year = re.search(r"\d{4}", title)
    if year is None:
        return None
    if number := re.search(r"(?<!\d)(0?[1-9]|1[0-2])(?!\d)", title):
        return Month(int(year[0]), int(number[0]), "")
    words = re.findall(r"[^\W\d]+", title.casefold())
    return next((Month(int(year[0]), _months()[word], word) for word in words if word in _months()), None)


def _plain(text: str) -> str:
    visible = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return " ".join(visible.replace("\N{MINUS SIGN}", "-").split())


def _essence(text: str) -> str:
    return "".join(character for character in text.casefold() if character.isalnum())


def _same_words(held: str, asked: str) -> bool:
    """A mask may change the case, add punctuation, and add a short prefix or suffix such as +1 or https://."""
    if any(map(str.isalpha, asked)) and any(not c.isalnum() and c not in " -" and c not in held for c in asked):
        return False
    words, wanted = [_essence(word) for word in re.findall(r"[^\W_]+", held)], _essence(asked)
    if not wanted or len("".join(words)) - len(wanted) > _LONGEST_AFFIX:
        return False
    if "".join(words) == wanted:
        return True
    # An affix is set off by punctuation. A word that only a space sets off is part of the value.
    if all(c.isalnum() or c == " " for c in held):
        return False
    return any("".join(words[start:]) == wanted for start in range(len(words))) or (
        held.casefold().startswith(asked.casefold()) and held[len(asked)] in "@."
    )


def _amount(text: str) -> tuple[int, str] | None:
    """The sign and the digits of a number, which may stand between a currency and a unit."""
    found = _AMOUNT.fullmatch(text)
    if not found or not _readings(found["digits"]) or ("+" in found["before"] and " " in found["digits"]):
        return None
    before, after = found["before"], found["after"]
    is_negative = bool(re.search(r"(?<![^\W\d])-", before)) or after.strip() == "-" or ("(" in before and ")" in after)
    return -1 if is_negative else 1, found["digits"]


def _readings(digits: str) -> dict[str, Decimal]:
    """The number that the digits make with each decimal mark that fits them."""
    readings = {}
    for mark, separators in ((".", "[,'’ ]"), (",", "[.'’ ]")):
        if found := re.fullmatch(rf"(\d*|{_GROUPED.format(separators)})(?:[{mark}](\d+))?", digits):
            readings[mark] = Decimal(f"0{re.sub(r'[^0-9]', '', found[1])}.{found[2] or 0}")
    return readings


def _same_amount(held: tuple[int, str], asked: tuple[int, str]) -> bool:
    found, wanted = _readings(held[1]), _readings(asked[1])
    if held[0] != asked[0] and any(wanted.values()):
        return False
    if not _AMBIGUOUS.fullmatch(asked[1]):
        return bool(set(found.values()) & set(wanted.values()))
    # 1.250 may be 1.25 or 1250. It is kept if the field shows it as typed, or clearly took the dot for a decimal point.
    if re.fullmatch(re.escape(asked[1]) + r"(?:[.,]?0+)?", held[1]):
        return any(found[mark] == wanted[mark] for mark in found)
    return set(found.values()) == {wanted["."]}


def _is_date(text: str) -> bool:
    sizes = [len(part) for part in re.findall(r"\d+", text)[:3]]
    return bool(_DATE.fullmatch(text)) and 3 not in sizes and sizes.count(4) < 2


def _split_time(text: str) -> tuple[str, tuple[int, int, int] | None]:
    time = _TIME.search(text)
    if not time:
        return text, None
    hour = int(time[1]) % 12 + (12 if time[4].lower() == "p" else 0) if time[4] else int(time[1])
    return text[: time.start()] + text[time.end() :], (hour, int(time[2]), int(time[3] or 0))


def _same_date(held: str, asked: str) -> bool:
    (held, held_time), (asked, asked_time) = _split_time(held), _split_time(asked)
    if asked_time and held_time != asked_time:
        return False
    found, wanted = ([int(part) for part in re.findall(r"\d+", text)] for text in (held, asked))
    is_iso = wanted[0] > 31
    if len(found) == 2:
        months = {_months().get(word) for word in re.findall(r"[^\W\d]+", held.casefold())}
        readings = [wanted] if is_iso else [wanted[::-1], [wanted[2], *wanted[:2]]]
        return any(month in months and sorted(found) == sorted([year, day]) for year, month, day, *_ in readings)
    if len(found) != 3 or len(wanted) != 3:
        return not re.search(r"\d{4}", asked) and _essence(held) == _essence(asked)  # A code such as 12-34-56.
    if is_iso:
        year, month, day = wanted
        orders = [[day, month, year], *([] if "." in held else [[month, day, year]])]
        return found == wanted or any(found in (order, [*order[:2], year % 100]) for order in orders)
    if found[0] > 31:
        return found[0] % 100 == wanted[2] % 100 and found[1:] in (
            wanted[1::-1],
            *([] if "." in asked else [wanted[:2]]),
        )
    return found[:2] == wanted[:2] and (
        found[2] == wanted[2] or min(found[2], wanted[2]) == max(found[2], wanted[2]) % 100
    )


def _date_order(hint: str) -> tuple[str, str] | None:
    """The order of year, month and day, and their separator, if a pattern (TT.MM.JJJJ) or a date shows them."""
    found = _DATE_PATTERN.search(_plain(hint).casefold())
    if not found:
        return None
    first, separator, second, third = found.groups()
    if any(len(set(part)) > 1 and not part.isdecimal() for part in (first, second, third)):
        return None
    if len(first) == 4:
        return "ymd", separator
    if len(third) != 4:
        return None
    if first.isdecimal() and second.isdecimal():
        is_day_first, is_month_first = int(first) > 12 or "." in separator, int(second) > 12
    else:  # Nearly every language's word for month begins with an m.
        is_day_first, is_month_first = second[0] in "mм" or "." in separator, first[0] in "mм"
    return ("mdy", separator) if is_month_first else ("dmy", separator) if is_day_first else None


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        name.casefold().rstrip("."): number
        for language in LANGUAGES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for number, name in get_month_names(width, context, language).items()
    }
