// Saves each change, one request at a time, until it has been taken.

import { Refusal } from "./failure.js";

/** @import { Label } from "./labels.js" */

/** @typedef {"saving" | "saved" | "retrying" | "refused" | "unkept"} SaveState "unkept" lasts only as long as the page. */
/** @typedef {(labels: Label[]) => Promise<"saved" | "unkept">} Store */

const RETRY_MS = 2000;

export class Autosave {
  #store;
  #report;
  /** @type {Label[] | undefined} */
  #waiting;
  /** Settles when nothing is left to save. */
  idle = Promise.resolve();
  /** @type {SaveState | undefined} */
  state;

  /**
   * @param {Store} store
   * @param {(refusal?: Error) => void} report Hears of each new state.
   */
  constructor(store, report) {
    this.#store = store;
    this.#report = report;
  }

  get isBusy() {
    return this.state === "saving" || this.state === "retrying";
  }

  /** @param {Label[]} labels */
  save(labels) {
    this.#waiting = labels;
    if (!this.isBusy) this.idle = this.#drain();
  }

  async #drain() {
    this.#enter("saving");
    try {
      /** @type {SaveState} */
      let outcome = "saved";
      for (let labels = this.#waiting; labels; labels = this.#waiting) {
        this.#waiting = undefined;
        outcome = await this.#insist(labels);
      }
      this.#enter(outcome);
    } catch (refusal) {
      this.#enter("refused", /** @type {Refusal} */ (refusal));
    }
  }

  /**
   * @param {SaveState} state
   * @param {Error} [refusal]
   */
  #enter(state, refusal) {
    this.state = state;
    this.#report(refusal);
  }

  /**
   * The same labels each time: if only the reply was lost, the server recognises them.
   * @param {Label[]} labels
   */
  async #insist(labels) {
    for (;;) {
      try {
        return await this.#store(labels);
      } catch (error) {
        if (error instanceof Refusal) throw error;
        this.#enter("retrying");
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }
}
