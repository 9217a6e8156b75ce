// The participant's page under `kosoado study serve`. The server says which screen to show.

import init from "../../js/index.js";
import { byId } from "../shared/elements.js";
import { preferredLanguage } from "../shared/language.js";
import { prepareSound } from "./attention.js";
import { Connection } from "./connection.js";
import { forgetDraft, openDraft } from "./draft.js";
import { consent, device, done, quiz, refusal, survey } from "./forms.js";
import { setTitle, show } from "./frame.js";
import { sessionId, workerId } from "./identity.js";
import { describe, pick } from "./items.js";
import { leaveButton } from "./leaving.js";
import { practice, puzzle } from "./puzzle.js";
import { texts } from "./texts.js";
import { listen, speak } from "./voice/items.js";
import { Microphone } from "./voice/microphone.js";
import { ready, waiting } from "./waiting.js";

/** @import { Terms } from "./leaving.js" */
/** @import { Entry, Message, Status, View } from "../shared/server.js" */
/** @import { Context, Received, Voice } from "./context.js" */

const SCREENS = {
  consent,
  device,
  quiz,
  practice,
  waiting,
  ready,
  puzzle,
  describe,
  pick,
  speak,
  listen,
  survey,
  done,
};
/** The microphone is closed on every other screen, until the device check opens it. The ready check gives it time to start. */
const WITH_MICROPHONE = ["ready", "puzzle", "speak"];
const [banner, main] = [byId("banner", HTMLElement), byId("screen", HTMLElement)];

let study = { language: preferredLanguage(), samplesPerSecond: 0, longestText: 0 };
/**
 * The screen on show. `answer` is the number of the act with which a form was handed in.
 * @type {{ view: View, answer?: number, listeners: Parameters<Context["listen"]>[0][] } | undefined}
 */
let screen;
/** In a spoken study. @type {Voice | undefined} */
let voice;

banner.textContent = texts[study.language].unreachable;
prepareSound();
const hasBoard = await init().then(
  () => true,
  () => false,
);
const url = new URL("../../socket", import.meta.url);
url.protocol = url.protocol.replace("http", "ws");
const offerLeave = leaveButton(() => connection.send({ type: "leave" }));
const connection = new Connection({
  url,
  identity: {
    worker: workerId(),
    session: sessionId(),
    study: new URLSearchParams(location.search).get("STUDY_ID") ?? "",
  },
  onMessage: receive,
  onLost() {
    if (!main.inert) banner.textContent = texts[study.language][screen ? "reconnecting" : "unreachable"];
    // The partner may be back by now.
    updateLeave();
  },
  onOvertaken() {
    screen = undefined;
  },
});

/** @returns {Voice} */
const openVoice = () => ({
  microphone: new Microphone(url.href),
  send: (sounds) => connection.sendSound(sounds),
  stored: () => connection.sounds.emptied(),
});

/** @param {Received} message */
function receive(message) {
  const unseen = message.type === "view" ? connection.outbox.after(message.seen) : [];
  if (message.type === "welcome") {
    study = message;
    if (message.channel === "voice") voice ??= openVoice();
    setTitle(message.title, message.language);
  } else if (message.type === "refused") {
    refuse(message);
  } else if (message.type === "status") {
    updateLeave(message.status);
  } else if (message.type === "rejected" && message.seq === screen?.answer) {
    showView(screen.view, []);
    banner.textContent = texts[study.language].notAccepted;
  } else if (message.type === "view") {
    const { view, seen } = message;
    [banner.textContent, main.inert] = ["", false];
    if (!isOnShow(view, seen)) return showView(view, unseen);
    if (view.stage === "puzzle") updateLeave(view.status);
  }
  for (const listener of screen?.listeners ?? []) listener(message, unseen);
}

/** Tells a screen from the others that a participant goes through. @param {View} view */
function nameOf(view) {
  if (view.stage === "puzzle") return `puzzle ${view.dialogue}`;
  if (view.stage === "quiz") return `quiz ${view.failures}`;
  return "round" in view ? `${view.stage} ${view.round}` : view.stage;
}

/**
 * Whether a view is only the present screen, sent again after a reconnection.
 * @param {View} view
 * @param {number} seen
 */
function isOnShow(view, seen) {
  if (!screen || nameOf(view) !== nameOf(screen.view)) return false;
  if (view.stage === "puzzle" || view.stage === "practice") return true;
  // A form that comes again after its answer has arrived is asking anew, and needs its buttons back.
  const isAnswered = screen.answer !== undefined && screen.answer <= seen;
  return !isAnswered && JSON.stringify(view) === JSON.stringify(screen.view);
}

/** @param {View} view @param {Entry[]} unseen */
function showView(view, unseen) {
  const { language } = study;
  /** @type {typeof screen} */
  const shown = { view, listeners: [] };
  screen = shown;
  show(view.stage, language, (signal) => {
    if (WITH_MICROPHONE.includes(view.stage)) voice?.microphone.open();
    else voice?.microphone.close();
    /** @type {Context} */
    const context = {
      ...study,
      texts: texts[language],
      act(act, dialogue) {
        const seq = connection.send(act, dialogue);
        if (view.stage !== "puzzle" && view.stage !== "practice") shown.answer = seq;
        return seq;
      },
      listen: (listener) => shown.listeners.push(listener),
      onStranded: (listener) => connection.outbox.onStranded(listener, signal),
      draft: openDraft(url.href, nameOf(view)),
      unseen,
      signal,
      voice,
    };
    return SCREENS[view.stage](/** @type {never} */ (view), context, hasBoard);
  });
  // A question about leaving must not cover the new screen, which may be a ready check.
  offerLeave(null, texts[language]);
  updateLeave(view.stage === "puzzle" ? view.status : undefined);
  // What was said offline may still be on its way.
  if (view.stage === "done") connection.sounds.emptied().then(forgetParticipant);
}

/** @param {Status} [status] Of the puzzle, while it is known. */
function updateLeave(status) {
  const stage = screen?.view.stage;
  /** @type {Terms | null} */
  let terms = "quit";
  if (!stage || ["consent", "device", "done"].includes(stage)) terms = null;
  else if (stage === "survey") terms = "survey";
  else if (status && status.partnerAwayMs !== null) terms = "partnerAway";
  else if (status?.voice?.partner === "dead" && status.voice.own !== "dead") terms = "partnerUnheard";
  offerLeave(terms, texts[study.language]);
}

function forgetParticipant() {
  connection.end();
  connection.sounds.erase();
  voice?.microphone.forget();
  connection.outbox.erase();
  forgetDraft(url.href);
}

/** @param {Extract<Message, { type: "refused" }>} message */
function refuse({ reason, language }) {
  document.documentElement.lang = language;
  main.inert = reason === "halted";
  banner.textContent = reason === "halted" ? texts[language].halted : "";
  if (reason === "halted") return;
  const unsent = reason === "replaced" ? unsentTexts() : [];
  screen = undefined;
  updateLeave();
  show(null, language, () => refusal(reason, unsent, texts[language]));
  voice?.microphone.close();
  if (reason === "replaced") connection.outbox.strand();
  if (reason === "withdrawn") forgetParticipant();
}

/** What was written here and may not have reached the server. */
function unsentTexts() {
  const messages = connection.outbox.entries.flatMap(({ act }) => (act.type === "say" ? act.text : []));
  const drafts = Array.from(main.querySelectorAll("textarea"), (field) => field.value.trim());
  return [...messages, ...drafts.filter(Boolean)];
}
