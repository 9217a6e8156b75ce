// When the words of a recognised utterance may have been said. A browser gives no times for them. It does show when
// each first came in an interim result, which is later by a delay that is not known, so each delay gives one timing.

/**
 * @typedef {object} Recognised Times are those of `performance.now()`.
 * @property {number} began When the speech began, or if the browser did not say, when it began to listen.
 * @property {number} [ended]
 * @property {{ t: number, text: string }[]} results Each as it arrived. The last is the final one.
 */

/** @typedef {{ character: string, t: number }[]} Timing When each character but the spaces began to be said. */

const DELAY_MS = { least: 200, usual: 500, most: 3500, step: 150 };
/** A browser notices that speech has begun up to this much later. */
const ONSET_MS = 200;
const LETTER_MS = 70;
const SYLLABLE_MS = 140;

/** @param {Recognised} recognised */
export const textOf = ({ results }) => results[results.length - 1].text;

/** @param {string} text */
export const charactersOf = (text) => [...text.replace(/\s/g, "")];

/** @param {string[]} characters */
const durationOf = (characters) =>
  characters.reduce((sum, one) => sum + (/[ -~]/.test(one) ? LETTER_MS : SYLLABLE_MS), 0);

/**
 * How much of the final text an interim one covers: the length of its prefix with the least edit distance.
 * A recogniser rewrites what it has heard, as when かな become kanji.
 * @param {string[]} interim
 * @param {string[]} final
 */
function coveredBy(interim, final) {
  let distances = Array.from({ length: final.length + 1 }, (_, length) => length);
  for (const character of interim) {
    const next = [distances[0] + 1];
    for (const [index, other] of final.entries()) {
      const replaced = distances[index] + (character.toLowerCase() === other.toLowerCase() ? 0 : 1);
      next.push(Math.min(replaced, distances[index + 1] + 1, next[index] + 1));
    }
    distances = next;
  }
  return distances.indexOf(Math.min(...distances));
}

/**
 * When each character would have begun if results came with no delay.
 * @param {Recognised["results"]} results
 * @param {string[]} characters Of the final result.
 */
function arrivalsOf(results, characters) {
  /** @type {number[]} */
  const arrivals = [];
  let previous = -Infinity;
  for (const { t, text } of results) {
    const fresh = characters.slice(arrivals.length, coveredBy(charactersOf(text), characters));
    for (const index of fresh.keys()) arrivals.push(Math.max(previous, t - durationOf(fresh.slice(index))));
    if (fresh.length > 0) previous = t;
  }
  return arrivals;
}

/**
 * The timings of the final text, the likeliest first.
 * @param {Recognised} recognised
 * @returns {Timing[]}
 */
export function timingsOf(recognised) {
  const { began, ended = Infinity, results } = recognised;
  const said = charactersOf(textOf(recognised));
  const arrivals = arrivalsOf(results, said);
  const earliest = began - ONSET_MS;
  // The delay is only known to be no longer than this: what began may have been a cough.
  const longest = Math.min(Math.max(arrivals[0] - earliest, DELAY_MS.least), DELAY_MS.most);
  const delays = [];
  for (let delay = DELAY_MS.least; delay <= longest; delay += DELAY_MS.step) delays.push(delay);
  const likeliest = longest < DELAY_MS.most ? longest - ONSET_MS / 2 : DELAY_MS.usual;
  delays.sort((a, b) => Math.abs(a - likeliest) - Math.abs(b - likeliest));
  return delays.map((delay) =>
    said.map((character, index) => ({ character, t: Math.max(earliest, Math.min(arrivals[index] - delay, ended)) })),
  );
}
