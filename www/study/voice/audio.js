// The audio context of a spoken study.

import { OPUS_RATE } from "./jitter-buffer.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<void> | undefined} */
let loading;

/**
 * The context runs only after a click, or while the microphone is open. It keeps the sound card's own rate, because
 * Firefox connects a microphone directly, and cancels the echo, only at that rate.
 */
export async function startAudio() {
  audio ??= new AudioContext();
  // This stays pending for as long as the browser forbids sound, and leaving the page rejects it.
  audio.resume().catch(() => {});
  loading ??= audio.audioWorklet.addModule(new URL("worklet.js", import.meta.url)).catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
  return audio;
}

/**
 * One of the processors of worklet.js, which lasts until `signal` aborts.
 * @param {AudioContext} audio
 * @param {"capture" | "playback"} name
 * @param {AbortSignal} signal
 */
export function processor(audio, name, signal) {
  /** @type {AudioWorkletNodeOptions} */
  const options =
    name === "capture"
      ? { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" }
      : { numberOfInputs: 0, outputChannelCount: [1] };
  const node = new AudioWorkletNode(audio, name, options);
  signal.addEventListener("abort", () => {
    node.port.onmessage = null;
    node.port.postMessage(null);
    node.disconnect();
  });
  return node;
}

/**
 * Resolves when all has been played, or `signal` has cut it short.
 * @param {Float32Array[]} parts At the rate of Opus.
 * @param {AbortSignal} signal
 */
export async function play(parts, signal) {
  const audio = await startAudio();
  const length = parts.reduce((count, part) => count + part.length, 0);
  if (length === 0 || signal.aborted) return;
  const buffer = new AudioBuffer({ length, sampleRate: OPUS_RATE });
  let at = 0;
  for (const part of parts) {
    buffer.getChannelData(0).set(part, at);
    at += part.length;
  }
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
  signal.addEventListener("abort", () => source.stop());
  await new Promise((resolve) => source.addEventListener("ended", resolve));
}
