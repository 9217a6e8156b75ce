// The participant's microphone: opening and closing it, muting it, and noticing when it goes dead.

import { keep, recall } from "../../shared/storage.js";
import { storageKey } from "../identity.js";
import { startAudio } from "./audio.js";
import { capture } from "./capture.js";
import { Flatness, hisses } from "./flatness.js";

/** @import { Block } from "./block.js" */

/**
 * Why it gives no sound. It is `flat` if it gives only digital silence, and `lost` if it gives nothing any more.
 * @typedef {"opening" | "denied" | "missing" | "busy" | "lost" | "flat"} Trouble
 */

/** @param {boolean} isOn */
const processing = (isOn) => ({ echoCancellation: isOn, noiseSuppression: isOn, autoGainControl: isOn });
/** By the name of the browser's error. @type {Record<string, Trouble>} */
const REFUSALS = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "missing" };
/** Firefox keeps its buffer if the microphone is opened again at once. */
const CLOSED_MS = 150;
const WATCH_MS = 1000;
/** So many looks in a row without a block. A page that was frozen may get to look before it gets its blocks. */
const MOST_EMPTY_LOOKS = 3;

export class Microphone {
  /** @type {Trouble | null} */
  trouble = "opening";
  /** Aborts when it is closed; `undefined` while it is. @type {AbortController | undefined} */
  #use;
  #opened = Promise.resolve();
  #name = "";
  #emptyLooks = 0;
  #flatness = new Flatness();
  #events = new EventTarget();
  #key;
  /** What outlives a reload. `hissing` names the device whose digital silence means that it is dead. @type {{ isMuted?: boolean, hissing?: string }} */
  #kept;

  /** @param {string} place The server's address. */
  constructor(place) {
    this.#key = storageKey("microphone", place);
    this.#kept = recall(this.#key) ?? {};
  }

  get isMuted() {
    return this.#kept.isMuted ?? false;
  }

  set isMuted(isMuted) {
    this.#keep({ isMuted });
    this.#flatness = new Flatness();
    this.#events.dispatchEvent(new Event("change"));
  }

  /** As the server names it. */
  get state() {
    if (this.trouble) return "dead";
    return this.isMuted ? "muted" : "live";
  }

  /** Resolves once the browser has answered. A refusal becomes the `trouble`. */
  open() {
    return this.#use ? this.#opened : this.reopen();
  }

  reopen() {
    this.close();
    this.#use = new AbortController();
    this.#opened = this.#start(this.#use.signal);
    return this.#opened;
  }

  close() {
    this.#use?.abort();
    this.#use = undefined;
    this.#setTrouble("opening");
  }

  /**
   * Many headsets give digital silence whenever their wearer is quiet, and must not be taken for dead.
   * @param {number[]} levels Of blocks in which nobody spoke.
   */
  learnSilence(levels) {
    this.#keep({ hissing: hisses(levels) ? this.#name : undefined });
  }

  forget() {
    keep(this.#key, null);
  }

  /** Blocks come while it is muted too. @param {(block: Block) => void} listener @param {AbortSignal} signal */
  onBlock(listener, signal) {
    this.#events.addEventListener("block", (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** Calls now, and whenever the trouble or the muting changes. @param {() => void} listener @param {AbortSignal} signal */
  onChange(listener, signal) {
    this.#events.addEventListener("change", listener, { signal });
    listener();
  }

  /** Opens it again so briefly that it does not count as dead. */
  #renew() {
    this.#use?.abort();
    this.#use = new AbortController();
    const { signal } = this.#use;
    setTimeout(() => signal.aborted || this.#start(signal), CLOSED_MS);
  }

  /** @param {AbortSignal} signal */
  async #start(signal) {
    try {
      const retry = () => this.trouble && this.trouble !== "opening" && this.reopen();
      navigator.mediaDevices.addEventListener("devicechange", retry, { signal });
      const stream = await this.#request({ channelCount: 1, ...processing(true) }, signal);
      const [track] = stream.getAudioTracks();
      const raw = await this.#request(
        { deviceId: { exact: track.getSettings().deviceId }, ...processing(false) },
        signal,
      );
      const audio = await startAudio();
      if (signal.aborted) return;
      [this.#name, this.#emptyLooks, this.#flatness] = [track.label, 0, new Flatness()];
      const receive = (/** @type {Block} */ block) => this.#receive(block, track);
      capture(audio, [stream, raw], receive, () => this.trouble ?? this.#renew(), signal);
      const watch = setInterval(() => ++this.#emptyLooks >= MOST_EMPTY_LOOKS && this.#setTrouble("lost"), WATCH_MS);
      signal.addEventListener("abort", () => clearInterval(watch));
    } catch (error) {
      if (!signal.aborted) this.#setTrouble(REFUSALS[/** @type {Error} */ (error).name] ?? "busy");
    }
  }

  /** The stream lasts until `signal` aborts. @param {MediaTrackConstraints} audio @param {AbortSignal} signal */
  async #request(audio, signal) {
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    const [track] = stream.getAudioTracks();
    if (signal.aborted) track.stop();
    signal.throwIfAborted();
    signal.addEventListener("abort", () => track.stop());
    // An unplugged headset leaves the computer's own microphone to be tried.
    track.addEventListener("ended", () => this.reopen(), { signal });
    return stream;
  }

  /** @param {Block} block @param {MediaStreamTrack} track */
  #receive(block, track) {
    // The system has taken the device away, as when a laptop's lid is shut.
    if (track.muted) return;
    const isFlat = this.#flatness.isFlat(block.rawLevel) && this.#kept.hissing === this.#name && !this.isMuted;
    this.#emptyLooks = 0;
    this.#setTrouble(isFlat ? "flat" : null);
    this.#events.dispatchEvent(new CustomEvent("block", { detail: block }));
  }

  /** @param {Trouble | null} trouble */
  #setTrouble(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.#events.dispatchEvent(new Event("change"));
  }

  /** @param {{ isMuted?: boolean, hissing?: string }} change */
  #keep(change) {
    keep(this.#key, Object.assign(this.#kept, change));
  }
}
