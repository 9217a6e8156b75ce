// An analysis as the view needs it: the bunsetsu in one list, and the zero pronouns among them.

/** @import { Argument, Span } from "../../../pkg/text.js" */

/**
 * @typedef {object} Phrase A bunsetsu.
 * @property {string} text
 * @property {number} sentence
 * @property {number | undefined} head Its index in the list.
 */

/**
 * @typedef {object} Gap
 * @property {number} index In the order of the text.
 * @property {Span} predicate
 * @property {Argument} argument
 * @property {string} filler The words that are put back, with their particle.
 * @property {number} at Where they go in the text.
 * @property {number} phrase The predicate's.
 * @property {number | undefined} source The antecedent's phrase.
 */

/** @typedef {{ text: string, phrases: Phrase[], gaps: Gap[] }} Passage */

/** @type {Passage} */
export const NO_PASSAGE = { text: "", phrases: [], gaps: [] };

/**
 * @param {import("./worker.js").Analysis} analysis
 * @returns {Passage}
 */
export function passageOf({ tree, predicates, insertions }) {
  const text = tree.text ?? "";
  /** @type {Phrase[]} */
  const phrases = [];
  const phraseAt = new Int32Array(text.length);
  tree.sentences.forEach(({ bunsetsu }, sentence) => {
    const first = phrases.length;
    for (const { words, head } of bunsetsu) {
      for (const { start = 0, text } of words) phraseAt.fill(phrases.length, start, start + text.length);
      phrases.push({
        text: words.map((word) => word.text).join(""),
        sentence,
        head: head < 0 ? undefined : first + head,
      });
    }
  });

  const gaps = insertions.map((insertion, index) => {
    const { predicate, arguments: all } = predicates[insertion.predicate];
    const [argument] = all.filter((one) => one.case === insertion.case);
    const source = argument.antecedent ? phraseAt[argument.antecedent.end - 1] : undefined;
    const phrase = phraseAt[predicate.end - 1];
    return { index, predicate, argument, filler: insertion.text, at: insertion.at, phrase, source };
  });
  return { text, phrases, gaps };
}
