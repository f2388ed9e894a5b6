"""One app that carries secrets in many places, from the replies to the files that get committed."""

import json

import pytest
from websockets.asyncio.server import serve

from brow_use.model.errors import UsageError
from brow_use.workspace.apps import Apps
from brow_use.workspace.paths import Workspace
from tests.support.leaks import find_secret
from tests.support.site import Answer, html
from tests.support.tools import serving

pytestmark = pytest.mark.slow

SECRETS = {
    "cookie": "9fK2xQ7mZp4Lw8Rt3Vb6Ny1Hc5",
    "labelled": "lbl4Tg7Wn2Qs9Xe5Jc8Ra",
    "textarea": "txt6Hd1Pv8Ky3Bm7Zf2Lo",
    "hidden": "hid3Mc9Ux5Ae1Gq6Ws4Ni",
    "stored": "sto8Rb2Yj6Df4Lh9Ck1Tp",
    "embedded": "emb5Vn7Ez3Oa8Sg2Ix6Qu",
    "shown": "shw2Kf6Tb9Ld4Xo7Py3Ge",
    "typed": "key_8vN27RqTzkXEbmhuC5wfy3ga",
    "short": "zq81",
    "password": "moonlight",
}
RECORD = "cus_7Hn3Kq9Wd2Xs"
PAGE = """<h1>Mailer</h1><a href="/orders?s=%(cookie)s">Orders</a> <a href=/customers/RECORD>RECORD</a>
<label>Access token <input readonly value=%(labelled)s></label><textarea id=clientSecret>%(textarea)s</textarea>
<form method=post action=/save><input type=hidden name=session_id value=%(hidden)s>
<label>API key <input name=f1></label><label>Client secret <input name=f2></label><button>Save</button></form>
<dl><dt>Webhook secret<dd><code>%(shown)s</code></dl>
<div id=app data-page="{&quot;apiToken&quot;:&quot;%(embedded)s&quot;}"></div>
<script>localStorage.setItem("auth", JSON.stringify({refresh_token: "%(stored)s"}))</script>"""
SEND = """(async () => {
  const password = document.querySelector("[type=password]").value, socket = new WebSocket("%s");
  await (await fetch("/rpc?p=" + password, { method: "POST", headers: { "X-P": password }, body: password })).text();
  await new Promise((done) => socket.readyState ? done() : (socket.onopen = done));
  socket.send('42["enter","' + password + '"]');
  await new Promise((done) => (socket.onmessage = done));
  socket.close();
  return [password];
})()"""


async def echo(socket):
    async for message in socket:
        await socket.send(message)


async def test_no_secret_reaches_a_reply_or_a_file_and_the_playbook_still_replays(site, folder, home, cli):
    page = html((PAGE % SECRETS).replace("RECORD", RECORD))
    site["/"] = Answer(page, headers={"Set-Cookie": f"app={SECRETS['cookie']}; HttpOnly"})
    site["/orders"] = Answer(html("<h1>Orders</h1>"), headers={"Set-Cookie": f"ws={RECORD}; HttpOnly"})
    site["/save"], site["/rpc"], site["/login"] = "<h1>Saved</h1>", "", "<input type=password>"
    async with serving(folder, home) as bu, serve(echo, "127.0.0.1", 0) as sockets:
        await bu.apps(action="create", url=site.url)
        await bu.start_run(command="run-instruction", intent=f"Set {SECRETS['typed']} as the key")
        said = [await bu.navigate(url=site.url), await bu.snapshot(urls=True)]
        await bu.navigate(url="/orders?s=***")
        assert site.hits("/orders") == [f"/orders?s={SECRETS['cookie']}"]
        await bu.navigate(url=site.url)
        said += [await bu.type(target="[name=f1]", text=SECRETS["typed"])]
        said += [await bu.type(target="[name=f2]", text=SECRETS["short"])]
        said += [await bu.snapshot(urls=True), await bu.get_accessibility_tree(), await bu.get_html()]
        assert f"/customers/{RECORD}" in said[-3]
        said += [await bu.click(target="button"), await bu.record_run()]

        await bu.start_run(command="explore-guided")
        await bu.navigate(url=site.url)
        for script in (
            "JSON.parse(localStorage.auth)['refresh' + '_' + 'tok' + 'en']",
            "Object.values(JSON.parse(app.dataset.page))",
            "[...document.querySelectorAll('input, textarea')].map((field) => field.value)",
            "document.documentElement.outerHTML",
        ):
            said.append(await bu.evaluate(script=script))
        assert "theme=***" in await bu.evaluate(script="(document.cookie = 'theme=dark') && document.cookie")
        await bu.navigate(url="/login")
        await bu.type(target="input", text=SECRETS["password"])
        said.append(await bu.evaluate(script=SEND % f"ws://127.0.0.1:{sockets.sockets[0].getsockname()[1]}/"))
        said += [await bu.logs(kind=kind, bodies=True) for kind in ("network", "websocket", "actions")]
        said += [await bu.record_run(), await bu.generate_page_objects()]

    assert [name for name, secret in SECRETS.items() if secret in "\n".join(said)] == []
    assert {name: found for name, secret in SECRETS.items() if (found := find_secret(folder, secret))} == {}
    assert all(RECORD in path.read_text() for path in folder.glob("output/exploration/*/map.json"))
    assert not [path for path in folder.glob("output/page/*.ts") if "***" in path.read_text()]
    [playbook] = folder.glob("output/playbook/*.yaml")
    cli("replay", playbook, BROW_USE_SECRET_API_KEY="new-key-1", BROW_USE_SECRET_CLIENT_SECRET="new-secret-2")
    assert [r.body for r in site.received if r.path == "/save"][-1].endswith(b"f1=new-key-1&f2=new-secret-2")


def test_an_app_that_keeps_its_session_in_every_link_is_explored_and_the_token_is_not_kept(site, folder, cli):
    token = SECRETS["hidden"]
    links = "".join(f"<a href='/{name}?user_token={token}'>{name}</a> " for name in ("orders", "stock"))
    body = f"<nav>{links}</nav><input type=hidden name=user_token value={token}>"
    site.fallback = lambda r: f"{body}<h1>At {r.path}</h1>" if r.query.get("user_token") == token else None
    summary = cli.json("map", f"{site.url}/?user_token={token}")
    found = json.loads((folder / "output/exploration" / summary["sessionId"] / "map.json").read_text())
    assert len(found["screens"]) == 3
    assert find_secret(folder, token) == []


@pytest.mark.parametrize(
    ("path", "headers"), [("/?token=" + SECRETS["hidden"], {}), ("/", {"Authorization": "Bearer " + SECRETS["stored"]})]
)
def test_apps_json_takes_a_secret_by_its_name_only(folder, path, headers):
    apps = Apps(Workspace(folder))
    with pytest.raises(UsageError, match=r"\{secret:NAME\}"):
        apps.create("http://a.test" + path, settings={"browser": {"headers": headers}})
    apps.create("http://a.test/?token={secret:T}", settings={"browser": {"headers": {"X-Api-Key": "{secret:K}"}}})
