// Making sound for the tests of a spoken study, and measuring what comes back.
import { RATE } from "./study-computer.js";

const FRAME_MS = 10;
const FRAME = (RATE * FRAME_MS) / 1000;
/** The mean square of samples at -40 dB. */
const AUDIBLE = 328 ** 2;

const power = (frame) => frame.reduce((sum, sample) => sum + sample * sample, 0) / frame.length;
const framesOf = (samples) =>
  Array.from({ length: Math.floor(samples.length / FRAME) }, (_, at) => samples.subarray(at * FRAME, (at + 1) * FRAME));

export const audibleSeconds = (samples) =>
  (framesOf(samples).filter((frame) => power(frame) > AUDIBLE).length * FRAME_MS) / 1000;

export const tone = (hertz, ms) =>
  Int16Array.from(
    { length: (RATE * ms) / 1000 },
    (_, index) => 16_000 * Math.sin((2 * Math.PI * hertz * index) / RATE),
  );

/** When each tone of this pitch begins, in milliseconds. Speech has no frames that are so pure. */
export function toneTimes(samples, hertz) {
  const isTone = (frame) => {
    const sum = (wave) => frame.reduce((sum, sample, at) => sum + sample * wave((2 * Math.PI * hertz * at) / RATE), 0);
    const pure = (2 * (sum(Math.cos) ** 2 + sum(Math.sin) ** 2)) / FRAME ** 2;
    return pure > Math.max(AUDIBLE, 0.9 * power(frame));
  };
  const times = framesOf(samples).flatMap((frame, index) => (isTone(frame) ? index * FRAME_MS : []));
  return times.filter((time, index) => index === 0 || time - times[index - 1] > 250);
}

/** The time of the first sample that is a quarter as loud as the loudest, between two times in milliseconds. */
export function onsetBetween(samples, fromMs, toMs) {
  const start = Math.round((fromMs * RATE) / 1000);
  const sizes = Array.from(samples.subarray(start, Math.round((toMs * RATE) / 1000)), Math.abs);
  const loudest = Math.max(...sizes);
  if (loudest ** 2 < AUDIBLE) return Infinity;
  return ((start + sizes.findIndex((size) => size > loudest / 4)) * 1000) / RATE;
}
