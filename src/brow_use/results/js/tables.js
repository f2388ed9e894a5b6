// The header and the rows of an HTML table, an ARIA grid, or a table that is drawn with plain elements.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, data, grids } = bu;
  const TABLES = "table, [role=table], [role=grid], [role=treegrid]";
  const ROWS = "tr, [role=row]";
  const CELLS = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
  const MOST_COLUMNS = 1000;

  /** For each row of a table with no roles, the function that gives its cells. */
  const plainRows = new WeakMap();

  const isOneTable = (element) => element.matches(TABLES) && !/^(presentation|none)$/.test(attribute(element, "role") ?? "");
  const isTable = (element) => isOneTable(element) || hasPanes(element);
  const number = (element, name) => Number(attribute(element, name)) || 0;
  const boxOf = (element) => element.getBoundingClientRect();
  const isDrawn = (element) => element.checkVisibility() || getComputedStyle(element).display === "contents";
  const areLevel = (one, other) => one.height > 0 && Math.abs(one.top - other.top) < 2 && Math.abs(one.height - other.height) < 20;

  /** Whether the element joins tables into one: pinned columns may be a table that touches or covers the rest. */
  function hasPanes(element) {
    if (element.childElementCount < 2 || element.childElementCount > 5 || element.matches(`${TABLES}, ${ROWS}`)) return false;
    const isPainted = (table) => table.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const unwrapped = (part) => (part.childElementCount === 1 && !part.matches(TABLES) ? unwrapped(part.firstElementChild) : part);
    const [first, ...others] = [...element.children].map(unwrapped).filter(isOneTable).filter(isPainted);
    const touch = (one, other) => areLevel(one, other) && other.left <= one.right + 1 && other.right >= one.left - 1;
    // Under the same header, the other table holds further rows.
    const startOf = (table) => table.querySelector(ROWS)?.textContent;
    return others.some((other) => touch(boxOf(first), boxOf(other)) && startOf(other) !== startOf(first));
  }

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
  function rowsOf(table) {
    const rows = below(table, ROWS);
    // Some grids give roles to their cells only.
    return rows.length ? rows : [...new Set(below(table, CELLS).map(bu.parentOf))];
  }

  const cellsOf = (row) => plainRows.get(row)?.(row) ?? below(row, CELLS, ROWS);
  const cellsHiddenToo = (row) => [...row.children].filter((cell) => cell.matches(CELLS));

  function isHeaderRow(row) {
    if (plainRows.has(row)) return false;
    if (row.parentElement?.localName === "thead") return true;
    const cells = cellsOf(row);
    const heads = (cell) => cell.matches("th:not([scope^=row]):not([role]), [role=columnheader]");
    return cells.some(heads) && cells.every((cell) => heads(cell) || !cell.textContent.trim());
  }

  /** The table that the element is in, with its other panes. */
  function tableAround(element) {
    const table = element.closest(TABLES);
    let holder = table?.parentElement;
    while (holder?.childElementCount === 1) holder = holder.parentElement;
    return holder && hasPanes(holder) ? holder : table;
  }

  /** Puts each cell in every place that it spans. `carried` holds the cells that reach down from the rows above. */
  function place(row, cells, carried, read) {
    const placed = [];
    carried.forEach((entry, column) => {
      if (entry.rows > 0 && entry.group === row.parentElement) placed[column] = entry.cell;
      entry.rows--;
    });
    let column = 0;
    for (const element of cells) {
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

  /** Puts each cell in the column that is painted above it. */
  function placeByPosition(boxes, cells) {
    const placed = [];
    for (const [element, column] of grids.placeCells(boxes, cells)) {
      const [cell, other] = [data.cellOf(element), placed[column]];
      const isOverlay = other && data.isUnpainted(element, getComputedStyle(element));
      if (!isOverlay) placed[column] = other?.text ? { ...other, text: `${other.text} ${cell.text}`.trim() } : cell;
    }
    return placed;
  }

  /** A spacer, or a cell whose header is not drawn yet, stands under none. */
  function isUnder(boxes, cell) {
    const own = cell.getBoundingClientRect();
    return boxes.some((box) => Math.abs(box.left - own.left) < 8 && Math.abs(box.right - own.right) < 8);
  }

  function leadingHeaders(rows) {
    const first = rows.findIndex((row) => !isHeaderRow(row));
    const leading = first < 0 ? rows : rows.slice(0, first);
    // Below the columns' names, one heading across the table begins a group of rows.
    while (leading.length > 1 && cellsOf(leading.at(-1)).length === 1 && leading.at(-1).parentElement?.localName !== "thead") leading.pop();
    return leading;
  }

  /** Whether the row is bold, and the other is not. */
  function isBolder(row, other) {
    const isBold = (cell) => [cell, ...cell.querySelectorAll("*")].some((part) => part.textContent.trim() === cell.textContent.trim() && getComputedStyle(part).fontWeight >= 600);
    const isAllBold = (line) => cellsOf(line).filter((cell) => cell.textContent.trim()).every(isBold);
    return !!row.textContent.trim() && isAllBold(row) && !isAllBold(other);
  }

  /** An old page writes its header as a row of plain cells with a look of its own, perhaps below a title. */
  function unmarkedHeader(rows) {
    const [first, ...next] = rows.slice(0, 6).filter((row) => cellsOf(row).length > 1);
    const sample = next.slice(0, 2).map(cellsOf);
    if (!sample.length || !grids.isHeader(cellsOf(first), sample, false)) return null;
    // A colour alone may mark a record. A word above a column of numbers is a name.
    const namesNumbers = (cell, column) => cell.textContent.trim() && sample.every((cells) => /\d/.test(cells[column]?.textContent ?? ""));
    return isBolder(first, next[0]) || (sample.length > 1 && cellsOf(first).some(namesNumbers)) ? first : null;
  }

  /** A table whose header stays in view is often two tables. */
  function headersBeside(table) {
    for (let at = table, level = 0; at && level < 7; at = at.parentElement, level++) {
      const before = at.previousElementSibling;
      const other = before && (isTable(before) ? before : before.querySelector(TABLES));
      if (other) return rowsOf(other).every(isHeaderRow) ? rowsOf(other) : [];
    }
    return [];
  }

  /** A pager may stand in a row of the table. Apart from its controls, such a row has no words. */
  function holdsOnlyControls(row) {
    const controls = [...row.querySelectorAll("a, button, input, select, [role=button]")];
    const rest = controls.reduce((text, control) => text.replace(control.textContent, ""), row.textContent);
    const isTitle = controls.length === 1 && !!data.addressOf(controls[0]) && !!row.nextElementSibling;
    return controls.length > 0 && !isTitle && !/\p{L}/u.test(rest);
  }

  function plainPartsOf(root) {
    const grid = grids.gridIn(root, 1);
    if (!grid) return { headers: [], body: [] };
    plainRows.set(grid.header[0], () => grid.header);
    for (const row of grid.rows) plainRows.set(row, grid.cellsOf);
    return { headers: [grid.header[0]], body: grid.rows };
  }

  /** A name may be slotted in from outside the row. */
  const hasNames = (row) => cellsOf(row).some((cell) => cell.textContent.trim() || (cell.querySelector("slot") && data.cellOf(cell, true).text));

  function partsOf(table) {
    if (!isTable(table)) return plainPartsOf(table);
    const all = rowsOf(table).filter((row) => row.parentElement?.localName !== "tfoot");
    const rows = all.length > 1 && cellsOf(all[0]).length === 1 && isHeaderRow(all[1]) && holdsOnlyControls(all[0]) ? all.slice(1) : all;
    // A header that is laid over the rows may follow them in the markup.
    const mayFollow = rows.length > 0 && rows[0].localName !== "tr" && !isHeaderRow(rows[0]);
    const own = mayFollow ? rows.filter((row) => isHeaderRow(row) && hasNames(row)).slice(0, 1) : leadingHeaders(rows);
    // Pinned columns have header rows of their own, wherever they stand.
    const indexes = new Set(own.map((head) => number(head, "aria-rowindex")).filter(Boolean));
    const inPanes = hasPanes(table) || !rows[0]?.matches(ROWS);
    const isBeside = (row) => indexes.has(number(row, "aria-rowindex")) || (inPanes && own.some((head) => areLevel(boxOf(head), boxOf(row))));
    const headers = [...own, ...rows.filter((row) => !own.includes(row) && isBeside(row) && isHeaderRow(row))];
    const body = rows.filter((row) => !headers.includes(row));
    if (own.some(hasNames)) return { headers, body };
    const beside = headersBeside(table);
    if (beside.length) return { headers: beside, body };
    // A table that stacks its cells on a narrow screen hides its header.
    const hidden = [...(table.tHead?.rows ?? [])].filter((row) => !isDrawn(row) && row.textContent.trim());
    if (hidden.length === 1 && body.slice(0, 3).some((row) => cellsOf(row).length === hidden[0].cells.length)) return { headers: hidden, body };
    const unmarked = unmarkedHeader(body);
    return unmarked ? { headers: [unmarked], body: body.slice(body.indexOf(unmarked) + 1) } : { headers: [], body };
  }

  /** Whether a style sheet hides the cell on a narrow screen only. */
  function isHiddenByWidth(cell) {
    const applies = (rule, media) => {
      if (rule.cssRules?.length && !rule.selectorText) return [...rule.cssRules].some((inner) => applies(inner, /width/.test(rule.conditionText ?? "") ? rule : media));
      const display = media && rule.style?.display;
      if (!display || !cell.matches(rule.selectorText)) return false;
      const isActive = !media.media || matchMedia(media.conditionText).matches;
      return display === "none" ? isActive && /max-width|</.test(media.conditionText) : !isActive && /min-width|>/.test(media.conditionText);
    };
    return [...document.styleSheets].some((sheet) => {
      try {
        return applies(sheet, null);
      } catch {
        return false; // The rules of another origin's sheet cannot be read.
      }
    });
  }

  /** Whether the row has the arrow that shows what did not fit. */
  function unfolds(row) {
    const hasArrow = (cell) => getComputedStyle(cell).cursor === "pointer" && getComputedStyle(cell, "::before").content !== "none";
    return cellsOf(row).some(hasArrow) || !!row.querySelector("[aria-expanded]:not([aria-haspopup]), [class*=collaps i], [class*=expand i]")?.checkVisibility();
  }

  /** One entry for each column: its stacked names from the top down, its header cell, and whether it is hidden. */
  function columnsOf({ headers, body }) {
    const [all, shown] = headers.length === 1 && body.length ? [cellsHiddenToo(headers[0]), cellsOf(headers[0])] : [[], []];
    const withHidden = all.length > shown.length && isDrawn(headers[0]) && body.slice(0, 3).some((row) => cellsHiddenToo(row).length === all.length);
    const carried = [];
    const columns = [];
    for (const row of headers) {
      const placed = place(row, withHidden || !isDrawn(row) ? cellsHiddenToo(row) : cellsOf(row), carried, (element) => ({ ...data.cellOf(element, true), element }));
      const isTitle = headers.length > 1 && placed.length > 1 && placed.every((cell) => cell === placed[0]);
      if (isTitle) continue;
      placed.forEach((cell, index) => {
        const column = (columns[index] ??= { names: [], selects: false, hidden: "" });
        if (cell.text && column.names.at(-1) !== cell.text) column.names.push(cell.text);
        column.selects ||= cell.kind === "tick";
        Object.defineProperty(column, "element", { value: cell.element, configurable: true });
        if (withHidden && !shown.includes(cell.element)) column.hidden = unfolds(body[0]) || isHiddenByWidth(cell.element) ? "folded" : "hidden";
      });
    }
    return columns;
  }

  /** The header cells that are painted now, each as a column, whatever index it states. */
  function paintedColumns({ headers }, inPanes) {
    const cells = headers.flatMap(cellsOf).filter((cell) => cell.checkVisibility({ visibilityProperty: true }) && cell.firstChild);
    const sign = cells.length && getComputedStyle(cells[0]).direction === "rtl" ? -1 : 1;
    if (inPanes) cells.sort((one, other) => sign * (boxOf(one).left - boxOf(other).left));
    const lowest = Math.max(...cells.map((cell) => cell.getBoundingClientRect().bottom));
    return cells.filter((cell) => cell.getBoundingClientRect().bottom > lowest - 4).map((element) => {
      const { text, kind } = data.cellOf(element, true);
      return Object.defineProperty({ names: text ? [text] : [], selects: kind === "tick" }, "element", { value: element });
    });
  }

  /** `elements` are rows of `partsOf(table).body`. Each cell is filed under the index of its column. */
  function readRows(elements, columns, isByPosition) {
    const carried = [];
    const heads = columns.map((column) => column.element);
    const names = Object.values(columns).map((column) => column.names.at(-1) ?? "").join();
    const withHidden = columns.some((column) => column.hidden);
    const boxes = (isByPosition || grids.areSideBySide(Object.values(heads))) && heads.map((head) => head.getBoundingClientRect());
    const rows = [];
    for (const element of elements) {
      const cells = withHidden && cellsHiddenToo(element).length === columns.length ? cellsHiddenToo(element) : cellsOf(element);
      const isNumbered = cells.some((cell) => cell.matches("[aria-colindex], [aria-colspan], [aria-rowspan]"));
      const isMeasured = isByPosition || (boxes && !isNumbered && element.localName !== "tr" && cells.length !== columns.length && !carried.length);
      const isWide = isMeasured && cells.length === 1 && !isByPosition && cells[0].offsetWidth > 0.9 * element.offsetWidth && cells[0] !== element;
      const isLoose = plainRows.has(element) && !cells.length;
      let placed;
      if (isLoose || isWide) placed = Array(2).fill(data.cellOf(element));
      else if (isMeasured) placed = placeByPosition(boxes, isByPosition ? cells.filter((cell) => isUnder(boxes, cell)) : cells);
      else placed = place(element, cells, carried, (cell) => data.cellOf(cell));
      const isAcross = placed.length > 1 && Array.from(placed).every((cell) => cell === placed[0]);
      const isHeaderAgain = isHeaderRow(element) && placed.map((cell) => cell.text).join() === names;
      if (isHeaderAgain || !placed.some((cell) => cell.text) || (isAcross && holdsOnlyControls(element))) continue;
      const across = isAcross ? (isHeaderRow(element) || /group|section|categor/i.test(element.className) ? "heading" : "note") : "";
      rows.push({ element, across, cells: isAcross ? { 0: placed[0] } : { ...placed } });
    }
    return rows;
  }

  data.tables = { TABLES, isTable, tableAround, hasPanes, isBolder, partsOf, cellsOf, columnsOf, paintedColumns, readRows };
})();
