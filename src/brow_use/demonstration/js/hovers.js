// Tells, once a control is pressed, whether the pointer had to rest somewhere to bring it up.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { recording } = bu;
  const { DIALOG, ancestry, boxOf, closest, contains } = bu.widgets;
  const TALLEST_HOLDER = 200;
  let trail = [];

  recording.listen(globalThis, "pointerover", (event) => {
    const [element] = event.composedPath();
    if (!event.isTrusted || !(element instanceof Element)) return;
    if (trail.length) trail.at(-1).leftAt = bu.now();
    trail = [...trail.slice(-100), { element, at: bu.now(), leftAt: Infinity }];
  });

  const shows = (reading, control) => {
    const box = reading.nodes.get(control)?.facts?.box;
    return !!box && box.x > -1000 && box.y + reading.scrollY > -5000 && box.width > 0;
  };
  const floats = (element) => /absolute|fixed/.test(getComputedStyle(element).position);
  const opensOnHover = (element) =>
    ancestry(element)
      .slice(0, 3)
      .some((at) => bu.hasHoverHandler(at) || at.matches("[aria-haspopup], [aria-expanded=true]"));

  function openerOf(control, reading) {
    const shown = [...reading.nodes.keys()].filter((other) => reading.nodes.get(other).acts && shows(reading, other));
    const passed = trail.filter(({ element, leftAt }) => leftAt > reading.at && element.isConnected);
    const old = new Set(shown.flatMap(ancestry));
    const chain = ancestry(control);
    const menu = chain.find((at) => floats(at) && !old.has(at) && at !== control);
    const fresh = chain.filter((at) => !old.has(at) && (!menu || contains(menu, at)));
    if (!fresh.length || closest(control, DIALOG) === fresh.at(-1)) return null;
    const before = passed.map(({ element }) => element).filter((element) => !contains(fresh.at(-1), element));
    const controlAt = (element) => [recording.controlIn(reading, element)].find((found) => shown.includes(found));
    const holder = bu.parentOf(fresh.at(-1));
    if (holder && !holder.matches("html, body") && boxOf(holder).height < TALLEST_HOLDER) {
      // What a script has drawn may merely have come late.
      const isDrawn = fresh.some((at) => recording.addedAt.get(at) >= reading.at);
      if (isDrawn && !menu && !opensOnHover(holder)) return null;
      const inside = before.filter((element) => contains(holder, element));
      return inside.map(controlAt).findLast(Boolean) ?? shown.find((other) => contains(holder, other)) ?? inside[0];
    }
    // A menu that a script draws elsewhere in the document.
    return floats(fresh.at(-1)) || menu ? before.map(controlAt).findLast((found) => found && opensOnHover(found)) : null;
  }

  /** For someone who was there before any reading: a menu that hangs out of a small entry which they crossed. */
  function crossedEntry(control) {
    const menu = ancestry(control).slice(1).find(floats);
    const entry = menu && bu.parentOf(menu);
    if (!entry || entry.matches("html, body") || closest(control, DIALOG) === menu) return null;
    const [inner, outer] = [boxOf(control), boxOf(entry)];
    const isOutside = inner.top >= outer.bottom || inner.bottom <= outer.top || inner.left >= outer.right || inner.right <= outer.left;
    const crossed = trail.filter(({ element }) => contains(entry, element) && !contains(menu, element));
    const isIn = (at) => trail.some((stay) => contains(entry, stay.element) && stay.at <= at && at <= stay.leftAt);
    const isAlwaysThere = recording.readings.some((reading) => shows(reading, control) && !isIn(reading.at));
    if (!isOutside || !outer.height || outer.height > TALLEST_HOLDER || isAlwaysThere) return null;
    const controls = crossed.map(({ element }) => recording.controlIn(recording.kept, element));
    return controls.findLast((found) => found && contains(entry, found)) ?? crossed.at(-1)?.element;
  }

  /** The elements that were pointed at, the outermost first, each with the sight from before that. */
  recording.hoversFor = (control, lastPressed, readings = recording.readings) => {
    if (!recording.kept.nodes.has(control)) return [];
    const index = readings.findLastIndex((reading) => !shows(reading, control));
    const opener = (index >= 0 && openerOf(control, readings[index])) || crossedEntry(control);
    if (!opener || opener === control || (lastPressed && contains(bu.parentOf(opener), lastPressed))) return [];
    return [...recording.hoversFor(opener, lastPressed, readings.slice(0, Math.max(index, 0))), { opener, sight: readings[index]?.sight }];
  };
})();
