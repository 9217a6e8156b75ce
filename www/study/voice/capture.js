// Reads an open microphone as blocks on the page's clock.

import { clock } from "../clock.js";
import { processor } from "./audio.js";
import { BLOCK_MS, blocksIn } from "./block.js";
import { CaptureClock } from "./capture-clock.js";
import { levelOf, SpeechDetector } from "./level.js";

/** @import { Block } from "./block.js" */

/** How long the echo canceller and the noise filter hold the sound, as measured in Firefox and Chromium. */
const PROCESSING_MS = 20;
/** Firefox does not report the microphone's own delay. It is about 10 ms on an idle virtual card, and only grows from there. */
const USUAL_LATENCY_SECONDS = 0.025;
/** What comes in during a stall waits in a buffer of the browser's, which then delays all later sound by up to as much. */
const MOST_STALLED_MS = 30;
/** Opening the microphone again leaves a gap, so it waits for a pause in the speech, and is done only so often. */
const QUIET_BLOCKS = blocksIn(2000);
const LEAST_BLOCKS = blocksIn(15_000);
/** Firefox's delay also creeps up with no stall to show for it, by up to 10 ms a minute on a busy machine. */
const MOST_UNREPORTED_BLOCKS = blocksIn(120_000);

/**
 * @param {AudioContext} audio
 * @param {MediaStream[]} streams The microphone as it is recorded, and then without any processing.
 * @param {(block: Block) => void} onBlock
 * @param {() => void} onLag Called at a good moment to empty the browser's buffer, by opening the microphone again.
 * @param {AbortSignal} signal
 */
export function capture(audio, [stream, raw], onBlock, onLag, signal) {
  const settings = /** @type {{ latency?: number }} */ (stream.getAudioTracks()[0].getSettings());
  const delayMs = (settings.latency ?? USUAL_LATENCY_SECONDS) * 1000 + PROCESSING_MS;
  const [captureClock, detector] = [new CaptureClock(), new SpeechDetector()];
  const source = new MediaStreamAudioSourceNode(audio, { mediaStream: stream });
  const node = processor(audio, "capture", signal);
  const [rawSource, analyser] = [new MediaStreamAudioSourceNode(audio, { mediaStream: raw }), new AnalyserNode(audio)];
  const rawSamples = new Float32Array(analyser.fftSize);
  let [blocks, quietBlocks] = [0, 0];
  node.port.onmessage = ({ data: { samples, audioMs, date } }) => {
    // A busy page gets the block late, which must not shift its time.
    const processedAt = clock() - Math.max(Date.now() - date, 0);
    const t = audioMs + captureClock.offset(audioMs, processedAt) - BLOCK_MS - delayMs;
    const level = levelOf(samples);
    const isSpeech = detector.isSpeech(level);
    analyser.getFloatTimeDomainData(rawSamples);
    onBlock({ samples, sampleRate: audio.sampleRate, t, level, rawLevel: levelOf(rawSamples), isSpeech });
    [blocks, quietBlocks] = [blocks + 1, isSpeech ? 0 : quietBlocks + 1];
    const isGoodMoment = blocks > LEAST_BLOCKS && quietBlocks > QUIET_BLOCKS && !signal.aborted;
    const mayHaveCrept = settings.latency === undefined && blocks > MOST_UNREPORTED_BLOCKS;
    if ((captureClock.stalledMs > MOST_STALLED_MS || mayHaveCrept) && isGoodMoment) onLag();
  };
  source.connect(node);
  rawSource.connect(analyser);
  for (const one of [source, rawSource]) signal.addEventListener("abort", () => one.disconnect());
}
