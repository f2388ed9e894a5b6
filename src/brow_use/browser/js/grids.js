// Tables that are drawn with plain elements. Only the layout tells which is the header, and which cell is under it.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze } = bu;
  const SAMPLE = 5;
  const NEAR_PX = 24;
  const NO_GRID = "table, thead, tbody, tr, select, dl, svg, svg *, [role=table], [role=grid], [role=rowgroup], [role=row]";
  const NO_HEADER = "h1, h2, h3, time, textarea, input:not([type=checkbox])";

  const boxOf = (element) => element.getBoundingClientRect();
  const hasNoBox = (element) => getComputedStyle(element).display === "contents";
  const partsOf = (element) =>
    [...bu.childrenOf(element)].filter((part) => part.nodeType === Node.ELEMENT_NODE && part.localName !== "colgroup" && (part.checkVisibility() || hasNoBox(part)));
  const hasText = (element) => !!element.textContent.trim();

  /** A row's cells, below any wrappers that are as wide as the row. */
  function cellsIn(row) {
    const parts = partsOf(row);
    const isWrapper = parts.length === 1 && parts[0].childElementCount > 0 && (hasNoBox(parts[0]) || boxOf(parts[0]).width > 0.8 * boxOf(row).width);
    return isWrapper ? cellsIn(parts[0]) : parts;
  }

  function areSideBySide(cells) {
    const boxes = cells.map(boxOf).filter((box) => box.width).sort((one, other) => one.left - other.left);
    return boxes.length > 1 && boxes.every((box, at) => !at || (box.left >= boxes[at - 1].right - 2 && box.top <= boxes[at - 1].bottom + NEAR_PX));
  }

  /** The index of the box that lies most above the cell. */
  function columnAt(boxes, cell) {
    const own = boxOf(cell);
    const overlaps = Array.from(boxes, (box) => (box ? Math.min(own.right, box.right) - Math.max(own.left, box.left) : -Infinity));
    return overlaps.indexOf(Math.max(...overlaps));
  }

  /** Each cell with its column. A row that has a cell for every column needs no measuring. */
  function placeCells(boxes, cells) {
    const inFlow = cells.filter((cell) => getComputedStyle(cell).position !== "absolute");
    if (inFlow.length === boxes.length && cells.length === boxes.length) return cells.map((cell, column) => [cell, column]);
    const covers = (cell) => boxes.filter((box) => box && boxOf(cell).left <= box.left + 2 && boxOf(cell).right >= box.right - 2).length;
    const ungrouped = cells.flatMap((cell) => (cell.childElementCount > 1 && covers(cell) > 1 && areSideBySide(partsOf(cell)) ? partsOf(cell) : [cell]));
    return ungrouped.map((cell) => [cell, columnAt(boxes, cell)]);
  }

  function standUnder(header, cells) {
    const boxes = header.map(boxOf);
    const placed = placeCells(boxes, cells).filter(([cell]) => hasText(cell));
    const lined = placed.filter(([cell, column]) => {
      const [own, head] = [boxOf(cell), boxes[column]];
      return Math.min(Math.abs(own.left - head.left), Math.abs(own.right - head.right), Math.abs(own.left + own.right - head.left - head.right) / 2) < NEAR_PX;
    });
    return new Set(lined.map(([, column]) => column)).size >= Math.max(2, 0.8 * placed.length);
  }

  function lookOf(cells) {
    const text = document.createTreeWalker(cells.find(hasText) ?? cells[0], NodeFilter.SHOW_TEXT, (node) => (node.data.trim() ? 1 : 3)).nextNode();
    const style = getComputedStyle(text?.parentElement ?? cells[0]);
    const backgrounds = [cells[0], cells[0].parentElement].map((element) => getComputedStyle(element).backgroundColor);
    return [style.fontWeight, style.fontSize, style.color, style.textTransform, ...backgrounds].join();
  }

  /** Whether the cells name the columns of these rows, and are no record themselves. */
  function isHeader(cells, rows, isApart) {
    const texts = cells.map((cell) => squeeze(cell.textContent)).filter(Boolean);
    if (texts.length < 2 || texts.some((text) => text.length > 40) || !areSideBySide(cells)) return false;
    const leadsAway = (link) => link.pathname !== location.pathname && /^http/.test(link.protocol);
    const linksOf = (cell) => [cell.closest("a[href]"), ...cell.querySelectorAll("a[href]")].filter(Boolean);
    if (cells.some((cell) => cell.matches(NO_HEADER) || cell.querySelector(NO_HEADER) || linksOf(cell).some(leadsAway))) return false;
    const marks = (line) => [line[0], line[0].parentElement, line[0].parentElement.parentElement].map((part) => (part && attribute(part, "class")) ?? "").join(" ");
    const saysSo = (line) => line[0].localName === "th" || /head|hdr|(^|[\s_-])th($|\s)/i.test(marks(line));
    const isMarked = saysSo(cells) && !rows.some(saysSo);
    const isOwnLook = isApart || rows.every((row) => lookOf(row) !== lookOf(cells));
    if (!isMarked && (!isOwnLook || texts.some((text) => /\d/.test(text)))) return false;
    return rows.filter((row) => standUnder(cells, row)).length * 2 >= rows.length;
  }

  /** The lines of a CSS grid whose cells have no row around them. */
  function linesOf(cells) {
    const sign = getComputedStyle(cells[0]).direction === "rtl" ? -1 : 1;
    const lines = [];
    let previous = null;
    for (const cell of cells) {
      const box = boxOf(cell);
      if (!previous || sign * (box.left - previous.left) <= 0 || box.top > previous.bottom) lines.push([]);
      lines.at(-1).push(cell);
      previous = box;
    }
    return lines;
  }

  function headerBefore(container, rows) {
    for (let at = container, level = 0; at && at !== document.body && level < 5; at = at.parentElement, level++) {
      let before = at.previousElementSibling;
      while (before && !(hasText(before) && before.checkVisibility())) before = before.previousElementSibling;
      if (before) return before.textContent.length < 2000 && isHeader(cellsIn(before), rows, true) ? cellsIn(before) : null;
    }
    return null;
  }

  /**
   * `{ header, rows, cellsOf }` if the element's children are a table's rows, or its cells; else null. A row with no
   * element of its own is known by its first cell. `cellsOf` gives nothing for a line that is no record.
   */
  function gridIn(container, fewestRows = 2) {
    if (container.childElementCount < fewestRows || container.matches(NO_GRID)) return null;
    const parts = partsOf(container);
    if (parts.length < fewestRows) return null;
    const isFlat = parts.length > 3 && /grid/.test(getComputedStyle(container).display) && !hasNoBox(parts[0]) && areSideBySide(parts.slice(0, 2));
    const lines = isFlat && new Map(linesOf(parts).map((line) => [line[0], line]));
    const all = isFlat ? [...lines.keys()] : parts;
    const cellsAt = (row) => (isFlat ? lines.get(row) : cellsIn(row));
    const start = all.slice(0, 3).findIndex((row) => cellsAt(row).length > 1);
    if (start < 0) return null;
    const [first, ...sample] = all.slice(start, start + SAMPLE + 1).map(cellsAt).filter((cells) => cells.length > 1);
    if (!areSideBySide(first)) return null;
    const hasOwnHeader = sample.length >= fewestRows && isHeader(first, sample, false);
    const header = hasOwnHeader ? first : sample.length + 1 >= fewestRows && headerBefore(container, [first, ...sample]);
    if (!header) return null;
    const rows = hasOwnHeader ? all.slice(start + 1) : all;
    const usual = [...Map.groupBy(rows.slice(0, 20), (row) => row.localName + row.classList[0]).values()].sort((one, other) => other.length - one.length)[0][0];
    const isRecord = (row, cells) => {
      if (cells.length === 1) return isFlat ? boxOf(row).width < 0.8 * boxOf(container).width : bu.areAlike(row, usual);
      return isFlat || bu.areAlike(row, usual) || (cells.length * 2 > header.length && standUnder(header, cells));
    };
    const cellsOf = (row) => {
      const cells = cellsAt(row);
      return isRecord(row, cells) ? cells : [];
    };
    return { header, rows, cellsOf };
  }

  /** The table whose header is this element, where its rows stand apart from it. */
  function gridUnder(header) {
    if (header.childElementCount > 60 || header.matches(NO_GRID) || header.textContent.length > 2000) return null;
    let at = header;
    for (let level = 0; level < 5 && at.parentElement && !at.nextElementSibling; level++) at = at.parentElement;
    const isLine = !!at.nextElementSibling?.firstElementChild && areSideBySide(partsOf(header));
    let body = isLine ? at.nextElementSibling : null;
    for (let level = 0; body?.childElementCount === 1 && level < 5; level++) body = body.firstElementChild;
    const grid = body && gridIn(body);
    return grid?.header[0].parentElement === header ? grid : null;
  }

  bu.grids = { gridIn, gridUnder, placeCells, areSideBySide, isHeader };
})();
