// How loud the microphone is, and whether someone speaks. Levels are in decibels, where 0 is the loudest.

import { blocksIn } from "./block.js";

/** Digital silence counts as this. */
const LOWEST = -160;
const QUIETEST_SPEECH = -50;
const ABOVE_BACKGROUND = 12;
const BACKGROUND_BLOCKS = blocksIn(3000);
/** Speech goes on through the short pauses within and between words. */
const PAUSE_BLOCKS = blocksIn(200);

/** @param {Float32Array} samples */
export function levelOf(samples) {
  let energy = 0;
  for (const sample of samples) energy += sample * sample;
  return Math.max(10 * Math.log10(energy / samples.length), LOWEST);
}

/** Speech is what stands out from the quietest recent block, so a fan or a hum is not speech. */
export class SpeechDetector {
  /** @type {number[]} */
  #recent = [];
  #blocksSinceSpeech = Infinity;

  /** @param {number} level Of the next block. */
  isSpeech(level) {
    this.#recent = [...this.#recent.slice(1 - BACKGROUND_BLOCKS), level];
    const isLoud = level > Math.max(QUIETEST_SPEECH, Math.min(...this.#recent) + ABOVE_BACKGROUND);
    this.#blocksSinceSpeech = isLoud ? 0 : this.#blocksSinceSpeech + 1;
    return this.#blocksSinceSpeech <= PAUSE_BLOCKS;
  }
}
