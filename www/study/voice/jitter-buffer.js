// Turns the partner's sound, which arrives in bursts, into an even stream that is never far behind.

/** Opus is decoded at this rate. */
export const OPUS_RATE = 48_000;

/** After the buffer has run dry it waits this long, so that the next late message is still in time. */
const WAIT_MS = 100;
/** With more than this in the buffer, pauses in the speech are left out. */
const AMPLE_MS = 160;
/** With more than this, as after a stalled network, it skips ahead. The recording still has all of it. */
const MOST_MS = 600;

const samplesIn = (/** @type {number} */ ms) => (ms * OPUS_RATE) / 1000;

export class JitterBuffer {
  /** @type {Float32Array[]} */
  #queue = [];
  /** The place in the queue's first item, which may lie between two samples. It is negative while waiting. */
  #position = 0;

  /** @param {Float32Array} samples @param {boolean} isSpeech */
  push(samples, isSpeech) {
    if (this.#queue.length === 0) this.#position = -samplesIn(WAIT_MS);
    if (!isSpeech && this.#samplesAhead() > samplesIn(AMPLE_MS)) return;
    this.#queue.push(samples);
    if (this.#samplesAhead() <= samplesIn(MOST_MS)) return;
    this.#position = 0;
    while (this.#queue.length > 1 && this.#samplesAhead() > samplesIn(AMPLE_MS)) this.#queue.shift();
  }

  /** Writes the next samples, at the sound card's rate. @param {Float32Array} output @param {number} rate */
  fill(output, rate) {
    output.fill(0);
    for (let index = 0; index < output.length && this.#queue.length > 0; index++) {
      if (this.#position >= 0) output[index] = this.#interpolate();
      this.#position += OPUS_RATE / rate;
      if (this.#position < this.#queue[0].length) continue;
      this.#position -= this.#queue[0].length;
      this.#queue.shift();
    }
  }

  #interpolate() {
    const whole = Math.floor(this.#position);
    const here = this.#queue[0][whole];
    const next = this.#queue[0][whole + 1] ?? this.#queue[1]?.[0] ?? here;
    return here + (next - here) * (this.#position - whole);
  }

  #samplesAhead() {
    return this.#queue.reduce((count, samples) => count + samples.length, -this.#position);
  }
}
