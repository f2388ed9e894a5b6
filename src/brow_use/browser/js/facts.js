// What later layers need to know about a control, and can no longer ask the page.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze } = bu;

  const MENU_ROLES = "nav, [role=navigation], [role=menu], [role=menubar], [role=tablist], [role=tree]";
  const MENU_CLASS = /(^|[\s_-])(nav|navbar|navigation|menu|menubar|sidebar|sidenav|tabs|topbar)($|\s)/i;
  const TOGGLES = "summary, [aria-expanded], [aria-haspopup]:not([aria-haspopup=false]), [popovertarget], [data-toggle]:not([data-toggle=tooltip]), [data-bs-toggle]:not([data-bs-toggle=tooltip])";
  const SCRIPTED = "[data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm], [hx-post], [hx-put], [hx-patch], [hx-delete], [data-toggle=modal], [data-bs-toggle=modal]";
  const isGenerated = (token) => /\d{2}|\d[a-z]+\d|[-_]\d|^(css|sc|jss|ember|radix|mui|rc|svelte)[-_\d]|[:«]/i.test(token) || token.search(bu.REACT_ID) >= 0;
  const isStateClass = (token) => /active|selected|current|open|focus|hover|disabled|show|hidden/i.test(token);
  const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&").replace(/[\n\r\f]/g, (c) => `\\${c.charCodeAt(0).toString(16)} `)}"`;

  /** A strip along the window's top or side whose links mark the current page, or stay while the page scrolls. */
  function isDockedBar(element) {
    const { left, right, top, width, height } = element.getBoundingClientRect();
    const isAtSide = (left < 2 || right > innerWidth - 20) && width > 0 && width < innerWidth / 4 && height > innerHeight * 0.75;
    const isAtTop = top + scrollY < 2 && height > 0 && height < innerHeight / 6 && width > innerWidth * 0.75;
    if (!(isAtSide || isAtTop) || globalThis !== globalThis.top || element.querySelectorAll("a[href]").length < 3) return false;
    if (element.querySelector(`${MENU_ROLES}, table, textarea, [type=checkbox]`) || element.closest("main, [role=main], dialog, [role=dialog]")) return false;
    return /fixed|sticky/.test(getComputedStyle(element).position) || !!element.querySelector("a[aria-current=page]");
  }

  bu.isMenu = (element) =>
    element.matches(MENU_ROLES) || MENU_CLASS.test(`${attribute(element, "class") ?? ""} ${attribute(element, "id") ?? ""}`) || isDockedBar(element);
  bu.isInMenu = (element) => {
    for (let at = element, level = 0; at && at !== document.body && level < 7; at = bu.parentOf(at), level++) {
      if (bu.isMenu(at)) return true;
    }
    return false;
  };

  /** CSS for a block and its like siblings. Empty where that would also find a block around it or inside it. */
  bu.selectorOfKind = (element) => {
    const testId = attribute(element, "data-testid");
    const token = [...element.classList].find((name) => !isGenerated(name) && !isStateClass(name));
    const hasTestId = testId && !isGenerated(testId);
    if (!hasTestId && !token) return "";
    const selector = hasTestId ? `[data-testid=${quoted(testId)}]` : `${CSS.escape(element.localName)}.${CSS.escape(token)}`;
    return element.parentElement?.closest(selector) || element.querySelector(selector) ? "" : selector;
  };

  /** The loose texts of a block that are each a whole element's, such as <b>Valve</b>. The tree has only the text. */
  bu.captionsOf = (element, node) => {
    const loose = node.holds ? (node.children ?? []).filter((child) => typeof child === "string") : [];
    if (!loose.length) return undefined;
    const texts = [...element.children].slice(0, 8).map((part) => squeeze(part.textContent));
    return texts.filter((text) => loose.includes(text));
  };

  function labelsOf(element) {
    const sources = element.ariaLabelledByElements;
    if (sources?.length) return sources.map((source) => squeeze(source.textContent));
    const label = attribute(element, "aria-label");
    return label?.trim() ? [squeeze(label)] : bu.labelsFor(element).map((source) => squeeze(source.textContent));
  }

  /** The words before a field that has no label, which people take for one. */
  function nearbyText(element) {
    for (let at = element, level = 0; at && level < 3; at = at.parentElement, level++) {
      for (let before = at.previousSibling; before; before = before.previousSibling) {
        if (before.matches?.("input:not([type=hidden]), select, textarea, button, :has(input, select, textarea)")) return "";
        const shown = before.nodeType === Node.TEXT_NODE || before.checkVisibility?.();
        const text = shown ? squeeze(before.textContent) : "";
        if (text) return text.length <= 50 ? text : "";
      }
    }
    return "";
  }

  function hidesMore(element) {
    const next = element.nextElementSibling;
    return !!next && !next.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !!next.querySelector("a, button, [role^=menuitem]");
  }

  /** A link to "#name" that does not scroll to anything is a tab or a route. */
  function switchesView(link) {
    if (!link.hash || /^#!?\//.test(link.hash) || link.href.split("#")[0] !== location.href.split("#")[0]) return false;
    const name = link.hash.slice(1);
    const anchor = document.getElementById(name) ?? document.getElementsByName(name)[0];
    if (anchor && link.matches(TOGGLES)) return true;
    return anchor ? !anchor.checkVisibility({ visibilityProperty: true }) : name !== "top" && !name.includes("%");
  }

  /** The first words on show inside an element that are the whole text of one of its parts. */
  function captionOf(element) {
    for (const part of [...element.querySelectorAll("*")].slice(0, 20)) {
      const text = squeeze(part.textContent);
      if (text && text.length <= 50 && !/\d/.test(text) && !part.querySelector(":not(svg, svg *, i, img)") && part.checkVisibility()) return text;
    }
    return "";
  }

  function pathTo(element) {
    const steps = [];
    for (let at = element; at && at !== document.documentElement; at = at.parentElement ?? at.parentNode.host) {
      const id = attribute(at, "id");
      if (id && !isGenerated(id) && at !== element) return [`#${CSS.escape(id)}`, ...steps].join(" > ");
      const like = [...at.parentNode.children].filter((sibling) => sibling.localName === at.localName);
      steps.unshift(CSS.escape(at.localName) + (like.length > 1 ? `:nth-of-type(${like.indexOf(at) + 1})` : ""));
    }
    return steps.join(" > ");
  }

  bu.pathTo = pathTo;

  function* selectorsFor(element) {
    const tag = CSS.escape(element.localName);
    for (const name of ["data-test-id", "data-test", "data-cy", "data-qa"]) {
      if (attribute(element, name)) yield `[${name}=${quoted(attribute(element, name))}]`;
    }
    const name = attribute(element, "name");
    const id = attribute(element, "id");
    // A form sends its fields under their names, so "date_0" lasts as long as the server expects it.
    if (name && !isGenerated(element.form ? name.replace(/[-_]\d(?![a-z\d])/gi, "") : name)) {
      const chosen = element.matches("[type=radio], [type=checkbox], button") && attribute(element, "value");
      yield `${tag}[name=${quoted(name)}]`;
      if (chosen) yield `${tag}[name=${quoted(name)}][value=${quoted(chosen)}]`;
    }
    if (id && !isGenerated(id)) yield `#${CSS.escape(id)}`;
    if (element.title && !/\d/.test(element.title)) yield `${tag}[title=${quoted(String(element.title))}]`;
    const href = attribute(element, "href");
    if (href && href.length > 1 && !/\d/.test(href)) yield `${tag}[href=${quoted(href)}]`;
    const classes = [...element.classList].filter((token) => !isGenerated(token) && !isStateClass(token));
    if (classes.length) yield tag + classes.slice(0, 4).map((token) => `.${CSS.escape(token)}`).join("");
    if (element.matches("input[type=file]")) yield 'input[type="file"]';
  }

  /** Returns the number that a control sets apart as a count: on a ground of its own, or in its own element in a menu. */
  function badgeOf(element, inMenu) {
    const hasGround = (part) => getComputedStyle(part).backgroundColor !== "rgba(0, 0, 0, 0)";
    const isBadge = (part) =>
      /^\d[\d.,]*$/.test(part.textContent.trim()) && (inMenu || hasGround(part) || part.matches("[class*=badge i], [class*=count i]"));
    return [...element.querySelectorAll("*")].find(isBadge)?.textContent.trim();
  }

  /** Returns a function that gives an element's facts. Counts hold for the page as it is now. */
  bu.factFinder = (shadowRoots) => {
    const roots = [document, ...shadowRoots];
    const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
    const tally = (list) => {
      let counts;
      return (text) => (counts ??= Map.groupBy(list(), (item) => item)).get(text)?.length ?? 0;
    };
    const labelled = tally(() => all("[aria-label], [aria-labelledby], input, select, textarea, button, output, meter, progress").flatMap((e) => [...new Set(labelsOf(e))]));
    const testIds = tally(() => all("[data-testid]").map((e) => attribute(e, "data-testid")));
    const placeholders = tally(() => all("[placeholder]").map((e) => attribute(e, "placeholder")));
    const texts = tally(() =>
      all("body *:not(script, style), :host *:not(script, style)")
        .filter((e) => e.childElementCount < 5 && [...e.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim()))
        .map((e) => squeeze(e.textContent)),
    );
    const counted = new Map();
    const menuLines = new Map();
    const count = (selector) => counted.get(selector) ?? counted.set(selector, all(selector).length).get(selector);

    function locatorsFor(element, node, brief) {
      const found = [];
      const add = (by, value, matches) => matches && found.push({ queries: [{ by, value }], matches });
      const [label] = labelsOf(element);
      const testId = attribute(element, "data-testid");
      const placeholder = attribute(element, "placeholder");
      if (label) add("label", label, labelled(label));
      if (testId) add("testid", testId, testIds(testId));
      if (placeholder) add("placeholder", placeholder, placeholders(placeholder));
      if (brief) return found;
      if ((!bu.isControlRole(node.role) || node.unlisted) && node.name && node.name === squeeze(element.textContent)) {
        add("text", node.name, texts(node.name));
      }
      // A scripted menu or list often has no name, though it shows a word such as "Sort".
      const caption = /^(menu|combobox)$/.test(node.role) && !node.unlisted && !element.matches("input, select") && captionOf(element);
      if (caption) {
        const holds = (other) => other.checkVisibility() && [...other.querySelectorAll("*")].some((part) => squeeze(part.textContent) === caption);
        const matches = all(node.role === "menu" ? "[role=menu]" : "[role=combobox], select").filter(holds).length;
        found.push({ queries: [{ by: "role", value: node.role, hasText: caption }], matches });
      }
      for (const selector of selectorsFor(element)) {
        add("css", selector, count(selector));
        if (count(selector) === 1) return found;
      }
      const path = pathTo(element);
      add("css", path, element.getRootNode() === document ? count(path) : 1);
      return found;
    }

    return (element, node, brief) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const isField = element.matches("input, select, textarea") && node.role !== "button";
      const form = element.form ?? element.closest("form");
      const href = attribute(element, "href");
      const inMenu = bu.isInMenu(element);
      const more = hidesMore(element);
      const isLink = href !== null && !/^\s*(#?$|#!$|javascript:)/i.test(href);
      const isEntry = !isField && (!isLink || !!element.closest("[role=menu]")) && bu.isMenuEntry(element);
      const facts = {
        box: { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) },
        label: labelsOf(element)[0] ?? (isField ? nearbyText(element) : ""),
        testId: attribute(element, "data-testid"),
        fieldName: attribute(element, "name"),
        autocomplete: attribute(element, "autocomplete")?.toLowerCase().match(/username|(current|new)-password|one-time-code/)?.[0],
        maxLength: isField && element.maxLength > 0 && element.maxLength,
        inMenu,
        isCurrent: !isField && !brief && bu.captions.isCurrent(element),
        amongPlaces: (isEntry && !isLink) || (href !== null && bu.isAmongPlaces(element)),
        trail: isEntry && bu.trailOf(element),
        look: !isLink && !isField && [element.localName, ...[...element.classList].filter((name) => !isStateClass(name))].join(".").slice(0, 80),
        hasContextMenu: !brief && bu.hasContextMenu(element),
        amongActions: href !== null && bu.isAmongActions(element),
        commands: href !== null && bu.isCommandLink(element),
        shapesView: bu.shapesView(element),
        popup: more || element.matches(TOGGLES) || /dropdown(?!-item)/i.test(attribute(element, "class") ?? ""),
        hover: inMenu && (more || bu.hasHoverHandler(element) || (!!element.parentElement && bu.hasHoverHandler(element.parentElement))),
        scripted: href !== null && (/^\s*(#?$|#!$|javascript:)/i.test(href) || element.matches(SCRIPTED) || switchesView(element)),
        download: element.hasAttribute("download"),
        newTab: (href !== null && (element.target === "_blank" || /[?&]_?popup=/.test(href))) || /window\.open\(/.test(attribute(element, "onclick") ?? ""),
        accessibleName: /cell|header/.test(node.role) && node.name && bu.nameOf(element) !== node.name && bu.nameOf(element),
        unwritten: !!node.name && node.name !== squeeze(element.textContent),
        badge: /\d/.test(node.name ?? "") ? badgeOf(element, inMenu) : "",
        choice: element.matches("[type=radio], [type=checkbox]") && attribute(element, "value"),
        locators: locatorsFor(element, node, brief),
      };
      const takesValue = !brief && element.matches(bu.captions.FIELDS) && node.role !== "button";
      if (takesValue && !element.closest("[role=row], tbody:has(> tr:nth-child(40))")) {
        facts.help = bu.captions.helpFor(element, node.name);
        facts.starred = bu.captions.isStarred(element);
      }
      if (!brief && !takesValue && (inMenu || element.closest("aside, nav, [role=navigation]"))) Object.assign(facts, bu.captions.placeInMenu(element, menuLines));
      if (form instanceof HTMLFormElement) {
        const own = attribute(form, "id") ?? attribute(form, "name");
        facts.form = own && !isGenerated(own) ? own : `form-${[...document.forms].indexOf(form) + 1}`;
        facts.isLookup = isField && bu.isLookup(form);
        facts.isEmpty = facts.isLookup && !element.value;
        if (isField || /^(submit|image)$/.test(element.type)) {
          facts.submits = (attribute(element, "formmethod") ?? attribute(form, "method") ?? "get").toLowerCase();
        }
      }
      const painted = brief || node.role === "row" || node.role === "iframe" ? undefined : bu.captions.paintedOn(element, node.name ?? "");
      return { ...Object.fromEntries(Object.entries(facts).filter(([, value]) => value)), painted };
    };
  };
})();
