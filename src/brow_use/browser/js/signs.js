// What an action asked of the browser itself, which tells of it late or never: a new page or tab, a download,
// a file chooser, a form that is held back, a press that landed elsewhere.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const AIM_MS = 10000;
  const at = { leaving: 0, opened: 0, download: 0, chooser: 0 };
  const complaints = new WeakMap();
  let aim = null;
  let miss = null;
  let swallowing = false;

  const isWeb = (address) => /^https?:/.test(address);
  const isFramed = (name) => [...document.getElementsByName(name)].some((element) => element.matches("iframe, frame"));

  function noteTarget(target) {
    if (/^(|_self|_top|_parent)$/.test(target)) return;
    at[isFramed(target) ? "leaving" : "opened"] = bu.now();
  }

  bu.wrap(globalThis, "open", (original, self, args) => {
    noteTarget(args[1] || "_blank");
    return original.apply(self, args);
  });
  // A script's `submit()` fires no event. A form's fields may shadow its methods, hence the prototype's.
  bu.wrap(HTMLFormElement.prototype, "submit", (original, form) => {
    noteTarget(Element.prototype.getAttribute.call(form, "target") ?? "");
    return original.call(form);
  });

  for (const [type, selector] of [
    ["click", "a[href], input[type=file]"],
    ["submit", "form"],
  ]) {
    bu.listen(globalThis, type, (event) => {
      const element = event.composedPath().find((node) => node.matches?.(selector));
      if (!element) return;
      bu.setTimeout(() => {
        if (event.defaultPrevented) return;
        const target = bu.attribute(element, "target") ?? "";
        if (element.localName === "input") at.chooser = bu.now();
        else if (event.ctrlKey || event.metaKey || target === "_blank") at.opened = bu.now();
        else if (isFramed(target)) at.leaving = bu.now();
      }, 0);
    });
  }

  bu.listen(globalThis.navigation, "navigate", ({ downloadRequest, destination }) => {
    if (typeof downloadRequest === "string") at.download = bu.now();
    else if (!destination.sameDocument && isWeb(destination.url)) at.leaving = bu.now();
  });
  bu.listen(globalThis.navigation, "navigatesuccess", () => {
    // The first load of the page ends with this event too, perhaps after a script has sent the page on.
    if (navigation.transition) at.leaving = 0;
  });

  bu.listen(globalThis, "invalid", (event) => complaints.set(event.target, bu.now()));

  /** The next press is meant for this element. Playwright swallows one that misses, and may still report success. */
  bu.aim = (element, bare) => {
    aim = element && { element: new WeakRef(element), at: bu.now(), bare };
    swallowing = false;
  };
  bu.listen(globalThis, "pointerdown", (event) => {
    if (!event.isTrusted || !aim) return;
    const element = bu.now() - aim.at < AIM_MS && aim.element.deref();
    const path = event.composedPath();
    if (element && !path.includes(element)) {
      miss = { at: bu.now(), cover: bu.describeCover(path[0], element) };
      swallowing = aim.bare;
    }
    aim = null;
  });

  // A bare press of the mouse has no such net of Playwright's, so one that misses is swallowed here.
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const swallow = (event) => {
      if (!swallowing || !event.isTrusted) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    bu.listen(globalThis, type, swallow, false);
  }

  bu.signs = (since) => {
    swallowing = false;
    const isNew = (time) => time > 0 && time >= since;
    // The browser points at the first field that it objects to.
    const field = bu.focused();
    const objects = field && isNew(complaints.get(field)) && field.validationMessage;
    return {
      leavingAt: isNew(at.leaving) ? at.leaving : 0,
      opened: isNew(at.opened),
      download: isNew(at.download),
      chooser: isNew(at.chooser),
      objection: objects ? { ...bu.describe(field), value: field.validationMessage } : null,
      missed: isNew(miss?.at) ? miss.cover : null,
    };
  };
})();
