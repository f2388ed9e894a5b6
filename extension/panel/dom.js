// Builds elements. Strings always become text: nothing in the panel is parsed as HTML.

/** @import { Markup } from "./types.js" */
/** @typedef {Node | string | false | null | undefined} Child */

const TAGS = new Set("p h1 h2 h3 h4 h5 h6 ul ol li blockquote hr br pre code em strong s a".split(" "));
for (const tag of ["table", "thead", "tbody", "tr", "th", "td"]) TAGS.add(tag);

const ICONS = {
  back: "M15 5l-7 7 7 7",
  calendar: "M5 6h14v14H5zM5 10h14M9 4v3M15 4v3",
  check: "M5 12.5l4.5 4.5L19 7.5",
  chevron: "M9 6l6 6-6 6",
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
  edit: "M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5z",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  image: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9h.01",
  page: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM4 12h16M12 4c-4 4.5-4 11.5 0 16M12 4c4 4.5 4 11.5 0 16",
  pick: "M9 19H5V5h14v4M11.5 11.5l9 3-4 2-2 4z",
  play: "M8 5.5v13l10-6.5z",
  plus: "M12 5v14M5 12h14",
  record: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  send: "M12 19V5.5M6 11l6-6 6 6",
  skill: "M13 3.5L5.5 13.5H11l-.5 7 8-10.5H13z",
  stop: "M8 8h8v8H8z",
  trash: "M5 7h14M10 7V4.5h4V7M7 7l.7 12.5h8.6L17 7",
};

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, unknown>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.classList.add("icon", `icon-${name}`);
  svg.ariaHidden = "true";
  path.setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h("button", { type: "button", className: "quiet", title: label, ariaLabel: label, onclick }, icon(name));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, className = "") {
  return h("button", { type: "button", className, onclick }, label);
}

/**
 * A button that asks once more, in its own place.
 * @param {string} label
 * @param {() => unknown} remove
 */
export function deleteButton(label, remove) {
  const first = iconButton("trash", label, () => {
    const second = button("Delete", remove, "danger small");
    second.onblur = () => setTimeout(() => second.replaceWith(first));
    first.replaceWith(second);
    second.focus();
  });
  return first;
}

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return h("label", { className: "field" }, h("span", {}, label), ...controls);
}

/**
 * @param {string[][]} options each a value and its label
 * @param {string} value
 * @param {(value: string) => unknown} onChoice
 */
export function choice(options, value, onChoice = () => {}) {
  const select = h("select", {}, ...options.map(([each, label]) => h("option", { value: each }, label)));
  return Object.assign(select, { value, onchange: () => onChoice(select.value) });
}

/**
 * The last row of a form.
 * @param {() => unknown} cancel
 */
export function saveOrCancel(cancel) {
  return h("div", { className: "row" }, h("button", { className: "primary" }, "Save"), button("Cancel", cancel));
}

/** @param {number | string} time */
export function when(time) {
  return new Date(time).toLocaleString([], {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}

/**
 * @param {Markup} node
 * @returns {Node | string}
 */
export function fromMarkup(node) {
  if (typeof node === "string") return node;
  const element = document.createElement(TAGS.has(node.tag) ? node.tag : "span");
  element.append(...node.children.map(fromMarkup));
  if (node.tag === "a" && /^https?:\/\//i.test(node.href ?? "")) {
    Object.assign(element, { href: node.href, title: node.href, target: "_blank", rel: "noreferrer" });
  }
  if (node.start !== undefined) Object.assign(element, { start: node.start });
  return node.tag === "table" ? h("div", { className: "wide" }, element) : element;
}

/** @param {string} text of ours, with commands between backticks */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
