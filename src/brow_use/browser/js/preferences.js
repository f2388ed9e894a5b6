// Lets the explorer put back what a click saved, such as a folded sidebar, a dark theme or a grid's order.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  // A grid saves its page, order, filters and columns as one object of short values.
  const GRID_KEY = /"(sort(By|Model|ing)?|order|columns|filters?(Model)?|page(Size|Index)?|pagination|start)":/g;
  const isGridState = (value) =>
    /^\{.{0,5000}$/.test(value) && new Set(value.match(GRID_KEY)).size > 1 && !/[\w+/=.-]{32}/.test(value);
  // An old token must never come back.
  const isPreference = (key, value) =>
    (value.length < 20 || isGridState(value)) && !globalThis[Symbol.for("brow-use.tokens")]?.isToken(key, value);

  bu.preferences = () => {
    try {
      return Object.entries(localStorage).map(([key, value]) => [key, isPreference(key, value) ? value : null]);
    } catch {
      return null;
    }
  };

  bu.restorePreferences = (entries) => {
    const before = new Map(entries);
    for (const [key, value] of bu.preferences() ?? []) {
      if (value === null) continue;
      if (!before.has(key)) localStorage.removeItem(key);
      else if (before.get(key) !== null && before.get(key) !== value) localStorage.setItem(key, before.get(key));
    }
  };
})();
