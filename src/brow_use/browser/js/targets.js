// Checks on the element that is about to be acted on.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { ancestry, boxOf, contains, faceOf, isEditorInput, isPainted, isRendered, takesText, topmostAt } = bu.widgets;
  const POINTS = [
    [0.5, 0.5],
    [0.2, 0.5],
    [0.8, 0.5],
    [0.5, 0.2],
    [0.5, 0.8],
    [0.1, 0.1],
    [0.9, 0.9],
    [0.9, 0.1],
    [0.1, 0.9],
  ];
  const CONTROL = "a[href], button, [role=button], [role=link], [role=menuitem], [role=tab], [role=option]";

  /** Whether a press on `hit` is how people use `element`: it is the element's label or a part of its widget. */
  function standsFor(hit, element) {
    if ([...(element.labels ?? [])].some((label) => contains(label, hit))) return true;
    const widget = element.parentElement?.parentElement;
    const isPart = element.localName === "input" && widget && widget.offsetHeight < 70 && contains(widget, hit);
    return isPart && !hit.closest(CONTROL);
  }

  /** The points of the viewport at which to try a press: the one asked for, or some all over the element. */
  function pointsOn(element, wanted) {
    const whole = element.getBoundingClientRect();
    if (wanted) return [[whole.left + element.clientLeft + wanted.x, whole.top + element.clientTop + wanted.y]];
    const box = [...element.getClientRects()].find((rect) => rect.width && rect.height) ?? whole;
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    return width > 0 && height > 0 ? POINTS.map(([across, down]) => [left + width * across, top + height * down]) : [];
  }

  function findPoint(element, wanted) {
    const whole = element.getBoundingClientRect();
    let cover = null;
    let fallback = null;
    for (const [x, y] of pointsOn(element, wanted)) {
      const point = { x, y };
      const hit = topmostAt(x, y);
      const position = { x: x - whole.left - element.clientLeft, y: y - whole.top - element.clientTop };
      if (hit && contains(element, hit)) {
        // The middle of a row may be its Delete button, which is not what was asked for.
        const inner = hit.closest(`${CONTROL}, input, select`);
        if (!inner || inner === element || !contains(element, inner)) return { position, point };
        fallback ??= { position, point, inner };
      } else if (hit && standsFor(hit, element)) return { position, point, force: true };
      else cover ??= hit;
    }
    return fallback ?? { cover };
  }

  bu.describeCover = (hit, element) => {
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
  };

  /** What lies over a point of a frame's own viewport, and where that point is in ours. */
  bu.overFrame = (frame, inner) => {
    const look = () => {
      const box = frame.getBoundingClientRect();
      const scale = box.width / frame.offsetWidth;
      const { paddingLeft, paddingTop } = getComputedStyle(frame);
      const x = box.left + (frame.clientLeft + parseFloat(paddingLeft) + inner.x) * scale;
      const y = box.top + (frame.clientTop + parseFloat(paddingTop) + inner.y) * scale;
      const hit = topmostAt(x, y);
      return { point: { x, y }, cover: hit && hit !== frame ? bu.describeCover(hit, frame) : null };
    };
    if (look().cover) frame.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    return look();
  };

  /** A widget that slides in is on its way for as long as this says so. */
  const isArriving = (element) =>
    bu.isMoving() ||
    element
      .getAnimations()
      .some((animation) => animation.playState === "running" && animation.effect.getComputedTiming().endTime < 3000);

  async function reach(element, wanted, mayBeBare) {
    const box = element.getBoundingClientRect();
    if (wanted && (wanted.x < 0 || wanted.y < 0 || wanted.x > box.width || wanted.y > box.height)) {
      return { tooSmall: `${Math.round(box.width)} by ${Math.round(box.height)}` };
    }
    element.scrollIntoViewIfNeeded?.(true);
    let found = findPoint(element, wanted);
    if (!found.position) {
      element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      if (wanted) scrollBy({ top: pointsOn(element, wanted)[0][1] - innerHeight / 2, behavior: "instant" });
      found = findPoint(element, wanted);
    }
    for (const start = bu.now(); !found.position && isArriving(element) && bu.now() - start < 1000; ) {
      await bu.sleep(20);
      found = findPoint(element, wanted);
    }
    if (!found.position) return found.cover ? { cover: bu.describeCover(found.cover, element) } : { offScreen: true };
    // Playwright waits for an element to hold still, which a pulsing button never does.
    const restless = element.getAnimations().some((animation) => animation.effect.getTiming().iterations === Infinity);
    const force = !!found.force || restless;
    const scrolled = element.getBoundingClientRect().top !== box.top;
    const bare = mayBeBare && !force && !scrolled && globalThis === globalThis.top && !isArriving(element);
    bu.aim(force ? null : (element.closest("button, [role=button], a, [role=link]") ?? element), bare);
    return {
      position: found.position,
      point: found.point,
      force,
      scrolled,
      bare,
      inner: found.inner && bu.describe(found.inner),
    };
  }

  /** The control that a press on `element` would really use: the button around an icon, the field of a label. */
  function controlFor(element) {
    if (bu.idOf(element) || bu.isControlRole(bu.roleOf(element))) return element;
    const field = element.closest("label")?.control;
    return element.closest(CONTROL) ?? (field?.checkVisibility() ? field : element);
  }

  const submitterOf = (form) => [...form.elements].find((field) => /^(submit|image)$/.test(field.type));

  function choicesIn(form) {
    const fields = [...(form?.elements ?? [])].filter((field) => field.name && !field.disabled);
    // A box that came ticked, such as a role's right to delete, is a setting that the form only sends back.
    const ticked = fields.filter((field) => field.checked && !field.defaultChecked);
    const chosen = fields.flatMap((list) =>
      [...(list.selectedOptions ?? [])]
        .filter((option) => !option.defaultSelected && !list.multiple)
        .map((option) => ({ text: bu.squeeze(option.label), label: `${bu.nameOf(list)} ${list.name}` })),
    );
    const typed = [...(form?.elements ?? [])]
      .filter((field) => field.list && field.value !== field.defaultValue)
      .map((field) => ({ text: field.value.slice(0, 200), label: `${bu.nameOf(field)} ${field.name}` }));
    return [...typed, ...ticked.slice(0, 200).map((box) => ({ text: box.closest("tr") && box.value !== "on" ? "" : bu.nameOf(box) })), ...chosen];
  }

  /** The words before a button in its dialog or form, or else the page's heading: what a "Yes" would agree to. */
  function questionBefore(element) {
    if (!element.matches("button, [role=button], [type=submit], [type=button], a")) return [];
    const box = element.closest("dialog, [role=dialog], [role=alertdialog], .modal, form");
    const isBare = box && !box.querySelector("textarea, select, input:is([type=text], [type=email], :not([type]))");
    const parts = [...(box?.querySelectorAll("h1, h2, h3, h4, h5, h6, p, [role=heading]") ?? [])].slice(0, 6);
    const texts = isBare ? [...parts.map((part) => part.innerText), box.innerText.split("\n")[0]] : [];
    if (box?.localName === "form" || !box) texts.push(document.querySelector("main h1, h1")?.innerText ?? "");
    else texts.push(parts[0]?.innerText ?? "");
    return texts.map((text) => bu.squeeze(text).slice(0, 300)).filter(Boolean);
  }

  bu.inspect = async (given, { pointer, at, bare }) => {
    const element = controlFor(given);
    const node = bu.describe(element);
    node.localId = bu.idOf(element);
    node.facts = bu.factFinder([])(element, node, false);
    const box = given.getBoundingClientRect();
    const visible =
      (given.checkVisibility({ visibilityProperty: true }) && box.width > 1 && box.height > 1) ||
      (given instanceof SVGElement && box.width + box.height > 0);
    const standIn = (!visible || isEditorInput(element)) && !!bu.standInFor(element);
    const submitter = element.localName === "input" && element.form && submitterOf(element.form);
    return {
      document: bu.document,
      node,
      visible,
      standIn,
      disabled: bu.isDisabled(element),
      editable: takesText(element),
      submits: !!element.form && /^(submit|image)$/.test(element.type),
      question: questionBefore(element),
      choices: choicesIn(element.form),
      submitter: submitter ? bu.describe(submitter) : null,
      ...(pointer && visible ? await reach(given, at, bare && !bu.isDisabled(element)) : {}),
    };
  };

  /** The element that the user picked in the extension, or the control around it. It gets a number if it has none. */
  bu.picked = (id) => {
    const given = globalThis[Symbol.for("brow-use.picks")]?.get(id)?.deref();
    if (!given?.isConnected) return null;
    const element = controlFor(given);
    if (!bu.idOf(element)) bu.number([[element, bu.describe(element)]]);
    return element;
  };

  bu.isSame = (one, other) => one === other;

  /** What is shown and pressed in the place of a field that cannot be seen: its widget or its label. */
  bu.standInFor = (field) => {
    const isInWidget = isEditorInput(field) || (field.matches("input[role=combobox]") && isRendered(field));
    return isInWidget ? faceOf(field) : [...(field.labels ?? [])].find((label) => label.checkVisibility());
  };

  /** Where the pointer may reveal a hidden control: 0 is the row or menu around it, 1 is what comes before it there. */
  bu.hoverSpot = (element, index) => {
    const takesPointer = (at) => isPainted(at) && getComputedStyle(at).pointerEvents !== "none";
    const chain = ancestry(element);
    const at = chain.findIndex(takesPointer);
    if (at < 1) return null;
    const isSmall = (spot) =>
      spot && isPainted(spot) && !spot.matches("html, body") && boxOf(spot).height < innerHeight * 0.7;
    return [chain[at], chain[at - 1]?.previousElementSibling].filter(isSmall)[index];
  };

  /** Tries a value on a copy of a date, range or colour field. */
  bu.wouldTake = (field, text) => {
    const { value } = Object.assign(field.cloneNode(), { value: text });
    if (field.type === "range") return text !== "" && Number(value) === Number(text);
    return field.type === "color" ? value === text.toLowerCase() : !value === !text;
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
      element.shadowRoot ? bu.passwordValues(element.shadowRoot) : bu.maskOf(element) ? [element.value] : [],
    );

  /** The markup, without scripts, styles and what passwords hold. */
  bu.markup = (element) => {
    // A copy in a document without a window loads no pictures and runs no custom elements.
    const original = element ?? document.documentElement;
    const copy = document.implementation.createHTMLDocument().importNode(original, true);
    for (const noise of copy.querySelectorAll("script, style")) noise.textContent = "";
    const copies = [copy, ...copy.querySelectorAll("input")];
    [original, ...original.querySelectorAll("input")].forEach((field, index) => {
      const mask = bu.isPassword(field) ? "***" : bu.maskOf(field);
      if (mask && field.hasAttribute("value")) copies[index].setAttribute("value", mask);
    });
    return copy.outerHTML;
  };
})();
