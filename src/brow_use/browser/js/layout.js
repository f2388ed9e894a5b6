// What only the layout tells about an element: that it is out of sight, scrolls, is a dialog or is one of many.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute } = bu;
  const MODAL_CLASS = /(^|[\s_-])(modal|dialog|lightbox)($|\s)/i;

  /** Laid out, and yet not to be seen: folded to nothing, faded out or pushed off the screen. */
  function isTuckedAway(element, style) {
    const floats = style.position === "fixed" || style.position === "absolute";
    if (element.localName === "input" || element.localName === "select") return false;
    if (floats && style.opacity === "0" && style.pointerEvents === "none") return true;
    const clips = style.overflowY === "hidden" && style.display !== "inline" && style.display !== "contents";
    if ((!floats && !clips) || element === document.body) return false;
    const box = element.getBoundingClientRect();
    if (clips && (!box.height || !box.width)) {
      return ![...element.children].some((child) => getComputedStyle(child).position === "fixed");
    }
    if (style.position === "fixed") return box.width > 0 && (box.right <= 0 || box.left >= innerWidth);
    return (
      floats &&
      box.width > 0 &&
      box.right + scrollX < -100 &&
      document.dir !== "rtl" &&
      !element.closest("[role=row], tr")
    );
  }

  function scrolls(element, style) {
    const overflows = style.overflowY === "auto" || style.overflowY === "scroll";
    return overflows && element !== document.body && element.scrollHeight > element.clientHeight + 4;
  }

  function looksModal(element, style) {
    if (style.position !== "fixed" && style.position !== "absolute") return false;
    return (
      MODAL_CLASS.test(attribute(element, "class") ?? "") &&
      element.offsetHeight > 50 &&
      !element.querySelector("dialog, [role=dialog]")
    );
  }

  const kindOf = (element) => `${element?.localName} ${element?.classList[0] ?? ""}`;

  /** A link of several lines, which may be one record of a list. */
  const isCard = (element, node) => node.role === "link" && element.childElementCount > 0 && /\S\s*\n\s*\S/.test(element.innerText);

  /** Siblings are alike when they share a tag and a class, and begin alike. */
  function markRepeats(blocks) {
    const likeness = ([element, node]) =>
      node.role === "row" || node.role === "listitem" || node.role === "article"
        ? node.role
        : `${kindOf(element)} ${kindOf(element.firstElementChild)}`;
    for (const [kind, group] of Map.groupBy(blocks, likeness)) {
      const isSemantic = !kind.includes(" ");
      if (isSemantic || group.length >= (group[0][0].classList.length ? 2 : 3)) {
        for (const [, node] of group) if (isSemantic || node.role === "generic" || node.role === "link") node.repeated = true;
        if (!isSemantic)
          for (const [element, node] of group) if (node.repeated) node.selector = bu.selectorOfKind(element);
        if (kind !== "row")
          for (const [element, node] of group) if (node.repeated) node.captions = bu.captionsOf(element, node);
      }
    }
  }

  bu.layout = { isTuckedAway, scrolls, looksModal, isCard, markRepeats };
})();
