"""Finds the screens that list records, and for each of them the screens of one record and of a new one."""

from collections import Counter
from dataclasses import dataclass, field

from brow_use.extract.filters import search_field
from brow_use.extract.forms import create_form, form_controls
from brow_use.extract.row_links import claims_of, has_noun_of
from brow_use.extract.survey import Survey
from brow_use.extract.url_words import is_below, is_details, path_words
from brow_use.model.appmap import Screen
from brow_use.text.inflection import is_english_word, is_plural
from brow_use.text.language import is_same_phrase, mentions

_FEWEST_COLUMNS = 3
"""A narrower table is a list only if its rows can be searched or selected."""
_MOST_TEXT_FIELDS = 4


@dataclass(eq=False)
class Listing:
    screen: Screen
    name: str
    records: list[Screen] = field(default_factory=list)
    """The screens that its rows open and that no other list has a better claim to. The one of the key comes first."""
    leads_to: Screen | None = None
    """The screen that its rows open, even if that is another list's."""
    key_column: str = ""
    create: Screen | None = None


class ListFinder:
    def __init__(self, survey: Survey, names: dict[str, str]) -> None:
        """`names` has what each screen calls itself."""
        self._survey, self._names = survey, names
        self._screens = [s for s in survey.screens.values() if s.kind != "dialog" and not (s.is_login or s.on_website)]

    def listings(self) -> list[Listing]:
        candidates = self._with_records()
        records = [record for listing in candidates for record in listing.records]
        for listing in candidates:
            screen = listing.screen
            listing.name = _inner_noun(listing) or listing.name
            form = create_form(self._survey, screen, self._names, listing.name, listing.records)
            listing.create = None if any(form is record for record in records) else form
        forms = {listing.create.id for listing in candidates if listing.create}
        candidates = [listing for listing in candidates if listing.screen.id not in forms]
        lists = [listing for listing in candidates if self._is_list(listing)]
        tools = self._tools_of(lists)
        return lists + [one for one in candidates if one not in lists and self._is_empty_list(one, tools)]

    def _with_records(self) -> list[Listing]:
        """Gives each record's screen to the list with the best claim. Returns the screens that are no record's."""
        found = {screen.id: Listing(screen, self._names[screen.id]) for screen in self._screens}
        lists = (one for one in found.values() if not (self._is_report(one.screen) or one.screen.in_sandbox))
        claims = [claim for one in lists for claim in claims_of(self._survey, one.screen, one.name)]
        owned: set[str] = set()
        for claim in sorted(claims, key=lambda claim: -claim.strength):
            listing, target, row = found[claim.move.source.id], claim.move.target, claim.move.control.row
            if first := next(iter(listing.records), None):
                is_same_kind = claim.is_related and target.url_pattern.count("{") == first.url_pattern.count("{")
                is_free = is_same_kind or "dialog" in (target.kind, first.kind)
            else:
                is_free = not self._repeats_another(listing) or (claim.is_related and is_details(target.url_pattern))
            if not is_free or listing.screen.id in owned:
                continue
            if target.id not in owned:
                owned.add(target.id)
                listing.records.append(target)
            if not first and (listing.records or not listing.leads_to):
                listing.leads_to, listing.key_column = (
                    target,
                    row.column if row and row.varies and not row.is_action else "",
                )
        pages = (found[key].screen for key in owned if key in found)
        patterns = {(page.url_pattern, page.record_noun) for page in pages if page.shows_record}
        others = (listing for listing in found.values() if listing.screen.id not in owned)
        return [
            one
            for one in others
            if self._survey.is_entry(one.screen) or (one.screen.url_pattern, one.screen.record_noun) not in patterns
        ]

    def _is_report(self, screen: Screen) -> bool:
        """Tells whether the screen's table has only counts, which lead to the records that they count."""
        has_counts = any(control.row and control.url and control.name.isdigit() for control in screen.controls)
        return self._survey.evidence[screen.id].has_totals and has_counts

    def _repeats_another(self, listing: Listing) -> bool:
        """Tells whether the list's rows are records of its own kind that another list has claimed."""
        if listing.records or listing.leads_to is None:
            return False
        return has_noun_of(self._survey, listing.leads_to, listing.screen, listing.name)

    def _is_list(self, listing: Listing) -> bool:
        survey, screen = self._survey, listing.screen
        own = survey.evidence[screen.id]
        if self._is_report(screen):
            return False
        if any(record.kind == "page" or own.columns for record in listing.records) or self._repeats_another(listing):
            return True
        if (
            sum(c.submits == "post" and c.role == "textbox" and not c.via for c in form_controls(screen))
            > _MOST_TEXT_FIELDS
        ):
            return False
        if listing.create and not survey.is_record(screen):
            return True
        is_browsed = own.selects or search_field(survey, screen) is not None
        if not survey.is_entry(screen) or len(own.columns) < (1 if is_browsed else _FEWEST_COLUMNS) or own.has_totals:
            return False
        if survey.start and any(c.shared for c in survey.start.controls) and not any(c.shared for c in screen.controls):
            return False  # It is a document beside the app, such as a reference.
        places = {move.target.id for move in survey.own_moves(screen) if move.control.row} & survey.entries.keys()
        is_menu = len(places) > 1 and not is_browsed
        is_dashboard = screen is survey.start and (listing.leads_to is not None or own.rows < 2)
        return not is_menu and not is_dashboard

    def _tools_of(self, lists: list[Listing]) -> set[str]:
        """Returns the ids of the buttons and fields that lists have, without those that most other screens have too."""
        in_lists = Counter(key for listing in lists for key in _tools(listing.screen))
        anywhere = Counter(key for screen in self._screens for key in _tools(screen))
        others = len(self._screens) - len(lists)
        return {key for key, times in in_lists.items() if anywhere[key] - times <= max(others / 3, 1)}

    def _is_empty_list(self, listing: Listing, tools: set[str]) -> bool:
        """Tells whether an entry of the menu has the tools of other lists, and a remark such as "No jobs found"."""
        screen, name, own = listing.screen, listing.name, self._survey.evidence[listing.screen.id]
        is_bare = screen.id in self._survey.entries and own.rows < 2 and len(form_controls(screen)) <= _MOST_TEXT_FIELDS
        is_bare = is_bare and not any(
            c.submits == "post" and c.role == "button" and not c.shared for c in screen.controls
        )
        has_remark = any(mentions(text, name) and not is_same_phrase(text, name) for text in own.remarks)
        return is_bare and has_remark and not tools.isdisjoint(_tools(screen))


def _inner_noun(listing: Listing) -> str:
    """Returns the URL's word for the rows of a page that is about something else: an experiment's "runs"."""
    screen, record = listing.screen, listing.leads_to
    if record is None or not is_below(record, screen):
        return ""
    noun = next(iter(path_words(record.url_pattern)[len(path_words(screen.url_pattern)) :]), "")
    is_section = is_english_word(listing.name.casefold()) and not is_plural(listing.name)
    return noun if screen.shows_record or (is_section and is_plural(noun)) else ""


def _tools(screen: Screen) -> list[str]:
    own = (
        control
        for control in screen.controls
        if (control.name or control.label) and not (control.shared or control.row)
    )
    return [c.id for c in own if c.role in ("button", "searchbox", "textbox", "checkbox") and not c.via]
