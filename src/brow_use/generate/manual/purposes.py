"""Says in one sentence what a chapter is for."""

from collections.abc import Container, Mapping, Sequence

from brow_use.generate.manual.contents import Contents
from brow_use.generate.manual.features import Feature
from brow_use.generate.manual.markdown import bold, escape, sentence, series
from brow_use.generate.manual.tasks import Task
from brow_use.text.labels import is_label
from brow_use.text.language import in_sentence

_MOST_NAMED = 5


def purpose_of(
    feature: Feature,
    tasks: Sequence[Task],
    parts: Sequence[Feature],
    contents: Mapping[str, Contents],
    entries: Container[str],
    lang: str,
) -> str:
    """Returns Markdown. `parts` are the chapters below this one, and `entries` the screens in the menu."""
    nouns: dict[str, list[str]] = {}
    for resource in {task.resource.id: task.resource for task in tasks}.values():
        verbs = series([task.verb for task in tasks if task.resource is resource])
        is_noun = lang in ("", "en") and resource.name != resource.plural
        nouns.setdefault(verbs, []).append(
            escape(in_sentence(resource.plural)) if is_noun else f"entries in {bold(resource.plural)}"
        )
    uses = [f"{sentence(verbs)} {series(named, most=_MOST_NAMED)}." for verbs, named in nouns.items()]
    if any(screen.is_login for screen in feature.screens):
        return "Sign in, and find your way from the first screen."
    if feature.screens and feature.screens[0].on_website:
        return "See the website as its visitors do."
    if uses:
        told = {task.resource.id for task in tasks}
        others = [bold(s.name) for s in feature.screens if s.id in entries and s.resource_id not in told]
        return " ".join([*uses, f"See {series(others, most=_MOST_NAMED)}."] if others else uses)
    if parts and len(feature.screens) == 1:
        return f"Go on to {series([f'[{escape(part.path[-1])}]({part.file})' for part in parts], 'or')}."
    pages = [screen for screen in feature.screens if screen.kind == "page"] or feature.screens
    pages = listed if len(listed := [page for page in pages if page.id in entries]) > 1 else pages
    if len(pages) != 1:
        return f"See {series([bold(page.name) for page in pages], most=_MOST_NAMED)}." if pages else ""
    only = contents[pages[0].id]
    if fields := [bold(field.name) for form in only.forms for field in form.fields if is_label(field.name)]:
        return f"Set {series(fields, most=3)}."
    name, listing = bold(pages[0].name), only.listing
    if only.intro:
        return escape(only.intro)
    if listing.columns and pages[0].role == "list":
        return f"See the list {name}, with {series(list(map(bold, listing.columns)), most=3)}."
    if filters := [bold(found.name) for found, _ in listing.filters]:
        return f"See {name}, and narrow it by {series(filters, 'or', 3)}."
    return f"See {series(list(map(bold, only.details)) or [name], most=3)}."
