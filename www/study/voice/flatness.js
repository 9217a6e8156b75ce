// Tells a microphone that is switched off from one in a quiet room. Levels are in decibels, and of the raw signal.

import { blocksIn } from "./block.js";

/** No room is as quiet as this. */
const FLAT_LEVEL = -120;
/** A microphone that stays above this in a quiet room has no noise gate. */
const HISS_LEVEL = -105;
/** The share of blocks that a busy computer may drop. */
const GLITCHES = 0.1;
const MOST_FLAT_BLOCKS = blocksIn(5000);

/** @param {number[]} levels Of blocks in which nobody spoke. */
export const hisses = (levels) => levels.filter((level) => level <= HISS_LEVEL).length < GLITCHES * levels.length;

export class Flatness {
  #blocks = 0;

  /** Whether it has been digitally silent for long. @param {number} level Of the next block. */
  isFlat(level) {
    this.#blocks = level < FLAT_LEVEL ? this.#blocks + 1 : 0;
    return this.#blocks > MOST_FLAT_BLOCKS;
  }
}
