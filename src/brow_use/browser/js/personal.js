// Covers given texts wherever they stand in the page, with no change to its markup. Python decides which.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const NAME = "brow-use-personal";
  const MAY_BE_PERSONAL = /@|(?:\d\D{0,3}){7}/;
  const FIELD = "textarea, select, input:not([type=password], [type=hidden], [type=checkbox], [type=radio])";
  let undo = [];

  /** Each line of text as its nodes, joined across inline markup, and each field with what it shows. */
  function survey() {
    const lines = [[]];
    const fields = [];
    const roots = [document];
    const visit = (node) => {
      if (node.nodeType === Node.TEXT_NODE) lines.at(-1).push(node);
      if (node.nodeType !== Node.ELEMENT_NODE || node.matches("script, style, noscript")) return;
      const { display } = getComputedStyle(node);
      if (display === "none") return;
      if (node.matches(FIELD)) fields.push([node, node.options ? [...(node.size > 1 || node.multiple ? node.options : node.selectedOptions)].map(({ label }) => label).join(" | ") : node.value]);
      if (node.shadowRoot) roots.push(node.shadowRoot);
      const breaks = node.localName === "br" || !/^(inline|contents)$/.test(display);
      if (breaks) lines.push([]);
      if (!node.matches(FIELD)) for (const child of bu.childrenOf(node)) visit(child);
      if (breaks) lines.push([]);
    };
    visit(document.documentElement);
    return { lines: lines.filter((nodes) => MAY_BE_PERSONAL.test(textOf(nodes))), fields, roots };
  }

  const textOf = (nodes) => nodes.map((node) => node.data).join("");

  /** `marked` are the values that the markup itself calls phone numbers, in whatever form. */
  bu.personalCandidates = () => {
    const { lines, fields, roots } = survey();
    const texts = [...lines.flatMap((nodes) => [textOf(nodes), ...nodes.map((node) => node.data)]), ...fields.map(([, value]) => value)];
    const marked = roots.flatMap((root) => [...root.querySelectorAll("input[type=tel], a[href^='tel:']")]).map((element) => element.value ?? element.textContent);
    return {
      lang: document.documentElement.lang,
      texts: [...new Set(texts)].filter((text) => MAY_BE_PERSONAL.test(text)),
      phones: marked.map(bu.squeeze).filter((text) => MAY_BE_PERSONAL.test(text)),
    };
  };

  function cover(pattern, sheet) {
    const { lines, fields, roots } = survey();
    const highlight = new Highlight();
    const blurred = fields.filter(([, value]) => value.search(pattern) >= 0).map(([field]) => field);
    for (const nodes of lines) {
      for (const { 0: found, index } of textOf(nodes).matchAll(pattern)) {
        let at = 0;
        for (const node of nodes) {
          const [start, end] = [Math.max(index - at, 0), Math.min(index + found.length - at, node.length)];
          at += node.length;
          if (start >= end) continue;
          if (node.parentElement instanceof SVGElement) blurred.push(node.parentElement);
          else highlight.add(new StaticRange({ startContainer: node, startOffset: start, endContainer: node, endOffset: end }));
        }
      }
    }
    CSS.highlights.set(NAME, highlight);
    for (const element of blurred) {
      const animation = element.animate({ filter: ["blur(8px)", "blur(8px)"] }, { fill: "both" });
      undo.push(() => animation.cancel());
    }
    for (const root of roots.filter((each) => !each.adoptedStyleSheets.includes(sheet))) {
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      // The page may draw the same text anew before the screenshot is taken.
      const observer = new MutationObserver(() => cover(pattern, sheet));
      observer.observe(root, { subtree: true, childList: true, characterData: true });
      undo.push(() => {
        observer.disconnect();
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
      });
    }
  }

  /** With no texts, shows all again. */
  bu.coverTexts = (texts) => {
    for (const step of undo) step();
    undo = [];
    if (!texts?.length) return;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`::highlight(${NAME}) { color: transparent; background-color: #c3c8d0; text-shadow: none; }`);
    const sources = texts.toSorted((one, other) => other.length - one.length).map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+"));
    undo.push(() => CSS.highlights.delete(NAME));
    cover(new RegExp(sources.join("|"), "g"), sheet);
  };
  bu.onUninstall(() => bu.coverTexts(null));
})();
