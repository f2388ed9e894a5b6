// The kinds of record that the app keeps, each with its screens, columns, filters and fields.
(() => {
  const { h, empty, screenLinks } = viewer;

  function card(run, resource) {
    const roles = [...Map.groupBy(resource.screens, ([role]) => role)].map(([role, screens]) => [
      role,
      screenLinks(
        run,
        screens.map(([, index]) => index),
      ),
    ]);
    const facts = [
      ...roles,
      ["Columns", resource.columns.join(", ")],
      ["Search", resource.isSearchable && "Yes"],
      ["Filters", resource.filters.join(", ")],
      ["Fields", resource.fields.join(", ")],
    ];
    const lines = facts.map(([term, value]) => value && [h("dt.muted", null, term), h("dd", null, value)]);
    return h(
      "section.card.resource",
      { "aria-label": resource.title },
      h("h2", null, resource.title),
      h("dl", null, lines),
    );
  }

  viewer.views.resources = (run) => {
    const cards = run.story.resources.map((resource) => card(run, resource));
    if (!cards.length) return { element: empty(run.problem ?? "This run found no lists or forms of records.") };
    return { element: h("div.scroll", null, h("div.sheet", null, cards)) };
  };
})();
