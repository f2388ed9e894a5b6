"""Names each screen by its resource and its role, or else by its own title."""

import re
from itertools import takewhile
from urllib.parse import urlsplit

from brow_use.extract.copies import mark_copied_views, mark_copies
from brow_use.extract.namesakes import record_above, tell_apart
from brow_use.extract.phrasing import Phrasing
from brow_use.extract.survey import Survey
from brow_use.extract.titles import Titles
from brow_use.extract.url_words import is_below, is_details, last_words, path_words
from brow_use.extract.visible import visible_label
from brow_use.extract.website import is_front_page
from brow_use.identity.urls import is_id, list_role, parse_url
from brow_use.model.appmap import Screen
from brow_use.model.resource import Resource
from brow_use.text.inflection import is_plural, parts_of_speech, singular
from brow_use.text.labels import HIDDEN, is_short_label, label, title_parts
from brow_use.text.language import abbreviates, capitalized, in_sentence, is_same_phrase, mentions, words_of

_FILE_NAME = re.compile(r"\w\.[a-z]{1,4}$")
_SPARE_WORDS = 3
"""How many words a form's title may have beside the noun."""


class Namer:
    def __init__(self, survey: Survey, titles: Titles, resources: list[Resource], lang: str) -> None:
        self._survey, self._titles, self._is_english = survey, titles, lang == "en"
        self._phrasing = Phrasing(lang)
        self._resources = {resource.id: resource for resource in resources}

    def name_screens(self) -> None:
        """Gives each screen a name that no other has, and sets the fields that hold its parts."""
        pages, taken = self._survey.pages, set[str]()
        self._titles.note_records(page for page in pages if page.role == "details" and not page.shows_record)
        # A page within a record is named after that record's page, so the shorter URLs go first.
        for page in sorted(pages, key=lambda page: (page.role != "details", page.url_pattern.count("/"))):
            page.name = page.short_name = self._by_role(page) or self._page_name(page)
        self._name_overviews()
        views = [page for page in pages if self._titles.first_view(page) is not page and page.role in (None, "other")]
        if sum(page.name[:1].isupper() for page in pages) > 2 * sum(page.name[:1].islower() for page in pages):
            for page in pages:
                page.name = page.short_name = capitalized(page.name)
        self._tell_apart([page for page in pages if page not in views], taken)
        for first in {first.id: first for first in map(self._titles.first_view, views)}.values():
            own = [view for view in views if self._titles.first_view(view) is first]
            nameless = [view for view in own if not any(is_short_label(t) or not t for _, t in self._view_names(view))]
            mark_copied_views(self._survey, first, own, nameless)
        for view in sorted(views, key=lambda view: bool(view.copy_of)):
            self._name_view(view, taken)
        parts = [screen for screen in self._survey.screens.values() if screen.kind != "page"]
        for part in parts:
            self._name_part(part)
        self._tell_apart(parts, taken)

    def _tell_apart(self, screens: list[Screen], taken: set[str]) -> None:
        mark_copies(self._survey, screens)
        tell_apart(self._survey, self._titles, [screen for screen in screens if not screen.copy_of], taken)
        tell_apart(self._survey, self._titles, [screen for screen in screens if screen.copy_of], taken)

    def _name_overviews(self) -> None:
        """Calls a record's first page its overview where the app itself calls a page below that "Details"."""
        below = [page for page in self._survey.pages if last_words(page.url_pattern) == "details" and not page.route]
        for page in (page for page in self._survey.pages if page.details_of and self._is_english):
            if any(other.name == page.name and is_below(other, page) for other in below):
                page.name = page.short_name = self._phrasing.compound(page.details_of, "overview")

    def _name_view(self, view: Screen, taken: set[str]) -> None:
        """Names it as a tab of its page would be named: "Site health: Info"."""
        first, names = self._titles.first_view(view), self._view_names(view)
        owner = f" ({first.qualifier})" if first.qualifier else ""
        free = (pair for pair in names if f"{pair[0]}{owner}".casefold() not in taken)
        view.short_name, view.tab_name = next(free, names[0] if names else (first.short_name, ""))
        view.name, view.qualifier = view.short_name + owner, first.qualifier
        tell_apart(self._survey, self._titles, [view], taken)

    def _view_names(self, view: Screen) -> list[tuple[str, str]]:
        """Returns the names that a view could have, the best first, each with the label that it adds to its page's."""
        first = self._titles.first_view(view)
        labels = [capitalized(text) for text in self._titles.view_labels(view)]
        opener = self._survey.evidence[view.id].opener
        ticks_row = self._is_english and opener is not None and opener.role == "checkbox" and opener.row is not None
        labels[:0] = filter(None, [self._search_name(view), "Bulk actions" if ticks_row else ""])
        added = sorted(parse_url(view.url).query - parse_url(first.url).query)
        keys = [
            " ".join(word for word in words_of(key.partition("__")[0]) if word != "id") or key
            for key, value in added
            if is_id(value) and " " not in value and words_of(key) and not list_role(key)
        ]
        names = [(self._phrasing.narrowed(first.short_name, key), "") for key in keys if len(added) == 1]
        is_sought = self._is_english and opener is not None and opener.submits == "get" and not labels
        return names + [(f"{first.short_name}: {text}", text) for text in (["Results"] if is_sought else labels)]

    def _name_part(self, screen: Screen) -> None:
        own, parent = self._titles.own_name(screen), self._survey.screens.get(screen.parent_id or "")
        if screen.kind == "tab" and parent and own:
            screen.tab_name, screen.details_of = own, parent.details_of
            if parent.tab_name in self._survey.evidence[parent.id].tabs:  # That view is only another of these tabs.
                parent = self._titles.first_view(parent)
            screen.short_name, screen.qualifier = f"{parent.short_name}: {own}", parent.qualifier
            screen.name = f"{screen.short_name} ({parent.qualifier})" if parent.qualifier else screen.short_name
            return
        name = self._by_role(screen) or own or (parent.short_name if parent else _from_url(screen))
        screen.name = screen.short_name = name
        screen.tab_name = name if screen.kind == "tab" else ""

    def _by_role(self, screen: Screen) -> str:
        """Returns "Users", "User details", "Add user" or "Edit user", in the app's own words where it has any."""
        resource = self._resources.get(screen.resource_id or "")
        if resource is None or screen.role == "other":
            return ""
        if screen.role == "list":
            return self._list_name(screen, resource)
        noun, opener = resource.name, self._titles.opener_label(screen)
        if screen.role == "details":
            name = self._details(screen, noun)
            told = opener or resource.key_column
            return name if name != resource.plural else self._form_title(screen, noun) or f"{noun}: {told}".strip(": ")
        if title := self._form_title(screen, noun):
            return title
        if screen.role == "create" and len(opener.split()) > 1 and opener in self._titles.phrases(screen)[:2]:
            return opener
        if self._is_english:
            return f"{'Add' if screen.role == 'create' else 'Edit'} {in_sentence(noun)}"
        told = opener or self._titles.own_name(screen)
        return f"{noun}: {told}" if told and not mentions(noun, told) else noun

    def _list_name(self, screen: Screen, resource: Resource) -> str:
        """Returns the plural, unless the page is about more than its list, as a dashboard or a page of settings is."""
        own, plural = self._titles.own_name(screen), resource.plural
        said = (
            own if screen is self._survey.start else " ".join([own, screen.title, *path_words(screen.url_pattern)[-1:]])
        )
        has_records = bool(resource.screens.details or resource.fields)
        is_plain = not own or is_same_phrase(own.partition(" (")[0], plural) or (has_records and mentions(said, plural))
        return plural if is_plain else own

    def _form_title(self, screen: Screen, noun: str) -> str:
        """Returns the app's own phrase that says what the form does with the noun, if it has one."""
        phrases = self._titles.phrases(screen)
        if self._is_english and screen.role == "edit":
            # "Editing order" reports a state, and "Edit this order" is a link's text.
            verbs = (text for text in phrases if is_same_phrase(text.partition(" ")[2], noun))
            return next((text for text in verbs if not text.split()[0].endswith("ing") and not is_plural(text)), "")
        for subject in (noun, " ".join(words_of(noun)[-1:])):
            said = [text for text in phrases if mentions(text, subject) and not mentions(noun, text)]
            if said := [text for text in said if len(words_of(text)) <= len(words_of(subject)) + _SPARE_WORDS]:
                return min(said, key=lambda text: (phrases.count(text) < 2, len(text.split())))
        return ""

    def _details(self, screen: Screen, noun: str) -> str:
        screen.details_of = noun if screen.kind == "page" else ""
        return self._phrasing.compound(noun, "details") if self._is_english and not noun.endswith(" item") else noun

    def _page_name(self, page: Screen) -> str:
        """Names a page within a record after that record's kind and what the page is for: "User history"."""
        own = self._titles.own_name(page)
        if page.is_login:
            own = self._login_name(page, own)
        if name := self._search_name(page):
            return self._with_sought(page, name)
        if name := self._website_name(page) if page.on_website else self._picker_name(page):
            return name
        if self._is_english and page is self._survey.start and (self._is_product_name(own) or self._is_blank(page)):
            return "Home"
        if not self._survey.is_record(page):
            path = parse_url(page.url).segments
            lone = next((p for p in self._survey.pages if p.details_of and parse_url(p.url).segments == path), None)
            if lone and not lone.shows_record and not page.route and len(own.split()) == 1:
                return self._of_record(page, lone.details_of, own)
            return self._counted_name(page) or self._in_context(page, own) or _from_url(page)
        resource, routed = self._resources.get(page.resource_id or ""), capitalized(page.record_noun)
        if routed and self._survey.is_any_article(page):
            return f"{routed} page" if self._is_english and not mentions(routed, "page") else routed
        above, _, last = page.url_pattern.rstrip("/").rpartition("/")
        is_routed = any(mentions(own, words) for words in path_words(page.url_pattern))
        # Its URL goes on from a record with a path, which its title repeats.
        is_inner = "{" in above and self._is_english and not mentions(self._survey.evidence[page.id].heading, routed)
        is_file = is_inner and bool(_FILE_NAME.search(parse_url(page.url).segments[-1]))
        if is_inner and f"/{parse_url(page.url).segments[-1]}" in page.title:
            return self._details(page, "File" if is_file else "Folder")
        if is_file and is_routed and not mentions(own, "file"):
            return self._of_record(
                page, "File", capitalized(next(w for w in path_words(page.url_pattern) if mentions(own, w)))
            )
        if routed and above.endswith("}") and (f"/{last}" in page.title or (last.startswith("{") and not is_routed)):
            return f"{routed} item" if self._is_english else routed  # It is a folder or a file within the record.
        if routed and is_details(page.url_pattern) and last != "details":
            is_own_kind = resource is not None and mentions(resource.name, routed)
            # In /users/history/{id} the word before the record is no kind of record.
            is_kind = is_own_kind or not resource or is_plural(path_words(page.url_pattern)[-1])
            heading = self._survey.evidence[page.id].heading
            # A feed links to "Document: Spec", whose page has the title "Spec".
            is_titled = own.rpartition(": ")[2] == title_parts(page.title)[0] and heading in title_parts(page.title)[1:]
            is_title = (own in (heading, heading.partition(" (")[0]) and not is_routed and is_kind) or is_titled
            if not own or is_title or (is_kind and mentions(routed, own) and not is_plural(own)):
                # The title may spell out what the URL shortens: "Message 5" at /msg5.
                spelt = re.fullmatch(r"([^\W\d]+) \d+", title_parts(page.title)[0])
                routed = spelt[1] if spelt and parse_url(page.url).stems else routed
                return self._details(page, resource.name if resource and is_own_kind else routed)
            if not resource and own in self._titles.link_labels(page) and (is_routed or " " in own):
                return own
            if resource and not is_routed:  # A tab's label, which does not say that this is a tag's or a commit's.
                return own if mentions(own, routed) else self._of_record(page, routed, own)
        if name := self._within_section(page, own, resource):
            return name
        start = self._survey.start
        if start and above == start.url_pattern.rstrip("/") and not self._survey.is_within(page, start):
            routed = routed if parse_url(page.url).stems else ""  # The folder of the whole app is no kind of record.
        noun, own = self._noun_of(page, resource) or routed, own or _from_url(page)
        kinds = path_words(above.rpartition("/")[0])[-1:] if above.endswith("}") and above.count("{") == 1 else []
        if self._is_english and any(map(is_plural, kinds)) and not mentions(noun, routed) and "{" not in last:
            noun = routed  # It is within a project, and edits one of its boards.
        return own if not noun or mentions(own, noun) else self._of_record(page, noun, own)

    def _within_section(self, page: Screen, own: str, resource: Resource | None) -> str:
        """Names a page below a part of a record after that part: a project's wiki has a history of its own."""
        pages = self._survey.pages
        owner, source = record_above(pages, page), self._survey.screens.get(self._survey.evidence[page.id].source_id)
        if source and self._survey.evidence[page.id].has_totals and is_below(page, source) and source.role == "other":
            return self._phrasing.narrowed(singular(source.short_name), last_words(page.url_pattern))
        if not (own and owner) or (resource and resource.id != owner.resource_id):
            return ""
        parts = (
            p for p in pages if is_below(page, p) and is_below(p, owner) and p.role == "other" and not p.details_of
        )
        section = min(parts, key=lambda part: part.url_pattern.count("/"), default=None)
        if section is None or not (noun := singular(self._titles.own_name(section))):
            return ""
        tab = self._titles.opener_label(page)
        if page.title == section.title and page.url_pattern.count("/") == section.url_pattern.count("/") + 1:
            return f"{section.short_name}: {tab}" if tab and not mentions(section.short_name, tab) else ""
        return own if mentions(own, noun) else self._of_record(page, noun, own) if _is_bare(own) else ""

    def _in_context(self, page: Screen, own: str) -> str:
        """Adds what a label leaves to its place: the list that it filters or acts on, or the caption above it."""
        way, resource = self._survey.entries.get(page.id, []), self._resources.get(page.resource_id or "")
        if (
            resource
            and not way
            and self._is_english
            and parts_of_speech(own.casefold()) >= {"VERB"}
            and _has_form(page)
        ):
            is_of_one = record_above(self._survey.pages, page) is not None
            return own if is_of_one else f"{own} {in_sentence(resource.plural)}"  # "Import" says nothing alone.
        source = self._survey.screens.get(self._survey.evidence[page.id].source_id)
        if source and not way and len(own.split()) == 1 and not mentions(source.short_name, own):
            is_near = parse_url(source.url).segments[:1] == parse_url(page.url).segments[:1]
            if is_near and {source.short_name, own} <= set(title_parts(page.title)):  # "Summary - Workflow"
                return self._of_record(page, singular(source.short_name), own)
        if not way or not own or own != way[-1].name:
            return own
        listed = self._survey.screens.get(resource.screens.list or "") if resource else None
        if resource and listed and parse_url(page.url).query and not mentions(own, resource.plural):
            is_same_page = title_parts(page.title)[0] == title_parts(listed.title)[0] not in ("", own)
            if is_same_page and mentions(title_parts(page.title)[0], resource.plural):
                return f"{resource.plural}: {own}"
        caption = way[-2] if len(way) > 1 and way[-2].screen_id is None else None
        # The URL and the heading say "Configuration", and only the menu says "Summary".
        routed = "" if page.shows_record else last_words(page.url_pattern)
        if caption and len(own.split()) == 1 and abbreviates(routed, caption.name):
            return own if mentions(caption.name, own) else self._phrasing.part_of(caption.name, own)
        return own

    def _with_sought(self, page: Screen, name: str) -> str:
        """Says what a search finds, where its URL lies within that of one resource."""
        resource = self._resources.get(page.resource_id or "")
        is_within = resource and any(is_same_phrase(words, resource.plural) for words in path_words(page.url_pattern))
        return self._phrasing.part_of(resource.name, name) if resource and is_within else name

    def _picker_name(self, page: Screen) -> str:
        """Names a window that a link beside a form's field opens to look up that field's value: "Choose owner"."""
        own = self._survey.evidence[page.id]
        link, source = own.opener, self._survey.screens.get(own.source_id)
        if not (self._is_english and link and source and link.form and link.new_tab) or page.shows_record:
            return ""
        asked = {value for _, value in parse_url(page.url).parameters}
        before = takewhile(lambda control: control.id != link.id, source.controls)
        fields = [control for control in before if control.form == link.form and control.role == "textbox"][-1:]
        return next(
            (f"Choose {in_sentence(label(c.label) or c.field_name)}" for c in fields if c.field_name in asked), ""
        )

    def _is_blank(self, page: Screen) -> bool:
        """Tells whether no heading, no title and no entry of the menu names the page: an empty desk for tabs."""
        is_titled = not all(map(self._titles.is_site_name, title_parts(page.title)))
        is_listed = any(not self._titles.is_site_name(entry.name) for entry in self._survey.entries.get(page.id, []))
        return not (is_titled or is_listed or self._survey.evidence[page.id].heading)

    def _is_product_name(self, text: str) -> bool:
        """Tells whether the text is the app's name, or that of a footer's link to its maker's site."""
        credits = (
            control.name
            for page in self._survey.pages
            for control in page.controls
            if control.region == "contentinfo"
            and control.url
            and urlsplit(control.url).netloc != urlsplit(page.url).netloc
        )
        return any(is_same_phrase(text, name) for name in (self._survey.app_name, *credits))

    def _of_record(self, page: Screen, noun: str, purpose: str) -> str:
        return self._phrasing.of_record(noun, purpose, has_form=_has_form(page))

    def _search_name(self, page: Screen) -> str:
        """Returns a name without the search term for the page that a search field leads to."""
        field = self._survey.evidence[page.id].opener
        if field is None or self._survey.is_entry(page):
            return ""
        is_typed = field.role == "searchbox" or (field.role == "textbox" and list_role(field.field_name) == "search")
        if is_typed and not self._survey.is_record(page):
            return "Search results" if self._is_english else visible_label(field)
        has_term = any(value and list_role(key) == "search" for key, value in parse_url(page.url).query)
        return (
            "Search results"
            if self._is_english and has_term and list_role(last_words(page.url_pattern)) == "search"
            else ""
        )

    def _website_name(self, page: Screen) -> str:
        """Names a page of the website by the link that shows a record there: "Live page", "Post preview"."""
        own = self._survey.evidence[page.id]
        source = self._survey.screens.get(own.source_id)
        resource = self._resources.get(source.resource_id or "") if source else None
        purpose = visible_label(own.opener).partition("(")[0].strip() if own.opener else ""
        if is_front_page(page):
            return "Website home" if self._is_english else ""
        if resource and is_short_label(purpose) and not mentions(own.heading, purpose):
            return (
                purpose
                if mentions(purpose, resource.name)
                else self._phrasing.of_record(resource.name, purpose, has_form=False)
            )
        return "Website page" if self._is_english else purpose

    def _counted_name(self, page: Screen) -> str:
        """Names the list behind a count in a report's row, whose own title is that row's: "Pages by type"."""
        own = self._survey.evidence[page.id]
        row = own.opener.row if own.opener and own.opener.name.isdigit() else None
        columns = self._survey.evidence[own.source_id].columns if row else []
        if row and columns and label(row.column) in columns[1:] and mentions(f"{page.title} {own.heading}", row.key):
            return self._phrasing.narrowed(label(row.column), columns[0])
        return ""

    def _login_name(self, page: Screen, own: str) -> str:
        """Returns the label of the login's button if the page's title has the site's name, or another page's."""
        controls = (move.control for move in self._survey.moves_from[page.id] if move.edge.action == "sign_in")
        button = next((visible_label(control) for control in controls if control.role == "button"), "")
        theirs = (
            set(words_of(self._survey.start.title)) if self._survey.start and self._survey.start is not page else set()
        )
        return button if button and (not own or theirs & set(words_of(own))) else own

    def _noun_of(self, page: Screen, resource: Resource | None) -> str:
        """Returns the kind of the innermost record that the page belongs to."""
        owner = record_above(self._survey.pages, page)
        listed = self._survey.screens.get(resource.screens.list or "") if resource else None
        if resource and listed and (owner is None or is_below(listed, owner)):
            return resource.name
        return owner.details_of if owner else ""


def _is_bare(label: str) -> bool:
    """Tells whether a label names no thing of its own, as "Edit" and "Index by date" do not, and "New forum" does."""
    first, *rest = label.split()
    return not rest or not (parts_of_speech(first.casefold()) & {"ADJ", "VERB"}) or len(rest) > 1


def _has_form(page: Screen) -> bool:
    return any(c.submits == "post" and not (c.shared or c.via or c.in_menu or c.row) for c in page.controls)


def _from_url(screen: Screen) -> str:
    return capitalized(last_words(screen.url_pattern)) or "Home"


def is_form_of(resource: Resource, form: Screen) -> bool:
    """Tells whether a form's name allows that it is for the resource: "Add cleanup rule" adds no package."""
    return len(form.short_name.split()) < 3 or mentions(form.short_name, " ".join(words_of(resource.name)[-1:]))


def names_record(name: str, target: Screen) -> bool:
    """Tells whether a link's text is the record that it leads to, as in a breadcrumb."""
    if not name.strip(".") or singular(name.casefold()) in target.short_name.casefold():
        return False
    # The only record of its kind has no variable in its URL, which spells its name.
    spelt = name.casefold() if target.details_of else name
    if spelt.islower() and target.url.partition("?")[0].rstrip("/").endswith(f"/{spelt}"):
        return target.shows_record or bool(target.details_of)
    if not target.shows_record:
        return False
    if target.details_of and re.fullmatch(rf"{re.escape(name)}\W+\d+", target.heading):
        return True  # Its title, then its number.
    variable = set(re.split(r"[/#?]", target.url.casefold())) - set(re.split(r"[/#?]", target.url_pattern.casefold()))
    return HIDDEN in name or is_id(name) or name == label(target.heading) or set(name.casefold().split("/")) <= variable
