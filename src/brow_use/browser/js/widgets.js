// The parts of a form widget, found by ARIA and layout: its field, its box and the texts that it shows.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { squeeze, parentOf } = bu;
  const FIELD =
    "select, textarea, input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), " +
    "[role=combobox], [role=textbox], [role=spinbutton], [role=slider], [role=checkbox], [role=switch], " +
    "[role=radiogroup], [aria-haspopup=listbox], [contenteditable]:not([contenteditable=false])";
  const LIST = "[role=listbox], [role=menu], [role=tree]";
  const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
  const CLIPPED_AWAY = /^(rect\(([01]px,? ?){4}|inset\((50|100)%)/;
  const TALLEST_WIDGET = 160;

  const boxOf = (element) => element.getBoundingClientRect();

  /** The element and its ancestors as they are drawn, through slots and shadow roots. */
  function ancestry(element) {
    const chain = [];
    for (let at = element; at; at = parentOf(at)) chain.push(at);
    return chain;
  }
  const contains = (outer, inner) => ancestry(inner).includes(outer);
  const closest = (element, selector) => ancestry(element).find((at) => at.matches(selector));

  function descendants(root, into = []) {
    for (const child of bu.childrenOf(root)) {
      if (child.nodeType !== Node.ELEMENT_NODE) continue;
      into.push(child);
      descendants(child, into);
    }
    return into;
  }

  function topmostAt(x, y) {
    let hit = document.elementFromPoint(x, y);
    for (let deeper; (deeper = hit?.shadowRoot?.elementFromPoint(x, y)) && deeper !== hit; ) hit = deeper;
    return hit;
  }

  const isLink = (element) => element.matches("a[href]:not([href^='#'], [href^=javascript])");
  const isRendered = (element) => element.checkVisibility({ visibilityProperty: true });

  /** Whether a person can see it, at least after scrolling. Text for screen readers is not painted. */
  function isPainted(element) {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    for (const at of ancestry(element)) {
      const { clip, clipPath, display, overflowY, position, top } = getComputedStyle(at);
      if (CLIPPED_AWAY.test(clip) || CLIPPED_AWAY.test(clipPath)) return false;
      if (position === "absolute" && parseFloat(top) < -5000 && boxOf(at).bottom < 0) return false;
      const { width, height, right } = boxOf(at);
      const clips = overflowY !== "visible" && display !== "contents" && !at.matches("html, body");
      if ((at === element || clips) && (width <= 1 || height <= 1 || right < -1000)) return false;
      if (position === "fixed") break;
    }
    return true;
  }

  const takesText = (element) =>
    element.isContentEditable || !!element.editContext || element.matches("textarea, input");

  /** A code editor draws its text itself, and takes the keys in a small or transparent field beside it. */
  function isEditorInput(element) {
    if (element.editContext) return true;
    if (element.localName !== "textarea" || !isRendered(element) || bu.roleOf(element) !== "textbox") return false;
    if (bu.isAriaHidden(element)) return false;
    const floats = getComputedStyle(element).position === "absolute";
    return floats && (!isPainted(element) || boxOf(element).width < 20 || boxOf(element).height < 5);
  }

  /** Whether people use the field. Widgets keep other fields only to hold their value for the form. */
  function isUsed(field) {
    if (!isRendered(field) || bu.isAriaHidden(field)) return false;
    if (field.localName === "select") return isPainted(field) && !closest(parentOf(field), "[role=combobox]");
    return isPainted(field) || bu.roleOf(field) === "combobox" || isEditorInput(field);
  }

  function fieldsWithin(root) {
    const fields = descendants(root).filter((element) => element.matches(FIELD) && isUsed(element));
    return fields.filter((field) => !fields.some((other) => other !== field && contains(other, field)));
  }

  /** The parts of a date that is typed in segments, such as month, day and year. */
  function segmentsOf(element) {
    const group = closest(element, "[role=group]") ?? element;
    const segments = descendants(group).filter((at) => at.matches("[role=spinbutton]:not(input)") && isRendered(at));
    return segments.length > 1 ? segments : [];
  }

  /** The field that a person would use when pointed to this element: itself, the one in it, or its widget's. */
  bu.fieldFor = (element) => {
    const only = (fields) => (fields.length === 1 ? fields[0] : null);
    const isField = element.matches(`${FIELD}, [role=listbox], button, [role=button]`) || takesText(element);
    if (isField && (isUsed(element) || element.matches("[type=checkbox], [type=radio]"))) return element;
    if (isField) {
      // A widget is put around or after the field that it hides. Only one that made the field itself comes before it.
      const { nextElementSibling: next, previousElementSibling: previous } = element;
      const found = [
        closest(element, "[role=combobox]"),
        next,
        previous?.matches("[role=combobox]:not(input)") && previous,
      ]
        .filter(Boolean)
        .map((at) => only(at.matches(FIELD) ? [at].filter(isUsed) : fieldsWithin(at)));
      // A plain field beside a hidden one is another field.
      const isWidget = (field) => bu.roleOf(field) === "combobox" || isEditorInput(field) || field.isContentEditable;
      const isOwn = (field) => field && field.localName !== "select" && isWidget(field);
      return found.find(isOwn) ?? element;
    }
    const inside = fieldsWithin(element);
    if (inside.length) return only(inside) ?? segmentsOf(element)[0] ?? element;
    const before = ancestry(element)
      .slice(0, 4)
      .map((at) => at.previousElementSibling);
    const replaced = before.find((at) => at?.localName === "select" && !isUsed(at));
    if (replaced) return replaced;
    for (const around of ancestry(element).slice(1, 10)) {
      const field = only(fieldsWithin(around));
      if (!field) continue;
      const face = isEditorInput(field) ? faceOf(field) : bu.roleOf(field) === "combobox" && parentOf(faceOf(field));
      return face && contains(face, element) && !face.matches("body, form") ? field : element;
    }
    return element;
  };

  /** What a person sees and presses in the place of a field that is too small for that. */
  function faceOf(field) {
    const isLarge = (at) => boxOf(at).width > 20 && boxOf(at).height > 10;
    return (
      ancestry(field)
        .slice(isEditorInput(field) ? 1 : 0)
        .find(isLarge) ?? field
    );
  }

  /** Whether it is where such an editor paints its text. It takes clicks, but is part of the field. */
  function isEditorSurface(element) {
    const input = element.parentElement?.firstElementChild?.querySelector(":scope > textarea");
    return !!input && isEditorInput(input) && faceOf(input) === element.parentElement;
  }

  /** The box that shows the field's value: the largest small one around it that holds no other field. */
  function widgetOf(field) {
    let widget = faceOf(field);
    for (const around of ancestry(widget).slice(1)) {
      if (around.matches(`body, form, main, fieldset, tr, ${DIALOG}`)) break;
      if (widget.previousElementSibling?.localName === "select") break;
      if (boxOf(around).height > Math.max(TALLEST_WIDGET, boxOf(widget).height + 20)) break;
      const isOther = (at) => !contains(widget, at) && (at.matches(`${FIELD}, h1, h2, h3`) || isLink(at)) && isUsed(at);
      if (descendants(around).some(isOther)) break;
      widget = around;
    }
    return widget;
  }

  /** The other half of a range: two inputs with no border of their own, side by side in one small box. */
  function partnerOf(field) {
    if (field.localName !== "input" || parseFloat(getComputedStyle(field).borderBottomWidth)) return null;
    for (const around of ancestry(field).slice(1, 4)) {
      const fields = fieldsWithin(around);
      if (fields.length < 2) continue;
      const { borderBottomWidth, boxShadow } = getComputedStyle(around);
      const isOneBox = boxOf(around).height < 60 && (parseFloat(borderBottomWidth) > 0 || boxShadow !== "none");
      return isOneBox && fields.length === 2 ? fields.find((other) => other !== field) : null;
    }
    return null;
  }

  /** The elements that paint a text in the widget, apart from its label and its popups, each with that text. */
  function textsIn(widget, field, popups) {
    const labels = [...bu.labelsFor(field), ...(field.ariaLabelledByElements ?? [])].filter(
      (label) => !contains(label, field) && !contains(field, label),
    );
    const isApart = (at) => !contains(at, field) && (!contains(field, at) || at.matches("button, select"));
    const isRemover = (at) => at.localName === "button" && parseFloat(getComputedStyle(at).textIndent) < -100;
    const isAside = (at) =>
      labels.includes(at) ||
      popups.includes(at) ||
      isRemover(at) ||
      (at.matches(`${LIST}, select, legend`) && isApart(at));
    const drawn = (at) => ancestry(at).find((box) => getComputedStyle(box).display !== "contents");
    return [widget, ...descendants(widget)].flatMap((element) => {
      const own = [...bu.childrenOf(element)].filter((child) => child.nodeType === Node.TEXT_NODE);
      const text = squeeze(own.map((child) => child.data).join(""));
      const isValue = /[\p{L}\p{N}]/u.test(text) && isPainted(drawn(element)) && !ancestry(element).some(isAside);
      return isValue ? [[element, text]] : [];
    });
  }

  bu.widgets = {
    DIALOG,
    LIST,
    ancestry,
    boxOf,
    closest,
    contains,
    descendants,
    faceOf,
    isEditorInput,
    isEditorSurface,
    isLink,
    isPainted,
    isRendered,
    partnerOf,
    segmentsOf,
    takesText,
    textsIn,
    topmostAt,
    widgetOf,
  };
})();
