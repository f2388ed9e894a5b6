"""Prints a book with Chromium."""

import asyncio
from collections.abc import Mapping
from io import BytesIO

from lxml import html
from playwright.async_api import Error, async_playwright
from pypdf import PdfReader

from brow_use.browser.launch import first_line, launch_unseen
from brow_use.model.errors import BrowserError
from brow_use.publish.book import Book
from brow_use.templating import templates


def as_pdf(book: Book) -> bytes:
    try:
        return asyncio.run(_print(book))
    except Error as error:
        raise BrowserError(f"The browser could not print the manual: {first_line(error)}. Try --html.") from None


async def _print(book: Book) -> bytes:
    """Prints twice, since only the first print tells on which page each heading is."""
    async with async_playwright() as playwright, await launch_unseen(playwright) as browser:
        page = await browser.new_page(java_script_enabled=False, offline=True)

        async def printed(numbers: Mapping[str, int]) -> bytes:
            await page.set_content(_markup(book, numbers), timeout=0)
            return await page.pdf(format="A4", outline=True, tagged=True, print_background=True)

        draft = await printed({})
        return await printed(_page_numbers(draft)) if book.contents else draft


def _markup(book: Book, numbers: Mapping[str, int]) -> str:
    chapters = [html.tostring(chapter, encoding="unicode") for chapter in book.chapters]
    return (
        templates("generate.manual").get_template("print.html.j2").render(book=book, chapters=chapters, numbers=numbers)
    )


def _page_numbers(pdf: bytes) -> dict[str, int]:
    reader = PdfReader(BytesIO(pdf))
    found = ((name, reader.get_destination_page_number(place)) for name, place in reader.named_destinations.items())
    return {name.removeprefix("/"): index + 1 for name, index in found if index is not None}
