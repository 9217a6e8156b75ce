// Small pieces that several spoken screens use.

import { html } from "../../shared/elements.js";
import { button } from "../parts.js";
import { Encoder } from "./opus.js";

/** @import { Context } from "../context.js" */
/** @import { Microphone } from "./microphone.js" */
/** @import { Sound } from "./sound.js" */

/** The meter's range, in decibels. */
const METER = { min: -60, max: -10 };

/** @param {Microphone} microphone @param {Context} context */
export function levelMeter(microphone, { texts, signal }) {
  const meter = html("meter", { ...METER, value: METER.min, class: "level", "aria-label": texts.voice.level });
  const show = (/** @type {number} */ level) => {
    meter.value = microphone.state === "live" ? Math.round(level) : METER.min;
  };
  microphone.onBlock(({ level }) => show(level), signal);
  microphone.onChange(() => show(METER.min), signal);
  return meter;
}

/** What is wrong with the microphone, with a button to try again. Empty while it works. @param {Microphone} microphone @param {Context} context */
export function troubleNote(microphone, { texts, signal }) {
  const note = html("div", { class: "trouble", role: "status" });
  const retry = button(texts.voice.retry, () => microphone.reopen(), "primary");
  microphone.onChange(() => {
    const { trouble } = microphone;
    if (trouble === null) return note.replaceChildren();
    const words = html("p", { class: trouble === "opening" ? "muted" : "error" }, texts.voice.troubles[trouble]);
    note.replaceChildren(words, trouble === "opening" ? "" : retry);
  }, signal);
  return note;
}

/**
 * Encodes all that the microphone hears. The function that it returns stops that, and resolves after the last sound.
 * @param {Microphone} microphone
 * @param {number} dialogue
 * @param {(sound: Sound) => void} onSound
 */
export function record(microphone, dialogue, onSound) {
  const [encoder, recording] = [new Encoder(dialogue, onSound), new AbortController()];
  microphone.onBlock((block) => encoder.add(block), recording.signal);
  let finished;
  return () => {
    recording.abort();
    finished ??= encoder.finish();
    return /** @type {Promise<void>} */ (finished);
  };
}
