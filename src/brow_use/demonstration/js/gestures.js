// Turns a person's input into gestures. It only listens: no event is held back or changed.
//
// A gesture is told as it begins, since its page may be gone a moment later, and again whenever more is known of it.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { recording } = bu;
  const { ancestry, boxOf, contains, isEditorInput, takesText } = bu.widgets;
  const TYPING_PAUSE_MS = 400;
  const LOOKS_AGAIN_MS = [0, 100, 300, 800];
  const DRAG_PIXELS = 12;
  const LARGEST_UPLOAD = 30 * 2 ** 20;
  const TICKED = /^(checkbox|radio|switch)$/;
  const NO_TEXT = /^(checkbox|radio|button|submit|reset|image|file)$/;
  const MODIFIERS = { altKey: "Alt", ctrlKey: "Control", metaKey: "Meta", shiftKey: "Shift" };
  const SILENT_KEYS = /^(Alt|AltGraph|Control|Meta|Shift|CapsLock|Tab|Dead|Process|Unidentified|Page\w+|F\d+)$/;

  const spots = new WeakMap();
  const initial = new WeakMap();
  let count = 0;
  let last = null;
  /** Gives what the last gesture has turned out to be, if anything. */
  let review = null;
  let press = null;
  let afterEnter = null;
  let keyAt = 0;

  const on = (type, listener) =>
    recording.listen(globalThis, type, (event) => {
      const [element] = event.composedPath();
      if (event.isTrusted && element instanceof Element) listener(event, element === document.documentElement ? document.body : element);
    });
  const isText = (element) => takesText(element) && !NO_TEXT.test(element.type);
  const modifiersOf = (event) => Object.keys(MODIFIERS).flatMap((name) => (event[name] ? [MODIFIERS[name]] : []));
  const editorOf = (element) => (element.isContentEditable && ancestry(element).find(bu.isEditor)) || element;

  function spotOf(element) {
    if (!spots.has(element)) spots.set(element, String(++count));
    return element.type === "radio" && element.name ? `radio ${element.name}` : spots.get(element);
  }

  /** How the recorder finds the element: by its number in the last reading, or else by a description. */
  recording.aimAt = (element) => {
    const spot = spotOf(element);
    const known = recording.kept?.nodes.get(element);
    if (known?.acts) return { spot, target: known.localId, node: null };
    const node = bu.describe(element);
    return { spot, target: 0, node: { ...node, facts: bu.factFinder([])(element, node, false) } };
  };

  function send(gesture, more) {
    const told = bu.json(gesture);
    if (bu.json(Object.assign(gesture, more)) !== told || !more) recording.tell("gesture", { gesture, at: bu.now() });
  }

  recording.flush = () => {
    const found = review?.(true);
    if (found) send(last.gesture, found);
  };

  function reviewSoon(delays) {
    const { gesture } = last;
    for (const ms of delays) bu.setTimeout(() => last.gesture === gesture && send(gesture, review?.(false) ?? {}), ms);
    recording.askSoon();
  }

  function begin(kind, element, more, pressed = element) {
    recording.flush();
    const gesture = { serial: ++count, at: bu.now(), kind, ...(element && recording.aimAt(element)), ...more };
    const previous = last?.gesture;
    gesture.background = bu.backgroundRequests(previous?.at ?? 0);
    last = { gesture, element };
    recording.field = null;
    recording.noteGesture();
    review = element && recording.followChoice(gesture, pressed, previous);
    send(gesture);
    return gesture;
  }

  function controlAt(element) {
    recording.flush();
    recording.catchUp(element);
    return recording.controlIn(recording.kept, element);
  }

  function beginClick(element, control, more) {
    const box = control?.localName === "label" ? control.control : control;
    const was = box && TICKED.test(bu.roleOf(box)) ? String(bu.isChecked(box)) : null;
    const field = control && !bu.isControlRole(bu.roleOf(control)) && bu.fieldFor(element);
    const inEditor = field && isEditorInput(field) && { isIdle: true, spot: spotOf(field) };
    const gesture = begin("click", control ?? element, { isIdle: !control || isText(control), ...inEditor, ...more }, element);
    if (!was || gesture.value || review) return gesture;
    review = () => {
      const value = String(bu.isChecked(box));
      return value !== was && { kind: "check", value, was: bu.roleOf(box) === "radio" ? null : was };
    };
    return gesture;
  }

  on("pointerdown", (event, element) => {
    afterEnter?.();
    press = afterEnter = null;
    const isOnScrollbar = event.offsetX > element.clientWidth && element.scrollHeight > element.clientHeight && element.clientWidth;
    if (event.button > 2 || isOnScrollbar || event.clientX >= document.documentElement.clientWidth) return;
    const around = controlAt(element);
    // One listener may serve a whole grid of choices.
    const isCell = around && !bu.isControlRole(bu.roleOf(around)) && element.parentElement === around && around.childElementCount > 4 && !around.matches("tr, [role=row]");
    const control = isCell ? element : around;
    if (control?.localName === "select" || element.closest("select")) return; // Its change tells all.
    for (const { opener, sight } of control ? recording.hoversFor(control, last?.element) : []) begin("hover", opener, { sight });
    const how = [...modifiersOf(event), ...[["middle"], ["right"]][event.button - 1] ?? []];
    const { x, y } = boxOf(element);
    const isSurface = element.localName === "canvas" || (!control && element.childElementCount > 0);
    const position = isSurface ? { x: Math.round(event.clientX - x), y: Math.round(event.clientY - y) } : null;
    press = { event, element, gesture: beginClick(element, control, { value: how.join("+"), position, isHeld: true, ...(event.button === 2 && { isIdle: true }) }) };
  });

  function release(event, element) {
    if (!press || press.gesture !== last.gesture || !press.gesture.isHeld) return;
    const { gesture } = press;
    const [dx, dy] = [event.clientX - press.event.clientX, event.clientY - press.event.clientY].map(Math.round);
    const more = { isHeld: false, releasedAt: bu.now() };
    const isWithin = contains(last.element, element) && last.element.matches("a, button, label, input:not([type=range]), textarea");
    if (Math.hypot(dx, dy) > DRAG_PIXELS && !isWithin) {
      const hit = document.elementsFromPoint(event.clientX, event.clientY).find((at) => !contains(last.element, at));
      const isTarget = (at) => recording.kept?.nodes.get(at)?.acts || bu.takesDrops(at);
      const onto = hit && ancestry(hit).find((at) => !contains(at, last.element) && recording.kept?.nodes.has(at) && isTarget(at));
      // Dragging also selects text, and takes a click back.
      Object.assign(more, { kind: "drag", isIdle: true, position: null, onto: onto ? bu.idOf(onto) : 0, value: onto ? "" : `${dx},${dy}` });
      review = null;
    }
    send(gesture, more);
    reviewSoon(LOOKS_AGAIN_MS);
  }
  on("pointerup", release);
  on("dragend", release);
  on("contextmenu", release);
  on("pointercancel", (event) => {
    // A finger that scrolls.
    if (event.pointerType === "touch" && press?.gesture.isHeld) send(press.gesture, { kind: "nothing", isHeld: false });
  });

  on("dblclick", (_, element) => {
    // Two clicks on a button are two clicks.
    if (!press?.gesture.target || last.gesture !== press.gesture || element.closest("a, button, input, label, textarea")) return;
    if (press.gesture.kind === "click") send(press.gesture, { value: "double" });
  });

  on("focusin", (_, element) => {
    if (element.matches("input, select, textarea") && !initial.has(element)) initial.set(element, textOf(element));
  });

  function textOf(field) {
    if (field.localName === "select") return [...field.selectedOptions].map((option) => bu.squeeze(option.label)).join("\n");
    if (!isEditorInput(field)) return field.isContentEditable ? bu.valueOf(field, "textbox") : field.value;
    // A code editor keeps only the last keys in its field, and draws its lines beside it.
    const lines = [...bu.widgets.faceOf(field).querySelectorAll("pre, [class*=view-line]:not([class*=view-lines])")];
    return lines.filter(bu.widgets.isPainted).map((line) => line.textContent.replace(/\u00a0/g, " ").replace(/\u200b/g, "")).join("\n");
  }

  function noteTyping(event, element) {
    const field = editorOf(element);
    if (!isText(field) || (field.localName === "input" && event.inputType === "insertLineBreak")) return;
    if (recording.field !== field) {
      controlAt(field);
      begin("type", field, { was: initial.get(field), names: bu.fieldNames(field) });
      const isPassword = bu.isPassword(field) || field.autocomplete === "one-time-code";
      const typed = { value: "", isPassword };
      recording.field = field;
      review = (isOver) => {
        // A page may empty the field, or draw it anew, as soon as it has taken the text.
        if (field.isConnected && (textOf(field) || typed.isDue)) typed.value = textOf(field);
        typed.isDue = false;
        return (isOver || !isPassword) && { value: typed.value, isPassword };
      };
      last.typed = typed;
    }
    const { typed, gesture } = last;
    typed.isDue = true;
    typed.value = textOf(field);
    const at = (typed.at = bu.now());
    bu.setTimeout(() => typed.at === at && last.gesture === gesture && reviewSoon([0]), TYPING_PAUSE_MS);
  }
  on("beforeinput", noteTyping);
  on("input", noteTyping);
  // Rich text editors take these over, so that the browser tells of no input.
  for (const type of ["paste", "cut"]) on(type, (event, element) => element.isContentEditable && noteTyping(event, element));
  on("focusout", () => recording.field && recording.flush());

  on("change", (_, element) => {
    if (element.localName !== "select") return;
    controlAt(element);
    begin("select", element, { value: textOf(element), was: initial.get(element) });
    reviewSoon([]);
  });

  /** In a field of several lines, Enter is a step of its own if it sends the text or moves on to another field. */
  function noteEnter(event, field) {
    if (recording.field !== field) return;
    const [at, { gesture, typed }, text] = [bu.now(), last, textOf(field)];
    const { target, node, spot } = gesture;
    const check = () => {
      const hasLeft = editorOf(bu.focused() ?? document.body) !== field;
      const isSent = !textOf(field) || (!field.isContentEditable && !isEditorInput(field) && textOf(field) === text);
      if (afterEnter !== check || last.gesture !== gesture || !event.defaultPrevented || !(hasLeft || isSent)) return;
      review = () => ({ value: text, isPassword: typed.isPassword });
      begin("press_key", null, { at, target, node, spot, value: "Enter" });
      reviewSoon([]);
    };
    afterEnter = check;
    for (const ms of LOOKS_AGAIN_MS.slice(1)) bu.setTimeout(check, ms);
  }

  on("keydown", (event, target) => {
    const element = editorOf(target);
    const { key } = event;
    afterEnter?.();
    afterEnter = null;
    const isCommand = event.ctrlKey || event.metaKey;
    if (event.isComposing || SILENT_KEYS.test(key)) return;
    const chord = [...modifiersOf(event).filter((name) => name !== "Shift" || key.length > 1), key === " " ? "Space" : key].join("+");
    const hasList = element.matches("[role=combobox], [aria-autocomplete], [aria-activedescendant]");
    if (isText(element)) {
      const sends = key === "Enter" && (isCommand || element.localName === "input");
      if (!sends && key !== "Escape" && !(hasList && /^Arrow(Up|Down)$/.test(key))) {
        if (key === "Enter") noteEnter(event, element);
        if (element.isContentEditable && /^(Backspace|Delete)$/.test(key)) noteTyping(event, element);
        return;
      }
    } else if (element.localName === "select" || (element.matches("[type=radio]") && key.startsWith("Arrow"))) return;
    const control = element === document.body ? void recording.catchUp(element) : controlAt(element);
    const presses = key === "Enter" ? !element.matches("[type=checkbox], [type=radio]") : key === " " && !element.matches("a");
    keyAt = bu.now();
    if (control === element && presses && !isText(element) && !hasList) beginClick(element, control, { value: "" });
    else begin("press_key", key === "Escape" ? null : control, { value: chord, isIdle: key !== "Enter" });
    reviewSoon(LOOKS_AGAIN_MS);
  });
  on("keyup", () => bu.now() - keyAt < 2000 && last && !recording.field && reviewSoon([0]));

  // The arrow keys move a radio group's choice.
  on("input", (_, element) => {
    if (element.type !== "radio" || last?.element === element || last?.element?.control === element || press?.gesture === last?.gesture) return;
    begin("check", controlAt(element) ?? element, { value: "true" });
    reviewSoon([]);
  });

  function upload(files, opener) {
    const gesture = begin("upload", null, { ...opener, value: files.map((file) => file.name).join("\n") });
    reviewSoon([]);
    for (const file of files.filter(({ size }) => size < LARGEST_UPLOAD)) {
      const reader = new FileReader();
      reader.onload = () => recording.tell("file", { serial: gesture.serial, name: file.name, data: reader.result.split(",").at(-1) });
      reader.readAsDataURL(file);
    }
  }

  /** The press that opens a file chooser is no step. It names the control of the upload that may follow. */
  const choosers = new WeakMap();
  function noteChooser(field) {
    if (field.type !== "file") return;
    if (!choosers.has(field) && !field.isConnected) recording.listen(field, "input", () => noteFiles(null, field));
    if (!last || !/^(click|nothing)$/.test(last.gesture.kind) || !last.element) return;
    const { target, node, spot } = last.gesture;
    choosers.set(field, { target, node, spot });
    review = null;
    send(last.gesture, { kind: "nothing" });
  }
  function noteFiles(_, field) {
    if (field.type !== "file" || !field.files.length) return;
    if (!choosers.has(field)) recording.catchUp(field);
    upload([...field.files], choosers.get(field) ?? recording.aimAt(field));
  }
  recording.listen(globalThis, "click", (event) => noteChooser(event.composedPath()[0]));
  // A DevTools client that sets the files raises an event that is not trusted.
  recording.listen(globalThis, "input", (event) => noteFiles(event, event.composedPath()[0]));
  on("drop", (event, element) => {
    if (event.dataTransfer.files.length && element.type !== "file") upload([...event.dataTransfer.files], recording.aimAt(controlAt(element) ?? element));
  });
  for (const [owner, name] of [[HTMLElement.prototype, "click"], [HTMLInputElement.prototype, "showPicker"]]) {
    bu.wrap(owner, name, (original, self, args) => {
      if (bu.recording === recording) noteChooser(self);
      return original.apply(self, args);
    });
  }

  for (const name of ["alert", "confirm", "prompt"]) {
    bu.wrap(globalThis, name, (original, self, args) => {
      if (bu.recording !== recording) return original.apply(self, args);
      recording.flush();
      const answer = original.apply(self, args);
      const value = answer === false || answer === null ? "dismiss" : name === "prompt" ? `accept ${answer}` : "accept";
      begin("handle_dialog", null, { value, names: [String(args[0]).slice(0, 200)] });
      reviewSoon([]);
      return answer;
    });
  }

  recording.listen(globalThis.navigation, "navigate", (event) => {
    const { destination, navigationType, userInitiated, sourceElement } = event;
    recording.flush();
    if (globalThis !== globalThis.top) return;
    if (userInitiated && navigationType === "traverse" && destination.index >= 0) {
      begin("navigate", null, { value: destination.index < navigation.currentEntry.index ? "back" : "forward", leaves: !destination.sameDocument });
    } else if (userInitiated && event.hashChange && !sourceElement && bu.now() - recording.gestureAt > 1000) {
      begin("navigate", null, { url: destination.url });
    }
    if (!destination.sameDocument && event.downloadRequest === null) recording.tell("leaving");
    recording.askSoon();
  });
  for (const type of ["submit", "beforeunload", "pagehide"]) recording.listen(globalThis, type, () => recording.flush());
})();
