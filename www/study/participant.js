// The participant's page under `kosoado study serve`. The server says which screen to show.

import init from "../../js/index.js";
import { byId, html } from "../shared/elements.js";
import { preferredLanguage } from "../shared/language.js";
import { Connection } from "./connection.js";
import { consent, device, done, quiz, survey } from "./forms.js";
import { setTitle, show } from "./frame.js";
import { workerId } from "./identity.js";
import { describe, pick } from "./items.js";
import { sheet } from "./parts.js";
import { practice, puzzle } from "./puzzle.js";
import { texts } from "./texts.js";
import { ready, waiting } from "./waiting.js";

/** @import { Context, Entry, Message, View } from "./protocol.js" */

const SCREENS = { consent, device, quiz, practice, waiting, ready, puzzle, describe, pick, survey, done };
const [banner, leave, main] = [
  byId("banner", HTMLElement),
  byId("leave", HTMLButtonElement),
  byId("screen", HTMLElement),
];

let study = { language: preferredLanguage(), samplesPerSecond: 0, longestText: 0 };
/** Tells a new screen from the same one sent again after a reconnection, which must keep what was typed into it. */
let shown = "";
/** @type {((message: Message, unseen: Entry[]) => void)[]} */
let listeners = [];

banner.textContent = texts[study.language].unreachable;
const hasBoard = await init().then(
  () => true,
  () => false,
);
const query = new URLSearchParams(location.search);
const url = new URL("../../socket", import.meta.url);
url.protocol = url.protocol.replace("http", "ws");
const connection = new Connection({
  url,
  identity: { worker: workerId(), session: query.get("SESSION_ID") ?? "", study: query.get("STUDY_ID") ?? "" },
  onMessage: receive,
  onLost() {
    if (!main.inert) banner.textContent = texts[study.language][shown ? "reconnecting" : "unreachable"];
  },
});
leave.addEventListener(
  "click",
  () => confirm(texts[study.language].confirmLeave) && connection.send({ type: "leave" }),
);

/** @param {Message} message */
function receive(message) {
  const unseen = message.type === "view" ? connection.after(message.seen) : [];
  if (message.type === "welcome") {
    study = message;
    setTitle(message.title, message.language);
    leave.textContent = texts[message.language].leave;
  } else if (message.type === "refused") {
    refuse(message);
  } else if (message.type === "view") {
    [banner.textContent, main.inert] = ["", false];
    const key =
      message.view.stage === "puzzle"
        ? `puzzle ${message.view.dialogue} ${message.view.role}`
        : JSON.stringify(message.view);
    if (key !== shown) {
      shown = key;
      return showView(message.view, unseen);
    }
  }
  for (const listener of listeners) listener(message, unseen);
}

/** @param {View} view @param {Entry[]} unseen */
function showView(view, unseen) {
  const { language } = study;
  listeners = [];
  show(view.stage, language, (signal) => {
    /** @type {Context} */
    const context = {
      ...study,
      texts: texts[language],
      act: (act, dialogue) => connection.send(act, dialogue),
      listen: (listener) => listeners.push(listener),
      unseen,
      signal,
    };
    return SCREENS[view.stage](/** @type {never} */ (view), context, hasBoard);
  });
  leave.hidden = ["consent", "device", "survey", "done"].includes(view.stage);
  if (view.stage === "done") connection.end();
}

/** @param {Extract<Message, { type: "refused" }>} refusal */
function refuse({ reason, language }) {
  document.documentElement.lang = language;
  main.inert = reason === "halted";
  banner.textContent = reason === "halted" ? texts[language].halted : "";
  if (reason === "halted") return;
  const [title, explanation] = texts[language].refused[reason];
  leave.hidden = true;
  show(null, language, () => sheet(title, html("p", {}, explanation)));
}
