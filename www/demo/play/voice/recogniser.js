// The browser's speech recognition, one utterance at a time. https://webaudio.github.io/web-speech-api/

/** @import { Language } from "../../../shared/language.js" */
/** @import { Recognised } from "./timings.js" */

/**
 * @typedef {EventTarget & { lang: string, interimResults: boolean, processLocally?: boolean,
 *   start(): void, stop(): void, abort(): void }} Recognition
 */
/** @typedef {{ langs: string[], processLocally: true }} OnDevice */
/** @typedef {"available" | "downloadable" | "downloading" | "unavailable"} Availability */
/**
 * @typedef {{ new (): Recognition, available?(options: OnDevice): Promise<Availability>,
 *   install?(options: OnDevice): Promise<boolean> }} RecognitionClass
 */

/** @typedef {{ recognised: Recognised } | { error: string }} Outcome `error` is the browser's code, or "no-match". */

const TAGS = { ja: "ja-JP", en: "en-US" };

const browser = /** @type {{ SpeechRecognition?: RecognitionClass, webkitSpeechRecognition: RecognitionClass }} */ (
  /** @type {unknown} */ (globalThis)
);
const SpeechRecognition = browser.SpeechRecognition ?? browser.webkitSpeechRecognition;

export const canRecognise = SpeechRecognition !== undefined;

/** @type {(language: Language) => OnDevice} */
const onDevice = (language) => ({ langs: [TAGS[language]], processLocally: true });

/**
 * Whether the language can be recognised on this device.
 * @param {Language} language
 * @returns {Promise<Availability>}
 */
export async function availability(language) {
  // Without this attribute nothing keeps the sound on the device, whatever `available` says.
  if (!("processLocally" in new SpeechRecognition())) return "unavailable";
  return (await SpeechRecognition.available?.(onDevice(language)).catch(() => undefined)) ?? "unavailable";
}

/**
 * Whether the browser has downloaded what it needs for that. It must be called from a click.
 * @param {Language} language
 */
export async function install(language) {
  return (await SpeechRecognition.install?.(onDevice(language)).catch(() => false)) ?? false;
}

/**
 * Listens for one utterance. Each has a session of its own, because only a session's first says when it began.
 * @param {{ language: Language, isOnDevice: boolean }} options
 * @param {(text: string) => void} onInterim
 * @returns {{ outcome: Promise<Outcome>, stop(): void, abort(): void }} After `stop`, what was said so far still comes.
 */
export function listen({ language, isOnDevice }, onInterim) {
  const recognition = Object.assign(new SpeechRecognition(), { lang: TAGS[language], interimResults: true });
  if (isOnDevice) recognition.processLocally = true;
  /** @type {Recognised} */
  const recognised = { began: performance.now(), results: [] };
  /** @type {Promise<Outcome>} */
  const outcome = new Promise((settle) => {
    let isFinal = false;
    recognition.addEventListener("speechstart", ({ timeStamp }) => {
      if (recognised.results.length === 0) recognised.began = timeStamp;
    });
    recognition.addEventListener("speechend", ({ timeStamp }) => {
      recognised.ended = timeStamp;
    });
    recognition.addEventListener("result", (event) => {
      const results = [.../** @type {SpeechRecognitionEvent} */ (event).results];
      const text = results
        .map((result) => result[0].transcript)
        .join("")
        .trim();
      if (!text) return;
      recognised.results.push({ t: event.timeStamp, text });
      isFinal = results.every((result) => result.isFinal);
      onInterim(text);
    });
    recognition.addEventListener("error", (event) => {
      const { error } = /** @type {SpeechRecognitionErrorEvent} */ (event);
      // A session that is refused may have no end. After silence the next must wait for this one's.
      if (!isFinal && error !== "no-speech") settle({ error });
    });
    recognition.addEventListener("end", () => {
      settle(isFinal ? { recognised } : { error: recognised.results.length > 0 ? "no-match" : "no-speech" });
    });
    recognition.start();
  });
  return { outcome, stop: () => recognition.stop(), abort: () => recognition.abort() };
}
