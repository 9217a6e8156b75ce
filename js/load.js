// Models are downloaded only when they are asked for.
import * as text from "../pkg/text.js";
import { failure } from "./errors.js";
import { textModule } from "./modules.js";
import { isAddress, readSource } from "./source.js";

/** @import { Source } from "./source.js" */
/** @typedef {{ loaded: number, total: number | null }} Progress Bytes. `total` is null if the server does not say. */

const PACKAGED_MODELS = {
  anaphora: new URL("../models/anaphora.bin", import.meta.url),
  "anaphora-paper": new URL("../models/anaphora-paper.bin", import.meta.url),
  parser: new URL("../models/parser.bin", import.meta.url),
};

/** @typedef {(progress: Progress) => void} ProgressListener */
/** @type {Map<string, { address: string | undefined, listeners: Set<ProgressListener>, done: Promise<void> }>} */
const loads = new Map();

/**
 * Loads a model. Calls for the same file share one download; after a failure, the next call tries again.
 * @param {keyof typeof PACKAGED_MODELS} name
 * @param {Source} [source] Instead of the packaged file. It replaces a model of that name that is already loaded.
 * @param {{ onProgress?: ProgressListener }} [options]
 * @returns {Promise<void>}
 */
export async function load(name, source, options) {
  if (!Object.hasOwn(PACKAGED_MODELS, name)) {
    const names = Object.keys(PACKAGED_MODELS).join(", ");
    throw failure("invalid_argument", `name: there is no model "${String(name)}"; the models are ${names}`);
  }
  const onProgress = options?.onProgress ?? (() => {});
  if (typeof onProgress !== "function") throw failure("invalid_argument", "options.onProgress: expected a function");

  const earlier = loads.get(name);
  const isShared = earlier && (source == null || (isAddress(source) && String(source) === earlier.address));
  const { listeners, done } = isShared ? earlier : startLoading(name, source ?? PACKAGED_MODELS[name]);
  listeners.add(onProgress);
  await done.finally(() => listeners.delete(onProgress));
}

/**
 * @param {string} name
 * @param {Source} source
 */
function startLoading(name, source) {
  const earlier = loads.get(name);
  /** @type {Set<ProgressListener>} */
  const listeners = new Set();
  /** @type {(loaded: number, total?: number) => void} */
  const report = (loaded, total) => {
    // In tasks of their own, so that a listener that throws does not fail the download that others share.
    for (const listener of listeners) queueMicrotask(() => listener({ loaded, total: total ?? null }));
  };
  const attempt = async () => {
    await textModule.start();
    const bytes = await readSource(source, (url) => text.fetchBytes(url, report));
    report(bytes.length, bytes.length);
    // Of two files for one name, the one that was asked for last stays.
    await earlier?.done.catch(() => {});
    text.loadModel(name, bytes);
  };
  const loading = { address: isAddress(source) ? String(source) : undefined, listeners, done: attempt() };
  loads.set(name, loading);
  loading.done.catch(() => loads.get(name) === loading && loads.delete(name));
  return loading;
}
