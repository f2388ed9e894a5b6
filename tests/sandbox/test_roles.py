"""From explorations as two users to tests of what each may open."""

import subprocess
import sys
from urllib.parse import parse_qsl

import pytest

from tests.support.generated import compile_typescript, live_environment, node_tool, run_python
from tests.support.shell import Shell, environment
from tests.support.site import Answer, Site, html, redirect

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

PASSWORDS = {"anna": "first-secret-1", "bo.b": "second-secret-2"}
PAGES = {"/news": "News", "/staff": "Staff", "/wages": "Wages", "/plans": "Plans"}
LOGIN = """<h1>Sign in</h1><form method=post action=/login><label>Username <input name=user></label>
<label>Password <input name=password type=password></label><button>Sign in</button></form>"""


class Office:
    """bo.b has a link only to the news. The plans would open for him too."""

    def __init__(self, site):
        self.refusals = {"/staff": Answer(status=403), "/wages": redirect("/")}
        site.fallback = self._answer

    def _answer(self, request):
        if request.method == "POST":
            given = dict(parse_qsl(request.body.decode()))
            is_right = PASSWORDS.get(given.get("user")) == given.get("password")
            return redirect("/", **{"Set-Cookie": f"user={given['user']}"}) if is_right else redirect("/login")
        user = request.headers.get("cookie", "").removeprefix("user=")
        if not user:
            return html(LOGIN, "Sign in") if request.path == "/login" else redirect("/login")
        if user != "anna" and request.path in self.refusals:
            return self.refusals[request.path]
        links = " ".join(
            f"<a href={path}>{name}</a>" for path, name in PAGES.items() if user == "anna" or name == "News"
        )
        title = PAGES.get(request.path, "Office")
        return html(f"<nav>{links}</nav><main><h1>{title}</h1><p>All about {title}.</p></main>", title)


def test_each_users_rights_are_tested_in_both_languages_and_a_page_that_opens_up_is_caught(tmp_path, tmp_path_factory):
    cli = Shell(tmp_path, tmp_path_factory.mktemp("home"))
    with Site() as site:
        office = Office(site)
        for user, password in PASSWORDS.items():
            cli("explore", site.url, "--username", user, BROW_USE_SECRET_PASSWORD=password)
        assert sorted(cli.json("tests", "latest")["unproven"]) == [
            f"user-rights.spec.ts: bo.b may not open {name}" for name in ("Plans", "Staff", "Wages")
        ]
        cli("explore", "--resume", "latest", "--sandbox", BROW_USE_SECRET_PASSWORD=PASSWORDS["bo.b"])
        assert cli.json("tests", "latest")["unproven"] == []
        cli("tests", "latest", "--lang", "python")
        compile_typescript(tmp_path)
        env = live_environment(site.url, PASSWORDS["bo.b"]) | {"BROW_USE_SECRET_PASSWORD_ANNA": PASSWORDS["anna"]}
        said = node_tool(tmp_path, "playwright", "test", "output/tests/", "--workers=1", "--reporter=list", **env)
        for title in (
            "anna may open Staff",
            "bo.b may not open Staff",
            "bo.b may not open Wages",
            "bo.b may open Plans",
        ):
            assert title in said
        assert "6 passed" in said
        assert "3 passed" in run_python(tmp_path, "-m", "pytest", "output/tests_py", "-k", "bo_b", **env)

        del office.refusals["/wages"]
        argv = [sys.executable, "-m", "pytest", "output/tests_py", "-q", "--tb=no", "-k", "may_not"]
        done = subprocess.run(argv, cwd=tmp_path, env=environment(cli.home, **env), capture_output=True, text=True)
        assert "1 failed, 1 passed" in done.stdout
        assert "test_bo_b_may_not_open_wages" in done.stdout
