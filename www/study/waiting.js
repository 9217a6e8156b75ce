// The waiting room and its ready check.

import { html } from "../shared/elements.js";
import { callAttention, canPlaySound, playSound } from "./attention.js";
import { button, choices, countdown, sheet } from "./parts.js";

/** @import { Context, Views } from "./context.js" */

const pulse = () => html("div", { class: "pulse", "aria-hidden": "true" }, html("i"), html("i"), html("i"));

/** After a reload the browser plays no sound until there has been a click. @param {Context} context */
function soundRequest({ texts }) {
  const turnOn = () => {
    playSound();
    request.remove();
  };
  const request = html(
    "div",
    {},
    html("p", { class: "error" }, texts.soundOff),
    button(texts.soundOn, turnOn, "primary"),
  );
  return request;
}

/** @param {Views["waiting"]} view @param {Context} context */
export function waiting({ remainingMs, away }, context) {
  const { texts, act } = context;
  if (away) {
    const back = button(texts.back, () => act({ type: "ready" }), "primary");
    return sheet(texts.away, html("p", {}, texts.awayHelp), choices(back));
  }
  const limit = html("p", { class: "muted" }, `${texts.waitingLimit} `, countdown(remainingMs));
  return sheet(
    texts.waiting,
    pulse(),
    html("p", {}, texts.waitingHelp),
    limit,
    canPlaySound() ? "" : soundRequest(context),
  );
}

/** @param {Views["ready"]} view @param {Context} context */
export function ready({ remainingMs, accepted }, { texts, act, signal }) {
  if (accepted) return sheet(texts.ready, pulse(), html("p", {}, texts.waitingForPartner));
  callAttention(texts.ready, signal);
  const accept = button(texts.amReady, () => act({ type: "ready" }), "primary");
  return sheet(texts.ready, html("p", {}, `${texts.readyLimit} `, countdown(remainingMs)), choices(accept));
}
