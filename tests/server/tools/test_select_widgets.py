"""The selects of real libraries, judged by what the server receives."""

import pytest

from tests.support.site import Answer
from tests.support.tools import ref
from tests.support.widgets import ANT_DESIGN, SAVE, bundle_tag, fields, library_tags, saved

REACT = """
import React from 'react'; import {createRoot} from 'react-dom/client'; import ReactSelect from 'react-select';
import AsyncSelect from 'react-select/async';
import {Autocomplete, Dialog, MenuItem, TextField} from '@mui/material';
const ports = ['Oslo', 'Osaka', 'Porto', 'Porto Alegre'], options = ports.map((label) => ({label, value: label}));
const keep = (name, read) => (...args) => { window.form[name] = read(...args) };
const labelled = (label) => (props) => <TextField {...props} label={label}/>;
const found = (text) => fetch('/ports').then(() => options.filter(({label}) => label.includes(text)));
const Mui = () => <>
  <Autocomplete options={ports} onChange={keep('port', (_, x) => x)} renderInput={labelled('Port')}/>
  <Autocomplete multiple options={ports} defaultValue={['Oslo', 'Porto']} onChange={keep('stops', (_, x) => x)}
    renderInput={labelled('Stops')}/>
  <TextField select fullWidth label="Home" defaultValue="Oslo" onChange={keep('home', (e) => e.target.value)}>
    {ports.map((port) => <MenuItem value={port}>{port}</MenuItem>)}</TextField>
  <TextField select fullWidth label="Calls" defaultValue={['Oslo', 'Porto']} SelectProps={{multiple: true}}
    onChange={keep('calls', (e) => e.target.value)}>
    {ports.map((port) => <MenuItem value={port}>{port}</MenuItem>)}</TextField>
  <button onClick={() => window.save()}>Send</button></>;
const Selects = () => <>
  <ReactSelect aria-label="Port" options={options} onChange={keep('port', (x) => x.value)}/>
  <ReactSelect aria-label="Home" isSearchable={false} options={options} onChange={keep('home', (x) => x.value)}/>
  <ReactSelect aria-label="Stops" isMulti options={options} defaultValue={[options[0], options[2]]}
    onChange={keep('stops', (all) => all.map((x) => x.value))}/>
  <AsyncSelect aria-label="Far" loadOptions={found} onChange={keep('far', (x) => x.value)}/>
  <ReactSelect aria-label="Stuck" options={options} value={options[0]}/></>;
createRoot(document.getElementById('app')).render(
  location.pathname === '/mui' ? <Dialog open fullWidth onClose={() => fetch('/closed')}><Mui/></Dialog> : <Selects/>);
"""

ANT_SELECTS = """<script>
const e = React.createElement, {Form, Select} = antd;
const options = Array.from({length: 120}, (_, n) => ({value: n, label: `Bin ${n}`}));
const item = (name, props) => e(Form.Item, {name, label: name}, e(Select, {options, ...props}));
ReactDOM.createRoot(app).render(e(Form, {onValuesChange: (_, all) => form = all, initialValues: {Many: [1, 2]}},
  item('Plain'), item('Searched', {showSearch: true}), item('Many', {mode: 'multiple', optionFilterProp: 'label'})));
</script>"""

SELECT2 = """
<select id=size style=width:200px><option>Small<option>Large</select>
<select id=client style=width:200px></select>
<script>
$(size).select2();
$(client).select2({minimumInputLength: 2, ajax: {url: '/clients', delay: 100, dataType: 'json'}});
$('select').on('change', (event) => { form[event.target.id] = event.target.value });
</script>"""

SHOELACE = """<link rel=stylesheet href=/lib/@shoelace-style/shoelace/cdn/themes/light.css>
<form oninput="window.form = {unit: unit.value, days: days.value, note: note.value}">
<sl-select id=unit label=Unit><sl-option value=b>Box</sl-option><sl-option value=p>Pallet</sl-option></sl-select>
<sl-select id=days label=Days multiple value="mo tu"><sl-option value=mo>Montag</sl-option>
  <sl-option value=tu>Dienstag</sl-option><sl-option value=we>Mittwoch</sl-option></sl-select>
<sl-input id=note label=Note></sl-input></form>"""


@pytest.fixture
def show_react(show, site):
    site["/ports"] = "[]"
    return lambda path: show(f"{SAVE}<div id=app style=width:400px></div>{bundle_tag(site, REACT)}", path)


def named(label):
    return f'role=combobox[name="{label}"]'


async def test_mui_selects_in_a_dialog_hold_exactly_what_was_asked(tools, show_react, site):
    await show_react("/mui")
    values = {
        named("Port"): "Porto",
        "role=combobox >> nth=1": ["Porto", "Osaka"],
        "role=combobox >> nth=2": "Osaka",
        "role=combobox >> nth=3": ["Porto", "Osaka"],
    }
    reply = await tools.fill_form(fields=fields(values), submit="text=Send")
    assert saved(site) == [{"port": "Porto", "stops": ["Porto", "Osaka"], "home": "Osaka", "calls": ["Porto", "Osaka"]}]
    assert "unconfirmed" not in reply
    error = await tools.fails("fill_form", fields=fields({named("Port"): "Lima"}), submit="text=Send")
    assert 'has no option "Lima"' in error
    assert len(saved(site)) == 1
    assert not site.hits("/closed")


async def test_react_select_searchable_plain_multiple_and_async(tools, show_react, site):
    await show_react("/")
    values = {named("Port"): "Porto", named("Home"): "Osaka", named("Stops"): ["Porto", "Osaka"], named("Far"): "Oslo"}
    reply = await tools.fill_form(fields=fields(values), submit="#save")
    assert saved(site) == [{"port": "Porto", "home": "Osaka", "stops": ["Porto", "Osaka"], "far": "Oslo"}]
    assert "unconfirmed" not in reply
    assert 'did not keep "Osaka"' in await tools.fails("select", target=named("Stuck"), value="Osaka")
    assert 'still holds "Porto"' in await tools.fails("fill_form", fields=fields({named("Port"): ""}), submit="#save")
    await tools.fill_form(fields=fields({named("Stops"): []}), submit="#save")
    assert [form["stops"] for form in saved(site)[1:]] == [[]]


async def test_text_that_a_combobox_would_drop_is_chosen_or_stops_the_next_click(tools, show_react, site):
    await show_react("/")
    assert "No option is chosen yet" in await tools.type(target=named("Port"), text="Osaka")
    await tools.click(target="#save")
    await tools.type(target=named("Port"), text="Os")
    assert "did not keep what was typed" in await tools.fails("click", target="#save")
    await tools.click(target=ref(await tools.type(target=named("Port"), text="Os"), 'option "Oslo"'))
    await tools.click(target="#save")
    assert saved(site) == [{"port": "Osaka"}, {"port": "Oslo"}]


async def test_a_choice_made_by_fill_form_is_replayed_as_a_choice(tools, show_react):
    await show_react("/")
    await tools.fill_form(fields=fields({named("Port"): "Osaka"}))
    assert "select" in (await tools.logs(kind="actions")).splitlines()[-2].lower()


async def test_ant_design_virtual_lists(tools, show, site):
    await show(f"{SAVE}<div id=app style=width:500px></div>{library_tags(site, *ANT_DESIGN)}{ANT_SELECTS}")
    values = {"#Plain": "Bin 70", "#Searched": "Bin 33", "#Many": ["Bin 2", "Bin 110"]}
    reply = await tools.fill_form(fields=fields(values), submit="#save")
    assert saved(site) == [{"Plain": 70, "Searched": 33, "Many": [2, 110]}]
    assert "unconfirmed" not in reply
    assert "and 105 more" in await tools.fails("select", target="#Plain", value="Bin 500")


async def test_select2_through_its_widget_and_through_the_select_that_it_hides(tools, show, site):
    tags = library_tags(site, "jquery/dist/jquery.min.js", "select2/dist/js/select2.js", "select2/dist/css/select2.css")
    site["/clients"] = Answer('{"results": [{"id": 7, "text": "Alder Mills"}, {"id": 8, "text": "Alder"}]}')
    await show(SAVE + tags + SELECT2)
    values = {"#size + span [role=combobox]": "Large", "#client": "Alder"}
    assert "unconfirmed" not in await tools.fill_form(fields=fields(values), submit="#save")
    await tools.fill_form(fields=fields({"#size": "Small", "#client + span": "Alder Mills"}), submit="#save")
    assert saved(site) == [{"size": "Large", "client": "8"}, {"size": "Small", "client": "7"}]


async def test_shoelace_web_components(tools, show, site):
    library_tags(site)
    parts = "".join(
        f"import '@shoelace-style/shoelace/dist/components/{n}/{n}.js';" for n in ("select", "option", "input")
    )
    page = await show(SAVE + SHOELACE + bundle_tag(site, parts))
    values = {ref(page, 'combobox "Unit"'): "Pallet", "#days": ["Dienstag", "Mittwoch"], "#note": "Gate 4"}
    reply = await tools.fill_form(fields=fields(values), submit="#save")
    assert saved(site) == [{"unit": "p", "days": ["tu", "we"], "note": "Gate 4"}]
    assert "unconfirmed" not in reply
