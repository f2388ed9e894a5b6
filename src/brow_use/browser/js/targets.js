// Checks on the element that is about to be acted on.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const POINTS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8], [0.1, 0.1], [0.9, 0.9], [0.9, 0.1], [0.1, 0.9]];
  const CONTROL = "a[href], button, [role=button], [role=link], [role=menuitem], [role=tab], [role=option]";

  function contains(outer, inner) {
    for (let at = inner; at; at = bu.parentOf(at)) if (at === outer) return true;
    return false;
  }

  function topmostAt(x, y) {
    let hit = document.elementFromPoint(x, y);
    for (let deeper; (deeper = hit?.shadowRoot?.elementFromPoint(x, y)) && deeper !== hit; ) hit = deeper;
    return hit;
  }

  /** Whether a press on `hit` is how people use `element`: it is the element's label or a part of its widget. */
  function standsFor(hit, element) {
    if ([...(element.labels ?? [])].some((label) => contains(label, hit))) return true;
    const widget = element.parentElement?.parentElement;
    const isPart = element.localName === "input" && widget && widget.offsetHeight < 70 && contains(widget, hit);
    return isPart && !hit.closest(CONTROL);
  }

  function findPoint(element) {
    const whole = element.getBoundingClientRect();
    const box = [...element.getClientRects()].find((rect) => rect.width && rect.height) ?? whole;
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    let cover = null;
    let fallback = null;
    for (const [across, down] of width > 0 && height > 0 ? POINTS : []) {
      const [x, y] = [left + width * across, top + height * down];
      const hit = topmostAt(x, y);
      const position = { x: x - whole.left - element.clientLeft, y: y - whole.top - element.clientTop };
      if (hit && contains(element, hit)) {
        // The middle of a row may be its Delete button, which is not what was asked for.
        const inner = hit.closest(`${CONTROL}, input, select`);
        if (!inner || inner === element || !contains(element, inner)) return { position };
        fallback ??= { position, inner };
      } else if (hit && standsFor(hit, element)) return { position, force: true };
      else cover ??= hit;
    }
    return fallback ?? { cover };
  }

  function describeCover(hit, element) {
    let cover = hit;
    for (let at = hit; at && !contains(at, element); at = bu.parentOf(at)) {
      if (/dialog/.test(bu.roleOf(at)) || /fixed|absolute|sticky/.test(getComputedStyle(at).position)) cover = at;
      if (/dialog/.test(bu.roleOf(at))) break;
    }
    const dialogs = [...document.querySelectorAll("dialog[open], [role=dialog], [role=alertdialog]")];
    const dialog = dialogs.findLast((candidate) => candidate.checkVisibility() && !contains(candidate, element));
    if (dialog && (contains(cover, dialog) || !cover.innerText?.trim())) cover = dialog;
    const role = bu.roleOf(cover) || cover.localName;
    const name = bu.nameOf(cover) || bu.squeeze(cover.innerText ?? "").slice(0, 80);
    return { role, name, hint: name ? "" : bu.hintOf(cover, false) };
  }

  async function reach(element) {
    element.scrollIntoViewIfNeeded?.(true);
    let found = findPoint(element);
    if (!found.position) {
      element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      found = findPoint(element);
    }
    for (const start = bu.now(); !found.position && bu.isMoving() && bu.now() - start < 700; found = findPoint(element)) {
      await bu.sleep(20);
    }
    if (found.position) {
      // Playwright waits for an element to hold still, which a pulsing button never does.
      const restless = element.getAnimations().some((animation) => animation.effect.getTiming().iterations === Infinity);
      return { position: found.position, force: !!found.force || restless, inner: found.inner && bu.describe(found.inner) };
    }
    return found.cover ? { cover: describeCover(found.cover, element) } : { offScreen: true };
  }

  /** The control that a press on `element` would really use: the button around an icon, the field of a label. */
  function controlFor(element) {
    if (bu.idOf(element) || bu.isControlRole(bu.roleOf(element))) return element;
    const field = element.closest("label")?.control;
    return element.closest(CONTROL) ?? (field?.checkVisibility() ? field : element);
  }

  const submitterOf = (form) => [...form.elements].find((field) => /^(submit|image)$/.test(field.type));

  bu.inspect = async (given, { pointer }) => {
    const element = controlFor(given);
    const node = bu.describe(element);
    node.localId = bu.idOf(element);
    node.facts = bu.factFinder([])(element, node, false);
    const box = given.getBoundingClientRect();
    const visible = given.checkVisibility({ visibilityProperty: true }) && box.width > 1 && box.height > 1 || (given instanceof SVGElement && box.width + box.height > 0);
    const label = !visible && [...(element.labels ?? [])].some((candidate) => candidate.checkVisibility());
    const submitter = element.localName === "input" && element.form && submitterOf(element.form);
    return {
      document: bu.document,
      node,
      visible,
      label,
      disabled: bu.isDisabled(element),
      editable: element.isContentEditable || element.matches("textarea, input"),
      richText: !!element.isContentEditable,
      submitter: submitter ? bu.describe(submitter) : null,
      ...(pointer && visible ? await reach(given) : {}),
    };
  };

  bu.focused = () => {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element && !element.matches("body, iframe, frame") ? element : null;
  };

  bu.visibleLabel = (element) => [...element.labels].find((label) => label.checkVisibility());

  /** What a field holds now; null once it has left the page. */
  bu.readBack = (element) => {
    if (!element.isConnected) return null;
    return element.isContentEditable ? element.innerText : element.value;
  };

  bu.optionsOf = (select) => ({
    multiple: select.multiple,
    options: [...select.options].map((option) => ({
      label: bu.squeeze(option.label),
      value: option.value,
      disabled: option.matches(":disabled"),
    })),
  });

  bu.passwordValues = (root = document) =>
    [...root.querySelectorAll("*")].flatMap((element) =>
      element.shadowRoot ? bu.passwordValues(element.shadowRoot) : bu.isPassword(element) ? [element.value] : [],
    );

  bu.isChecked = (element) => bu.statesOf(element).some((state) => state === "checked" || state === "pressed");

  /** Scrolls the panel that the element is or stands in; with none, whatever scrolls most of the page. */
  bu.scroll = (given, { direction, pixels, panelOnly }) => {
    const sideways = direction === "left" || direction === "right";
    const room = (e) => (sideways ? e.scrollWidth - e.clientWidth : e.scrollHeight - e.clientHeight);
    const scrolls = (e) => room(e) > 1 && (e.localName === "textarea" || /auto|scroll/.test(getComputedStyle(e)[sideways ? "overflowX" : "overflowY"]));
    const page = document.scrollingElement ?? document.documentElement;
    const largestIn = (root) => [...root.querySelectorAll("*")].filter(scrolls).sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];
    let panel = given && !scrolls(given) ? (largestIn(given) ?? given) : given;
    while (panel && !scrolls(panel)) panel = bu.parentOf(panel);
    if (!panel && panelOnly) return { before: 0, after: 0, end: 0 };
    if (!panel || panel === document.body && room(page) > 1) panel = room(page) > 1 ? page : (largestIn(document) ?? page);

    const position = () => Math.round(sideways ? panel.scrollLeft : panel.scrollTop);
    const before = position();
    const screenful = 0.85 * (sideways ? panel.clientWidth : panel.clientHeight);
    const distance = direction === "top" || direction === "bottom" ? room(panel) : (pixels ?? screenful);
    const signed = /up|left|top/.test(direction) ? -distance : distance;
    panel.scrollBy({ [sideways ? "left" : "top"]: signed, behavior: "instant" });
    return { before, after: position(), end: Math.round(room(panel)) };
  };

  /** The markup, without scripts, styles and what passwords hold. */
  bu.markup = (element) => {
    // A copy in a document without a window loads no pictures and runs no custom elements.
    const copy = document.implementation.createHTMLDocument().importNode(element ?? document.documentElement, true);
    for (const noise of copy.querySelectorAll("script, style")) noise.textContent = "";
    for (const field of [copy, ...copy.querySelectorAll("input")]) {
      if (field.matches("input[type=password][value]")) field.setAttribute("value", "***");
    }
    return copy.outerHTML;
  };
})();
