// What the markup and the handlers of a link say about it: a command, or one of the places to go to.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute } = bu;
  const ASKS = /confirm|swal|bootbox|are you sure/i;
  const SENDS = "[hx-post], [hx-put], [hx-patch], [hx-delete], [data-hx-post], [data-hx-delete]";
  const ACTION_MENUS = "[role=menu], [class*=dropdown-menu i], [class~=actions i], [class*=-actions i], [class*=_actions i]";
  const STRIPS = "nav, [role=navigation], [role=tablist], [role=tree], ul, ol, [class*=tabs i], [class*=menu i]";
  const CURRENT = "[aria-current]:not([aria-current=false]), [aria-selected=true], .active, .current, .selected";
  const VIEW_PARTS =
    "th, [role=columnheader], search, [role=search], [rel~=next], [rel~=prev], [aria-label*=pagina i], " +
    "[class*=filter-bar i], [class*=filters i], [class*=load-more i]";
  // Neither "PageRoot" nor "pagina", which is Dutch and Italian for a whole page.
  const PAGER_CLASS = /[pP]agers?(?![a-z])|PAGER|[pP]agina[tczdç]/;
  const source = Function.prototype.toString;
  const sourceOf = (handler) => (typeof handler === "function" ? source.call(handler).slice(0, 2000) : "");

  /** The source of each click listener that asks a question, by what it listens on. */
  const asking = new WeakMap();
  bu.wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
    const text = args[0] === "click" && self instanceof Node ? sourceOf(args[1]) : "";
    if (ASKS.test(text)) asking.set(self, [...(asking.get(self) ?? []), text]);
    return original.apply(self, args);
  });

  function isWithin(link, selector) {
    try {
      const found = link.closest(selector);
      return !!found && (found === link || found.querySelectorAll("a[href]").length === 1);
    } catch {
      return false; // It was some other text.
    }
  }

  /** A listener further up picks its links by a selector, which jQuery keeps and other code has in its source. */
  function hasAskingListener(link) {
    if (asking.has(link)) return true;
    for (let at = link; at; at = at.parentNode) {
      const texts = (asking.get(at) ?? []).flatMap((text) => [...text.matchAll(/(["'`])([^"'`]{2,80})\1/g)]);
      const selectors = texts.map(([, , text]) => (/^[\w-]+$/.test(text) ? `.${text}, [${text}]` : text));
      if (selectors.some((selector) => selector !== "a[href]" && isWithin(link, selector))) return true;
      const handlers = globalThis.jQuery?._data?.(at, "events")?.click ?? [];
      const applies = ({ selector }) => (selector ? selector !== "a" && isWithin(link, selector) : at === link);
      if (handlers.some((each) => applies(each) && ASKS.test(sourceOf(each.handler)))) return true;
    }
    return false;
  }

  bu.isCommandLink = (link) => {
    const inline = attribute(link, "onclick") ?? "";
    // "return ask()" lets a function decide whether the link is followed.
    const called = /\breturn\s+([\w$]+)\s*\(/.exec(inline)?.[1];
    const props = link[Object.keys(link).find((key) => key.startsWith("__reactProps"))];
    const handlers = [link.onclick, called && globalThis[called], props?.onClick].map(sourceOf);
    const marks = [...link.attributes].filter(({ name }) => !/^(href|title|aria-label|id|style)$/.test(name));
    const method = attribute(link, "data-method") ?? attribute(link, "data-turbo-method") ?? "get";
    return (
      method.toLowerCase() !== "get" ||
      link.matches(SENDS) ||
      marks.some(({ name, value }) => /confirm(?!ed)/i.test(name + (/^(class|.*click.*)$/.test(name) ? value : ""))) ||
      handlers.some((text) => ASKS.test(text)) ||
      hasAskingListener(link)
    );
  };

  /** A list in which one entry is the current page is a list of pages. */
  bu.isAmongPlaces = (link) => {
    const strip = link.closest(STRIPS);
    if (!strip || link.closest("tr, [role=row]")) return false;
    const menu = link.closest(ACTION_MENUS);
    const landmark = link.closest("nav, [role=navigation], [role=tablist], [role=tree]");
    if (landmark && !(menu && landmark.contains(menu))) return true;
    return !(menu && strip.contains(menu)) && !!strip.querySelector(CURRENT);
  };

  bu.isAmongActions = (link) =>
    !!link.parentElement?.closest(ACTION_MENUS) && !link.closest("nav, [role=navigation], [role=banner], body > header");

  function isInPager(element) {
    const named = element?.closest("[class*=pager i], [class*=pagina i]");
    return !!named && (PAGER_CLASS.test(bu.attribute(named, "class")) || isInPager(named.parentElement));
  }

  bu.shapesView = (element) => (!!element.closest(VIEW_PARTS) || isInPager(element)) && !element.closest("tbody th");
})();
