// Reads the document into a tree of what a person sees: roles, names and text, without wrappers.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze } = bu;
  const { isTuckedAway, scrolls, looksModal, isCard, markRepeats } = bu.layout;
  const words = (text) => new Set(text.split(" "));

  const MAX_DEPTH = 60;
  const MAX_CONTROL_DEPTH = 80;
  const MAX_ELEMENTS = 150000;
  const MAX_CHARACTERS = 5000000;
  const DETAILED_CONTROLS = 400;
  const UNREAD = words("script style noscript template head link meta title defs datalist");
  const LEAVES = words("input textarea select img canvas video audio iframe frame progress meter");
  const PLAIN = words("none presentation rowgroup separator application note feed");
  const NAMED = words(
    "alertdialog article banner complementary contentinfo dialog figure form grid group heading img main menu " +
      "menubar meter navigation progressbar radiogroup region search table tablist tabpanel toolbar tree treegrid",
  );
  const SCOPES = words("alertdialog dialog form grid iframe region table tabpanel tree treegrid");
  const CELLS = words("cell gridcell columnheader rowheader");

  const hasId = (child) => typeof child !== "string" && (child.acts || child.holds);
  const textOf = (children) =>
    squeeze(
      children
        .map((c) => (typeof c === "string" ? c : ` ${c.children ? textOf(c.children) : (c.name ?? "")} `))
        .join(""),
    );

  function ownRole(element) {
    if (element.localName === "iframe" || element.localName === "frame") return "iframe";
    const role = bu.roleOf(element);
    if (!bu.isControlRole(role) && bu.isEditor(element)) return "textbox";
    return PLAIN.has(role) ? "" : role;
  }

  /** The node for one element, without its children. */
  bu.describe = (element, role = ownRole(element)) => {
    if (bu.isControlRole(role)) {
      const node = bu.describeControl(element, role, bu.nameOf(element));
      if (element.isContentEditable && bu.roleOf(element) !== role) node.unlisted = true;
      return node;
    }
    if (role === "iframe")
      return { role, name: squeeze(attribute(element, "title") ?? attribute(element, "name") ?? "") };
    if (NAMED.has(role)) return { role, name: bu.nameOf(element) };
    if (role === "row") return { role };
    // A panel's text changes all the time; only something small is named by it.
    const isSmall =
      element.childElementCount < 8 &&
      element.textContent.length < 400 &&
      !element.querySelector("a[href], button, input, select, textarea, table, ul") &&
      element.scrollHeight <= element.clientHeight + 40;
    const text = isSmall ? squeeze(element.innerText ?? element.textContent) : "";
    return {
      role: role || "generic",
      name: text.length > 100 ? "" : text || squeeze(attribute(element, "aria-label") ?? ""),
    };
  };

  function append(children, child) {
    const last = children.length - 1;
    if (typeof child === "string" && typeof children[last] === "string") children[last] += child;
    else children.push(child);
  }

  /** It listens for the pointer only to stay open. Libraries wrap it in a box that places it. */
  const isTooltip = (element) =>
    attribute(element, "role") === "tooltip" ||
    (element.childNodes.length === 1 && !!element.firstElementChild && isTooltip(element.firstElementChild));

  const wrapsEditorInput = (element) =>
    element.childElementCount === 1 && bu.widgets.isEditorInput(element.firstElementChild);

  const tidy = (children) => children.map((c) => (typeof c === "string" ? squeeze(c) : c)).filter(Boolean);

  bu.read = ({ detail, part }) => {
    const numbered = [];
    const shadowRoots = [];
    const hiddenLinks = [];
    const passwords = [];
    const menuLines = new Map();
    /** The headings and dialogs, whose painted titles a detailed reading notes. */
    const titled = [];
    /** For each cell of a table that is drawn with plain elements, its row and column. */
    const places = new Map();
    let budget = MAX_ELEMENTS;
    let room = MAX_CHARACTERS;

    function fitting(text) {
      const kept = text.length > room ? text.slice(0, Math.max(room, 0)) : text;
      room -= text.length;
      return kept;
    }

    function noteHiddenLinks(element) {
      if (!detail) return;
      for (const link of element.matches("a[href]") ? [element] : element.querySelectorAll("a[href]")) {
        if (hiddenLinks.length >= 500 || link.matches("[download], [data-method], [data-turbo-method]")) continue;
        const name =
          squeeze(attribute(link, "aria-label") ?? link.textContent) || squeeze(attribute(link, "title") ?? "");
        const row = link.closest("tr, [role=row]");
        hiddenLinks.push({
          name,
          url: bu.addressOf(link),
          hint: bu.hintOf(link, !!name),
          inMenu: bu.isInMenu(link),
          amongPlaces: bu.isAmongPlaces(link),
          amongActions: bu.isAmongActions(link) || (!!row && row !== element && row.contains(element)),
          commands: bu.isCommandLink(link),
          ...(bu.isInMenu(link) && { painted: bu.captions.paintedOn(link, name), ...bu.captions.placeInMenu(link, menuLines) }),
        });
      }
    }

    function notePlaces(grid) {
      if (!grid) return;
      const boxes = grid.header.map((cell) => cell.getBoundingClientRect());
      [grid.header, ...grid.rows.map(grid.cellsOf)].forEach((cells, row) => {
        for (const [cell, column] of bu.grids.placeCells(boxes, cells)) places.set(cell, [row, column]);
      });
    }

    function readChildren(element, place, into = []) {
      const blocks = [];
      if (element.childElementCount > 1 && !place.inControl && !place.unseen && !places.has(element.firstElementChild))
        notePlaces(bu.grids.gridIn(element) ?? bu.grids.gridUnder(element));
      if (element.shadowRoot) shadowRoots.push(element.shadowRoot);
      if (element.localName === "details" && !element.open) noteHiddenLinks(element);
      for (const child of bu.childrenOf(element)) {
        if (child.nodeType === Node.TEXT_NODE) {
          if (place.shown && !place.spoken) append(into, fitting(child.data));
        } else if (child.nodeType === Node.ELEMENT_NODE && budget-- > 0) {
          const node = visit(child, place, into);
          if (node && places.has(child)) node.place = places.get(child);
          if (node && !node.acts) blocks.push([child, node]);
          else if (node && (bu.isControlRole(node.role) ? isCard(child, node) : node.children)) blocks.push([child, node]);
        }
      }
      if (blocks.length) markRepeats(blocks);
      return into;
    }

    /** Adds what the element shows to `into`. Returns its node, if it has one. */
    function visit(element, outer, into) {
      const tag = element.localName;
      if (UNREAD.has(tag)) return null;
      const style = getComputedStyle(element);
      const { display } = style;
      if (display === "none" || style.contentVisibility === "hidden") {
        noteHiddenLinks(element);
        return null;
      }
      if (tag === "br") {
        append(into, { role: "generic" });
        return null;
      }
      if (!outer.unseen && isTuckedAway(element, style) && !wrapsEditorInput(element)) {
        noteHiddenLinks(element);
        // Locators still find what is in here, so it counts when they are counted.
        const children = [];
        if (detail) visit(element, { ...outer, unseen: true }, children);
        if (children.length) append(into, { role: "unseen", children: tidy(children) });
        return null;
      }

      const place = {
        shown: style.visibility === "visible",
        cursor: style.cursor,
        depth: outer.depth,
        unseen: outer.unseen,
        unlisted: outer.unlisted || bu.isAriaHidden(element),
        inControl: outer.inControl,
        spoken: outer.spoken,
        inDialog: outer.inDialog,
      };
      if (!place.shown) {
        if (tag === "a") noteHiddenLinks(element);
        readChildren(element, place, into);
        return null;
      }

      let role = ownRole(element);
      const guessed = !role && !outer.inDialog && looksModal(element, style);
      if (guessed) role = "dialog";
      const isControl = bu.isControlRole(role);
      const labelled = tag === "label" && element.control;
      const standsIn = labelled && !labelled.checkVisibility({ visibilityProperty: true });
      const ownCursor = place.cursor !== outer.cursor;
      const points = ownCursor && place.cursor === "pointer";
      const mayAct = !isControl && (!labelled || standsIn) && tag !== "body" && !SCOPES.has(role);
      const handles =
        mayAct &&
        (standsIn ||
          tag === "summary" ||
          (tag === "canvas" && style.pointerEvents !== "none") ||
          bu.hasPressHandler(element));
      const drags =
        mayAct &&
        (outer.delegates === "drag" ||
          attribute(element, "draggable") === "true" ||
          (ownCursor && /move|grab|resize/.test(place.cursor)));
      const reveals = mayAct && !handles && bu.hasHoverHandler(element) && !isTooltip(element);
      if (handles && !points) place.delegates = bu.delegation(element);
      const clicks =
        mayAct && !outer.inControl && !place.delegates && (points || handles || reveals || !!outer.delegates);
      const drops = !isControl && tag !== "body" && bu.takesDrops(element) && !bu.isReactRoot(element);
      const scrollable = !LEAVES.has(tag) && scrolls(element, style);
      const isInline =
        (display.startsWith("inline") && !places.has(element)) ||
        display === "contents" ||
        display.startsWith("ruby") ||
        element instanceof SVGElement;

      // A label's words are already its field's name.
      if (labelled && !standsIn && !labelled.matches("[aria-label], [aria-labelledby], [type=submit], [type=button]"))
        place.spoken = true;
      if (isControl) place.spoken = false;
      if (
        !role &&
        !clicks &&
        !drags &&
        !drops &&
        !scrollable &&
        (isInline || outer.depth >= MAX_DEPTH || display === "table-row-group" || /^t(head|body|foot)$/.test(tag))
      ) {
        const padding = display === "inline" && tag !== "label" && tag !== "text" ? "" : " ";
        const mark = tag === "del" || tag === "s" ? "~~" : "";
        append(into, padding + mark);
        if (!element.firstChild && !element.shadowRoot)
          append(into, bu.generatedText(element, "::before").replace(/\p{Co}/gu, ""));
        readChildren(element, place, into);
        append(into, mark + padding);
        return null;
      }
      if (outer.depth >= MAX_DEPTH && !isControl && !clicks) {
        readChildren(element, place, into);
        return null;
      }
      if (tag === "pre" && !element.querySelector("a[href], button, input, textarea") && !isControl) {
        const text = fitting(element.innerText.trimEnd());
        if (text) append(into, { role: "code", children: [text] });
        return null;
      }

      place.depth++;
      place.inControl ||= isControl && !/^(listbox|treeitem|combobox)$/.test(role);
      place.inDialog ||= role === "dialog" || role === "alertdialog";
      const isLeaf = LEAVES.has(tag) || (role === "textbox" && element.isContentEditable);
      let children = isLeaf ? [] : tidy(readChildren(element, place));
      const holds = children.some(hasId);
      // A listener on something that holds controls is there for them, unless the pointer says otherwise.
      const onlyWraps =
        !handles && role !== "row" && children.every((child) => child.acts) && (children.length > 1 || children[0]?.name);
      const isTarget =
        clicks &&
        !onlyWraps &&
        !bu.widgets.isEditorSurface(element) &&
        (points ||
          tag === "summary" ||
          (role === "row" && handles) ||
          (!holds &&
            !(children.length > 3 && !isInline) &&
            textOf(children).length < (handles || outer.delegates ? 300 : 40)));
      const acts = isControl || isTarget || (drags && !outer.inControl);
      const isScope = SCOPES.has(role) || scrollable || drops;
      if (outer.depth >= MAX_CONTROL_DEPTH && !acts) {
        for (const child of [" ", ...children, " "]) append(into, child);
        return null;
      }

      const node =
        acts || isScope || NAMED.has(role)
          ? bu.describe(element, guessed ? undefined : role)
          : { role: role || "generic" };
      const hasRef = (acts || isScope) && !place.unseen;
      if (hasRef) numbered.push([element, node]);
      if (guessed) node.guess = "dialog";
      if (node.optionCount && element === part) node.options = bu.optionsOf(element).options.map(({ label }) => label);
      if (acts && !isControl) {
        node.states = [
          isTarget ? "clickable" : "draggable",
          ...(isTarget && drags ? ["draggable"] : []),
          ...bu.statesOf(element),
        ];
        const hint = role === "row" ? "" : bu.hintOf(element, !!node.name || children.length > 0);
        if (hint) node.hint = hint;
      } else if (!isControl && role) {
        const states =
          role === "row" || CELLS.has(role)
            ? attribute(element, "aria-selected") === "true"
              ? ["selected"]
              : []
            : element.hasAttribute("aria-busy")
              ? bu.statesOf(element)
              : [];
        if (role === "row" && element.parentElement?.localName === "tfoot") states.push("footer");
        if (role === "columnheader" && /scending/.test(attribute(element, "aria-sort") ?? ""))
          states.push(attribute(element, "aria-sort"));
        if (place.inDialog && !outer.inDialog && (guessed || element.matches(":modal, [aria-modal=true]")))
          states.push("modal");
        if (states.length) node.states = states;
      }
      // A tick or a cross may be all that a cell says.
      if (CELLS.has(role) && !acts && !children.length && !node.name && element.firstElementChild) {
        const icon = bu.hintOf(element, true);
        if (icon) node.hint = icon;
      }
      if (scrollable) node.states = [...(node.states ?? []), "scrollable"];
      if (drops) node.states = [...(node.states ?? []), "droppable"];
      if (role === "heading") node.level = Number(attribute(element, "aria-level")) || Number(tag[1]) || 2;
      if (detail && !place.unseen && /^(heading|columnheader|dialog|alertdialog)$/.test(role)) titled.push([element, node, role]);
      if (role === "progressbar" || role === "meter") node.value = bu.valueOf(element, role);
      if (element.colSpan > 1) node.colspan = element.colSpan;
      if (element.rowSpan > 1) node.rowspan = element.rowSpan;
      if (place.unlisted || guessed || (detail && role && !bu.isListed(element))) node.unlisted = true;
      if (bu.isPassword(element) && element.value) passwords.push(element.value);

      if (node.name && !holds && (acts || role === "heading" || !role)) {
        const bare = (text) => text.replace(/\s/g, "").toLowerCase();
        if (!acts && !role) node.name = "";
        else if (bare(node.name).includes(bare(textOf(children)))) children = [];
      }
      // Controls that nest deeper still stand side by side.
      const beside = outer.depth >= MAX_CONTROL_DEPTH ? children.splice(0) : [];
      if (children.length) node.children = children;
      const isEmpty =
        !children.length && !node.name && !node.value && !acts && !drops && role !== "iframe" && !CELLS.has(role);
      if (isEmpty) {
        if (hasRef) numbered.pop();
        append(into, " ");
        return null;
      }
      if (!acts && !isScope && (!role || role === "img") && !node.name) {
        if (isInline) {
          for (const child of [" ", ...children, " "]) append(into, child);
          return null;
        }
        node.role = "generic";
        const [only] = children;
        // A wrapper around one block says nothing.
        if (children.length === 1 && typeof only !== "string" && !only.acts && only.role !== "img") {
          append(into, only);
          return only;
        }
      }
      Object.defineProperties(node, { acts: { value: acts }, holds: { value: holds || role === "iframe" } });
      append(into, node);
      for (const child of beside) append(into, child);
      return node;
    }

    const root = part ?? document.body ?? document.documentElement;
    const top = [];
    if (root) visit(root, { shown: true, cursor: "auto", depth: 0 }, top);
    const children = tidy(top);
    bu.forgetGone();
    bu.number(numbered);
    if (detail) {
      const factsOf = bu.factFinder(shadowRoots);
      numbered.forEach(([element, node], index) => {
        const brief = index > DETAILED_CONTROLS && !!node.name && !node.unlisted && bu.isControlRole(node.role);
        if (node.acts || node.role === "iframe") node.facts = factsOf(element, node, brief);
      });
      for (const [element, node, role] of titled.slice(0, 200)) {
        const text = node.name || textOf(node.children ?? []);
        node.painted = /dialog/.test(role) ? bu.captions.headlineIn(element) : bu.captions.paintedOn(element, text);
      }
    }
    for (const [, node] of numbered)
      if (node.guess) Object.assign(node, { role: node.guess, name: "", guess: undefined });

    const [only] = children;
    return {
      document: bu.document,
      url: location.href,
      title: squeeze(document.title),
      headline: detail && document.body ? bu.captions.headlineIn(document.body) : "",
      lang: document.documentElement?.lang ?? "",
      contentType: document.contentType,
      viewport: { width: Math.max(innerWidth, 1), height: Math.max(innerHeight, 1) },
      tree: {
        role: "document",
        children: children.length === 1 && only.role === "generic" && !only.localId ? only.children : children,
      },
      hiddenLinks,
      awaitsScrolling: !!detail && bu.awaitsScrolling(),
      passwords,
      textFields: bu.fieldsIn([document, ...shadowRoots]),
      cut:
        (budget < 0 && `${MAX_ELEMENTS.toLocaleString("en")} elements`) ||
        (room < 0 ? `${MAX_CHARACTERS.toLocaleString("en")} characters` : ""),
    };
  };
})();
