// For the tabs that a read-only run opens in the user's own Chrome. It stands alone: the other scripts may come later.
(() => {
  const key = Symbol.for("brow-use.shelter");
  if (globalThis[key]) return;
  Object.defineProperty(globalThis, key, { value: true });

  // Chrome shows the guard no request that is made through these.
  delete globalThis.fetchLater;
  delete globalThis.SharedWorker;
  // A service worker serves the user's tabs too, so the guard cannot block what it sends. It gets no orders from here.
  if (globalThis.ServiceWorker) {
    ServiceWorker.prototype.postMessage = () => {};
    for (const name of ["sync", "periodicSync", "backgroundFetch"]) delete ServiceWorkerRegistration.prototype[name];
    ServiceWorkerContainer.prototype.register = function () {
      return this.ready;
    };
  }
})();
