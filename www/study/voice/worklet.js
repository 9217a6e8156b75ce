// What runs on the audio thread: cutting the microphone's signal into blocks, and playing the partner's.

import { BLOCK_MS } from "./block.js";
import { JitterBuffer } from "./jitter-buffer.js";

/**
 * TypeScript has no types for this thread's globals.
 * @type {{
 *   sampleRate: number,
 *   currentFrame: number,
 *   AudioWorkletProcessor: new () => { port: MessagePort },
 *   registerProcessor: (name: string, processor: unknown) => void,
 * }}
 */
const thread = /** @type {any} */ (globalThis);

/** A processor lives until the page sends it `null`. */
class Processor extends thread.AudioWorkletProcessor {
  isWanted = true;

  /** @param {(data: any) => void} [onData] */
  listen(onData) {
    this.port.onmessage = ({ data }) => {
      if (data === null) this.isWanted = false;
      else onData?.(data);
    };
  }
}

class Capture extends Processor {
  #samples = new Float32Array(Math.round((thread.sampleRate * BLOCK_MS) / 1000));
  #count = 0;

  constructor() {
    super();
    this.listen();
  }

  /** @param {Float32Array[][]} inputs */
  process([[input = new Float32Array()]]) {
    for (let index = 0; index < input.length; index++) {
      this.#samples[this.#count++] = input[index];
      if (this.#count < this.#samples.length) continue;
      this.#count = 0;
      const audioMs = ((thread.currentFrame + index + 1) * 1000) / thread.sampleRate;
      // This thread has no `performance`, so the date tells the page how long the message was on its way.
      this.port.postMessage({ samples: this.#samples, audioMs, date: Date.now() });
    }
    return this.isWanted;
  }
}

class Playback extends Processor {
  #buffer = new JitterBuffer();

  constructor() {
    super();
    this.listen(({ samples, isSpeech }) => this.#buffer.push(samples, isSpeech));
  }

  /** @param {unknown} _inputs @param {Float32Array[][]} outputs */
  process(_inputs, [[output]]) {
    this.#buffer.fill(output, thread.sampleRate);
    return this.isWanted;
  }
}

thread.registerProcessor("capture", Capture);
thread.registerProcessor("playback", Playback);
