// The unit in which the microphone is read, measured and sent.

export const BLOCK_MS = 40;

/**
 * @typedef {object} Block
 * @property {Float32Array<ArrayBuffer>} samples
 * @property {number} sampleRate
 * @property {number} t When the first sample was captured, on the page's clock.
 * @property {number} level In decibels, where 0 is the loudest.
 * @property {number} rawLevel The same before the echo canceller, which fills silence with noise of its own.
 * @property {boolean} isSpeech
 */

/** @param {number} ms */
export const blocksIn = (ms) => Math.round(ms / BLOCK_MS);
