// The app's screens as a graph: a tree for each feature, and all the links of the screen that is chosen.
(() => {
  const { h, href, badge, count, words, empty, screenLink } = viewer;
  const GUTTER = 11;

  function svg(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  }

  function arrowhead(name) {
    const shape = { id: name, viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 7, markerHeight: 7 };
    return svg(
      "marker",
      { ...shape, orient: "auto", markerUnits: "userSpaceOnUse" },
      svg("path", { d: "M0 0L8 4L0 8z" }),
    );
  }

  /** From a parent's side, along the gutters, into a child. Lines of this kind never cross a picture. */
  function elbow(from, to) {
    const trunk = from.right + GUTTER;
    const start = `M${from.right} ${from.y}H${trunk}`;
    if (to.left - trunk < 3 * GUTTER) return `${start}V${to.y}H${to.left}`;
    return `${start}V${to.top - GUTTER - 3}H${to.x}V${to.top}`;
  }

  function curve(from, to) {
    if (Math.abs(from.y - to.y) < 10)
      return `M${from.x} ${from.top}C${from.x} ${from.top - 40} ${to.x} ${to.top - 40} ${to.x} ${to.top}`;
    const [start, end] = to.y > from.y ? [from.bottom, to.top] : [from.top, to.bottom];
    const middle = (start + end) / 2;
    return `M${from.x} ${start}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${end}`;
  }

  function inspector(run, index) {
    const { screens, links, features, findings, manualPages } = run.story;
    const screen = screens[index];
    const feature = features.find((group) => group.screens.includes(index));
    const list = (title, items) =>
      items.length > 0 && [
        h("h3", null, title),
        h(
          "ul.ways",
          null,
          items.map((item) => h("li", null, item)),
        ),
      ];
    const way = (end) => (link) => [screenLink(run, link[end]), h("span.muted", null, words(link.words))];
    const shared = links.find((link) => link.shared && link.target === index);
    const own = links.filter((link) => !link.shared);
    return [
      h(
        "header",
        null,
        h("h2", null, screen.name),
        h("a.icon", { href: href(run.id, "map"), "aria-label": "Close" }, "×"),
      ),
      h("p", null, badge(screen.kind), " ", h("code.muted", null, screen.pattern)),
      screen.picture &&
        h("a.frame", { href: screen.picture, target: "_blank" }, h("img", { src: screen.picture, alt: screen.name })),
      h("p.muted", null, screen.summary),
      h(
        "p",
        null,
        h("a", { href: href(run.id, "steps", screen.step) }, `Found at step ${screen.step}`),
        manualPages > 0 && [" · ", h("a", { href: href(run.id, "manual", feature.file) }, "In the manual")],
      ),
      list("Leads to", own.filter((link) => link.source === index).map(way("target"))),
      list("Reached from", [
        ...(shared ? [["Most screens", h("span.muted", null, words(shared.words))]] : []),
        ...own.filter((link) => link.target === index).map(way("source")),
      ]),
      list(
        "Findings",
        findings.filter((finding) => finding.screens.includes(index)).map((finding) => finding.what),
      ),
    ];
  }

  viewer.views.map = (run) => {
    const { screens, features, links } = run.story;
    if (!screens.length) return { element: empty(run.problem ?? "This run found no screens.") };
    const order = features.flatMap((feature) => feature.screens);
    const nodes = screens.map((screen, index) =>
      h(
        "a.node",
        { href: href(run.id, "map", index + 1), title: screen.name },
        screen.thumbnail ? h("img.cover", { src: screen.thumbnail, alt: "" }) : h("span.cover"),
        screen.kind !== "page" && badge(screen.kind),
        h("span.name", null, screen.name),
      ),
    );

    const childrenOf = (index) => order.filter((other) => screens[other].parent === index);

    /** How many pictures these siblings and their branches have side by side, given room. */
    function columns(siblings) {
      const widths = siblings.map((index) => 1 + columns(childrenOf(index)));
      return Math.max(widths.filter((width) => width === 1).length, ...widths);
    }

    function branch(index) {
      const children = childrenOf(index).map(branch);
      if (!children.length) return nodes[index];
      children.sort((a, b) => a.matches(".branch") - b.matches(".branch"));
      return h("div.branch", null, nodes[index], h("div.children", null, children));
    }

    const groups = features.map((feature) => {
      const way = links[feature.wayIn];
      const roots = feature.screens.filter((index) => screens[index].parent === null);
      const from = way && h("span.muted", null, `from ${screens[way.source].name}`);
      const group = h(
        "section.feature",
        { "aria-label": feature.title },
        h("h2", { title: feature.title }, feature.title, from),
        h("div.roots", null, roots.map(branch)),
      );
      group.style.setProperty("--columns", columns(roots));
      return group;
    });
    const lines = svg("svg", { class: "links", "aria-hidden": "true" });
    const canvas = h("div.canvas", null, groups, lines);
    const side = h("aside.inspector", { "aria-label": "Screen", hidden: "" });
    let chosen = -1;

    function draw() {
      const origin = canvas.getBoundingClientRect();
      const boxes = nodes.map((node) => {
        const { left, top, width, height } = node.firstChild.getBoundingClientRect();
        const [x, y] = [left - origin.left, top - origin.top];
        return { left: x, top: y, right: x + width, bottom: y + height, x: x + width / 2, y: y + height / 2 };
      });
      const line = (kind, d) => svg("path", { class: kind, d, "marker-end": `url(#${kind})` });
      const paths = screens.flatMap(({ parent }, index) =>
        parent === null ? [] : line("trunk", elbow(boxes[parent], boxes[index])),
      );
      const near = new Map();
      for (const link of links) {
        const isWayIn = link.shared && features.some((feature) => links[feature.wayIn] === link);
        if ((!link.shared || isWayIn) && [link.source, link.target].includes(chosen))
          near.set(`${link.source} ${link.target}`, link);
      }
      for (const { source, target } of near.values()) {
        // The way back to a parent goes without saying, and would double each line.
        if (screens[source].parent === target) continue;
        const shape = screens[target].parent === source ? elbow : curve;
        paths.push(line(source === chosen ? "out" : "in", shape(boxes[source], boxes[target])));
      }
      const ends = new Set([chosen, ...[...near.values()].flatMap((link) => [link.source, link.target])]);
      for (const [index, node] of nodes.entries()) node.classList.toggle("far", chosen >= 0 && !ends.has(index));
      lines.replaceChildren(svg("defs", {}, ...["trunk", "out", "in"].map(arrowhead)), ...paths);
    }

    const resize = () => {
      canvas.style.setProperty("--node", `${zoom.value}px`);
      draw();
    };
    const size = screens.length > 40 ? 128 : 152;
    const zoom = h("input", {
      type: "range",
      min: 80,
      max: 320,
      step: 8,
      value: size,
      "aria-label": "Size of the screenshots",
      oninput: resize,
    });
    canvas.style.setProperty("--node", `${size}px`);
    new ResizeObserver(draw).observe(canvas);

    const move = (by) => () => {
      const next = order[Math.max(order.indexOf(chosen) + by, 0)];
      if (next !== undefined) viewer.replace(nodes[next].hash);
    };
    const legend = h(
      "div.legend",
      null,
      h(
        "span",
        null,
        `${count(screens.length, "screen")} in ${count(features.length, "feature")}. Choose one to see all its links:`,
      ),
      h("span.key.out", null, "leads to"),
      h("span.key.in", null, "reached from"),
      h("label", null, "Size", zoom),
    );
    return {
      element: h("div.split", null, h("div.map-pane", null, legend, h("div.scroll", null, canvas)), side),
      keys: {
        j: move(1),
        k: move(-1),
        ArrowRight: move(1),
        ArrowLeft: move(-1),
        Escape: () => viewer.replace(href(run.id, "map")),
      },
      show(number) {
        nodes[chosen]?.removeAttribute("aria-current");
        chosen = screens[number - 1] ? number - 1 : -1;
        side.hidden = chosen < 0;
        side.replaceChildren(h("div", null, chosen >= 0 && inspector(run, chosen)));
        nodes[chosen]?.setAttribute("aria-current", "true");
        nodes[chosen]?.scrollIntoView({ block: "nearest" });
        draw();
      },
    };
  };
})();
