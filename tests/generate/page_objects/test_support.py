"""What generated classes build on, run by Playwright's own test runners against real widget libraries."""

import json

import pytest

from brow_use.generate.page_objects.support import support_files
from brow_use.model.step import AppInfo
from tests.server.tools import test_fields as plain
from tests.server.tools import test_select_widgets as selects
from tests.server.tools import test_text_widgets as texts
from tests.support.generated import live_environment, node_tool, run_python
from tests.support.site import Answer
from tests.support.widgets import ANT_DESIGN, SAVE, bundle_tag, library_tags, saved

pytestmark = pytest.mark.slow

APP = f"{SAVE}<div id=app style=width:500px></div>"
NATIVE = """<form onchange="form = Object.fromEntries([...new FormData(this).keys()].map((name) =>
  [name, new FormData(this).getAll(name).map((value) => value.name ?? value).join()]))">
<input name=born onkeyup="if (/^\\d$/.test(value)) value = '0002-01-01'">
<input name=title><input name=day type=date><select name=size><option>S<option value=l>Large</select>
<label><input name=gift type=checkbox hidden>Gift</label><input name=note type=file>
<label><input name=teams type=checkbox value=1 checked>Red</label>
<label><input name=teams type=checkbox value=2>Blue</label>
<label><input name=speed type=radio value=1 checked>Slow</label><label><input name=speed type=radio value=2>Fast</label>
</form><div id=rich contenteditable oninput="form.rich = innerText">Old</div><input id=short maxlength=3>"""

# For each page: the values by their fields' selectors, and what the server must then receive.
FORMS = {
    "/native": (
        {"[name=born]": "2031-03-14"}
        | {"[name=title]": "Sand", "[name=day]": "2031-05-02", "[name=size]": "Large", "[name=gift]": True}
        | {"[name=note]": "note.txt", "[name=teams]": ["Blue"], "[name=speed]": "Fast", "#rich": "New"},
        {"title": "Sand", "day": "2031-05-02", "size": "l", "gift": "on", "note": "note.txt", "teams": "2"}
        | {"speed": "2", "rich": "New", "born": "2031-03-14"},
    ),
    "/mui": (
        {f"role=combobox >> nth={n}": v for n, v in enumerate(["Porto", ["Porto", "Osaka"]] * 2)},
        {"port": "Porto", "stops": ["Porto", "Osaka"], "home": "Porto", "calls": ["Porto", "Osaka"]},
    ),
    "/react-select": (
        {selects.named("Port"): "Porto", selects.named("Home"): "Osaka"}
        | {selects.named("Stops"): ["Porto", "Osaka"], selects.named("Far"): "Oslo"},
        {"port": "Porto", "home": "Osaka", "stops": ["Porto", "Osaka"], "far": "Oslo"},
    ),
    "/ant-selects": (
        {"#Plain": "Bin 30", "#Searched": "Bin 13", "#Many": ["Bin 2", "Bin 110"]},
        {"Plain": 30, "Searched": 13, "Many": [2, 110]},
    ),
    "/ant-pickers": (
        {"#From": "2031-04-09", "#To": "2031-04-20", "#Due": "2031-05-02", "#At": "2031-06-01 14:30"}
        | {"#Born": "2027-11-30", "#Count": 7},
        {"Period": ["2031-04-09", "2031-04-20"], "Due": "2031-05-02", "At": "2031-06-01 14:30"}
        | {"Born": "2027-11-30", "Count": 7},
    ),
    "/select2": ({"#size + span [role=combobox]": "Large", "#client": "Alder"}, {"size": "Large", "client": "8"}),
    "/masks": (
        {"#whole": "1250", "#german": 1234.5, "#phone": "5551234567", "#day": "2031-05-02"},
        {"whole": 1250, "german": 1234.5, "phone": "5551234567", "day": "02052031"},
    ),
    "/code": ({".CodeMirror textarea": texts.CODE}, {"code": texts.CODE}),
    "/shoelace": (
        {selects.named("Unit"): "Pallet", selects.named("Days"): ["Dienstag", "Mittwoch"], "#note input": "Gate 4"},
        {"unit": "p", "days": ["tu", "we"], "note": "Gate 4"},
    ),
}
REFUSALS = [
    ("/native", "#short", "abcdef", 'it shows "abc"'),
    ("/native", "[name=size]", "Huge", 'It has: "S", "Large"'),
    ("/react-select", selects.named("Stuck"), "Osaka", 'did not take "Osaka"'),
    ("/masks", "#whole", "12.50", "did not take"),
    ("/role-less", "#q", ["Kiwi"], 'no option "Kiwi"'),
]

OUTCOMES = """
import React from 'react'; import {createRoot} from 'react-dom/client';
import {Alert, Snackbar, TextField} from '@mui/material'; import {DataGrid} from '@mui/x-data-grid';
import {Button, Form, Input, Table, message} from 'antd';
const rows = [{id: 1, name: 'Valve', city: 'Oslo'}, {id: 2, name: 'Valve 2', city: 'Lima'}];
const columns = ['Name', 'City'].map((title) =>
  ({title, headerName: title, field: title.toLowerCase(), dataIndex: title.toLowerCase()}));
function Mui() {
  const [state, setState] = React.useState('');
  return <form noValidate onSubmit={(e) => { e.preventDefault(); setState(e.target.Name.value ? 'saved' : 'bad') }}>
    <TextField name="Name" label="Name" required error={state === 'bad'}
      helperText={state === 'bad' ? 'Name is missing' : 'Short'}/>
    <TextField label="City" helperText="Optional"/><button>Save</button>
    <Snackbar open={state === 'saved'}><Alert severity="success">Saved Pump</Alert></Snackbar>
    <div style={{height: 300}}><DataGrid rows={rows} columns={columns} checkboxSelection/></div></form>;
}
const Ant = () => <><Form onFinish={() => message.success('Saved Pump')}>
  <Form.Item name="Name" label="Name" rules={[{required: true, message: 'Name is missing'}]}><Input/></Form.Item>
  <Form.Item name="City" label="City" extra="Optional"><Input/></Form.Item>
  <Button danger htmlType="submit">Save</Button></Form>
  <Table rowKey="id" dataSource={rows} columns={columns} rowSelection={{}} scroll={{y: 200}}/></>;
createRoot(document.getElementById('app')).render(location.pathname === '/mui-form' ? <Mui/> : <Ant/>);
"""
BOOTSTRAP = """<div class="alert alert-warning" role=alert>A new version is out</div><div id=flash></div>
<form onsubmit="event.preventDefault(); missing.hidden = !!Name.value;
  flash.innerHTML = Name.value && '<div class=\\'alert alert-success\\'>Saved Pump</div>'">
<div><label for=Name>Name</label><input id=Name>
<div id=missing class=invalid-feedback hidden>Name is missing</div></div>
<div><label for=City>City</label><input id=City></div><button class=btn-danger>Save</button></form>
<table><thead><tr><td><th colspan=2>Who<th><a href=?sort>City</a> <span>▲</span></thead>
<tr><td><th>Valve<td class=error>Failed<td>Oslo<tr><td><th>Valve 2<td><td>Lima<tr><td colspan=4>No more</table>"""

# A search that asks after a pause, and a filter that loads another page. Both answer late.
LATE = """<input oninput="clearTimeout(window.pause); pause = setTimeout(async () =>
  found.textContent = await (await fetch('/late-rows')).text(), 300)">
<select onchange="location = '/late-page'"><option>All<option>Open</select><p id=found>Old</p>"""

SPECS = {
    "ts": """import { expect, test } from '@playwright/test';
import { PageObject } from './page-object';
import { setField } from './support/fields';
import { redrawn } from './support/redrawing';
import { cellOf, rowsOf } from './support/tables';
const given = GIVEN;
class Screen extends PageObject {}
test.use({ baseURL: process.env.BASE_URL, launchOptions: { executablePath: process.env.BROW_USE_BROWSER } });
for (const [path, values] of Object.entries(given.forms))
  test(`fills ${path}`, async ({ page }) => {
    await page.goto(path);
    for (const [selector, value] of Object.entries(values)) await setField(page.locator(selector), value);
    await Promise.all([page.waitForResponse('**/save'), page.evaluate('save()')]);
  });
test('refuses', async ({ page }) => {
  for (const [path, selector, value, said] of given.refusals) {
    await page.goto(path);
    await expect(setField(page.locator(selector), value), selector).rejects.toThrow(said);
  }
});
test('waits for a list', async ({ page }) => {
  await page.goto('/late');
  await redrawn(page, () => page.locator('input').fill('Pump'));
  expect(await page.locator('#found').textContent()).toBe('Searched');
  await redrawn(page, async () => void (await page.locator('select').selectOption('Open')));
  expect(page.url()).toContain('/late-page');
});
for (const path of given.outcomes)
  test(`reads ${path}`, async ({ page }) => {
    const screen = new Screen(page), rows = rowsOf(page.getByRole('table').or(page.getByRole('grid')));
    await page.goto(path);
    await expect(rows).toHaveCount(2);
    await expect(cellOf(rows, 'Valve', 'City')).toHaveText('Oslo');
    await expect(cellOf(rows, 1, 'City')).toHaveText('Lima');
    await expect(cellOf(rows, 1, `It's "gone"`).or(screen.error)).toHaveCount(0);
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(screen.errorFor('Name')).toHaveText('Name is missing');
    await expect(screen.error).toHaveText('Name is missing');
    await expect(screen.errorFor('City').or(screen.message.getByText('missing'))).toHaveCount(0);
    await page.getByRole('textbox', { name: 'Name' }).fill('Pump');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(screen.message).toHaveText('Saved Pump');
    await expect(screen.error).toBeHidden();
  });
""",
    "python": """import json, os, re
import pytest
from playwright.sync_api import Error, expect
from .page_object import PageObject
from .support.fields import set_field
from .support.redrawing import redrawn
from .support.tables import cell_of, rows_of
given, url = json.loads(r'''GIVEN'''), os.environ["BASE_URL"].rstrip("/")
@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": os.environ["BROW_USE_BROWSER"]}
@pytest.mark.parametrize("path", given["forms"])
def test_fills(page, path):
    page.goto(url + path)
    for selector, value in given["forms"][path].items():
        set_field(page.locator(selector), value)
    with page.expect_response("**/save"):
        page.evaluate("save()")
def test_refuses(page):
    for path, selector, value, said in given["refusals"]:
        page.goto(url + path)
        with pytest.raises(Error, match=re.escape(said)):
            set_field(page.locator(selector), value)
def test_waits_for_a_list(page):
    page.goto(url + "/late")
    with redrawn(page):
        page.locator("input").fill("Pump")
    assert page.locator("#found").text_content() == "Searched"
    with redrawn(page):
        page.locator("select").select_option("Open")
    assert "/late-page" in page.url
@pytest.mark.parametrize("path", given["outcomes"])
def test_reads(page, path):
    screen, rows = PageObject(page), rows_of(page.get_by_role("table"))
    page.goto(url + path)
    expect(rows).to_have_count(2)
    expect(cell_of(rows, "Valve", "City")).to_have_text("Oslo")
    expect(cell_of(rows, 1, 'It\\'s "gone"').or_(screen.error)).to_have_count(0)
    page.get_by_role("button", name="Save").click()
    expect(screen.error_for("Name")).to_have_text("Name is missing")
    expect(screen.error).to_have_text("Name is missing")
    expect(screen.error_for("City")).to_have_count(0)
    page.get_by_role("textbox", name="Name").fill("Pump")
    page.get_by_role("button", name="Save").click()
    expect(screen.message).to_have_text("Saved Pump")
""",
}


@pytest.fixture
def widgets(site):
    ant = library_tags(site, *ANT_DESIGN)
    select2 = library_tags(site, "jquery/dist/jquery.min.js", "select2/dist/js/select2.js")
    select2 += library_tags(site, "select2/dist/css/select2.css")
    mirror = library_tags(site, "codemirror/lib/codemirror.js", "codemirror/lib/codemirror.css")
    parts = (f"import '@shoelace-style/shoelace/dist/components/{n}/{n}.js';" for n in ("select", "option", "input"))
    site["/native"], site["/role-less"], site["/bootstrap"] = SAVE + NATIVE, plain.AUTOCOMPLETE, BOOTSTRAP
    site["/mui"] = site["/react-select"] = APP + bundle_tag(site, selects.REACT)
    site["/ant-selects"], site["/ant-pickers"] = APP + ant + selects.ANT_SELECTS, APP + ant + texts.ANT_PICKERS
    site["/select2"], site["/code"] = SAVE + select2 + selects.SELECT2, SAVE + mirror + texts.CODE_MIRROR
    site["/masks"] = SAVE + library_tags(site, "imask/dist/imask.min.js") + texts.MASKS
    site["/shoelace"] = SAVE + selects.SHOELACE + bundle_tag(site, "".join(parts))
    site["/mui-form"] = site["/ant-form"] = f"<div id=app></div>{bundle_tag(site, OUTCOMES)}"
    site["/ports"] = "[]"
    site["/late"], site["/late-rows"], site["/late-page"] = (
        LATE,
        Answer("Searched", delay=0.4),
        Answer("Open", delay=0.4),
    )
    site["/clients"] = Answer('{"results": [{"id": 7, "text": "Alder Mills"}, {"id": 8, "text": "Alder"}]}')
    return site


def write(folder, lang, spec, paths, refusals, outcomes):
    given = {"forms": {path: FORMS[path][0] for path in paths}, "refusals": refusals, "outcomes": outcomes}
    files = support_files(lang, AppInfo(id="app", name="App", url="/"), ())
    for name, text in (files | {spec: SPECS[lang].replace("GIVEN", json.dumps(given))}).items():
        (folder / "pages" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "pages" / name).write_text(text, "utf-8")
    (folder / "note.txt").write_text("Note")


def test_typescript_sets_each_kind_of_field_and_reads_each_library_s_outcomes(folder, widgets):
    write(folder, "ts", "widgets.spec.ts", FORMS, REFUSALS, ["/mui-form", "/ant-form", "/bootstrap"])
    node_tool(folder, "playwright", "test", "--timeout=60000", **live_environment(widgets.url, ""))
    assert saved(widgets) == [received for _, received in FORMS.values()]
    assert not widgets.hits("/early") + widgets.hits("/closed")


def test_python_does_the_same_with_the_same_script(folder, widgets):
    paths = ["/native", "/select2", "/code"]
    write(folder, "python", "test_widgets.py", paths, REFUSALS[:2], ["/bootstrap"])
    run_python(folder, "-m", "pytest", "pages", **live_environment(widgets.url, ""))
    assert saved(widgets) == [FORMS[path][1] for path in paths]
