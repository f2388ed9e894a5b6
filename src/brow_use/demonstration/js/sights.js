// Keeps the recorder's reading of the page fresh while the person pauses, so that a click seldom has to wait for one.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { ancestry, boxOf } = bu.widgets;
  const QUIET_MS = 120;
  const RESTLESS_MS = 1000;
  const ATTENTION_MS = 10000;
  const TALLEST_ROW = 200;
  const UNNOTICED_MS = 25;
  const HOLDS_CONTROLS = /^(combobox|listbox|treeitem)$/;
  const SIGN = `html::after { all: initial; content: "\\25CF  Recording"; position: fixed; z-index: 2147483647;
    left: 50%; bottom: 8px; translate: -50%; padding: 4px 12px; border-radius: 12px; background: #c81e1e; color: white;
    font: bold 13px sans-serif; pointer-events: none; }`;

  const stop = new AbortController();
  const listeners = [];
  const { read, number } = bu;
  let page = null;
  let sign = null;
  let numbered = [];
  let latest = null;
  let changes = 0;
  let activeAt = bu.now();
  let waiting = null;

  const recording = {
    /** The readings that the recorder has got since the last gesture, and the last that it has got at all. */
    readings: [],
    kept: null,
    gestureAt: 0,
    addedAt: new WeakMap(),
    /** The field that is being typed in. */
    field: null,

    tell(news, more) {
      if (!stop.signal.aborted) globalThis.__pwGesture?.(bu.json({ news, document: bu.document, ...more })).catch(() => {});
    },

    listen(target, type, listener) {
      const add = () => target?.addEventListener(type, listener, { capture: true, passive: true, signal: stop.signal });
      listeners.push(add);
      add();
    },

    /** Asks for a reading once the page is quiet. One that never is gets read once a second. */
    askSoon() {
      const now = bu.now();
      if (waiting) return void (waiting.last = now);
      waiting = { first: now, last: now };
      const check = () => {
        const isQuiet = bu.now() - waiting.last >= QUIET_MS && !bu.isMoving();
        if (!isQuiet && bu.now() - waiting.first < RESTLESS_MS) return bu.setTimeout(check, QUIET_MS / 3);
        waiting = null;
        recording.tell("changed");
      };
      bu.setTimeout(check, QUIET_MS);
    },

    noteGesture() {
      recording.readings = [];
      recording.gestureAt = activeAt = bu.now();
    },

    /** The control that a press on the element uses, among those of a reading. */
    controlIn(reading, element) {
      for (const at of ancestry(element)) {
        if (at.localName === "label" && reading?.nodes.has(at.control)) return at.control;
        if (reading?.nodes.get(at)?.acts) return at;
      }
      return null;
    },

    /** Reads the page now, unless the recorder has a reading that will do for this element. */
    catchUp(element) {
      const isCheap = recording.kept?.took < UNNOTICED_MS && recording.kept.changes !== changes;
      if (!isCheap && isKnown(element)) return;
      const raw = bu.json({ settled: { at: bu.now() }, ...bu.read({ detail: true }), clock: bu.now() });
      keep(null);
      recording.tell("read", { raw, view: bu.view(recording.gestureAt) });
    },
  };
  bu.recording = recording;

  function isKnown(element) {
    const { kept } = recording;
    if (kept?.url !== location.href) return false;
    const control = recording.controlIn(kept, element);
    const chain = ancestry(element);
    const within = control && chain.includes(control) ? chain.slice(0, chain.indexOf(control)) : control ? [] : chain;
    // A style sheet may show a menu with no change to the markup.
    if (within.some((at) => at.matches("a[href], button, input, select, textarea"))) return false;
    if (!control && getComputedStyle(element).cursor === "pointer" && !recording.readings.length) return false;
    if (kept.changes === changes) return true;
    const isLeaf = control && bu.isControlRole(kept.nodes.get(control).role);
    const mayHoldMore = within.length && isLeaf && HOLDS_CONTROLS.test(kept.nodes.get(control).role);
    return !!isLeaf && !mayHoldMore && bu.resolve([bu.document, bu.idOf(control)]) === control;
  }

  function hasMoved(control) {
    const [was, now] = [recording.kept?.nodes.get(control)?.facts?.box, boxOf(control)];
    if (!was) return !bu.idOf(control) && bu.widgets.isPainted(control);
    return Math.abs(was.x - now.x) + Math.abs(was.y - now.y) > 8;
  }

  function keep(sight) {
    recording.kept = Object.assign(latest, { sight });
    if (sight && latest.at >= recording.gestureAt) recording.readings = [...recording.readings.slice(-5), latest];
  }

  bu.number = (pairs) => number((numbered = pairs));
  bu.read = (options) => {
    const at = bu.now();
    const found = read(options);
    if (options.detail && !options.part) latest = { at, took: bu.now() - at, changes, url: location.href, scrollY, nodes: new Map(numbered) };
    // Half a password is no secret to look for everywhere. The whole one comes with its gesture.
    return { ...found, passwords: found.passwords.filter((value) => value !== recording.field?.value) };
  };

  function noteChange() {
    changes++;
    if (bu.now() - activeAt < ATTENTION_MS) recording.askSoon();
  }
  const observer = new MutationObserver((records) => {
    const now = bu.now();
    for (const { addedNodes } of records) for (const node of addedNodes) recording.addedAt.set(node, now);
    noteChange();
  });

  /** A new tab or frame keeps its window, with our scripts, when its first page takes the place of the blank one. */
  function attach() {
    if (page === document) return;
    page = document;
    // A style sheet changes no markup, and a strict CSP lets it in.
    sign = new CSSStyleSheet();
    sign.replaceSync(SIGN);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    recording.tell("arrived", { at: performance.timeOrigin, isReload: globalThis.navigation?.activation?.navigationType === "reload" });
  }
  attach();
  recording.listen(globalThis, "DOMContentLoaded", attach);
  for (const type of ["input", "scroll", "resize", "load", "toggle"]) recording.listen(globalThis, type, noteChange);
  recording.listen(globalThis, "wheel", () => (activeAt = bu.now()));
  recording.listen(globalThis, "pointerover", (event) => {
    activeAt = bu.now();
    const [element] = event.composedPath();
    if (!(element instanceof Element) || waiting) return;
    const control = recording.controlIn(recording.kept, element);
    // The pointer may have brought up a row's actions or a menu, with no change to the markup.
    const around = ancestry(element).findLast((at) => boxOf(at).height < TALLEST_ROW) ?? element;
    const near = [control, ...[...around.querySelectorAll("a[href], button")].slice(0, 40)];
    const isElsewhere = near.some((other) => other && hasMoved(other));
    const isNew = !control && getComputedStyle(element).cursor === "pointer";
    if (isElsewhere || isNew || recording.kept?.changes !== changes || !isKnown(element)) recording.askSoon();
  });

  bu.showSign = (isShown) => {
    attach();
    const others = document.adoptedStyleSheets.filter((sheet) => sheet !== sign);
    document.adoptedStyleSheets = isShown && globalThis === globalThis.top ? [...others, sign] : others;
  };

  /** The recorder has kept the last reading under this number. */
  bu.keepReading = (sight) => {
    for (const add of listeners) add(); // An editor's frame loses them when it is written anew.
    attach();
    if (latest) keep(sight);
  };

  bu.stopRecording = () => {
    recording.flush();
    stop.abort();
    observer.disconnect();
    bu.showSign(false);
    Object.assign(bu, { read, number, recording: null });
  };
  bu.onUninstall(() => bu.recording === recording && bu.stopRecording());
})();
