"""Replaying, from the shell and as a tool."""

import csv
import json
from urllib.parse import parse_qsl, unquote

import pytest

from brow_use.sample_app import PASSWORD, USERNAME
from tests.playbook.test_reading import FIND
from tests.support.leaks import find_secret
from tests.support.site import Answer

HOSTILE = """a"b' >> css=#other \\ ] /../?x=1&y=#z {other} $&"""


def data(value, status=200, **headers):
    return Answer(json.dumps(value), status, "application/json", headers)


@pytest.fixture
def play(tools, site):
    async def played(text, fails=False, **arguments):
        (tools.cwd / "p.yaml").write_text(f"base_url: {site.url}\n{text}", "utf-8")
        return await (
            tools.fails("replay", playbook="p.yaml", **arguments)
            if fails
            else tools.replay(playbook="p.yaml", **arguments)
        )

    return played


@pytest.mark.slow
def test_a_playbook_in_the_format_of_brow_runs_from_the_shell(cli, folder, sample_app):
    (folder / "p.yaml").write_text(FIND + "  - {action: extract, format: csv}\n")
    arguments = ("replay", "p.yaml", "--base-url", sample_app.url, "--var", "query=crane", "--username", USERNAME)
    done = json.loads(cli(*arguments, "--json", BROW_USE_SECRET_PASSWORD=PASSWORD).stdout)
    sites = done["outputs"]["sites"]
    assert done["ok"]
    assert len(sites) > 1
    asked = str(sample_app.requests)
    assert all(f"/api/sites/{site['id']}" in asked for site in sites)
    rows = list(csv.DictReader((folder / done["results"][0]).read_text("utf-8-sig").splitlines()))
    assert rows
    assert all("crane" in row["Name"].lower() for row in rows)
    assert find_secret(folder, PASSWORD) == []


def test_the_shell_may_destroy_and_a_failure_names_its_step_line_and_picture(cli, folder, site):
    site["/gone"] = data({})
    site["/"] = "<button onclick=\"fetch('/gone', {method: 'DELETE'})\">Delete</button>"
    (folder / "p.yaml").write_text(f"""base_url: {site.url}
steps:
  - {{action: navigate, url: /}}
  - {{action: click, selector: text=Delete}}
  - {{action: assert, selector: text=Done, timeout: 50}}
  - {{action: fetch, url: /never}}
""")
    said = cli("replay", "p.yaml", status=1).stdout
    assert "Step 3 (assert, line 5) failed: Waited 0.05 s in vain for text=Done to be visible.\n" in said
    assert (folder / said.partition("Screenshot: ")[2].strip()).read_bytes().startswith(b"\xff\xd8")
    assert (site.writes, site.hits("/never")) == ([("DELETE", "/gone")], [])
    assert cli.json("runs")["runs"][0]["status"] == "failed"


def test_a_step_names_each_of_its_downloads(cli, folder, site):
    site["/"] = """<button onclick="for (const link of document.links) link.click()">Get</button>
<a href="data:,a" download=a.txt>A</a> <a href="data:,b" download=b.txt>B</a>"""
    steps = "[{action: navigate, url: /}, {action: click, selector: button}]"
    (folder / "p.yaml").write_text(f"base_url: {site.url}\nsteps: {steps}")
    remark = cli.json("replay", "p.yaml")["steps"][1]["remark"]
    assert sorted(remark.split(", ")) == [f"downloaded output/downloads/{name}.txt" for name in "ab"]


def test_nothing_runs_where_a_later_step_is_wrong(cli, folder, site):
    (folder / "p.yaml").write_text(f"steps:\n- {{action: fetch, url: '{site.url}'}}\n- {{action: fetch, url: '{{x}}'}}")
    assert "p.yaml, line 3: there is no variable `x`" in cli("replay", "p.yaml", status=2).stderr
    assert "no playbook" in cli("replay", "missing.yaml", status=1).stderr
    assert site.received == []


async def test_the_tool_destroys_nothing_and_sends_no_secret_elsewhere(play, tools, site):
    assert "Refused: DELETE" in await play("steps: [{action: fetch, url: /a/1, method: DELETE}]", fails=True)
    await tools.apps(action="create", url=site.other_url)
    assert "is not one" in await play("steps: [{action: fetch, url: '/?k={secret:PASSWORD}'}]", fails=True)
    assert site.received == []


async def test_statuses_cookies_and_going_on_after_a_failure(play, site):
    site["/in"] = data({"ids": [1, 2]}, **{"Set-Cookie": "replayed=yes"})
    site["/item/2"] = site["/bare"] = Answer("plain")
    said = await play(
        """stop_on_failure: false
steps:
  - {action: fetch, url: /in, output: all}
  - {action: for_each, var: id, items: "all[ids]", steps: [{action: fetch, url: "/item/{id}", output: item}]}
  - {action: fetch, url: /item/1, expect_status: 404}
  - {action: fetch, url: /item/2, expect_status: 404}
  - {action: fetch, url: "/bare?said={item}", auth: none}
  - {action: fetch, url: "/{all[nope]}"}
""",
        fails=True,
    )
    failures = [line for line in said.splitlines() if line.startswith("Step")]
    assert [line.partition(" failed: ")[0] for line in failures] == [
        "Step 2.1 (fetch, line 5), item 1 of 2,",
        "Step 4 (fetch, line 7)",
        "Step 6 (fetch, line 9)",
    ]
    assert "answered with HTTP 200, not 404" in failures[1]
    assert "there is no [nope]" in failures[2]
    sent = {request.target: "replayed" in request.headers.get("cookie", "") for request in site.received}
    assert (sent["/item/2"], sent["/bare?said=plain"]) == (True, False)


async def test_a_variable_stays_a_value_in_an_address_a_body_and_a_selector(play, site):
    site.fallback = lambda _: data({})
    escaped = HOSTILE.replace("&", "&amp;").replace('"', "&quot;")
    site["/"] = f"""<ul onclick="fetch('/pressed/' + event.target.className)"><li><b id=other class=wrong>a</b>
      <li><button class=right id="x-{escaped}" title="{escaped}">{escaped}</button></ul>"""
    selectors = [
        'role=button[name="{v}"]',
        "text={v}",
        "text='{v}'",
        "button[title='{v}']",
        "#x-{v}",
        'button:has-text("{v}")',
        "//button[@title='{v}']",
        r'li >> internal:has="internal:text=\"{v}\"s" >> button',
    ]
    clicks = "".join(f"  - {{action: click, selector: {json.dumps(selector)}}}\n" for selector in selectors)
    await play(
        """steps:
  - {action: fetch, url: "/a/{v}?q={v}&end=1"}
  - {action: fetch, url: /b, method: POST, body: '{"q": "{v}", "all": {v}}'}
  - {action: fetch, url: /c, method: POST, body: "q={v}&end=1"}
  - {action: navigate, url: /}
"""
        + clicks,
        vars={"v": HOSTILE},
    )
    first, second, third = site.received[:3]
    assert (unquote(first.path), first.path.count("/"), first.query) == (f"/a/{HOSTILE}", 2, {"q": HOSTILE, "end": "1"})
    assert json.loads(second.body) == {"q": HOSTILE, "all": HOSTILE}
    assert dict(parse_qsl(third.body.decode())) == {"q": HOSTILE, "end": "1"}
    assert site.hits("/pressed") == ["/pressed/right"] * len(selectors)


async def test_a_value_from_the_app_cannot_name_a_secret_or_climb_the_path(play, tools, site):
    await tools.apps(action="create", url=site.url)
    site["/a"] = data({"name": "{secret:PASSWORD}", "id": "..", "no": None})
    first = "steps:\n- {action: fetch, url: /a, output: a}\n"
    assert "names a secret" in await play(first + "- {action: fetch, url: /b, headers: {x: '{a[name]}'}}", fails=True)
    assert "would change the URL's path" in await play(first + "- {action: fetch, url: '/b/{a[id]}/c'}", fails=True)
    assert "would change the URL's path" in await play(first + "- {action: fetch, url: '/b/{a[no]}'}", fails=True)
    assert site.hits("/") == ["/a"] * 3


async def test_a_page_limit_excuses_no_failed_page(play, site):
    site["/"] = lambda r: Answer(status=500) if r.query else "<table><tr><th>A<tr><td>1</table><a href=?p=2>Next</a>"
    steps = "steps: [{action: navigate, url: /}, {action: extract, max_pages: %d}]"
    assert "2 steps done" in await play(steps % 1)
    assert "Only 1 records were saved. Page 2 answered with HTTP 500" in await play(steps % 2, fails=True)


@pytest.mark.slow
async def test_an_instruction_leaves_the_essential_steps_and_they_replay_with_other_values(tools, sample_app):
    await tools.apps(action="create", url=sample_app.url)
    await tools.start_run(command="run-instruction", intent="Export the machines")
    await tools.navigate(url=sample_app.url)
    await tools.fill_form(
        fields=[{"target": "[name=username]", "value": USERNAME}, {"target": "[type=password]", "value": PASSWORD}],
        submit="button",
    )
    await tools.navigate(url="/operators")
    await tools.navigate(url="/machines")
    await tools.click(target="tbody a >> nth=0")
    await tools.navigate(url="back")
    await tools.type(target="#q", text="crnae")
    await tools.type(target="#q", text="crane", submit=True)
    await tools.extract_data(format="csv", columns=["Name"])
    await tools.record_run()

    text = (tools.cwd / "output/playbook/export-the-machines.yaml").read_text()
    assert [line.split()[-1] for line in text.splitlines() if "action:" in line] == ["sign_in", "fill", "extract"]
    assert "selector: 'role=searchbox[name=\"Search machines\"]'" in text
    assert "  query: crane\n" in text
    assert PASSWORD not in text
    assert "Playbook export-the-machines (vars: username, query)" in await tools.start_run(command="run-instruction")
    await tools.record_run()
    await tools.navigate(url="/logout")
    said = await tools.replay(playbook="export-the-machines", vars={"query": "loader"})
    head, *names = (tools.cwd / said.partition("Result: ")[2]).read_text("utf-8-sig").splitlines()
    assert head == "Name"
    assert len(names) > 1
    assert all("loader" in name.lower() for name in names)


EVERYTHING = """<script>const tell = (what) => fetch("/did/" + what);</script>
<select aria-label=Size onchange="tell(this.value)"><option>S<option>L</select>
<input type=checkbox aria-label=Gift onchange="tell('gift')"><input type=file aria-label=File onchange="tell('file')">
<input aria-label=Code onkeydown="event.key == 'ArrowUp' && tell('up')">
<button ondblclick="tell('double')">Twice</button><button onclick="tell(prompt('Name?'))">Ask</button>
<p><b onmouseenter="tell('hover')">Help</b></p><a href=/other target=_blank>Other</a>
<table><tr><th>Name<th><tr><td>Ada<td><button onclick="tell('ada')">Open</button>
<tr><td>Alan<td><button onclick="tell('alan')">Open</button></table><iframe src=/frame></iframe>"""


async def test_each_kind_of_action_is_recorded_and_replayed(tools, site):
    site["/other"] = site["/frame"] = "<button onclick=\"fetch('/did' + location.pathname)\">Inside</button>"
    site.fallback = lambda _: data({})
    (tools.cwd / "a.txt").write_text("a")
    await tools.navigate(url=site.page(EVERYTHING))
    await tools.select(target="select", value="L")
    await tools.fill_form(fields=[{"target": "[type=checkbox]", "value": True}])
    await tools.upload(target="[type=file]", paths=["a.txt"])
    await tools.press_key(key="ArrowUp", target="[aria-label=Code]", repeat=2)
    await tools.click(target="text=Twice", double=True)
    await tools.click(target="text=Ask")
    await tools.handle_dialog(accept=True, text="Bo")
    await tools.hover(target="b")
    await tools.click(target="text=Open >> nth=1")
    await tools.click(target="text=Inside")
    await tools.evaluate(script="tell('script')")
    await tools.fetch(url="/did/fetch", method="POST", body="{id}")
    await tools.wait_for(text="Help")
    await tools.click(target="text=Other")
    await tools.tabs(action="select", id=int((await tools.tabs()).splitlines()[-2].split(":")[0].strip(" *")))
    await tools.click(target="text=Inside")
    await tools.tabs(action="close")
    recorded = site.hits("/did")
    assert "@e" not in await tools.write_playbook(name="all")
    site.received.clear()
    await tools.replay(playbook="all")
    await tools.tabs(action="close")
    assert len(recorded) == 13
    assert site.hits("/did") == recorded


async def test_write_playbook_checks_its_content_and_keeps_what_is_there(tools):
    assert "nothing to repeat" in await tools.fails("write_playbook", name="a")
    assert "line 1: there is no action `x`" in await tools.fails(
        "write_playbook", name="a", content="steps: [action: x]"
    )
    await tools.write_playbook(name="a", content="steps: [{action: wait, ms: 1}]")
    assert "exists" in await tools.fails("write_playbook", name="a", content="steps: [{action: wait, ms: 2}]")
    assert "cannot be a playbook's name" in await tools.fails("write_playbook", name="../a", content="steps: []")
    assert "outside the workspace" in await tools.fails("replay", playbook="../../p.yaml")
    assert "The workspace has: a." in await tools.fails("replay", playbook="b")
