// How each kind of entry looks.

import { button, fromMarkup, h, icon, withCode } from "./dom.js";
import { agentOf, inChat, toast } from "./state.js";

/** @import { Ask, Entry, Message, ToolUse } from "./types.js" */

const TOOL_STATES = { running: "", done: "", failed: "Failed", denied: "Not allowed", unknown: "Outcome unknown" };
const ANSWERS = new Map([
  ["Allow", "Allowed"],
  ["Allow for this turn", "Allowed, with the rest of the turn"],
  ["Deny", "Denied"],
]);

/** @param {Entry} entry */
export function drawEntry(entry) {
  switch (entry.kind) {
    case "message":
      return drawMessage(entry);
    case "text":
      return h("div", { className: "prose" }, ...entry.markup.map(fromMarkup));
    case "tool":
      return drawTool(entry);
    case "notice":
      return h("p", { className: `notice ${entry.tone}` }, ...withCode(entry.text));
    default:
      return entry.state === "open" ? drawOpenAsk(entry) : drawClosedAsk(entry);
  }
}

/** @param {Message} message */
function drawMessage(message) {
  const { id, page, pick, brief, images, state } = message;
  // Made once, so that a second click is the same message.
  const copy = crypto.randomUUID();
  const unsure = state === "unconfirmed";
  return h(
    "div",
    { className: `message ${state}` },
    page && h("span", { className: "tag", title: page.url }, icon("page"), h("span", {}, page.title || page.url)),
    pick && h("span", { className: "tag" }, icon("pick"), h("span", {}, pick.label)),
    images.length > 0 && h("div", { className: "images" }, ...images.map((image) => drawImage(message, image))),
    message.text && h("p", { className: "bubble" }, message.text),
    brief && h("details", { className: "brief" }, h("summary", {}, `Text of /${brief.name}`), h("pre", {}, brief.text)),
    (unsure || message.failed) &&
      h(
        "p",
        { className: "fate" },
        unsure && "Unconfirmed: the agent may not have got this. ",
        button("Retry", () => inChat("retry", { id, copy }), "link"),
      ),
  );
}

/**
 * @param {Message} message
 * @param {Message["images"][number]} image
 */
function drawImage({ id }, { file, mediaType }) {
  const picture = h("img", { alt: "Attached image" });
  inChat("image", { id, file }).then((found) => {
    if (found) picture.src = `data:${mediaType};base64,${found.data}`;
  });
  return picture;
}

/** @param {ToolUse} use */
function drawTool(use) {
  const summary = h(
    "summary",
    {},
    icon("chevron"),
    h("b", {}, use.name),
    h("span", { className: "gist" }, use.summary),
    use.state === "running" ? h("span", { className: "spinner", ariaLabel: "Running" }) : null,
    TOOL_STATES[use.state] && h("span", { className: "outcome" }, TOOL_STATES[use.state]),
  );
  const parts = [use.arguments, use.output].map((text) => text && h("pre", {}, text));
  const files = use.files.map((file) => drawFile(use, file));
  return h("div", { className: `tool ${use.state}` }, h("details", {}, summary, ...parts), ...files);
}

/**
 * @param {ToolUse} use
 * @param {string} file
 */
function drawFile({ id }, file) {
  const name = file.slice(file.lastIndexOf("/") + 1);
  const download = async () => {
    const found = await inChat("download", { id, file });
    if (!found) return;
    const bytes = Uint8Array.from(atob(found.data), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return h(
    "button",
    { type: "button", className: "file", ariaLabel: `Download ${name}`, onclick: download },
    h("span", { className: "kind" }, name.slice(name.lastIndexOf(".") + 1)),
    h("span", { className: "lines" }, h("b", {}, name), h("small", {}, file)),
    icon("download"),
  );
}

/** @param {Ask} ask */
function drawOpenAsk(ask) {
  const reply = (/** @type {string} */ answer) => inChat("reply", { id: ask.id, answer });
  const who = agentOf()?.label ?? "The agent";
  if (ask.kind === "approval") {
    return h(
      "div",
      { className: "ask", role: "group", ariaLabel: "Approval" },
      h("small", {}, `${who} wants to`),
      h("p", {}, ask.text),
      ask.detail && h("pre", {}, ask.detail),
      h(
        "div",
        { className: "choices" },
        ...ask.options.map((option, index) => button(option, () => reply(option), index ? "" : "primary")),
      ),
    );
  }
  const own = h("input", {
    placeholder: ask.options.length ? "Or type an answer" : "Your answer",
    ariaLabel: "Answer",
  });
  const boxes = ask.options.map((value) => h("input", { type: "checkbox", value }));
  const options = ask.multiple
    ? boxes.map((box) => h("label", { className: "check" }, box, box.value))
    : ask.options.map((option) => button(option, () => reply(option)));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const answer = [...boxes.filter((box) => box.checked), own].map(({ value }) => value.trim()).filter(Boolean);
    if (answer.length) reply(answer.join(", "));
    else toast("Choose an answer, or type one.");
  };
  return h(
    "form",
    { className: "ask", ariaLabel: "Question", onsubmit },
    h("small", {}, `${who} asks`),
    h("p", {}, ask.text),
    options.length > 0 && h("div", { className: "choices" }, ...options),
    h("div", { className: "row" }, own, h("button", { className: "primary" }, "Answer")),
  );
}

/** @param {Ask} ask */
function drawClosedAsk({ kind, text, state, answer }) {
  if (kind === "question") {
    return h(
      "div",
      { className: "asked" },
      h("p", {}, text),
      h("b", {}, state === "answered" ? answer : "Not answered"),
    );
  }
  const allowed = answer.startsWith("Allow");
  const verdict = ANSWERS.get(answer) ?? "Not answered";
  return h("p", { className: "verdict", title: text }, icon(allowed ? "check" : "close"), verdict);
}
