// What a participant does in a spoken study.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { findBrowsers } from "../../scripts/lib/toolchain.js";
import { lack, samplesOf, startComputer } from "./study-computer.js";
import { toneTimes } from "./study-sound.js";
import { answer, at, PROGRAM, press, QUICK, QUIZ, startPair } from "./study-tools.js";

export const SPOKEN = `${QUICK}channel = "voice"\n`;
export const SENTENCE = "おおきいさんかくを、すこしひだりにうごかしてください";
/** espeak-ng takes longer than this to say it, without its pauses. */
export const SENTENCE_SECONDS = 2;

const [first, second = first] = findBrowsers();
/** Options of `browserTest`. As with a browser, a missing program is an error only where BROWSERS is set. */
export const IN_EACH = { skip: !process.env.BROWSERS && lack };
/** For a test that has both browsers in it. */
export const ONCE = { ...IN_EACH, only: first.name };

let starting;
after(async () => {
  for (const { value: computer } of await Promise.allSettled(starting ?? [])) await computer?.close();
});

/** Two computers, with different browsers if there are two. Opus runs at the rate of the second only. */
export function twoComputers() {
  starting ??= [startComputer(first, 44_100), startComputer(second, 48_000)];
  return Promise.all(starting);
}

/** `window.microphones` has every track that the page has opened. While `window.isDenied`, it is refused one. */
function watchMicrophones() {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.microphones = [];
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    if (window.isDenied) throw new DOMException("Permission denied", "NotAllowedError");
    const stream = await open(wanted);
    window.microphones.push(...stream.getTracks());
    return stream;
  };
}

/** A page, with its computer as `page.computer`. */
export async function sitDown(open, computer, address, script = () => {}) {
  const prepare = async (page) => {
    await page.evaluateOnNewDocument(watchMicrophones);
    await page.evaluateOnNewDocument(script);
  };
  return Object.assign(await open(address, { browser: computer.browser, prepare }), { computer });
}

export const isListening = (page) =>
  page.evaluate(() => window.microphones.some((track) => track.readyState === "live"));

export async function startCheck(page) {
  await at(page, "consent");
  await press(page, "main .primary");
  await at(page, "device");
  await page.mouse.move(5, 5);
}

/** Speaks until the check has heard enough. */
export async function speakForCheck(page) {
  await page.waitForSelector(".voice-check:has(meter) .trouble:empty");
  while (await page.$(".voice-check meter")) await page.computer.say(SENTENCE);
}

/** Plays the test sound, and counts the beeps that come out of the speakers. */
export async function countBeeps(page) {
  const heard = await page.computer.hear(async () => {
    await press(page, ".voice-check > .primary");
    await page.waitForSelector(".voice-check button");
  });
  return toneTimes(heard, 660).length;
}

export const answerBeeps = (page, count) => press(page, `.beeps :nth-child(${count || 5})`);

/** From consent to the quiz's end. */
export async function enterSpoken(page, answers = QUIZ) {
  await startCheck(page);
  await press(page, ".voice-check .primary");
  await speakForCheck(page);
  await answerBeeps(page, await countBeeps(page));
  await press(page, "main .actions .primary");
  await at(page, "quiz");
  await answer(page, answers);
}

/** Returns the solver and the operator, once both are being recorded. */
export async function startSpokenPair(pages) {
  await Promise.all(pages.map((page) => enterSpoken(page)));
  const seated = await startPair(...pages);
  for (const page of seated) await page.waitForSelector(".recording-sign.on");
  return seated;
}

export async function leave(page) {
  await page.click("#leave");
  await press(page, "dialog button:not(.primary)");
  await at(page, "done");
}

/** The scenes of a study, and `soundOf(scene, speaker)`. */
export function exportSound({ data }) {
  const out = join(data, "exported");
  for (const format of ["jsonl", "audio"]) {
    execFileSync(PROGRAM, ["study", "export", "--format", format, "--data", data, "--out", out], { stdio: "pipe" });
  }
  const scenes = readFileSync(join(out, "scenes.jsonl"), "utf8").split("\n").filter(Boolean).map(JSON.parse);
  const HEADER_BYTES = 44;
  const soundOf = (dialogue, speaker) =>
    samplesOf(readFileSync(join(out, `${dialogue}.${speaker}.wav`)).subarray(HEADER_BYTES));
  return { scenes, soundOf };
}
