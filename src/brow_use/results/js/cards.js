// The fields of a card, and of a record's own page.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze, data } = bu;
  const STATE = /active|selected|current|focus|hover|disabled|odd|even|first|last|^(is|has|js)-/i;
  const STYLE = /\d|[:[/]|ellipsis|nowrap|^(text|font|bg|flex|grid|col|row|d|tw|ui|css|sc|[mp][trblxyse]?|w|h|gap|items|justify|align|border|rounded|block|inline|truncate|muted|small|bold|left|right)(-|$)/i;
  const FILLER = /^(card|item|list|entry|product|body|content|inner|wrapper|wrap|container|main|info|meta|text|value|field|cell|link|trailing|leading)$/i;
  const BRACKETS = /^[\s([{（·|,;–—-]+|[\s)\]}）·|,;–—([{（-]+$/g;
  const SIZE = /^[\d.,\s]+([kMGT]i?[Bo]|B|KB|bytes?|octets?)$/i;
  const DATE = /^\d{4}[-/.]\d\d?[-/.]\d\d?\b|^\d\d?[-/.]\d\d?[-/.]\d{4}\b/;
  const CHROME = "nav, aside, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search], body > header, body > footer";

  /** The same for like elements, whatever state each is in. */
  const kindOf = (element) => {
    const tokens = [...element.classList].filter((name) => !STATE.test(name));
    const token = tokens.find((name) => name.length > 2) ?? tokens[0];
    return element.localName + (token ? `.${token.replace(/--.*/, "").replace(/\d+/g, "")}` : "");
  };

  /** What the markup calls an element: "price" for class="product-card__price". */
  function markupName(element) {
    const given = ["data-label", "data-field", "itemprop", "data-testid"].map((name) => attribute(element, name)).find(Boolean);
    if (/^h[1-6]$/.test(element.localName)) return "Title";
    const token = given ?? [...element.classList].find((name) => !STATE.test(name) && !STYLE.test(name));
    const words = (token ?? "").replace(/--.*/, "").replace(/.*__/, "").replace(/([a-z])([A-Z])/g, "$1 $2").split(/[\s_-]+/);
    const name = words.filter((word) => word && !/\d/.test(word) && !FILLER.test(word)).join(" ").toLowerCase();
    // An icon and a count, with a label that says of what.
    const label = !name && /^[\d\s.,]+$/.test(element.textContent) && (attribute(element, "aria-label") ?? attribute(element, "title"));
    if (label && !/\d/.test(label)) return squeeze(label);
    if (name) return name[0].toUpperCase() + name.slice(1);
    return element.localName.includes("time") ? "Date" : element.localName === "img" ? "Picture" : "";
  }

  /** "3 years ago" and its like in the page's language, without their number. */
  const AGO = new Set(
    ["second", "minute", "hour", "day", "week", "month", "year"].flatMap((unit) => {
      const language = /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0];
      return [-1, -2, -5].map((count) => new Intl.RelativeTimeFormat(language).format(count, unit).replace(/\d+/, ""));
    }),
  );

  /** What a field may be called by its value alone. */
  function valueName(text) {
    if (DATE.test(text) || AGO.has(text.replace(/\d+/, ""))) return "Date";
    return SIZE.test(text) ? "Size" : /^[^\s@]+@[^\s@]+\.\w+$/.test(text) ? "Email" : "";
  }

  const looseText = (element) => [...bu.childrenOf(element)].filter((child) => child.nodeType === Node.TEXT_NODE && child.data.trim());
  const shownChildren = (element) => data.elementsOf(element).filter((child) => data.shownStyle(child));
  const asLabel = (text) => squeeze(text).replace(/\s*[:：*]+\s*$/, "");

  /** Whether the element is the caption of what follows it. */
  function isCaption(element) {
    const text = squeeze(element.textContent);
    if (!text || text.length > 60 || element.querySelector("input, select, textarea, a[href]")) return false;
    if (element.matches("dt, label") || /[:：]$/.test(text)) return true;
    if (element.localName === "th") return element.parentElement.children.length % 2 === 0 && element.nextElementSibling?.localName === "td";
    const isPair = element.parentElement?.childElementCount === 2 && !element.previousElementSibling;
    return isPair && /(^|[\s_-])(label|key|term)($|\s)/i.test(attribute(element, "class") ?? "") && kindOf(element) !== kindOf(element.nextElementSibling);
  }

  function labelled(label, cell) {
    return { ...cell, key: `label ${label}`, name: label, labelled: true };
  }

  /** "Price: 12" and "<b>Price</b>: 12" */
  function splitAtColon(element, cell) {
    const parts = cell.text.match(/^([\p{L}][\p{L}\p{M} .()/-]{0,30}?)(?::\s+|：\s*)(.+)$/su);
    const isTitle = element.closest("h1, h2, h3, h4, h5, h6") || (cell.kind === "action" && cell.link);
    if (parts && !isTitle) return { ...cell, label: parts[1].trim(), after: parts[2] };
    // A tooltip may say what the text is: title="From: ada@example.com".
    const [label, value] = (attribute(element, "title") ?? attribute(element, "aria-label") ?? "").split(/: (.*)/s);
    return value === cell.text && label.length < 30 ? { ...cell, label, after: value } : cell;
  }

  /** The first of two parts, if it is set off as the other's heading. Only all cards together tell whether it is one. */
  function headingOver(children) {
    const [first, second] = children;
    const text = children.length === 2 ? squeeze(first.textContent) : "";
    if (!text || text.length > 40 || /\d/.test(text) || first.matches("a") || first.querySelector("a")) return "";
    const [own, other] = [first, second].map((part) => getComputedStyle(part));
    const isSetOff = parseFloat(own.fontSize) < parseFloat(other.fontSize) || Number(own.fontWeight) > Number(other.fontWeight) || own.textTransform === "uppercase";
    return first.matches("h2, h3, h4, h5, h6") || isSetOff ? text : "";
  }

  /** `place` has the element's `path` and `name` so far. `isLine` holds while no more than wrappers lie above it. */
  function collect(element, place, into, skips) {
    const style = data.shownStyle(element);
    if (!style || skips(element, style)) return;
    const { path } = place;
    const own = (path && markupName(element)) || "";
    const name = place.name === "Title" || !own ? place.name : own;
    const children = shownChildren(element);
    const loose = looseText(element);
    const isLaidOut = /flex|grid/.test(style.display) || children.some((child) => !/^(inline|contents)/.test(getComputedStyle(child).display) && child.localName !== "br");
    const hasLines = children.some((child) => child.localName === "br");
    const isOnePiece = element.matches("svg, button, select, textarea, [role=button], [datetime]");
    // A sentence with a bold word in it is one field. A card's own line is split where its markup marks out a part.
    const hasParts = place.isLine && ((!path && loose.length === 1) || !!element.querySelector("a[href], [class]"));
    const isSentence = loose.length > 0 && !isLaidOut && !hasLines && !hasParts;
    const holdsCard = isOnePiece && !path && children.length > 1;
    if (!children.length || (isOnePiece && !holdsCard) || isSentence) {
      const cell = data.cellOf(element);
      const isDecoration = data.isIcon(element, style) || element.matches("i, input[type=checkbox]:not(:checked)");
      const isButton = element.matches("button, [role=button]");
      if (element.localName === "img") into.push({ key: path, name, ...cell, picture: element });
      else if (isButton && squeeze(element.innerText ?? "") && !element.querySelector(".material-icons:only-child")) into.push({ key: path, name, ...cell, is_button: true });
      else if (cell.text && !isDecoration && !isButton) into.push({ key: path, name, ...splitAtColon(element, cell) });
      // An empty cell keeps its place among its like neighbours.
      else if (!cell.text && element.matches("div, span") && [element.previousElementSibling, element.nextElementSibling].some((other) => other && kindOf(other) === kindOf(element))) into.push({ key: path, name, text: "" });
      return;
    }
    const heading = path && !loose.length ? headingOver(children) : "";
    let caption = "";
    let before = "";
    let isBracketed = false;
    for (const child of bu.childrenOf(element)) {
      const text = child.nodeType === Node.TEXT_NODE ? squeeze(data.written(child.data)) : "";
      if (text && caption) into.push(labelled(caption, { text: text.replace(/^[:：]\s*/, ""), ...data.blurMark(element) }));
      else if (/[:：]$/.test(text)) {
        caption = asLabel(text);
        continue;
      } else if (/[\p{L}\p{N}]/u.test(text)) {
        const link = element.closest("a[href]") ? data.addressOf(element.closest("a[href]")) : "";
        const cell = { text: isLaidOut || hasLines ? text : withoutBrackets(text), link, ...data.blurMark(element) };
        into.push({ key: `${path} text ${before}`, name, ...splitAtColon(element, cell), glue: (loose.length > 1 || hasParts) && !hasLines });
      }
      if (text) [caption, isBracketed] = ["", /[([（][^)\]）]*$/.test(text) || (isBracketed && !/[)\]）]/.test(text))];
      if (!children.includes(child)) continue;
      before = child.localName === "br" ? `${before}+` : kindOf(child);
      if (child.localName === "br") continue;
      if (child.localName === "label" && child.control) {
        const field = child.control;
        const label = asLabel(bu.nameOf(field));
        if (!label) into.push({ key: `${path}>label`, name: field.type === "checkbox" ? "Switch" : markupName(child), ...data.cellOf(field) });
        else if (field.type !== "radio" && !skips(child)) into.push(labelled(label, data.cellOf(field)));
        else if (field.checked) into.push(labelled(asLabel(field.closest("fieldset")?.querySelector("legend")?.textContent ?? field.name), { text: bu.nameOf(field), ...data.blurMark(child) }));
      } else if (bu.labelsFor(child).length) continue;
      else if (isCaption(child) && child.nextSibling) caption = asLabel(child.textContent);
      else if (caption) {
        into.push(labelled(caption, data.cellOf(child)));
        if (child.nextElementSibling?.localName !== "dd") caption = "";
      } else {
        const start = into.length;
        collect(child, { path: `${path}>${isBracketed ? "(" : ""}${kindOf(child)}`, name, isLine: place.isLine && children.length === 1 && !loose.length }, into, skips);
        for (const field of heading ? into.slice(start) : []) if (!field.heading) Object.assign(field, { heading, is_heading: child === children[0] });
      }
    }
  }

  /** "[112 bytes]" and " - sold" without the marks that only set them off. "Pump (blue)" and "-5" keep theirs. */
  function withoutBrackets(text) {
    const bare = text.replace(BRACKETS, "");
    return /[()[\]]/.test(bare) || /^-\d/.test(text) ? text : bare;
  }

  /** Fields in the order drawn. A key tells a field's place in the markup, so a missing one shifts no other. */
  function fieldsOf(card) {
    const fields = [];
    const start = { path: "", name: "", isLine: true };
    collect(card, start, fields, (element, style) => element !== card && !!style && !element.matches("input") && data.isUnpainted(element, style));
    // A card may wait to fade in until it is scrolled to.
    if (!fields.length) collect(card, start, fields, () => false);
    // A picture's text is often only the title again. A large one is worth its address; a small one is an icon.
    return fields.flatMap(({ picture, ...field }) => {
      if (!picture) return [{ ...field, value_name: valueName(field.after ?? field.text) }];
      if (picture.width >= 64 && /^http/.test(picture.currentSrc)) return [{ ...field, name: "Picture", text: picture.currentSrc }];
      const isSaid = fields.some((other) => !other.picture && other.text.includes(field.text));
      return picture.alt && !isSaid ? [field] : [];
    });
  }

  /** The labelled values of a record's own page. `columns` are those of its list, in small letters. */
  bu.recordFields = (blur, columns) => {
    data.setBlur(blur);
    const fields = [];
    const isList = (element) => element.localName === "table" && element.tHead && element.tHead.rows[0]?.cells.length > 2;
    const root = document.querySelector("main, [role=main]") ?? document.body;
    if (root) collect(root, { path: "", name: "" }, fields, (element, style) => element.matches(CHROME) || isList(element) || (!!style && style.position === "absolute" && data.isUnpainted(element, style)));
    for (const table of root?.querySelectorAll("table") ?? []) {
      let rows = [...table.rows].filter((row) => row.checkVisibility());
      // Under a header such as "Field, Value" stand the record's fields, and under most others its related records.
      const namesColumn = rows.slice(1).some((row) => columns.includes(asLabel(row.cells[0]?.textContent ?? "").toLowerCase()));
      if (namesColumn && [...rows[0].cells].every((cell) => cell.localName === "th")) rows = rows.slice(1);
      if (!rows.every((row) => row.cells.length === 2 && row.cells[0].localName === "td" && !isCaption(row.cells[0]))) continue;
      for (const row of rows) fields.push(labelled(asLabel(row.cells[0].textContent), data.cellOf(row.cells[1])));
    }
    return fields.filter((field) => field.labelled || field.label).map((field) => [field.label ?? field.name, field.after ?? field.text, !!field.blurred]);
  };

  data.cards = { CHROME, kindOf, fieldsOf };
})();
