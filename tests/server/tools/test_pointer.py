import pytest

from tests.support.tools import ref


async def test_a_covered_element_names_its_cover(tools, show, site):
    reply = await show(
        "<button onclick=fetch('/hit')>Save</button>"
        "<div role=dialog aria-label='Cookie notice' style='position:fixed;inset:0'>We use cookies</div>"
    )
    save = ref(reply, 'button "Save"')
    expected = f'{save} (button "Save") is covered by dialog "Cookie notice". Close that first.'
    assert await tools.fails("click", target=save) == expected
    assert "Cookie notice" in await tools.fails("click", target=save, x=3, y=3)
    assert not site.hits("/hit")


async def test_a_cover_over_a_frame_is_named_too(tools, show, site):
    site["/inner"] = "<button onclick=fetch('/hit')>Save</button>"
    reply = await show("<iframe src=/inner></iframe><div style='position:fixed;inset:0'>We use cookies</div>")
    error = await tools.fails("click", target=ref(reply, 'button "Save"'))
    assert 'is covered by div "We use cookies"' in error
    assert not site.hits("/hit")


async def test_a_cover_that_appears_under_the_pointer_takes_no_click(tools, show, site):
    await show(
        "<button onclick=fetch('/hit') onmouseover='c.hidden = false'>Save</button>"
        "<div id=c hidden onclick=fetch('/hit') style='position:fixed;inset:0'>Subscribe now</div>"
    )
    assert "Subscribe now" in await tools.fails("click", target="button")
    assert not site.hits("/hit")


async def test_an_element_that_the_pointer_pushes_aside_is_clicked_once(tools, show, site):
    await show("<p style=height:300px></p><button onclick=fetch('/hit') onmouseover=\"style.marginLeft='300px'\">Save")
    await tools.click(target="button")
    assert site.hits("/hit") == ["/hit"]


async def test_disabled_and_hidden_elements_are_refused(tools, show):
    await show("<button id=a disabled>A</button><a id=b href=/x aria-disabled=true>B</a><button id=c hidden>C</button>")
    assert "is disabled" in await tools.fails("click", target="#a")
    assert "is disabled" in await tools.fails("click", target="#b")
    assert "is hidden" in await tools.fails("click", target="#c")


async def test_an_element_under_a_sticky_header_or_deep_in_a_panel_is_reached(tools, show):
    items = "".join(f"<div><button onclick=\"out.textContent='Took {n}'\">Item {n}</button></div>" for n in range(60))
    reply = await show(
        "<header id=out style='position:fixed;top:0;height:120px;width:100%;background:white'>Idle</header>"
        f"<div style='margin:900px 0;height:100px;overflow:auto'>{items}</div>"
    )
    assert "Took 55" in await tools.click(target=ref(reply, 'button "Item 55"'))
    await tools.evaluate(script="scrollTo(0, 890)")
    assert "Took 54" in await tools.click(target=ref(reply, 'button "Item 54"'))


async def test_a_click_on_a_row_avoids_the_button_in_its_middle(tools, show):
    reply = await show(
        "<table width=100%><tr onclick=\"out.textContent='Opened'\"><td width=45%>Ada<td>"
        '<button style=width:100% onclick="event.stopPropagation()">Archive</button><td width=45%>x</table><p id=out>'
    )
    assert "Opened" in await tools.click(target=ref(reply, "row"))


async def test_a_moving_element_is_clicked_where_it_comes_to_rest(tools, show):
    await show(
        "<button id=b onclick=\"this.after('Caught')\">Go</button><script>"
        "addEventListener('keydown', () => b.animate({translate: ['600px', '0px']}, 900))</script>"
    )
    await tools.press_key(key="a")
    assert "Caught" in await tools.click(target="#b")


async def test_double_right_modified_and_placed_clicks(tools, show):
    await show(
        "<div id=d style='width:200px;height:90px;border:5px solid'>Pad</div><p id=out></p><script>"
        "d.onclick = d.ondblclick = d.oncontextmenu = (e) => { e.preventDefault();"
        "out.textContent = [e.type, e.shiftKey, e.offsetX, e.offsetY].join(' ') }</script>"
    )
    assert "dblclick false" in await tools.click(target="#d", double=True)
    assert "contextmenu false" in await tools.click(target="#d", button="right")
    assert "click true 20 30" in await tools.click(target="#d", modifiers=["Shift"], x=20, y=30)
    assert "click false" in await tools.click(target="#d")
    assert "both x and y" in await tools.fails("click", target="#d", x=1)
    assert "outside" in await tools.fails("click", target="#d", x=900, y=5)


async def test_hover_opens_a_menu_whose_entry_can_then_be_clicked(tools, show, site):
    site["/tools"] = "<h1>Tools page</h1>"
    await show(
        "<style>ul {display: none} nav:hover ul {display: block}</style>"
        "<nav style=margin:200px><a href=#>More</a><ul><li><a href=/tools>Tools</a></ul></nav>"
    )
    reply = await tools.hover(target="text=More")
    assert "Tools page" in await tools.click(target=ref(reply, 'link "Tools"'))


async def test_scrolling_a_panel_shows_what_it_loads_and_says_where_it_ends(tools, show):
    reply = await show(
        "<div id=p style='height:100px;overflow:auto'><p style=height:400px>First</p></div><script>"
        "p.onscroll = () => { if (p.children.length < 2) p.append(Object.assign(document.createElement('p'),"
        "{textContent: 'Loaded later'})) }</script>"
    )
    panel = ref(reply, "panel")
    assert "Loaded later" in await tools.scroll(target=panel)
    await tools.scroll(target=panel, direction="bottom")
    assert "does not scroll any further" in await tools.scroll(target=panel, direction="down")


async def test_scrolling_the_page_sets_off_its_observers(tools, show):
    await show(
        "<p style=height:3000px>Top</p><p id=end>End</p><script>new IntersectionObserver(([e]) => {"
        "if (e.isIntersecting) end.textContent = 'More rows' }).observe(end)</script>"
    )
    assert "More rows" in await tools.scroll(direction="bottom")


async def test_drag_works_with_drag_events_and_with_the_mouse(tools, show):
    await show(
        "<p id=card draggable=true>Card</p><p id=lane style=height:80px ondragover=event.preventDefault() "
        "ondrop=\"textContent='Dropped'\">Lane</p><p id=knob>Knob</p><script>let from;"
        "knob.onmousedown = (e) => { from = e.x; onmouseup = (e) => knob.textContent = `Moved ${e.x - from}` }</script>"
    )
    assert "Dropped" in await tools.drag(target="#card", to="#lane")
    assert "Moved 40" in await tools.drag(target="#knob", dx=40)
    assert "Say where" in await tools.fails("drag", target="#knob")


@pytest.mark.parametrize(
    "hidden", ["display:none", "visibility:hidden", "opacity:0;pointer-events:none", "position:relative;left:-9999em"]
)
async def test_a_control_that_shows_on_hover_is_hovered(tools, show, site, hidden):
    await show(
        f"<style>li:not(:hover) > * {{{hidden}}}</style><h1>Files</h1>"
        "<ul><li>Report <ul><li>More <button onclick=fetch('/renamed')>Rename</button></ul></ul>"
    )
    await tools.hover(target="h1")
    await tools.click(target="button")
    assert site.hits("/renamed")


@pytest.mark.parametrize(
    ("layer", "moved"),
    [
        ("<div role=dialog aria-modal=true style='position:fixed;inset:0 0 0 80%'>{}</div>", "panel"),
        ("<div style='position:fixed;inset:0'>{}</div>", "panel"),
        ("<div role=dialog style='position:fixed;bottom:0'>{}</div>", "page"),
        ("<div role=dialog aria-modal=true style='position:fixed;inset:0'>Short</div>", "nothing"),
    ],
)
async def test_scroll_moves_an_open_dialog_and_not_the_page_behind_it(tools, show, layer, moved):
    panel = "<div id=panel style=height:100px;overflow:auto><p style=height:900px>Terms</div>"
    await show("<p style=height:3000px>Contracts</p>" + layer.format(panel))
    await tools.scroll(direction="down")
    script = "scrollY ? 'page' : window.panel?.scrollTop ? 'panel' : 'nothing'"
    assert f"moved {moved}" in await tools.evaluate(script=f"'moved ' + ({script})")
