"""The sites that the user of a chat attached, named or allowed. Only their own words and answers count."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from brow_use.model.address import origin_of, web_url
from brow_use.model.app import App
from brow_use.model.errors import UsageError
from brow_use.panel.records import Ask, ChatMessage, Entry

_HOST = r"(?:[\w-]++\.)+[^\W\d_]{2,}|\d{1,3}(?:\.\d{1,3}){3}|localhost|\[[\da-f:]+\]|[a-z][\w-]*+(?=:\d{2,5}\b)"
# What follows a host is taken along, so that a URL in a query names no site. Nor does an email address.
_MENTION = re.compile(
    rf"(?<![\w@./-])(https?://[^\s/?#<>\"'`,;)]++|(?>{_HOST})(?::\d{{2,5}})?+(?![\w@-]))(?:[/?#]\S*)?", re.IGNORECASE
)


def site_of(url: str) -> str:
    """Returns the host without `www.`, and the port if it is not the scheme's own. Other URLs give an empty text."""
    return urlsplit(origin_of(url)).netloc.removeprefix("www.")


class Sites:
    def __init__(self) -> None:
        self._known: set[str] = set()

    def includes(self, url: str) -> bool:
        """Tells whether the URL is on an allowed site. One that is on no site, such as `about:blank`, is allowed."""
        return not url.lower().startswith(("http:", "https:")) or site_of(url) in self._known

    def add(self, url: str) -> None:
        self._known.update(filter(None, [site_of(url)]))

    def add_app(self, app: App) -> None:
        for url in (app.url, *app.origins, *app.auth_origins):
            self.add(url)

    def add_named_in(self, text: str) -> None:
        for mention in _MENTION.findall(text):
            try:
                self.add(web_url(mention.rstrip(".:!*")))
            except UsageError:
                continue

    def add_from_chat(self, entries: Iterable[Entry]) -> None:
        """Adds the sites that the user named in sent messages, attached pages and answers to questions."""
        for entry in entries:
            if isinstance(entry, ChatMessage) and entry.state not in ("waiting", "removed"):
                self.add_named_in(entry.text)
                self.add_named_in(entry.brief.text if entry.brief and entry.brief.kind == "skill" else "")
                self.add(entry.page.url if entry.page else "")
            elif isinstance(entry, Ask) and entry.kind == "question":
                self.add_named_in(entry.answer)
