"""Joins lists and their records' screens into resources."""

from collections import Counter

from brow_use.extract.filters import filters_of, search_field
from brow_use.extract.forms import fields_of, has_inline_form, is_edit_form
from brow_use.extract.lists import ListFinder, Listing
from brow_use.extract.nouns import nouns_of
from brow_use.extract.roles import assign_roles
from brow_use.extract.row_links import WHOLE_ROW_ROLES, has_noun_of
from brow_use.extract.survey import Survey
from brow_use.extract.url_words import is_below, path_words
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.resource import Resource, ResourceScreens
from brow_use.text.language import is_same_phrase, mentions, words_of


class ResourceFinder:
    def __init__(self, survey: Survey, names: dict[str, str], lang: str) -> None:
        """`names` has what each screen calls itself."""
        self._survey, self._entries, self._lang = survey, survey.entries, lang
        # Where both agree, the menu has the shorter word for a list: "Models" for "Registered models".
        labels = {key: way[-1].name for key, way in survey.entries.items()}
        self._names = names | {key: text for key, text in labels.items() if mentions(names[key], text)}

    def resources(self) -> list[Resource]:
        """Returns them in the menu's order, and sets `resource_id` and `role` on their screens."""
        groups: list[list[Listing]] = []
        for listing in sorted(ListFinder(self._survey, self._names).listings(), key=self._precedence):
            same = (group for group in groups if any(self._is_same(listing, other) for other in group))
            if group := next(same, None):
                group.append(listing)
            else:
                groups.append([listing])
        rank = {key: index for index, key in enumerate(self._entries)}
        groups.sort(key=lambda group: min(rank.get(listing.screen.id, len(rank)) for listing in group))
        claimed = {record.id for group in groups for listing in group for record in listing.records}
        resources = [self._resource(group, claimed) for group in groups]
        self._give_ids(resources)
        assign_roles(self._survey, resources)
        return resources

    def _precedence(self, listing: Listing) -> tuple[bool, float, int, int]:
        """The main list of a resource is not narrowed, is named after its records, can add one and is in the menu."""
        screen = listing.screen
        url, is_entry = parse_url(screen.url), self._survey.is_entry(screen)
        has_table = bool(self._survey.evidence[screen.id].columns)
        worth = 2.5 * bool(listing.create) + 2 * is_entry + 3 * bool(listing.records) + has_table
        is_exact = listing.leads_to is not None and is_same_phrase(listing.name, listing.leads_to.record_noun)
        worth += 3.5 * is_exact - 3 * self._survey.is_record(screen)
        return not is_entry and bool(url.query or screen.route), -worth, len(url.segments), screen.step_id

    def _is_same(self, one: Listing, other: Listing) -> bool:
        """Tells whether two lists show the same kind of record. Two entries of the menu need more evidence."""
        ours, theirs = parse_url(one.screen.url).segments, parse_url(other.screen.url).segments
        evidence = self._survey.evidence
        are_entries = one.screen.id in self._entries and other.screen.id in self._entries
        is_namesake, leads_alike = is_same_phrase(one.name, other.name), one.leads_to is other.leads_to
        has_same_table = evidence[one.screen.id].columns == evidence[other.screen.id].columns != []
        if ours == theirs and not one.screen.route and not other.screen.route:
            return is_namesake or not are_entries or (leads_alike and has_same_table)
        is_wide = len(evidence[one.screen.id].columns) > 3 and one.leads_to is None
        if (one.screen.parent_id == other.screen.id and leads_alike) or (
            has_same_table and is_wide and not are_entries
        ):
            return True
        is_akin = mentions(other.name, one.name) or mentions(one.name, other.name)
        if one.create is not None and one.create is other.create:
            return is_akin or not are_entries
        for guest, owner in ((one, other), (other, one)):
            if guest.leads_to and any(_show_same_kind(guest.leads_to, record) for record in owner.records):
                is_view = has_noun_of(self._survey, guest.leads_to, guest.screen, guest.name)
                return is_akin or is_view or guest.screen.id not in self._entries
        is_inner = self._survey.is_record(one.screen) or self._survey.is_record(other.screen)
        is_routed_alike = ours != theirs and ours[-1:] == theirs[-1:]
        return is_namesake and (is_inner or is_routed_alike or (leads_alike and one.leads_to is not None))

    def _resource(self, group: list[Listing], claimed: set[str]) -> Resource:
        """`claimed` has the screens that the rows of some list open, which no other list can take for its form."""
        survey, main = self._survey, group[0]
        columns = survey.evidence[main.screen.id].columns
        create = next(
            (
                listing.create
                for listing in group
                if listing.create and (listing is main or mentions(listing.name, main.name))
            ),
            None,
        )
        records = [record for listing in group for record in listing.records]
        opened = [record for record in records if self._is_details(record, records[0])]
        opened.sort(key=lambda record: (record.kind != "page", record.url_pattern.count("/")))
        shown = next((record for record in opened if not is_edit_form(survey, record, columns, create)), None)
        candidates = (
            *records,
            *self._parts_of(shown),
            *(s for s in self._edited_from(main.screen) if s.id not in claimed),
        )
        edit = next((form for form in candidates if is_edit_form(survey, form, columns, create)), None)
        roles = {"list": main.screen, "details": shown, "create": create, "edit": edit}
        ids = {role: screen.id for role, screen in roles.items() if screen}
        others = [s.id for listing in group for s in (listing.screen, listing.create, *listing.records) if s]
        name, plural = nouns_of(survey, main, [screen for screen in (edit, create, shown) if screen], self._lang)
        search = search_field(survey, main.screen)
        # A list may have the form for a new record beside its rows.
        forms = (create or (main.screen if has_inline_form(survey, main.screen, edit, name) else None), edit)
        # The column whose link opens the record, or else the first with a link that differs from row to row.
        keys = [
            main.key_column,
            *(c.row.column for c in main.screen.controls if c.row and c.row.varies and c.url),
            *columns,
        ]
        return Resource(
            id="",
            name=name,
            plural=plural,
            screens=ResourceScreens(others=others, **ids),
            columns=columns,
            key_column=next((name for name in keys if name in columns), ""),
            search=search.id if search else "",
            filters=filters_of(survey, main.screen, search),
            fields=fields_of(survey, [s for form in forms if form for s in (form, *survey.tabs_of(form))]),
        )

    def _is_details(self, screen: Screen, first: Screen) -> bool:
        """Tells whether the screen is the one that a row itself opens, and not one of the row's actions."""
        if screen.kind == "page":
            return screen is first or is_below(first, screen)
        opener = self._survey.evidence[screen.id].opener
        return bool(opener and opener.row and (opener.row.varies or opener.role in WHOLE_ROW_ROLES))

    def _parts_of(self, record: Screen | None) -> list[Screen]:
        """Returns the dialogs and pages that a record's page opens for the same record."""
        if record is None:
            return []
        targets = [move.target for move in self._survey.own_moves(record) if not move.control.row]
        depth = record.url_pattern.count("{")
        pages = [
            s
            for s in targets
            if s.kind == "page" and s.url_pattern.count("{") == depth and not self._survey.is_entry(s)
        ]
        own = [
            s
            for s in pages
            if is_below(s, record) or s.record_noun == record.record_noun != "" or (s.route and not s.shows_record)
        ]
        return own + [s for s in targets if s.kind == "dialog" and s.parent_id == record.id]

    def _edited_from(self, screen: Screen) -> list[Screen]:
        """Returns the filled forms that a list opens other than by a row, as one with cards or a single item does."""
        survey = self._survey
        targets = [move.target for move in survey.own_moves(screen) if survey.evidence[move.target.id].values]
        return [s for s in targets if s.parent_id == screen.id or (survey.is_record(s) and survey.is_within(s, screen))]

    def _give_ids(self, resources: list[Resource]) -> None:
        """Namesakes are told apart by their place in the menu, or else by their URLs."""
        counts = Counter(words_of(resource.plural) for resource in resources)
        taken: set[str] = set()
        for resource in resources:
            screen, words = self._survey.screens[resource.screens.list or ""], words_of(resource.plural) or ("records",)
            above = [entry.name for entry in self._entries.get(screen.id, [])] or path_words(screen.url_pattern)
            options = [words] if counts[words] < 2 else []
            options += [(*words_of(name), *words) for name in reversed(above) if words_of(name) != words]
            options += [words, *((*words, str(number)) for number in range(2, len(resources) + 2))]
            resource.id = next(key for option in options if (key := "-".join(option)) not in taken)
            taken.add(resource.id)


def _show_same_kind(one: Screen, other: Screen) -> bool:
    is_routed_alike = (one.url_pattern, parse_url(one.url).stems) == (other.url_pattern, parse_url(other.url).stems)
    return one is other or (one.kind == "page" and one.shows_record and is_routed_alike)
