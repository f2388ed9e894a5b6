// Finds the popups that a field has opened, and the options that it offers.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, parentOf, squeeze } = bu;
  const { LIST, ancestry, boxOf, closest, contains, descendants, faceOf, isLink, isPainted, topmostAt } = bu.widgets;
  const { isCalendar } = bu.calendars;
  const OPTION = "[role=option], [role^=menuitem], [role=treeitem]";

  const isExpanded = (field) => !!closest(field, "[aria-expanded=true]:is([role=combobox], [aria-haspopup], input)");

  /** The outermost box around the element that lies over the page, unless the field is in it too. */
  function layerOf(element, field) {
    const own = ancestry(field);
    return ancestry(element).findLast((at) => {
      if (own.includes(at) || boxOf(at).height < 16) return false;
      const { position, zIndex } = getComputedStyle(at);
      const isRaised = zIndex !== "auto" || at.matches(":popover-open, :modal") || at.parentElement === document.body;
      return /absolute|fixed/.test(position) && isRaised;
    });
  }

  /** What lies over the page just above and below the field, where its popups open. */
  function layersNear(field) {
    const { left, right, top, bottom } = boxOf(faceOf(field));
    const across = [left + 8, (left + right) / 2, right - 8];
    const hits = [top - 60, top - 30, bottom + 30, bottom + 60].flatMap((y) => across.map((x) => topmostAt(x, y)));
    return [...new Set([...new Set(hits)].map((hit) => hit && layerOf(hit, field)))].filter(Boolean);
  }

  /** The elements that the field says it opens. */
  function ownedBy(field) {
    const speakers = [field, closest(field, "[role=combobox]"), field.querySelector("input")].filter(Boolean);
    return speakers.flatMap((speaker) => {
      const ids = `${attribute(speaker, "aria-controls") ?? ""} ${attribute(speaker, "aria-owns") ?? ""}`.split(" ");
      return ids
        .map((id) => id && (speaker.getRootNode().getElementById?.(id) ?? document.getElementById(id)))
        .filter(Boolean);
    });
  }

  /** The element's own words, without icons and without the hints that a style sheet adds. */
  function textOf(element) {
    const words = (node) => {
      if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : "";
      const { display } = getComputedStyle(node);
      if (display === "none" || (node !== element && node.matches("svg, [aria-hidden=true]"))) return "";
      const text = [...bu.childrenOf(node)].map(words).join("");
      return /^(inline|contents)$/.test(display) && node.localName !== "br" ? text : ` ${text} `;
    };
    return squeeze(words(element));
  }

  /** The entries of a list that has no roles: the things with a text that look pressable. */
  function rowsIn(root) {
    const points = (at) => getComputedStyle(at).cursor === "pointer";
    const isRow = (at) =>
      at.matches("li, a, button") || bu.hasPressHandler(at) || (points(at) && !points(parentOf(at)));
    const rows = [root, ...descendants(root)].filter((at) => isRow(at) && textOf(at) && isPainted(at));
    const holders = new Set(rows.flatMap((row) => ancestry(row).slice(1)));
    return rows.filter((row) => !holders.has(row));
  }

  const optionsIn = (roots, selector = OPTION) => [
    ...new Set(
      roots.flatMap((root) => [root, ...descendants(root)]).filter((at) => at.matches(selector) && isPainted(at)),
    ),
  ];

  function describeOption(option) {
    const says = (name) => attribute(option, name) === "true";
    const tick =
      option.localName === "input" ? option : option.querySelector("input:is([type=checkbox], [type=radio])");
    return {
      label: textOf(option) || bu.nameOf(option),
      disabled: bu.isDisabled(option),
      selected: says("aria-selected") || says("aria-checked") || !!tick?.checked,
      multiple: !!closest(option, "[aria-multiselectable=true]") || tick?.type === "checkbox",
      link: ancestry(option).some(isLink),
    };
  }

  /** The popups that the field has open. */
  function popupsOf(entry) {
    const { field } = entry;
    if (!field.isConnected) return [];
    const owned = ownedBy(field).map((list) => layerOf(list, field));
    const near = layersNear(field).filter((layer) => !entry.layers.includes(layer));
    const isTip = (layer) =>
      !layer.querySelector("td, li, button, [role=option]") &&
      closest(layer.firstElementChild ?? layer, "[role=tooltip], [role=alert], [role=status]");
    // A dialog that a choice or a value brings up, such as "Are you sure?", is for the caller to answer.
    const isQuestion = (layer) =>
      [layer, ...descendants(layer)].some((at) =>
        at.matches(`:modal, [role=alertdialog], [role=dialog][aria-modal=true]`),
      ) &&
      !isCalendar([layer]) &&
      !optionsIn([layer]).length;
    for (const layer of [...owned, ...near])
      if (layer && !entry.popups.has(layer) && !isTip(layer) && !isQuestion(layer)) entry.popups.add(layer);
    const shows = (popup) => popup.isConnected && descendants(popup).slice(0, 100).some(isPainted);
    return [...entry.popups].filter(shows);
  }

  /** The options on offer. They are `sure` if they are known to be the field's, and did not merely appear. */
  function optionsOf(entry) {
    const { field, kind } = entry;
    if (kind === "list") {
      const options = optionsIn([field], "[role=option], [role=radio]");
      return { sure: true, options: options.length ? options : descendants(field).filter((at) => at.type === "radio") };
    }
    const popups = popupsOf(entry);
    const fresh = [...entry.changed].filter((at) => at.isConnected && !contains(at, field) && !contains(field, at));
    const isFresh = new Set(fresh);
    const roots = fresh.filter(
      (at) =>
        !ancestry(at)
          .slice(1)
          .some((outer) => isFresh.has(outer)),
    );
    const lists = () => descendants(document.body).filter((at) => at.matches(LIST) && !contains(at, field));
    // A bar with Save and Discard may come up beside a plain field.
    const isOffer = (row) => kind !== "text" || !row.matches("button, [role=button]");
    const searches = [
      [true, () => optionsIn(ownedBy(field))],
      [true, () => optionsIn(popups)],
      [true, () => (isCalendar(popups) ? [] : popups.flatMap(rowsIn).filter(isOffer))],
      [kind !== "text", () => optionsIn(roots)],
      [true, () => (isExpanded(field) && !ownedBy(field).length ? optionsIn(lists().slice(-1)) : [])],
      [false, () => (popups.length ? [] : roots.flatMap(rowsIn))],
    ];
    for (const [sure, search] of searches) {
      const options = search();
      if (options.length) return { sure, options };
    }
    return { sure: false, options: [] };
  }

  bu.popups = { describeOption, isExpanded, layersNear, optionsOf, ownedBy, popupsOf };
})();
