// Search: among the runs, or through all of one run, down to the text of each page.
(() => {
  const { h, href, load, badge, count } = viewer;
  const SHOWN = 60;
  const MARKED = 200;
  const BLOCKS = "h1, h2, h3, h4, h5, h6, p, li, td, th, pre, dt, dd, figcaption";
  const PANELS = new Set(["console", "page", "request"]);
  const dialog = document.getElementById("search");
  const [input, list, status] = dialog.children;
  let scope;
  let sought = [];
  let latest = 0;

  /** Batches of [kind, title, text, address]. What is loaded already comes first. */
  async function* candidates({ cards, run }) {
    if (!run) {
      yield cards.map((card) => [
        "run",
        `${card.app}: ${viewer.purpose(card)}`,
        `${card.id} ${card.status}`,
        href(card.id),
      ]);
      return;
    }
    const { screens, steps, closing, skipped, findings } = run.story;
    const step = (entry, kind, text, ...panel) => [
      kind,
      `${entry.id}. ${entry.words.join("")}`,
      text,
      href(run.id, "steps", entry.id, ...panel),
    ];
    const notes = (entry) => [...entry.notes, ...(entry === steps.at(-1) ? closing : [])].map((note) => note.text);
    yield screens.map((screen, index) => [
      "screen",
      screen.name,
      `${screen.pattern} ${screen.summary}`,
      href(run.id, "map", index + 1),
    ]);
    yield steps.map((entry) => step(entry, "step", [...notes(entry), entry.reason, entry.error, entry.url].join(" ")));
    yield findings.map((remark) => ["finding", remark.what, remark.why, href(run.id, "findings", remark.kind)]);
    yield skipped.map((remark) => ["skipped", remark.what, remark.why, href(run.id, "skipped", remark.kind)]);
    for (const [part, pages] of Object.entries(await load(`runs/${run.id}/documents`))) {
      yield pages.flatMap((page) =>
        sectionsOf(page).map(({ title, text, anchor }) => [part, title, text, href(run.id, part, page.name, anchor)]),
      );
    }
    for (const [position, entry] of steps.entries()) {
      const { tree, consoleErrors, requests } = await viewer.detail(run, position);
      yield [
        step(entry, "console", consoleErrors.join("\n"), "Console"),
        step(entry, "page", tree ?? "", "Aria tree"),
        step(entry, "request", requests.map((request) => request.url).join("\n"), "Requests"),
      ];
    }
  }

  /** A page's text, cut at its headings. */
  function sectionsOf(page) {
    if (page.sections) return page.sections;
    const sections = [{ title: page.title, text: page.text ?? page.rows?.flat().join(" ") ?? "", anchor: "" }];
    const prefix = `${page.name.replace(/\.md$/, "")}--`;
    for (const block of new DOMParser().parseFromString(page.html ?? "", "text/html").body.querySelectorAll(BLOCKS)) {
      const text = block.textContent;
      if (block.matches("h2, h3, h4") && block.id.startsWith(prefix))
        sections.push({ title: `${page.title}: ${text}`, text: "", anchor: block.id.slice(prefix.length) });
      else if (!block.parentElement.closest(BLOCKS)) sections.at(-1).text += `${text} `;
    }
    page.sections = sections;
    return sections;
  }

  /** Marks the words of the hit that was just chosen, in `place` or after it, and puts the focus on the first. */
  viewer.markSought = (place) => {
    const terms = sought;
    sought = [];
    if (!place || !terms.length) return;
    const marks = [];
    const walker = document.createTreeWalker(place.closest("article.prose") ?? place, NodeFilter.SHOW_TEXT);
    walker.currentNode = place;
    while (marks.length < MARKED && walker.nextNode()) {
      const text = walker.currentNode.data.toLowerCase();
      const [at, term] =
        terms
          .map((term) => [text.indexOf(term), term])
          .filter(([at]) => at >= 0)
          .sort(([a], [b]) => a - b)[0] ?? [];
      if (!term) continue;
      const word = walker.currentNode.splitText(at);
      word.splitText(Math.min(term.length, word.length));
      const mark = h("mark", { tabindex: -1 });
      word.replaceWith(mark);
      mark.append(word);
      marks.push(mark);
      walker.currentNode = word;
    }
    const first = marks.find((mark) => mark.textContent.toLowerCase() === terms[0]) ?? marks[0];
    first?.closest("details")?.setAttribute("open", "");
    first?.focus();
  };

  function excerpt(text, term) {
    const at = text.toLowerCase().indexOf(term);
    if (at < 0) return text.slice(0, 120);
    const end = at + term.length;
    return [
      at > 40 && "…",
      text.slice(Math.max(at - 40, 0), at),
      h("mark", null, text.slice(at, end)),
      text.slice(end, end + 100),
    ];
  }

  async function search() {
    const mine = ++latest;
    const terms = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = new Set();
    list.replaceChildren();
    status.textContent = terms.length ? "Searching…" : "";
    if (!terms.length) return;
    for await (const batch of candidates(scope)) {
      if (mine !== latest) return;
      for (const [kind, title, text, address] of batch) {
        // A step's title is searched once, and not again with each of its panels.
        const whole = (PANELS.has(kind) ? text : `${title}\n${text}`).toLowerCase();
        const key = `${address} ${title}`;
        if (found.size >= SHOWN || found.has(key) || !terms.every((term) => whole.includes(term))) continue;
        found.add(key);
        const about = h(
          "span.about",
          null,
          h("span", null, excerpt(title, terms[0])),
          h("span.muted", null, excerpt(text, terms[0])),
        );
        const onclick = (event) => {
          if (event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          dialog.close();
          sought = terms;
          viewer.go(address);
        };
        list.append(h("a.entry", { href: address, onclick }, about, badge(kind)));
      }
      if (found.size >= SHOWN) break;
    }
    if (mine !== latest) return;
    status.textContent =
      found.size >= SHOWN ? `The first ${SHOWN} results. Add a word to narrow them.` : count(found.size, "result");
  }

  input.addEventListener("input", () =>
    search().catch((error) => {
      status.textContent = error.message;
    }),
  );
  dialog.addEventListener("keydown", (event) => {
    const stops = [input, ...list.children];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) stops[stops.indexOf(document.activeElement) + by]?.focus();
    else if (event.key === "Enter" && event.target === input) list.firstChild?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  viewer.openSearch = (where) => {
    scope = where;
    input.placeholder = where.run ? "Search steps, screens, page text and the manual" : "Search runs";
    input.value = "";
    search();
    dialog.showModal();
  };
})();
