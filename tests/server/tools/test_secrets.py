from urllib.parse import parse_qs

import pytest

from tests.support.site import Answer, html

PASSWORD = "tr0ub4dor&3-horse"
LOGIN = "<form method=post action=/in><label>Password <input type=password name=pw></label><button>Go</button></form>"


@pytest.fixture
async def app(tools, site):
    await tools.apps(action="create", url=site.url)


async def everything(tools):
    """All that the tools can tell about the page."""
    replies = [await tools.snapshot(urls=True), await tools.get_accessibility_tree(), await tools.get_html()]
    replies += [await tools.logs(kind=kind, bodies=True) for kind in ("console", "network", "actions")]
    return "\n".join([*replies, await tools.tabs(), await tools.page_fingerprint()])


async def test_a_secret_reaches_the_app_and_no_reply(tools, show, site, app):
    site["/in"] = lambda request: f"<p>You sent {request.body.decode()}</p>"
    await show(LOGIN + "<script>oninput = (e) => console.log('typed', e.target.value)</script>")
    said = await tools.type(target="input", text="{secret:PASSWORD}") + await everything(tools)
    said += await tools.evaluate(script="e => [e.value, btoa(e.value)]", target="input")
    said += await tools.click(target="button") + await everything(tools)
    assert parse_qs(site.received[-1].body.decode()) == {"pw": [PASSWORD]}
    assert "You sent pw={secret:PASSWORD}" in said
    assert "ub4dor" not in said
    assert "dHIwdWI0" not in said


async def test_a_secret_is_typed_on_the_apps_origins_only(tools, show, site):
    site["/inner"] = LOGIN
    await show(f"<input id=own><iframe src={site.other_url}/inner></iframe>")
    assert "there is none" in await tools.fails("type", target="#own", text="{secret:PASSWORD}")
    await tools.apps(action="create", url=site.url)
    assert "is not one" in await tools.fails("type", target="[name=pw]", text="{secret:PASSWORD}")
    assert "is not one" in await tools.fails("navigate", url=site.other_url + "/?p={secret:PASSWORD}")
    assert "is not one" in await tools.fails("fetch", url=site.other_url, headers={"a": "{secret:PASSWORD}"})
    assert "BROW_USE_SECRET_OTHER" in await tools.fails("type", target="#own", text="{secret:OTHER}")
    assert not site.hits("/?p")


async def test_a_weak_password_is_masked_in_its_field_and_nowhere_else(tools, show, app):
    await show(LOGIN + "<a href=/admin/>admin</a>")
    assert '="***"' in await tools.type(target="input", text="{secret:WEAK}")
    assert "→ /admin/" in await tools.snapshot(urls=True)
    tree = await tools.get_accessibility_tree()
    assert '- textbox "Password": "***"' in tree
    assert '- link "admin"' in tree
    assert "admin" not in await tools.evaluate(script="e => e.value", target="input")


async def test_a_weak_secret_in_a_plain_field_is_masked_there(tools, show, app):
    await show("<input aria-label=PIN>")
    assert "admin" not in await tools.type(target="input", text="{secret:WEAK}") + await everything(tools)


async def test_a_password_that_the_page_came_with_stays_masked_when_shown(tools, show):
    said = await show("<input id=p type=password value=prefilled-9x7q><button onclick=\"p.type='text'\">Show</button>")
    said += await tools.click(target="button") + await everything(tools)
    assert "9x7q" not in said


async def test_cookies_and_auth_headers_are_masked(tools, site):
    site["/"] = Answer(
        html(
            "x<script>console.log(document.cookie);"
            "fetch('/api', {headers: {Authorization: 'Bearer b3arer-Zq81x'}})</script>"
        ),
        headers={"Set-Cookie": "sessionid=c00kie-Hk29vv"},
    )
    site["/api"] = lambda request: Answer(f"{request.headers.get('cookie')} {request.headers.get('authorization')}")
    said = await tools.navigate(url=site.url) + await everything(tools)
    said += await tools.evaluate(script="document.cookie") + await tools.fetch(url="/api")
    assert "authorization: ***" in said
    assert "Hk29vv" not in said
    assert "Zq81x" not in said
