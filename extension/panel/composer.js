// Where a message is written, with the menu that `/` opens.

import { attachments, clearAttachments } from "./attachments.js";
import { followTheEnd } from "./conversation.js";
import { byId, fill, h, icon } from "./dom.js";
import {
  agentOf,
  attempt,
  inChat,
  isBusy,
  openChat,
  readLibrary,
  settings,
  show,
  state,
  toast,
  watch,
} from "./state.js";

/** @import { Brief } from "./types.js" */

const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
/** It changes only once the host has the message, so sending again after a drop cannot make a second one. */
let messageId = crypto.randomUUID();
/** What was last sent under that id. */
let attempted = "";
/** The id of a message that is on its way. */
let sending = "";
/** @type {Brief[]} */
let offered = [];
let chosen = 0;

/** @param {string} words */
export function write(words) {
  text.value = words;
  text.focus();
  onInput();
}

/** @param {boolean} urgent stops the turn that is running */
async function send(urgent) {
  if (sending === messageId || state.link !== "up" || !hasContent()) return;
  const id = messageId;
  sending = id;
  attempted = text.value;
  toast("");
  const message = { id, text: attempted.trim(), settings: settings(), urgent, ...attachments() };
  if ((await inChat("send", message)) && id === messageId) taken();
  if (sending === id) sending = "";
  draw();
}

function taken() {
  messageId = crypto.randomUUID();
  if (text.value.startsWith(attempted)) text.value = text.value.slice(attempted.length);
  clearAttachments();
  followTheEnd();
  onInput();
}

function hasContent() {
  return Boolean(text.value.trim()) || attachments().images.length > 0;
}

function onInput() {
  const typed = /^\/(\S*)$/.exec(text.value)?.[1]?.toLowerCase();
  offered = typed === undefined ? [] : state.briefs.filter(({ name }) => name.includes(typed));
  chosen = 0;
  localStorage.setItem("unsent", text.value);
  drawMenu();
  draw();
}

function drawMenu() {
  const options = offered.map(({ name, description, hint }, index) =>
    h(
      "div",
      {
        id: `brief-${index}`,
        role: "option",
        ariaSelected: String(index === chosen),
        onclick: () => write(`/${name} `),
      },
      h("p", { className: "gist" }, h("b", {}, `/${name}`), " ", h("small", {}, hint)),
      h("small", { className: "gist" }, description),
    ),
  );
  fill(byId("menu"), ...options);
  byId("menu").hidden = options.length === 0;
  text.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
  options[chosen]?.scrollIntoView({ block: "nearest" });
}

function draw() {
  const { model, scope } = settings();
  const label = agentOf()?.label ?? "the agent";
  const ready = state.link === "up" && hasContent();
  text.placeholder = isBusy() ? "Queue a message" : "Ask about this page, or type /";
  Object.assign(byId("send"), { hidden: isBusy() && !ready, disabled: !ready });
  Object.assign(byId("stop"), { hidden: !isBusy(), disabled: openChat()?.status === "stopping" });
  byId("stop-and-send").hidden = !isBusy() || !ready;
  byId("agent-name").textContent = model ? `${label} · ${model}` : label;
  Object.assign(byId("scope"), {
    textContent: scope === "full" ? "Full access" : "Browser only",
    className: `pill ${scope}`,
  });
  byId("disclosure").textContent = `Tasks and page content go to ${label}'s model service.`;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the menu took the key
 */
function steerMenu({ key }) {
  if (key === "ArrowDown" || key === "ArrowUp") {
    chosen = (chosen + offered.length + (key === "ArrowDown" ? 1 : -1)) % offered.length;
  } else if (key === "Enter" || key === "Tab") write(`/${offered[chosen]?.name} `);
  else if (key === "Escape") offered = [];
  else return false;
  drawMenu();
  return true;
}

text.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (offered.length && steerMenu(event)) event.preventDefault();
  else if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    send(event.ctrlKey || event.metaKey);
  }
});
text.addEventListener("input", () => {
  onInput();
  // The library is a folder, which the user or a chat may have changed.
  if (text.value === "/") attempt(readLibrary()).then(onInput);
});
text.value = localStorage.getItem("unsent") ?? "";
byId("send").append(icon("send"));
byId("stop").append(icon("stop"));
byId("send").onclick = () => send(false);
byId("stop-and-send").onclick = () => send(true);
byId("stop").onclick = () => inChat("stop");
byId("agent").onclick = () => show("settings");
watch(() => (state.entries.has(messageId) ? taken() : draw()));
