"""What becomes of a table, a grid or a list of cards."""

from tests.support.tools import ref

PEOPLE = "<table><tr><th>Name<th>Age<tr><td>Ada<td>36<tr><td>Alan<td>41</table>"
ADA_AND_ALAN = [{"Name": "Ada", "Age": "36"}, {"Name": "Alan", "Age": "41"}]


async def test_stacked_and_spanning_headers_and_cells(extract):
    records, _ = await extract("""<table>
      <thead style="text-transform: uppercase"><tr><th rowspan=2>Region<th rowspan=2>Shop ▲<th colspan=2>Price
        <tr><th>Net<th>Gross<tr><td><input placeholder=Filter><td><td><td>
      <tbody><tr><td rowspan=2>North<td>A<td>1<td>2<tr><td>B<td colspan=2>none
        <tr><th>Region<th>Shop ▲<th>Net<th>Gross<tr><th scope=row>South<td>C<td><td>6
      <tfoot><tr><td>Sum<td><td>1<td>8</table>""")
    assert [list(record.values()) for record in records] == [
        ["North", "A", "1", "2"],
        ["North", "B", "none", "none"],
        ["South", "C", "", "6"],
    ]
    assert list(records[0]) == ["Region", "Shop", "Price / Net", "Price / Gross"]


async def test_icons_boxes_fields_and_links(extract, site):
    rows = "".join(
        f"""<tr><td><input type=checkbox aria-label=Select><td><a href="item?id={n}">Item {n}</a><button>Copy</button>
        <td><img alt={flag} src=data:,><td><i class="fa fa-{icon}"></i><td><input type=checkbox disabled {ticked}>
        <td><input value={n}><td><select><option>Low<option {"selected" * n}>High</select>
        <td title="A long remark">A lo…<span hidden>secret</span><td><time datetime=2026-03-0{n + 1}>just now</time>
        <td>one<br>two<td style="display: none">gone<td><a href=/edit/{n}>Edit</a> <button>Delete</button>"""
        for n, (flag, icon, ticked) in enumerate([("True", "check", "checked"), ("False", "times", "")])
    )
    head = "".join(f"<th>{name}" for name in "Name Paid Sent Open Count Rank Remark Date Lines".split())
    page = f"<table><tr><th><input type=checkbox>{head}<th hidden>Gone<th>Actions{rows}</table>"
    records, _ = await extract(page, "/shop/list")
    assert records[0] == {
        "Name": "Item 0", "Paid": "True", "Sent": "true", "Open": "true", "Count": "0", "Rank": "Low",
        "Remark": "A long remark", "Date": "2026-03-01", "Lines": "one\ntwo", "Name URL": f"{site.url}/shop/item?id=0",
    }  # fmt: skip
    assert [records[1][name] for name in ("Paid", "Sent", "Open", "Rank")] == ["False", "false", "false", "High"]


async def test_groups_nested_tables_and_a_header_in_a_table_of_its_own(extract):
    records, _ = await extract("""<div><div><table><thead><tr><th>Name<th>Parts</table></div><div><table>
      <tr><td colspan=2>Pumps<tr><td>P1<td><table><tr><td>seal<tr><td>ring</table><tr><td>P2<td>none
      <tr><td colspan=2>Valves<tr><td>V1<td>none<tr><td>V1<td>none</table></div></div>""")
    assert [list(record.values()) for record in records] == [
        ["Pumps", "P1", "seal\nring"],
        ["Pumps", "P2", "none"],
        ["Valves", "V1", "none"],
        ["Valves", "V1", "none"],
    ]
    assert list(records[0]) == ["Group", "Name", "Parts"]


async def test_a_grid_with_a_pinned_column(extract):
    def pane(column, role, *texts, first):
        return "".join(
            f"<div role=row aria-rowindex={row}><div role={role} aria-colindex={column}>{text}</div></div>"
            for row, text in enumerate(texts, first)
        )

    head = pane(1, "columnheader", "Name", first=1) + pane(2, "columnheader", "Age", first=1)
    body = pane(1, "gridcell", "Ada", "Alan", first=2) + pane(2, "gridcell", "36", "41", first=2)
    records, reply = await extract(f"<div role=grid aria-rowcount=3>{head}{body}</div>")
    assert records == ADA_AND_ALAN
    assert "total agrees" in reply


async def test_a_missing_field_of_a_card_shifts_no_other(extract, site):
    def card(number, sale, tags):
        return f"""<div class=col><article class="card"><h3><a href=/p/{number}>Fix: pump {number}</a></h3>{sale}
          <span class=card-price>{number}.50</span><p>Stock: {number}</p><dl><dt>Maker<dd>Acme</dl>
          <ul class=tags>{"".join(f"<li>{tag}" for tag in tags)}</ul><button>Buy</button></article></div>"""

    cards = [card(1, "", "a"), card(2, "<span class=badge>Sale</span>", "ab"), card(3, "", ""), card(4, "", "c")]
    menu = "".join(f"<li><a href=/{n}>A rather long entry of the menu, {n}</a>" for n in range(30))
    page = (
        f"<nav><ul>{menu}</ul></nav><div><div class=row>{cards[0]}{cards[1]}</div><div class=row>{cards[2]}{cards[3]}"
    )
    records, _ = await extract(page)
    assert records[1] == {
        "Title": "Fix: pump 2", "Badge": "Sale", "Price": "2.50", "Stock": "2", "Maker": "Acme", "Tags": "a, b",
        "Title URL": f"{site.url}/p/2",
    }  # fmt: skip
    assert [(record["Badge"], record["Price"], record["Tags"]) for record in records] == [
        ("", "1.50", "a"),
        ("Sale", "2.50", "a, b"),
        ("", "3.50", ""),
        ("", "4.50", "c"),
    ]


async def test_the_main_table_is_found_in_a_layout_a_frame_or_a_shadow_root(extract, site):
    site["/inner"] = PEOPLE
    for page in (
        f"<table><tr><td><a href=/>Home</a><td>{PEOPLE}</table>",
        "<ul><li>One<li>Two</ul><iframe src=/inner></iframe>",
        f"<div><template shadowrootmode=open>{PEOPLE}</template></div>",
    ):
        assert (await extract(page))[0] == ADA_AND_ALAN, page


async def test_a_target_and_columns_choose(extract, tools, site):
    page = f"{PEOPLE}<ul id=cities><li>Oslo<li>Rome</ul><table aria-label=Pets><tr><th>Pet<tr><td>Cat</table>"
    assert (await extract(page, target="#cities"))[0] == [{"Title": "Oslo"}, {"Title": "Rome"}]
    assert "Cat" in await tools.extract_data(target=ref(await tools.snapshot(), 'table "Pets"'))
    assert (await extract(page, columns=["age as Years", "NAME"]))[0][0] == {"Years": "36", "Name": "Ada"}
    assert 'no column "Size". The columns are: "Name", "Age"' in await tools.fails("extract_data", columns=["Size"])


async def test_an_empty_table_has_no_records_and_a_page_without_one_says_so(extract, tools, site):
    records, reply = await extract("<table><tr><th>Name<th>Age<tr><td colspan=2>Nothing found</table>")
    assert (records, reply[:9]) == ([], "0 records")
    await tools.navigate(url=site.page("<nav><ul><li><a href=/a>A</a><li><a href=/b>B</a></ul></nav><p>Hello"))
    assert "no table or list on this page" in await tools.fails("extract_data")


async def test_details_under_a_header_are_fields_only_if_one_is_a_column_of_the_list(extract, site):
    page = "<table><tr><th>Item<th>Size<tr><td><a href=/items/1>Bolt</a><td>4<tr><td><a href=/items/2>Nut</a><td>5"
    parts = "<table><thead><tr><th>Part<th>Count</thead><tr><td>Head<td>1<tr><td>Shaft<td>1</table>"
    site["/items/1"] = site["/items/2"] = parts
    _, reply = await extract(page, details=True)
    assert "PARTIAL" in reply and "No labelled field was found" in reply
    site["/items/1"] = (
        parts + "<table><thead><tr><th>Column<th>Value</thead><tr><td>size<td>4<tr><td>notes<td>Zinc</table>"
    )
    records, _ = await extract(page, details=True)
    assert (records[0]["notes"], "Head" in records[0]) == ("Zinc", False)


async def test_details_come_from_each_rows_own_page(extract, tools, site):
    row = "<tr><td><a href=/items/{0}/delete>✕</a><td><a href=/owner>Ann</a><td><a href=/items/{0}>Item {0}</a>"
    site["/items/1"] = "<dl><dt>Item<dd>Item 1<dt>Serial<dd>007</dl><table><tr><th>Weight<td>4 kg</table>"
    site["/items/2"] = (
        "<label>Serial <input value=008></label><p><b>Colour:</b> red<input type=password value=hush-1234>"
    )
    page = "<table><tr><th><th>Owner<th>Item" + "".join(map(row.format, (1, 2, 3))) + "</table>"
    records, reply = await extract(page, details=True, columns=["Item", "Serial", "Weight", "Colour"])
    assert [list(record.values())[:3] for record in records] == [
        ["Item 1", "007", "4 kg"],
        ["Item 2", "008", ""],
        ["Item 3", "", ""],
    ]
    assert records[1]["Colour"].startswith("red")
    assert "hush" not in str(records)
    assert "1 detail pages could not be read" in reply
    assert not [target for target in site.hits("/") if "delete" in target or "owner" in target]
    assert "Owner" in await tools.snapshot()
