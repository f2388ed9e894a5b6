// What stands around the held list: the controls that may turn its pages, and the texts that may count its rows.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze, data } = bu;
  const PRESSED = "a, button, input[type=submit], input[type=button], input[type=image], [role=button], [role=link]";
  const HEADS = "thead, [role=columnheader]";
  const INLINE = "b, strong, em, span, i, small, bdi, font, mark, output, label";
  const PAGER = /pagina|pager|paging|page-?(nav|numbers|links)/i;
  const CURRENT = /(^|[\s_-])(active|current|selected|this-page)($|[\s_-])/i;
  const DISABLED = /(^|[\s_-])(disabled|inactive)($|\s)/i;
  const MOST = 400;
  const MOST_IN_A_PAGER = 20;
  let controls = [];

  const marksOf = (element) => `${attribute(element, "class") ?? ""} ${attribute(element, "aria-label") ?? ""} ${attribute(element, "id") ?? ""}`;

  function isInPager(element) {
    const { root } = data.lists.held();
    // A class such as "has-pagination" on what holds the list makes no pager of all that is in it.
    for (let at = element, level = 0; at && at !== document.body && level < 5 && !data.contains(at, root); at = bu.parentOf(at), level++) {
      if (PAGER.test(marksOf(at))) return true;
    }
    return false;
  }

  /** The element, and the wrappers that hold nothing else. */
  function withWrappers(element) {
    const all = [element];
    while (all.length < 3 && all.at(-1).parentElement?.childElementCount === 1) all.push(all.at(-1).parentElement);
    return all;
  }

  /** Whether the options count up as pages do: "1", "2", or "Page 1", or "1-25", "26-50". */
  function countsPages(select) {
    const numbers = [...select.options].map((option) => (option.label.match(/\d+/g) ?? []).map(Number));
    return numbers.length > 1 && numbers.every(([first], at) => first === at + 1 || (at > 0 && first === numbers[at - 1][1] + 1));
  }

  /** The element's own words, with "|" where a control or a block parts them. A box for the page gives its number. */
  function captionOf(element) {
    const wordsOf = (part) => {
      if (part.nodeType === Node.TEXT_NODE) return part.data;
      if (part.nodeType !== Node.ELEMENT_NODE || !part.checkVisibility()) return "";
      if (part.localName === "select") return countsPages(part) ? ` ${part.selectedIndex + 1} ` : " | ";
      if (part.localName === "input") return /^(text|number)$/.test(part.type) && /^\d+$/.test(part.value) ? ` ${part.value} ` : " | ";
      const isWords = part.matches(INLINE) && !part.matches(PRESSED) && !part.querySelector(PRESSED) && !/this-page|current|active/.test(part.className);
      if (!isWords || data.isUnpainted(part, getComputedStyle(part))) return " | ";
      const inner = [...part.childNodes].map(wordsOf).join("");
      return getComputedStyle(part).display === "inline" ? inner : ` ${inner} `;
    };
    return squeeze([...element.childNodes].map(wordsOf).join(""));
  }

  /** The names of the fields that a button would send, its own among them. */
  const sentNames = (button) => [button, ...button.form.querySelectorAll("input[type=hidden], select")].map((field) => attribute(field, "name") ?? "").slice(0, 30);

  function factsOf(element, text, isPressed) {
    const wrapped = withWrappers(element);
    const posts = !!element.form && /submit|image/.test(element.type) && (attribute(element, "formmethod") ?? attribute(element.form, "method"))?.toLowerCase() === "post";
    const label = element.localName === "input" ? element.value : text;
    return {
      element, text: label.slice(0, 80), posts, sends: posts ? sentNames(element) : [],
      name: (bu.nameOf(element) || squeeze(attribute(element, "aria-label") ?? attribute(element, "title") ?? "")).slice(0, 80),
      marks: `${bu.hintOf(element, true)} ${wrapped.map((part) => attribute(part, "class") ?? "").join(" ")}`.slice(0, 200),
      rel: attribute(element, "rel") ?? "",
      url: data.addressOf(element),
      is_wordless: !/[\p{L}\p{N}]/u.test(label),
      arrow: label ? "" : data.arrowOf(element),
      enabled: isPressed && !bu.isDisabled(element) && !wrapped.some((part) => DISABLED.test(attribute(part, "class") ?? "")) && getComputedStyle(element).pointerEvents !== "none" && !isDeadLink(element),
      current: wrapped.some((part) => /^(page|true)$/.test(attribute(part, "aria-current") ?? "") || CURRENT.test(attribute(part, "class") ?? "")),
    };
  }

  const isDeadLink = (element) => element.matches("a:not([href], [role], [tabindex])") && !bu.hasPressHandler(element) && getComputedStyle(element).cursor !== "pointer";

  /** The list's records. A row of one cell among wider ones may hold its pager. */
  function recordsHeld() {
    const rows = data.lists.elementsHeld();
    const isTable = !data.lists.held().kind;
    const widthOf = (row) => (isTable ? data.tables.cellsOf(row).length : row.childElementCount);
    const isWide = rows.slice(0, 3).some((row) => widthOf(row) > 1);
    const records = rows.filter((row, at) => !isWide || (at > 0 && at < rows.length - 2) || widthOf(row) > 1);
    const hasBareCells = isTable && records.length > 0 && data.tables.cellsOf(records[0]).includes(records[0]);
    return { count: records.length, elements: new Set(hasBareCells ? records.flatMap(data.tables.cellsOf) : records) };
  }

  /** What the page says above the list of the thing that it is about: its headings, and the values of its fields. */
  function subjectOf(root) {
    const above = (selector) =>
      [...document.querySelectorAll(selector)].filter((element) => element.compareDocumentPosition(root) === Node.DOCUMENT_POSITION_FOLLOWING && element.checkVisibility() && !isInPager(element)).slice(0, 100);
    const textOf = (element) => squeeze(element.value ?? element.textContent).slice(0, 200);
    return {
      headings: above("h1, h2, h3, [role=heading]").map(textOf),
      values: above("dd, th + td, textarea, input:is([type=text], [type=date], :not([type]))").map(textOf),
      is_searched: above("input:is([type=search], [type=text], :not([type])):not([readonly])").some((box) => /\D/.test(box.value)),
    };
  }

  bu.aroundList = () => {
    const { root } = data.lists.held();
    const records = recordsHeld();
    const ancestors = new Map();
    for (let at = root; at; at = bu.parentOf(at)) ancestors.set(at, ancestors.size);
    const distance = (element) => {
      let at = element;
      while (!ancestors.has(at)) at = bu.parentOf(at);
      return ancestors.get(at);
    };
    const isOtherList = (element) =>
      !ancestors.has(element) && !data.contains(root, element) && data.tables.isTable(element) && !isInPager(element) &&
      !element.closest(data.cards.CHROME) && data.tables.partsOf(element).body.length > 1;

    // What lies beyond another table is that table's, and so is what follows one, unless it is nearer to ours.
    let found = { controls: [], texts: [] };
    let isAfter = false;
    let reach = Infinity;
    const otherLists = [];
    const groups = new Map();
    const groupOf = (holder) => groups.set(holder, groups.get(holder) ?? groups.size).get(holder);
    data.walk(document.body, (element) => {
      if (records.elements.has(element)) return false;
      if (element === root) [isAfter, reach] = [true, Infinity];
      if (isOtherList(element)) {
        otherLists.push(element);
        reach = Math.min(reach, distance(element));
        if (!isAfter) found = { controls: [], texts: found.texts.filter((text) => text.distance > reach) };
        return false;
      }
      const isSelect = element.localName === "select";
      if (ancestors.has(element) || (element.childElementCount > 40 && !isSelect)) return true;
      const away = distance(element);
      const text = element.textContent.length < 2000 ? squeeze(element.textContent) : null;
      if ((text === null && !isSelect) || (away >= reach && (isAfter || isInPager(element)))) return !isSelect;
      const where = { distance: away, in_pager: isInPager(element) };
      const aside = element.closest("aside, [role=complementary], [role=banner], body > header");
      if (aside && !where.in_pager && !ancestors.has(aside)) return true;
      if (isSelect) {
        const near = countsPages(element) ? [...element.options].filter((option) => option.index === 0 || Math.abs(option.index - element.selectedIndex) < 2) : [];
        const name = `${bu.nameOf(element)} ${element.name} ${element.id}`;
        const shared = { ...where, name, is_option: true, posts: element.form?.method === "post", is_after: isAfter, group: groupOf(element) };
        for (const option of near) found.controls.push({ ...shared, element: option, text: String(option.index + 1), marks: option.label, current: option.selected });
        return false;
      }
      const isPressed = element.matches(PRESSED) || (where.in_pager && !element.querySelector(`${PRESSED}, select`) && text.length < 20 && (bu.hasPressHandler(element) || getComputedStyle(element).cursor === "pointer"));
      const isNumber = /^\p{Nd}{1,6}( ?[-–] ?\p{Nd}{1,6})?$/u.test(text) && !element.firstElementChild;
      const isInHead = !!element.closest(HEADS);
      if ((isPressed || isNumber) && !isInHead) {
        found.controls.push({ ...factsOf(element, text, isPressed), ...where, is_after: isAfter, group: groupOf(bu.parentOf(withWrappers(element).at(-1))) });
      }
      const caption = isNumber || (isPressed && where.in_pager) ? "" : captionOf(element);
      if (/\d/.test(caption) && caption.length < 200 && (!isInHead || /\d\D+\d+\D+\d/.test(caption))) found.texts.push({ ...where, element, text: caption });
      return !isPressed;
    });
    // A count may stand loose in an element that also holds the list.
    for (const [ancestor, away] of ancestors) {
      const text = squeeze([...ancestor.childNodes].map((part) => (part.nodeType === Node.TEXT_NODE ? part.data : " | ")).join(""));
      if (/\d/.test(text) && text.length < 200) found.texts.push({ text, distance: away, in_pager: false });
    }
    const nearest = (entries) => entries.toSorted((one, other) => one.distance - other.distance).slice(0, MOST);
    controls = nearest(found.controls);
    return {
      ...subjectOf(root),
      url: location.href,
      row_count: records.count,
      hidden_rows: data.lists.hiddenRows(),
      rows_elsewhere: data.lists.rowsInLikeTables(otherLists),
      controls: controls.map(({ element, ...facts }, number) => ({ number, ...facts })),
      texts: nearest(found.texts).map(({ element, ...facts }) => ({ ...facts, beside: element ? controlsBeside(element, ancestors) : [] })),
    };
  };

  /** The numbers of the controls in the smallest bar that holds the caption and at least two of them. */
  function controlsBeside(caption, ancestors) {
    for (let at = caption, level = 0; level < 4 && !ancestors.has(at); at = bu.parentOf(at), level++) {
      const inside = controls.flatMap((control, number) => (data.contains(at, control.element) && !data.contains(control.element, caption) ? [number] : []));
      const isLast = level === 3 || ancestors.has(bu.parentOf(at));
      const pressed = inside.filter((number) => controls[number].enabled || !/^\d/.test(controls[number].text));
      if (pressed.length > (isLast ? 0 : 1)) return inside.length <= MOST_IN_A_PAGER ? inside : [];
    }
    return [];
  }

  bu.controlAroundList = (number) => controls[number].element;
  bu.pressUnseen = (element) => element.click();

  /** Chooses a page in a drop-down. One that has a Go button, in a form with nothing to fill in, is sent with it. */
  bu.choosePage = (option) => {
    const select = option.closest("select");
    option.selected = true;
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    const fields = [...(select.form?.elements ?? [])].filter((field) => field.type !== "hidden" && field !== select);
    if (fields.length === 1 && fields[0].type === "submit" && !select.onchange) fields[0].click();
  };
})();
