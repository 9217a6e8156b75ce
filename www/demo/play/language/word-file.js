// Reads the files of ../words/: the words of instructions, and the rules that group them.

/** @typedef {{ kind: string, pattern: RegExp }} Rule Tokens that match become one token of that kind. */

/**
 * @typedef {object} Vocabulary
 * @property {RegExp} letters A text with one of these is in this language.
 * @property {boolean} verbIsLast
 * @property {Map<string, string[]>} words Each folded word, with the kinds or numbers that it stands for.
 * @property {number} longestWord
 * @property {Rule[]} rules
 * @property {(kind: string) => string} symbolOf Rules see each token as one character.
 */

const PRIVATE_USE = 0xe000;
const KATAKANA_TO_HIRAGANA = -0x60;

/**
 * One spelling for many. Each character keeps its place.
 * @param {string} text
 */
export const fold = (text) =>
  text
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replace(/[ァ-ヶ]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + KATAKANA_TO_HIRAGANA))
    .replace(/(?<=[a-z\d])-(?=[a-z])/g, " ")
    .replace(/[‘’]/g, "'");

/**
 * Each word that `(a|b|)` stands for.
 * @param {string} pattern
 * @returns {string[]}
 */
function spellings(pattern) {
  const group = /\(([^()]*)\)/.exec(pattern);
  if (!group) return [pattern];
  const [before, after] = [pattern.slice(0, group.index), pattern.slice(group.index + group[0].length)];
  return [...new Set(group[1].split("|").flatMap((choice) => spellings(before + choice + after)))];
}

/**
 * @param {string} file
 * @returns {Vocabulary}
 */
function readWordFile(file) {
  /** @type {Map<string, string>} */
  const macros = new Map();
  /** @type {string[]} */
  const kinds = [];
  const symbolOf = (/** @type {string} */ kind) =>
    String.fromCharCode(PRIVATE_USE + (kinds.includes(kind) ? kinds.indexOf(kind) : kinds.push(kind) - 1));
  /** @type {Vocabulary} */
  const vocabulary = { letters: /./, verbIsLast: false, words: new Map(), longestWord: 0, rules: [], symbolOf };
  /** @param {string} text @param {(body: string) => string} wrap */
  const expand = (text, wrap = (body) => body) => text.replace(/\$[a-z]+/g, (name) => wrap(macros.get(name) ?? name));

  for (const line of file.split(/\r?\n/).filter((line) => /^[^#\s]/.test(line))) {
    const [, head, sign, body] = /^(.+?)( = | <- |: )(.*)$/.exec(line) ?? /^(letters|verb)( )(.*)$/.exec(line) ?? [];
    if (sign === " = ") macros.set(head, expand(body));
    else if (sign === " <- ") {
      const source = expand(body).replace(/[A-Z_]+/g, symbolOf);
      vocabulary.rules.push({ kind: head, pattern: new RegExp(source.replaceAll(" ", "")) });
    } else if (sign === ": ") {
      const patterns = expand(body, (choices) => `(${choices})`).split(", ");
      for (const word of patterns.flatMap(spellings).map((word) => fold(word.trim()))) {
        vocabulary.words.set(word, head.split(" "));
        vocabulary.longestWord = Math.max(vocabulary.longestWord, word.length);
      }
    } else if (head === "letters") vocabulary.letters = new RegExp(body, "u");
    else if (head === "verb") vocabulary.verbIsLast = body === "last";
    else throw new Error(`a word file has a line that is neither words nor a rule: ${line}`);
  }
  return vocabulary;
}

/**
 * The vocabularies, in the order in which their `letters` are tried.
 * @param {(url: URL) => Promise<string>} read
 */
export async function loadVocabularies(read) {
  const names = ["common", "ja", "en"];
  const [common, ...files] = await Promise.all(
    names.map((name) => read(new URL(`../words/${name}.txt`, import.meta.url))),
  );
  return files.map((file) => readWordFile(`${common}\n${file}`));
}
