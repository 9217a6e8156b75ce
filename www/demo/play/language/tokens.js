// Cuts an instruction into tokens. What lies between the words of instructions is a name, for `resolve` to read.

import { isOneWord, kindOfText } from "./names.js";
import { fold } from "./word-file.js";

/** @import { Vocabulary } from "./word-file.js" */

/** @typedef {{ kind: string, start: number, end: number, value?: number }} Token */

const NUMBER = /^(?:[-−]|まいなす|minus )?\d+(?:\.\d+)?/;
/** No word begins or ends inside a run of these. */
const RUNS = [/[a-z]{2}/i, /[ァ-ヶ][ァ-ヶー]/, /ー[ァ-ヶ]/, /\d\d/];
const UNSPACED = /^[ぁ-ヶー一-龠]{1,8}/;
const HIRAGANA = /^[ぁ-ゖ]/;
/** Hiragana of this length is too often chance. */
const SHORT_WORD = 2;
const TAKES_ENDING = /^(TURN|FLIP|MOVE|PUT|TAKE|SWAP|STACK|ALIGN|FIT|BACK|OTHER_VERB|DONT|DO|UNDO|RESET|HINT)$|ENDING$/;

/**
 * @param {string} text
 * @param {Vocabulary} vocabulary
 */
export function tokenize(text, vocabulary) {
  const folded = fold(text);
  const isBoundary = (/** @type {number} */ at) =>
    at === 0 || !RUNS.some((run) => run.test(text.slice(at - 1, at + 1)));
  /** @type {Token[]} */
  const tokens = [];
  let nameStart = 0;
  /** @type {string[]} */
  let previous = [];

  /**
   * Endings and particles are so short that they are also parts of names, so their place must be right.
   * @param {string} kind
   * @param {number} at
   */
  function fits(kind, at) {
    const name = text.slice(nameStart, at).trim();
    const followsName = () => kindOfText(name) === "NAME";
    if (kind.endsWith("ENDING")) return !name && previous.some((other) => TAKES_ENDING.test(other));
    if (kind === "OBJECT_PARTICLE") return true;
    if (kind.endsWith("PARTICLE")) return name ? followsName() : !/^$|PAUSE|BREAK|OBJECT/.test(`${previous}`);
    if (kind === "DO") return !name || followsName();
    return true;
  }

  /** @param {number} at */
  function wordAt(at) {
    if (!isBoundary(at)) return undefined;
    const number = NUMBER.exec(folded.slice(at))?.[0] ?? "";
    for (let end = Math.min(at + vocabulary.longestWord, text.length); end > at + number.length; end--) {
      const kinds = vocabulary.words.get(folded.slice(at, end));
      if (kinds && isBoundary(end) && fits(kinds[0], at)) return { kinds, end };
    }
    return number ? { kinds: [number.replace(/^\D+/, "-")], end: at + number.length } : undefined;
  }

  /**
   * A word of the resolver's, which must stay whole: でかい does not begin with で, and 青いやつ holds no いや.
   * @param {number} at
   */
  function nameWordAt(at) {
    const run = UNSPACED.exec(text.slice(at))?.[0] ?? "";
    for (let length = run.length; length >= (HIRAGANA.test(run) ? SHORT_WORD + 1 : 2); length--) {
      if (isOneWord(run.slice(0, length))) return { kinds: ["NAME"], end: at + length };
    }
    return undefined;
  }

  /** @param {number} end */
  function endName(end) {
    const name = text.slice(nameStart, end);
    const start = end - name.trimStart().length;
    if (start < end) tokens.push({ kind: kindOfText(name.trim()), start, end: nameStart + name.trimEnd().length });
  }

  for (let at = 0; at < text.length; ) {
    const word = wordAt(at);
    const isWeak = !word || (word.end - at <= SHORT_WORD && HIRAGANA.test(text[at]) && !/ENDING/.test(word.kinds[0]));
    const { kinds, end } = (isWeak ? nameWordAt(at) : undefined) ?? word ?? { kinds: ["NAME"], end: at + 1 };
    if (`${kinds}` !== "NAME") {
      endName(at);
      for (const kind of kinds) {
        const value = Number(kind);
        tokens.push(Number.isNaN(value) ? { kind, start: at, end } : { kind: "NUMBER", start: at, end, value });
      }
      [nameStart, previous] = [end, kinds];
    }
    at = end;
  }
  endName(text.length);
  return grouped(tokens, vocabulary);
}

/**
 * Applies the first rule that matches, until none does.
 * @param {Token[]} all
 * @param {Vocabulary} vocabulary
 */
function grouped(all, { rules, symbolOf }) {
  const tokens = all.filter(({ kind }) => kind !== "IGNORE");
  for (;;) {
    const symbols = tokens.map(({ kind }) => symbolOf(kind)).join("");
    const rule = rules.find(({ pattern }) => pattern.test(symbols));
    const match = rule?.pattern.exec(symbols);
    if (!rule || !match) return tokens;
    const [first, last] = [tokens[match.index], tokens[match.index + match[0].length - 1]];
    const merged = rule.kind === "IGNORE" ? [] : [{ kind: rule.kind, start: first.start, end: last.end }];
    tokens.splice(match.index, match[0].length, ...merged);
  }
}
