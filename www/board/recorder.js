/** @import { SceneEvent } from "../../pkg/scene.js" */

/** @typedef {SceneEvent extends infer E ? (E extends unknown ? Omit<E, "t"> : never) : never} Untimed */

/** Stamps a board's events with the time, and thins out the ones that a fast mouse floods it with. */
export class Recorder {
  /** @type {Map<string, SceneEvent>} */
  #waiting = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #nextSample = 0;
  #deliver;
  #clock;
  #interval;

  /**
   * @param {(event: SceneEvent) => void} deliver
   * @param {() => number} clock
   * @param {number} samplesPerSecond
   */
  constructor(deliver, clock, samplesPerSecond) {
    this.#deliver = deliver;
    this.#clock = clock;
    this.#interval = 1000 / samplesPerSecond;
  }

  /**
   * An event that the next one of its type makes needless. The last one is always delivered.
   * @param {Untimed} event
   */
  sample(event) {
    this.#waiting.delete(event.type);
    this.#waiting.set(event.type, this.#stamp(event));
    this.#timer ??= setTimeout(() => this.#tick(), this.#nextSample - performance.now());
  }

  /**
   * An event that is delivered at once, after the samples before it.
   * @param {Untimed} event
   */
  record(event) {
    this.flush();
    this.#deliver(this.#stamp(event));
  }

  flush() {
    const events = [...this.#waiting.values()];
    this.#waiting.clear();
    for (const event of events) this.#deliver(event);
  }

  #tick() {
    this.#timer = undefined;
    // Counted from when the sample was due, so that late timers do not lower the rate.
    this.#nextSample = Math.max(this.#nextSample + this.#interval, performance.now() + this.#interval / 2);
    this.flush();
  }

  /** @param {Untimed} event */
  #stamp(event) {
    return /** @type {SceneEvent} */ ({ t: this.#clock(), ...event });
  }
}
