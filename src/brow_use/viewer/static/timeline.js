// The steps of a run, beside the one that is chosen.
(() => {
  const { h, href, badge, count, words, duration, empty } = viewer;
  const FILTERS = {
    All: () => true,
    "New screens": (step) => step.isNew,
    Problems: (step) => step.error || step.problems,
  };

  function verdict(step) {
    if (step.error) return badge("failed", "bad");
    if (step.status) return badge(`HTTP ${step.status}`, step.status >= 400 ? "bad" : "plain");
    return step.problems > 0 && badge(`${step.problems}`, "warn");
  }

  function row(run, step) {
    const screen = run.story.screens[step.screen];
    return h(
      "a.entry",
      { href: href(run.id, "steps", step.id), tabindex: -1 },
      h(step.isNew ? "span.dot.found" : "span.dot", null, `${step.id}`),
      h(
        "span.about",
        null,
        h("span", null, words(step.words)),
        h("span.muted", null, screen?.name ?? step.error ?? (step.title || step.url)),
      ),
      verdict(step),
      h("time.muted", null, duration(run.startedAt, step.time)),
    );
  }

  viewer.views.steps = (run) => {
    const { steps, closing } = run.story;
    if (!steps.length) {
      const why = run.problem ?? (run.status === "running" ? "Its steps show once it has ended." : "It has no steps.");
      return { element: h("div.scroll", null, h("div.sheet", null, empty(why), viewer.notes(closing))) };
    }
    const rows = steps.map((step) => row(run, step));
    const pane = h("div.scroll");
    const first = (run.status === "failed" && steps.findLast((step) => step.error)) || steps[0];
    const lost =
      run.story.lostPictures > 0 &&
      h(
        "p.muted.pad",
        null,
        `${count(run.story.lostPictures, "screenshot")} missing or damaged. To restore, run: brow-use extract ${run.id}`,
      );
    let position = 0;

    const filters = Object.entries(FILTERS).map(([name, keeps]) => {
      const onclick = (event) => {
        for (const button of filters) button.setAttribute("aria-pressed", button === event.currentTarget);
        for (const [index, step] of steps.entries()) rows[index].hidden = !keeps(step);
      };
      const number = h("span.number", null, `${steps.filter(keeps).length}`);
      return h("button", { type: "button", "aria-pressed": `${name === "All"}`, onclick }, name, number);
    });

    const go = (pick) => () => {
      const next = pick([...rows.keys()].filter((index) => !rows[index].hidden));
      if (next !== undefined) viewer.replace(rows[next].hash);
    };
    const next = go((shown) => shown.find((index) => index > position));
    const previous = go((shown) => shown.findLast((index) => index < position));

    return {
      element: h(
        "div.split",
        null,
        h("aside.steps", null, h("div.switch", null, filters), lost, h("nav.scroll", { "aria-label": "Steps" }, rows)),
        pane,
      ),
      keys: {
        j: next,
        k: previous,
        ArrowDown: next,
        ArrowUp: previous,
        Home: go((shown) => shown[0]),
        End: go((shown) => shown.at(-1)),
        b: () => pane.querySelector(".shot [aria-pressed=false]")?.click(),
      },
      async show(id = first.id, panel = "") {
        const wanted = steps.findIndex((step) => step.id === Number(id));
        if (wanted < 0) return pane.replaceChildren(empty(`This run has no step ${id}. Choose one from the list.`));
        rows[position].removeAttribute("aria-current");
        rows[position].tabIndex = -1;
        position = wanted;
        rows[position].setAttribute("aria-current", "step");
        rows[position].tabIndex = 0;
        rows[position].scrollIntoView({ block: "nearest" });
        const detail = await viewer.stepDetail(run, wanted, panel);
        if (wanted === position) pane.replaceChildren(detail);
        return panel ? detail.querySelector(".panel .body") : detail;
      },
    };
  };
})();
