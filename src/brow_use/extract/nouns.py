"""Finds what an app calls one of a list's records, and several."""

from collections import Counter

from brow_use.extract.lists import Listing
from brow_use.extract.survey import Survey
from brow_use.extract.url_words import last_words, path_words, view_words
from brow_use.extract.visible import visible_label
from brow_use.identity.urls import parse_url
from brow_use.model.appmap import Screen
from brow_use.text.inflection import is_plural, parts_of_speech, plural, singular
from brow_use.text.labels import title_parts
from brow_use.text.language import capitalized, form_in, in_sentence, is_same_phrase, mentions, words_of


def nouns_of(survey: Survey, listing: Listing, forms: list[Screen], lang: str) -> tuple[str, str]:
    """Returns the singular and the plural. `forms` are the screens that show, add or edit one record."""
    said = [text for screen in forms for text in _titles(survey, screen)]
    # In another language, a title that has a word of the English URL has it as data.
    name = capitalized(_subject(survey, listing, forms, said if lang == "en" else []).replace("_", " "))
    if lang != "en":
        # The singular is the shorter form that the app itself writes: "Neuer Kunde" for "Kunden".
        written = (capitalized(form_in(text, name)) for text in said)
        votes = Counter(form for form in written if form and len(form) <= len(name) and form.lower() != name.lower())
        name = name or capitalized(last_words(listing.screen.url_pattern)) or survey.app_name
        return min(votes, key=lambda form: (-votes[form], len(form)), default=name), name
    name = capitalized(name[len("All ") :]) if name.startswith("All ") and is_plural(name) else name
    fetched = (singular(survey.evidence[record.id].fetched_as) for record in listing.records)
    noun = capitalized(next((word for word in fetched if "NOUN" in parts_of_speech(word)), ""))
    is_place = not any(mentions(text, name) for text in (*said, *(screen.url for screen in forms)))
    if noun and is_place and not is_plural(name):
        return noun, plural(noun)
    if is_plural(name) and (owner := _owner(survey, listing.screen, name)):
        name = f"{owner} {in_sentence(name)}"
    routed = ["", *path_words(listing.screen.url_pattern)][-1]
    # One of the "Roles and permissions" at /roles is a role, as its forms say.
    first = name.partition(" ")[0]
    if first != name and is_plural(first) and is_same_phrase(first, routed) and any(mentions(t, first) for t in said):
        return singular(first), name
    if not name or is_plural(name):
        return singular(name or "Records"), name or "Records"
    if listing.records and is_place:
        return f"{name} item", name  # A list called "Inbox" is no list of inboxes.
    is_own_word = not is_same_phrase(name, listing.name)
    return name, plural(name) if is_own_word else name


def _owner(survey: Survey, screen: Screen, name: str) -> str:
    """Returns the part of the app that a list is one view of: the "Wiki" whose URL has `?action=pages`."""
    routed, asked = ["", *path_words(screen.url_pattern)][-1], view_words(screen.url_pattern)
    if survey.is_entry(screen) or is_plural(routed) or not any(is_same_phrase(words, name) for words in asked):
        return ""
    path = parse_url(screen.url).segments
    pages = (page for page in survey.pages if parse_url(page.url).segments == path and not page.shows_record)
    labels = (visible_label(move.control) for page in pages for move in survey.moves_to[page.id])
    return next((text for text in labels if text.istitle() and text.casefold() == routed), "")


def _subject(survey: Survey, listing: Listing, forms: list[Screen], said: list[str]) -> str:
    """Returns the list's name, or the word in or above it that its records share: the "issues" of "List of issues"."""
    screen, name = listing.screen, listing.name
    way = [entry.name for entry in survey.entries.get(screen.id, [])]
    routed = ["", *path_words(screen.url_pattern)][-1]
    nouns = [routed, *(record.record_noun for record in listing.records)]
    is_confirmed = any(is_same_phrase(name, noun) for noun in nouns) or any(mentions(text, name) for text in said)
    if is_confirmed or not forms or (is_plural(name) and way[-1:] == [name]):
        return name
    record = forms[0] if not listing.records else listing.records[0]
    kinds = [record.record_noun, routed]
    # A word of the URLs counts once a title, the menu or the first column has it too.
    said = [*said, *survey.evidence[screen.id].columns[:1]]
    kind = next((kind for kind in kinds if any(mentions(text, kind) for text in (*said, *way))), "")
    written = (form_in(text, kind) for text in (name, *reversed(way), *said))
    return next((form for form in written if form), name)


def _titles(survey: Survey, screen: Screen) -> list[str]:
    own = survey.evidence[screen.id]
    opener = visible_label(own.opener) if own.opener and not own.opener.row else ""
    return [text for text in (own.heading, own.headline, title_parts(screen.title)[0], opener) if words_of(text)]
