// Tells a microphone that is switched off from one in a quiet room. Levels are in decibels.

import { blocksIn } from "./block.js";

/** No room is as quiet as this. */
const FLAT_LEVEL = -120;
/** An echo canceller can fill digital silence with noise of its own, which stays under this. */
const FILLED_LEVEL = -95;
/** A microphone that stays above this in a quiet room has no noise gate. */
const HISS_LEVEL = -92;
/** The share of blocks that a busy computer may drop. */
const GLITCHES = 0.1;
const MOST_FLAT_BLOCKS = blocksIn(5000);

/** @param {number[]} levels Of blocks in which nobody spoke. */
export const hisses = (levels) => levels.filter((level) => level <= HISS_LEVEL).length < GLITCHES * levels.length;

export class Flatness {
  #blocks = 0;

  /** Whether the signal fell to digital silence long ago, and has not come back. @param {number} level Of the next block. */
  isFlat(level) {
    this.#blocks = level < (this.#blocks > 0 ? FILLED_LEVEL : FLAT_LEVEL) ? this.#blocks + 1 : 0;
    return this.#blocks > MOST_FLAT_BLOCKS;
  }
}
