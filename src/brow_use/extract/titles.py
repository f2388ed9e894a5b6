"""What each screen calls itself: the words on which its heading, its title and the links to it agree, without data."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass

from brow_use.extract.forms import form_controls
from brow_use.extract.survey import Move, Survey
from brow_use.extract.url_words import is_details, last_words, path_words
from brow_use.extract.views import first_views
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.model.control import Control
from brow_use.text.dates import is_date
from brow_use.text.inflection import is_english_word, is_plural
from brow_use.text.labels import (
    as_title,
    has_generated_id,
    has_letters,
    is_label,
    is_short_label,
    one_line,
    title_parts,
    without_data,
    without_help,
)
from brow_use.text.language import capitalized, is_same_phrase, is_same_word, mentions, words_of

_MOST_WORDS = 3
_QUOTING = re.compile(r'([^"“„«]+) (["“„«].+["”“»])')
_URL = re.compile(r"://|\w=\w")


@dataclass(frozen=True)
class _Proposal:
    text: str
    witness: str
    doubt: float


class Titles:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._record_names: set[str] = set()
        self._first_views = first_views(survey)
        places = [page for page in survey.pages if page.id not in self._first_views]
        self._titled = Counter(part for page in places for part in set(title_parts(page.title)))
        self._headed = Counter(survey.evidence[page.id].heading for page in places)
        asked = Counter(text for page in survey.pages for text in _query_texts(page))
        self._subjects = {text for text, times in asked.items() if times > 1 and not is_plural(text)}
        """The records that several pages act on, as `?title=Tea_Guide&action=edit` and `&action=history` do."""
        often = max(2, 0.4 * len(places))
        self._site = {
            text for counts in (self._titled, self._headed) for text, times in counts.items() if times > often
        }
        self._site -= {
            way[-1].name for key, way in survey.entries.items() if survey.screens[key].url_pattern.count("/") > 1
        }

    def note_records(self, pages: Iterable[Screen]) -> None:
        """Learns the pages of the only records of their kinds, whose names are data wherever they stand."""
        self._record_names = {part.casefold() for page in pages for part in parse_url(page.url).segments[-1:]}

    def is_record_name(self, text: str) -> bool:
        return text.casefold() in self._record_names

    def is_site_name(self, text: str) -> bool:
        return any(words_of(text)[:1] == words_of(name)[:1] for name in self._site if name)

    def first_view(self, page: Screen) -> Screen:
        return self._first_views.get(page.id, page)

    def own_name(self, screen: Screen) -> str:
        """Returns the screen's own name, which others may share. It is empty if nothing names it."""
        if screen.kind == "dialog":
            return self._dialog_name(screen)
        if screen.kind == "tab":
            return _without_percentage(["", *self._survey.evidence[screen.id].tabs][-1])
        screen = self.first_view(screen)
        proposals = self._proposals(screen)
        route = last_words(screen.url_pattern)
        if self._survey.is_record(screen):
            return _record_title(proposals, route, screen.record_noun, self._caption(screen))
        if not self._survey.is_entry(screen) and (caption := self._caption(screen)):
            return caption

        if not any(_shares_word(proposal.text, route) for proposal in proposals):
            # The last word of the URL may only choose a filter.
            routed = next((w for w in path_words(screen.url_pattern)[-1:] if parse_url(screen.url).query), route)
        else:
            routed = route

        has_table = bool(self._survey.evidence[screen.id].columns) and not self._survey.is_entry(screen)

        # A sentence has many words, and so would back any bare link against the title. The menu's link may win.
        witnesses = [p for p in proposals if self._survey.is_entry(screen) or not _is_sentence(p.text)]

        def score(proposal: _Proposal) -> float:
            text = proposal.text
            backers = {p.witness for p in witnesses if p.witness != proposal.witness and _agree(text, p.text)}
            # A link that says "1 Tag" does not make a list of tags "Tag".
            is_counted = any(p.text.casefold() == route != text.casefold() and mentions(route, text) for p in proposals)
            is_counted |= (
                has_table
                and not is_plural(text)
                and any(is_plural(p.text) and mentions(p.text, text) for p in proposals)
            )
            is_wordy = len(words_of(text)) > _MOST_WORDS
            return len(backers) + 1.6 * _shares_word(text, routed) - proposal.doubt - 2.5 * is_wordy - 2 * is_counted

        best = max(proposals, key=score).text if proposals else ""
        # A button says "Compare", and its URL says what: /compare-runs.
        is_fuller = (
            len(best.split()) == 1
            and len(route.split()) == 2
            and mentions(route, best)
            and all(map(is_english_word, route.split()))
            and not best == self._survey.evidence[screen.id].heading == title_parts(screen.title)[0]
        )
        return capitalized(route) if not best or (is_fuller and not self._survey.is_entry(screen)) else best

    def _caption(self, screen: Screen) -> str:
        """Returns the words that a title sets before its record's name: the "History" of "History: Ann"."""
        data = self._survey.data[screen.id]
        known = {
            text.casefold() for text in (*data, *self._survey.data.get(self._survey.evidence[screen.id].source_id, ()))
        }
        pairs = (
            text.partition(": ") for text in (self._survey.evidence[screen.id].heading, title_parts(screen.title)[0])
        )
        return next((self._cleaned(head, data) for head, _, tail in pairs if tail.casefold() in known), "")

    def phrases(self, screen: Screen) -> list[str]:
        """Returns all that a screen and the controls that open it call it, without data."""
        if screen.kind == "dialog":
            return [self._dialog_name(screen), *self.link_labels(screen)]
        return [proposal.text for proposal in self._proposals(screen, splits=True)]

    def link_labels(self, screen: Screen) -> list[str]:
        """Returns the commonest labels of the controls that lead to the screen, where those are no data."""
        # A button that saves says what it does, and not which record's page follows.
        moves = [
            m
            for m in self._survey.moves_to[screen.id]
            if not (m.control.submits == "post" and is_details(screen.url_pattern))
        ]
        # The menu's entry is on every screen, and has one vote.
        moves = list({move.control.id if move.control.shared else id(move): move for move in moves}.values())
        asking = {move.control.name for move in moves if parse_url(move.control.url).query}
        if len(asking) > 2:  # Each of these links names what it asks for.
            moves = [move for move in moves if move.control.name not in asking]
        votes = Counter(text for move in moves if (text := self._link_label(move)))
        entries = self._survey.entries.get(screen.id, [])[-1:]
        if entries and not self._survey.evidence[screen.id].heading:  # A section opens at one of its own entries.
            entries[:0] = [child for child in entries[0].children if child.screen_id == screen.id]
        entry = [self._cleaned(entry.name) for entry in entries]
        labels = dict.fromkeys([*entry, *(text for text, _ in votes.most_common(3))])
        return [
            text
            for text in labels
            if text and text not in self._site and not any(" " in name and name in text for name in self._site)
        ]

    def opener_label(self, screen: Screen) -> str:
        opener = self._survey.evidence[screen.id].opener
        return self._label(opener, screen) if opener else ""

    def view_labels(self, page: Screen) -> list[str]:
        """Returns what tells a view of a page from its first, best first: short and painted words before the others."""
        first = self.first_view(page)
        own, theirs = self._survey.evidence[page.id], self._survey.evidence[first.id]
        data, known = self._survey.data[page.id], (*theirs.tabs, theirs.heading, theirs.subheading)
        *tabs, subheading, heading = (
            "" if text in known else self._cleaned(text, data) for text in (*own.tabs, own.subheading, own.heading)
        )
        # A link in a preview names what is previewed.
        opener = self.opener_label(page) if own.opener and not own.opener.frame else ""
        is_telling = own.opener is not None and own.opener.painted != "" and len(opener.split()) <= _MOST_WORDS
        there, here = parse_url(first.url), parse_url(page.url)
        asked = [
            capitalized(value.replace("_", " "))
            for _, value in sorted({*here.view, *here.query} - {*there.view, *there.query})
            if is_short_label(value.replace("_", " ")) and value.islower() and len(value) > 1
        ]
        # The URL has the app's inner name, "nav_menus", for what the screen before calls "Menus".
        before = self._survey.screens[own.source_id].short_name if own.source_id in self._survey.screens else ""
        asked = [before if mentions(text, before) else text for text in asked]
        is_telling = is_telling or any(mentions(opener, text) and len(opener.split()) <= 2 for text in asked)
        texts = [*tabs, opener if is_telling else "", subheading, *asked, heading, opener]
        return [text for text in dict.fromkeys(texts) if text and not mentions(first.short_name, text)]

    def _proposals(self, screen: Screen, *, splits: bool = False) -> list[_Proposal]:
        own, is_record = self._survey.evidence[screen.id], self._survey.is_record(screen)
        data = self._survey.data[screen.id] if is_record else self._survey.data_in_url(screen)
        is_users_own = bool(self._survey.user) and screen.title.partition(": ")[2].split()[:1] == [self._survey.user]
        asked = (
            " ".join(value for _, value in parse_url(screen.url).query) if screen.id not in self._survey.entries else ""
        )

        def parts(text: str) -> list[str]:
            return self._parts(self._without_subject(text, screen), screen, splits=splits or is_record)

        witnesses = {
            "heading": parts(own.heading),
            "title": [] if is_users_own else parts(screen.title),
            "link": self.link_labels(screen),
        }
        if not witnesses["heading"]:
            witnesses["headline"] = parts(own.headline)
        has_subject = self._without_subject(own.heading, screen) != own.heading
        if not witnesses["heading"] and not witnesses["title"] and not has_subject:
            witnesses["link"] += [
                visible_label(c)
                for c in screen.controls
                if c.is_current and not (c.row or c.shapes_view or c.role == "tab" or is_record)
            ]
        proposals = []
        captions = [entry.name for entry in self._survey.entries.get(screen.id, [])[:-1] if not entry.screen_id]
        for witness, texts in witnesses.items():
            for rank, text in enumerate(texts):
                repeats = {"heading": self._headed[own.heading], "title": self._titled[text]}.get(witness, 0)
                doubt = 0.1 * rank + 1.2 * (repeats > 1) + {"headline": 0.5, "link": 0.09}.get(witness, 0)
                # "Basic settings" heads the first of several sections, and "54 Threads" reports a figure.
                doubt += 0.2 * (witness == "heading" and (own.is_of_section or text[:1].isdigit()))
                doubt += 0.2 * (witness == "title" and text in captions)
                name = self._cleaned(text, data if is_record or witness != "link" else frozenset())
                # What a search was asked for is no name of its page.
                if (
                    name
                    and name not in self._site
                    and not re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", asked if witness != "title" else "")
                ):
                    proposals.append(_Proposal(name, witness, doubt))
        return proposals

    def _without_subject(self, text: str, screen: Screen) -> str:
        """Drops from a title the record that the query names. One word that is left may only begin a sentence."""
        first = title_parts(text)[0]
        for value in _query_texts(screen):
            subjects = [name for name in self._subjects if value.endswith(name) and name in first]
            if subjects and (first != value or screen.id in self._survey.entries) and screen is not self._survey.start:
                rest = without_data(first, {value, *subjects})
                return rest if len(rest.split()) > 1 else ""
        return text

    def _parts(self, text: str, screen: Screen, *, splits: bool) -> list[str]:
        """Splits a title at its separators, and at a colon if it `splits` or one side stands alone."""
        found = []
        parts = title_parts(text) if text not in self._site else []
        for entry in self._survey.entries.get(screen.id, [])[-1:]:
            if parts[: len(pieces := title_parts(entry.name))] == pieces:  # The menu shows that "A / B" is one name.
                parts[: len(pieces)] = [entry.name]
        for part in parts:
            head, _, tail = part.partition(": ")
            is_routed = any(is_same_phrase(head, words) for words in path_words(screen.url_pattern))
            is_pair = splits or is_routed or tail in self._site or mentions(head, tail)
            found += [head, tail] if is_pair and part not in self._site else [part]
        # A title such as "Loading…" was only there for a moment.
        return [part for part in found if part and part not in self._site and not part.endswith(("…", "..."))]

    def _link_label(self, move: Move) -> str:
        here, there, control = parse_url(move.source.url), parse_url(move.target.url), move.control
        is_filter = (here.segments, here.view) == (there.segments, there.view) and here.query != there.query
        goes_back = move.target.step_id < move.source.step_id and not control.in_menu
        is_aside = (
            control.in_breadcrumb
            or (move.source.is_login and not control.url)
            or (self._survey.is_any_article(move.source) and not (control.shared or control.in_menu))
            or (control.frame and here.segments == there.segments)
            or ((is_filter or goes_back) and not control.shared)
        )
        return "" if is_aside else self._label(control, move.target)

    def _label(self, control: Control, target: Screen) -> str:
        """Returns the control's label, or nothing if it is a record's name."""
        text = visible_label(control)
        if not self._survey.is_record(target) and target.kind != "dialog":
            return "" if text in self._survey.data_in_url(target) else self._cleaned(text)
        if control.volatile or (
            control.row and control.row.varies and not control.row.is_action and not control.painted
        ):
            return ""
        cleaned = self._cleaned(text, self._survey.data[target.id])
        return cleaned if cleaned == text or cleaned.istitle() else ""

    def _cleaned(self, text: str, data: Set[str] = frozenset()) -> str:
        """Returns the text without counts, glyphs and the record's data, or nothing if the rest may be data too."""
        text = _without_quote(one_line(text))
        if (
            is_date(text)
            or _URL.search(text)
            or has_generated_id(text)
            or self.is_record_name(text)
            or text.casefold() == self._survey.user.casefold()
        ):
            return ""
        if any(value in found for found in re.findall(r"\(.*\)", text) for value in data):
            text = re.sub(r"\s*\(.*\)", "", text)
        if any(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text) for value in data if value in text):
            text = without_data(text, set(data))
        elif data and re.search(r"\w \d+$|\w/\w|\w\.[a-z]{2,4}$", text) and not is_plural(as_title(text)):
            return ""  # "Customer 01", a path or a file.
        text = re.sub(r"(?i)\b(\w+) \1$", r"\1", as_title(text))
        return text if has_letters(text) and not re.search(r"(?<![^\W\d])\d(?![^\W\d])", text) else ""

    def _dialog_name(self, dialog: Screen) -> str:
        heading, data = without_help(self._survey.evidence[dialog.id].heading), self._survey.data[dialog.id]
        remark = next(filter(is_short_label, self._survey.evidence[dialog.id].remarks[:1]), "")
        # Another control that seemed to open it may have opened a dialog that only looks the same.
        others = [] if remark and not heading else self.link_labels(dialog)
        opener = self.opener_label(dialog) or next(iter(others), "")
        pieces = [piece for part in title_parts(heading) for piece in part.split(": ")]
        parts = [
            text for piece in pieces if has_letters(text := self._cleaned(piece, data) or without_data(piece, data))
        ]
        is_mixed = len(pieces) > 1 or len(heading.split()) > 2 * _MOST_WORDS
        if ": " in heading and parts and opener and mentions(parts[0], opener) and is_label(parts[0]):
            return parts[0]
        if opener and (not parts or (is_mixed and mentions(heading, opener))):
            return without_help(opener)
        if parts:
            return parts[0] if ": " in heading else parts[-1]
        # Its first text says more than its first field, whose name may be its value.
        labels = (self._label(control, dialog) for control in (*form_controls(dialog), *dialog.controls))
        return self._cleaned(remark, data) or next(filter(None, labels), "")


def _record_title(proposals: list[_Proposal], route: str, noun: str, caption: str) -> str:
    """Returns what a record's page is for. A heading counts only if a link or the URL shows that it is no data."""
    links = [p.text for p in proposals if p.witness == "link" and len(p.text.split()) <= _MOST_WORDS + 1]
    # "Preview in new tab" also says how the link opens, which the URL does not.
    links = [
        capitalized(route) if len(text.split()) > _MOST_WORDS and words_of(text)[0] == route else text for text in links
    ]
    said = [p.text for p in proposals if p.witness != "link"]
    backed = [text for text in said if _shares_word(text, route) or any(_agree(text, link) for link in links)]
    whole = [text for text in backed if mentions(text, noun) and not mentions(noun, text)]
    routed = [text for text in links if _shares_word(text, route) or any(_agree(text, other) for other in said)]
    return next(filter(None, [*whole, *routed, *backed, caption, *links]), "")


def _query_texts(screen: Screen) -> list[str]:
    """Returns the values in the query that are written as a record's name is: several words, with capitals."""
    url = parse_url(screen.url)
    texts = {value.replace("_", " ") for _, value in (*url.view, *url.query)}
    return sorted(text for text in texts if len(words_of(text)) > 1 and text[0].isupper())


def _without_quote(text: str) -> str:
    """Drops the record that a title quotes at its end: `Edit page “Prices”`."""
    found = _QUOTING.fullmatch(text)
    return without_data(text, {found[2]}) if found and len(found[1].split()) > 1 else text


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 3 * _MOST_WORDS


def _without_percentage(text: str) -> str:
    return as_title(re.sub(r"\s*\d+ ?%", "", text)) or text


def _shares_word(one: str, other: str) -> bool:
    return any(is_same_word(word, own) for word in words_of(one) for own in words_of(other))


def _agree(one: str, other: str) -> bool:
    return mentions(one, other) or mentions(other, one)
