// The parts of a spoken study's page that need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BLOCK_MS, blocksIn } from "../../www/study/voice/block.js";
import { CaptureClock } from "../../www/study/voice/capture-clock.js";
import { Flatness, hisses } from "../../www/study/voice/flatness.js";
import { JitterBuffer, OPUS_RATE } from "../../www/study/voice/jitter-buffer.js";
import { SpeechDetector } from "../../www/study/voice/level.js";
import { pack, soundFromText, soundToText } from "../../www/study/voice/sound.js";

test("a sound frame has the documented layout, and comes back from the browser's storage", () => {
  const sound = { t: 2, dialogue: 7, isSpeech: true, packets: [Uint8Array.of(0xf8, 0xff), Uint8Array.of(0xf8)] };
  const fields = ["000000000000f03f", "0000000000000040", "03010000", "07000000", "01", "0200f8ff", "0100f8"];
  assert.equal(Buffer.from(pack(sound, { seq: 259, now: 1 })).toString("hex"), fields.join(""));
  assert.deepEqual(soundFromText(soundToText(sound)), sound);
});

/** The estimated offset after each of `ms` of blocks. `delayOf(audioMs)` is how late the block is processed. */
function offsets(ms, delayOf) {
  const clock = new CaptureClock();
  const times = Array.from({ length: blocksIn(ms) }, (_, index) => index * BLOCK_MS);
  return times.map((audioMs) => clock.offset(audioMs, audioMs + delayOf(audioMs)));
}

test("late blocks do not shift the sound, and the card's drift and glitches are followed", () => {
  const bursts = (audioMs) => 500 + ((400 - (audioMs % 400)) % 400);
  assert.deepEqual(new Set(offsets(5000, bursts)), new Set([500]));
  const drift = (audioMs) => audioMs / 1000;
  assert(Math.abs(offsets(900_000, drift).at(-1) - 900) < 2);
  const glitch = (audioMs) => (audioMs < 2000 ? 0 : 300);
  assert.equal(offsets(3000, glitch).at(-1), 300);
});

test("speech stands out from a hum, and lasts through a short pause", () => {
  const detector = new SpeechDetector();
  const speechMs = (ms, level) =>
    Array.from({ length: blocksIn(ms) }).filter(() => detector.isSpeech(level)).length * BLOCK_MS;
  assert.deepEqual(
    [speechMs(4000, -35), speechMs(1000, -15), speechMs(160, -35), speechMs(400, -15), speechMs(1000, -35)],
    [0, 1000, 160, 400, 200],
  );
});

const PACKET_MS = 20;

/** Plays packets that arrive at these times, each filled with its number from 1. Gives what is heard in each 20 ms. */
function heard(arrivals, { isSpeech = () => true, rate = OPUS_RATE } = {}) {
  const buffer = new JitterBuffer();
  const output = new Float32Array((rate * PACKET_MS) / 1000);
  return Array.from({ length: arrivals.at(-1) / PACKET_MS + 50 }, (_, step) => {
    for (const [index, arrival] of arrivals.entries()) {
      if (arrival !== step * PACKET_MS) continue;
      buffer.push(new Float32Array((OPUS_RATE * PACKET_MS) / 1000).fill(index + 1), isSpeech(index + 1));
    }
    buffer.fill(output, rate);
    return output[output.length >> 1];
  });
}

const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1);
/** Packets that are sent every 20 ms, over a network that holds them from `from` until `until`. */
const stalled = (count, from, until) =>
  numbers(count).map((number) =>
    number * PACKET_MS < from ? number * PACKET_MS : Math.max(number * PACKET_MS, until),
  );

test("a partner's sound is played without a break over a short stall, at any rate of the sound card", () => {
  for (const rate of [16_000, 44_100, 48_000, 96_000]) {
    const played = heard(stalled(100, 500, 580), { rate });
    assert.deepEqual(played.slice(played.indexOf(1), played.indexOf(100) + 1), numbers(100), `${rate}`);
  }
});

test("after a stall the sound catches up: by leaving out pauses, or after a long one by skipping", () => {
  const lastDelayMs = (played) => (played.indexOf(200) - 200) * PACKET_MS;
  const isSpeech = (number) => number <= 100 || number > 150;
  const paused = heard(stalled(200, 500, 900), { isSpeech });
  assert.deepEqual(
    paused.filter((number) => number && isSpeech(number)),
    numbers(200).filter(isSpeech),
  );
  assert(lastDelayMs(paused) <= 200);
  assert(lastDelayMs(heard(stalled(200, 500, 2500))) <= 600);
});

test("a microphone is flat after five seconds of digital silence", () => {
  const endsFlat = (...runs) => {
    const flatness = new Flatness();
    return runs
      .flatMap(([level, seconds]) => Array(25 * seconds).fill(level))
      .map(flatness.isFlat, flatness)
      .at(-1);
  };
  assert.equal(endsFlat([-86, 1], [-160, 6]), true);
  assert.equal(endsFlat([-86, 1], [-160, 4]), false);
  assert.equal(endsFlat([-86, 1], [-98, 20]), false);
  assert.equal(endsFlat([-160, 6], [-86, 1]), false);
});

test("a dropped block does not make a hissing microphone a gated one", () => {
  const levels = (hissing, silent) => [...Array(hissing).fill(-86), ...Array(silent).fill(-160)];
  assert.deepEqual([levels(80, 0), levels(77, 3), levels(60, 20), []].map(hisses), [true, true, false, false]);
});
