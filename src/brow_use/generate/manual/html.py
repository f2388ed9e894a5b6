"""Renders a manual's pages as HTML, for the single-file copy and for the viewer."""

import base64
import mimetypes
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from html import escape
from pathlib import Path

from brow_use.generate.manual.diagrams import draw_flowchart
from brow_use.generate.manual.links import OUTSIDE_SCHEMES, files_used, headings, parse, parser, resolve, scheme_of
from brow_use.generate.manual.markdown import anchors
from brow_use.generate.manual.sanitizer import Attributes, Sanitizer
from brow_use.templating import templates

HTML_COPY = "manual.html"
_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg")
_LARGEST_FILE = 20_000_000
_NOT_RENDERED = {
    "footnotes": re.compile(r"^\[\^[^\]]+\]:", re.MULTILINE),
    "formulas": re.compile(r"^\$\$", re.MULTILINE),
}


@dataclass(frozen=True)
class HtmlPage:
    name: str
    title: str
    html: str
    losses: list[str]
    """What a Markdown preview shows and the HTML does not."""


@dataclass(frozen=True)
class HtmlUrls:
    """Says how the HTML refers to pages, images and other files."""

    link: Callable[[str, str], str]
    """Returns the URL for a page's name and an anchor."""
    file: Callable[[Path], str]
    root: Path
    """Files from outside this folder are left out."""
    pages: Collection[str] = ()
    """The files that are shown as pages, besides Markdown."""


def html_copy(folder: Path) -> tuple[str, list[str]]:
    """Returns the manual as one HTML file with no script, and a note on each thing that it could not take in."""
    pages = render_whole(folder)
    html = templates("generate.manual").get_template("manual.html.j2").render(pages=pages, element_id=element_id)
    return html, [f"In {HTML_COPY}, {page.name} {loss}." for page in pages for loss in page.losses]


def render_whole(folder: Path) -> list[HtmlPage]:
    """Renders the pages as parts of one document: they link to each other by id, and hold their files."""
    return render_folder(folder, HtmlUrls(lambda name, anchor: f"#{element_id(name, anchor)}", _data_address, folder))


def element_id(name: str, anchor: str = "") -> str:
    return name.removesuffix(".md") + (f"--{anchor}" if anchor else "")


def render_folder(folder: Path, addresses: HtmlUrls) -> list[HtmlPage]:
    """Renders the index, then the other pages in the order in which it links to them, and linked ones in subfolders."""
    names, texts = [path.name for path in sorted(folder.glob("*.md")) if _is_inside(path, folder)], {}
    for name in names:
        texts[name] = read_text(folder / name)
        linked = (file for file in sorted(files_used(name, texts[name])) if file.endswith(".md") and file not in names)
        names += [file for file in linked if _is_inside(folder / file, folder)]
    index = texts.get("README.md", "")
    names.sort(key=lambda name: (name != "README.md", (index + f"]({name}").find(f"]({name}")))
    return [_Renderer(folder, name, addresses, is_manual=True).render(texts[name]) for name in names]


def read_text(path: Path) -> str:
    """Returns the file's text, or the reason why it has none, so that one such file does not stop the rest."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return f"{path.name} is not saved as UTF-8. Save it so to see it here."


def render_page(path: Path, text: str, addresses: HtmlUrls) -> HtmlPage:
    """Renders Markdown that may quote an app's pages unescaped. HTML in it stays text, and it links to no file."""
    return _Renderer(path.parent, path.name, addresses, is_manual=False).render(text)


class _Renderer:
    """Whatever a page holds, its HTML runs no script and loads nothing from outside the root."""

    def __init__(self, folder: Path, name: str, addresses: HtmlUrls, *, is_manual: bool) -> None:
        self._folder, self._name, self._addresses = folder, name, addresses
        self._is_manual = is_manual
        self._losses: list[str] = []

    def render(self, text: str) -> HtmlPage:
        tokens = parse(text) if self._is_manual else parser().parse(text)
        found = headings(tokens)
        for (token, _), anchor in zip(found, anchors(title for _, title in found), strict=True):
            token.attrSet("id", anchor)
        for token in (token for token in tokens if token.type == "fence" and token.info.strip() == "mermaid"):
            if drawn := draw_flowchart(token.content):
                token.type, token.content = "html_block", drawn
            else:
                self._losses.append("shows a Mermaid diagram as its source. To show it drawn, add it as an SVG image")
        sanitizer = Sanitizer(self._resolve)
        html = sanitizer.clean(parser().renderer.render(tokens, parser().options, {}))
        self._losses += [f"lacks its <{tag}> element" for tag in sanitizer.left_out]
        self._losses += [f"shows its {what} as plain text" for what, sign in _NOT_RENDERED.items() if sign.search(text)]
        title = found[0][1] if found else Path(self._name).stem
        return HtmlPage(self._name, title, html, list(dict.fromkeys(self._losses)))

    def _resolve(self, tag: str, given: Attributes) -> Attributes | str:
        if tag == "img":
            return self._image(given.get("src", ""), given.get("alt", ""))
        anchor = given.get("id") or given.get("name")
        named = {"id": element_id(self._name, anchor)} if anchor else {}
        return named | self._link(given["href"]) if tag == "a" and "href" in given else named

    def _image(self, address: str, description: str) -> Attributes | str:
        file = self._file(address)
        if file and file.suffix.lower() in _PICTURE_SUFFIXES:
            return {"src": self._addresses.file(file)}
        if address.startswith("data:image/"):
            return {"src": address}
        self._losses.append(f"lacks the image {address[:80]}. Put it in the manual's folder, as PNG, JPEG or SVG")
        return escape(description)

    def _link(self, address: str) -> Attributes:
        name, anchor = resolve(self._name, address)
        if scheme_of(address) in OUTSIDE_SCHEMES:
            return {"href": address, "rel": "noreferrer", "target": "_blank"}
        file = self._file(address) if self._is_manual else None
        if (file and name.endswith(".md")) or (not scheme_of(address) and name in self._addresses.pages):
            return {"href": self._addresses.link(name, anchor)}
        if file:
            return {"href": self._addresses.file(file), "download": file.name}
        self._losses.append(f"has no link to {address[:80]}, which is no file of up to 20 MB in the manual's folder")
        return {}

    def _file(self, address: str) -> Path | None:
        file = self._folder / (name := resolve(self._name, address)[0])
        is_hidden = name in (HTML_COPY, "manual.pdf", "manual.docx") or re.search(r"(^|/)\.[^./]", name)
        is_held = not scheme_of(address) and not is_hidden and _is_inside(file, self._addresses.root)
        return file if is_held and file.stat().st_size <= _LARGEST_FILE else None


def _is_inside(file: Path, folder: Path) -> bool:
    try:
        return file.is_file() and file.resolve().is_relative_to(folder.resolve())
    except OSError:  # A link's target may be too long for a file's name.
        return False


def _data_address(file: Path) -> str:
    kind = mimetypes.guess_type(file.name)[0] if file.suffix.lower() in _PICTURE_SUFFIXES else None
    return f"data:{kind or 'application/octet-stream'};base64,{base64.b64encode(file.read_bytes()).decode()}"
