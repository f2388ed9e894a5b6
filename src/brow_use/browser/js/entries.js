// Follows a field while it is being set: what it holds, what it opened, and how to leave it.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, parentOf, widgets } = bu;
  const { ancestry, boxOf, closest, contains, descendants, isPainted, takesText } = widgets;
  const { arrowsIn, daysIn, isCalendar, titleOf } = bu.calendars;
  const { describeOption, isExpanded, layersNear, optionsOf, ownedBy, popupsOf } = bu.popups;
  const ANIMATION_MS = 700;
  const CHANGES_KEPT = 5000;
  const ENTRIES_KEPT = 300;
  const entries = new Map();
  const keys = new WeakMap();
  // A field that has the focus without being in here was focused by the page, as an inline editor is.
  const visited = new WeakSet();
  let last = 0;
  let watched = null;

  bu.listen(globalThis, "pointerdown", (event) => visited.add(event.composedPath()[0]));

  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "attributes" ? [target] : addedNodes)
        if (node.nodeType === Node.ELEMENT_NODE) watched.changed.add(node);
    }
    if (watched.changed.size > CHANGES_KEPT) observer.disconnect();
  });
  bu.onUninstall(() => observer.disconnect());

  function watch(entry) {
    observer.disconnect();
    watched?.changed.clear();
    watched = entry;
    for (const root of new Set(ancestry(entry.field).map((at) => at.getRootNode())))
      observer.observe(root, { subtree: true, childList: true, attributeFilter: ["class", "style", "hidden", "open"] });
  }

  const identity = (field) =>
    `${field.localName} ${attribute(field, "name")} ${field.type === "radio" && field.value} ${bu.nameOf(field)}`;
  const hasFocus = (element) => contains(element, bu.focused() ?? document.activeElement);

  function kindOf(field) {
    const role = bu.roleOf(field);
    if (field.localName === "select") return "select";
    if (/^(checkbox|radio|switch|menuitem(checkbox|radio))$/.test(role)) return "tick";
    if (role === "listbox" || role === "radiogroup") return "list";
    if (role === "spinbutton" && field.localName !== "input" && widgets.segmentsOf(field).length) return "segment";
    if (widgets.isEditorInput(field)) return "code";
    if (role === "slider" && !takesText(field)) return "slider";
    const opens = attribute(field, "aria-haspopup");
    if (!takesText(field)) return role === "combobox" || opens === "listbox" ? "dropdown" : "menu";
    const lists =
      closest(field, "[role=combobox]") ||
      /list|both/.test(attribute(field, "aria-autocomplete")) ||
      opens === "listbox";
    if (lists && !field.list && field.localName === "input" && !/dialog|grid/.test(opens))
      return field.readOnly ? "dropdown" : "combobox";
    return field.isContentEditable ? "rich" : "text";
  }

  function textOf({ field, kind }) {
    if (kind === "tick") return String(bu.isChecked(field));
    if (kind === "select") return bu.valueOf(field, "");
    if (kind === "slider") return attribute(field, "aria-valuenow") ?? "";
    if (kind === "segment") return bu.squeeze(field.textContent);
    if (kind === "code") return "";
    return field.isContentEditable ? field.innerText : field.matches("input, textarea") ? field.value : "";
  }

  const textsOf = (entry) => widgets.textsIn(entry.widget, entry.field, [...entry.popups]);

  /** An autocomplete with no roles turns the browser's own off, and keeps the choice in a hidden input beside it. */
  const lacksHiddenValue = (field) =>
    field.autocomplete === "off" &&
    [field.previousElementSibling, field.nextElementSibling].some((at) => at?.type === "hidden" && !at.value);

  function stateOf(entry) {
    const { field, kind } = entry;
    const state = {
      text: textOf(entry),
      invalid: attribute(field, "aria-invalid") === "true",
      focused: hasFocus(field),
    };
    if (/^(tick|select|slider|code|segment)$/.test(kind)) return state;
    const popups = popupsOf(entry);
    const { options, sure } = optionsOf(entry);
    entry.options = options;
    Object.assign(state, { options: options.map(describeOption), sure, popup: popups.length > 0 });
    state.calendar = isCalendar(popups);
    state.lacksHiddenValue = lacksHiddenValue(field);
    state.expanded = isExpanded(field);
    if (kind === "text" && !entry.popups.size) return state;
    entry.widget = entry.widget?.isConnected ? entry.widget : widgets.widgetOf(field);
    const selected = state.options.filter((option) => option.selected).map((option) => option.label);
    state.shown = kind === "list" ? selected : textsOf(entry).map(([, text]) => text);
    const carriers = descendants(entry.widget).filter(
      (at) => at.localName === "input" && at !== field && !widgets.isRendered(at),
    );
    state.hidden = carriers.map((carrier) => carrier.value);
    return state;
  }

  /** A framework may draw a field anew, as it does to reset it. The new one has the same name. */
  function findAgain(entry) {
    const twins = descendants(document.body).filter(
      (at) => at.localName === entry.field.localName && identity(at) === entry.identity,
    );
    if (twins.length === 1) entry.field = twins[0];
    return twins.length === 1;
  }

  /** Fires a clipboard event, which editors answer with their whole text. The system's clipboard is not involved. */
  function clipboardEvent(field, type, text) {
    const clipboardData = new DataTransfer();
    if (text) clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
    return { handled: !field.dispatchEvent(event), text: clipboardData.getData("text/plain") };
  }

  /** The element that holds one chosen value of several, and nothing else of the widget. */
  function chipOf(entry, element) {
    const others = [entry.field, ...textsOf(entry).map(([other]) => other)].filter((other) => other !== element);
    return ancestry(element).findLast((at) => !others.some((other) => contains(at, other))) ?? element;
  }

  const steps = {
    state: stateOf,

    /** Waits for what was set off since the last wait. A page that did not react is not waited for. */
    async settle(entry, timeouts) {
      const { since } = entry;
      await new Promise((resolve) => bu.setTimeout(resolve, 0));
      if (/combobox|dropdown|menu/.test(entry.kind) || entry.popups.size || !bu.isQuiet(since))
        await bu.settle({ ...timeouts, since });
      // The page's own list of animations lacks those in shadow roots.
      const moving = [...entry.popups]
        .flatMap((popup) => popup.getAnimations())
        .filter((it) => it.playState === "running");
      if (moving.length)
        await Promise.race([Promise.allSettled(moving.map((it) => it.finished)), bu.sleep(ANIMATION_MS)]).then(() =>
          bu.sleep(0),
        );
      entry.since = bu.now();
      return entry.field.isConnected || findAgain(entry) ? stateOf(entry) : null;
    },

    focus({ field }) {
      field.focus();
      return hasFocus(field);
    },

    blur: ({ field }) => (bu.focused() ?? field).blur(),

    /** Presses beside the widget, on something that does not listen for presses itself and so has no effect. */
    pressOutside(entry) {
      const around = ancestry(entry.widget ?? entry.field).slice(1);
      const isInert = (at) => !bu.hasPressHandler(at) && !at.matches(`${widgets.DIALOG}, label, a, button`);
      // A press outside the dialog or the panel that holds the form would close that too.
      const dialog = around.findIndex(
        (at) => at.matches(widgets.DIALOG) || /fixed|absolute/.test(getComputedStyle(at).position),
      );
      const spot = dialog < 0 ? document.body : around.slice(0, dialog).findLast(isInert);
      for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
        spot?.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true, view: window }));
    },

    /** Whether Escape would go to the popup. Otherwise it might close the dialog that holds the form. */
    mayEscape: (entry) => popupsOf(entry).some(hasFocus) || (isExpanded(entry.field) && hasFocus(entry.field)),

    /** While this is on, Enter cannot send the field's form. */
    holdForm(entry, isOn) {
      entry.hold?.abort();
      entry.hold = new AbortController();
      const stop = (event) => {
        if (event.type === "click" && !/^(submit|image)$/.test(event.composedPath()[0].type)) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      };
      for (const type of isOn ? ["click", "submit"] : [])
        addEventListener(type, stop, { capture: true, signal: entry.hold.signal });
    },

    /** 1 if the field starts a range, -1 if it ends one, else 0. */
    rangeSide({ field }) {
      const partner = widgets.partnerOf(field);
      return partner ? (field.compareDocumentPosition(partner) & Node.DOCUMENT_POSITION_FOLLOWING ? 1 : -1) : 0;
    },

    /** How another element belongs to the field: as the other half of its "range", as a "part", or not at all. */
    relation(entry, element) {
      if (element === widgets.partnerOf(entry.field)) return "range";
      const parts = [
        parentOf(widgets.faceOf(entry.field)),
        ...popupsOf(entry),
        ...ownedBy(entry.field),
        ...entry.options,
      ];
      const isIcon = !element.textContent.trim() && contains(entry.widget ?? entry.field, element);
      const isPart = (part, index) =>
        contains(part, element) && (index > 0 || boxOf(part).height < 60) && element.type !== "submit";
      return element === entry.field || isIcon || parts.some(isPart) ? "part" : "";
    },

    paste: ({ field }, text) => clipboardEvent(field, "paste", text).handled,

    copy: ({ field }) =>
      clipboardEvent(field, "copy").text || (field.isContentEditable ? field.innerText : (field.value ?? "")),

    /** The patterns that hint at the format of a date, such as DD.MM.YYYY. */
    formats: ({ field }) =>
      [field.value, attribute(field, "placeholder"), attribute(field, "aria-placeholder"), bu.nameOf(field)].filter(
        Boolean,
      ),

    segments: ({ field }) =>
      widgets.segmentsOf(field).map((at) => ({ text: at.textContent, max: Number(attribute(at, "aria-valuemax")) })),

    focusSegment: ({ field }, index) => widgets.segmentsOf(field)[index].focus(),

    /** Whether a select outside any form is at a first option with no value, such as "Move to…". */
    isAtPrompt: ({ field }) => !field.form && field.selectedIndex === 0 && !field.value,

    calendarTitle: (entry) => titleOf(popupsOf(entry)),

    countArrows: (entry, month) => arrowsIn(popupsOf(entry), month).length,

    /** Scrolls the list of options by most of its height, or to its start. Returns whether it moved. */
    scrollOptions(entry, toStart) {
      const own = ancestry(entry.field);
      const scrolls = (at) => at.scrollHeight > at.clientHeight + 4 && getComputedStyle(at).overflowY !== "visible";
      const list = ancestry(entry.options.at(-1))
        .slice(1)
        .find((at) => (at === entry.field || !own.includes(at)) && scrolls(at));
      if (!list) return false;
      const before = list.scrollTop;
      list.scrollTo({ top: toStart ? 0 : before + list.clientHeight * 0.9, behavior: "instant" });
      bu.scrolledAt = bu.now();
      return list.scrollTop !== before;
    },

    /** The other values of a widget that shows each of several as a chip, like those of the given labels. */
    otherChips(entry, labels) {
      const chips = textsOf(entry).map(([element, text]) => [chipOf(entry, element), text]);
      const [sample] = chips.find(([, text]) => labels.includes(text)) ?? [];
      return chips
        .filter(
          ([chip, text]) =>
            !labels.includes(text) &&
            sample &&
            bu.areAlike(chip, sample) &&
            chip.firstElementChild &&
            parentOf(chip) === parentOf(sample),
        )
        .map(([, text]) => text);
    },

    /** Whether the text has appeared outside the popups, as it does where a picker adds to a list beside it. */
    hasAppeared: (entry, text) =>
      [...entry.changed].some(
        (at) =>
          at.isConnected &&
          !contains(at, entry.field) &&
          isPainted(at) &&
          at.textContent.length < text.length + 80 &&
          at.textContent.includes(text) &&
          !closest(at, widgets.LIST) &&
          !entry.shownBefore.includes(text),
      ),
  };

  const parts = {
    field: ({ field }) => field,
    face: ({ field }) => widgets.faceOf(field),
    day: (entry, day) => daysIn(popupsOf(entry))[day - 1],
    arrow: (entry, month, index) => arrowsIn(popupsOf(entry), month)[index],
    option: (entry, index) => entry.options[index],

    /** The box that filters the options: the field itself, or one that its widget or its popup holds. */
    search(entry) {
      const inside = [entry.field, ...popupsOf(entry)].flatMap((root) => descendants(root));
      const isSearch = (at) =>
        at?.matches("input:is([type=text], [type=search], :not([type])), textarea") &&
        !at.readOnly &&
        widgets.isRendered(at);
      const isOwn = (at) =>
        at &&
        (contains(entry.widget, at) ||
          inside.includes(at) ||
          [...entry.changed].some((root) => contains(root, at) && !contains(root, entry.field)));
      return [entry.field, ...[bu.focused()].filter(isOwn), ...inside.filter(isPainted)].find(isSearch);
    },

    /** The icon that removes a chip. */
    remover(entry, label) {
      const [text] = textsOf(entry).find(([, shown]) => shown === label) ?? [];
      const isIcon = (at) =>
        !contains(at, text) && at.matches("svg, i, a, button, span, [role=button]") && isPainted(at);
      const icons = text ? descendants(chipOf(entry, text)).filter(isIcon) : [];
      return icons.findLast((icon) => !icons.some((outer) => outer !== icon && contains(outer, icon)));
    },
  };

  /** Starts to follow a field. Returns the key for the other calls, the field's kind and its state. */
  bu.beginEntry = (field, chooses) => {
    const key = keys.get(field) ?? `${bu.document} ${++last}`;
    const kind = chooses && kindOf(field) === "text" ? "combobox" : kindOf(field);
    const isInline = hasFocus(field) && !visited.has(field);
    // A popup that is open already is the field's own if the field is in use.
    const isOwn = (layer) => isExpanded(field) || (hasFocus(field) && isCalendar([layer]));
    const layers = layersNear(field).filter((layer) => !isOwn(layer));
    const entry = {
      field,
      kind,
      layers,
      identity: identity(field),
      since: bu.now(),
      changed: new Set(),
      popups: new Set(),
    };
    if (!isInline) visited.add(field);
    keys.set(field, key);
    entries.delete(key);
    entries.set(key, entry);
    if (entries.size > ENTRIES_KEPT) entries.delete(entries.keys().next().value);
    watch(entry);
    const state = stateOf(entry);
    entry.shownBefore = state.shown ?? [];
    return { key, kind, isInline, state };
  };

  function entryFor(key) {
    const entry = entries.get(key);
    return entry && (entry.field.isConnected || findAgain(entry)) ? entry : null;
  }

  /** Both give null once the field has left the page. */
  bu.entryStep = (key, name, ...args) => entryFor(key) && steps[name](entries.get(key), ...args);
  bu.entryPart = (key, name, ...args) => entryFor(key) && parts[name](entries.get(key), ...args);
})();
