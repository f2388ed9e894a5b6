"""The words and arrows on the controls of a pager. Generated scripts include this module."""

import re
from typing import Literal

from brow_use.policy.lexicon import Lexicon, Words, words_of

Direction = Literal["first", "previous", "next", "last"]

ARROWS: dict[str, Direction] = {
    "«": "first", "<": "previous", "‹": "previous", "←": "previous",
    ">": "next", "›": "next", "→": "next", "»": "last",
}  # fmt: skip
# Away from a list these may as well mean "play" or "expand".
_ARROWS_BY_A_LIST: dict[str, Direction] = ARROWS | {
    "<<": "first", "❮": "previous", "◀": "previous", "⟨": "previous",
    "❯": "next", "▶": "next", "⟩": "next", ">>": "last",
}  # fmt: skip
_ONWARD = re.compile(r"(^|[\s_-])(next|(chevron|arrow|angle|caret)[_-]?(right|forward))($|[\s_-])", re.IGNORECASE)
_BACK = re.compile(r"(^|[\s_-])(prev|previous|(chevron|arrow|angle|caret)[_-]?(left|back))($|[\s_-])", re.IGNORECASE)
_FAR = re.compile(r"double|last|first|jump", re.IGNORECASE)
_NEXT = Lexicon(
    en="next, next page, go to next page, go to the next page, next results, older, older posts, older entries,"
    "page next, forward",
    de="weiter, nächste, nächste seite, vor, vorwärts", fr="suivant, suivante, page suivante",
    es="siguiente, página siguiente", pt="próxima, próximo, seguinte, próxima página",
    it="avanti, successivo, successiva, pagina successiva", nl="volgende, volgende pagina",
    pl="następna, następny, dalej, następna strona", cs="další", sv="nästa", da="næste", no="neste", fi="seuraava",
    ru="далее, вперёд, следующая, следующая страница", uk="далі, наступна", el="επόμενη, επόμενο",
    tr="sonraki, ileri", zh="下一页, 下一頁, 下页", ja="次へ, 次, 次のページ", ko="다음, 다음 페이지",
    vi="tiếp, trang sau, sau", id="berikutnya, selanjutnya", hi="अगला", ar="التالي", he="הבא", th="ถัดไป",
)  # fmt: skip
_PREVIOUS = Lexicon(
    en="previous, prev, previous page, go to previous page, go to the previous page, newer",
    de="zurück, vorherige, vorherige seite", fr="précédent, précédente, page précédente", es="anterior",
    it="indietro, precedente", nl="vorige", pl="poprzednia", ru="назад, предыдущая", tr="önceki",
    zh="上一页, 上一頁", ja="前へ, 前のページ", ko="이전",
)  # fmt: skip
_FIRST = Lexicon(
    en="first, first page, go to first page, go to the first page", de="erste, erste seite", fr="première page",
    es="primera", zh="第一页", ja="最初", ko="처음",
)  # fmt: skip
_LAST = Lexicon(
    en="last, last page, go to last page, go to the last page", de="letzte, letzte seite", fr="dernière page",
    es="última", zh="最后一页", ja="最後", ko="마지막",
)  # fmt: skip
_MORE = Lexicon(
    en="load more, show more, view more, see more, more results, load older, show older, load next, fetch more",
    de="mehr laden, mehr anzeigen, weitere laden, weitere anzeigen", fr="charger plus, voir plus, afficher plus",
    es="cargar más, ver más, mostrar más", pt="carregar mais, ver mais, mostrar mais", it="carica altri, mostra altri",
    nl="meer laden, laad meer, toon meer", pl="pokaż więcej, załaduj więcej", sv="visa fler, ladda fler",
    ru="показать ещё, загрузить ещё", uk="показати ще", tr="daha fazla", zh="加载更多, 載入更多, 查看更多, 显示更多",
    ja="もっと見る, さらに表示, さらに読み込む", ko="더 보기, 더보기", vi="xem thêm, tải thêm", id="muat lebih banyak",
)  # fmt: skip
_JUST_MORE = Lexicon(en="more", de="mehr", fr="plus", es="más", ru="ещё", zh="更多")
_NO_ROWS = Lexicon(en="filter, filters, options, details, actions, columns, info, information, settings, about")
_NAMES: dict[Direction, Lexicon] = {"first": _FIRST, "previous": _PREVIOUS, "next": _NEXT, "last": _LAST}


def direction_named(label: str) -> Direction | None:
    """Returns the page that a label names in words: "Next 25" and "Next ›" name the next one."""
    words = _without_counts(label)
    return next((direction for direction, names in _NAMES.items() if names.is_all_of(words)), None)


def direction_mentioned(label: str) -> Direction | None:
    """Returns the page that a label names among other words, as "View next 50 messages" does."""
    return next((direction for direction, names in _NAMES.items() if names.occurs_in(words_of(label))), None)


def direction_drawn(label: str) -> Direction | None:
    """Returns the page that a bare arrow beside a list points to."""
    return _ARROWS_BY_A_LIST.get(label)


def is_icon_of(direction: Direction, markup: str) -> bool:
    """Tells whether an icon's class or name, such as `chevron-right`, points one page that way."""
    return bool((_ONWARD if direction == "next" else _BACK).search(markup)) and not leads_far(markup)


def leads_far(markup: str) -> bool:
    """Tells whether an icon's class or name is that of a jump over several pages."""
    return bool(_FAR.search(markup))


def asks_for_more_rows(label: str) -> bool:
    """Tells "Load 10 more" from "Show more filters"."""
    words = _without_counts(label)
    return len(words) <= 6 and _MORE.occurs_in(words) and not _NO_ROWS.occurs_in(words)


def says_just_more(label: str) -> bool:
    return _JUST_MORE.is_all_of(_without_counts(label))


def _without_counts(label: str) -> Words:
    return tuple(word for word in words_of(label) if not word.isdigit())
