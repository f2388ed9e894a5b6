// The user's library: instructions that a message calls with /name.

import { button, deleteButton, field, fill, h, saveOrCancel } from "./dom.js";
import { call } from "./host.js";
import { attempt, readLibrary, state, toast } from "./state.js";

/** @import { Brief } from "./types.js" */

/** @param {HTMLElement} view */
export async function drawSkills(view) {
  await attempt(readLibrary());
  if (state.view !== "skills") return;
  const rows = state.briefs
    .filter(({ kind }) => kind === "skill")
    .map((skill) =>
      h(
        "li",
        {},
        h(
          "button",
          { className: "lines", onclick: () => edit(view, skill) },
          h("b", {}, `/${skill.name}`),
          h("small", {}, skill.description || skill.text),
        ),
        deleteButton(`Delete the skill ${skill.name}`, async () => {
          await attempt(call("delete_skill", { name: skill.name }));
          await drawSkills(view);
        }),
      ),
    );
  fill(
    view,
    rows.length
      ? h("ul", { className: "list" }, ...rows)
      : h("p", { className: "empty" }, "A skill is an instruction that you use often. Call it by typing /."),
    button("New skill", () => edit(view), "primary"),
  );
}

/**
 * @param {HTMLElement} view
 * @param {Brief} [skill]
 */
function edit(view, skill) {
  const name = h("input", { value: skill?.name ?? "", required: true, readOnly: !!skill, placeholder: "open-orders" });
  const description = h("input", { value: skill?.description ?? "" });
  const text = h("textarea", { value: skill?.text ?? "", required: true, className: "tall" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!skill && state.briefs.some((other) => other.name === name.value)) {
      toast(`There is a skill ${name.value} already. Choose another name.`);
    } else if (
      await attempt(call("save_skill", { name: name.value, description: description.value, text: text.value }))
    ) {
      toast("");
      await drawSkills(view);
    }
  };
  fill(
    view,
    h(
      "form",
      { onsubmit },
      field("Name", name),
      field("Description", description),
      field("Instructions", text, h("small", {}, "$ARGUMENTS stands for the words after the skill's name.")),
      saveOrCancel(() => drawSkills(view)),
    ),
  );
  (skill ? text : name).focus();
}
