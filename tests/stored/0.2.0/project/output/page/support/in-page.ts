// Written by brow-use, which keeps it up to date. It runs in the page, to set a widget and to wait for a list.

export const SCRIPT = `// The object that the other scripts fill, and the means to leave the page as it was.
(() => {
  const key = Symbol.for("brow-use.fields");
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
        .replace(/[\\u200b\\u00ad]/g, "")
        .replace(/\\s+/g, " ")
        .trim(),
    parentOf: (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null,
    // A form's fields shadow its properties: <input name="id"> replaces form.id.
    attribute: (element, name) => Element.prototype.getAttribute.call(element, name),

    /** A document out of sight gets no frames, and waits only \`ms\`. On a busy machine, one in sight gets them late. */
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
        return stringify(value).replace(/(?<!\\\\)((?:\\\\\\\\)*)\\\\ud[89a-f][0-9a-f]{2}/g, "$1\\ufffd");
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
// Knows what the page is still doing, and what set it off.
//
// Each timer and request is a task that inherits the start time of the task in whose callback it began. So a poll
// that began before an action stays older than the action for ever, and nobody waits for it.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const QUIET_MS = 12;
  const BUSY_TIMER_MS = 3000;
  const SOCKET_REPLY_MS = 500;
  const ANIMATION_MS = 700;
  const FRAME_MS = 50;
  const MOST_STALLS = 3;
  // "POST /subscribe" and "/poll/7" are ordinary requests, whose answers matter.
  const LONG_POLL =
    /long-?poll|\\bcomet|transport=polling|[?&](wait|watch)=|^GET .*(\\/(poll|sse)\\/?(\\?|$)|[?&]timeout=)/i;
  const MOVES = /opacity|transform|translate|scale|height|width|visibility|left|right|top|bottom/i;
  const SPINNERS = "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), [class*=spinner i], [class*=skeleton i]";

  const tasks = new Set();
  // Loops at the pace of frames. While one that an action began changes the page, it is taken for an animation.
  const animations = new Set();
  // Requests, also those of polls, which nobody waits for.
  const unanswered = new Set();
  const asked = new Set();
  const timers = new Map();
  const streaks = new WeakMap();
  const source = Function.prototype.toString;
  let running = null;
  let activeAt = bu.now();
  let stirredAt = 0;

  // A task stays the running one through the promise callbacks that follow it, up to the next turn of the loop.
  const turn = new MessageChannel();
  const endTurn = turn.port2.postMessage.bind(turn.port2);
  turn.port1.onmessage = () => {
    running = null;
  };
  bu.onUninstall(() => turn.port1.close());

  function begin(details, likeness, callback) {
    const earlier = running?.chain ?? [];
    const alike = earlier.filter((link) => link.likeness === likeness);
    // Libraries pass their work on through one function and a timer of no length, which is no clock.
    const yields = details.delay < 5;
    const loops = yields ? alike.length > 12 : alike.length > 1 || alike.some((link) => link.callback === callback);
    // A poll asks for the same thing again. What is asked for the first time is awaited, whatever set it off.
    const isFirst = details.request && asked.size < 1000 && !asked.has(details.request.split("?")[0]);
    if (isFirst) asked.add(details.request.split("?")[0]);
    const now = bu.now();
    const origin = running ? running.origin : now;
    // What an animation fetches as it ends belongs to the action too.
    const inherits = details.request && now - origin < ANIMATION_MS && now - stirredAt < FRAME_MS * 2;
    const causedAt =
      loops || details.repeats
        ? 0
        : inherits
          ? origin
          : isFirst
            ? running?.causedAt || now
            : (running?.causedAt ?? now);
    const task = { ...details, begunAt: now, causedAt, origin };
    if (task.request) unanswered.add(task);
    if (causedAt) {
      task.chain = [...earlier.slice(-15), { likeness, callback }];
      tasks.add(task);
    } else if (task.delay <= FRAME_MS) animations.add(task);
    return task;
  }

  function end(task) {
    tasks.delete(task);
    animations.delete(task);
    unanswered.delete(task);
  }

  function enter(task) {
    if (!task.repeats) end(task);
    if (task.causedAt >= awaitedSince && task.causedAt) activeAt = bu.now();
    if (!running) endTurn(0);
    running = task;
  }
  let awaitedSince = 0;

  function watchTimer(start, cancel, fixedDelay) {
    bu.wrap(globalThis, start, (original, self, [callback, ...rest]) => {
      if (typeof callback !== "function") return original.call(self, callback, ...rest);
      const delay = fixedDelay ?? (Number(rest[0]) || 0);
      const task = begin({ delay, isFrame: !!fixedDelay }, delay + source.call(callback).slice(0, 200), callback);
      const id = original.call(
        self,
        function (...args) {
          timers.delete(cancel + id);
          enter(task);
          return callback.apply(this, args);
        },
        ...rest,
      );
      timers.set(cancel + id, task);
      return id;
    });
    for (const name of fixedDelay ? [cancel] : [cancel, "clearInterval"]) {
      bu.wrap(globalThis, name, (original, self, [id]) => {
        end(timers.get(cancel + id));
        timers.delete(cancel + id);
        return original.call(self, id);
      });
    }
  }
  watchTimer("setTimeout", "clearTimeout");
  watchTimer("requestAnimationFrame", "cancelAnimationFrame", 16);

  bu.wrap(globalThis, "setInterval", (original, self, [callback, ...rest]) => {
    if (typeof callback !== "function") return original.call(self, callback, ...rest);
    const task = begin({ delay: Number(rest[0]) || 0, repeats: true });
    const tick = function (...args) {
      enter(task);
      return callback.apply(this, args);
    };
    const id = original.call(self, tick, ...rest);
    timers.set(\`clearTimeout\${id}\`, task);
    return id;
  });

  function beginRequest(method, address, body) {
    const url = URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href : String(address);
    const request = \`\${String(method).toUpperCase()} \${url}\`;
    noteCause(request.split(/[?#]/)[0]);
    return begin({ request }, request + (typeof body === "string" ? body.slice(0, 2000) : ""));
  }

  const causes = new Map();
  function noteCause(request) {
    // An interval's time is 0. A long timer counts as one, since no action waits for it.
    const at = running ? (running.delay > BUSY_TIMER_MS / 3 ? 0 : running.causedAt) : bu.now();
    const known = causes.get(request) ?? { at };
    if (causes.size < 1000) causes.set(request, { at: Math.max(at, known.at), isPolled: known.isPolled || !at });
  }

  /** The requests that nothing after the time \`since\` has set off. With no time, those that the page polls. */
  bu.backgroundRequests = (since) =>
    [...causes].filter(([, { at, isPolled }]) => (since ? at < since : isPolled)).map(([request]) => request);

  const ending = (task, promise, then) =>
    promise.then(
      (value) => {
        enter(task);
        then?.(value);
        return value;
      },
      (error) => {
        enter(task);
        throw error;
      },
    );

  const answered = new WeakMap();
  bu.wrap(globalThis, "fetch", (original, self, args) => {
    const [input, options] = args;
    const promise = original.apply(self, args);
    const task = beginRequest(options?.method ?? input?.method ?? "GET", input?.url ?? input, options?.body);
    return ending(task, promise, (response) => {
      answered.set(response, task);
      const isFeed = /event-stream/.test(response.headers.get("content-type"));
      if (response.body && !isFeed) answered.set(response.body, task);
    });
  });
  for (const reader of ["json", "text", "blob", "arrayBuffer"]) {
    bu.wrap(Response.prototype, reader, (original, self, args) => {
      const task = answered.get(self);
      if (!task) return original.apply(self, args);
      tasks.add(task);
      return ending(task, original.apply(self, args));
    });
  }
  // A body that is read as a stream may never end, so only its first part is waited for.
  bu.wrap(ReadableStream.prototype, "getReader", (original, self, args) => {
    const reader = original.apply(self, args);
    if (answered.has(self)) answered.set(reader, answered.get(self));
    return reader;
  });
  bu.wrap(ReadableStreamDefaultReader.prototype, "read", (original, self, args) => {
    const task = answered.get(self);
    if (!answered.delete(self)) return original.apply(self, args);
    tasks.add(task);
    return ending(task, original.apply(self, args));
  });

  const opened = new WeakMap();
  bu.wrap(XMLHttpRequest.prototype, "open", (original, self, args) => {
    end(opened.get(self)?.task);
    if (!opened.has(self)) {
      // A capturing listener runs before the page's own, which then belong to this task.
      bu.listen(self, "readystatechange", () => {
        const { task } = opened.get(self);
        if (task && self.readyState === 4) enter(task);
      });
    }
    opened.set(self, { args });
    return original.apply(self, args);
  });
  bu.wrap(XMLHttpRequest.prototype, "send", (original, self, args) => {
    const entry = opened.get(self);
    const result = original.apply(self, args);
    if (entry && self.readyState !== 4) entry.task = beginRequest(entry.args[0], entry.args[1], args[0]);
    return result;
  });

  bu.wrap(WebSocket.prototype, "send", (original, self, args) => {
    const result = original.apply(self, args);
    const task = begin({ socket: true }, "socket");
    self.addEventListener("message", () => enter(task), { once: true, capture: true });
    bu.setTimeout(() => tasks.delete(task), SOCKET_REPLY_MS);
    return result;
  });

  // Frameworks render in slices, which they pass on to themselves as messages.
  bu.wrap(MessagePort.prototype, "postMessage", (original, self, args) => {
    if (running?.causedAt !== 0) activeAt = bu.now();
    return original.apply(self, args);
  });

  // The request for a worker's script ends in the worker, so from outside it seems to go on for ever.
  const workers = new Set();
  for (const name of ["Worker", "SharedWorker"].filter((kind) => globalThis[kind])) {
    const original = globalThis[name];
    const proxy = new Proxy(original, {
      construct(target, args, newTarget) {
        workers.add(URL.parse(args[0], document.baseURI)?.href);
        return Reflect.construct(target, args, newTarget === proxy ? target : newTarget);
      },
    });
    globalThis[name] = proxy;
    bu.onUninstall(() => {
      if (globalThis[name] === proxy) globalThis[name] = original;
    });
  }

  for (const type of [
    "pointerdown",
    "pointerup",
    "pointermove",
    "click",
    "keydown",
    "beforeinput",
    "input",
    "change",
    "wheel",
    "scroll",
    "focusin",
    "focusout",
    "popstate",
    "hashchange",
  ]) {
    bu.listen(globalThis, type, (event) => {
      if (event.isTrusted || type === "input" || type === "change") running = null;
    });
  }

  const observer = new MutationObserver((records) => {
    const now = bu.now();
    if (running && !running.causedAt && running.origin >= awaitedSince) stirredAt = now;
    if (running && running.causedAt < Math.max(awaitedSince, 1)) return;
    for (const target of new Set(records.map((record) => record.target))) {
      const last = streaks.get(target);
      const length = last && now - last.at < 100 ? last.length + 1 : 1;
      streaks.set(target, { at: now, length });
      if (length < 6) activeAt = now;
    }
  });
  const observe = () =>
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  if (document.readyState === "loading") bu.listen(document, "DOMContentLoaded", observe);
  else observe();
  bu.onUninstall(() => observer.disconnect());

  /** Whether something is about to finish appearing, moving or going. */
  bu.isMoving = () =>
    document.getAnimations().some((animation) => {
      const left = animation.effect?.getComputedTiming().endTime - animation.currentTime;
      if (animation.playState !== "running" || !(left <= 600)) return false;
      return animation.effect
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((key) => MOVES.test(key) && !/color/i.test(key)));
    });

  const loadedAt = bu.late ? 0 : bu.now();
  const isBlank = () =>
    document.scripts.length > 0 &&
    globalThis === globalThis.top &&
    !document.body?.innerText.trim() &&
    !document.querySelector("img, canvas, svg, video, iframe, frame, input, button, select, textarea");

  function looksBusy() {
    const text = document.body?.innerText.trim() ?? "";
    if (!text || /^\\W*(loading|saving|searching|please wait)\\b.{0,30}$/im.test(text)) return true;
    return [...document.querySelectorAll(SPINNERS)].some((element) =>
      element.checkVisibility({ opacityProperty: true }),
    );
  }

  /** When whatever set off this unanswered request began; 0 if that is not known. */
  bu.causeOf = (request) => [...tasks].findLast((task) => task.request?.split("#")[0] === request)?.causedAt ?? 0;

  /** A caller's script may run before the message that ends the last task's turn, and is not part of that task. */
  bu.endTurn = () => {
    running = null;
  };

  /** When the first of the tasks began that led to the running code, or to each such unanswered request. */
  bu.origin = () => running?.origin ?? bu.now();
  bu.originsOf = (request) => [...unanswered].filter((task) => task.request.split("#")[0] === request).map((task) => task.origin);

  /** Whether the page has neither changed nor begun anything since that time. */
  bu.isQuiet = (since) =>
    Math.max(activeAt, bu.scrolledAt) < since && ![...tasks].some((task) => task.causedAt >= since) && !bu.isMoving();

  const withoutQuery = (request) => request.split("?")[0];

  /**
   * Resolves when all that began at \`since\` or later has ended, or after \`limit\` ms.
   * Timers count up to \`timerMs\`, and requests up to \`requestMs\`; a page that looks busy gets longer for both.
   */
  bu.settle = async ({ since, limit, timerMs, requestMs, endless }) => {
    const start = bu.now();
    // In a sandboxed frame no timer ever fires, and nothing is under way.
    if (matchMedia("(scripting: none)").matches) return { at: start };
    awaitedSince = since;
    let busy = { at: 0 };
    let workedAt = start;
    let moved = false;
    const isBusy = (now) => (now - busy.at > 100 ? (busy = { at: now, value: looksBusy() }) : busy).value;
    const holds = (task, now) => {
      if (task.socket) return true;
      if (!task.request) {
        const overdue = now - task.begunAt > task.delay + 1000;
        return !overdue && (task.delay <= timerMs || (task.delay <= BUSY_TIMER_MS && isBusy(now)));
      }
      const age = now - task.begunAt;
      if (LONG_POLL.test(task.request)) return age < 100;
      return age < (endless.includes(withoutQuery(task.request)) ? 100 : requestMs) || isBusy(now);
    };

    const isAnimating = (now) =>
      [...animations].some((task) => task.origin >= since && now - Math.max(stirredAt, task.origin) < FRAME_MS * 3);

    // Scroll handlers and observers run with the next frame, which a frame out of sight never gets.
    if (globalThis === globalThis.top || bu.scrolledAt >= since) await bu.nextFrame();
    let stalls = globalThis === globalThis.top && document.visibilityState === "visible" ? 0 : MOST_STALLS;
    for (;;) {
      const asleepAt = bu.now();
      await bu.sleep(4);
      const isFrameLate = (task) => task.isFrame && task.origin >= since && asleepAt - task.begunAt > FRAME_MS;
      if (stalls < MOST_STALLS && [...animations].some(isFrameLate)) await bu.nextFrame();
      const now = bu.now();
      // On a busy machine the page may stand still. That time is no calm, and what fell due in it runs first.
      if (now - asleepAt > FRAME_MS * 2 && stalls++ < MOST_STALLS && now - start < limit) {
        workedAt += now - asleepAt;
        continue;
      }
      const ours = [...tasks].filter((task) => task.causedAt >= since);
      const loading = document.readyState === "loading" || (document.readyState !== "complete" && now - start < 1500);
      // An app that has yet to draw anything is still starting, however it goes about that.
      const starting = loadedAt >= since && now - start < BUSY_TIMER_MS && isBlank();
      const working = loading || starting || ours.some((task) => holds(task, now));
      if (working) workedAt = now;
      const changing = now - Math.max(activeAt, workedAt) < QUIET_MS || isAnimating(now) || (bu.isMoving() && (moved = true));
      if ((working || (changing && now - workedAt < ANIMATION_MS)) && now - start < limit) continue;
      // An animation is over by the clock before the frame that tells the page so.
      if (moved && !changing && now - start < limit) {
        moved = false;
        await bu.nextFrame(500);
        continue;
      }

      const awaited = ours.filter((task) => task.request && !LONG_POLL.test(task.request));
      return {
        at: now,
        late: bu.late,
        workers: [...workers].filter(Boolean),
        requests: awaited.map((task) => task.request),
        loading: document.readyState === "loading",
        timers: working && ours.some((task) => !task.request && holds(task, now)),
        ...bu.signs(since),
      };
    }
  };
})();
// Roles and accessible names, after the HTML-AAM and accname specifications. They must agree with what Playwright's
// getByRole computes, or a recorded locator would find nothing.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const { attribute, squeeze } = bu;
  const words = (text) => new Set(text.split(" "));

  const ROLES = words(
    "alert alertdialog application article banner button caption cell checkbox columnheader combobox complementary " +
      "contentinfo definition dialog feed figure form grid gridcell group heading img link list listbox listitem log " +
      "main menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph " +
      "presentation progressbar radio radiogroup region row rowgroup rowheader search searchbox separator slider " +
      "spinbutton status switch tab table tablist tabpanel term textbox timer toolbar tooltip tree treegrid treeitem",
  );
  /** The other roles that getByRole knows. The tree has no use for them. */
  const OTHER_ROLES = words(
    "blockquote code deletion directory document emphasis generic insertion mark marquee math scrollbar strong " +
      "subscript superscript time",
  );
  const NAMED_BY_CONTENT = words(
    "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio " +
      "rowheader switch tab tooltip treeitem",
  );
  // Inside a name, only these roles (and none at all) pass their content on.
  const TRANSPARENT = words(
    "caption cell columnheader contentinfo definition gridcell list listitem none paragraph presentation region " +
      "row rowgroup rowheader table term code deletion emphasis insertion mark strong subscript superscript time",
  );
  // These keep role=none from erasing an element's own role.
  const GLOBAL_ARIA = "atomic busy controls current describedby details dropeffect flowto grabbed hidden keyshortcuts live owns relevant roledescription label labelledby"
    .split(" ")
    .map((name) => \`[aria-\${name}]\`)
    .join();
  /** For each tag, the parents whose role=none it inherits. */
  const OWNERS = { dd: "dl, div", div: "dl", dt: "dl, div", li: "ol, ul", tbody: "table", td: "tr", tfoot: "table", th: "tr", thead: "table", tr: "thead, tbody, tfoot, table" };
  const BY_TAG = {
    article: "article", aside: "complementary", button: "button", caption: "caption", dd: "definition",
    details: "group", dialog: "dialog", dt: "term", fieldset: "group", figure: "figure", h1: "heading",
    h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading", hr: "separator", li: "listitem",
    main: "main", menu: "list", meter: "meter", nav: "navigation", ol: "list", option: "option", output: "status",
    p: "paragraph", progress: "progressbar", search: "search", svg: "img", table: "table", tbody: "rowgroup",
    textarea: "textbox", tfoot: "rowgroup", thead: "rowgroup", tr: "row", ul: "list",
  };
  const BY_INPUT_TYPE = {
    button: "button", checkbox: "checkbox", file: "button", image: "button", number: "spinbutton", radio: "radio",
    range: "slider", reset: "button", search: "searchbox", submit: "button", hidden: "",
  };
  const SECTIONS =
    ":is(article, aside, main, nav, section):not([role]), [role=article], [role=complementary], [role=main], " +
    "[role=navigation], [role=region]";

  const isLabelled = (element) => element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");

  function headerRole(cell) {
    const scope = attribute(cell, "scope");
    if (/^(row|col)(group)?$/.test(scope)) return scope.startsWith("row") ? "rowheader" : "columnheader";
    const holdsData = (other) => other?.localName === "td" && (other.children.length || other.textContent.trim());
    return holdsData(cell.nextElementSibling) || holdsData(cell.previousElementSibling) ? "rowheader" : "columnheader";
  }

  function implicitRole(element) {
    const tag = element.localName;
    switch (tag) {
      case "a":
      case "area":
        return element.hasAttribute("href") ? "link" : "";
      case "input":
        if (element.list && /^(email|search|tel|text|url)$/.test(element.type)) return "combobox";
        return BY_INPUT_TYPE[element.type] ?? "textbox";
      case "select":
        return element.multiple || element.size > 1 ? "listbox" : "combobox";
      case "img":
        return attribute(element, "alt") === "" && !element.title && !element.matches(\`\${GLOBAL_ARIA}, [tabindex]\`) ? "presentation" : "img";
      case "td":
        return /grid/.test(element.closest("table")?.role ?? "") ? "gridcell" : "cell";
      case "th":
        return headerRole(element);
      case "form":
        return isLabelled(element) ? "form" : "";
      case "section":
        return isLabelled(element) ? "region" : "";
      case "header":
      case "footer":
        return element.closest(SECTIONS) ? "" : tag === "header" ? "banner" : "contentinfo";
      default:
        return Object.hasOwn(BY_TAG, tag) ? BY_TAG[tag] : "";
    }
  }

  const isErasing = (role) => role === "none" || role === "presentation";
  const givenRole = (element) => attribute(element, "role")?.toLowerCase().split(" ").find((role) => ROLES.has(role) || OTHER_ROLES.has(role));
  const resistsErasing = (element) => element.matches(\`\${GLOBAL_ARIA}, :is(a[href], area[href], button, details, input, select, textarea, [tabindex]):not(:disabled)\`);

  /** The role for the tree, in which a control stays one whatever its markup claims. */
  bu.roleOf = (element) => {
    const given = givenRole(element);
    const isKept = ROLES.has(given) && !(isErasing(given) && (resistsErasing(element) || element.matches(":disabled")));
    return isKept ? given : implicitRole(element);
  };

  /** The role that getByRole sees. */
  function listedRole(element) {
    const given = givenRole(element);
    if (given && !(isErasing(given) && resistsErasing(element))) return given;
    const tag = element.localName;
    if (tag === "blockquote" || tag === "math") return tag;
    if (tag === "th" && !attribute(element, "scope") && element.parentElement?.childElementCount === 1 && element.closest("table")?.rows.length === 1) return "";
    const own = implicitRole(element);
    for (let at = element; own && Object.hasOwn(OWNERS, at.localName) && at.parentElement?.matches(OWNERS[at.localName]); ) {
      at = at.parentElement;
      if (isErasing(givenRole(at)) && !resistsErasing(at)) return "none";
    }
    return own;
  }

  /** Whether getByRole finds the element by the role that the tree gives it. An <area> has no box, and counts as hidden. */
  bu.isListed = (element) => element.localName !== "area" && listedRole(element) === bu.roleOf(element);
  bu.isAriaHidden = (element) => attribute(element, "aria-hidden")?.toLowerCase() === "true";

  /** The child nodes as they are drawn: through shadow roots and slots, without the rest of a closed <details>. */
  bu.childrenOf = (element) => {
    if (element.shadowRoot) return element.shadowRoot.childNodes;
    if (element.localName === "slot" && element.assignedNodes().length) return element.assignedNodes();
    if (element.localName === "details" && !element.open) return element.querySelectorAll(":scope > summary");
    return element.childNodes;
  };

  bu.generatedText = (element, pseudo) => {
    const style = getComputedStyle(element, pseudo);
    const { content } = style;
    if (!content.includes('"') || style.display === "none" || style.visibility === "hidden") return "";
    const spoken = content.match(/ \\/ ((?:"(?:[^"\\\\]|\\\\.)*" ?)+)$/)?.[1] ?? content;
    if (!/^("(?:[^"\\\\]|\\\\.)*" ?)+$/.test(spoken)) return "";
    const text = [...spoken.matchAll(/"((?:[^"\\\\]|\\\\.)*)"/g)]
      .map(([, part]) => part.replace(/\\\\([0-9a-f]{1,6}) ?|\\\\(.)/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16))))
      .join("");
    return style.display === "inline" ? text : \` \${text} \`;
  };

  /** For each document or shadow root, its labels by their field. It holds until the running script ends. */
  const labelIndex = new Map();

  /** As \`element.labels\`, which searches the whole document anew for each field. */
  bu.labelsFor = (element) => {
    if (!("labels" in element)) return [];
    const root = element.getRootNode();
    if (!labelIndex.size) Promise.resolve().then(() => labelIndex.clear());
    if (!labelIndex.has(root)) labelIndex.set(root, Map.groupBy(root.querySelectorAll("label"), (label) => label.control));
    return labelIndex.get(root).get(element) ?? [];
  };

  function isHidden(element, style) {
    if (style.display === "none" || style.visibility !== "visible" || bu.isAriaHidden(element)) return true;
    // An element with no box of its own shows only through what is in it.
    const shows = (child) => (child.nodeType === Node.ELEMENT_NODE ? !isHidden(child, getComputedStyle(child)) : child.nodeType === Node.TEXT_NODE && child.data.trim());
    return style.display === "contents" && element.localName !== "slot" && ![...element.childNodes].some(shows);
  }

  const ownedBy = (element) => (attribute(element, "aria-owns")?.split(/\\s+/) ?? []).flatMap((id) => element.getRootNode().getElementById?.(id) ?? []).filter((owned) => owned.checkVisibility());

  function contentOf(element, walk) {
    let text = bu.generatedText(element, "::before");
    for (const child of [...bu.childrenOf(element), ...ownedBy(element)]) {
      if (child.nodeType === Node.TEXT_NODE) text += child.data;
      else if (child.nodeType === Node.ELEMENT_NODE && !/^(script|style|noscript|template)$/.test(child.localName)) {
        const style = getComputedStyle(child);
        const part = !walk.hiddenToo && isHidden(child, style) ? "" : alternative(child, { ...walk, inside: true });
        text += style.display !== "inline" || child.localName === "br" ? \` \${part} \` : part;
      }
    }
    return text + bu.generatedText(element, "::after");
  }

  function textOfAll(sources, walk) {
    const parts = [...sources].map((source) => {
      const hiddenToo = !source.checkVisibility({ visibilityProperty: true }) || !!source.closest("[aria-hidden=true i]");
      return alternative(source, { ...walk, inside: true, label: true, hiddenToo });
    });
    return parts.filter(Boolean).join(" ");
  }

  function embeddedValue(element, role) {
    if (role === "textbox" || role === "searchbox") return element.type === "password" ? "" : (element.value ?? element.textContent);
    if (role === "combobox" || role === "listbox") {
      const chosen = element.selectedOptions ?? element.querySelectorAll("[role=listbox] [role=option][aria-selected=true i]");
      return chosen.length ? [...chosen].map((option) => option.label ?? option.textContent).join(" ") : (element.value ?? "");
    }
    if (/^(progressbar|slider|spinbutton|meter)$/.test(role)) {
      return attribute(element, "aria-valuetext") ?? attribute(element, "aria-valuenow") ?? attribute(element, "value") ?? "";
    }
    return role === "menu" ? "" : null;
  }

  /** The name that HTML itself gives; null where it has no say. */
  function nativeName(element, walk) {
    const tag = element.localName;
    const title = attribute(element, "title") ?? "";
    if (tag === "input" && /^(button|submit|reset)$/.test(element.type)) {
      return element.value.trim() || { submit: "Submit", reset: "Reset" }[element.type] || title;
    }
    if (bu.labelsFor(element).length) return textOfAll(bu.labelsFor(element), walk);
    if (tag === "input" && element.type === "file") return "Choose File";
    if (tag === "input" && element.type === "image") return element.alt.trim() || title || "Submit";
    if (tag === "input" || tag === "textarea" || tag === "select") {
      const showsPlaceholder = /^(textarea|text|password|number|search|tel|email|url)$/.test(element.type);
      return title || (showsPlaceholder && attribute(element, "placeholder")) || "";
    }
    if (tag === "img" || tag === "area") return element.alt.trim() || title;
    if ((tag === "option" || tag === "optgroup") && attribute(element, "label")?.trim()) return attribute(element, "label");
    const captionTag = { fieldset: "legend", figure: "figcaption", table: "caption" }[tag] ?? (element instanceof SVGElement && "title");
    const caption = captionTag && [...element.children].find((child) => child.localName === captionTag);
    if (!caption) return (tag === "table" && attribute(element, "summary")) || (element.ownerSVGElement && tag === "a" && attribute(element, "xlink:title")) || null;
    return captionTag === "title" ? caption.textContent : textOfAll([caption], walk);
  }

  function alternative(element, walk) {
    if (walk.seen.has(element)) return "";
    const sources = walk.referenced ? null : element.ariaLabelledByElements;
    const referenced = sources?.length && textOfAll(sources, { ...walk, referenced: true });
    if (referenced) return referenced;
    walk.seen.add(element);

    const role = walk.inside ? listedRole(element) : bu.roleOf(element);
    const value = walk.inside && element !== walk.root ? embeddedValue(element, role) : null;
    if (value !== null) return value;
    const label = attribute(element, "aria-label");
    if (label?.trim()) return label;
    const erased = isErasing(role);
    const native = erased ? null : nativeName(element, walk);
    if (native !== null) return native;
    if (walk.label || NAMED_BY_CONTENT.has(role) || (walk.inside && (!role || TRANSPARENT.has(role)))) {
      const content = contentOf(element, walk);
      if (walk.inside ? content : content.trim()) return content;
    }
    return erased ? "" : (attribute(element, "title") ?? "");
  }

  bu.nameOf = (element) => squeeze(alternative(element, { root: element, seen: new Set() }));
})();
// What one element is: whether it can be acted on, and its name, value and states.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const { attribute, squeeze } = bu;

  const CONTROLS = new Set(
    (
      "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider " +
      "spinbutton switch tab textbox treeitem"
    ).split(" "),
  );
  const PRESSES = new Set(["click", "dblclick", "contextmenu", "mousedown", "mouseup", "pointerdown", "pointerup"]);
  const HOVERS = new Set(["mouseenter", "mouseover", "pointerenter"]);
  /** What React's \`useId\` makes, which differs from page to page. */
  bu.REACT_ID = /:?(_[rR]_[\\da-z]{1,4}_|:r[\\da-z]{1,3}:|«r[\\da-z]{1,4}»):?/g;
  const ICON =
    /(?:^|[\\s#])(?:fa[srlb]?|bi|mdi|ti|pi|octicon|glyphicon|anticon|lucide|feather|(?:\\w+-)?icon)[-_]+([a-z][\\w-]*)/gi;
  const ICON_STYLES = /^(solid|regular|light|fw|lg|sm|xs|only|button|btn|left|right|wrapper|container)$/i;
  const TEXT_FIELDS =
    "textarea, input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=reset], [type=image], [type=file])";
  const OPTIONS_READ = 1000;
  const LONGEST_SECRET = 8192;
  const LONGEST_MARKUP = 5_000_000;
  const ARIA_STATES = [
    ["aria-checked", { true: "checked", mixed: "mixed" }],
    ["aria-expanded", { true: "expanded", false: "collapsed" }],
    ["aria-selected", { true: "selected" }],
    ["aria-pressed", { true: "pressed" }],
    ["aria-current", { true: "current", page: "current", step: "current", location: "current", date: "current" }],
    ["aria-readonly", { true: "readonly" }],
    ["aria-required", { true: "required" }],
    ["aria-invalid", { true: "invalid", grammar: "invalid", spelling: "invalid" }],
    ["aria-busy", { true: "busy" }],
  ];

  const pressed = new WeakSet();
  const grabbed = new WeakSet();
  const dropZones = new WeakSet();
  const hovered = new WeakSet();
  const passwords = new WeakSet();
  const secrets = new WeakMap();
  bu.wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
    if (self instanceof Element) {
      if (PRESSES.has(args[0])) pressed.add(self);
      else if (HOVERS.has(args[0])) hovered.add(self);
      else if (args[0] === "drop") dropZones.add(self);
      if (args[0] === "mousedown" || args[0] === "pointerdown") grabbed.add(self);
    }
    return original.apply(self, args);
  });

  // React listens at the root, and keeps an element's handlers in a property with a random suffix.
  const reacts = (props) => props.onClick || props.onDoubleClick || props.onContextMenu;
  const reactProps = (element) => element[Object.keys(element).find((key) => key.startsWith("__reactProps"))];

  bu.isReactRoot = (element) => Object.keys(element).some((key) => key.startsWith("_reactListening"));
  bu.isControlRole = (role) => CONTROLS.has(role);
  bu.hasPressHandler = (element) =>
    pressed.has(element) ||
    !!(element.onclick || element.onmousedown || element.ondblclick || element.oncontextmenu || reacts(reactProps(element) ?? {}));
  bu.hasHoverHandler = (element) =>
    hovered.has(element) || !!(element.onmouseenter || element.onmouseover || reactProps(element)?.onMouseEnter);
  bu.takesDrops = (element) => dropZones.has(element) || !!(element.ondrop || reactProps(element)?.onDrop);

  /** A list often listens on behalf of its entries. Says what for, if this one does: "click" or "drag". */
  bu.delegation = (element) => {
    const entries = [...element.children];
    const isList = entries.length > 1 && entries.every((entry) => bu.areAlike(entry, entries[0]));
    if (!isList || !(entries[0].matches("li, tr") || entries[0].classList.length)) return "";
    if (entries.some((entry) => entry.textContent.length > 300)) return "";
    if (bu.isReactRoot(element)) return "";
    return grabbed.has(element) ? "drag" : "click";
  };
  // A link has no disabled attribute, so CSS frameworks take the pointer from it.
  const isSwitchedOff = (element) => element.matches("a.disabled, .disabled > a") && getComputedStyle(element).pointerEvents === "none";
  bu.isDisabled = (element) => element.matches(":disabled") || !!element.closest("[aria-disabled=true]") || isSwitchedOff(element);
  bu.isEditor = (element) => element.isContentEditable && !element.parentElement?.isContentEditable;

  /** It stays one when the page's "show password" button makes it a text field. */
  bu.isPassword = (element) => {
    if (element.localName !== "input") return false;
    if (
      element.type === "password" ||
      (/(current|new)-password/.test(element.autocomplete) &&
        element.type === "text" &&
        /pass/i.test(element.name + element.id))
    ) {
      passwords.add(element);
    }
    return passwords.has(element);
  };

  /** While a plain field holds \`value\`, \`shown\` stands for its value. */
  bu.conceal = (element, shown, value = element.value) => {
    secrets.set(element, { value, shown });
  };

  /** What the markup calls a field, the most exact first. */
  bu.fieldNames = (field) => {
    const marks = ["name", "id", "aria-label", "placeholder", "title"].map((name) => attribute(field, name));
    const sources = [...bu.labelsFor(field), ...(field.ariaLabelledByElements ?? [])];
    // A label may wrap its field, and a button that copies it.
    const words = (source) => [...source.childNodes].filter((part) => !part.matches?.("textarea, button, small"));
    const labels = sources.map((source) => squeeze(words(source).map((part) => part.textContent).join(" ")));
    return [...marks, ...labels].filter(Boolean).map((name) => name.slice(0, 200));
  };

  let reported = [];

  /** \`[value, names, isShown]\` for each field that holds text, for \`policy\` to judge. */
  bu.fieldsIn = (roots = [document]) => {
    reported = roots
      .flatMap((root) => [...root.querySelectorAll(TEXT_FIELDS)])
      .filter((field) => field.value && field.value.length <= LONGEST_SECRET && !bu.maskOf(field));
    return reported.map((field) => [field.value, bu.fieldNames(field), field.type !== "hidden"]);
  };

  /** Takes pairs of a position in the last \`fieldsIn\`, and what to show for that field. */
  bu.concealFields = (masks) => {
    for (const [position, shown] of masks) if (reported[position]) bu.conceal(reported[position], shown);
  };

  /** The places from which a script could take a token. */
  bu.heldData = () => {
    const stored = [];
    for (const name of ["localStorage", "sessionStorage"]) {
      try {
        const storage = globalThis[name];
        for (let at = 0; at < storage.length; at++) stored.push([storage.key(at), storage.getItem(storage.key(at))]);
      } catch {
        // A sandboxed frame has no storage.
      }
    }
    return { stored, markup: document.documentElement?.outerHTML.slice(0, LONGEST_MARKUP) ?? "" };
  };

  /** What to show in the place of a field's value, if that is secret. */
  bu.maskOf = (element) => {
    if (!element.value) return "";
    if (bu.isPassword(element)) return "***";
    return secrets.get(element)?.value === element.value ? secrets.get(element).shown : "";
  };

  /** What the markup calls an element's icon, or the element itself when nothing else names it. */
  bu.hintOf = (element, named) => {
    const found = new Set();
    const parts = element.firstElementChild ? [...element.querySelectorAll("i, svg, use, img, span")].slice(0, 5) : [];
    for (const part of [element, ...parts]) {
      const marks = \`\${attribute(part, "class") ?? ""} \${part.localName === "use" ? part.href.baseVal : ""}\`;
      for (const [, icon] of marks.matchAll(ICON)) if (!ICON_STYLES.test(icon)) found.add(icon);
      if (attribute(part, "data-icon")) found.add(attribute(part, "data-icon"));
      if (part.localName === "img" && !named)
        found.add(attribute(part, "src")?.match(/([\\w-]{1,30})\\.\\w+(\\?|$)/)?.[1] ?? "");
    }
    found.delete("");
    if (!found.size && !named) {
      const classes = [...element.classList]
        .filter((name) => !/\\d\\w*\\d|^css-|^sc-/.test(name))
        .slice(0, 3)
        .join(" ");
      const text = element.matches("select, textarea, [contenteditable]") ? "" : squeeze(element.innerText ?? "");
      const marks = ["title", "data-tooltip", "data-testid", "name", "id"].map((name) => attribute(element, name)?.replace(bu.REACT_ID, " ").trim());
      const tag = element instanceof SVGElement ? \`\${element.localName} \${attribute(element, "fill") ?? ""}\` : "";
      found.add(text || marks.find(Boolean) || classes || tag);
      if (!text) found.add(element.style?.backgroundColor ?? "");
    }
    return squeeze([...found].join(" ")).slice(0, 60);
  };

  bu.statesOf = (element) => {
    const states = [];
    for (const [name, meanings] of ARIA_STATES) {
      const state = meanings[attribute(element, name)];
      if (state) states.push(state);
    }
    const box = element.localName === "label" ? element.control : element;
    if (box?.localName === "input" && (box.indeterminate || box.checked))
      states.push(box.indeterminate ? "mixed" : "checked");
    if (element.localName === "summary") states.push(element.parentElement?.open ? "expanded" : "collapsed");
    if (bu.isDisabled(element)) states.push("disabled");
    if (element.matches("input, select, textarea")) {
      if (element.readOnly) states.push("readonly");
      if (element.required) states.push("required");
      if (element.matches(":user-invalid")) states.push("invalid");
      if (bu.isPassword(element)) states.push("password");
    }
    return [...new Set(states)];
  };

  bu.isChecked = (element) => bu.statesOf(element).some((state) => state === "checked" || state === "pressed");

  bu.focused = () => {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element && !element.matches("body, iframe, frame") ? element : null;
  };

  bu.valueOf = (element, role) => {
    if (element.localName === "select")
      return [...element.selectedOptions].map((option) => squeeze(option.label)).join(", ");
    if (element.localName === "input" && element.type === "file")
      return [...element.files].map((file) => file.name).join(", ");
    if (/^(button|checkbox|radio|switch)$/.test(role)) return "";
    if (element.matches("input, textarea")) return bu.maskOf(element) || element.value;
    if (bu.isEditor(element)) return element.innerText.trim().replace(/\\n+/g, "\\n");
    const shown = attribute(element, "aria-valuetext") ?? attribute(element, "aria-valuenow");
    return shown ?? (element.matches("progress[value], meter") ? String(element.value) : "");
  };

  /** A tree node for an element that can be acted on, without its children. */
  bu.describeControl = (element, role, name) => {
    const node = { role, name };
    const states = bu.statesOf(element);
    const value = bu.valueOf(element, role);
    const hint = bu.hintOf(element, /[\\p{L}\\p{N}]/u.test(name));
    const placeholder = attribute(element, "placeholder");
    if (states.length) node.states = states;
    if (value) node.value = value;
    if (hint && hint !== name) node.hint = hint;
    if (placeholder) node.placeholder = squeeze(placeholder);
    if (element.localName === "input") node.inputType = element.type;
    else if (element.matches("select, textarea")) node.inputType = element.localName;
    if (element.localName === "select") {
      node.options = [...element.options].slice(0, OPTIONS_READ).map((option) => squeeze(option.label));
      if (element.options.length > OPTIONS_READ) node.optionCount = element.options.length;
    }
    if (element.matches("a[href], area[href]")) node.url = bu.addressOf(element);
    return node;
  };

  bu.addressOf = (link) => {
    const href = attribute(link, "href");
    if (/^\\s*data:/i.test(href)) return "data:";
    return typeof link.href === "string" ? link.href : (URL.parse(href, document.baseURI)?.href ?? href);
  };
})();
// Numbers for elements. A number stands for one element showing one thing, and is never given out again.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const entries = new WeakMap();
  const elements = new Map();
  let last = 0;

  const ROWS = "tr, [role=row]";
  const ITEMS = \`\${ROWS}, li, [role=listitem], article\`;

  bu.areAlike = (one, other) =>
    !!other && one.localName === other.localName && (one.classList[0] ?? "") === (other.classList[0] ?? "");

  function textsIn(row, cache) {
    if (!cache.has(row)) {
      const texts = [];
      const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
      while (texts.length < 12 && walker.nextNode()) {
        const text = walker.currentNode.data.trim();
        if (text) texts.push(text);
      }
      cache.set(row, texts);
    }
    return cache.get(row);
  }

  /** The texts of the row or card that an element stands in, if they say more than the element does. */
  function surroundings(element, cache) {
    const own = element.matches(ITEMS) ? -1 : textsIn(element, cache).length;
    let row = element.closest(ROWS) ?? element;
    for (let level = 0; row && level < 7; level++, row = bu.parentOf(row)) {
      const isItem =
        row.matches(ITEMS) || bu.areAlike(row, row.nextElementSibling) || bu.areAlike(row, row.previousElementSibling);
      const texts = isItem ? textsIn(row, cache) : [];
      // A strip of buttons is not yet the row.
      if (texts.length > own && (row.matches(ITEMS) || [...row.childNodes].some(isContent))) return texts;
    }
    return [];
  }
  const isContent = (node) => node.textContent.trim() && !node.matches?.("button, [role=button]");

  const stillShows = (entry, texts) => !entry.marks || entry.marks.every((mark) => texts.includes(mark));
  const signature = (node) => \`\${node.role}\\n\${node.name ?? ""}\\n\${node.url ?? ""}\`;

  /** Sets \`localId\` on each node of [element, node] pairs. */
  bu.number = (pairs) => {
    const cache = new Map();
    const groups = Map.groupBy(pairs, ([, node]) => signature(node));
    for (const [likeness, twins] of groups) {
      const isAnonymous = ([element, node]) =>
        (bu.isControlRole(node.role) || node.states?.includes("clickable")) &&
        (twins.length > 1 || (!node.url && element.closest(ROWS)));
      const around = twins.map((pair) =>
        isAnonymous(pair) || entries.get(pair[0])?.marks ? surroundings(pair[0], cache) : [],
      );
      const counts = new Map();
      for (const texts of around) for (const text of new Set(texts)) counts.set(text, (counts.get(text) ?? 0) + 1);

      twins.forEach(([element, node], index) => {
        let entry = entries.get(element);
        if (!entry || entry.likeness !== likeness || !stillShows(entry, around[index])) {
          entry = { id: ++last, likeness };
          entries.set(element, entry);
        }
        if (!entry.marks && around[index].length) {
          // One text that no twin's row has is enough, so that the row's other cells may change.
          const texts = around[index].filter((text) => text !== node.name);
          const mark = texts.find((text) => counts.get(text) === 1 && /\\p{L}/u.test(text));
          entry.marks = mark ? [mark] : texts.slice(0, 3);
        }
        if (!elements.has(entry.id)) elements.set(entry.id, new WeakRef(element));
        node.localId = entry.id;
      });
    }
  };

  bu.forgetGone = () => {
    for (const [id, held] of elements) {
      const element = held.deref();
      if (!element?.isConnected || entries.get(element).id > id + 1000) elements.delete(id);
    }
  };

  bu.idOf = (element) => entries.get(element)?.id ?? 0;

  /** The element, or the reason why the number no longer stands for it. */
  bu.resolve = ([documentId, id]) => {
    const element = documentId === bu.document ? elements.get(id)?.deref() : null;
    if (!element?.isConnected) return "gone";
    const entry = entries.get(element);
    const same = entry.id === id && entry.likeness === signature(bu.describe(element));
    return same && (!entry.marks || stillShows(entry, surroundings(element, new Map()))) ? element : "changed";
  };
})();
// The parts of a form widget, found by ARIA and layout: its field, its box and the texts that it shows.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const { squeeze, parentOf } = bu;
  const FIELD =
    "select, textarea, input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), " +
    "[role=combobox], [role=textbox], [role=spinbutton], [role=slider], [role=checkbox], [role=switch], " +
    "[role=radiogroup], [aria-haspopup=listbox], [contenteditable]:not([contenteditable=false])";
  const LIST = "[role=listbox], [role=menu], [role=tree]";
  const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
  const CLIPPED_AWAY = /^(rect\\(([01]px,? ?){4}|inset\\((50|100)%)/;
  const TALLEST_WIDGET = 160;

  const boxOf = (element) => element.getBoundingClientRect();

  /** The element and its ancestors as they are drawn, through slots and shadow roots. */
  function ancestry(element) {
    const chain = [];
    for (let at = element; at; at = parentOf(at)) chain.push(at);
    return chain;
  }
  const contains = (outer, inner) => ancestry(inner).includes(outer);
  const closest = (element, selector) => ancestry(element).find((at) => at.matches(selector));

  function descendants(root, into = []) {
    for (const child of bu.childrenOf(root)) {
      if (child.nodeType !== Node.ELEMENT_NODE) continue;
      into.push(child);
      descendants(child, into);
    }
    return into;
  }

  function topmostAt(x, y) {
    let hit = document.elementFromPoint(x, y);
    for (let deeper; (deeper = hit?.shadowRoot?.elementFromPoint(x, y)) && deeper !== hit; ) hit = deeper;
    return hit;
  }

  const isLink = (element) => element.matches("a[href]:not([href^='#'], [href^=javascript])");
  const isRendered = (element) => element.checkVisibility({ visibilityProperty: true });

  /** Whether a person can see it, at least after scrolling. Text for screen readers is not painted. */
  function isPainted(element) {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    for (const at of ancestry(element)) {
      const { clip, clipPath, display, overflowY, position, top } = getComputedStyle(at);
      if (CLIPPED_AWAY.test(clip) || CLIPPED_AWAY.test(clipPath)) return false;
      if (position === "absolute" && parseFloat(top) < -5000 && boxOf(at).bottom < 0) return false;
      const { width, height, right } = boxOf(at);
      const clips = overflowY !== "visible" && display !== "contents" && !at.matches("html, body");
      if ((at === element || clips) && (width <= 1 || height <= 1 || right < -1000)) return false;
      if (position === "fixed") break;
    }
    return true;
  }

  const takesText = (element) =>
    element.isContentEditable || !!element.editContext || element.matches("textarea, input");

  /** A code editor draws its text itself, and takes the keys in a small or transparent field beside it. */
  function isEditorInput(element) {
    if (element.editContext) return true;
    if (element.localName !== "textarea" || !isRendered(element) || bu.roleOf(element) !== "textbox") return false;
    if (bu.isAriaHidden(element)) return false;
    const floats = getComputedStyle(element).position === "absolute";
    return floats && (!isPainted(element) || boxOf(element).width < 20 || boxOf(element).height < 5);
  }

  /** Whether people use the field. Widgets keep other fields only to hold their value for the form. */
  function isUsed(field) {
    if (!isRendered(field) || bu.isAriaHidden(field)) return false;
    if (field.localName === "select") return isPainted(field) && !closest(parentOf(field), "[role=combobox]");
    return isPainted(field) || bu.roleOf(field) === "combobox" || isEditorInput(field);
  }

  function fieldsWithin(root) {
    const fields = descendants(root).filter((element) => element.matches(FIELD) && isUsed(element));
    return fields.filter((field) => !fields.some((other) => other !== field && contains(other, field)));
  }

  /** The parts of a date that is typed in segments, such as month, day and year. */
  function segmentsOf(element) {
    const group = closest(element, "[role=group]") ?? element;
    const segments = descendants(group).filter((at) => at.matches("[role=spinbutton]:not(input)") && isRendered(at));
    return segments.length > 1 ? segments : [];
  }

  /** The field that a person would use when pointed to this element: itself, the one in it, or its widget's. */
  bu.fieldFor = (element) => {
    const only = (fields) => (fields.length === 1 ? fields[0] : null);
    const isField = element.matches(\`\${FIELD}, [role=listbox], button, [role=button]\`) || takesText(element);
    if (isField && (isUsed(element) || element.matches("[type=checkbox], [type=radio]"))) return element;
    if (isField) {
      // A widget is put around or after the field that it hides. Only one that made the field itself comes before it.
      const { nextElementSibling: next, previousElementSibling: previous } = element;
      const found = [
        closest(element, "[role=combobox]"),
        next,
        previous?.matches("[role=combobox]:not(input)") && previous,
      ]
        .filter(Boolean)
        .map((at) => only(at.matches(FIELD) ? [at].filter(isUsed) : fieldsWithin(at)));
      // A plain field beside a hidden one is another field.
      const isWidget = (field) => bu.roleOf(field) === "combobox" || isEditorInput(field) || field.isContentEditable;
      const isOwn = (field) => field && field.localName !== "select" && isWidget(field);
      return found.find(isOwn) ?? element;
    }
    const inside = fieldsWithin(element);
    if (inside.length) return only(inside) ?? segmentsOf(element)[0] ?? element;
    const before = ancestry(element)
      .slice(0, 4)
      .map((at) => at.previousElementSibling);
    const replaced = before.find((at) => at?.localName === "select" && !isUsed(at));
    if (replaced) return replaced;
    for (const around of ancestry(element).slice(1, 10)) {
      const field = only(fieldsWithin(around));
      if (!field) continue;
      const face = isEditorInput(field) ? faceOf(field) : bu.roleOf(field) === "combobox" && parentOf(faceOf(field));
      return face && contains(face, element) && !face.matches("body, form") ? field : element;
    }
    return element;
  };

  /** What a person sees and presses in the place of a field that is too small for that. */
  function faceOf(field) {
    const isLarge = (at) => boxOf(at).width > 20 && boxOf(at).height > 10;
    return (
      ancestry(field)
        .slice(isEditorInput(field) ? 1 : 0)
        .find(isLarge) ?? field
    );
  }

  /** The box that shows the field's value: the largest small one around it that holds no other field. */
  function widgetOf(field) {
    let widget = faceOf(field);
    for (const around of ancestry(widget).slice(1)) {
      if (around.matches(\`body, form, main, fieldset, tr, \${DIALOG}\`)) break;
      if (widget.previousElementSibling?.localName === "select") break;
      if (boxOf(around).height > Math.max(TALLEST_WIDGET, boxOf(widget).height + 20)) break;
      const isOther = (at) => !contains(widget, at) && (at.matches(\`\${FIELD}, h1, h2, h3\`) || isLink(at)) && isUsed(at);
      if (descendants(around).some(isOther)) break;
      widget = around;
    }
    return widget;
  }

  /** The other half of a range: two inputs with no border of their own, side by side in one small box. */
  function partnerOf(field) {
    if (field.localName !== "input" || parseFloat(getComputedStyle(field).borderBottomWidth)) return null;
    for (const around of ancestry(field).slice(1, 4)) {
      const fields = fieldsWithin(around);
      if (fields.length < 2) continue;
      const { borderBottomWidth, boxShadow } = getComputedStyle(around);
      const isOneBox = boxOf(around).height < 60 && (parseFloat(borderBottomWidth) > 0 || boxShadow !== "none");
      return isOneBox && fields.length === 2 ? fields.find((other) => other !== field) : null;
    }
    return null;
  }

  /** The elements that paint a text in the widget, apart from its label and its popups, each with that text. */
  function textsIn(widget, field, popups) {
    const labels = [...bu.labelsFor(field), ...(field.ariaLabelledByElements ?? [])].filter(
      (label) => !contains(label, field) && !contains(field, label),
    );
    const isApart = (at) => !contains(at, field) && (!contains(field, at) || at.matches("button, select"));
    const isRemover = (at) => at.localName === "button" && parseFloat(getComputedStyle(at).textIndent) < -100;
    const isAside = (at) =>
      labels.includes(at) ||
      popups.includes(at) ||
      isRemover(at) ||
      (at.matches(\`\${LIST}, select, legend\`) && isApart(at));
    const drawn = (at) => ancestry(at).find((box) => getComputedStyle(box).display !== "contents");
    return [widget, ...descendants(widget)].flatMap((element) => {
      const own = [...bu.childrenOf(element)].filter((child) => child.nodeType === Node.TEXT_NODE);
      const text = squeeze(own.map((child) => child.data).join(""));
      const isValue = /[\\p{L}\\p{N}]/u.test(text) && isPainted(drawn(element)) && !ancestry(element).some(isAside);
      return isValue ? [[element, text]] : [];
    });
  }

  bu.widgets = {
    DIALOG,
    LIST,
    ancestry,
    boxOf,
    closest,
    contains,
    descendants,
    faceOf,
    isEditorInput,
    isLink,
    isPainted,
    isRendered,
    partnerOf,
    segmentsOf,
    takesText,
    textsIn,
    topmostAt,
    widgetOf,
  };
})();
// Reads a calendar by its layout, which is the same in every language: a header with arrows over a run of days.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const { ancestry, boxOf, descendants, isPainted } = bu.widgets;
  const LARGEST_ARROW = 60;

  const ownText = (element) =>
    bu.squeeze([...element.childNodes].map((child) => (child.nodeType === Node.TEXT_NODE ? child.data : "")).join(""));
  const numbersIn = (popups) =>
    popups.flatMap((popup) => descendants(popup)).filter((at) => /^\\d\\d?$/.test(ownText(at)));

  /** Whether the popups show a calendar or a clock: many small numbers, in more than one column. */
  function isCalendar(popups) {
    const numbers = numbersIn(popups);
    const columns = new Set(numbers.map((at) => Math.round(boxOf(at).left / 20)));
    return new Set(numbers.map(ownText)).size >= 24 && columns.size > 1;
  }

  /** The days of the first month that is shown, from its 1st on. */
  function daysIn(popups) {
    const numbers = numbersIn(popups).filter((at) => isPainted(at) && !at.closest("th, [role=rowheader]"));
    const runFrom = (start) => {
      const end = numbers.slice(start).findIndex((at, index) => Number(ownText(at)) !== index + 1);
      return numbers.slice(start, end < 0 ? undefined : start + end);
    };
    return numbers.map((_, start) => runFrom(start)).find((run) => run.length >= 28) ?? [];
  }

  function headerOf(popups) {
    const [first] = daysIn(popups);
    const isAbove = (at) => isPainted(at) && boxOf(at).bottom <= boxOf(first).top;
    return first ? popups.flatMap((popup) => descendants(popup)).filter(isAbove) : [];
  }

  const shownBy = (element) => (element.matches("select, input") ? bu.valueOf(element, "") : ownText(element));

  /** The small pressable things of the header that are neither the month nor the year, from left to right. */
  function arrowsIn(popups, month) {
    const points = (at) => getComputedStyle(at).cursor === "pointer";
    const isPressable = (at) =>
      at.matches("a, button, [role=button]") || bu.hasPressHandler(at) || (points(at) && !points(bu.parentOf(at)));
    const isArrow = (at) =>
      isPressable(at) &&
      !at.matches("select, input") &&
      boxOf(at).width < LARGEST_ARROW &&
      !/\\d/.test(at.textContent) &&
      !(month && at.textContent.toLowerCase().includes(month));
    const arrows = headerOf(popups).filter(isArrow);
    return arrows
      .filter(
        (arrow) =>
          !ancestry(arrow)
            .slice(1)
            .some((outer) => arrows.includes(outer)),
      )
      .sort((one, other) => boxOf(one).left - boxOf(other).left);
  }

  const titleOf = (popups) => headerOf(popups).map(shownBy).filter(Boolean).join(" ");

  bu.calendars = { arrowsIn, daysIn, isCalendar, titleOf };
})();
// Finds the popups that a field has opened, and the options that it offers.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const { attribute, parentOf, squeeze } = bu;
  const { LIST, ancestry, boxOf, closest, contains, descendants, faceOf, isLink, isPainted, topmostAt } = bu.widgets;
  const { isCalendar } = bu.calendars;
  const OPTION = "[role=option], [role^=menuitem], [role=treeitem]";

  const isExpanded = (field) => !!closest(field, "[aria-expanded=true]:is([role=combobox], [aria-haspopup], input)");

  /** The outermost box around the element that lies over the page, unless the field is in it too. */
  function layerOf(element, field) {
    const own = ancestry(field);
    return ancestry(element).findLast((at) => {
      if (own.includes(at) || boxOf(at).height < 16) return false;
      const { position, zIndex } = getComputedStyle(at);
      const isRaised = zIndex !== "auto" || at.matches(":popover-open, :modal") || at.parentElement === document.body;
      return /absolute|fixed/.test(position) && isRaised;
    });
  }

  /** What lies over the page just above and below the field, where its popups open. */
  function layersNear(field) {
    const { left, right, top, bottom } = boxOf(faceOf(field));
    const across = [left + 8, (left + right) / 2, right - 8];
    const hits = [top - 60, top - 30, bottom + 30, bottom + 60].flatMap((y) => across.map((x) => topmostAt(x, y)));
    return [...new Set([...new Set(hits)].map((hit) => hit && layerOf(hit, field)))].filter(Boolean);
  }

  /** The elements that the field says it opens. */
  function ownedBy(field) {
    const speakers = [field, closest(field, "[role=combobox]"), field.querySelector("input")].filter(Boolean);
    return speakers.flatMap((speaker) => {
      const ids = \`\${attribute(speaker, "aria-controls") ?? ""} \${attribute(speaker, "aria-owns") ?? ""}\`.split(" ");
      return ids
        .map((id) => id && (speaker.getRootNode().getElementById?.(id) ?? document.getElementById(id)))
        .filter(Boolean);
    });
  }

  /** The element's own words, without icons and without the hints that a style sheet adds. */
  function textOf(element) {
    const words = (node) => {
      if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : "";
      const { display } = getComputedStyle(node);
      if (display === "none" || (node !== element && node.matches("svg, [aria-hidden=true]"))) return "";
      const text = [...bu.childrenOf(node)].map(words).join("");
      return /^(inline|contents)$/.test(display) && node.localName !== "br" ? text : \` \${text} \`;
    };
    return squeeze(words(element));
  }

  /** The entries of a list that has no roles: the things with a text that look pressable. */
  function rowsIn(root) {
    const points = (at) => getComputedStyle(at).cursor === "pointer";
    const isRow = (at) =>
      at.matches("li, a, button") || bu.hasPressHandler(at) || (points(at) && !points(parentOf(at)));
    const rows = [root, ...descendants(root)].filter((at) => isRow(at) && textOf(at) && isPainted(at));
    const holders = new Set(rows.flatMap((row) => ancestry(row).slice(1)));
    return rows.filter((row) => !holders.has(row));
  }

  const optionsIn = (roots, selector = OPTION) => [
    ...new Set(
      roots.flatMap((root) => [root, ...descendants(root)]).filter((at) => at.matches(selector) && isPainted(at)),
    ),
  ];

  function describeOption(option) {
    const says = (name) => attribute(option, name) === "true";
    const tick =
      option.localName === "input" ? option : option.querySelector("input:is([type=checkbox], [type=radio])");
    return {
      label: textOf(option) || bu.nameOf(option),
      disabled: bu.isDisabled(option),
      selected: says("aria-selected") || says("aria-checked") || !!tick?.checked,
      multiple: !!closest(option, "[aria-multiselectable=true]") || tick?.type === "checkbox",
      link: ancestry(option).some(isLink),
    };
  }

  /** The popups that the field has open. */
  function popupsOf(entry) {
    const { field } = entry;
    if (!field.isConnected) return [];
    const owned = ownedBy(field).map((list) => layerOf(list, field));
    const near = layersNear(field).filter((layer) => !entry.layers.includes(layer));
    const isTip = (layer) =>
      !layer.querySelector("td, li, button, [role=option]") &&
      closest(layer.firstElementChild ?? layer, "[role=tooltip], [role=alert], [role=status]");
    // A dialog that a choice or a value brings up, such as "Are you sure?", is for the caller to answer.
    const isQuestion = (layer) =>
      [layer, ...descendants(layer)].some((at) =>
        at.matches(\`:modal, [role=alertdialog], [role=dialog][aria-modal=true]\`),
      ) &&
      !isCalendar([layer]) &&
      !optionsIn([layer]).length;
    for (const layer of [...owned, ...near])
      if (layer && !entry.popups.has(layer) && !isTip(layer) && !isQuestion(layer)) entry.popups.add(layer);
    const shows = (popup) => popup.isConnected && descendants(popup).slice(0, 100).some(isPainted);
    return [...entry.popups].filter(shows);
  }

  /** The options on offer. They are \`sure\` if they are known to be the field's, and did not merely appear. */
  function optionsOf(entry) {
    const { field, kind } = entry;
    if (kind === "list") {
      const options = optionsIn([field], "[role=option], [role=radio]");
      return { sure: true, options: options.length ? options : descendants(field).filter((at) => at.type === "radio") };
    }
    const popups = popupsOf(entry);
    const fresh = [...entry.changed].filter((at) => at.isConnected && !contains(at, field) && !contains(field, at));
    const isFresh = new Set(fresh);
    const roots = fresh.filter(
      (at) =>
        !ancestry(at)
          .slice(1)
          .some((outer) => isFresh.has(outer)),
    );
    const lists = () => descendants(document.body).filter((at) => at.matches(LIST) && !contains(at, field));
    // A bar with Save and Discard may come up beside a plain field.
    const isOffer = (row) => kind !== "text" || !row.matches("button, [role=button]");
    const searches = [
      [true, () => optionsIn(ownedBy(field))],
      [true, () => optionsIn(popups)],
      [true, () => (isCalendar(popups) ? [] : popups.flatMap(rowsIn).filter(isOffer))],
      [kind !== "text", () => optionsIn(roots)],
      [true, () => (isExpanded(field) && !ownedBy(field).length ? optionsIn(lists().slice(-1)) : [])],
      [false, () => (popups.length ? [] : roots.flatMap(rowsIn))],
    ];
    for (const [sure, search] of searches) {
      const options = search();
      if (options.length) return { sure, options };
    }
    return { sure: false, options: [] };
  }

  bu.popups = { describeOption, isExpanded, layersNear, optionsOf, ownedBy, popupsOf };
})();
// Follows a field while it is being set: what it holds, what it opened, and how to leave it.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const { attribute, parentOf, widgets } = bu;
  const { ancestry, boxOf, closest, contains, descendants, isPainted, takesText } = widgets;
  const { arrowsIn, daysIn, isCalendar, titleOf } = bu.calendars;
  const { describeOption, isExpanded, layersNear, optionsOf, ownedBy, popupsOf } = bu.popups;
  const ANIMATION_MS = 700;
  const CHANGES_KEPT = 5000;
  const ENTRIES_KEPT = 300;
  const entries = new Map();
  const keys = new WeakMap();
  // A field that has the focus without being in here was focused by the page, as an inline editor is.
  const visited = new WeakSet();
  let last = 0;
  let watched = null;

  bu.listen(globalThis, "pointerdown", (event) => visited.add(event.composedPath()[0]));

  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === "attributes" ? [target] : addedNodes)
        if (node.nodeType === Node.ELEMENT_NODE) watched.changed.add(node);
    }
    if (watched.changed.size > CHANGES_KEPT) observer.disconnect();
  });
  bu.onUninstall(() => observer.disconnect());

  function watch(entry) {
    observer.disconnect();
    watched?.changed.clear();
    watched = entry;
    for (const root of new Set(ancestry(entry.field).map((at) => at.getRootNode())))
      observer.observe(root, { subtree: true, childList: true, attributeFilter: ["class", "style", "hidden", "open"] });
  }

  const identity = (field) =>
    \`\${field.localName} \${attribute(field, "name")} \${field.type === "radio" && field.value} \${bu.nameOf(field)}\`;
  const hasFocus = (element) => contains(element, bu.focused() ?? document.activeElement);

  function kindOf(field) {
    const role = bu.roleOf(field);
    if (field.localName === "select") return "select";
    if (/^(checkbox|radio|switch|menuitem(checkbox|radio))$/.test(role)) return "tick";
    if (role === "listbox" || role === "radiogroup") return "list";
    if (role === "spinbutton" && field.localName !== "input" && widgets.segmentsOf(field).length) return "segment";
    if (widgets.isEditorInput(field)) return "code";
    if (role === "slider" && !takesText(field)) return "slider";
    const opens = attribute(field, "aria-haspopup");
    if (!takesText(field)) return role === "combobox" || opens === "listbox" ? "dropdown" : "menu";
    const lists =
      closest(field, "[role=combobox]") ||
      /list|both/.test(attribute(field, "aria-autocomplete")) ||
      opens === "listbox";
    if (lists && !field.list && field.localName === "input" && !/dialog|grid/.test(opens))
      return field.readOnly ? "dropdown" : "combobox";
    return field.isContentEditable ? "rich" : "text";
  }

  function textOf({ field, kind }) {
    if (kind === "tick") return String(bu.isChecked(field));
    if (kind === "select") return bu.valueOf(field, "");
    if (kind === "slider") return attribute(field, "aria-valuenow") ?? "";
    if (kind === "segment") return bu.squeeze(field.textContent);
    if (kind === "code") return "";
    return field.isContentEditable ? field.innerText : field.matches("input, textarea") ? field.value : "";
  }

  const textsOf = (entry) => widgets.textsIn(entry.widget, entry.field, [...entry.popups]);

  /** An autocomplete with no roles turns the browser's own off, and keeps the choice in a hidden input beside it. */
  const lacksHiddenValue = (field) =>
    field.autocomplete === "off" &&
    [field.previousElementSibling, field.nextElementSibling].some((at) => at?.type === "hidden" && !at.value);

  function stateOf(entry) {
    const { field, kind } = entry;
    const state = {
      text: textOf(entry),
      invalid: attribute(field, "aria-invalid") === "true",
      focused: hasFocus(field),
    };
    if (/^(tick|select|slider|code|segment)$/.test(kind)) return state;
    const popups = popupsOf(entry);
    const { options, sure } = optionsOf(entry);
    entry.options = options;
    Object.assign(state, { options: options.map(describeOption), sure, popup: popups.length > 0 });
    state.calendar = isCalendar(popups);
    state.lacksHiddenValue = lacksHiddenValue(field);
    state.expanded = isExpanded(field);
    if (kind === "text" && !entry.popups.size) return state;
    entry.widget = entry.widget?.isConnected ? entry.widget : widgets.widgetOf(field);
    const selected = state.options.filter((option) => option.selected).map((option) => option.label);
    state.shown = kind === "list" ? selected : textsOf(entry).map(([, text]) => text);
    const carriers = descendants(entry.widget).filter(
      (at) => at.localName === "input" && at !== field && !widgets.isRendered(at),
    );
    state.hidden = carriers.map((carrier) => carrier.value);
    return state;
  }

  /** A framework may draw a field anew, as it does to reset it. The new one has the same name. */
  function findAgain(entry) {
    const twins = descendants(document.body).filter(
      (at) => at.localName === entry.field.localName && identity(at) === entry.identity,
    );
    if (twins.length === 1) entry.field = twins[0];
    return twins.length === 1;
  }

  /** Fires a clipboard event, which editors answer with their whole text. The system's clipboard is not involved. */
  function clipboardEvent(field, type, text) {
    const clipboardData = new DataTransfer();
    if (text) clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
    return { handled: !field.dispatchEvent(event), text: clipboardData.getData("text/plain") };
  }

  /** The element that holds one chosen value of several, and nothing else of the widget. */
  function chipOf(entry, element) {
    const others = [entry.field, ...textsOf(entry).map(([other]) => other)].filter((other) => other !== element);
    return ancestry(element).findLast((at) => !others.some((other) => contains(at, other))) ?? element;
  }

  const steps = {
    state: stateOf,

    /** Waits for what was set off since the last wait. A page that did not react is not waited for. */
    async settle(entry, timeouts) {
      const { since } = entry;
      await new Promise((resolve) => bu.setTimeout(resolve, 0));
      if (/combobox|dropdown|menu/.test(entry.kind) || entry.popups.size || !bu.isQuiet(since))
        await bu.settle({ ...timeouts, since });
      // The page's own list of animations lacks those in shadow roots.
      const moving = [...entry.popups]
        .flatMap((popup) => popup.getAnimations())
        .filter((it) => it.playState === "running");
      if (moving.length)
        await Promise.race([Promise.allSettled(moving.map((it) => it.finished)), bu.sleep(ANIMATION_MS)]).then(() =>
          bu.sleep(0),
        );
      entry.since = bu.now();
      return entry.field.isConnected || findAgain(entry) ? stateOf(entry) : null;
    },

    focus({ field }) {
      field.focus();
      return hasFocus(field);
    },

    blur: ({ field }) => (bu.focused() ?? field).blur(),

    /** Presses beside the widget, on something that does not listen for presses itself and so has no effect. */
    pressOutside(entry) {
      const around = ancestry(entry.widget ?? entry.field).slice(1);
      const isInert = (at) => !bu.hasPressHandler(at) && !at.matches(\`\${widgets.DIALOG}, label, a, button\`);
      // A press outside the dialog or the panel that holds the form would close that too.
      const dialog = around.findIndex(
        (at) => at.matches(widgets.DIALOG) || /fixed|absolute/.test(getComputedStyle(at).position),
      );
      const spot = dialog < 0 ? document.body : around.slice(0, dialog).findLast(isInert);
      for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
        spot?.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true, view: window }));
    },

    /** Whether Escape would go to the popup. Otherwise it might close the dialog that holds the form. */
    mayEscape: (entry) => popupsOf(entry).some(hasFocus) || (isExpanded(entry.field) && hasFocus(entry.field)),

    /** While this is on, Enter cannot send the field's form. */
    holdForm(entry, isOn) {
      entry.hold?.abort();
      entry.hold = new AbortController();
      const stop = (event) => {
        if (event.type === "click" && !/^(submit|image)$/.test(event.composedPath()[0].type)) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      };
      for (const type of isOn ? ["click", "submit"] : [])
        addEventListener(type, stop, { capture: true, signal: entry.hold.signal });
    },

    /** 1 if the field starts a range, -1 if it ends one, else 0. */
    rangeSide({ field }) {
      const partner = widgets.partnerOf(field);
      return partner ? (field.compareDocumentPosition(partner) & Node.DOCUMENT_POSITION_FOLLOWING ? 1 : -1) : 0;
    },

    /** How another element belongs to the field: as the other half of its "range", as a "part", or not at all. */
    relation(entry, element) {
      if (element === widgets.partnerOf(entry.field)) return "range";
      const parts = [
        parentOf(widgets.faceOf(entry.field)),
        ...popupsOf(entry),
        ...ownedBy(entry.field),
        ...entry.options,
      ];
      const isIcon = !element.textContent.trim() && contains(entry.widget ?? entry.field, element);
      const isPart = (part, index) =>
        contains(part, element) && (index > 0 || boxOf(part).height < 60) && element.type !== "submit";
      return element === entry.field || isIcon || parts.some(isPart) ? "part" : "";
    },

    paste: ({ field }, text) => clipboardEvent(field, "paste", text).handled,

    copy: ({ field }) =>
      clipboardEvent(field, "copy").text || (field.isContentEditable ? field.innerText : (field.value ?? "")),

    /** The patterns that hint at the format of a date, such as DD.MM.YYYY. */
    formats: ({ field }) =>
      [field.value, attribute(field, "placeholder"), attribute(field, "aria-placeholder"), bu.nameOf(field)].filter(
        Boolean,
      ),

    segments: ({ field }) =>
      widgets.segmentsOf(field).map((at) => ({ text: at.textContent, max: Number(attribute(at, "aria-valuemax")) })),

    focusSegment: ({ field }, index) => widgets.segmentsOf(field)[index].focus(),

    /** Whether a select outside any form is at a first option with no value, such as "Move to…". */
    isAtPrompt: ({ field }) => !field.form && field.selectedIndex === 0 && !field.value,

    calendarTitle: (entry) => titleOf(popupsOf(entry)),

    countArrows: (entry, month) => arrowsIn(popupsOf(entry), month).length,

    /** Scrolls the list of options by most of its height, or to its start. Returns whether it moved. */
    scrollOptions(entry, toStart) {
      const own = ancestry(entry.field);
      const scrolls = (at) => at.scrollHeight > at.clientHeight + 4 && getComputedStyle(at).overflowY !== "visible";
      const list = ancestry(entry.options.at(-1))
        .slice(1)
        .find((at) => (at === entry.field || !own.includes(at)) && scrolls(at));
      if (!list) return false;
      const before = list.scrollTop;
      list.scrollTo({ top: toStart ? 0 : before + list.clientHeight * 0.9, behavior: "instant" });
      bu.scrolledAt = bu.now();
      return list.scrollTop !== before;
    },

    /** The other values of a widget that shows each of several as a chip, like those of the given labels. */
    otherChips(entry, labels) {
      const chips = textsOf(entry).map(([element, text]) => [chipOf(entry, element), text]);
      const [sample] = chips.find(([, text]) => labels.includes(text)) ?? [];
      return chips
        .filter(
          ([chip, text]) =>
            !labels.includes(text) &&
            sample &&
            bu.areAlike(chip, sample) &&
            chip.firstElementChild &&
            parentOf(chip) === parentOf(sample),
        )
        .map(([, text]) => text);
    },

    /** Whether the text has appeared outside the popups, as it does where a picker adds to a list beside it. */
    hasAppeared: (entry, text) =>
      [...entry.changed].some(
        (at) =>
          at.isConnected &&
          !contains(at, entry.field) &&
          isPainted(at) &&
          at.textContent.length < text.length + 80 &&
          at.textContent.includes(text) &&
          !closest(at, widgets.LIST) &&
          !entry.shownBefore.includes(text),
      ),
  };

  const parts = {
    field: ({ field }) => field,
    face: ({ field }) => widgets.faceOf(field),
    day: (entry, day) => daysIn(popupsOf(entry))[day - 1],
    arrow: (entry, month, index) => arrowsIn(popupsOf(entry), month)[index],
    option: (entry, index) => entry.options[index],

    /** The box that filters the options: the field itself, or one that its widget or its popup holds. */
    search(entry) {
      const inside = [entry.field, ...popupsOf(entry)].flatMap((root) => descendants(root));
      const isSearch = (at) =>
        at?.matches("input:is([type=text], [type=search], :not([type])), textarea") &&
        !at.readOnly &&
        widgets.isRendered(at);
      const isOwn = (at) =>
        at &&
        (contains(entry.widget, at) ||
          inside.includes(at) ||
          [...entry.changed].some((root) => contains(root, at) && !contains(root, entry.field)));
      return [entry.field, ...[bu.focused()].filter(isOwn), ...inside.filter(isPainted)].find(isSearch);
    },

    /** The icon that removes a chip. */
    remover(entry, label) {
      const [text] = textsOf(entry).find(([, shown]) => shown === label) ?? [];
      const isIcon = (at) =>
        !contains(at, text) && at.matches("svg, i, a, button, span, [role=button]") && isPainted(at);
      const icons = text ? descendants(chipOf(entry, text)).filter(isIcon) : [];
      return icons.findLast((icon) => !icons.some((outer) => outer !== icon && contains(outer, icon)));
    },
  };

  /** Starts to follow a field. Returns the key for the other calls, the field's kind and its state. */
  bu.beginEntry = (field, chooses) => {
    const key = keys.get(field) ?? \`\${bu.document} \${++last}\`;
    const kind = chooses && kindOf(field) === "text" ? "combobox" : kindOf(field);
    const isInline = hasFocus(field) && !visited.has(field);
    // A popup that is open already is the field's own if the field is in use.
    const isOwn = (layer) => isExpanded(field) || (hasFocus(field) && isCalendar([layer]));
    const layers = layersNear(field).filter((layer) => !isOwn(layer));
    const entry = {
      field,
      kind,
      layers,
      identity: identity(field),
      since: bu.now(),
      changed: new Set(),
      popups: new Set(),
    };
    if (!isInline) visited.add(field);
    keys.set(field, key);
    entries.delete(key);
    entries.set(key, entry);
    if (entries.size > ENTRIES_KEPT) entries.delete(entries.keys().next().value);
    watch(entry);
    const state = stateOf(entry);
    entry.shownBefore = state.shown ?? [];
    return { key, kind, isInline, state };
  };

  function entryFor(key) {
    const entry = entries.get(key);
    return entry && (entry.field.isConnected || findAgain(entry)) ? entry : null;
  }

  /** Both give null once the field has left the page. */
  bu.entryStep = (key, name, ...args) => entryFor(key) && steps[name](entries.get(key), ...args);
  bu.entryPart = (key, name, ...args) => entryFor(key) && parts[name](entries.get(key), ...args);
})();
// Tells whether a field's text means what was typed into it, and how else a number or a date may be spelled.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const ISO_DATE = /^(\\d{4})-(\\d\\d)-(\\d\\d)(?:[T ](\\d\\d?:\\d\\d))?/;
  const NUMBER = /^-?\\d+(\\.\\d+)?$/;

  const essence = (text) => text.toLowerCase().replace(/[^\\p{L}\\p{N}]/gu, "");
  const numbersIn = (text) => (text.match(/\\d+/g) ?? []).map(Number);

  /** The month, from 1 to 12, that the text names in the page's language, the browser's or English. */
  function monthIn(text) {
    const words = text.toLowerCase().match(/[\\p{L}\\p{M}]+/gu) ?? [];
    const languages = [/^[a-z]{2,3}\\b/i.exec(document.documentElement.lang)?.[0], navigator.language, "en"];
    for (const language of languages.filter(Boolean))
      for (const month of ["long", "short"])
        for (let index = 0; index < 12; index++) {
          const word = new Date(2001, index).toLocaleString(language, { month }).toLowerCase().replace(".", "");
          if (words.includes(word)) return { month: index + 1, word };
        }
    return null;
  }

  function isSameDate(held, [, year, month, day]) {
    const found = numbersIn(held);
    const named = monthIn(held);
    if (named) return named.month === +month && found.includes(+day) && found.includes(+year);
    const orders = [[year, month, day], [day, month, year], ...(held.includes(".") ? [] : [[month, day, year]])];
    return orders.some((order) => order.every((part, at) => [+part, part % 100].includes(found[at])));
  }

  /** A field may reformat a value, but not change it. */
  function means(held, asked) {
    if (bu.squeeze(held) === bu.squeeze(asked)) return true;
    if (!asked) return !/[1-9]/.test(held) && (held.includes("_") || !/\\p{L}/u.test(held));
    if (ISO_DATE.test(asked)) return isSameDate(held, ISO_DATE.exec(asked));
    if (!NUMBER.test(asked)) return !!essence(asked) && essence(held).endsWith(essence(asked));
    const readings = [held.replace(/[^\\d.-]/g, ""), held.replace(/[^\\d,-]/g, "").replace(",", ".")];
    const isPhoneNumber = /^\\d{6,}$/.test(asked) && /[(+]|\\d-/.test(held) && essence(held).endsWith(asked);
    return isPhoneNumber || readings.some((reading) => reading && Number(reading) === Number(asked));
  }

  /** Spells the date as a pattern such as TT.MM.JJJJ, or another date, shows it. */
  function spelledLike(hint, [, year, month, day, time]) {
    const [, first, mark, second, third] = /(\\p{L}{1,4}|\\d{1,4})([./-])(\\p{L}{1,2}|\\d\\d?)\\2(\\p{L}{1,4}|\\d{1,4})/u.exec(hint) ?? [];
    if (!first) return [];
    const isDayFirst = mark === "." || /^[mм]/i.test(second) || first > 12;
    const isMonthFirst = /^[mм]/i.test(first) || second > 12;
    const order = first.length === 4 ? [year, month, day] : isMonthFirst ? [month, day, year] : [day, month, year];
    const isClear = first.length === 4 || (third.length === 4 && (isDayFirst || isMonthFirst));
    return isClear ? [order.join(mark) + (time ? \` \${time}\` : "")] : [];
  }

  /** The texts to try in turn. \`hints\` are the field's earlier value, its placeholder and its label. */
  function spellings(asked, hints) {
    const date = ISO_DATE.exec(asked);
    if (date) return [...new Set([...hints.flatMap((hint) => spelledLike(hint, date)).slice(0, 1), asked])];
    const [whole, fraction] = NUMBER.test(asked) ? asked.split(".") : [];
    // The field may want the other decimal mark, or fill its cents from the right.
    const others = fraction ? [\`\${whole},\${fraction}\`, ...[".", ","].map((mark) => whole + mark + fraction.padEnd(2, "0"))] : [];
    return [...new Set([asked, ...others])];
  }

  /** The month that a calendar's title shows, counted from the year 0. */
  function monthOfTitle(title) {
    const year = /\\d{4}/.exec(title)?.[0];
    const number = numbersIn(title).find((found) => found >= 1 && found <= 12);
    const named = number ? { month: number, word: "" } : monthIn(title);
    return year && named ? { count: year * 12 + named.month, word: named.word } : null;
  }

  bu.values = { dateOf: (text) => ISO_DATE.exec(text)?.slice(1, 4), means, monthOfTitle, spellings };
})();
// Sets a field of any kind for a generated \`fill\`. It yields the clicks and keys for Playwright to make, so that
// TypeScript and Python share it. What it knows of widgets is in the scripts of brow-use's own tools.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
  const { contains, faceOf, isPainted, topmostAt } = bu.widgets;
  const { dateOf, means, monthOfTitle, spellings } = bu.values;
  const WAIT = { limit: 5000, timerMs: 800, requestMs: 5000, endless: [] };
  const LATE_MS = 5000;
  const LONGEST_TYPED = 80;
  const MOST_TURNS = 1000;
  bu.signs = () => ({});

  const click = (target) => ({ verb: "click", target });
  const press = (text) => ({ verb: "press", text });
  const fill = (target, text) => ({ verb: "fill", target, text });
  const folded = (text) => bu.squeeze(text).toLowerCase();
  const listed = (texts) => [...new Set(texts)].slice(0, 15).map((text) => \`"\${text}"\`).join(", ") || "nothing";
  const valuesOf = (state) => [state.text, ...(state.shown ?? [])].filter(Boolean);
  const shows = (texts, label) => texts.some((text) => \`, \${folded(text)}, \`.includes(\`, \${folded(label)}, \`));

  function indexOf(label, labels) {
    return labels.includes(label) ? labels.indexOf(label) : labels.map(folded).indexOf(folded(label));
  }

  class Field {
    constructor(element, chooses) {
      const { key, kind, state } = bu.beginEntry(element, chooses);
      Object.assign(this, { element, key, kind, state, before: state, name: bu.nameOf(element) || "The field" });
    }

    step = (name, ...args) => bu.entryStep(this.key, name, ...args);
    part = (name, ...args) => bu.entryPart(this.key, name, ...args);
    labels = () => (this.state.options ?? []).map((option) => option.label);
    refusal = (asked) => new Error(\`\${this.name} did not take \${listed(asked)}: it shows \${listed(valuesOf(this.state))}.\`);

    async look() {
      this.state = (await this.step("settle", WAIT)) ?? { ...this.state, isGone: true, popup: false, expanded: false };
    }

    /** Waits for what a widget shows late, such as a list that fades in. */
    async until(holds, ms = LATE_MS) {
      for (const end = performance.now() + ms; !holds() && !this.state.isGone && performance.now() < end; await this.look())
        await bu.sleep(20);
      return holds();
    }

    /** A value counts once the focus has left the field and its popup has closed. */
    async *leave() {
      if (this.state.popup && !this.state.focused && this.step("mayEscape")) yield press("Escape");
      this.step("blur");
      await this.look();
      if (this.state.popup || this.state.expanded) {
        this.step("pressOutside");
        await this.look();
      }
      if (this.state.popup && this.state.expanded && this.step("focus") && this.step("mayEscape")) {
        yield press("Escape");
        this.step("blur");
        await this.look();
      }
    }

    async *open() {
      const { popup, expanded, options, sure } = this.state;
      if (this.kind === "list" || popup || expanded || (options?.length && sure)) return;
      // A widget may draw its chosen values over its face. A click at its end opens it.
      const face = this.part("face");
      face.scrollIntoView({ block: "nearest", behavior: "instant" });
      const { x, y, width, height } = face.getBoundingClientRect();
      const cover = topmostAt(x + width / 2, y + height / 2);
      const isOwn = cover && !contains(face, cover) && contains(bu.parentOf(face), cover);
      yield { ...click(face), ...(isOwn && { position: { x: width - 2, y: height / 2 } }) };
      await this.look();
      // A list that is searched may have no options before that.
      await this.until(() => this.labels().length || this.state.calendar, this.part("search") ? 300 : LATE_MS);
    }

    /** Looks among the options that are drawn, then those that a search finds, then through the whole list. */
    async *find(label) {
      const search = this.part("search");
      const seen = this.labels();
      for (const query of search ? new Set([label, label.split(" ")[0], ""]) : [""]) {
        if (indexOf(label, this.labels()) >= 0) return;
        if (search) {
          search.focus();
          // Backspace in an empty box would remove the last chosen value.
          if (search.value) yield* [press("ControlOrMeta+a"), ...(query ? [] : [press("Backspace")])];
          yield { verb: "type", text: query };
          await this.look();
          await this.until(() => this.labels().length, 1000);
        }
        for (let turn = 0; turn < MOST_TURNS && this.labels().length && indexOf(label, this.labels()) < 0; turn++) {
          seen.push(...this.labels());
          if (!this.step("scrollOptions", turn === 0) && turn) break;
          await this.look();
        }
      }
      if (await this.until(() => indexOf(label, this.labels()) >= 0, 1000)) return;
      yield* this.leave();
      throw new Error(\`\${this.name} has no option "\${label}". It has: \${listed(seen)}.\`);
    }

    async *pressOption(label) {
      this.part("option", indexOf(label, this.labels())).scrollIntoView({ block: "nearest" });
      await this.look(); // A virtual list draws its rows anew when it is scrolled.
      if (!(await this.until(() => indexOf(label, this.labels()) >= 0))) throw this.refusal([label]);
      yield click(this.part("option", indexOf(label, this.labels())));
      await this.look();
    }

    /** Makes these the only choices of a scripted list. */
    async *choose(labels) {
      const optionFor = (label) => this.state.options[indexOf(label, this.labels())];
      for (const label of labels) {
        const wasShown = this.kind !== "menu" && shows(this.state.shown ?? [], label);
        yield* this.open();
        // A click would take the value out of a multiple select.
        if (wasShown && (optionFor(label)?.selected ?? true)) continue;
        yield* this.find(label);
        if (optionFor(label).disabled) throw new Error(\`The option "\${label}" of \${this.name} is disabled.\`);
        const mayTurnOff = wasShown || (optionFor(label).selected && optionFor(label).multiple);
        yield* this.pressOption(label);
        if (this.state.isGone) return;
        if (!mayTurnOff || shows(valuesOf(this.state), label)) continue;
        yield* this.open();
        if (optionFor(label)?.selected === false) yield* this.pressOption(label);
      }
      yield* this.removeOthers(labels);
      const now = valuesOf(this.state);
      const isMissing = (label) => !shows(now, label) && !this.step("hasAppeared", label);
      // A field may show a code or a count in the place of what was chosen.
      const hasNews = now.some((text) => !valuesOf(this.before).includes(text) && indexOf(text, labels) < 0);
      if (this.kind !== "menu" && !hasNews && labels.some(isMissing)) throw this.refusal(labels);
    }

    async *removeOthers(labels) {
      if (!labels.length) yield* this.open();
      const isOther = ({ label, selected, multiple }) =>
        selected && (multiple || labels.length !== 1) && indexOf(label, labels) < 0 && shows(valuesOf(this.state), label);
      for (const { label } of this.state.options.filter(isOther)) {
        yield* this.open();
        yield* this.pressOption(label);
      }
      for (let was; !labels.length && this.part("search") && \`\${this.state.shown}\` !== was; await this.look()) {
        was = \`\${this.state.shown}\`;
        this.part("search").focus();
        yield press("Backspace");
      }
      yield* this.leave();
      for (const label of (this.step("otherChips", labels) ?? []).filter((text) => this.before.shown.includes(text))) {
        if (this.part("remover", label)) yield click(this.part("remover", label));
        await this.look();
        yield* this.leave();
        if (this.state.shown.includes(label)) throw this.refusal(labels);
      }
    }

    /** The month that the open calendar shows, and by how many months the date lies after it. */
    monthsTo([year, month]) {
      const shown = monthOfTitle(this.step("calendarTitle") ?? "");
      return shown && { word: shown.word, distance: year * 12 + Number(month) - shown.count };
    }

    async *pickDate(asked) {
      yield* this.open();
      for (let last = Infinity, shown; (shown = this.monthsTo(dateOf(asked))); await this.look()) {
        const { distance, word } = shown;
        const arrows = this.step("countArrows", word);
        if (!distance) yield click(this.part("day", Number(dateOf(asked)[2])));
        if (!distance || arrows < 2 || Math.abs(distance) >= last) break;
        last = Math.abs(distance);
        // Of four arrows, the outer two turn by a year.
        const ofFour = distance > 0 ? (last < 12 ? 2 : 3) : last < 12 ? 1 : 0;
        yield click(this.part("arrow", word, arrows === 4 ? ofFour : arrows - (distance > 0 ? 1 : 2)));
      }
      await this.look();
      yield* this.leave();
      if (!valuesOf(this.state).some((value) => means(value, asked))) throw this.refusal([asked]);
    }

    /** Real keys reach masks and autocompletes. */
    async *write(text) {
      const field = this.part("field");
      const isTyped = /^(text|search|tel|textarea)$/.test(field.type) && text.length <= LONGEST_TYPED && !/\\n/.test(text);
      if (field.value || !isTyped) yield fill(field, isTyped ? "" : text);
      this.step("focus");
      if (isTyped) yield { verb: "type", text };
      await this.look();
    }

    async *enterLine(asked) {
      if (this.kind === "combobox" && !asked && !this.before.text) return yield* this.choose([]);
      this.step("focus"); // A mask may show its pattern only then.
      let hasCalendar = false;
      for (const text of this.element.type === "text" ? spellings(asked, this.step("formats")) : [asked]) {
        yield* this.write(text);
        const typed = this.state;
        const offer = typed.sure && !typed.calendar && typed.options[indexOf(asked, this.labels())];
        if (offer && !offer.link) return yield* this.choose([asked]);
        hasCalendar ||= typed.calendar && !!dateOf(asked);
        // A range is committed with its second half.
        if (typed.calendar && this.step("rangeSide") > 0) return yield press("Tab");
        const isMisread = hasCalendar && this.monthsTo(dateOf(asked))?.distance && !this.step("rangeSide");
        yield* this.leave();
        if (typed.calendar && !means(this.state.text, asked) && this.state.text === this.before.text) {
          // A picker with an OK button drops the text when it is left, and takes Enter for that button.
          yield* this.write(text);
          this.step("holdForm", true);
          yield press("Enter");
          await this.look();
          this.step("holdForm", false);
          yield* this.leave();
        }
        if (this.state.isGone || (means(this.state.text, asked) && !isMisread)) return;
        if (!typed.calendar && (this.kind === "combobox" || typed.sure)) return yield* this.choose([asked]);
        if (!this.state.text && this.step("hasAppeared", asked)) return; // A box for tags has made it one.
      }
      if (!hasCalendar) throw this.refusal([asked]);
      yield* this.pickDate(asked);
    }

    /** Pasting keeps a code editor from indenting and from closing brackets. */
    async *enterInEditor(asked) {
      this.step("focus");
      yield press("ControlOrMeta+a");
      if (!asked) yield press("Delete");
      else if (this.kind !== "code" || !this.step("paste", asked)) yield { verb: "insert", text: asked };
      await this.look();
      yield press("ControlOrMeta+a");
      this.state.text = this.kind === "code" ? this.step("copy") : this.state.text;
      if (bu.squeeze(this.state.text) !== bu.squeeze(asked)) throw this.refusal([asked]);
      yield press("ArrowRight");
      yield* this.leave();
    }

    async *enterSegments(asked) {
      const maximums = this.step("segments").map(({ max }) => max);
      const isPart = [(max) => max >= 2000, (max) => max === 12, (max) => max >= 28 && max <= 31];
      for (const [index, text] of (dateOf(asked) ?? [asked]).entries()) {
        if (dateOf(asked)) this.step("focusSegment", maximums.findIndex(isPart[index]));
        else this.step("focus");
        yield { verb: "type", text };
      }
      yield* this.leave();
    }

    async *slide(asked) {
      this.step("focus");
      for (const seen = new Set(); Number(this.state.text) !== Number(asked); await this.look()) {
        if (seen.has(this.state.text)) throw this.refusal([asked]);
        seen.add(this.state.text);
        yield press(Number(this.state.text) < Number(asked) ? "ArrowRight" : "ArrowLeft");
      }
    }
  }

  /** \`value\` is a state for one box, or the labels of those to tick among several. */
  async function* tick(boxes, value) {
    const names = boxes.map(bu.nameOf);
    const wanted = typeof value === "boolean" ? (value ? [0] : []) : [value].flat().map((label) => indexOf(label, names));
    if (wanted.includes(-1)) throw new Error(\`There is no choice "\${[value].flat()[wanted.indexOf(-1)]}". There are: \${listed(names)}.\`);
    for (const [index, box] of boxes.entries()) {
      const isWanted = wanted.includes(index);
      if (bu.isChecked(box) === isWanted || (!isWanted && bu.roleOf(box) === "radio")) continue;
      box.scrollIntoView({ block: "center", behavior: "instant" });
      const { x, y, width, height } = box.getBoundingClientRect();
      const isReachable = contains(box, topmostAt(x + width / 2, y + height / 2));
      const field = new Field(box);
      yield click(isReachable ? box : ([...(box.labels ?? [])].find(isPainted) ?? faceOf(box)));
      await field.look();
      if (!field.state.isGone && field.state.text !== String(isWanted)) throw field.refusal([String(isWanted)]);
    }
  }

  async function* setField(elements, value) {
    if (/checkbox|radio$|switch/.test(bu.roleOf(elements[0]))) return yield* tick(elements, value);
    if (elements.length > 1) throw new Error(\`The locator finds \${elements.length} fields, and not one.\`);
    const texts = [value].flat().map(String);
    const element = bu.fieldFor(elements[0]);
    const select = [elements[0], element].find((found) => found.localName === "select");
    if (select) {
      const labels = [...select.options].map((option) => bu.squeeze(option.label));
      const values = [...select.options].map((option) => option.value);
      const indexes = texts.map((text) => (indexOf(text, labels) < 0 ? values.indexOf(text) : indexOf(text, labels)));
      if (!indexes.includes(-1)) return yield { verb: "select", target: select, indexes };
      // The widget that replaces a select may load options that it lacks.
      if (element === select) throw new Error(\`\${bu.nameOf(select)} has no option "\${texts[indexes.indexOf(-1)]}". It has: \${listed(labels)}.\`);
    }
    if (bu.isDisabled(element)) throw new Error(\`\${bu.nameOf(element) || "The field"} is disabled.\`);
    const field = new Field(element, Array.isArray(value));
    if (field.kind === "slider") return yield* field.slide(texts[0]);
    if (field.kind === "segment") return yield* field.enterSegments(texts[0]);
    if (/rich|code/.test(field.kind) && !Array.isArray(value)) return yield* field.enterInEditor(texts[0]);
    const isTyped = /text|combobox/.test(field.kind) && !element.readOnly && !Array.isArray(value);
    if (isTyped) return yield* field.enterLine(texts[0]);
    if (element.readOnly && field.kind === "text" && !dateOf(texts[0])) throw new Error(\`\${field.name} is read-only.\`);
    yield* field.open();
    yield* field.state.calendar && dateOf(texts[0]) ? field.pickDate(texts[0]) : field.choose(texts.filter(Boolean));
  }

  /** Each \`next()\` gives a step for Playwright, or null at the end. \`target\` is then the element of that step. */
  bu.setField = (elements, value) => {
    const steps = setField(elements, value);
    const run = {
      async next() {
        const { target, ...step } = (await steps.next()).value ?? {};
        run.target = target;
        return step.verb ? step : null;
      },
    };
    return run;
  };
})();
// Lets a generated \`search\` wait for its results, by the tools' own account of what a page is still doing.
(() => {
  const bu = globalThis[Symbol.for("brow-use.fields")];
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
`;
