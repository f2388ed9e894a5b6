// The list of runs.
(() => {
  const { h, href, badge, count, duration, empty } = viewer;
  const TONES = { completed: "good", running: "new", interrupted: "warn", refused: "warn", failed: "bad" };
  const COMMANDS = {
    explore: "Exploration",
    "explore-guided": "Guided run",
    "run-instruction": "Instruction",
    replay: "Replay",
  };

  viewer.status = (card) => (card.problem ? badge("unreadable", "bad") : badge(card.status, TONES[card.status]));
  viewer.purpose = (card) => card.intent ?? COMMANDS[card.command];
  viewer.facts = (card) =>
    [
      new Date(card.startedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
      card.endedAt && duration(card.startedAt, card.endedAt),
      card.ending && `ended: ${card.ending}`,
    ]
      .filter(Boolean)
      .join(" · ");

  function row(card) {
    const figure = (number, noun) => h("span.figure", null, !(card.problem && !card.steps) && count(number, noun));
    return h(
      "a.run",
      { href: href(card.id) },
      card.thumbnail ? h("img.cover", { src: card.thumbnail, alt: "", loading: "lazy" }) : h("span.cover"),
      h(
        "span.about",
        null,
        h("strong", null, `${card.app}: ${viewer.purpose(card)}`),
        h("span.muted", null, viewer.facts(card)),
        h("code.muted", null, card.id),
      ),
      figure(card.steps, "step"),
      figure(card.screens, "screen"),
      figure(card.findings, "finding"),
      viewer.status(card),
    );
  }

  viewer.overview = (cards) => {
    const rows = cards.map(row);
    const move = (by) => () => rows[Math.max(rows.indexOf(document.activeElement) + by, 0)]?.focus();
    const none = empty("No runs yet. Try ", h("code", null, "brow-use demo"), ".");
    return {
      element: h("div.scroll", null, h("div.sheet", null, h("h1", null, "Runs"), rows.length ? rows : none)),
      keys: { j: move(1), k: move(-1), ArrowDown: move(1), ArrowUp: move(-1) },
    };
  };
})();
