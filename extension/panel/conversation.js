// The open chat's entries, and below them the messages that still wait.

import { button, byId, fill, h, icon, iconButton, withCode } from "./dom.js";
import { drawEntry } from "./entries.js";
import { agentOf, inChat, openChat, state, watch } from "./state.js";

/** @import { Entry, Message } from "./types.js" */

const NEAR_THE_END = 60;
const STATUS = { idle: "", working: "Working…", asking: "", stopping: "Stopping…" };

/** @type {WeakMap<Entry, HTMLElement>} an entry that changes is a new object */
const drawn = new WeakMap();
const scroller = byId("scroller");
let follows = true;

scroller.addEventListener("scroll", () => {
  follows = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
});
const following = new ResizeObserver(() => {
  if (follows) scroller.scrollTop = scroller.scrollHeight;
});
for (const element of [scroller, byId("entries"), byId("status")]) following.observe(element);

/** For when the user sends something, or opens another chat. */
export function followTheEnd() {
  follows = true;
  scroller.scrollTop = scroller.scrollHeight;
}

let shownChat = "";
watch(() => {
  const all = [...state.entries.values()].sort((one, other) => one.position - other.position);
  const waiting = all.flatMap((entry) => (entry.kind === "message" && entry.state === "waiting" ? [entry] : []));
  const past = all.filter((entry) => entry.kind !== "message" || !["waiting", "removed"].includes(entry.state));
  place(byId("entries"), past, drawEntry);
  place(byId("waiting"), waiting, drawWaiting);
  const chat = openChat();
  byId("queue").hidden = waiting.length === 0;
  byId("queue-state").textContent = `${chat?.paused ? "Paused" : "Queued"} · ${waiting.length}`;
  byId("resume").hidden = !chat?.paused || chat.status === "stopping";
  const starting = chat?.status === "working" && !chat.running;
  byId("status").textContent = starting ? `Starting ${agentOf()?.label}…` : STATUS[chat?.status ?? "idle"];
  byId("welcome").hidden = Boolean(chat);
  const missing = agentOf()?.missing;
  fill(byId("missing"), ...withCode(missing ? `${agentOf()?.label} was not found. ${missing}` : ""));
  if (shownChat !== state.chatId) followTheEnd();
  shownChat = state.chatId;
});
byId("resume").onclick = () => inChat("resume");

/**
 * Leaves what has not changed alone, with its selection, its focus and what was typed in it.
 * @template {Entry} E
 * @param {HTMLElement} list
 * @param {E[]} entries
 * @param {(entry: E) => HTMLElement} draw
 */
function place(list, entries, draw) {
  const unfolded = new Set([...list.querySelectorAll("details[open]")].map((each) => each.parentElement?.dataset.id));
  const wanted = entries.map((entry) => {
    let element = drawn.get(entry);
    if (!element) {
      element = draw(entry);
      element.dataset.id = entry.id;
      if (unfolded.has(entry.id)) element.querySelector("details")?.setAttribute("open", "");
      drawn.set(entry, element);
    }
    return element;
  });
  const kept = new Set(/** @type {Element[]} */ (wanted));
  for (const child of [...list.children]) if (!kept.has(child)) child.remove();
  let next = list.firstElementChild;
  for (const element of wanted) {
    if (element === next) next = element.nextElementSibling;
    else list.insertBefore(element, next);
  }
}

/** @param {Message} message */
function drawWaiting({ id, text, images, urgent }) {
  const row = h("li");
  const rest = () =>
    fill(
      row,
      urgent && h("span", { className: "pill" }, "Next"),
      h("span", { className: "gist", title: text }, text),
      images.length > 0 && h("span", { className: "count", title: "Images" }, icon("image"), String(images.length)),
      iconButton("edit", "Edit message", edit),
      iconButton("close", "Remove message", () => inChat("remove", { id })),
    );
  const edit = () => {
    const editor = h("textarea", { value: text, ariaLabel: "Queued message" });
    const save = () => inChat("edit", { id, text: editor.value });
    editor.onkeydown = (event) => {
      if (event.key === "Escape") rest();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      save();
    };
    fill(row, editor, button("Save", save, "small primary"), button("Cancel", rest, "small"));
    editor.focus();
  };
  rest();
  return row;
}
