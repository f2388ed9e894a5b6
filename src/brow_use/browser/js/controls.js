// What one element is: whether it can be acted on, and its name, value and states.
(() => {
  const bu = globalThis[Symbol.for("brow-use")];
  const { attribute, squeeze } = bu;

  const CONTROLS = new Set(
    (
      "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider " +
      "spinbutton switch tab textbox treeitem"
    ).split(" "),
  );
  const PRESSES = new Set(["click", "dblclick", "contextmenu", "mousedown", "mouseup", "pointerdown", "pointerup"]);
  const HOVERS = new Set(["mouseenter", "mouseover", "pointerenter"]);
  /** What React's `useId` makes, which differs from page to page. */
  bu.REACT_ID = /:?(_[rR]_[\da-z]{1,4}_|:r[\da-z]{1,3}:|«r[\da-z]{1,4}»):?/g;
  const ICON =
    /(?:^|[\s#])(?:fa[srlb]?|bi|mdi|ti|pi|octicon|glyphicon|anticon|lucide|feather|(?:\w+-)?icon)[-_]+([a-z][\w-]*)/gi;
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

  /** While a plain field holds `value`, `shown` stands for its value. */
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

  /** `[value, names, isShown]` for each field that holds text, for `policy` to judge. */
  bu.fieldsIn = (roots = [document]) => {
    reported = roots
      .flatMap((root) => [...root.querySelectorAll(TEXT_FIELDS)])
      .filter((field) => field.value && field.value.length <= LONGEST_SECRET && !bu.maskOf(field));
    return reported.map((field) => [field.value, bu.fieldNames(field), field.type !== "hidden"]);
  };

  /** Takes pairs of a position in the last `fieldsIn`, and what to show for that field. */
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
      const marks = `${attribute(part, "class") ?? ""} ${part.localName === "use" ? part.href.baseVal : ""}`;
      for (const [, icon] of marks.matchAll(ICON)) if (!ICON_STYLES.test(icon)) found.add(icon);
      if (attribute(part, "data-icon")) found.add(attribute(part, "data-icon"));
      if (part.localName === "img" && !named)
        found.add(attribute(part, "src")?.match(/([\w-]{1,30})\.\w+(\?|$)/)?.[1] ?? "");
    }
    found.delete("");
    if (!found.size && !named) {
      const classes = [...element.classList]
        .filter((name) => !/\d\w*\d|^css-|^sc-/.test(name))
        .slice(0, 3)
        .join(" ");
      const text = element.matches("select, textarea, [contenteditable]") ? "" : squeeze(element.innerText ?? "");
      const marks = ["title", "data-tooltip", "data-testid", "name", "id"].map((name) => attribute(element, name)?.replace(bu.REACT_ID, " ").trim());
      const tag = element instanceof SVGElement ? `${element.localName} ${attribute(element, "fill") ?? ""}` : "";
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
    if (bu.isEditor(element)) return element.innerText.trim().replace(/\n+/g, "\n");
    const shown = attribute(element, "aria-valuetext") ?? attribute(element, "aria-valuenow");
    return shown ?? (element.matches("progress[value], meter") ? String(element.value) : "");
  };

  /** A tree node for an element that can be acted on, without its children. */
  bu.describeControl = (element, role, name) => {
    const node = { role, name };
    const states = bu.statesOf(element);
    const value = bu.valueOf(element, role);
    const hint = bu.hintOf(element, /[\p{L}\p{N}]/u.test(name));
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
    if (/^\s*data:/i.test(href)) return "data:";
    return typeof link.href === "string" ? link.href : (URL.parse(href, document.baseURI)?.href ?? href);
  };
})();
