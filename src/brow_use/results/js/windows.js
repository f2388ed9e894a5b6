// Reads the rows of the held list that are drawn now, and scrolls it to draw others.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, data } = bu;
  const { tables, cards, lists } = data;

  /** The rows that were last read, so that a list that only grows is read only once. */
  let last = null;

  const indexOf = (row) => Number(attribute(row, "aria-rowindex") ?? attribute(row, "aria-posinset") ?? attribute(row.firstElementChild ?? row, "aria-rowindex")) || 0;
  /** A row with no box of its own is where its first cell is. */
  const boxed = (row) => (row.getClientRects().length ? row : (row.firstElementChild ?? row));
  const boxOf = (row) => boxed(row).getBoundingClientRect();
  const samplesOf = (rows) => (rows.length ? [rows[rows.length >> 1], rows[0], rows.at(-1)] : [lists.held().root]);
  const roomIn = (element, sideways) => (sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight);
  const overflowOf = (element, sideways) => getComputedStyle(element)[sideways ? "overflowX" : "overflowY"];

  function scrollerAround(element, sideways) {
    for (let at = element; at && at !== document.body; at = bu.parentOf(at)) {
      const [room, overflow] = [roomIn(at, sideways), overflowOf(at, sideways)];
      // A list that draws its own scrollbar hides the browser's.
      const isOwnKind = overflow === "hidden" && !sideways && at !== element && room > 50 && at.clientHeight > 50 && at.clientHeight <= innerHeight;
      if (isOwnKind || (room > 4 && /auto|scroll/.test(overflow))) return at;
    }
    return null;
  }

  /** Pinned rows and columns stand outside what scrolls, so several rows are asked. */
  function scrollerOf(rows, sideways = false) {
    const rank = (one) => 2 * data.contains(lists.held().root, one) + (overflowOf(one, sideways) !== "hidden");
    const found = samplesOf(rows).map((row) => scrollerAround(row, sideways)).filter(Boolean);
    const page = document.scrollingElement ?? document.documentElement;
    return found.sort((one, other) => rank(other) - rank(one))[0] ?? (roomIn(page) <= 4 && roomIn(document.body) > 4 ? document.body : page);
  }

  /** Gives the test for rows that stay in view while the others scroll: "top", "bottom" or "". */
  function pinsAmong(rows) {
    const { root, kind } = lists.held();
    const within = (row) => (row && row !== root ? [row, ...within(bu.parentOf(row))] : []);
    const views = kind || !rows.length ? [] : samplesOf(rows).flatMap(within).filter((part) => /auto|scroll/.test(overflowOf(part)) && !rows.includes(part));
    const view = views.sort((one, other) => other.clientHeight - one.clientHeight)[0];
    const sticks = (part) => {
      const style = getComputedStyle(part);
      return style.position === "sticky" && (style.top !== "auto" ? "top" : style.bottom !== "auto" && "bottom");
    };
    const stuck = new Map();
    return (row) => {
      if (kind) return "";
      const scrollsAlong = (part) => roomIn(part) > 4 && part.scrollHeight === view.scrollHeight;
      if (view && !data.contains(view, row) && !within(row).some(scrollsAlong)) {
        const [own, middle, whole] = [boxOf(row), view.getBoundingClientRect(), root.getBoundingClientRect()];
        const isInView = own.top >= whole.top - 2 && own.bottom <= whole.bottom + 2;
        if (isInView && (own.bottom <= middle.top + 2 || own.top >= middle.bottom - 2)) return own.top < middle.top ? "top" : "bottom";
      }
      const holder = bu.parentOf(row);
      if (!stuck.has(holder)) stuck.set(holder, holder.childElementCount * 2 <= rows.length && within(holder).map(sticks).find(Boolean));
      return stuck.get(holder) || sticks(boxed(row)) || "";
    };
  }

  /** Waits until the grid has drawn the cells that came into view. */
  async function drawn() {
    const { root } = lists.held();
    for (let before = null, calm = 0, frames = 0; calm < 2 && frames < 30; frames++) {
      await bu.nextFrame();
      const now = root.textContent;
      [calm, before] = [now === before ? calm + 1 : 0, now];
    }
  }

  /** A grid may draw only the columns in view. */
  async function sweepSideways(scroller, take) {
    const start = scroller.scrollLeft;
    const sign = getComputedStyle(scroller).direction === "rtl" ? -1 : 1;
    for (let left = 0, step = Math.max(scroller.clientWidth * 0.6, 50); left < roomIn(scroller, true) + step; left += step) {
      scroller.scrollTo({ left: sign * left, behavior: "instant" });
      await drawn();
      take();
    }
    scroller.scrollTo({ left: start, behavior: "instant" });
    await drawn();
  }

  /** Whether the cells that are drawn leave much of the grid's width empty. */
  function drawsOnlySome(scroller, parts, columns) {
    const widthOf = (cells) => cells.filter((cell) => cell.matches("[aria-colindex]") || cell.firstChild).reduce((sum, cell) => sum + cell.offsetWidth, 0);
    const row = parts.body[parts.body.length >> 1];
    const twins = indexOf(row) ? parts.body.filter((other) => indexOf(other) === indexOf(row)) : [row];
    const cells = twins.flatMap(tables.cellsOf);
    return widthOf(Object.values(columns).map((column) => column.element)) < 0.8 * scroller.scrollWidth || (row.localName !== "tr" && cells.length < Object.keys(columns).length);
  }

  /** Reads the rows of a table, through all its columns. The parts of a row, as in a pinned pane, are joined. */
  async function readTable(skipped, topOf) {
    const { root } = lists.held();
    const stated = Math.max(Number(attribute(root, "aria-colcount")) || 0, 0);
    let columns = {};
    let rows = new Map();
    const inPanes = tables.hasPanes(root);
    let isByName = inPanes;
    let hasMoved = false;
    const keys = new Map();

    function take(isSweeping) {
      const parts = tables.partsOf(root);
      const shown = isByName ? tables.paintedColumns(parts, inPanes) : tables.columnsOf(parts);
      const nameAt = (index) => shown[index]?.names.join() || `#${index}`;
      // A name that a pane repeats in the same place is one column. Elsewhere it is another.
      const placesOf = (index) => new Set(shown.filter((_, at) => at <= index && nameAt(at) === nameAt(index)).map((column) => Math.round(boxOf(column.element).left)));
      const nameOf = (index) => (inPanes ? `${nameAt(index)} ${placesOf(index).size}` : nameAt(index));
      const keyOf = (index) => (isByName ? keys.set(nameOf(index), keys.get(nameOf(index)) ?? keys.size).get(nameOf(index)) : index);
      shown.forEach((column, index) => {
        const known = columns[keyOf(index)]?.names ?? [];
        hasMoved ||= known.length > 0 && column.names.length > 0 && known.at(-1) !== column.names.at(-1);
        if (column.names.length >= known.length) columns[keyOf(index)] = column;
      });
      const pinOf = pinsAmong(parts.body);
      for (const { element, cells, across } of tables.readRows(parts.body.slice(skipped), shown, isByName)) {
        const [index, at, pinned] = [indexOf(element), topOf(element), pinOf(element)];
        const isPart = isSweeping || inPanes || element.localName !== "tr";
        const key = pinned ? `${pinned} ${Math.round(at)}` : index || (isPart ? `at ${Math.round(at)}` : element);
        if (!rows.has(key)) rows.set(key, { element, cells: {}, across, index, at, pinned, link: data.addressOf(element) });
        for (const [column, cell] of Object.entries(cells)) {
          if (!rows.get(key).cells[keyOf(column)]?.text) rows.get(key).cells[across ? 0 : keyOf(column)] = cell;
        }
      }
      return parts;
    }

    const parts = take(false);
    const scroller = scrollerOf(parts.body, true);
    const isWide = rows.size > 0 && roomIn(scroller, true) > 4 && Object.keys(columns).length > 0;
    const isSwept = isWide && (stated > Object.keys(columns).length || (scroller !== document.scrollingElement && drawsOnlySome(scroller, parts, columns)));
    if (isSwept) {
      // Columns that state no index, or one that counts only those drawn, are known by their name as they come and go.
      const start = () => ([columns, rows] = [{}, new Map()]);
      isByName = !Object.values(columns).some((column) => column.element.matches("[aria-colindex]"));
      start();
      await sweepSideways(scroller, () => take(true));
      if (hasMoved && !isByName) {
        isByName = true;
        start();
        await sweepSideways(scroller, () => take(true));
      }
    }
    const [lastRow, above] = [...rows.values()].filter((row) => !row.across).reverse();
    if (above) lastRow.is_bold_end = tables.isBolder(lastRow.element, above.element);
    return { columns, rows: [...rows.values()], stated_columns: stated, is_swept: isSwept };
  }

  function readCards(elements, topOf) {
    const rows = elements.map((element) => ({ element, fields: cards.fieldsOf(element), index: indexOf(element), at: topOf(element), link: data.addressOf(element) }));
    return { columns: {}, rows: rows.filter((row) => row.fields.length) };
  }

  /** Whether the items are bare cells that are placed one by one, with no rows around them. */
  function areLooseCells(items) {
    const isCell = (item) => getComputedStyle(item).position === "absolute" && item.childElementCount < 2 && !item.querySelector("img");
    const sharesEdge = (edge) => items.slice(1, 100).some((item) => Math.abs(boxOf(item)[edge] - boxOf(items[0])[edge]) < 1);
    return items.length > 3 && items.slice(0, 20).every(isCell) && sharesEdge("top") && sharesEdge("left");
  }

  /** Reads such cells as rows and columns. Columns that are not drawn are counted by the room that they leave. */
  function readLooseCells(items, topOf) {
    const leftOf = (item) => Math.round(boxOf(item).left);
    const lefts = [...new Set(items.map(leftOf))].sort((one, other) => one - other);
    const lines = [...Map.groupBy(items, (item) => Math.round(topOf(item)))].sort(([one], [other]) => one - other);
    const cellsOf = (line, read) => Object.fromEntries(line.map((item) => [lefts.indexOf(leftOf(item)), read(item)]));
    const hasHeader = lines.length > 1 && bu.grids.isHeader(lines[0][1], lines.slice(1, 6).map(([, line]) => line), false);
    const columns = cellsOf(lines[0][1], (item) => ({ names: hasHeader ? [data.cellOf(item, true).text] : [] }));
    const drawnWidth = lines[0][1].reduce((sum, item) => sum + item.offsetWidth, 0);
    return {
      columns,
      rows: lines.slice(hasHeader ? 1 : 0).map(([at, line]) => ({ element: line.at(-1), at, index: 0, cells: cellsOf(line, (item) => data.cellOf(item)) })),
      stated_columns: roomIn(scrollerOf(items, true), true) > 4 ? Math.round((lefts.length * lists.held().root.scrollWidth) / drawnWidth) : 0,
    };
  }

  /**
   * The rows that are drawn now, from the top down. With `onlyNew`, a list that has only grown gives its new rows and
   * says so. `at` tells where a row lies in the whole list, in pixels, and `index` which place it states.
   */
  bu.readList = async (onlyNew, blur) => {
    data.setBlur(blur);
    const held = lists.held();
    const elements = lists.elementsHeld();
    const scroller = scrollerOf(elements);
    const ends = (count) => [elements[0], elements[count - 1], elements[0]?.textContent, elements[count - 1]?.textContent];
    const hasGrown = !!(onlyNew && last?.held === held && last.count && last.isInOrder && ends(last.count).every((end, index) => end === last.ends[index]));
    const skipped = hasGrown ? last.count : 0;
    const origin = (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;
    const topOf = (row) => boxOf(row).top - origin;
    const { rows, ...table } = held.kind ? (areLooseCells(elements) ? readLooseCells : readCards)(elements.slice(skipped), topOf) : await readTable(skipped, topOf);
    // Recycled rows are drawn in another order than they stand in.
    const isPlaced = elements.length > 0 && (indexOf(elements[0]) > 0 || tables.hasPanes(held.root) || /absolute/.test(getComputedStyle(elements[0]).position));
    if (isPlaced) rows.sort((one, other) => one.index - other.index || one.at - other.at);
    // What follows the last record, such as "Loading", gives way to the next ones.
    const lastRecord = rows.findLast((row) => !row.across && !row.pinned);
    const count = lastRecord ? elements.lastIndexOf(lastRecord.element) + 1 : skipped;
    // A grid may draw the rows at its edge in some of its columns only. They are read again further up.
    const width = Object.keys(table.columns).length;
    const whole = table.is_swept && rows.findLast((row) => !row.pinned && Object.keys(row.cells).length >= width);
    last = { held, count, ends: ends(count), isInOrder: !isPlaced, wholeUpTo: whole ? whole.at : Infinity };
    const total = Number(attribute(held.root, "aria-rowcount") ?? (elements[0] && attribute(elements[0], "aria-setsize")));
    return {
      ...table, rows: rows.map(({ element, ...row }) => row), has_grown: hasGrown,
      height: scroller.scrollHeight, viewport: scroller.clientHeight, stated_rows: Math.max(total || 0, 0),
    };
  };

  /** "top": to the start. "last": the last row that is drawn to the top. "on": a screenful. True if anything moved. */
  bu.scrollList = (where) => {
    const elements = lists.elementsHeld();
    const scroller = scrollerOf(elements);
    const before = scroller.scrollTop;
    const pinOf = pinsAmong(elements);
    const lowest = last?.isInOrder ? elements.findLast((row) => !pinOf(row)) : elements.filter((row) => !pinOf(row)).sort((one, other) => boxOf(other).top - boxOf(one).top)[0];
    if (where === "last" && lowest) {
      const box = boxOf(lowest);
      const edge = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
      // One row stays in view above it, by which the next window is joined to this one.
      const kept = Math.min(box.height, scroller.clientHeight / 2) + (data.contains(lists.held().root, scroller) ? stickyHeight(scroller) : 0);
      scroller.scrollBy({ top: Math.min(box.top - edge, (last?.wholeUpTo ?? Infinity) - before) - kept, behavior: "instant" });
    } else scroller.scrollBy({ top: where === "top" ? -before : scroller.clientHeight * 0.9, behavior: "instant" });
    bu.scrolledAt = bu.now();
    return Math.abs(scroller.scrollTop - before) >= 1;
  };

  /** The height of a header that stays at the top of the scroller, behind which a grid draws no rows. */
  function stickyHeight(scroller) {
    const header = tables.partsOf(lists.held().root).headers.at(-1);
    const covered = header && data.contains(scroller, header) ? boxOf(header).bottom - scroller.getBoundingClientRect().top : 0;
    return Math.min(Math.max(covered, 0), scroller.clientHeight / 3);
  }
})();
