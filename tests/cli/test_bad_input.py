import json
import socket

import pytest

from brow_use.sample_app import USERNAME


def only_line(done):
    [line] = [line for line in done.stderr.splitlines() if not line.startswith("[")]
    return line


def test_an_address_that_does_not_answer_is_not_kept_as_an_app(cli):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    done = cli("explore", f"127.0.0.1:{port}", "--json", status=1)
    assert f"Cannot open http://127.0.0.1:{port}/: nothing listens there" in only_line(done)
    assert "nothing listens" in json.loads(done.stdout)["error"]
    assert cli.json("apps")["apps"] == []


def test_an_address_without_its_scheme_just_works_and_becomes_an_app(cli, site):
    site["/"] = "<h1>Home</h1>"
    assert cli.json("explore", f"localhost:{site.port}")["pagesVisited"] == 1
    stored = cli.json("apps")
    assert [(app["id"], app["url"]) for app in stored["apps"]] == [(stored["currentAppId"], site.other_url + "/")]


def test_a_wrong_password_is_tried_once(cli, sample_app):
    line = only_line(
        cli("explore", sample_app.url, "--username", USERNAME, status=1, BROW_USE_SECRET_PASSWORD="Wr0ng-guess")
    )
    assert f"refused the sign-in as {USERNAME}" in line
    assert "BROW_USE_SECRET_PASSWORD" in line
    assert sum(method == "POST" for method, _ in sample_app.requests) == 1
    assert [run["status"] for run in cli.json("runs")["runs"]] == ["failed"]


def test_a_login_without_a_user_name_says_what_to_give(cli, sample_app):
    assert "Give --username" in cli("explore", sample_app.url, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["explore"], "There is no current app"),
        (["explore", "ftp://localhost/"], "is not a web URL"),
        (["explore", "localhost:1", "--username", "anna"], "Set BROW_USE_SECRET_PASSWORD"),
        (["explore", "localhost:1", "--exclude", "re:("], "re:("),
        (["explore", "localhost:1", "--storage-state", "none.json"], "Cannot read the storage state none.json"),
        (["apps", "create", "localhost:1", "--set", "exlude=/admin"], "'exlude' is not a setting"),
    ],
)
def test_bad_usage(cli, arguments, cause):
    assert cause in only_line(cli(*arguments, status=2))


def test_an_unknown_run_lists_the_known_ones(cli, sample_run):
    assert f"Known runs: {sample_run.session_id}" in only_line(cli("extract", "nope", status=1))


@pytest.mark.parametrize("command", [["explore", "localhost:1"], ["apps", "create", "localhost:1"], ["demo"]])
def test_a_damaged_apps_file_is_never_overwritten(cli, folder, command):
    path = folder / ".brow-use/apps.json"
    path.parent.mkdir()
    path.write_text('{"apps": [\n{"id": "shop",')
    assert "apps.json: it is not valid JSON at line 2" in only_line(cli(*command, status=1))
    assert path.read_text() == '{"apps": [\n{"id": "shop",'


@pytest.mark.parametrize("browser", ["/no/such/browser", "/bin/false"])
def test_no_browser(cli, site, browser):
    assert "BROW_USE_BROWSER" in only_line(cli("explore", site.url, status=1, BROW_USE_BROWSER=browser))


def test_a_sign_in_that_ends_on_a_missing_page_blames_the_address(cli, site):
    form = (
        "<form method=post action=/ordres><input name=user><input type=password name=p><button>Sign in</button></form>"
    )
    done = cli("explore", site.page(form), "--username", "anna", status=1, BROW_USE_SECRET_PASSWORD="opensesame42")
    assert "/ordres, which answers with HTTP 404" in done.stderr
