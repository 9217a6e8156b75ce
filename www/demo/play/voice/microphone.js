// The microphone button: asks what must be asked, then listens until it is pressed again.

import { button, html } from "../../../shared/elements.js";
import { language } from "../../texts.js";
import { part } from "../../widgets.js";
import { phrases } from "../texts.js";
import { availability, canRecognise, install, listen } from "./recogniser.js";

/** @import { Recognised } from "./timings.js" */

/** A browser gives up after some seconds of silence, and a puzzle takes longer to think about. */
const MOST_FRUITLESS_SESSIONS = 4;

export class Microphone {
  #button = part("microphone");
  #onUtterance;
  /** Whether the visitor has agreed that the sound may leave the device. */
  #hasAgreed = false;
  /** Ends what is going on, be it a question, a download or the listening. */
  #activity = new AbortController();
  /** @type {ReturnType<typeof listen> | undefined} */
  #session;

  /** @param {(recognised: Recognised) => void} onUtterance */
  constructor(onUtterance) {
    this.#onUtterance = onUtterance;
    this.#button.hidden = !canRecognise;
    this.#button.addEventListener("click", () => (this.#isOn ? this.#finish() : this.#begin()));
    // Nobody expects to be heard by a page that they do not see.
    addEventListener("hashchange", () => this.turnOff());
    document.addEventListener("visibilitychange", () => document.hidden && this.turnOff());
  }

  /** At once, and what was being said is dropped. */
  turnOff() {
    this.#activity.abort();
    this.#session?.abort();
    this.#session = undefined;
    this.#button.ariaPressed = "false";
    this.#show("");
  }

  get #isOn() {
    return this.#button.ariaPressed === "true";
  }

  /** What was being said is still carried out. */
  #finish() {
    if (!this.#session) return this.turnOff();
    this.#button.ariaPressed = "false";
    this.#session.stop();
  }

  async #begin() {
    this.turnOff();
    this.#activity = new AbortController();
    const { signal } = this.#activity;
    const texts = phrases().voice;
    this.#button.ariaPressed = "true";
    const status = await availability(language());
    if (signal.aborted) return;
    if (status === "available") return this.#listen(true, signal);
    if (this.#hasAgreed) return this.#listen(false, signal);
    if (status === "unavailable") return this.#askToSend(texts.leavesDevice, signal);
    this.#ask(texts.needsDownload, texts.download, () => this.#download(signal));
  }

  /** @param {AbortSignal} signal */
  async #download(signal) {
    const texts = phrases().voice;
    this.#show(texts.downloading);
    const isInstalled = await install(language());
    if (signal.aborted) return;
    if (isInstalled) this.#listen(true, signal);
    else this.#askToSend(texts.downloadFailed + texts.leavesDevice, signal);
  }

  /**
   * @param {string} question
   * @param {AbortSignal} signal
   */
  #askToSend(question, signal) {
    this.#ask(question, phrases().voice.agree, () => {
      this.#hasAgreed = true;
      this.#listen(false, signal);
    });
  }

  /**
   * @param {string} question
   * @param {string} yes
   * @param {() => void} onYes
   */
  #ask(question, yes, onYes) {
    const accept = () => {
      this.#button.ariaPressed = "true";
      this.#button.focus();
      onYes();
    };
    const decline = () => {
      this.turnOff();
      this.#button.focus();
    };
    const cancel = button({}, decline, phrases().voice.cancel);
    this.#button.ariaPressed = "false";
    this.#show(question);
    part("voice-detail").append(html("div", { class: "choices" }, button({ class: "primary" }, accept, yes), cancel));
    // Not the yes, which a second press of Enter would give unread.
    cancel.focus();
  }

  /**
   * @param {boolean} isOnDevice
   * @param {AbortSignal} signal
   */
  async #listen(isOnDevice, signal) {
    const texts = phrases().voice;
    const listening = isOnDevice ? texts.listeningOnDevice : texts.listening;
    const showInterim = (/** @type {string} */ text) =>
      signal.aborted || part("voice-detail").replaceChildren(html("p", { class: "heard" }, text));
    this.#show(listening);
    let fruitless = 0;
    while (this.#isOn) {
      this.#session = listen({ language: language(), isOnDevice }, showInterim);
      const outcome = await this.#session.outcome.catch(() => ({ error: "unknown" }));
      if (signal.aborted) return;
      const error = "error" in outcome ? outcome.error : undefined;
      fruitless = error ? fruitless + 1 : 0;
      const isPassing = !error || error === "no-speech" || error === "no-match";
      if (error && (!isPassing || fruitless === MOST_FRUITLESS_SESSIONS)) return this.#fail(error);
      this.#show(error === "no-match" ? texts.sayAgain : listening);
      if ("recognised" in outcome) this.#onUtterance(outcome.recognised);
      if (signal.aborted) return;
    }
    this.turnOff();
  }

  /** @param {string} error */
  #fail(error) {
    const { errors, failed } = phrases().voice;
    this.turnOff();
    this.#show(errors[error] ?? failed, true);
  }

  /** @param {string} message */
  #show(message, isError = false) {
    const status = part("voice-status");
    // A screen reader would read it again, into the microphone.
    if (status.textContent !== message) status.textContent = message;
    status.classList.toggle("error", isError);
    part("voice-detail").replaceChildren();
  }
}
