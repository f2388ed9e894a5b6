"""Recognises the request with which an app hands its sign-in to a provider. Generated scripts include this module."""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlsplit


def hands_over_sign_in(sender: str, url: str, body: str, is_the_apps: Callable[[str], bool]) -> bool:
    """Tells whether the page or redirect at `sender` is the app's, and asks `url` to sign the user in to the app.

    The protocols are SAML, OpenID Connect (OAuth 2) and WS-Federation. An https app cannot hand over to plain http.
    """
    if not is_the_apps(sender) or not url.startswith((f"{urlsplit(sender).scheme}:", "https:")):
        return False
    asked = dict(parse_qsl(urlsplit(url).query) + parse_qsl(body))
    if "client_id" in asked and "redirect_uri" in asked:
        return "response_type" in asked and is_the_apps(asked["redirect_uri"])
    is_pushed = "client_id" in asked and asked.get("request_uri", "").startswith("urn:ietf:params:oauth:request_uri:")
    return is_pushed or "SAMLRequest" in asked or (asked.get("wa") == "wsignin1.0" and "wtrealm" in asked)
