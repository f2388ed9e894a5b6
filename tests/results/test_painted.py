"""Cells and headers are what a person sees."""

import json

import pytest

from tests.support.site import Answer

HIDERS = [
    "position: relative; left: -9999em",
    "opacity: 0",
    "visibility: hidden",
    "position: absolute; clip: rect(0 0 0 0)",
    "position: absolute; clip-path: inset(50%)",
    "display: inline-block; width: 1px; height: 1px; overflow: hidden",
]


@pytest.mark.parametrize("hider", HIDERS)
async def test_hover_actions_and_words_for_screen_readers_are_left_out(extract, tools, site, hider):
    rows = "".join(
        f"<tr><td>Article {n}<div class=away><a href=/edit/{n}>Edit</a> | <a href=/trash/{n}>Trash</a></div>"
        f"<td>{n}<span class=away> comments</span>"
        for n in (1, 2)
    )
    head = "<tr><th><button>Title<svg aria-label=unsorted></svg><span class=away>Sort</span></button><th>Comments"
    await tools.navigate(url=site.page(f"<style>tr:not(:hover) .away {{ {hider} }}</style><table>{head}{rows}</table>"))
    await tools.hover(target="text=Article 1")
    assert "<page>\nTitle | Comments\nArticle 1 | 1\nArticle 2 | 2\n</page>" in await tools.extract_data()


async def test_a_name_that_is_a_button_is_kept_and_a_command_is_not(extract):
    rows = "".join(
        f"<tr><td><button>{name}</button><div>{name}@example.test</div>"
        f"<td><span>{name[0]}</span> <button>{name}</button> <button>Ändern</button>"
        for name in ("Ada", "Bo")
    )
    records, _ = await extract(f"<table><tr><th><a href=?sort>Member</a> 1-2 of 2<th>Invited by{rows}</table>")
    assert records[0] == {"Member": "Ada\nAda@example.test", "Invited by": "A Ada"}


async def test_every_note_under_a_record_is_kept(extract):
    notes = "<tr><td colspan=2>Back door<tr><td colspan=2>Call first"
    records, _ = await extract(f"<table><tr><th>Order<th>Sum<tr><td>A<td>1{notes}<tr><td>B<td>2</table>")
    assert [record["Details"] for record in records] == ["Back door\nCall first", ""]


async def test_a_column_that_a_narrow_screen_folds_is_read_and_a_hidden_one_is_offered(extract):
    page = """<style>.wide { display: none } @media (min-width: 2000px) { .wide { display: table-cell } }</style>
      <table><tr><th>Name<th class=wide>City<th hidden>Key<tr><td>Ada<td class=wide>Oslo<td hidden>7</table>"""
    records, reply = await extract(page)
    assert records == [{"Name": "Ada", "City": "Oslo"}]
    assert 'hides these columns, and `columns` can ask for them: "Key"' in reply
    assert (await extract(page, columns=["Key"]))[0] == [{"Key": "7"}]


PEOPLE = [["Ada", "", "Oslo"], ["Bo", "555 01", "Rome"], ["", "555 02", "Lima"], ["Cy", "555 03", ""]]
HEAD = "<div>Name</div><div>Phone</div><div>City</div>"


def cells(person, *, omit=False):
    return "".join(
        f"<div style='grid-column: {n}'>{text}</div>" for n, text in enumerate(person, 1) if text or not omit
    )


def lines(**options):
    return "".join(f"<div class=line>{cells(person, **options)}</div>" for person in PEOPLE)


COLUMNS = "display: grid; grid-template-columns: 200px 200px 200px"
PLAIN_GRIDS = {
    "flex rows": f"""<style>.line {{ display: flex }} .line > * {{ flex: 1 }}</style>
      <div><div class=line style="font-weight: bold">{HEAD}</div>{lines()}</div>""",
    "inline blocks under a header apart": f"""<style>.line > * {{ display: inline-block; width: 30% }}</style>
      <div><div class=line>{HEAD}</div></div><div><div>{lines()}</div></div>""",
    "cells that are left out": f"""<style>.line, .head {{ {COLUMNS} }}</style>
      <div><div class=head>{HEAD}</div>{lines(omit=True)}</div>""",
    "rows with no box": f"""<style>.line {{ display: contents }}</style>
      <div style="{COLUMNS}"><div class=line style="color: gray">{HEAD}</div>{lines()}</div>""",
    "no rows at all": f"""<div style="{COLUMNS}">{HEAD.replace("<div>", "<div class=th>")}
      {"".join(map(cells, PEOPLE))}</div>""",
}


@pytest.mark.parametrize("grid", PLAIN_GRIDS)
async def test_in_a_grid_of_plain_elements_an_empty_cell_shifts_nothing(extract, tools, grid):
    records, reply = await extract(f"<h1>People</h1>{PLAIN_GRIDS[grid]}")
    assert records == [dict(zip(("Name", "Phone", "City"), person, strict=True)) for person in PEOPLE]
    assert "guesses" not in reply
    assert (
        "Name | Phone | City\nAda |  | Oslo\nBo | 555 01 | Rome\n| 555 02 | Lima\nCy | 555 03\n"
        in await tools.snapshot()
    )


async def test_without_a_header_an_empty_cell_shifts_nothing_and_no_record_is_taken_for_one(extract):
    records, reply = await extract(f"<style>.line {{ {COLUMNS} }}</style><div>{lines()}</div>")
    assert [list(record.values()) for record in records] == PEOPLE
    assert 'their names are guesses: "Title", "Field 2", "Field 3"' in reply


async def test_a_line_of_a_list_is_split_by_its_markup(extract, site):
    line = "<li>(<a href=/history/{0}>history</a>) \u200e<a href=/wiki/{0}>Page {0}</a> \u200e[{0}12 bytes]"
    records, _ = await extract(f"<ol>{''.join(map(line.format, (1, 2, 3)))}</ol>")
    assert records[0] == {"Title": "Page 1", "Size": "112 bytes", "Title URL": f"{site.url}/wiki/1"}


async def test_a_card_is_named_by_what_it_shows_and_else_by_the_apps_data(extract, site):
    mails = [{"sender": f"p{n}@example.test", "topic": f"Hello {n}", "next_run": f"May {n}"} for n in (1, 2, 3)]
    site["/mails"] = Answer(json.dumps(mails), content_type="application/json")
    records, reply = await extract("""<div id=list></div><script>fetch("/mails").then((got) => got.json()).then((all) =>
      list.innerHTML = all.map((m, n) => `<div class=mail><p class=privacy><b title="From: ${m.sender}">${m.sender}</b>
        <div class=privacy>${m.topic}</div><section><h4>Due</h4><p>${m.next_run}</section><i></i>
        <span>${n + 2} years ago</span></div>`).join(""))</script>""")
    assert records[0] == {"From": "p1@example.test", "Topic": "Hello 1", "Due": "May 1", "Date": "2 years ago"}
    assert 'guesses: "Topic", "Date".' in reply


async def test_a_rows_icon_that_opens_its_menu_is_no_column(tools, site):
    rows = "".join(
        f"<tr><td>Film {n}<td>{n}<td><a href=#><svg data-icon=ellipsis width=9 height=9></svg></a>" for n in (1, 2)
    )
    await tools.navigate(url=site.page(f"<table><tr><th>Title<th>Rank<th>{rows}</table>"))
    assert "<page>\nTitle | Rank\nFilm 1 | 1\nFilm 2 | 2\n</page>" in await tools.extract_data()


async def test_a_row_of_scripted_links_is_no_list(tools, site):
    links = "".join(f"<a class=button href=#><span>{name}</span></a> " for name in ("Add row", "Sort", "Show filters"))
    await tools.navigate(url=site.page(f"<h1>Films</h1><div>{links}</div><p>No results found"))
    assert "Show filters" not in await tools.fails("extract_data")
