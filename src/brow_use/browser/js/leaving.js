// What else has to go when we leave a page of the user's own Chrome.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];

  // Nobody can reach a page in the back/forward cache. If it comes back while we are still there, we install again.
  bu.listen(globalThis, "pagehide", (event) => event.persisted && bu.uninstall());

  // Playwright's tracing wraps the methods of style sheets, and never unwraps them.
  const owners = [CSSStyleSheet, CSSGroupingRule, StyleSheet].map(({ prototype }) => prototype);
  const untraced = owners.map(Object.getOwnPropertyDescriptors);
  const isTracers = (part) => typeof part === "function" && /\bcb\(this\b/.test(part);

  bu.onUninstall(() => {
    for (const name of Object.getOwnPropertyNames(globalThis).filter((each) => /^__(playwright|pw)/.test(each))) {
      globalThis[name]?._observer?.disconnect();
      Reflect.deleteProperty(globalThis, name);
    }
    owners.forEach((owner, index) => {
      for (const [name, now] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        if (Object.values(now).some(isTracers)) Reflect.defineProperty(owner, name, untraced[index][name]);
      }
    });
  });
})();
