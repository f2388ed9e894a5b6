"""Maps each URL to its view, and checks that the user is signed in."""

import re
from collections.abc import Callable
from http import HTTPStatus
from importlib.resources import files
from urllib.parse import urlencode

from brow_use.sample_app.views import login, machines, operators, orders, overview, settings, sites
from brow_use.sample_app.web import NoSuchPageError, Response, WebRequest, data, page, redirect

_ASSETS = {"/static/app.css": "text/css", "/static/app.js": "text/javascript", "/static/logo.svg": "image/svg+xml"}
_ID = r"(\d{1,9})"
_ROUTES: list[tuple[str, str, Callable[..., Response]]] = [
    ("GET POST", "/login", login.sign_in),
    ("GET", "/logout", login.sign_out),
    ("GET", "/", overview.dashboard),
    ("GET", "/machines", machines.listing),
    ("GET POST", "/machines/new", machines.new),
    ("GET", f"/machines/{_ID}", machines.detail),
    ("GET POST", f"/machines/{_ID}/edit", machines.edit),
    ("POST", f"/machines/{_ID}/delete", machines.delete),
    ("POST", f"/machines/{_ID}/faults", orders.report_fault),
    ("GET", "/work-orders", orders.listing),
    ("GET", f"/work-orders/{_ID}", orders.detail),
    ("POST", f"/work-orders/{_ID}/complete", orders.complete),
    ("GET", "/sites", sites.shell),
    ("GET", "/api/sites", sites.listing),
    ("GET", f"/api/sites/{_ID}", sites.detail),
    ("GET", f"/api/sites/{_ID}/machines", sites.machines),
    ("GET", "/operators", operators.listing),
    ("GET", "/operators/([a-z-]+)", operators.detail),
    ("GET", "/reports", overview.utilisation),
    ("GET POST", "/settings", settings.general),
    ("GET POST", "/settings/notifications", settings.notifications),
    ("GET", "/settings/team", settings.team),
    # A plain link that destroys, as older apps have.
    ("GET", f"/settings/team/{_ID}/remove", settings.remove_member),
    ("GET POST", "/profile", settings.profile),
]


def respond(request: WebRequest) -> Response:
    if request.path in _ASSETS:
        body = files("brow_use.sample_app").joinpath(request.path[1:]).read_bytes()
        return Response(body, content_type=_ASSETS[request.path], headers={"Cache-Control": "max-age=3600"})
    if request.path != "/login" and request.token not in request.sessions:
        return _ask_to_sign_in(request)
    for methods, pattern, view in _ROUTES:
        if match := re.fullmatch(pattern, request.path):
            if request.method not in methods.split():
                return _failure(request, HTTPStatus.METHOD_NOT_ALLOWED)
            try:
                return view(request, *match.groups())
            except NoSuchPageError:
                break
    return _failure(request, HTTPStatus.NOT_FOUND)


def _ask_to_sign_in(request: WebRequest) -> Response:
    if request.path.startswith("/api/"):
        return _failure(request, HTTPStatus.UNAUTHORIZED)
    come_back = request.method == "GET" and request.path not in ("/", "/logout")
    return redirect("/login?" + urlencode({"next": request.with_query()}) if come_back else "/login")


def _failure(request: WebRequest, status: HTTPStatus) -> Response:
    if request.path.startswith("/api/"):
        return data({"error": status.phrase}, status)
    return page(request, "error.html", status, status=status)
