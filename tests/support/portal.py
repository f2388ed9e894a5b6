"""A small app behind a login, with each kind of secret that a run can meet."""

import json
import threading
from urllib.parse import parse_qs

from tests.support.leaks import find_secret
from tests.support.site import Answer, redirect

USERNAME = "anna"
PASSWORD = 'c0rrect "horse" &/ö+7'
PREFILLED = "Pre-filled/smtp+4471"
COOKIE = "s3Ss10nc00kieZk81hQ"
BEARER = "tok_9fQ2xLm4Zp7Rv1Kd8Ws3"
SECRETS = (PASSWORD, PREFILLED, COOKIE, BEARER)
PARTS = ("orders", "stock", "mail", "people", "reports", "help")

_LOGIN = """<h1>Sign in</h1><form method=post><label>User name <input name=user></label>
    <label>Password <input type=password name=pass></label><button>Sign in</button></form>"""
_CALL = """<p id=who></p><script>
    fetch('/api/token').then((r) => r.json())
      .then(({access_token}) => fetch('/api/me', {headers: {Authorization: `Bearer ${access_token}`}}))
      .then((r) => r.json()).then((me) => { who.textContent = `Hello, ${me.name}` })</script>"""
_MAIL = f'<form><label>Mail password <input type=password name=smtp value="{PREFILLED}"></label></form>'


class Portal:
    """A login, a home page and PARTS. A request for `held` gets no answer until `release`."""

    screens = 2 + len(PARTS)

    def __init__(self, site, password=PASSWORD):
        self.site, self.url, self.password, self.held = site, site.url, password, None
        self._released = threading.Event()
        self._nav = "<nav>" + " ".join(f"<a href=/{part}>{part.title()}</a>" for part in PARTS) + "</nav>"
        site["/login"] = self._login
        site["/api/token"] = Answer(json.dumps({"access_token": BEARER}), content_type="application/json")
        site["/api/me"] = Answer(json.dumps({"name": "Anna"}), content_type="application/json")
        self.add("/", "Home", _CALL)
        for part in PARTS:
            self.add(f"/{part}", part.title(), _MAIL if part == "mail" else f"<p>All about {part}.</p>")

    def add(self, path, title, body):
        def answer(request):
            if path == self.held:
                self._released.wait(120)
            if COOKIE not in request.headers.get("cookie", ""):
                return redirect("/login")
            return f"{self._nav}<main><h1>{title}</h1>{body}</main>"

        self.site[path] = answer

    def release(self):
        self._released.set()

    def _login(self, request):
        if parse_qs(request.body.decode()).get("pass") == [self.password]:
            return redirect("/", **{"Set-Cookie": f"sessionid={COOKIE}; HttpOnly"})
        return _LOGIN


def leaks(folder):
    """Each of the portal's secrets that is in a file below `folder`, with the files."""
    return {secret: found for secret in SECRETS if (found := find_secret(folder, secret))}
