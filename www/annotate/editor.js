// What an annotator's keys and clicks do to the labels. It knows nothing of the page.

import { bySpan, displacedBy, Sheet, sameReferent, sameSpan, withGuesses } from "./labels.js";

/** @import { Label, Span } from "./labels.js" */

/** @typedef {"one" | "set" | "either"} Mode The kind of referent. */
/** @typedef {{ label: Label, mode: Mode, isCollecting: boolean }} Draft A label that is begun but not confirmed. */

/**
 * @typedef {object} Listeners
 * @property {() => void} changed Anything that is shown.
 * @property {(label: Label) => void} moved The current label is another one.
 * @property {(labels: Label[], isNews: boolean) => void} stored `isNews` unless the model had guessed as much.
 * @property {(label: Label, id: string) => boolean} canMean Whether that object was there when the words were said.
 */

export class Editor {
  sheet;
  /** @type {Label[]} */
  #proposals = [];
  /**
   * A confirmed label, a proposal, or a span that has just been selected.
   * @type {Label | undefined}
   */
  current;
  /** @type {Mode} */
  mode = "one";
  /** Whether the annotator has begun on the current label, so that a fresh proposal must not replace it. */
  #isDraft = false;
  /** Whether the annotator chose a set or either for the current label. Only then does a plain click add to it. */
  #isCollecting = false;
  #listeners;

  /**
   * @param {Label[]} labels
   * @param {Listeners} listeners
   */
  constructor(labels, listeners) {
    this.sheet = new Sheet(labels);
    this.#listeners = listeners;
  }

  /** The labels and proposals to show, in order. The current one hides those that it would replace. */
  get visible() {
    const { current } = this;
    const all = withGuesses(this.sheet.labels, this.#proposals);
    if (!current) return all;
    const hidden = displacedBy(all, current);
    return [...all.filter((label) => !hidden.includes(label)), current].sort(bySpan);
  }

  /** @returns {Draft | undefined} */
  get draft() {
    const { current: label, mode } = this;
    return label && this.#isDraft && !label.confirmed ? { label, mode, isCollecting: this.#isCollecting } : undefined;
  }

  /**
   * Goes on with a draft, unless its span has been confirmed since.
   * @param {Draft} draft
   */
  resume({ label, mode, isCollecting }) {
    if (this.#at(label)?.confirmed) return;
    this.current = label;
    this.mode = mode;
    this.#isDraft = true;
    this.#isCollecting = isCollecting;
    this.#listeners.changed();
    this.#listeners.moved(label);
  }

  /**
   * Takes over the labels that another tab has stored. An undo would erase them, so the history begins anew.
   * @param {Label[]} labels
   */
  replace(labels) {
    this.sheet = new Sheet(labels);
    if (this.draft) this.#listeners.changed();
    else this.#show(this.current && this.#at(this.current));
  }

  /** @param {Label[]} proposals */
  setProposals(proposals) {
    this.#proposals = proposals;
    const { current } = this;
    if (current && !current.confirmed && !this.#isDraft) this.#show(this.#at(current));
    else this.#listeners.changed();
  }

  /** @param {Span | undefined} span */
  open(span) {
    this.#show(span && this.#at(span));
    if (this.current) this.#listeners.moved(this.current);
  }

  /**
   * Starts a label on these words. It takes the referent of one that it would replace.
   * @param {Span} span
   * @param {string[]} tags
   */
  select(span, tags) {
    if (this.#at(span)) return this.open(span);
    const { ids = [], either = false } = displacedBy(this.visible, span)[0] ?? {};
    const draft = { ...span, ids, either, tags, proposed: false, confirmed: false };
    this.#show(draft, true);
    this.#listeners.moved(draft);
  }

  /** @param {1 | -1} direction */
  move(direction) {
    const { current, visible } = this;
    const index = current ? visible.indexOf(current) + direction : 0;
    this.open(visible[index] ?? current);
  }

  /** Goes to the first open proposal after the current label, or else to the first of all. */
  openNext(from = this.current) {
    const open = withGuesses(this.sheet.labels, this.#proposals).filter((label) => !label.confirmed);
    this.open(open.find((label) => from && bySpan(label, from) > 0) ?? open[0]);
  }

  /** Confirms the current label, and goes on. */
  accept() {
    const { current } = this;
    if (current?.ids.length === 0 && !current.confirmed) return;
    if (current && !current.confirmed) this.#confirm(current);
    this.openNext();
  }

  /** Turns the current span down, and goes on. */
  decline() {
    const { current } = this;
    if (!current) return;
    if (this.#at(current)) {
      this.sheet.put({ ...current, confirmed: false });
      this.#listeners.stored(this.sheet.labels, true);
    }
    this.openNext();
  }

  /**
   * A click on a piece is a decision, so it confirms the label.
   * @param {string} id
   * @param {boolean} additive
   */
  pick(id, additive) {
    const { current } = this;
    if (!current || !this.#listeners.canMean(current, id)) return;
    if (!additive && !this.#isCollecting) this.mode = "one";
    else if (this.mode === "one") this.mode = "set";
    const others = this.mode === "one" ? [] : current.ids.filter((other) => other !== id);
    const ids = current.ids.includes(id) && others.length > 0 ? others : [...others, id].sort();
    this.#confirm({ ...current, ids, either: this.mode === "either" && ids.length > 1 });
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.mode = mode;
    this.#isCollecting = mode !== "one";
    const ids = this.current?.ids.slice(0, mode === "one" ? 1 : undefined) ?? [];
    this.#amend({ ids, either: mode === "either" && ids.length > 1 });
  }

  /** @param {string} tag */
  toggleTag(tag) {
    const tags = this.current?.tags ?? [];
    this.#amend({ tags: tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag] });
  }

  /**
   * Takes another annotator's label as one's own.
   * @param {Label} label
   */
  adopt(label) {
    this.#confirm(label, label.proposed);
    this.open(label);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const place = this.sheet.travel(direction);
    if (!place) return;
    this.#listeners.stored(this.sheet.labels, true);
    this.open(place);
  }

  /** @param {Span} span */
  #at(span) {
    return withGuesses(this.sheet.labels, this.#proposals).find((label) => sameSpan(label, span));
  }

  /** @param {Label | undefined} label */
  #show(label, isDraft = false) {
    this.current = label;
    this.#isDraft = isDraft;
    this.#isCollecting = false;
    this.mode = !label || label.ids.length < 2 ? "one" : label.either ? "either" : "set";
    this.#listeners.changed();
  }

  /**
   * Changes the current label without confirming it.
   * @param {Partial<Label>} change
   */
  #amend(change) {
    if (!this.current) return;
    const label = { ...this.current, ...change };
    if (label.confirmed) return this.#confirm(label);
    this.current = label;
    this.#isDraft = true;
    this.#listeners.changed();
  }

  /**
   * @param {Label} label
   * @param {boolean} [proposed] The default is whether it still says what the model did.
   */
  #confirm(label, proposed) {
    const before = this.#at(label);
    const isNews = !before || !sameReferent(before, label);
    this.current = { ...label, proposed: proposed ?? (!isNews && before.proposed), confirmed: true };
    if (isNews || !before.confirmed || before.tags.join() !== label.tags.join()) {
      this.sheet.put(this.current);
      this.#listeners.stored(this.sheet.labels, isNews);
    }
    this.#listeners.changed();
  }
}
