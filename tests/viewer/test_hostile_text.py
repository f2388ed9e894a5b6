import re
from html import escape

from playwright.async_api import expect

from brow_use.generate.manual.writer import write_manual
from brow_use.viewer.site import entrance, write_viewer
from brow_use.workspace.paths import Workspace
from tests.support.manuals import broken_links, rendered
from tests.support.site import html

TAG = "<img src=x onerror=alert(1)>"
LINK = "[a](javascript:alert(1))|b"
END = '"]</script><script>alert(1)//'
HOSTILE = "img[src=x], [onerror], [href^=javascript], body script"


async def test_a_pages_text_stays_text_in_the_manual_and_the_viewer(page, site, cli, folder):
    tag, link, end = map(escape, (TAG, LINK, END))
    menu = f"<nav><a href=/one>{tag}</a> <a href=/two>{end}</a></nav>"
    site["/"] = html(f"{menu}<main><h1>{link}</h1></main><script>console.error('{TAG}')</script>", link)
    site["/one"] = html(
        f"{menu}<main><h1>{tag}</h1><table><tr><th>{link}<th>{end}<tr><td>{tag}<td>1</table></main>", tag
    )
    site["/two"] = html(
        f"{menu}<main><h1>{end}</h1><form method=post><label for=a>{link}</label>"
        f"<select id=a><option>{tag}<option>{end}</select><button>Save {tag}</button></form></main>",
        end,
    )
    run = cli.json("explore", site.url, "--description", f"{TAG} {LINK}")["sessionId"]
    workspace = Workspace(folder)
    manual = write_manual(workspace, run, html=True)
    write_viewer(workspace)

    assert broken_links(manual.folder) == []
    diagram = (manual.folder / "README.md").read_text("utf-8").partition("flowchart LR\n")[2].partition("```")[0]
    assert all(re.fullmatch(r'  f\d(\["[^"<>\[\]|]+"\]| --> f\d)', line) for line in diagram.splitlines())
    await page.set_content(re.sub(r'<img src="images/[^>]*>', "", "".join(map(rendered, manual.folder.glob("*.md")))))
    for shown in ("as Markdown", "as the HTML copy"):
        await expect(page.get_by_role("cell", name=LINK, exact=True).first, shown).to_be_visible()
        await expect(page.get_by_role("cell", name=f"One of: {TAG} or {END}"), shown).to_be_visible()
        await expect(page.locator(HOSTILE), shown).to_have_count(0)
        await page.goto(manual.html.as_uri())

    viewer = entrance(workspace, None).as_uri()
    for part in ("steps/2", "map/2", "skipped", "findings", "manual"):
        await page.goto(f"{viewer}#/{run}/{part}")
        await expect(page.locator("[aria-current=page]").first).to_have_attribute(
            "href", re.compile(part.split("/")[0])
        )
        await expect(page.get_by_role("main")).to_contain_text(TAG)
        await expect(page.locator(HOSTILE)).to_have_count(0)
    await page.keyboard.press("/")
    await page.keyboard.type("onerror")
    await expect(page.get_by_role("status")).to_contain_text("results")
    await expect(page.locator(HOSTILE)).to_have_count(0)
