// Records a task that the user shows in the tab in front.

import { button, field, fill, h } from "./dom.js";
import { call } from "./host.js";
import { attempt, state, toast } from "./state.js";

/** @param {HTMLElement} view */
export function drawRecording(view) {
  const { status, title, steps, notes } = state.recording;
  const list = h("ol", { ariaLabel: "Steps" }, ...steps.map((step) => h("li", {}, step)));
  if (status === "starting" || status === "recording") {
    const stop = button("Stop recording", () => attempt(call("stop_recording")), "primary");
    stop.disabled = status === "starting";
    const news = status === "starting" ? "Starting…" : `Recording “${title}”. Do the task in the page.`;
    fill(view, h("p", { role: "status" }, news), stop, list);
    return;
  }
  const name = h("input", { required: true, placeholder: "Add a user" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const found = await attempt(call("currentPage", { windowId: (await chrome.windows.getCurrent()).id }));
    if (found?.page) await attempt(call("start_recording", { title: name.value, page: found.page }));
    else toast("Open your app in the tab in front first.");
  };
  const about = h("small", {}, "Show a task once, and get its guide, its playbook and its test.");
  fill(
    view,
    h("form", { onsubmit }, field("Title", name, about), h("button", { className: "primary" }, "Start recording")),
    status === "done" &&
      h("section", { role: "status" }, h("h2", {}, title), list, ...notes.map((note) => h("p", {}, note))),
  );
  name.focus();
}
