"""However a grid is put together, its rows come out whole and under their names."""

import pytest

NAMES = ["Name", "City", "Sum"]
ROWS = [["Ada", "Oslo", "10"], ["Alan", "", "20"], ["Grace", "Lima", "40"], ["Edsger", "Bern", "5"]]
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]
ALL, PINNED, REST = slice(3), slice(1), slice(1, 3)


def tr(texts, cell="<td>"):
    return "<tr height=30>" + "".join(cell + text for text in texts)


def body(part=ALL):
    return "".join(tr(row[part]) for row in ROWS)


def table(part=ALL, attributes=""):
    return f"<table {attributes}><thead>{tr(NAMES[part], '<th>')}<tbody>{body(part)}</table>"


def labelled(row):
    return [f"<div>{name}</div><div>{text}</div>" for name, text in zip(NAMES, row, strict=True)]


def aria_row(texts, role="cell", style="display:flex", each=""):
    cells = "".join(f"<div role={role} style='width:99px;height:30px;{each}'>{text}</div>" for text in texts)
    return f"<div role=row style={style}>{cells}</div>"


def pane_with_header_last(part, left):
    rows = "".join(aria_row(row[part]) for row in ROWS)
    header = aria_row(NAMES[part], "columnheader", "display:flex;position:absolute;top:0")
    return f"<div role=table style='position:absolute;left:{left}px;padding-top:30px'>{rows}{header}</div>"


def pane_without_rows(part):
    def line(texts, role, index=""):
        cells = [f"<span role={role} aria-colindex={n} {index}>{text}</span>" for n, text in enumerate(texts, 1)]
        return f"<div style=height:30px>{''.join(cells[part])}</div>"

    lines = "".join(line(row, "gridcell", f"aria-rowindex={n}") for n, row in enumerate(ROWS, 1))
    return f"<div>{line(NAMES, 'columnheader')}{lines}</div>"


def slotted():
    texts = [*NAMES, *(text for row in ROWS for text in row)]
    slots = [f"<slot name=s{n}></slot>" for n in range(len(texts))]
    rows = "".join(tr(slots[n : n + 3], "<td>" if n else "<th>") for n in range(0, len(slots), 3))
    content = "".join(f"<span slot=s{n}>{text}</span>" for n, text in enumerate(texts))
    return f"<div><template shadowrootmode=open><table>{rows}</table></template>{content}</div>"


def boxless_rows():
    header = aria_row(NAMES, "columnheader", "display:contents")
    rows = "".join(aria_row(row, style="display:contents") for row in ROWS)
    total = aria_row(["Total", "", "75"], style="display:contents", each="position:sticky;bottom:0")
    return f"<div role=grid style='display:grid;grid-template-columns:repeat(3,99px)'>{header}{rows}{total}</div>"


LAYOUTS = {
    "a header far from its body": f"<div><table>{tr(NAMES, '<th>')}</table></div>{'<div>' * 4}<table>{body()}</table>",
    "a hidden header": f"<style>thead {{display: none}} td {{display: block}}</style>{table()}",
    "a label in each cell": f"<table>{''.join(tr(labelled(row)) for row in ROWS)}</table>",
    "a bold header below a title": f"<table><tr><td colspan=3>People{tr(NAMES, '<td><b>')}{body()}</table>",
    "a coloured header": f"<table>{tr(NAMES, '<td bgcolor=silver>')}{body()}</table>",
    "a bold row of sums": table().replace("</table>", tr(["Summe", "", "75"], "<td><b>") + "</table>"),
    "a bold last record": f"<style>tbody tr:last-child {{font-weight: bold}}</style>{table()}",
    "pinned columns in a table beside": f"<div style=display:flex><div>{table(PINNED)}</div>{table(REST)}</div>",
    "an unrelated table beside": f"<div style=display:flex;gap:30px>{table()}{table(PINNED)}</div>",
    "an unpainted table behind": f"<div style=display:flex>{table(REST, 'style=opacity:0').replace('Oslo', 'Rome')}"
    f"{table()}</div>",
    "panes whose headers come last": f"<div style=position:relative>{pane_with_header_last(REST, 99)}"
    f"{pane_with_header_last(PINNED, 0)}</div>",
    "panes with no rows": f"<div role=grid style=display:flex>{pane_without_rows(PINNED)}{pane_without_rows(REST)}",
    "slotted cells": slotted(),
    "rows with no boxes, and a sticky total": boxless_rows(),
    "a wrapper that calls itself a sidebar": f"<div role=complementary>{table()}</div>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_the_layout_is_read(extract, layout):
    records, reply = await extract(LAYOUTS[layout])
    assert records == RECORDS, reply
    assert list(records[0]) == NAMES
    assert "PARTIAL" not in reply


async def test_one_pane_as_the_target_gives_all_of_them(extract):
    panes = f"<div style=display:flex>{table(PINNED)}<div>{table(REST, 'id=rest')}</div></div>"
    records, _ = await extract(panes, target="#rest")
    assert records == RECORDS


async def test_panes_keep_two_columns_of_one_name(extract):
    records, _ = await extract(f"<div style=display:flex>{table(PINNED)}{table(REST).replace('City', 'Sum')}</div>")
    assert [list(record.values()) for record in records] == ROWS


async def test_rows_that_are_drawn_as_cards_are_records(extract):
    pair = "<div><b>{}</b> <span>{}</span></div>"
    cards = ["".join(pair.format(name, text) for name, text in record.items() if text) for record in RECORDS]
    records, _ = await extract(f"<table>{''.join(tr([card], '<td colspan=3>') for card in cards)}</table>")
    assert records == RECORDS


async def test_a_second_table_with_the_same_columns_is_told_unless_a_target_chooses(extract):
    page = f"<h2>North</h2>{table(ALL, 'id=north')}<h2>South</h2>{table().replace('Ada', 'Al')}"
    _, reply = await extract(page)
    assert reply.startswith("PARTIAL: 4 records.\nOther tables with the same columns have 4 more rows.")
    records, reply = await extract(page, target="#north")
    assert records == RECORDS
    assert "PARTIAL" not in reply


async def test_hidden_rows_are_missing_only_where_a_control_counts_them(extract):
    page = table().replace("<tr height=30><td>Grace", "<tr hidden><td>Grace")
    assert "PARTIAL" not in (await extract(page))[1]
    assert 'The page offers "+ 1 weitere"' in (await extract(f"{page}<button>+ 1 weitere</button>"))[1]


async def test_a_highlighted_first_record_is_no_header(extract):
    records, _ = await extract(f"<table>{tr(['Ada', 'Oslo'], '<td bgcolor=pink>')}{tr(['Alan', 'Bern']) * 2}</table>")
    assert [record["Column 1"] for record in records] == ["Ada", "Alan", "Alan"]


@pytest.mark.parametrize("width", [300, 900])
async def test_cells_that_are_placed_one_by_one_make_rows_and_undrawn_columns_are_missed(extract, width):
    cells = "".join(
        f'<div style="position: absolute; top: {30 * y}px; left: {100 * x}px; width: 100px; height: 30px; '
        f'font-weight: {400 if y else 700}">{text}</div>'
        for y, row in enumerate([NAMES, *ROWS])
        for x, text in enumerate(row)
    )
    view = "position: relative; overflow: auto; width: 320px; height: 200px"
    records, reply = await extract(
        f'<div style="{view}"><div style="width: {width}px; height: 150px">{cells}</div></div>'
    )
    assert records == RECORDS
    assert reply.startswith("PARTIAL") is (width == 900)
