// The timeline and its buttons.

import { byId, html, svg } from "../shared/elements.js";

/** @import { Replay } from "./replay.js" */
/** @import { Sound } from "./speech/sound.js" */

const SPEEDS = [0.5, 1, 2, 4, 8];
/** A frame that comes later than this follows a spell in a hidden tab. */
const LONGEST_FRAME_MS = 250;

/**
 * Minutes and seconds.
 * @param {number} ms
 */
export function clockOf(ms, decimals = 0) {
  const seconds = Math.floor((Math.max(ms, 0) % 60_000) / 10 ** (3 - decimals)) / 10 ** decimals;
  return `${Math.floor(Math.max(ms, 0) / 60_000)}:${seconds < 10 ? "0" : ""}${seconds.toFixed(decimals)}`;
}

export class Player {
  #replay;
  #onTime;
  #scrubber = byId("scrubber", HTMLInputElement);
  #play = byId("play", HTMLButtonElement);
  #clock = byId("clock", HTMLElement);
  #sound;
  #speed = 1;
  #time = 0;
  /** Where the latest spell of play began, or the time if the replay has been moved since. */
  playedFrom = 0;
  /** The pending animation frame, or 0 while paused. */
  #frame = 0;

  /**
   * @param {Replay} replay
   * @param {Record<string, { from: number, to: number }[]>} lanes What to draw on the timeline, by class name.
   * @param {(t: number, follow: boolean) => void} onTime
   * @param {AbortSignal} signal
   * @param {Sound} [sound] While it plays, it is the clock.
   */
  constructor(replay, lanes, onTime, signal, sound) {
    this.#sound = sound;
    this.#replay = replay;
    this.#onTime = onTime;
    Object.assign(this.#scrubber, { min: Math.floor(replay.start), max: Math.ceil(replay.end) });
    this.#drawLanes(lanes);
    this.#drawSpeeds();
    this.#scrubber.addEventListener("input", () => this.#scrub(this.#scrubber.valueAsNumber), { signal });
    this.#play.addEventListener("click", () => this.toggle(), { signal });
    byId("step-back", HTMLElement).addEventListener("click", () => this.step(-1), { signal });
    byId("step-on", HTMLElement).addEventListener("click", () => this.step(1), { signal });
    signal.addEventListener("abort", () => this.#pause());
    // A hidden tab gets no frames, so the sound would run on alone.
    if (sound) document.addEventListener("visibilitychange", () => document.hidden && this.#pause(), { signal });
    this.#show(replay.start, true);
  }

  get time() {
    return this.#time;
  }

  get speed() {
    return this.#speed;
  }

  set speed(speed) {
    this.#speed = speed;
    for (const [index, button] of [...byId("speeds", HTMLElement).children].entries()) {
      button.ariaPressed = String(SPEEDS[index] === speed);
    }
  }

  /**
   * Pauses at `t`.
   * @param {number} t
   */
  seek(t, follow = false) {
    this.#pause();
    this.#show(t, follow);
    this.playedFrom = this.#time;
  }

  /** @param {number} ms */
  nudge(ms) {
    this.seek(this.#time + ms, true);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { stops } = this.#replay;
    const stop = direction > 0 ? stops.find((t) => t > this.#time) : stops.findLast((t) => t < this.#time);
    this.seek(stop ?? this.#time, true);
  }

  toggle() {
    if (this.#frame) return this.#pause();
    if (this.#time >= this.#replay.end) this.#time = this.#replay.start;
    this.#playUntil(this.#replay.end, () => this.#pause());
  }

  /**
   * Plays a stretch, and goes back to its start.
   * @param {number} from
   * @param {number} to
   */
  playBetween(from, to) {
    this.seek(from, true);
    this.#playUntil(Math.min(to, this.#replay.end), () => this.seek(from));
  }

  /**
   * @param {number} end
   * @param {() => void} onEnd
   */
  #playUntil(end, onEnd) {
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      this.#frame = requestAnimationFrame(advance);
      const heard = this.#sound?.play(this.#time, this.#speed);
      this.#show(heard ?? this.#time + Math.min(now - before, LONGEST_FRAME_MS) * this.#speed, true);
      before = now;
      if (this.#time >= end) onEnd();
    };
    this.playedFrom = this.#time;
    this.#play.ariaPressed = "true";
    advance();
  }

  /**
   * If it is playing, it goes on from there.
   * @param {number} t
   */
  #scrub(t) {
    this.#sound?.pause();
    this.#show(t, true);
    this.playedFrom = this.#time;
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#sound?.pause();
    this.#play.ariaPressed = "false";
  }

  /**
   * @param {number} t
   * @param {boolean} follow Whether the chat should scroll along.
   */
  #show(t, follow) {
    const { start, end } = this.#replay;
    this.#time = Math.max(start, Math.min(t, end));
    this.#replay.show(this.#time);
    this.#scrubber.valueAsNumber = this.#time;
    this.#scrubber.ariaValueText = clockOf(this.#time - start);
    this.#clock.textContent = `${clockOf(this.#time - start, 1)} / ${clockOf(end - start)}`;
    this.#onTime(this.#time, follow);
  }

  /** @param {Record<string, { from: number, to: number }[]>} lanes */
  #drawLanes(lanes) {
    const { start, end } = this.#replay;
    const scale = 1000 / (end - start || 1);
    const paths = Object.entries(lanes).map(([name, spells], row) => {
      const lines = spells.map(
        ({ from, to }) => `M${(from - start) * scale} ${7 + 8 * row}h${Math.max((to - from) * scale, 1.5)}`,
      );
      return svg("path", { class: name, d: lines.join("") });
    });
    byId("lanes", SVGSVGElement).replaceChildren(...paths);
  }

  #drawSpeeds() {
    const buttons = SPEEDS.map((speed) => {
      const button = html("button", { type: "button", "aria-pressed": String(speed === this.#speed) }, `${speed}×`);
      button.addEventListener("click", () => {
        this.speed = speed;
      });
      return button;
    });
    byId("speeds", HTMLElement).replaceChildren(...buttons);
  }
}
