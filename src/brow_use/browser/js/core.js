// The object that the other scripts fill, and the means to leave the page as it was.
(() => {
  const key = Symbol.for("brow-use");
  const undo = [];
  const stop = new AbortController();
  const { stringify } = JSON;
  const requestFrame = requestAnimationFrame.bind(globalThis);
  const LATE_FRAME_MS = 3000;
  let getsFrames = false;

  const bu = {
    document: Math.random().toString(36).slice(2),
    // Scripts that ran before us may hold the unwatched fetch.
    late: document.readyState !== "loading" && location.protocol !== "about:",
    now: Date.now.bind(Date),
    setTimeout: setTimeout.bind(globalThis),
    sleep: (ms) => new Promise((resolve) => bu.setTimeout(resolve, ms)),
    scrolledAt: 0,
    squeeze: (text) =>
      text
        .replace(/[\u200b\u00ad]/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    parentOf: (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null,
    // A form's fields shadow its properties: <input name="id"> replaces form.id.
    attribute: (element, name) => Element.prototype.getAttribute.call(element, name),

    /** A document out of sight gets no frames, and waits only `ms`. On a busy machine, one in sight gets them late. */
    async nextFrame(ms = 100) {
      const frame = new Promise(requestFrame).then(() => (getsFrames = true));
      const limit = getsFrames && document.visibilityState === "visible" ? LATE_FRAME_MS : ms;
      getsFrames = !!(await Promise.race([frame, bu.sleep(limit)]));
    },

    json(value) {
      // Some old libraries give arrays a toJSON that returns a string.
      const own = Object.getOwnPropertyDescriptor(Array.prototype, "toJSON");
      delete Array.prototype.toJSON;
      try {
        return stringify(value).replace(/(?<!\\)((?:\\\\)*)\\ud[89a-f][0-9a-f]{2}/g, "$1\ufffd");
      } finally {
        if (own) Reflect.defineProperty(Array.prototype, "toJSON", own);
      }
    },

    /** The JSON of bu[name](...args), or false where that is too long or overflows the stack. */
    async answer(name, args, longest) {
      try {
        const text = bu.json((await bu[name](...args)) ?? null);
        return text.length <= longest && text;
      } catch (error) {
        if (/call stack size|Invalid string length/.test(error?.message)) return false;
        throw error;
      }
    },

    /** Routes calls of owner[name] through apply(original, self, args). */
    wrap(owner, name, apply) {
      const original = owner[name];
      if (typeof original !== "function") return;
      const proxy = new Proxy(original, {
        apply: (...call) => (stop.signal.aborted ? Reflect.apply(...call) : apply(...call)),
      });
      owner[name] = proxy;
      undo.push(() => {
        if (owner[name] === proxy) owner[name] = original;
      });
    },

    listen(target, type, listener, passive = true) {
      target?.addEventListener(type, listener, { capture: true, passive, signal: stop.signal });
    },

    onUninstall: (step) => undo.push(step),

    uninstall() {
      stop.abort();
      for (const step of undo) step();
      delete globalThis[key];
    },
  };
  Object.defineProperty(globalThis, key, { value: bu, configurable: true });
})();
