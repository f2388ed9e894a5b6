"""Lines up the fields of cards as columns, and names them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from brow_use.policy.lexicon import words_of
from brow_use.results.feed import Feed
from brow_use.results.readings import CardField, Cell, RawRow


@dataclass
class Series:
    """One column of a result."""

    name: str
    cells: list[Cell]
    is_data: bool = True
    is_guess: bool = False
    """The page does not show its name."""
    is_hidden: bool = False


def series_of_cards(rows: Sequence[RawRow], feed: Feed | None) -> list[Series]:
    cards: list[dict[str, list[CardField]]] = []
    order: list[str] = []
    for fields in _with_labels([row.fields for row in rows]):
        card: defaultdict[str, list[CardField]] = defaultdict(list)
        for one in fields:
            card[one.key].append(one)
        cards.append(card)
        _merge_order(order, list(card))
    columns: list[tuple[Series, list[CardField]]] = []
    for key in order:
        found = [card.get(key, []) for card in cards]
        first = next(fields[0] for fields in found if fields)
        # As many in each card: separate fields. More in one than in another: a list, such as tags.
        is_list = len(set(map(len, found))) > 1 or first.labelled or (len(rows) == 1 and bool(first.name))
        for parts in [found] if is_list else [[[one] for one in place] for place in zip(*found, strict=True)]:
            if filled := [one for fields in parts for one in fields if one.text]:
                cells = [_joined(fields) for fields in parts]
                columns.append((Series("", cells, _is_field(filled, len(rows)), not first.labelled), filled))
    # A class that two unlike fields share, such as "muted", names neither.
    users = Counter({one.key: one.name for one in rows[0].fields if one.text}.values())
    before = ""
    for series, filled in columns:
        is_own = users[filled[0].name] < 2 or filled[0].name == "Title"
        series.name = _name_of(series, filled, is_own, feed) or before.capitalize()
        before = filled[0].text if filled[0].glue and not series.is_data and len(filled[0].text) < 20 else ""
    _name_the_rest([series for series, _ in columns if series.is_data])
    _name_the_rest([series for series, _ in columns])
    return [series for series, _ in columns]


def _with_labels(cards: list[list[CardField]]) -> list[list[CardField]]:
    """Takes for labels the "Price" of "Price: 12" where other cards have it too, and a heading that all have."""
    labels = Counter(label for card in cards for label in {one.label for one in card} if label)
    enough = max(min(2, len(cards)), len(cards) // 10)
    headings = _labelling_headings(cards)

    def settled(one: CardField) -> CardField:
        if one.label and labels[one.label] >= enough:
            return replace(one, key=f"label {one.label}", name=one.label, text=one.after, labelled=True)
        if one.heading in headings and not one.labelled:
            return replace(one, key=f"label {one.heading}", name=one.heading, labelled=True)
        return one

    return [[settled(one) for one in card if not (one.is_heading and one.heading in headings)] for card in cards]


def _labelling_headings(cards: list[list[CardField]]) -> set[str]:
    """Returns the headings that all cards have, and those in the same markup that most have."""
    found = [{one.heading: one.key for one in card if one.is_heading} for card in cards]
    counts = Counter(heading for own in found for heading in own)
    shared = {heading: key for heading, key in found[0].items() if counts[heading] == len(cards)}
    if len(shared) * len(cards) < 2:
        return set()
    keys = set(shared.values())
    alike = {heading for own in found for heading, key in own.items() if key in keys}
    return {heading for heading in alike if counts[heading] * 2 > len(cards)}


def _merge_order(order: list[str], keys: list[str]) -> None:
    """A field that only later cards have goes after the one that it follows there."""
    for position, key in enumerate(keys):
        if key not in order:
            order.insert(order.index(keys[position - 1]) + 1 if position else 0, key)


def _joined(fields: list[CardField]) -> Cell:
    filled = [one for one in fields if one.text]
    if len(filled) == 1:
        return filled[0]
    texts = [one.text for one in filled]
    return Cell(text=", ".join(texts), items=texts, blurred=any(one.blurred for one in filled))


def _is_field(filled: list[CardField], cards: int) -> bool:
    """Words that join fields are none, such as "by", nor is a link or a button that reads the same on many cards."""
    texts = {one.text for one in filled}
    if filled[0].is_button:
        return len(texts) > max(len(filled) // 4, 1)
    is_command = all(one.kind == "action" for one in filled) and len({one.link for one in filled}) > 1
    is_glue = filled[0].glue and not any(character.isdigit() for character in filled[0].text)
    return not (len(texts) == 1 and ((is_command and len(filled) == cards) or (is_glue and cards > 2)))


def _name_of(series: Series, filled: list[CardField], is_own: bool, feed: Feed | None) -> str:
    """Takes a label or a heading, else the app's own name for the data, the markup's, or one for such values."""
    first = filled[0]
    if first.labelled or first.name == "Title":
        return first.name
    key = feed.key_of([cell.text for cell in series.cells]) if feed else ""
    kinds = {one.value_name for one in filled}
    by_value = kinds.pop() if len(kinds) == 1 else ""
    return " ".join(words_of(key)).capitalize() or (first.name if is_own else "") or by_value


def _name_the_rest(columns: list[Series]) -> None:
    for number, one in enumerate(columns, 1):
        is_title = not any(other.name == "Title" for other in columns) and number == 1
        one.name = one.name or ("Title" if is_title else f"Field {number}")
