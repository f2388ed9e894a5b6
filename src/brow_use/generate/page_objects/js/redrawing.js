// Lets a generated `search` wait for its results, by the tools' own account of what a page is still doing.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const LIMIT_MS = 10000;
  let since = 0;
  let isLeaving = false;

  bu.listen(globalThis.navigation, "navigate", (event) => {
    isLeaving = !event.destination.sameDocument && event.downloadRequest === null;
  });
  for (const type of ["navigateerror", "currententrychange"]) {
    bu.listen(globalThis.navigation, type, () => {
      isLeaving = false;
    });
  }

  bu.watch = () => {
    since = bu.now();
    isLeaving = false;
  };
  /** If the results are on another page, the call ends with this one. */
  bu.watched = async () => {
    await bu.settle({ since, limit: LIMIT_MS, timerMs: 1000, requestMs: LIMIT_MS, endless: [] });
    while (isLeaving && bu.now() - since < LIMIT_MS) await bu.sleep(20);
  };
})();
