// The words that a person sees on and around an element, which its accessible name may not be.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, parentOf, squeeze } = bu;
  const CLIPPED_AWAY = /^(rect\(([01]px,? ?){4}|inset\((50|100)%)/;
  const ICON_FONT = /^[^,]*(icon|material symbols|awesome)/i;
  const NO_TEXT = "script, style, noscript, template, svg, select, textarea, [role=tooltip]";
  const FIELDS = "select, textarea, input:not([type=hidden]), [role=combobox], [role=textbox], [role=switch], [contenteditable=true]";
  const ENTRIES = "a, button, summary, [role=link], [role=button], [role^=menuitem], [role=treeitem], [role=tab]";
  const TOGGLES = "button, summary, [role=button], [aria-expanded], [aria-haspopup], [data-toggle], [data-bs-toggle], a:not([href]), a[href^='#']:not([href^='#/'])";
  const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption";
  const MENUS = "nav, aside, [role=navigation], [role=menu], [role=menubar], [role=tree], [role=tablist]";
  const BRANCHES = "li, details, table, [role=listitem], [role=treeitem], [role=menuitem]";
  const CURRENT = /(^|[\s_-])(active|current|selected)($|\s)/i;
  const HELP = "small, [class*=help i], [class*=hint i], [class*=descr i], [class*=form-text i], [class*=muted i], [class*=message i], [class*=extra i]";
  const ERRORS = "[class*=error i], [class*=invalid i], [class*=danger i]";
  const LONGEST = 400;

  function isForScreenReaders(style) {
    if (CLIPPED_AWAY.test(style.clip) || CLIPPED_AWAY.test(style.clipPath) || Number.parseFloat(style.textIndent) < -900) return true;
    if (style.position !== "absolute") return false;
    return Number.parseFloat(style.left) < -900 || (style.overflowY !== "visible" && Number.parseFloat(style.width) <= 1);
  }

  /**
   * The text that an element paints, or would if it were shown, without icons' ligatures. A block or another size of
   * type begins a new line. `skips` leaves out parts.
   */
  function paintedText(root, skips = () => false) {
    let text = "";
    let size = "";
    let budget = 200;
    const visit = (element) => {
      const style = getComputedStyle(element);
      const isHidden = element !== root && (style.display === "none" || skips(element, style));
      if (isHidden || budget-- < 0 || element.matches(NO_TEXT) || isForScreenReaders(style)) return;
      const edge = element.localName === "br" || !/^(inline|contents)/.test(style.display) ? "\n" : style.display === "inline" ? "" : " ";
      text += edge;
      for (const child of bu.childrenOf(element)) {
        if (child.nodeType === Node.ELEMENT_NODE) visit(child);
        else if (child.nodeType === Node.TEXT_NODE && style.fontSize !== "0px" && !ICON_FONT.test(style.fontFamily)) {
          if (child.data.trim() && size !== style.fontSize) [text, size] = [`${text}\n`, style.fontSize];
          text += child.data.replace(/\s+/g, " ");
        }
      }
      text += edge;
    };
    visit(root);
    const lines = text.replace(/\p{Co}/gu, "").split("\n").map(squeeze).filter(Boolean).join("\n");
    // Cutting it could leave a part of a secret, which masking would not know.
    return lines.length > LONGEST ? lines.split("\n").filter((line) => line.length <= LONGEST).slice(0, 3).join("\n") : lines;
  }

  /** A count in an element of its own, beside other words. */
  const isCountIn = (root) => (part) => {
    const text = part.textContent.trim();
    return /^\(?\d[\d.,]*[k+]?\)?$/i.test(text) && text !== root.textContent.trim();
  };
  const captionOf = (element) => paintedText(element, isCountIn(element));
  const firstLine = (element) => captionOf(element).split("\n").find((line) => /\p{L}/u.test(line)) ?? "";
  const labelsOf = (field) => (field.ariaLabelledByElements?.length ? field.ariaLabelledByElements : bu.labelsFor(field));
  const holds = (element, selector) => element.matches(selector) || !!element.querySelector(selector);

  /** What is painted on a control or a heading, or on a field's label. It is undefined where that is just its name. */
  function paintedOn(element, name) {
    if (element.matches("input[type=submit], input[type=button], input[type=reset]")) return element.value === name ? undefined : element.value;
    const labels = [...labelsOf(element)].filter((label) => label !== element);
    const isField = element.matches(FIELDS) && (labels.length > 0 || !element.matches("[role=switch]"));
    const isBeside = (part) => part === element || part.matches(HELP);
    const text = isField ? labels.map((label) => paintedText(label, isBeside)).filter(Boolean).join("\n") : captionOf(element);
    return text === name ? undefined : text;
  }

  /** The largest element around a field that holds no other field. Choices of one group count as one field. */
  function wrapperOf(field) {
    const isOther = (other) => other !== field && !field.contains(other) && !(field.name && other.name === field.name) && other.checkVisibility();
    let wrapper = field;
    for (let level = 0, at = field.parentElement; at && level < 6 && !at.matches("form, body, main, dialog, [role=dialog]"); at = at.parentElement, level++) {
      if (at.childElementCount > 30 || [...at.querySelectorAll(FIELDS)].some(isOther) || at.querySelector("h1, h2, table, [type=submit]")) break;
      wrapper = at;
    }
    return wrapper;
  }

  function helpFor(field, name) {
    const isHelp = (part) => part.checkVisibility({ visibilityProperty: true }) && !part.matches(ERRORS) && !holds(part, FIELDS);
    const textOf = (part) => squeeze(paintedText(part, (inner) => inner.matches(ERRORS)));
    const isNew = (text) => /\p{L}/u.test(text) && text !== name && !text.includes(field.value || "\n");
    const described = [...(field.ariaDescribedByElements ?? [])].filter(isHelp).map(textOf).filter((text) => /\p{L}/u.test(text));
    if (described.length) return described.join(" ");
    const wrapper = wrapperOf(field);
    const isAfter = (part) => field.compareDocumentPosition(part) === Node.DOCUMENT_POSITION_FOLLOWING;
    const beside = [...wrapper.querySelectorAll(HELP), ...[...wrapper.querySelectorAll("p")].filter(isAfter)];
    const texts = beside.filter((part) => isHelp(part) && !part.closest("button, a, [role=listbox]") && !part.matches("label")).map(textOf);
    const tips = [field, ...labelsOf(field)].map((part) => squeeze(attribute(part, "title") ?? ""));
    return [...texts, ...tips].find(isNew) ?? "";
  }

  /** Whether a style sheet marks the field's label as one that must be filled in. */
  const isStarred = (field) =>
    [...labelsOf(field)].some((label) => /(^|[\s_-])required($|\s)/.test(attribute(label, "class") ?? "") || ["::before", "::after"].some((side) => bu.generatedText(label, side).includes("*")));

  /** The outermost menu around an entry. */
  function menuAround(entry) {
    let menu = null;
    for (let at = parentOf(entry), level = 0; at && at !== document.body && level < 16; at = parentOf(at), level++) {
      if (!at.matches(MENUS) && !bu.isMenu(at)) continue;
      if (menu && at.querySelector("main, [role=main]")) break;
      menu = at;
    }
    return menu;
  }

  /** The line that a part of a menu stands under: the entry that opens it, or the caption of its group. */
  function lineAbove(part, cache) {
    if (cache.has(part)) return cache.get(part);
    const isList = part.matches("ul, ol, tbody, [role=menu], [role=group]") || !part.checkVisibility() || part.querySelectorAll(ENTRIES).length > 1;
    const isBranch = !!part.parentElement?.matches(BRANCHES) && !part.matches(BRANCHES);
    let found = "";
    for (let before = part.previousElementSibling, steps = 0; before && !found && steps < 40; before = before.previousElementSibling, steps++) {
      const entries = before.querySelectorAll(ENTRIES).length + Number(before.matches(ENTRIES));
      if (entries > 2 || holds(before, FIELDS)) continue;
      const isCaption = !entries && (holds(before, HEADINGS) || !bu.hasPressHandler(before)) && getComputedStyle(before).cursor !== "pointer";
      const isToggle = !steps && !bu.areAlike(before, part) && (!entries || holds(before, TOGGLES));
      if (isCaption || (isList && !part.matches(ENTRIES) && (isBranch || isToggle))) found = firstLine(before);
    }
    cache.set(part, found.length <= 50 ? found : "");
    return cache.get(part);
  }

  /** Where an entry is in its menu: which menu that is, and the lines above the entry. */
  function placeInMenu(entry, cache) {
    const menu = menuAround(entry);
    if (!menu) return {};
    const parents = [];
    for (let at = entry; at && at !== menu; at = parentOf(at)) {
      const line = lineAbove(at, cache);
      if (line && line !== parents[0]) parents.unshift(line);
    }
    const id = attribute(menu, "id");
    return {
      menu: `${menu.localName}${id && !/\d/.test(id) ? `#${id}` : menu.classList.length ? `.${menu.classList[0]}` : ""}`.slice(0, 60),
      menuParents: parents.length ? parents : undefined,
    };
  }

  /** Whether the page marks the entry as the place where the user is. */
  const isCurrent = (entry) =>
    [entry, entry.parentElement?.matches("li") ? entry.parentElement : entry].some(
      (part) => CURRENT.test(attribute(part, "class") ?? "") || /^(page|true)$/.test(attribute(part, "aria-current")),
    );

  /** The first of the texts in the largest type near the top of a page or a dialog, apart from its controls and menus. */
  function headlineIn(root) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
      if (node.nodeType === Node.TEXT_NODE) return /\p{L}/u.test(node.data) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
      return node.matches(`${NO_TEXT}, nav, aside, button, label, td, th, [role=navigation], [role=button], [role=row], [hidden]`) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    });
    const top = root === document.body ? 0 : root.getBoundingClientRect().top;
    let [best, largest] = [null, 0];
    for (let count = 0; count < 300 && texts.nextNode(); count++) {
      const holder = texts.currentNode.parentElement;
      const style = getComputedStyle(holder);
      const size = Number.parseFloat(style.fontSize) + (Number(style.fontWeight) > 450 ? 0.5 : 0);
      const isCandidate = size > largest && !ICON_FONT.test(style.fontFamily) && holder.getBoundingClientRect().top < top + innerHeight * 0.6;
      if (isCandidate && (root !== document.body || !holder.closest("a[href], body > header, [role=banner]")) && bu.widgets.isPainted(holder)) [best, largest] = [holder, size];
    }
    return best ? captionOf(best) : "";
  }

  bu.captions = { paintedOn, helpFor, isStarred, isCurrent, placeInMenu, headlineIn, FIELDS };
})();
