"""Which control turns a list's pages."""

import re
from collections import defaultdict
from dataclasses import dataclass

from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.results.readings import Nearby, Surroundings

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
_ONWARD = re.compile(r"(^|[\s_-])(next|(chevron|arrow|angle|caret)[_-]?(right|forward))($|[\s_-])", re.IGNORECASE)
_BACK = re.compile(r"(^|[\s_-])(prev|previous|(chevron|arrow|angle|caret)[_-]?(left|back))($|[\s_-])", re.IGNORECASE)
_FAR = re.compile(r"double|last|first|jump", re.IGNORECASE)
_NEAR = 3


@dataclass(frozen=True)
class Pager:
    page: int | None = None
    """The number that is marked as the current one."""
    next: Nearby | None = None
    more: Nearby | None = None
    first: Nearby | None = None
    previous: Nearby | None = None


def pager_of(around: Surroundings) -> Pager:
    numbers = _page_numbers(around.controls)
    marked = [n for n, c in numbers.items() if c.current] or [n for n, c in numbers.items() if not c.enabled]
    page = marked[0] if len(marked) == 1 else None
    groups = {control.group for control in numbers.values()}
    # A wizard's Next sends a form, and so may that of a pager.
    controls = [c for c in around.controls if not c.posts or c.in_pager or c.group in groups]
    close = [c for c in controls if c.in_pager or c.group in groups or (c.distance <= _NEAR and c.is_after)]

    def by_number(number: int) -> list[Nearby]:
        return [numbers[number]] if page and number in numbers and number != page else []

    onward = (
        [c for c in controls if "next" in c.rel.split() or _is_called(c, _NEXT)],
        by_number((page or 0) + 1),
        [c for c in close if _shows(c, ("›", ">", "→", "❯", "▶", "⟩"), _ONWARD)],
        [c for c in close if c.text in ("»", ">>")],
    )
    back = (
        [c for c in controls if "prev" in c.rel.split() or _is_called(c, _PREVIOUS)],
        [c for c in close if _shows(c, ("‹", "<", "←", "❮", "◀", "⟨"), _BACK)],
    )
    more = [c for c in around.controls if c.is_after and _loads_more(c)]
    first = (by_number(1), [c for c in close if _is_called(c, _FIRST)])
    return Pager(page, _chosen(*onward), _chosen(more), _chosen(*first), _chosen(*back))


def _chosen(*kinds: list[Nearby]) -> Nearby | None:
    """The nearest of the surest kind. Where that is disabled the list ends, whatever else looks like a way on."""
    found = next((kind for kind in kinds if kind), None)
    best = min(found, key=lambda c: (not c.in_pager, c.distance, not c.is_after)) if found else None
    return best if best and best.enabled else None


def _page_numbers(controls: list[Nearby]) -> dict[int, Nearby]:
    groups: defaultdict[int, dict[int, Nearby]] = defaultdict(dict)
    for control in controls:
        if control.text.isascii() and control.text.isdigit():
            groups[control.group][int(control.text)] = control
    # Years and page sizes are rows of numbers too.
    pagers = [
        group
        for group in groups.values()
        if any(number + 1 in group for number in group) and any(c.enabled for c in group.values())
        if 1 in group or all(c.in_pager for c in group.values())
    ]
    return min(pagers, key=lambda group: not next(iter(group.values())).in_pager, default={})


def _is_called(control: Nearby, names: Lexicon) -> bool:
    """ "Next 25" and "Next ›" are called "next"."""
    said = (tuple(w for w in words_of(text) if not w.isdigit()) for text in (control.name, control.text))
    return any(map(names.is_all_of, said))


def _shows(control: Nearby, signs: tuple[str, ...], icon: re.Pattern[str]) -> bool:
    if _FAR.search(f"{control.marks} {control.name}"):
        return False
    is_unworded = not words_of(control.text) or "_" in control.text  # A font may draw "chevron_right".
    return control.text in signs or (is_unworded and bool(icon.search(f"{control.marks} {control.text}")))


def _loads_more(control: Nearby) -> bool:
    words = tuple(word for word in words_of(control.name or control.text) if not word.isdigit())
    if _JUST_MORE.is_all_of(words):
        return control.distance <= 1
    return (
        len(words) <= 6 and _MORE.occurs_in(words) and not _NO_ROWS.occurs_in(words) and control.distance <= 2 * _NEAR
    )
