// Numbers for elements. A number stands for one element showing one thing, and is never given out again.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const entries = new WeakMap();
  const elements = new Map();
  let last = 0;

  const ROWS = "tr, [role=row]";
  const ITEMS = `${ROWS}, li, [role=listitem], article`;

  bu.areAlike = (one, other) =>
    !!other && one.localName === other.localName && (one.classList[0] ?? "") === (other.classList[0] ?? "");

  function textsIn(row, cache) {
    if (!cache.has(row)) {
      const texts = [];
      const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
      while (texts.length < 12 && walker.nextNode()) {
        const text = walker.currentNode.data.trim();
        if (text) texts.push(text);
      }
      cache.set(row, texts);
    }
    return cache.get(row);
  }

  /** The texts of the row or card that an element stands in, if they say more than the element does. */
  function surroundings(element, cache) {
    const own = element.matches(ITEMS) ? -1 : textsIn(element, cache).length;
    let row = element.closest(ROWS) ?? element;
    for (let level = 0; row && level < 7; level++, row = bu.parentOf(row)) {
      const isItem =
        row.matches(ITEMS) || bu.areAlike(row, row.nextElementSibling) || bu.areAlike(row, row.previousElementSibling);
      const texts = isItem ? textsIn(row, cache) : [];
      // A strip of buttons is not yet the row.
      if (texts.length > own && (row.matches(ITEMS) || [...row.childNodes].some(isContent))) return texts;
    }
    return [];
  }
  const isContent = (node) => node.textContent.trim() && !node.matches?.("button, [role=button]");

  const stillShows = (entry, texts) => !entry.marks || entry.marks.every((mark) => texts.includes(mark));
  const signature = (node) => `${node.role}\n${node.name ?? ""}\n${node.url ?? ""}`;

  /** Sets `localId` on each node of [element, node] pairs. */
  bu.number = (pairs) => {
    const cache = new Map();
    const groups = Map.groupBy(pairs, ([, node]) => signature(node));
    for (const [likeness, twins] of groups) {
      const isAnonymous = ([element, node]) =>
        (bu.isControlRole(node.role) || node.states?.includes("clickable")) &&
        (twins.length > 1 || (!node.url && element.closest(ROWS)));
      const around = twins.map((pair) =>
        isAnonymous(pair) || entries.get(pair[0])?.marks ? surroundings(pair[0], cache) : [],
      );
      const counts = new Map();
      for (const texts of around) for (const text of new Set(texts)) counts.set(text, (counts.get(text) ?? 0) + 1);

      twins.forEach(([element, node], index) => {
        let entry = entries.get(element);
        if (!entry || entry.likeness !== likeness || !stillShows(entry, around[index])) {
          entry = { id: ++last, likeness };
          entries.set(element, entry);
        }
        if (!entry.marks && around[index].length) {
          // One text that no twin's row has is enough, so that the row's other cells may change.
          const texts = around[index].filter((text) => text !== node.name);
          const mark = texts.find((text) => counts.get(text) === 1 && /\p{L}/u.test(text));
          entry.marks = mark ? [mark] : texts.slice(0, 3);
        }
        if (!elements.has(entry.id)) elements.set(entry.id, new WeakRef(element));
        node.localId = entry.id;
      });
    }
  };

  bu.forgetGone = () => {
    for (const [id, held] of elements) {
      const element = held.deref();
      if (!element?.isConnected || entries.get(element).id > id + 1000) elements.delete(id);
    }
  };

  bu.idOf = (element) => entries.get(element)?.id ?? 0;

  /** The element, or the reason why the number no longer stands for it. */
  bu.resolve = ([documentId, id]) => {
    const element = documentId === bu.document ? elements.get(id)?.deref() : null;
    if (!element?.isConnected) return "gone";
    const entry = entries.get(element);
    const same = entry.id === id && entry.likeness === signature(bu.describe(element));
    return same && (!entry.marks || stillShows(entry, surroundings(element, new Map()))) ? element : "changed";
  };
})();
