// What a spoken dialogue adds to the page. A correction opens the dialogue anew, and this outlasts that, so that the
// sound is fetched once.

import { byId } from "../../shared/elements.js";
import { Failure } from "../failure.js";
import { Corrector } from "./corrector.js";
import { lineAt, lineOf } from "./lines.js";
import { peaksOf, speechIn } from "./peaks.js";
import { Sound } from "./sound.js";

/** @import { Player } from "../player.js" */
/** @import { Recording } from "../recording.js" */
/** @import { Texts } from "../texts.js" */
/** @import { Edit, Line } from "./lines.js" */

/**
 * @typedef {object} SoundSource
 * @property {string} id The same for as long as the sound is.
 * @property {number} duration
 * @property {string[]} speakers
 * @property {(signal: AbortSignal) => Promise<Blob[]>} files One for each speaker.
 * @property {(edit: Edit) => Promise<unknown>} [correct] Missing if the transcript cannot be changed.
 */

/**
 * @typedef {object} Host The workspace that shows the dialogue.
 * @property {Recording} recording
 * @property {Player} player
 * @property {() => number | undefined} utteranceInHand That of the expression which the replay stands at.
 * @property {() => Texts} texts
 * @property {(change?: () => unknown) => Promise<void>} reopen Saves the labels, makes the change, and reads
 *   the dialogue again.
 * @property {() => void} redraw
 * @property {(error: unknown) => void} fail
 */

/** Of a new line, if nothing has just been heard. */
const NEW_LINE_MS = 3000;

export class Speech {
  #closing = new AbortController();
  #source;
  /** Set by `attach`, before anything reads it. */
  #host = /** @type {Host} */ (/** @type {unknown} */ (undefined));
  /** @type {Float32Array[]} */
  #peaks = [];
  /** @type {import("./waveform.js").Waveform | undefined} */
  #waveform;
  /** @type {unknown} */
  #failure;
  sound = new Sound(byId("voices", HTMLElement), (error) => this.#host.fail(error));
  corrector;

  /** @param {SoundSource} source */
  constructor(source) {
    const { signal } = this.#closing;
    this.id = source.id;
    this.#source = source;
    const showOpen = () => {
      this.#waveform?.showOpen(this.corrector?.form.line);
      this.#host.redraw();
    };
    this.corrector = source.correct && new Corrector(source, () => this.#host, showOpen, signal);
    byId("new-line", HTMLElement).addEventListener("click", () => this.addLine(), { signal });
    byId("correct-line", HTMLElement).addEventListener("click", () => this.correctLine(), { signal });
    byId("line-tools", HTMLElement).hidden = !this.corrector;
    byId("waveform", HTMLElement).hidden = false;
    this.#load(signal).catch((error) => {
      if (signal.aborted) return;
      this.#failure = error instanceof DOMException ? new Failure((said) => said.badSound) : error;
      this.#host.redraw();
    });
  }

  /** @param {Host} host */
  attach(host) {
    this.#host = host;
    this.#drawLines();
  }

  /** `failure` is why there is no sound. */
  get status() {
    return { isLoading: !this.#waveform && !this.#failure, failure: this.#failure };
  }

  /** @param {number} t */
  showTime(t) {
    this.#waveform?.showTime(t);
  }

  /** Plays the current line. */
  hearLine() {
    const line = this.#lineInHand;
    if (line) this.#host.player.playBetween(line.start, line.end);
  }

  correctLine(line = this.#lineInHand) {
    if (line) this.corrector?.open(line);
    else this.addLine();
  }

  /** Begins a line for what has just been heard, or else for what comes next. */
  addLine() {
    const { player } = this.#host;
    const { speakers, duration } = this.#source;
    const now = Math.min(Math.round(player.time), duration);
    const written = this.#lines.filter(({ end }) => end < now).map(({ end }) => end);
    const from = Math.max(Math.round(player.playedFrom), ...written);
    const [start, end] = from < now ? [from, now] : [now, Math.min(now + NEW_LINE_MS, duration)];
    const found = speechIn(this.#peaks, start, end);
    player.seek(player.time);
    this.corrector?.open({ ...found, speaker: speakers[found.speaker], text: "" });
  }

  close() {
    this.#closing.abort();
    this.sound.close();
    for (const id of ["line-tools", "waveform"]) byId(id, HTMLElement).hidden = true;
  }

  get #lines() {
    return this.#host.recording.utterances.map(lineOf);
  }

  /** @returns {Line | undefined} */
  get #lineInHand() {
    const { player, utteranceInHand } = this.#host;
    return this.#lines[utteranceInHand() ?? -1] ?? lineAt(this.#lines, player.time);
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const [files, { Waveform }] = await Promise.all([this.#source.files(signal), import("./waveform.js")]);
    signal.throwIfAborted();
    const peaks = [];
    // One at a time, since each is decoded whole.
    for (const file of files) peaks.push(await peaksOf(file));
    signal.throwIfAborted();
    this.sound.load(files);
    const { corrector } = this;
    const waveform = new Waveform(byId("waves", HTMLElement), this.#source.speakers, peaks, {
      seek: (t) => this.#host.player.seek(t, true),
      open: corrector && ((line) => corrector.open(line)),
      retime(times) {
        const line = corrector?.form.line;
        if (line) corrector.form.open({ ...line, ...times }, corrector.form.original);
      },
    });
    signal.addEventListener("abort", () => waveform.close());
    await waveform.ready;
    [this.#peaks, this.#waveform] = [peaks, waveform];
    this.#drawLines();
    this.showTime(this.#host.player.time);
    this.#host.redraw();
  }

  #drawLines() {
    this.#waveform?.showLines(this.#lines);
    this.#waveform?.showOpen(this.corrector?.form.line);
  }
}
