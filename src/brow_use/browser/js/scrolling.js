// Finds what a scroll should move, and moves it.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { DIALOG, ancestry, boxOf, contains, descendants, isPainted, isRendered, topmostAt } = bu.widgets;

  const isFixed = (element) => getComputedStyle(element).position === "fixed";

  /** The fixed layer that covers the middle of the window, such as a dialog with no role or a backdrop. */
  const overlay = () => ancestry(topmostAt(innerWidth / 2, innerHeight / 2)).findLast(isFixed);

  /** The dialog in front, if it keeps the user from the page. A notice in a corner does not. */
  function openDialog() {
    const isInFront = (dialog) => {
      const { left, right, top, bottom } = boxOf(dialog);
      const middle = (from, to, size) => (Math.max(from, 0) + Math.min(to, size)) / 2;
      return contains(dialog, topmostAt(middle(left, right, innerWidth), middle(top, bottom, innerHeight)));
    };
    const blocks = (dialog) => dialog.matches(":modal, [aria-modal=true]") || !!overlay();
    return descendants(document.documentElement).findLast(
      (dialog) => dialog.matches(DIALOG) && isPainted(dialog) && isInFront(dialog) && blocks(dialog),
    );
  }

  /** Scrolls the panel that the element is or stands in; with none, the open dialog or else most of the page. */
  bu.scroll = (given, { direction, pixels }) => {
    const sideways = direction === "left" || direction === "right";
    const room = (e) => (sideways ? e.scrollWidth - e.clientWidth : e.scrollHeight - e.clientHeight);
    const scrolls = (e) =>
      room(e) > 1 &&
      (e.localName === "textarea" || /auto|scroll/.test(getComputedStyle(e)[sideways ? "overflowX" : "overflowY"]));
    const page = document.scrollingElement ?? document.documentElement;
    const largestIn = (root) =>
      descendants(root)
        .filter((e) => scrolls(e) && isRendered(e))
        .sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];
    const dialog = given ? null : openDialog();
    const start = given ?? dialog ?? overlay();
    let panel = start && !scrolls(start) ? (largestIn(start) ?? start) : start;
    while (panel && !scrolls(panel)) panel = bu.parentOf(panel);
    const isPage = !panel || panel.matches("html, body");
    if (dialog && isPage && ancestry(dialog).some(isFixed) && boxOf(dialog).height <= innerHeight)
      return { before: 0, after: 0, end: 0 };
    if (!panel || (panel === document.body && room(page) > 1))
      panel = room(page) > 1 ? page : (largestIn(document.documentElement) ?? page);

    const position = () => Math.round(sideways ? panel.scrollLeft : panel.scrollTop);
    const before = position();
    const screenful = 0.85 * (sideways ? panel.clientWidth : panel.clientHeight);
    const distance = direction === "top" || direction === "bottom" ? room(panel) : (pixels ?? screenful);
    const signed = /up|left|top/.test(direction) ? -distance : distance;
    bu.scrolledAt = bu.now();
    panel.scrollBy({ [sideways ? "left" : "top"]: signed, behavior: "instant" });
    return { before, after: position(), end: Math.round(room(panel)) };
  };
})();
