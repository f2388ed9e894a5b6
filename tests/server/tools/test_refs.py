import re

from tests.support.tools import ref


async def test_a_ref_stays_while_the_page_changes_around_it(tools, show):
    first = await show("<button onclick=\"this.before(document.createElement('input'))\">Add</button>")
    add = ref(first, 'button "Add"')
    await tools.click(target=add)
    await tools.click(target=add)
    assert ref(await tools.snapshot(), 'button "Add"') == add


async def test_a_ref_is_never_given_to_another_element(tools, show, site):
    replies = [await show("<button>One</button>"), await tools.navigate(url="reload")]
    replies.append(await tools.tabs(action="new", url=site.url))
    refs = [ref(reply, 'button "One"') for reply in replies]
    assert len(set(refs)) == 3
    for old in refs[:2]:
        assert "Take a new snapshot" in await tools.fails("click", target=old)


async def test_a_ref_whose_element_is_gone_is_refused(tools, show):
    button = ref(await show("<button onclick=this.replaceWith(this.cloneNode(true))>Once</button>"), 'button "Once"')
    await tools.click(target=button)
    error = await tools.fails("click", target=button)
    assert error == f'{button} (button "Once") is gone from the page. Take a new snapshot.'


async def test_a_ref_whose_element_was_renamed_is_refused(tools, show):
    button = ref(await show("<button onclick=\"textContent='Unfollow'\">Follow</button>"), 'button "Follow"')
    assert ref(await tools.click(target=button), 'button "Unfollow"') != button
    assert "now shows something else" in await tools.fails("click", target=button)


async def test_the_button_of_a_recycled_row_is_refused(tools, show, site):
    reply = await show(
        "<table><tr><td>Ada<td><button onclick=fetch('/hit')>Edit</button>"
        "<tr><td>Bob<td><button onclick=fetch('/hit')>Edit</button></table>"
    )
    await tools.evaluate(script="document.querySelector('td').textContent = 'Cy'")
    assert "now shows something else" in await tools.fails("click", target=ref(reply, 'button "Edit"'))
    assert not site.hits("/hit")
    await tools.click(target=ref(reply, 'button "Edit"', 1))
    assert site.hits("/hit")


async def test_a_row_keeps_its_refs_while_a_cell_of_it_changes(tools, show):
    row = "<tr><td>{}<td>0<td><button onclick=parentNode.previousSibling.textContent++>More</button>"
    more = ref(await show(f"<table>{row.format('Ada')}{row.format('Bob')}</table>"), 'button "More"')
    await tools.click(target=more)
    assert f'Ada | 2 | button "More" {more}' in await tools.click(target=more)


async def test_an_ambiguous_selector_lists_its_matches(tools, show, site):
    row = "<li>{0} <button onclick=fetch('/{0}')>Edit</button>"
    await show(f"<ul>{row.format('Ada')}{row.format('Bob')}</ul>")
    error = await tools.fails("click", target="text=Edit")
    assert "matches 2 elements" in error
    await tools.click(target=re.search(r"(@e\d+).*Bob", error)[1])
    assert site.hits("/Bob")
    assert not site.hits("/Ada")


async def test_bad_targets_say_what_is_wrong(tools, show):
    await show("<button>Go</button>")
    assert "Nothing matches #absent" in await tools.fails("click", target="#absent")
    assert "neither a ref nor a Playwright selector" in await tools.fails("click", target="a[[")
    assert "empty" in await tools.fails("click", target=" ")
    assert "not on this page" in await tools.fails("click", target="@e99999999")
