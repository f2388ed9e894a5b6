"""Finds a list's search field and its filters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from brow_use.extract.forms import choice_groups, group_name, options_of
from brow_use.extract.operators import without_operators
from brow_use.extract.survey import Survey
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import list_role, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.model.resource import Filter
from brow_use.model.tree import CHROME_ROLES, FIELD_ROLES
from brow_use.policy.lexicon import Lexicon, words_of
from brow_use.policy.purpose import means_search, only_names_filters
from brow_use.text.labels import has_letters, is_label
from brow_use.text.language import capitalized
from brow_use.text.numbers import has_counter, without_counts

_FILE_FORMATS = frozenset({"csv", "tsv", "xls", "xlsx", "ods", "json", "xml", "pdf", "rss", "atom"})
_OTHER_TOOLS = Lexicon(
    en="sort, export, download, print", de="sortieren, exportieren", fr="trier, exporter", es="ordenar, exportar"
)


def search_field(survey: Survey, screen: Screen) -> Control | None:
    """Returns the field that searches this list, and not the one that searches the menu or the whole app."""
    fields = [
        c for c in _view_controls(screen) if c.role in ("searchbox", "textbox") or c.input_type in ("text", "search")
    ]
    # "3 items, page size up to" is a pager's.
    fields = [c for c in fields if not (c.role == "textbox" and has_counter(c.label))]

    typed = (move for moves in survey.moves_from.values() for move in moves if move.edge.action == "type")
    at_start = {control.id for control in survey.start.controls} if survey.start and survey.start is not screen else ()
    app_wide = {move.control.id for move in typed if move.control.id in at_start and move.target is not screen}
    fields = [field for field in fields if field.id not in app_wide and not _is_also_beside_no_list(survey, field)]

    def certainty(field: Control) -> float:
        role = list_role(field.field_name)
        is_marked = field.role == "searchbox" or role == "search" or "search" in field.hint
        if role in ("paging", "time") or (field.required and not is_marked):
            return 0
        is_alone = (
            sum(other.role == field.role for other in fields) == 1
            and bool(field.name)
            and field.input_type in ("", "text")
        )
        is_plain = field.role == "textbox" or field.submits == "get"
        # Fields with one placeholder filter a column each. A search may stand twice, above the list and below.
        alike = sum(other.placeholder == field.placeholder for other in fields)
        prompts = bool(field.placeholder) and alike <= 1 + means_search(field.placeholder)
        return 2 * is_marked + is_plain * (is_alone + prompts) - 0.5 * field.shared - 0.4 * bool(field.via)

    best = max(fields, key=certainty, default=None)
    return best if best and certainty(best) > 0 else None


def _is_also_beside_no_list(survey: Survey, field: Control) -> bool:
    """Tells whether a search that was not seen to stay on its list is on the start page, and on most with no table."""
    plain = [page for page in survey.pages if not (survey.evidence[page.id].columns or page.is_login)]
    having = [page for page in plain if any(control.id == field.id for control in page.controls)]
    is_at_start = any(page is survey.start for page in having)
    is_global = field.shared or sum(not survey.evidence[page.id].rows for page in having) > 2
    return is_global and not field.stays and is_at_start and len(having) > max(2, len(plain) * 0.8)


def filters_of(survey: Survey, screen: Screen, search: Control | None) -> list[Filter]:
    # What comes after the rows is a pager, an export or the filters once more.
    rows = [index for index, control in enumerate(screen.controls) if control.row and control.row.column]
    after = (
        {control.id for control in screen.controls[rows[0] :] if not control.via and control.region != "complementary"}
        if rows
        else set()
    )
    fields = without_operators([c for c in _view_controls(screen) if c.id not in after])
    fields = [field for field in fields if not (search and field.id == search.id)]
    openers = {control.id: visible_label(control) or control.hint for control in screen.controls}
    fields = [field for field in fields if _narrows(field, openers.get(field.via[0], "") if field.via else "")]
    fields = [field for field in fields if not (_is_on_most_pages(survey, field) or _is_a_command(screen, field))]
    filters = [
        Filter(name=group_name(survey, screen, group), control_ids=[c.id for c in group], values=options_of(group))
        for group in choice_groups(fields)
    ]
    filters += [found for found, _ in link_filters(screen)]
    return [found for found in filters if is_label(found.name)]


def _view_controls(screen: Screen) -> list[Control]:
    """Returns the fields around a list that may choose its rows. Those of a form that saves something do not."""
    fields = (control for control in screen.controls if control.role in FIELD_ROLES and not control.row)
    return [c for c in fields if c.submits in ("", "get") and not (c.shared and c.region in CHROME_ROLES)]


def may_narrow(control: Control) -> bool:
    """Tells a filter from a pager, a sort order and a choice of action."""
    is_arranging = list_role(control.field_name) in ("sort", "paging") or re.fullmatch(r"action\d?", control.field_name)
    is_list = bool(control.options) or control.input_type == "select"
    return not (control.shared or is_arranging or (is_list and not any(map(has_letters, control.options))))


def _narrows(control: Control, opener: str) -> bool:
    """Beside a list, a box may also select all rows, and a text field may be anything. `opener` shows the field."""
    if not may_narrow(control) or (_OTHER_TOOLS.starts(words_of(opener)) and not means_search(opener)):
        return False
    if control.role in ("textbox", "spinbutton") and only_names_filters(opener):
        return True
    if control.role in ("checkbox", "radio", "switch"):
        return bool(control.field_name) and control.is_lookup
    return control.is_lookup or control.input_type == "date" or control.role not in ("textbox", "searchbox")


def _is_a_command(screen: Screen, field: Control) -> bool:
    """Tells whether a select acts on the ticked rows, as "Change role to…" does.

    It is sent with their checkboxes, and begins with its own label where a filter begins with a choice such as "All".
    """
    is_prompt = field.input_type == "select" and words_of(field.options[0]) == words_of(field.name)
    return is_prompt and any(c.row and c.role == "checkbox" and c.form == field.form for c in screen.controls)


def _is_on_most_pages(survey: Survey, field: Control) -> bool:
    """Tells whether the same choices stand on pages with no list too, as those of a refresh interval do."""
    pages = [page for page in survey.pages if field.options and any(c.options == field.options for c in page.controls)]
    return len(pages) > max(len(survey.pages) / 2, 2) and not all(survey.evidence[page.id].columns for page in pages)


def link_filters(screen: Screen, fewest: int = 2) -> list[tuple[Filter, list[Control]]]:
    """Groups the links to the same list by the one parameter that they set. What unfolds a group names it."""
    here = parse_url(screen.url)
    added: list[tuple[Control, set[tuple[str, str]], str]] = []
    toggle: Control | None = None
    for control in screen.controls:
        if not control.url:
            toggle = control if {"expanded", "collapsed"} & set(control.states) or control.popup else None
            continue
        there = parse_url(control.url)
        is_own = not (control.shared or control.commands or (control.row and control.row.column))
        if (
            is_own
            and (there.segments, there.view) == (here.segments, here.view)
            and not names_action(there.query - here.query)
        ):
            # A link that shows while the toggle before it is shut does not belong to that.
            is_within = toggle and toggle.region == control.region and (control.via or "collapsed" not in toggle.states)
            caption = visible_label(toggle) if toggle and is_within else ""
            added.append((control, {pair for pair in there.query - here.query if is_criterion(*pair)}, caption))
    # `type=all&state=open` and `type=all&state=closed` set the state, and only spell out the type.
    uses = Counter(pair for pairs in {frozenset(pairs) for _, pairs, _ in added} for pair in pairs)
    kinds = Counter(key for key, _ in uses)
    spelt_out = {pair for pair, count in uses.items() if count > 1 and kinds[pair[0]] == 1}
    groups: dict[str, dict[str, Control]] = defaultdict(dict)
    captions: dict[str, str] = {}
    for control, pairs, caption in added:
        if len(own := pairs - spelt_out) == 1:
            [(key, value)] = own
            groups[key].setdefault(value, control)
            captions.setdefault(key, "" if caption in captions.values() else caption)
    return [
        (_filter_of(captions[key], key, links), links)
        for key, group in groups.items()
        if len(links := list(group.values())) >= fewest
    ]


def _filter_of(caption: str, key: str, links: list[Control]) -> Filter:
    return Filter(
        name=caption or capitalized(" ".join(re.findall(r"[^\W_]+", key.partition("__")[0]))),
        control_ids=[control.id for control in links],
        values=without_counts([visible_label(control) for control in links]),
    )


def names_action(pairs: Iterable[tuple[str, str]]) -> bool:
    """Tells whether the parameters of a link to a list ask for more than a view of it, as `?@action=export` does."""
    return any(key.endswith("action") and value for key, value in pairs)


def is_criterion(key: str, value: str) -> bool:
    # A parameter that only asks for a facet's counts narrows nothing.
    return (
        bool(value)
        and not key.endswith("action")
        and list_role(key) not in ("sort", "paging")
        and value not in _FILE_FORMATS
        and key.strip("_") not in ("facet", "facets")
    )
