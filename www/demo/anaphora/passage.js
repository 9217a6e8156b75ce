// An analysis as the view needs it: the bunsetsu in one list, and the answers that can be chosen among them.

/** @import { Argument, Link, Span } from "../../../pkg/text.js" */

/**
 * @typedef {object} Phrase A bunsetsu.
 * @property {string} text
 * @property {number} sentence
 * @property {number | undefined} head Its index in the list.
 */

/**
 * @typedef {object} Place
 * @property {number} index In the order of the text.
 * @property {string} text What is put back, with its particle, or the name that a pronoun stands for.
 * @property {number} start Where it goes in the text.
 * @property {number} end The same for a gap, or where the pronoun ends.
 * @property {number} phrase The predicate's or the pronoun's.
 * @property {number | undefined} source The antecedent's phrase.
 * @property {Span[]} mentions The referent's, in the order of the text.
 */

/** @typedef {Place & { predicate: Span, argument: Argument }} Gap An omitted argument. */
/** @typedef {Place & { link: Link, pronoun: string }} Pronoun */
/** @typedef {Gap | Pronoun} Answer */
/** @typedef {{ text: string, filled: string, phrases: Phrase[], answers: Answer[] }} Passage */

/** @type {Passage} */
export const NO_PASSAGE = { text: "", filled: "", phrases: [], answers: [] };

/**
 * @param {import("./worker.js").Analysis} analysis
 * @returns {Passage}
 */
export function passageOf({ tree, predicates, links, insertions, replacements, filled }) {
  const text = tree.text ?? "";
  const { phrases, phraseOf } = phrasesOf(tree);
  const mentionsOf = chainsOf(links);
  const referent = (/** @type {Span | null} */ antecedent) =>
    antecedent
      ? { source: phraseOf(antecedent), mentions: mentionsOf(antecedent) }
      : { source: undefined, mentions: [] };

  const gaps = insertions.map((insertion) => {
    const { predicate, arguments: all } = predicates[insertion.predicate];
    const [argument] = all.filter((one) => one.case === insertion.case);
    const place = { text: insertion.text, start: insertion.at, end: insertion.at, phrase: phraseOf(predicate) };
    return { ...place, ...referent(argument.antecedent), predicate, argument };
  });
  const pronouns = replacements.map((replacement) => {
    const link = links[replacement.link];
    const pronoun = text.slice(replacement.start, replacement.end);
    return { ...replacement, ...referent(link.antecedent), phrase: phraseOf(link.mention), link, pronoun };
  });
  const answers = [...gaps, ...pronouns].sort((one, other) => one.start - other.start);
  return { text, filled, phrases, answers: answers.map((answer, index) => ({ ...answer, index })) };
}

/** @param {import("../../../pkg/text.js").Tree} tree */
function phrasesOf({ text = "", sentences }) {
  /** @type {Phrase[]} */
  const phrases = [];
  const phraseAt = new Int32Array(text.length);
  sentences.forEach(({ bunsetsu }, sentence) => {
    const first = phrases.length;
    for (const { words, head } of bunsetsu) {
      for (const { start = 0, end, text } of words) phraseAt.fill(phrases.length, start, end ?? start + text.length);
      phrases.push({
        text: words.map((word) => word.text).join(""),
        sentence,
        head: head < 0 ? undefined : first + head,
      });
    }
  });
  return { phrases, phraseOf: (/** @type {Span} */ span) => phraseAt[span.end - 1] };
}

/**
 * A function that gives every mention of what a span refers to. A mention is known by where it ends.
 * @param {Link[]} links In the order of their mentions.
 */
function chainsOf(links) {
  /** @type {Map<number, Span[]>} */
  const chains = new Map();
  for (const { mention, antecedent } of links) {
    if (!antecedent) continue;
    const chain = chains.get(antecedent.end) ?? [antecedent];
    chain.push(mention);
    chains.set(antecedent.end, chain).set(mention.end, chain);
  }
  return (/** @type {Span} */ span) => chains.get(span.end) ?? [span];
}
