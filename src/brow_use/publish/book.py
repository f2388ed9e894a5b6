"""The pages of a manual as one document, with its contents, and with links that all lead somewhere."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from lxml import html
from lxml.html import HtmlElement

from brow_use.generate.manual.html import HtmlPage, element_id, render_whole
from brow_use.model.errors import NotFoundError

_FEWEST_ENTRIES = 3


@dataclass(frozen=True)
class Entry:
    """A line of the table of contents."""

    level: int
    title: str
    target: str


@dataclass
class Book:
    name: str
    """The name of its files, without their suffix."""
    title: str
    chapters: list[HtmlElement]
    """Each is an <article>. The first lacks its first heading, which is the title."""
    contents: list[Entry]
    losses: list[str] = field(default_factory=list)
    """What the Markdown has and the book does not. Each continues "In manual.pdf, "."""


def read_book(folder: Path, only: str | None = None) -> Book:
    """Reads the pages as they are now, with the writer's edits. `only` names one of them."""
    pages = render_whole(folder)
    if only:
        pages = [_page_named(pages, only)]
    chapters = [html.fragment_fromstring(page.html, create_parent="article") for page in pages]
    losses = [f"{page.name} {loss}" for page in pages for loss in page.losses]
    for page, chapter in zip(pages, chapters, strict=True):
        chapter.set("id", element_id(page.name))
        for link in chapter.xpath(".//a[@download]"):
            losses.append(f"{page.name} has no link to the file {link.get('download')}. Send that along")
            link.attrib.clear()
        for details in chapter.iter("details"):
            details.set("open", "")
    for title in chapters[0].xpath("(h1 | h2 | h3 | h4 | h5 | h6)[1]"):
        # The book shows its words. It keeps its id for links, and its images.
        images = list(title.iter("img"))
        title.tag, title.text, title[:] = "div", "", images
        for image in images:
            image.tail = ""
    _renumber(chapters)
    tags = ("h2", "h3") if only else ("h1", "h2")
    headings = [heading for chapter in chapters[0 if only else 1 :] for heading in chapter.iter(*tags)]
    contents = [Entry(tags.index(h.tag) + 1, h.text_content(), h.get("id")) for h in headings if h.get("id")]
    name = Path(pages[0].name).stem if only else "manual"
    return Book(name, pages[0].title, chapters, contents if len(contents) >= _FEWEST_ENTRIES else [], losses)


def _page_named(pages: list[HtmlPage], name: str) -> HtmlPage:
    wanted = name.removesuffix(".md").casefold()
    for page in pages:
        if wanted in (page.name.removesuffix(".md").casefold(), page.title.casefold()):
            return page
    known = ", ".join(page.name.removesuffix(".md") for page in pages)
    raise NotFoundError(f"The manual has no page {name}. Name one of: {known}.")


def _renumber(chapters: list[HtmlElement]) -> None:
    """Gives ids that suit a PDF's destinations and Word's bookmarks. A link out of the book becomes plain text."""
    ids: dict[str, str] = {}
    for number, element in enumerate(e for chapter in chapters for e in chapter.xpath("descendant-or-self::*[@id]")):
        ids.setdefault(element.get("id"), f"_Ref{number}")
        element.set("id", f"_Ref{number}")
    for link in (link for chapter in chapters for link in chapter.xpath(".//a[starts-with(@href, '#')]")):
        wanted = link.attrib.pop("href")[1:]
        if target := ids.get(wanted) or ids.get(re.sub(r"--.*", "", wanted)):
            link.set("href", f"#{target}")
