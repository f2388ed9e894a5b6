// The manual and the results.
(() => {
  const { h, href, load, badge, count, empty, table } = viewer;

  function content(page) {
    if (page.rows) return h("div.card.wide", null, table(page.rows[0], page.rows.slice(1)));
    if (page.html === null) return h("pre.card.pad", null, page.text);
    const article = h("article.prose");
    // The only markup that is not built here. It comes from our Markdown renderer, which lets only harmless elements through.
    article.innerHTML = page.html;
    return article;
  }

  const view = (part, nothing) => async (run) => {
    const pages = (await load(`runs/${run.id}/documents`))[part];
    if (!pages.length) return { element: empty(nothing(run)) };
    const links = pages.map((page) =>
      h("a", { href: href(run.id, part, page.name) }, page.title, page.partial && [" ", badge("partial", "warn")]),
    );
    const pane = h("div.scroll", { tabindex: -1 });
    let position = 0;
    const move = (by) => () => links[position + by] && viewer.replace(links[position + by].hash);
    return {
      element: h("div.split", null, h("nav.pages", { "aria-label": "Pages" }, links), pane),
      keys: { j: move(1), k: move(-1) },
      async show(name = pages[0].name, anchor = "") {
        const page = pages.find((other) => other.name === name);
        if (!page) return pane.replaceChildren(empty(`There is no page ${name}. Choose one from the list.`));
        position = pages.indexOf(page);
        for (const [index, link] of links.entries()) link.ariaCurrent = index === position ? "page" : null;
        const file =
          page.address &&
          h(
            "p.muted",
            null,
            page.rowCount !== null && `${count(page.rowCount, "row")}. `,
            page.isCut && "Only the beginning is shown. ",
            h("a", { href: page.address }, `Open ${page.name}`),
          );
        const partial = page.partial && h("p.note", null, badge("partial", "warn"), h("span", null, page.partial));
        const body = content(page);
        pane.replaceChildren(h("div.sheet.paper", null, partial, file, body));
        pane.scrollTop = 0;
        pane.focus();
        // A heading has its place only once the pictures above it have theirs.
        await Promise.allSettled([...pane.querySelectorAll("img")].map((image) => image.decode()));
        const heading = anchor && document.getElementById(`${name.replace(/\.md$/, "")}--${anchor}`);
        if (heading) heading.scrollIntoView();
        return heading || body;
      },
    };
  };

  viewer.views.manual = view("manual", (run) => [
    "There is no manual yet. Write one with ",
    h("code", null, `brow-use document ${run.id}`),
    ".",
  ]);
  viewer.views.results = view("results", () => "This run has no results. Those come from /bu:run-instruction.");
})();
