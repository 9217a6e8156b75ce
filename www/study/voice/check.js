// The spoken part of the device check: the participant says something, and then listens to it and counts some beeps.
// What the microphone hears meanwhile is the echo. None of this sound leaves the page.

import { html } from "../../shared/elements.js";
import { button } from "../parts.js";
import { play } from "./audio.js";
import { blocksIn } from "./block.js";
import { OPUS_RATE } from "./jitter-buffer.js";
import { canUseVoice, decodeAll } from "./opus.js";
import { levelMeter, record, troubleNote } from "./parts.js";

/** @import { Context } from "../context.js" */
/** @import { Block } from "./block.js" */
/** @import { Microphone } from "./microphone.js" */
/** @import { Sound } from "./sound.js" */

const SPEECH_BLOCKS = blocksIn(1500);
/** More speech than this during the playback is an echo. Less may be a mouse click, or the echo canceller adapting. */
const MOST_ECHO_BLOCKS = blocksIn(700);
const BEEP_COUNTS = [1, 2, 3, 4];
const BEEP = { hertz: 660, seconds: 0.2, volume: 0.2 };

const silence = (/** @type {number} */ seconds) => new Float32Array(seconds * OPUS_RATE);

function beep() {
  return silence(BEEP.seconds).map((_, index, { length }) => {
    const swell = Math.sin((Math.PI * index) / length);
    return BEEP.volume * swell * Math.sin((2 * Math.PI * BEEP.hertz * index) / OPUS_RATE);
  });
}

/**
 * Resolves with a little of the participant's speech, as their partner would hear it.
 * @param {Microphone} microphone
 * @param {AbortSignal} signal
 * @returns {Promise<Float32Array[]>}
 */
function sampleSpeech(microphone, signal) {
  return new Promise((resolve) => {
    /** @type {Sound[]} */
    const speech = [];
    const stop = record(microphone, 0, (sound) => {
      if (!sound.isSpeech || speech.length === SPEECH_BLOCKS) return;
      if (speech.push(sound) === SPEECH_BLOCKS) resolve(stop().then(() => decodeAll(speech)));
    });
    signal.addEventListener("abort", stop);
  });
}

/**
 * Plays the speech and the beeps, and gives what the microphone heard meanwhile.
 * @param {Float32Array[]} speech
 * @param {number} beeps
 * @param {Microphone} microphone
 * @param {AbortSignal} signal
 */
async function playAndListen(speech, beeps, microphone, signal) {
  /** @type {Block[]} */
  const heard = [];
  const listening = new AbortController();
  // The pause lets the click on the button die away.
  await play([silence(0.4)], signal);
  microphone.onBlock((block) => heard.push(block), listening.signal);
  const beeping = Array.from({ length: beeps }, () => [beep(), silence(0.3)]).flat();
  await play([...speech, silence(0.5), ...beeping, silence(0.3)], signal);
  listening.abort();
  return heard;
}

/**
 * @param {Microphone} microphone
 * @param {Context} context
 * @param {() => void} onChange Called when one of `needs()` may have changed.
 */
export function voiceCheck(microphone, context, onChange) {
  const { signal } = context;
  const texts = context.texts.voice;
  const met = { browser: false, microphone: false, sound: false, noEcho: false };
  const element = html("div", { class: "voice-check" });

  /** @param {string} words @param {(Node | string)[]} controls */
  function ask(words, ...controls) {
    const hadFocus = element.contains(document.activeElement);
    const prompt = html("p", { role: "status", tabindex: -1 }, words);
    element.replaceChildren(prompt, ...controls);
    if (hadFocus) prompt.focus();
    onChange();
  }

  async function testMicrophone() {
    microphone.open();
    ask(texts.speakNow, levelMeter(microphone, context), troubleNote(microphone, context));
    const speech = await sampleSpeech(microphone, signal);
    met.microphone = true;
    offerPlayback(texts.playHelp, speech);
  }

  /** @param {string} words @param {Float32Array[]} speech */
  function offerPlayback(words, speech) {
    const start = button(texts.playTest, () => testSound(speech), "primary");
    ask(words, start, troubleNote(microphone, context));
  }

  /** @param {Float32Array[]} speech */
  async function testSound(speech) {
    ask(texts.keepQuiet);
    const beeps = BEEP_COUNTS[Math.floor(Math.random() * BEEP_COUNTS.length)];
    const heard = await playAndListen(speech, beeps, microphone, signal);
    if (microphone.trouble || heard.length === 0) return offerPlayback(texts.playHelp, speech);
    met.noEcho = heard.filter(({ isSpeech }) => isSpeech).length <= MOST_ECHO_BLOCKS;
    if (!met.noEcho) return offerPlayback(texts.echoHelp, speech);
    microphone.learnSilence(heard.map(({ rawLevel }) => rawLevel));
    const answer = (/** @type {number} */ count) => {
      met.sound = count === beeps;
      if (met.sound) ask(texts.passed);
      else offerPlayback(texts.soundHelp, speech);
    };
    const answers = BEEP_COUNTS.map((count) => button(String(count), () => answer(count)));
    const none = button(texts.heardNothing, () => answer(0));
    ask(texts.howManyBeeps, html("div", { class: "beeps" }, ...answers, none));
  }

  canUseVoice().then((canUse) => {
    met.browser = canUse;
    if (canUse) ask(texts.microphoneHelp, button(texts.testMicrophone, testMicrophone, "primary"));
    else ask(texts.browserHelp);
  });
  return {
    element,
    /** @returns {[string, boolean][]} */
    needs: () => [
      [texts.needsBrowser, met.browser],
      [texts.needsMicrophone, met.microphone],
      [texts.needsNoEcho, met.noEcho],
      [texts.needsSound, met.sound],
    ],
  };
}
