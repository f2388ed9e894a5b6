"""Keys that only their surroundings mark, from the replies to the files of a run."""

import pytest

from tests.support.leaks import find_secret
from tests.support.tools import serving

pytestmark = pytest.mark.slow

SECRETS = {name: f"{name}4Tg7Wn2Qs9Xe5Jc8Ra" for name in ("column", "heading", "env", "curl", "path", "dsn")}
RECORD = "3f2b8c1e-9a4d-4e6b-b1c7-5d8e2f7a9c03"
PAGE = """<h1>Keys</h1><h2>Your new API key</h2><p>Copy it now.</p><code>{heading}</code>
<pre>STRIPE_SECRET={env}\ncurl -H "Authorization: Bearer {curl}" /api</pre>
<a href=/reset-password/{path}>Link</a>
<table><tr><th>Id<th>API key<tr><td>{record}<td><code>{column}</code> <button>Copy</button><tr><td>2<td>none</table>
<form method=post action=/save><label>Database <input name=db></label>
<label>Session <input name=session value=Autumn-2026-Term1></label><button id=save>Save</button></form>"""


async def test_no_shown_key_reaches_a_reply_or_a_file(site, folder, home):
    site["/"], site["/save"] = PAGE.format(record=RECORD, **SECRETS), "<h1>Saved</h1>"
    site[f"/reset-password/{SECRETS['path']}"] = "<h1>Choose a password</h1>"
    async with serving(folder, home) as bu:
        await bu.apps(action="create", url=site.url)
        await bu.start_run(command="run-instruction", intent="List the keys")
        said = [await bu.navigate(url=site.url), await bu.extract_data(format="csv")]
        assert "Autumn-2026-Term1" in said[0]
        assert RECORD in said[1]
        said += [await bu.evaluate(script="document.documentElement.outerHTML")]
        said += [await bu.navigate(url="/reset-password/***")]
        assert "Choose a password" in said[-1]
        await bu.navigate(url=site.url)
        said += [await bu.type(target="[name=db]", text=f"postgres://app:{SECRETS['dsn']}@db/app")]
        said += [await bu.click(target="#save"), await bu.record_run(), await bu.generate_page_objects()]

    assert [name for name, secret in SECRETS.items() if secret in "\n".join(said)] == []
    assert {name: found for name, secret in SECRETS.items() if (found := find_secret(folder, secret))} == {}
