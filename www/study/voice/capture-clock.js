// From the sound card's clock to the page's. The two drift apart, and the card's stands still during a glitch.

/** Long enough to hold a block that was processed without delay, and short enough to follow a glitch at once. */
const WINDOW_MS = 1000;
/** A smaller rise from one block to the next is drift or jitter. */
const LEAST_STALL_MS = 15;

export class CaptureClock {
  /** How long the card's clock has stood still in all. */
  stalledMs = 0;
  #offset = Infinity;
  /** @type {{ pageMs: number, offset: number }[]} */
  #readings = [];

  /**
   * What to add to the card's clock. A reading can be late but never early, so the smallest difference is the best.
   * @param {number} audioMs The card's time at the end of a block.
   * @param {number} pageMs The page's time when that block was processed.
   */
  offset(audioMs, pageMs) {
    this.#readings = this.#readings.filter((reading) => pageMs - reading.pageMs < WINDOW_MS);
    this.#readings.push({ pageMs, offset: pageMs - audioMs });
    const offset = Math.min(...this.#readings.map(({ offset }) => offset));
    if (offset - this.#offset > LEAST_STALL_MS) this.stalledMs += offset - this.#offset;
    this.#offset = offset;
    return offset;
  }
}
