"""A list is read whole, or is marked as partial with the sign that gave it away."""

import json

import pytest

from tests.results.test_following import names, table
from tests.support.site import Answer

ALL = [f"Row {number}" for number in range(1, 26)]
CHEVRON = '<svg width=16 height=16 viewBox="0 0 24 24" {}><path d="M9 6l6 6-6 6" fill=none stroke=black /></svg>'
PICTURE = "<img width=16 height=16 src=data:,>"


def scripted(controls, script=""):
    """Ten rows a page. `go` turns to a page, from 0."""
    return f"""{table([])}{controls}<script>const all = {json.dumps(ALL)}; let at = 0;
      function go(page) {{
        at = page; document.querySelector("tbody").innerHTML = all.slice(at * 10, at * 10 + 10)
          .map((name) => `<tr><td>${{name}}<td>x`).join("");
        if (window.back) [back.disabled, on.disabled] = [at === 0, at === 2];
        {script}
      }} go(0)</script>"""


def buttons(back, on):
    return f"<button id=back onclick=go(at-1)>{back}</button><button id=on onclick=go(at+1)>{on}</button>"


def served(pager, size=10):
    def answer(request):
        sent = request.query | dict(pair.split("=") for pair in request.body.decode().split("&") if pair)
        page = int(sent.get("page") or sent.get("p", 1))
        return pager(page, table(ALL[(page - 1) * size : page * size]))

    return answer


def windowed(page, rows):
    """Five numbers at a time, in a row of the table, as ASP.NET's GridView has them."""
    start = (page - 1) // 5 * 5 + 1
    cells = [("...", start - 1)] * (start > 1) + [(n, n) for n in range(start, min(start + 5, 14))]
    cells += [("...", start + 5)] * (start + 5 <= 13)
    link = '<td><a href=# onclick="f.page.value = {}; f.submit(); return false">{}</a>'
    pager = "".join(f"<td><span>{n}</span>" if n == page else link.format(n, text) for text, n in cells)
    rows = rows.replace("</table>", f"<tr><td colspan=2><table><tr>{pager}</table></table>")
    return f"<form id=f method=post><input type=hidden name=page>{rows}</form>"


def drop_down(page, rows):
    options = "".join(f"<option {'selected' * (n == page)}>{n}" for n in (1, 2, 3))
    return f"{rows}<form><label>Sivu <select name=page>{options}</select></label><button>OK</button></form>"


def posting(page, rows):
    form = f"<form method=post><input type=hidden name=page value={page + 1}><input type=submit value=Next></form>"
    return rows + form * (page < 3)


def labelled(*labels):
    def answer(request):
        page = int(request.query.get("to", 1))
        links = (f"<b>{text}</b>" if n == page else f"<a href=?to={n}>{text}</a>" for n, text in enumerate(labels, 1))
        return f"{table(ALL[page * 10 - 10 : page * 10])}<p>{' | '.join(links)}"

    return answer


def worded_options(page, rows):
    options = "".join(f"<option value={n} {'selected' * (n == page)}>{n}ページ" for n in (1, 2, 3))
    return f"{rows}<form><select name=p onchange=form.submit()>{options}</select></form>"


RANGE = "range.textContent = `全25件中 ${at * 10 + 1}～${Math.min(at * 10 + 10, 25)}件`"
PAGERS = {
    "outlines of arrows": scripted(f"<p>{buttons(CHEVRON.format('style=rotate:180deg'), CHEVRON.format(''))}"),
    "bare pictures beside a range": f"<div><p><span id=range></span>{buttons(PICTURE, PICTURE)}</p></div>"
    f"<div><div><div><div><div>{scripted('', RANGE)}",
    "an ellipsis in a row of the table": served(windowed, size=2),
    "a drop-down with a button": served(drop_down),
    "a drop-down": scripted(
        "<select aria-label=Page onchange=go(selectedIndex)><option>1-10<option>11-20<option>21-25</select>"
    ),
    "a drop-down of worded pages": served(worded_options),
    "ranges of rows": labelled("1-10", "11-20", "21-25"),
    "Arabic digits": labelled("١", "٢", "٣"),
    "a short parameter": served(lambda n, rows: rows + f"<a href=?p={n + 1}>Keyingi</a>" * (n < 3)),
    "a button that posts": served(posting),
    "a link in an unknown language": served(lambda n, rows: rows + f"<a href=?page={n + 1}>Keyingi</a>" * (n < 3)),
    "a heading whose count changes": served(
        lambda n, rows: f"<h1>{min(22 + n, 25)} rows</h1>{rows}" + f"<a href=?p={n + 1}>Next</a>" * (n < 3)
    ),
    "a heading that counts pages": served(
        lambda n, rows: f"<h1>Rows, page {n}</h1>{rows}" + f"<a href=?page={n + 1}>Next</a>" * (n < 3)
    ),
}


@pytest.mark.parametrize("pager", PAGERS)
async def test_the_pager_is_followed(extract, pager):
    records, reply = await extract(PAGERS[pager])
    assert records == [{"Name": name, "Kind": "x"} for name in ALL]
    assert "PARTIAL" not in reply


@pytest.mark.parametrize("pager", [scripted(buttons("Previous", "Next")), served(windowed, size=2)])
async def test_a_second_call_begins_at_the_first_page_again(extract, tools, pager):
    await extract(pager)
    assert (await tools.extract_data()).startswith("25 records")


async def test_no_row_is_lost_where_the_row_with_more_gives_way(extract):
    records, reply = await extract(f"""<p><button>Previous</button><span>1 / 25</span><button>Next</button></p>
      {table([])}<script>const all = {json.dumps(ALL)}, body = document.querySelector("tbody"); let at = 0;
      function more() {{
        body.innerHTML = all.slice(0, at += 10).map((name) => `<tr><td>${{name}}<td>x`).join("")
          + (at < 25 ? "<tr><td colspan=2>Not all are shown. <button onclick=more()>Load more</button>" : "");
      }} more()</script>""")
    assert records == [{"Name": name, "Kind": "x"} for name in ALL]
    assert reply.startswith("25 records on 3 pages (limit 500). The page's own total agrees.")


@pytest.mark.parametrize("heading", ["Order {}", "Order"])
async def test_the_next_record_is_no_page_of_the_list(extract, tools, site, heading):
    for n in (1, 2, 3):
        site[f"/orders/{n}"] = f"""<a href=/orders/{n - 1}>Previous</a> <a href=/orders/{n + 1}>Next</a>
          <h1>{heading.format(n)}</h1><dl><dt>Customer<dd>Firm {n}</dl>{table([f"Part {n}a", f"Part {n}b"])}"""
    records, reply = await extract(path="/orders/2")
    assert names(records) == ["Part 2a", "Part 2b"]
    assert "PARTIAL" not in reply
    assert "lead to other records" in reply
    assert "Firm 2" in await tools.snapshot()


SIGNS = {
    "<p>1 / 140</p>": '"1 / 140"',
    "<p>Page 1 of 4</p><p>10 results": '"Page 1 of 4"',
    "<p>Seite <input value=1 size=2> von 4</p>": '"Seite 1 von 4"',
    "<p>Rivit 1–10, yhteensä 25</p>": "yhteensä 25",
    "<div class=pager><button>Lisää</button></div>": 'its pager, with "Lisää", was not understood',
    "<form method=post><button>Next</button></form>": 'with "Next", was not understood',
    "<p>Найдено записей: 37</p>": '"Найдено записей: 37"',
    "<p>Only the first 10 results are shown</p>": '"Only the first 10 results are shown"',
    "<a href=?all=1>Alle 14 anzeigen</a>": 'offers "Alle 14 anzeigen"',
    "<a href=?lap=2>Következő</a>": 'with "Következő", was not understood',
    "<a href=?alates=10>Järgmised</a>": 'with "Järgmised", was not understood',
    "<a href=?cursor=abc>Kitas</a>": 'with "Kitas", was not understood',
    "<p><b>1</b> <button>2</button> <button>3</button>": "a page 3, which was not reached",
}


@pytest.mark.parametrize("sign", SIGNS)
async def test_a_sign_of_more_makes_the_result_partial(extract, site, sign):
    records, reply = await extract(table(ALL[:10]) + sign)
    assert names(records) == ALL[:10]
    assert reply.startswith("PARTIAL")
    assert SIGNS[sign] in reply
    assert site.writes == []


async def test_with_no_evidence_a_list_is_not_called_complete(extract):
    _, reply = await extract(f"<p>Rated 3/5 on 12/29. March 1-10, 2024</p>{table(ALL[:10])}<p>Step 1 of 3")
    assert reply.startswith("10 records. No total or pager confirms that these are all")


async def test_filters_and_page_sizes_are_no_signs_of_more(extract, site):
    _, reply = await extract(f"""{table(ALL[:6])}<p>Price: <b>1-10</b> <a href=?r=2>11-20</a> <a href=?r=3>21-30</a>
      <p>Rows: <b>10</b> <a href=?n=25>25</a><p><a href=/orders>View all orders</a><p>First 30 days are free""")
    assert reply.startswith("6 records. No total or pager confirms that these are all")
    assert site.hits("/?") == []


async def test_a_larger_count_of_columns_makes_the_result_partial(extract):
    _, reply = await extract(table(ALL[:3]).replace("<table>", "<table role=grid aria-colcount=6>"))
    assert reply.startswith("PARTIAL: 3 records.\nThe grid says that it has 6 columns, and shows 2.")


RECORDS = [{"name": name, "kind": "x" if number % 2 else "y"} for number, name in enumerate(ALL)]
FEEDS = {
    "more records": (RECORDS, "rows.slice(0, 10)", "PARTIAL: 10 records.\nThe app's response has 25 records"),
    "a total": ({"data": RECORDS[:10], "meta": {"total": 25}}, "rows.data", "gives a total of 25"),
    "a cursor": ({"data": RECORDS[:10], "next_cursor": "abc"}, "rows.data", "says that more records follow"),
    "a total that agrees": ({"data": RECORDS, "count": 25}, "rows.data", "The total in the app's response agrees."),
    "a filter of the page's": (RECORDS, "rows.filter((row) => row.kind === 'x')", "12 records. No total"),
}


@pytest.mark.parametrize(("body", "shown", "told"), FEEDS.values(), ids=FEEDS)
async def test_the_response_that_fed_the_list_is_a_witness(extract, site, body, shown, told):
    site["/rows"] = Answer(json.dumps(body), content_type="application/json")
    site["/choices"] = Answer(json.dumps([{"name": f"Row {n}"} for n in range(99)]), content_type="application/json")
    _, reply = await extract(f"""{table([])}<script>fetch("/rows").then((got) => got.json()).then((rows) => {{
      document.querySelector("tbody").innerHTML = {shown}
        .map((row) => `<tr><td>${{row.name}}<td>${{row.kind}}`).join("");
      fetch("/choices").then((got) => got.json()); }})</script>""")
    assert told in reply


async def test_records_that_an_unstable_order_shows_twice_hide_others(extract):
    def answer(request):
        rows = [f"<a href=/r/{n}>{n}</a>" for n in ((4, 1, 6) if request.query else (1, 2, 3))]
        return f"{table(rows)}<p>6 items" + "<a href=?page=2>Next</a>" * (not request.query)

    records, reply = await extract(answer)
    assert names(records) == list("12346")
    assert reply.startswith('PARTIAL: 5 records on 2 pages (limit 500).\nThe page says "6 items"')
    assert "its order is not fixed" in reply
