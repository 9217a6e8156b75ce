// A pair's chat.

import { html } from "../shared/elements.js";
import { composer } from "./composer.js";

/** @import { Entry, Status } from "../shared/server.js" */
/** @import { Context, Views } from "./context.js" */

const TYPING_SHOWN_MS = 3000;

/** @param {Views["puzzle"]} view @param {Context} context */
export function chat(view, context) {
  const { texts, act, listen, unseen } = context;
  const list = html("div", { class: "messages", role: "log", tabindex: 0, "aria-label": texts.chat });
  const typing = html("p", { class: "typing muted" });
  /** This participant's messages that are not yet stored, by the number of their act. @type {Map<number, Element>} */
  const unstored = new Map();
  /** The texts of all their messages in the list. @type {Set<string>} */
  const said = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} text @param {boolean} isOwn @param {number} [seq] */
  function add(text, isOwn, seq) {
    const speaker = html("span", { class: "visually-hidden" }, `${isOwn ? texts.you : texts.partner}: `);
    const message = html("p", { class: isOwn ? "message own" : "message" }, speaker, html("bdi", {}, text));
    if (isOwn) said.add(text);
    if (seq !== undefined) unstored.set(seq, message);
    message.classList.toggle("unstored", seq !== undefined);
    list.append(message);
    list.scrollTop = list.scrollHeight;
  }

  /** @param {Views["puzzle"]} view @param {Entry[]} unseen */
  function fill({ chat, role }, unseen) {
    list.replaceChildren();
    said.clear();
    for (const { text, speaker } of chat) add(text, speaker === role);
    for (const { act, seq, dialogue } of unseen)
      if (act.type === "say" && dialogue === view.dialogue) add(act.text, true, seq);
    requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
  }

  listen((message, unseen) => {
    if (message.type === "view" && message.view.stage === "puzzle") fill(message.view, unseen);
    if (message.type === "rejected")
      unstored.get(message.seq)?.append(html("small", { class: "error" }, texts.notSent));
    if (message.type === "ack") {
      for (const [seq, element] of unstored)
        if (seq <= message.seq && unstored.delete(seq)) element.classList.remove("unstored");
    }
    for (const event of message.type === "relay" ? message.events : []) {
      if (event.type !== "typing" && event.type !== "utterance") continue;
      if (event.type === "utterance") add(event.text, false);
      typing.textContent = event.type === "typing" ? texts.typing : "";
      clearTimeout(timer);
      timer = setTimeout(() => typing.replaceChildren(), TYPING_SHOWN_MS);
    }
  });
  fill(view, unseen);
  const writer = composer(context, {
    placeholder: texts.message,
    label: texts.send,
    onType: () => act({ type: "typing" }, view.dialogue),
    onSubmit(words) {
      add(words.text, true, act({ type: "say", ...words }, view.dialogue));
      writer.clear();
    },
  });
  context.onStranded((entries) => {
    for (const { act, t, dialogue } of entries.toReversed()) {
      // It may have arrived after all, with only its acknowledgement lost.
      if (act.type !== "say" || dialogue !== view.dialogue || said.has(act.text)) continue;
      writer.putBack({ text: act.text, times: act.ago.map((ago) => t - ago) });
    }
  });
  return {
    element: html("div", { class: "card chat" }, list, typing, writer.element),
    /** @param {Status} status */
    showStatus({ ending }) {
      writer.element.disabled = ending !== null;
    },
  };
}
