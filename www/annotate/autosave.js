// Saves each change, one request at a time, until it has been taken.

/** @import { Label } from "./labels.js" */

/** @typedef {"saving" | "saved" | "retrying" | "refused"} SaveState */

const RETRY_MS = 2000;

/** Trying again would not help. */
export class Refusal extends Error {}

export class Autosave {
  #store;
  #report;
  /** @type {Label[] | undefined} */
  #waiting;
  /** Settles when nothing is left to save. */
  idle = Promise.resolve();
  isBusy = false;

  /**
   * @param {(labels: Label[]) => Promise<void>} store
   * @param {(state: SaveState, cause?: Error) => void} report
   */
  constructor(store, report) {
    this.#store = store;
    this.#report = report;
  }

  /** @param {Label[]} labels */
  save(labels) {
    this.#waiting = labels;
    if (!this.isBusy) this.idle = this.#drain();
  }

  async #drain() {
    this.isBusy = true;
    this.#report("saving");
    try {
      for (let labels = this.#waiting; labels; labels = this.#waiting) {
        this.#waiting = undefined;
        await this.#insist(labels);
      }
      this.#report("saved");
    } catch (refusal) {
      this.#report("refused", /** @type {Refusal} */ (refusal));
    }
    this.isBusy = false;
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
        this.#report("retrying");
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }
}
