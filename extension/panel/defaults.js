// An agent CLI's own default model and effort. The chat's choice can become them, once the user has seen the change.

import { button, fill, h, withCode } from "./dom.js";
import { call } from "./host.js";
import { agentOf, settings, show } from "./state.js";

/** @import { Defaults } from "./types.js" */

/** @param {HTMLElement} view */
export function drawDefaults(view) {
  const { agent, model, effort } = settings();
  const label = agentOf()?.label;
  const chosen = [model && `model ${model}`, effort && `effort ${effort}`].filter(Boolean).join(" and ");
  // An answer that comes after the user has left goes to this element, which is no longer shown.
  const body = h("fieldset", { className: "stack" }, h("small", {}, `Reading ${label}'s settings…`));
  /** @type {Defaults | undefined} */
  let now;

  /** @param {"show" | "plan" | "apply" | "restore"} step */
  const take = async (step, params = {}) => {
    body.disabled = true;
    let problem = "";
    try {
      now = await call(`${step}_defaults`, { agent, ...params });
    } catch (error) {
      problem = error instanceof Error ? error.message : String(error);
      now &&= { ...now, diff: [], plan: "", notes: [] };
    }
    body.disabled = false;
    const heading = { show: "", plan: "Planned, not yet written", apply: "Applied", restore: "Restored" }[step];
    fill(
      body,
      ...(now ? parts(now, heading) : []),
      problem && h("p", { className: "notice error" }, ...withCode(problem)),
    );
  };

  /** @type {(found: Defaults, heading: string) => (HTMLElement | false)[]} */
  const parts = (found, heading) => [
    h("p", {}, `${label} starts with these, unless a chat or a project chooses others.`),
    part("Model", h("p", {}, found.model || "Not set")),
    part("Effort", h("p", {}, found.effort || "Not set")),
    part("File", h("small", {}, h("code", {}, found.file))),
    found.diff.length > 0 && part(heading, h("pre", { className: "diff" }, ...found.diff.map(diffLine))),
    ...found.notes.map((note) => h("small", {}, note)),
    found.plan
      ? h(
          "div",
          { className: "row" },
          button("Apply", () => take("apply", { model, effort, plan: found.plan }), "primary"),
          button("Cancel", () => take("show")),
        )
      : (model && model !== found.model) || (effort && effort !== found.effort)
        ? button(`Plan a change to ${chosen}`, () => take("plan", { model, effort }))
        : h("small", {}, "To change them, go back and choose another model or effort."),
    !found.plan && found.canRestore && button("Restore what was there before", () => take("restore")),
  ];

  fill(
    view,
    body,
    button("Back", () => show("settings")),
  );
  take("show");
}

/** @type {(label: string, content: HTMLElement) => HTMLElement} */
const part = (label, content) => h("div", { className: "field" }, h("span", {}, label), content);

/** @param {string} line */
const diffLine = (line) => h(line.startsWith("+") ? "ins" : "del", {}, line);
