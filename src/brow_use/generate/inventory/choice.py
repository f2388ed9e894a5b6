"""Ranks a control's candidate locators by how long they will last."""

import re
from dataclasses import dataclass, replace

from brow_use.generate.code.chain import Chain, Regex, ask, at_position, chain_of, in_frames
from brow_use.generate.inventory.address import looks_generated
from brow_use.generate.inventory.records import Records
from brow_use.model.appmap import Screen
from brow_use.model.control import Control, Locator, Query
from brow_use.model.tree import CELL_ROLES, CHROME_ROLES, FIELD_ROLES
from brow_use.policy.masking import MASK
from brow_use.text.labels import data_kind, has_letters
from brow_use.text.numbers import has_counter, has_lone_number, number_pattern

FRAGILE = 6
"""From this cost on, a locator rests on position or styling."""

OBSCURE = 11
"""From this cost on, a reader cannot tell what a locator finds."""

_COSTS = {"role": 0, "label": 1, "testid": 2, "placeholder": 3, "text": 4}
_UNFIT = 100
_MOST_TWINS = 8
_FEWEST_IN_HELP = 5
_LONGEST_LABEL = 100
_BEFORE_COUNT = re.compile(r"(\D*[^\W\d]) \(?\d")


@dataclass(frozen=True)
class ChosenLocator:
    chain: Chain
    cost: float
    locator: Locator


def choices(control: Control, screen: Screen, records: Records) -> list[ChosenLocator]:
    """Returns the locators that match only this control and use no count, date or generated id, the best first."""
    unique = (locator for locator in (*control.locators, *_by_position(control, screen)) if locator.is_unique)
    costs = ((locator, _cost(locator, control, screen, records)) for locator in unique)
    found = (_without_data(locator, cost, control, screen, records) for locator, cost in costs if cost < _UNFIT)
    whole = [choice for choice in found if choice]
    # The whole name stays a choice, for a component whose other screens have a namesake.
    return sorted([*filter(None, (_shortened(c, control, screen) for c in whole)), *whole], key=lambda c: c.cost)


def _shortened(choice: ChosenLocator, control: Control, screen: Screen) -> ChosenLocator | None:
    *scopes, last = choice.locator.queries
    if last.by != "role" or last.name is None or (start := _by_its_start(last, control, screen)) is None:
        return None
    chain = ask(chain_of(Locator(queries=scopes, matches=1), control.frame), last, text=start)
    return replace(choice, chain=at_position(chain, choice.locator.nth))


def holds_mask(locator: Locator) -> bool:
    """Tells whether its CSS held a secret, as a link's URL may, and so finds nothing now that this is masked."""
    return any(query.by == "css" and MASK in query.value for query in locator.queries)


def _by_position(control: Control, screen: Screen) -> list[Locator]:
    """Returns a locator such as "the second Today link", which says more and lasts longer than a CSS path."""
    plain = next((c for c in control.locators if len(c.queries) == 1 and c.queries[0].by == "role"), None)
    if plain is None or not 1 < plain.matches <= _MOST_TWINS or plain.nth is not None or control.via or control.row:
        return []
    twins = [
        other.id
        for other in screen.controls
        if not other.via and other.frame == control.frame and any(c.queries == plain.queries for c in other.locators)
    ]
    if len(twins) != plain.matches or control.id not in twins:
        return []
    return [plain.model_copy(update={"nth": twins.index(control.id)})]


def _cost(locator: Locator, control: Control, screen: Screen, records: Records) -> float:
    *scopes, last = locator.queries
    if holds_mask(locator):
        return _UNFIT
    if last.by == "css":
        cost = _css_cost(last.value, screen, records)
    elif last.by == "testid" and (looks_generated(last.value) or re.search(r"[-_:.]\d{2,}\b", last.value)):
        cost = _UNFIT
    elif last.has_text is not None:
        # A list shows what is chosen in it, which the next test may change.
        is_data = records.holds_data(screen, last.has_text) or has_lone_number(last.has_text)
        cost = _UNFIT if is_data else 5.5 if last.value == "combobox" else 4.5 if last.value != "menu" else 4
    elif control.role == "combobox" and last.by in ("role", "label") and data_kind(last.name or last.value) == "number":
        cost = _UNFIT  # It is called by its choice, such as a page size.
    elif last.by == "role" and last.name is None and last.value == "img":
        cost = _UNFIT  # Pictures with no name are not recorded, so it was not counted among them.
    elif last.by == "role" and last.name is None:
        cost = 1 if scopes and scopes[-1].has_text else FRAGILE + (0 if scopes else 1.5)
    else:
        cost = _COSTS[last.by] + (2.5 if last.by != "testid" and has_counter(last.name or last.value) else 0)
        cost += 5.5 * (last.by != "testid" and not control.shared and records.names_user(last.name or last.value))
        # To `getByRole`, a cell's name includes the labels of its icons, which change: "expand Users".
        cost += 4.5 * (control.role in CELL_ROLES and last.by == "role" and len(last.name or "") > len(control.name))
        # Help text is reworded more often than a field is renamed.
        cost += 5.5 * (len(last.name or last.value) > _LONGEST_LABEL and not _before_help(control, screen))
        # A label that wraps its list has the text of every option.
        cost += 10 * (last.by == "label" and bool(control.options) and last.value != control.name)
    for scope in scopes:
        if any(text and records.holds_data(screen, text) for text in (scope.name, scope.has_text)):
            return _UNFIT
        cost += 0.2 + 0.1 * (scope.name is None and scope.value not in CHROME_ROLES | {"main"})
        cost += 0.3 * (scope.has_text is not None) + 3.5 * (scope.by == "css" and scope.value[0] != "[")
    # A form that can add a line with a Delete button of its own has two from then on.
    cost += 1.5 * (not scopes and last.by == "role" and _gets_namesake(control, screen))
    # The page's content changes, and may come to hold a link named like one of the menu's.
    if control.region in CHROME_ROLES and len(scopes) == 1 and scopes[0].value == control.region:
        cost -= 0.25
    return cost + (8 if locator.nth is not None else 0)


def _gets_namesake(control: Control, screen: Screen) -> bool:
    if not control.form or control.via or control.role != "button":
        return False
    return any(
        c.via and (c.role, c.name, c.form) == (control.role, control.name, control.form) for c in screen.controls
    )


def _css_cost(selector: str, screen: Screen, records: Records) -> float:
    if looks_generated(selector):
        return _UNFIT
    if records.holds_data(screen, selector):
        return OBSCURE + 2
    bare = re.sub(r'"(?:[^"\\]|\\.)*"|\\.', "", selector)
    if ">" in bare:
        return OBSCURE + 1
    if re.search(r"#[\w-]*\d", bare):  # Widgets number their parts as they are made.
        return OBSCURE
    return 5 if "[" in bare or "#" in bare else FRAGILE + 1


def _without_data(
    locator: Locator, cost: float, control: Control, screen: Screen, records: Records
) -> ChosenLocator | None:
    *scopes, last = locator.queries
    text = last.name if last.by == "role" else None if last.by in ("css", "testid") else last.value
    if text is None:
        return ChosenLocator(chain_of(locator, control.frame), cost, locator)
    fixed = records.around_state(screen, control, text)
    if len(fixed) == 1 and (last.by == "role" or not has_counter(text)):
        return ChosenLocator(chain_of(locator, control.frame), cost, locator)
    if not has_letters("".join(fixed)):
        return None
    pattern = "^" + ".+".join(number_pattern(piece)[1:-1] for piece in fixed) + "$"
    alike = (c for c in screen.controls if c.id != control.id and (c.role == control.role or last.by != "role"))
    if any(re.match(pattern, other.name) for other in alike):
        return None
    if last.by in ("text", "label"):  # These match a pattern against the text with the white space of the markup.
        pattern = "^\\s*" + pattern[1:-1].replace(" ", "\\s+") + "\\s*$"
    chain = chain_of(Locator(queries=scopes, matches=1), control.frame) if scopes else in_frames(control.frame)
    return ChosenLocator(at_position(ask(chain, last, text=Regex(pattern)), locator.nth), cost + 2.5, locator)


def _by_its_start(query: Query, control: Control, screen: Screen) -> Regex | None:
    """Returns a pattern for a name that goes on with help text, or with a count that an entry shows only at times."""
    if caption := _before_help(control, screen):
        return Regex(number_pattern(caption).removesuffix("$") + " ")
    found = _BEFORE_COUNT.match(control.name) if query.any_number and query.name == control.name else None
    if found is None or not (control.in_menu or control.shared or control.role == "tab"):
        return None
    pattern = with_any_count(found[1])
    alike = (c for c in screen.controls if c.role == control.role and re.match(pattern.source, c.name))
    # Opening a menu may clear its badge, and the run then took the button for one that the click had brought out.
    is_itself = (
        c.id == control.id or (c.via[-1:], c.trail, c.look) == ([control.id], control.trail, control.look)
        for c in alike
    )
    return pattern if all(is_itself) else None


def with_any_count(name: str) -> Regex:
    """Returns a pattern that finds "Inbox", "Inbox 3" and "Inbox (1 error)"."""
    return Regex(number_pattern(name).removesuffix("$") + r"(\W*\d.*)?$")


def _before_help(field: Control, screen: Screen) -> str:
    """Returns a field's label where its name runs on into help text, if no other field's name begins so."""
    caption = (field.painted or "").partition("\n")[0]
    if field.role not in FIELD_ROLES or not caption or not field.name.startswith(f"{caption} "):
        return ""
    is_alone = sum(c.role == field.role and c.name.startswith(caption) for c in screen.controls) == 1
    is_sentence = len(field.name[len(caption) :].split()) >= _FEWEST_IN_HELP and field.name.endswith(".")
    return caption if is_alone and is_sentence else ""


def named_query(control: Control) -> Query:
    """Returns a query that finds the control by its name, whether or not it has a role."""
    asked = (locator.queries[-1] for locator in control.locators)
    is_listed = any(query.by == "role" and (query.name or "") == control.name for query in asked)
    return (
        Query(by="role", value=control.role, name=control.name) if is_listed else Query(by="text", value=control.name)
    )
