// The frame of the side panel: its header, and which view is shown.

import { offerPageAgain } from "./attachments.js";
import { write } from "./composer.js";
import { drawDefaults } from "./defaults.js";
import { button, byId, fill, iconButton, withCode } from "./dom.js";
import { drawHistory } from "./history.js";
import { drawRecording } from "./recording.js";
import { drawSchedules } from "./schedules.js";
import { drawSettings } from "./settings.js";
import { drawSkills } from "./skills.js";
import { connect, goToChat, openChat, show, state, watch } from "./state.js";

const VIEWS = {
  history: { title: "Chats", draw: drawHistory },
  settings: { title: "Agent and scope", draw: drawSettings },
  defaults: { title: "Agent defaults", draw: drawDefaults },
  schedules: { title: "Schedules", draw: drawSchedules },
  recording: { title: "Record a task", draw: drawRecording },
  skills: { title: "Skills", draw: drawSkills },
};
const SUGGESTIONS = ["Save this table as a CSV file", "Summarise this page", "What can I do on this screen?"];

const back = iconButton("back", "Back to the chat", () => show("chat"));
const history = iconButton("history", "Chats", () => show("history"));
const record = iconButton("record", "Record", () => show("recording"));
let shown = "";

byId("title").before(back);
byId("actions").append(
  iconButton("plus", "New chat", () => {
    goToChat();
    offerPageAgain();
    byId("text").focus();
  }),
  record,
  history,
  iconButton("calendar", "Schedules", () => show("schedules")),
  iconButton("skill", "Skills", () => show("skills")),
);
fill(byId("suggestions"), ...SUGGESTIONS.map((words) => button(words, () => write(words))));
byId("reconnect").onclick = connect;
byId("elsewhere").onclick = () => goToChat(askingElsewhere()?.id);

function askingElsewhere() {
  return [...state.chats.values()].find(({ id, status }) => status === "asking" && id !== state.chatId);
}

watch(() => {
  const down = state.link === "down";
  const view = state.view === "chat" || down ? null : VIEWS[state.view];
  byId("title").textContent = view?.title ?? ((!down && openChat()?.title) || "brow-use");
  back.hidden = !view;
  byId("actions").hidden = down;
  byId("down").hidden = !down;
  byId("chat").hidden = down || Boolean(view);
  byId("view").hidden = !view;
  byId("reconnecting").hidden = state.link !== "connecting" || !state.problem;
  byId("elsewhere").hidden = down || !askingElsewhere();
  byId("elsewhere").textContent = `“${askingElsewhere()?.title}” is waiting for your answer`;
  document.body.dataset.link = state.link;
  fill(byId("problem"), ...withCode(state.problem));
  record.classList.toggle("recording", state.recording.status === "recording");
  // A form is drawn once, and a list whenever it would read otherwise.
  const listed = state.view === "history" ? [...state.chats.values()] : state.view === "recording" && state.recording;
  const key = view ? state.view + JSON.stringify(listed) : "";
  if (key === shown) return;
  shown = key;
  fill(byId("view"));
  view?.draw(byId("view"));
});
connect();
