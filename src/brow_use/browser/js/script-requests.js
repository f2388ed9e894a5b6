// Tells what a caller's script sends, at once or from a timer, from what the page sends by itself.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  /** When each script began and ended. */
  const spells = [];
  /** For each beacon, whether a script sent it. No task stands for one. */
  const beacons = new Map();
  const ownSockets = new WeakSet();
  const report = console.debug.bind(console, "brow-use:held");

  const isScripts = (origin) => spells.some(({ began, ended }) => began <= origin && origin <= (ended ?? Infinity));
  const isRunning = () => spells.length > 0 && !spells.at(-1).ended;

  function watch() {
    bu.wrap(Navigator.prototype, "sendBeacon", (original, self, args) => {
      beacons.set(`POST ${URL.parse(args[0], document.baseURI)?.href.split("#")[0]}`, isScripts(bu.origin()));
      return original.apply(self, args);
    });
    // No guard sees a socket's messages. The page may still answer its server's heartbeat.
    bu.wrap(WebSocket.prototype, "send", (original, self, args) => {
      const isAnswer = globalThis.event?.type === "message" && globalThis.event.target === self;
      return ownSockets.has(self) || (isScripts(bu.origin()) && !isAnswer) ? report(self.url) : original.apply(self, args);
    });
    const original = WebSocket;
    globalThis.WebSocket = new Proxy(original, {
      construct(...call) {
        const socket = Reflect.construct(...call);
        if (isScripts(bu.origin())) ownSockets.add(socket);
        return socket;
      },
    });
    bu.onUninstall(() => (globalThis.WebSocket = original));
    // A script that opened a dialog could not be ended.
    for (const type of ["pointerdown", "keydown"]) bu.listen(globalThis, type, (event) => event.isTrusted && bu.endScript());
  }

  bu.beginScript = () => {
    if (!spells.length) watch();
    if (!isRunning()) spells.push({ began: bu.now() });
  };

  bu.endScript = () => {
    if (isRunning()) spells.at(-1).ended = bu.now();
  };

  /** Whether a script sent this unanswered request. Null if this frame cannot tell. */
  bu.isFromScript = (request) => {
    const origins = bu.originsOf(request);
    if (!origins.length) return beacons.get(request) ?? null;
    // A script does not outlive its page, but it may have made this frame.
    if (!spells.length) return globalThis === globalThis.top ? false : null;
    return isRunning() || origins.some(isScripts);
  };
})();
