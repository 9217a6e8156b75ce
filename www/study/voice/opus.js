// Encoding and decoding, with WebCodecs.

import { BLOCK_MS } from "./block.js";
import { OPUS_RATE } from "./jitter-buffer.js";

/** @import { Block } from "./block.js" */
/** @import { Sound } from "./sound.js" */

const PACKET_MS = 20;
/** Decoded sound is this much later than what was encoded: libopus looks 312 samples ahead. */
const LOOK_AHEAD_MS = 6.5;
const DECODING = { codec: "opus", sampleRate: OPUS_RATE, numberOfChannels: 1 };
const ENCODING = { ...DECODING, bitrate: 32_000, opus: { frameDuration: PACKET_MS * 1000 } };

/** A page that is not served over HTTPS has neither a microphone nor WebCodecs. */
export async function canUseVoice() {
  const hasAll = ["AudioEncoder", "AudioDecoder", "AudioWorkletNode"].every((name) => name in window);
  if (!hasAll || !navigator.mediaDevices) return false;
  const answers = await Promise.all([
    AudioEncoder.isConfigSupported(ENCODING),
    AudioDecoder.isConfigSupported(DECODING),
  ]);
  return answers.every(({ supported }) => supported);
}

/** Makes a `Sound` of each block. A failure closes a codec, and so may a browser if it is idle: the next block opens another. */
export class Encoder {
  /** @type {AudioEncoder | undefined} */
  #codec;
  #timestamp = 0;
  /** The sounds that wait for their packets. Browsers disagree on packets' timestamps, so they are counted. @type {Sound[]} */
  #unfilled = [];
  #dialogue;
  #onSound;

  /** @param {number} dialogue @param {(sound: Sound) => void} onSound */
  constructor(dialogue, onSound) {
    this.#dialogue = dialogue;
    this.#onSound = onSound;
  }

  /** @param {Block} block */
  add({ samples, sampleRate, t, isSpeech }) {
    if (this.#codec?.state !== "configured") {
      this.#unfilled = [];
      this.#codec = new AudioEncoder({ output: (chunk) => this.#collect(chunk), error: console.error });
      this.#codec.configure({ ...ENCODING, sampleRate });
    }
    this.#unfilled.push({ t: t - LOOK_AHEAD_MS, dialogue: this.#dialogue, isSpeech, packets: [] });
    const shape = { sampleRate, numberOfChannels: 1, numberOfFrames: samples.length };
    const data = new AudioData({ ...shape, format: "f32-planar", timestamp: this.#timestamp, data: samples });
    this.#timestamp += BLOCK_MS * 1000;
    this.#codec.encode(data);
    data.close();
  }

  /** Gives the sounds that are still in the codec. */
  async finish() {
    if (this.#codec?.state !== "configured") return;
    await this.#codec.flush();
    this.#codec.close();
  }

  /** @param {EncodedAudioChunk} chunk */
  #collect(chunk) {
    const [sound] = this.#unfilled;
    // Flushing adds a packet of padding.
    if (!sound) return;
    const packet = new Uint8Array(chunk.byteLength);
    chunk.copyTo(packet);
    if (sound.packets.push(packet) < BLOCK_MS / PACKET_MS) return;
    this.#unfilled.shift();
    this.#onSound(sound);
  }
}

/** Gives the samples of each packet, at the rate of Opus. It opens its codec again as `Encoder` does. */
export class Decoder {
  /** @type {AudioDecoder | undefined} */
  #codec;
  #timestamp = 0;
  /** For each packet that is in the codec, whether it has speech. @type {boolean[]} */
  #flags = [];
  #onSamples;

  /** @param {(samples: Float32Array, isSpeech: boolean) => void} onSamples */
  constructor(onSamples) {
    this.#onSamples = onSamples;
  }

  /** @param {Sound} sound */
  add({ packets, isSpeech }) {
    if (this.#codec?.state !== "configured") {
      this.#flags = [];
      this.#codec = new AudioDecoder({ output: (data) => this.#collect(data), error: console.error });
      this.#codec.configure(DECODING);
    }
    for (const data of packets) {
      this.#flags.push(isSpeech);
      this.#codec.decode(new EncodedAudioChunk({ type: "key", timestamp: this.#timestamp, data }));
      this.#timestamp += PACKET_MS * 1000;
    }
  }

  /** Gives the samples that are still in the codec. */
  async finish() {
    if (this.#codec?.state !== "configured") return;
    await this.#codec.flush();
    this.#codec.close();
  }

  /** @param {AudioData} data */
  #collect(data) {
    const samples = new Float32Array(data.numberOfFrames);
    data.copyTo(samples, { planeIndex: 0, format: "f32-planar" });
    data.close();
    this.#onSamples(samples, this.#flags.shift() ?? false);
  }
}

/** @param {Sound[]} sounds */
export async function decodeAll(sounds) {
  /** @type {Float32Array[]} */
  const parts = [];
  const decoder = new Decoder((samples) => parts.push(samples));
  for (const sound of sounds) decoder.add(sound);
  await decoder.finish();
  return parts;
}
