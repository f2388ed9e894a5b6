import pytest

from brow_use.sample_app import PASSWORD
from tests.support.generated import compile_typescript, edit, generate, live_environment, run_python, shop
from tests.support.site import Answer

pytestmark = pytest.mark.slow


def test_the_sample_apps_locators_pass_after_a_fresh_start(sample_run, sample_app, cli):
    written, before = generate(sample_run.root), sample_app.digest()
    done = cli.json("verify", "latest", "--base-url", sample_app.url, BROW_USE_SECRET_PASSWORD=PASSWORD)
    assert (done["passed"], done["locators"], done["unchecked"]) == (written.locators, written.locators, 0)
    assert sample_app.digest() == before


def serve(site, save="Save", cards=("Valve", "Pump", "Hose"), about=True):
    card = "<div class=card><b>{0}</b><p>In stock</p><button>Reserve</button></div>"
    site["/frame"] = "<label>It's `${x}` <input></label>"
    site["/about"] = "<h1>About</h1><button disabled>Contact</button>" if about else None
    site["/"] = (
        "<h1>Stock</h1><a href=/about>About</a><iframe id=tools src=/frame></iframe>"
        f"<form method=post><label>Name <input name=name></label><button>{save}</button></form>"
        f"<div>{''.join(map(card.format, cards))}</div><script>fetch('/visits', {{method: 'PUT'}})</script>"
    )


def test_a_changed_app_fails_by_file_and_line_and_fix_mends_it(folder, site, cli):
    serve(site)
    cli("explore", site.url)
    generate(folder)
    generate(folder, lang="python")
    page = folder / "output/page/stock-page.ts"
    assert "frameLocator('#tools')" in page.read_text("utf-8")
    assert "reserveButton(name: string)" in page.read_text("utf-8")
    own = (
        "  readonly mine = this.page.getByLabel('Name:', { exact: true });\n"
        "  readonly computed = this.page.getByText(String(1));\n"
        "  readonly toast = this.page.getByRole('alert'); // verify: skip\n"
    )
    edit(page, "  readonly heading", own + "  readonly heading")
    serve(site, save="Store", cards=("Seal", "Belt", "Gear"), about=False)

    done = cli.json("verify", "latest", "--fix", status=1)
    failures = {(entry["file"][-2:], entry["locator"]): entry for entry in done["failures"]}
    mended = {key for key, entry in failures.items() if entry["fixed"]}
    assert mended == {("ts", "StockPage.saveButton"), ("ts", "StockPage.mine"), ("py", "StockPage.save_button")}
    assert all(
        "HTTP 404" in failures[key]["reason"] and key[1].startswith("AboutPage") for key in failures.keys() - mended
    )
    assert done["failed"] == 4
    assert [entry["locator"] for entry in done["notChecked"]] == ["StockPage.computed", "StockPage.toast"]
    line = page.read_text("utf-8").splitlines()[failures["ts", "StockPage.saveButton"]["line"] - 1]
    assert line == "  readonly saveButton = this.page.getByRole('button', { name: 'Store', exact: true });"
    compile_typescript(folder)

    fixed = page.read_bytes()
    generate(folder)
    assert page.read_bytes() == fixed
    serve(site, save="Store")
    assert "failed" not in cli("verify", "latest").stdout
    assert site.writes == []


def test_with_no_page_objects_it_says_how_to_write_them(folder, cli):
    shop(folder)
    assert "brow-use page-objects latest" in cli("verify", "latest", status=1).stderr


def test_a_locator_that_is_counted_may_find_several(folder, site, cli):
    serve(site)
    cli("explore", site.url)
    generate(folder)
    own = (
        "  cards(): Promise<number> { return this.page.locator('.card').count(); }\n"
        "  readonly card = this.page.locator('.card');\n"
    )
    edit(folder / "output/page/stock-page.ts", "  readonly heading", own + "  readonly heading")
    [failure] = cli.json("verify", "latest", status=1)["failures"]
    assert failure["locator"] == "StockPage.card"
    assert "verify: skip" in failure["reason"]


def test_fix_takes_no_opposite_and_waits_for_a_late_element(folder, site, cli):
    page = "<h1>Stock</h1><form method=post><input aria-label=Note><button>{}</button></form><p id=o>{}</p>"
    late = "<button>Print</button>"
    site["/"] = page.format("Import", late)
    cli("explore", site.url)
    generate(folder)
    before = (folder / "output/page/stock-page.ts").read_bytes()
    site["/late"] = Answer(late, delay=6)
    script = "<script>fetch('/late').then(async (answer) => o.innerHTML = await answer.text())</script>"
    site["/"] = page.format("Export", "") + script
    [failure] = cli.json("verify", "latest", "--fix", status=1)["failures"]
    assert (failure["locator"], failure["replacement"]) == ("StockPage.importButton", None)
    assert (folder / "output/page/stock-page.ts").read_bytes() == before


def test_a_records_page_object_finds_the_value_after_a_label(folder, site, cli):
    rows = "".join(f"<tr><td><a href=/teas/{n}>Tea {n}</a><td>Green" for n in (7, 8))
    site["/"] = f"<h1>Teas</h1><table><thead><tr><th>Name<th>Kind<tbody>{rows}</table>"
    facts = "<dl><dt><b>Kind</b><dd>Green<dt>Note<dd>Price</dl><table><tr><th>Price<td>4.50</table>"
    site["/teas/7"], site["/teas/8"] = (f"<h1>Tea {n}</h1>{facts}" for n in (7, 8))
    cli("explore", site.url)
    written = generate(folder, lang="python")
    (folder / written.folder / "test_values.py").write_text(
        "from .tea_details_page import TeaDetailsPage\n\n\ndef test_values(page):\n"
        "    tea = TeaDetailsPage(page)\n    tea.goto(8)\n"
        "    assert [tea.value(name).inner_text() for name in ('Kind', 'Price')] == ['Green', '4.50']\n"
    )
    assert "1 passed" in run_python(
        folder, "-m", "pytest", written.folder, "-k", "test_values", **live_environment(site.url, "")
    )
