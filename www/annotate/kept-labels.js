// The labels of one scene of a file, in the browser's storage, which all tabs share.

import { keep, onKeptElsewhere, recall } from "../shared/storage.js";
import { Refusal } from "./failure.js";
import { bySpan, sameSpan } from "./labels.js";

/** @import { Store } from "./autosave.js" */
/** @import { Label } from "./labels.js" */
/** @import { Recording } from "./recording.js" */

export class KeptLabels {
  #key;
  #firstVersionKey;
  #recording;
  /**
   * The labels, while the storage does not take them.
   * @type {Label[] | undefined}
   */
  unkept;

  /**
   * @param {(string | number)[]} identity Tells the scene from those of any other file.
   * @param {() => Recording} recording
   */
  constructor(identity, recording) {
    this.#key = JSON.stringify(["labels", 2, ...identity]);
    this.#firstVersionKey = JSON.stringify(["labels", 1, ...identity]);
    this.#recording = recording;
  }

  /**
   * Undefined if the scene has not been edited.
   * @returns {Label[] | undefined}
   */
  get labels() {
    return this.unkept ?? recall(this.#key) ?? this.#upgraded();
  }

  /** For one editor. Its `store` never overwrites labels that it has not been given. */
  open() {
    const stored = () => JSON.stringify(recall(this.#key));
    let seen = stored();
    /** @type {Store} */
    const store = async (labels) => {
      const isLatest = stored() === seen;
      if (!isLatest && !this.unkept) throw new Refusal((texts) => texts.refusals.labels_changed);
      this.unkept = isLatest && keep(this.#key, labels) ? undefined : labels;
      if (this.unkept) return "unkept";
      seen = stored();
      return "saved";
    };
    /** @type {(take: (labels: Label[]) => void, signal: AbortSignal) => void} */
    const follow = (take, signal) => {
      const onChange = () => {
        if (this.unkept || stored() === seen) return;
        seen = stored();
        const { labels } = this;
        if (labels) take(labels);
      };
      onKeptElsewhere(this.#key, onChange, signal);
    };
    return { labels: this.labels, store, follow };
  }

  /** The first version left out the mentions that began before the end of another, and took all for confirmed. */
  #upgraded() {
    /** @type {Label[] | null} */
    const kept = recall(this.#firstVersionKey);
    if (!kept) return undefined;
    /** @type {Label | undefined} */
    let previous;
    for (const mention of this.#recording().mentions.values()) {
      const index = kept.findIndex((label) => sameSpan(label, mention));
      if (previous?.utterance === mention.utterance && mention.start < previous.end) {
        if (index < 0) kept.push(mention);
        continue;
      }
      previous = mention;
      const asItWasShown = { ...mention, confirmed: true, recorded: undefined };
      if (JSON.stringify(kept[index]) === JSON.stringify(asItWasShown)) kept[index] = mention;
    }
    return kept.sort(bySpan);
  }
}
