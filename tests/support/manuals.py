"""Reads a manual as a Markdown viewer would, with none of the product's code."""

import re
from collections import Counter
from html import unescape
from urllib.parse import unquote

from markdown_it import MarkdownIt
from PIL import Image

MARK = (219, 39, 119)


def rendered(path):
    """With raw HTML let through, as on a wiki."""
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(path.read_text("utf-8"))


def anchors(path):
    titles = (unescape(re.sub(r"<[^>]+>", "", h)) for h in re.findall(r"<h\d>(.*?)</h\d>", rendered(path)))
    counts = Counter(re.sub(r"[^\w \u0900-\u0e7f-]", "", title.lower()).replace(" ", "-") for title in titles)
    return {f"{stem}-{number}" if number else stem for stem, count in counts.items() for number in range(count)}


def broken_links(folder):
    broken, known = [], {page: anchors(page) for page in folder.glob("*.md")}
    for page in known:
        for address in re.findall(r'(?:<a href|<img src)="([^"]*)"', rendered(page)):
            name, _, anchor = unquote(unescape(address)).partition("#")
            target = folder / name if name else page
            if not target.is_file() or (anchor and anchor not in known[target]):
                broken.append((page.name, address))
    return broken


def section(path, heading):
    return path.read_text("utf-8").partition(f"## {heading}\n")[2].partition("\n##")[0]


def marked_area(picture):
    """The left, top, right and bottom of all that has the colour of a mark; None if nothing has."""
    with Image.open(picture) as image:
        bands = [b.point(lambda v, c=c: 255 * (abs(v - c) < 20)) for b, c in zip(image.split(), MARK, strict=True)]
    return Image.merge("RGB", bands).convert("L").point(lambda value: 255 * (value == 255)).getbbox()


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
