// The label that an annotator has begun, kept in the browser so that it outlives a reload.

import { keep, recall } from "../shared/storage.js";

/** @import { Draft } from "./editor.js" */
/** @import { Opened } from "./sources.js" */

export class KeptDraft {
  #key;
  #recording;
  /** What this tab last read or kept, as JSON. A tab without a draft must not forget that of another. */
  #kept = "null";

  /** @param {Opened} opened */
  constructor({ identity, recording }) {
    this.#key = JSON.stringify(["draft", ...identity]);
    this.#recording = recording;
  }

  /** Nothing if its words are no longer there: a message may have arrived late, or another study has this address. */
  read() {
    /** @type {(Draft & { words: string }) | null} */
    const draft = recall(this.#key);
    this.#kept = JSON.stringify(draft);
    if (!draft || !this.#recording.utterances[draft.label.utterance]) return undefined;
    return this.#recording.textOf(draft.label) === draft.words ? draft : undefined;
  }

  /** @param {Draft | undefined} draft */
  write(draft) {
    const value = draft ? { ...draft, words: this.#recording.textOf(draft.label) } : null;
    if (JSON.stringify(value) === this.#kept) return;
    this.#kept = JSON.stringify(value);
    keep(this.#key, value);
  }
}
