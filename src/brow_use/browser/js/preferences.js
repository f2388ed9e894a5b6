// Lets the explorer put back what a toggle saved, such as a folded sidebar or a dark theme.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  // Tokens are longer, and an old one must never come back.
  const isPreference = (value) => value.length < 20;

  bu.preferences = () => {
    try {
      return Object.entries(localStorage).map(([key, value]) => [key, isPreference(value) ? value : null]);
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
