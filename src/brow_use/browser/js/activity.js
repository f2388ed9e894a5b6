// Knows what the page is still doing, and what set it off.
//
// Each timer and request is a task that inherits the start time of the task in whose callback it began. So a poll
// that began before an action stays older than the action for ever, and nobody waits for it.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const QUIET_MS = 12;
  const BUSY_TIMER_MS = 3000;
  const SOCKET_REPLY_MS = 500;
  const ANIMATION_MS = 700;
  const FRAME_MS = 50;
  const MOST_STALLS = 3;
  // "POST /subscribe" and "/poll/7" are ordinary requests, whose answers matter.
  const LONG_POLL =
    /long-?poll|\bcomet|transport=polling|[?&](wait|watch)=|^GET .*(\/(poll|sse)\/?(\?|$)|[?&]timeout=)/i;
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
    timers.set(`clearTimeout${id}`, task);
    return id;
  });

  function beginRequest(method, address, body) {
    const url = URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI).href : String(address);
    const request = `${String(method).toUpperCase()} ${url}`;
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

  /** The requests that nothing after the time `since` has set off. With no time, those that the page polls. */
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

  // An app that keeps its data in the browser draws it once the disk has answered.
  for (const [owner, method, ends] of [
    ["IDBFactory", "open", ["success", "error", "blocked"]],
    ["IDBDatabase", "transaction", ["complete", "abort"]],
  ]) {
    bu.wrap(globalThis[owner]?.prototype ?? {}, method, (original, self, args) => {
      const work = original.apply(self, args);
      const task = begin({ storage: true }, method);
      for (const type of ends) work.addEventListener(type, () => end(task));
      return work;
    });
  }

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
    if (!text || /^\W*(loading|saving|searching|please wait)\b.{0,30}$/im.test(text)) return true;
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
   * Resolves when all that began at `since` or later has ended, or after `limit` ms.
   * Timers count up to `timerMs`, and requests up to `requestMs`; a page that looks busy gets longer for both.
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
      if (task.storage) return now - start < BUSY_TIMER_MS;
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
        timers: working && ours.some((task) => !task.request && !task.storage && holds(task, now)),
        ...bu.signs(since),
      };
    }
  };
})();
