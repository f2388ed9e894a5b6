// What a run left alone and why, and what it found broken.
(() => {
  const { h, href, badge, empty, table, screenLinks } = viewer;
  const SKIPPED = {
    gap: ["Gaps", "Entries of the navigation that led to no screen, and screens that were captured in a broken state."],
    blocked: [
      "Blocked requests",
      "Requests that could have changed data. If one only reads, let it through with --allow-request.",
    ],
    unsafe: ["Unsafe", "Controls that would save, send, delete or sign out."],
    failed: ["Failed", "Controls that could not be used."],
    frontier: ["Not reached", "Still to be tried when the run ended. Go on with explore --resume."],
    budget: ["Over budget", "Left out to stay within the run's limits."],
    excluded: ["Excluded", "Ruled out by the app's include and exclude settings."],
    outside: ["Outside the app", "Links to other sites."],
    file: ["Files", "Links to downloads, which are no screens."],
    idle: ["No way to a screen", "Controls that print, copy, download, switch an option or stand for the page itself."],
    repeat: ["More of the same", "Rows, pages and filters like others that led to known screens."],
  };
  const FINDINGS = {
    "server-error": ["Server errors", "Requests that the app answered with a status of 500 or more."],
    "broken-link": ["Broken links", "Links and files that are not there."],
    "console-error": ["Console errors", "Errors that the app's scripts reported."],
    "unnamed-control": ["Controls with no name", "A screen reader cannot say what these do."],
  };
  const sentence = (text) => text.replace(/^(?!https?:)./, (letter) => letter.toUpperCase());

  const view = (field, kinds, head, nothing) => (run) => {
    const sections = Object.entries(kinds).map(([kind, [title, meaning]]) => {
      const remarks = run.story[field].filter((remark) => remark.kind === kind);
      const total = remarks.reduce((sum, remark) => sum + remark.count, 0);
      const rows = remarks.map((r) => [
        [r.what, " ", r.count > 1 && badge(`${r.count}×`)],
        screenLinks(run, r.screens),
        sentence(r.why),
        ...(field === "findings" ? [r.step && h("a", { href: href(run.id, "steps", r.step) }, `Step ${r.step}`)] : []),
      ]);
      const summary = h(
        "summary",
        null,
        h("strong", null, title),
        h("span.number", null, `${total}`),
        h("span.muted", null, meaning),
      );
      return total > 0 && h("details.card.remarks", { open: kind !== "repeat" && "" }, summary, table(head, rows));
    });
    const none = run.story.steps.length ? nothing : (run.problem ?? "The run has no steps to judge by.");
    return {
      element: h("div.scroll", null, h("div.sheet", null, sections.some(Boolean) ? sections : empty(none))),
      show(kind) {
        const section = sections[Object.keys(kinds).indexOf(kind)];
        if (!section) return;
        section.open = true;
        section.scrollIntoView();
        return section;
      },
    };
  };

  viewer.views.skipped = view("skipped", SKIPPED, ["What", "On", "Why"], "Nothing was skipped or blocked.");
  viewer.views.findings = view(
    "findings",
    FINDINGS,
    ["What", "On", "URL", "First seen"],
    "The run found nothing wrong.",
  );
})();
