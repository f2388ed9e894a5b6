"""Finds the screens that list records, and for each of them the screens of one record and of a new one."""

import re
from collections import Counter
from dataclasses import dataclass, field

from brow_use.extract.resource_parts import search_field
from brow_use.extract.survey import Move, Survey, form_fields
from brow_use.extract.url_words import is_below, path_words, view_words
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.text.language import is_same_phrase, mentions, words_of

# Routes are written in English in apps of any language.
_ROUTE_CREATES = frozenset({"add", "new", "create"})
_ROUTE_EDITS = frozenset({"edit", "change", "update"})
_FEWEST_COLUMNS = 3
_MANY_LINKS = 5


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


@dataclass(frozen=True)
class _Claim:
    move: Move
    strength: float
    is_related: bool
    """Whether the record's URL or title says that it is of the list's kind."""
    is_key: bool


class ListFinder:
    def __init__(self, survey: Survey, names: dict[str, str]) -> None:
        """`names` has what each screen calls itself."""
        self._survey, self._names, self._in_menu = survey, names, survey.entries

    def listings(self) -> list[Listing]:
        screens = [s for s in self._survey.screens.values() if s.kind != "dialog" and not s.is_login]
        found = {screen.id: Listing(screen, self._names[screen.id]) for screen in screens}
        claims = [claim for screen in screens for claim in self._claims(screen)]
        owned: set[str] = set()
        # A record's own page may list others, so the lists that are no record's choose first.
        for claim in sorted(claims, key=lambda claim: (self._survey.is_record(claim.move.source), -claim.strength)):
            listing, target = found[claim.move.source.id], claim.move.target
            first = listing.records[0] if listing.records else None
            is_same_kind = first and claim.is_related and target.url_pattern.count("{") == first.url_pattern.count("{")
            if listing.screen.id in owned or (first and not (is_same_kind or "dialog" in (target.kind, first.kind))):
                continue
            if not first and listing.leads_to and self._is_related(listing.screen, listing.leads_to):
                continue  # It is another view of a list that has its records already.
            if target.id not in owned:
                owned.add(target.id)
                listing.records.append(target)
            if not listing.leads_to or listing.records == [target]:
                listing.leads_to = target
                listing.key_column = claim.move.control.row.column if claim.is_key and claim.move.control.row else ""
        candidates = [listing for listing in found.values() if listing.screen.id not in owned]
        for listing in candidates:
            if listing.screen.shows_record and listing.records and is_below(listing.records[0], listing.screen):
                # The page of an experiment lists its runs.
                words = path_words(listing.records[0].url_pattern)[len(path_words(listing.screen.url_pattern)) :]
                listing.name = words[0] if words else listing.name
            listing.create = self._create_form(listing, owned)
        forms = {listing.create.id for listing in candidates if listing.create}
        candidates = [listing for listing in candidates if listing.screen.id not in forms]
        lists = [listing for listing in candidates if self._is_list(listing)]
        in_lists = Counter(control.id for listing in lists for control in _tools(listing.screen))
        anywhere = Counter(control.id for screen in screens for control in _tools(screen))
        tools = {
            key for key, times in in_lists.items() if anywhere[key] < len(screens) / 2 or times > anywhere[key] / 2
        }
        return lists + [one for one in candidates if one not in lists and self._is_empty_list(one, tools)]

    def is_edit_form(self, screen: Screen, listing: Listing) -> bool:
        """Tells whether the screen holds a record's values in the fields that its list or its other form names."""
        words = {
            word
            for part in (*path_words(screen.url_pattern)[-2:], *view_words(screen.url_pattern))
            for word in part.split()
        }
        own, fields = self._survey.evidence[screen.id], _labels(screen)
        if screen.kind == "page" and words & _ROUTE_CREATES:
            return False
        last = ["", *path_words(screen.url_pattern), *view_words(screen.url_pattern)][-1]
        if screen.kind == "page" and fields and any(word in last for word in _ROUTE_EDITS):
            return True
        others = _labels(listing.create) if listing.create else []
        known = [*others, *self._survey.evidence[listing.screen.id].columns]
        is_alike = _overlap(fields, others) >= max(2, 0.6 * len(fields))
        holds_key = bool(own.opener) and any(value in _said_by(own.opener) for value in own.values if len(value) > 2)
        return bool(fields) and (is_alike or holds_key or (bool(own.values) and _overlap(fields, known) > 0))

    def _is_list(self, listing: Listing) -> bool:
        screen, own = listing.screen, self._survey.evidence[listing.screen.id]
        is_form = sum(control.submits == "post" and control.role == "textbox" for control in form_fields(screen)) > 4
        if listing.leads_to and any(record.kind != "dialog" or own.columns for record in listing.records):
            return True
        if listing.create and not is_form and not self._survey.is_record(screen):
            return True
        if listing.leads_to and not listing.records and self._is_related(screen, listing.leads_to):
            return True
        selects = any(control.row and control.role == "checkbox" for control in screen.controls)
        is_browsed = selects or search_field(screen) is not None
        is_table = len(own.columns) >= (1 if is_browsed else _FEWEST_COLUMNS)
        rows = [move for move in self._survey.own_moves(screen) if move.control.row]
        is_index = len({move.target.id for move in rows if move.target.id in self._in_menu}) > 1 and not is_browsed
        is_entry = screen.id in self._in_menu or (screen is self._survey.start and own.rows > 1)
        is_digest = own.has_totals or (screen is self._survey.start and listing.leads_to is not None)
        return is_table and is_entry and not (is_form or is_index or is_digest)

    def _is_empty_list(self, listing: Listing, tools: set[str]) -> bool:
        """Tells whether an entry of the menu has the tools of other lists, and a remark such as "No jobs found"."""
        screen, own = listing.screen, self._survey.evidence[listing.screen.id]
        is_bare = screen.id in self._in_menu and not own.rows and len(form_fields(screen)) < 3
        has_remark = any(
            mentions(text, listing.name) and not is_same_phrase(text, listing.name) for text in own.remarks
        )
        return is_bare and has_remark and any(control.id in tools for control in _tools(screen))

    def _claims(self, screen: Screen) -> list[_Claim]:
        moves = [move for move in self._survey.own_moves(screen) if self._opens_record(move)]
        links = Counter(target for target, _ in {(move.target.id, move.control.url) for move in moves})
        own, is_entry = self._survey.evidence[screen.id], screen.id in self._in_menu or screen is self._survey.start
        is_overview = len({move.target.id for move in moves if move.target.kind == "page"}) > 1 and not own.columns
        claims = []
        for move in moves:
            row, target = move.control.row, move.target
            is_key = bool(row and (move.control.role in ("row", "cell", "gridcell") or row.key in move.control.name))
            is_key = is_key or (not row and links[target.id] >= _MANY_LINKS)
            is_below_list = target.kind == "page" and self._survey.is_within(target, screen)
            is_related = is_below_list or self._is_related(screen, target)
            is_repeated = bool(row) or links[target.id] > 1
            if self._survey.is_record(screen):
                is_convincing = is_related and bool(own.columns) and bool(row)
            elif is_related and (is_repeated or is_below_list):
                is_convincing = True
            elif (
                target.kind == "page"
                and not target.shows_record
                and move.control.name.islower()
                and not self._names[screen.id].islower()
            ):
                # The only record of its kind is written as in its URL, in an app that capitalises its own words.
                is_convincing = screen is not self._survey.start and (is_entry or bool(own.columns))
            elif target.kind == "dialog":
                is_convincing = is_key and bool(own.columns)
            else:
                is_convincing = is_entry and not is_overview and (is_key or bool(row and own.columns))
            if is_convincing and (target.kind == "page" or is_entry):
                strength = 3 * is_below_list + 2 * self._is_related(screen, target) + 1.5 * is_key + is_entry
                strength += 0.5 * bool(own.columns) + 0.3 * bool(row) - 0.1 * len(parse_url(target.url).segments)
                strength -= 0.2 * len(parse_url(screen.url).query) + (target.kind == "dialog")
                claims.append(_Claim(move, strength, is_related, is_key))
        return claims

    def _opens_record(self, move: Move) -> bool:
        control, source, target = move.control, move.source, move.target
        is_place = target.id in self._in_menu or target is self._survey.start
        if (
            is_place
            or target.is_login
            or target.kind == "tab"
            or (target.shows_record != self._survey.is_record(target) and target.kind == "page")
        ):
            return False
        if target.kind == "dialog":
            is_item = bool(control.row) or (
                bool(self._survey.evidence[target.id].values) and self._is_related(source, target)
            )
            return is_item and target.parent_id == source.id
        if parse_url(target.url).segments == parse_url(source.url).segments and not target.shows_record:
            return bool(control.row and target.route and control.role != "checkbox")
        if target.shows_record:
            is_deeper = target.url_pattern.count("{") > source.url_pattern.count("{") or not self._survey.is_record(
                source
            )
            return (is_deeper or bool(control.row)) and not (
                control.in_menu and not control.row and control.among_places
            )
        return spells_url(control.name, target) and (bool(control.row) or not control.among_places)

    def _is_related(self, screen: Screen, target: Screen) -> bool:
        """Tells whether the target's URL or title has the list's noun."""
        nouns = [self._names[screen.id], *path_words(screen.url_pattern)[-1:]]
        said = [self._survey.evidence[target.id].heading, *([target.record_noun] if target.kind == "page" else [])]
        return any(mentions(text, noun) for text in said for noun in nouns) or (
            target.kind == "page" and any(mentions(nouns[0], word) for word in [target.record_noun] if word)
        )

    def _create_form(self, listing: Listing, owned: set[str]) -> Screen | None:
        """Returns the empty form that a control beside the rows opens, if its fields or its title are the list's."""
        screen, evidence = listing.screen, self._survey.evidence
        known = [*evidence[screen.id].columns, *(name for record in listing.records for name in _labels(record))]
        best, most = None, 1.9
        for move in self._survey.moves_from[screen.id]:
            control, target = move.control, move.target
            if target.id in owned or target.kind == "tab" or target.is_login or (control.row and not control.shared):
                continue
            is_page, fields = target.kind == "page", _labels(target)
            last = ["", *path_words(target.url_pattern), *view_words(target.url_pattern)][-1]
            is_routed = is_page and bool(set(last.split()) & _ROUTE_CREATES)
            is_child = is_page and self._survey.is_within(target, screen)
            said = f"{visible_label(control)} {evidence[target.id].heading}"
            is_named = mentions(said, listing.name) or mentions(said, " ".join(words_of(listing.name)[-1:]))
            is_named = is_named and not is_same_phrase(self._names.get(target.id, ""), listing.name)
            is_other_list = (
                target.id in self._in_menu and not is_routed and (control.shared or evidence[target.id].columns)
            )
            if is_other_list or (control.shared and not (is_named or is_child)) or not (fields or is_routed):
                continue
            is_sent = len(fields) > 1 or any(control.submits == "post" for control in form_fields(target))
            is_view = parse_url(target.url).segments == parse_url(screen.url).segments and bool(
                evidence[target.id].columns
            )
            is_deeper = target.url_pattern.count("{") > screen.url_pattern.count("{")
            if is_page and not is_routed and (is_deeper or is_view or not is_sent or self._survey.is_record(screen)):
                continue
            shared = _overlap(fields, known)
            score = 2 * is_named + 1.5 * is_routed + 0.5 * is_child + min(shared, 3) * (shared * 3 >= len(fields))
            score += (
                0.01 * len(fields) - 1.5 * (bool(evidence[target.id].values) and not is_routed) - 0.2 * control.shared
            )
            score -= 1.5 * (
                is_page and not is_routed and not shared and (control.among_places or target.id in self._in_menu)
            )
            if score > most:
                best, most = target, score
        return best


def spells_url(name: str, screen: Screen) -> bool:
    """Tells whether a link's text is the end of its URL, letter for letter, as a record's name is and no label."""
    return bool(re.search(r"\w", name)) and f"/{'/'.join(parse_url(screen.url).segments)}".endswith(f"/{name}")


def _said_by(opener: Control | None) -> str:
    return f"{opener.name} {opener.row.key if opener.row else ''}" if opener else ""


def _tools(screen: Screen) -> list[Control]:
    return [
        c
        for c in screen.controls
        if c.role in ("button", "searchbox", "textbox") and c.name and not (c.shared or c.row or c.via)
    ]


def _labels(screen: Screen) -> list[str]:
    return list(dict.fromkeys(filter(None, map(visible_label, form_fields(screen)))))


def _overlap(names: list[str], others: list[str]) -> int:
    known = {words_of(name) for name in others}
    return sum(words_of(name) in known for name in names)
