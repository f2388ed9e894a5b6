"""Reads what a page says of a list's length: its total, as in "140 results", and its counter, as in "Page 1 of 4"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.results.readings import Caption, ListSurroundings

_DIGITS = r"(\d{1,3}(?:[,. '\u202f]\d{3})+|\d+)(?![\d:%]|[.,]\d)"
_N = rf"(?<![\w.,:#$€£/-]){_DIGITS}"
_OF = r"(?:of|von|sur|de|di|van|z|из|з|av|af|из них|/|out of|of about)"
_RANGE = re.compile(rf"{_N}\s*(?:[-–—~]|to|bis|à|a|al|tot|по|do)\s*{_DIGITS}\s+(?:\w+\s+)?{_OF}\s*{_N}", re.IGNORECASE)
_PART = re.compile(rf"{_N}\s+{_OF}\s+{_N}", re.IGNORECASE)
_TOTAL = re.compile(rf"(?:\b(?:total|gesamt|totale|totaal|всего|count)\b:?|共|全|총)\s*{_DIGITS}", re.IGNORECASE)
_COUNTED = re.compile(rf"{_N}\s*([^\W\d_]+(?: [^\W\d_]+)?)")
_LABELLED = re.compile(rf"([^\d|]{{1,40}})[:：] ?{_DIGITS}\.?")
_RECORDS = Lexicon(
    en="results, result, rows, row, records, record, items, item, entries, entry, matches, hits",
    de="ergebnisse, einträge, treffer, zeilen", fr="résultats, lignes, éléments", es="resultados, registros, filas",
    it="risultati", nl="resultaten", pl="wyników", ru="результатов, записей", zh="条, 條, 筆", ja="件", ko="건",
)  # fmt: skip
_NO_TOTAL = Lexicon(
    en="selected, per page, page size, step", de="ausgewählt, pro seite", fr="sélectionné, sélectionnés, par page",
    es="seleccionados, por página",
)  # fmt: skip
_FIRST_FEW = Lexicon(
    en="first, limited to, at most, up to, truncated to", de="ersten, höchstens, maximal", fr="premiers, premières",
    es="primeros, primeras", pt="primeiros, primeiras", it="primi, prime", nl="eerste", pl="pierwszych, pierwsze",
    ru="первые", zh="前", ja="最初の, 先頭", ko="처음",
)  # fmt: skip
_ALL = Lexicon(
    en="show all, view all, see all", de="alle anzeigen, alle ansehen", fr="tout afficher, voir tout, tout voir",
    es="ver todo, ver todos, mostrar todos", it="mostra tutti, vedi tutti", nl="toon alles, alles tonen",
    pl="pokaż wszystkie", ru="показать все", zh="查看全部, 显示全部", ja="すべて表示", ko="전체 보기",
)  # fmt: skip
_PAGE_WORD = (
    r"(?:\b(?:pages?|seite|p[aá]gina|stron?a|strana|страница|стр|sida|side|sivu|sayfa|oldal|halaman|trang)\b"
    r"|第|ページ|페이지|صفحة)"
)
_PAGE = re.compile(rf"{_PAGE_WORD}[\s.:]*(\d+)(?:[^\d|]{{1,12}}(\d+))?|(\d+) ?/ ?(\d+) ?{_PAGE_WORD}", re.IGNORECASE)
_BARE_COUNTER = re.compile(rf"{_DIGITS}(\s*){_OF}\s*{_DIGITS}", re.IGNORECASE)
_NEAR_LEVELS = 3


@dataclass(frozen=True)
class StatedTotal:
    count: int
    text: str
    rank: int
    """0 for "1–25 of 250", 1 for "250 results", 2 for a number and any word, which can agree but not disagree."""


@dataclass(frozen=True)
class PageCounter:
    """Where in the list the page says that it stands."""

    current: int
    """The number of the page, or of the first row that is shown."""
    count: int
    text: str
    has_more: bool
    is_sure: bool
    """It is a range of rows, or speaks of pages. A bare "1 / 140" may count pages, records or something else."""
    beside: list[int]


def claims_in(around: ListSurroundings, title: str = "") -> list[StatedTotal]:
    """The surest first. `title` is what the list is called."""
    about = {word.rstrip("s") for word in words_of(title)}
    found: list[StatedTotal] = []
    for text, caption in _parts(around):
        counter = _range(text, caption, around.row_count)
        found += [StatedTotal(counter.count, counter.text, 0)] if counter else _claims(text, caption, about)
    return sorted(found, key=lambda claim: claim.rank)


def counters_in(around: ListSurroundings) -> list[PageCounter]:
    """The surest first."""
    found = (_range(text, c, around.row_count) or _position(text, c) for text, c in _parts(around))
    return sorted(filter(None, found), key=lambda counter: not counter.is_sure)


def without_counter(text: str) -> str:
    """Returns a heading without its "Page 2 of 4" or "26-50 of 140", and without a count such as "321 rows"."""
    return re.sub(rf"^{_DIGITS}(?= \w)|\({_DIGITS}\)", "", _PAGE.sub("", _RANGE.sub("", text)))


def names_page(text: str) -> bool:
    return bool(re.search(_PAGE_WORD, text, re.IGNORECASE))


def notice_of_cut(around: ListSurroundings, count: int) -> str:
    """Returns a text such as "Only the first 100 are shown", where just that many were read."""
    for text, caption in _parts(around):
        if caption.distance <= _NEAR_LEVELS and list(map(_number, re.findall(_DIGITS, text))) == [count]:
            hits = _FIRST_FEW.hits(words_of(text))
            if any(word.isdecimal() for hit in hits for word in (*hit.before[-1:], *hit.after[:1])):
                return text
    return ""


def offer_of_all(around: ListSurroundings, count: int) -> str:
    """Returns the label of a control below the list such as "Show all", or one that counts the hidden rows."""
    for control in around.controls:
        if control.enabled and control.is_after and control.distance <= _NEAR_LEVELS:
            words = tuple(word for word in words_of(control.text) if not word.isdecimal())
            stated = _number(found[1]) if (found := re.search(_DIGITS, control.text)) else 0
            offers_all = (_ALL.starts(words) and stated > count) if found else _ALL.is_all_of(words)
            counts_hidden = around.hidden_rows and stated in (around.hidden_rows, around.hidden_rows + count)
            if offers_all or (counts_hidden and words):
                return control.text
    return ""


def verdict(claims: list[StatedTotal], count: int) -> StatedTotal | None:
    """The claim to hold the count against: among the surest, one that agrees if there is one."""
    surest = [claim for claim in claims if claim.rank == claims[0].rank]
    agreeing = next((claim for claim in surest if claim.count == count), None)
    return agreeing or (surest[0] if surest and surest[0].rank < 2 else None)


def _parts(around: ListSurroundings) -> Iterator[tuple[str, Caption]]:
    return ((part.strip(), caption) for caption in around.texts for part in caption.text.split("|"))


def _range(text: str, caption: Caption, shown: int) -> PageCounter | None:
    """Reads "1-25 of 140". In any other language, it is three numbers of which two span the rows that are shown."""
    if found := _RANGE.search(text):
        text, orders = found[0], [list(map(_number, found.groups()))]
    else:
        numbers = list(map(_number, re.findall(_DIGITS, text))) if len(text) < 80 else []
        # "March 1-10, 2024" above ten rows is no range.
        is_dated = not caption.in_pager and any(1900 < number < 2100 for number in numbers)
        turned = (numbers, numbers[1:] + numbers[:1]) if len(numbers) == 3 and not is_dated else ()
        orders = [order for order in turned if order[1] - order[0] + 1 == shown > 1]
    for first, last, total in orders:
        if first <= last <= total:
            return PageCounter(first, total, text, last < total, True, caption.beside)
    return None


def _position(text: str, caption: Caption) -> PageCounter | None:
    is_near = caption.in_pager or caption.distance <= _NEAR_LEVELS
    worded = [number for found in _PAGE.finditer(text) if found[2] or found[4] for number in found.groups() if number]
    bare = _BARE_COUNTER.fullmatch(text)
    if worded and (is_near or caption.beside):
        numbers = worded[:2]
    elif bare and (caption.in_pager or caption.beside or (is_near and bare[2])):
        numbers = [bare[1], bare[3]]
    elif caption.in_pager and len(text) < 30 and not _NO_TOTAL.occurs_in(words_of(text)):
        numbers = re.findall(_DIGITS, text) if _PART.search(text) else []
    else:
        return None
    if len(numbers) != 2 or not 0 < (current := _number(numbers[0])) <= (count := _number(numbers[1])):
        return None
    return PageCounter(current, count, text, current < count, bool(worded), caption.beside)


def _claims(text: str, caption: Caption, about: set[str]) -> Iterator[StatedTotal]:
    text = _PAGE.sub("", text) if re.search(r"\d\D+\d", text) else text
    if _NO_TOTAL.occurs_in(words_of(text)):
        return
    is_near = caption.in_pager or caption.distance <= _NEAR_LEVELS
    if (found := _PART.search(text)) and _number(found[1]) <= _number(found[2]):
        # A bare "2 of 10" may count pages.
        if found[0] != text:
            yield StatedTotal(_number(found[2]), text, 1 if is_near else 2)
        return
    if found := _TOTAL.search(text):
        yield StatedTotal(_number(found[1]), text, 1 if caption.in_pager or not found[0][0].isascii() else 2)
    # "Records found: 37". With controls in it, such a line offers page sizes.
    if (found := _LABELLED.fullmatch(caption.text)) and _RECORDS.occurs_in(words_of(found[1])):
        yield StatedTotal(_number(found[2]), text, 1 if is_near else 2)
    for found in _COUNTED.finditer(text):
        words = words_of(found[2])
        if re.match(_PAGE_WORD, found[2], re.IGNORECASE):
            yield StatedTotal(_number(found[1]), found[0], 2)
            continue
        names_rows = _RECORDS.starts(words) or any(word.rstrip("s") in about for word in words)
        yield StatedTotal(_number(found[1]), found[0], 1 if (names_rows and is_near) or caption.in_pager else 2)


def _number(text: str) -> int:
    return int(re.sub(r"\D", "", text)[:15])
