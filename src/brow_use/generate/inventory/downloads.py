"""Tells which links and buttons start a download, as against those that show a file in the tab."""

from pathlib import PurePosixPath
from urllib.parse import urlsplit

from brow_use.identity.urls import parse_url
from brow_use.model.appmap import AppMap
from brow_use.model.control import Control

_NEVER_SHOWN = frozenset(
    ".zip .gz .tgz .bz2 .xz .7z .rar .tar .bundle .xls .xlsx .doc .docx .ppt .pptx .odt .ods .odp".split()
)
"""The types of file that a browser saves, whatever the server says."""


class Downloads:
    def __init__(self, app_map: AppMap) -> None:
        self._urls: set[str] = set()
        self._asked: set[tuple[str, str]] = set()
        """The parameters that each made a download of a screen's URL, such as `export=csv`."""
        pages = {parse_url(screen.url).segments for screen in app_map.screens}
        usual = {pair for screen in app_map.screens for pair in parse_url(screen.url).parameters}
        files = [entry for entry in app_map.skipped if entry.kind == "file"]
        self._buttons = {(entry.role, entry.name) for entry in files if entry.name and not entry.url}
        for url in (entry.url for entry in files if entry.url):
            is_at_page, added = parse_url(url).segments in pages, parse_url(url).parameters - usual
            # The explorer does not open a link whose path names a file, so that one may only show it.
            self._urls |= {url} if is_at_page or not _suffix(url) else set()
            self._asked |= added if is_at_page and len(added) == 1 else set()
        self._keys = {key for key, _ in self._asked} - {key for key, _ in usual}

    def is_started_by(self, link: Control) -> bool:
        if not link.url or link.new_tab:
            return not link.url and (link.role, link.name) in self._buttons
        if link.download or link.url in self._urls or _suffix(link.url) in _NEVER_SHOWN:
            return True
        return not link.scripted and any(
            pair in self._asked or pair[0] in self._keys for pair in parse_url(link.url).parameters
        )


def _suffix(url: str) -> str:
    return PurePosixPath(urlsplit(url).path).suffix.lower()
