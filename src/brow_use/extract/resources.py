"""Joins lists and their records' screens into resources, and gives each screen its resource and its role."""

import re
from collections import Counter

from brow_use.extract.lists import ListFinder, Listing
from brow_use.extract.resource_parts import fields_of, filters_of, search_field
from brow_use.extract.survey import Survey
from brow_use.extract.url_words import is_below, path_words
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.resource import Resource, ResourceScreens, ScreenRole
from brow_use.text.inflection import is_plural, singular
from brow_use.text.language import capitalized, form_in, is_same_phrase, mentions, words_of


class ResourceFinder:
    def __init__(self, survey: Survey, names: dict[str, str], lang: str) -> None:
        """`names` has what each screen calls itself."""
        entries = survey.entries
        self._survey, self._entries, self._lang = survey, entries, lang
        # Where both agree, the menu has the shorter word for a list: "Models" for "Registered models".
        self._names = names | {key: way[-1].name for key, way in entries.items() if mentions(names[key], way[-1].name)}

    def resources(self) -> list[Resource]:
        """Returns them in the menu's order, and sets `resource_id` and `role` on their screens."""
        finder = ListFinder(self._survey, self._names)
        rank = {key: index for index, key in enumerate(self._entries)}
        groups: list[list[Listing]] = []
        for listing in sorted(finder.listings(), key=self._precedence):
            if group := next(
                (group for group in groups if any(self._is_same(listing, other) for other in group)), None
            ):
                group.append(listing)
            else:
                groups.append([listing])
        groups.sort(key=lambda group: rank.get(group[0].screen.id, len(rank)))
        resources = [self._resource(group, finder) for group in groups]
        self._give_ids(resources)
        self._assign(resources)
        return resources

    def _precedence(self, listing: Listing) -> tuple[object, ...]:
        """Of several lists of one resource, the main one is in the menu, or can add a record, and is not narrowed."""
        screen = listing.screen
        url, is_entry = parse_url(screen.url), screen.id in self._entries
        is_narrowed = not is_entry and bool(url.query or screen.route)
        worth = (
            2 * is_entry
            + 2.5 * bool(listing.create)
            + bool(listing.records)
            + bool(self._survey.evidence[screen.id].columns)
        )
        return is_narrowed, -worth, len(url.segments), screen.step_id

    def _is_same(self, one: Listing, other: Listing) -> bool:
        ours, theirs = parse_url(one.screen.url), parse_url(other.screen.url)
        both_in_menu = one.screen.id in self._entries and other.screen.id in self._entries
        is_namesake = is_same_phrase(one.name, other.name)
        if ours.segments == theirs.segments and one.screen.route == other.screen.route[: len(one.screen.route)] == []:
            return is_namesake or not both_in_menu or (one.leads_to is other.leads_to and not one.records)
        if one.screen.parent_id == other.screen.id and one.leads_to is other.leads_to:
            return True
        if (
            (one.leads_to in other.records)
            or (one.leads_to and one.leads_to is other.leads_to and is_namesake)
            or (one.create and one.create is other.create)
        ):
            return is_namesake or not both_in_menu or mentions(other.name, one.name)
        is_inner = one.screen.shows_record and one.screen.id not in self._entries
        return is_namesake and (is_inner or ours.segments[-1:] == theirs.segments[-1:])

    def _resource(self, group: list[Listing], finder: ListFinder) -> Resource:
        main = group[0]
        main.create = next((listing.create for listing in group if listing.create), None)
        records = [record for listing in group for record in listing.records]
        shown = next((s for s in records if self._is_details(s, records) and not finder.is_edit_form(s, main)), None)
        onward = (
            [move.target for move in self._survey.own_moves(shown) if self._belongs_to(move.target, shown)]
            if shown
            else []
        )
        dialogs = [
            s
            for s in self._survey.screens.values()
            if s.kind == "dialog" and s.parent_id == main.screen.id and self._survey.evidence[s.id].values
        ]
        edit = next(
            (s for s in (*records, *onward, *dialogs) if s is not main.create and finder.is_edit_form(s, main)), None
        )
        forms = [part for form in (main.create, edit) if form for part in (form, *self._survey.tabs_of(form))]
        roles = {"list": main.screen, "details": shown, "create": main.create, "edit": edit}
        ids = {role: screen.id for role, screen in roles.items() if screen}
        others = [s for listing in group for s in (listing.screen, listing.create, *listing.records) if s]
        plural, columns = capitalized(main.name.replace("_", " ")), self._survey.evidence[main.screen.id].columns
        search = search_field(main.screen)
        return Resource(
            id="",
            name=self._singular(plural, [screen for screen in (edit, main.create, shown) if screen]),
            plural=plural,
            screens=ResourceScreens(
                others=[key for key in dict.fromkeys(s.id for s in others) if key not in ids.values()], **ids
            ),
            columns=columns,
            key_column=self._key_column(main, columns),
            search=search.id if search else "",
            filters=filters_of(main.screen, search),
            fields=fields_of(forms),
        )

    def _is_details(self, screen: Screen, records: list[Screen]) -> bool:
        """Tells whether the screen is the one that a row itself opens, and not one of the row's actions."""
        if screen.kind == "page":
            return screen is records[0] or is_below(records[0], screen)
        opener = self._survey.evidence[screen.id].opener
        return bool(opener and opener.row and (opener.row.varies or opener.role in ("row", "cell", "gridcell")))

    @staticmethod
    def _belongs_to(screen: Screen, record: Screen) -> bool:
        return (
            screen.parent_id == record.id
            if screen.kind == "dialog"
            else screen.kind == "page"
            and (is_below(screen, record) or (screen.shows_record and screen.record_noun == record.record_noun))
        )

    @staticmethod
    def _key_column(listing: Listing, columns: list[str]) -> str:
        """Returns the column whose link opens the record, or else the first whose controls differ from row to row."""
        rows = [control.row for control in listing.screen.controls if control.row]
        named = [listing.key_column, *(row.column for row in rows if row.varies)]
        return next((name for name in named if name in columns), columns[0] if columns else "")

    def _singular(self, plural: str, screens: list[Screen]) -> str:
        """Returns the word for one record. In another language than English it is the form that the app writes."""
        if self._lang == "en" and is_plural(plural):
            return singular(plural)
        evidence = [self._survey.evidence[screen.id] for screen in screens]
        texts = [
            text for own in evidence for text in (own.heading, own.headline, own.opener and visible_label(own.opener))
        ]
        forms = [form_in(text, plural) for text in (*texts, *(screen.title for screen in screens)) if text]
        votes = Counter(capitalized(form) for form in forms if form and form.casefold() != plural.casefold())
        return min(votes, key=lambda form: (-votes[form], len(form)), default=plural)

    def _give_ids(self, resources: list[Resource]) -> None:
        """Namesakes are told apart by their place in the menu, or else by their URLs."""
        counts = Counter(words_of(resource.plural) for resource in resources)
        taken: set[str] = set()
        for resource in resources:
            screen, words = self._survey.screens[resource.screens.list or ""], words_of(resource.plural)
            above = [entry.name for entry in self._entries.get(screen.id, [])[:-1]] or path_words(screen.url_pattern)[
                :-1
            ]
            options = [[*words]] * (counts[words] == 1) + [[*words_of(name), *words] for name in reversed(above)]
            options += [[*words], *([*words, str(number)] for number in range(2, len(resources) + 2))]
            resource.id = next(key for option in options if (key := "-".join(option) or "records") not in taken)
            taken.add(resource.id)

    def _assign(self, resources: list[Resource]) -> None:
        screens = self._survey.screens
        for screen in screens.values():
            screen.resource_id = screen.role = None
        roles: tuple[ScreenRole, ...] = ("list", "details", "edit", "create")
        for role in roles:
            for resource in resources:
                if key := getattr(resource.screens, role):
                    screen = screens[key]
                    if screen.resource_id:
                        setattr(resource.screens, role, None)
                    else:
                        screen.resource_id, screen.role = resource.id, role
        for resource in resources:
            for screen in (screens[key] for key in resource.screens.others if not screens[key].resource_id):
                screen.resource_id, screen.role = resource.id, "other"
        anchors = [screen for screen in screens.values() if screen.resource_id and screen.kind == "page"]
        for screen in screens.values():
            if not screen.resource_id and not screen.is_login and (owner := self._owner(screen, anchors)):
                screen.resource_id, screen.role = owner.resource_id, "other" if owner.resource_id else None
        for resource in resources:
            resource.screens.others = [
                s.id for s in screens.values() if s.resource_id == resource.id and s.role == "other"
            ]

    def _owner(self, screen: Screen, anchors: list[Screen]) -> Screen | None:
        """Returns the screen whose resource this one is about: its page, or the nearest above it by URL or by link."""
        own = self._survey.evidence[screen.id]
        if screen.kind != "page":
            is_global = screen.id in self._entries or any(
                m.control.shared and not m.control.in_menu for m in self._survey.moves_to[screen.id]
            )
            return None if is_global else self._survey.screens.get(screen.parent_id or "")
        if screen.id in self._entries:
            return None
        path = parse_url(screen.url).segments
        above = [
            a
            for a in anchors
            if self._survey.is_within(screen, a) or (path and not screen.route and parse_url(a.url).segments == path)
        ]
        if above:
            return max(above, key=lambda anchor: len(parse_url(anchor.url).segments))
        source = self._survey.screens.get(own.source_id)
        ids = set(re.findall(r"\w*\d\w*", source.url.partition("//")[2].partition("/")[2])) if source else set()
        is_same_record = screen.shows_record and source and source.shows_record and ids & set(path)
        return source if is_same_record else None
