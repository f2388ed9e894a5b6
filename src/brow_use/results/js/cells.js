// What one cell or field holds, as a person would write it down.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze } = bu;
  const UNREAD = /^(script|style|noscript|template|datalist|dialog)$/;
  const POPUPS = "[role=menu], [role=tooltip], [role=listbox]";
  const TICKED = "input[type=checkbox], input[type=radio], [role=checkbox], [role=switch], [role=radio]";
  const PRESSED = "a[href], button, [role=button], [role=link]";
  /** These stand around a button's label while a cell is gathered. No text of a page keeps such characters. */
  const [OPENS, CLOSES] = ["\uE000", "\uE001"];
  const LABELS = new RegExp(`${OPENS}([^${CLOSES}]*)${CLOSES}`, "g");
  const TRAILING_LABELS = new RegExp(`(?:[\\s|·•/]*${LABELS.source})+[\\s|·•/]*$`);
  const YES = /^(check|tick|yes|true|done|ok)(\b|mark)/;
  const NO = /^(x|times|cross|xmark|no|false)\b/;

  /** The app's `blur` setting as one selector; empty where it has none. */
  let blurring = "";

  function setBlur(selectors) {
    blurring = selectors.length ? bu.anyOf(selectors) : "";
  }

  /** `{ blurred: true }` where the element, or one around it, is blurred. */
  function blurMark(element) {
    for (let at = element; blurring && at; at = bu.parentOf(at)) if (at.matches(blurring)) return { blurred: true };
    return {};
  }

  /** The element's style, or null where it shows nothing. */
  function shownStyle(element) {
    if (UNREAD.test(element.localName)) return null;
    const style = getComputedStyle(element);
    return style.display === "none" || style.visibility !== "visible" ? null : style;
  }

  /** Laid out and yet not painted, as words for screen readers are, and actions that wait for the pointer. */
  function isUnpainted(element, style) {
    if (Number(style.opacity) < 0.05) return !element.getAnimations().length;
    const start = style.direction === "rtl" ? style.right : style.left;
    if (style.position !== "static" && Math.min(parseFloat(start) || 0, parseFloat(style.top) || 0) < -900) return true;
    if (/^inset\((50|100)%/.test(style.clipPath) || (style.position === "absolute" && /^rect\(([01]px,? ?){4}\)/.test(style.clip))) return true;
    const isCut = style.overflowX !== "visible" && (parseFloat(style.width) <= 1 || parseFloat(style.height) <= 1);
    return isCut || style.transform.startsWith("matrix(0, 0, 0, 0") || parseFloat(style.textIndent) < -900;
  }

  /** A text without the glyphs of icon fonts, and without the marks that only steer its direction. */
  const written = (text) => text.replace(/[\p{Co}\u200e\u200f]/gu, "");

  /** An icon font may draw a word, such as "edit", as one picture. */
  const isIcon = (element, style) =>
    element.matches("img, svg, [role=img], .material-icons, [class*=material-symbols]") || (!element.firstElementChild && /^"?Material (Icons|Symbols)/.test(style.fontFamily));

  function iconName(element) {
    const title = element instanceof SVGElement && element.querySelector("title")?.textContent;
    const label = squeeze(attribute(element, "alt") || attribute(element, "aria-label") || attribute(element, "title") || title || "");
    if (label) return label;
    const hint = bu.hintOf(element, true) || (element.matches("i, span") ? squeeze(written(element.textContent)) : "");
    return YES.test(hint) ? "true" : NO.test(hint) ? "false" : hint;
  }

  /** The address of a link that leads somewhere. */
  function addressOf(element) {
    if (element.localName !== "a" || !element.hasAttribute("href") || /^#?$/.test(attribute(element, "href"))) return "";
    const address = bu.addressOf(element);
    return /^(https?|mailto|tel):/.test(address) ? address : "";
  }

  function fieldValue(element) {
    if (element.matches(TICKED)) return String(bu.statesOf(element).includes("checked"));
    if (element.matches("input[type=button], input[type=submit], input[type=image], input[type=reset]")) return null;
    return element.matches("input, select, textarea, progress, meter, [role=progressbar]") ? bu.valueOf(element, "") : null;
  }

  function gather(element, style, found, into) {
    const keepsLines = /^(pre|break-spaces)/.test(style.whiteSpace);
    const target = style.fontSize === "0px" && into === "text" ? "unseen" : into;
    for (const child of bu.childrenOf(element)) {
      if (child.nodeType === Node.TEXT_NODE) found[target] += written(keepsLines ? child.data : child.data.replace(/\s+/g, " "));
      else if (child.nodeType === Node.ELEMENT_NODE) visit(child, shownStyle(child), found, into, /flex/.test(style.display) && !/column/.test(style.flexDirection));
    }
  }

  function visit(element, style, found, into, isBeside) {
    if (!style || element.matches(POPUPS)) return;
    const value = fieldValue(element);
    const isUnseen = value === null && element !== found.cell && isUnpainted(element, style);
    if (isUnseen && (element.matches(PRESSED) || element.querySelector(PRESSED))) return;
    if (blurring && element.matches(blurring)) found.blurred = true;
    const address = addressOf(element);
    if (address) found.links.push(address);
    if (value !== null) {
      if (element.matches(TICKED)) found.ticks.push(value);
      else found.fields += ` ${value} `;
      if (!element.matches("[role]:not(input, select)") || !element.matches(TICKED)) return;
    }
    if (isIcon(element, style) || (!element.firstChild && !element.shadowRoot && element.matches("i, span"))) {
      const drawn = isIcon(element, style) ? "" : written(bu.generatedText(element, "::before")).trim();
      const isEmoji = /^\p{Extended_Pictographic}/u.test(attribute(element, "alt") ?? "");
      if (isEmoji) found[into] += attribute(element, "alt");
      else found[found.isInButton ? "buttonIcons" : "icons"] += ` ${iconName(element) || drawn} `;
      if (element.localName === "img" && /^http/.test(element.currentSrc)) found.picture ||= element.currentSrc;
      return;
    }
    const isButton = !found.isInButton && element.matches("button, [role=button], input") && !element.matches(TICKED);
    const target = !isUnseen ? into : found.isInButton ? "buttonIcons" : "unseen";
    const isInline = /^(inline|contents|ruby)/.test(style.display);
    const gap = element.localName === "br" ? "\n" : style.display === "inline" || style.display === "contents" ? "" : isInline || isBeside ? " " : "\n";
    const start = (found[target] += gap).length;
    if (isButton) found.isInButton = true;
    gather(element, style, found, target);
    if (isButton) found.isInButton = false;
    const own = inFull(element, found[target].slice(start)) + (element.localName === "input" ? element.value : "");
    found[target] = found[target].slice(0, start) + (isButton && target === "text" && own.trim() ? OPENS + own + CLOSES : own) + gap;
    if (!address || target !== "text") return;
    found.linked += own;
    found.linkTexts.set(address, squeeze(`${found.linkTexts.get(address) ?? ""} ${unmarked(own)}`));
  }

  /** "3 days ago" and "A very long na…" stand for what an attribute has in full. */
  function inFull(element, shown) {
    const moment = element.localName.includes("time") && attribute(element, "datetime");
    if (moment && !/\d{4}/.test(shown)) return moment;
    const title = attribute(element, "title");
    const start = title && shown.trim().match(/^(.+?)\s*(…|\.\.\.)$/s)?.[1];
    return start && title.startsWith(start) ? title : shown;
  }

  const tidy = (text) => text.split("\n").map(squeeze).filter(Boolean).join("\n");

  const unmarked = (text) => tidy(text.replace(LABELS, "$1"));

  /**
   * `{ text, link, kind, buttons }`. The kind is "tick" for a bare checkbox and "action" for nothing but buttons or links.
   * `buttons` are the labels that follow the text: only the whole column tells whether they are commands or data.
   * Icons and words for screen readers count only where nothing else is painted. A header has no values.
   */
  function cellOf(element, isHeader = false) {
    const found = { cell: element, text: "", linked: "", unseen: "", icons: "", buttonIcons: "", fields: "", picture: "", ticks: [], links: [], linkTexts: new Map() };
    // A column that is folded away is read all the same.
    const isCell = element.matches("td, th, [role$=cell], [role$=header]");
    visit(element, isCell && getComputedStyle(element).display === "none" ? getComputedStyle(element) : shownStyle(element), found, "text", false);
    if (isHeader) return { text: squeeze(headingOf(element, found)), kind: found.ticks.length ? "tick" : "" };
    return { ...contentOf(element, found), ...(found.blurred ? { blurred: true } : blurMark(element)) };
  }

  function headingOf(element, found) {
    const control = squeeze(found.linked || [...found.text.matchAll(LABELS)].map(([, label]) => label).join(" "));
    const plain = squeeze(found.text.replace(LABELS, " "));
    const rest = squeeze(plain.replace(control, ""));
    // Beside the control that sorts it, a header may hold its rank in the order, or the list's "1-50 of 60".
    const isCounter = /^\d{1,2}$|\d\D+\d+\D+\d/.test(rest);
    const painted = /\p{L}/u.test(control) && (isCounter || !/[\p{L}\p{N}]/u.test(rest)) ? control : plain || control;
    return painted || found.unseen.trim() || attribute(element, "aria-label") || attribute(element, "title") || (found.ticks.length ? "" : found.icons);
  }

  function contentOf(element, found) {
    const link = found.links[0] ?? (element.closest("a[href]") ? addressOf(element.closest("a[href]")) : "");
    const trailing = found.text.includes(OPENS) ? (found.text.match(TRAILING_LABELS)?.[0] ?? "") : "";
    const buttons = [...trailing.matchAll(LABELS)].map(([, label]) => tidy(label));
    const text = unmarked(`${found.text.slice(0, found.text.length - trailing.length)} ${found.fields}`);
    const letters = (words) => words.replace(/[^\p{L}\p{N}]/gu, "");
    const items = found.linkTexts.size > 1 && letters(found.linked) === letters(text) ? { items: [...found.linkTexts.values()] } : {};
    if (text) return { text, link, kind: squeeze(found.linked) === squeeze(text) ? "action" : "", ...items, ...(buttons.length ? { buttons } : {}) };
    if (found.ticks.length) return { text: found.ticks.join(", "), link, kind: "tick" };
    const other = buttons.length ? "" : squeeze(found.unseen) || squeeze(found.icons);
    const commands = buttons.join(" ") || squeeze(found.buttonIcons);
    const isCommand = other ? !!element.querySelector("a") : !!commands;
    return { text: other || commands || found.picture, link, kind: link || isCommand ? "action" : "" };
  }

  const elementsOf = (element) => [...bu.childrenOf(element)].filter((child) => child.nodeType === Node.ELEMENT_NODE);

  /** Each element that is drawn, in order, through shadow roots. `visitor` returns false to skip what is inside. */
  function walk(root, visitor) {
    const stack = [root];
    while (stack.length) {
      const element = stack.pop();
      if (UNREAD.test(element.localName) && !element.open) continue;
      if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") continue;
      if (visitor(element) === false) continue;
      const children = elementsOf(element);
      for (let index = children.length - 1; index >= 0; index--) stack.push(children[index]);
    }
  }

  function contains(outer, inner) {
    for (let at = inner; at; at = bu.parentOf(at)) if (at === outer) return true;
    return false;
  }

  bu.data = { setBlur, blurMark, shownStyle, isUnpainted, isIcon, written, addressOf, cellOf, elementsOf, walk, contains };
})();
