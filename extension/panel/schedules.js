// Prompts and playbooks that run at set times.

import { button, byId, choice, deleteButton, field, fill, h, iconButton, saveOrCancel, when } from "./dom.js";
import { call, on } from "./host.js";
import { agentOf, attempt, goToChat, settings, state, toast } from "./state.js";

/** @import { Schedule } from "./types.js" */

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

on("schedules", () => {
  if (state.view === "schedules" && !byId("view").querySelector("form")) drawSchedules(byId("view"));
});

/** @param {HTMLElement} view */
export async function drawSchedules(view) {
  /** @type {{schedules: Schedule[], playbooks: string[]} | undefined} */
  const found = await attempt(call("schedules"));
  if (!found || state.view !== "schedules") return;
  const rows = found.schedules.map((each) => drawSchedule(each, () => edit(view, found.playbooks, each)));
  fill(
    view,
    rows.length
      ? h("ul", { className: "list" }, ...rows)
      : h("p", { className: "empty" }, "Run a prompt or a playbook at set times, while Chrome is open."),
    button("New schedule", () => edit(view, found.playbooks), "primary"),
  );
}

/**
 * @param {Schedule} schedule
 * @param {() => void} onclick
 */
function drawSchedule(schedule, onclick) {
  const { id, name, times, days, enabled, due, heldBack, lastChat } = schedule;
  const onDays = days.length === DAYS.length ? "Every day" : days.map((day) => DAYS[day]).join(", ");
  const toggle = () => attempt(call("save_schedule", { schedule: { ...schedule, enabled: !enabled } }));
  const run = async () => {
    const started = await attempt(call("run_schedule", { id }));
    if (started) await goToChat(started.chat);
  };
  return h(
    "li",
    {},
    h("input", { type: "checkbox", checked: enabled, ariaLabel: `Run ${name} on schedule`, onchange: toggle }),
    h(
      "button",
      { className: "lines", onclick },
      h("b", {}, name),
      h("small", {}, `${onDays} at ${times.join(", ")}`),
      h("small", {}, enabled ? `Next: ${when(due * 1000)}` : "Off"),
    ),
    iconButton("play", `Run ${name} now`, run),
    deleteButton(`Delete the schedule ${name}`, () => attempt(call("delete_schedule", { id }))),
    heldBack &&
      h(
        "p",
        { className: "fate" },
        `${heldBack} `,
        button("Open it", () => goToChat(lastChat), "link"),
      ),
  );
}

/**
 * @param {HTMLElement} view
 * @param {string[]} playbooks
 * @param {Schedule} [old]
 */
function edit(view, playbooks, old) {
  const chosen = old?.settings ?? settings();
  const name = h("input", { value: old?.name ?? "", required: true, placeholder: "Open work orders" });
  const prompt = h("textarea", { value: old?.prompt ?? "", className: "tall" });
  const times = h("input", { value: old?.times.join(", ") ?? "09:00", required: true });
  const days = DAYS.map((_, day) => h("input", { type: "checkbox", checked: old?.days.includes(day) ?? true }));
  const unattended = h("input", { type: "checkbox", checked: old?.unattended ?? false });
  const who = [agentOf(chosen.agent)?.label, chosen.model].filter(Boolean).join(" · ");
  const forPrompt = h(
    "div",
    { className: "stack", hidden: Boolean(old?.playbook) },
    field("Prompt", prompt, h("small", {}, `Goes to ${who}, Browser only. Name the address: no page is attached.`)),
    h("label", { className: "check" }, unattended, "Click and type without asking me"),
  );
  const what = choice(
    [["", "A prompt"], ...playbooks.map((file) => [file, `The playbook ${file}`])],
    old?.playbook ?? "",
    (file) => {
      forPrompt.hidden = Boolean(file);
    },
  );
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const schedule = {
      ...old,
      name: name.value,
      prompt: what.value ? "" : prompt.value,
      playbook: what.value,
      times: (times.value.match(/[^\s,]+/g) ?? []).map((time) => time.padStart(5, "0")),
      days: days.flatMap((box, day) => (box.checked ? [day] : [])),
      unattended: unattended.checked,
      settings: chosen,
    };
    if (!(await attempt(call("save_schedule", { schedule })))) return;
    toast("");
    await drawSchedules(view);
  };
  fill(
    view,
    h(
      "form",
      { onsubmit },
      field("Name", name),
      field("Runs", what),
      forPrompt,
      field("Times", times, h("small", {}, "On this computer's clock, such as 07:30, 16:00")),
      h(
        "div",
        { className: "days", role: "group", ariaLabel: "Days" },
        ...days.map((box, day) => h("label", {}, box, DAYS[day])),
      ),
      saveOrCancel(() => drawSchedules(view)),
    ),
  );
  name.focus();
}
