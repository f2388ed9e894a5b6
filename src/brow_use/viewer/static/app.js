// Shows what the address names: #/RUN/PART/..., and passes on the keys.
(() => {
  const { h, href, load, empty, setting, copyButton } = viewer;
  const element = (id) => document.getElementById(id);
  const PARTS = {
    steps: ["Timeline", (story) => story.steps.length],
    map: ["Map", (story) => story.screens.length],
    skipped: ["Skipped", (story) => story.skipped.reduce((sum, remark) => sum + remark.count, 0)],
    findings: ["Findings", (story) => story.findings.length],
    manual: ["Manual", (story) => story.manualPages],
    results: ["Results", (story) => story.results],
    resources: ["Resources", (story) => story.resources.length],
  };
  let shown = { cards: [] };
  let latest = 0;

  function frame(run, part) {
    document.title = run ? `${run.app}: ${PARTS[part][0]} · brow-use` : "Runs · brow-use";
    element("run-bar").hidden = !run;
    if (!run) return element("run-title").replaceChildren();
    const facts = h("span.muted", { title: run.id }, viewer.facts(run));
    element("run-title").replaceChildren(
      h("strong", null, `${run.app}: ${viewer.purpose(run)}`),
      viewer.status(run),
      facts,
    );
    const tabs = Object.entries(PARTS).map(([name, [title, number]]) =>
      h(
        "a",
        { href: href(run.id, name), "aria-current": name === part && "page" },
        title,
        number(run.story) > 0 && h("span.number", null, `${number(run.story)}`),
      ),
    );
    const command = run.story.traceCommand;
    const trace =
      command &&
      h(
        "div.trace",
        null,
        h("span.muted", null, "Full trace"),
        h("code", { title: command }, command),
        copyButton("Copy", () => command),
      );
    element("run-bar").replaceChildren(h("nav.parts", { "aria-label": "Parts of the run" }, tabs), trace ?? "");
  }

  async function open(id, part, cards) {
    if (!id) return { cards, view: viewer.overview(cards) };
    const card = cards.find((other) => other.id === id);
    if (!card) throw new Error(`There is no run ${id} here. Run "brow-use view" to bring the viewer up to date.`);
    if (!Object.hasOwn(PARTS, part)) throw new Error(`A run has no part called ${part}.`);
    const run = { ...card, story: await load(`runs/${id}/story`) };
    return { cards, run, part, view: await viewer.views[part](run) };
  }

  async function route() {
    const mine = ++latest;
    try {
      const [id, part = "steps", ...rest] = location.hash.slice(2).split("/").filter(Boolean).map(decodeURIComponent);
      if (!shown.view || shown.run?.id !== id || shown.part !== part) {
        const opened = await open(id, part, await load("runs"));
        if (mine !== latest) return;
        shown = opened;
        frame(shown.run, part);
        element("view").replaceChildren(shown.view.element);
      }
      const place = await shown.view.show?.(...rest);
      if (mine === latest) viewer.markSought(place);
    } catch (error) {
      if (mine !== latest) return;
      shown = { cards: shown.cards };
      frame();
      element("view").replaceChildren(empty(error.message, " ", h("a", { href: "#/" }, "See all runs")));
    }
  }

  /** Moves on at once, without a stop in the history: a held key must not bury the way back. */
  viewer.replace = (hash) => {
    history.replaceState(null, "", hash);
    route();
  };

  viewer.go = (hash) => (location.hash === hash ? route() : location.assign(hash));

  function switchTheme() {
    const root = document.documentElement.dataset;
    const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.theme = setting("theme", isDark ? "light" : "dark");
  }

  const keys = {
    "/": () => viewer.openSearch(shown),
    "?": () => element("help").showModal(),
    t: switchTheme,
    r: () => location.assign("#/"),
  };
  for (const [index, part] of Object.keys(PARTS).entries()) {
    keys[index + 1] = () => shown.run && location.assign(href(shown.run.id, part));
  }

  addEventListener("keydown", (event) => {
    const isElsewhere = event.target.matches("input") || document.querySelector("dialog[open]");
    const act = shown.view?.keys?.[event.key] ?? keys[event.key];
    if (!act || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  }
  element("find").addEventListener("click", keys["/"]);
  element("keys").addEventListener("click", keys["?"]);
  element("theme").addEventListener("click", switchTheme);
  addEventListener("hashchange", route);
  route();
})();
