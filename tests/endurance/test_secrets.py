"""Secrets, from the browser through every layer."""

import json
import stat

import brow_use
from tests.support.leaks import find_secret
from tests.support.portal import PASSWORD, USERNAME, Portal, leaks
from tests.support.tools import serving


def generate_all(cli):
    cli("document", "latest", "--html")
    cli("page-objects", "latest")
    cli("page-objects", "latest", "--lang", "python")
    cli("setup-project")
    cli("view", "--no-open")


def test_the_main_job_leaves_no_secret_and_nothing_for_other_users(cli, folder, home, portal):
    done = cli("map", portal.url, "--username", USERNAME, "--profile", "work", BROW_USE_SECRET_PASSWORD=PASSWORD)
    (folder / "said.txt").write_text(done.stdout + done.stderr)
    generate_all(cli)
    assert portal.site.hits("/api/me")
    assert leaks(folder) == {}
    assert find_secret(home, PASSWORD) == []
    assert find_secret(folder / "output/trace", brow_use.__path__[0]) == []
    private = [*folder.glob("output/trace/*.zip"), home / "profiles", home / "profiles/work", home / "raw"]
    assert [stat.S_IMODE(path.stat().st_mode) for path in private] == [0o600, 0o700, 0o700, 0o700]


async def test_a_password_that_is_typed_as_it_is_stays_out_of_replies_and_files(cli, folder, home, portal):
    """No variable names it, so only the field tells that it is one."""
    async with serving(folder, home) as bu:
        said = [await bu.apps(action="create", url=portal.url), await bu.start_run(command="explore-guided")]
        said += [await bu.navigate(url="/"), await bu.type(target="[name=user]", text=USERNAME)]
        said += [await bu.type(target="[name=pass]", text=PASSWORD), await bu.click(target="button")]
        said += [await bu.log_reasoning(kind="decision", text=f"Signed in with {PASSWORD}.")]
        said += [await bu.fetch(url="/api/token"), await bu.navigate(url="/mail"), await bu.get_html()]
        said += [await bu.get_accessibility_tree(), await bu.evaluate(script="e => e.value", target="input")]
        said += [await bu.logs(kind=kind, bodies=True) for kind in ("console", "network", "actions")]
        said += [await bu.record_run(), await bu.read_app_map(screen="Mail"), await bu.read_observed_edges()]
    (folder / "said.txt").write_text("\n".join(said))
    generate_all(cli)
    assert "h1 Home" in said[5]
    assert leaks(folder) == {}


def test_a_password_of_admin_damages_no_output(cli, folder, site):
    portal = Portal(site, password="admin")
    portal.add("/help", "Help", "<a href=/admin/>Site admin</a>")
    portal.add("/admin/", "Site admin", "<p>Ask an admin.</p><button type=button>Call the admin</button>")
    run = cli.json("map", portal.url, "--username", "admin", BROW_USE_SECRET_PASSWORD="admin")
    screens = json.loads((folder / run["artifacts"]["map"]).read_bytes())["screens"]
    assert (screens[-1]["heading"], screens[-1]["urlPattern"]) == ("Site admin", "/admin/")
    manual = "".join(page.read_text("utf-8") for page in (folder / run["artifacts"]["docs"]).glob("*.md"))
    code = "".join(page.read_text("utf-8") for page in (folder / "output/page").glob("*-page.ts"))
    assert "Site admin" in manual
    assert "'Call the admin'" in code
    assert "goto('/admin/')" in code
    assert [mask for mask in ("{secret:", "***") if mask in manual + code] == []
    verified = cli.json("verify", "latest", BROW_USE_SECRET_PASSWORD="admin")
    assert verified["passed"] == verified["locators"] > 0
