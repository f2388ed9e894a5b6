// Finds the page's main table or list, and finds it again on the next page.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { squeeze, data } = bu;
  const { tables, cards } = data;
  const NO_ITEMS = /^(option|br|hr|svg|path|g|script|style|label|input|button|select|dt|dd|h[1-6]|p|tr|td|th|tbody|b|i|em|strong|span|code|fieldset)$/;
  const PAGER = "[class*=pagina i], [class*=pager i], [class*=breadcrumb i], [role=tablist], [role=menu], [role=menubar], [role=toolbar]";
  const TABLE_PARTS = "tbody, thead, tr, td, th, [role^=row], [role$=cell], tr a, [role=row] a";
  const SAMPLE = 5;

  /** `{ root, kind }`. `kind` is the items' kind for a list of cards, and empty for a table. */
  let held = null;

  const lengthOf = (element) => Math.min(squeeze(element.textContent).length, 400);
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === "contents";

  function itemsOf({ root, kind, nested }) {
    const parents = nested ? data.elementsOf(root).flatMap((part) => [part, ...data.elementsOf(part)]).filter((part) => cards.kindOf(part) === nested) : [root];
    return parents.flatMap(data.elementsOf).filter((item) => cards.kindOf(item) === kind && isShown(item));
  }

  function weight(root, target) {
    if (target) return 1;
    if (root.closest(":modal, [aria-modal=true]")) return 20;
    const chrome = root.closest(`${cards.CHROME}, ${PAGER}`);
    // What calls itself a sidebar and fills most of the window is none, though anything in the main part goes first.
    if (chrome) return chrome.matches("aside, [role=complementary]") && chrome.offsetWidth > innerWidth / 2 ? 0.2 : 0;
    return (root.closest("main, [role=main]") ? 1.5 : 1) * (bu.isInMenu(root) && root.offsetWidth < innerWidth / 3 ? 0.1 : 1);
  }

  function tableCandidate(root) {
    const { headers, body } = tables.partsOf(root);
    // A table that lays out a page has few rows, and the real one inside it.
    const isLayout = !headers.length && body.length < 6 && !!root.querySelector(`${tables.TABLES}, form`);
    if (isLayout || (!headers.length && !body.length)) return null;
    const sample = body.slice(0, SAMPLE);
    // On a narrow screen, a table may draw each record as a card in one cell across it.
    const isCard = (row) => row.cells?.length === 1 && row.cells[0].colSpan > 1;
    if (body.length > 1 && body.every(isCard)) return cardsCandidate({ root: body[0].parentElement, kind: cards.kindOf(body[0]) }, body, false);
    const size = (sample.reduce((sum, row) => sum + lengthOf(row) + 20, 0) / (sample.length || 1)) * body.length;
    return { root, kind: "", count: body.length, score: headers.length ? 3 * size + 150 : size };
  }

  function cardsCandidate(list, items, target) {
    const sample = items.slice(0, SAMPLE).map((item) => cards.fieldsOf(item).filter((field) => field.text && !field.is_button));
    if (items.length > 1 && sample.filter((found) => found.length).length < 2 && !target) return null;
    const fields = sample.reduce((sum, found) => sum + found.length, 0) / sample.length;
    const isForm = items.slice(0, SAMPLE).every((item) => item.querySelector("label") && item.querySelector("input:not([type=checkbox]), select, textarea"));
    const isEntry = (found, at) => found.length === 1 && (found[0].kind === "action" || items[at].localName === "a");
    const isMenu = sample.every(isEntry) && bu.grids.areSideBySide(items);
    if (!fields || ((isForm || isMenu) && !target)) return null;
    // Like things have like fields. The sections of a page do not.
    const keys = sample.map((found) => new Set(found.map((field) => field.key)));
    const shared = keys.reduce((sum, own) => sum + [...own].filter((key) => keys.filter((other) => other.has(key)).length * 2 > keys.length).length / (own.size || 1), 0) / keys.length;
    const size = (items.slice(0, SAMPLE).reduce((sum, item) => sum + lengthOf(item) + 20, 0) / sample.length) * items.length;
    return { ...list, items, fields, count: items.length, score: size * shared ** 2 * (fields < 1.5 ? 0.3 : 1) * (items.length < 3 ? 0.4 : 1) };
  }

  function candidatesIn(scope, target) {
    const found = [];
    data.walk(scope, (element) => {
      const table = (tables.isTable(element) || bu.grids.gridIn(element)) && tableCandidate(element);
      if (table) {
        found.push(table);
        return false;
      }
      const groups = Map.groupBy(data.elementsOf(element).filter((child) => !NO_ITEMS.test(child.localName) || (target && element === scope)), cards.kindOf);
      for (const [kind, members] of groups) {
        const isMeant = element === scope && target && groups.size === 1;
        const isRecord = /^(li|article)\b|card|item|result/.test(kind);
        const items = members.length > 1 || isMeant || isRecord ? members.filter(isShown) : [];
        const candidate = items.length && cardsCandidate({ root: element, kind }, items, target);
        if (candidate) found.push(candidate);
      }
      // In a long list, the inside of each item holds nothing that could beat it.
      return !found.some((list) => list.root === element && list.count > 40 && list.fields > 1.5 && list.fields < 12);
    });
    return [...found, ...joined(found)];
  }

  /** Cards that stand in rows of three, or under one heading for each day, are one list. */
  function joined(found) {
    const lists = [];
    for (const list of found.filter((other) => other.kind && other.fields > 1.5 && other.count > 1)) {
      const isRecord = list.fields > 2.5 || list.items[0].querySelector("a[href], h2, h3, h4, h5");
      for (let root = list.root.parentElement, level = 0; isRecord && root && level < 2; root = root.parentElement, level++) {
        const whole = { root, kind: list.kind, nested: cards.kindOf(list.root) };
        if (lists.some((other) => other.root === root && other.kind === list.kind)) break;
        const items = itemsOf(whole);
        const share = items.reduce((sum, item) => sum + item.textContent.length, 0) / root.textContent.length;
        const candidate = items.length > list.count && share > 0.6 && cardsCandidate(whole, items, false);
        if (candidate) lists.push({ ...candidate, score: candidate.score * 1.1 });
      }
    }
    return lists;
  }

  function best(scope, target) {
    const found = candidatesIn(scope, target);
    // A panel that holds the list is not an item of another.
    const holdsList = (list) =>
      list.kind && list.count < 12 &&
      found.some((inner) => inner !== list && (inner.kind ? inner.count > 2 && inner.fields > 1.5 && inner.count > list.count : list.count < 3 || inner.count > 4 * list.count) && list.items.some((item) => data.contains(item, inner.root)));
    const ranked = found.map((list) => ({ ...list, score: list.score * weight(list.root, target) * (holdsList(list) ? 0.05 : 1) }));
    return ranked.filter((list) => list.score > 0).sort((one, other) => other.score - one.score)[0] ?? null;
  }

  const namesOf = (root) => tables.columnsOf(tables.partsOf(root)).map((column) => column.names.join().replace(/[^\p{L}]/gu, "")).join("|");

  function hold(list) {
    held = { root: list.root, kind: list.kind, nested: list.nested ?? "", choice: list.choice ?? "" };
    const heading = [...document.querySelectorAll("h1, h2, h3")].findLast((h) => isShown(h) && h.compareDocumentPosition(list.root) & Node.DOCUMENT_POSITION_FOLLOWING);
    return {
      score: list.score ?? 0,
      name: bu.nameOf(list.root).slice(0, 100) || squeeze(heading?.textContent ?? "").slice(0, 100),
      mark: { kind: held.kind, nested: held.nested, choice: held.choice, path: bu.pathTo(list.root), parent: cards.kindOf(list.root), names: list.kind ? "" : namesOf(list.root) },
    };
  }

  /** Takes hold of the list that the target is, holds or stands in; with no target, of the page's main one. */
  bu.holdList = (target) => {
    if (!target) {
      const list = document.body && best(document.body, false);
      return list && hold({ ...list, choice: "guessed" });
    }
    const table = tables.tableAround(target);
    const isPart = table && ((tables.isTable(target) && tables.hasPanes(table)) || (target.matches(TABLE_PARTS) && !target.querySelector(tables.TABLES)));
    if (isPart || tables.isTable(target)) return hold({ root: isPart ? table : target, kind: "" });
    const twins = (item) => data.elementsOf(bu.parentOf(item) ?? item).filter((other) => cards.kindOf(other) === cards.kindOf(item));
    const inside = best(target, true);
    if (inside && (!inside.kind || inside.count > twins(target).length || twins(target).length < 2)) return hold(inside);
    for (let item = target; item && item !== document.body; item = bu.parentOf(item)) {
      if (bu.grids.gridIn(bu.parentOf(item))) return hold({ root: bu.parentOf(item), kind: "" });
      const isCell = !!bu.parentOf(item).parentElement && !!bu.grids.gridIn(bu.parentOf(item).parentElement);
      if (!isCell && twins(item).length > 1) return hold({ root: bu.parentOf(item), kind: cards.kindOf(item) });
    }
    return null;
  };

  /** Takes hold of the same list on a page that has changed. False where it is not there. */
  bu.holdListAgain = (mark) => {
    if (held?.root.isConnected && isShown(held.root) && held.kind === mark.kind) return true;
    const fits = (root) => (mark.kind ? cards.kindOf(root) === mark.parent && itemsOf({ root, ...mark }).length > 0 : (tables.isTable(root) || bu.grids.gridIn(root, 1)) && namesOf(root) === mark.names);
    const roots = [];
    if (document.body) data.walk(document.body, (element) => !(fits(element) && roots.push(element)));
    const root = roots.find((other) => bu.pathTo(other) === mark.path) ?? roots.sort((one, other) => other.textContent.length - one.textContent.length)[0];
    if (root) hold({ root, ...mark });
    return !!root;
  };

  const elementsHeld = () => (held.kind ? itemsOf(held) : tables.partsOf(held.root).body);

  /** How many rows stand in other tables with the same columns, where no target chose this one. */
  function rowsInLikeTables(others) {
    const names = held.kind || !held.choice ? "" : namesOf(held.root);
    const own = held.root.getBoundingClientRect();
    const isApart = (box) => box.top >= own.bottom - 1 || box.bottom <= own.top + 1 || box.left >= own.right - 1 || box.right <= own.left + 1;
    const isLike = (table) => isShown(table) && isApart(table.getBoundingClientRect()) && table.textContent !== held.root.textContent && namesOf(table) === names;
    return /\p{L}/u.test(names) ? others.filter(isLike).reduce((sum, table) => sum + tables.partsOf(table).body.length, 0) : 0;
  }

  /** How many rows like the drawn ones the markup holds and does not draw. */
  function hiddenRows() {
    const [first] = elementsHeld();
    const isLike = (row) => row.localName === first.localName && row.childElementCount === first.childElementCount;
    return [...(first?.parentElement?.children ?? [])].filter((row) => isLike(row) && !isShown(row)).length;
  }

  data.lists = { held: () => held, elementsHeld, rowsInLikeTables, hiddenRows };
})();
