// How a control that is no link may lead to a screen: as an entry of the navigation, by a right click, or by scrolling.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze } = bu;
  const NAVIGATION = "nav, [role=navigation], [role=tree], [role=menubar]";
  const SIDEBARS = "aside, [role=complementary], [class~=sidebar i], [class*=sidenav i]";
  const ITEMS = "li, [role=listitem], [role=treeitem], [role=menuitem]";
  const NO_ENTRY = "input, select, textarea, [role=switch], [role$=checkbox], [role$=radio], [role=option], [aria-pressed], form *, [role=toolbar] *";

  const withContextMenu = new WeakSet();
  const watched = new Set();
  let listensToScrolling = false;
  let isMenuOfHeader = false;

  bu.wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
    if (args[0] === "contextmenu" && self instanceof Element) withContextMenu.add(self);
    // A library that listens for every kind of event does so in both phases.
    if (args[0] === "scroll" && (self ?? globalThis) === globalThis && args[2] !== true && !args[2]?.capture) listensToScrolling = true;
    return original.apply(self, args);
  });
  bu.wrap(IntersectionObserver.prototype, "observe", (original, self, args) => {
    if (watched.size < 200 && args[0] instanceof Element && !args[0].matches("img, a, picture, video, iframe")) watched.add(new WeakRef(args[0]));
    return original.apply(self, args);
  });
  bu.listen(globalThis, "pointerdown", ({ target }) => {
    if (target instanceof Element && !target.closest("[role=menu]")) isMenuOfHeader = !!target.closest(`header, [role=banner], ${NAVIGATION}`) && !target.closest("main, [role=main], article");
  });

  /** Whether the element is one entry among others of a navigation, a sidebar, or a menu that the page's header opened. */
  bu.isMenuEntry = (element) => {
    if (element.matches(NO_ENTRY)) return false;
    const isItem = !!element.closest(ITEMS);
    if (element.closest("[role=menu]") && !element.closest(`${NAVIGATION}, ${SIDEBARS}`)) return isMenuOfHeader && isItem;
    if (!element.closest(NAVIGATION)) return isItem && !!element.closest(SIDEBARS);
    const hasTwin = (part) => bu.areAlike(part, part.previousElementSibling) || bu.areAlike(part, part.nextElementSibling);
    return isItem || hasTwin(element.closest("tr") ?? element) || hasTwin(element.parentElement ?? element);
  };

  function firstText(row) {
    const node = document.createTreeWalker(row, NodeFilter.SHOW_TEXT, (text) => (text.data.trim() && text.parentElement.checkVisibility() ? 1 : 3)).nextNode();
    const range = document.createRange();
    range.selectNodeContents(node ?? row);
    return { text: squeeze(node?.data ?? ""), indent: Math.abs(range.getBoundingClientRect()[document.dir === "rtl" ? "right" : "left"] - (document.dir === "rtl" ? innerWidth : 0)) };
  }

  /** "Admin/Users" for anything in the line Users of a tree, whether its lines are nested or only indented. */
  bu.trailOf = (element) => {
    const names = [];
    let indent = Infinity;
    for (let row = element.closest(`tr, ${ITEMS}`), steps = 0; row && steps < 300; row = row.previousElementSibling ?? row.parentElement?.closest(ITEMS), steps++) {
      const line = firstText(row);
      if (line.text && line.indent < indent - 4) [indent] = [line.indent, names.unshift(line.text)];
    }
    return names.join("/").slice(-200);
  };

  bu.hasContextMenu = (element) => {
    for (let at = element, level = 0; at && at !== document.body && level < 6 && !bu.isReactRoot(at); at = at.parentElement, level++) {
      const props = at[Object.keys(at).find((key) => key.startsWith("__reactProps"))];
      if (withContextMenu.has(at) || at.oncontextmenu || props?.onContextMenu) return true;
    }
    return false;
  };

  /** A form that says itself that it only asks. One that a script sends has neither a method nor an action. */
  bu.isLookup = (form) => (attribute(form, "method") ?? (form.hasAttribute("action") ? "get" : "")).toLowerCase() === "get";

  /** Whether the page waits for the user to scroll further down. */
  bu.awaitsScrolling = () => {
    const isWaiting = (element) => element?.isConnected && element.getBoundingClientRect().top > innerHeight && element.textContent.length < 40;
    const isTall = document.documentElement.scrollHeight > 1.2 * innerHeight;
    return [...watched].some((kept) => isWaiting(kept.deref())) || (isTall && (listensToScrolling || !!globalThis.onscroll));
  };
})();
