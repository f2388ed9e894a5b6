"""Renders a manual's pages as HTML, for the single-file copy and for the viewer."""

import base64
import mimetypes
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from markdown_it.token import Token

from brow_use.generate.manual.links import OUTSIDE_SCHEMES, headings, parser, resolve, scheme_of
from brow_use.generate.manual.markdown import anchors
from brow_use.templating import templates

HTML_COPY = "manual.html"
_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp")


@dataclass(frozen=True)
class HtmlPage:
    name: str
    title: str
    html: str


@dataclass(frozen=True)
class HtmlUrls:
    """Says how the HTML refers to pages and images."""

    link: Callable[[str, str], str]
    """Returns the URL for a page's name and an anchor."""
    picture: Callable[[Path], str]
    root: Path
    """Images from outside this folder are left out."""
    files: Collection[str] = ()
    """The files that may be linked to, besides Markdown pages."""


def html_copy(folder: Path) -> str:
    """Returns the manual as one HTML file, with its images embedded and no script."""
    addresses = HtmlUrls(lambda name, anchor: f"#{element_id(name, anchor)}", _data_address, folder)
    pages = render_folder(folder, addresses)
    return templates("generate.manual").get_template("manual.html.j2").render(pages=pages, element_id=element_id)


def element_id(name: str, anchor: str = "") -> str:
    return name.removesuffix(".md") + (f"--{anchor}" if anchor else "")


def render_folder(folder: Path, addresses: HtmlUrls) -> list[HtmlPage]:
    """Renders the index, and then the other pages in the order in which it links to them."""
    texts = {p.name: read_text(p) for p in sorted(folder.glob("*.md")) if _is_inside(p, folder)}
    index = texts.get("README.md", "")
    order = sorted(texts, key=lambda name: (name != "README.md", (index + f"]({name}").find(f"]({name}")))
    return [render_page(folder / name, texts[name], addresses) for name in order]


def read_text(path: Path) -> str:
    """Returns the file's text, or the reason why it has none, so that one such file does not stop the rest."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return f"{path.name} is not saved as UTF-8. Save it so to see it here."


def render_page(path: Path, text: str, addresses: HtmlUrls) -> HtmlPage:
    """Renders a page. Whatever the text holds, the HTML runs no script and loads nothing from outside the root."""
    tokens = parser().parse(text)
    found = headings(tokens)
    for (token, _), anchor in zip(found, anchors(title for _, title in found), strict=True):
        token.attrSet("id", element_id(path.name, anchor))
    for token in tokens:
        if token.type == "fence" and token.info.strip() == "mermaid" and (tree := _feature_tree(token.content)):
            token.type, token.content = "html_block", tree
        if style := token.attrs.pop("style", None):  # The viewer allows no inline style.
            token.attrSet("align", str(style).partition(":")[2])
        for child in token.children or ():
            _redirect(child, path, addresses)
    html = parser().renderer.render(tokens, parser().options, {})
    return HtmlPage(path.name, found[0][1] if found else path.stem, html)


def _redirect(token: Token, page: Path, addresses: HtmlUrls) -> None:
    if token.type == "link_open":
        address = str(token.attrs.pop("href"))
        name, anchor = resolve(page.name, address)
        if scheme_of(address) in OUTSIDE_SCHEMES:
            token.attrs |= {"href": address, "rel": "noreferrer", "target": "_blank"}
        elif not scheme_of(address) and (name.endswith(".md") or name in addresses.files) and "/" not in name:
            token.attrSet("href", addresses.link(name, anchor))
    elif token.type == "image":
        address = str(token.attrs["src"])
        file = page.parent / resolve(page.name, address)[0]
        if not scheme_of(address) and file.suffix.lower() in _PICTURE_SUFFIXES and _is_inside(file, addresses.root):
            token.attrSet("src", addresses.picture(file))
        else:
            token.type, token.children = "text", None


def _is_inside(file: Path, folder: Path) -> bool:
    return file.is_file() and file.resolve().is_relative_to(folder.resolve())


def _data_address(file: Path) -> str:
    kind = mimetypes.guess_type(file.name)[0] or "image/jpeg"
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _feature_tree(diagram: str) -> str:
    """Draws the Mermaid diagram of the features as nested lists, since Mermaid itself needs a large script."""
    labels = {
        key: re.sub(r"#(\d{1,6});", lambda code: chr(int(code[1])), text)
        for key, text in re.findall(r'(?m)^\s*(\w+)\["([^"]*)"\]\s*$', diagram)
    }
    parents: dict[str, str] = {}
    for source, target in re.findall(r"(?m)^\s*(\w+) --> (\w+)\s*$", diagram):
        ancestor: str | None = source
        while ancestor and ancestor != target:
            ancestor = parents.get(ancestor)
        if ancestor is None and source in labels:
            parents.setdefault(target, source)
    children = {parent: [key for key in labels if parents.get(key) == parent] for parent in (None, *labels)}
    return (
        templates("generate.manual").get_template("tree.html.j2").render(labels=labels, children=children)
        if labels
        else ""
    )
