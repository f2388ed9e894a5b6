// The header and the rows of an HTML table or an ARIA grid.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, data } = bu;
  const TABLES = "table, [role=table], [role=grid], [role=treegrid]";
  const ROWS = "tr, [role=row]";
  const CELLS = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
  const MOST_COLUMNS = 1000;

  const isTable = (element) => element.matches(TABLES) && !/^(presentation|none)$/.test(attribute(element, "role") ?? "");
  const number = (element, name) => Number(attribute(element, name)) || 0;

  function below(root, wanted, fence) {
    const found = [];
    data.walk(root, (element) => {
      if (element === root) return true;
      if (element.matches(wanted)) found.push(element);
      return !element.matches(wanted) && !(fence && element.matches(fence));
    });
    return found;
  }

  // A grid may be drawn with tables, which are then no tables of their own.
  const rowsOf = (table) => below(table, ROWS);
  const cellsOf = (row) => below(row, CELLS, ROWS);

  function isHeaderRow(row) {
    const cells = cellsOf(row);
    if (row.parentElement?.localName === "thead") return true;
    const heads = (cell) => cell.matches("th:not([scope^=row]):not([role]), [role=columnheader]");
    return cells.some(heads) && cells.every((cell) => heads(cell) || !cell.textContent.trim());
  }

  /** Puts each cell in every place that it spans. `carried` holds the cells that reach down from the rows above. */
  function place(row, carried, read) {
    const placed = [];
    carried.forEach((entry, column) => {
      if (entry.rows > 0 && entry.group === row.parentElement) placed[column] = entry.cell;
      entry.rows--;
    });
    let column = 0;
    for (const element of cellsOf(row)) {
      if (number(element, "aria-colindex")) column = Math.min(number(element, "aria-colindex"), MOST_COLUMNS) - 1;
      else while (placed[column]) column++;
      const cell = read(element);
      const rows = element.rowSpan === 0 ? Infinity : Math.max(element.rowSpan ?? 1, number(element, "aria-rowspan"));
      const columns = Math.min(Math.max(element.colSpan ?? 1, number(element, "aria-colspan")), MOST_COLUMNS);
      for (let covered = 0; covered < columns; covered++, column++) {
        placed[column] = cell;
        if (rows > 1) carried[column] = { cell, rows: rows - 1, group: row.parentElement };
      }
    }
    return placed;
  }

  function leadingHeaders(rows) {
    const first = rows.findIndex((row) => !isHeaderRow(row));
    const leading = first < 0 ? rows : rows.slice(0, first);
    // Below the columns' names, one heading across the table begins a group of rows.
    while (leading.length > 1 && cellsOf(leading.at(-1)).length === 1 && leading.at(-1).parentElement?.localName !== "thead") leading.pop();
    return leading;
  }

  /** A table whose header stays in view is often two tables. */
  function headersBeside(table) {
    for (let at = table, level = 0; at && level < 4; at = at.parentElement, level++) {
      const before = at.previousElementSibling;
      const other = before && (isTable(before) ? before : before.querySelector(TABLES));
      if (other) return rowsOf(other).every(isHeaderRow) ? rowsOf(other) : [];
    }
    return [];
  }

  /** One entry for each column: its stacked names, from the top down. */
  function columnsOf(headers) {
    const carried = [];
    const columns = [];
    for (const row of headers) {
      const placed = place(row, carried, (cell) => data.cellOf(cell, true));
      const isTitle = headers.length > 1 && placed.length > 1 && placed.every((cell) => cell === placed[0]);
      if (isTitle) continue;
      placed.forEach((cell, index) => {
        const column = (columns[index] ??= { names: [], selects: false });
        if (cell.text && column.names.at(-1) !== cell.text) column.names.push(cell.text);
        column.selects ||= cell.kind === "tick";
      });
    }
    return columns;
  }

  function partsOf(table) {
    const rows = rowsOf(table).filter((row) => row.parentElement?.localName !== "tfoot");
    const own = leadingHeaders(rows);
    // Pinned columns have header rows of their own, wherever they stand.
    const pinned = rows.filter((row) => !own.includes(row) && number(row, "aria-rowindex") && own.some((head) => number(head, "aria-rowindex") === number(row, "aria-rowindex")));
    const body = rows.slice(own.length).filter((row) => !pinned.includes(row));
    const hasNames = own.some((row) => row.checkVisibility() && row.textContent.trim());
    return { headers: hasNames ? [...own, ...pinned] : headersBeside(table), body };
  }

  /** `elements` are rows of `partsOf(table).body`. Each cell is filed under the number of its column. */
  function readRows(elements, columns) {
    const carried = [];
    const names = columns.map((column) => column.names.at(-1) ?? "").join();
    const rows = [];
    for (const element of elements) {
      const placed = place(element, carried, (cell) => data.cellOf(cell));
      const isAcross = Math.max(columns.length, placed.length) > 1 && placed.length > 1 && placed.every((cell) => cell === placed[0]);
      const isHeaderAgain = isHeaderRow(element) && placed.map((cell) => cell.text).join() === names;
      if (isHeaderAgain || !placed.some((cell) => cell.text)) continue;
      const across = isAcross ? (isHeaderRow(element) || /group|section|categor/i.test(element.className) ? "heading" : "note") : "";
      rows.push({ element, across, cells: isAcross ? { 0: placed[0] } : { ...placed } });
    }
    return rows;
  }

  data.tables = { TABLES, isTable, partsOf, columnsOf, readRows };
})();
