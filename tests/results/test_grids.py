"""Real grids: each must give all its rows and all its columns."""

import json

import pytest

from tests.support.widgets import ANT_DESIGN, bundle_tag, library_tags

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Sum Plan Gap".split()
WIDE = [{"Account": f"AC-{i:03}", **{month: str(i * 100 + k) for k, month in enumerate(MONTHS)}} for i in range(1, 46)]
NARROW = [{"Invoice": f"IN-{i:03}", "Client": f"Firm {i % 7}", "Net": str(i * 11)} for i in range(1, 34)]


def page(rows, script):
    return f"""<h1>Budget</h1><div id=g style="height:500px"></div>
      <script>const rows = {json.dumps(rows)}, names = Object.keys(rows[0]);</script>{script}"""


def ag_grid(site, rows, options):
    return library_tags(site, "ag-grid-community/dist/ag-grid-community.min.js") + page(
        rows,
        f"""<script>g.className = "ag-theme-quartz"; agGrid.createGrid(g, {{rowData: rows,
        columnDefs: names.map((field, i) => ({{field, pinned: i ? null : "left"}})), {options}}})</script>""",
    )


def mui(site, rows, size):
    source = """import React from "react"; import {createRoot} from "react-dom/client";
      import {DataGrid} from "@mui/x-data-grid";
      createRoot(g).render(<DataGrid rows={rows} getRowId={(row) => row[names[0]]} checkboxSelection
        columns={names.map((field) => ({field, width: 200}))}
        initialState={{pagination: {paginationModel: {pageSize: size}}}} />)"""
    return page(rows, f"<script>const size = {size}</script>{bundle_tag(site, source)}")


def ant_design(site, rows, options):
    return library_tags(site, *ANT_DESIGN) + page(
        rows,
        f"""<script>ReactDOM.createRoot(g).render(React.createElement(antd.Table, {{dataSource: rows, rowKey: names[0],
        columns: names.map((title) => ({{title, dataIndex: title, sorter: true, width: 200}})), {options}}}))
        </script>""",
    )


def data_tables(site, rows):
    files = (
        "jquery/dist/jquery.min.js datatables.net/js/dataTables.min.js datatables.net-dt/css/dataTables.dataTables.css "
        "datatables.net-responsive/js/dataTables.responsive.js "
        "datatables.net-responsive-dt/css/responsive.dataTables.css"
    )
    return library_tags(site, *files.split()) + page(
        rows,
        """<script>g.style.width = "600px"; g.innerHTML = "<table class=nowrap style=width:100%></table>";
        new DataTable("table", {data: rows, responsive: true, columns: names.map((title) => ({title, data: title}))})
        </script>""",
    )


def tabulator(site, rows, options):
    files = ("tabulator-tables/dist/js/tabulator.min.js", "tabulator-tables/dist/css/tabulator.min.css")
    return library_tags(site, *files) + page(
        rows,
        f"""<script>new Tabulator(g, {{data: rows, height: 400,
        columns: names.map((title) => ({{title, field: title, width: 200}})), {options}}})</script>""",
    )


def handsontable(site, rows):
    files = ("handsontable/dist/handsontable.full.min.js", "handsontable/dist/handsontable.full.min.css")
    return library_tags(site, *files) + page(
        rows,
        """<script>new Handsontable(g, {data: rows, colHeaders: names, colWidths: 200, height: 400, width: 900,
        fixedColumnsStart: 1, licenseKey: "non-commercial-and-evaluation"})</script>""",
    )


TOTAL = "pinnedBottomRowData: [{Invoice: 'Total', Net: 6171}], pagination: true, paginationPageSize: 20"
GRIDS = {
    "AG Grid, virtual both ways": (WIDE, lambda site: ag_grid(site, WIDE, "")),
    "AG Grid, pages and a pinned total": (NARROW, lambda site: ag_grid(site, NARROW, TOTAL)),
    "MUI, virtual both ways and in pages": (WIDE, lambda site: mui(site, WIDE, 25)),
    "Ant Design, pages": (NARROW, lambda site: ant_design(site, NARROW, "rowSelection: {}")),
    "Ant Design, virtual": (
        NARROW,
        lambda site: ant_design(site, NARROW, "virtual: true, pagination: false, scroll: {x: 600, y: 300}"),
    ),
    "DataTables, folded columns": (WIDE, lambda site: data_tables(site, WIDE)),
    "Tabulator, virtual both ways": (WIDE, lambda site: tabulator(site, WIDE, "renderHorizontal: 'virtual'")),
    "Tabulator, pages": (NARROW, lambda site: tabulator(site, NARROW, "pagination: true, paginationSize: 10")),
    "Handsontable": (WIDE, lambda site: handsontable(site, WIDE)),
}


@pytest.mark.parametrize(("rows", "grid"), GRIDS.values(), ids=GRIDS)
async def test_every_row_and_column_is_read(extract, site, rows, grid):
    records, reply = await extract(grid(site))
    assert records == rows, reply
    assert list(records[0]) == list(rows[0])
    assert "PARTIAL" not in reply


async def test_a_pinned_record_is_kept_once(extract, site):
    pinned = {"Invoice": "IN-000", "Client": "Firm 9", "Net": "5"}
    records, reply = await extract(ag_grid(site, NARROW, f"pinnedTopRowData: [{json.dumps(pinned)}], {TOTAL}"))
    assert records == [pinned, *NARROW]
    assert "pins 1 of these rows" in reply
    assert "PARTIAL" not in reply
