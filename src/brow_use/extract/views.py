"""Finds the pages that only filter, unfold or rearrange another, and what tells each from that one."""

from collections import Counter

from brow_use.extract.survey import Survey
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen


def first_views(survey: Survey) -> dict[str, Screen]:
    """Returns for each page that is a view of another, that other page."""
    entries = [page for page in survey.pages if survey.is_entry(page)]
    # In an app with one URL, a heading or a title that several entries have is the site's, and shows nothing.
    said = Counter(text for page in entries for text in {survey.evidence[page.id].heading, page.title})
    firsts: dict[str, Screen] = {}
    views: dict[object, Screen] = {}
    for page in sorted(
        survey.pages,
        key=lambda page: (page.id not in survey.entries, not survey.is_entry(page) and "?" in page.url_pattern),
    ):
        url, heading = parse_url(page.url), survey.evidence[page.id].heading
        has_own_title = said[page.title] <= 2 and survey.start is not None and page.title != survey.start.title
        keys: list[object] = []
        if heading and not (page.route and said[heading] > 2):
            keys.append((url.segments, heading))
        if not page.route or has_own_title or (url.query and said[page.title] <= 2):
            keys.append((url.segments, url.view, page.title))
        if page.route and survey.is_record(page):
            keys.append(page.url_pattern)
        first = next((views[key] for key in keys if key in views), None)
        way = [entry.screen_id for entry in survey.entries.get(page.id, [])]
        is_part = not way or (first and heading and first.id in way) or (has_own_title and url.query and not page.route)
        if first and is_part and not page.on_website:
            firsts[page.id] = firsts.get(first.id, first)
        views = dict.fromkeys([*keys, page.url_pattern], page) | views
    return firsts
