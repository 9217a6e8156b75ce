// The acts that the server has not acknowledged. They outlive a reload, and pass to the tab that takes over.

import { keep, onKeptElsewhere, recall } from "../shared/storage.js";
import { storageKey } from "./identity.js";

/** @import { Entry } from "../shared/server.js" */

export class Outbox {
  /** @type {Entry[]} */
  entries = [];
  #isKept = false;
  #keys;
  #page;

  /**
   * @param {string} place The server's address.
   * @param {string} page Differs with each load of the page.
   */
  constructor(place, page) {
    const key = (/** @type {string} */ name) => storageKey(name, place);
    this.#keys = { entries: key("outbox"), owner: key("owner"), furthest: key("furthest"), stranded: key("stranded") };
    this.#page = page;
  }

  /**
   * Carries on with what an earlier page left.
   * @param {number} seen The server ignores the acts up to this number, though it may have had them from elsewhere.
   */
  inherit(seen) {
    this.entries = recall(this.#keys.entries) ?? [];
    if (seen > (recall(this.#keys.furthest) ?? Infinity)) this.strand();
    else this.#setAside(this.entries.filter(({ seq }) => seq <= seen));
  }

  /** Whether this tab is the one that writes to the storage. */
  isOwner() {
    return recall(this.#keys.owner) === this.#page;
  }

  /** From now on no other tab writes the stored acts. */
  claim() {
    keep(this.#keys.owner, this.#page);
    this.keep();
  }

  /**
   * @param {number | null} [furthestSeq] From a page that is closing, the last act that it has sent. The next page
   *   tells by it whether another browser has acted in between.
   */
  keep(furthestSeq = null) {
    if (!this.isOwner()) return;
    keep(this.#keys.furthest, furthestSeq);
    this.#isKept = this.entries.length > 0;
    keep(this.#keys.entries, this.#isKept ? this.entries : null);
  }

  /** @param {number} seq */
  after(seq) {
    return this.entries.filter((entry) => entry.seq > seq);
  }

  /** @param {number} seq */
  acknowledge(seq) {
    this.entries = this.after(seq);
    if (this.#isKept) this.keep();
  }

  /** Gives up the acts, because another page has used their numbers. */
  strand() {
    this.#setAside(this.entries);
    this.entries = [];
    this.keep();
  }

  /**
   * Hands over the messages that were set aside, now and whenever another tab adds some.
   * @param {(entries: Entry[]) => void} listener
   * @param {AbortSignal} signal
   */
  onStranded(listener, signal) {
    const handOver = () => {
      const entries = this.#stranded();
      keep(this.#keys.stranded, null);
      if (entries.length > 0) listener(entries);
    };
    onKeptElsewhere(this.#keys.stranded, handOver, signal);
    handOver();
  }

  erase() {
    this.entries = [];
    for (const key of Object.values(this.#keys)) keep(key, null);
  }

  /** Chat messages go back to their writer. @param {Entry[]} entries */
  #setAside(entries) {
    const messages = entries.filter(({ act }) => act.type === "say");
    if (messages.length > 0) keep(this.#keys.stranded, [...this.#stranded(), ...messages]);
  }

  /** @returns {Entry[]} */
  #stranded() {
    return recall(this.#keys.stranded) ?? [];
  }
}
