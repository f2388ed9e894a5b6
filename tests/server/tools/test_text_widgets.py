"""The date pickers, masks and code editors of real libraries, judged by what the server receives."""

import pytest

from tests.support.tools import ref
from tests.support.widgets import ANT_DESIGN, SAVE, fields, library_tags, saved

ANT_PICKERS = """<script>
const e = React.createElement, {Form, DatePicker, InputNumber} = antd;
const item = (name, widget, props) => e(Form.Item, {name, label: name}, e(widget, props));
const plain = (value) => value?.format?.('YYYY-MM-DD HH:mm').replace(' 00:00', '') ?? value?.map?.(plain) ?? value;
const keep = (changed) => Object.entries(changed).forEach(([name, value]) => form[name] = plain(value));
ReactDOM.createRoot(app).render(e(Form,
  {onValuesChange: keep, onFinish: () => fetch('/early'), initialValues: {Due: dayjs('2030-01-21')}},
  item('Period', DatePicker.RangePicker, {id: {start: 'From', end: 'To'}}),
  item('Due', DatePicker, {format: 'DD.MM.YYYY', disabledDate: (day) => day.year() > 2040}),
  item('At', DatePicker, {showTime: true, format: 'YYYY-MM-DD HH:mm'}),
  item('Born', DatePicker, {inputReadOnly: true, defaultPickerValue: dayjs('2030-01-01')}),
  item('Count', InputNumber, {max: 100}), e('button', null, 'Finish')));
</script>"""

MASKS = """<input id=whole><input id=german><input id=phone><input id=day placeholder=TT.MM.JJJJ><script>
const masks = [
  IMask(whole, {mask: Number, scale: 0, min: 0, thousandsSeparator: ','}),
  IMask(german, {mask: Number, scale: 2, thousandsSeparator: '.', radix: ',',
    mapToRadix: [], padFractionalZeros: true}),
  IMask(phone, {mask: '+1 (000) 000-0000', lazy: false}), IMask(day, {mask: '00.00.0000'})];
masks.forEach((mask) => mask.on('accept', () => form[mask.el.input.id] = mask.typedValue));
</script>"""

CODE = (
    "def rule(x):\n    if (x):\n        return {'a': [1, 2]}\n\n" + "".join(f"step({n})\n" for n in range(80)) + "end"
)
CODE_MIRROR = """<textarea id=source>limit: 10</textarea><script>
CodeMirror.fromTextArea(source, {lineNumbers: true, screenReaderLabel: 'Rules'})
  .on('change', (editor) => form.code = editor.getValue())</script>"""
MONACO = """<div id=source style=height:200px></div><script>
require.config({paths: {vs: '/lib/monaco-editor/min/vs'}});
require(['vs/editor/editor.main'], () => {
  const editor = monaco.editor.create(source, {value: 'limit: 10', language: 'python', ariaLabel: 'Rules'});
  editor.onDidChangeModelContent(() => form.code = editor.getValue());
})</script>"""


@pytest.fixture
async def pickers(show, site):
    await show(f"{SAVE}<div id=app style=width:500px></div>{library_tags(site, *ANT_DESIGN)}{ANT_PICKERS}")


async def test_ant_design_pickers_are_committed_and_closed(tools, pickers, site):
    values = {
        "#From": "2031-04-09",
        "#To": "2031-04-20",
        "#Due": "2031-05-02",
        "#At": "2031-06-01 14:30",
        "#Count": "7",
    }
    await tools.fill_form(fields=fields(values), submit="#save")
    period = ["2031-04-09", "2031-04-20"]
    assert saved(site) == [{"Period": period, "Due": "2031-05-02", "At": "2031-06-01 14:30", "Count": 7}]
    assert not site.hits("/early")


async def test_a_date_that_cannot_be_typed_is_picked_from_the_calendar(tools, pickers, site):
    await tools.fill_form(fields=fields({"#Born": "2027-11-30"}), submit="#save")
    assert saved(site) == [{"Born": "2027-11-30"}]


async def test_type_commits_a_date_and_a_range(tools, pickers, site):
    await tools.type(target="#Due", text="02.05.2031")
    await tools.type(target="#To", text="2031-04-20")
    await tools.type(target="#From", text="2031-04-09")
    await tools.click(target="#save")
    assert saved(site) == [{"Due": "2031-05-02", "Period": ["2031-04-09", "2031-04-20"]}]


async def test_what_a_picker_drops_or_clamps_when_it_is_left_fails(tools, pickers, site):
    assert 'holds "100"' in await tools.fails("type", target="#Count", text="500", submit=True)
    assert 'holds "21.01.2030"' in await tools.fails("type", target="#Due", text="01.01.2050")
    assert "did not submit" in await tools.fails("fill_form", fields=fields({"#From": "2031-04-09"}), submit="#save")
    assert not saved(site)
    assert not site.hits("/early")


async def test_a_mask_may_format_a_value_but_not_change_it(tools, show, site):
    await show(SAVE + library_tags(site, "imask/dist/imask.min.js") + MASKS)
    for target, value in [("#whole", "12.50"), ("#whole", "-40"), ("#whole", "1.250"), ("#phone", "55512")]:
        assert "did not take" in await tools.fails("fill_form", fields=fields({target: value}), submit="#save")
    values = {"#whole": "1250", "#german": "1234.5", "#phone": "5551234567", "#day": "2031-05-02"}
    await tools.fill_form(fields=fields(values), submit="#save")
    assert saved(site) == [{"whole": 1250, "german": 1234.5, "phone": "5551234567", "day": "02052031"}]


@pytest.mark.parametrize(
    ("files", "body"),
    [
        pytest.param(("codemirror/lib/codemirror.js", "codemirror/lib/codemirror.css"), CODE_MIRROR, id="codemirror"),
        pytest.param(("monaco-editor/min/vs/loader.js",), MONACO, id="monaco"),
    ],
)
async def test_a_code_editor_gets_the_exact_text(tools, show, site, files, body):
    await show(SAVE + library_tags(site, *files) + body)
    await tools.wait_for(text="limit")
    await tools.fill_form(fields=fields({ref(await tools.snapshot(), 'textbox "Rules"'): CODE}), submit="#save")
    await tools.type(target="#source", text="short(")
    await tools.click(target="#save")
    await tools.fill_form(fields=fields({"#source": ""}), submit="#save")
    assert saved(site) == [{"code": CODE}, {"code": "short("}, {"code": ""}]


async def test_the_text_of_a_code_editor_is_no_button(tools, show, site):
    await show(SAVE + library_tags(site, "codemirror/lib/codemirror.js", "codemirror/lib/codemirror.css") + CODE_MIRROR)
    snapshot = await tools.snapshot()
    assert 'textbox "Rules"' in snapshot
    assert "limit: 10" in snapshot
    assert "clickable" not in snapshot


async def test_a_read_only_code_editor_fails(tools, show, site):
    tags = library_tags(site, "codemirror/lib/codemirror.js", "codemirror/lib/codemirror.css")
    await show(SAVE + tags + CODE_MIRROR.replace("lineNumbers", "readOnly"))
    assert "is read-only" in await tools.fails("type", target="#source", text="limit: 25")
