// What a page shows of an action's result: its messages, its heading, and whether its own storage has changed.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const LIVE = "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive]";
  const NOTICE = /^(toast|toastify|snackbar|flash|notice|notification|alert|message|messagelist|messages|callout)$/;
  const ERROR = /^(errors?|errorlist|errornote|invalid)$/;
  const RED = /^(danger|destructive|negative|critical|failed|failure|red)$/;
  const CLASSES = "toast snackbar flash notice notification alert message callout error invalid danger destructive red- success";
  const MARKED = `${LIVE}, [id*=error i], ${CLASSES.replace(/\S+/g, "[class*=$& i],").slice(0, -1)}`;
  const DIALOG = "dialog[open], [role=dialog], [role=alertdialog]";
  const FIELD = "input:not([type=hidden]), select, textarea";
  const LONGEST = 400;
  const MOST = 20;
  const startedAt = bu.now();
  let submitted = { at: 0 };

  const noteSubmit = (form) => {
    submitted = { at: bu.now(), form: new WeakRef(form) };
  };
  bu.listen(globalThis, "submit", (event) => noteSubmit(event.target));
  bu.listen(globalThis, "click", (event) => {
    const button = event.composedPath().find((node) => node.type === "submit" && node.form);
    if (button) noteSubmit(button.form);
  });

  /** The words of an element's classes. A class with a colon, such as `invalid:ring`, only applies in some states. */
  const wordsOf = (element) =>
    [...element.classList, bu.attribute(element, "id") ?? ""]
      .filter((name) => !/:|(^|-)no-|boundary/i.test(name))
      .flatMap((name) => name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z]+/));
  const isCalled = (element, pattern) => wordsOf(element).some((word) => pattern.test(word));
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const textOf = (element) => bu.squeeze((element.querySelector("slot") ? element.getRootNode().host : element)?.innerText ?? "");

  /** Red and green mean the same in every language. */
  function colourOf(element) {
    const style = getComputedStyle(element);
    const border = Number.parseFloat(style.borderLeftWidth) ? style.borderLeftColor : "";
    for (const colour of [style.backgroundColor, border, style.color]) {
      const [red, green, blue, alpha = 1] = colour.startsWith("rgb") ? colour.match(/[\d.]+/g).map(Number) : [];
      if (alpha && red - Math.max(green, blue) > 60 && Math.abs(green - blue) < 40) return "error";
      if (alpha && green - red > 40 && green - blue > 15) return "success";
    }
    return "";
  }

  function describe(element, explainsField) {
    const around = [element, element.parentElement, element.parentElement?.parentElement].filter(Boolean);
    const isNotice = around.some((each) => each.matches(LIVE) || (each !== document.body && isCalled(each, NOTICE)));
    const isInForm = !!element.closest(`form, ${DIALOG}`);
    // In a list, a red word is the state of a record.
    const row = element.closest("tr, [role=row]");
    const isData = row && !row.querySelector(`:is(${FIELD}):not([type=checkbox])`);
    if (isData && !element.matches(LIVE)) return null;
    let kind = "";
    if (explainsField || isCalled(element, ERROR) || ((isNotice || isInForm) && isCalled(element, RED))) kind = "error";
    else if (isNotice) kind = isCalled(element, /^success$/) ? "success" : colourOf(element);
    if (!kind && element.matches(LIVE) && element.offsetWidth > 1) kind = element.matches("[role=alert]") ? "alert" : "status";
    if (!kind && isCalled(element, /^(toast|snackbar|flash|notice|alert)$/)) kind = "status";
    return kind ? { element, kind, isProminent: isNotice || isInForm } : null;
  }

  function messagesIn(roots) {
    const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
    const explaining = all("[aria-invalid=true][aria-errormessage]").map((field) =>
      field.getRootNode().getElementById(bu.attribute(field, "aria-errormessage")),
    );
    const found = [...new Set([...all(MARKED), ...explaining])]
      .filter((element) => element && !element.closest("a, button, label, option") && !element.matches(FIELD))
      .filter((element) => isShown(element) && !element.querySelector(FIELD) && element.textContent.length < 5 * LONGEST)
      .map((element) => describe(element, explaining.includes(element)))
      .filter((message) => message && /\p{L}/u.test(textOf(message.element)))
      .slice(0, 10 * MOST);
    const hasTone = ({ kind }) => kind === "error" || kind === "success";
    // Of nested messages, the outermost with a tone counts, or else the innermost.
    const gives = (one, other) =>
      hasTone(other)
        ? other.element.contains(one.element) || (!hasTone(one) && one.element.contains(other.element))
        : !hasTone(one) && one.element.contains(other.element);
    return found.filter((one) => !found.some((other) => other !== one && gives(one, other)));
  }

  function storageHash() {
    let hash = 0;
    try {
      const text = bu.json([document.cookie, Object.entries(localStorage).sort(), Object.entries(sessionStorage).sort()]);
      for (let index = 0; index < Math.min(text.length, 200000); index++) hash = (hash * 31 + text.charCodeAt(index)) | 0;
    } catch {} // A sandboxed frame has no storage.
    return hash;
  }

  bu.messages = () => {
    const roots = [document];
    for (const root of roots) for (const element of root.querySelectorAll("*")) if (element.shadowRoot) roots.push(element.shadowRoot);
    return messagesIn(roots).map((message) => ({ ...message, text: textOf(message.element).slice(0, LONGEST) }));
  };

  /** `since` is the `at` of the view from before the action, or 0. */
  bu.view = (since) => {
    const form = since && submitted.at >= since ? submitted.form.deref() : null;
    const messages = bu.messages().map(({ element, kind, text, isProminent }) => ({
      kind,
      text,
      is_prominent: isProminent,
      is_in_sent_form: !!form?.contains(element),
    }));
    const field = document.activeElement;
    if (form && field?.form === form && field.validationMessage && field.matches(":user-invalid")) {
      messages.unshift({ kind: "error", text: field.validationMessage, is_prominent: true, is_in_sent_form: true });
    }
    const dialog = [...document.querySelectorAll(DIALOG)].findLast(isShown);
    const heading = [...(dialog ?? document).querySelectorAll(dialog ? "h1, h2, h3, h4, h5" : "h1")].findLast(isShown);
    return {
      at: bu.now(),
      heading: heading ? textOf(heading).slice(0, LONGEST) : "",
      messages: messages.slice(0, MOST),
      background: bu.backgroundRequests(since > startedAt ? since : 0),
      storage: storageHash(),
    };
  };
})();
