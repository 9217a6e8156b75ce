// Measuring how smoothly a page draws.

/** @import { Page } from "puppeteer-core" */

export const DURATION_MS = 3000;

/**
 * The times between frames, shortest first.
 * @param {Page} page
 */
export function frameGaps(page) {
  return page.evaluate(async (duration) => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    const times = [await nextFrame()];
    while (times[times.length - 1] - times[0] < duration) times.push(await nextFrame());
    const gaps = times.slice(1).map((time, index) => time - times[index]);
    return gaps.sort((a, b) => a - b);
  }, DURATION_MS);
}

/** @param {number[]} gaps */
export const summary = (gaps) => ({
  "frames/s": Number(((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap)).toFixed(1)),
  "95% of gaps under, ms": Number(gaps[Math.floor(gaps.length * 0.95)].toFixed(1)),
});
