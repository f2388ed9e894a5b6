// A chat's agent, model, effort, tier and scope. Only what the host reports is offered.

import { button, choice, field, fill, h, withCode } from "./dom.js";
import { call } from "./host.js";
import { agentOf, changed, inChat, openChat, settings, show, state } from "./state.js";

/** @import { Model, Settings } from "./types.js" */

const TYPED = "\n";

/** @type {Map<string, Model[] | string>} for each agent, its models or what there is to say instead */
const known = new Map();
/** @type {Set<string>} */
const asking = new Set();

/** @param {HTMLElement} view */
export function drawSettings(view) {
  let typing = false;
  const draw = () => {
    if (state.view !== "settings") return;
    const now = settings();
    const agent = agentOf();
    const found = known.get(now.agent);
    const models = Array.isArray(found) ? found : [];
    const listed = models.find(({ id }) => id === now.model);
    const isTyped = typing || (Boolean(now.model) && !listed);
    /** @param {"efforts" | "tiers"} key for a typed id, whatever any of the CLI's models has */
    const offered = (key) => listed?.[key] ?? (isTyped ? [...new Set(models.flatMap((model) => model[key]))] : []);
    /** @param {Partial<Settings>} change */
    const set = (change) => save({ ...now, ...change }).then(draw);
    const agents = choice(
      state.agents.map(({ name, label, missing }) => [name, missing ? `${label} (not found)` : label]),
      now.agent,
      (name) => set({ agent: name, model: "", effort: "", tier: "" }).then(() => readModels(draw)),
    );
    agents.disabled = Boolean(openChat()?.hasBegun);
    const options = [["", "Default"], ...models.filter(({ id }) => id).map(({ id, label }) => [id, label])];
    const modelChoice = choice([...options, [TYPED, "Another id…"]], isTyped ? TYPED : now.model, (model) => {
      typing = model === TYPED;
      set(typing ? {} : { model, effort: "", tier: "" });
    });
    const typedId = h("input", { value: now.model, placeholder: "The model's id", ariaLabel: "Model id" });
    typedId.onchange = () => save({ ...settings(), model: typedId.value });
    /** @type {(label: string, key: "effort" | "tier", values: string[]) => HTMLElement | false} */
    const level = (label, key, values) =>
      values.length > 0 &&
      field(
        label,
        choice([["", "Default"], ...values.map((value) => [value, value])], now[key], (value) => set({ [key]: value })),
      );
    /** @type {(scope: Settings["scope"], name: string, ...about: (string | undefined)[]) => HTMLElement} */
    const scopeCard = (scope, name, ...about) =>
      h(
        "label",
        { className: `option ${scope}` },
        h("input", { type: "radio", name: "scope", checked: now.scope === scope, onchange: () => set({ scope }) }),
        h("span", { className: "lines" }, h("b", {}, name), ...about.map((text) => h("small", {}, text))),
      );
    fill(
      view,
      field("Agent", agents, agents.disabled && h("small", {}, "A chat stays with the agent that it began with.")),
      agent?.missing && h("p", { className: "notice error" }, ...withCode(agent.missing)),
      field("Model", modelChoice, typeof found === "string" && h("small", {}, ...withCode(found))),
      isTyped && typedId,
      level("Effort", "effort", offered("efforts")),
      level("Service tier", "tier", offered("tiers")),
      agent && !agent.missing && button(`Change ${agent.label}'s own defaults…`, () => show("defaults")),
      h(
        "div",
        { className: "field", role: "radiogroup", ariaLabel: "Scope" },
        h("span", {}, "Scope"),
        scopeCard(
          "browser",
          "Browser only",
          "Just brow-use's tools. You are asked before each change.",
          agent?.browserOnly,
        ),
        !openChat()?.schedule &&
          scopeCard(
            "full",
            "Full access",
            "Clicks and typing are not asked about. Deleting and paying are.",
            agent?.fullAccess,
          ),
      ),
      h("small", {}, "Results are saved in ", h("code", {}, state.workspace)),
      button("Done", () => show("chat"), "primary"),
    );
  };
  readModels(draw);
}

/** @param {() => void} draw */
async function readModels(draw) {
  const agent = settings().agent;
  const wanted = !Array.isArray(known.get(agent)) && !asking.has(agent) && !agentOf()?.missing;
  if (wanted) known.set(agent, `Asking ${agentOf()?.label} for its models…`);
  draw();
  if (!wanted) return;
  asking.add(agent);
  const answer = call("models", { agent }).then(({ models }) => models);
  known.set(agent, await answer.catch((/** @type {Error} */ error) => error.message));
  asking.delete(agent);
  draw();
}

/** @param {Settings} next */
async function save(next) {
  if (openChat()) {
    if (!(await inChat("configure", { settings: next }))) return;
  } else state.draft = next;
  localStorage.setItem("settings", JSON.stringify(next));
  changed();
}
