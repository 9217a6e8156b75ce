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
 * @property {boolean} confirmed A stored label with neither this nor `recorded` is a span that was turned down.
 * @property {boolean} [recorded] It is a mention of the scene file that nobody has confirmed.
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
  const isOpen = (/** @type {Span} */ guess) =>
    !labels.some((label) => (isMention(label) ? overlap(label, guess) : sameSpan(label, guess)));
  return [...labels.filter(isMention), ...guesses.filter(isOpen)].sort(bySpan);
}

/**
 * The labels that give way to one on `span`, the nearest first. Any that a scene file nested with the nearest stays.
 * @param {Label[]} labels
 * @param {Span} span
 */
export function displacedBy(labels, span) {
  const distance = (/** @type {Span} */ { start, end }) => Math.abs(start - span.start) + Math.abs(end - span.end);
  const [nearest, ...others] = labels.filter((label) => overlap(label, span)).sort((a, b) => distance(a) - distance(b));
  return nearest ? [nearest, ...others.filter((label) => !overlap(label, nearest))] : [];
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
