// Readies a page for the screenshot of a run: no toast, and no animation caught half-way.
//
// Neither changes any markup or fires an event, whereas finishing an animation would run the page's handlers early.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const ENDS_SOON_MS = 2500;
  const BESIDE_MESSAGE = 80;
  const FURNITURE = "nav, header, main, form, table, h1, input, select, textarea, [role=navigation], [role=menu], [role=listbox]";
  const MODAL = "dialog:modal, [role=dialog], [aria-modal=true], [role=tooltip]";
  let undo = [];

  const isFixed = (element) => getComputedStyle(element).position === "fixed";
  const lengthOf = (element) => bu.squeeze(element.innerText ?? "").length;

  function layerOf(message) {
    for (let element = message; element && element !== document.body; element = bu.parentOf(element)) {
      if (isFixed(element)) return element;
    }
    return [...message.children].find(isFixed);
  }

  /** A toast floats at an edge of the window, in a layer that holds little else. */
  function isToast(layer, messages) {
    if (layer.closest(MODAL) || layer.matches(FURNITURE) || layer.querySelector(`${FURNITURE}, ${MODAL}`)) return false;
    const said = messages.reduce((sum, { element }) => sum + lengthOf(element), 0);
    if (lengthOf(layer) > said + BESIDE_MESSAGE * messages.length) return false;
    return messages.every(({ element }) => {
      const { top, bottom, width } = (element.contains(layer) ? layer : element).getBoundingClientRect();
      return width < innerWidth * 0.9 && (bottom < innerHeight * 0.45 || top > innerHeight * 0.55);
    });
  }

  /** Draws an animation at its end, while its clock runs on. */
  function showEnd(effect) {
    const { easing, direction, iterations } = effect.getTiming();
    const isBackwards = direction.endsWith("reverse") !== (direction.startsWith("alternate") && iterations % 2 === 0);
    effect.updateTiming({ easing: isBackwards ? "linear(0, 0)" : "linear(1, 1)" });
    undo.push(() => effect.updateTiming({ easing }));
  }

  function hide(element) {
    const animation = element.animate({ filter: ["opacity(0)", "opacity(0)"] }, { fill: "both" });
    undo.push(() => animation.cancel());
  }

  /** Hides the toasts that say one of the texts, or all for null. Returns whether `bu.unstage` has anything to undo. */
  bu.stage = (texts) => {
    bu.unstage();
    const messages = bu.messages();
    const hidden = [];
    for (const [layer, held] of Map.groupBy(messages, ({ element }) => layerOf(element))) {
      const stale = held.filter(({ text }) => !texts || texts.includes(text));
      if (!layer || !stale.length || !isToast(layer, held)) continue;
      const kept = held.filter((message) => !stale.includes(message));
      for (let { element } of stale) {
        // The toast's frame goes with its text.
        const isAlone = (parent) => layer.contains(parent) && !kept.some((other) => parent.contains(other.element));
        while (isAlone(element.parentElement)) element = element.parentElement;
        hidden.push(element);
      }
    }
    for (const { effect, playState, currentTime } of document.getAnimations()) {
      if (playState !== "running" || !(effect?.getComputedTiming().endTime - currentTime <= ENDS_SOON_MS)) continue;
      const isLeaving = Number(effect.getKeyframes().at(-1)?.opacity) === 0;
      if (!(isLeaving && texts && messages.some(({ element }) => effect.target?.contains(element)))) showEnd(effect);
    }
    for (const element of hidden) hide(element);
    return undo.length > 0;
  };

  bu.unstage = () => {
    for (const step of undo) step();
    undo = [];
  };
  bu.onUninstall(bu.unstage);
})();
