// An analysis as the view needs it: the bunsetsu in one list, and the zero pronouns among them.

/** @import { Argument, Case, Exophor, Span } from "../../../pkg/text.js" */

/**
 * @typedef {object} Phrase A bunsetsu.
 * @property {string} text
 * @property {number} sentence
 * @property {number} start
 * @property {number | undefined} head Its index in the list.
 */

/**
 * @typedef {object} Gap
 * @property {Span} predicate
 * @property {Argument} argument
 * @property {string} filler The words that are put back, with their particle.
 * @property {number} phrase The predicate's.
 * @property {number | undefined} source The antecedent's phrase.
 */

/** @typedef {{ text: string, phrases: Phrase[], gaps: Gap[] }} Passage */

/** @type {Record<Case, string>} */
const PARTICLES = { ガ: "が", ヲ: "を", ニ: "に", ガ２: "は" };
/** @type {Record<Exophor, string>} */
const PRONOUNS = { writer: "私", reader: "あなた", person: "人", thing: "何か" };

/**
 * @param {import("./worker.js").Analysis} analysis
 * @param {boolean} withNouns Whether the arguments of event nouns count too.
 * @returns {Passage}
 */
export function passageOf({ tree, predicates }, withNouns) {
  const text = tree.text ?? "";
  /** @type {Phrase[]} */
  const phrases = [];
  const phraseAt = new Int32Array(text.length);
  tree.sentences.forEach(({ bunsetsu }, sentence) => {
    const first = phrases.length;
    for (const { words, head } of bunsetsu) {
      for (const { start = 0, text } of words) phraseAt.fill(phrases.length, start, start + text.length);
      const joined = words.map((word) => word.text).join("");
      phrases.push({ text: joined, sentence, start: words[0].start ?? 0, head: head < 0 ? undefined : first + head });
    }
  });

  const gaps = predicates
    .filter(({ kind }) => withNouns || kind === "verbal")
    .flatMap(({ predicate, arguments: all }) =>
      all
        .filter(({ omitted }) => omitted)
        .map((argument) => ({
          predicate,
          argument,
          filler: (argument.antecedent?.text ?? PRONOUNS[argument.exophor ?? "thing"]) + PARTICLES[argument.case],
          phrase: phraseAt[predicate.end - 1],
          source: argument.antecedent ? phraseAt[argument.antecedent.end - 1] : undefined,
        })),
    );
  return { text, phrases, gaps: gaps.sort((a, b) => phrases[a.phrase].start - phrases[b.phrase].start) };
}
