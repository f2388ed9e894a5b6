// One round trip for the commonest need: wait for the page, then read it.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];

  bu.look = async ({ settle, detail, part, blind }) => {
    const settled = settle ? await bu.settle(settle) : { at: bu.now() };
    return { settled, ...bu.read({ detail, part: blind ? new Image() : part }), clock: bu.now() };
  };
})();
