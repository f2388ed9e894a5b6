"""Finds the broken links and pictures of a manual's pages, and fixes those to its own files."""

import posixpath
import re
from collections.abc import Callable, Container, Iterator, Mapping
from functools import cache, lru_cache
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from brow_use.generate.manual.markdown import anchors

OUTSIDE_SCHEMES = ("http", "https", "mailto", "tel")
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n---\n", re.DOTALL)
_HTML_ANCHOR = re.compile(r"""<\w+[^<>]*\s(?:id|name)=["']?([^"'\s>]+)""")
_CODE_OR_LINK = re.compile(
    r"(?<![\\`])(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
    r"|(?<!\\)(?P<mark>!?)\[(?P<text>(?:\\.|[^\]\\\n])*)\]\((?P<address>[^()\s]*)\)"
)


@cache
def parser() -> MarkdownIt:
    """Returns a Markdown parser that treats raw HTML and `javascript:` links as text."""
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def parse(text: str) -> list[Token]:
    """Parses a page as a Markdown preview does, with its HTML and whatever its links lead to."""
    return _preview_parser().parse(_FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text))


def plain_text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or () if child.type not in ("image", "html_inline"))


def headings(tokens: list[Token]) -> list[tuple[Token, str]]:
    return [(token, plain_text(tokens[i + 1])) for i, token in enumerate(tokens) if token.type == "heading_open"]


def resolve(page: str, address: str) -> tuple[str, str]:
    """Returns the path that a link leads to, relative to the manual's folder, and its anchor."""
    path, _, anchor = address.partition("#")
    path = unquote(path.partition("?")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page, unquote(anchor)


def scheme_of(address: str) -> str:
    try:
        return urlsplit(address).scheme or "https" * address.startswith("//")
    except ValueError:
        return "invalid"


class Links:
    def __init__(self, pages: Mapping[str, str], exists: Callable[[str], bool], own: Container[str] = ()) -> None:
        """`exists` answers for the files that are not among `pages`. `own` names those that brow-use has written."""
        self._pages, self._exists, self._own = pages, exists, own

    def problems(self, page: str, *, only_own: bool = False) -> list[str]:
        targets = [
            t
            for t in _targets(self._pages[page])
            if not only_own or (not scheme_of(t[0]) and self._is_broken(page, *t))
        ]
        found = (self._problem(page, address, is_picture) for address, is_picture in targets)
        return list(dict.fromkeys(filter(None, found)))

    def fixed(self, page: str) -> str:
        """Returns the page with links to lost headings cut to their file, and links to lost files made text.

        Only a link to the manual's own pages and pictures can be known to be broken: any other may well work where the
        manual is published. Code stays as it is, though `hooks[name](order)` looks like a link.
        """

        def fix(match: re.Match[str]) -> str:
            mark, text, address = match.group("mark", "text", "address")
            if not self._is_broken(page, address, bool(mark)):
                return match[0]
            file = address.partition("#")[0]
            return f"[{text}]({file})" if file and not mark and not self._problem(page, file, False) else text

        return _over_links(self._pages[page], fix)

    def _is_broken(self, page: str, address: str, is_picture: bool) -> bool:
        path, _ = resolve(page, address)
        is_page = path.endswith(".md") and not path.startswith(("/", "../"))
        return (is_page or path in self._own) and bool(self._problem(page, address, is_picture))

    def _problem(self, page: str, address: str, is_picture: bool) -> str:
        if scheme := scheme_of(address):
            if is_picture:
                return f"the image {address[:80]} is not in the manual's folder"
            return "" if scheme in OUTSIDE_SCHEMES else f"{address[:80]} is not a web URL"
        path, anchor = resolve(page, address)
        if path not in self._pages:
            return "" if self._exists(path) else f"there is no {'image' if is_picture else 'file'} {path}"
        if is_picture:
            return f"{path} is not an image"
        return "" if not anchor or anchor in _anchors(self._pages[path]) else f"{path} has no heading #{anchor}"


def files_used(page: str, text: str) -> set[str]:
    return {resolve(page, address)[0] for address, _ in _targets(text) if not scheme_of(address)}


def relinked(text: str, page: str, moves: Mapping[str, str], new_page: str | None = None) -> str:
    """Returns a page's text with its links following `moves`, which has addresses such as `orders.md#add-order`.

    With `new_page`, the text itself moves there.
    """

    def follow(match: re.Match[str]) -> str:
        path, anchor = resolve(page, match["address"])
        target = f"{path}#{anchor}" if anchor else path
        moved = moves.get(target) or (target.replace(path, moves[path], 1) if path in moves else target)
        is_local = match["address"].startswith("#")
        if match["mark"] or (moved == target and not (is_local and new_page not in (None, page))):
            return match[0]
        file, sign, anchor = moved.partition("#")
        return f"[{match['text']}]({'' if sign and file == (new_page or page) else file}{sign}{anchor})"

    return _over_links(text, follow) if moves or new_page else text


def _over_links(text: str, change: Callable[[re.Match[str]], str]) -> str:
    """Replaces each link and picture that is outside code and has no scheme."""

    def replace(match: re.Match[str]) -> str:
        return match[0] if match["ticks"] or scheme_of(match["address"]) else change(match)

    code, lines = code_lines(text), text.split("\n")
    return "\n".join(line if index in code else _CODE_OR_LINK.sub(replace, line) for index, line in enumerate(lines))


def code_lines(text: str) -> set[int]:
    blocks = (token.map for token in parse(text) if token.type in ("fence", "code_block") and token.map)
    return {index for start, end in blocks for index in range(start, end)}


@lru_cache(maxsize=256)
def _anchors(text: str) -> frozenset[str]:
    return frozenset([*anchors(title for _, title in headings(parse(text))), *_HTML_ANCHOR.findall(text)])


@cache
def _preview_parser() -> MarkdownIt:
    class Lenient(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return True

    return Lenient("commonmark", {"tasklists": True, "alerts": True}).enable(["table", "strikethrough"])


def _targets(text: str) -> Iterator[tuple[str, bool]]:
    for block in parse(text):
        for token in block.children or [block]:
            if token.type in ("link_open", "image"):
                yield str(token.attrs.get("href", token.attrs.get("src"))), token.type == "image"
            elif token.type in ("html_inline", "html_block"):
                markup = re.sub(r"(?s)<!--.*?-->", "", token.content)
                for name, address in re.findall(r"(?i)\b(src|href)\s*=\s*[\"']?([^\"'\s>]*)", markup):
                    yield address, name.lower() == "src"
