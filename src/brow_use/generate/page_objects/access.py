"""An app's browser settings as generated code has them. A secret is only ever the name of an environment variable."""

import re
from dataclasses import dataclass

from brow_use.generate.code.printer import Printer
from brow_use.model.app import App, Viewport
from brow_use.policy.credentials import is_secret_header, is_token_like
from brow_use.workspace.secrets import PLACEHOLDER


@dataclass(frozen=True)
class Access:
    viewport: Viewport
    locale: str | None
    ignores_https_errors: bool
    origins: list[str]
    """The app's origins besides that of its base URL."""
    headers: dict[str, str]
    """Here and below, each value is code."""
    credentials: dict[str, str]
    proxy: dict[str, str]
    variables: list[str]
    """The environment variables that the code reads."""


def access_of(app: App, printer: Printer) -> Access:
    settings, variables = app.browser, dict[str, None]()

    def code(text: str, secret_name: str = "") -> str:
        """With `secret_name`, a text that names no secret is one itself."""
        pieces = PLACEHOLDER.split(text)
        pieces = ["", secret_name, ""] if secret_name and len(pieces) == 1 else pieces
        variables.update(dict.fromkeys(f"BROW_USE_SECRET_{name.upper()}" for name in pieces[1::2]))
        parts = [
            f"secret({printer.string(piece.upper())})" if index % 2 else printer.string(piece)
            for index, piece in enumerate(pieces)
            if piece
        ]
        return " + ".join(parts) or printer.string("")

    headers = {
        name: code(value, re.sub(r"\W", "_", name) if is_secret_header(name) or is_token_like(value) else "")
        for name, value in settings.headers.items()
    }
    login = settings.basic_auth
    credentials = {"username": code(login.username), "password": code(login.password)} if login else {}
    proxy = {}
    if settings.proxy:
        scheme, separator, rest = settings.proxy.rpartition("://")
        account, _, host = rest.rpartition("@")
        username, _, password = account.partition(":")
        proxy = {"server": code(scheme + separator + host)}
        proxy |= {"username": code(username), "password": code(password, "PROXY_PASSWORD")} if username else {}
    plain = (settings.viewport, settings.locale, settings.ignore_https_errors, app.origins)
    return Access(*plain, headers, credentials, proxy, list(variables))
