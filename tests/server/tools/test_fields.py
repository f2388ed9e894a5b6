import re

from tests.support.tools import ref
from tests.support.widgets import fields

CUSTOM_SELECT = """
<div id=box role=combobox aria-label=City tabindex=0 aria-expanded=false>Choose</div>
<div id=list role=listbox hidden style='height:100px;overflow:auto;position:relative'></div>
<script>
  const draw = () => {
    const first = Math.floor(list.scrollTop / 20);
    list.innerHTML = '<div style=height:600px></div>' + [0, 1, 2, 3, 4, 5].map((n) => first + n).filter((n) => n < 30)
      .map((n) => `<div role=option style='position:absolute;height:20px;top:${n * 20}px'>City ${n}</div>`).join('');
  };
  box.onclick = () => { list.hidden = false; box.ariaExpanded = true; draw() };
  list.onscroll = draw;
  list.onclick = (e) => { box.textContent = e.target.textContent; list.hidden = true; box.ariaExpanded = false };
</script>"""

AUTOCOMPLETE = """
<input id=q aria-label=Fruit role=combobox><ul id=list role=listbox></ul><p id=out></p>
<script>
  let timer;
  q.onkeyup = () => { clearTimeout(timer); timer = setTimeout(() => list.innerHTML = ['Pear', 'Peach', 'Plum']
    .filter((f) => f.startsWith(q.value)).map((f) => `<li role=option>${f}`).join(''), 100) };
  list.onclick = (e) => { out.textContent = 'Chose ' + (q.value = e.target.textContent); list.innerHTML = '' };
</script>"""


async def test_typing_replaces_the_text_and_can_submit(tools, show, site):
    site["/find"] = "<h1>Results</h1>"
    await show("<form action=/find><input name=q aria-label=Find value=old></form>")
    assert '="né 漢字 🙂"' in await tools.type(target="input", text="né 漢字 🙂")
    assert re.search(r'textbox "Find" @e\d+$', await tools.type(target="input", text=""), re.MULTILINE)
    assert "Results" in await tools.type(target="input", text="new", submit=True)
    assert site.hits("/find") == ["/find?q=new"]


async def test_fields_that_take_no_text_are_refused(tools, show):
    await show("<input id=a readonly><input id=b disabled><input id=c type=checkbox><select id=d></select><p id=e>x")
    for target, why in [("#a", "read-only"), ("#b", "disabled"), ("#c", "Use click"), ("#d", "Use select")]:
        assert why in await tools.fails("type", target=target, text="x")
    assert "does not take text" in await tools.fails("type", target="#e", text="x")


async def test_a_typed_value_is_read_back(tools, show):
    await show(
        "<input id=short maxlength=3><input id=deaf oninput=\"value=''\"><input id=n type=number>"
        "<input id=signs oninput=\"value=value.replace(/[^0-9]/g, '')\">"
        "<input id=late oninput=\"clearTimeout(window.t); t = setTimeout(() => value = 'reset', 50)\">"
    )
    assert 'it now holds "abc"' in await tools.fails("type", target="#short", text="abcdef")
    assert "did not take" in await tools.fails("type", target="#deaf", text="abc")
    assert "takes a number" in await tools.fails("type", target="#n", text="many")
    assert 'it now holds "125"' in await tools.fails("type", target="#signs", text="-12.5")
    assert 'it now holds "reset"' in await tools.fails("type", target="#late", text="abc")


async def test_a_masked_field_gets_real_keys(tools, show):
    await show(
        "<input id=phone><script>let digits = ''; phone.onkeydown = (e) => { e.preventDefault();"
        "if (/^\\d$/.test(e.key)) digits += e.key;"
        "phone.value = `(${digits.slice(0, 3)}) ${digits.slice(3)}` }</script>"
    )
    assert 'holds "(555) 1234"' in await tools.type(target="#phone", text="5551234")


async def test_a_code_is_typed_across_its_boxes(tools, show):
    await show("<input maxlength=1 oninput=value&&nextSibling?.focus()>" * 3)
    reply = await tools.type(target="input >> nth=0", text="427")
    assert "the rest went to the fields after it" in reply
    assert '="7"' in reply


async def test_dates_ranges_and_sliders(tools, show):
    await show(
        "<input id=d type=date><input id=r type=range max=10>"
        "<div id=s role=slider tabindex=0 aria-valuenow=3 style=height:9px "
        "onkeydown=\"ariaValueNow = Math.min(6, +ariaValueNow + (event.key == 'ArrowRight' ? 1 : -1))\"></div>"
    )
    assert '="2026-03-31"' in await tools.type(target="#d", text="2026-03-31")
    assert "a value like 2026-03-31" in await tools.fails("type", target="#d", text="31 March")
    assert '="7"' in await tools.type(target="#r", text="7")
    assert "within its range" in await tools.fails("type", target="#r", text="70")
    assert '="5"' in await tools.type(target="#s", text="5")
    assert "stopped at 6" in await tools.fails("type", target="#s", text="9")


async def test_rich_text_in_the_page_and_in_a_frame(tools, show):
    reply = await show(
        "<div contenteditable aria-label=Note><p>Old <b>text</b></p></div>"
        "<iframe srcdoc='<body contenteditable aria-label=Letter>Dear</body>'></iframe>"
    )
    assert '="One\\nTwo"' in await tools.type(target=ref(reply, 'textbox "Note"'), text="One\nTwo")
    assert '="Hello"' in await tools.type(target=ref(reply, 'textbox "Letter"'), text="Hello")


async def test_a_native_select_takes_a_label_a_value_or_several(tools, show):
    await show(
        "<select id=one><option>Small<option value=m>Medium<option disabled>Large</select>"
        "<select id=stubborn onchange=selectedIndex=0><option>Old<option>New</select>"
        "<select id=many multiple><option>A<option>B<option>C</select>"
    )
    assert '="Medium"' in await tools.select(target="#one", value="m")
    assert '="Small"' in await tools.select(target="#one", value="small")
    assert (await tools.select(target="#many", value=["C", "A"])).endswith("</page>")
    assert '="A, C"' in await tools.snapshot()
    assert 'then changed it to "Old"' in await tools.fails("select", target="#stubborn", value="New")
    assert 'It has: "Small", "Medium", "Large"' in await tools.fails("select", target="#one", value="Huge")
    assert "is disabled" in await tools.fails("select", target="#one", value="Large")
    assert "takes one choice" in await tools.fails("select", target="#one", value=["Small", "Medium"])


async def test_a_custom_select_is_opened_and_its_virtual_list_scrolled(tools, show):
    await show(CUSTOM_SELECT)
    assert "City 17" in await tools.select(target="#box", value="City 17")


async def test_a_custom_select_that_opens_at_its_end_finds_an_option_above(tools, show):
    await show(CUSTOM_SELECT + "<script>box.addEventListener('click', () => list.scrollTop = 250)</script>")
    assert "City 2" in await tools.select(target="#box", value="City 2")


async def test_an_autocomplete_shows_its_options_and_takes_a_choice(tools, show):
    await show(AUTOCOMPLETE)
    assert "Chose Pear" in await tools.click(target=ref(await tools.type(target="#q", text="Pe"), 'option "Pear"'))
    assert "Chose Plum" in await tools.select(target="#q", value="Plum")
    assert 'no option "Kiwi". It has: "Pear", "Peach", "Plum"' in await tools.fails("select", target="#q", value="Kiwi")


async def test_fill_form_fills_each_kind_and_submits(tools, show, site):
    site["/save"] = "<h1>Saved</h1>"
    await show(
        "<form method=post action=/save><input name=a><select name=b><option>x<option>y</select>"
        "<label><input type=checkbox name=c hidden> Styled</label><input type=checkbox name=d checked>"
        "<input type=radio name=e value=1><input type=radio name=e value=2><button>Save</button></form>"
    )
    values = {"[name=a]": "true", "[name=b]": "y", "[name=c]": True, "[name=d]": False, "[value='2']": True}
    fields = [{"target": target, "value": value} for target, value in values.items()]
    assert "Saved" in await tools.fill_form(fields=fields, submit="button")
    assert [request.body for request in site.received if request.method == "POST"] == [b"a=true&b=y&c=on&e=2"]


async def test_fill_form_says_how_far_it_got_and_does_not_submit(tools, show, site):
    await show("<form method=post><input id=a><input id=b type=checkbox onclick='return false'><button>Save</button>")
    fields = [{"target": "#a", "value": 12}, {"target": "#b", "value": True}]
    error = await tools.fails("fill_form", fields=fields, submit="button")
    assert error.startswith("Filled 1 of 2 fields, and did not submit.")
    assert "still not checked" in error
    assert not site.writes


async def test_a_form_that_the_browser_holds_back_says_why(tools, show):
    await show("<form><label>Mail <input type=email value=nobody></label><button>Save</button></form>")
    reply = await tools.click(target="button")
    assert "invalid" in reply
    assert "missing an '@'" in reply


async def test_keys_and_chords(tools, show):
    await show("<input id=a value=abcdef><input id=b aria-label=Next>")
    await tools.press_key(key="End", target="#a")
    assert '="abcd"' in await tools.press_key(key="backspace", repeat=2)
    await tools.press_key(key="ctrl+a")
    assert '="+"' in await tools.press_key(key="+")
    assert "is not a key" in await tools.fails("press_key", key="Control+Banana")
    assert '="+x"' in await tools.press_key(key="x")


async def test_fill_form_stops_when_a_later_field_resets_an_earlier_one(tools, show, site):
    await show(
        "<form method=post><p id=box><input name=city></p><input type=checkbox id=gift><select id=size><option>S"
        "<option>L</select><select id=land onchange='reset_()'><option>A<option>B<option>C<option>D</select>"
        "<button>Save</button></form><script>reset_ = () => setTimeout(() => ({B: () => box.innerHTML = "
        "'<input name=city>', C: () => gift.checked = false, D: () => size.value = 'S'})[land.value](), 100)</script>"
    )
    for target, value, land in [("[name=city]", "Kiel", "B"), ("#gift", True, "C"), ("#size", "L", "D")]:
        error = await tools.fails("fill_form", fields=fields({target: value, "#land": land}), submit="button")
        assert error.startswith("Filled 2 of 2 fields, and did not submit.")
        assert "a later field changed it" in error
    assert not site.writes


async def test_a_value_counts_once_the_focus_has_left(tools, show, site):
    await show(
        '<form method=post><input id=a onblur="value=\'old\'"><input id=b onblur="ariaInvalid=true">'
        "<input id=c onblur=value=value.toUpperCase()><input id=d type=password onblur=value=value.slice(3)>"
        "<button>Save</button></form>"
    )
    assert 'it now holds "old"' in await tools.fails("type", target="#a", text="new")
    assert "as invalid" in await tools.fails("fill_form", fields=fields({"#b": "x"}), submit="button")
    assert 'holds "AB"' in await tools.type(target="#c", text="ab")
    assert '="ABc"' in await tools.press_key(key="c")
    error = await tools.fails("type", target="#d", text="correct-horse")
    assert "10 characters instead of 13" in error
    assert "horse" not in error
    assert not site.writes


async def test_an_inline_editor_and_a_tag_box_keep_the_focus_for_enter(tools, show):
    await show(
        "<button onclick='cell.hidden = false; cell.focus()'>Edit</button><p id=out></p>"
        "<input id=cell hidden onblur=hidden=true onkeydown=\"if (event.key == 'Enter') out.append('Saved ' + value)\">"
        "<input id=tag onblur=\"value=''\" onkeydown=\"if (event.key == 'Enter') out.append('Tagged ' + value)\">"
    )
    await tools.click(target="button")
    await tools.type(target="#cell", text="12")
    assert "Saved 12" in await tools.press_key(key="Enter")
    assert "Tagged red" in await tools.type(target="#tag", text="red", submit=True)


async def test_a_search_term_that_is_no_option_is_submitted_as_typed(tools, show, site):
    await show(f"<form action=/find>{AUTOCOMPLETE.replace('id=q', 'id=q name=q')}<button>Go</button></form>")
    await tools.type(target="#q", text="Pe", submit=True)
    await tools.navigate(url=site.url)
    assert "unconfirmed" in await tools.fill_form(fields=fields({"#q": "Pea"}), submit="button")
    assert site.hits("/find") == ["/find?q=Pe", "/find?q=Pea"]


async def test_an_autocomplete_with_no_roles_must_set_its_hidden_input(tools, show, site):
    await show(
        "<form method=post><div><input id=q><input type=hidden name=id></div><button>Save</button></form>"
        "<ul id=list style='position:absolute;top:20px;background:#fff;width:150px;height:60px;padding:0' hidden></ul>"
        "<script>q.oninput = () => { list.hidden = false; list.innerHTML = '<li value=7>Alder<li value=8>Birch' };"
        "list.onclick = ({target}) => { q.value = target.innerText; q.nextSibling.value = target.value;"
        "list.hidden = true }; q.onblur = () => setTimeout(() => list.hidden = true, 200)</script>"
    )
    assert 'has no option "Elm"' in await tools.fails("fill_form", fields=fields({"#q": "Elm"}), submit="button")
    await tools.fill_form(fields=fields({"#q": "Birch"}), submit="button")
    assert [request.body for request in site.received if request.method == "POST"] == [b"id=8"]


async def test_a_question_that_a_choice_brings_up_stays_open(tools, show):
    await show(
        CUSTOM_SELECT + "<dialog id=ask style=margin:0;width:90%;height:200px>Move it?<button>Yes</button></dialog>"
        "<script>list.addEventListener('click', () => ask.showModal())</script>"
    )
    assert "Move it?" in await tools.select(target="#box", value="City 2")


async def test_a_date_is_typed_into_its_segments(tools, show):
    segment = "<span role=spinbutton contenteditable aria-valuemax={} onfocus=innerText='' style=padding:9px></span>"
    await show(f"<div role=group>{'.'.join(segment.format(most) for most in (31, 12, 9999))}</div>")
    await tools.fill_form(fields=fields({"role=group": "2031-05-02"}))
    assert "02.05.2031" in await tools.evaluate(script="document.body.firstChild.innerText")


async def test_a_cut_list_of_options_gives_its_true_count(tools, show):
    assert "1488 more]" in await show(f"<select>{''.join(f'<option>N{n}' for n in range(1500))}</select>")
    assert '"N1499"]' in await tools.snapshot(target="select", maxChars=0)


async def test_a_field_may_open_a_dialog_or_leave_the_page_when_it_changes(tools, show, site):
    site["/next"] = "<h1>Sorted</h1>"
    await show("<input onchange=alert('Checked')><select onchange=\"location = '/next'\"><option>A<option>B</select>")
    assert "unconfirmed" in await tools.fill_form(fields=fields({"input": "x"}))
    await tools.handle_dialog(accept=True)
    assert "Sorted" in await tools.fill_form(fields=fields({"select": "B"}))


async def test_a_select_of_commands_may_go_back_to_its_prompt_but_not_in_fill_form(tools, show, site):
    await show("<select onchange=\"fetch('/' + value); value = ''\"><option value=''>Move to<option>Inbox</select>")
    assert "unconfirmed" in await tools.select(target="select", value="Inbox")
    assert site.hits("/Inbox")
    assert 'now holds "Move to"' in await tools.fails("fill_form", fields=fields({"select": "Inbox"}))
