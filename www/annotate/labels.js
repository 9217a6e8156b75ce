// An annotator's labels, with undo.

import { displacedSpans, spansOverlap } from "../../js/tangram.js";

/** @typedef {import("../../pkg/board.js").UtteranceSpan} Span */

/**
 * @typedef {object} PageOnly What a label has on the page, and not in a study.
 * @property {boolean} [recorded] It is a mention of the scene file that nobody has confirmed. A stored label with
 *   neither this nor `confirmed` is a span that was turned down.
 * @property {number} [probability] Of a proposal. It is never stored.
 */

/** @typedef {import("../shared/server.js").Label & PageOnly} Label */

/** @type {(a: Span, b: Span) => number} */
export const bySpan = (a, b) => a.utterance - b.utterance || a.start - b.start || a.end - b.end;

/** @type {(a: Span, b: Span) => boolean} */
export const sameSpan = (a, b) => bySpan(a, b) === 0;

/** @type {(a: Label, b: Label) => boolean} */
export const sameReferent = (a, b) => a.either === b.either && a.ids.toSorted().join() === b.ids.toSorted().join();

/** @param {Label} label */
export const referentOf = ({ ids, either }) => ids.join(either ? " / " : " + ") || "?";

/**
 * Whether it is a mention of the scene, as against a proposal or a span that was turned down.
 * @param {Label} label
 */
export const isMention = (label) => label.confirmed || label.recorded === true;

/**
 * The mentions among `labels`, and the guesses that none of `labels` has settled, in order.
 * @template {Span} Guess
 * @param {Label[]} labels
 * @param {Guess[]} guesses
 */
export function withGuesses(labels, guesses) {
  const mentions = labels.filter(isMention);
  const isTaken = spansOverlap(guesses, mentions);
  const open = guesses.filter((guess, index) => !isTaken[index] && !labels.some((label) => sameSpan(label, guess)));
  return [...mentions, ...open].sort(bySpan);
}

/**
 * The labels that give way to one on `span`, the nearest first. Any that a scene file nested with the nearest stays.
 * @param {Label[]} labels
 * @param {Span} span
 */
export const displacedBy = (labels, span) => displacedSpans(labels, span).map((index) => labels[index]);

export class Sheet {
  /** @type {{ labels: Label[], place: Span }[]} */
  #past = [];
  /** @type {{ labels: Label[], place: Span }[]} */
  #future = [];

  /** @param {Label[]} labels */
  constructor(labels) {
    this.labels = labels;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Stores a label in place of those that it cannot stand beside.
   * @param {Label} label
   */
  put({ probability: _probability, recorded: _recorded, ...label }) {
    const displaced = label.confirmed ? displacedBy(this.labels.filter(isMention), label) : [];
    const stays = (/** @type {Label} */ old) => !sameSpan(old, label) && !displaced.includes(old);
    this.#past.push({ labels: this.labels, place: label });
    this.#future = [];
    this.labels = [...this.labels.filter(stays), label].sort(bySpan);
  }

  /**
   * Returns the place that changed, if there was anything to undo or redo.
   * @param {"undo" | "redo"} direction
   */
  travel(direction) {
    const [from, to] = direction === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const step = from.pop();
    if (!step) return undefined;
    to.push({ labels: this.labels, place: step.place });
    this.labels = step.labels;
    return step.place;
  }
}
