// Carries a login that is kept in sessionStorage to other tabs, to a profile and into a storage state. None of these
// hold sessionStorage, so a copy goes into localStorage, from which each tab takes it once.
(() => {
  const KEY = "brow-use.sessionStorage";
  let shared;
  let perTab;
  try {
    [shared, perTab] = [localStorage, sessionStorage];
  } catch {
    return; // A sandboxed frame or a blank page has neither.
  }
  const { getItem, setItem, removeItem, clear } = Storage.prototype;
  const saved = getItem.call(shared, KEY);

  if (saved && getItem.call(perTab, KEY) !== saved) {
    for (const [name, value] of Object.entries(JSON.parse(saved))) setItem.call(perTab, name, value);
    setItem.call(perTab, KEY, saved);
  }
  // An app that drops its login must not get it back with the next page.
  Storage.prototype.clear = function () {
    const taken = this === perTab && getItem.call(perTab, KEY);
    clear.call(this);
    if (taken) setItem.call(perTab, KEY, taken);
  };

  function keep() {
    const entries = Object.entries(perTab).filter(([name]) => !name.startsWith("brow-use."));
    const copy = JSON.stringify(Object.fromEntries(entries));
    for (const storage of [shared, perTab]) (entries.length ? setItem : removeItem).call(storage, KEY, copy);
  }
  Object.defineProperty(globalThis, Symbol.for("brow-use.session-storage"), { value: { keep } });
})();
