// What goes wrong is worded only when it is shown, so that it follows the page's language.

/** @import { Texts } from "./texts.js" */

export class Failure extends Error {
  /** @param {(texts: Texts) => string} words */
  constructor(words) {
    super();
    this.words = words;
  }
}

/** Trying again would not help. */
export class Refusal extends Failure {
  /**
   * @param {(texts: Texts) => string} words
   * @param {string} [code] The server's.
   */
  constructor(words, code) {
    super(words);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {Texts} texts
 */
export function wordsOf(error, texts) {
  if (error instanceof Failure) return error.words(texts);
  return texts.failed(error instanceof Error ? error.message : String(error));
}
