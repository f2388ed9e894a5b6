// Roles and accessible names, after the HTML-AAM and accname specifications. They must agree with what Playwright's
// getByRole computes, or a recorded locator would find nothing.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze } = bu;
  const words = (text) => new Set(text.split(" "));

  const ROLES = words(
    "alert alertdialog application article banner button caption cell checkbox columnheader combobox complementary " +
      "contentinfo definition dialog feed figure form grid gridcell group heading img link list listbox listitem log " +
      "main menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph " +
      "presentation progressbar radio radiogroup region row rowgroup rowheader search searchbox separator slider " +
      "spinbutton status switch tab table tablist tabpanel term textbox timer toolbar tooltip tree treegrid treeitem",
  );
  /** The other roles that getByRole knows. The tree has no use for them. */
  const OTHER_ROLES = words(
    "blockquote code deletion directory document emphasis generic insertion mark marquee math scrollbar strong " +
      "subscript superscript time",
  );
  const NAMED_BY_CONTENT = words(
    "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio " +
      "rowheader switch tab tooltip treeitem",
  );
  // Inside a name, only these roles (and none at all) pass their content on.
  const TRANSPARENT = words(
    "caption cell columnheader contentinfo definition gridcell list listitem none paragraph presentation region " +
      "row rowgroup rowheader table term code deletion emphasis insertion mark strong subscript superscript time",
  );
  // These keep role=none from erasing an element's own role.
  const GLOBAL_ARIA = "atomic busy controls current describedby details dropeffect flowto grabbed hidden keyshortcuts live owns relevant roledescription label labelledby"
    .split(" ")
    .map((name) => `[aria-${name}]`)
    .join();
  /** For each tag, the parents whose role=none it inherits. */
  const OWNERS = { dd: "dl, div", div: "dl", dt: "dl, div", li: "ol, ul", tbody: "table", td: "tr", tfoot: "table", th: "tr", thead: "table", tr: "thead, tbody, tfoot, table" };
  const BY_TAG = {
    article: "article", aside: "complementary", button: "button", caption: "caption", dd: "definition",
    details: "group", dialog: "dialog", dt: "term", fieldset: "group", figure: "figure", h1: "heading",
    h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading", hr: "separator", li: "listitem",
    main: "main", menu: "list", meter: "meter", nav: "navigation", ol: "list", option: "option", output: "status",
    p: "paragraph", progress: "progressbar", search: "search", svg: "img", table: "table", tbody: "rowgroup",
    textarea: "textbox", tfoot: "rowgroup", thead: "rowgroup", tr: "row", ul: "list",
  };
  const BY_INPUT_TYPE = {
    button: "button", checkbox: "checkbox", file: "button", image: "button", number: "spinbutton", radio: "radio",
    range: "slider", reset: "button", search: "searchbox", submit: "button", hidden: "",
  };
  const SECTIONS =
    ":is(article, aside, main, nav, section):not([role]), [role=article], [role=complementary], [role=main], " +
    "[role=navigation], [role=region]";

  const isLabelled = (element) => element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");

  function headerRole(cell) {
    const scope = attribute(cell, "scope");
    if (/^(row|col)(group)?$/.test(scope)) return scope.startsWith("row") ? "rowheader" : "columnheader";
    const holdsData = (other) => other?.localName === "td" && (other.children.length || other.textContent.trim());
    return holdsData(cell.nextElementSibling) || holdsData(cell.previousElementSibling) ? "rowheader" : "columnheader";
  }

  function implicitRole(element) {
    const tag = element.localName;
    switch (tag) {
      case "a":
      case "area":
        return element.hasAttribute("href") ? "link" : "";
      case "input":
        if (element.list && /^(email|search|tel|text|url)$/.test(element.type)) return "combobox";
        return BY_INPUT_TYPE[element.type] ?? "textbox";
      case "select":
        return element.multiple || element.size > 1 ? "listbox" : "combobox";
      case "img":
        return attribute(element, "alt") === "" && !element.title && !element.matches(`${GLOBAL_ARIA}, [tabindex]`) ? "presentation" : "img";
      case "td":
        return /grid/.test(element.closest("table")?.role ?? "") ? "gridcell" : "cell";
      case "th":
        return headerRole(element);
      case "form":
        return isLabelled(element) ? "form" : "";
      case "section":
        return isLabelled(element) ? "region" : "";
      case "header":
      case "footer":
        return element.closest(SECTIONS) ? "" : tag === "header" ? "banner" : "contentinfo";
      default:
        return Object.hasOwn(BY_TAG, tag) ? BY_TAG[tag] : "";
    }
  }

  const isErasing = (role) => role === "none" || role === "presentation";
  const givenRole = (element) => attribute(element, "role")?.toLowerCase().split(" ").find((role) => ROLES.has(role) || OTHER_ROLES.has(role));
  const resistsErasing = (element) => element.matches(`${GLOBAL_ARIA}, :is(a[href], area[href], button, details, input, select, textarea, [tabindex]):not(:disabled)`);

  /** The role for the tree, in which a control stays one whatever its markup claims. */
  bu.roleOf = (element) => {
    const given = givenRole(element);
    const isKept = ROLES.has(given) && !(isErasing(given) && (resistsErasing(element) || element.matches(":disabled")));
    return isKept ? given : implicitRole(element);
  };

  /** The role that getByRole sees. */
  function listedRole(element) {
    const given = givenRole(element);
    if (given && !(isErasing(given) && resistsErasing(element))) return given;
    const tag = element.localName;
    if (tag === "blockquote" || tag === "math") return tag;
    if (tag === "th" && !attribute(element, "scope") && element.parentElement?.childElementCount === 1 && element.closest("table")?.rows.length === 1) return "";
    const own = implicitRole(element);
    for (let at = element; own && Object.hasOwn(OWNERS, at.localName) && at.parentElement?.matches(OWNERS[at.localName]); ) {
      at = at.parentElement;
      if (isErasing(givenRole(at)) && !resistsErasing(at)) return "none";
    }
    return own;
  }

  /** Whether getByRole finds the element by the role that the tree gives it. An <area> has no box, and counts as hidden. */
  bu.isListed = (element) => element.localName !== "area" && listedRole(element) === bu.roleOf(element);
  bu.isAriaHidden = (element) => attribute(element, "aria-hidden")?.toLowerCase() === "true";

  /** The child nodes as they are drawn: through shadow roots and slots, without the rest of a closed <details>. */
  bu.childrenOf = (element) => {
    if (element.shadowRoot) return element.shadowRoot.childNodes;
    if (element.localName === "slot" && element.assignedNodes().length) return element.assignedNodes();
    if (element.localName === "details" && !element.open) return element.querySelectorAll(":scope > summary");
    return element.childNodes;
  };

  bu.generatedText = (element, pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const { content } = style;
    if (!content.includes('"') || style.display === "none" || style.visibility === "hidden") return "";
    const spoken = content.match(/ \/ ((?:"(?:[^"\\]|\\.)*" ?)+)$/)?.[1] ?? content;
    if (!/^("(?:[^"\\]|\\.)*" ?)+$/.test(spoken)) return "";
    const text = [...spoken.matchAll(/"((?:[^"\\]|\\.)*)"/g)]
      .map(([, part]) => part.replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16))))
      .join("");
    return style.display === "inline" ? text : ` ${text} `;
  };

  /** For each document or shadow root, its labels by their field. It holds until the running script ends. */
  const labelIndex = new Map();

  /** As `element.labels`, which searches the whole document anew for each field. */
  bu.labelsFor = (element) => {
    if (!("labels" in element)) return [];
    const root = element.getRootNode();
    if (!labelIndex.size) Promise.resolve().then(() => labelIndex.clear());
    if (!labelIndex.has(root)) labelIndex.set(root, Map.groupBy(root.querySelectorAll("label"), (label) => label.control));
    return labelIndex.get(root).get(element) ?? [];
  };

  function isHidden(element, style) {
    if (style.display === "none" || style.visibility !== "visible" || bu.isAriaHidden(element)) return true;
    // An element with no box of its own shows only through what is in it.
    const shows = (child) => (child.nodeType === Node.ELEMENT_NODE ? !isHidden(child, getComputedStyle(child)) : child.nodeType === Node.TEXT_NODE && child.data.trim());
    return style.display === "contents" && element.localName !== "slot" && ![...element.childNodes].some(shows);
  }

  const ownedBy = (element) => (attribute(element, "aria-owns")?.split(/\s+/) ?? []).flatMap((id) => element.getRootNode().getElementById?.(id) ?? []).filter((owned) => owned.checkVisibility());

  function contentOf(element, walk) {
    let text = bu.generatedText(element, "::before");
    for (const child of [...bu.childrenOf(element), ...ownedBy(element)]) {
      if (child.nodeType === Node.TEXT_NODE) text += child.data;
      else if (child.nodeType === Node.ELEMENT_NODE && !/^(script|style|noscript|template)$/.test(child.localName)) {
        const style = getComputedStyle(child);
        const part = !walk.hiddenToo && isHidden(child, style) ? "" : alternative(child, { ...walk, inside: true });
        text += style.display !== "inline" || child.localName === "br" ? ` ${part} ` : part;
      }
    }
    return text + bu.generatedText(element, "::after");
  }

  function textOfAll(sources, walk) {
    const parts = [...sources].map((source) => {
      const hiddenToo = !source.checkVisibility({ visibilityProperty: true }) || !!source.closest("[aria-hidden=true i]");
      return alternative(source, { ...walk, inside: true, label: true, hiddenToo });
    });
    return parts.filter(Boolean).join(" ");
  }

  function embeddedValue(element, role) {
    if (role === "textbox" || role === "searchbox") return element.type === "password" ? "" : (element.value ?? element.textContent);
    if (role === "combobox" || role === "listbox") {
      const chosen = element.selectedOptions ?? element.querySelectorAll("[role=listbox] [role=option][aria-selected=true i]");
      return chosen.length ? [...chosen].map((option) => option.label ?? option.textContent).join(" ") : (element.value ?? "");
    }
    if (/^(progressbar|slider|spinbutton|meter)$/.test(role)) {
      return attribute(element, "aria-valuetext") ?? attribute(element, "aria-valuenow") ?? attribute(element, "value") ?? "";
    }
    return role === "menu" ? "" : null;
  }

  /** The name that HTML itself gives; null where it has no say. */
  function nativeName(element, walk) {
    const tag = element.localName;
    const title = attribute(element, "title") ?? "";
    if (tag === "input" && /^(button|submit|reset)$/.test(element.type)) {
      return element.value.trim() || { submit: "Submit", reset: "Reset" }[element.type] || title;
    }
    if (bu.labelsFor(element).length) return textOfAll(bu.labelsFor(element), walk);
    if (tag === "input" && element.type === "file") return "Choose File";
    if (tag === "input" && element.type === "image") return element.alt.trim() || title || "Submit";
    if (tag === "input" || tag === "textarea" || tag === "select") {
      const showsPlaceholder = /^(textarea|text|password|number|search|tel|email|url)$/.test(element.type);
      return title || (showsPlaceholder && attribute(element, "placeholder")) || "";
    }
    if (tag === "img" || tag === "area") return element.alt.trim() || title;
    if ((tag === "option" || tag === "optgroup") && attribute(element, "label")?.trim()) return attribute(element, "label");
    const captionTag = { fieldset: "legend", figure: "figcaption", table: "caption" }[tag] ?? (element instanceof SVGElement && "title");
    const caption = captionTag && [...element.children].find((child) => child.localName === captionTag);
    if (!caption) return (tag === "table" && attribute(element, "summary")) || (element.ownerSVGElement && tag === "a" && attribute(element, "xlink:title")) || null;
    return captionTag === "title" ? caption.textContent : textOfAll([caption], walk);
  }

  function alternative(element, walk) {
    if (walk.seen.has(element)) return "";
    const sources = walk.referenced ? null : element.ariaLabelledByElements;
    const referenced = sources?.length && textOfAll(sources, { ...walk, referenced: true });
    if (referenced) return referenced;
    walk.seen.add(element);

    const role = walk.inside ? listedRole(element) : bu.roleOf(element);
    const value = walk.inside && element !== walk.root ? embeddedValue(element, role) : null;
    if (value !== null) return value;
    const label = attribute(element, "aria-label");
    if (label?.trim()) return label;
    const erased = isErasing(role);
    const native = erased ? null : nativeName(element, walk);
    if (native !== null) return native;
    if (walk.label || NAMED_BY_CONTENT.has(role) || (walk.inside && (!role || TRANSPARENT.has(role)))) {
      const content = contentOf(element, walk);
      if (walk.inside ? content : content.trim()) return content;
    }
    return erased ? "" : (attribute(element, "title") ?? "");
  }

  bu.nameOf = (element) => squeeze(alternative(element, { root: element, seen: new Set() }));
})();
