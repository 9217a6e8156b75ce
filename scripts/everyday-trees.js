// Writes the trees of everyday/trees as KNP files, for `kosoado train parser` and `kosoado eval parser`.
// everyday/trees/README.md describes the notation.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

/**
 * @typedef {{text: string, lemma: string, pos: string, subpos: string, conjugation: string, form: string,
 *   kana: string, kanaLemma: string}} Word
 * @typedef {{beginsBunsetsu: boolean, words: Word[], head: number, relation: string}} Phrase A base phrase.
 */

const TREES = fileURLToPath(new URL("../everyday/trees", import.meta.url));
const SENTENCES_PER_DOCUMENT = 10;

/** @param {string} file */
function linesOf(file) {
  return readFileSync(file, "utf8").trimEnd().split(/\r?\n/);
}

/** The words, by their names in the trees. */
function readWords() {
  /** @type {Map<string, Word>} */
  const words = new Map();
  for (const line of linesOf(join(TREES, "words.tsv")).slice(1)) {
    const [name, lemma, pos, subpos = "", conjugation = "", form = "", kana = "", kanaLemma = ""] = line.split("\t");
    const text = name.replace(/[A-Za-z]\d*$/, "");
    words.set(name, { text, lemma, pos, subpos, conjugation, form, kana, kanaLemma });
  }
  return words;
}

/**
 * @param {string} line
 * @param {Map<string, Word>} known
 * @returns {Phrase[]}
 */
function readSentence(line, known) {
  /** @param {string} name */
  const wordNamed = (name) => {
    const word = known.get(name);
    if (!word) throw new Error(`words.tsv lacks ${name}, which is in: ${line}`);
    return word;
  };
  const parts = line.split(/(?=[ +])/);
  return parts.map((part, index) => {
    const match = /^([ +]?)([^>]+)(?:>([1-9]\d*)([PAI]?))?$/.exec(part);
    if (!match) throw new Error(`cannot read ${part}, which is in: ${line}`);
    const [, separator, names, distance = "1", relation] = match;
    const head = index === parts.length - 1 ? -1 : index + Number(distance);
    if (head >= parts.length) throw new Error(`the head of ${part} is past the end of: ${line}`);
    const words = names.split(/(?<=[A-Za-z\d])(?!\d)/).map(wordNamed);
    return { beginsBunsetsu: separator !== "+", words, head, relation: relation || "D" };
  });
}

/**
 * With every other base phrase in hiragana, as in children's stories.
 * @param {Phrase[]} sentence
 * @param {number} first 0 or 1
 */
function inKana(sentence, first) {
  /** @param {Word} word */
  const respell = (word) => (word.kana ? { ...word, text: word.kana, lemma: word.kanaLemma } : word);
  return sentence.map((phrase, index) =>
    index % 2 === first ? { ...phrase, words: phrase.words.map(respell) } : phrase,
  );
}

/**
 * Without commas, and without が and を between a noun and its predicate, as in chat.
 * @param {Phrase[]} sentence
 */
function clipped(sentence) {
  return sentence.map((phrase, index) => {
    const [before, last] = [phrase.words.at(-2), phrase.words.at(-1)];
    const next = sentence[index + 1]?.words[0];
    const isBeforePredicate = phrase.head === index + 1 && /^(動詞|形容詞)$/.test(next.pos) && next.lemma !== "する";
    const isSpareParticle = isBeforePredicate && before?.pos === "名詞" && /^[がを]$/.test(last?.text ?? "");
    const isComma = before !== undefined && last?.subpos === "読点";
    return isSpareParticle || isComma ? { ...phrase, words: phrase.words.slice(0, -1) } : phrase;
  });
}

/** @param {Phrase[]} sentence */
function toKnp(sentence) {
  /** @param {number} index */
  const bunsetsuOf = (index) => sentence.slice(0, index + 1).filter((phrase) => phrase.beginsBunsetsu).length - 1;
  const lines = [];
  for (const [index, phrase] of sentence.entries()) {
    if (phrase.beginsBunsetsu) {
      const last = sentence.findLast((_, other) => bunsetsuOf(other) === bunsetsuOf(index)) ?? phrase;
      lines.push(`* ${bunsetsuOf(last.head)}${last.relation}`);
    }
    lines.push(`+ ${phrase.head}${phrase.relation}`);
    for (const { text, lemma, pos, subpos, conjugation, form } of phrase.words) {
      const tags = [pos, subpos, conjugation, form].map((tag) => `${tag || "*"} 0`);
      lines.push([text, text, lemma, ...tags, "NIL"].join(" "));
    }
  }
  return `${lines.join("\n")}\nEOS\n`;
}

const { values, positionals } = parseArgs({ options: { plain: { type: "boolean" } }, allowPositionals: true });
if (positionals.length !== 1) throw new Error("usage: node scripts/everyday-trees.js [--plain] FOLDER");
const [folder] = positionals;
mkdirSync(folder, { recursive: true });
const words = readWords();
for (const file of readdirSync(TREES).filter((name) => name.endsWith(".txt"))) {
  const sentences = linesOf(join(TREES, file)).map((line) => readSentence(line, words));
  for (let start = 0; start < sentences.length; start += SENTENCES_PER_DOCUMENT) {
    // Variants share their sentence's document, so that they are held out with it.
    const plain = sentences.slice(start, start + SENTENCES_PER_DOCUMENT);
    const variants = plain.flatMap((sentence, index) => [inKana(sentence, index % 2), clipped(sentence)]);
    const name = `${basename(file, ".txt")}-${String(start).padStart(4, "0")}.knp`;
    writeFileSync(join(folder, name), (values.plain ? plain : [...plain, ...variants]).map(toKnp).join(""));
  }
}
