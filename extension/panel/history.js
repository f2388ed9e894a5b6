// The list of chats.

import { deleteButton, fill, h, when } from "./dom.js";
import { call } from "./host.js";
import { agentOf, attempt, goToChat, state, toast } from "./state.js";

/** @import { Chat } from "./types.js" */

const STATUS = { idle: "", working: "Working", asking: "Needs you", stopping: "Stopping" };

/** @param {HTMLElement} view */
export function drawHistory(view) {
  const chats = [...state.chats.values()].sort((one, other) => other.updatedAt.localeCompare(one.updatedAt));
  fill(
    view,
    chats.length
      ? h("ul", { className: "list" }, ...chats.map(drawChat))
      : h("p", { className: "empty" }, "No chats yet. They are kept on this computer."),
  );
}

/** @param {Chat} chat */
function drawChat({ id, title, settings, status, schedule, updatedAt }) {
  const remove = async () => {
    const done = await attempt(call("delete", { chat: id }));
    if (done?.remark) toast(done.remark);
  };
  const about = [agentOf(settings.agent)?.label, schedule && "Scheduled", when(updatedAt)].filter(Boolean).join(" · ");
  return h(
    "li",
    { ariaCurrent: id === state.chatId ? "true" : null },
    h("button", { className: "lines", onclick: () => goToChat(id) }, h("b", {}, title), h("small", {}, about)),
    STATUS[status] && h("span", { className: `pill ${status}` }, STATUS[status]),
    deleteButton(`Delete the chat ${title}`, remove),
  );
}
