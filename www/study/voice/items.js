// The two kinds of item of the spoken solo task.

import { html } from "../../shared/elements.js";
import { describing, picking } from "../items.js";
import { button, countdown } from "../parts.js";
import { play } from "./audio.js";
import { blocksIn } from "./block.js";
import { decodeAll } from "./opus.js";
import { levelMeter, record, troubleNote } from "./parts.js";
import { soundFromText, soundToText } from "./sound.js";

/** @import { Context, Views, Voice } from "../context.js" */
/** @import { Sound } from "./sound.js" */

/** A take with less speech than this describes nothing. */
const LEAST_SPEECH_BLOCKS = blocksIn(400);

/**
 * A button that plays the sounds from their start, until `signal` aborts.
 * @param {string} label
 * @param {Sound[]} sounds
 * @param {AbortSignal} signal
 * @param {() => void} [onPlayed] Called when they have been heard to their end.
 */
function playButton(label, sounds, signal, onPlayed) {
  const start = async () => {
    element.disabled = true;
    await play(await decodeAll(sounds), signal);
    element.disabled = false;
    if (!signal.aborted) onPlayed?.();
  };
  const element = button(label, start, "play");
  return element;
}

/** A description is recorded here, and only the take that the participant hands in is sent. @param {Views["speak"]} view @param {Context} context */
export function speak(view, context) {
  const { act, draft, signal } = context;
  const texts = context.texts.voice;
  const { microphone, send, stored } = /** @type {Voice} */ (context.voice);
  const controls = html("div", { class: "take" });
  let step = new AbortController();
  signal.addEventListener("abort", () => step.abort());

  /** @param {(stepSignal: AbortSignal) => (Node | string)[]} build */
  function showStep(build) {
    const hadFocus = controls.contains(document.activeElement);
    step.abort();
    step = new AbortController();
    controls.replaceChildren(...build(step.signal));
    if (hadFocus) controls.querySelector("button")?.focus();
  }

  /** @param {string} label @param {AbortSignal} stepSignal @param {string} [kind] */
  function recordButton(label, stepSignal, kind) {
    const element = button(label, recordTake, kind);
    microphone.onChange(() => element.toggleAttribute("disabled", microphone.trouble !== null), stepSignal);
    return element;
  }

  function offerRecording(warning = "") {
    showStep((stepSignal) => [
      recordButton(texts.record, stepSignal, "primary record"),
      warning && html("p", { class: "error", role: "alert" }, warning),
    ]);
  }

  function recordTake() {
    /** @type {Sound[]} */
    const take = [];
    const longest = blocksIn(view.longestMs);
    const stop = record(microphone, view.dialogue, (sound) => {
      if (take.length < longest && take.push(sound) === longest) finish();
    });
    async function finish() {
      await stop();
      if (signal.aborted) return;
      if (take.filter(({ isSpeech }) => isSpeech).length < LEAST_SPEECH_BLOCKS)
        return offerRecording(texts.nothingHeard);
      draft.keep(take.map(soundToText));
      review(take);
    }
    draft.keep(null);
    showStep((stepSignal) => {
      stepSignal.addEventListener("abort", stop);
      const sign = html("p", { class: "recording-sign on" }, `${texts.recording} `, countdown(view.longestMs));
      return [button(texts.stop, finish, "primary stop"), sign];
    });
  }

  /** @param {Sound[]} take */
  function review(take) {
    const submit = () => {
      send(take);
      draft.keep("sent");
      handIn();
    };
    showStep((stepSignal) => [
      button(context.texts.next, submit, "primary submit"),
      playButton(texts.playTake, take, stepSignal),
      recordButton(texts.recordAgain, stepSignal, "record"),
    ]);
  }

  async function handIn() {
    showStep(() => [html("p", { role: "status" }, texts.sending)]);
    await stored();
    if (signal.aborted) return;
    act({ type: "spoken", round: view.round });
    draft.keep(null);
  }

  /** @type {string[] | "sent" | null} */
  const kept = draft.recall();
  if (kept === "sent") handIn();
  else if (kept) review(kept.map(soundFromText));
  else offerRecording();
  const help = html("p", { class: "muted" }, texts.speakHelp);
  return describing(view, context, [help, levelMeter(microphone, context), troubleNote(microphone, context), controls]);
}

/** Nothing can be picked before the description has been heard. @param {Views["listen"]} view @param {Context} context */
export function listen(view, context) {
  const texts = context.texts.voice;
  const quote = html("div", { class: "take" }, html("p", { class: "muted" }, texts.loading));
  const answers = html("fieldset", { disabled: true });
  context.listen((message) => {
    if (message.type !== "sound" || message.dialogue !== view.dialogue || quote.querySelector("button")) return;
    const allowAnswers = () => answers.removeAttribute("disabled");
    quote.replaceChildren(playButton(texts.playDescription, [message], context.signal, allowAnswers));
  });
  return picking(view, context, quote, answers);
}
