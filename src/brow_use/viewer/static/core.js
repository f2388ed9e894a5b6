// What the other scripts share. They are no modules, because a browser refuses those from disk.
(() => {
  const SCREENS_SHOWN = 5;
  const loads = new Map();
  const received = new Map();

  /** An element. Strings among the children become text, never markup. */
  function h(tag, attributes, ...children) {
    const [name, ...classes] = tag.split(".");
    const element = document.createElement(name);
    element.classList.add(...classes);
    for (const [key, value] of Object.entries(attributes ?? {})) {
      if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
      else if (value !== null && value !== undefined && value !== false) element.setAttribute(key, value);
    }
    element.append(...children.flat(3).filter(Boolean));
    return element;
  }

  function load(key) {
    if (!loads.has(key)) {
      const loading = new Promise((resolve, reject) => {
        const fail = () => reject(new Error(`The file ${key}.js is missing or damaged. Run "brow-use view" again.`));
        const onload = () => (received.has(key) ? resolve(JSON.parse(received.get(key))) : fail());
        document.head.append(h("script", { src: `${key}.js`, onload, onerror: fail }));
      });
      loads.set(key, loading);
    }
    return loads.get(key);
  }

  /** Storage may be denied to a file. The viewer then forgets its settings, and nothing more. */
  function setting(name, value) {
    try {
      if (value !== undefined) localStorage.setItem(`brow-use.${name}`, value);
      return localStorage.getItem(`brow-use.${name}`);
    } catch {
      return value ?? null;
    }
  }

  function copyButton(label, text) {
    const onclick = async () => {
      try {
        await navigator.clipboard.writeText(text());
        button.textContent = "Copied";
        setTimeout(() => button.replaceChildren(label), 1500);
      } catch {
        prompt("Copy this:", text());
      }
    };
    const button = h("button.small", { type: "button", onclick }, label);
    return button;
  }

  function duration(from, to) {
    const seconds = Math.max((Date.parse(to) - Date.parse(from)) / 1000, 0);
    return seconds < 60 ? `${seconds.toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
  }

  const href = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

  globalThis.viewer = {
    h,
    href,
    load,
    setting,
    copyButton,
    duration,
    /** Each takes a run and gives {element, show(...the address's other parts), keys}. `show` may give what it showed. */
    views: {},
    receive: (key, json) => received.set(key, json),
    words: (parts) => parts.map((part, index) => (index % 2 ? h("b", null, part) : part)),
    count: (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`,
    badge: (text, tone = "plain") => h(`span.badge.${tone}`, null, text),
    empty: (...children) => h("p.empty", null, ...children),
    table: (head, rows) =>
      h(
        "table.data",
        null,
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            head.map((title) => h("th", null, title)),
          ),
        ),
        h(
          "tbody",
          null,
          rows.map((cells) =>
            h(
              "tr",
              null,
              cells.map((cell) => h("td", null, cell)),
            ),
          ),
        ),
      ),
    screenLink: (run, index) =>
      index === null ? null : h("a", { href: href(run.id, "map", index + 1) }, run.story.screens[index].name),
    /** Links to all these screens. Past the first few they are folded away. */
    screenLinks(run, indexes) {
      const links = (some) => some.flatMap((index, at) => [at > 0 && ", ", viewer.screenLink(run, index)]);
      const rest = indexes.slice(SCREENS_SHOWN);
      const more = rest.length > 0 && h("details", null, h("summary.muted", null, `${rest.length} more`), links(rest));
      return h("div", null, links(indexes.slice(0, SCREENS_SHOWN)), more);
    },
    async detail(run, position) {
      const size = run.story.stepsPerFile;
      return (await load(`runs/${run.id}/steps-${Math.floor(position / size)}`))[position % size];
    },
  };

  // Before the first paint, so that a dark page does not flash.
  if (setting("theme")) document.documentElement.dataset.theme = setting("theme");
})();
