// One step: why it was taken, what the page then showed, and what went over the wire.
(() => {
  const { h, href, badge, count, words, empty, table, copyButton, screenLink } = viewer;
  const TONES = { plan: "new", decision: "good", observation: "plain", error: "bad" };
  const chosen = { panel: "Changes", before: false };

  viewer.notes = (notes) =>
    notes.map((note) => h("p.note", null, badge(note.kind, TONES[note.kind]), h("span", null, note.text)));

  function reasons(step) {
    const isLogged = step.notes.some((note) => note.text.includes(step.reason));
    const own = step.reason && !isLogged ? [{ kind: "decision", text: step.reason }] : [];
    const failure =
      step.error && !step.notes.some((note) => note.text.includes(step.error))
        ? [{ kind: "error", text: step.error }]
        : [];
    const notes = viewer.notes([...step.notes, ...own, ...failure]);
    return notes.length > 0 && h("section.why", { "aria-label": "Reasoning" }, notes);
  }

  function picture(run, step, box) {
    const screen = run.story.screens[step.screen];
    const source = step.picture ?? screen?.picture;
    if (!source) return empty("There is no screenshot of this step.");
    const image = h("img", {
      src: source,
      alt: `The page after step ${step.id}`,
      width: screen?.width,
      height: screen?.height,
    });
    const frame = h("a.frame", { href: source, target: "_blank" }, image);
    if (box && screen) {
      const mark = frame.appendChild(h("span.mark"));
      const [x, y] = [(n) => `${(100 * n) / screen.width}%`, (n) => `${(100 * n) / screen.height}%`];
      Object.assign(mark.style, { left: x(box.x), top: y(box.y), width: x(box.width), height: y(box.height) });
    }
    return [
      frame,
      !step.picture && h("p.muted", null, `This screenshot is from step ${screen.step}, which found the screen.`),
    ];
  }

  function changes(detail, before) {
    if (detail.tree === null) return empty("The page was not read after this step.");
    const lines = before?.tree ? viewer.changes(before.tree, detail.tree) : null;
    if (!lines) return [h("p.muted.pad", null, "No page came before this one, so all of it is new."), tree(detail)];
    if (lines.every(([sign]) => sign === "…")) return empty("Nothing on the page changed.");
    const tags = { "+": "ins", "-": "del", " ": "span" };
    const line = ([sign, text]) =>
      sign === "…" ? h("span.gap", null, `⋯ ${count(text, "unchanged line")}`) : h(tags[sign], null, text);
    return h("pre.lines", null, lines.map(line));
  }

  function tree(detail) {
    return detail.tree === null ? empty("The page was not read after this step.") : h("pre.pad", null, detail.tree);
  }

  function requests(detail, step) {
    const origin = `${URL.parse(step.url)?.origin}/`;
    const address = (url) => h("code", null, url.startsWith(origin) ? url.slice(origin.length - 1) : url);
    const outcome = ({ status, failure }) =>
      badge(String(status ?? (failure || "pending")), status >= 400 || failure ? "bad" : "plain");
    const rows = [
      ...detail.blocked.map((b) => [
        badge("blocked", "warn"),
        b.method,
        [address(b.url), h("div.muted", null, `It ${b.reason}.`)],
        "",
      ]),
      ...detail.requests.map((r) => [outcome(r), r.method, address(r.url), r.resourceType]),
    ];
    return rows.length ? table(["Status", "Method", "URL", "Type"], rows) : empty("No requests.");
  }

  function messages(detail) {
    const notes = [
      ...detail.consoleErrors.map((text) => ({ kind: "error", text })),
      ...detail.dialogs.map((text) => ({ kind: "dialog", text })),
    ];
    return notes.length ? h("div.pad", null, viewer.notes(notes)) : empty("No console errors.");
  }

  /** Buttons of which one is pressed, above what that one shows. */
  function switcher(tag, options, first, remember) {
    const body = h("div.body");
    const choose = (name) => {
      for (const button of buttons) button.setAttribute("aria-pressed", button.value === name);
      body.replaceChildren(h("div", null, options.find((option) => option.name === name).render()));
    };
    const buttons = options.map(({ name, number }) => {
      const onclick = () => {
        remember(name);
        choose(name);
      };
      return h(
        "button",
        { type: "button", value: name, onclick },
        name,
        number > 0 && h("span.number", null, `${number}`),
      );
    });
    choose(first);
    return h(tag, null, h("div.switch", null, buttons), body);
  }

  viewer.stepDetail = async (run, position, panel) => {
    const { steps, closing } = run.story;
    const step = steps[position];
    const from = steps.findIndex((other) => other.id === step.cameFrom);
    const [detail, before] = await Promise.all([
      viewer.detail(run, position),
      from < 0 ? null : viewer.detail(run, from),
    ]);
    const pictures = [{ name: "After", render: () => picture(run, step) }];
    if (before) pictures.unshift({ name: "Before", render: () => picture(run, steps[from], detail.box) });
    const panels = [
      { name: "Changes", render: () => changes(detail, before) },
      { name: "Aria tree", render: () => tree(detail) },
      {
        name: "Requests",
        number: detail.requests.length + detail.blocked.length,
        render: () => requests(detail, step),
      },
      { name: "Console", number: detail.consoleErrors.length + detail.dialogs.length, render: () => messages(detail) },
    ];
    const isPanel = panels.some(({ name }) => name === panel);
    const firstPanel = isPanel ? panel : step.status ? "Requests" : chosen.panel;
    const origin = before && [
      h("a", { href: href(run.id, "steps", step.cameFrom) }, `Step ${step.cameFrom}`),
      steps[from].screen !== null && ` on ${run.story.screens[steps[from].screen].name}`,
      " → ",
    ];
    return h(
      "article.step",
      { "aria-label": `Step ${step.id}` },
      h(
        "header",
        null,
        h("h1", null, h("span.muted", null, `Step ${step.id}`), " ", words(step.words)),
        copyButton("Copy link", () => `${location.href.split("#")[0]}${href(run.id, "steps", step.id)}`),
      ),
      h(
        "p.whence",
        null,
        origin,
        screenLink(run, step.screen) ?? step.title,
        " ",
        step.isNew && badge("new screen", "new"),
        " ",
        h("code.muted", null, step.url),
        step.seconds !== null && h("span.muted", null, ` · took ${step.seconds.toFixed(step.seconds < 1 ? 2 : 1)} s`),
      ),
      reasons(step),
      detail.value && h("pre.card.pad", null, detail.value),
      h(
        "div.evidence",
        null,
        switcher("section.card.shot", pictures, chosen.before && before ? "Before" : "After", (name) => {
          chosen.before = name === "Before";
        }),
        switcher("section.card.panel", panels, firstPanel, (name) => {
          chosen.panel = name;
        }),
      ),
      position === steps.length - 1 &&
        closing.length > 0 &&
        h("section.why", { "aria-label": "At the end" }, viewer.notes(closing)),
    );
  };
})();
