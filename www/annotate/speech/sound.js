// The speakers' sound, played together. Each file starts at the dialogue's zero.

/** A voice that is further than this from the first, in seconds of listening, runs a little faster or slower. */
const DRIFT_S = 0.02;
const CATCH_UP = 0.08;
/** From this far it jumps instead. A jump takes time too, so it cannot mend a small drift. */
const JUMP_S = 0.3;

export class Sound {
  /** @type {HTMLAudioElement[]} */
  #voices = [];
  /** @type {Set<HTMLAudioElement>} */
  #started = new Set();
  #container;
  #onError;

  /**
   * @param {HTMLElement} container
   * @param {(error: unknown) => void} onError
   */
  constructor(container, onError) {
    this.#container = container;
    this.#onError = onError;
  }

  /** @param {Blob[]} files The browser reads them as it plays, so they take no memory of the page's. */
  load(files) {
    this.#voices = files.map((file) => new Audio(URL.createObjectURL(file)));
    this.#container.replaceChildren(...this.#voices);
  }

  /**
   * Called in each frame of play. Starts the sound at `t` if it is paused, and returns the time that it has reached.
   * @param {number} t
   * @param {number} speed
   * @returns {number | undefined} Nothing while there is no sound, as before it has loaded and after its end.
   */
  play(t, speed) {
    // One that has ended or failed since it was started is left alone.
    const canPlay = (/** @type {HTMLAudioElement} */ voice) =>
      this.#started.has(voice) ? !voice.paused : t / 1000 < voice.duration;
    const voices = this.#voices.filter(canPlay);
    const [first] = voices;
    for (const voice of voices) {
      const lag = (first.currentTime - voice.currentTime) / speed;
      const isAdrift = Math.abs(lag) > DRIFT_S && !voice.paused;
      const rate = isAdrift ? speed * (1 + Math.sign(lag) * CATCH_UP) : speed;
      if (voice.playbackRate !== rate) voice.playbackRate = rate;
      if (voice.paused) this.#start(voice, t);
      else if (Math.abs(lag) > JUMP_S && !voice.seeking) voice.currentTime = first.currentTime;
    }
    return first && 1000 * first.currentTime;
  }

  pause() {
    for (const voice of this.#voices) voice.pause();
    this.#started.clear();
  }

  close() {
    this.pause();
    for (const voice of this.#voices) URL.revokeObjectURL(voice.src);
    this.load([]);
  }

  /**
   * @param {HTMLAudioElement} voice
   * @param {number} t
   */
  #start(voice, t) {
    this.#started.add(voice);
    voice.currentTime = t / 1000;
    // A pause that comes before the sound has begun aborts it.
    voice.play().catch((error) => error.name === "AbortError" || this.#onError(error));
  }
}
