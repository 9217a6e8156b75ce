// The sound that the server has not acknowledged. It outlives a reload, as the acts do.

import { keep, recall } from "../../shared/storage.js";
import { storageKey } from "../identity.js";
import { blocksIn } from "./block.js";
import { soundFromText, soundToText } from "./sound.js";

/** @import { Sound } from "./sound.js" */

/** Past this, an offline page stops recording. The browser's storage has room for it beside the acts. */
const MOST_KEPT = blocksIn(5 * 60_000);
/** A page that crashes cannot store anything first, so a backlog is stored whenever it has grown by this much. */
const KEEP_EVERY = blocksIn(2000);

export class SoundOutbox {
  /** @type {{ seq: number, sound: Sound }[]} */
  #entries = [];
  #lastSeq = 0;
  /** The last entry that is in the browser's storage, or 0. */
  #keptSeq = 0;
  /** @type {(() => void)[]} */
  #waiting = [];
  #key;
  #isOwner;

  /**
   * @param {string} place The server's address.
   * @param {() => boolean} isOwner Whether this is the tab that may write to the storage.
   */
  constructor(place, isOwner) {
    this.#key = storageKey("sound", place);
    this.#isOwner = isOwner;
  }

  /** Carries on with what an earlier page left. */
  inherit() {
    /** @type {[number, string][]} */
    const kept = recall(this.#key) ?? [];
    this.#entries = kept.map(([seq, text]) => ({ seq, sound: soundFromText(text) }));
    this.#keptSeq = this.#entries.at(-1)?.seq ?? 0;
  }

  /** @param {number} seen The last number that the server has. New sound is numbered above it. */
  resume(seen) {
    this.#lastSeq = Math.max(this.#lastSeq, this.#keptSeq, seen);
  }

  /** @param {Sound[]} sounds */
  add(sounds) {
    const room = MOST_KEPT - this.#entries.length;
    for (const sound of sounds.slice(0, Math.max(room, 0))) this.#entries.push({ seq: ++this.#lastSeq, sound });
    if (this.after(this.#keptSeq).length >= KEEP_EVERY) this.keep();
  }

  /** @param {number} seq */
  after(seq) {
    return this.#entries.filter((entry) => entry.seq > seq);
  }

  /** @param {number} seq */
  acknowledge(seq) {
    this.#entries = this.after(seq);
    if (this.#keptSeq > 0 && this.#keptSeq <= seq) this.keep();
    if (this.#entries.length === 0) for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** Resolves when the server has stored all of it. @returns {Promise<void>} */
  emptied() {
    return this.#entries.length === 0 ? Promise.resolve() : new Promise((resolve) => this.#waiting.push(resolve));
  }

  keep() {
    this.#keptSeq = this.#entries.at(-1)?.seq ?? 0;
    const texts = this.#entries.map(({ seq, sound }) => [seq, soundToText(sound)]);
    if (this.#isOwner()) keep(this.#key, texts.length > 0 ? texts : null);
  }

  erase() {
    this.#entries = [];
    keep(this.#key, null);
  }
}
