// A pair's talk during a puzzle: sending one's own voice, playing the partner's, and the card that shows both.

import { html } from "../../shared/elements.js";
import { button } from "../parts.js";
import { processor, startAudio } from "./audio.js";
import { Decoder } from "./opus.js";
import { levelMeter, record, troubleNote } from "./parts.js";

/** @import { Status } from "../../shared/server.js" */
/** @import { Context, Views, Voice } from "../context.js" */
/** @import { Microphone } from "./microphone.js" */

/** A speaker whose sound stops coming is shown as quiet after this long. */
const SPEAKING_SHOWN_MS = 400;

/** A row that shows whether someone speaks. @param {string} name @param {string} kind @param {Context} context */
function speakerRow(name, kind, { texts }) {
  const words = html("span", { class: "muted" });
  const element = html("div", { class: `speaker ${kind}` }, html("i", { class: "lamp" }), html("b", {}, name), words);
  /** @type {Microphone["state"]} */
  let state = "live";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const show = (/** @type {keyof typeof texts.voice.states} */ shown) => {
    if (element.dataset.state !== shown)
      [element.dataset.state, words.textContent] = [shown, texts.voice.states[shown]];
  };
  return {
    element,
    /** @param {Microphone["state"]} next */
    setState(next) {
      state = next;
      show(state);
    },
    /** @param {{ isSpeech: boolean }} sound */
    hear({ isSpeech }) {
      if (!isSpeech || state !== "live") return;
      show("speaking");
      clearTimeout(timer);
      timer = setTimeout(() => show(state), SPEAKING_SHOWN_MS);
    },
  };
}

/** @param {number} dialogue @param {Microphone} microphone @param {Context} context */
async function playPartner(dialogue, microphone, { listen, signal }) {
  // After a reload, the open microphone is what allows the page to play sound.
  await microphone.open();
  const audio = await startAudio();
  if (signal.aborted) return;
  const speaker = processor(audio, "playback", signal);
  speaker.connect(audio.destination);
  const decoder = new Decoder((samples, isSpeech) => speaker.port.postMessage({ samples, isSpeech }));
  listen((message) => message.type === "sound" && message.dialogue === dialogue && decoder.add(message));
  signal.addEventListener("abort", () => decoder.finish());
}

/** @param {Views["puzzle"]} view @param {Voice} voice @param {Context} context */
export function talk(view, { microphone, send }, context) {
  const { texts, act, listen, signal } = context;
  const [own, partner] = [speakerRow(texts.you, "own", context), speakerRow(texts.partner, "partner", context)];
  const recordingSign = html("p", { class: "recording-sign", role: "status" });
  const toggleMute = () => {
    microphone.isMuted = !microphone.isMuted;
  };
  const mute = button(texts.voice.mute, toggleMute, "mute");
  let isOver = view.status.ending !== null;
  /** @type {(() => void) | undefined} */
  let stopRecording;
  /** @type {Microphone["state"] | undefined} */
  let reported;

  function updateRecording() {
    const isWanted = !isOver && !signal.aborted && microphone.state === "live";
    if (isWanted) {
      stopRecording ??= record(microphone, view.dialogue, (sound) => send([sound]));
    } else {
      stopRecording?.();
      stopRecording = undefined;
    }
    recordingSign.classList.toggle("on", isWanted);
    recordingSign.textContent = isWanted ? texts.voice.recording : texts.voice.notRecording;
  }

  microphone.onChange(() => {
    const { state, isMuted } = microphone;
    if (state !== reported) act({ type: "microphone", state });
    reported = state;
    own.setState(state);
    mute.textContent = isMuted ? texts.voice.unmute : texts.voice.mute;
    mute.classList.toggle("primary", isMuted);
    updateRecording();
  }, signal);
  microphone.onBlock(own.hear, signal);
  listen((message) => message.type === "sound" && message.dialogue === view.dialogue && partner.hear(message));
  signal.addEventListener("abort", updateRecording);
  playPartner(view.dialogue, microphone, context);

  const controls = html("div", { class: "microphone" }, levelMeter(microphone, context), mute);
  const rows = [recordingSign, partner.element, own.element, controls, troubleNote(microphone, context)];
  return {
    element: html("div", { class: "card talk" }, ...rows),
    /** @param {Status} status */
    showStatus({ ending, voice }) {
      isOver = ending !== null;
      if (voice) partner.setState(voice.partner);
      updateRecording();
    },
  };
}
