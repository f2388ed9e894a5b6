"""A generated project reaches an app as brow-use did, and fills a form that is spread over tabs."""

import base64
import json

import pyotp
import pytest

from brow_use.generate.project.setup import set_up_project
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from tests.support.generated import contents, generate, live_environment, node_tool, run_python, shop
from tests.support.site import Answer, Site, redirect

KEY = "JBSWY3DPEHPK3PXPJBSWY3DP"
SECRETS = {"PASSWORD": "plum-tree-41", "TOTP": KEY, "GATE": "gate-0f9a77c1", "BASIC": "fence-post-93"}
LOGIN = """<h1>Sign in</h1><form method=post action=/login><label>Username <input name=user></label>
<label>Password <input type=password name=password></label><button>Sign in</button></form>"""
CODE = """<form method=post action=/code><label>Code <input name=code autocomplete=one-time-code></label>
<button>Verify</button></form>"""
TABS = """<h1>Add user</h1><img src=/logo><form method=post action=/save><div role=tablist>
<button type=button role=tab aria-selected=true onclick=show(0)>Account</button>
<button type=button role=tab aria-selected=false onclick=show(1)>Roles</button></div>
<div role=tabpanel><label>Name <input name=name></label><label>Email <input name=email></label></div>
<div role=tabpanel hidden><label><input type=checkbox name=groups value=1 checked>Editors</label>
<label><input type=checkbox name=groups value=2>Moderators</label><label>Note <input name=note></label></div>
<button>Create</button></form><script>function show(n) {
  document.querySelectorAll('[role=tab]').forEach((tab, at) => tab.ariaSelected = at === n);
  document.querySelectorAll('[role=tabpanel]').forEach((panel, at) => panel.hidden = at !== n) }</script>"""
SPEC = """import { expect } from '@playwright/test';
import { test } from '../output/page/fixtures';
import { NAME } from '../output/page/FILE';
test('adds', async ({ page }) => {
  const form = new NAME(page);
  await form.goto();
  await form.fill({ groups: ['Moderators'] });
  await page.getByRole('tab', { name: 'Account' }).evaluate((tab) => tab.append(' (1 error)'));
  await form.fill({ name: 'Erika', note: 'New' });
  await form.create();
  await expect(form.message).toHaveText('Created');
  expect(await page.evaluate(() => [navigator.language, innerWidth])).toEqual(['de-DE', 900]);
});"""


@pytest.fixture
def elsewhere():
    with Site() as started:
        yield started


@pytest.fixture
def gated(site, elsewhere):
    """Serves the app behind a header and basic auth, and then a password and a one-time code."""
    basic = "Basic " + base64.b64encode(f"staging:{SECRETS['BASIC']}".encode()).decode()

    def answer(request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        if headers.get("authorization") != basic:
            return Answer("", 401, headers={"WWW-Authenticate": "Basic"})
        if headers.get("x-gate") != f"Key {SECRETS['GATE']}":
            return Answer("No entry", 403)
        if request.path == "/login":
            return redirect("/code") if request.method == "POST" else LOGIN
        if request.path == "/code":
            is_right = pyotp.TOTP(KEY).verify(request.body.decode().removeprefix("code="), valid_window=1)
            return redirect("/", **{"Set-Cookie": "in=1"}) if is_right else CODE
        if "in=1" not in headers.get("cookie", ""):
            return redirect("/login")
        saved = "<p role=status>Created</p>"
        return {"/": TABS, "/save": saved, "/logo": redirect(f"{elsewhere.url}/logo")}.get(request.path)

    site.fallback = answer
    return site


@pytest.mark.slow
def test_both_languages_pass_the_gates_and_send_no_secret_elsewhere(folder, cli, gated, elsewhere):
    secrets = {f"BROW_USE_SECRET_{name}": value for name, value in SECRETS.items()}
    browser = {"locale": "de-DE", "viewport": {"width": 900, "height": 700}, "headers": {"X-Gate": "Key {secret:GATE}"}}
    browser["basicAuth"] = {"username": "staging", "password": "{secret:BASIC}"}
    Apps(Workspace(folder)).create(gated.url, "Gated", {"browser": browser})
    cli("explore", gated.url, "--username", "anna", **secrets)
    cli("page-objects", "latest", "--lang", "python")
    [form] = [entry for entry in cli.json("page-objects", "latest")["classes"] if "Login" not in entry["class"]]
    cli("setup-project")
    spec = SPEC.replace("NAME", form["class"]).replace("FILE", form["file"].removesuffix(".ts"))
    (folder / "tests/add.spec.ts").write_text(spec)
    code = b"".join(text for path, text in contents(folder).items() if path.suffix in (".ts", ".py"))
    assert not [value for value in SECRETS.values() if value.encode() in code]
    environment = live_environment(gated.url, "") | secrets
    node_tool(folder, "tsc")
    assert "4 passed" in node_tool(folder, "playwright", "test", **environment)
    assert [r.body for r in gated.received if r.path == "/save"] == [b"name=Erika&email=&groups=2&note=New"]
    assert "2 passed" in run_python(folder, "-m", "pytest", "output/page_py", **environment)
    sent = json.dumps([request.headers for request in elsewhere.received]).lower()
    assert elsewhere.received and "x-gate" not in sent and "authorization" not in sent


def test_a_proxy_s_password_is_only_ever_a_variable(folder):
    run = shop(folder)
    Apps(Workspace(folder)).create(run.app.url, "Made", {"browser": {"proxy": "http://ops:hunter22@127.0.0.1:3128"}})
    notes = [*generate(folder).notes, *generate(folder, lang="python").notes, *set_up_project(Workspace(folder)).notes]
    assert notes == ["The tests need BROW_USE_SECRET_PROXY_PASSWORD to reach the app."] * 3
    for name in ("playwright.config.ts", "output/page/fixtures.ts", "output/page_py/conftest.py"):
        code = (folder / name).read_text("utf-8").replace('"', "'")
        assert "'http://127.0.0.1:3128'" in code and "secret('PROXY_PASSWORD')" in code and "hunter22" not in code
