"""A small site that puts secrets in every place a trace records."""

import json
from http.server import BaseHTTPRequestHandler

COOKIE = "s3Ss10n/c00kie+Zk81hQ=="
BEARER = "tok_9fQ2xLm4Zp7Rv1Kd8Ws3"
PREFILLED = "Pre&filled<77>"
SCRIPT = "window.scriptRan = true"

_PAGES = {
    "/login": """<link rel=stylesheet href=/site.css><script src=/site.js></script><h1>Sign in</h1>
        <form method=post action=/login><input name=user><input type=password name=p><button>Enter</button></form>""",
    "/admin/": """<link rel=stylesheet href=/site.css><h1>Welcome, admin</h1><a href=/admin/users>dark</a>
        <input type=password name=smtp value="Pre&amp;filled&lt;77&gt;"><input type=password name=pin value=letmein>""",
}


class LeakyApp(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path == "/site.js":
            self._reply(SCRIPT, "text/javascript")
        elif self.path == "/site.css":
            self._reply("h1 { color: rgb(1, 2, 3) }", "text/css")
        else:
            self._reply(_PAGES.get(self.path, "<h1>Elsewhere</h1>"), "text/html; charset=utf-8")

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        if self.path != "/login":
            self._reply(json.dumps({"access_token": BEARER, "role": "admin"}), "application/json")
            return
        self.send_response(303)
        for cookie in (f"sid={COOKIE}; HttpOnly", "theme=dark", "came_from=/admin/users"):
            self.send_header("set-cookie", cookie)
        self.send_header("location", "/admin/")
        self.end_headers()

    def _reply(self, body: str, content_type: str) -> None:
        self.send_response(200)
        self.send_header("content-type", content_type)
        self.send_header("content-length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        pass
