/** @import { Job, Reply } from "./worker.js" */

/** Gives the Worker one job at a time. Of the jobs that come while it is busy, only the last is done. */
export class Analyst {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job | undefined} */
  #next;
  #isBusy = false;
  #onReply;

  /** @param {(reply: Reply) => void} onReply Gets progress, and the outcome of the latest job. */
  constructor(onReply) {
    this.#onReply = onReply;
  }

  /** @param {Job} job */
  ask(job) {
    if (this.#isBusy) {
      this.#next = job;
      return;
    }
    this.#isBusy = true;
    this.#worker ??= this.#start();
    this.#worker.postMessage(job);
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => {
      if (!("progress" in data)) this.#finish(data);
      // One download can go on after the other has failed the job.
      else if (this.#isBusy) this.#onReply(data);
    });
    worker.addEventListener("error", () => {
      worker.terminate();
      this.#worker = undefined;
      this.#finish({ error: { code: "worker_failed", message: "the Worker failed" } });
    });
    return worker;
  }

  /** @param {Reply} outcome */
  #finish(outcome) {
    const next = this.#next;
    this.#isBusy = false;
    this.#next = undefined;
    if (next) this.ask(next);
    else this.#onReply(outcome);
  }
}
