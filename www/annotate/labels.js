// An annotator's labels, with undo.

/**
 * @typedef {object} Span Offsets count UTF-16 units.
 * @property {number} utterance From 0.
 * @property {number} start
 * @property {number} end
 */

/**
 * @typedef {object} Reading
 * @property {string[]} ids
 * @property {boolean} either Any one of `ids` is right.
 * @property {string[]} tags
 * @property {boolean} proposed The model proposed this span with this referent.
 * @property {boolean} confirmed A stored label without this is a span that the annotator turned down.
 * @property {number} [probability] Of a proposal. It is never stored.
 */

/** @typedef {Span & Reading} Label */

/** @type {(a: Span, b: Span) => number} */
export const bySpan = (a, b) => a.utterance - b.utterance || a.start - b.start || a.end - b.end;

/** @type {(a: Span, b: Span) => boolean} */
export const sameSpan = (a, b) => bySpan(a, b) === 0;

/** @type {(a: Span, b: Span) => boolean} */
export const overlap = (a, b) => a.utterance === b.utterance && a.start < b.end && b.start < a.end;

/** @type {(a: Label, b: Label) => boolean} */
export const sameReferent = (a, b) => a.either === b.either && a.ids.toSorted().join() === b.ids.toSorted().join();

/** @param {Label} label */
export const referentOf = ({ ids, either }) => ids.join(either ? " / " : " + ") || "?";

/**
 * The confirmed labels, and the guesses that none of `labels` has settled, in order.
 * @template {Span} Guess
 * @param {Label[]} labels
 * @param {Guess[]} guesses
 */
export function withGuesses(labels, guesses) {
  const isOpen = (/** @type {Span} */ guess) =>
    !labels.some((label) => (label.confirmed ? overlap(label, guess) : sameSpan(label, guess)));
  return [...labels.filter((label) => label.confirmed), ...guesses.filter(isOpen)].sort(bySpan);
}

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
  put({ probability: _, ...label }) {
    const stays = (/** @type {Label} */ old) =>
      !sameSpan(old, label) && !(old.confirmed && label.confirmed && overlap(old, label));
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
