/** @import { Job, Reply } from "./worker.js" */

/** A download that has brought nothing for this long is reported, but it may still go on. */
const STALL_MS = 15_000;

/** @typedef {Reply | { stalled: true }} News */

/** Gives the Worker one job at a time. Of the jobs that come while it is busy, only the last is done. */
export class Analyst {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job | undefined} */
  #current;
  /** @type {Job | undefined} */
  #next;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #stallTimer;
  #onNews;

  /** @param {(news: News) => void} onNews Gets progress, and the outcome of the latest job. */
  constructor(onNews) {
    this.#onNews = onNews;
  }

  /** @param {Job} job */
  ask(job) {
    // The download of a model that is no longer wanted may never end.
    if (this.#current && this.#current.model !== job.model) this.stop();
    if (this.#current) {
      this.#next = job;
      return;
    }
    this.#current = job;
    this.#worker ??= this.#start();
    this.#worker.postMessage(job);
  }

  /** Drops every job and download. The next job gets a new Worker. */
  stop() {
    clearTimeout(this.#stallTimer);
    this.#worker?.terminate();
    this.#worker = this.#current = this.#next = undefined;
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => {
      // One download can go on after the other has failed the job.
      if (worker !== this.#worker || !this.#current) return;
      clearTimeout(this.#stallTimer);
      if (!("progress" in data)) return this.#finish(data);
      if (data.progress) this.#stallTimer = setTimeout(() => this.#onNews({ stalled: true }), STALL_MS);
      this.#onNews(data);
    });
    worker.addEventListener("error", () => {
      if (worker !== this.#worker) return;
      this.stop();
      this.#onNews({ error: { code: "worker_failed", message: "the Worker failed" } });
    });
    return worker;
  }

  /** @param {Reply} outcome */
  #finish(outcome) {
    const next = this.#next;
    this.#current = this.#next = undefined;
    if (next) this.ask(next);
    else this.#onNews(outcome);
  }
}
