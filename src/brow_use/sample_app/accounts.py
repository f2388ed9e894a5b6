"""The one account, and who is signed in to it."""

import secrets

USERNAME = "dana.reyes"
PASSWORD = "Kq7vX2-mZr94tLb"
COOKIE = "yardbook_session"


class LoginSessions:
    def __init__(self) -> None:
        self._tokens: set[str] = set()

    def open(self, username: str, password: str) -> str | None:
        """Returns a new session token, or None for a wrong name or password."""
        if (username, password) != (USERNAME, PASSWORD):
            return None
        token = secrets.token_hex(16)
        self._tokens.add(token)
        return token

    def close(self, token: str) -> None:
        self._tokens.discard(token)

    def __contains__(self, token: str) -> bool:
        return token in self._tokens
